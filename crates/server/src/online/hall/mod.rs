//! The one thread that referees every online game.
//!
//! It takes all the requests that are waiting, applies them in memory, writes the changed rooms in
//! one transaction, and only then tells anybody. So a single flush serves many games, and nobody
//! ever sees a move that a crash could lose. If the write fails, memory goes back to the disk's.

mod requests;

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use ludens_app::online::Room;
use ludens_app::online::protocol::{Code, Fault, Reply};
use tokio::sync::mpsc::error::TrySendError;

use super::audience::Audience;
use super::rooms::Rooms;
use super::store::{self, Store};
use super::{Body, Command, Outgoing, Players};
use crate::{Limits, Metrics};

/// How often the time is saved while a clock runs. A crash gives a player back at most this much.
const HEARTBEAT_MS: u64 = 500;
/// How often followers are told that spectators have come or gone.
const SPECTATORS_TIME: Duration = Duration::from_secs(1);

/// The server's time: milliseconds that it has been up and able to save, over all its runs.
struct Clock {
    origin: Instant,
    origin_ms: u64,
    /// What the disk has.
    saved_ms: u64,
}

impl Clock {
    fn starting_at(ms: u64) -> Self {
        Self { origin: Instant::now(), origin_ms: ms, saved_ms: ms }
    }

    fn at(&self, instant: Instant) -> u64 {
        self.origin_ms + instant.saturating_duration_since(self.origin).as_millis() as u64
    }
}

/// A request that has been applied, and waits for the disk.
struct Pending {
    line: u64,
    id: Option<u64>,
    /// The game that it would change.
    changes: Option<String>,
    /// Without a reply, the answer is the game that the connection follows.
    answer: Result<Option<Reply>, Fault>,
}

pub struct Hall {
    pub(super) store: Store,
    rooms: Rooms,
    audience: Audience,
    clock: Clock,
    pending: Vec<Pending>,
    is_failing: bool,
    spectators_told: Instant,
    id_prefix: String,
    limits: Limits,
    players: Players,
    metrics: Arc<Metrics>,
}

impl Hall {
    pub fn new(
        store: Store,
        id_prefix: String,
        limits: Limits,
        players: Players,
        metrics: Arc<Metrics>,
    ) -> Result<Self, store::Error> {
        let (mut rooms, mut audience) = (Rooms::default(), Audience::default());
        for room in store.unfinished()? {
            players.update(None, &room);
            rooms.load(room);
        }
        metrics.games.set(rooms.unfinished() as i64);
        let clock = Clock::starting_at(store.clock_ms()?);
        audience.started_at = clock.saved_ms;
        let (pending, is_failing) = (Vec::new(), false);
        Ok(Self {
            store,
            rooms,
            audience,
            clock,
            pending,
            is_failing,
            spectators_told: Instant::now(),
            id_prefix,
            limits,
            players,
            metrics,
        })
    }

    pub fn run(mut self, commands: &Receiver<Command>) {
        loop {
            let first = match commands.recv_timeout(self.patience()) {
                Err(RecvTimeoutError::Disconnected) => Some(Command::Stop),
                first => first.ok(),
            };
            // Read before the queue is emptied, so that no move that came in time is flagged.
            let now = Instant::now();
            let batch: Vec<_> = first.into_iter().chain(commands.try_iter()).collect();
            let stops = batch.iter().any(|command| matches!(command, Command::Stop));
            self.step(batch, now);
            if stops {
                self.save(self.clock.at(now));
                return;
            }
        }
    }

    /// How long there is nothing to do.
    fn patience(&self) -> Duration {
        let heartbeat = self.rooms.is_ticking().then_some(self.clock.saved_ms + HEARTBEAT_MS);
        let deadline = self.rooms.next_deadline().map(|(at, _)| at);
        let now = self.clock.at(Instant::now());
        let next = heartbeat.into_iter().chain(deadline).min();
        let least = if self.is_failing { HEARTBEAT_MS } else { 0 };
        let has_news = !(self.audience.drifted.is_empty() && self.audience.stirred.is_empty());
        let most = if has_news { SPECTATORS_TIME } else { Duration::MAX };
        next.map_or(most, |at| Duration::from_millis(at.saturating_sub(now).max(least)).min(most))
    }

    pub(super) fn step(&mut self, batch: Vec<Command>, instant: Instant) {
        let mut now = self.clock.at(instant);
        let due = now;
        for command in batch {
            match command {
                Command::Connect { line, player, outbox } => {
                    self.audience.add(line, player, outbox)
                }
                Command::Disconnect { line } => self.disconnect(line, now),
                Command::Request { line, id, request, arrived } => {
                    // A player isn't charged for the time that a move waited here.
                    let arrived = self.clock.at(arrived);
                    now = now.max(arrived);
                    self.receive(line, id, request, arrived);
                }
                Command::Stop => {}
            }
        }
        while let Some((_, id)) = self.rooms.next_deadline().filter(|&(at, _)| at <= due) {
            let id = id.to_owned();
            self.expire(&id, due);
        }
        let beats = self.rooms.is_ticking() && now >= self.clock.saved_ms + HEARTBEAT_MS;
        let is_saved = !(beats || self.rooms.unsaved().next().is_some()) || self.save(now);
        let (mut changed, mut lost) = (HashSet::new(), BTreeSet::new());
        if is_saved {
            for (id, old) in self.rooms.saved() {
                self.record(old.as_deref(), self.rooms.get(&id).expect("it was just saved"));
                changed.insert(id);
            }
        } else {
            lost = self.rooms.roll_back();
            // Nobody can move while the disk fails, so that time is charged to nobody either.
            self.clock = Clock::starting_at(self.clock.saved_ms);
        }
        self.publish(changed, &lost);
    }

    fn save(&mut self, now: u64) -> bool {
        let began = Instant::now();
        let outcome = self.store.save(self.rooms.unsaved(), now);
        self.metrics.commit_seconds.observe(began.elapsed().as_secs_f64());
        match &outcome {
            Ok(()) if self.is_failing => tracing::info!("games can be saved again"),
            Err(cause) if !self.is_failing => tracing::error!(%cause, "games can't be saved"),
            _ => {}
        }
        self.is_failing = outcome.is_err();
        if self.is_failing {
            self.metrics.commit_failures.inc();
        } else {
            self.clock.saved_ms = now;
        }
        !self.is_failing
    }

    fn record(&self, old: Option<&Room>, new: &Room) {
        self.players.update(old, new);
        self.metrics.games.set(self.rooms.unfinished() as i64);
        if old.is_none() {
            tracing::info!(game = new.id(), "game created");
        }
        if let Some(result) = new.result().filter(|_| old.and_then(Room::result).is_none()) {
            tracing::info!(game = new.id(), reason = ?result.reason, "game ended");
        }
    }

    fn publish(&mut self, mut changed: HashSet<String>, lost: &BTreeSet<String>) {
        changed.extend(self.audience.stirred.drain());
        if self.spectators_told.elapsed() >= SPECTATORS_TIME {
            changed.extend(self.audience.drifted.drain());
            self.spectators_told = Instant::now();
        }
        let now = self.clock.at(Instant::now());
        let mut told = HashSet::new();
        for Pending { line, id, changes, answer } in std::mem::take(&mut self.pending) {
            let body = match answer {
                _ if changes.is_some_and(|game| lost.contains(&game)) => Body::fault(unsaved()),
                Err(fault) => Body::fault(fault),
                Ok(Some(reply)) => Body::Reply(reply),
                Ok(None) => match self.followed(line) {
                    Ok(room) => {
                        told.insert(line);
                        Body::Game(Arc::clone(room), self.audience.presence(room), now)
                    }
                    Err(_) => Body::fault(unsaved()),
                },
            };
            self.send(line, Outgoing { answers: Some(id), body }, now);
        }
        for game in changed {
            let Some(room) = self.rooms.get(&game).cloned() else { continue };
            let presence = self.audience.presence(&room);
            let lines: Vec<_> = self.audience.followers(&game).collect();
            for line in lines.into_iter().filter(|line| !told.contains(line)) {
                let body = Body::Game(Arc::clone(&room), presence, now);
                self.send(line, Outgoing { answers: None, body }, now);
            }
            if room.result().is_some() && !self.audience.is_followed(&game) {
                self.rooms.unload(&game);
                self.audience.forget(&game);
            }
        }
    }

    fn send(&mut self, line: u64, message: Outgoing, now: u64) {
        let Some(client) = self.audience.client(line) else { return };
        if let Err(TrySendError::Full(_)) = client.outbox.try_send(message) {
            self.metrics.dropped_readers.inc();
            self.disconnect(line, now);
        }
    }

    fn disconnect(&mut self, line: u64, now: u64) {
        self.leave(line, now);
        self.audience.remove(line);
    }

    fn leave(&mut self, line: u64, now: u64) {
        let room = self.followed(line).ok().cloned();
        self.audience.leave(line, room.as_deref(), now);
    }

    fn followed(&self, line: u64) -> Result<&Arc<Room>, Fault> {
        let game = self.audience.client(line).and_then(|client| client.game.as_ref());
        let room = game.and_then(|game| self.rooms.get(game));
        room.ok_or_else(|| Code::NoGame.because("create, join or watch a game first"))
    }
}

fn unsaved() -> Fault {
    Code::Storage.because("the server can't write to its disk, so this was not done")
}
