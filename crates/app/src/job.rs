//! Long work that a screen hands to its host.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

#[derive(Default)]
struct Flags {
    stop: Arc<AtomicBool>,
    cancelled: AtomicBool,
}

/// A screen's hold on a job. Dropping it cancels the job: the stop flag is raised and no more
/// of its events arrive, not even those already on their way.
#[must_use = "dropping a job cancels it"]
pub struct Job(Arc<Flags>);

impl Job {
    /// Raises the stop flag, but still takes the result.
    pub fn hurry(&self) {
        self.0.stop.store(true, Ordering::Relaxed);
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
        self.hurry();
    }
}

type Deliver = Box<dyn Fn(Event) + Send + Sync>;

/// What running work knows of its job.
pub struct JobContext<E> {
    flags: Arc<Flags>,
    deliver: Deliver,
    event: PhantomData<fn(E)>,
}

impl<E: Send + 'static> JobContext<E> {
    /// The flag to give to a search. It is raised when the job is hurried or cancelled.
    pub fn stop_flag(&self) -> &Arc<AtomicBool> {
        &self.flags.stop
    }

    /// Tells the screen how the work is going. Waits if the page is far behind.
    pub fn progress(&self, event: E) {
        (self.deliver)(Event { flags: Arc::clone(&self.flags), payload: Box::new(event) });
    }
}

/// A job's progress or result, on its way to [`Session::deliver`](crate::Session::deliver).
pub struct Event {
    flags: Arc<Flags>,
    payload: Box<dyn Any + Send>,
}

impl Event {
    /// The screen's own event, unless the job was cancelled.
    pub(crate) fn open<E: 'static>(self) -> Option<E> {
        if self.flags.cancelled.load(Ordering::Relaxed) {
            return None;
        }
        self.payload.downcast().ok().map(|event| *event)
    }
}

/// The host's side of a job.
pub struct Task {
    flags: Arc<Flags>,
    delay: Option<Duration>,
    work: Box<dyn FnOnce(Deliver) + Send>,
}

impl Task {
    pub(crate) fn new<E: Send + 'static>(
        delay: Option<Duration>,
        work: impl FnOnce(&JobContext<E>) -> E + Send + 'static,
    ) -> (Job, Self) {
        let flags = Arc::<Flags>::default();
        let (job, shared) = (Job(Arc::clone(&flags)), Arc::clone(&flags));
        let work = Box::new(move |deliver| {
            if !flags.cancelled.load(Ordering::Relaxed) {
                let context = JobContext { flags, deliver, event: PhantomData };
                context.progress(work(&context));
            }
        });
        (job, Self { flags: shared, delay, work })
    }

    /// For a timer, which does no work, how long the host waits before it calls [`Task::run`].
    pub fn delay(&self) -> Option<Duration> {
        self.delay
    }

    /// The job's stop flag, by which a host can hurry it.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.flags.stop)
    }

    /// Whether the screen has dropped the job, so that the task need not be run.
    pub fn is_cancelled(&self) -> bool {
        self.flags.cancelled.load(Ordering::Relaxed)
    }

    /// Does the work on this thread. A job that was cancelled while it waited does nothing.
    pub fn run(self, deliver: impl Fn(Event) + Send + Sync + 'static) {
        (self.work)(Box::new(deliver));
    }
}
