//! The connections, and which game each follows.

use std::collections::{HashMap, HashSet};

use ludens_app::online::{PlayerId, Presence, Room};
use tokio::sync::mpsc;

use super::Outgoing;

pub struct Client {
    pub player: PlayerId,
    pub outbox: mpsc::Sender<Outgoing>,
    pub game: Option<String>,
}

#[derive(Default)]
pub struct Audience {
    clients: HashMap<u64, Client>,
    /// For each game, its followers' connections by player.
    followers: HashMap<String, HashMap<PlayerId, HashSet<u64>>>,
    /// For each game, when its players last left it.
    left_at: HashMap<String, [Option<u64>; 2]>,
    /// The games whose players have come or gone since their followers were last told.
    pub stirred: HashSet<String>,
    /// The same for spectators, of whom there may be too many to tell of each.
    pub drifted: HashSet<String>,
    /// Nobody has been away for longer than the server has been up.
    pub started_at: u64,
}

impl Audience {
    pub fn add(&mut self, line: u64, player: PlayerId, outbox: mpsc::Sender<Outgoing>) {
        self.clients.insert(line, Client { player, outbox, game: None });
    }

    pub fn client(&self, line: u64) -> Option<&Client> {
        self.clients.get(&line)
    }

    /// Call [`Audience::leave`] first. Dropping the outbox closes the socket.
    pub fn remove(&mut self, line: u64) {
        self.clients.remove(&line);
    }

    /// Call [`Audience::leave`] first.
    pub fn follow(&mut self, line: u64, room: &Room) {
        let (Some(client), game) = (self.clients.get_mut(&line), room.id()) else { return };
        client.game = Some(game.into());
        let followers = self.followers.entry(game.into()).or_default();
        followers.entry(client.player.clone()).or_default().insert(line);
        let is_player = room.seat_of(&client.player).is_some();
        if is_player { &mut self.stirred } else { &mut self.drifted }.insert(game.into());
    }

    /// Stops a connection from following its game, which is `room` unless it was rolled back.
    pub fn leave(&mut self, line: u64, room: Option<&Room>, now: u64) {
        let Some(client) = self.clients.get_mut(&line) else { return };
        let Some(game) = client.game.take() else { return };
        let followers = self.followers.entry(game.clone()).or_default();
        let lines = followers.entry(client.player.clone()).or_default();
        lines.remove(&line);
        let seat = room.and_then(|room| room.seat_of(&client.player));
        if lines.is_empty() {
            followers.remove(&client.player);
            if let Some(seat) = seat {
                self.left_at.entry(game.clone()).or_default()[seat as usize] = Some(now);
            }
        }
        if followers.is_empty() {
            self.followers.remove(&game);
        }
        if seat.is_some() { &mut self.stirred } else { &mut self.drifted }.insert(game);
    }

    pub fn forget(&mut self, game: &str) {
        self.left_at.remove(game);
    }

    pub fn is_followed(&self, game: &str) -> bool {
        self.followers.contains_key(game)
    }

    pub fn followers(&self, game: &str) -> impl Iterator<Item = u64> {
        self.followers.get(game).into_iter().flat_map(HashMap::values).flatten().copied()
    }

    pub fn presence(&self, room: &Room) -> Presence {
        let followers = self.followers.get(room.id());
        let is_here = room.players().map(|player| {
            player.zip(followers).is_some_and(|(player, all)| all.contains_key(player))
        });
        let left_at = self.left_at.get(room.id()).copied().unwrap_or_default();
        let players = is_here.iter().filter(|&&is_here| is_here).count();
        Presence {
            away_since: [0, 1]
                .map(|seat| (!is_here[seat]).then(|| left_at[seat].unwrap_or(self.started_at))),
            spectators: (followers.map_or(0, HashMap::len) - players) as u32,
        }
    }
}
