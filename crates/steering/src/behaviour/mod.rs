//! Steering behaviours as plain functions, and the trait for your own.
//!
//! Each function takes a [`Vehicle`] and returns a force, or `None` when it has nothing to say.
//! None needs a [`World`](crate::World); [`Steering`] is the same behaviours for agents of one.
//!
//! ```
//! use ludens_steering::{Vehicle, behaviour};
//! let mut ship = Vehicle::at([0.0, 0.0]);
//! for _ in 0..600 {
//!     let force = behaviour::arrive(&ship, [20.0, 5.0], 10.0);
//!     ship.apply(force, 1.0 / 60.0)?;
//! }
//! assert!(ship.position.distance([20.0, 5.0].into()) < 0.01);
//! # Ok::<(), ludens_steering::Error>(())
//! ```
//!
//! Most forces are a desired velocity less the present one, as in Reynolds' paper, so they are
//! about as large as the speed. Those that must stop in time (arriving, avoiding, containing and
//! queueing) are as large as it takes.

mod context;
pub(crate) mod flock;
mod group;
mod mix;
mod path;
mod single;
mod steering;
mod terrain;

pub use context::{Behaviour, Context};
pub(crate) use context::{Memory, Surroundings};
pub use group::{View, alignment, cohesion, follow_leader, formation, queue, separation};
pub use mix::Behaviours;
pub use path::{Path, follow_flow, follow_path};
pub use single::{arrive, evade, flee, interpose, pursue, seek, wander};
pub use steering::{Steering, Target};
pub use terrain::{avoid_obstacles, avoid_walls, contain, hide};

use crate::{Vec3, Vehicle};

/// What a behaviour sees of a target or a neighbour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// The centre.
    pub position: Vec3,
    /// In units per second.
    pub velocity: Vec3,
    /// The unit vector that it faces along.
    pub heading: Vec3,
    /// Zero for a point.
    pub radius: f32,
}

impl Motion {
    /// A point at rest.
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self::moving(position, Vec3::ZERO)
    }

    /// A point that moves, and faces the way it goes.
    pub fn moving(position: impl Into<Vec3>, velocity: impl Into<Vec3>) -> Self {
        Self::from(&Vehicle::at(position).velocity(velocity).radius(0.0))
    }
}

impl From<&Vehicle> for Motion {
    fn from(&Vehicle { position, velocity, heading, body }: &Vehicle) -> Self {
        Self { position, velocity, heading, radius: body.radius }
    }
}

/// Seconds in which an urgent behaviour corrects the velocity, unless steps are longer.
const RESPONSE: f32 = 0.15;

/// The force that brings a vehicle to a velocity in about `response` seconds.
fn urge(vehicle: &Vehicle, velocity: Vec3, response: f32) -> Vec3 {
    (velocity - vehicle.velocity) * (vehicle.body.mass / response)
}
