//! Optimal reciprocal collision avoidance, as published.

use super::pair::Encounter;
use super::program::{self, Line};
use super::{Agents, Input, Scratch};
use crate::simd::{Lanes, Pair};

/// The new velocities of a batch whose neighbours have been found.
#[inline(always)]
pub(super) fn solve<L: Lanes>(input: &Input, agents: &Agents<L>, scratch: &mut Scratch) -> Pair<L> {
    let own = &agents.discs;
    scratch.wall_lines(input, agents);
    let hard = scratch.lines.len();
    let urgency = L::splat(1.0 / input.dt);
    for rows in &scratch.nearest.rows {
        let pair = Encounter::new(own, [&agents.batch.rows, rows], input);
        let closing = own.velocity - pair.other.velocity;
        let (normal, depth) = pair.escape(closing, pair.radii, agents.limits.per_horizon, urgency);
        let offset = normal.dot(own.velocity) + depth * pair.share;
        scratch.lines.push(Line::new(pair.present, normal, offset));
    }
    let speed = agents.limits.max_speed;
    let (mut best, failed) = program::nearest(&scratch.lines, own.wish, speed);
    if failed.any() {
        let spare = &mut scratch.spare_lines;
        best = program::least_violation(&scratch.lines, hard, (best, failed), speed, spare);
    }
    agents.within_force(best)
}
