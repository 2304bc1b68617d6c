//! What a game puts on its entities. Each may be inserted, changed and removed at any time.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use ludens_steering::{Behaviours, Body, Gait, Obstacle, Status};

/// A member of the crowd. Moving its [`Transform`] moves it there.
///
/// By default it walks: it avoids collisions on the ground, at the height that the game gives it.
/// With [`Body::moved_by_game`] its `Transform` is only read, for a physics engine to apply
/// [`Motion::velocity`].
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform, Motion)]
#[non_exhaustive]
pub struct Agent {
    /// Its size, strength and manners.
    pub body: Body,
    /// Whether its `Transform` is turned to face the way it goes.
    pub turns: bool,
}

impl Default for Agent {
    fn default() -> Self {
        let mut body = Body::default();
        body.grounded = true;
        Self { body, turns: true }
    }
}

impl Agent {
    /// A walker of this size and top speed, which it reaches in a tenth of a second.
    pub fn new(radius: f32, max_speed: f32) -> Self {
        let mut agent = Self::default();
        (agent.body.radius, agent.body.max_speed) = (radius, max_speed);
        agent.body.max_force = Some(10.0 * max_speed);
        agent
    }

    /// Frees it from the ground of a 3D world.
    #[must_use]
    pub fn flying(mut self) -> Self {
        self.body.grounded = false;
        self
    }
}

/// Sends an agent to a point, round [`Barrier`]s. It overrides the other two ways of steering.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    /// Where to go.
    pub point: Vec3,
    /// How fast, if not at the maximum.
    pub speed: Option<f32>,
}

impl Goal {
    /// A point to go to at full speed.
    pub fn at(point: Vec3) -> Self {
        Self { point, speed: None }
    }
}

/// The velocity that an agent keeps as near to as it can. It overrides [`Steer`].
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct PreferredVelocity(pub Vec3);

/// An agent's behaviours. Give a flock clones of one list, which share their memory.
#[derive(Component, Clone, Debug)]
pub struct Steer(pub Behaviours);

/// Aims those of an agent's behaviours that have a target at an entity with a [`Transform`].
/// Once that is gone, they give no force.
#[derive(Component, Clone, Copy, Debug)]
pub struct Target(pub Entity);

/// An obstacle, in world coordinates.
#[derive(Component, Clone, Debug)]
pub struct Barrier(pub Obstacle);

/// How an agent moved in the last step, for animation. The plugin writes it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// In units per second.
    pub velocity: Vec3,
    /// The unit vector that it faces along.
    pub heading: Vec3,
    /// In radians per second, counter-clockwise about the up axis.
    pub turn_speed: f32,
    /// Idle, walk or run.
    pub gait: Gait,
    /// How it is getting on.
    pub status: Status,
}
