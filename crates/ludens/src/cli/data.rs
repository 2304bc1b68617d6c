//! The folder in which Ludens keeps what lasts.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use directories::ProjectDirs;
use ludens_gomoku_library::Library;

/// The choice of data folder.
#[derive(Args, Clone, Debug, Default)]
pub struct DataArgs {
    /// Folder for the library of games, created if missing [default: ludens in the user's data folder]
    #[arg(long, value_name = "DIR", global = true)]
    pub data: Option<PathBuf>,
}

impl DataArgs {
    /// The folder, which then exists.
    pub fn folder(&self) -> Result<PathBuf> {
        let usual = || Some(ProjectDirs::from("", "", "ludens")?.data_dir().to_owned());
        let folder = self.data.clone().or_else(usual);
        let folder = folder.context("this user has no home folder; name a folder with --data")?;
        fs::create_dir_all(&folder)
            .with_context(|| format!("can't use {} as the data folder", folder.display()))?;
        Ok(folder)
    }

    /// The gomoku library in that folder.
    pub fn library(&self) -> Result<Library> {
        let path = self.folder()?.join(Library::FILE_NAME);
        Library::open(&path).with_context(|| format!("can't open {}", path.display()))
    }
}
