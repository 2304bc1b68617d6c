//! An agent under orders: the velocity that it wishes for, and how it is getting on.

use super::group::Group;
use super::temper::Temper;
use crate::locomotion::{Gait, Status};
use crate::nav::route::Route;
use crate::vector::Vec2;
use crate::{Axis, Body, Vec3};

/// Seconds without getting anywhere after which an agent is stuck.
const STUCK_AFTER: f32 = 3.0;
/// Within this part of its radius from its goal, an agent in a crowd stands still.
const SPOT_ON: f32 = 0.002;
/// The room that a traveller likes between itself and others, in its radii.
const COMFORT: f32 = 1.15;
/// Radii from its goal over which an agent gives up that room and stops bearing right, since
/// neither would let it in among those who stand there.
const HOME_STRETCH: f32 = 6.0;
/// Within this many of its group's radii, an agent only drifts round the others.
const BY_GROUP: f32 = 1.5;
/// Within this many, it waits to settle and doesn't push those who have.
const QUEUE: f32 = 4.0;
/// The part of its full bearing that an agent keeps by its group, among walls, and when steered
/// by forces, which build on its last velocity.
const GROUP_BEARING: f32 = 0.2;
const ROUTE_BEARING: f32 = 0.7;
const STEERED_BEARING: f32 = 0.3;
/// Factors on the priority of an agent that has nowhere to be, and of one settled in a group.
const IDLE_WEIGHT: f32 = 0.05;
const SETTLED_WEIGHT: f32 = 10.0;

/// What the game has told an agent to do. An order overrides its behaviours.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    None,
    Velocity(Vec3),
    Goal {
        point: Vec3,
        /// Infinite for the agent's maximum.
        speed: f32,
    },
}

/// Whether the route to the goal is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Plan {
    #[default]
    Wanted,
    /// It had a route, and was pushed out of sight of it.
    Lost,
    Made,
    NoPath,
}

#[derive(Clone, Debug, Default)]
pub struct Drive {
    pub order: Order,
    pub plan: Plan,
    pub route: Option<Box<Route>>,
    pub group: Group,
    pub temper: Temper,
    /// Where to start the search for neighbours.
    pub guess: f32,
    /// Where it was when it had last got anywhere, and the seconds since then.
    anchor: Vec3,
    pub stalled: f32,
    pub status: Status,
    /// Whether the status changed in the last step, to one that is an event.
    pub announce: bool,
    /// Whether it has been at its present goal. If so, it makes way for all who haven't.
    has_been_there: bool,
    pub gait: Gait,
}

/// How an agent presents itself to a crowd.
pub struct Stance {
    pub wish: Vec2,
    pub weight: f32,
    pub comfort: f32,
}

/// What the way to a goal depends on in a world.
#[derive(Clone, Copy)]
pub struct Pace {
    pub up: Axis,
    /// Steps per second.
    pub per_step: f32,
    /// Whether to approach just as the ORCA papers' scenes do.
    pub published: bool,
}

/// `f32::min` without its care for NaN, which takes three more instructions.
#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// `f32::max`, likewise.
#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Drive {
    /// Takes a new order. It keeps its temper, since a game may give orders every frame.
    pub fn obey(&mut self, order: Order) {
        (self.order, self.group) = (order, Group::default());
        self.restart();
    }

    /// Forgets its route and its place in its group.
    pub fn restart(&mut self) {
        (self.plan, self.has_been_there) = (Plan::Wanted, self.status == Status::Arrived);
        self.route.iter_mut().for_each(|route| route.bends.clear());
        self.group.unsettle();
    }

    #[inline]
    pub fn next_bend(&self) -> Option<Vec2> {
        self.route.as_ref()?.bends.last().copied()
    }

    /// From a position to the goal, level for an agent on the ground.
    #[inline]
    pub fn to_goal(&self, position: Vec3, body: &Body, up: Axis) -> Option<Vec3> {
        let Order::Goal { point, .. } = self.order else { return None };
        Some(if body.grounded { up.level(point - position) } else { point - position })
    }

    /// The speed that it would keep on open ground.
    #[inline]
    pub fn cruise(&self, body: &Body) -> f32 {
        match self.order {
            Order::Goal { speed, .. } => lesser(speed, body.max_speed),
            Order::Velocity(wish) if wish != Vec3::ZERO => lesser(wish.length(), body.max_speed),
            _ => body.max_speed,
        }
    }

    /// Whether it is within its goal's tolerance, or settled in the group there.
    pub fn is_there(&self, position: Vec3, body: &Body, up: Axis) -> bool {
        let near = |offset: Vec3| offset.length() <= body.tolerance();
        self.group.settled || self.to_goal(position, body, up).is_some_and(near)
    }

    /// The velocity toward the goal, which is the way there shortened to the cruise speed, and
    /// the length of the route that is left.
    #[inline(always)]
    pub fn toward_goal(
        &self,
        at: Vec3,
        to_goal: Vec3,
        speed: f32,
        body: &Body,
        pace: Pace,
    ) -> (Vec3, f32) {
        let speed = if speed == f32::INFINITY { body.max_speed } else { speed };
        let (way, beyond) =
            match self.route.as_deref().and_then(|route| Some((route.bends.last()?, route))) {
                Some((&bend, route)) => {
                    (pace.up.lift(bend - pace.up.ground(at), 0.0), route.beyond)
                }
                None => (to_goal + pace.up.lift(self.group.lead, 0.0), 0.0),
            };
        let length = way.length();
        let left = length + beyond;
        // An agent that is quick for its size would otherwise start to slow from far away.
        let gain = if pace.published { 1.0 } else { greater(0.25 * speed / body.size(), 1.0) };
        let mut speed = lesser(speed, left * lesser(gain, pace.per_step));
        if body.max_force.is_some() {
            speed = lesser((body.acceleration() * left).sqrt(), speed);
        }
        let there = !pace.published && left < lesser(SPOT_ON * body.size(), 0.5 * body.tolerance());
        match there || length < 1e-15 || self.group.settled || self.plan == Plan::NoPath {
            true => (Vec3::ZERO, left),
            false => (way * (speed / length), left),
        }
    }

    /// How it presents a wish to a crowd, with `left` to go to its goal.
    #[inline(always)]
    pub fn stance(&self, wish: Vec2, left: f32, body: &Body) -> Stance {
        let (wish, size) = (wish.limit(body.max_speed), body.size());
        let steered = matches!(self.order, Order::None);
        let travelling = match steered {
            true => lesser(2.0 * wish.length() / body.max_speed, 1.0),
            false => greater(lesser(left / (HOME_STRETCH * size) - 0.5, 1.0), 0.0),
        };
        let still = wish == Vec2::ZERO;
        let comfort = if still { 0.0 } else { COMFORT * body.radius * travelling };
        if let Some((aside, weight)) = self.temper.giving_way() {
            return Stance { wish: aside.limit(body.max_speed), weight, comfort };
        }
        let in_sight = self.next_bend().is_none();
        let by_group = in_sight && left < BY_GROUP * self.group.radius;
        let queues = in_sight && left < QUEUE * self.group.radius && !self.group.shut_out;
        let claims = self.temper.has_claim()
            && !(still || queues || left <= body.tolerance())
            && (!steered || self.status == Status::Stuck);
        let bearing = match () {
            () if steered => STEERED_BEARING,
            () if by_group => GROUP_BEARING,
            () if !in_sight => ROUTE_BEARING,
            () => travelling,
        };
        let weight = match () {
            // Without a goal, it ranks as if that were a long way off; and farther, if it has been there.
            () if claims && self.has_been_there => self.temper.rank(body.priority, 1e4 * size),
            () if claims => self.temper.rank(body.priority, lesser(left + size, 1e3 * size)),
            () if self.group.settled => body.priority * SETTLED_WEIGHT,
            () if still || self.has_been_there => body.priority * IDLE_WEIGHT,
            () => body.priority,
        };
        Stance { wish: self.temper.bear_right(wish, bearing, claims), weight, comfort }
    }

    /// Checks whether it has got anywhere in the last `seconds`: a radius, or for a slow agent a
    /// tenth of what it could cover before it counts as stuck.
    pub fn check_progress(&mut self, position: Vec3, body: &Body, seconds: f32) {
        let reach = lesser(body.size(), 0.1 * STUCK_AFTER * self.cruise(body));
        let trying = matches!(self.status, Status::Moving | Status::Stuck);
        match trying && (position - self.anchor).length_squared() < reach * reach {
            true => self.stalled += seconds,
            false => (self.anchor, self.stalled) = (position, 0.0),
        }
    }

    /// Updates the status after a step.
    #[inline(always)]
    pub fn review(&mut self, arrived: bool, trying: bool) {
        let status = match () {
            () if arrived => Status::Arrived,
            () if self.plan == Plan::NoPath => Status::NoPath,
            () if !trying => Status::Idle,
            () if self.stalled >= STUCK_AFTER => Status::Stuck,
            () => Status::Moving,
        };
        self.announce = false;
        if status != self.status {
            self.announce = !matches!(status, Status::Idle | Status::Moving);
            self.has_been_there = arrived || (self.has_been_there && self.order != Order::None);
            self.status = status;
        }
    }
}
