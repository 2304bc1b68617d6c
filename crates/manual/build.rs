//! Makes a test of each `rust` block of the manual. A block is a program, or the body of one.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../../README.md\ncargo::rerun-if-changed=../../docs");
    let docs = fs::read_dir("../../docs")?.flatten().map(|entry| entry.path());
    let pages = docs.chain([PathBuf::from("../../README.md")]);
    let mut tests = String::new();
    for page in pages.filter(|page| page.is_file() && page.extension().is_some_and(|it| it == "md"))
    {
        let name = page
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
            .replace(['-', '.'], "_");
        let text = fs::read_to_string(&page)?;
        let mut lines = (1..).zip(text.lines());
        while let Some((number, _)) = lines.find(|(_, line)| *line == "```rust") {
            let block =
                lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "```");
            let code = block.collect::<Vec<_>>().join("\n");
            let run = if code.contains("fn main(") { "super::succeeds(main());" } else { "" };
            writeln!(
                tests,
                "mod {name}_line_{number} {{ use super::bevy; #[test] \
                 fn runs() -> Result<(), Box<dyn std::error::Error>> {{\n{code}\n{run} Ok(()) }} }}"
            )?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("examples.rs"), tests)?)
}
