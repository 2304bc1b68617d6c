//! What the puzzle trainer's page and its state machine say to each other.

use ludens_gomoku::{Color, Point, Rule};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::gomoku::messages::{Ruling, Stone};
use crate::gomoku_club::names;
use crate::gomoku_club::upload::Chunk;

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    /// Opens the `saved` text of an earlier set, or the built-in one.
    Open {
        saved: Option<String>,
    },
    /// Opens a coach's set.
    File(Chunk),
    Start {
        index: usize,
    },
    Play {
        #[ts(type = "string")]
        at: Point,
    },
    Hint,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Reply {
    Set {
        puzzles: Vec<Listed>,
        /// A coach's set, as lines of JSON.
        saved: Option<String>,
        /// The first few items of its file that are no puzzles, with the place and the cause.
        problems: Vec<String>,
    },
    View(Box<View>),
}

#[derive(Debug, Serialize, TS)]
pub struct Listed {
    /// It depends on the position alone, so progress outlasts changes to a set.
    pub id: String,
    pub grade: Option<u8>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub index: usize,
    /// What the coach wrote about it.
    pub note: String,
    #[ts(as = "names::Rule")]
    pub rule: Rule,
    pub size: u8,
    #[ts(as = "names::Color")]
    pub attacker: Color,
    pub stones: Vec<Stone>,
    #[ts(type = "string | null")]
    pub last: Option<Point>,
    #[ts(type = "string[]")]
    pub winning_line: Vec<Point>,
    pub rulings: Vec<Ruling>,
    pub state: State,
    /// The move that is being checked or was refused, and the defence to it.
    #[ts(type = "string[]")]
    pub tried: Vec<Point>,
    #[ts(type = "string | null")]
    pub hint: Option<Point>,
    /// Whether there has been no wrong move and no hint.
    pub is_clean: bool,
    /// The moves so far, as a move string.
    pub moves: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Waiting,
    Checking,
    Hinting,
    /// The move wins, and the defender is about to answer.
    Answering,
    Right,
    Wrong,
    /// The move is strong, but no win was found after it. It doesn't count as wrong.
    Unproven,
    Solved,
    /// No win could be proven in a coach's position.
    Unsound,
}
