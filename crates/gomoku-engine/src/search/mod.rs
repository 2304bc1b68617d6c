//! Iterative-deepening alpha-beta. Threads run the same search and share only the table.

mod alpha_beta;
mod correction;
mod effort;
pub mod movepick;
pub mod params;
pub mod root;
pub mod table;

use crate::board::{Board, Cell, Threat};
use crate::budget::Meter;
use crate::eval::{Evaluator, Rated};
use crate::fours::Fours;
use correction::Corrections;
use movepick::History;
use params::Params;
use table::Table;

/// The longest line that the search follows. It bounds the use of the stack.
const MAX_PLY: usize = 160;

/// The faults of a low level. The default has none.
#[derive(Clone, Copy)]
pub struct Handicap {
    /// The largest made-up error in an evaluation, in score units.
    pub noise: i32,
    pub seed: u64,
    /// The fours that a leaf may try.
    pub fours: usize,
}

impl Default for Handicap {
    fn default() -> Self {
        Self { noise: 0, seed: 0, fours: usize::MAX }
    }
}

/// One thread's search.
pub struct Worker<'a> {
    board: Board,
    evaluator: Evaluator,
    table: &'a Table,
    meter: Meter<'a>,
    params: Params,
    handicap: Handicap,
    history: History,
    corrections: Corrections,
    /// By ply, the move that last refuted a sibling.
    killers: [Cell; MAX_PLY + 3],
    /// By ply, the best line from there.
    lines: Vec<Vec<Cell>>,
    /// The moves of every node from the root down to the current one.
    moves: Vec<Rated>,
    root_depth: f32,
}

impl<'a> Worker<'a> {
    pub fn new(
        board: Board,
        evaluator: Evaluator,
        table: &'a Table,
        meter: Meter<'a>,
        params: Params,
        handicap: Handicap,
    ) -> Self {
        Self {
            board,
            evaluator,
            table,
            meter,
            params,
            handicap,
            history: History::new(),
            corrections: Corrections::new(),
            killers: [Cell::NONE; _],
            lines: vec![Vec::new(); MAX_PLY + 2],
            moves: Vec::new(),
            root_depth: 0.0,
        }
    }

    #[inline]
    fn win_by_fours(&mut self) -> Option<(Cell, usize)> {
        if !self.board.has(self.board.to_move(), Threat::Four) {
            return None;
        }
        Fours::new(&mut self.board, &mut self.meter).at_most(self.handicap.fours).win(None)
    }
}
