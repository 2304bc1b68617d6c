//! Finding the levels of a batch, and working through them on several threads.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Result, anyhow};
use walkdir::WalkDir;

use super::options::{FormatArgs, Named};
use crate::cli::input;

/// What counts as a level inside a folder. A file that is named outright may be called anything.
const EXTENSIONS: [&str; 4] = ["txt", "lvl", "grid", "json"];

pub enum Source {
    /// Read when its turn comes, so that a large batch isn't held in memory.
    File(PathBuf),
    Read(Named),
}

impl Source {
    pub fn levels(self, format: &FormatArgs) -> Vec<Named> {
        match self {
            Self::File(path) => format.read(&path),
            Self::Read(named) => vec![named],
        }
    }
}

/// The files named, with each folder replaced by the levels under it in order of name.
pub fn sources(paths: &[PathBuf], format: &FormatArgs) -> Vec<Source> {
    let mut sources = Vec::new();
    for path in paths {
        let failed = |error| Source::Read(Named { name: input::name(path), level: Err(error) });
        let files = if path.is_dir() { levels_under(path) } else { vec![Ok(path.clone())] };
        if files.is_empty() {
            let kinds = EXTENSIONS.join(", .");
            sources.push(failed(anyhow!("{} holds no levels (.{kinds})", path.display())));
        }
        for file in files {
            match file {
                // These may hold many levels, which the threads should share.
                Ok(file) if input::has_extension(&file, "json") || file == Path::new("-") => {
                    sources.extend(format.read(&file).into_iter().map(Source::Read));
                }
                Ok(file) => sources.push(Source::File(file)),
                Err(error) => sources.push(failed(error)),
            }
        }
    }
    sources
}

fn levels_under(folder: &Path) -> Vec<Result<PathBuf>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let shown = walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    let is_level = |path: &PathBuf| {
        path.is_file() && EXTENSIONS.iter().any(|kind| input::has_extension(path, kind))
    };
    let paths = shown.map(|entry| Ok(entry?.into_path()));
    paths.filter(|path| path.as_ref().map_or(true, is_level)).collect()
}

/// Does `work` on each item and hands the results to `take`, in order and as soon as it can.
pub fn in_order<T: Send, R: Send>(
    items: Vec<T>,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let threads = threads.min(items.len());
    if threads <= 1 {
        return items.into_iter().map(work).try_for_each(take);
    }
    let queue = Mutex::new(items.into_iter().enumerate());
    let next = || queue.lock().expect("taking an item can't panic").next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; threads] {
            let jobs = std::iter::from_fn(&next).map(|(index, item)| (index, work(item)));
            scope.spawn(move || jobs.map(|result| sender.send(result)).all(|sent| sent.is_ok()));
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                take(result)?;
                due += 1;
            }
        }
        Ok(())
    })
}
