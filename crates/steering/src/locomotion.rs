//! Turning toward the direction of travel, and what an animation needs to know.

use std::f32::consts::PI;

use crate::simd::{Kernel, Lanes, Row, WIDTH};
use crate::{AgentId, Axis, Body, Settings, Vec3};

/// Below this fraction of its maximum speed an agent is idle, and keeps its heading.
const IDLE_BELOW: f32 = 0.02;
/// Above these fractions a walk becomes a run, and below them a run a walk. The gap between
/// each pair keeps an animation from flickering.
const RUN_ABOVE: f32 = 0.6;
const WALK_BELOW: f32 = 0.5;
const WALK_ABOVE: f32 = 0.04;

/// Unit vectors whose squared sine is less than this give no plane to turn in.
const OPPOSITE: f32 = 1e-10;

/// Which animation suits an agent's speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gait {
    /// Standing.
    #[default]
    Idle,
    /// From 4% of the maximum speed, until it falls under 2%.
    Walk,
    /// From 60% of the maximum speed, until it falls under 50%.
    Run,
}

impl Gait {
    #[inline]
    pub(crate) fn next(self, speed_squared: f32, max_speed: f32) -> Self {
        const THRESHOLDS: [[f32; 2]; 3] =
            [[WALK_ABOVE, RUN_ABOVE], [IDLE_BELOW, RUN_ABOVE], [IDLE_BELOW, WALK_BELOW]];
        let [walk, run] = THRESHOLDS[self as usize];
        let above = |fraction: f32| {
            u8::from(speed_squared > (fraction * max_speed) * (fraction * max_speed))
        };
        match above(walk) + above(run) {
            0 => Self::Idle,
            1 => Self::Walk,
            _ => Self::Run,
        }
    }
}

/// How an agent is getting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It has nowhere to go.
    #[default]
    Idle,
    /// It is on its way.
    Moving,
    /// It is within the tolerance of its goal, or has settled in the group round it.
    Arrived,
    /// It has tried to move for three seconds and got nowhere. It keeps trying.
    Stuck,
    /// Walls cut it off from its goal. It waits until they change.
    NoPath,
}

/// An agent's change to [`Status::Arrived`], [`Status::Stuck`] or [`Status::NoPath`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// Who.
    pub agent: AgentId,
    /// Its new status.
    pub status: Status,
}

/// Where to draw an agent, and how to animate it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The centre.
    pub position: Vec3,
    /// The unit vector that it faces along.
    pub heading: Vec3,
    /// In units per second.
    pub speed: f32,
    /// In radians per second; positive is counter-clockwise about the up axis.
    pub turn_speed: f32,
    /// Idle, walk or run.
    pub gait: Gait,
}

/// A turn by at most some angle.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub radians: f32,
    sin: f32,
    cos: f32,
}

impl Turn {
    pub fn new(radians: f32) -> Self {
        let (sin, cos) = libm::sincosf(radians.min(PI));
        Self { radians, sin, cos }
    }

    /// The heading after turning toward the direction of travel.
    #[inline]
    pub fn toward(self, heading: Vec3, velocity: Vec3, body: &Body, up: Axis) -> Vec3 {
        let idle = IDLE_BELOW * body.max_speed;
        match velocity.direction() {
            Some(travel) if velocity.length_squared() > idle * idle => {
                self.between(heading, travel, up)
            }
            _ => heading,
        }
    }

    /// The unit vector `from`, turned toward the unit vector `to`.
    #[inline]
    pub fn between(self, from: Vec3, to: Vec3, up: Axis) -> Vec3 {
        let (cos, across) = (from.dot(to), to - from * from.dot(to));
        // Cosines can't tell small angles apart, so the sines must agree.
        if cos >= self.cos && (self.cos <= 0.0 || across.length_squared() <= self.sin * self.sin) {
            return to;
        }
        if cos > 0.0 && across.length_squared() <= OPPOSITE {
            return to;
        }
        let side = match across.length_squared() > OPPOSITE {
            true => across / across.length(),
            false => from.sideways(up),
        };
        let turned = from * self.cos + side * self.sin;
        // One Newton step keeps rounding from changing the length over a long turn.
        turned * (1.5 - 0.5 * turned.length_squared())
    }
}

/// [`Turn::toward`] for many agents, eight at a time.
pub(crate) struct Turning<'a> {
    pub settings: &'a Settings,
    pub bodies: &'a [Body],
    pub velocities: &'a [Vec3],
    pub headings: &'a mut [Vec3],
}

impl Kernel for Turning<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let mut turn = Turn::new(0.0);
        let states = self.bodies.chunks(WIDTH).zip(self.velocities.chunks(WIDTH));
        for ((bodies, velocities), headings) in states.zip(self.headings.chunks_mut(WIDTH)) {
            let mut columns = [[0.0; WIDTH]; 9];
            for (lane, ((body, v), h)) in
                (0..WIDTH).zip(bodies.iter().zip(velocities).zip(&*headings))
            {
                if turn.radians != body.turn_rate * self.settings.dt {
                    turn = Turn::new(body.turn_rate * self.settings.dt);
                }
                let record = [v.x, v.y, v.z, h.x, h.y, h.z, turn.sin, turn.cos, body.max_speed];
                columns.iter_mut().zip(record).for_each(|(column, value)| column[lane] = value);
            }
            let ([x, y, z], opposite) = turned::<L>(&columns);
            for (lane, heading) in (0..WIDTH).zip(headings) {
                *heading = match opposite >> lane & 1 {
                    0 => Vec3::new(x[lane], y[lane], z[lane]),
                    _ => {
                        let turn =
                            Turn { radians: 0.0, sin: columns[6][lane], cos: columns[7][lane] };
                        turn.toward(
                            *heading,
                            velocities[lane],
                            &bodies[lane],
                            self.settings.vertical(),
                        )
                    }
                };
            }
        }
    }
}

#[inline(always)]
fn dot<L: Lanes>(a: [L; 3], b: [L; 3]) -> L {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The new headings, and a bit for each lane that must turn right round and is left to the caller.
#[inline(always)]
fn turned<L: Lanes>(columns: &[Row; 9]) -> ([Row; 3], u32) {
    let mut to = [L::load(&columns[0]), L::load(&columns[1]), L::load(&columns[2])];
    let from = [L::load(&columns[3]), L::load(&columns[4]), L::load(&columns[5])];
    let (sin, cos) = (L::load(&columns[6]), L::load(&columns[7]));
    let (squared, idle) = (dot(to, to), L::load(&columns[8]).scale(IDLE_BELOW));
    let moving = squared.gt(idle * idle);
    let per_speed = L::splat(1.0) / squared.sqrt();
    to = [to[0] * per_speed, to[1] * per_speed, to[2] * per_speed];
    let along = dot(from, to);
    let across = [to[0] - from[0] * along, to[1] - from[1] * along, to[2] - from[2] * along];
    let across_squared = dot(across, across);
    let reached = cos.le(along) & (cos.le(L::zero()) | across_squared.le(sin * sin));
    let side = sin / across_squared.sqrt();
    let mut turned = from;
    for axis in 0..3 {
        turned[axis] = from[axis] * cos + across[axis] * side;
    }
    let correction = L::splat(1.5) - dot(turned, turned).scale(0.5);
    let mut headings = [[0.0; WIDTH]; 3];
    for axis in 0..3 {
        let heading = reached.select(to[axis], turned[axis] * correction);
        headings[axis] = moving.select(heading, from[axis]).row();
    }
    (headings, (across_squared.le(L::splat(OPPOSITE)) & moving).unless(reached).bits())
}

/// The angle between two unit vectors, negative if it is clockwise about `up`.
pub(crate) fn signed_angle(from: Vec3, to: Vec3, up: Axis) -> f32 {
    let axis = from.cross(to);
    libm::atan2f(axis.length(), from.dot(to)).copysign(axis.dot(up.unit()))
}
