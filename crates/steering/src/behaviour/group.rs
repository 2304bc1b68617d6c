//! Behaviours among other agents. A list of neighbours must leave out the vehicle itself.

use super::single::{approach, keep_to};
use super::{Motion, RESPONSE};
use crate::error::{self, Result};
use crate::{Axis, Vec3, Vehicle};

/// Squared distances below this count as one spot.
pub(super) const SAME_SPOT: f32 = 1e-12;

/// The cone in which a vehicle sees its neighbours' centres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(super) radius: f32,
    pub(super) cosine: f32,
}

impl View {
    /// Everything nearer than `radius`.
    pub fn around(radius: f32) -> Self {
        Self::cone(radius, -1.0)
    }

    /// What is nearer than `radius`, and no farther off the heading than the angle with this
    /// `cosine`: 0 sees the front half, and -1 all round.
    pub fn cone(radius: f32, cosine: f32) -> Self {
        Self { radius, cosine }
    }

    /// Whether a vehicle sees a point.
    pub fn sees(&self, vehicle: &Vehicle, point: Vec3) -> bool {
        let offset = point - vehicle.position;
        let (ahead, squared) = (offset.dot(vehicle.heading), offset.length_squared());
        squared < self.radius * self.radius && self.threshold() * squared <= ahead * ahead.abs()
    }

    /// The cosine's square with its sign, so that no root is needed. All round leaves room for
    /// rounding.
    pub(super) fn threshold(&self) -> f32 {
        if self.cosine <= -1.0 { -2.0 } else { self.cosine * self.cosine.abs() }
    }

    pub(super) fn check(&self) -> Result<()> {
        error::non_negative("radius", self.radius)?;
        error::require(self.cosine.abs() <= 1.0, "cosine", self.cosine, "from -1 to 1")
    }

    /// The direction of the sum of `term` over the neighbours in view, times `strength`.
    fn gather(
        &self,
        vehicle: &Vehicle,
        neighbours: impl IntoIterator<Item = Motion>,
        strength: f32,
        term: impl Fn(Motion) -> Vec3,
    ) -> Option<Vec3> {
        let seen = neighbours.into_iter().filter(|other| self.sees(vehicle, other.position));
        Some(seen.map(term).fold(Vec3::ZERO, |sum, term| sum + term).direction()? * strength)
    }
}

/// A force of size `strength` away from the neighbours in view, the nearest counting most.
/// From a neighbour on its own spot, it goes the way it faces.
pub fn separation(
    vehicle: &Vehicle,
    view: View,
    neighbours: impl IntoIterator<Item = Motion>,
    strength: f32,
) -> Option<Vec3> {
    view.gather(vehicle, neighbours, strength, |other| {
        let away = vehicle.position - other.position;
        if away.length_squared() < SAME_SPOT {
            vehicle.heading
        } else {
            away / away.length_squared()
        }
    })
}

/// A force of size `strength` along the mean heading of the neighbours in view.
pub fn alignment(
    vehicle: &Vehicle,
    view: View,
    neighbours: impl IntoIterator<Item = Motion>,
    strength: f32,
) -> Option<Vec3> {
    view.gather(vehicle, neighbours, strength, |other| other.heading)
}

/// A force of size `strength` toward the centre of the neighbours in view.
pub fn cohesion(
    vehicle: &Vehicle,
    view: View,
    neighbours: impl IntoIterator<Item = Motion>,
    strength: f32,
) -> Option<Vec3> {
    view.gather(vehicle, neighbours, strength, |other| other.position - vehicle.position)
}

/// Keeps `distance` behind a leader, and steps aside, in the plane square to `up`, when it is in
/// the leader's way.
pub fn follow_leader(
    vehicle: &Vehicle,
    leader: Motion,
    distance: f32,
    up: Axis,
    speed: f32,
) -> Vec3 {
    keep_to(vehicle, behind(vehicle, leader, distance, up), speed, RESPONSE)
}

pub(super) fn behind(vehicle: &Vehicle, leader: Motion, distance: f32, up: Axis) -> Motion {
    let offset = vehicle.position - leader.position;
    let ahead = offset.dot(leader.heading);
    let across = offset - leader.heading * ahead;
    let lane = 2.0 * (leader.radius + vehicle.body.radius);
    let mut spot = leader.position - leader.heading * distance;
    // From in front, it passes beside the leader and not through it.
    if ahead > 0.0 {
        let side = across.direction().unwrap_or(leader.heading.sideways(up));
        let reach = 1.0 + (ahead + distance) / (ahead + lane).max(f32::MIN_POSITIVE);
        spot += side * (lane * reach);
    }
    Motion::moving(spot, leader.velocity)
}

/// Keeps a place beside a leader. `place` is how far ahead of it, to its left and above it.
pub fn formation(vehicle: &Vehicle, leader: Motion, place: [f32; 3], up: Axis, speed: f32) -> Vec3 {
    keep_to(vehicle, station(leader, place, up), speed, RESPONSE)
}

pub(super) fn station(leader: Motion, [ahead, left, above]: [f32; 3], up: Axis) -> Motion {
    let right = leader.heading.sideways(up);
    let offset = leader.heading * ahead - right * left + right.cross(leader.heading) * above;
    Motion::moving(leader.position + offset, leader.velocity)
}

/// Brakes to keep `gap` clear behind a neighbour that is ahead and going the same way. Combine it
/// with a behaviour that leads somewhere.
pub fn queue(
    vehicle: &Vehicle,
    gap: f32,
    neighbours: impl IntoIterator<Item = Motion>,
) -> Option<Vec3> {
    wait(vehicle, gap, neighbours, RESPONSE)
}

pub(super) fn wait(
    vehicle: &Vehicle,
    gap: f32,
    neighbours: impl IntoIterator<Item = Motion>,
    response: f32,
) -> Option<Vec3> {
    let allowed = neighbours.into_iter().filter_map(|other| {
        let offset = other.position - vehicle.position;
        let (ahead, radii) = (offset.dot(vehicle.heading), vehicle.body.radius + other.radius);
        let in_lane = (offset - vehicle.heading * ahead).length() < radii;
        // Of two that converge, only the one farther back waits, so that they can't both.
        let leads = ahead > 0.0 && offset.dot(vehicle.heading + other.heading) > 0.0;
        (in_lane && leads && other.heading.dot(vehicle.heading) > 0.0).then(|| {
            let room = offset.length() - radii - gap;
            let closing =
                if room > 0.0 { approach(vehicle, room, response) } else { room / response };
            other.velocity.dot(vehicle.heading).max(0.0) + closing
        })
    });
    let excess = vehicle.velocity.dot(vehicle.heading) - allowed.reduce(f32::min)?.max(0.0);
    // It answers even at rest, so that under priority blending nothing else drives it on.
    (excess >= 0.0).then(|| vehicle.heading * (-excess * vehicle.body.mass / response))
}
