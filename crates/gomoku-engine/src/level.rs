//! Levels of play, and the faults that make the low ones human.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// How a level plays. All of them take a five and block a four.
#[derive(Clone, Copy)]
pub(crate) enum Style {
    /// Plays a move that looks good, without reading ahead.
    Glance {
        /// The chance of noticing the opponent's open three.
        alertness: f64,
        /// Above one, it strays from the best-looking move more often than the policy would.
        temperature: f32,
    },
    /// Reads a little way ahead.
    Read {
        nodes: u64,
        depth: u32,
        /// How many fours in a row it tries at the end of a line.
        fours: usize,
        /// By how many score units it may misjudge a position.
        noise: i32,
    },
    Full,
}

const LEVELS: [(&str, Style); 7] = [
    ("Beginner", Style::Glance { alertness: 0.35, temperature: 1.5 }),
    ("Casual", Style::Glance { alertness: 0.95, temperature: 0.8 }),
    ("Club", Style::Read { nodes: 600, depth: 1, fours: 0, noise: 750 }),
    ("Strong", Style::Read { nodes: 1000, depth: 2, fours: 2, noise: 330 }),
    ("Expert", Style::Read { nodes: 1500, depth: 3, fours: 4, noise: 200 }),
    ("Master", Style::Read { nodes: 5000, depth: 8, fours: 16, noise: 90 }),
    ("Full strength", Style::Full),
];

/// How well the engine plays, from 1, which a child can beat, to 7. In JSON it is that number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Level(u8);

impl Level {
    /// The level that holds nothing back.
    pub const FULL: Self = Self(LEVELS.len() as u8);

    /// Every level, weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::FULL.0).map(Self)
    }

    /// Its number, from one.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Its name in English.
    pub fn name(self) -> &'static str {
        LEVELS[usize::from(self.0) - 1].0
    }

    pub(crate) fn style(self) -> Style {
        LEVELS[usize::from(self.0) - 1].1
    }
}

impl TryFrom<u8> for Level {
    type Error = Error;

    fn try_from(number: u8) -> Result<Self, Error> {
        Self::all().find(|level| level.0 == number).ok_or(Error::Level)
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level.0
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.trim().parse::<u8>().map_err(|_| Error::Level)?.try_into()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
