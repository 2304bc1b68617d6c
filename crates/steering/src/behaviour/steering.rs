//! A behaviour as an agent of a world holds it: with a weight, a switch, a speed and a target.

use std::fmt;
use std::sync::Arc;

use super::terrain::{Fence, Threat};
use super::{Behaviour, Context, Motion, Path, RESPONSE, View, group, path, single, terrain};
use crate::error::{self, Result};
use crate::space::tree::Bounds;
use crate::{AgentId, FlowField, Vec3};

/// What a behaviour aims at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// A point at rest.
    Point(Vec3),
    /// Something that the game moves. Update it as it goes.
    Moving(Motion),
    /// An agent of the same world. Once that is removed, the behaviour gives no force.
    Agent(AgentId),
}

macro_rules! target_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Target {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

target_from!([f32; 2] => Point, [f32; 3] => Point, Vec3 => Point, Motion => Moving, AgentId => Agent);

/// The three rules of a flock, in the order that the vector kernel works them out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rule {
    Separation,
    Alignment,
    Cohesion,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Seek,
    Flee(f32),
    Arrive,
    Pursue,
    Evade(f32),
    Wander,
    Path(Path),
    Flow(FlowField),
    AvoidObstacles,
    AvoidWalls,
    Contain([Vec3; 2]),
    Interpose(Target),
    Hide,
    Flock(Rule, View),
    Leader(f32),
    Formation([f32; 3]),
    Queue(f32),
    Custom(Custom),
}

#[derive(Clone)]
pub(super) struct Custom(Arc<dyn Behaviour>);

impl fmt::Debug for Custom {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("..")
    }
}

/// One of an agent's [`Behaviours`](super::Behaviours). The functions of
/// [`behaviour`](crate::behaviour) say what each does.
#[derive(Clone, Debug)]
pub struct Steering {
    /// What its force is multiplied by; 1 by default.
    pub weight: f32,
    /// Whether it counts; true by default.
    pub enabled: bool,
    /// The speed that it aims for, or for the rules of a flock the size of the force. By default
    /// the vehicle's maximum speed.
    pub speed: Option<f32>,
    /// What it aims at, if it needs something.
    pub target: Option<Target>,
    pub(super) kind: Kind,
}

macro_rules! constructors {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*) => $kind:expr $(, $target:ident)?;)*) => {$(
        $(#[$doc])*
        pub fn $name($($argument: $type),*) -> Self {
            Self { weight: 1.0, enabled: true, speed: None, target: None, kind: $kind }$(.target($target))?
        }
    )*};
}

impl Steering {
    constructors! {
        /// Heads for a target, and through it.
        seek(target: impl Into<Target>) => Kind::Seek, target;
        /// Runs from a threat while it is nearer than `range`, which may be infinite.
        flee(threat: impl Into<Target>, range: f32) => Kind::Flee(range), threat;
        /// Stops at a target, and reports that it has arrived.
        arrive(target: impl Into<Target>) => Kind::Arrive, target;
        /// Heads off a moving target.
        pursue(quarry: impl Into<Target>) => Kind::Pursue, quarry;
        /// Dodges a moving threat while it is nearer than `range`, which may be infinite.
        evade(threat: impl Into<Target>, range: f32) => Kind::Evade(range), threat;
        /// Roams.
        wander() => Kind::Wander;
        /// Follows a path from its start, and reports arriving at the end of an open one.
        follow_path(path: Path) => Kind::Path(path);
        /// Follows a flow field, and reports arriving at its goal.
        follow_flow(field: FlowField) => Kind::Flow(field);
        /// Steers round the world's spheres, and round the circles that enclose its polygons.
        avoid_obstacles() => Kind::AvoidObstacles;
        /// Keeps off the edges of the world's obstacles and map, in the ground plane.
        avoid_walls() => Kind::AvoidWalls;
        /// Keeps inside a box.
        contain(low: impl Into<Vec3>, high: impl Into<Vec3>) => Kind::Contain([low.into(), high.into()]);
        /// Keeps midway between two targets.
        interpose(first: impl Into<Target>, second: impl Into<Target>) => Kind::Interpose(second.into()), first;
        /// Keeps one of the world's obstacles between itself and a threat.
        hide(threat: impl Into<Target>) => Kind::Hide, threat;
        /// Keeps apart from the neighbours in view.
        separation(view: View) => Kind::Flock(Rule::Separation, view);
        /// Goes the way that the neighbours in view face.
        alignment(view: View) => Kind::Flock(Rule::Alignment, view);
        /// Keeps with the neighbours in view.
        cohesion(view: View) => Kind::Flock(Rule::Cohesion, view);
        /// Keeps `distance` behind a leader, and out of its way.
        follow_leader(leader: impl Into<Target>, distance: f32) => Kind::Leader(distance), leader;
        /// Keeps a place that is so far ahead of a leader, to its left and above it.
        formation(leader: impl Into<Target>, place: impl Into<Vec3>) => Kind::Formation(place.into().to_array()), leader;
        /// Waits `gap` behind whoever is ahead.
        queue(gap: f32) => Kind::Queue(gap);
        /// A behaviour of your own.
        custom(behaviour: impl Behaviour) => Kind::Custom(Custom(Arc::new(behaviour)));
    }

    /// Sets the weight.
    #[must_use]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Switches it on or off.
    #[must_use]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Sets the speed.
    #[must_use]
    pub fn speed(self, speed: f32) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Sets the target.
    #[must_use]
    pub fn target(self, target: impl Into<Target>) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    pub(crate) fn targets(&self) -> impl Iterator<Item = Target> {
        let second = if let Kind::Interpose(second) = self.kind { Some(second) } else { None };
        self.target.into_iter().chain(second)
    }

    pub(super) fn check(&self) -> Result<()> {
        error::non_negative("weight", self.weight)?;
        error::non_negative("speed", self.speed.unwrap_or_default())?;
        self.targets().try_for_each(|target| match target {
            Target::Point(point) => error::point("target", point),
            Target::Moving(Motion { position, velocity, heading, radius }) => {
                error::point("target", position)?;
                [velocity, heading]
                    .into_iter()
                    .try_for_each(|way| error::velocity("target", way))?;
                error::non_negative("target", radius)
            }
            Target::Agent(_) => Ok(()),
        })?;
        match self.kind {
            Kind::Flee(range) | Kind::Evade(range) => {
                error::require(range >= 0.0, "range", range, "at least 0")
            }
            Kind::Contain([low, high]) => crate::settings::check_box("box", low, high),
            Kind::Flock(_, view) => view.check(),
            Kind::Leader(distance) => error::non_negative("distance", distance),
            Kind::Formation(place) => error::point("place", place.into()),
            Kind::Queue(gap) => error::non_negative("gap", gap),
            _ => Ok(()),
        }
    }

    /// The force before its weight.
    pub(super) fn force(&self, context: &mut Context) -> Option<Vec3> {
        let (vehicle, speed, up) = (context.vehicle, context.speed, context.up());
        // A correction that is held for longer than it was meant to take would oscillate.
        let response = RESPONSE.max(context.dt() * self.weight.max(1.0));
        let keep_to = |target: Motion| single::keep_to(vehicle, target, speed, response);
        let threat = |range: f32| {
            context.target().filter(|threat| threat.position.distance(vehicle.position) < range)
        };
        let obstacles = context.world.obstacles;
        let ahead = || Bounds::around(up.ground(vehicle.position), terrain::look_ahead(vehicle));
        let sphere = |index: usize| {
            let ball = obstacles.balls[index];
            // A polygon is a pillar, so its circle is at every height.
            let height = up.split(if ball.exact { ball.centre } else { vehicle.position })[2];
            (context.within_reach(up.lift(up.ground(ball.centre), height)), ball.radius)
        };
        let (force, end) = match &self.kind {
            Kind::Seek => (single::seek(vehicle, context.target()?.position, speed), None),
            Kind::Flee(range) => (single::flee(vehicle, threat(*range)?.position, speed), None),
            Kind::Arrive => {
                let position = context.target()?.position;
                (keep_to(Motion::at(position)), Some(position))
            }
            Kind::Pursue => (single::pursue(vehicle, context.target()?, speed), None),
            Kind::Evade(range) => (single::evade(vehicle, threat(*range)?, speed), None),
            Kind::Wander => {
                let seed =
                    context.world.settings.seed.wrapping_mul(0x9e37_79b9) ^ context.id().to_bits();
                let level = context.is_level().then_some(up);
                (single::wander(vehicle, context.time(), seed, level, speed), None)
            }
            Kind::Path(path) => {
                let level = context.is_level().then_some(up);
                path.steer(vehicle, &mut context.memory[0], level, speed, response)
            }
            Kind::Flow(field) => path::downstream(vehicle, field, up, speed, response)?,
            Kind::AvoidObstacles => {
                let mut threat = Threat::default();
                obstacles.ball_tree.each(ahead(), |index| threat.consider(vehicle, sphere(index)));
                (threat.swerve(vehicle, up, response)?, None)
            }
            Kind::AvoidWalls => {
                let mut fence = Fence::new(vehicle, response);
                obstacles.edge_tree.each(ahead(), |index| {
                    let edge = &obstacles.edges[index];
                    if edge.faces(up.ground(vehicle.position)) {
                        fence.wall(edge.line.from, edge.line.to, up);
                    }
                });
                (fence.force()?, None)
            }
            Kind::Contain(bounds) => (terrain::within(vehicle, *bounds, response)?, None),
            Kind::Interpose(second) => {
                (keep_to(single::midway(context.target()?, context.locate(*second)?)), None)
            }
            Kind::Hide => {
                let (threat, spheres) = (context.target()?, (0..obstacles.balls.len()).map(sphere));
                (terrain::take_cover(vehicle, threat.position, spheres, speed, response), None)
            }
            Kind::Flock(rule, view) => {
                let rule = [group::separation, group::alignment, group::cohesion][*rule as usize];
                (rule(vehicle, *view, context.neighbours(view.radius), speed)?, None)
            }
            Kind::Leader(distance) => {
                (keep_to(group::behind(vehicle, context.target()?, *distance, up)), None)
            }
            Kind::Formation(place) => {
                (keep_to(group::station(context.target()?, *place, up)), None)
            }
            Kind::Queue(gap) => {
                let neighbours = context.neighbours(terrain::look_ahead(vehicle) + gap);
                (group::wait(vehicle, *gap, neighbours, response)?, None)
            }
            Kind::Custom(custom) => (custom.0.force(context)?, None),
        };
        if end.is_some_and(|end| end.distance(vehicle.position) <= vehicle.body.tolerance()) {
            context.report_arrival();
        }
        Some(force)
    }
}
