//! One online game: its seats, moves, clocks, offers and chat.
//!
//! Times are milliseconds on the host's clock, which stands still while the host is down.

mod offers;

use ludens_gomoku::{Ending, FoulPolicy, Game, Seat, Stamp};
use serde::{Deserialize, Serialize};

use super::TimeControl;
use super::protocol::{ChatLine, Code, Fault, Offer, OfferKind, Play, Reason, Terms, Verdict};

/// How long a player must have been gone before the other may claim the game.
pub const CLAIM_MS: u64 = 60_000;
const DAY_MS: u64 = 24 * 3600 * 1000;
/// A challenge that nobody takes is cancelled after this long.
const CHALLENGE_MS: u64 = 7 * DAY_MS;
/// A game with no running clock, in which nobody moves, ends after this long.
const IDLE_MS: u64 = 30 * DAY_MS;
const NAME_CHARS: usize = 32;
const CHAT_CHARS: usize = 200;
const CHAT_LINES: usize = 20;
pub(super) const SEATS: [Seat; 2] = [Seat::First, Seat::Second];

/// Tells players apart. The host derives it from a token, which can't be found from it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct PlayerId(pub String);

/// The holder of a seat.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Person {
    pub(super) id: PlayerId,
    pub(super) name: String,
}

impl Person {
    /// Refuses a name that is too long. An empty one is anonymous.
    pub fn new(id: PlayerId, name: &str) -> Result<Self, Fault> {
        Ok(Self { id, name: one_line(name, "a name", NAME_CHARS)? })
    }
}

/// Who is connected to a room, which only its host knows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Presence {
    /// For each seat, since when its player has been gone.
    pub away_since: [Option<u64>; 2],
    /// The connections that hold no seat.
    pub spectators: u32,
}

/// The sequence number that a play was made at, the play, and the milliseconds that it took.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
struct Entry(u32, Play, u64);

/// All that lasts of a room. This is a stored format.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(super) struct Kept {
    pub terms: Terms,
    pub listed: bool,
    pub people: [Option<Person>; 2],
    /// Rises with every play and every undo, and so names one position for ever.
    pub seq: u32,
    plays: Vec<Entry>,
    /// What the clocks showed at `turn_began`.
    clocks_ms: [u64; 2],
    /// Whether play has begun, and with it the clocks.
    begun: bool,
    turn_began: u64,
    pub offer: Option<Offer>,
    /// The offers refused in this position, which can't be made again in it.
    pub declined: Vec<Offer>,
    pub result: Option<Verdict>,
    pub rematch: Option<String>,
    pub chat: Vec<ChatLine>,
}

impl Kept {
    pub fn seat_of(&self, player: &PlayerId) -> Option<Seat> {
        let is_held =
            |seat: &Seat| self.people[*seat as usize].as_ref().is_some_and(|by| by.id == *player);
        SEATS.into_iter().find(is_held)
    }
}

/// The referee of one game. A refused request leaves it as it was.
#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub(super) id: String,
    pub(super) kept: Kept,
    /// Follows from `kept.plays`.
    pub(super) game: Game,
}

impl Room {
    /// A challenge, with its maker in one seat.
    pub fn new(
        id: String,
        terms: Terms,
        listed: bool,
        (seat, maker): (Seat, Person),
        now: u64,
    ) -> Result<Self, Fault> {
        let clock = terms.clock.map(TimeControl::check).transpose();
        let clock = clock.map_err(|cause| Code::Illegal.because(cause))?;
        let kept = Kept {
            terms,
            listed,
            people: SEATS.map(|each| (each == seat).then(|| maker.clone())),
            seq: 0,
            plays: Vec::new(),
            clocks_ms: [clock.map_or(0, TimeControl::start_ms); 2],
            begun: false,
            turn_began: now,
            offer: None,
            declined: Vec::new(),
            result: None,
            rematch: None,
            chat: Vec::new(),
        };
        Ok(Self { id, game: replay(terms, &[])?, kept })
    }

    /// The room as text, for [`Room::from_json`].
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.kept).expect("a room is plain data")
    }

    /// Opens a stored room, refereeing every move again.
    pub fn from_json(id: String, text: &str) -> Result<Self, String> {
        let kept: Kept = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
        let game = replay(kept.terms, &kept.plays).map_err(|fault| fault.message)?;
        Ok(Self { id, kept, game })
    }

    /// The name of the game in links.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether the lobby shows it to everyone.
    pub fn is_listed(&self) -> bool {
        self.kept.listed
    }

    /// How it ended, if it has.
    pub fn result(&self) -> Option<Verdict> {
        self.kept.result
    }

    /// The holders of the first seat and the second.
    pub fn players(&self) -> [Option<&PlayerId>; 2] {
        self.kept.people.each_ref().map(|person| person.as_ref().map(|person| &person.id))
    }

    /// The seat that a player holds.
    pub fn seat_of(&self, player: &PlayerId) -> Option<Seat> {
        self.kept.seat_of(player)
    }

    /// Who is to act, while both seats are taken and the game is on.
    pub fn turn(&self) -> Option<Seat> {
        let is_on = self.kept.result.is_none() && self.kept.people.iter().all(Option::is_some);
        is_on.then(|| self.game.actor())
    }

    /// Whether a clock runs.
    pub fn is_ticking(&self) -> bool {
        self.kept.begun && self.kept.terms.clock.is_some() && self.turn().is_some()
    }

    /// When the game ends if nobody does anything.
    pub fn deadline(&self) -> Option<u64> {
        let allowed = match self.turn() {
            Some(seat) if self.is_ticking() => self.kept.clocks_ms[seat as usize],
            Some(_) => IDLE_MS,
            None => CHALLENGE_MS,
        };
        self.kept.result.is_none().then(|| self.kept.turn_began.saturating_add(allowed))
    }

    pub(super) fn clock_ms(&self, seat: Seat, now: u64) -> u64 {
        let runs = self.is_ticking() && self.turn() == Some(seat);
        let spent = if runs { now.saturating_sub(self.kept.turn_began) } else { 0 };
        self.kept.clocks_ms[seat as usize].saturating_sub(spent)
    }

    /// Ends the game if its deadline has come. The host calls this before any request.
    pub fn expire(&mut self, now: u64) {
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            match self.turn() {
                Some(seat) if self.is_ticking() => self.finish(Some(!seat), Reason::Time, now),
                Some(_) => self.finish(None, Reason::Expired, now),
                None => self.finish(None, Reason::Cancelled, now),
            }
        }
    }

    /// Takes the free seat. Joining again is harmless.
    pub fn join(&mut self, person: Person, now: u64) -> Result<(), Fault> {
        if self.seat_of(&person.id).is_none() {
            self.check_unfinished()?;
            let free = self.kept.people.iter_mut().find(|seat| seat.is_none());
            *free.ok_or_else(|| Code::Illegal.because("both seats are taken"))? = Some(person);
            self.kept.turn_began = now;
        }
        Ok(())
    }

    /// Whether [`Room::begin`] has anything to do.
    pub fn is_ready(&self) -> bool {
        !self.kept.begun && self.turn().is_some()
    }

    /// Starts the clocks, once both players have been seen together or a move is made.
    pub fn begin(&mut self, now: u64) {
        if self.is_ready() {
            (self.kept.begun, self.kept.turn_began) = (true, now);
        }
    }

    /// Makes a play in the position that `seq` names. One that was made already is confirmed.
    pub fn play(&mut self, seat: Seat, seq: u32, play: Play, now: u64) -> Result<(), Fault> {
        let made = self.kept.plays.iter().position(|entry| (entry.0, entry.1) == (seq, play));
        if let Some(index) = made
            && replay(self.kept.terms, &self.kept.plays[..index])?.actor() == seat
        {
            return Ok(());
        }
        self.check_seq(seq)?;
        if self.check_running()? != seat {
            return Err(Code::NotYourTurn.because("it is the opponent's turn"));
        }
        let took = if self.kept.begun { now.saturating_sub(self.kept.turn_began) } else { 0 };
        let left = self.clock_ms(seat, now);
        play.make(&mut self.game, stamp(took))?;
        self.kept.plays.push(Entry(seq, play, took));
        self.kept.clocks_ms[seat as usize] = match self.kept.terms.clock {
            // Several decisions in a row earn one increment.
            Some(TimeControl::Game { .. }) if self.game.actor() == seat => left,
            clock => clock.map_or(0, |clock| clock.after_move(left)),
        };
        // A draw may be offered before one's move. To move is to refuse the opponent's offer.
        self.kept.offer.take_if(|offer| *offer != Offer { kind: OfferKind::Draw, by: seat });
        self.next_position(now);
        if let Some(outcome) = self.game.outcome() {
            let reason = match outcome.ending {
                Ending::Five => Reason::Five,
                Ending::FullBoard => Reason::FullBoard,
                Ending::Passes => Reason::Passes,
                _ => Reason::Other,
            };
            self.finish(outcome.winner.map(|color| self.game.opening().seat(color)), reason, now);
        }
        Ok(())
    }

    /// Gives up. With no opponent yet, that cancels the challenge.
    pub fn resign(&mut self, seat: Seat, now: u64) -> Result<(), Fault> {
        self.check_unfinished()?;
        match self.turn() {
            Some(_) => self.finish(Some(!seat), Reason::Resignation, now),
            None => self.finish(None, Reason::Cancelled, now),
        }
        Ok(())
    }

    /// How long until `seat` may claim the game, if its opponent is gone.
    pub(super) fn claim_in_ms(&self, seat: Seat, presence: Presence, now: u64) -> Option<u64> {
        let since = self.turn().and(presence.away_since[!seat as usize])?;
        // On a clock of days, players leave between moves, so only the clock may end the game.
        if self.is_ticking() && self.kept.terms.clock?.start_ms() >= DAY_MS {
            return None;
        }
        // An absence counts only from the last move, so that nobody is ambushed by one.
        Some((since.max(self.kept.turn_began) + CLAIM_MS).saturating_sub(now))
    }

    /// Wins a game whose other player has gone. One that never began is cancelled instead.
    pub fn claim(&mut self, seat: Seat, presence: Presence, now: u64) -> Result<(), Fault> {
        self.check_running()?;
        if self.claim_in_ms(seat, presence, now) != Some(0) {
            let rule = "a claim needs an opponent gone for a minute, and a clock of under a day";
            return Err(Code::Illegal.because(rule));
        }
        if self.kept.begun {
            self.finish(Some(seat), Reason::Abandoned, now);
        } else {
            self.finish(None, Reason::Cancelled, now);
        }
        Ok(())
    }

    /// Adds a line to the chat, which keeps only the latest.
    pub fn chat(&mut self, by: Seat, text: &str) -> Result<(), Fault> {
        let text = one_line(text, "a line of chat", CHAT_CHARS)?;
        if text.is_empty() {
            return Err(Code::Illegal.because("the line is empty"));
        }
        if self.kept.chat.len() >= CHAT_LINES {
            self.kept.chat.remove(0);
        }
        self.kept.chat.push(ChatLine { by, text });
        Ok(())
    }

    fn next_position(&mut self, now: u64) {
        self.kept.seq = self.kept.seq.wrapping_add(1);
        self.kept.declined.clear();
        (self.kept.begun, self.kept.turn_began) = (true, now);
    }

    fn finish(&mut self, winner: Option<Seat>, reason: Reason, now: u64) {
        self.kept.clocks_ms = SEATS.map(|seat| self.clock_ms(seat, now));
        self.kept.result = Some(Verdict { winner, reason });
        self.kept.offer = None;
        self.kept.declined.clear();
    }

    /// The number of plays before this seat's last one.
    pub(super) fn plays_before(&self, seat: Seat) -> Result<usize, Fault> {
        let mut game = self.game.clone();
        let found =
            (0..self.kept.plays.len()).rfind(|_| game.undo().is_ok() && game.actor() == seat);
        found.ok_or_else(|| Code::Illegal.because("you have no move to take back"))
    }

    fn check_seq(&self, seq: u32) -> Result<(), Fault> {
        let stale = || Code::Stale.because(format!("the game is at seq {}", self.kept.seq));
        (seq == self.kept.seq).then_some(()).ok_or_else(stale)
    }

    fn check_unfinished(&self) -> Result<(), Fault> {
        self.kept.result.map_or(Ok(()), |_| Err(Code::Illegal.because("the game is over")))
    }

    fn check_running(&self) -> Result<Seat, Fault> {
        self.check_unfinished()?;
        self.turn().ok_or_else(|| Code::Illegal.because("there is no opponent yet"))
    }
}

fn stamp(took_ms: u64) -> Stamp {
    let mut stamp = Stamp::default();
    stamp.thinking_ms = Some(took_ms);
    stamp
}

fn replay(terms: Terms, plays: &[Entry]) -> Result<Game, Fault> {
    let mut game = Game::with_opening(terms.rule, terms.size, terms.opening)?;
    game.set_foul_policy(FoulPolicy::Refuse);
    plays.iter().try_for_each(|&Entry(_, play, took)| play.make(&mut game, stamp(took)))?;
    Ok(game)
}

/// Text without the control characters that could break a line, steer a terminal or reverse the
/// sentence around it.
fn one_line(text: &str, what: &str, most: usize) -> Result<String, Fault> {
    let steers = |letter| matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let line =
        text.replace(|letter: char| letter.is_control() || steers(letter), " ").trim().to_owned();
    let fault = || Code::Limit.because(format!("{what} has at most {most} characters"));
    (line.chars().count() <= most).then_some(line).ok_or_else(fault)
}
