//! The prompts and answers of the text game.

use std::io::{self, BufRead};

use super::board::draw;
use super::words::Words;
use crate::rules::{BadUnitCell, ExtraWords, Text, UnclearAnswer};
use crate::{Action, Cell, Error, Event, Game, Kind, Outcome, Terrain, Unit, map};

/// What a piece of output is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// The board that opens a round.
    Board,
    /// The board with `+` marks.
    Actable,
    Destinations,
    Targets(Kind),
    /// Whether the turn goes on.
    Turn,
    Selection,
    Menu,
    Aim,
    Ending,
}

/// Where the output goes.
pub(crate) trait Console {
    fn print(&mut self, text: &str, topic: Topic) -> io::Result<()>;

    /// Called before waiting for an answer, and at the end.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn played(&mut self, _action: Action, _events: Vec<Event>) {}
}

enum Stop {
    EndOfInput,
    Fault(Error),
}

impl<E: Into<Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Fault(error.into())
    }
}

#[derive(Clone, Copy, Debug)]
enum Item {
    Move,
    Attack,
    Skip,
}

pub(crate) struct Dialogue<'a, R, C> {
    game: Game,
    words: Words<R>,
    console: &'a mut C,
    manners: Text,
    /// Set until the first answer, which may instead be a map entry that wasn't counted.
    follows_map: bool,
}

impl<'a, R: BufRead, C: Console> Dialogue<'a, R, C> {
    pub(crate) fn new(game: Game, words: Words<R>, console: &'a mut C) -> Self {
        Self { manners: game.arena.rules.text, game, words, console, follows_map: false }
    }

    pub(crate) fn after_map(self) -> Self {
        Self { follows_map: true, ..self }
    }

    pub(crate) fn run(mut self) -> Result<Game, Error> {
        if let Err(Stop::Fault(error)) = self.rounds() {
            return Err(error);
        }
        self.console.flush()?;
        Ok(self.game)
    }

    fn rounds(&mut self) -> Result<(), Stop> {
        // A count that is too low may leave out a whole side, and then no answer is ever asked for.
        if self.follows_map
            && self.game.outcome().is_some()
            && let Some(word) = self.words.next_without_waiting()?
            && is_map_entry(&word, &self.words.rest_of_line())
        {
            return Err(map::surplus(self.words.line()).into());
        }
        loop {
            self.show(Topic::Board, ' ', &[])?;
            match self.game.outcome() {
                Some(Outcome::Won) => return self.say(Topic::Ending, "Won"),
                Some(Outcome::Failed) => return self.say(Topic::Ending, "Failed"),
                None => self.turn()?,
            }
            self.play(Action::EndTurn);
        }
    }

    fn turn(&mut self) -> Result<(), Stop> {
        while self.game.can_act() {
            let ready = self.game.units().filter(|unit| unit.can_move || unit.can_attack);
            let ready: Vec<_> = ready.map(|unit| unit.at).collect();
            self.show(Topic::Actable, '+', &ready)?;
            if self.ask_to_end()? {
                return Ok(());
            }
            let Some(unit) = self.ask_unit()? else { continue };
            let from = unit.at;
            match self.ask_item(unit)? {
                Item::Move => {
                    let legal = self.game.destinations(from);
                    self.show(Topic::Destinations, '.', &legal)?;
                    let to = self.ask_among(&legal, "destination")?;
                    self.play(Action::Move { from, to });
                }
                Item::Attack => {
                    let legal = self.game.targets(from);
                    self.show(Topic::Targets(unit.kind), '*', &legal)?;
                    let target = self.ask_among(&legal, "target")?;
                    self.play(Action::Attack { from, target });
                }
                Item::Skip => {}
            }
        }
        self.say(Topic::Turn, "No more actable units.")
    }

    fn ask_to_end(&mut self) -> Result<bool, Stop> {
        loop {
            let word = self.ask(Topic::Turn, "End this turn (y,n)?")?.to_ascii_lowercase();
            let follows_map = std::mem::take(&mut self.follows_map);
            if let "y" | "yes" | "n" | "no" = word.as_str() {
                self.answered();
                return Ok(word.starts_with('y'));
            }
            let rest = self.words.rest_of_line();
            if follows_map && is_map_entry(&word, &rest) {
                return Err(map::surplus(self.words.line()).into());
            }
            if self.manners.unclear_answer == UnclearAnswer::No {
                return Ok(false);
            }
        }
    }

    /// Nothing if the turn's question is to be asked again.
    fn ask_unit(&mut self) -> Result<Option<Unit>, Stop> {
        loop {
            if let Some((row, column)) = self.ask_pair(Topic::Selection, "Please select a unit:")? {
                let Some(cell) = Cell::new(row, column) else {
                    self.say(Topic::Selection, &format!("({row}, {column}) is out of bound"))?;
                    match self.manners.bad_unit_cell {
                        BadUnitCell::Restart => return Ok(None),
                        BadUnitCell::AskAgain => continue,
                    }
                };
                let complaint = match self.game.unit(cell) {
                    Some(unit) if unit.can_move || unit.can_attack => return Ok(Some(unit)),
                    Some(unit) if unit.kind.is_friend() => {
                        format!("Unit at {cell} is not actable!")
                    }
                    Some(_) => format!("Unit at {cell} is an enemy!"),
                    None => format!("No unit at {cell}!"),
                };
                self.say(Topic::Selection, &complaint)?;
            } else if self.manners.bad_unit_cell == BadUnitCell::Restart {
                return Ok(None);
            }
        }
    }

    fn ask_item(&mut self, unit: Unit) -> Result<Item, Stop> {
        let offers =
            [(unit.can_move, Item::Move), (unit.can_attack, Item::Attack), (true, Item::Skip)];
        let items: Vec<_> = offers.iter().filter(|offer| offer.0).map(|offer| offer.1).collect();
        let menu: String = (1..).zip(&items).map(|(n, item)| format!("{n}.{item:?} ")).collect();
        self.say(Topic::Menu, &menu)?;
        loop {
            let number = self.ask(Topic::Menu, "Select your action:")?.parse::<i64>().ok();
            match number {
                Some(_) => self.answered(),
                None => drop(self.words.rest_of_line()),
            }
            match (1..).zip(&items).find(|&(n, _)| Some(n) == number) {
                Some((_, &item)) => return Ok(item),
                None => self.say(Topic::Menu, "Invalid action!")?,
            }
        }
    }

    fn ask_among(&mut self, legal: &[Cell], noun: &str) -> Result<Cell, Stop> {
        loop {
            let pair = self.ask_pair(Topic::Aim, &format!("Please enter your {noun}:"))?;
            match pair.and_then(|(row, column)| Cell::new(row, column)) {
                Some(cell) if legal.contains(&cell) => return Ok(cell),
                _ => self.say(Topic::Aim, &format!("Not a valid {noun}"))?,
            }
        }
    }

    /// Two numbers on one line. Anything else costs the rest of that line.
    fn ask_pair(&mut self, topic: Topic, prompt: &str) -> Result<Option<(i64, i64)>, Stop> {
        let row = self.ask(topic, prompt)?.parse().ok();
        let pair = row.zip(self.words.next_on_line().and_then(|word| word.parse().ok()));
        if pair.is_some() {
            self.answered();
        } else {
            self.words.rest_of_line();
            self.say(topic, "Incorrect input! ")?;
        }
        Ok(pair)
    }

    fn ask(&mut self, topic: Topic, prompt: &str) -> Result<String, Stop> {
        self.say(topic, prompt)?;
        self.console.flush()?;
        self.words.next()?.ok_or(Stop::EndOfInput)
    }

    fn answered(&mut self) {
        if self.manners.extra_words == ExtraWords::Ignored {
            self.words.rest_of_line();
        }
    }

    fn play(&mut self, action: Action) {
        let events = self.game.play(action).expect("only legal actions are offered");
        self.console.played(action, events);
    }

    fn show(&mut self, topic: Topic, mark: char, marked: &[Cell]) -> Result<(), Stop> {
        Ok(self.console.print(&draw(&self.game, mark, marked), topic)?)
    }

    fn say(&mut self, topic: Topic, line: &str) -> Result<(), Stop> {
        Ok(self.console.print(&format!("{line}\n"), topic)?)
    }
}

fn is_map_entry(first: &str, rest: &[String]) -> bool {
    let [column, letter, ..] = rest else { return false };
    let is_letter = |c| Kind::from_letter(c).is_some() || Terrain::from_letter(c).is_some();
    first.parse::<i64>().is_ok()
        && column.parse::<i64>().is_ok()
        && letter.parse().is_ok_and(is_letter)
}
