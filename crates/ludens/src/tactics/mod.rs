//! `ludens tactics`.

mod generate;
mod judge;
mod solve;

use std::io::{self, BufWriter, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use ludens_tactics::{Game, Rules, text};

use crate::cli::report::OutputArgs;
use crate::cli::{input, report};

#[derive(Subcommand)]
pub enum Command {
    /// The text game: a map and then answers on standard input
    Play(PlayArgs),
    /// Find the fastest win and prove it, or prove that there is none
    Solve(solve::SolveArgs),
    /// Make puzzles with a proven "win in N rounds"
    Generate(generate::GenerateArgs),
    /// List the puzzles of the campaign
    Campaign(OutputArgs),
    /// Test another implementation of the text game
    Judge(judge::JudgeArgs),
    /// Print a rule file with every setting, to copy and change
    Rules,
}

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// Start from this map or saved position; standard input then holds only answers
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Save the position as JSON when the game or the input ends
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

#[derive(Args)]
struct RulesArgs {
    /// swamp, forest, or a TOML rule file [default: swamp, or a saved position's own]
    #[arg(long)]
    rules: Option<PathBuf>,
}

impl RulesArgs {
    fn load(&self) -> Result<Option<Rules>> {
        let Some(path) = &self.rules else { return Ok(None) };
        if let Some(named) = path.to_str().and_then(Rules::named) {
            return Ok(Some(named));
        }
        let text = input::read_text(path).context("--rules takes swamp, forest or a file")?;
        Rules::from_toml(&text).map(Some).with_context(|| input::name(path))
    }
}

pub fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Play(args) => play(args),
        Command::Solve(args) => solve::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Campaign(output) => generate::list_campaign(output),
        Command::Judge(args) => judge::run(args),
        Command::Rules => {
            report::print(Rules::TEMPLATE.trim_end())?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn play(args: PlayArgs) -> Result<ExitCode> {
    let rules = args.rules.load()?;
    let output = BufWriter::new(io::stdout().lock());
    let end = match &args.from {
        Some(path) => {
            ensure!(
                path != Path::new("-"),
                "--from takes a file; standard input holds the answers"
            );
            let game = Game::open(&input::read_text(path)?, rules.as_ref());
            text::resume(game.with_context(|| input::name(path))?, io::stdin().lock(), output)
        }
        None => {
            if io::stdin().is_terminal() {
                eprintln!(
                    "Type a map, such as `1 2  3 5 M  3 0 T  3 4 B`, or start with --from FILE."
                );
            }
            text::play(io::stdin().lock(), output, &rules.unwrap_or_default())
        }
    };
    let game = match end {
        Err(ludens_tactics::Error::Io(cause)) => return Err(cause.into()),
        end => end.context("standard input")?,
    };
    if let Some(path) = &args.save {
        let saved = game.to_json() + "\n";
        // The position goes into the message, so that a wrong path doesn't lose the game.
        std::fs::write(path, &saved).with_context(|| {
            format!("the position is\n{saved}but {} can't be written", path.display())
        })?;
    }
    Ok(ExitCode::SUCCESS)
}

/// `1 round`, `2 rounds`.
fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
