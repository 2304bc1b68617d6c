//! Plans the best run through a platformer level, or proves that there is none.
//!
//! The game is that of the Mario AI Framework, simulated to the bit.
//!
//! ```
//! use ludens_platformer::{Budget, Form, Level, Outcome, Question, Verdict, World, check};
//!
//! let level: Level = "
//!     --------------------
//!     --------------------
//!     -M-------g--------F-
//!     XXXXXXXXXXXX---XXXXX"
//!     .parse()?;
//! let result = check(&level, &Question::default(), &Budget::nodes(100_000));
//! assert_eq!(result.verdict, Verdict::Winnable);
//!
//! let mut world = World::new(&level, Form::Small, 0);
//! assert_eq!(world.play(result.run()), Outcome::Win);
//! # Ok::<(), ludens_platformer::LevelError>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | read a level | [`Level`] |
//! | play it | [`World`] |
//! | find out whether it can be won | [`check`], [`reach`] |
//! | plan with your own costs | [`route`] |
//! | weigh time against coins and hits | [`front`] |
//! | make it winnable | [`repair`] |
//! | draw it | [`Picture`] |
//! | watch a network play it, or train one | [`agent`] |
//!
//! The crate starts no threads and opens no files. Levels are independent, so check a batch by
//! calling [`check`] from as many threads as you like.

pub mod agent;
mod bound;
mod budget;
mod check;
mod front;
#[cfg(test)]
mod fuzz;
mod level;
mod picture;
mod plan;
mod question;
mod repair;
mod route;
mod sim;

pub use bound::{Obstacle, Reach, reach};
pub use budget::{Budget, Progress};
pub use check::{Check, Verdict, check, check_observed};
pub use front::{Front, TradeOff, front};
pub use level::{
    Cell, Format, Kind, Level, LevelError, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Marker, TILE, Tile,
    Warning,
};
pub use picture::Picture;
pub use question::Question;
pub use repair::{Edit, Repair, repair};
pub use route::{ButtonCosts, Route, RouteCosts, RouteOptions, route, route_cells};
pub use sim::{Body, ButtonError, Buttons, Form, FormError, Outcome, Player, Score, World};
