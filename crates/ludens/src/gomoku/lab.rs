//! `ludens gomoku lab`: the steps of training that run in Rust.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser, Subcommand};

use ludens_gomoku_engine::lab::{Network, Params};
use ludens_gomoku_engine::{Engine, Puzzle};
use ludens_gomoku_lab::parallel::in_order;
use ludens_gomoku_lab::player::Setup;
use ludens_gomoku_lab::shard::{self, Record};
use ludens_gomoku_lab::statistics::{Pairs, Sprt, elo};
use ludens_gomoku_lab::tune::tune;
use ludens_gomoku_lab::{calibration, fit, openings, puzzles, samples};

use super::positions::{BoardArgs, join};
use super::selfplay::PlayArgs;
use crate::cli::input;
use crate::cli::options::ThreadArgs;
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
    /// Say what is wrong with a network's file, if anything
    Check {
        /// The file
        network: PathBuf,
    },
    /// Fit the pattern evaluation to self-play games
    Fit(ShardArgs),
    /// Turn self-play games into the network's training samples
    Samples(ShardArgs),
    /// Find proven puzzles in self-play games, at most a quarter of them of one grade
    Puzzles {
        #[command(flatten)]
        shards: ShardArgs,
        /// How many
        #[arg(long, default_value_t = 220)]
        count: usize,
    },
    /// Compare the tree search's win rates with the results of self-play games
    Calibrate {
        /// Files written by `selfplay`
        #[arg(required = true)]
        shards: Vec<PathBuf>,
        /// Nodes per position
        #[arg(long, default_value_t = 20_000)]
        nodes: u64,
    },
    /// Print, as JSON, the state of an SPRT after so many pairs with 0, ½, 1, 1½ and 2 points
    Sprt {
        /// The five counts
        #[arg(num_args = 5, required = true)]
        pairs: Vec<u32>,
        /// The two hypotheses, in Elo
        #[arg(long, required = true, num_args = 2, value_names = ["LOW", "HIGH"], allow_negative_numbers = true)]
        bounds: Vec<f64>,
    },
    /// Run a gomoku command that exits once standard input closes, and so dies with its caller
    Tethered {
        /// The command and its arguments
        #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
        command: Vec<OsString>,
    },
    /// Fit the search's constants by SPSA, and print them as engine settings
    Tune {
        /// Pairs of games
        #[arg(long, default_value_t = 2000)]
        pairs: u64,
        /// A new shard that keeps the games for training
        #[arg(long)]
        output: Option<PathBuf>,
        #[command(flatten)]
        play: Box<PlayArgs>,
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

fn read_shards(paths: &[PathBuf]) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for path in paths {
        let parsed = shard::parse(&input::read_text(path)?);
        let games =
            parsed.with_context(|| format!("{} is not a sound shard", input::name(path)))?;
        ensure!(!games.is_empty(), "{} holds no game", input::name(path));
        records.extend(games);
    }
    Ok(records)
}

impl ShardArgs {
    fn records(&self) -> Result<Vec<Record>> {
        if let Ok(output) = self.output.canonicalize() {
            let same = |shard: &PathBuf| shard.canonicalize().is_ok_and(|shard| shard == output);
            ensure!(!self.shards.iter().any(same), "--output would overwrite one of the shards");
        }
        read_shards(&self.shards)
    }

    fn cannot_write(&self) -> String {
        format!("can't write {}", self.output.display())
    }
}

/// Reads `ludens` and its settings.
pub fn parse_setup(text: &str) -> Result<Setup, String> {
    let setup = Setup::parse(text).map_err(|error| format!("{error:#}"))?;
    match setup {
        None => Err("write ludens and its settings, as in ludens,network=FILE".into()),
        Some(setup) if setup.needs_a_match() => Err("level, tree and nodes are for `match`".into()),
        Some(setup) => Ok(setup),
    }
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
        Command::Check { network } => _ = Network::from_bytes(&input::read_bytes(&network)?)?,
        Command::Fit(args) => {
            let weights = fit::fit(&args.records()?, args.seed, |loss| {
                eprintln!("value loss {:.4}, policy loss {:.4}", loss.value, loss.policy);
            })?;
            std::fs::write(&args.output, weights.to_bytes())
                .with_context(|| args.cannot_write())?;
        }
        Command::Samples(args) => {
            let records = args.records()?;
            let file = File::create(&args.output).with_context(|| args.cannot_write())?;
            let written = samples::write(&records, args.seed, BufWriter::new(file));
            print(&format!("{} samples", written.with_context(|| args.cannot_write())?))?;
        }
        Command::Puzzles { shards, count } => {
            let (records, mut engine) = (shards.records()?, Engine::new());
            engine.set_table_bytes(4 << 20);
            // No game gives two puzzles.
            let (mut games, mut found) = (records.iter(), Vec::<Puzzle>::new());
            while found.len() < count {
                let record = games
                    .next()
                    .with_context(|| format!("the shards hold only {} puzzles", found.len()))?;
                let wanted = |grade| {
                    found.iter().filter(|puzzle| puzzle.grade == grade).count() < count.div_ceil(4)
                };
                found.extend(puzzles::find(record, wanted, &mut engine)?);
            }
            found.sort_by_key(|puzzle| (puzzle.grade, puzzle.plies));
            let lines = found.iter().map(|puzzle| Ok(serde_json::to_string(puzzle)? + "\n"));
            std::fs::write(&shards.output, lines.collect::<Result<String>>()?)
                .with_context(|| shards.cannot_write())?;
        }
        Command::Calibrate { shards, nodes } => {
            let (mut bins, mut engine) = ([(0.0, 0.0, 0.0); 10], Engine::new());
            for record in read_shards(&shards)? {
                if let Some((predicted, real)) = calibration::sample(&record, nodes, &mut engine)? {
                    let bin = &mut bins[((predicted * 10.0) as usize).min(9)];
                    *bin = (bin.0 + 1.0, bin.1 + 100.0 * predicted, bin.2 + 100.0 * real);
                }
            }
            print("positions  predicted  real")?;
            for (count, predicted, real) in bins.into_iter().filter(|bin| bin.0 > 0.0) {
                print(&format!("{count:>9} {:>9.0}% {:>4.0}%", predicted / count, real / count))?;
            }
        }
        Command::Sprt { pairs, bounds } => {
            ensure!(bounds[0] < bounds[1], "--bounds needs LOW to be below HIGH");
            let pairs = Pairs(std::array::from_fn(|points| pairs[points].into()));
            let Sprt { llr, passed } = pairs.sprt(bounds[0], bounds[1]);
            let (middle, interval) = (elo(pairs.score()), pairs.interval().map(elo));
            let state = serde_json::json!({"llr": llr, "passed": passed, "elo": middle, "elo_interval": interval});
            print(&state.to_string())?;
        }
        Command::Tethered { command } => {
            #[derive(Parser)]
            #[command(no_binary_name = true)]
            struct Tethered {
                #[command(subcommand)]
                command: super::Command,
            }
            std::thread::spawn(|| {
                // An error means the same as the end: the caller is gone.
                let _ = io::copy(&mut io::stdin(), &mut io::sink());
                std::process::exit(1);
            });
            return super::run(Tethered::parse_from(command).command);
        }
        Command::Tune { pairs, output, play } => {
            const PAIRS_PER_REPORT: u64 = 200;
            let create = |path: PathBuf| {
                File::create_new(&path).with_context(|| format!("can't create {}", path.display()))
            };
            let mut shard = output.map(create).transpose()?;
            let ((run, threads), bar) = (play.into_run(), progress_bar(pairs));
            let tuned = tune(&run, pairs, threads, |records, params| {
                if let Some(shard) = &mut shard {
                    records
                        .iter()
                        .try_for_each(|record| shard.write_all(record.to_line().as_bytes()))?;
                }
                bar.inc(1);
                let played = bar.position();
                if played.is_multiple_of(PAIRS_PER_REPORT) {
                    bar.suspend(|| eprintln!("after {played} pairs: {}", settings(params)));
                }
                Ok(())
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
