use std::fmt;
use std::str::FromStr;

use crate::error::excerpt;
use crate::{Color, Error};

/// What wins, and what is forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row win.
    Freestyle,
    /// Exactly five win. A longer row is legal and does nothing.
    Standard,
    /// Exactly five win, unless the opponent's stones close both ends. An edge closes nothing.
    Caro,
    /// White wins with five or more. Black needs exactly five, and may not make an overline, two
    /// fours or two threes.
    #[default]
    Renju,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[Self::Freestyle, Self::Standard, Self::Caro, Self::Renju];

    /// Whether six or more in a row win for this colour.
    #[inline]
    pub fn overline_wins(self, color: Color) -> bool {
        self == Self::Freestyle || (self == Self::Renju && color == Color::White)
    }

    /// Whether some points can be forbidden to this colour.
    #[inline]
    pub fn restricts(self, color: Color) -> bool {
        self == Self::Renju && color == Color::Black
    }

    /// Whether a player may pass.
    pub fn allows_passes(self) -> bool {
        self == Self::Renju
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Caro => "caro",
            Self::Renju => "renju",
        })
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = |rule: &Self| rule.to_string().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(named).ok_or_else(|| Error::UnknownRule(excerpt(text)))
    }
}

crate::serde_as_text!(Rule);
