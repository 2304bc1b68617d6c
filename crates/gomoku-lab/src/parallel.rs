//! Numbered jobs on several threads, with the results in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;

use anyhow::Result;

/// Runs every job and hands the results to `take` in order, until that breaks or something fails.
/// Each thread has its own state, made by `start`.
pub fn in_order<S, T: Send>(
    jobs: Range<u64>,
    threads: usize,
    start: impl Fn() -> S + Sync,
    run: impl Fn(&mut S, u64) -> Result<T> + Sync,
    mut take: impl FnMut(T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut due = jobs.start;
    let (jobs, start, run) = (&Mutex::new(jobs), &start, &run);
    std::thread::scope(|scope| {
        let (sender, results) = sync_channel(0);
        for sender in vec![sender; threads] {
            scope.spawn(move || {
                let mut state = start();
                let next = || jobs.lock().expect("taking a number can't panic").next();
                while let Some(job) = next()
                    && sender.send((job, run(&mut state, job))).is_ok()
                {}
            });
        }
        let mut early = BTreeMap::new();
        for (job, result) in results {
            early.insert(job, result);
            while let Some(result) = early.remove(&due) {
                due += 1;
                if take(result?)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    })
}
