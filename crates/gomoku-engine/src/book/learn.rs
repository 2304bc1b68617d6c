//! Playing from a book, and filling one by search and from finished games.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ludens_gomoku::{Color, Ending, Game, Move, Point, Position};
use rand::seq::IndexedRandom;

use super::{Book, BookMove};
use crate::opening::repeats;
use crate::review::positions;
use crate::score::{MAX_EVALUATION, win_in};
use crate::{Analysis, Budget, Engine, Error, Level, Score, Verdict, WinKind, solve};

/// Book moves within this score of the best count as equal: about 3 points of win rate.
const EQUAL: i32 = 25;
/// The moves that a searched position keeps.
const LINES: usize = 3;
/// The book follows games no further than this many stones.
const OPENING_STONES: usize = 12;
/// A lost game is blamed on the last move that had another with at least this score.
const PLAYABLE: i32 = -250;
/// A lesson looks at no more than this many of a game's last moves, each with a share of its budget.
const LAST_MOVES: u32 = 32;

impl BookMove {
    fn is_shunned(&self) -> bool {
        let wins = self.score.is_some_and(|score| score.win_in().is_some());
        !wins && (self.losses > 0 || self.score.is_some_and(|score| score.loss_in().is_some()))
    }
}

/// The moves that have lost or are proven to, with their mirror images.
fn shunned(position: &Position, known: &[BookMove]) -> Vec<Point> {
    let moves = known.iter().filter(|known| known.is_shunned());
    moves.flat_map(|known| position.equivalents(known.point)).collect()
}

/// What `book` knows, then what only the built-in book knows.
fn consult(book: &Book, position: &Position) -> Vec<BookMove> {
    let mut moves = book.moves(position);
    let own = moves.clone();
    let is_new = |other: &BookMove| own.iter().all(|known| known.point != other.point);
    moves.extend(Book::built_in().moves(position).into_iter().filter(is_new));
    moves
}

impl Engine {
    /// As [`choose`](Self::choose), but it avoids the moves that `book` has seen lose, and picks
    /// at random among equal and mirrored ones. The top level also plays the searched and proven
    /// moves of `book` and of [`Book::built_in`] without thinking.
    pub fn choose_by_book(
        &mut self,
        book: &Book,
        position: &Position,
        level: Level,
        budget: Budget,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, Error> {
        let known = consult(book, position);
        let mut barred = shunned(position, &known);
        barred.extend(self.excluded.clone().map(|cell| cell.point()));
        let open =
            known.iter().filter(|known| level == Level::FULL && !barred.contains(&known.point));
        let scored: Vec<_> = open.filter_map(|known| Some((known.score?, known.point))).collect();
        // Among wins only the fastest is sure to make progress.
        let least = scored.iter().max().map(|&(top, _)| top.0 - top.win_in().map_or(EQUAL, |_| 0));
        let equal: Vec<_> = scored.iter().filter(|(score, _)| Some(score.0) >= least).collect();
        let mut found = if let Some(&&(score, point)) = equal.choose(&mut self.random) {
            Analysis::unsearched(point.into(), score.0)
        } else {
            let shuns = known.iter().any(BookMove::is_shunned);
            let wary = self.excluding(&barred, |engine| {
                engine.choose(position, level, budget, stop, &mut progress)
            });
            match wary {
                Ok(found) if !shuns || is_sound(position, &found) => found,
                Err(error) if !shuns => return Err(error),
                // A move that once lost is still better than one that loses for certain.
                _ => self.choose(position, level, budget.divided(4), stop, &mut progress)?,
            }
        };
        let mut images = found.best.point().map_or(Vec::new(), |point| position.equivalents(point));
        images.retain(|image| !barred.contains(image));
        if let Some(&image) = images.choose(&mut self.random).filter(|&&at| found.best != at.into())
        {
            let Analysis { depth, nodes, score, .. } = found;
            found = Analysis { depth, nodes, ..Analysis::unsearched(image.into(), score.0) };
        }
        Ok(found)
    }

    /// Searches a position, and puts its best few moves into the book.
    pub fn study(
        &mut self,
        book: &mut Book,
        position: &Position,
        budget: Budget,
        stop: &AtomicBool,
    ) -> Result<(), Error> {
        let found = self.analyze_without(position, &repeats(position), LINES, budget, stop)?;
        for line in found.lines.iter().filter(|_| !stop.load(Relaxed)) {
            // Only the solver's results count as proven.
            let score = Score(line.score.0.clamp(-MAX_EVALUATION, MAX_EVALUATION));
            line.moves[0].point().inspect(|&point| book.note(position, point, Some(score), 0));
        }
        Ok(())
    }

    /// Learns from a finished game, within `budget` in all. It proves and stores the winner's
    /// forced wins, and marks the move that lost. A game that was given up or lost on time in a
    /// playable position teaches nothing.
    pub fn learn(
        &mut self,
        book: &mut Book,
        game: &Game,
        budget: Budget,
        stop: &AtomicBool,
    ) -> Result<(), Error> {
        let (steps, part) = (positions(game), budget.divided(LAST_MOVES));
        if let Some(winner) = self.winner_by_play(game, part, stop)? {
            let free = steps.iter().enumerate().skip(game.opening().stones());
            for (index, (position, played)) in free.rev().take(LAST_MOVES as usize) {
                if position.to_move() == winner {
                    store_win(
                        book,
                        position,
                        index.checked_sub(1).map(|at| &steps[at]),
                        part,
                        stop,
                    )?;
                } else if self.blame(book, position, *played, part, stop)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Studies the first position of a game's opening that no book has, so that the book grows
    /// along the lines that the opponents play.
    pub fn study_opening(
        &mut self,
        book: &mut Book,
        game: &Game,
        budget: Budget,
        stop: &AtomicBool,
    ) -> Result<(), Error> {
        let steps = positions(game);
        let is_new =
            |position: &&Position| consult(book, position).iter().all(|m| m.score.is_none());
        let mut opening = steps.iter().skip(game.opening().stones()).map(|(position, _)| position);
        match opening.find(is_new).filter(|position| position.stone_count() <= OPENING_STONES) {
            Some(position) => self.study(book, position, budget, stop),
            None => Ok(()),
        }
    }

    /// The winner, if the board bears the result out.
    fn winner_by_play(
        &mut self,
        game: &Game,
        budget: Budget,
        stop: &AtomicBool,
    ) -> Result<Option<Color>, Error> {
        let Some(outcome) = game.outcome() else { return Ok(None) };
        if !matches!(outcome.ending, Ending::Resignation | Ending::Time) {
            return Ok(outcome.winner);
        }
        let score = self.analyze_without(game.position(), &[], 1, budget, stop)?.score;
        let for_loser = |winner| if game.position().to_move() == winner { -score } else { score };
        Ok(outcome.winner.filter(|&winner| for_loser(winner).0 < PLAYABLE))
    }

    /// Marks a loser's move if there was another. Says whether that other was good enough to
    /// leave the earlier moves alone.
    fn blame(
        &mut self,
        book: &mut Book,
        position: &Position,
        played: Move,
        budget: Budget,
        stop: &AtomicBool,
    ) -> Result<bool, Error> {
        let Some(point) = played.point() else { return Ok(false) };
        let mut barred = shunned(position, &book.moves(position));
        barred.extend(position.equivalents(point));
        let other = match self.analyze_without(position, &barred, 1, budget, stop) {
            Err(Error::AllExcluded) => return Ok(false),
            other => other?.score,
        };
        if other.loss_in().is_none() && !stop.load(Relaxed) {
            book.note(position, point, None, 1);
        }
        Ok(other.0 >= PLAYABLE)
    }
}

/// Whether a move neither is known to lose nor leaves the opponent a five.
fn is_sound(position: &Position, found: &Analysis) -> bool {
    let mut after = position.clone();
    let five = |after: &Position| {
        let board = crate::board::Board::new(after);
        after.outcome().is_none() && board.has(board.to_move(), crate::board::Threat::Five)
    };
    found.score.loss_in().is_none() && after.play(found.best).is_ok() && !five(&after)
}

/// Stores a position's win if it can be proven, and the move before it as a loss.
fn store_win(
    book: &mut Book,
    position: &Position,
    before: Option<&(Position, Move)>,
    budget: Budget,
    stop: &AtomicBool,
) -> Result<(), Error> {
    /// Any search sees a shorter win at once.
    const WORTH_KEEPING: usize = 7;
    let solution = solve(position, WinKind::Any, budget, stop)?;
    if solution.verdict == Verdict::Win
        && solution.line.len() >= WORTH_KEEPING
        && let Move::Stone(point) = solution.line[0]
    {
        let score = Score(win_in(solution.line.len()));
        book.note(position, point, Some(score), 0);
        if let Some((earlier, Move::Stone(point))) = before {
            book.note(earlier, *point, Some(score.a_ply_earlier()), 0);
        }
    }
    Ok(())
}
