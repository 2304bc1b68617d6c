//! The POSITION argument: a move string, game records, or a file of positions.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use ludens_gomoku::{Color, Game, MAX_SIZE, MIN_SIZE, Move, Position, Rule, Stamp, parse_moves};
use ludens_gomoku_records::{Format, NodeId, Winner};
use serde::Serialize;
use serde_json::{Map, Value};

use super::records::FormatArgs;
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
    /// Moves such as h8i9g7; or a file (- for standard input) that holds game records, or one
    /// JSON position or move string per line. What a file says overrides --rule and --size
    #[arg(required = true, value_name = "POSITION")]
    positions: Vec<String>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    format: FormatArgs,
    /// In SGF and other record files, take the position after this many moves [default: all]
    #[arg(long, value_name = "MOVES")]
    after: Option<usize>,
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
        self.each(
            |played| match (&played.beyond, played.game.losing_foul()) {
                (None, Some(ruling)) => {
                    bail!("the game is over: {} is forbidden to black", ruling.point)
                }
                _ => answer(played.position()),
            },
            |played, found| describe(played.position(), found),
        )
    }

    /// The same with the moves that led to each position.
    pub fn answer_games<T: Serialize>(
        &self,
        mut answer: impl FnMut(&Played) -> Result<T>,
        describe: impl Fn(&Game, &T) -> String,
    ) -> Result<ExitCode> {
        self.each(
            |played| {
                let (rule, moves) = (played.position().rule(), played.game.turns().len());
                ensure!(
                    played.beyond.is_none(),
                    "under {rule} the game can't go on after move {moves}, but the record does; \
                     name its rule with --rule, or stop there with --after"
                );
                answer(played)
            },
            |played, found| describe(&played.game, found),
        )
    }

    fn each<T: Serialize>(
        &self,
        mut answer: impl FnMut(&Played) -> Result<T>,
        describe: impl Fn(&Played, &T) -> String,
    ) -> Result<ExitCode> {
        let items: Vec<Item> = self.positions.iter().flat_map(|text| self.items(text)).collect();
        let mut report = Report::new(self.output, items.len());
        for Item { place, game } in items {
            match game {
                Ok(game) => {
                    let answer = answer(&game).map_err(|error| located(error, &place));
                    report.item(answer, |answer| describe(&game, answer))?
                }
                Err(error) => report.item::<T>(Err(error), |_| String::new())?,
            }
        }
        Ok(report.finish(ExitCode::SUCCESS))
    }

    fn items(&self, argument: &str) -> Vec<Item> {
        let path = Path::new(argument);
        let item = |place, text: &str| Item {
            game: self.board.read(text).map(Played::from).map_err(|error| located(error, &place)),
            place,
        };
        if argument != "-" && !argument.contains(['.', '/', '\\']) && !path.is_file() {
            return vec![item(None, argument)];
        }
        let name = input::name(path);
        let text = match input::read_bytes(path) {
            Ok(bytes) if self.format.from.is_some() || is_record(&name, &bytes) => {
                return self.games(path, &bytes);
            }
            bytes => bytes.and_then(|bytes| input::text(path, bytes)).and_then(|text| {
                ensure!(!text.trim().is_empty(), "{name} holds no position");
                Ok(text)
            }),
        };
        match text {
            Ok(text) if is_one_document(path, &text) => vec![item(Some(name), &text)],
            Ok(text) => (1..)
                .zip(text.lines())
                .filter(|(_, line)| !line.trim().is_empty())
                .map(|(number, line)| item(Some(format!("{name}, line {number}")), line))
                .collect(),
            Err(error) => vec![Item { place: None, game: Err(error) }],
        }
    }

    /// The main line of each game in a record file.
    fn games(&self, path: &Path, bytes: &[u8]) -> Vec<Item> {
        let mut items = Vec::new();
        self.format.read(path, bytes, self.board.size, |game| {
            let place = Some(format!("{}: game {}", input::name(path), items.len() + 1));
            let game = game.map(|mut record| {
                record.set_rule(record.stated_rule().unwrap_or(self.board.rule));
                let mut moves = record.line(NodeId::ROOT).filter(|&at| record.played(at).is_some());
                let next = self.after.and_then(|count| moves.nth(count));
                let node = next.and_then(|at| record.parent(at)).unwrap_or(record.end());
                let (game, position) = (record.game(node).0, record.position(node));
                let is_whole = game.position().stone_count() == position.stone_count();
                let winner = Color::BOTH.into_iter().find(|&color| {
                    next.is_none() && record.winner() == Some(Winner::from(Some(color)))
                });
                let (opening_moves, beyond) =
                    (record.opening_moves(), (!is_whole).then_some(position));
                Played { game, opening_moves, winner, beyond }
            });
            items.push(Item { place, game });
        });
        items
    }
}

/// A game, with what its record knows besides the moves.
pub struct Played {
    pub game: Game,
    /// The first moves, which an opening rule governed.
    pub opening_moves: usize,
    /// Who won, on the board or off it.
    pub winner: Option<Color>,
    /// Where the record leads, if it goes on past the end of `game`.
    beyond: Option<Position>,
}

impl Played {
    fn position(&self) -> &Position {
        self.beyond.as_ref().unwrap_or(self.game.position())
    }
}

impl From<Game> for Played {
    fn from(game: Game) -> Self {
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        Self { opening_moves: game.opening().stones(), winner, beyond: None, game }
    }
}

/// One game or position, and where it was found unless that was the command line.
struct Item {
    place: Option<String>,
    game: Result<Played>,
}

fn located(error: anyhow::Error, place: &Option<String>) -> anyhow::Error {
    match place {
        Some(place) => error.context(place.clone()),
        None => error,
    }
}

/// Whether a file is in a record format, other than the move strings and JSON that are read here.
fn is_record(name: &str, bytes: &[u8]) -> bool {
    let is_other = |format| !matches!(format, Format::Moves | Format::Json);
    match (Format::of_file_name(name), Format::of_content(bytes)) {
        (Some(named), _) if is_other(named) => true,
        (_, Some(Format::Json)) => String::from_utf8_lossy(bytes).contains("ludens-gomoku-records"),
        (_, Some(found)) => is_other(found),
        (named, None) => named == Some(Format::Moves),
    }
}

/// JSON that spreads over several lines is one item, and anything else is one per line.
fn is_one_document(path: &Path, text: &str) -> bool {
    let whole = text.trim_start().starts_with('{') && serde_json::from_str::<Value>(text).is_ok();
    whole || input::has_extension(path, "json")
}

impl BoardArgs {
    /// A move string, a saved game or a JSON position.
    fn read(self, text: &str) -> Result<Game> {
        if !text.trim_start().starts_with(['{', '[']) {
            return play_moves(Game::new(self.rule, self.size)?, text);
        }
        let mut fields: Map<String, Value> = serde_json::from_str(text).context("bad JSON")?;
        if fields.contains_key("format") {
            return Ok(Game::from_json(text)?);
        }
        fields.entry("rule").or_insert(self.rule.to_string().into());
        fields.entry("size").or_insert(self.size.into());
        Ok(Game::from_position(&serde_json::from_value(fields.into())?))
    }
}

/// The game after a move string. An error has the move's number.
pub fn play_moves(mut game: Game, text: &str) -> Result<Game> {
    for (number, played) in (1..).zip(parse_moves(text)?) {
        game.play(played, Stamp::default()).with_context(|| format!("move {number}"))?;
    }
    Ok(game)
}

/// Moves with a separator between them.
pub fn join(moves: &[impl Copy + Into<Move>], separator: &str) -> String {
    moves.iter().map(|&played| played.into().to_string()).collect::<Vec<_>>().join(separator)
}
