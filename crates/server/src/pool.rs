//! Runs the screens' jobs, a bounded number at a time, away from the sockets' threads.

use std::num::NonZeroUsize;
use std::sync::Arc;

use ludens_app::{Event, Task};
use tokio::sync::{Semaphore, mpsc};

/// Even a small machine runs this many jobs, so that a few tabs don't wait for one another.
const MIN_JOBS: usize = 4;

/// What a connection hears from its jobs.
pub enum Report {
    Event(Event),
    Panicked,
}

#[derive(Clone)]
pub struct Pool {
    slots: Arc<Semaphore>,
}

impl Pool {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self { slots: Arc::new(Semaphore::new(cores.max(MIN_JOBS))) }
    }

    /// Failures to send are ignored: the connection has closed, which cancelled the job.
    pub fn start(&self, task: Task, reports: mpsc::Sender<Report>) {
        let slots = Arc::clone(&self.slots);
        tokio::spawn(async move {
            // A timer takes no slot, since it may be what ends the searches that hold them all.
            let _slot = match task.delay() {
                Some(delay) => {
                    tokio::time::sleep(delay).await;
                    None
                }
                None => slots.acquire().await.ok(),
            };
            let events = reports.clone();
            let run = || task.run(move |event| drop(events.blocking_send(Report::Event(event))));
            if tokio::task::spawn_blocking(run).await.is_err() {
                let _ = reports.send(Report::Panicked).await;
            }
        });
    }
}
