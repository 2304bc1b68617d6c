//! The evaluation's errors in this search. Positions that follow the same move tend to be
//! misjudged alike, so what deeper searches found of some corrects the rest.

use crate::board::{Board, CELLS};

/// One search's verdict counts for no more than this error, in score units.
const MAX_ERROR: i32 = 200;
/// How far a verdict moves an entry per ply of its depth, and at most.
const RATE_PER_PLY: f32 = 1.0 / 64.0;
const MAX_RATE: f32 = 0.2;
/// How fast an entry fades, beside the rate at which it learns.
const FADING: f32 = 0.5;

/// Score units, by the side to move and the opponent's last move.
pub struct Corrections(Box<[[f32; CELLS]; 2]>);

impl Corrections {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline]
    pub fn of(&self, board: &Board) -> f32 {
        self.0[board.to_move() as usize][board.recent()[0].index()]
    }

    /// Notes that a search of this depth found the board `error` better than its corrected value.
    #[inline]
    pub fn learn(&mut self, board: &Board, error: i32, depth: f32) {
        let entry = &mut self.0[board.to_move() as usize][board.recent()[0].index()];
        let rate = (depth * RATE_PER_PLY).clamp(0.0, MAX_RATE);
        *entry += rate * (error.clamp(-MAX_ERROR, MAX_ERROR) as f32 - FADING * *entry);
    }
}
