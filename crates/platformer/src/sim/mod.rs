//! The simulator. Every number is an `f32`, rounded in the order that the rules give.

mod bodies;
mod buttons;
mod contacts;
pub(crate) mod physics;
mod player;
mod state;
mod sweep;
mod tick;

use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use bodies::Body;
pub use buttons::{ButtonError, Buttons};
pub use player::Player;
pub(crate) use player::overlapped_cells;
pub(crate) use state::State;
pub(crate) use tick::{active_columns, is_row_always_active};

use crate::level::{Cell, Level, Tile};

/// The player's size and powers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// Dies when harmed.
    #[default]
    Small,
    /// Breaks bricks, crouches, and becomes small when harmed.
    Large,
    /// Large, throws fireballs, and becomes plain large when harmed.
    Fire,
}

/// A word that names no form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown form {0:?}; use small, large or fire")]
pub struct FormError(String);

impl FromStr for Form {
    type Err = FormError;

    fn from_str(name: &str) -> Result<Self, FormError> {
        match name.to_ascii_lowercase().as_str() {
            "small" => Ok(Self::Small),
            "large" => Ok(Self::Large),
            "fire" => Ok(Self::Fire),
            _ => Err(FormError(name.to_owned())),
        }
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Not over.
    Running,
    /// The player reached the finish.
    Win,
    /// The player died.
    Lose,
    /// The clock ran out.
    Timeout,
}

/// What a player has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// Loose coins, coins from blocks, and surplus power-ups.
    pub coins: u32,
    /// Enemies killed, including those that fell out of the level.
    pub kills: u32,
    /// Take-offs from the ground.
    pub jumps: u32,
    /// Times harmed, including a fatal one.
    pub hits: u32,
    /// Lives gained. They affect nothing.
    pub lives: u32,
}

/// A game in progress.
///
/// A copy shares the level and the changed tiles with its original, and duplicates only the
/// bodies near the camera. [`Clone::clone_from`] doesn't allocate once it has the room.
#[derive(Debug)]
pub struct World {
    level: Level,
    pub(crate) state: State,
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self { level: self.level.clone(), state: self.state.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        if !std::sync::Arc::ptr_eq(&self.level.map, &source.level.map) {
            self.level = source.level.clone();
        }
        self.state.clone_from(&source.state);
    }
}

impl World {
    /// A new game. A timer of 0 seconds is no limit.
    pub fn new(level: &Level, form: Form, timer_seconds: u32) -> Self {
        Self { level: level.clone(), state: State::new(&level.map, form, timer_seconds) }
    }

    /// Plays one step of 30 ms. A finished game ignores it.
    #[inline]
    pub fn step(&mut self, buttons: Buttons) -> Outcome {
        self.state.step(&self.level.map, buttons);
        self.state.outcome
    }

    /// Plays a step for each of `actions`.
    pub fn play(&mut self, actions: &[Buttons]) -> Outcome {
        self.state.play(&self.level.map, actions);
        self.state.outcome
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    /// The player.
    pub fn player(&self) -> &Player {
        &self.state.player
    }

    /// The other bodies near the camera, newest first.
    pub fn bodies(&self) -> &[Body] {
        &self.state.bodies
    }

    /// The tile in a cell now. The cell may lie outside the level.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.state.tile(&self.level.map, cell)
    }

    /// The columns near the camera, in which enemies start and cannons fire.
    pub fn active_columns(&self) -> std::ops::RangeInclusive<i32> {
        let [first, last, ..] = self.state.area.edges();
        first.into()..=last.into()
    }

    /// What the player has done so far.
    pub fn score(&self) -> Score {
        self.state.score
    }

    /// The steps in which the world has moved, counting the one that opens every game.
    pub fn ticks(&self) -> u32 {
        self.state.tick
    }

    /// Whether the world is paused for a change of form, so that buttons are ignored.
    pub fn is_frozen(&self) -> bool {
        self.state.freeze > 0
    }

    /// The share of the way to the finish that lies behind the player, from 0 to 1.
    pub fn completion(&self) -> f32 {
        let won = self.outcome() == Outcome::Win;
        if won { 1.0 } else { self.level.map.completion(self.player().x) }
    }
}
