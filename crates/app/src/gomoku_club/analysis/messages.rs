//! What the analysis board's page and its state machine say to each other.
//!
//! An evaluation is black's expected score, from 0 to 1. A pass is written `--`.

use ludens_gomoku::{Color, Move, Point, Rule};
use ludens_gomoku_engine::Remark;
use ludens_gomoku_library::GameId;
use ludens_gomoku_records::Symbol;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::gomoku::messages::{Outcome, Ruling, Stone};
use crate::gomoku_club::names;
use crate::gomoku_club::upload::Chunk;

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    /// Opens the parameters of a link.
    Link(Link),
    /// Opens a move string or a record in a text format.
    Paste {
        text: String,
    },
    /// Carries on from an earlier [`Reply::Kept`] and [`View::path`].
    Restore {
        kept: Kept,
        path: Vec<usize>,
    },
    /// Opens a game of the library.
    Stored {
        id: GameId,
        node: Option<usize>,
    },
    File(Chunk),
    /// Opens another game of the last file.
    Pick {
        index: usize,
    },

    Go {
        node: usize,
    },
    /// Goes along the line, as far as it goes.
    Step {
        by: i32,
    },
    /// Goes to another alternative of the present move.
    Switch {
        by: i32,
    },
    /// Plays moves after a node, or after the present one.
    Play {
        from: Option<usize>,
        #[ts(type = "string[]")]
        moves: Vec<Move>,
    },
    Promote,
    Remove,
    Comment {
        node: usize,
        text: String,
    },
    /// Gives a point the next shape, or none.
    Mark {
        #[ts(type = "string")]
        at: Point,
    },
    Rule {
        #[ts(as = "names::Rule")]
        rule: Rule,
    },
    Save,
    /// The file comes as a binary frame.
    Export {
        format: String,
    },

    /// No lines turn the engine off.
    Engine {
        lines: u8,
    },
    /// Leaves a point out of the search or takes it back in. No point takes them all back in.
    Exclude {
        #[ts(type = "string | null")]
        at: Option<Point>,
    },
    Defences,
    Balance,

    Review,
    /// Has the engine play the forced win of one side.
    Explore {
        #[ts(as = "names::Color")]
        attacker: Color,
    },
    /// Starts the exercises from one side's mistakes.
    Retry {
        #[ts(as = "names::Color")]
        color: Color,
    },
    Reveal,
    NextMistake,
    /// Ends a review, the exploring or the exercises.
    Leave,
}

/// Each text may be empty. `black` and `white` are stones that stand before the moves.
#[derive(Debug, Default, PartialEq, Deserialize, Serialize, TS)]
pub struct Link {
    pub moves: String,
    pub black: String,
    pub white: String,
    pub turn: String,
    pub rule: String,
    pub size: String,
    pub opening: String,
}

/// What the page stores.
#[derive(Debug, Deserialize, Serialize, TS)]
pub struct Kept {
    /// The record as JSON, unless it is too large for a browser's storage.
    pub record: Option<String>,
    pub origin: Option<Origin>,
}

/// The game of the library that a record came from, and a digest of it as it was then.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, TS)]
pub struct Origin {
    pub id: GameId,
    pub digest: String,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Reply {
    View(Box<View>),
    /// The record has changed. `replaced` says that some of the old one is gone.
    Kept {
        kept: Kept,
        replaced: bool,
    },
    /// The titles of a file's games, and what was wrong with it.
    File {
        games: Vec<String>,
        more: usize,
        problems: Vec<String>,
    },
    Saved,
    Exported {
        dropped: Vec<String>,
    },

    Lines {
        depth: u32,
        nodes: u64,
        lines: Vec<BestLine>,
    },
    /// Where the tree search spent its effort.
    Survey {
        spots: Vec<Spot>,
    },
    /// What the tree search thinks of a node of the present line.
    Rated {
        node: usize,
        evaluation: f32,
    },
    /// A proven win for the side to move, or one that the opponent would have after a pass.
    Proven {
        #[ts(as = "names::Color")]
        color: Color,
        #[ts(type = "string[]")]
        moves: Vec<Move>,
    },
    /// Every move but these is proven to lose. There are none to list without a threat.
    Defences {
        #[ts(type = "string[] | null")]
        points: Option<Vec<Point>>,
    },
    Balanced {
        #[ts(type = "string | null")]
        at: Option<Point>,
    },
    /// The engine has stopped.
    Idle,
}

#[derive(Debug, Serialize, TS)]
pub struct BestLine {
    #[ts(type = "string[]")]
    pub moves: Vec<Move>,
    pub evaluation: f32,
    /// Who wins by force, and in how many plies.
    #[ts(as = "Option<(names::Color, u32)>")]
    pub forced: Option<(Color, u32)>,
}

#[derive(Debug, Serialize, TS)]
pub struct Spot {
    #[ts(type = "string")]
    pub at: Point,
    /// Of the search's effort, from 0 to 1.
    pub share: f32,
}

/// Everything that the page shows, apart from the engine's findings.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// It changes whenever the engine's findings go stale.
    pub search: u32,
    #[ts(as = "names::Rule")]
    pub rule: Rule,
    pub size: u8,
    pub stones: Vec<Stone>,
    #[ts(as = "names::Color")]
    pub to_move: Color,
    pub outcome: Option<Outcome>,
    #[ts(type = "string[]")]
    pub winning_line: Vec<Point>,
    pub rulings: Vec<Ruling>,
    pub losing_foul: Option<Ruling>,
    pub threats: Vec<Threat>,
    pub can_pass: bool,
    #[ts(type = "string[]")]
    pub excluded: Vec<Point>,

    /// The players, the event and the date, as far as the record has them.
    pub about: Vec<String>,
    pub rows: Vec<Row>,
    /// The line through the present node, from the root to its end.
    pub line: Vec<Step>,
    /// The present node's place in `line`.
    pub index: usize,
    /// Which continuation leads to the present node at each step.
    pub path: Vec<usize>,
    pub is_main_line: bool,
    /// The points of the present node's continuations.
    #[ts(type = "string[]")]
    pub next: Vec<Point>,
    pub comment: String,
    #[ts(type = "[string, 'circle' | 'square' | 'triangle' | 'cross'][]")]
    pub marks: Vec<(Point, Symbol)>,
    #[ts(type = "[string, string][]")]
    pub labels: Vec<(Point, String)>,
    /// What the review would rather have played.
    pub better: Option<BestLine>,
    /// Whether the review has judged a move of `line`.
    pub is_reviewed: bool,
    pub link: Link,
    pub can_save: bool,
    pub mode: Mode,
}

/// A point where a side would make a five, or else a four that can't be stopped.
#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Threat {
    #[ts(type = "string")]
    pub at: Point,
    #[ts(as = "names::Color")]
    pub color: Color,
    pub is_five: bool,
}

/// A run of moves in the tree, as it is printed.
#[derive(Debug, Serialize, TS)]
pub struct Row {
    /// 0 for the main line.
    pub indent: usize,
    pub steps: Vec<Step>,
}

/// One node.
#[derive(Debug, Serialize, TS)]
pub struct Step {
    pub node: usize,
    /// The moves so far.
    pub number: usize,
    #[ts(as = "Option<(names::Color, String)>")]
    pub played: Option<(Color, Move)>,
    pub evaluation: Option<f32>,
    #[ts(type = "'inaccuracy' | 'mistake' | 'blunder' | 'missed-win' | null")]
    pub remark: Option<Remark>,
    /// The start of its comment.
    pub comment: String,
    /// Whether moves that branch off here or follow are left out.
    pub folded: bool,
}

#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Mode {
    Free,
    Review {
        done: usize,
        moves: usize,
    },
    Explore {
        #[ts(as = "names::Color")]
        attacker: Color,
        state: Exploring,
        /// The defences that need an answer of their own. After a quiet move that is all of them.
        #[ts(type = "string[]")]
        defences: Vec<Point>,
    },
    Retry {
        number: usize,
        count: usize,
        /// The mistake.
        #[ts(as = "(names::Color, String)")]
        played: (Color, Move),
        #[ts(type = "string | null")]
        tried: Option<Point>,
        state: Retrying,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Exploring {
    Proving,
    Ready,
    Unproven,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Retrying {
    Waiting,
    Checking,
    Wrong,
    Right,
    Revealed,
}
