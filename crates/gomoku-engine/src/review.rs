//! The review of a whole game.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ludens_gomoku::{Color, Ending, Game, Move, Position};
use serde::Serialize;

use crate::score::WON;
use crate::{Budget, Engine, Error, Line, Score, Verdict, solve_after};

/// The least win rate that a move must throw away to earn each remark.
const REMARKS: [(f32, Remark); 3] =
    [(0.35, Remark::Blunder), (0.2, Remark::Mistake), (0.12, Remark::Inaccuracy)];

/// What was wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Remark {
    /// It cost at least 12 points of win rate.
    Inaccuracy,
    /// It cost at least 20.
    Mistake,
    /// It cost at least 35.
    Blunder,
    /// There was a forced win, and none is in sight after this move.
    MissedWin,
}

/// The engine's opinion of one move of a game. Scores are for the side that made it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The move's number, from one.
    pub number: usize,
    /// Who made it.
    pub color: Color,
    /// The move.
    pub played: Move,
    /// What it is worth, knowing how the game went on.
    pub score: Score,
    /// The best other move, if that scores higher.
    pub better: Option<Line>,
    /// What was wrong with it. Stones placed under an opening rule get no remark.
    pub remark: Option<Remark>,
}

impl Judgement {
    /// Black's expected result after the move, from 0 to 1.
    pub fn evaluation(&self) -> f32 {
        if self.color == Color::Black { self.score } else { -self.score }.win_rate()
    }
}

impl Engine {
    /// Judges every move of a game, with `budget` for each. It works from the last move back, so
    /// that each search knows what came later, and `progress` hears of the moves in that order.
    /// The result is in playing order. After `stop` it lacks the moves that were not reached.
    pub fn review(
        &mut self,
        game: &Game,
        budget: Budget,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Judgement),
    ) -> Result<Vec<Judgement>, Error> {
        // For the side to move in the position after the move in hand.
        let mut later = match game.outcome() {
            Some(outcome) if outcome.ending == Ending::ForbiddenMove => Score(WON),
            Some(outcome) if outcome.ending == Ending::Five => Score(-WON),
            _ if game.position().outcome().is_some() => Score(0),
            _ => self.analyze_without(game.position(), &[], 1, budget, stop)?.score,
        };
        let mut judgements = Vec::new();
        for (index, (position, played)) in positions(game).into_iter().enumerate().rev() {
            let mut score = later.a_ply_earlier();
            let other =
                match self.analyze_without(&position, played.point().as_slice(), 1, budget, stop) {
                    Ok(analysis) => analysis.lines.into_iter().next(),
                    Err(Error::AllExcluded) => None,
                    Err(error) => return Err(error),
                };
            let better = other.filter(|line| line.score > score);
            let wins = |score: Score| score.win_in().is_some();
            let mut missed = better.as_ref().is_some_and(|line| wins(line.score)) && !wins(score);
            // A slower win is no missed one, though it may lie beyond the search.
            if missed
                && score.loss_in().is_none()
                && let Some(point) = played.point()
                && let Ok(solution) = solve_after(&position, point, budget, stop)
                && solution.verdict == Verdict::Win
            {
                (score, missed) = (Score(WON - solution.line.len() as i32), false);
            }
            if stop.load(Relaxed) {
                break;
            }
            let better = better.filter(|line| line.score > score);
            later = better.as_ref().map_or(score, |line| line.score);
            let cost = later.win_rate() - score.win_rate();
            let by_cost =
                REMARKS.iter().find(|(least, _)| cost >= *least).map(|&(_, remark)| remark);
            let remark = if missed { Some(Remark::MissedWin) } else { by_cost };
            let remark = remark.filter(|_| index >= game.opening().stones());
            let (number, color) = (index + 1, position.to_move());
            let judgement = Judgement { number, color, played, score, better, remark };
            progress(&judgement);
            judgements.push(judgement);
        }
        judgements.reverse();
        Ok(judgements)
    }
}

/// Each move of a game, with the position in which it was made.
pub fn positions(game: &Game) -> Vec<(Position, Move)> {
    let mut position = game.start().clone();
    let step = |turn: &ludens_gomoku::Turn| {
        let before = position.clone();
        // Only the last move can be refused: a forbidden one.
        let _ = position.play(turn.played);
        (before, turn.played)
    };
    game.turns().iter().map(step).collect()
}
