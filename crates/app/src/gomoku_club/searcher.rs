//! The engine, as the jobs of the analysis board and the puzzles use it.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ludens_gomoku::{Color, Move, Point, Position};
use ludens_gomoku_engine::{Budget, Engine, Error, Score, Verdict, solve_after};

/// For proving that a move wins, and then for the search that looks on if that fails.
const PROOF_TIME: Duration = Duration::from_secs(3);
const SECOND_LOOK: Duration = Duration::from_secs(1);

/// One engine for all of a screen's searches, so that each gains from the last.
/// A cancelled search lets go of it within a millisecond or so.
#[derive(Clone, Default)]
pub struct Searcher(Arc<Mutex<Engine>>);

impl Searcher {
    pub fn engine(&self, lines: usize, excluded: &[Point]) -> MutexGuard<'_, Engine> {
        let mut engine = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        engine.set_lines(lines);
        engine.set_excluded(excluded);
        engine
    }

    /// Whether a legal move keeps a forced win.
    pub fn try_win(&self, position: &Position, at: Point, stop: &AtomicBool) -> Result<Try, Error> {
        let solution = solve_after(position, at, within(PROOF_TIME), stop)?;
        if solution.verdict == Verdict::Win {
            return Ok(Try::Wins { reply: solution.line.get(1).copied() });
        }
        let mut after = position.clone();
        after.play(at)?;
        if after.outcome().is_some() {
            return Ok(Try::Fails { reply: None });
        }
        let answer = self.engine(1, &[]).analyze(&after, within(SECOND_LOOK), stop, |_| {})?;
        let reply = Some(answer.best);
        Ok(match solution.verdict {
            Verdict::Unknown if answer.score.loss_in().is_some() => Try::Wins { reply },
            Verdict::Unknown if answer.score.win_rate() < HOPELESS => Try::Unproven,
            _ => Try::Fails { reply },
        })
    }
}

/// A defender whose win rate is below this may well be lost, though no proof was found.
const HOPELESS: f32 = 0.1;

/// What became of a try at a forced win. `reply` is the opponent's best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Try {
    Wins {
        reply: Option<Move>,
    },
    Fails {
        reply: Option<Move>,
    },
    /// It is very strong, but no win was found in time.
    Unproven,
}

pub fn within(time: Duration) -> Budget {
    Budget::unlimited().with_time(time)
}

/// Who has a forced win and in how many plies, from the score of `color`.
pub fn forced(color: Color, score: Score) -> Option<(Color, u32)> {
    score.win_in().map(|plies| (color, plies)).or(score.loss_in().map(|plies| (!color, plies)))
}
