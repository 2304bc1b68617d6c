//! The engine, as the screen's jobs use it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use ludens_gomoku::{Color, Game, Task};
use ludens_gomoku_engine::{Analysis, Book, Budget, Engine, Error, Level, Survey};

use super::clock::TimeControl;
use super::messages::Thought;
use super::table::{Act, Table};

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
    pub book: Arc<Book>,
}

impl Opponent {
    pub fn choose(
        &self,
        table: &Table,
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
            let found = self.search(&mut engine, table, level, stop, progress);
            *slot = Some(engine);
            found.map_err(|cause| cause.to_string())
        });
        catch_unwind(search).map_err(|_| "a fault in Ludens ended the search")?
    }

    fn search(
        &self,
        engine: &mut Engine,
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
            let evaluation = if position.to_move() == Color::Black { own } else { 1.0 - own };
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
            let found = engine.choose_by_book(&self.book, position, level, budget, stop, report)?;
            (found.best, of(&found))
        };
        Ok(Choice { act: Act::Play(best), thought: Some(thought) })
    }

    /// Learns from a finished game. `learnt` gets the book once the game's mistakes are in it, and
    /// the result also has its opening.
    pub fn learn(
        &self,
        game: &Game,
        stop: &AtomicBool,
        learnt: impl Fn(Book),
    ) -> Result<Book, Error> {
        let (mut engine, mut book) = (Engine::new(), Book::clone(&self.book));
        engine.learn(&mut book, game, Budget::unlimited().with_time(LESSON_TIME), stop)?;
        learnt(book.clone());
        engine.study_opening(&mut book, game, Budget::unlimited().with_time(STUDY_TIME), stop)?;
        Ok(book)
    }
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
