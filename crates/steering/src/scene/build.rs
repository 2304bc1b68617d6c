//! Making a world from a scene.

use super::format::VERSION;
use super::{Agent, Blend, Point, Rule, Scene};
use crate::error::{Error, Result};
use crate::{AgentId, Axis, Behaviours, Body, Map, Obstacle, Settings, Vehicle, World};

impl Scene {
    /// An empty scene, marked with the version of the format.
    pub fn new() -> Self {
        Self { version: Some(VERSION), ..Self::default() }
    }

    /// The settings of its world.
    pub fn settings(&self) -> Settings {
        let spatial =
            matches!(self.agents.first(), Some(Agent { position: Point::Spatial(_), .. }));
        let default = Settings::planar();
        Settings {
            up: self.up.or(spatial.then_some(Axis::Y)),
            avoidance: self.avoidance.unwrap_or_default(),
            dt: self.dt.unwrap_or(default.dt),
            force_interval: self.force_interval.unwrap_or_default(),
            max_neighbors: self.max_neighbors.unwrap_or(default.max_neighbors),
            navigate: self.navigate,
            wrap: self.wrap.map(|corners| corners.map(Into::into)),
            seed: self.seed.unwrap_or_default(),
            ..default
        }
    }

    /// The world that it describes.
    pub fn into_world(mut self) -> Result<World> {
        if let Some(version) = self.version.filter(|version| !(1..=VERSION).contains(version)) {
            let problem = format!("is {version}, but this release reads only version {VERSION}");
            return Err(Error::invalid("version", problem));
        }
        let mut world = World::new(self.settings())?;
        // A fault in what all agents share is the scene's, and not the first agent's.
        self.vehicle(&Agent::default()).check()?;
        for (index, points) in self.obstacles.iter().enumerate() {
            let polygon = Obstacle::polygon(points.iter().copied());
            world.add_obstacle(polygon.map_err(|cause| cause.within("obstacles", index))?);
        }
        for (index, sphere) in self.spheres.iter().enumerate() {
            let sphere = Obstacle::sphere(sphere.centre, sphere.radius);
            world.add_obstacle(sphere.map_err(|cause| cause.within("spheres", index))?);
        }
        if let Some(map) = &self.map {
            world.set_map(
                Map::from_rows(&map.rows)?.placed(map.origin, map.cell_size.unwrap_or(1.0))?,
            );
        }
        // Agents are freed as they are added, so that a million aren't held twice.
        let mut waiting = std::mem::take(&mut self.agents);
        waiting.reverse();
        let (mut ids, mut lists) = (Vec::new(), Vec::new());
        while let Some(agent) = waiting.pop() {
            let id =
                self.add(&mut world, &agent).map_err(|cause| cause.within("agents", ids.len()))?;
            ids.push(id);
            lists.push(agent.behaviours);
            if waiting.len() < waiting.capacity() / 2 {
                waiting.shrink_to_fit();
            }
        }
        self.steer_with(&mut world, &ids, lists.iter().map(Option::as_deref))?;
        Ok(world)
    }

    /// Gives the agents of a world, which in the scene's order are `ids`, the scene's behaviours.
    pub fn steer(&self, world: &mut World, ids: &[AgentId]) -> Result<()> {
        self.steer_with(world, ids, self.agents.iter().map(|agent| agent.behaviours.as_deref()))
    }

    /// `lists` are the agents' own behaviours.
    fn steer_with<'a>(
        &'a self,
        world: &mut World,
        ids: &[AgentId],
        lists: impl Iterator<Item = Option<&'a [Rule]>>,
    ) -> Result<()> {
        let common = self.blended(&self.behaviours, world, ids)?;
        let mut last: (&[Rule], Behaviours) = (&self.behaviours, common.clone());
        for (index, (list, &id)) in lists.zip(ids).enumerate() {
            match list {
                None if self.behaviours.is_empty() => {}
                None => world.steer(id, &common)?,
                Some(rules) => {
                    if rules != last.0 {
                        let own = self.blended(rules, world, ids);
                        last = (rules, own.map_err(|cause| cause.within("agents", index))?);
                    }
                    world.steer(id, &last.1)?;
                }
            }
        }
        Ok(())
    }

    /// The vehicle that one of its agents starts as.
    pub fn vehicle(&self, agent: &Agent) -> Vehicle {
        let default = Body::default();
        let mut vehicle = Vehicle::at(agent.position).velocity(agent.velocity.unwrap_or_default());
        if let Some(heading) = agent.heading {
            vehicle = vehicle.heading(heading);
        }
        vehicle.body = Body {
            radius: agent.radius.unwrap_or(default.radius),
            mass: agent.mass.unwrap_or(default.mass),
            max_speed: agent.max_speed.unwrap_or(default.max_speed),
            max_force: agent.max_force,
            turn_rate: agent.turn_rate.unwrap_or(default.turn_rate),
            coasts: agent.coasts,
            grounded: agent.grounded,
            yields: agent.yields.unwrap_or(true),
            priority: agent.priority.unwrap_or(default.priority),
            layers: agent.layers.unwrap_or(default.layers),
            mask: agent.mask.unwrap_or(default.mask),
            neighbor_dist: self.neighbor_dist,
            time_horizon: self.time_horizon,
            time_horizon_obstacles: self.time_horizon_obstacles,
            goal_tolerance: self.goal_tolerance,
            ..default
        };
        vehicle
    }

    fn add(&self, world: &mut World, agent: &Agent) -> Result<AgentId> {
        let spatial = world.settings().up.is_some();
        let points = [
            ("position", Some(agent.position)),
            ("velocity", agent.velocity),
            ("heading", agent.heading),
            ("preferred_velocity", agent.preferred_velocity),
            ("goal", agent.goal),
        ];
        for (field, point) in points {
            if point.is_some_and(|point| matches!(point, Point::Spatial(_)) != spatial) {
                let count = if spatial { 3 } else { 2 };
                return Err(Error::invalid(
                    field,
                    format!("must have {count} numbers in a {count}D scene"),
                ));
            }
        }
        let id = world.add(self.vehicle(agent))?;
        match (agent.goal, agent.preferred_velocity) {
            (Some(_), Some(_)) => Err(Error::invalid("goal", "can't go with a preferred_velocity")),
            (Some(goal), None) => world.set_goal(id, goal, agent.speed),
            (None, Some(velocity)) => world.set_preferred_velocity(id, velocity),
            (None, None) => Ok(()),
        }?;
        Ok(id)
    }

    fn blended(&self, rules: &[Rule], world: &World, ids: &[AgentId]) -> Result<Behaviours> {
        let item = |(index, rule): (usize, &Rule)| {
            rule.to_steering(world, ids).map_err(|cause| cause.within("behaviours", index))
        };
        let items = rules.iter().enumerate().map(item).collect::<Result<Vec<_>>>()?;
        match self.blend {
            Blend::Sum => Behaviours::sum(items),
            Blend::Priority => Behaviours::priority(items),
        }
    }
}
