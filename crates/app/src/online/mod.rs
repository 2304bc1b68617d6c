//! Online gomoku: the public protocol, and the room that referees one game.
//!
//! A room knows no socket, disk or clock. `docs/online-protocol.md` describes the messages.

pub mod protocol;
mod room;
mod show;
#[cfg(test)]
mod tests;

pub use room::{CLAIM_MS, Person, PlayerId, Presence, Room};

pub use crate::gomoku::clock::TimeControl;
