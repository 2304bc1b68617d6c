use crate::{Foul, MAX_SIZE, MIN_SIZE, OpeningRule, Point, Rule, Task};

/// Why an input or a move was refused. Whatever it was meant for is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is too small or too large.
    #[error("a board is {MIN_SIZE} to {MAX_SIZE} points wide, not {0}")]
    Size(u8),
    /// The text names no rule.
    #[error("unknown rule {0:?}; the rules are freestyle, standard, caro and renju")]
    UnknownRule(String),
    /// The text names no colour.
    #[error("unknown colour {0:?}; write black or white")]
    UnknownColor(String),
    /// The text names no point on any board.
    #[error("{0:?} is not a point; write a column from a to v and a row from 1 to 22, as in h8")]
    NotAPoint(String),
    /// The point lies outside a board of this size.
    #[error("{0} is off the {1}x{1} board")]
    OffBoard(Point, u8),
    /// The point holds a stone.
    #[error("{0} is occupied")]
    Occupied(Point),
    /// Renju forbids the point to black.
    #[error("{0} is forbidden to black: {1}")]
    Forbidden(Point, Foul),
    /// The rule has no passes.
    #[error("the {0} rule has no passes")]
    NoPasses(Rule),
    /// A pass among the first three moves.
    #[error("nobody may pass during the first three moves")]
    EarlyPass,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The game is still being set up.
    #[error("the game has not begun")]
    NotBegun,
    /// Stones can be set up only before the game begins.
    #[error("the game has already begun")]
    AlreadyBegun,
    /// There is no move to take back.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// There is no move to play again.
    #[error("there is nothing to redo")]
    NothingToRedo,
    /// The text names no opening rule.
    #[error(
        "unknown opening rule {0:?}; they are free, swap-first, swap2, rif, yamaguchi, soosyrv-8 and taraguchi-10"
    )]
    UnknownOpeningRule(String),
    /// The opening rule has central squares, which this board lacks.
    #[error("the {0} opening rule needs a board whose side is odd and at least 9")]
    OpeningSize(OpeningRule),
    /// The text names nothing that a player can do in an opening.
    #[error("{0:?} is not a decision; write a point, black, white, a number or more")]
    NotADecision(String),
    /// The opening waits for something else.
    #[error("the opening rule says: {0}")]
    Expected(Task),
    /// The stone lies outside the central square of this side.
    #[error("{0} is outside the central {1}x{1} square")]
    OutsideSquare(Point, u8),
    /// The fifth move repeats an earlier offer, or mirrors it.
    #[error("{0} is the same move as the offered {1}")]
    SameOffer(Point, Point),
    /// A decision after the opening.
    #[error("the opening is over")]
    OpeningOver,
    /// A fault in a list of moves, with the move's number counted from one.
    #[error("move {0}: {1}")]
    AtMove(usize, Box<Error>),
    /// A saved game that can't be read, with the place and the cause.
    #[error("not a saved game: {0}")]
    Malformed(String),
    /// A saved game in a format version that this release doesn't know.
    #[error("this game was saved in format version {0}, which needs a newer Ludens")]
    Version(u32),
}

impl Error {
    pub(crate) fn at_move(self, index: usize) -> Self {
        Self::AtMove(index + 1, Box::new(self))
    }
}

/// Enough of a user's text to recognise it in a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(24).collect()
}
