//! How much work a search may do.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Limits on one search. With nodes alone and one thread, every run gives the same result and the
/// clock is never read.
#[derive(Clone, Debug)]
pub struct Budget {
    time: Option<Duration>,
    nodes: Option<u64>,
    pub(super) threads: usize,
    pub(super) memory_bytes: usize,
    stop: Option<Arc<AtomicBool>>,
}

impl Budget {
    /// The memory that a search may use unless told otherwise, in megabytes.
    pub const DEFAULT_MEMORY_MB: usize = 512;

    /// One thread, and no limit but memory. Such a search may not end until it is stopped.
    pub fn unlimited() -> Self {
        let memory_bytes = Self::DEFAULT_MEMORY_MB << 20;
        Self { time: None, nodes: None, threads: 1, memory_bytes, stop: None }
    }

    /// One thread for this long.
    pub fn time(time: Duration) -> Self {
        Self::unlimited().with_time(time)
    }

    /// One thread for about this many positions.
    pub fn nodes(nodes: u64) -> Self {
        Self::unlimited().with_nodes(nodes)
    }

    /// Sets the time limit.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Sets the node limit.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Sets the number of threads. Without the `threads` feature there is always one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: if cfg!(feature = "threads") { threads.max(1) } else { 1 }, ..self }
    }

    /// Sets the memory limit, which is at least 1 MB.
    #[must_use]
    pub fn with_memory_mb(self, megabytes: usize) -> Self {
        Self { memory_bytes: megabytes.max(1).saturating_mul(1 << 20), ..self }
    }

    /// Sets a flag that ends the search soon after it is raised.
    #[must_use]
    pub fn with_stop(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Roughly the most nodes that the budget allows, for sizing tables.
    pub(super) fn most_nodes(&self) -> u64 {
        const NODES_PER_THREAD_SECOND: f64 = 8e6;
        let rate = NODES_PER_THREAD_SECOND * self.threads as f64;
        let in_time = self.time.map_or(u64::MAX, |time| (time.as_secs_f64() * rate) as u64);
        in_time.min(self.nodes.unwrap_or(u64::MAX))
    }
}

/// Counts the work of all threads against a budget.
pub(super) struct Meter<'a> {
    budget: &'a Budget,
    nodes: AtomicU64,
    max_nodes: u64,
    deadline: Option<Instant>,
}

impl<'a> Meter<'a> {
    pub(super) fn start(budget: &'a Budget) -> Self {
        let deadline = budget.time.and_then(|time| Instant::now().checked_add(time));
        let max_nodes = budget.nodes.unwrap_or(u64::MAX);
        Self { budget, nodes: AtomicU64::new(0), max_nodes, deadline }
    }

    /// Carries on this count, for one part in `parts` of the whole budget at most.
    pub(super) fn share(&self, parts: u32) -> Self {
        let share = self.budget.nodes.map_or(u64::MAX, |nodes| nodes / u64::from(parts));
        let deadline = self.deadline.zip(self.budget.time);
        Self {
            budget: self.budget,
            nodes: AtomicU64::new(self.nodes()),
            max_nodes: self.max_nodes.min(self.nodes().saturating_add(share)),
            deadline: deadline.map(|(end, time)| end.min(Instant::now() + time / parts)),
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Counts work done, and tells whether more may be.
    pub(super) fn spend(&self, nodes: u64) -> bool {
        self.nodes.fetch_add(nodes, Relaxed) + nodes < self.max_nodes
            && !self.budget.stop.as_ref().is_some_and(|stop| stop.load(Relaxed))
            && self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }
}
