//! Everything about a game that changes.

use std::sync::Arc;

use super::physics::TICK_MS;
use super::tick::{Area, CANNON_PERIOD, Tick};
use super::{Body, Buttons, Form, Outcome, Player, Score};
use crate::level::{Cell, Map, Tile};

/// Which changeable cells have changed: a bit for each, shared between copies until one writes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    bits: Option<Arc<[u64]>>,
    /// A hash of the changes that alter where a player can go: broken bricks and found blocks.
    pub shape: u32,
}

impl Changes {
    #[inline]
    pub fn has(&self, slot: usize) -> bool {
        self.bits.as_ref().is_some_and(|bits| bits[slot / 64] >> (slot % 64) & 1 == 1)
    }

    /// Records a change. Cells outside the level never change.
    pub fn set(&mut self, map: &Map, cell: Cell) {
        if !map.contains(cell) {
            return;
        }
        let slot = map.slot(cell);
        let bits = self.bits.get_or_insert_with(|| vec![0; map.slot_count.div_ceil(64)].into());
        Arc::make_mut(bits)[slot / 64] |= 1 << (slot % 64);
        if map.tile(cell) == Tile::Brick || map.tile(cell).is_hidden() {
            self.shape ^= (slot as u32 + 1).wrapping_mul(0x9e37_79b1).rotate_left(slot as u32);
        }
    }
}

/// A game without its level, which is what planners copy.
#[derive(Debug)]
pub(crate) struct State {
    pub player: Player,
    pub bodies: Vec<Body>,
    pub changes: Changes,
    pub score: Score,
    pub outcome: Outcome,
    pub tick: u32,
    /// The last tick that the clock allows.
    pub last_tick: u32,
    pub freeze: u8,
    /// The active area of the previous tick.
    pub(super) area: Area,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { bodies: self.bodies.clone(), changes: self.changes.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let mut bodies = std::mem::take(&mut self.bodies);
        bodies.clone_from(&source.bodies);
        *self = Self { bodies, changes: source.changes.clone(), ..*source };
    }
}

impl State {
    pub fn new(map: &Map, form: Form, timer_seconds: u32) -> Self {
        let last_tick = (u64::from(timer_seconds) * 1000).wrapping_sub(1) / u64::from(TICK_MS);
        let mut state = Self {
            player: Player::new(map.start_point(), form),
            bodies: Vec::new(),
            changes: Changes::default(),
            score: Score::default(),
            outcome: Outcome::Running,
            tick: 0,
            last_tick: last_tick.try_into().unwrap_or(u32::MAX),
            freeze: 0,
            area: Area::EMPTY,
        };
        state.step(map, Buttons::NONE);
        state
    }

    pub fn step(&mut self, map: &Map, buttons: Buttons) {
        if self.outcome != Outcome::Running {
        } else if self.freeze > 0 {
            self.freeze -= 1;
        } else if self.tick == self.last_tick {
            self.outcome = Outcome::Timeout;
        } else {
            Tick::new(map, self).run(buttons);
        }
    }

    pub fn play(&mut self, map: &Map, actions: &[Buttons]) {
        actions.iter().for_each(|&buttons| self.step(map, buttons));
    }

    #[inline]
    pub fn tile(&self, map: &Map, cell: Cell) -> Tile {
        let tile = map.tile(cell);
        if tile.can_change() && self.changes.has(map.slot(cell)) { tile.changed() } else { tile }
    }

    /// The memory that a copy of this state takes at most, in bytes.
    pub fn bytes(&self) -> usize {
        const ALLOCATION: usize = 16;
        let own_bits = self.changes.bits.as_ref().filter(|bits| Arc::strong_count(bits) == 1);
        size_of::<Self>()
            + (self.bodies.capacity() * size_of::<Body>() + ALLOCATION)
            + own_bits.map_or(0, |bits| 8 * bits.len() + 2 * ALLOCATION)
    }

    /// All that bears on whether the game can still be won. Equal keys have equal futures.
    pub fn exact_key(&self) -> Vec<u32> {
        let timed = self.last_tick != u32::MAX;
        let clock = if timed { self.tick } else { self.tick % CANNON_PERIOD };
        let mut key = vec![clock, self.freeze.into(), self.bodies.len() as u32];
        key.extend(self.area.edges().map(|edge| edge as u32));
        key.extend(self.player.exact_key());
        key.extend(self.bodies.iter().flat_map(Body::exact_key));
        let words = self.changes.bits.iter().flat_map(|bits| bits.iter());
        key.extend(words.flat_map(|word| [*word as u32, (word >> 32) as u32]));
        key
    }
}
