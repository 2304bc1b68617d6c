//! `ludens platformer check`.

use std::fs::File;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use clap::Args;
use ludens_platformer::{Check, Form, Verdict, check};
use serde::Serialize;

use super::batch;
use super::images::{ImageArgs, Images};
use super::options::{FormatArgs, LimitArgs, Named, QuestionArgs};
use crate::cli::options::ThreadArgs;
use crate::cli::report::{OutputArgs, Report, print};

/// The most warnings about one level that are shown to people. JSON has them all.
const SHOWN_WARNINGS: usize = 3;
const CSV_COLUMNS: [&str; 14] = [
    "level",
    "verdict",
    "completion",
    "ticks",
    "seconds",
    "jumps",
    "kills",
    "coins",
    "hits",
    "furthest_column",
    "furthest_row",
    "warnings",
    "check_ms",
    "reason",
];

#[derive(Args)]
pub struct CheckArgs {
    /// Level files, folders of them, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Also write a table with one row per level
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    images: ImageArgs,
    #[command(flatten)]
    question: QuestionArgs,
}

/// One line of output. With its level, it is all that `replay` needs.
#[derive(Serialize)]
struct Checked {
    level: String,
    #[serde(flatten)]
    check: Check,
    mode: Form,
    timer_seconds: u32,
    warnings: Vec<String>,
    #[serde(skip)]
    milliseconds: f64,
}

pub fn run(args: &CheckArgs) -> Result<ExitCode> {
    let began = Instant::now();
    let sources = batch::sources(&args.paths, &args.format);
    let is_batch = sources.len() > 1 || args.paths.iter().any(|path| path.is_dir());
    let images = Images::new(&args.images, is_batch)?;
    let mut table = args.csv.as_ref().map(create_table).transpose()?;
    let mut report = Report::new(args.output, sources.len());
    let (question, budget) = (args.question.question(), args.limits.budget());
    let check_one = |Named { name, level }| {
        let checked = level.and_then(|level| {
            let began = Instant::now();
            let check = check(&level, &question, &budget);
            let milliseconds = began.elapsed().as_secs_f64() * 1000.0;
            images.draw(&name, &level, &question, &budget, &check)?;
            let warnings = level.warnings().iter().map(ToString::to_string).collect();
            let (mode, timer_seconds) = (question.mode, question.timer_seconds);
            Ok(Checked { level: name.clone(), check, mode, timer_seconds, warnings, milliseconds })
        });
        (name, checked)
    };
    let mut tally = Tally::default();
    batch::in_order(
        sources,
        args.threads.count(),
        |source| source.levels(&args.format).into_iter().map(check_one).collect::<Vec<_>>(),
        |results| {
            results.into_iter().try_for_each(|(name, checked)| {
                tally.add(&checked);
                if let Some(table) = &mut table {
                    table.write_record(row(&name, &checked)).context("can't write the table")?;
                }
                report.item(checked, describe)
            })
        },
    )?;
    table.as_mut().map(csv::Writer::flush).transpose().context("can't write the table")?;
    let all_won = tally.unwinnable + tally.unknown == 0;
    let status = report.finish(if all_won { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    match (is_batch, args.output.json) {
        (true, true) => eprintln!("{}", tally.summary(began)),
        (true, false) => print(&format!("\n{}", tally.summary(began)))?,
        (false, _) => {}
    }
    Ok(status)
}

fn describe(checked: &Checked) -> String {
    let Checked { level, check, warnings, .. } = checked;
    let colour = match check.verdict {
        Verdict::Winnable => AnsiColor::Green,
        Verdict::Unwinnable => AnsiColor::Red,
        Verdict::Unknown => AnsiColor::Yellow,
    };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let figures = if check.verdict == Verdict::Winnable {
        let score = check.score;
        format!(
            "{:.1} s, jumps {}, kills {}, coins {}",
            check.seconds, score.jumps, score.kills, score.coins
        )
    } else {
        format!("{:.0}% of the way", (check.completion * 100.0).floor())
    };
    let mut text =
        format!("{style}{:<10}{style:#}  {level}: {} ({figures})", check.verdict, check.reason);
    let hidden = warnings.len().saturating_sub(SHOWN_WARNINGS);
    let more = (hidden > 0).then(|| format!("and {hidden} more; --json lists them all"));
    for warning in warnings.iter().take(SHOWN_WARNINGS).chain(&more) {
        text += &format!("\n{:>10}  {warning}", "warning");
    }
    text
}

fn create_table(path: &PathBuf) -> Result<csv::Writer<File>> {
    let mut table =
        csv::Writer::from_path(path).with_context(|| format!("can't write {}", path.display()))?;
    table.write_record(CSV_COLUMNS)?;
    Ok(table)
}

/// Keeps a spreadsheet from taking a file's name for a formula.
fn as_text(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

fn row(name: &str, checked: &Result<Checked>) -> Vec<String> {
    let mut row = vec![as_text(name)];
    match checked {
        Ok(Checked { check, warnings, milliseconds, .. }) => {
            let score = check.score;
            row.extend([check.verdict.to_string(), format!("{:.4}", check.completion)]);
            row.extend([check.ticks.to_string(), format!("{:.2}", check.seconds)]);
            row.extend(
                [score.jumps, score.kills, score.coins, score.hits].map(|count| count.to_string()),
            );
            row.extend(check.furthest.map(|at| at.to_string()));
            row.extend([
                warnings.len().to_string(),
                format!("{milliseconds:.2}"),
                check.reason.clone(),
            ]);
        }
        Err(error) => {
            row.push("error".to_owned());
            row.resize(CSV_COLUMNS.len() - 1, String::new());
            row.push(as_text(&format!("{error:#}")));
        }
    }
    row
}

#[derive(Default)]
struct Tally {
    winnable: u32,
    /// Of the winnable, those won by a flaw in the rules.
    glitches: u32,
    unwinnable: u32,
    unknown: u32,
    errors: u32,
    completion: f64,
}

impl Tally {
    fn add(&mut self, checked: &Result<Checked>) {
        let Ok(Checked { check, .. }) = checked else { return self.errors += 1 };
        self.completion += f64::from(check.completion);
        self.glitches += u32::from(check.glitch);
        *match check.verdict {
            Verdict::Winnable => &mut self.winnable,
            Verdict::Unwinnable => &mut self.unwinnable,
            Verdict::Unknown => &mut self.unknown,
        } += 1;
    }

    fn summary(&self, began: Instant) -> String {
        let Self { winnable, glitches, unwinnable, unknown, errors, completion } = *self;
        let levels = winnable + unwinnable + unknown;
        let glitches =
            if glitches > 0 { format!(" ({glitches} by a glitch)") } else { String::new() };
        let errors = if errors > 0 { format!(", {errors} unreadable") } else { String::new() };
        format!(
            "{} checked in {:.2} s: {winnable} winnable{glitches}, {unwinnable} unwinnable, \
             {unknown} unknown{errors}; mean completion {:.1}%",
            levels + self.errors,
            began.elapsed().as_secs_f64(),
            100.0 * completion / f64::from(levels.max(1)),
        )
    }
}
