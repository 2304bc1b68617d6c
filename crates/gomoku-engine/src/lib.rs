//! A gomoku and renju engine, and solvers that prove wins.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use ludens_gomoku::{Position, Rule};
//! use ludens_gomoku_engine::{Budget, Engine};
//!
//! let position = Position::from_moves(Rule::Renju, 15, "h8a1i8a3g9a5")?;
//! let budget = Budget::unlimited().with_nodes(50_000);
//! let analysis = Engine::new().analyze(&position, budget, &AtomicBool::new(false), |_| {})?;
//! assert!(analysis.score.win_rate() > 0.9);
//! println!("{} scores {}", analysis.best, analysis.score);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod balance;
mod board;
mod book;
mod budget;
mod engine;
mod eval;
mod fours;
#[doc(hidden)]
pub mod lab;
mod level;
mod opening;
#[cfg(feature = "threads")]
pub mod piskvork;
mod puzzle;
mod review;
mod score;
mod search;
mod simd;
mod solve;
mod tree;

pub use book::{Book, BookMove};
pub use budget::Budget;
pub use engine::{Analysis, Engine, Line};
pub use level::Level;
pub use puzzle::Puzzle;
pub use review::{Judgement, Remark};
pub use score::Score;
pub use solve::{Proof, Solution, Verdict, WinKind, solve, solve_after};
pub use tree::{Spot, Survey};

/// Why the engine could not answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no move to look for.
    #[error("the game is over: {0}")]
    GameOver(ludens_gomoku::Outcome),
    /// The excluded points leave no move.
    #[error("every legal point is excluded")]
    AllExcluded,
    /// The move that was asked about breaks the rules.
    #[error(transparent)]
    Illegal(#[from] ludens_gomoku::Error),
    /// The game's opening waits for no decision.
    #[error("the opening is over")]
    NoDecision,
    /// A book that can't be read, with the place and the cause.
    #[error("not a book: {0}")]
    Book(String),
    /// No level has this number.
    #[error("a level is a number from 1 to {}", Level::FULL)]
    Level,
    /// The system refused the memory for the transposition table.
    #[error("there is not enough memory for a transposition table of this size")]
    Memory,
}
