//! Reading agents: one at a time, all at once, and why one moves as it does.

use super::World;
use super::drive::Order;
use crate::avoid::{self, Outcome};
use crate::error::{self, Error, Result};
use crate::locomotion::{Turn, signed_angle};
use crate::{AgentId, Behaviours, Pose, Status, Vec3, Vehicle, simd};

/// A half-plane of velocities that avoidance wants: those with `normal · velocity >= offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Constraint {
    /// A unit vector in the ground plane.
    pub normal: Vec3,
    /// In units per second.
    pub offset: f32,
}

/// Why an agent moved as it did in the last step, for drawing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Insight {
    /// The velocity that it would have taken alone.
    pub wish: Vec3,
    /// The agents that it avoided.
    pub neighbours: Vec<AgentId>,
    /// What they and the walls asked of its velocity.
    pub constraints: Vec<Constraint>,
    /// The points that its route has still to pass, ending with its goal.
    pub route: Vec<Vec3>,
}

impl World {
    /// The number of agents.
    pub fn len(&self) -> usize {
        self.agents.len()
    }

    /// Whether there are no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether a handle names an agent.
    pub fn contains(&self, id: AgentId) -> bool {
        self.agents.row(id).is_ok()
    }

    /// The agents, by [`AgentId::index`].
    pub fn agents(&self) -> impl Iterator<Item = AgentId> {
        self.agents.rows.iter().map(|(key, _)| AgentId(key))
    }

    /// A copy of an agent's vehicle.
    pub fn vehicle(&self, id: AgentId) -> Result<Vehicle> {
        Ok(self.agents.vehicle(self.agents.row(id)?))
    }

    /// An agent's position after the last step.
    pub fn position(&self, id: AgentId) -> Result<Vec3> {
        Ok(self.agents.positions[self.agents.row(id)?])
    }

    /// An agent's velocity in the last step.
    pub fn velocity(&self, id: AgentId) -> Result<Vec3> {
        Ok(self.agents.velocities[self.agents.row(id)?])
    }

    /// How an agent is getting on.
    pub fn status(&self, id: AgentId) -> Result<Status> {
        Ok(self.agents.drives[self.agents.row(id)?].status)
    }

    /// The blended force of an agent's behaviours, before it is clamped. Zero if they give none.
    pub fn force(&self, id: AgentId) -> Result<Vec3> {
        let row = self.agents.row(id)?;
        let mind = self.agents.mind(row).filter(|_| self.agents.drives[row].order == Order::None);
        Ok(mind.and_then(|mind| mind.force).unwrap_or_default())
    }

    /// A hash of every position and velocity, to check that two runs are in step.
    pub fn signature(&self) -> u64 {
        let rows = self.agents.rows.iter().map(|(_, &row)| row as usize);
        let vectors =
            rows.flat_map(|row| [self.agents.positions[row], self.agents.velocities[row]]);
        // FNV-1a over words. Adding zero makes the two zeros one.
        vectors.flat_map(Vec3::to_array).fold(0xcbf2_9ce4_8422_2325, |hash, number| {
            (hash ^ u64::from((number + 0.0).to_bits())).wrapping_mul(0x0100_0000_01b3)
        })
    }

    /// An agent's goal, if it has one.
    pub fn goal(&self, id: AgentId) -> Result<Option<Vec3>> {
        let order = self.agents.drives[self.agents.row(id)?].order;
        Ok(if let Order::Goal { point, .. } = order { Some(point) } else { None })
    }

    /// An agent's behaviours, if it has any.
    pub fn behaviours(&self, id: AgentId) -> Result<Option<&Behaviours>> {
        Ok(self.agents.mind(self.agents.row(id)?).map(|mind| &mind.behaviours))
    }

    /// Where to draw an agent. After [`World::advance`] it lies between the last two steps.
    pub fn pose(&self, id: AgentId) -> Result<Pose> {
        let (row, agents, up) = (self.agents.row(id)?, &self.agents, self.settings.vertical());
        let (old_heading, heading) = (agents.old_headings[row], agents.headings[row]);
        let angle = signed_angle(old_heading, heading, up);
        let (position, heading) = match self.leftover.map(|fraction| fraction.max(0.0) as f32) {
            Some(fraction) => (
                agents.old_positions[row].lerp(agents.positions[row], fraction),
                Turn::new(angle.abs() * fraction).between(old_heading, heading, up),
            ),
            None => (agents.positions[row], heading),
        };
        let (speed, gait) = (agents.velocities[row].length(), agents.drives[row].gait);
        Ok(Pose { position, heading, speed, turn_speed: angle / self.settings.dt, gait })
    }

    /// How many agents are now within the tolerance of their goals, or settled in the groups
    /// there, or have been said to have arrived by a behaviour.
    pub fn arrived(&self) -> usize {
        let (agents, up) = (&self.agents, self.settings.vertical());
        let arrived = |&row: &usize| match &agents.drives[row] {
            drive if drive.order == Order::None => drive.status == Status::Arrived,
            drive => drive.is_there(agents.positions[row], &agents.bodies[row], up),
        };
        (0..agents.len()).filter(arrived).count()
    }

    /// Whether there are agents, all have goals, and either all are within tolerance at once or
    /// all have arrived and stand still.
    pub fn is_finished(&self) -> bool {
        let (agents, up) = (&self.agents, self.settings.vertical());
        let near = |row: usize| {
            let (position, body) = (agents.positions[row], &agents.bodies[row]);
            agents.drives[row]
                .to_goal(position, body, up)
                .is_some_and(|way| way.length() <= body.tolerance())
        };
        let resting = |row: usize| {
            agents.velocities[row] == Vec3::ZERO && (agents.drives[row].group.settled || near(row))
        };
        !self.is_empty() && ((0..agents.len()).all(near) || (0..agents.len()).all(resting))
    }

    /// Every agent's handle, in the order of storage. That changes when the world steps or an
    /// agent is removed; `positions`, `velocities` and `headings` share it.
    pub fn ids(&self) -> &[AgentId] {
        &self.agents.ids
    }

    /// Every position, in the order of [`World::ids`].
    pub fn positions(&self) -> &[Vec3] {
        &self.agents.positions
    }

    /// Every velocity, in the order of [`World::ids`].
    pub fn velocities(&self) -> &[Vec3] {
        &self.agents.velocities
    }

    /// Every heading, in the order of [`World::ids`].
    pub fn headings(&self) -> &[Vec3] {
        &self.agents.headings
    }

    /// One more than the greatest [`AgentId::index`]: the length of a list by index.
    pub fn index_bound(&self) -> usize {
        self.agents.rows.bound()
    }

    /// Writes every position into a list by [`AgentId::index`], of `[f32; 2]`, `[f32; 3]` or
    /// [`Vec3`]. Items without an agent are left alone.
    pub fn copy_positions<P: From<Vec3>>(&self, positions: &mut [P]) -> Result<()> {
        self.scatter("positions", &self.agents.positions, positions)
    }

    /// Like [`World::copy_positions`], for velocities.
    pub fn copy_velocities<P: From<Vec3>>(&self, velocities: &mut [P]) -> Result<()> {
        self.scatter("velocities", &self.agents.velocities, velocities)
    }

    /// Like [`World::copy_positions`], for headings.
    pub fn copy_headings<P: From<Vec3>>(&self, headings: &mut [P]) -> Result<()> {
        self.scatter("headings", &self.agents.headings, headings)
    }

    /// The agents whose centres are within `radius` of a point, by index. It takes time in
    /// proportion to all agents; a behaviour has the faster [`neighbours`](crate::Context::neighbours).
    pub fn near(&self, point: impl Into<Vec3>, radius: f32) -> Result<Vec<AgentId>> {
        let point = point.into();
        error::point("point", point)?;
        error::non_negative("radius", radius)?;
        let near = |at: &Vec3| (*at - point).length_squared() <= radius * radius;
        let all = self.ids().iter().zip(self.positions());
        let mut found: Vec<_> = all.filter(|(_, at)| near(at)).map(|(&id, _)| id).collect();
        found.sort_unstable();
        Ok(found)
    }

    /// Why an agent moved as it did in the last step. After agents are added or removed, only the
    /// route is known until the next.
    pub fn explain(&self, id: AgentId) -> Result<Insight> {
        let (row, agents, up) = (self.agents.row(id)?, &self.agents, self.settings.vertical());
        let drive = &agents.drives[row];
        let height = up.split(agents.positions[row])[2];
        let bends = drive.route.iter().flat_map(|route| route.bends.iter().rev());
        let route = bends.map(|&bend| up.lift(bend, height)).chain(self.goal(id)?).collect();
        let mut insight = Insight { route, ..Insight::default() };
        if self.explained {
            insight.wish = self.wishes[row];
        }
        if self.explained && !self.outcomes.is_empty() && agents.bodies[row].grounded {
            let (input, mut scratch) = (&self.avoidance_input(), avoid::Scratch::default());
            let (first_place, outcomes) =
                (self.plane.places()[row] as usize, &mut [Outcome::default()]);
            simd::dispatch(
                avoid::Task { input, scratch: &mut scratch, first_place, outcomes },
                false,
            );
            insight.neighbours =
                scratch.first_neighbours().map(|other| agents.ids[other]).collect();
            let planes = scratch.first_planes();
            insight.constraints = planes
                .map(|plane| Constraint {
                    normal: up.lift(plane.normal, 0.0),
                    offset: plane.offset,
                })
                .collect();
        }
        Ok(insight)
    }

    pub(crate) fn bodies(&self) -> &[crate::Body] {
        &self.agents.bodies
    }

    pub(crate) fn walls(&self) -> &crate::obstacle::Obstacles {
        &self.obstacles
    }

    fn scatter<P: From<Vec3>>(
        &self,
        list: &'static str,
        from: &[Vec3],
        to: &mut [P],
    ) -> Result<()> {
        self.check_length(list, to.len())?;
        self.agents.ids.iter().zip(from).for_each(|(id, &value)| to[id.index()] = value.into());
        Ok(())
    }

    pub(super) fn check_length(&self, list: &'static str, length: usize) -> Result<()> {
        match self.index_bound() {
            bound if length < bound => {
                Err(Error::invalid(list, format!("has {length} items, but needs {bound}")))
            }
            _ => Ok(()),
        }
    }
}
