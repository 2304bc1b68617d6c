//! How much work a planner may do.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const DEFAULT_MEMORY: usize = 512 << 20;
/// Nodes between looks at the clock and the stop flag.
const POLL_INTERVAL: u64 = 256;

/// A limit on a planner's work. A node is one move tried, or one box of the bound advanced.
#[derive(Clone, Debug)]
pub struct Budget {
    nodes: u64,
    time: Option<Duration>,
    memory: usize,
    stop: Option<Arc<AtomicBool>>,
}

impl Budget {
    /// So many nodes. It gives the same result every time, and never reads the clock.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes, time: None, memory: DEFAULT_MEMORY, stop: None }
    }

    /// So much time, counted from the start of each call.
    pub fn time(time: Duration) -> Self {
        Self::nodes(u64::MAX).with_time(time)
    }

    /// Also ends after so much time.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Keeps the searches and the bound within so many bytes, in place of 512 MB.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Also ends once the flag is set.
    #[must_use]
    pub fn with_stop(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Some(flag), ..self }
    }
}

/// A move that a search has just tried.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Nodes spent so far.
    pub nodes: u64,
    /// The player's feet before the move, in pixels.
    pub from: [f32; 2],
    /// The player's feet after it.
    pub to: [f32; 2],
}

/// A budget being spent.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    deadline: Option<Instant>,
    next_poll: u64,
    stopped: bool,
    /// The count of nodes at which the present piece of work must end.
    limit: u64,
    pub nodes: u64,
    pub observer: Option<&'a mut dyn FnMut(Progress)>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        let deadline = budget.time.and_then(|time| Instant::now().checked_add(time));
        let limit = budget.nodes;
        Self { budget, deadline, next_poll: 0, stopped: false, limit, nodes: 0, observer: None }
    }

    /// Counts a node. Returns whether there was budget for it.
    #[inline]
    pub fn spend(&mut self) -> bool {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        let allowed = !self.stopped && self.nodes < self.limit;
        self.nodes += u64::from(allowed);
        allowed
    }

    fn poll(&mut self) {
        self.next_poll = self.nodes + POLL_INTERVAL;
        self.stopped |= self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.budget.stop.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed));
    }

    pub fn is_spent(&mut self) -> bool {
        self.poll();
        self.stopped || self.nodes >= self.limit
    }

    /// Does a piece of work that may spend at most `nodes` of what is left.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.limit;
        self.limit = outer.min(self.nodes.saturating_add(nodes));
        let result = work(self);
        self.limit = outer;
        result
    }

    /// The bytes that one structure may fill. Growing it can briefly take twice as much.
    pub fn room(&self) -> usize {
        self.budget.memory / 3
    }
}
