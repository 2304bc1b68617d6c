//! What changes in a game, and moving.

use super::Arena;
use super::grid::{flood, leaps, neighbours, path, rays};
use crate::event::Observer;
use crate::{Cell, Event, Kind};

/// Where a slot is whose unit has died, or that never had one.
const NOWHERE: Cell = Cell(u8::MAX);

/// A friend's remaining actions, and for how many turns it is disarmed, this one included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Status(pub u8);

impl Status {
    const MOVE: u8 = 1;
    const ATTACK: u8 = 2;
    pub(crate) const MAX_DISARMED: u8 = 63;

    #[inline]
    pub(crate) fn new(can_move: bool, can_attack: bool, disarmed: u8) -> Self {
        let turns = disarmed.min(Self::MAX_DISARMED);
        Self(u8::from(can_move) * Self::MOVE + u8::from(can_attack) * Self::ATTACK + (turns << 2))
    }

    #[inline]
    pub(crate) fn can_move(self) -> bool {
        self.0 & Self::MOVE != 0
    }

    #[inline]
    pub(crate) fn can_attack(self) -> bool {
        self.0 & Self::ATTACK != 0
    }

    #[inline]
    pub(crate) fn can_act(self) -> bool {
        self.0 & (Self::MOVE | Self::ATTACK) != 0
    }

    #[inline]
    pub(crate) fn disarmed(self) -> u8 {
        self.0 >> 2
    }

    /// Gives up the actions left.
    pub(crate) fn forfeit(&mut self) {
        self.0 &= !(Self::MOVE | Self::ATTACK);
    }

    #[inline]
    pub(super) fn spend_attack(&mut self) {
        self.0 &= !Self::ATTACK;
    }
}

/// A position with room for `N` units. Between actions, a slot is alive exactly if its `hp` is
/// above zero, and a dead slot has no cell and no status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State<const N: usize> {
    pub mountains: u64,
    pub friends: u64,
    pub enemies: u64,
    pub cells: [Cell; N],
    pub hp: [i16; N],
    pub status: [Status; N],
}

impl<const N: usize> State<N> {
    pub(crate) fn empty(mountains: u64) -> Self {
        let (cells, hp, status) = ([NOWHERE; N], [0; N], [Status(0); N]);
        Self { mountains, friends: 0, enemies: 0, cells, hp, status }
    }

    pub(crate) fn place(&mut self, arena: &Arena, slot: usize, at: Cell, hp: i16, status: Status) {
        (self.cells[slot], self.hp[slot], self.status[slot]) = (at, hp, status);
        *self.side(arena, slot) |= at.bit();
    }

    /// The same position with room for `M` units, which must be enough.
    pub(crate) fn resized<const M: usize>(&self, arena: &Arena) -> State<M> {
        let mut state = State::empty(self.mountains);
        for slot in arena.units().filter(|&slot| self.is_alive(slot)) {
            state.place(arena, slot, self.cells[slot], self.hp[slot], self.status[slot]);
        }
        state
    }

    #[inline]
    pub(crate) fn is_alive(&self, slot: usize) -> bool {
        self.hp[slot] > 0
    }

    #[inline]
    pub(crate) fn occupied(&self) -> u64 {
        self.friends | self.enemies
    }

    /// The slot of the unit on a cell, which must hold one.
    #[inline]
    pub(crate) fn slot_at(&self, cell: Cell) -> usize {
        // Without an early exit this is a few vector instructions and no branch.
        let matches = self.cells.iter().zip(0u8..).map(|(&at, slot)| u8::from(at == cell) * slot);
        usize::from(matches.fold(0, u8::wrapping_add)) % N
    }

    /// The cells that a unit may step on.
    #[inline]
    pub(crate) fn open(&self, arena: &Arena, slot: usize) -> u64 {
        !(self.occupied() | self.mountains | arena.closed(arena.kinds[slot]))
    }

    /// Where a unit can move, its own cell included.
    #[inline]
    pub(crate) fn destinations(&self, arena: &Arena, slot: usize) -> u64 {
        flood(self.cells[slot].bit(), self.open(arena, slot), arena.range(arena.kinds[slot]))
    }

    /// The cells that a tank's shot passes over.
    #[inline]
    pub(crate) fn clear(&self, arena: &Arena) -> u64 {
        !(self.occupied() | self.mountains | arena.oceans | arena.swamps)
    }

    /// What a unit can aim at.
    #[inline]
    pub(crate) fn targets(&self, arena: &Arena, slot: usize) -> u64 {
        let from = self.cells[slot].bit();
        match arena.kinds[slot] {
            Kind::Tank => rays(from, self.clear(arena)),
            Kind::Fighter => leaps(from),
            Kind::Soldier | Kind::Bee | Kind::Hydralisk => neighbours(from),
        }
    }

    /// Spends a unit's move on one of its destinations.
    #[inline]
    pub(crate) fn walk(&mut self, arena: &Arena, slot: usize, to: Cell, seen: &mut impl Observer) {
        seen.event(|| Event::Moved {
            unit: slot,
            path: path(self.cells[slot], to, self.open(arena, slot)),
        });
        self.status[slot].0 &= !Status::MOVE;
        self.relocate(arena, slot, to);
    }

    #[inline]
    pub(super) fn relocate(&mut self, arena: &Arena, slot: usize, to: Cell) {
        let from = std::mem::replace(&mut self.cells[slot], to);
        *self.side(arena, slot) ^= from.bit() ^ to.bit();
    }

    #[inline]
    pub(super) fn remove(&mut self, arena: &Arena, slot: usize) {
        *self.side(arena, slot) ^= self.cells[slot].bit();
        (self.cells[slot], self.hp[slot], self.status[slot]) = (NOWHERE, 0, Status(0));
    }

    #[inline]
    fn side(&mut self, arena: &Arena, slot: usize) -> &mut u64 {
        if arena.is_friend(slot) { &mut self.friends } else { &mut self.enemies }
    }
}
