//! What the rules report.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Cell;

/// One thing that happened. `unit` is a [`Unit::id`](crate::Unit::id).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum Event {
    /// A unit walked or flew along `path`, which holds both ends. One that stayed has one cell.
    #[non_exhaustive]
    Moved { unit: usize, path: Vec<Cell> },
    /// The unit on `at` used its weapon. The effects follow.
    #[non_exhaustive]
    Attacked { unit: usize, at: Cell, target: Cell },
    /// A unit lost hit points.
    #[non_exhaustive]
    Hit { unit: usize, at: Cell, amount: u32, cause: Cause },
    /// A unit gained hit points.
    #[non_exhaustive]
    Healed { unit: usize, at: Cell, amount: u32, cause: Cause },
    /// A push moved a unit.
    #[non_exhaustive]
    Pushed { unit: usize, at: Cell, to: Cell },
    /// A push left a unit where it was. `by` is the cell behind it, unless that is off the board.
    #[non_exhaustive]
    Blocked { unit: usize, at: Cell, by: Option<Cell> },
    /// A land unit was pushed into the ocean on `at`. It dies.
    #[non_exhaustive]
    Drowned { unit: usize, at: Cell },
    /// A friend lost its next attack.
    #[non_exhaustive]
    Disarmed { unit: usize, at: Cell },
    /// A mountain became a plain.
    #[non_exhaustive]
    Levelled { at: Cell },
    /// A unit left the field.
    #[non_exhaustive]
    Died { unit: usize, at: Cell },
}

/// Why hit points changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cause {
    /// A weapon.
    Attack,
    /// A push of one unit into another.
    Collision,
    /// A push into a mountain.
    Mountain,
    /// The swamps or forests nearby.
    Swamp,
}

/// Something that a win may depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Idea {
    /// An enemy is pushed into the ocean.
    Ocean,
    /// An enemy is in a collision with another unit.
    Collision,
    /// A mountain is levelled.
    Mountain,
    /// A swamp drains an enemy.
    Swamp,
    /// A fighter heals a friend.
    Healing,
    /// A friend pushes a friend.
    Shove,
    /// A friend dies.
    Sacrifice,
}

impl Idea {
    /// Every idea.
    pub const ALL: &[Self] = &[
        Self::Ocean,
        Self::Collision,
        Self::Mountain,
        Self::Swamp,
        Self::Healing,
        Self::Shove,
        Self::Sacrifice,
    ];

    /// Its name in JSON and on the command line.
    pub fn name(self) -> &'static str {
        ["ocean", "collision", "mountain", "swamp", "healing", "shove", "sacrifice"][self as usize]
    }
}

impl fmt::Display for Idea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Hears what the rules do. Events are built lazily, so that a search pays nothing for them.
pub(crate) trait Observer {
    #[inline]
    fn event(&mut self, _event: impl FnOnce() -> Event) {}

    #[inline]
    fn idea(&mut self, _idea: Idea) {}
}

impl Observer for () {}

impl Observer for Vec<Event> {
    fn event(&mut self, event: impl FnOnce() -> Event) {
        self.push(event());
    }
}

/// A set of ideas. As an observer it gathers those that occur.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ideas(u8);

impl Ideas {
    pub(crate) fn of(idea: Idea) -> Self {
        Self(1 << idea as u8)
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Observer for Ideas {
    #[inline]
    fn idea(&mut self, idea: Idea) {
        self.0 |= 1 << idea as u8;
    }
}
