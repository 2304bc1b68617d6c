//! What the gomoku page and its state machine say to each other.

use ludens_gomoku as rules;
use ludens_gomoku::{Color, Decision, Ending, Foul, OpeningRule, Point, Rule, Shape};
use ludens_gomoku_engine::Level;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::clock::TimeControl;

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    New {
        #[ts(as = "names::Rule")]
        rule: Rule,
        size: u8,
        #[serde(default)]
        #[ts(as = "names::OpeningRule")]
        opening: OpeningRule,
        seats: Seats,
        #[serde(default)]
        terms: Terms,
    },
    /// Carries on from an earlier view.
    Restore {
        saved: String,
        seats: Seats,
        paused: bool,
        #[serde(default)]
        terms: Terms,
        spent: Option<Spent>,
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
    /// A colour, a number or `more`, as the opening asks.
    Decide {
        #[ts(type = "string")]
        decision: Decision,
    },
    Hint,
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
    Hint(Hint),
    /// A forbidden move was refused, and it is still black's turn.
    Refused(Ruling),
    /// The engine could not answer. If it was to move, it is paused.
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

/// What a game is played on, beside its rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    pub clock: Option<TimeControl>,
    pub undo_limit: Option<u32>,
    /// Whether the engine takes one to three seconds a move, as a person would.
    pub delay: bool,
    /// Whether the top level is the tree search.
    pub tree: bool,
}

/// The undos used, and what the clocks showed when the view was made.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Spent {
    pub undos: u32,
    pub black_ms: u64,
    pub white_ms: u64,
}

/// Where a game's opening stands.
#[derive(Debug, Serialize, TS)]
pub struct Opening {
    #[ts(as = "names::OpeningRule")]
    pub rule: OpeningRule,
    /// What it waits for, until it is over.
    pub step: Option<Step>,
    /// The colour that the player who is to move or decide holds.
    #[ts(as = "names::Color")]
    pub actor: Color,
    /// The colour that the player who opened holds now.
    #[ts(as = "names::Color")]
    pub opener: Color,
    #[ts(type = "string[]")]
    pub playable: Vec<Point>,
    #[ts(type = "string[]")]
    pub offers: Vec<Point>,
    pub fifths: Option<u8>,
    /// The colour that the last decision took, if nothing has happened since.
    #[ts(as = "Option<names::Color>")]
    pub choice: Option<Color>,
    /// One of the 26 standard openings, such as `D4` and Kagetsu.
    pub code: Option<String>,
    pub name: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Step {
    Place { within: Option<u8> },
    Choose { or_more: bool },
    Declare { most: u8 },
    Offer { left: u8 },
    Select,
}

/// The page shows its parts one after another.
#[derive(Debug, Serialize, TS)]
pub struct Hint {
    pub warning: Warning,
    #[ts(type = "string[]")]
    pub area: Vec<Point>,
    /// None for a pass.
    #[ts(type = "string | null")]
    pub at: Option<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Warning {
    Win,
    /// The opponent threatens to win.
    Danger,
    Lost,
    Calm,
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
    pub opening: Opening,
    pub seats: Seats,
    pub terms: Terms,
    pub spent: Spent,
    /// Whether the actor's clock runs.
    pub ticking: bool,
    pub undos_left: Option<u32>,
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
    pub hint: bool,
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
pub mod names {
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
        OpeningRule = "'free' | 'swap-first' | 'swap2' | 'rif' | 'yamaguchi' | 'soosyrv-8' | 'taraguchi-10'";
        Foul = "'overline' | 'double-four' | 'double-three'";
        Shape = "'five' | 'overline' | 'four' | 'three' | 'false-three'";
        Ending = "'five' | 'forbidden-move' | 'resignation' | 'time' | 'agreement' | 'full-board' | 'passes'";
    }
}
