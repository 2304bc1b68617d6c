//! Completions and man pages.

use std::path::Path;
use std::process::Command;

fn ludens(args: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_ludens")).args(args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn completions_know_the_flags_of_nested_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(ludens(&["completions", shell]).contains("no-high-jump"), "{shell}");
    }
}

#[test]
fn every_command_has_a_man_page() {
    assert!(ludens(&["man"]).contains(".TH ludens 1"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("man");
    let _ = std::fs::remove_dir_all(&folder);
    ludens(&["man", "--output", folder.to_str().unwrap()]);
    let page = std::fs::read_to_string(folder.join("ludens-platformer-check.1")).unwrap();
    assert!(page.contains(r"no\-high\-jump"));
}
