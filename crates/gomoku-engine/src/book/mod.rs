//! What the engine knows beforehand: searched openings, solved positions and moves that have lost.

mod learn;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ludens_gomoku::{Color, Point, Position, Symmetry};
use serde::{Deserialize, Serialize};

use crate::score::{FORCED, WON};
use crate::{Error, Score};

const FORMAT: &str = "ludens-gomoku-book";
const VERSION: u32 = 1;
/// A full book learns no new positions. A game adds about ten.
const MAX_POSITIONS: usize = 100_000;
const MAX_BYTES: usize = 128 << 20;

/// An opening book and a store of solved positions. A position and its seven mirror images share
/// one entry.
///
/// ```
/// use ludens_gomoku::{Position, Rule};
/// use ludens_gomoku_engine::Book;
///
/// let known = Book::built_in().moves(&Position::from_moves(Rule::Renju, 15, "h8h9")?);
/// assert!(known[0].score.is_some_and(|score| score.win_rate() > 0.5));
/// # Ok::<(), ludens_gomoku::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book {
    /// By the text of the position's first image in alphabetical order.
    entries: BTreeMap<String, Vec<Known>>,
}

/// What a [`Book`] says of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    pub point: Point,
    /// Its score, if it was searched. A forced win or loss has been proven.
    pub score: Option<Score>,
    /// The games that were lost through it.
    pub losses: u32,
}

/// A move as it is stored: on the board of the entry's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Known {
    #[serde(rename = "move")]
    point: Point,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i32>,
    #[serde(default, skip_serializing_if = "is_zero")]
    losses: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a book")]
struct Saved<Positions> {
    format: String,
    version: u32,
    positions: Positions,
}

impl Book {
    /// A book that knows nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The openings that ship with the engine, for 15x15.
    pub fn built_in() -> &'static Self {
        static BOOK: LazyLock<Book> = LazyLock::new(|| {
            Book::from_json(include_str!("../../data/book.json"))
                .expect("the built-in book is sound")
        });
        &BOOK
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it knows nothing.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The known moves of a position, best first. Of moves that mirror each other it gives one.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let (key, symmetry) = key(position);
        let legal = |known: &Known| {
            let point = symmetry.inverse().apply(known.point, position.size())?;
            position.check(point).ok()?;
            Some(BookMove { point, score: known.score.map(Score), losses: known.losses })
        };
        let mut moves: Vec<_> =
            self.entries.get(&key).into_iter().flatten().filter_map(legal).collect();
        moves.sort_by_key(|known| std::cmp::Reverse(known.score));
        moves
    }

    /// The book as JSON that every later release opens.
    pub fn to_json(&self) -> String {
        let saved = Saved { format: FORMAT.into(), version: VERSION, positions: &self.entries };
        serde_json::to_string(&saved).expect("a book is plain data").replace("],\"", "],\n\"")
    }

    /// Opens what [`to_json`](Self::to_json) wrote.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let bad = |cause: serde_json::Error| Error::Book(cause.to_string());
        if text.len() > MAX_BYTES {
            return Err(Error::Book(format!("it is larger than {} MB", MAX_BYTES >> 20)));
        }
        let header: Saved<Option<serde::de::IgnoredAny>> =
            serde_json::from_str(text).map_err(bad)?;
        if header.format != FORMAT {
            return Err(Error::Book(format!("its format is not {FORMAT:?}")));
        }
        if header.version != VERSION {
            return Err(Error::Book(format!("version {} needs a newer Ludens", header.version)));
        }
        let entries: BTreeMap<String, Vec<Known>> =
            serde_json::from_str::<Saved<_>>(text).map_err(bad)?.positions;
        let in_range = |known: &Known| known.score.is_none_or(|s| (-WON..=WON).contains(&s));
        match entries.iter().find(|(_, moves)| !moves.iter().all(in_range)) {
            Some((key, _)) => Err(Error::Book(format!("a score of {key:?} is out of range"))),
            None => Ok(Self { entries }),
        }
    }

    /// Changes what is known of a move. A proven result stays.
    fn note(&mut self, position: &Position, point: Point, score: Option<Score>, losses: u32) {
        let (key, symmetry) = key(position);
        let images = position.equivalents(point).into_iter();
        let Some(point) = images.filter_map(|at| symmetry.apply(at, position.size())).min() else {
            return;
        };
        if self.entries.len() >= MAX_POSITIONS && !self.entries.contains_key(&key) {
            return;
        }
        let moves = self.entries.entry(key).or_default();
        let index = moves.iter().position(|known| known.point == point).unwrap_or_else(|| {
            moves.push(Known { point, score: None, losses: 0 });
            moves.len() - 1
        });
        let known = &mut moves[index];
        known.losses = known.losses.saturating_add(losses);
        if known.score.is_none_or(|score| score.abs() < FORCED) {
            known.score = score.map(Score::value).or(known.score);
        }
    }
}

/// The position's key, and the symmetry that leads to the board that the key describes.
fn key(position: &Position) -> (String, Symmetry) {
    let image = |symmetry: Symmetry| {
        let [black, white] = Color::BOTH.map(|color| {
            let stones = position.stones(color);
            let mut stones: Vec<_> =
                stones.filter_map(|at| symmetry.apply(at, position.size())).collect();
            stones.sort();
            stones.iter().map(Point::to_string).collect::<String>()
        });
        let (rule, size, mover) = (position.rule(), position.size(), position.to_move());
        (format!("{rule} {size} {mover} {black}/{white}"), symmetry)
    };
    Symmetry::all().map(image).min_by(|a, b| a.0.cmp(&b.0)).expect("there are eight")
}
