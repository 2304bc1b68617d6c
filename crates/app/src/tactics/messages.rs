//! What the tactics page and its state machine say to each other.

use ludens_tactics as rules;
use ludens_tactics::puzzle::Difficulty;
use ludens_tactics::{Game, Idea, Kind, Outcome, Solution, Terrain};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
pub struct Cell(#[ts(type = "[number, number]")] pub rules::Cell);

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
pub struct Action(
    #[ts(
        type = "{ type: 'move', from: Cell, to: Cell } | { type: 'attack', from: Cell, target: Cell } | { type: 'end-turn' }"
    )]
    pub rules::Action,
);

#[derive(Debug, Serialize, TS)]
pub struct Happening(
    #[ts(type = "{ type: 'moved', unit: number, path: Cell[] } | { type: 'levelled', at: Cell } \
        | { type: 'attacked', unit: number, at: Cell, target: Cell } \
        | { type: 'hit' | 'healed', unit: number, at: Cell, amount: number, cause: string } \
        | { type: 'pushed', unit: number, at: Cell, to: Cell } \
        | { type: 'blocked', unit: number, at: Cell, by: Cell | null } \
        | { type: 'drowned' | 'disarmed' | 'died', unit: number, at: Cell }")]
    pub rules::Event,
);

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    /// Starts from a map, or without `rules` also from a saved position, and plays these actions.
    Open {
        start: String,
        rules: Option<String>,
        actions: Vec<Action>,
    },
    Play {
        action: Action,
    },
    Preview {
        action: Action,
    },
    Undo,
    Restart,
    /// Edits the map. `letter` is a map's letter; any other clears the unit, or else the terrain.
    Paint {
        at: Cell,
        letter: char,
    },
    Campaign,
    Generate {
        #[ts(type = "string")]
        difficulty: Difficulty,
        seed: u32,
    },
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Reply {
    View(Box<View>),
    /// What an action would do, and the enemies' reply if the turn ended after it.
    Preview {
        action: Action,
        events: Vec<Happening>,
        reply: Vec<Happening>,
    },
    Analysis(Analysis),
    Campaign {
        lessons: Vec<Lesson>,
    },
    Generated {
        map: Option<String>,
        rounds: u32,
    },
}

#[derive(Debug, Serialize, TS)]
pub struct View {
    pub field: Field,
    pub round: u32,
    #[ts(type = "'won' | 'failed' | null")]
    pub outcome: Option<Outcome>,
    /// What led here from the view before, to be animated.
    pub events: Vec<Happening>,
    /// What would happen if the turn ended now.
    pub reply: Vec<Happening>,
    /// Every action since the start.
    pub actions: Vec<Action>,
    /// The start's map as text, and this position as JSON.
    pub map: String,
    pub saved: String,
    /// The rule set's name, unless it is one of the user's own.
    pub rules: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Field {
    /// For each cell, row by row.
    #[ts(type = "Array<'plain' | 'mountain' | 'ocean' | 'swamp'>")]
    pub terrain: Vec<Terrain>,
    pub aura: Vec<i32>,
    pub units: Vec<Unit>,
}

#[derive(Debug, Serialize, TS)]
pub struct Unit {
    pub id: usize,
    #[ts(type = "'soldier' | 'tank' | 'fighter' | 'bee' | 'hydralisk'")]
    pub kind: Kind,
    pub friend: bool,
    pub flies: bool,
    pub at: Cell,
    pub hp: u32,
    pub attack: u32,
    pub range: u32,
    pub disarmed: bool,
    pub destinations: Vec<Cell>,
    pub targets: Vec<Cell>,
}

impl Field {
    pub fn of(game: &Game) -> Self {
        let figures = game.rules();
        let unit = |unit: rules::Unit| Unit {
            id: unit.id,
            kind: unit.kind,
            friend: unit.kind.is_friend(),
            flies: figures.flies(unit.kind),
            at: Cell(unit.at),
            hp: unit.hp,
            attack: figures.attack(unit.kind),
            range: figures.move_range(unit.kind),
            disarmed: unit.disarmed > 0,
            destinations: game.destinations(unit.at).into_iter().map(Cell).collect(),
            targets: game.targets(unit.at).into_iter().map(Cell).collect(),
        };
        Self {
            terrain: rules::Cell::all().map(|cell| game.terrain(cell)).collect(),
            aura: rules::Cell::all().map(|cell| game.swamp_effect(cell)).collect(),
            units: game.units().map(unit).collect(),
        }
    }
}

/// The solver's word on the latest view. Rounds count from the one being played.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Analysis {
    #[ts(type = "'win' | 'loss' | 'unknown'")]
    pub result: rules::Verdict,
    pub rounds: Option<u32>,
    pub at_least: Option<u32>,
    pub actions: Vec<Action>,
    /// Whether the search has ended.
    pub done: bool,
}

impl Analysis {
    pub fn of(solution: &Solution, done: bool) -> Self {
        let actions = solution.actions.iter().copied().map(Action).collect();
        Self {
            result: solution.verdict,
            rounds: solution.rounds,
            at_least: solution.at_least,
            actions,
            done,
        }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct Lesson {
    pub id: String,
    pub map: String,
    pub rounds: u32,
    #[ts(type = "'beginner' | 'easy' | 'medium' | 'hard' | 'expert'")]
    pub difficulty: Difficulty,
    #[ts(type = "string[]")]
    pub needs: Vec<Idea>,
    pub field: Field,
}
