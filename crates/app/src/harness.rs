//! Drives a screen in tests, with no threads and a clock that moves only when told.

use std::sync::mpsc;

use crate::screen::Effect;
use crate::{Effects, Screen, Storage, Task};

#[derive(Default)]
pub struct Harness<S> {
    pub screen: S,
    pub now_ms: u64,
    pub storage: Storage,
    /// The errors that refused no request.
    pub errors: Vec<String>,
    /// The binary frames sent so far.
    pub frames: Vec<Vec<u8>>,
    tasks: Vec<Task>,
}

impl<S: Screen> Harness<S> {
    /// The replies to a request, or the text of its refusal. Jobs wait for `run_jobs`.
    pub fn send(&mut self, request: S::Request) -> Result<Vec<S::Reply>, String> {
        let mut out = Effects::new(self.now_ms).with_storage(&self.storage);
        self.screen.request(request, &mut out).map_err(|refusal| refusal.0)?;
        Ok(self.collect(out))
    }

    /// Runs the jobs and timers now waiting, and returns the replies to their events.
    /// Jobs that those events start wait for the next call.
    pub fn run_jobs(&mut self) -> Vec<S::Reply> {
        let mut replies = Vec::new();
        for task in std::mem::take(&mut self.tasks) {
            self.now_ms += task.delay().unwrap_or_default().as_millis() as u64;
            let (sender, events) = mpsc::channel();
            task.run(move |event| sender.send(event).unwrap());
            for event in events.try_iter().filter_map(|event| event.open()) {
                let mut out = Effects::new(self.now_ms).with_storage(&self.storage);
                self.screen.event(event, &mut out);
                replies.extend(self.collect(out));
            }
        }
        replies
    }

    fn collect(&mut self, out: Effects<S>) -> Vec<S::Reply> {
        let mut replies = Vec::new();
        for effect in out.list {
            match effect {
                Effect::Reply(reply) => replies.push(reply),
                Effect::Error(cause) => self.errors.push(cause),
                Effect::Bytes(frame) => self.frames.push(frame),
                Effect::Run(task) => self.tasks.push(task),
            }
        }
        replies
    }
}
