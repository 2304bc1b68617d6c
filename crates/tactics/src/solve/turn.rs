//! The actions worth trying in a position.
//!
//! Two reductions lose no outcome of a turn:
//!
//! - An action that changes nothing but spends itself is left out, since the turn can end anyway.
//! - Two actions whose footprints (the cells that they read or write) are disjoint give the same
//!   position in either order, so only the order in which the smaller cell acts first is kept.
//!
//! The second stays sound when a search enters each position only once, by whichever action. Of
//! all the actions that lead to a position, take the one whose actor has the largest cell. Had it
//! been left out after some other action, that other one would lead there too, from a larger cell.

use std::ops::ControlFlow;

use crate::core::grid::{Direction, cells, flood, neighbours};
use crate::core::{Arena, State};
use crate::event::Ideas;
use crate::{Action, Cell, Kind};

/// What the reduction needs to know of the previous action.
#[derive(Clone, Copy)]
pub(crate) struct Last {
    actor: Cell,
    footprint: u64,
}

impl Last {
    /// No previous action: nothing is left out for its sake.
    pub(crate) const NONE: Self = Self { actor: Cell(0), footprint: 0 };

    /// Whether the unit on `from` has actions that were to be taken before this one.
    #[inline]
    fn yields_to(self, from: Cell) -> bool {
        from < self.actor && from.bit() & self.footprint == 0
    }
}

/// An action and what it leads to.
pub(crate) struct Step<const N: usize> {
    pub action: Action,
    pub state: State<N>,
    pub ideas: Ideas,
    pub last: Last,
}

/// Visits every friend's attacks, and then their moves.
#[inline]
pub(crate) fn each_step<const N: usize>(
    arena: &Arena,
    state: &State<N>,
    last: Last,
    visit: &mut impl FnMut(&Step<N>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    arena.friends().try_for_each(|slot| each_attack(arena, state, slot, last, visit))?;
    arena.friends().try_for_each(|slot| each_move(arena, state, slot, last, visit))
}

#[inline]
pub(crate) fn each_attack<const N: usize>(
    arena: &Arena,
    state: &State<N>,
    slot: usize,
    last: Last,
    visit: &mut impl FnMut(&Step<N>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if !state.status[slot].can_attack() {
        return ControlFlow::Continue(());
    }
    let (from, kind, units) = (state.cells[slot], arena.kinds[slot], state.occupied());
    let useful = match kind {
        Kind::Fighter => units | neighbours(units),
        Kind::Tank => units | state.mountains,
        _ => units,
    };
    for target in cells(state.targets(arena, slot) & useful) {
        let pushed = |way: Direction, cell: u64| cell | way.step(cell & units);
        let reached = match kind {
            Kind::Fighter => {
                Direction::ALL.iter().fold(0, |all, &way| all | pushed(way, way.step(target.bit())))
            }
            Kind::Tank => {
                let way = Direction::between(from, target);
                way.ray(from.bit(), !target.bit()) | pushed(way, target.bit())
            }
            _ => 0,
        };
        let footprint = from.bit() | target.bit() | reached;
        if last.yields_to(from) && footprint & last.footprint == 0 {
            continue;
        }
        let (action, last) = (Action::Attack { from, target }, Last { actor: from, footprint });
        let mut step = Step { action, state: *state, ideas: Ideas::default(), last };
        step.state.attack(arena, slot, target, &mut step.ideas);
        visit(&step)?;
    }
    ControlFlow::Continue(())
}

#[inline]
pub(crate) fn each_move<const N: usize>(
    arena: &Arena,
    state: &State<N>,
    slot: usize,
    last: Last,
    visit: &mut impl FnMut(&Step<N>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if !state.status[slot].can_move() {
        return ControlFlow::Continue(());
    }
    let (from, open) = (state.cells[slot], state.open(arena, slot));
    let range = arena.range(arena.kinds[slot]);
    let mut wanted = flood(from.bit(), open, range) & !from.bit();
    if last.yields_to(from) {
        wanted &= !flood(from.bit(), open & !last.footprint, range);
    }
    if wanted == 0 {
        return ControlFlow::Continue(());
    }
    // A move's footprint is one shortest path, grown here a ring at a time.
    let mut paths = [0; 64];
    paths[from.index()] = from.bit();
    let mut reached = from.bit();
    while wanted & !reached != 0 {
        let ring = neighbours(reached) & open & !reached;
        for to in cells(ring) {
            let footprint = paths[Cell::first(neighbours(to.bit()) & reached).index()] | to.bit();
            paths[to.index()] = footprint;
            if wanted & to.bit() != 0 {
                let (action, last) = (Action::Move { from, to }, Last { actor: from, footprint });
                let mut step = Step { action, state: *state, ideas: Ideas::default(), last };
                step.state.walk(arena, slot, to, &mut ());
                visit(&step)?;
            }
        }
        reached |= ring;
    }
    ControlFlow::Continue(())
}

/// How many friends have an action left.
#[inline]
pub(crate) fn actors<const N: usize>(state: &State<N>) -> u32 {
    u32::from(state.status.iter().map(|status| u8::from(status.can_act())).sum::<u8>())
}
