//! The threads of a world. Work is cut into the same tasks however many there are.

use std::sync::{Mutex, PoisonError};

use crate::Result;

/// Agents per task. Task borders also end vector batches, so this is part of the results.
pub const TASK: usize = 512;

/// Each task's share of a list that has an item for every agent, or is empty.
pub struct Shares<'a, T> {
    pub rest: &'a mut [T],
    pub tasks: usize,
}

impl<'a, T> Iterator for Shares<'a, T> {
    type Item = &'a mut [T];

    fn next(&mut self) -> Option<Self::Item> {
        self.tasks = self.tasks.checked_sub(1)?;
        self.rest.split_off_mut(..TASK.min(self.rest.len()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.tasks, Some(self.tasks))
    }
}

impl<T> DoubleEndedIterator for Shares<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.tasks = self.tasks.checked_sub(1)?;
        self.rest.split_off_mut((self.tasks * TASK).min(self.rest.len())..)
    }
}

impl<T> ExactSizeIterator for Shares<'_, T> {}

/// A pool of threads, or just the caller's.
#[derive(Clone, Debug, Default)]
pub struct Workers {
    #[cfg(feature = "threads")]
    pool: Option<std::sync::Arc<rayon::ThreadPool>>,
}

#[cfg(feature = "threads")]
impl Workers {
    pub fn new(threads: usize) -> Result<Self> {
        if threads <= 1 {
            return Ok(Self::default());
        }
        let pool = (rayon::ThreadPoolBuilder::new().num_threads(threads).build())
            .map_err(|cause| crate::Error::invalid("threads", format!("can't start: {cause}")))?;
        Ok(Self { pool: Some(pool.into()) })
    }

    pub fn count(&self) -> usize {
        self.pool.as_ref().map_or(1, |pool| pool.current_num_threads())
    }

    /// Runs a whole step on the pool, which keeps its threads awake between the phases.
    pub fn enter(&self, step: impl FnOnce() + Send) {
        match &self.pool {
            Some(pool) => pool.install(step),
            None => step(),
        }
    }

    /// Calls `run` once with each item and its index, at the same time. Unlike a spawn or a
    /// broadcast, a join allocates nothing.
    fn fork<S: Send>(&self, first: usize, items: &mut [S], run: &(impl Fn(usize, &mut S) + Sync)) {
        match (items, &self.pool) {
            (items @ [_, _, ..], Some(pool)) => {
                let half = items.len() / 2;
                let (low, high) = items.split_at_mut(half);
                pool.join(|| self.fork(first, low, run), || self.fork(first + half, high, run));
            }
            (items, _) => run(first, &mut items[0]),
        }
    }
}

#[cfg(not(feature = "threads"))]
impl Workers {
    pub fn new(_threads: usize) -> Result<Self> {
        Ok(Self {})
    }

    pub fn count(&self) -> usize {
        1
    }

    pub fn enter(&self, step: impl FnOnce() + Send) {
        step();
    }

    fn fork<S: Send>(&self, first: usize, items: &mut [S], run: &(impl Fn(usize, &mut S) + Sync)) {
        run(first, &mut items[0]);
    }
}

impl Workers {
    /// Runs every task, giving each thread one item of `scratch` to work in.
    pub fn run_with<S: Send, I>(
        &self,
        scratch: &mut [S],
        tasks: I,
        work: impl Fn(&mut S, I::Item) + Sync,
    ) where
        I: DoubleEndedIterator + ExactSizeIterator + Send,
    {
        let threads = self.count().min(tasks.len()).min(scratch.len()).max(1);
        let queue = Mutex::new(tasks);
        self.fork(0, &mut scratch[..threads], &|thread, scratch| {
            // Taking from opposite ends leaves most agents in one core's cache in every phase.
            let next = || {
                let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
                if thread % 2 == 0 { queue.next() } else { queue.next_back() }
            };
            while let Some(task) = next() {
                work(scratch, task);
            }
        });
    }

    /// Runs every task.
    pub fn run<I>(&self, tasks: I, work: impl Fn(I::Item) + Sync)
    where
        I: DoubleEndedIterator + ExactSizeIterator + Send,
    {
        self.run_with(&mut [(); crate::settings::MAX_THREADS], tasks, |(), task| work(task));
    }
}
