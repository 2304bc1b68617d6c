//! Exploration, for levels that need something that no guide suggests.
//!
//! An archive keeps one game for each kind of situation met so far. Again and again, one of the
//! least tried is played on at random for a moment, and whatever is new joins the archive.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::aim::Aim;
use super::moves::{Cursor, Move, Pilot};
use super::{Furthest, Planner};
use crate::level::Kind;
use crate::sim::{Buttons, Form, State};

/// Moves in one random outing.
const OUTING: u32 = 24;
/// Bytes per entry outside its state.
const ENTRY_OVERHEAD: usize = 96;

struct Entry {
    cursor: Cursor,
    /// The last of the moves that led here.
    link: u32,
    tries: u32,
    /// What the guide and the crowding of its region make it pay.
    handicap: f32,
}

/// Hashes of a situation and of its region. A situation includes the body nearest to the player.
fn situation(cursor: &Cursor) -> (u64, u64) {
    let State { player, changes, bodies, tick, .. } = &cursor.state;
    let coarse = |value: f32, unit: f32| (value / unit + 4096.5) as u32;
    let useful = bodies.iter().filter(|body| body.kind != Kind::Fireball);
    let distance = |x: f32, y: f32| ((x - player.x).abs() + (y - player.y).abs()) as u32;
    let nearest = useful.min_by_key(|body| distance(body.x, body.y));
    let company = nearest.map(|body| {
        (body.kind, body.winged, body.heading, coarse(body.x, 24.0), coarse(body.y, 24.0))
    });
    let has = |kinds: &[Kind]| bodies.iter().any(|body| kinds.contains(&body.kind));
    let props = (has(&[Kind::Shell]), has(&[Kind::Berry, Kind::Ember]), has(&[Kind::Bullet]));
    let era = if cursor.awaits && player.grounded { tick % 100 / 20 } else { 0 };
    let place = (coarse(player.x, 12.0), coarse(player.y, 8.0), coarse(player.vx, 4.0));
    let stance = (player.boost / 3, player.grounded, player.vy > 0.0, player.height as u8);
    let region = (coarse(player.x, 32.0), coarse(player.y, 16.0), player.form, props);
    let hash = FxBuildHasher;
    (
        hash.hash_one((place, stance, player.form, changes.shape, company, props, era)),
        hash.hash_one(region),
    )
}

/// Changes a few of the buttons, so that a run or a jump tends to be kept up.
fn vary(buttons: Buttons, state: &State, random: &mut Random) -> Buttons {
    let player = &state.player;
    let mut steering = buttons.without(Buttons::JUMP);
    if random.random_ratio(1, 6) {
        let (left, right, speed) = (Buttons::LEFT, Buttons::RIGHT, Buttons::SPEED);
        steering = match random.random_range(0..12) {
            0..5 => right | speed,
            5..8 => left | speed,
            8 => right,
            9 => left,
            10 if player.form != Form::Small => Buttons::DOWN,
            _ => Buttons::NONE,
        };
    }
    let odds = if player.boost > 0 { 11 } else { 3 };
    if player.can_jump() && random.random_ratio(odds, 12) {
        steering | Buttons::JUMP
    } else {
        steering
    }
}

impl Planner<'_, '_> {
    /// A winning run, if exploring finds one. `pull` is how many tries one tick of the aim's
    /// estimate is worth.
    pub fn explore(
        &mut self,
        start: &Cursor,
        aim: &impl Aim,
        pull: f32,
        seed: u64,
    ) -> Option<Vec<Buttons>> {
        let mut random = Random::seed_from_u64(seed);
        let pilot = Pilot::new(self.map, self.question, 1 + (seed % 2) as u8);
        let mut cursor = start.clone();
        let mut furthest = Furthest::new(self.map, &cursor.state);
        let handicap = pull * aim.estimate(&cursor.state)?;
        let mut archive = vec![Entry { cursor: cursor.clone(), link: 0, tries: 0, handicap }];
        let mut links = vec![(0, Move::NONE)];
        let path = |links: &[(u32, Move)], last: u32| {
            let back =
                std::iter::successors(Some(last), |&at| (at > 0).then(|| links[at as usize].0));
            let moves: Vec<_> = back.map(|at| links[at as usize].1).collect();
            moves.iter().rev().flat_map(|step| step.actions()).collect::<Vec<_>>()
        };
        let (mut seen, mut crowds) = (FxHashSet::default(), FxHashMap::<u64, f32>::default());
        let rank = |entry: &Entry| Reverse(((entry.handicap + entry.tries as f32) * 64.0) as i64);
        let mut open = BinaryHeap::from([(rank(&archive[0]), 0)]);
        let mut bytes = 0;
        'outings: while let Some((_, index)) = open.pop() {
            let entry = &mut archive[index];
            entry.tries += 1;
            open.push((rank(entry), index));
            cursor.clone_from(&entry.cursor);
            let (mut link, mut needed) = (entry.link, links.len());
            let heading = if cursor.state.player.vx < 0.0 { Buttons::LEFT } else { Buttons::RIGHT };
            let mut buttons = heading | Buttons::SPEED;
            for _ in 0..OUTING {
                if !self.meter.spend() || bytes + size_of_val(&links[..]) > self.meter.room() {
                    break 'outings;
                }
                buttons = vary(buttons, &cursor.state, &mut random);
                if !pilot.may_jump(&cursor) {
                    buttons = buttons.without(Buttons::JUMP);
                }
                links.push((link, pilot.advance(&mut cursor, buttons)));
                link = links.len() as u32 - 1;
                if self.question.has_failed(&cursor.state) {
                    break;
                }
                if aim.is_reached(&cursor.state) {
                    return Some(path(&links, link));
                }
                if furthest.note(self.map, &cursor.state, link) {
                    needed = links.len();
                }
                let (situation, region) = situation(&cursor);
                if pilot.is_too_late(&cursor.state) {
                    break;
                }
                if seen.insert(situation)
                    && let Some(estimate) = aim.estimate(&cursor.state)
                {
                    let crowd = crowds.entry(region).or_default();
                    *crowd += 1.0;
                    let handicap = pull * estimate + crowd.sqrt();
                    archive.push(Entry { cursor: cursor.clone(), link, tries: 0, handicap });
                    open.push((rank(&archive[archive.len() - 1]), archive.len() - 1));
                    bytes += cursor.state.bytes() + ENTRY_OVERHEAD;
                    needed = links.len();
                }
            }
            links.truncate(needed);
        }
        self.keep(furthest, |link| path(&links, link));
        None
    }
}
