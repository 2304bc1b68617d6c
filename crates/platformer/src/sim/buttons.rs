//! The five buttons.

use std::fmt::{self, Write};
use std::ops::BitOr;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const LETTERS: &str = "LRDSJ";

/// The buttons held during one step. As text it is some of the letters `LRDSJ`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u8);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);
    /// `L`: go left.
    pub const LEFT: Self = Self(1);
    /// `R`: go right.
    pub const RIGHT: Self = Self(2);
    /// `D`: crouch.
    pub const DOWN: Self = Self(4);
    /// `S`: run, and throw a fireball.
    pub const SPEED: Self = Self(8);
    /// `J`: jump.
    pub const JUMP: Self = Self(16);

    /// The buttons of the low five bits, with `L` the lowest and `J` the highest.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 31)
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether all of `other` are held.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// These buttons and `other`.
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// These buttons except `other`.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

/// A letter that names no button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a button; the buttons are L, R, D, S and J")]
pub struct ButtonError(char);

impl FromStr for Buttons {
    type Err = ButtonError;

    fn from_str(text: &str) -> Result<Self, ButtonError> {
        text.trim().chars().try_fold(Self::NONE, |held, letter| {
            let bit = LETTERS.find(letter.to_ascii_uppercase()).ok_or(ButtonError(letter))?;
            Ok(held | Self(1 << bit))
        })
    }
}

impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut held = LETTERS.char_indices().filter(|(bit, _)| self.0 >> bit & 1 == 1);
        held.try_for_each(|(_, letter)| f.write_char(letter))
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

impl Serialize for Buttons {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Buttons {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
