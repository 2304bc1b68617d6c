//! A quick search for a win by fours, for the leaves of other searches.
//!
//! It tries only fours that prepare another, each in line with the one before, so it misses some
//! wins. Those that it finds are real. `solve::vcf` is the exhaustive one.

use arrayvec::ArrayVec;
use ludens_gomoku::{Color, Rule};

use crate::board::{Board, Cell, Threat};
use crate::budget::Meter;

/// The fours that one search tries before it gives up.
const ALLOWANCE: usize = 48;

/// One search.
pub struct Fours<'a, 'm> {
    board: &'a mut Board,
    meter: &'a mut Meter<'m>,
    /// The fours that may still be tried.
    allowance: usize,
    /// After a win, its fours from the last to the first. Where caro allows several blocks, they
    /// answer the last of them.
    pub line: ArrayVec<Cell, { ALLOWANCE + 1 }>,
}

impl<'a, 'm> Fours<'a, 'm> {
    #[inline]
    pub fn new(board: &'a mut Board, meter: &'a mut Meter<'m>) -> Self {
        Self { board, meter, allowance: ALLOWANCE, line: ArrayVec::new() }
    }

    /// Gives up sooner.
    #[inline]
    pub fn at_most(mut self, fours: usize) -> Self {
        self.allowance = self.allowance.min(fours);
        self
    }

    /// The first move of a win for the side to move, who must have no five, and the plies to the
    /// five. `previous` is the four before, if the next one must build on it.
    pub fn win(&mut self, previous: Option<Cell>) -> Option<(Cell, usize)> {
        let mover = self.board.to_move();
        if self.board.has(!mover, Threat::Five) {
            // The defender's block made a four, so the attack goes on only if its answer is one.
            let mut blocks = self.board.blocks().into_iter();
            return blocks.find_map(|cell| {
                self.board.grade(mover, cell).reaches(Threat::Four).then(|| self.try_four(cell))?
            });
        }
        if let Some(cell) = self.board.playable(Threat::WinningFour) {
            self.line.push(cell);
            return Some((cell, 3));
        }
        let traps = self.board.rule() == Rule::Renju && mover == Color::White;
        let weakest = if traps { Threat::Four } else { Threat::FourPlus };
        if !self.board.has(mover, weakest) {
            return None;
        }
        let strong = self.board.cells(mover, Threat::FourThree);
        let rest = self.board.cells(mover, weakest).filter(|&cell| !strong.contains(cell));
        strong.clone().chain(rest).find_map(|cell| {
            let connected = previous.is_none_or(|previous| previous.shares_a_five_with(cell));
            let promising = (connected && self.board.grade(mover, cell).reaches(Threat::FourPlus))
                || (traps && self.board.may_trap_black(cell));
            (promising && !self.board.is_forbidden(mover, cell)).then(|| self.try_four(cell))?
        })
    }

    fn try_four(&mut self, cell: Cell) -> Option<(Cell, usize)> {
        self.allowance = self.allowance.checked_sub(1)?;
        self.line.clear();
        self.meter.count_node();
        self.board.play(cell);
        let longest = self.board.blocks().into_iter().try_fold(1, |longest, block| {
            self.meter.count_node();
            self.board.play(block);
            self.line.clear();
            let rest = self.win(Some(cell));
            self.board.undo();
            rest.map(|(_, plies)| plies.max(longest))
        });
        self.board.undo();
        let plies = longest? + 2;
        self.line.push(cell);
        Some((cell, plies))
    }
}
