//! What a client is shown of a room. No player's id is part of it.

use ludens_gomoku::{Color, Decision, Game, Seat, Task};
use ludens_gomoku_records::{Format, Record, Tag, Writer};

use super::protocol::{GameState, Listing, Play, Player, Reason};
use super::room::{Kept, PlayerId, Presence, Room, SEATS};
use crate::gomoku::messages::{Seats, Terms, View};
use crate::gomoku::table::Table;
use crate::gomoku::view::view;

impl Room {
    /// The game as this client sees it. `with_view` adds what the browser app draws.
    pub fn show(&self, to: &PlayerId, presence: Presence, now: u64, with_view: bool) -> GameState {
        let (kept, you) = (&self.kept, self.seat_of(to));
        let [first, second] = SEATS.map(|seat| {
            Some(Player {
                name: kept.people[seat as usize].as_ref()?.name.clone(),
                color: self.game.opening().color(seat),
                clock_ms: kept.terms.clock.map(|_| self.clock_ms(seat, now)),
                present: presence.away_since[seat as usize].is_none(),
            })
        });
        GameState {
            game: self.id.clone(),
            terms: kept.terms,
            you,
            first,
            second,
            seq: kept.seq,
            moves: self.game.position().moves().to_vec(),
            decisions: self.game.opening().decisions().collect(),
            turn: self.turn(),
            choices: self.turn().and_then(|_| choices(&self.game)),
            ticking: self.is_ticking(),
            offer: kept.offer,
            declined: kept.declined.last().copied(),
            claim_in_ms: you.and_then(|seat| self.claim_in_ms(seat, presence, now)),
            result: kept.result,
            rematch: kept.rematch.clone(),
            spectators: presence.spectators,
            chat: if you.is_some() { kept.chat.clone() } else { Vec::new() },
            view: with_view.then(|| Box::new(self.view(you))),
            sgf: kept.result.filter(|_| with_view).and_then(|_| self.sgf()),
        }
    }

    /// The game's line in this client's lobby.
    pub fn listing(&self, to: &PlayerId) -> Listing {
        Listing { turn: self.turn(), ..Listing::of(self.id.clone(), &self.kept, to) }
    }

    /// The game with its result, which has no word for an abandoned or a cancelled one.
    fn concluded(&self) -> Game {
        let mut game = self.game.clone();
        if let Some(result) = self.kept.result.filter(|_| game.outcome().is_none()) {
            match (result.winner.map(|seat| game.opening().color(!seat)), result.reason) {
                (Some(loser), Reason::Time) => game.lose_on_time(loser),
                (Some(loser), _) => game.resign(loser),
                (None, Reason::Agreement) => game.agree_draw(),
                (None, _) => Ok(()),
            }
            .expect("the game has no outcome yet");
        }
        game
    }

    fn sgf(&self) -> Option<String> {
        let mut record = Record::from(&self.concluded());
        for (tag, color) in [(Tag::Black, Color::Black), (Tag::White, Color::White)] {
            let person = self.kept.people[self.game.opening().seat(color) as usize].as_ref()?;
            record.set_tag(tag, &person.name);
        }
        let mut writer = Writer::new(Format::Sgf);
        writer.push(&record).ok()?;
        String::from_utf8(writer.finish().bytes).ok()
    }

    fn view(&self, you: Option<Seat>) -> View {
        let table = Table::new(self.concluded(), Seats::default(), Terms::default(), None);
        let mut view = view(&table.expect("it has no clock to refuse"), false, false, None);
        let player = self.turn().and(you);
        view.can.play = player.is_some() && player == self.turn();
        view.can.pass &= view.can.play;
        view.can.undo = player.is_some_and(|seat| self.plays_before(seat).is_ok());
        view
    }
}

impl Listing {
    /// The line of a stored game that has ended, without the work of refereeing it again.
    pub fn of_finished(game: String, stored: &str, to: &PlayerId) -> Result<Self, String> {
        let kept = serde_json::from_str(stored).map_err(|cause| cause.to_string())?;
        Ok(Self::of(game, &kept, to))
    }

    fn of(game: String, kept: &Kept, to: &PlayerId) -> Self {
        let [first, second] =
            kept.people.each_ref().map(|person| Some(person.as_ref()?.name.clone()));
        let (terms, result) = (kept.terms, kept.result);
        Self { game, terms, you: kept.seat_of(to), first, second, turn: None, result }
    }
}

/// Every play that the opening allows now, while it lasts.
fn choices(game: &Game) -> Option<Vec<Play>> {
    let decisions: Vec<_> = match game.opening().task()? {
        Task::Choose { or_more, .. } => {
            let more = or_more.then_some(Decision::More);
            Color::BOTH.map(Decision::Take).into_iter().chain(more).collect()
        }
        Task::Declare { most, .. } => (1..=most).map(Decision::Count).collect(),
        _ => game.playable().into_iter().map(Decision::Point).collect(),
    };
    Some(decisions.into_iter().map(Play::from).collect())
}
