//! What the gomoku page and its state machine say to each other.

use ludens_gomoku as rules;
use ludens_gomoku::{Color, Ending, Foul, Point, Rule, Shape};
use ludens_gomoku_engine::Level;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    New {
        #[ts(as = "names::Rule")]
        rule: Rule,
        size: u8,
        seats: Seats,
    },
    /// Carries on from an earlier view.
    Restore {
        saved: String,
        seats: Seats,
        paused: bool,
    },
    /// Opens a file. An engine whose turn it is waits to be resumed.
    Load {
        saved: String,
    },
    Play {
        #[ts(type = "string")]
        at: Point,
    },
    Pass,
    Undo,
    Redo,
    Resign,
    Seat {
        seats: Seats,
    },
    RefuseFouls {
        refuse: bool,
    },
    Pause {
        paused: bool,
    },
    /// Makes the engine play the best move that it has found so far.
    Hurry,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Reply {
    View(Box<View>),
    Thought(Thought),
    /// A forbidden move was refused, and it is still black's turn.
    Refused(Ruling),
    /// The engine could not move, and is paused.
    Failed {
        cause: String,
    },
}

/// The engine's level for each colour, counted from one, or none for a person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, TS)]
pub struct Seats {
    #[ts(type = "number | null")]
    pub black: Option<Level>,
    #[ts(type = "number | null")]
    pub white: Option<Level>,
}

/// Everything that the page shows.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct View {
    #[ts(as = "names::Rule")]
    pub rule: Rule,
    pub size: u8,
    pub stones: Vec<Stone>,
    #[ts(as = "names::Color")]
    pub to_move: Color,
    pub moves: Vec<Played>,
    pub undone: Vec<Played>,
    pub outcome: Option<Outcome>,
    #[ts(type = "string[]")]
    pub winning_line: Vec<Point>,
    pub losing_foul: Option<Ruling>,
    /// The forbidden points, and the legal ones that look like a double-three.
    pub rulings: Vec<Ruling>,
    pub void_rows: Vec<VoidRow>,
    pub refuses_fouls: bool,
    pub seats: Seats,
    /// The number of the engine's levels.
    pub levels: u8,
    pub thinking: bool,
    pub paused: bool,
    /// The search behind the last move, if the engine has just made it.
    pub thought: Option<Thought>,
    pub can: Can,
    /// The game as versioned JSON.
    pub saved: String,
}

/// What the visitor may do now.
#[derive(Debug, Serialize, TS)]
pub struct Can {
    pub play: bool,
    pub pass: bool,
    pub undo: bool,
    pub redo: bool,
    /// Who would lose by resigning.
    #[ts(as = "Option<names::Color>")]
    pub resign: Option<Color>,
}

#[derive(Debug, Serialize, TS)]
pub struct Stone {
    #[ts(type = "string")]
    pub at: Point,
    #[ts(as = "names::Color")]
    pub color: Color,
    /// The move that placed it, unless it was there from the start.
    pub number: Option<usize>,
}

#[derive(Debug, Serialize, TS)]
pub struct Played {
    #[ts(as = "names::Color")]
    pub color: Color,
    /// None for a pass.
    #[ts(type = "string | null")]
    pub at: Option<Point>,
    /// Black's expected score, from 0 to 1.
    pub evaluation: Option<f32>,
}

#[derive(Debug, Serialize, TS)]
pub struct Outcome {
    #[ts(as = "Option<names::Color>")]
    pub winner: Option<Color>,
    #[ts(as = "names::Ending")]
    pub ending: Ending,
}

/// How far the engine has looked.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Thought {
    pub depth: u32,
    pub nodes: u64,
    /// Black's expected score, from 0 to 1.
    pub evaluation: f32,
}

/// Whether black may play a point, and the lines that decide it.
#[derive(Debug, Serialize, TS)]
pub struct Ruling {
    #[ts(type = "string")]
    pub at: Point,
    #[ts(as = "Option<names::Foul>")]
    pub foul: Option<Foul>,
    pub lines: Vec<Line>,
}

#[derive(Debug, Serialize, TS)]
pub struct Line {
    #[ts(as = "names::Shape")]
    pub shape: Shape,
    #[ts(type = "string[]")]
    pub stones: Vec<Point>,
    #[ts(type = "string[]")]
    pub completions: Vec<Point>,
    /// Why a false three is false.
    pub obstacles: Vec<Obstacle>,
}

/// A point where a three can't become a straight four: it is forbidden, or else makes a five.
#[derive(Debug, Serialize, TS)]
pub struct Obstacle {
    #[ts(type = "string")]
    pub at: Point,
    #[ts(as = "Option<names::Foul>")]
    pub foul: Option<Foul>,
}

/// Five or more in a row that don't win: too many, or closed at both ends.
#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct VoidRow {
    #[ts(type = "string[]")]
    pub stones: Vec<Point>,
    /// The two stones that close it, or none if it is too long.
    #[ts(type = "string[]")]
    pub closed_by: Vec<Point>,
}

impl From<rules::Ruling> for Ruling {
    fn from(ruling: rules::Ruling) -> Self {
        let obstacle = |(at, obstacle)| match obstacle {
            rules::Obstacle::MakesFive => Obstacle { at, foul: None },
            rules::Obstacle::Forbidden(foul) => Obstacle { at, foul: Some(foul) },
        };
        let line = |rules::Evidence { shape, stones, completions, mut obstacles, .. }| {
            obstacles.retain(|_| shape == Shape::FalseThree);
            let obstacles = obstacles.into_iter().map(obstacle).collect();
            Line { shape, stones, completions, obstacles }
        };
        let lines = ruling.lines.into_iter().map(line).collect();
        Self { at: ruling.point, foul: ruling.foul, lines }
    }
}

/// The spellings of the rules crate's enums, which knows nothing of TypeScript.
mod names {
    use ts_rs::TS;

    macro_rules! names {
        ($($name:ident = $spellings:literal;)*) => {$(
            #[derive(TS)]
            #[ts(type = $spellings)]
            pub struct $name;
        )*};
    }

    names! {
        Color = "'black' | 'white'";
        Rule = "'freestyle' | 'standard' | 'caro' | 'renju'";
        Foul = "'overline' | 'double-four' | 'double-three'";
        Shape = "'five' | 'overline' | 'four' | 'three' | 'false-three'";
        Ending = "'five' | 'forbidden-move' | 'resignation' | 'time' | 'agreement' | 'full-board' | 'passes'";
    }
}
