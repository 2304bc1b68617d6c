//! `ludens gomoku lab`: the steps of training that run in Rust.

use std::fs::File;
use std::io::BufWriter;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use ludens_gomoku::Rule;
use ludens_gomoku_engine::lab::Params;
use ludens_gomoku_lab::parallel::in_order;
use ludens_gomoku_lab::player::{Allowance, Setup};
use ludens_gomoku_lab::shard::{self, Record};
use ludens_gomoku_lab::tune::Tuning;
use ludens_gomoku_lab::{fit, openings, samples};

use super::positions::{BoardArgs, join};
use crate::cli::input;
use crate::cli::options::{BudgetArgs, ThreadArgs};
use crate::cli::report::{print, progress_bar};

#[derive(Subcommand)]
pub enum Command {
    /// Print random even openings, one per line
    Openings {
        #[command(flatten)]
        board: BoardArgs,
        /// How many
        #[arg(long, default_value_t = 100)]
        count: u64,
        #[command(flatten)]
        run: RunArgs,
    },
    /// Fit the pattern evaluation to self-play games
    Fit(ShardArgs),
    /// Turn self-play games into the network's training samples
    Samples(ShardArgs),
    /// Fit the search's constants by SPSA, and print them as engine settings
    Tune {
        /// The settings to start from, as in `match`
        #[arg(long, default_value = "ludens", value_parser = parse_setup)]
        engine: Setup,
        /// The rules, which take turns
        #[arg(long, value_delimiter = ',', default_value = "freestyle,standard,renju")]
        rule: Vec<Rule>,
        /// Pairs of games
        #[arg(long, default_value_t = 2000)]
        pairs: u64,
        #[command(flatten)]
        budget: BudgetArgs,
        #[command(flatten)]
        run: RunArgs,
    },
}

#[derive(Args)]
pub struct RunArgs {
    /// Seeds every random choice
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadArgs,
}

#[derive(Args)]
pub struct ShardArgs {
    /// Files written by `selfplay`
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// The file to write
    #[arg(long)]
    output: PathBuf,
    /// Seeds the order of the positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl ShardArgs {
    fn records(&self) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        for path in &self.shards {
            let parsed = shard::parse(&input::read_text(path)?);
            records.extend(
                parsed.with_context(|| format!("{} is not a sound shard", input::name(path)))?,
            );
        }
        Ok(records)
    }

    fn cannot_write(&self) -> String {
        format!("can't write {}", self.output.display())
    }
}

/// Reads `ludens` and its settings.
pub fn parse_setup(text: &str) -> Result<Setup, String> {
    let setup = Setup::parse(text).map_err(|error| format!("{error:#}"))?;
    setup.ok_or_else(|| "write ludens and its settings, as in ludens,network=FILE".into())
}

pub fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Openings { board: BoardArgs { rule, size }, count, run } => {
            let draw = |(): &mut (), number| openings::numbered(rule, size, run.seed, number);
            in_order(
                0..count,
                run.threads.count(),
                || (),
                draw,
                |opening| Ok(ControlFlow::Continue(print(&join(opening.moves(), ""))?)),
            )?;
        }
        Command::Fit(args) => {
            let weights = fit::fit(&args.records()?, args.seed, |loss| {
                eprintln!("value loss {:.4}, policy loss {:.4}", loss.value, loss.policy);
            })?;
            std::fs::write(&args.output, weights.to_bytes())
                .with_context(|| args.cannot_write())?;
        }
        Command::Samples(args) => {
            let shuffled = samples::shuffled(&args.records()?, args.seed)?;
            let file = File::create(&args.output).with_context(|| args.cannot_write())?;
            samples::write(&shuffled, BufWriter::new(file)).with_context(|| args.cannot_write())?;
            print(&format!("{} samples", shuffled.len()))?;
        }
        Command::Tune { engine, rule, pairs, budget, run } => {
            const PAIRS_PER_REPORT: u64 = 200;
            let allowance = Allowance { time: budget.time(), nodes: budget.nodes };
            let tuning = Tuning { setup: engine, rules: rule, allowance, pairs, seed: run.seed };
            let (bar, mut played) = (progress_bar(pairs), 0u64);
            let tuned = tuning.run(run.threads.count(), |params| {
                bar.inc(1);
                played += 1;
                if played.is_multiple_of(PAIRS_PER_REPORT) {
                    bar.suspend(|| eprintln!("after {played} pairs: {}", settings(params)));
                }
            })?;
            bar.finish_and_clear();
            print(&settings(tuned))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn settings(mut params: Params) -> String {
    let fields = params.fields().into_iter().map(|(name, value, _)| format!(",{name}={value:.3}"));
    format!("ludens{}", fields.collect::<String>())
}
