use std::fs::OpenOptions;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use ludens_gomoku::Rule;
use ludens_gomoku_lab::parallel::in_order;
use ludens_gomoku_lab::player::Setup;
use ludens_gomoku_lab::selfplay::SelfPlay;
use ludens_gomoku_lab::shard;
use serde::Serialize;

use super::lab::parse_setup;
use super::positions::size_parser;
use crate::cli::options::ThreadArgs;
use crate::cli::report::{OutputArgs, Report, progress_bar};

#[derive(Args)]
pub struct SelfplayArgs {
    /// The shard to write. If it holds the start of the same run, the run goes on from there
    #[arg(long)]
    output: PathBuf,
    /// How many games the shard should hold
    #[arg(long, default_value_t = 1000)]
    games: u64,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    format: OutputArgs,
}

/// How games of the engine against itself are played.
#[derive(Args)]
pub struct PlayArgs {
    /// The rules, which take turns
    #[arg(long, value_delimiter = ',', default_value = "freestyle,standard,renju")]
    rule: Vec<Rule>,
    /// Points along one side of the board
    #[arg(long, default_value_t = 15, value_parser = size_parser())]
    size: u8,
    /// Nodes per move
    #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Seeds the openings and every other random choice
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The engine's weights and constants, written as in `match`
    #[arg(long, default_value = "ludens", value_parser = parse_setup)]
    engine: Setup,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl PlayArgs {
    /// The run, and its threads.
    pub fn into_run(self) -> (SelfPlay, usize) {
        let Self { rule: rules, size, nodes, seed, engine: setup, threads } = self;
        (SelfPlay { setup, rules, size, nodes, seed }, threads.count())
    }
}

#[derive(Serialize)]
struct Answer {
    games: u64,
    positions: usize,
}

pub fn run(args: SelfplayArgs) -> Result<ExitCode> {
    let (name, (run, threads)) = (args.output.display(), args.play.into_run());
    let open =
        OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&args.output);
    let mut file = open.with_context(|| format!("can't open {name}"))?;
    file.try_lock().with_context(|| format!("another run is writing {name}"))?;
    let mut text = String::new();
    file.read_to_string(&mut text).with_context(|| format!("can't read {name}"))?;
    // A kill can cut the last line short. That game is played again.
    let last = text.rfind('\n').map_or(0, |end| end + 1);
    let parse = |text: &str| shard::parse(text.trim_start_matches('\u{feff}'));
    let (whole, torn) = text.split_at(if parse(&text[last..]).is_ok() { text.len() } else { last });
    let done = parse(whole).with_context(|| format!("{name} is not a sound shard"))?;
    let numbered =
        (0..).zip(&done).all(|(game, record)| (record.game, record.seed) == (game, run.seed));
    // A game depends on every setting, so playing the last one again shows whether any differs.
    let replayed = done.last().map(|record| run.play(record.game)).transpose()?;
    ensure!(
        numbered && replayed.as_ref() == done.last() && shard::could_start_a_line(torn),
        "{name} holds something other than the start of a run with these settings"
    );
    file.set_len(whole.len() as u64)?;
    file.seek(SeekFrom::End(0))?;
    if whole.len() > last {
        writeln!(file)?;
    }

    let mut answer =
        Answer { games: done.len() as u64, positions: done.iter().map(|r| r.turns.len()).sum() };
    let bar = progress_bar(args.games).with_position(answer.games);
    in_order(
        answer.games..args.games,
        threads,
        || (),
        |(), game| run.play(game),
        |record| {
            file.write_all(record.to_line().as_bytes())?;
            answer = Answer {
                games: answer.games + 1,
                positions: answer.positions + record.turns.len(),
            };
            bar.inc(1);
            Ok(ControlFlow::Continue(()))
        },
    )?;
    bar.finish_and_clear();
    let mut report = Report::new(args.format, 1);
    report.item(Ok(answer), |a| {
        format!("{name} holds {} games and {} positions", a.games, a.positions)
    })?;
    Ok(report.finish(ExitCode::SUCCESS))
}
