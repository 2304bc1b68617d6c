//! The POSITION argument: a move string, a saved game, or a file of positions.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use ludens_gomoku::{Game, MAX_SIZE, MIN_SIZE, Move, Position, Rule};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::cli::input;
use crate::cli::report::{OutputArgs, Report};

/// The rule and the board.
#[derive(Args, Clone, Copy)]
pub struct BoardArgs {
    /// freestyle, standard, caro or renju
    #[arg(long, default_value_t)]
    pub rule: Rule,
    /// Points along one side of the board
    #[arg(long, default_value_t = 15, value_parser = size_parser())]
    pub size: u8,
}

pub fn size_parser() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(i64::from(MIN_SIZE)..=i64::from(MAX_SIZE))
}

#[derive(Args)]
pub struct PositionArgs {
    /// Moves such as h8i9g7; or a file (- for standard input) that holds a saved game, or one
    /// JSON position or move string per line. What a file says overrides --rule and --size
    #[arg(required = true, value_name = "POSITION")]
    positions: Vec<String>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl PositionArgs {
    /// Prints one answer per position. A bad position gives its error, and the others still run.
    pub fn answer<T: Serialize>(
        &self,
        mut answer: impl FnMut(&Position) -> Result<T>,
        describe: impl Fn(&Position, &T) -> String,
    ) -> Result<ExitCode> {
        let items: Vec<Item> = self.positions.iter().flat_map(|argument| items(argument)).collect();
        let mut report = Report::new(self.output, items.len());
        for Item { place, text } in items {
            let located = |error: anyhow::Error| match &place {
                Some(place) => error.context(place.clone()),
                None => error,
            };
            match text.and_then(|text| self.board.read(&text).map_err(located)) {
                Ok(position) => {
                    report.item(answer(&position).map_err(located), |a| describe(&position, a))?
                }
                Err(error) => report.item::<T>(Err(error), |_| String::new())?,
            }
        }
        Ok(report.finish(ExitCode::SUCCESS))
    }
}

/// The text of one position, and where it was found unless that was the command line.
struct Item {
    place: Option<String>,
    text: Result<String>,
}

fn items(argument: &str) -> Vec<Item> {
    let path = Path::new(argument);
    if argument != "-" && !argument.contains(['.', '/', '\\']) && !path.is_file() {
        return vec![Item { place: None, text: Ok(argument.into()) }];
    }
    let name = input::name(path);
    let read = input::read_text(path).and_then(|text| {
        ensure!(!text.trim().is_empty(), "{name} holds no position");
        Ok(text)
    });
    match read {
        Ok(text) if !is_one_document(path, &text) => (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim().is_empty())
            .map(|(number, line)| Item {
                place: Some(format!("{name}, line {number}")),
                text: Ok(line.into()),
            })
            .collect(),
        text => vec![Item { place: Some(name), text }],
    }
}

/// JSON that spreads over several lines is one item, and anything else is one per line.
fn is_one_document(path: &Path, text: &str) -> bool {
    let whole = text.trim_start().starts_with('{') && serde_json::from_str::<Value>(text).is_ok();
    whole || input::has_extension(path, "json")
}

impl BoardArgs {
    /// A move string, a saved game or a JSON position.
    fn read(self, text: &str) -> Result<Position> {
        if !text.trim_start().starts_with(['{', '[']) {
            return Ok(Position::from_moves(self.rule, self.size, text)?);
        }
        let mut fields: Map<String, Value> = serde_json::from_str(text).context("bad JSON")?;
        if fields.contains_key("format") {
            return Ok(Game::from_json(text)?.position().clone());
        }
        fields.entry("rule").or_insert(self.rule.to_string().into());
        fields.entry("size").or_insert(self.size.into());
        Ok(serde_json::from_value(fields.into())?)
    }
}

/// Moves with a separator between them.
pub fn join(moves: &[impl Copy + Into<Move>], separator: &str) -> String {
    moves.iter().map(|&played| played.into().to_string()).collect::<Vec<_>>().join(separator)
}
