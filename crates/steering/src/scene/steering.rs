//! Behaviours as a scene file writes them.

use serde::{Deserialize, Serialize};

use super::Point;
use super::format::sparse;
use crate::error::{Error, Result};
use crate::{AgentId, Path, Steering, Target, View, World};

/// Which of [`Steering`]'s behaviours a rule is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Kind {
    #[default]
    Seek,
    Flee,
    Arrive,
    Pursue,
    Evade,
    Wander,
    FollowPath,
    FollowFlow,
    AvoidObstacles,
    AvoidWalls,
    Contain,
    Interpose,
    Hide,
    Separation,
    Alignment,
    Cohesion,
    FollowLeader,
    Formation,
    Queue,
}

/// A target in a scene.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a target must be a point, or the index of an agent")]
#[non_exhaustive]
pub enum Aim {
    /// The agent with this index.
    Agent(usize),
    /// A point.
    Point(Point),
}

sparse! {
    /// A behaviour of a scene.
    Rule {
        /// Which behaviour it is.
        kind: Kind,
        ;
        /// 1 by default.
        weight: Option<f32>,
        /// True by default.
        enabled: Option<bool>,
        /// The agent's maximum by default.
        speed: Option<f32>,
        /// What it aims at. For `follow_flow`, a point on the scene's map.
        target: Option<Aim>,
        /// The second target of `interpose`.
        other: Option<Aim>,
        /// The range of `flee` and `evade`, the radius of a view, the distance behind a leader,
        /// or the gap in a queue.
        distance: Option<f32>,
        /// The cosine of a view's half-angle; -1, all round, by default.
        cosine: Option<f32>,
        /// The points of a path, the two corners of the box of `contain`, or the one place of
        /// `formation`.
        points: Vec<Point>,
        /// Whether a path is a loop.
        closed: bool,
    }
}

impl Rule {
    /// A behaviour with nothing else set.
    pub fn new(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// This behaviour in a world whose agents, in the scene's order, are `ids`.
    pub fn to_steering(&self, world: &World, ids: &[AgentId]) -> Result<Steering> {
        let missing = |field| Error::invalid(field, "is missing");
        let resolve = |field, aim: Option<Aim>| match aim.ok_or_else(|| missing(field))? {
            Aim::Point(point) => Ok(Target::Point(point.into())),
            Aim::Agent(index) => ids.get(index).map(|&id| Target::Agent(id)).ok_or_else(|| {
                Error::invalid(field, format!("is agent {index}, but there are only {}", ids.len()))
            }),
        };
        let target = || resolve("target", self.target);
        let distance = || self.distance.ok_or_else(|| missing("distance"));
        let view = || Ok(View::cone(distance()?, self.cosine.unwrap_or(-1.0)));
        let range = self.distance.unwrap_or(f32::INFINITY);
        let points = self.points.iter().copied();
        let mut steering = match (self.kind, &self.points[..]) {
            (Kind::Seek, _) => Steering::seek(target()?),
            (Kind::Flee, _) => Steering::flee(target()?, range),
            (Kind::Arrive, _) => Steering::arrive(target()?),
            (Kind::Pursue, _) => Steering::pursue(target()?),
            (Kind::Evade, _) => Steering::evade(target()?, range),
            (Kind::Wander, _) => Steering::wander(),
            (Kind::FollowPath, _) if self.closed => Steering::follow_path(Path::closed(points)?),
            (Kind::FollowPath, _) => Steering::follow_path(Path::open(points)?),
            (Kind::FollowFlow, _) => {
                let map = world.map().ok_or_else(|| missing("map"))?;
                let cell = match target()? {
                    Target::Point(point) => {
                        let [x, y, _] = world.settings().vertical().split(point);
                        map.cell_at([x, y])
                    }
                    _ => None,
                };
                let cell = cell.ok_or(Error::invalid("target", "must be a point on the map"))?;
                Steering::follow_flow(map.flow_field(cell))
            }
            (Kind::AvoidObstacles, _) => Steering::avoid_obstacles(),
            (Kind::AvoidWalls, _) => Steering::avoid_walls(),
            (Kind::Contain, &[low, high]) => Steering::contain(low, high),
            (Kind::Contain, _) => return Err(Error::invalid("points", "must be two corners")),
            (Kind::Interpose, _) => Steering::interpose(target()?, resolve("other", self.other)?),
            (Kind::Hide, _) => Steering::hide(target()?),
            (Kind::Separation, _) => Steering::separation(view()?),
            (Kind::Alignment, _) => Steering::alignment(view()?),
            (Kind::Cohesion, _) => Steering::cohesion(view()?),
            (Kind::FollowLeader, _) => Steering::follow_leader(target()?, distance()?),
            (Kind::Formation, &[place]) => Steering::formation(target()?, place),
            (Kind::Formation, _) => return Err(Error::invalid("points", "must be one place")),
            (Kind::Queue, _) => Steering::queue(distance()?),
        };
        (steering.weight, steering.speed) = (self.weight.unwrap_or(1.0), self.speed);
        Ok(steering.enabled(self.enabled.unwrap_or(true)))
    }
}
