//! The engine, as the screen's jobs use it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use ludens_gomoku::{Color, Move, Position};
use ludens_gomoku_engine::{Analysis, Budget, Engine, Level};

use super::messages::Thought;

/// What the top level may spend on a move. The others need far less.
const MOVE_TIME: Duration = Duration::from_secs(2);

pub struct Choice {
    pub played: Move,
    pub thought: Thought,
}

/// One engine for all of a visitor's moves, so that each search gains from the last.
/// A cancelled search lets go of it within a millisecond or so.
#[derive(Clone, Default)]
pub struct Opponent(Arc<Mutex<Option<Engine>>>);

impl Opponent {
    pub fn choose(
        &self,
        position: &Position,
        level: Level,
        seed: u64,
        stop: &AtomicBool,
        progress: impl Fn(Thought),
    ) -> Result<Choice, String> {
        let thought = |analysis: &Analysis| {
            let own = analysis.score.win_rate();
            let evaluation = if position.to_move() == Color::Black { own } else { 1.0 - own };
            Thought { depth: analysis.depth, nodes: analysis.nodes, evaluation }
        };
        let budget = Budget::unlimited().with_time(MOVE_TIME);
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A panic must end the turn, or the page would wait for ever. It drops the engine too.
        let search = AssertUnwindSafe(|| {
            let mut engine = slot.take().unwrap_or_default();
            engine.set_seed(seed);
            let found =
                engine.choose(position, level, budget, stop, |so_far| progress(thought(so_far)));
            *slot = Some(engine);
            found.map_err(|cause| cause.to_string())
        });
        let analysis = catch_unwind(search).map_err(|_| "a fault in Ludens ended the search")??;
        Ok(Choice { played: analysis.best, thought: thought(&analysis) })
    }
}
