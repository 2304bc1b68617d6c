//! A game with its players and the terms that they play on.

use ludens_gomoku::{Color, Decision, Ending, Error, Game, Move, Seat, Stamp};
use ludens_gomoku_engine::Level;

use super::clock::TimeControl;
use super::messages::{Seats, Spent, Terms};
use crate::Refusal;

/// What a clock gets back when its loss on time is undone.
const REPRIEVE_MS: u64 = 15_000;

/// A move, or a decision of the opening.
#[derive(Clone, Copy, Debug)]
pub enum Act {
    Play(Move),
    Decide(Decision),
}

/// Levels and clocks are kept by seat, so that they follow their players through a swap.
#[derive(Clone)]
pub struct Table {
    pub game: Game,
    pub terms: Terms,
    levels: [Option<Level>; 2],
    clocks_ms: [u64; 2],
    undos: u32,
}

impl Table {
    pub fn new(
        game: Game,
        seats: Seats,
        terms: Terms,
        spent: Option<Spent>,
    ) -> Result<Self, Refusal> {
        let start_ms =
            terms.clock.map(|clock| clock.check()).transpose()?.map_or(0, |c| c.start_ms());
        let Spent { undos, black_ms, white_ms } =
            spent.unwrap_or(Spent { undos: 0, black_ms: start_ms, white_ms: start_ms });
        let mut table = Self { game, terms, levels: [None; 2], clocks_ms: [0; 2], undos };
        table.clocks_ms = table.by_seat([black_ms, white_ms]);
        table.set_seats(seats);
        Ok(table)
    }

    fn by_seat<T: Copy>(&self, by_color: [T; 2]) -> [T; 2] {
        [Seat::First, Seat::Second].map(|seat| by_color[self.game.opening().color(seat) as usize])
    }

    fn by_color<T: Copy>(&self, by_seat: [T; 2]) -> [T; 2] {
        Color::BOTH.map(|color| by_seat[self.game.opening().seat(color) as usize])
    }

    pub fn seats(&self) -> Seats {
        let [black, white] = self.by_color(self.levels);
        Seats { black, white }
    }

    pub fn set_seats(&mut self, seats: Seats) {
        self.levels = self.by_seat([seats.black, seats.white]);
    }

    pub fn spent(&self) -> Spent {
        let [black_ms, white_ms] = self.by_color(self.clocks_ms);
        Spent { undos: self.undos, black_ms, white_ms }
    }

    /// The colour that the player who is to move or decide holds.
    pub fn actor(&self) -> Color {
        self.game.opening().color(self.game.actor())
    }

    /// The level of the engine whose turn it is, if the game is on.
    pub fn level_to_move(&self) -> Option<Level> {
        self.levels[self.game.actor() as usize].filter(|_| self.game.outcome().is_none())
    }

    pub fn engines(&self) -> usize {
        self.levels.iter().flatten().count()
    }

    /// The person to move, or else the person who waits.
    pub fn resigner(&self) -> Option<Color> {
        let actor = self.game.actor();
        let person = [actor, !actor].into_iter().find(|&seat| self.levels[seat as usize].is_none());
        person.filter(|_| self.game.outcome().is_none()).map(|seat| self.game.opening().color(seat))
    }

    /// What the running clock shows. Clocks start with the first stone.
    pub fn running_ms(&self) -> Option<u64> {
        let is_on = self.game.outcome().is_none() && !self.game.turns().is_empty();
        self.terms.clock.filter(|_| is_on).map(|_| self.clocks_ms[self.game.actor() as usize])
    }

    /// Runs the clock down, and ends the game if it runs out.
    pub fn charge(&mut self, ms: u64) {
        let Some(left_ms) = self.running_ms() else { return };
        self.clocks_ms[self.game.actor() as usize] = left_ms.saturating_sub(ms);
        if ms >= left_ms {
            self.game.lose_on_time(self.actor()).expect("a clock runs only while the game is on");
        }
    }

    pub fn act(&mut self, act: Act, stamp: Stamp) -> Result<(), Error> {
        let (actor, running) = (self.game.actor(), self.running_ms().zip(self.terms.clock));
        match act {
            Act::Play(played) => self.game.play(played, stamp)?,
            Act::Decide(decision) => self.game.decide(decision, stamp)?,
        }
        // Several decisions in a row earn one increment.
        if let Some((left_ms, clock)) = running
            && (self.game.actor() != actor || clock.increment_ms() == 0)
        {
            self.clocks_ms[actor as usize] = clock.after_move(left_ms);
        }
        Ok(())
    }

    pub fn undos_left(&self) -> Option<u32> {
        self.terms.undo_limit.map(|limit| limit.saturating_sub(self.undos))
    }

    /// The table at a person's previous turn, or one step back between two engines.
    pub fn taken_back(&self) -> Result<Self, Refusal> {
        if self.undos_left() == Some(0) {
            return Err("no undo is left in this game".into());
        }
        let progress = |game: &Game| game.turns().len() + game.opening().decisions().len();
        let mut table = Self { undos: self.undos.saturating_add(1), ..self.clone() };
        table.game.undo()?;
        // Taking back a resignation removes no stone, and the engine may carry on from there.
        let went_back = progress(&table.game) < progress(&self.game);
        while went_back && table.engines() == 1 && table.level_to_move().is_some() {
            table.game.undo()?;
        }
        if let Some(TimeControl::Move { ms }) = self.terms.clock {
            table.clocks_ms = [ms; 2];
        } else if self.game.outcome().is_some_and(|outcome| outcome.ending == Ending::Time) {
            table.clocks_ms = table.clocks_ms.map(|left_ms| left_ms.max(REPRIEVE_MS));
        }
        Ok(table)
    }

    /// Plays a move again, and the engine's answer to a person with it.
    pub fn redo(&mut self) -> Result<(), Error> {
        self.game.redo()?;
        let has_answer = self.level_to_move().is_some() && !self.game.undone().is_empty();
        if has_answer && self.engines() == 1 { self.game.redo() } else { Ok(()) }
    }
}
