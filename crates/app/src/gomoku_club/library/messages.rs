//! What the library's page and its state machine say to each other.

use ludens_gomoku::{Position, Rule};
use ludens_gomoku_library::{GameId, Outcome};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::gomoku::messages::Stone;
use crate::gomoku_club::names;
use crate::gomoku_club::upload::Chunk;

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    /// `page` counts from zero.
    Search {
        filter: Filter,
        page: u32,
    },
    Import(Chunk),
    Delete {
        id: GameId,
    },
    /// Writes every game that matches into one file.
    Export {
        filter: Filter,
        format: String,
    },
}

/// Empty texts match every game.
#[derive(Debug, Default, Deserialize, TS)]
pub struct Filter {
    pub player: String,
    pub since: String,
    pub until: String,
    #[ts(as = "Option<names::GameResult>")]
    pub result: Option<Outcome>,
    #[ts(as = "Option<names::Position>")]
    pub position: Option<Position>,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Reply {
    Found {
        total: usize,
        page: u32,
        pages: u32,
        games: Vec<Game>,
    },
    /// An import has read this many games so far.
    Reading {
        games: usize,
    },
    Imported(Report),
    Deleted,
    /// The file came just before, as a binary frame, unless it has no games.
    Exported {
        games: usize,
        skipped: usize,
        dropped: Vec<String>,
    },
    /// There is no library, or it has failed.
    Unavailable {
        cause: String,
    },
}

/// What became of one file.
#[derive(Debug, Default, Serialize, TS)]
pub struct Report {
    pub name: String,
    pub added: usize,
    pub duplicates: usize,
    pub bad: usize,
    /// The first few faults and the warnings, each with its place and cause.
    pub problems: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Game {
    pub id: GameId,
    pub black: String,
    pub white: String,
    pub event: String,
    /// `2018-04-15`, `2018-04`, `2018` or empty.
    pub date: String,
    #[ts(as = "names::GameResult")]
    pub result: Outcome,
    #[ts(as = "names::Rule")]
    pub rule: Rule,
    pub size: u8,
    pub moves: u32,
    pub variation_moves: u32,
    /// The node that has the position which was searched for.
    pub node: Option<usize>,
    pub stones: Vec<Stone>,
}
