//! Reading the files that a command names. `-` is standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// The largest input file, in bytes.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// What messages call this input.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Whether the file's name ends in this extension, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The whole of a file.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "the limit is {} MB", MAX_FILE_BYTES >> 20);
        Ok(bytes)
    };
    read().with_context(|| format!("can't read {}", name(path)))
}

/// The whole of a UTF-8 file, as [`text`] gives it.
pub fn read_text(path: &Path) -> Result<String> {
    text(path, read_bytes(path)?)
}

/// The text of a UTF-8 file that has been read, without its byte order mark and with every kind
/// of line end made `\n`.
pub fn text(path: &Path, bytes: Vec<u8>) -> Result<String> {
    let text =
        String::from_utf8(bytes).with_context(|| format!("{} is not UTF-8 text", name(path)))?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}
