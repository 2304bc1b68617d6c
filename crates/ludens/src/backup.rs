//! `ludens backup`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;

use crate::cli::data::DataArgs;
use crate::cli::report::{OutputArgs, Report};

#[derive(Args)]
pub struct BackupArgs {
    /// A new folder for the copy. To restore it, give it to `ludens serve --data`
    target: PathBuf,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(BackupArgs { target, data, output }: BackupArgs) -> Result<ExitCode> {
    // A mistyped folder is an error here, and isn't created.
    let source = data.data.clone().map_or_else(|| data.folder(), Ok)?;
    let files = ludens_server::backup(&source, &target)
        .with_context(|| format!("can't back {} up to {}", source.display(), target.display()));
    let mut report = Report::new(output, 1);
    let files = files.map(|files| files.iter().map(|file| file.display().to_string()).collect());
    report.item(files.map(|files| Copied { files }), |copied| copied.files.join("\n"))?;
    Ok(report.finish(ExitCode::SUCCESS))
}

#[derive(serde::Serialize)]
struct Copied {
    files: Vec<String>,
}
