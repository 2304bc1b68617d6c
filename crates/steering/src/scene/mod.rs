//! Scenes: worlds as data, to read and write with `serde`, and the built-in benchmarks.
//!
//! ```
//! use ludens_steering::scene::Scene;
//! let text = r#"{"dt": 0.1, "agents": [{"position": [0, 0], "goal": [3, 4], "speed": 1}]}"#;
//! let mut world = serde_json::from_str::<Scene>(text)?.into_world()?;
//! while !world.is_finished() {
//!     world.step();
//! }
//! assert_eq!(world.arrived(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod builtin;
mod format;
mod overlap;
mod steering;

pub use builtin::NAMES;
pub use format::{Agent, Blend, MapRows, Point, Scene, Sphere};
pub use overlap::Overlaps;
pub use steering::{Aim, Kind, Rule};
