//! Agents that share a goal: they centre themselves on it, settle and stand still.

use super::World;
use super::drive::{Drive, Order};
use crate::Body;
use crate::vector::Vec2;

/// The fewest steps between counts of the groups, for games that move goals every frame.
const REGROUP_EVERY: u64 = 16;
/// The part of a disc that a settled group covers.
const PACKING: f32 = 0.6;
/// Members within this many of the group's radii of the goal count toward its middle.
const GATHERING: f32 = 2.5;
/// How far past the goal they aim, for each unit that their middle is short of it.
const LEAD: f32 = 1.5;
/// The lead, in the group's radii, below which it counts as centred.
const CENTRED: f32 = 0.3;
/// Strides without getting nearer before a member settles: inside a centred group, and anywhere
/// else. Each is a number, and a multiple of the group's radius in the member's radii.
const PATIENCE: [[f32; 2]; 2] = [[4.0, 1.0], [20.0, 4.0]];

/// An agent's place among those that share its goal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Group {
    /// Zero for an agent alone.
    pub number: u32,
    /// The radius of the disc that the whole group fits in.
    pub radius: f32,
    /// How far past the goal to aim.
    pub lead: Vec2,
    /// The nearest that it has been to the goal, or where it has settled. Zero until known.
    nearest: f32,
    /// Strides since it last got nearer.
    waited: f32,
    pub settled: bool,
    /// Whether it has waited long enough to settle, and is nowhere near those who have.
    pub shut_out: bool,
}

impl Group {
    pub fn unsettle(&mut self) {
        *self = Self { number: self.number, radius: self.radius, ..Self::default() };
    }

    /// Settles once it gets no nearer, or wakes if it has been pushed away. `distance` is what
    /// is left of its route.
    pub fn review(&mut self, distance: f32, strides: f32, body: &Body, by_mate: impl Fn() -> bool) {
        let (size, tolerance) = (body.size(), body.tolerance());
        // A group that fits within the tolerance should end up there.
        let short = tolerance >= self.radius && distance > tolerance;
        if self.settled {
            let moved = distance > self.nearest.max(self.radius) + 2.0 * size;
            if moved || (short && self.nearest <= tolerance) {
                self.unsettle();
            }
        } else if self.nearest == 0.0 || distance < self.nearest - 0.25 * size {
            (self.nearest, self.waited, self.shut_out) =
                (distance.max(f32::MIN_POSITIVE), 0.0, false);
        } else {
            self.waited += strides;
            let inside = distance <= self.radius;
            let centred = inside && self.lead.length() < CENTRED * self.radius;
            let [least, per_radius] = PATIENCE[usize::from(!centred)];
            let patience =
                (least + per_radius * self.radius / size) * if short { 10.0 } else { 1.0 };
            self.shut_out = self.waited > if short { patience / 10.0 } else { 2.0 * patience };
            if self.waited > patience && (inside || by_mate()) {
                (self.settled, self.nearest) = (true, distance);
            }
        }
    }
}

impl World {
    /// Finds the agents whose goals are too close together for each to stand on its own.
    pub(super) fn regroup(&mut self) {
        (self.regroup_due, self.regroup_after) = (false, self.steps + REGROUP_EVERY);
        let (up, agents) = (self.settings.vertical(), &mut self.agents);
        // Adding zero makes the two zeros one.
        let spot =
            |coordinate: f32| ((coordinate / self.census.min_radius).round() + 0.0).to_bits();
        self.members.clear();
        for ((&id, drive), body) in agents.ids.iter().zip(&agents.drives).zip(&agents.bodies) {
            if let (Order::Goal { point, .. }, true) = (drive.order, body.grounded) {
                let goal = up.ground(point);
                self.members.push((u64::from(spot(goal.x)) << 32 | u64::from(spot(goal.y)), id));
            }
        }
        self.members.sort_unstable();
        agents.drives.iter_mut().for_each(|drive| drive.group.number = 0);
        let mut kept = 0;
        let mut start = 0;
        while let Some(&(key, _)) = self.members.get(start) {
            let end =
                start + self.members[start..].iter().take_while(|other| other.0 == key).count();
            if end - start > 1 {
                let members = &self.members[start..end];
                let rows = || members.iter().filter_map(|member| agents.rows.get(member.1.0));
                let radii = rows().map(|&row| agents.bodies[row as usize].size());
                let radius = (radii.map(|radius| radius * radius).sum::<f32>() / PACKING).sqrt();
                for &row in rows() {
                    let group = &mut agents.drives[row as usize].group;
                    (group.number, group.radius) = (kept as u32 + 1, radius);
                }
                self.members.copy_within(start..end, kept);
                kept += end - start;
            }
            start = end;
        }
        self.members.truncate(kept);
        // A large crowd whose goals never change has no more use for this memory.
        if self.steps == 0 {
            self.members.shrink_to_fit();
        }
        for drive in agents.drives.iter_mut().filter(|drive| drive.group.number == 0) {
            drive.group = Group::default();
        }
    }

    /// Leads the members of each group that are near its goal past it, until their middle is on it.
    pub(super) fn centre_groups(&mut self) {
        let (up, agents) = (self.settings.vertical(), &mut self.agents);
        for members in self.members.chunk_by(|a, b| a.0 == b.0) {
            let rows =
                || members.iter().filter_map(|member| Some(*agents.rows.get(member.1.0)? as usize));
            let gathering = |drive: &Drive, row: usize| {
                let way =
                    up.ground(drive.to_goal(agents.positions[row], &agents.bodies[row], up)?);
                (way.length() < GATHERING * drive.group.radius && drive.next_bend().is_none())
                    .then_some(way)
            };
            let ways = rows().filter_map(|row| gathering(&agents.drives[row], row));
            let (sum, count) =
                ways.fold((Vec2::ZERO, 0.0), |(sum, count), way| (sum + way, count + 1.0));
            // One alone needs no lead, and with long steps a full one would overshoot.
            let lead = sum * (LEAD.min(0.5 / self.settings.dt) * (count - 1.0) / (count * count));
            for row in rows() {
                let drive = &mut agents.drives[row];
                drive.group.lead = gathering(drive, row).map_or(Vec2::ZERO, |_| lead);
            }
        }
    }
}
