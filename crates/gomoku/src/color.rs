use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use crate::Error;
use crate::error::excerpt;

/// A player, or the colour of a stone. `!color` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Color {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Color {
    /// Both colours, black first. `color as usize` indexes this order.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "black",
            Self::White => "white",
        })
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |color: &Self| color.to_string().eq_ignore_ascii_case(text.trim());
        Self::BOTH.into_iter().find(named).ok_or_else(|| Error::UnknownColor(excerpt(text)))
    }
}

crate::serde_as_text!(Color);
