//! The exhaustive search: is there a win within so many rounds?
//!
//! It goes depth first, an action at a time. Every thread starts from the root, and the shared
//! [`Table`] deals out the subtrees: whoever claims a position first searches it.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::bound::Bound;
use super::key::Key;
use super::table::Table;
use super::turn::{Last, actors, each_step};
use super::win::{Loss, Scale};
use crate::Action;
use crate::core::{Arena, State};
use crate::event::Ideas;

/// Nodes between two calls of the poll.
const POLL_NODES: u64 = 512;
/// Actions near the root that every thread enters, so that there are enough subtrees to deal out.
const SHARED_PLIES: usize = 2;

/// Hears how many nodes were searched since its last call, and tells whether to go on.
pub(super) type Poll<'a> = &'a mut dyn FnMut(u64) -> bool;

/// What all the threads of one search share.
pub(super) struct Pass<'a> {
    table: &'a Table,
    forbidden: Ideas,
    shared_plies: usize,
    /// With a scale, the search goes on after a win, for one that loses less.
    scale: Option<&'a Scale>,
    /// A win must lose less than this. At zero the search is over.
    limit: AtomicU32,
    best: Mutex<Option<Vec<Action>>>,
}

impl<'a> Pass<'a> {
    /// A search for any win. The table must be fresh or cleared.
    pub(super) fn new(table: &'a Table, threads: usize) -> Self {
        Self {
            table,
            forbidden: Ideas::default(),
            shared_plies: if threads > 1 { SHARED_PLIES } else { 0 },
            scale: None,
            limit: AtomicU32::new(u32::MAX),
            best: Mutex::new(None),
        }
    }

    /// Only wins in which none of these occur.
    pub(super) fn without(self, forbidden: Ideas) -> Self {
        Self { forbidden, ..self }
    }

    /// The win that loses least, if that is less than `loss`.
    pub(super) fn beating(self, scale: &'a Scale, loss: Loss) -> Self {
        Self { scale: Some(scale), limit: AtomicU32::new(loss.rank()), ..self }
    }

    /// Makes every thread give up.
    #[cfg(feature = "threads")]
    pub(super) fn abandon(&self) {
        self.limit.store(0, Relaxed);
    }

    pub(super) fn into_win(self) -> Option<Vec<Action>> {
        self.best.into_inner().expect("no thread panicked")
    }
}

/// One thread's side of the search.
pub(super) struct Prover<'a> {
    arena: &'a Arena,
    bound: Bound<'a>,
    line: Vec<Action>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(arena: &'a Arena, cache_bytes: usize) -> Self {
        Self { arena, bound: Bound::new(arena, cache_bytes), line: Vec::new() }
    }

    /// Whether this thread did all of its part. A win, if any, is in the pass.
    pub(super) fn run<const N: usize>(
        &mut self,
        pass: &Pass,
        root: &State<N>,
        rounds: u32,
        poll: Poll,
    ) -> bool {
        self.line.clear();
        let is_complete = self.visit(pass, root, rounds, Last::NONE, poll).is_continue();
        poll(std::mem::take(&mut self.bound.work));
        is_complete
    }

    /// Whether the cheap bounds leave hope.
    pub(super) fn may_win<const N: usize>(&mut self, state: &State<N>, rounds: u32) -> bool {
        self.bound.may_win(state, rounds)
    }

    fn visit<const N: usize>(
        &mut self,
        pass: &Pass,
        state: &State<N>,
        rounds: u32,
        last: Last,
        poll: Poll,
    ) -> ControlFlow<()> {
        let arena = self.arena;
        self.bound.work += 1;
        if self.bound.work >= POLL_NODES
            && (!poll(std::mem::take(&mut self.bound.work)) || pass.limit.load(Relaxed) == 0)
        {
            return Break(());
        }

        // 1. Leave a position that can't win in time, can't lose less, or is someone else's.
        let loses_too_much =
            |scale: &Scale| scale.least(arena, state, rounds).rank() >= pass.limit.load(Relaxed);
        if pass.scale.is_some_and(loses_too_much) {
            return Continue(());
        }
        let actors = actors(state);
        if actors > 0 {
            let is_shared = self.line.len() < pass.shared_plies;
            if !self.bound.may_win(state, rounds)
                || !is_shared && !pass.table.claim(Key::of(arena, state), rounds, actors)
                || rounds == 1 && !self.bound.may_win_now(state)
            {
                return Continue(());
            }
        }

        // 2. End the turn here.
        if rounds > 1 || self.bound.may_finish(state) {
            let (mut next, mut ideas) = (*state, Ideas::default());
            next.end_turn(arena, &mut ideas);
            if !ideas.meets(pass.forbidden) {
                self.line.push(Action::EndTurn);
                if next.enemies == 0 {
                    self.record(pass, &next)?;
                } else if rounds > 1 && next.friends != 0 {
                    self.visit(pass, &next, rounds - 1, Last::NONE, poll)?;
                }
                self.line.pop();
            }
        }

        // 3. Or act.
        if actors == 0 {
            return Continue(());
        }
        each_step(arena, state, last, &mut |step| {
            if !step.ideas.meets(pass.forbidden) {
                self.line.push(step.action);
                self.visit(pass, &step.state, rounds, step.last, poll)?;
                self.line.pop();
            }
            Continue(())
        })
    }

    fn record<const N: usize>(&self, pass: &Pass, end: &State<N>) -> ControlFlow<()> {
        let rank = pass.scale.map_or(0, |scale| scale.loss(self.arena, end).rank());
        let mut best = pass.best.lock().expect("no thread panicked");
        if rank < pass.limit.fetch_min(rank, Relaxed) {
            *best = Some(self.line.clone());
        }
        if rank == 0 { Break(()) } else { Continue(()) }
    }
}
