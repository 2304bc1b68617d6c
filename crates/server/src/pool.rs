//! Runs the screens' work, a bounded amount at a time, away from the sockets' threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use ludens_app::{Event, Task};
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::{sleep, timeout};

use crate::metrics::{Counted, Metrics};
use crate::online::Players;
use crate::quota::Pass;

/// Even a small machine runs this many jobs, so that a few tabs don't wait for one another.
const MIN_JOBS: usize = 4;
/// How often a job is charged for, and a waiting one is checked for having been cancelled.
const TICK: Duration = Duration::from_millis(250);
/// A visitor's job is hurried after this long, if others wait for the pool.
const FAIR_TIME: Duration = Duration::from_secs(30);

/// What a connection hears from its jobs.
pub enum Report {
    Event(Event),
    Trouble(&'static str),
}

#[derive(Clone)]
pub struct Pool {
    jobs: Arc<Semaphore>,
    /// Apart from the jobs', so that no request waits for a search to end.
    steps: Arc<Semaphore>,
    players: Players,
    metrics: Arc<Metrics>,
}

impl Pool {
    pub fn new(players: Players, metrics: Arc<Metrics>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let slots = || Arc::new(Semaphore::new(cores.max(MIN_JOBS)));
        Self { jobs: slots(), steps: slots(), players, metrics }
    }

    /// Lets a screen compute for some milliseconds. A visitor who is out of time is slowed down.
    pub async fn step<T>(&self, pass: &Pass, work: impl FnOnce() -> T) -> T {
        let slot = self.steps.acquire().await;
        let began = Instant::now();
        let result = tokio::task::block_in_place(work);
        drop(slot);
        let debt = pass.spend(began.elapsed());
        if !debt.is_zero() {
            sleep(debt.min(began.elapsed() * 4)).await;
        }
        result
    }

    /// Failures to send are ignored: the connection has closed, which cancelled the job.
    pub fn start(
        &self,
        task: Task,
        is_search: bool,
        pass: Arc<Pass>,
        reports: mpsc::Sender<Report>,
    ) {
        let pool = self.clone();
        tokio::spawn(async move {
            match task.delay() {
                // A timer takes no slot, since it may be what ends the searches that hold them all.
                Some(delay) => {
                    let (task, _) = unless_cancelled(task, sleep(delay)).await?;
                    let send = move |event| drop(reports.blocking_send(Report::Event(event)));
                    tokio::task::spawn_blocking(|| task.run(send)).await.ok()
                }
                None => pool.run(task, is_search, &pass, reports).await,
            }
        });
    }

    async fn run(
        &self,
        task: Task,
        is_search: bool,
        pass: &Pass,
        reports: mpsc::Sender<Report>,
    ) -> Option<()> {
        let slots = async {
            let own = match pass.jobs() {
                Some(jobs) => jobs.acquire_owned().await.ok(),
                None => None,
            };
            let _waiting = Counted::new(&self.metrics.jobs_waiting);
            (own, self.jobs.acquire().await)
        };
        let (task, _slots) = unless_cancelled(task, slots).await?;
        let _running = Counted::new(&self.metrics.jobs_running);

        // Only a search has a result that is worth something when it is cut short.
        let stop = if is_search { task.stop_flag() } else { Arc::new(true.into()) };
        let began = Instant::now();
        let mut trouble = self.police(pass, &stop, began, began);
        let mut ended = self.spawn(task, reports.clone());
        loop {
            if let Some(trouble) = trouble {
                let _ = reports.send(Report::Trouble(trouble)).await;
            }
            let charged = Instant::now();
            if let Ok(ended) = timeout(TICK, &mut ended).await {
                pass.spend(charged.elapsed());
                let fault = Report::Trouble("a search failed through a fault in Ludens");
                return if ended.is_ok() { Some(()) } else { reports.send(fault).await.ok() };
            }
            trouble = self.police(pass, &stop, began, charged);
        }
    }

    /// Charges for the time since `charged`, and hurries a job that has had its share.
    fn police(
        &self,
        pass: &Pass,
        stop: &AtomicBool,
        began: Instant,
        charged: Instant,
    ) -> Option<&'static str> {
        let is_wanted = began.elapsed() > FAIR_TIME && self.metrics.jobs_waiting.get() > 0;
        let cause = if !pass.spend(charged.elapsed()).is_zero() {
            "your engine time on this server is used up for now, so the search was cut short"
        } else if is_wanted && !pass.is_owner {
            "other visitors are waiting for the engine, so the search was cut short"
        } else {
            return None;
        };
        (!stop.swap(true, Ordering::Relaxed)).then_some(cause)
    }

    /// Each job has a thread of its own, because a thread's priority can't be raised again.
    fn spawn(&self, task: Task, reports: mpsc::Sender<Report>) -> oneshot::Receiver<()> {
        let (done, ended) = oneshot::channel();
        let (players, lowered) = (self.players.clone(), Once::new());
        let give_way = move || {
            if players.is_anyone_playing() {
                lowered.call_once(lower_priority);
            }
        };
        // If there is no thread to be had, or the work panics, `done` is dropped unsent.
        let _ = std::thread::Builder::new().name("job".into()).spawn(move || {
            give_way();
            task.run(move |event| {
                give_way();
                let _ = reports.blocking_send(Report::Event(event));
            });
            done.send(())
        });
        ended
    }
}

/// Waits for something on a task's behalf. A cancelled task is dropped, so that none pile up.
async fn unless_cancelled<T>(task: Task, wait: impl Future<Output = T>) -> Option<(Task, T)> {
    let mut wait = std::pin::pin!(wait);
    while !task.is_cancelled() {
        if let Ok(result) = timeout(TICK, &mut wait).await {
            return Some((task, result));
        }
    }
    None
}

/// Lets the threads that carry moves go before this one. Only Linux has a nice value per thread.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

#[cfg(test)]
mod tests {
    use ludens_app::online::PlayerId;

    use super::*;
    use crate::Limits;
    use crate::identity::Visitor;
    use crate::quota::Quotas;

    #[test]
    fn only_a_visitors_long_search_gives_way_and_only_to_one_that_waits() {
        let pool = Pool::new(Players::default(), Arc::new(Metrics::new()));
        let is_cut = |is_owner, seconds| {
            let visitor = Visitor { token: None, address: [192, 0, 2, 1].into(), is_owner };
            let pass = Quotas::new(Limits::default()).admit(&visitor, &PlayerId("a".into()));
            let (stop, now) = (AtomicBool::new(false), Instant::now());
            let told = pool.police(&pass.unwrap(), &stop, now - Duration::from_secs(seconds), now);
            assert_eq!(told.is_some(), stop.into_inner());
            told.is_some()
        };
        assert!(!is_cut(false, 31));
        let _waiting = Counted::new(&pool.metrics.jobs_waiting);
        assert_eq!([is_cut(false, 31), is_cut(false, 20), is_cut(true, 31)], [true, false, false]);
    }
}
