//! The state machines behind the screens of the browser app.
//!
//! This crate is internal to Ludens and makes no promise of compatibility.
//!
//! A [`Screen`] turns typed requests into typed replies. A [`Session`] wraps the screens of one
//! visitor in JSON. Neither knows a socket, a thread or a clock: whatever hosts a session carries
//! out the [`Action`]s that it returns, so that a server and a web worker can run the same code.
//!
//! ```
//! use ludens_app::{Action, Session};
//!
//! let actions = Session::default().receive(r#"{"screen": "chess", "request": {}}"#, 0);
//! let [Action::Text(answer)] = &actions[..] else { panic!() };
//! assert_eq!(answer, r#"{"error":"there is no screen named \"chess\""}"#);
//! ```

#[cfg(test)]
mod bindings;
mod gomoku;
mod gomoku_club;
#[cfg(test)]
mod harness;
mod job;
pub mod online;
mod platformer;
mod registry;
mod screen;
mod session;
mod steering;
mod storage;
mod tactics;

pub use job::{Event, Job, JobContext, Task};
pub use screen::{Effects, Refusal, Screen};
pub use session::{Action, Session, error_message};
pub use storage::Storage;
