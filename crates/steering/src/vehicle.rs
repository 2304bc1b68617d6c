//! A vehicle: where it is, how it moves, and what it is made of.

use crate::Vec3;
use crate::error::{self, Error, Result};

/// The least radius that defaults are worked out from.
const MIN_SIZE: f32 = 1e-3;

/// A point mass with a heading.
///
/// ```
/// use ludens_steering::Vehicle;
/// let tank = Vehicle::at([3.0, 4.0]).radius(2.0).mass(40.0).max_speed(6.0);
/// assert_eq!(tank.body.max_force, Some(100.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vehicle {
    /// The centre.
    pub position: Vec3,
    /// In units per second.
    pub velocity: Vec3,
    /// The unit vector that it faces along.
    pub heading: Vec3,
    /// What doesn't change as it moves.
    pub body: Body,
}

/// A vehicle's size, strength and manners. What is `None` follows from the radius and speed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// 0.5 by default.
    pub radius: f32,
    /// 1 by default.
    pub mass: f32,
    /// In units per second; 10 by default.
    pub max_speed: f32,
    /// 100 by default. `None` lets the velocity change at once.
    pub max_force: Option<f32>,
    /// How fast the heading may turn, in radians per second; 5 by default.
    pub turn_rate: f32,
    /// Whether it keeps its velocity when no behaviour gives a force. By default it brakes.
    pub coasts: bool,
    /// Whether it is held to the ground plane of a 3D world. Only such agents avoid collisions.
    pub grounded: bool,
    /// Whether the game sets its position, in which case a step only works out its velocity.
    pub moved_by_game: bool,
    /// Whether it avoids other agents, as it does by default. Others go round one that doesn't.
    pub yields: bool,
    /// In a crowd, two agents give way in inverse proportion to this; 1 by default.
    pub priority: f32,
    /// The layers that it is on, one bit each; the first by default.
    pub layers: u32,
    /// The layers whose agents it avoids and flocks with; all by default.
    pub mask: u32,
    /// How far off it heeds other agents. By default, what it covers within the time horizon,
    /// and two radii more.
    pub neighbor_dist: Option<f32>,
    /// How many seconds ahead it avoids agents. By default, the time that it takes to cover
    /// eight radii, kept between 1 and 10.
    pub time_horizon: Option<f32>,
    /// How many seconds ahead it avoids obstacles. By default, half of the time horizon.
    pub time_horizon_obstacles: Option<f32>,
    /// How near its goal counts as arrived. By default, the radius.
    pub goal_tolerance: Option<f32>,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            radius: 0.5,
            mass: 1.0,
            max_speed: 10.0,
            max_force: Some(100.0),
            turn_rate: 5.0,
            coasts: false,
            grounded: false,
            moved_by_game: false,
            yields: true,
            priority: 1.0,
            layers: 1,
            mask: u32::MAX,
            neighbor_dist: None,
            time_horizon: None,
            time_horizon_obstacles: None,
            goal_tolerance: None,
        }
    }
}

impl Body {
    /// The radius, or a small length for a point.
    #[inline]
    pub(crate) fn size(&self) -> f32 {
        if self.radius > MIN_SIZE { self.radius } else { MIN_SIZE }
    }

    /// Infinite without a maximum force.
    #[inline]
    pub(crate) fn acceleration(&self) -> f32 {
        self.max_force.map_or(f32::INFINITY, |force| force / self.mass)
    }

    #[inline]
    pub(crate) fn horizon(&self) -> f32 {
        self.time_horizon.unwrap_or_else(|| (8.0 * self.size() / self.max_speed).clamp(1.0, 10.0))
    }

    #[inline]
    pub(crate) fn obstacle_horizon(&self) -> f32 {
        self.time_horizon_obstacles.unwrap_or_else(|| self.horizon() / 2.0)
    }

    #[inline]
    pub(crate) fn reach(&self) -> f32 {
        self.neighbor_dist.unwrap_or_else(|| self.horizon() * self.max_speed + 2.0 * self.radius)
    }

    #[inline]
    pub(crate) fn tolerance(&self) -> f32 {
        self.goal_tolerance.unwrap_or_else(|| self.size())
    }

    fn check(&self) -> Result<()> {
        let optional = |check: fn(_, _) -> Result<()>, field, value: Option<f32>| {
            value.map_or(Ok(()), |value| check(field, value))
        };
        error::non_negative("radius", self.radius)?;
        error::positive("mass", self.mass)?;
        error::non_negative("max_speed", self.max_speed)?;
        optional(error::non_negative, "max_force", self.max_force)?;
        error::non_negative("turn_rate", self.turn_rate)?;
        let ranked = (1e-3..=1e3).contains(&self.priority);
        error::require(ranked, "priority", self.priority, "from 0.001 to 1000")?;
        optional(error::non_negative, "neighbor_dist", self.neighbor_dist)?;
        optional(error::positive, "time_horizon", self.time_horizon)?;
        optional(error::positive, "time_horizon_obstacles", self.time_horizon_obstacles)?;
        optional(error::non_negative, "goal_tolerance", self.goal_tolerance)
    }
}

macro_rules! body_setters {
    ($($field:ident: $type:ty),*) => {$(
        #[doc = concat!("Sets [`Body::", stringify!($field), "`].")]
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.body.$field = $field.into();
            self
        }
    )*};
}

impl Vehicle {
    /// A vehicle at rest, facing along x, with the default body.
    pub fn at(position: impl Into<Vec3>) -> Self {
        let heading = Vec3::new(1.0, 0.0, 0.0);
        Self { position: position.into(), velocity: Vec3::ZERO, heading, body: Body::default() }
    }

    /// Sets the velocity, and faces along it.
    #[must_use]
    pub fn velocity(mut self, velocity: impl Into<Vec3>) -> Self {
        self.velocity = velocity.into();
        self.heading = self.velocity.direction().unwrap_or(self.heading);
        self
    }

    /// Faces along a vector of any length but zero.
    #[must_use]
    pub fn heading(mut self, heading: impl Into<Vec3>) -> Self {
        let heading = heading.into();
        self.heading = heading.direction().unwrap_or(heading);
        self
    }

    body_setters! {
        radius: f32, mass: f32, max_speed: f32, max_force: impl Into<Option<f32>>, turn_rate: f32,
        coasts: bool, grounded: bool, moved_by_game: bool, yields: bool, priority: f32,
        layers: u32, mask: u32, neighbor_dist: f32, time_horizon: f32,
        time_horizon_obstacles: f32, goal_tolerance: f32
    }

    /// Moves a vehicle that is in no world through `dt` seconds, as a world would: the force is
    /// clamped and divided by the mass, and without one the vehicle brakes or coasts.
    pub fn apply(&mut self, force: impl Into<Option<Vec3>>, dt: f32) -> Result<()> {
        let force = force.into();
        self.check()?;
        error::positive("dt", dt)?;
        error::point("force", force.unwrap_or_default())?;
        self.velocity = accelerate(self.velocity, &self.body, force, dt);
        self.position += self.velocity * dt;
        let turn = crate::locomotion::Turn::new(self.body.turn_rate * dt);
        self.heading = turn.toward(self.heading, self.velocity, &self.body, crate::Axis::Z);
        Ok(())
    }

    pub(crate) fn check(&self) -> Result<()> {
        error::point("position", self.position)?;
        error::velocity("velocity", self.velocity)?;
        error::point("heading", self.heading)?;
        if self.heading.direction().is_none() {
            return Err(Error::invalid("heading", "must not be zero"));
        }
        self.body.check()
    }
}

/// The velocity after `dt` seconds under a steering force.
#[inline]
pub(crate) fn accelerate(velocity: Vec3, body: &Body, force: Option<Vec3>, dt: f32) -> Vec3 {
    let change = match force {
        Some(force) => force.limit(body.max_force.unwrap_or(f32::INFINITY)) * (dt / body.mass),
        None if body.coasts => Vec3::ZERO,
        None => -velocity.limit(body.acceleration() * dt),
    };
    (velocity + change).limit(body.max_speed)
}
