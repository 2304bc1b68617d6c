//! `ludens tactics judge`.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use ludens_tactics::judge::{Difference, Judge};
use serde::Serialize;

use super::{RulesArgs, count};
use crate::cli::options::parse_duration;
use crate::cli::report::{OutputArgs, Report, progress_bar};

/// Far more than any game's output, in bytes.
const MAX_OUTPUT: u64 = 4 << 20;
/// Wide enough for a row of the board.
const COLUMN: usize = 40;

#[derive(Args)]
pub struct JudgeArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// How many games to play
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The first game's seed; each next game takes the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How long one run of the program may take
    #[arg(long, default_value = "2s", value_parser = parse_duration)]
    time: Duration,
    /// Compare the spaces and carriage returns at the ends of lines too
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    output: OutputArgs,
    /// The program and its arguments
    #[arg(last = true, required = true)]
    program: Vec<OsString>,
}

#[derive(Serialize)]
struct Ruling {
    result: &'static str,
    /// Games played, the one that differs included.
    games: u32,
    #[serde(flatten)]
    difference: Option<Difference>,
}

pub fn run(args: JudgeArgs) -> Result<ExitCode> {
    let judge = Judge::new(args.rules.load()?.unwrap_or_default()).with_exact(args.exact);
    let mut program = |input: &str, lines| execute(&args.program, args.time, input, lines);
    let bar = progress_bar(args.games.into());
    let mut ruling = Ruling { result: "same", games: 0, difference: None };
    while ruling.games < args.games && ruling.difference.is_none() {
        let checked = judge.check(&mut program, args.seed.wrapping_add(ruling.games.into()));
        ruling.difference =
            checked.with_context(|| format!("can't run {}", args.program[0].display()))?;
        ruling.games += 1;
        bar.inc(1);
    }
    bar.finish_and_clear();
    let mut status = ExitCode::SUCCESS;
    if ruling.difference.is_some() {
        (ruling.result, status) = ("different", ExitCode::FAILURE);
    }
    let mut report = Report::new(args.output, 1);
    report.item(Ok(ruling), describe)?;
    Ok(report.finish(status))
}

/// The program's first `lines` lines, or as many as come in time. It is then ended, since it may
/// loop at the end of its input.
fn execute(program: &[OsString], time: Duration, input: &str, lines: usize) -> io::Result<String> {
    let mut child = Command::new(&program[0])
        .args(&program[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let deadline = Instant::now() + time;
    let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
    let (mut stdin, stdout) = stdin.zip(stdout).expect("both are piped");
    let input = input.to_owned();
    // A program that stops reading shows that in its output.
    thread::spawn(move || stdin.write_all(input.as_bytes()));
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let read = BufReader::new(stdout.take(MAX_OUTPUT)).split(b'\n').take(lines);
        read.map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let mut output = String::new();
    while let Ok(line) = receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
        output.extend([&*String::from_utf8_lossy(&line), "\n"]);
    }
    child.kill()?;
    child.wait()?;
    Ok(output)
}

fn describe(ruling: &Ruling) -> String {
    let Some(difference) = &ruling.difference else {
        return format!("no difference in {}", count(ruling.games, "game"));
    };
    let Difference { input, round, line, expected, found, rule, events, behaves_as, .. } =
        difference;
    let mut lines = vec![format!("Game {} differs. Shrunk, its input is:\n", ruling.games)];
    lines.extend(input.lines().map(|line| format!("    {line}")));
    lines.push(format!(
        "\nThe first difference is in round {round}, on line {line} of the output:\n"
    ));
    lines.push(format!("  {:COLUMN$}  found", "expected"));
    let (expected, found): (Vec<_>, Vec<_>) = (expected.lines().collect(), found.lines().collect());
    for index in 0..expected.len().max(found.len()) {
        let [left, right] = [&expected, &found].map(|side| side.get(index).copied().unwrap_or(""));
        let mark = if left.trim_end() == right.trim_end() { ' ' } else { '>' };
        let right: String = right.chars().filter(|c| !c.is_control()).take(2 * COLUMN).collect();
        lines.push(format!("{mark} {left:COLUMN$}  {right}").trim_end().into());
    }
    if !events.is_empty() {
        lines.push("\nWhat happens just before:".into());
        lines.extend(events.iter().map(|event| format!("  {event}")));
    }
    lines.push(format!("\nThe rule: {rule}"));
    lines.extend(
        behaves_as
            .iter()
            .map(|setting| format!("Here the program plays as if the rules had: {setting}")),
    );
    lines.join("\n")
}
