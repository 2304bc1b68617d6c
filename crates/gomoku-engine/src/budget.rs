//! How much work a search may do, and the meter that holds it to that.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Nodes between two looks at the clock and the stop flag: about half a millisecond.
const CHECK_INTERVAL: u64 = 512;
/// A game clock is spread over this many more moves.
const MOVES_TO_PLAN_FOR: u32 = 18;
/// How far past its share of the game clock one move may run.
const MAX_OVERRUN: u32 = 3;

/// Limits on a search. It ends at the first that it meets; by default there is none.
///
/// Without a time limit the clock is never read, and one thread gives the same result every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    time: Option<Duration>,
    /// No new iteration starts after this, unless the best move is in doubt.
    aim: Option<Duration>,
    nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
}

fn least<T: Ord>(old: Option<T>, new: Option<T>) -> Option<T> {
    old.into_iter().chain(new).min()
}

impl Budget {
    /// No limit: the search runs until it is stopped or has nothing left to learn.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// At most this much time.
    pub fn with_time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: least(self.time, time.into()), ..self }
    }

    /// At most about this many positions on each thread.
    pub fn with_nodes(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { nodes: least(self.nodes, nodes.into()), ..self }
    }

    /// At most this many iterations of the alpha-beta search. The solvers ignore it.
    pub fn with_depth(self, depth: impl Into<Option<u32>>) -> Self {
        Self { depth: least(self.depth, depth.into()), ..self }
    }

    /// A fair share of a game clock that shows `remaining` and gains `increment` with each move.
    pub fn with_clock(self, remaining: Duration, increment: Duration) -> Self {
        let share = (remaining / MOVES_TO_PLAN_FOR).saturating_add(increment);
        let most = share.saturating_mul(MAX_OVERRUN).min(remaining / 3);
        // An iteration takes about as long as all before it, so half the share is the last start.
        Self { aim: least(self.aim, Some(share / 2)), ..self.with_time(most) }
    }
}

impl Budget {
    #[cfg(all(test, feature = "threads"))]
    pub(crate) fn time(self) -> Option<Duration> {
        self.time
    }

    /// The budget for each of several searches that share this one.
    pub(crate) fn divided(self, parts: u32) -> Self {
        let parts = parts.max(1);
        let part = |time: Option<Duration>| time.map(|time| time / parts);
        let nodes = self.nodes.map(|nodes| nodes / u64::from(parts));
        Self { time: part(self.time), aim: part(self.aim), nodes, ..self }
    }
}

/// Counts one thread's nodes, and says when to stop.
#[derive(Clone)]
pub(crate) struct Meter<'a> {
    budget: Budget,
    started: Option<Instant>,
    stop: &'a AtomicBool,
    nodes: u64,
    next_check: u64,
    spent: bool,
}

impl<'a> Meter<'a> {
    pub fn start(budget: Budget, stop: &'a AtomicBool) -> Self {
        let started = budget.time.map(|_| Instant::now());
        Self { budget, started, stop, nodes: 0, next_check: 0, spent: false }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline]
    pub fn count_node(&mut self) {
        self.nodes += 1;
    }

    /// Counts the nodes of a search that had a meter of its own.
    pub fn count_nodes(&mut self, nodes: u64) {
        (self.nodes, self.next_check) = (self.nodes + nodes, 0);
    }

    /// Whether the budget has run out. Once true, it stays true.
    #[inline]
    pub fn is_spent(&mut self) -> bool {
        if self.nodes >= self.next_check {
            self.check();
        }
        self.spent
    }

    /// Lets the next `nodes` nodes pass whatever the budget says.
    pub fn grant(&mut self, nodes: u64) {
        self.next_check = self.nodes + nodes;
    }

    /// Whether a game clock advises against another iteration. `doubt` stretches its share.
    pub fn is_past_aim(&self, doubt: f32) -> bool {
        let aim = self.budget.aim.zip(self.started);
        aim.is_some_and(|(aim, started)| {
            started.elapsed().as_secs_f32() > aim.as_secs_f32() * doubt
        })
    }

    /// Runs `work` on at most `nodes` of what is left.
    pub fn lend<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let budget = self.budget.with_nodes(self.nodes.saturating_add(nodes));
        let mut lent = Self { budget, next_check: 0, ..self.clone() };
        let result = work(&mut lent);
        self.count_nodes(lent.nodes - self.nodes);
        result
    }

    #[cold]
    fn check(&mut self) {
        let limit = self.budget.nodes.unwrap_or(u64::MAX);
        let deadline = self.budget.time.zip(self.started);
        self.spent |= self.nodes >= limit
            || self.stop.load(Ordering::Relaxed)
            || deadline.is_some_and(|(time, started)| started.elapsed() >= time);
        self.next_check = limit.min(self.nodes + CHECK_INTERVAL);
    }

    /// The time that is left, for another search that runs under this meter.
    pub fn remaining(&self) -> Budget {
        let time =
            self.budget.time.zip(self.started).map(|(time, at)| time.saturating_sub(at.elapsed()));
        Budget::unlimited().with_time(time).with_depth(self.budget.depth)
    }
}
