use std::fs;
use std::path::{Path, PathBuf};

use ludens_platformer::{Format, Level};

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

pub fn corpus() -> PathBuf {
    Path::new(&std::env::var_os("LUDENS_CORPUS").expect("LUDENS_CORPUS is set")).join("platformer")
}

pub fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    files
}

pub fn load(path: &Path) -> Level {
    let format = (path.extension().unwrap() == "grid").then_some(Format::Grid);
    Level::read(&fs::read_to_string(path).unwrap(), format).unwrap()
}
