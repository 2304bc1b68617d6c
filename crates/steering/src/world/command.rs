//! Adding, changing and removing agents, and telling them what to do.

use super::World;
use super::agents::Mind;
use super::drive::Order;
use crate::error::{self, Error, Result};
use crate::{AgentId, Behaviours, Status, Steering, Target, Vec3, Vehicle};

impl World {
    /// Adds an agent. It stands idle until it is given behaviours, a goal or a preferred velocity.
    pub fn add(&mut self, vehicle: Vehicle) -> Result<AgentId> {
        let vehicle = self.admit(vehicle)?;
        self.population_changed();
        Ok(self.agents.push(vehicle))
    }

    /// Removes an agent, and returns it. Other handles stay valid.
    pub fn remove(&mut self, id: AgentId) -> Result<Vehicle> {
        let row = self.agents.row(id)?;
        let vehicle = self.agents.vehicle(row);
        self.regroup_due |= self.agents.drives[row].group.number != 0;
        self.agents.remove(row);
        self.population_changed();
        Ok(vehicle)
    }

    /// Changes anything about an agent's vehicle.
    pub fn update(&mut self, id: AgentId, change: impl FnOnce(&mut Vehicle)) -> Result<()> {
        let row = self.agents.row(id)?;
        let mut vehicle = self.agents.vehicle(row);
        change(&mut vehicle);
        let Vehicle { position, velocity, heading, body } = self.admit(vehicle)?;
        let old = std::mem::replace(&mut self.agents.bodies[row], body);
        if (old.radius, old.grounded) != (body.radius, body.grounded) {
            self.agents.drives[row].restart();
            self.regroup_due = true;
        }
        self.census_due |= old != body;
        let agents = &mut self.agents;
        (agents.positions[row], agents.velocities[row], agents.headings[row]) =
            (position, velocity, heading);
        Ok(())
    }

    /// Says where an agent is, as a game does that moves the body itself.
    pub fn set_position(&mut self, id: AgentId, position: impl Into<Vec3>) -> Result<()> {
        let row = self.agents.row(id)?;
        self.agents.positions[row] = self.place("position", position.into())?;
        Ok(())
    }

    /// Puts an agent somewhere else, at rest. Its pose doesn't blend across the jump, and its
    /// route is planned again.
    pub fn teleport(&mut self, id: AgentId, position: impl Into<Vec3>) -> Result<()> {
        self.set_position(id, position)?;
        let (row, agents) = (self.agents.row(id)?, &mut self.agents);
        agents.velocities[row] = Vec3::ZERO;
        (agents.old_positions[row], agents.old_headings[row]) =
            (agents.positions[row], agents.headings[row]);
        let drive = &mut agents.drives[row];
        (drive.status, drive.stalled, drive.temper) = (Status::Idle, 0.0, Default::default());
        drive.restart();
        Ok(())
    }

    /// Sends an agent to a point, at `speed` or with `None` at its maximum. This order overrides
    /// its behaviours until [`World::cancel`].
    pub fn set_goal(
        &mut self,
        id: AgentId,
        goal: impl Into<Vec3>,
        speed: impl Into<Option<f32>>,
    ) -> Result<()> {
        let (row, speed) = (self.agents.row(id)?, speed.into());
        let point = self.place("goal", goal.into())?;
        error::non_negative("speed", speed.unwrap_or_default())?;
        let order = Order::Goal { point, speed: speed.unwrap_or(f32::INFINITY) };
        let drive = &mut self.agents.drives[row];
        match drive.order {
            Order::Goal { point: old, .. } if old == point => drive.order = order,
            _ => {
                if drive.status != Status::Stuck {
                    drive.status = Status::Moving;
                }
                drive.obey(order);
                self.regroup_due = true;
            }
        }
        Ok(())
    }

    /// Tells an agent what velocity to keep as near to as it can. This order overrides its
    /// behaviours until [`World::cancel`].
    pub fn set_preferred_velocity(&mut self, id: AgentId, velocity: impl Into<Vec3>) -> Result<()> {
        let (row, velocity) = (self.agents.row(id)?, velocity.into());
        error::velocity("preferred_velocity", velocity)?;
        self.order(row, Order::Velocity(self.place("preferred_velocity", velocity)?));
        Ok(())
    }

    /// Takes back an agent's goal or preferred velocity.
    pub fn cancel(&mut self, id: AgentId) -> Result<()> {
        let row = self.agents.row(id)?;
        self.order(row, Order::None);
        if let Some(Some(mind)) = self.agents.minds.get_mut(row) {
            mind.fresh = true;
        }
        Ok(())
    }

    /// Gives an agent behaviours in place of those it had.
    pub fn steer(&mut self, id: AgentId, behaviours: &Behaviours) -> Result<()> {
        let row = self.agents.row(id)?;
        behaviours.items().iter().try_for_each(|item| self.check_targets(item))?;
        let (behaviours, mut memory) = (behaviours.clone(), Box::default());
        behaviours.fit_memory(&mut memory);
        *self.agents.mind_mut(row) =
            Some(Mind { behaviours, memory, force: None, arrived: false, fresh: true });
        self.census_due = true;
        Ok(())
    }

    /// Changes the weight, switch, speed or target of one of an agent's behaviours. Others who
    /// were given the same list keep theirs.
    pub fn adjust(
        &mut self,
        id: AgentId,
        index: usize,
        change: impl FnOnce(&mut Steering),
    ) -> Result<()> {
        let row = self.agents.row(id)?;
        let none = || Error::invalid("index", "names a behaviour of an agent that has none");
        let old = self.agents.mind(row).ok_or_else(none)?.behaviours.item(index)?;
        let mut item = old.clone();
        change(&mut item);
        if !item.targets().eq(old.targets()) {
            self.check_targets(&item)?;
        }
        let mind = self.agents.mind_mut(row).as_mut().ok_or_else(none)?;
        mind.behaviours.replace(index, item)?;
        mind.behaviours.fit_memory(&mut mind.memory);
        mind.fresh = true;
        self.census_due = true;
        Ok(())
    }

    /// Sets every agent's position from a list by [`AgentId::index`].
    pub fn set_positions<P: Copy + Into<Vec3>>(&mut self, positions: &[P]) -> Result<()> {
        self.check_list("positions", positions, |position| {
            self.place("position", position).map(drop)
        })?;
        for (id, position) in self.agents.ids.iter().zip(&mut self.agents.positions) {
            *position = positions[id.index()].into();
        }
        Ok(())
    }

    /// Sets every agent's preferred velocity from a list by [`AgentId::index`].
    pub fn set_preferred_velocities<P: Copy + Into<Vec3>>(
        &mut self,
        velocities: &[P],
    ) -> Result<()> {
        self.check_list("velocities", velocities, |velocity| {
            error::velocity("preferred_velocity", self.place("preferred_velocity", velocity)?)
        })?;
        for row in 0..self.agents.len() {
            self.order(row, Order::Velocity(velocities[self.agents.ids[row].index()].into()));
        }
        Ok(())
    }

    fn order(&mut self, row: usize, order: Order) {
        let drive = &mut self.agents.drives[row];
        self.regroup_due |= drive.group.number != 0;
        if drive.status == Status::Arrived && drive.order != order {
            drive.status = Status::Idle;
        }
        drive.obey(order);
    }

    fn population_changed(&mut self) {
        (self.census_due, self.explained) = (true, false);
    }

    /// Checks a vehicle, and holds it to the ground where it must be.
    fn admit(&self, mut vehicle: Vehicle) -> Result<Vehicle> {
        vehicle.check()?;
        self.place("position", vehicle.position)?;
        self.place("velocity", vehicle.velocity)?;
        let up = self.settings.vertical();
        vehicle.body.grounded |= self.settings.up.is_none();
        if vehicle.body.grounded {
            (vehicle.velocity, vehicle.heading) =
                (up.level(vehicle.velocity), up.level(vehicle.heading));
        }
        if (vehicle.heading.length_squared() - 1.0).abs() > 1e-5 {
            vehicle.heading = vehicle.heading.direction().unwrap_or(up.unit().sideways(up));
        }
        Ok(vehicle)
    }

    /// Checks that a point is in this world.
    #[inline]
    fn place(&self, field: &'static str, point: Vec3) -> Result<Vec3> {
        error::point(field, point)?;
        let flat = self.settings.up.is_some() || point.z == 0.0;
        error::require(flat, field, point.z, "0 along z in a 2D world").map(|()| point)
    }

    fn check_targets(&self, item: &Steering) -> Result<()> {
        let stale = |target: Target| matches!(target, Target::Agent(id) if !self.contains(id));
        if item.targets().any(stale) { Err(Error::StaleHandle { field: "target" }) } else { Ok(()) }
    }

    fn check_list<P: Copy + Into<Vec3>>(
        &self,
        list: &'static str,
        items: &[P],
        check: impl Fn(Vec3) -> Result<()>,
    ) -> Result<()> {
        self.check_length(list, items.len())?;
        self.agents.rows.iter().map(|(key, _)| key.slot as usize).try_for_each(|index| {
            check(items[index].into()).map_err(|cause| cause.within(list, index))
        })
    }
}
