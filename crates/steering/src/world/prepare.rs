//! The start of a step: catching up with what the game has changed.

use super::World;
use super::drive::{Order, Plan};
use crate::Avoidance;
use crate::avoid::Limits;
use crate::nav::route::Request;
use crate::space::nearest::Filter;

/// Steps between sorts of the agents' storage.
const REORDER_EVERY: u64 = 64;

/// What kinds of agent a world holds, so that a step can skip what none of them needs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    pub grounded: bool,
    pub flying: bool,
    /// Whether some agent's behaviours look at its neighbours.
    pub social: bool,
    pub flocking: bool,
    /// Whether some mask leaves out some agent.
    pub masked: bool,
    pub min_radius: f32,
    pub max_radius: f32,
    pub max_speed: f32,
}

impl World {
    pub(super) fn prepare(&mut self) {
        if self.obstacles.changed {
            self.obstacles.rebuild(self.settings.vertical(), &self.map_edges);
            self.planner.walls_changed();
            self.agents.drives.iter_mut().for_each(|drive| drive.restart());
        }
        if std::mem::take(&mut self.census_due) {
            self.take_census();
        }
        if self.regroup_due && self.steps >= self.regroup_after {
            self.regroup();
        }
        if self.settings.avoidance == Avoidance::Crowd {
            self.centre_groups();
        }
        if self.navigates() {
            self.plan_routes();
        }
        self.sort();
    }

    pub(super) fn avoids(&self) -> bool {
        self.settings.avoidance != Avoidance::Off && self.census.grounded
    }

    pub(super) fn navigates(&self) -> bool {
        let by_default = self.settings.avoidance != Avoidance::Orca || self.planner.map.is_some();
        self.settings.navigate.unwrap_or(by_default) && !self.obstacles.edges.is_empty()
    }

    fn take_census(&mut self) {
        let mut census = Census { min_radius: f32::MAX, ..Census::default() };
        let mut common_layers = u32::MAX;
        let mut common_mask = u32::MAX;
        for body in &self.agents.bodies {
            census.grounded |= body.grounded;
            census.flying |= !body.grounded;
            census.masked |= body.layers == 0;
            (common_layers, common_mask) = (common_layers & body.layers, common_mask & body.mask);
            census.min_radius = census.min_radius.min(body.size());
            census.max_radius = census.max_radius.max(body.radius);
            census.max_speed = census.max_speed.max(body.max_speed);
        }
        census.masked |= common_mask != u32::MAX && common_layers & common_mask == 0;
        for mind in self.agents.minds.iter().flatten() {
            census.social = census.social || mind.behaviours.is_social();
            census.flocking |= mind.behaviours.views()[6] > 0.0;
        }
        self.census = census;
        let crowd = self.settings.avoidance == Avoidance::Crowd;
        for (record, body) in self.agents.limits.iter_mut().zip(&self.agents.bodies) {
            *record = Limits::of(body, self.settings.dt, crowd).record();
        }
    }

    fn plan_routes(&mut self) {
        let (up, agents) = (self.settings.vertical(), &mut self.agents);
        for (row, drive) in agents.drives.iter_mut().enumerate() {
            let (Order::Goal { point, .. }, Plan::Wanted | Plan::Lost) = (drive.order, drive.plan)
            else {
                continue;
            };
            let (start, goal) = (up.ground(agents.positions[row]), up.ground(point));
            let (body, shared) = (&agents.bodies[row], drive.group.number != 0);
            let request = Request { start, goal, radius: body.size(), shared };
            let found = !body.grounded
                || self.planner.plan(&self.obstacles, request, drive.route.get_or_insert_default());
            drive.route.iter_mut().for_each(|route| route.measure(goal));
            // One that had a route has only been pushed into a corner, and tries again later.
            drive.plan = if found || drive.plan == Plan::Lost { Plan::Made } else { Plan::NoPath };
        }
    }

    /// Brings the grids that this step needs up to date.
    fn sort(&mut self) {
        let (up, agents) = (self.settings.vertical(), &mut self.agents);
        let due = self.steps.is_multiple_of(REORDER_EVERY);
        let Census { social, flying, grounded, .. } = self.census;
        let avoids = self.settings.avoidance != Avoidance::Off && grounded;
        let (in_plane, in_volume) = (avoids || (social && !flying), social && flying);
        if in_plane {
            self.plane.update(&agents.positions, up, due, &self.workers);
        }
        if in_volume {
            self.volume.update(&agents.positions, up, due, &self.workers);
        }
        if due && (in_plane || in_volume) {
            let (lead, other) = match in_plane {
                true => (&mut self.plane, &mut self.volume),
                false => (&mut self.volume, &mut self.plane),
            };
            agents.reorder(lead.places(), lead.rows(), &self.workers);
            other.renumber(lead.places());
            lead.adopt_order();
            if in_plane && in_volume {
                self.volume.update(&agents.positions, up, false, &self.workers);
            }
        }
        self.filters.clear();
        if avoids && (self.census.masked || flying) {
            let filter = |body: &crate::Body| match body.grounded {
                true => Filter { layers: body.layers, mask: body.mask },
                false => Filter::default(),
            };
            self.filters.extend(agents.bodies.iter().map(filter));
        }
    }
}
