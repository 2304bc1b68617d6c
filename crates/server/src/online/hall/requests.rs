//! What each request does to the rooms in memory.

use std::sync::Arc;

use ludens_app::online::protocol::{Code, Fault, Lobby, OfferKind, Reply, Request};
use ludens_app::online::{Person, PlayerId, Room};
use ludens_gomoku::Seat;

use super::{Hall, Pending};
use crate::identity::random;
use crate::online::store;

const LOBBY_GAMES: usize = 50;
const LOBBY_FINISHED: u32 = 10;
/// Without the letters that look like digits. Twelve of them are 60 bits.
const ID_ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

impl Hall {
    pub(super) fn receive(&mut self, line: u64, id: Option<u64>, request: Request, now: u64) {
        let Some(client) = self.audience.client(line) else { return };
        let changes = match &request {
            Request::Lobby | Request::Watch { .. } | Request::Create { .. } => None,
            Request::Join { game, .. } => Some(game.clone()),
            _ => client.game.clone(),
        };
        let answer = self.apply(line, client.player.clone(), request, now);
        self.pending.push(Pending { line, id, changes, answer });
    }

    fn apply(
        &mut self,
        line: u64,
        player: PlayerId,
        request: Request,
        now: u64,
    ) -> Result<Option<Reply>, Fault> {
        match request {
            Request::Lobby => return Ok(Some(Reply::Lobby(self.lobby(&player)?))),
            Request::Create { name, terms, seat, listed } => {
                self.check_room_for(&player)?;
                let lot = || if random::<1>()[0] < 128 { Seat::First } else { Seat::Second };
                let maker = (seat.unwrap_or_else(lot), Person::new(player, &name)?);
                let id = self.new_id();
                self.rooms.put(Room::new(id.clone(), terms, listed, maker, now)?);
                self.follow(line, &id, now);
            }
            Request::Watch { game } => {
                self.open(&game, now)?;
                self.follow(line, &game, now);
            }
            Request::Join { game, name } => {
                let mut room = self.open(&game, now)?;
                if room.seat_of(&player).is_none() {
                    self.check_seat_for(&player)?;
                    room.join(Person::new(player, &name)?, now)?;
                    self.rooms.put(room);
                }
                self.follow(line, &game, now);
            }
            request => {
                let game = self.followed(line)?.id().to_owned();
                let mut room = self.open(&game, now)?;
                let seat = room.seat_of(&player);
                let seat =
                    seat.ok_or_else(|| Code::NotSeated.because("you only watch this game"))?;
                self.act(&mut room, seat, request, now)?;
                if self.rooms.get(&game).is_some_and(|old| **old != room) {
                    self.rooms.put(room);
                }
            }
        }
        Ok(None)
    }

    fn act(
        &mut self,
        room: &mut Room,
        seat: Seat,
        request: Request,
        now: u64,
    ) -> Result<(), Fault> {
        match request {
            Request::Play { seq, play } => room.play(seat, seq, play, now)?,
            Request::Offer { seq, kind } => {
                if room.offer(seat, seq, kind)? {
                    self.act(room, seat, Request::Accept { seq, kind }, now)?;
                }
            }
            Request::Accept { seq, kind } => {
                if kind == OfferKind::Rematch {
                    room.players()
                        .into_iter()
                        .flatten()
                        .try_for_each(|id| self.check_room_for(id))?;
                }
                if let Some(rematch) = room.accept(seat, (seq, kind), || self.new_id(), now)? {
                    self.rooms.put(rematch);
                }
            }
            Request::Decline => room.decline(seat),
            Request::Resign => room.resign(seat, now)?,
            Request::Claim => room.claim(seat, self.audience.presence(room), now)?,
            Request::Chat { text } => room.chat(seat, &text)?,
            _ => return Err(Code::Malformed.because("hello is said once")),
        }
        Ok(())
    }

    /// A copy of a room as it is now, to be changed and put back.
    fn open(&mut self, game: &str, now: u64) -> Result<Room, Fault> {
        if self.rooms.get(game).is_none() {
            let room = self.store.load(game).map_err(unreadable)?;
            self.rooms.load(room.ok_or_else(|| Code::NoGame.because("there is no such game"))?);
            // It is unloaded again unless somebody follows it.
            self.audience.stirred.insert(game.into());
        }
        self.expire(game, now);
        Ok(Room::clone(self.rooms.get(game).expect("it was just loaded")))
    }

    pub(super) fn expire(&mut self, game: &str, now: u64) {
        let is_due = |room: &&Arc<Room>| room.deadline().is_some_and(|deadline| deadline <= now);
        if let Some(mut room) = self.rooms.get(game).filter(is_due).map(|room| Room::clone(room)) {
            room.expire(now);
            self.rooms.put(room);
        }
    }

    fn follow(&mut self, line: u64, game: &str, now: u64) {
        if self.followed(line).map_or(true, |room| room.id() != game) {
            self.leave(line, now);
            self.audience.follow(line, self.rooms.get(game).expect("it was just opened"));
        }
        let room = self.rooms.get(game).expect("it was just opened");
        if room.is_ready() && self.audience.presence(room).away_since == [None; 2] {
            let mut room = Room::clone(room);
            room.begin(now);
            self.rooms.put(room);
        }
    }

    fn lobby(&self, player: &PlayerId) -> Result<Lobby, Fault> {
        let is_attended = |room: &&Arc<Room>| {
            self.audience.is_followed(room.id())
                && self.audience.presence(room).away_since.contains(&None)
        };
        let listing = |room: &Arc<Room>| room.listing(player);
        let finished = self.store.finished(player, LOBBY_FINISHED).map_err(unreadable)?;
        Ok(Lobby {
            open: self
                .rooms
                .listed(false)
                .filter(is_attended)
                .take(LOBBY_GAMES)
                .map(listing)
                .collect(),
            running: self.rooms.listed(true).take(LOBBY_GAMES).map(listing).collect(),
            mine: self.rooms.of(player).map(listing).chain(finished).collect(),
        })
    }

    fn check_seat_for(&self, player: &PlayerId) -> Result<(), Fault> {
        let most = self.limits.games;
        let fault = || Code::Limit.because(format!("a player may have {most} unfinished games"));
        (self.rooms.of(player).count() < most as usize).then_some(()).ok_or_else(fault)
    }

    fn check_room_for(&self, player: &PlayerId) -> Result<(), Fault> {
        if self.rooms.unfinished() >= self.limits.server_games as usize {
            return Err(Code::Limit.because("the server has as many games as it takes"));
        }
        self.check_seat_for(player)
    }

    fn new_id(&self) -> String {
        let letters = random::<12>().map(|byte| char::from(ID_ALPHABET[usize::from(byte % 32)]));
        self.id_prefix.chars().chain(letters).collect()
    }
}

fn unreadable(cause: store::Error) -> Fault {
    tracing::error!(%cause, "a game can't be read");
    Code::Storage.because("the server can't read that from its disk")
}
