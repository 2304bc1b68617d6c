//! BattleField, a tactics game on an 8x8 field: its rules, its text protocol, a solver that proves
//! the fastest win, and a generator of proven puzzles.
//!
//! ```
//! use ludens_tactics::{Budget, Game, Map, Outcome, Rules, solve};
//!
//! // A tank, a bee and a mountain.
//! let map: Map = "1 2\n 3 5 M\n 3 0 T\n 3 4 B".parse()?;
//! let mut game = Game::new(&map, &Rules::swamp());
//!
//! let solution = solve(&game, &Budget::nodes(1_000_000));
//! assert_eq!((solution.rounds, solution.optimal), (Some(2), true));
//! for action in solution.actions {
//!     game.play(action)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Won));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate opens no files and starts no programs. Without its `threads` feature, and with a node
//! budget, it needs no threads and no clock.

mod cell;
mod core;
mod error;
mod event;
mod game;
pub mod judge;
mod map;
mod piece;
pub mod puzzle;
mod random;
mod rules;
mod saved;
mod solve;
pub mod text;

pub use cell::Cell;
pub use error::{Error, Illegal};
pub use event::{Cause, Event, Idea};
pub use game::{Action, Game, Outcome, Unit};
pub use map::Map;
pub use piece::{Kind, Terrain};
pub use rules::Rules;
pub use solve::{Budget, Limit, Solution, Verdict, solve, solve_with_progress};
