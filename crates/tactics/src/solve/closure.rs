//! The proof that no win exists: visit every position that can ever arise.
//!
//! Healing has no cap, so there may be endlessly many. Let `enough` be more than any unit can lose
//! in a round. A unit that starts a round with that much can't die of wounds in it, and nothing
//! else in the rules looks at hit points, so all such amounts play that round alike. They are
//! merged into one, `MANY`. If the round takes `d` from such a unit, it goes on as every amount from
//! `enough - d` up. This finite game holds every real line and some unreal ones: if it has no win
//! there is none. If it has one, that may be unreal, so the search starts over with `enough` raised.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use super::budget::Meter;
use super::key::Key;
use super::turn::{Last, actors, each_step};
use crate::core::{Arena, State};

/// Stands for any amount from `enough` up. It is so far from those below that a round can't mix them.
const MANY: i16 = 10_000;
/// Where a round can change hit points by more than this, they are all kept exact.
const MAX_SWING: i32 = 1_000;
/// Up to here, exact amounts stay below `MANY / 2`.
const MAX_ENOUGH: i16 = 3_000;
const POLL_NODES: u64 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Open,
    NoWin,
    /// Nothing follows: the merged game has a win, or the budget ended in mid-step.
    MayWin,
    OutOfMemory,
}

pub(super) struct Closure<'a, const N: usize> {
    arena: &'a Arena,
    meter: &'a Meter<'a>,
    root: State<N>,
    enough: Option<i16>,
    /// Whether any amount was merged. Until then every line is real.
    has_merged: bool,
    seen: HashSet<Key>,
    waiting: Vec<(State<N>, Last)>,
    memory_bytes: usize,
    pub progress: Progress,
    pub nodes: u64,
    unreported: u64,
}

impl<'a, const N: usize> Closure<'a, N> {
    pub(super) fn new(
        arena: &'a Arena,
        meter: &'a Meter,
        root: &State<N>,
        memory_bytes: usize,
    ) -> Self {
        // Each unit attacks once a round, and an attack hits a unit once and makes it collide once.
        let blows = arena.units().map(|slot| arena.attack(arena.kinds[slot]) + arena.collision());
        let wounds = blows.map(i32::from).sum::<i32>() + i32::from(arena.worst_drain());
        let heals = arena.friends().len() as i32 * i32::from(arena.rules.healing.amount.0);
        let gains = heals + arena.aura.iter().fold(0, |most, &change| most.max(i32::from(change)));
        let is_merged = arena.rules.healing.max_hp.0 == 0 && wounds + gains <= MAX_SWING;
        let mut closure = Self {
            arena,
            meter,
            root: *root,
            enough: None,
            has_merged: false,
            seen: HashSet::new(),
            waiting: Vec::new(),
            memory_bytes,
            progress: Progress::Open,
            nodes: 0,
            unreported: 0,
        };
        closure.start(is_merged.then_some(wounds as i16 + 1));
        closure
    }

    fn start(&mut self, enough: Option<i16>) {
        let mut root = self.root;
        (self.progress, self.enough, self.has_merged) = (Progress::Open, enough, false);
        for hp in root.hp.iter_mut().filter(|hp| enough.is_some_and(|enough| **hp >= enough)) {
            (*hp, self.has_merged) = (MANY, true);
        }
        (self.seen, self.waiting) = (HashSet::new(), vec![(root, Last::NONE)]);
    }

    /// Works for about `nodes` more nodes.
    pub(super) fn advance(&mut self, nodes: u64) {
        let (arena, until) = (self.arena, self.nodes + nodes);
        while self.progress == Progress::Open && self.nodes < until {
            let Some((state, last)) = self.waiting.pop() else {
                self.progress = Progress::NoWin;
                break;
            };
            if self.end_turn(state).is_continue() {
                let _ = each_step(arena, &state, last, &mut |step| match actors(&step.state) {
                    0 => self.end_turn(step.state),
                    _ => self.add(step.state, step.last),
                });
            }
        }
        self.meter.spend(std::mem::take(&mut self.unreported));
        if self.progress == Progress::MayWin && self.has_merged {
            self.start(self.enough.map(|enough| 4 * enough).filter(|&more| more <= MAX_ENOUGH));
        } else if self.progress != Progress::Open {
            self.give_up(self.progress);
        }
    }

    /// Frees the memory.
    pub(super) fn give_up(&mut self, progress: Progress) {
        (self.progress, self.seen, self.waiting) = (progress, HashSet::new(), Vec::new());
    }

    /// One turn's end can stand for millions of positions, so the budget is asked within it.
    fn count(&mut self) -> ControlFlow<()> {
        self.nodes += 1;
        self.unreported += 1;
        if self.unreported < POLL_NODES || self.meter.spend(std::mem::take(&mut self.unreported)) {
            return Continue(());
        }
        self.progress = Progress::MayWin;
        Break(())
    }

    fn end_turn(&mut self, mut state: State<N>) -> ControlFlow<()> {
        self.count()?;
        state.end_turn(self.arena, &mut ());
        if state.enemies == 0 {
            self.progress = Progress::MayWin;
            return Break(());
        }
        if state.friends == 0 { Continue(()) } else { self.add_amounts(state, 0) }
    }

    /// Adds the start of a round, with every amount that the units from `slot` on may have.
    fn add_amounts(&mut self, mut state: State<N>, slot: usize) -> ControlFlow<()> {
        let Some(enough) = self.enough else { return self.add(state, Last::NONE) };
        let Some(slot) = (slot..self.arena.units().end).find(|&slot| state.hp[slot] >= enough)
        else {
            return self.add(state, Last::NONE);
        };
        self.has_merged = true;
        let was_many = state.hp[slot] > MANY / 2;
        let least = if was_many { enough + (state.hp[slot] - MANY) } else { enough };
        (least..enough).chain([MANY]).try_for_each(|hp| {
            state.hp[slot] = hp;
            self.add_amounts(state, slot + 1)
        })
    }

    fn add(&mut self, state: State<N>, last: Last) -> ControlFlow<()> {
        self.count()?;
        // A collection that grows holds its old self and one of twice the size for a moment.
        let peak = |capacity: usize, is_full: bool| capacity * if is_full { 3 } else { 1 };
        let keys = peak(self.seen.capacity(), self.seen.len() == self.seen.capacity());
        let states = peak(self.waiting.capacity(), self.waiting.len() == self.waiting.capacity());
        let bytes = keys * (size_of::<Key>() * 5 / 4) + states * size_of::<(State<N>, Last)>();
        if bytes > self.memory_bytes {
            self.progress = Progress::OutOfMemory;
            return Break(());
        }
        if self.seen.insert(Key::of(self.arena, &state)) {
            self.waiting.push((state, last));
        }
        Continue(())
    }
}
