//! `ludens gomoku library`.

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand};
use ludens_gomoku::Position;
use ludens_gomoku_library::{Day, Entry, GameId, Import, Library, Outcome, Query, Shelf};
use ludens_gomoku_records::Reader;
use serde::Serialize;
use serde_json::json;

use super::positions::size_parser;
use super::records::{SourceArgs, TargetArgs};
use crate::cli::data::DataArgs;
use crate::cli::input;
use crate::cli::report::{BAD_INPUT, OutputArgs, Report};

#[derive(Args)]
pub struct LibraryArgs {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    data: DataArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Add the games of record files, except for those that are there already
    Import {
        #[command(flatten)]
        source: SourceArgs,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// List the games that match, the most recently added first
    Search {
        #[command(flatten)]
        filter: FilterArgs,
        /// The most games to list
        #[arg(long, default_value_t = 50)]
        limit: u32,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Write every game, or those that match
    Export {
        /// The numbers of the games, in place of a search
        #[arg(conflicts_with = "FilterArgs")]
        ids: Vec<GameId>,
        #[command(flatten)]
        filter: FilterArgs,
        #[command(flatten)]
        target: TargetArgs,
    },
    /// Remove games
    Delete {
        /// Their numbers, as search lists them
        #[arg(required = true)]
        ids: Vec<GameId>,
        #[command(flatten)]
        output: OutputArgs,
    },
}

#[derive(Args)]
struct FilterArgs {
    /// Part of either player's name
    #[arg(long)]
    player: Option<String>,
    /// The first day, month or year, such as 2018-04-15
    #[arg(long, value_name = "DATE")]
    since: Option<Day>,
    /// The last day, month or year
    #[arg(long, value_name = "DATE")]
    until: Option<Day>,
    /// black, white, draw or unfinished
    #[arg(long)]
    result: Option<Outcome>,
    /// Moves such as h8i9g7, or a JSON position. Their order and the board's symmetry don't matter
    #[arg(long)]
    position: Option<String>,
    /// The board of --position [default: 15]
    #[arg(long, requires = "position", value_parser = size_parser())]
    size: Option<u8>,
}

impl FilterArgs {
    fn query(self, limit: u32) -> Result<Query> {
        let Self { player, since, until, result: outcome, position, size } = self;
        let read = |text: String| -> Result<Position> {
            if text.trim_start().starts_with('{') {
                return Ok(serde_json::from_str(&text)?);
            }
            let reader = Reader::new().with_file_name(".pos").with_size(size.unwrap_or(15));
            let game = reader.read(text.as_bytes())?.remove(0);
            Ok(game.position(game.end()))
        };
        let position = position.map(read).transpose().context("--position")?;
        Ok(Query {
            player: player.unwrap_or_default(),
            since,
            until,
            outcome,
            position,
            offset: 0,
            limit,
        })
    }
}

pub fn run(LibraryArgs { command, data }: LibraryArgs) -> Result<ExitCode> {
    let shelf: Arc<dyn Shelf> = data.library()?.shelf(Library::LOCAL_OWNER);
    match command {
        Command::Import { source, output } => import(&*shelf, &source, output),
        Command::Search { filter, limit, output } => {
            let (page, mut report) = (shelf.search(&filter.query(limit)?)?, Report::new(output, 1));
            let listed = page.entries.len();
            page.entries.into_iter().try_for_each(|entry| report.item(Ok(entry), describe))?;
            if !output.json || listed < page.total {
                eprintln!("Listed {listed} of {} matching games.", page.total);
            }
            Ok(ExitCode::SUCCESS)
        }
        Command::Export { ids, filter, target } => {
            let ids = if ids.is_empty() { shelf.ids(&filter.query(0)?)? } else { ids };
            ensure!(!ids.is_empty(), "no game of the library matches");
            let (mut target, mut status) = (target.open()?, ExitCode::SUCCESS);
            for id in ids {
                let game = shelf.get(id).map_err(Into::into);
                if let Err(error) =
                    game.and_then(|game| target.push(&game).context(format!("game {id}")))
                {
                    eprintln!("error: {error:#}");
                    status = BAD_INPUT.into();
                }
            }
            target.finish().map(|()| status)
        }
        Command::Delete { ids, output } => {
            let mut report = Report::new(output, 1);
            for id in ids {
                let deleted = shelf.delete(id).map(|()| json!({ "deleted": id }));
                report.item(deleted.map_err(Into::into), |_| format!("Deleted game {id}."))?;
            }
            Ok(report.finish(ExitCode::SUCCESS))
        }
    }
}

#[derive(Serialize)]
struct Summary {
    added: usize,
    duplicates: usize,
    bad: usize,
}

/// Reports each bad game, and then the totals.
fn import(shelf: &dyn Shelf, source: &SourceArgs, output: OutputArgs) -> Result<ExitCode> {
    let (mut import, mut report, mut bad) = (Import::new(shelf), Report::new(output, 1), 0);
    let spinner = indicatif::ProgressBar::new_spinner()
        .with_style(indicatif::ProgressStyle::with_template("{spinner} {human_pos} games, {msg}")?);
    for file in source.files() {
        let (name, mut outcome) = (file.as_deref().map(input::name).unwrap_or_default(), Ok(()));
        let mut take = |game| match game {
            _ if outcome.is_err() => {}
            Ok(record) => {
                spinner.inc(1);
                outcome = import.push(&name, record).map_err(Into::into);
            }
            Err(error) => {
                bad += 1;
                outcome = spinner.suspend(|| report.item::<()>(Err(error), |()| String::new()));
            }
        };
        match file {
            Ok(path) => {
                spinner.set_message(name.clone());
                source.read(&path, take);
            }
            Err(error) => take(Err(error)),
        }
        outcome?;
    }
    import.flush()?;
    spinner.finish_and_clear();
    let (added, duplicates) = (import.done().added, import.done().duplicates);
    report.item(Ok(Summary { added, duplicates, bad }), |_| {
        format!("Games added: {added}. Already there: {duplicates}. Bad: {bad}.")
    })?;
    Ok(report.finish(ExitCode::SUCCESS))
}

fn describe(entry: &Entry) -> String {
    let Entry { id, black, white, event, date, rule, size, moves, .. } = entry;
    let [black, white] = [black, white].map(|name| if name.is_empty() { "?" } else { name });
    let result = ["*", "1-0", "0-1", "draw"][entry.result as usize];
    let board = format!("{rule} {size}x{size}");
    format!(
        "{id:>7}  {date:10}  {result:4}  {moves:>3} moves  {board:15}  {black} - {white}  {event}"
    )
}
