//! Admissible bounds: each says "no" only where no win is possible in the rounds left.
//!
//! From cheap to dear: a count of hit points against damage; for the last round, a
//! [sketch](sketch) of it with the friends anywhere at all, which is cached; and a sketch with the
//! friends where they can really get to.

mod sketch;

use self::sketch::Sketch;
use super::key::Key;
use crate::core::grid::{cells, flood};
use crate::core::{Arena, State};
use crate::{Cell, Kind};

/// Sketches that one question may look at before the answer is "perhaps".
const FUEL: u32 = 20_000;

pub(super) struct Bound<'a> {
    arena: &'a Arena,
    /// For a bee and a hydralisk on each cell, the most that swamps can take after its move.
    drain: [[i16; 64]; 2],
    worst_drain: i16,
    /// Answers for sketches with the friends anywhere: 63 bits of key and one of answer.
    cache: Vec<u64>,
    fuel: u32,
    /// Sketches looked at, for the owner to count and reset.
    pub work: u64,
}

impl<'a> Bound<'a> {
    pub(super) fn new(arena: &'a Arena, cache_bytes: usize) -> Self {
        let drain = [Kind::Bee, Kind::Hydralisk].map(|kind| {
            std::array::from_fn(|index| {
                let reach = flood(1 << index, !arena.closed(kind), arena.range(kind));
                cells(reach).fold(0, |worst: i16, cell| worst.max(-arena.aura[cell.index()]))
            })
        });
        let cache = vec![0; 1 << (cache_bytes / size_of::<u64>()).max(1).ilog2()];
        Self { arena, drain, worst_drain: arena.worst_drain(), cache, fuel: 0, work: 0 }
    }

    /// The cheap tests.
    #[inline]
    pub(super) fn may_win<const N: usize>(&mut self, state: &State<N>, rounds: u32) -> bool {
        self.damage_suffices(state, rounds) && (rounds > 1 || self.sketch(state, true))
    }

    /// The dear test, for the last round.
    #[inline]
    pub(super) fn may_win_now<const N: usize>(&mut self, state: &State<N>) -> bool {
        self.sketch(state, false)
    }

    fn sketch<const N: usize>(&mut self, state: &State<N>, anywhere: bool) -> bool {
        self.fuel = FUEL;
        Sketch::of(self.arena, state, anywhere).is_none_or(|sketch| self.explore(&sketch))
    }

    /// Whether every enemy may die if the turn ends here.
    #[inline]
    pub(super) fn may_finish<const N: usize>(&self, state: &State<N>) -> bool {
        let alive = self.arena.enemies().filter(|&slot| state.is_alive(slot));
        self.may_perish(
            alive.map(|slot| (self.arena.kinds[slot], state.cells[slot], state.hp[slot])),
        )
    }

    /// After the player's turn an enemy is hurt only by swamps, and by a friend that a hydralisk
    /// pushes into it. The last hydralisk to attack must itself die of the swamps alone.
    #[inline]
    fn may_perish(&self, enemies: impl Iterator<Item = (Kind, Cell, i16)>) -> bool {
        let (mut lacking, mut pushes, mut last_pusher_dies) = (0, 0, false);
        for (kind, at, hp) in enemies {
            if self.worst_drain == 0 {
                return false;
            }
            let pushes_friends = kind == Kind::Hydralisk;
            let drain = self.drain[usize::from(pushes_friends)][at.index()];
            lacking += i32::from((hp - drain).max(0));
            pushes += i32::from(pushes_friends);
            last_pusher_dies |= pushes_friends && drain > 0;
        }
        lacking == 0 || last_pusher_dies && lacking <= pushes * i32::from(self.arena.collision())
    }

    /// The most that one attack takes from one enemy, short of drowning it.
    #[inline]
    fn most_on_one(&self, kind: Kind) -> i32 {
        let (attack, collision) = (self.arena.attack(kind), self.arena.collision());
        i32::from(match kind {
            Kind::Tank => attack + collision,
            Kind::Fighter => attack.max(collision),
            _ => attack,
        })
    }

    /// Counts the enemies' hit points against the most that all the attacks left can take.
    /// An enemy that can drown counts as one.
    #[inline]
    fn damage_suffices<const N: usize>(&self, state: &State<N>, rounds: u32) -> bool {
        let (arena, rounds) = (self.arena, rounds as i32);
        let collision = i32::from(arena.collision());
        let mut lacking = 0;
        for slot in arena.units().filter(|&slot| state.is_alive(slot)) {
            let kind = arena.kinds[slot];
            let attack = i32::from(arena.attack(kind));
            let attacks = rounds - 1 + i32::from(is_armed(arena, state, slot));
            let hp = || {
                let hp = i32::from(state.hp[slot]) - rounds * i32::from(self.worst_drain);
                hp.clamp(0, if arena.deadly(kind) == 0 { i32::MAX } else { 1 })
            };
            lacking += match kind {
                Kind::Soldier => -attacks * attack,
                Kind::Tank => -attacks * (attack + 2 * collision).max(1),
                Kind::Fighter => -attacks * (attack + 8 * collision.max(1)),
                Kind::Bee => hp(),
                Kind::Hydralisk => hp() - (rounds - i32::from(self.worst_drain == 0)) * collision,
            };
        }
        lacking <= 0
    }

    /// Whether any play of a sketch ends with every enemy dead.
    fn explore(&mut self, sketch: &Sketch) -> bool {
        self.work += 1;
        if self.may_perish(sketch.foes()) || self.fuel == 0 {
            return true;
        }
        self.fuel -= 1;
        let Some(musts) = sketch.must_touch(self) else { return false };
        // With one attack left, trying it is cheaper than looking it up.
        if sketch.attacks() > 1 && !self.may_win_from_anywhere(sketch, &musts) {
            return false;
        }
        sketch.attacks() > 1 && sketch.is_anywhere() || sketch.try_attacks(self, &musts)
    }

    fn may_win_from_anywhere(&mut self, sketch: &Sketch, musts: &sketch::Musts) -> bool {
        let key = sketch
            .foes()
            .fold(Key::new(sketch.arsenal()), |key, (kind, at, hp)| key.with(kind, at, hp as u64));
        let (index, check) = key.locate(0, self.cache.len());
        if self.cache[index] | 1 != check | 1 {
            let answer = sketch.anywhere().try_attacks(self, musts);
            self.cache[index] = check & !1 | u64::from(answer);
        }
        self.cache[index] & 1 == 1
    }
}

/// Whether a friend may yet attack in this turn.
#[inline]
fn is_armed<const N: usize>(arena: &Arena, state: &State<N>, slot: usize) -> bool {
    let status = state.status[slot];
    status.can_attack() || arena.rules.healing.rearms && status.disarmed() > 0
}
