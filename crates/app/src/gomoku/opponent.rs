//! The engine, as the screen's jobs use it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use ludens_gomoku::{Game, Task};
use ludens_gomoku_engine::{Analysis, Book, Budget, Engine, Error, Level, Survey};

use super::clock::TimeControl;
use super::messages::Thought;
use super::sides::for_black;
use super::table::{Act, Table};
use crate::{Refusal, Storage};

/// What the top level may spend on a move. The others need far less.
const MOVE_TIME: Duration = Duration::from_secs(2);
/// Up to ten offers come in a row, so each gets little.
const OFFER_TIME: Duration = Duration::from_millis(400);
const LESSON_TIME: Duration = Duration::from_secs(4);
/// More than a move gets, or the book's move would be worse than a fresh search.
const STUDY_TIME: Duration = Duration::from_secs(6);

pub struct Choice {
    pub act: Act,
    pub thought: Option<Thought>,
}

/// One engine for all of a visitor's moves, so that each search gains from the last.
/// A cancelled search lets go of it within a millisecond or so.
#[derive(Clone, Default)]
pub struct Opponent {
    engine: Arc<Mutex<Option<Engine>>>,
    /// The visitor's book, once it has been read.
    book: Arc<Mutex<Option<Arc<Book>>>>,
}

impl Opponent {
    pub fn choose(
        &self,
        table: &Table,
        storage: &Storage,
        level: Level,
        seed: u64,
        stop: &AtomicBool,
        progress: impl Fn(Thought),
    ) -> Result<Choice, String> {
        let mut slot = self.engine.lock().unwrap_or_else(PoisonError::into_inner);
        // A panic must end the turn, or the page would wait for ever. It drops the engine too.
        let search = AssertUnwindSafe(|| {
            let mut engine = slot.take().unwrap_or_default();
            engine.set_seed(seed);
            let found =
                Self::search(&mut engine, &self.book(storage), table, level, stop, progress);
            *slot = Some(engine);
            found.map_err(|cause| cause.to_string())
        });
        catch_unwind(search).map_err(|_| "a fault in Ludens ended the search")?
    }

    fn search(
        engine: &mut Engine,
        book: &Book,
        table: &Table,
        level: Level,
        stop: &AtomicBool,
        progress: impl Fn(Thought),
    ) -> Result<Choice, Error> {
        let (position, budget) = (table.game.position(), budget(table));
        if let Some(task) = table.game.opening().task() {
            let budget = budget.with_time(matches!(task, Task::Offer { .. }).then_some(OFFER_TIME));
            let decision = engine.decide(&table.game, level, budget, stop)?;
            return Ok(Choice { act: Act::Decide(decision), thought: None });
        }
        let thought = |depth, nodes, own: f32| {
            let evaluation = for_black(position.to_move(), own);
            Thought { depth, nodes, evaluation }
        };
        let (best, thought) = if table.terms.tree && level == Level::FULL {
            let of = |found: &Survey| {
                let depth = found.spots.first().map_or(0, |spot| spot.line.len() as u32);
                thought(depth, found.visits.into(), found.win_rate)
            };
            let found = engine.survey(position, budget, stop, |so_far| progress(of(so_far)))?;
            (found.best, of(&found))
        } else {
            let of = |found: &Analysis| thought(found.depth, found.nodes, found.score.win_rate());
            let report = |so_far: &Analysis| progress(of(so_far));
            let found = engine.choose_by_book(book, position, level, budget, stop, report)?;
            (found.best, of(&found))
        };
        Ok(Choice { act: Act::Play(best), thought: Some(thought) })
    }

    /// A book that can't be read is no reason not to play. [`Self::learn`] reports it.
    fn book(&self, storage: &Storage) -> Arc<Book> {
        let mut book = self.book.lock().unwrap_or_else(PoisonError::into_inner);
        let stored = || stored_book(storage).ok().flatten().unwrap_or_default().into();
        book.get_or_insert_with(stored).clone()
    }

    /// Learns from a finished game: its mistakes first, since those matter in the very next one.
    /// Without storage the book lasts as long as the page's connection.
    pub fn learn(&self, game: &Game, storage: &Storage, stop: &AtomicBool) -> Result<(), Refusal> {
        let mut engine = Engine::new();
        for (lesson, time) in
            [(Engine::learn as Lesson, LESSON_TIME), (Engine::study_opening, STUDY_TIME)]
        {
            // Another tab may have taught it since.
            let mut book =
                stored_book(storage)?.unwrap_or_else(|| Book::clone(&self.book(storage)));
            lesson(&mut engine, &mut book, game, Budget::unlimited().with_time(time), stop)?;
            if let Ok(shelf) = storage.shelf() {
                shelf.keep_book(&book.to_json())?;
            }
            *self.book.lock().unwrap_or_else(PoisonError::into_inner) = Some(book.into());
        }
        Ok(())
    }
}

type Lesson = fn(&mut Engine, &mut Book, &Game, Budget, &AtomicBool) -> Result<(), Error>;

fn stored_book(storage: &Storage) -> Result<Option<Book>, Refusal> {
    let json = storage.shelf().ok().map(|shelf| shelf.book()).transpose()?.flatten();
    Ok(json.as_deref().map(Book::from_json).transpose()?)
}

fn budget(table: &Table) -> Budget {
    let budget = Budget::unlimited().with_time(MOVE_TIME);
    let Some((clock, left_ms)) = table.terms.clock.zip(table.running_ms()) else { return budget };
    let left = Duration::from_millis(left_ms);
    match clock {
        TimeControl::Move { .. } => budget.with_time(left / 2),
        TimeControl::Game { increment_ms, .. } => {
            budget.with_clock(left, Duration::from_millis(increment_ms))
        }
    }
}
