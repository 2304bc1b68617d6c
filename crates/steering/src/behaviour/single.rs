//! Behaviours toward and away from targets.

use std::f32::consts::TAU;

use super::{Motion, RESPONSE, urge};
use crate::vector::Vec2;
use crate::{Axis, Vec3, Vehicle, random};

/// The most seconds ahead that a target's position is predicted.
const MAX_PREDICTION: f32 = 10.0;
/// Seconds between a wanderer's changes of mind.
const WHIM: f64 = 1.5;
/// The most that a wanderer aims off its heading, as a tangent.
const WANDER_SWERVE: f32 = 1.2;

/// Heads for a point at `speed`, and through it.
pub fn seek(vehicle: &Vehicle, target: impl Into<Vec3>, speed: f32) -> Vec3 {
    (target.into() - vehicle.position).direction().unwrap_or_default() * speed - vehicle.velocity
}

/// Heads straight away from a point at `speed`. On the point itself, it goes the way it faces.
pub fn flee(vehicle: &Vehicle, threat: impl Into<Vec3>, speed: f32) -> Vec3 {
    let away = (vehicle.position - threat.into()).direction().unwrap_or(vehicle.heading);
    away * speed - vehicle.velocity
}

/// Heads for a point at up to `speed`, and stops on it without overshooting.
pub fn arrive(vehicle: &Vehicle, target: impl Into<Vec3>, speed: f32) -> Vec3 {
    keep_to(vehicle, Motion::at(target), speed, RESPONSE)
}

/// Arrives at a point that may move, and stays with it.
pub(super) fn keep_to(vehicle: &Vehicle, target: Motion, speed: f32, response: f32) -> Vec3 {
    let offset = target.position - vehicle.position;
    let closing =
        offset.direction().unwrap_or_default() * approach(vehicle, offset.length(), response);
    urge(vehicle, (target.velocity + closing).limit(speed), response)
}

/// The speed from which a vehicle can stop within a distance.
pub(super) fn approach(vehicle: &Vehicle, distance: f32, response: f32) -> f32 {
    // Four response times damp the approach critically. The root brakes with a third of the force.
    (distance / (4.0 * response)).min((0.66 * vehicle.body.acceleration() * distance).sqrt())
}

/// Heads for where it can meet a moving target.
pub fn pursue(vehicle: &Vehicle, quarry: Motion, speed: f32) -> Vec3 {
    let offset = quarry.position - vehicle.position;
    // The meeting time t solves |offset + velocity t| = speed t.
    let (closing, squared) = (offset.dot(quarry.velocity), offset.length_squared());
    let lead = speed * speed - quarry.velocity.length_squared();
    let root = (closing * closing + lead * squared).sqrt();
    let time = if root > closing { squared / (root - closing) } else { offset.length() / speed };
    seek(vehicle, quarry.position + quarry.velocity * time.min(MAX_PREDICTION), speed)
}

/// Flees from where a moving threat is about to be.
pub fn evade(vehicle: &Vehicle, threat: Motion, speed: f32) -> Vec3 {
    // Dividing by both speeds keeps the prediction from passing the vehicle.
    let time = vehicle.position.distance(threat.position) / (speed + threat.velocity.length());
    flee(vehicle, threat.position + threat.velocity * time.min(MAX_PREDICTION), speed)
}

/// Heads for the point midway between two others, and stays between them.
pub fn interpose(vehicle: &Vehicle, first: Motion, second: Motion, speed: f32) -> Vec3 {
    keep_to(vehicle, midway(first, second), speed, RESPONSE)
}

pub(super) fn midway(first: Motion, second: Motion) -> Motion {
    let position = first.position.lerp(second.position, 0.5);
    Motion::moving(position, first.velocity.lerp(second.velocity, 0.5))
}

/// Roams at `speed` in smooth curves. They depend on the `time` in seconds and the `seed`, and
/// not on how often this is called. `level` keeps them in the plane square to that axis, which is
/// [`Axis::Z`] in 2D.
pub fn wander(vehicle: &Vehicle, time: f64, seed: u64, level: Option<Axis>, speed: f32) -> Vec3 {
    let phase = time / WHIM + f64::from(random::hash(seed));
    let whim = |index: u64| {
        let mut random = random::Random(seed.rotate_left(32) ^ index.wrapping_mul(0x1_0001));
        Vec2::from_angle(random.draw() * TAU) * random.draw().sqrt()
    };
    let (index, fraction) = (phase as u64, (phase - phase.floor()) as f32);
    let eased = fraction * fraction * (3.0 - 2.0 * fraction);
    let swerve = whim(index).lerp(whim(index.wrapping_add(1)), eased) * WANDER_SWERVE;
    let side = vehicle.heading.sideways(level.unwrap_or_default());
    let climb = if level.is_some() { Vec3::ZERO } else { side.cross(vehicle.heading) * swerve.y };
    seek(vehicle, vehicle.position + (vehicle.heading + side * swerve.x + climb) * 1e3, speed)
}
