//! Steering behaviours, collision avoidance and navigation for Bevy 0.20.
//!
//! ```
//! # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_math::prelude::*};
//! # use bevy_transform::prelude::*;
//! use ludens_steering_bevy::{Agent, Goal, StatusChanged, SteeringPlugin};
//!
//! fn spawn(mut commands: Commands) {
//!     commands
//!         .spawn((Agent::default(), Transform::default(), Goal::at(Vec3::new(20.0, 0.0, 5.0))))
//!         .observe(|change: On<StatusChanged>| println!("{:?}", change.status));
//! }
//!
//! App::new().add_plugins(SteeringPlugin::spatial()).add_systems(Startup, spawn);
//! ```
//!
//! The world takes one step in each [`FixedUpdate`], in the [`SteeringSystems`] set. It moves and
//! turns the [`Transform`](bevy_transform::components::Transform) of each [`Agent`], which should
//! have no parent.

mod components;
mod step;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;
pub use components::{Agent, Barrier, Goal, Motion, PreferredVelocity, Steer, Target};
pub use ludens_steering as steering;
use ludens_steering::{Axis, Error, Settings, Status};
pub use step::Crowd;

/// Adds the [`Crowd`], and steps it.
#[derive(Clone, Debug)]
pub struct SteeringPlugin(Settings);

impl SteeringPlugin {
    /// A world with these settings. Its `dt` follows Bevy's fixed time step.
    ///
    /// Adding the plugin panics if the settings are out of range.
    pub fn new(settings: Settings) -> Self {
        Self(settings)
    }

    /// A 2D world in x and y. Agents face along their y axes, and keep their z.
    pub fn planar() -> Self {
        Self(Settings::planar())
    }

    /// A 3D world with y up. Agents face along their forward axes.
    pub fn spatial() -> Self {
        Self(Settings::spatial(Axis::Y))
    }
}

impl Plugin for SteeringPlugin {
    fn build(&self, app: &mut App) {
        let systems = (step::sync_barriers, step::sync_agents, step::sync_targets, step::step);
        app.insert_resource(Crowd::new(self.0).expect("the steering settings are in range"))
            .add_message::<StatusChanged>()
            .add_message::<Refused>()
            .add_systems(FixedUpdate, systems.chain().in_set(SteeringSystems));
    }
}

/// The plugin's systems. Give orders before them, and read [`Motion`] after them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SteeringSystems;

/// An agent has arrived, got stuck or lost its way. Observe it, or read it as a message.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct StatusChanged {
    /// The agent.
    pub entity: Entity,
    /// [`Status::Arrived`], [`Status::Stuck`] or [`Status::NoPath`].
    pub status: Status,
}

/// A component held something out of range, such as NaN, and was ignored. It is also logged.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Refused {
    /// Whose component it is.
    pub entity: Entity,
    /// What was wrong.
    pub error: Error,
}
