//! The structs and constants that several calls share.
//!
//! Choices are plain integers, since C can put any number in an enum and Rust must not see it.

use ludens_steering::{Avoidance, Axis, Body, Gait, Settings, Status, Vec3};

use crate::boundary::{Fault, Result};

/// The handle of a world.
pub type LudensWorld = u64;
/// The handle of an agent in its world. Its low 32 bits are the agent's index: a small number that
/// no other live agent has, by which lists of all agents are ordered.
pub type LudensAgent = u64;
/// The handle of an obstacle in its world.
pub type LudensObstacle = u64;

/// A point or a vector.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct LudensVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<Vec3> for LudensVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<LudensVec3> for Vec3 {
    fn from(LudensVec3 { x, y, z }: LudensVec3) -> Self {
        Self::new(x, y, z)
    }
}

/// A 2D world in x and y.
pub const LUDENS_UP_NONE: u32 = 0;
pub const LUDENS_UP_X: u32 = 1;
pub const LUDENS_UP_Y: u32 = 2;
pub const LUDENS_UP_Z: u32 = 3;

/// ORCA with all that keeps a crowd moving.
pub const LUDENS_AVOIDANCE_CROWD: u32 = 0;
/// ORCA as published.
pub const LUDENS_AVOIDANCE_ORCA: u32 = 1;
/// Only behaviours keep agents apart.
pub const LUDENS_AVOIDANCE_OFF: u32 = 2;

/// What holds for a whole world.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LudensSettings {
    /// One of `LUDENS_UP_`.
    pub up: u32,
    /// One of `LUDENS_AVOIDANCE_`.
    pub avoidance: u32,
    /// Seconds per step.
    pub dt: f32,
    /// Seconds between an agent's updates of its behaviours; 0 is every step.
    pub force_interval: f32,
    /// How many neighbours an agent avoids.
    pub max_neighbors: u32,
    /// Results don't depend on it.
    pub threads: u32,
    /// Of wandering.
    pub seed: u64,
}

/// The item of a list that a constant names.
pub fn choice<T: Copy>(name: &str, number: u32, choices: &[T]) -> Result<T> {
    let unknown =
        || Fault::argument(format!("{name} must be from 0 to {}, not {number}", choices.len() - 1));
    choices.get(number as usize).copied().ok_or_else(unknown)
}

/// A number for which 0 stands for the default.
pub fn optional(number: f32) -> Option<f32> {
    (number != 0.0).then_some(number)
}

impl TryFrom<&LudensSettings> for Settings {
    type Error = Fault;

    fn try_from(given: &LudensSettings) -> Result<Self> {
        let manners = [Avoidance::Crowd, Avoidance::Orca, Avoidance::Off];
        let mut settings = Self::planar()
            .avoidance(choice("avoidance", given.avoidance, &manners)?)
            .dt(given.dt)
            .force_interval(given.force_interval)
            .max_neighbors(given.max_neighbors as usize)
            .threads(given.threads as usize)
            .seed(given.seed);
        settings.up = choice("up", given.up, &[None, Some(Axis::X), Some(Axis::Y), Some(Axis::Z)])?;
        Ok(settings)
    }
}

/// A 2D crowd at 60 steps a second, on one thread.
#[unsafe(no_mangle)]
pub extern "C" fn ludens_default_settings() -> LudensSettings {
    let Settings { dt, force_interval, max_neighbors, threads, seed, .. } = Settings::planar();
    LudensSettings {
        up: LUDENS_UP_NONE,
        avoidance: LUDENS_AVOIDANCE_CROWD,
        dt,
        force_interval,
        max_neighbors: max_neighbors as u32,
        threads: threads as u32,
        seed,
    }
}

/// It keeps its velocity when no behaviour has a force. Otherwise it brakes.
pub const LUDENS_BODY_COASTS: u32 = 1;
/// It is held to the ground plane of a 3D world. Only such agents avoid collisions there.
pub const LUDENS_BODY_GROUNDED: u32 = 2;
/// The game sets its position, and a step only works out its velocity.
pub const LUDENS_BODY_MOVED_BY_GAME: u32 = 4;
/// It gives way to nobody, as a player's body doesn't.
pub const LUDENS_BODY_UNYIELDING: u32 = 8;

/// An agent's size, strength and manners.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LudensBody {
    pub radius: f32,
    pub mass: f32,
    /// In units per second.
    pub max_speed: f32,
    /// Infinity lets the velocity change at once.
    pub max_force: f32,
    /// In radians per second.
    pub turn_rate: f32,
    /// Two agents give way in inverse proportion to it.
    pub priority: f32,
    /// How far off it heeds others. With 0, this and the next three follow from radius and speed.
    pub neighbor_dist: f32,
    /// How many seconds ahead it avoids agents.
    pub time_horizon: f32,
    /// How many seconds ahead it avoids obstacles.
    pub time_horizon_obstacles: f32,
    /// How near its goal counts as arrived.
    pub goal_tolerance: f32,
    /// A bit for each layer that it is on.
    pub layers: u32,
    /// The layers whose agents it avoids and flocks with.
    pub mask: u32,
    /// Some of `LUDENS_BODY_`.
    pub flags: u32,
}

impl TryFrom<&LudensBody> for Body {
    type Error = Fault;

    fn try_from(given: &LudensBody) -> Result<Self> {
        if given.flags >= 2 * LUDENS_BODY_UNYIELDING {
            return Err(Fault::argument(format!("flags has unknown bits: {:#x}", given.flags)));
        }
        let (mut body, has) = (Self::default(), |flag| given.flags & flag != 0);
        (body.radius, body.mass, body.max_speed) = (given.radius, given.mass, given.max_speed);
        body.max_force = (given.max_force != f32::INFINITY).then_some(given.max_force);
        (body.turn_rate, body.priority) = (given.turn_rate, given.priority);
        body.neighbor_dist = optional(given.neighbor_dist);
        body.time_horizon = optional(given.time_horizon);
        body.time_horizon_obstacles = optional(given.time_horizon_obstacles);
        body.goal_tolerance = optional(given.goal_tolerance);
        (body.layers, body.mask) = (given.layers, given.mask);
        (body.coasts, body.grounded) = (has(LUDENS_BODY_COASTS), has(LUDENS_BODY_GROUNDED));
        body.moved_by_game = has(LUDENS_BODY_MOVED_BY_GAME);
        body.yields = !has(LUDENS_BODY_UNYIELDING);
        Ok(body)
    }
}

/// Radius 0.5, mass 1, speed 10 and force 100.
#[unsafe(no_mangle)]
pub extern "C" fn ludens_default_body() -> LudensBody {
    let Body { radius, mass, max_speed, max_force, turn_rate, priority, layers, mask, .. } =
        Body::default();
    LudensBody {
        radius,
        mass,
        max_speed,
        max_force: max_force.unwrap_or(f32::INFINITY),
        turn_rate,
        priority,
        neighbor_dist: 0.0,
        time_horizon: 0.0,
        time_horizon_obstacles: 0.0,
        goal_tolerance: 0.0,
        layers,
        mask,
        flags: 0,
    }
}

pub const LUDENS_STATUS_IDLE: u32 = 0;
pub const LUDENS_STATUS_MOVING: u32 = 1;
pub const LUDENS_STATUS_ARRIVED: u32 = 2;
/// It has got nowhere for three seconds, and keeps trying.
pub const LUDENS_STATUS_STUCK: u32 = 3;
/// Walls cut it off from its goal.
pub const LUDENS_STATUS_NO_PATH: u32 = 4;

pub fn status_code(status: Status) -> u32 {
    match status {
        Status::Moving => LUDENS_STATUS_MOVING,
        Status::Arrived => LUDENS_STATUS_ARRIVED,
        Status::Stuck => LUDENS_STATUS_STUCK,
        Status::NoPath => LUDENS_STATUS_NO_PATH,
        _ => LUDENS_STATUS_IDLE,
    }
}

pub const LUDENS_GAIT_IDLE: u32 = 0;
pub const LUDENS_GAIT_WALK: u32 = 1;
pub const LUDENS_GAIT_RUN: u32 = 2;

pub fn gait_code(gait: Gait) -> u32 {
    match gait {
        Gait::Walk => LUDENS_GAIT_WALK,
        Gait::Run => LUDENS_GAIT_RUN,
        _ => LUDENS_GAIT_IDLE,
    }
}
