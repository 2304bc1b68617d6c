//! What a game implements to get a screen.

use std::fmt::Display;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use crate::Storage;
use crate::job::{Job, JobContext, Task};

/// The state machine behind one screen. Each connection starts with a fresh, default one.
pub trait Screen: Default + Send + 'static {
    /// The name that the page asks for, and the screen's folder under `web/`.
    const NAME: &'static str;

    /// What the page sends.
    type Request: DeserializeOwned + TS + 'static;
    /// What the page receives.
    type Reply: Serialize + TS + 'static;
    /// What the screen's jobs and timers tell it.
    type Event: Send + 'static;

    /// Handles a request within a few milliseconds; longer work goes to [`Effects::spawn`].
    /// A refused request must leave the screen as it was.
    fn request(&mut self, request: Self::Request, out: &mut Effects<Self>) -> Result<(), Refusal>;

    /// Handles the progress or result of a job whose [`Job`] is still held.
    fn event(&mut self, _event: Self::Event, _out: &mut Effects<Self>) {}
}

/// Why a request was refused: the place and the cause. `?` makes one from any error or text.
#[derive(Debug)]
pub struct Refusal(pub String);

impl<E: Display> From<E> for Refusal {
    fn from(cause: E) -> Self {
        Self(cause.to_string())
    }
}

pub(crate) enum Effect<Reply> {
    Reply(Reply),
    Error(String),
    Bytes(Vec<u8>),
    Run(Task),
}

/// Collects what a screen wants done, in order.
pub struct Effects<S: Screen> {
    pub(crate) list: Vec<Effect<S::Reply>>,
    now_ms: u64,
    storage: Storage,
}

impl<S: Screen> Effects<S> {
    pub(crate) fn new(now_ms: u64) -> Self {
        Self { list: Vec::new(), now_ms, storage: Storage::default() }
    }

    pub(crate) fn with_storage(self, storage: &Storage) -> Self {
        Self { storage: storage.clone(), ..self }
    }

    /// What the host keeps for this visitor.
    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// The host's time, in milliseconds since 1970.
    pub fn now_ms(&self) -> u64 {
        self.now_ms
    }

    /// Sends a message to the page.
    pub fn reply(&mut self, reply: S::Reply) {
        self.list.push(Effect::Reply(reply));
    }

    /// Tells the page of a failure that refuses no request, such as that of a job.
    pub fn error(&mut self, cause: impl Display) {
        self.list.push(Effect::Error(cause.to_string()));
    }

    /// Sends a binary frame, for data too bulky for JSON. The page gets an `ArrayBuffer`.
    pub fn bytes(&mut self, frame: Vec<u8>) {
        self.list.push(Effect::Bytes(frame));
    }

    /// Runs `work` on another thread. Its progress and its result come to [`Screen::event`].
    pub fn spawn(
        &mut self,
        work: impl FnOnce(&JobContext<S::Event>) -> S::Event + Send + 'static,
    ) -> Job {
        self.run(None, work)
    }

    /// Delivers `event` to [`Screen::event`] after a delay.
    pub fn after(&mut self, delay: Duration, event: S::Event) -> Job {
        self.run(Some(delay), |_| event)
    }

    fn run(
        &mut self,
        delay: Option<Duration>,
        work: impl FnOnce(&JobContext<S::Event>) -> S::Event + Send + 'static,
    ) -> Job {
        let (job, task) = Task::new(delay, work);
        self.list.push(Effect::Run(task));
        job
    }
}
