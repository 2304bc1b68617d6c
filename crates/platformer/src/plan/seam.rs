//! Getting into a wall through a flaw in the rules' rounding.
//!
//! A player stopped by a wall is put back against it. But from the very last `f32` before a
//! column numbered with a power of two, the sum that finds that column rounds up, and the player
//! is put inside the wall. No search stumbles on one float in a million, yet no proof can rule it
//! out. So it is aimed for: two shuffles on the spot are matched so that they end exactly there.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::aim::Aim;
use super::lattice::is_floor;
use super::moves::Cursor;
use super::{Planner, Style};
use crate::level::{Cell, cell_of, feet};
use crate::sim::physics::*;
use crate::sim::{Buttons, State};

/// The room needed to shuffle, in pixels. A gap one tile wide has exactly this much.
const ROOM: f32 = 8.0;
/// States of shuffling to list. Pairs of them must outnumber the floats in the room.
const SHUFFLES: usize = 60_000;
/// How far a shuffle's length may change with its starting point, in steps of `f32`.
const DRIFT_STEPS: f32 = 3.0;
/// How far behind the best attempt a seam may lie, and how far above a floor.
const NEAR_COLUMNS: i32 = 8;
const JUMP_ROWS: i32 = 5;
/// Matches to try in the real game, where an enemy may spoil them.
const TRIES: usize = 8;

const APPROACH: Style =
    Style { stride: 1, greed: 3.0, grain: 1.0, crowding: 0.05, thorough: true, patience: 3000 };

/// A run that comes to rest on the last `f32` before a wall.
pub struct Seam {
    pub column: i32,
    pub approach: Vec<Buttons>,
    pub end: Cursor,
}

/// To stand still in the room before a seam.
struct Halt {
    seam: f32,
    /// Of the floor.
    y: f32,
}

impl Aim for Halt {
    fn estimate(&self, state: &State) -> Option<f32> {
        let player = &state.player;
        let off = (player.x + 4.0 * player.vx - (self.seam - ROOM / 2.0)).abs()
            + (player.y - self.y).abs();
        Some(off / 4.0 + player.vx.abs())
    }

    fn is_reached(&self, state: &State) -> bool {
        let player = &state.player;
        let inside = (self.seam - ROOM + 1.0..=self.seam).contains(&player.x);
        inside && player.y == self.y && player.grounded && player.vx.abs() < DEAD_ZONE
    }
}

/// One tick on level ground, as x and speed. `None` if it leaves the room.
fn shuffle([x, mut vx]: [f32; 2], buttons: Buttons, seam: f32) -> Option<[f32; 2]> {
    let push = if buttons.has(Buttons::SPEED) { RUN_PUSH } else { WALK_PUSH };
    vx += push * (f32::from(buttons.has(Buttons::RIGHT)) - f32::from(buttons.has(Buttons::LEFT)));
    let vx = if vx.abs() < DEAD_ZONE { 0.0 } else { vx };
    (seam - ROOM < x + vx && x + vx <= seam).then_some([x + vx, vx * FRICTION])
}

/// Button sequences that take a resting player from `from` to rest exactly on the seam.
fn shuffles_to(seam: f32, from: f32, choices: &[Buttons]) -> Vec<Vec<Buttons>> {
    let mut links = vec![(0, Buttons::NONE)];
    let (mut open, mut seen) = (VecDeque::from([(0, [from, 0.0])]), FxHashSet::default());
    let mut rests = Vec::new();
    while let Some((index, at)) = open.pop_front().filter(|_| links.len() < SHUFFLES) {
        for &buttons in choices {
            let Some(next) = shuffle(at, buttons, seam) else { continue };
            if seen.insert(next.map(f32::to_bits)) {
                open.push_back((links.len(), next));
                // Where it would come to rest if left alone.
                let mut coasting =
                    std::iter::successors(Some(next), |&at| shuffle(at, Buttons::NONE, seam));
                rests.extend(coasting.find(|[_, vx]| *vx == 0.0).map(|[x, _]| (x, links.len())));
                links.push((index, buttons));
            }
        }
    }
    rests.sort_by(|a, b| a.0.total_cmp(&b.0));
    rests.dedup_by_key(|rest| rest.0);

    let play = |x: f32, index: usize, actions: &mut Vec<Buttons>| {
        let back =
            std::iter::successors(Some(index), |&at| Some(links[at].0)).take_while(|&at| at > 0);
        let mut pending: Vec<_> = back.map(|at| links[at].1).collect();
        let mut at = [x, 0.0];
        while let Some(buttons) = pending.pop().or((at[1] != 0.0).then_some(Buttons::NONE)) {
            at = shuffle(at, buttons, seam)?;
            actions.push(buttons);
        }
        Some(at[0])
    };
    let drift = DRIFT_STEPS * (seam - seam.next_down());
    let pairs = rests.iter().flat_map(|&(middle, first)| {
        let wanted = from + (seam - middle);
        let near = rests[rests.partition_point(|rest| rest.0 < wanted - drift)..].iter();
        near.take_while(move |rest| rest.0 <= wanted + drift).map(move |rest| (first, rest.1))
    });
    let exact = pairs.filter_map(|(first, second)| {
        let mut actions = Vec::new();
        let middle = play(from, first, &mut actions)?;
        (play(middle, second, &mut actions)? == seam).then_some(actions)
    });
    exact.take(TRIES).collect()
}

impl Planner<'_, '_> {
    /// The places to stand just before a seam, near the end of the best attempt. The furthest last.
    pub fn seam_spots(&self) -> Vec<Cell> {
        let (map, mut end) = (self.map, self.question.start(self.map));
        if self.question.no_glitch || self.question.hold > 1 {
            return Vec::new();
        }
        end.play(map, &self.attempt.0);
        let furthest = cell_of(end.player.x);
        let walls = (furthest - NEAR_COLUMNS..=furthest + 1)
            .filter(|&at| at > 0 && (at as u32).is_power_of_two());
        let cells = walls.flat_map(|wall| (0..map.height).map(move |row| [wall - 1, row]));
        let is_spot = |&[column, row]: &Cell| {
            let solid = |cell| map.tile(cell).is_solid();
            let walled = (row - JUMP_ROWS..=row).any(|row| solid([column + 1, row]));
            walled && is_floor(map.tile([column, row + 1]))
        };
        cells.filter(is_spot).collect()
    }

    /// A run that comes to rest on the seam beside a spot. It goes on from the seam before, if
    /// there is one, and otherwise leaves the best attempt where that first stands near the spot.
    pub fn reach_seam(&mut self, spot: Cell, before: Option<&Seam>) -> Option<Seam> {
        let (map, column) = (self.map, spot[0] + 1);
        let (mut cursor, mut taken) = (Cursor::start(map, self.question), Vec::new());
        let mut last_stand = (0, cursor.clone());
        for &buttons in &self.attempt.0 {
            cursor.step(map, buttons);
            taken.push(buttons);
            if cursor.state.player.grounded {
                last_stand = (taken.len(), cursor.clone());
                if cell_of(cursor.state.player.x) >= spot[0] - 1 {
                    break;
                }
            }
        }
        taken.truncate(last_stand.0);
        if let Some(before) = before.filter(|before| column - before.column <= NEAR_COLUMNS) {
            (taken, last_stand.1) = (before.approach.clone(), before.end.clone());
        }
        let seam = (edge(column) - HALF_WIDTH).next_down();
        let halt = Halt { seam, y: feet(spot)[1] };
        let mut aside = Planner::new(map, self.question, self.meter);
        let (mut approach, mut halted) = aside.search(&last_stand.1, &halt, &APPROACH)?;
        halted.step(map, Buttons::NONE);
        approach.push(Buttons::NONE);

        let (left, right, speed) = (Buttons::LEFT, Buttons::RIGHT, Buttons::SPEED);
        let choices = [Buttons::NONE, left, right, left | speed, right | speed];
        let choices = &choices[..if self.question.no_running { 3 } else { 5 }];
        shuffles_to(seam, halted.state.player.x, choices).into_iter().find_map(|shuffles| {
            let mut end = halted.clone();
            end.play(map, &shuffles);
            let arrived = end.state.player.x == seam && !self.question.has_failed(&end.state);
            arrived.then(|| Seam {
                column,
                approach: [&taken, &approach, &shuffles].map(Vec::as_slice).concat(),
                end,
            })
        })
    }
}
