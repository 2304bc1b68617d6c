//! The rules, written once on bitboards. The text game, the browser and the solver all run this.
//!
//! An [`Arena`] holds what never changes in a game, and a [`State`] the rest. Nothing here checks
//! legality; [`Game`](crate::Game) does.

mod arena;
mod attack;
pub(crate) mod grid;
mod round;
mod state;

pub(crate) use arena::{Arena, Landing};
pub(crate) use state::{State, Status};

/// The most units that a field can hold.
pub(crate) const MAX_UNITS: usize = 64;
