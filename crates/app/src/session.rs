//! One connection's screen, spoken to in JSON.
//!
//! The page sends `{"screen": NAME, "request": ...}`. It receives `{"reply": ...}`,
//! `{"error": TEXT}` and binary frames.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::Storage;
use crate::job::{Event, Task};
use crate::registry::SCREENS;
use crate::screen::{Effect, Effects, Refusal, Screen};

const LIBRARY: &str = "gomoku/library";
/// The gomoku screens that can't help with a game in play.
const WITHOUT_ADVICE: [&str; 2] = [LIBRARY, "gomoku/puzzles"];

/// What the host does for a session.
pub enum Action {
    /// Send a text message.
    Text(String),
    /// Send a binary message.
    Bytes(Vec<u8>),
    /// Run a task without holding up the session, and pass its events to [`Session::deliver`].
    Run(Task),
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a screen and a request")]
struct Incoming<'a> {
    screen: String,
    #[serde(borrow)]
    request: &'a RawValue,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Outgoing<'a, Reply> {
    Reply(&'a Reply),
    Error(&'a str),
}

/// The message that tells a page of an error.
pub fn error_message(cause: &str) -> String {
    serde_json::to_string(&Outgoing::<()>::Error(cause)).expect("text can be written as JSON")
}

/// A [`Screen`] without its types.
trait Machine: Send {
    fn name(&self) -> &'static str;
    fn receive(
        &mut self,
        request: &str,
        now_ms: u64,
        storage: &Storage,
    ) -> Result<Vec<Action>, Refusal>;
    fn deliver(&mut self, event: Event, now_ms: u64, storage: &Storage) -> Vec<Action>;
}

impl<S: Screen> Machine for S {
    fn name(&self) -> &'static str {
        S::NAME
    }

    fn receive(
        &mut self,
        request: &str,
        now_ms: u64,
        storage: &Storage,
    ) -> Result<Vec<Action>, Refusal> {
        let request = serde_json::from_str(request)
            .map_err(|cause| format!("malformed {} request: {cause}", S::NAME))?;
        let mut out = Effects::new(now_ms).with_storage(storage);
        self.request(request, &mut out)?;
        Ok(actions(out))
    }

    fn deliver(&mut self, event: Event, now_ms: u64, storage: &Storage) -> Vec<Action> {
        let mut out = Effects::new(now_ms).with_storage(storage);
        if let Some(event) = event.open() {
            self.event(event, &mut out);
        }
        actions(out)
    }
}

fn actions<S: Screen>(out: Effects<S>) -> Vec<Action> {
    let action = |effect| match effect {
        Effect::Reply(reply) => Action::Text(
            serde_json::to_string(&Outgoing::Reply(&reply))
                .unwrap_or_else(|cause| error_message(&cause.to_string())),
        ),
        Effect::Error(cause) => Action::Text(error_message(&cause)),
        Effect::Bytes(frame) => Action::Bytes(frame),
        Effect::Run(task) => Action::Run(task),
    };
    out.list.into_iter().map(action).collect()
}

/// A screen in the registry.
pub(crate) struct Entry {
    pub name: &'static str,
    open: fn() -> Box<dyn Machine>,
    #[cfg(test)]
    pub typescript: fn() -> String,
}

impl Entry {
    pub const fn of<S: Screen>() -> Self {
        Self {
            name: S::NAME,
            open: || Box::new(S::default()),
            #[cfg(test)]
            typescript: crate::bindings::typescript::<S>,
        }
    }
}

/// One connection. It holds the screen last spoken to; dropping it cancels that screen's jobs.
pub struct Session {
    screens: &'static [Entry],
    current: Option<Box<dyn Machine>>,
    storage: Storage,
}

impl Default for Session {
    fn default() -> Self {
        Self::new(Storage::default())
    }
}

impl Session {
    /// A session whose screens keep the visitor's games in this storage.
    pub fn new(storage: Storage) -> Self {
        Self { screens: SCREENS, current: None, storage }
    }

    /// Handles a message from the page. `now_ms` is the time in milliseconds since 1970.
    /// A bad message gets an error and changes nothing.
    pub fn receive(&mut self, message: &str, now_ms: u64) -> Vec<Action> {
        self.route(message, now_ms)
            .unwrap_or_else(|Refusal(cause)| vec![Action::Text(error_message(&cause))])
    }

    /// Handles an event of one of this session's tasks.
    pub fn deliver(&mut self, event: Event, now_ms: u64) -> Vec<Action> {
        self.current
            .as_mut()
            .map_or_else(Vec::new, |screen| screen.deliver(event, now_ms, &self.storage))
    }

    /// Whether the screen, or the one that this message is for, shows what the gomoku engine
    /// thinks of a position of the visitor's choice.
    pub fn advises(&self, message: Option<&str>) -> bool {
        let incoming = message.and_then(|message| serde_json::from_str::<Incoming>(message).ok());
        let name = incoming.as_ref().map(|incoming| incoming.screen.as_str());
        let name = name.or(self.screen());
        name.is_some_and(|name| name.starts_with("gomoku") && !WITHOUT_ADVICE.contains(&name))
    }

    /// Whether the screen's jobs are searches, which a host may hurry.
    pub fn searches(&self) -> bool {
        self.screen() != Some(LIBRARY)
    }

    /// Whether the screen gathers files that come in many messages.
    pub fn takes_files(&self) -> bool {
        self.screen().is_some_and(|name| [LIBRARY, "gomoku/analysis"].contains(&name))
    }

    fn screen(&self) -> Option<&'static str> {
        self.current.as_ref().map(|current| current.name())
    }

    fn route(&mut self, message: &str, now_ms: u64) -> Result<Vec<Action>, Refusal> {
        let Incoming { screen, request } =
            serde_json::from_str(message).map_err(|cause| format!("malformed message: {cause}"))?;
        if let Some(current) = self.current.as_mut().filter(|current| current.name() == screen) {
            return current.receive(request.get(), now_ms, &self.storage);
        }
        let entry = (self.screens.iter().find(|entry| entry.name == screen))
            .ok_or_else(|| format!("there is no screen named {screen:?}"))?;
        let mut opened = (entry.open)();
        let actions = opened.receive(request.get(), now_ms, &self.storage)?;
        self.current = Some(opened);
        Ok(actions)
    }
}

#[cfg(test)]
mod tests;
