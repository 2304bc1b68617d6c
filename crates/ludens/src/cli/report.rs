//! Printing one result per input item, for people or as JSON lines.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// Exit status for bad input or usage.
pub const BAD_INPUT: u8 = 2;

/// The choice of output.
#[derive(Args, Clone, Copy, Debug)]
pub struct OutputArgs {
    /// Print one JSON object per line, one per input item
    #[arg(long)]
    pub json: bool,
}

/// Prints results in input order and remembers whether any item was bad.
pub struct Report {
    json: bool,
    failed: bool,
    bar: ProgressBar,
}

impl Report {
    /// A report on `items` items. Several of them get a progress bar on a terminal.
    pub fn new(output: OutputArgs, items: usize) -> Self {
        let bar = if items > 1 { progress_bar(items as u64) } else { ProgressBar::hidden() };
        Self { json: output.json, failed: false, bar }
    }

    /// Prints one item: as JSON, as the text that `describe` makes, or as its error.
    pub fn item<T: Serialize>(
        &mut self,
        item: Result<T>,
        describe: impl FnOnce(&T) -> String,
    ) -> Result<()> {
        self.failed |= item.is_err();
        let line = match item {
            Ok(value) if self.json => Ok(serde_json::to_string(&value)?),
            Ok(value) => Ok(describe(&value)),
            Err(error) if self.json => {
                Ok(serde_json::json!({ "error": format!("{error:#}") }).to_string())
            }
            Err(error) => Err(error),
        };
        self.bar.suspend(|| match line {
            Ok(line) => print(&line),
            Err(error) => writeln!(io::stderr(), "error: {error:#}"),
        })?;
        self.bar.inc(1);
        Ok(())
    }

    /// Status 2 if any item was bad, and `otherwise` if none was.
    pub fn finish(self, otherwise: ExitCode) -> ExitCode {
        self.bar.finish_and_clear();
        if self.failed { ExitCode::from(BAD_INPUT) } else { otherwise }
    }
}

/// Prints a line on standard output. Colours are dropped unless that is a terminal.
pub fn print(line: &str) -> io::Result<()> {
    writeln!(anstream::stdout(), "{line}")
}

/// A bar on standard error, drawn only on a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:32} {pos}/{len} {eta} {msg}");
    ProgressBar::new(length).with_style(style.expect("the template is valid"))
}
