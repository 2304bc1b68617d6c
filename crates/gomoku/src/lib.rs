//! The rules of gomoku and renju: boards, an exact referee that explains its rulings, and games.
//!
//! ```
//! use ludens_gomoku::{Foul, Position, Rule};
//!
//! let position = Position::from_moves(Rule::Renju, 15, "g8a1i8a3h7a5h9a7")?;
//! let ruling = position.ruling("h8".parse()?).expect("h8 is empty and the rule is renju");
//! assert_eq!(ruling.foul, Some(Foul::DoubleThree));
//! assert_eq!(ruling.lines.len(), 2);
//! # Ok::<(), ludens_gomoku::Error>(())
//! ```
//!
//! A [`Position`] is stones and a side to move. A [`Game`] adds history, undo, an
//! [`OpeningRule`] and a result.

mod color;
mod error;
mod game;
#[doc(hidden)]
pub mod lines;
mod moves;
mod opening;
mod outcome;
mod point;
mod position;
mod renju;
mod rule;
mod ruling;
mod saved;
mod symmetry;

pub use color::Color;
pub use error::Error;
pub use game::{FoulPolicy, Game, Phase, Stamp, Turn};
pub use moves::{Move, parse_moves};
pub use opening::{Decision, Opening, OpeningName, OpeningRule, Seat, Task};
pub use outcome::{Ending, Outcome};
pub use point::Point;
pub use position::Position;
pub use renju::Foul;
pub use rule::Rule;
pub use ruling::{Evidence, Obstacle, Ruling, Shape};
pub use symmetry::Symmetry;

/// The side of the smallest board.
pub const MIN_SIZE: u8 = 5;
/// The side of the largest board.
pub const MAX_SIZE: u8 = 22;

/// Makes a type cross serde as the text of its `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
use serde_as_text;
