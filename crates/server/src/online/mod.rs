//! Online play: the sockets of the public protocol, the hall that referees, and its store.

mod audience;
mod hall;
pub mod qr;
mod rooms;
pub mod socket;
mod store;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};
use std::thread::JoinHandle;
use std::time::Instant;

use ludens_app::online::protocol::{Fault, Reply, Request};
use ludens_app::online::{PlayerId, Presence, Room};

use self::hall::Hall;
use self::store::Store;
use crate::{Limits, Metrics, lock};

/// What a socket tells the hall. Each has one request there at a time, which bounds the queue.
pub enum Command {
    Connect { line: u64, player: PlayerId, outbox: tokio::sync::mpsc::Sender<Outgoing> },
    Request { line: u64, id: Option<u64>, request: Request, arrived: Instant },
    Disconnect { line: u64 },
    Stop,
}

/// What the hall tells a socket.
pub struct Outgoing {
    /// Set on the answer to a request, to that request's id.
    answers: Option<Option<u64>>,
    body: Body,
}

enum Body {
    Reply(Reply),
    /// A room at a time. The socket makes the message, which keeps that work off the hall.
    Game(Arc<Room>, Presence, u64),
}

impl Body {
    fn fault(fault: Fault) -> Self {
        Self::Reply(Reply::Error(fault))
    }
}

/// Who is in how many running games.
#[derive(Clone, Default)]
pub struct Players(Arc<Mutex<HashMap<PlayerId, u32>>>);

impl Players {
    pub fn is_playing(&self, player: &PlayerId) -> bool {
        lock(&self.0).contains_key(player)
    }

    pub fn is_anyone_playing(&self) -> bool {
        !lock(&self.0).is_empty()
    }

    fn update(&self, old: Option<&Room>, new: &Room) {
        let runs = new.turn().is_some();
        if runs != old.and_then(Room::turn).is_some() {
            let mut games = lock(&self.0);
            for player in new.players().into_iter().flatten() {
                let count = games.entry(player.clone()).or_default();
                *count = if runs { *count + 1 } else { count.saturating_sub(1) };
                if *count == 0 {
                    games.remove(player);
                }
            }
        }
    }
}

/// The hall's thread. Dropping this saves the clocks and waits for it.
pub struct Referee {
    pub commands: mpsc::Sender<Command>,
    thread: Option<JoinHandle<()>>,
}

impl Referee {
    /// Resumes the games of a data folder.
    pub fn start(
        folder: &Path,
        id_prefix: String,
        limits: Limits,
        players: Players,
        metrics: Arc<Metrics>,
    ) -> Result<Self, store::Error> {
        let store = Store::open(folder, limits.finished_games)?;
        let hall = Hall::new(store, id_prefix, limits, players, metrics)?;
        let (commands, queue) = mpsc::channel();
        let thread = std::thread::Builder::new().name("hall".into()).spawn(move || {
            // The disk has every game, so a restart mends what a server with no referee can't.
            let run = std::panic::AssertUnwindSafe(|| hall.run(&queue));
            std::panic::catch_unwind(run).unwrap_or_else(|_| std::process::abort());
        })?;
        Ok(Self { commands, thread: Some(thread) })
    }
}

impl Drop for Referee {
    fn drop(&mut self) {
        // Either fails only if the thread has ended already.
        let _ = self.commands.send(Command::Stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
