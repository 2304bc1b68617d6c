//! A quick search for a win by fours, for the leaves of other searches.
//!
//! It tries only fours that prepare another, each in line with the one before, so it misses some
//! wins. Those that it finds are real. `solve::vcf` is the exhaustive one.

use ludens_gomoku::{Color, Rule};

use crate::board::{Board, Cell, Threat};
use crate::budget::Meter;

/// One search. It gives up after `allowance` fours.
pub struct Fours<'a, 'm> {
    pub board: &'a mut Board,
    pub meter: &'a mut Meter<'m>,
    pub allowance: u32,
}

impl Fours<'_, '_> {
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
        let attacker = self.board.to_move();
        self.meter.count_node();
        self.board.play(cell);
        let longest = self.board.blocks().into_iter().try_fold(1, |longest, block| {
            self.meter.count_node();
            self.board.play(block);
            debug_assert!(!self.board.has(attacker, Threat::Five));
            let rest = self.win(Some(cell));
            self.board.undo();
            rest.map(|(_, plies)| plies.max(longest))
        });
        self.board.undo();
        longest.map(|plies| (cell, plies + 2))
    }
}
