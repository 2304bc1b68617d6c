use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Color;

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// A winning row.
    Five,
    /// Black played a forbidden point.
    ForbiddenMove,
    /// The loser gave up.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The players agreed to a draw.
    Agreement,
    /// No empty point was left.
    FullBoard,
    /// Both players passed in a row.
    Passes,
}

/// The result of a game. `Display` says it in English.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// What ended the game.
    pub ending: Ending,
}

impl Outcome {
    pub(crate) fn win(winner: Color, ending: Ending) -> Self {
        Self { winner: Some(winner), ending }
    }

    pub(crate) fn draw(ending: Ending) -> Self {
        Self { winner: None, ending }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} wins ")?,
            None => f.write_str("drawn ")?,
        }
        f.write_str(match self.ending {
            Ending::Five => "with five in a row",
            Ending::ForbiddenMove => "by black's forbidden move",
            Ending::Resignation => "by resignation",
            Ending::Time => "on time",
            Ending::Agreement => "by agreement",
            Ending::FullBoard => "on a full board",
            Ending::Passes => "by two passes",
        })
    }
}
