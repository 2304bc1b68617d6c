//! Best-first search through time, over copies of the world.
//!
//! It is weighted A* with three changes. A node tries one move at a time, the likeliest first, so
//! an easy stretch costs one simulation per tick. Near-equal states count as one. And a state
//! pays for each earlier one in its niche, which drives the search out of dead ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::aim::Aim;
use super::moves::{Cursor, Move, Pilot};
use super::{Furthest, Planner};
use crate::budget::Progress;
use crate::sim::{Buttons, State};

/// The settings of one search.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Ticks per move.
    pub stride: u8,
    /// How much more the way ahead counts than the time taken.
    pub greed: f32,
    /// Positions closer than this many pixels count as one.
    pub grain: f32,
    /// What a state pays, in ticks, for each earlier one in its niche.
    pub crowding: f32,
    /// Whether to try walking, waiting and crouching too, and to tell enemies' positions apart.
    pub thorough: bool,
    /// The search ends after so many nodes without getting nearer.
    pub patience: u64,
}

/// What each further move of a node costs, in ticks.
const SECOND_THOUGHT: f32 = 0.5;
/// Bytes per node outside its state: its links, heap entry and hash entries.
const NODE_OVERHEAD: usize = 96;

struct Node {
    cursor: Cursor,
    parent: u32,
    arrival: Move,
    tried: u8,
}

/// Hashes of a state: of what tells it from its near equals, and of its niche.
fn signature(cursor: &Cursor, style: &Style) -> (u64, u64) {
    let State { player, changes, bodies, .. } = &cursor.state;
    let coarse = |value: f32, unit: f32| (value / unit + 4096.0) as u32 as u64;
    let mut setting = u64::from(changes.shape) << 2 | player.form as u64;
    if style.thorough {
        setting = FxBuildHasher.hash_one((setting, player.height as u8));
        let near = bodies.iter().filter(|body| (body.x - player.x).abs() < 128.0);
        let places =
            near.map(|b| (b.kind, b.winged, b.heading, coarse(b.x, 24.0), coarse(b.y, 12.0)));
        setting =
            places.fold(setting, |hash, place| hash.wrapping_add(FxBuildHasher.hash_one(place)));
    }
    let stance = [player.boost, player.grounded.into(), player.jump_ready.into(), cursor.held];
    let place = coarse(player.x, style.grain) << 32 | coarse(player.y, style.grain);
    let speed = coarse(player.vx, style.grain / 3.0) << 16 | coarse(player.vy, 4.0);
    let era = if style.thorough && cursor.awaits { cursor.state.tick / 8 } else { 0 };
    let niche = (coarse(player.x, 16.0), coarse(player.y, 16.0), changes.shape, player.form);
    (
        FxBuildHasher.hash_one((place, speed, u32::from_le_bytes(stance), setting, era)),
        FxBuildHasher.hash_one(niche),
    )
}

fn path(nodes: &[Node], mut index: usize, last: Move) -> Vec<Buttons> {
    let mut moves = vec![last];
    while index > 0 {
        moves.push(nodes[index].arrival);
        index = nodes[index].parent as usize;
    }
    moves.iter().rev().flat_map(|step| step.actions()).collect()
}

impl Planner<'_, '_> {
    /// Actions that lead from `start` to the aim, and where they end.
    pub fn search(
        &mut self,
        start: &Cursor,
        aim: &impl Aim,
        style: &Style,
    ) -> Option<(Vec<Buttons>, Cursor)> {
        if self.question.has_failed(&start.state) {
            return None;
        }
        if aim.is_reached(&start.state) {
            return Some((Vec::new(), start.clone()));
        }
        let pilot = Pilot::new(self.map, self.question, style.stride);
        let mut nodes =
            vec![Node { cursor: start.clone(), parent: 0, arrival: Move::NONE, tried: 0 }];
        // Ties go to the newest node.
        let mut open = BinaryHeap::from([(Reverse(0), 0u32)]);
        let (mut seen, mut crowds) = (FxHashSet::default(), FxHashMap::<u64, f32>::default());
        let (mut nearest, mut give_up) = (f32::MAX, u64::MAX);
        let mut furthest = Furthest::new(self.map, &start.state);
        let (mut next, mut bytes) = (start.clone(), 0);
        let rank = |ticks: f32| (ticks * 16.0) as i32;
        while let Some((Reverse(priority), index)) = open.pop() {
            let node = &mut nodes[index as usize];
            let Some(buttons) = pilot.choice(&node.cursor, node.tried, style.thorough) else {
                continue;
            };
            if !self.meter.spend() || self.meter.nodes > give_up || bytes > self.meter.room() {
                break;
            }
            node.tried += 1;
            open.push((Reverse(priority + rank(SECOND_THOUGHT)), index));
            next.clone_from(&node.cursor);
            let arrival = pilot.advance(&mut next, buttons);
            if let Some(observer) = &mut self.meter.observer {
                let [from, to] =
                    [&node.cursor, &next].map(|at| [at.state.player.x, at.state.player.y]);
                observer(Progress { nodes: self.meter.nodes, from, to });
            }
            if self.question.has_failed(&next.state) {
                continue;
            }
            if aim.is_reached(&next.state) {
                return Some((path(&nodes, index as usize, arrival), next));
            }
            furthest.note(self.map, &next.state, (index as usize, arrival));
            let (identity, niche) = signature(&next, style);
            // A start on a seam is worth keeping apart from its near equals.
            let unmoved = next.state.player.x == start.state.player.x;
            if pilot.is_too_late(&next.state) || !seen.insert(identity ^ u64::from(unmoved)) {
                continue;
            }
            let Some(estimate) = aim.estimate(&next.state) else { continue };
            if estimate < nearest - 1.0 {
                (nearest, give_up) = (estimate, self.meter.nodes.saturating_add(style.patience));
            }
            let mut cost = next.steps as f32 + style.greed * estimate;
            if style.crowding > 0.0 {
                let crowd = crowds.entry(niche).or_default();
                cost += *crowd;
                *crowd += style.crowding;
            }
            open.push((Reverse(rank(cost)), nodes.len() as u32));
            bytes += next.state.bytes() + NODE_OVERHEAD;
            nodes.push(Node { cursor: next.clone(), parent: index, arrival, tried: 0 });
        }
        self.keep(furthest, |(index, last)| path(&nodes, index, last));
        None
    }
}
