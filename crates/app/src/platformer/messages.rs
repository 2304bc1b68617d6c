//! What the platformer's page and its state machine say to each other.

use ludens_platformer::{
    self as game, Buttons, Cell, Form, Kind, Outcome, Question, Tile, Verdict,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The conditions of a game.
#[derive(Clone, Copy, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Rules {
    #[ts(type = r#""small" | "large" | "fire""#)]
    pub form: Form,
    pub no_running: bool,
    pub no_high_jump: bool,
    pub no_harm: bool,
    pub no_glitch: bool,
    /// The planner changes its buttons only every so many ticks.
    pub hold: u8,
}

impl From<Rules> for Question {
    fn from(rules: Rules) -> Self {
        let mut question = Self::default();
        (question.mode, question.hold) = (rules.form, rules.hold);
        (question.no_running, question.no_high_jump) = (rules.no_running, rules.no_high_jump);
        (question.no_harm, question.no_glitch) = (rules.no_harm, rules.no_glitch);
        question
    }
}

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    Gallery,
    /// Opens a level, and starts on its verdict, route and reachable area.
    Open {
        text: String,
        grid: bool,
        rules: Rules,
    },
    /// Starts the player's own game again.
    Restart,
    /// Plays a tick of the player's own game.
    Step {
        #[ts(type = "string")]
        buttons: Buttons,
    },
    /// Asks for every frame of a run.
    Film {
        #[ts(type = "string[]")]
        actions: Vec<Buttons>,
    },
    /// Lets a controller play. Of the rules, it heeds only the form.
    Perform {
        agent: Agent,
    },
    Front,
    Repair,
}

#[derive(Clone, Copy, Deserialize, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Agent {
    Learned,
    Baseline,
}

#[derive(Clone, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Reply {
    Gallery {
        levels: Vec<Exhibit>,
    },
    Level(Layout),
    Verdict(Judgement),
    Route {
        cells: Vec<Cell>,
    },
    /// A row of `0` and `1` for each row of the level.
    Reach {
        rows: Vec<String>,
    },
    /// `restarted` marks the first frame of a game.
    Frame {
        frame: Frame,
        restarted: bool,
    },
    Film {
        frames: Vec<Frame>,
    },
    Performance {
        agent: Agent,
        #[ts(type = "string[]")]
        actions: Vec<Buttons>,
        frames: Vec<Frame>,
        completion: f32,
    },
    Front {
        points: Vec<Point>,
    },
    /// No text means that no repair was found.
    Repaired {
        text: Option<String>,
        cells: Vec<Cell>,
    },
}

#[derive(Clone, Serialize, TS)]
pub struct Exhibit {
    pub id: &'static str,
    pub text: &'static str,
}

/// A level as it starts.
#[derive(Clone, Serialize, TS)]
pub struct Layout {
    pub text: String,
    pub grid: bool,
    /// Row by row.
    #[ts(type = "string[][]")]
    pub tiles: Vec<Vec<Tile>>,
    pub enemies: Vec<Sprite>,
    pub start: Cell,
    pub finish: Cell,
    pub warnings: Vec<String>,
}

#[derive(Clone, Serialize, TS)]
pub struct Judgement {
    #[ts(type = r#""winnable" | "unwinnable" | "unknown""#)]
    pub verdict: Verdict,
    pub reason: String,
    pub glitch: bool,
    /// The winning run, or the best attempt.
    #[ts(type = "string[]")]
    pub actions: Vec<Buttons>,
    pub completion: f32,
    pub seconds: f64,
    pub jumps: u32,
    pub nodes: u64,
    /// The obstacle, or the furthest spot, of a level that isn't won.
    pub blame: Option<Cell>,
    /// A sample of the moves tried, in order, each from x and y to x and y.
    pub search: Vec<[i32; 4]>,
}

/// A body. Its position is the middle of its feet, in pixels.
#[derive(Clone, Serialize, TS)]
pub struct Sprite {
    #[ts(type = "string")]
    pub kind: Kind,
    pub x: f32,
    pub y: f32,
    pub heading: i8,
    pub winged: bool,
}

#[derive(Clone, Serialize, TS)]
pub struct Hero {
    pub x: f32,
    pub y: f32,
    pub height: f32,
    pub heading: i8,
    #[ts(type = "string")]
    pub form: Form,
    pub grounded: bool,
    pub immune: bool,
}

#[derive(Clone, Serialize, TS)]
pub struct Change {
    pub cell: Cell,
    #[ts(type = "string")]
    pub tile: Tile,
}

#[derive(Clone, Serialize, TS)]
pub struct Frame {
    pub hero: Hero,
    pub bodies: Vec<Sprite>,
    /// The tiles that changed since the frame before.
    pub changes: Vec<Change>,
    pub coins: u32,
    #[ts(type = r#""running" | "win" | "lose" | "timeout""#)]
    pub outcome: Outcome,
}

/// A run on the front.
#[derive(Clone, Serialize, TS)]
pub struct Point {
    pub coins: u32,
    pub hits: u32,
    #[ts(type = "string[]")]
    pub actions: Vec<Buttons>,
}

impl From<game::TradeOff> for Point {
    fn from(run: game::TradeOff) -> Self {
        Self { coins: run.coins, hits: run.hits, actions: run.actions }
    }
}
