//! What can go wrong.

use crate::Cell;

/// Bad input, with its place and cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A map or a rule file is wrong.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Text {
        /// The line, counted from one.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A saved position is wrong.
    #[error("not a saved position: {0}")]
    Saved(String),
    /// Reading or writing the text game failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self::Text { line, cause: cause.into() }
    }
}

/// Why an action is against the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The game is won or failed.
    #[error("the game is over")]
    Over,
    /// The cell is empty or holds an enemy.
    #[error("there is no friend at {0}")]
    NoFriend(Cell),
    /// The unit has moved already, or the destination is out of its reach.
    #[error("the unit at {0} can't move to {1}")]
    Destination(Cell, Cell),
    /// The unit has no attack left, or the target is out of its range.
    #[error("the unit at {0} can't attack {1}")]
    Target(Cell, Cell),
}
