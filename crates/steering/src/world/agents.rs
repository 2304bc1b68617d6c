//! The agents of a world, one array for each part of their state.
//!
//! A row is an agent's index in these arrays. Rows change: the last fills a removed one, and now
//! and then all are sorted by place, so that neighbours are near each other in memory.

use super::drive::Drive;
use crate::behaviour::Memory;
use crate::error::{Error, Result};
use crate::handle::Slots;
use crate::simd::Row;
use crate::workers::Workers;
use crate::{AgentId, Behaviours, Body, Vec3, Vehicle};

/// An agent's behaviours, and what they last decided.
#[derive(Clone, Debug)]
pub struct Mind {
    pub behaviours: Behaviours,
    pub memory: Box<[Memory]>,
    pub force: Option<Vec3>,
    pub arrived: bool,
    /// Whether the force is due whatever the interval.
    pub fresh: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Agents {
    pub rows: Slots<u32>,
    pub ids: Vec<AgentId>,
    pub positions: Vec<Vec3>,
    pub velocities: Vec<Vec3>,
    pub headings: Vec<Vec3>,
    pub bodies: Vec<Body>,
    /// As they were before the last step.
    pub old_positions: Vec<Vec3>,
    pub old_headings: Vec<Vec3>,
    /// Avoidance's [`Limits`](crate::avoid::Limits), which a census works out from the bodies.
    pub limits: Vec<Row>,
    pub drives: Vec<Drive>,
    /// Empty until some agent is given behaviours, which saves a large crowd a tenth of its memory.
    pub minds: Vec<Option<Mind>>,
    /// For each row, the row that it trades places with to reach a new order.
    swaps: Vec<u32>,
}

/// What can be done to every array alike.
trait Column: Send {
    fn remove(&mut self, row: usize);
    fn permute(&mut self, swaps: &[u32]);
}

impl<T: Send> Column for Vec<T> {
    fn remove(&mut self, row: usize) {
        if !self.is_empty() {
            self.swap_remove(row);
        }
    }

    fn permute(&mut self, swaps: &[u32]) {
        for (row, &other) in swaps.iter().enumerate().take(self.len()) {
            self.swap(row, other as usize);
        }
    }
}

impl Agents {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub fn row(&self, id: AgentId) -> Result<usize> {
        self.rows.get(id.0).map(|&row| row as usize).ok_or(Error::StaleHandle { field: "agent" })
    }

    pub fn mind(&self, row: usize) -> Option<&Mind> {
        self.minds.get(row)?.as_ref()
    }

    pub fn mind_mut(&mut self, row: usize) -> &mut Option<Mind> {
        self.minds.resize(self.ids.len(), None);
        &mut self.minds[row]
    }

    pub fn vehicle(&self, row: usize) -> Vehicle {
        let (position, velocity) = (self.positions[row], self.velocities[row]);
        Vehicle { position, velocity, heading: self.headings[row], body: self.bodies[row] }
    }

    pub fn push(&mut self, Vehicle { position, velocity, heading, body }: Vehicle) -> AgentId {
        let id = AgentId(self.rows.insert(self.len() as u32));
        self.ids.push(id);
        self.positions.push(position);
        self.velocities.push(velocity);
        self.headings.push(heading);
        self.bodies.push(body);
        self.old_positions.push(position);
        self.old_headings.push(heading);
        self.drives.push(Drive::default());
        if !self.minds.is_empty() {
            self.minds.push(None);
        }
        self.limits.push(Row::default());
        id
    }

    pub fn remove(&mut self, row: usize) {
        self.rows.remove(self.ids[row].0);
        self.columns().into_iter().for_each(|column| column.remove(row));
        if let Some(moved) = self.ids.get(row) {
            self.rows.set(moved.0, row as u32);
        }
    }

    /// Moves the agent in each row to `new_rows[row]`, in place.
    pub fn reorder(&mut self, new_rows: &[u32], old_rows: &[u32], workers: &Workers) {
        let mut swaps = std::mem::take(&mut self.swaps);
        swaps.clear();
        swaps.extend_from_slice(old_rows);
        swaps.extend_from_slice(new_rows);
        // `sources[row]` is where the agent bound for that row is now, and `targets` its inverse.
        let (sources, targets) = swaps.split_at_mut(old_rows.len());
        for row in 0..sources.len() {
            let (source, displaced) = (sources[row], targets[row]);
            sources[displaced as usize] = source;
            targets[source as usize] = displaced;
        }
        workers.run(self.columns().into_iter(), |column| column.permute(sources));
        for (row, id) in (0..).zip(&self.ids) {
            self.rows.set(id.0, row);
        }
        self.swaps = swaps;
    }

    fn columns(&mut self) -> [&mut dyn Column; 10] {
        [
            &mut self.bodies,
            &mut self.minds,
            &mut self.limits,
            &mut self.ids,
            &mut self.positions,
            &mut self.velocities,
            &mut self.headings,
            &mut self.old_positions,
            &mut self.old_headings,
            &mut self.drives,
        ]
    }
}
