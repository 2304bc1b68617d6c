//! Following a path or a flow field.

use std::sync::Arc;

use super::single::{approach, keep_to};
use super::{Motion, RESPONSE, urge};
use crate::error::{self, Error, Result};
use crate::{Axis, FlowField, Vec3, Vehicle};

/// A line through points, open or closed. Clones share their memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Each point, and the length of the path up to it. A loop ends with its first point.
    points: Arc<[(Vec3, f32)]>,
    closed: bool,
}

impl Path {
    /// A path that ends at its last point.
    pub fn open(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self> {
        Self::new(points.into_iter().map(Into::into).collect(), false)
    }

    /// A path that goes on from its last point to its first.
    pub fn closed(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self> {
        Self::new(points.into_iter().map(Into::into).collect(), true)
    }

    fn new(mut points: Vec<Vec3>, closed: bool) -> Result<Self> {
        points.iter().try_for_each(|&point| error::point("path", point))?;
        let mut last = *points.first().ok_or(Error::invalid("path", "needs at least one point"))?;
        points.extend(closed.then_some(last));
        points.dedup();
        let mut length = 0.0;
        let measure = |point: Vec3| {
            length += std::mem::replace(&mut last, point).distance(point);
            (point, length)
        };
        let points: Arc<[_]> = points.into_iter().map(measure).collect();
        Ok(Self { points, closed: closed && length > 0.0 })
    }

    /// The length, once round for a loop.
    pub fn length(&self) -> f32 {
        self.points[self.points.len() - 1].1
    }

    /// The point at a distance along the path.
    pub fn point_at(&self, distance: f32) -> Vec3 {
        let distance = if self.closed { distance.rem_euclid(self.length()) } else { distance };
        let next = self.points.partition_point(|point| point.1 <= distance);
        match (self.points.get(next.wrapping_sub(1)), self.points.get(next)) {
            (Some(from), Some(to)) => from.0.lerp(to.0, (distance - from.1) / (to.1 - from.1)),
            (last, _) => last.unwrap_or(&self.points[0]).0,
        }
    }

    /// The force, and the end of an open path once that is all that's left. With `level`, heights
    /// along that axis are ignored.
    pub(super) fn steer(
        &self,
        vehicle: &Vehicle,
        progress: &mut f32,
        level: Option<Axis>,
        speed: f32,
        response: f32,
    ) -> (Vec3, Option<Vec3>) {
        /// The mark moves in steps of this part of the look-ahead.
        const STEP: f32 = 1.0 / 16.0;
        let offset_at = |distance: f32| {
            let offset = self.point_at(distance) - vehicle.position;
            level.map_or(offset, |up| up.level(offset))
        };
        // The vehicle chases a mark, which moves on while the vehicle is near it or has passed it.
        let ahead = look_ahead(vehicle, response);
        for _ in 0..(2.0 / STEP) as usize {
            let [here, next] = [0.0, STEP * ahead].map(|on| offset_at(*progress + on).length());
            if next > if next < here { 3.0 * ahead } else { ahead } {
                break;
            }
            *progress += STEP * ahead;
        }
        let length = self.length();
        *progress = if self.closed { *progress % length } else { progress.min(length) };
        let offset = offset_at(*progress);
        let left = if self.closed { f32::INFINITY } else { length - *progress + offset.length() };
        let speed = approach(vehicle, left, response).min(speed);
        let force = urge(vehicle, offset.direction().unwrap_or_default() * speed, response);
        (force, (*progress == length).then(|| vehicle.position + offset))
    }
}

fn look_ahead(vehicle: &Vehicle, response: f32) -> f32 {
    let speed = vehicle.velocity.length();
    let turning = (0.5 * speed / vehicle.body.acceleration()).min(10.0);
    2.0 * vehicle.body.size() + speed * turning.max(1.3 * response)
}

/// Follows a path from its start at up to `speed`, and arrives at the end of an open one.
///
/// `progress` is how far along it the vehicle has come. Start it at zero and keep it between
/// calls. It never jumps ahead, so a path may cross itself or double back.
pub fn follow_path(vehicle: &Vehicle, path: &Path, progress: &mut f32, speed: f32) -> Vec3 {
    path.steer(vehicle, progress, None, speed, RESPONSE).0
}

/// Follows a flow field in the plane square to `up` at up to `speed`, and arrives at its goal.
/// Gives `None` where there is no path.
pub fn follow_flow(vehicle: &Vehicle, field: &FlowField, up: Axis, speed: f32) -> Option<Vec3> {
    Some(downstream(vehicle, field, up, speed, RESPONSE)?.0)
}

/// The force, and the goal once that is in sight.
pub(super) fn downstream(
    vehicle: &Vehicle,
    field: &FlowField,
    up: Axis,
    speed: f32,
    response: f32,
) -> Option<(Vec3, Option<Vec3>)> {
    let (aim, is_goal) = field.aim(up.ground(vehicle.position))?;
    let aim = up.lift(aim, up.split(vehicle.position)[2]);
    Some(match is_goal {
        true => (keep_to(vehicle, Motion::at(aim), speed, response), Some(aim)),
        false => (urge(vehicle, (aim - vehicle.position).direction()? * speed, response), None),
    })
}
