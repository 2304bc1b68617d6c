//! Behaviours among obstacles and walls.

use super::single::{approach, flee, keep_to};
use super::{Motion, RESPONSE};
use crate::vector::Vec2;
use crate::{Axis, Vec3, Vehicle};

/// Room kept from an obstacle or wall, in the vehicle's radii from its centre.
const BERTH: f32 = 1.5;

/// How far ahead a vehicle looks: a second's travel, or twice its braking distance.
pub(super) fn look_ahead(vehicle: &Vehicle) -> f32 {
    let speed = vehicle.velocity.length();
    speed * (speed / vehicle.body.acceleration()).clamp(1.0, 10.0)
        + 2.0 * BERTH * vehicle.body.size()
}

/// Steers round the first sphere, given as a centre and a radius, that the vehicle would hit
/// within about a second. One that is dead ahead is passed in the plane square to `up`.
pub fn avoid_obstacles(
    vehicle: &Vehicle,
    spheres: impl IntoIterator<Item = (Vec3, f32)>,
    up: Axis,
) -> Option<Vec3> {
    let mut threat = Threat::default();
    spheres.into_iter().for_each(|sphere| threat.consider(vehicle, sphere));
    threat.swerve(vehicle, up, RESPONSE)
}

/// The first sphere in a vehicle's way: the distance to it, its centre and its padded radius.
#[derive(Default)]
pub(super) struct Threat(Option<(f32, Vec3, f32)>);

impl Threat {
    pub fn consider(&mut self, vehicle: &Vehicle, (centre, radius): (Vec3, f32)) {
        let travel = vehicle.velocity.direction().unwrap_or(vehicle.heading);
        let (offset, radius) = (centre - vehicle.position, radius + BERTH * vehicle.body.radius);
        let ahead = offset.dot(travel);
        let half_chord = (radius * radius - (offset - travel * ahead).length_squared()).sqrt();
        let distance = ahead - half_chord;
        let threatens = distance < look_ahead(vehicle) && (ahead > 0.0 || offset.length() < radius);
        if threatens && self.0.is_none_or(|first| distance < first.0) {
            self.0 = Some((distance, centre, radius));
        }
    }

    pub fn swerve(&self, vehicle: &Vehicle, up: Axis, response: f32) -> Option<Vec3> {
        let (_, centre, radius) = self.0?;
        let (offset, speed) = (centre - vehicle.position, vehicle.velocity.length());
        let toward = offset.direction().unwrap_or(-vehicle.heading);
        let across = vehicle.velocity - toward * vehicle.velocity.dot(toward);
        let side = match across.length() > 1e-3 * speed {
            true => across.direction(),
            false => None,
        };
        // Aim along the tangent, and from inside the padded sphere also outward.
        let sin = (radius / offset.length()).min(1.0);
        let tangent = toward * (1.0 - sin * sin).sqrt() + side.unwrap_or(toward.sideways(up)) * sin;
        let depth = (radius - offset.length()).max(0.0);
        let desired = tangent * speed - toward * (depth / response);
        Some((desired - vehicle.velocity) * (vehicle.body.mass / response))
    }
}

/// Keeps off walls, given by their ends in the plane square to `up`, by slowing toward each and
/// so sliding along it.
pub fn avoid_walls(
    vehicle: &Vehicle,
    walls: impl IntoIterator<Item = [[f32; 2]; 2]>,
    up: Axis,
) -> Option<Vec3> {
    let mut fence = Fence::new(vehicle, RESPONSE);
    for [from, to] in walls {
        fence.wall(Vec2::new(from[0], from[1]), Vec2::new(to[0], to[1]), up);
    }
    fence.force()
}

/// Keeps inside a box. A side of no length, such as z in 2D, is ignored.
pub fn contain(vehicle: &Vehicle, low: impl Into<Vec3>, high: impl Into<Vec3>) -> Option<Vec3> {
    within(vehicle, [low.into(), high.into()], RESPONSE)
}

pub(super) fn within(vehicle: &Vehicle, [low, high]: [Vec3; 2], response: f32) -> Option<Vec3> {
    let mut fence = Fence::new(vehicle, response);
    for axis in [Axis::X, Axis::Y, Axis::Z].map(Axis::unit) {
        if high.dot(axis) > low.dot(axis) {
            fence.plane(axis, (vehicle.position - low).dot(axis));
            fence.plane(-axis, (high - vehicle.position).dot(axis));
        }
    }
    fence.force()
}

/// A vehicle's velocity, with what would take it through planes taken out.
pub(super) struct Fence<'a> {
    vehicle: &'a Vehicle,
    response: f32,
    velocity: Vec3,
}

impl<'a> Fence<'a> {
    pub fn new(vehicle: &'a Vehicle, response: f32) -> Self {
        Self { vehicle, response, velocity: vehicle.velocity }
    }

    pub fn wall(&mut self, from: Vec2, to: Vec2, up: Axis) {
        let position = up.ground(self.vehicle.position);
        let away = position - position.onto(from, to);
        if let Some(normal) = away.direction() {
            self.plane(up.lift(normal, 0.0), away.length());
        }
    }

    /// `normal` points to the open side, on which the vehicle is at `distance`.
    fn plane(&mut self, normal: Vec3, distance: f32) {
        let gap = distance - BERTH * self.vehicle.body.size();
        // Inside the berth the push is stiff, to hold against behaviours that press on.
        let allowed = match gap > 0.0 {
            true => approach(self.vehicle, gap, self.response),
            false => (gap / self.response).max(-self.vehicle.body.max_speed),
        };
        let excess = -self.velocity.dot(normal) - allowed;
        if excess > 0.0 {
            self.velocity += normal * excess;
            // Turning the lost speed along the plane keeps a wanderer from stalling at it.
            let sideways = self.velocity - normal * self.velocity.dot(normal);
            self.velocity += sideways.direction().unwrap_or_default() * (0.25 * excess);
        }
    }

    pub fn force(&self) -> Option<Vec3> {
        let change = self.velocity - self.vehicle.velocity;
        (change != Vec3::ZERO).then(|| change * (self.vehicle.body.mass / self.response))
    }
}

/// Goes to the nearest spot that has a sphere, given as a centre and a radius, between it and a
/// threat. Without any sphere it flees.
pub fn hide(
    vehicle: &Vehicle,
    threat: impl Into<Vec3>,
    spheres: impl IntoIterator<Item = (Vec3, f32)>,
    speed: f32,
) -> Vec3 {
    take_cover(vehicle, threat.into(), spheres, speed, RESPONSE)
}

pub(super) fn take_cover(
    vehicle: &Vehicle,
    threat: Vec3,
    spheres: impl IntoIterator<Item = (Vec3, f32)>,
    speed: f32,
    response: f32,
) -> Vec3 {
    let spots = spheres.into_iter().filter_map(|(centre, radius)| {
        Some(centre + (centre - threat).direction()? * (radius + 2.0 * BERTH * vehicle.body.radius))
    });
    let distance = |spot: &Vec3| spot.distance(vehicle.position);
    match spots.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        Some(spot) => keep_to(vehicle, Motion::at(spot), speed, response),
        None => flee(vehicle, threat, speed),
    }
}
