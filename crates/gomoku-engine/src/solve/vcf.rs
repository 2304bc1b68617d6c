//! The shortest win by fours, by exhaustive search.

use ludens_gomoku::{Color, Rule};

use super::{Found, Proof, Verdict};
use crate::board::{Board, Cell, Threat, move_hash};
use crate::budget::Meter;

/// The first limit on plies. It doubles until a win is found or no line reaches it.
const FIRST_LIMIT: usize = 7;
/// The limit of a failure that no line was cut short in.
const EXHAUSTED: u16 = u16::MAX;
/// Failures that are remembered: about 150 MB.
const MAX_FAILURES: usize = 7 << 20;

/// A map by a board's hash.
pub type ByHash<T> = rustc_hash::FxHashMap<u64, T>;

/// A win's first four and its plies; or else whether the limit cut some line short.
type Outcome = Result<(Cell, usize), bool>;

struct Search<'a, 'm> {
    meter: &'a mut Meter<'m>,
    /// By position, the limit within which it has no win. Most orders of the same fours meet here.
    failures: ByHash<u16>,
    /// By position, the four of the shortest win found from it.
    wins: ByHash<(Cell, usize)>,
}

/// If the budget ends while a win is being shortened, the answer is the best one so far.
pub fn shortest(board: &mut Board, meter: &mut Meter) -> Found {
    if let Some(five) = board.cells(board.to_move(), Threat::Five).next() {
        return Ok(Proof::five(five));
    }
    let mut search = Search { meter, failures: ByHash::default(), wins: ByHash::default() };
    let mut limit = FIRST_LIMIT;
    let mut plies = loop {
        match search.win(board, limit) {
            Ok((_, plies)) => break plies,
            Err(_) if search.meter.is_spent() => return Err(Verdict::Unknown),
            Err(false) => return Err(Verdict::None),
            Err(true) => limit = 2 * limit + 1,
        }
    };
    while let Ok((_, shorter)) = search.win(board, plies - 2) {
        plies = shorter;
    }
    Ok(Proof::of_fours(board, None, &mut |board, _| search.wins[&board.hash()].0))
}

impl Search<'_, '_> {
    /// A win within `limit` plies for the side to move, who has no five.
    fn win(&mut self, board: &mut Board, limit: usize) -> Outcome {
        if limit < 3 || self.meter.is_spent() {
            return Err(true);
        }
        if let Some(cut_short) = self.known_failure(board.hash(), limit) {
            return Err(cut_short);
        }
        let outcome = self.try_fours(board, limit);
        match outcome {
            Ok(win) => {
                let best = self.wins.entry(board.hash()).or_insert(win);
                *best = if win.1 < best.1 { win } else { *best };
            }
            Err(cut_short) if self.failures.len() < MAX_FAILURES => {
                self.failures
                    .insert(board.hash(), if cut_short { limit as u16 } else { EXHAUSTED });
            }
            Err(_) => {}
        }
        outcome
    }

    fn known_failure(&self, hash: u64, limit: usize) -> Option<bool> {
        let known = self.failures.get(&hash).filter(|&&known| usize::from(known) >= limit);
        known.map(|&known| known != EXHAUSTED)
    }

    fn try_fours(&mut self, board: &mut Board, limit: usize) -> Outcome {
        let mover = board.to_move();
        let mut fours = board.cells(mover, Threat::Four);
        if board.has(!mover, Threat::Five) {
            fours &= board.blocks().into_iter().collect();
        }
        let traps = board.rule() == Rule::Renju && mover == Color::White;
        let mut fours: Vec<Cell> = fours.filter(|&cell| !board.is_forbidden(mover, cell)).collect();
        fours.sort_by_key(|&cell| std::cmp::Reverse(board.grade(mover, cell)));
        let mut cut_short = false;
        for cell in fours {
            // A simple four has one block, so where it leads is known without playing it.
            let decisive = board.grade(mover, cell).reaches(Threat::WinningFour)
                || (traps && board.may_trap_black(cell));
            let known = match (!decisive).then(|| board.five_point_after(cell)).flatten() {
                Some(_) if limit < 5 => Some(true),
                Some(block) => {
                    let hash = board.hash() ^ move_hash(cell, mover) ^ move_hash(block, !mover);
                    self.known_failure(hash, limit - 2)
                }
                None => None,
            };
            match known.map_or_else(|| self.try_four(board, cell, limit), Err) {
                Ok(win) => return Ok(win),
                Err(cut) => cut_short |= cut,
            }
        }
        Err(cut_short)
    }

    fn try_four(&mut self, board: &mut Board, cell: Cell, limit: usize) -> Outcome {
        self.meter.count_node();
        board.play(cell);
        let longest = board.blocks().into_iter().try_fold(1, |longest, block| {
            self.meter.count_node();
            board.play(block);
            let rest = self.win(board, limit - 2);
            board.undo();
            rest.map(|(_, plies)| plies.max(longest))
        });
        board.undo();
        longest.map(|plies| (cell, plies + 2))
    }
}
