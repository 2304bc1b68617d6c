//! The engine's decisions under an opening rule, from either seat.

use std::sync::atomic::AtomicBool;

use ludens_gomoku::{Color, Decision, Game, OpeningRule, Point, Position, Task};
use rand::seq::IndexedRandom;

use crate::balance::balance;
use crate::level::Style;
use crate::{Budget, Engine, Error, Level, Score};

/// A position within this score of even is handed back under Swap2, rather than a colour picked.
const EVEN: i32 = 25;
/// The most fifth moves that the engine weighs when it names their number.
const MOST_DECLARED: u8 = 8;
/// The first stones are drawn at random, where a later one can even the game before a swap.
const RANDOM_STONES: usize = 2;
/// What the levels that play without search may spend on a decision.
const GLANCE_NODES: u64 = 600;

impl Engine {
    /// Does the [`Task`] of a game's opening for [`Game::actor`]. While the opponent may still
    /// pick a colour it keeps the game even, and when it picks one itself it takes the better.
    pub fn decide(
        &mut self,
        game: &Game,
        level: Level,
        budget: Budget,
        stop: &AtomicBool,
    ) -> Result<Decision, Error> {
        let (opening, position) = (game.opening(), game.position());
        game.outcome().map_or(Ok(()), |outcome| Err(Error::GameOver(outcome)))?;
        let budget = budget.with_nodes(match level.style() {
            Style::Full => None,
            Style::Read { nodes, .. } => Some(nodes),
            Style::Glance { .. } => Some(GLANCE_NODES),
        });
        let playable = game.playable();
        let barred: Vec<_> = position.points().filter(|point| !playable.contains(point)).collect();
        Ok(match opening.task() {
            Some(Task::Place { .. }) if opening.may_swap() => {
                let mut evened = Vec::new();
                if position.stone_count() >= RANDOM_STONES
                    || opening.rule() == OpeningRule::SwapFirst
                {
                    let barred = [barred, repeats(position)].concat();
                    let found = balance(self, position, 1, 0, &barred, budget, stop)?;
                    evened.extend(found.iter().flat_map(|&point| position.equivalents(point)));
                }
                let point = evened.choose(&mut self.random).copied();
                let point = point.or_else(|| self.draw(position, &playable));
                point.ok_or(Error::AllExcluded)?.into()
            }
            Some(Task::Place { .. } | Task::Offer { .. }) => {
                let best = self.analyze_without(position, &barred, 1, budget, stop)?.best;
                best.point().ok_or(Error::AllExcluded)?.into()
            }
            Some(Task::Select) => {
                let share = budget.divided(playable.len() as u32);
                let mut scores = Vec::new();
                for &offer in &playable {
                    let after = played(position, offer);
                    scores.push((self.analyze_without(&after, &[], 1, share, stop)?.score, offer));
                }
                scores.into_iter().max().ok_or(Error::AllExcluded)?.1.into()
            }
            Some(Task::Declare { most, .. }) => {
                let scores = self.fifths(position, most.min(MOST_DECLARED), budget, stop)?;
                let evenest = (1..).zip(scores).min_by_key(|(_, score)| score.value().abs());
                Decision::Count(evenest.map_or(1, |(count, _)| count))
            }
            Some(Task::Choose { or_more, .. }) => self.pick_color(game, or_more, budget, stop)?,
            _ => return Err(Error::NoDecision),
        })
    }

    fn pick_color(
        &mut self,
        game: &Game,
        or_more: bool,
        budget: Budget,
        stop: &AtomicBool,
    ) -> Result<Decision, Error> {
        let position = game.position();
        let mut onward = game.clone();
        let more = or_more.then(|| onward.decide(Decision::More, Default::default()));
        let for_black = match (onward.opening().fifths(), more) {
            // Black gets the worst of the offers, and makes them only if even that one is good.
            (Some(count), more) => {
                let scores = self.fifths(position, count, budget, stop)?;
                match (scores[0], scores[scores.len() - 1]) {
                    (_, worst) if more.is_none() => worst,
                    (_, worst) if worst.value() > 0 => return Ok(Decision::More),
                    (best, _) => best,
                }
            }
            (None, more) => {
                let score = self.analyze_without(position, &[], 1, budget, stop)?.score;
                if more.is_some() && score.value().abs() <= EVEN {
                    return Ok(Decision::More);
                }
                if position.to_move() == Color::Black { score } else { -score }
            }
        };
        Ok(Decision::Take(if for_black.value() > 0 { Color::Black } else { Color::White }))
    }

    /// Black's scores with the best `count` different fifth moves, best first. Where move 4 is
    /// still to come, white's best is assumed.
    fn fifths(
        &mut self,
        position: &Position,
        count: u8,
        budget: Budget,
        stop: &AtomicBool,
    ) -> Result<Vec<Score>, Error> {
        let half = budget.divided(2);
        if position.to_move() == Color::White {
            let fourth = self.analyze_without(position, &[], 1, half, stop)?.best;
            let after = played(position, fourth.point().ok_or(Error::AllExcluded)?);
            return self.fifths(&after, count, half, stop);
        }
        let lines =
            self.analyze_without(position, &repeats(position), count.into(), budget, stop)?;
        Ok(lines.lines.iter().map(|line| line.score).collect())
    }

    /// A point away from the edges for the first stone, and one near it for the second.
    fn draw(&mut self, position: &Position, playable: &[Point]) -> Option<Point> {
        let size = position.size();
        let is_natural = |point: &Point| match position.stones(Color::Black).next() {
            Some(first) => {
                first.column().abs_diff(point.column()).max(first.row().abs_diff(point.row())) <= 2
            }
            None => [point.column(), point.row()].iter().all(|at| (2..size - 2).contains(at)),
        };
        let natural: Vec<_> = playable.iter().copied().filter(is_natural).collect();
        natural.choose(&mut self.random).or(playable.first()).copied()
    }
}

/// The points that only mirror an earlier one, in a symmetric position.
pub fn repeats(position: &Position) -> Vec<Point> {
    position.points().filter(|&point| position.equivalents(point)[0] != point).collect()
}

fn played(position: &Position, point: Point) -> Position {
    let mut after = position.clone();
    after.play(point).expect("the point was found legal");
    after
}
