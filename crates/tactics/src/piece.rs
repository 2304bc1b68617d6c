//! The kinds of unit and terrain.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A kind of unit. It fixes the side and the weapon; the figures are in the [`Rules`](crate::Rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A friend that strikes a neighbour.
    Soldier,
    /// A friend that shoots along a line and pushes its target.
    Tank,
    /// A friend that strikes two cells away and pushes the target's neighbours.
    Fighter,
    /// An enemy that strikes a neighbour.
    Bee,
    /// An enemy that strikes, pushes and disarms a neighbour.
    Hydralisk,
}

impl Kind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Soldier, Self::Tank, Self::Fighter, Self::Bee, Self::Hydralisk];

    /// Whether the player commands it.
    #[inline]
    pub fn is_friend(self) -> bool {
        self <= Self::Fighter
    }

    /// Its letter in a map.
    pub fn letter(self) -> char {
        ['S', 'T', 'F', 'B', 'H'][self as usize]
    }

    /// The kind with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter().eq_ignore_ascii_case(&letter))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["soldier", "tank", "fighter", "bee", "hydralisk"][*self as usize])
    }
}

/// The ground of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Terrain {
    /// Open to all.
    Plain,
    /// Closed to all, until a shot or a push levels it.
    Mountain,
    /// Closed to land units, which drown in it.
    Ocean,
    /// Closed to air units. It changes the hit points of all nearby; under `forest` it is a forest.
    Swamp,
}

impl Terrain {
    /// Its letter in a map. A plain has none.
    pub fn letter(self) -> Option<char> {
        [None, Some('M'), Some('O'), Some('W')][self as usize]
    }

    /// The terrain with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        [Self::Mountain, Self::Ocean, Self::Swamp]
            .into_iter()
            .find(|terrain| terrain.letter() == Some(letter.to_ascii_uppercase()))
    }
}
