//! The order in which a node tries its moves: the policy, corrected by what this search has seen.

use ludens_gomoku::Color;

use super::Worker;
use crate::board::{CELLS, Cell, CellSet};
use crate::eval::Rated;

/// Which moves have caused cut-offs. Each array is by the mover's colour and a cell.
pub struct History {
    /// How often a move has lately, from -1 to 1.
    scores: Box<[[f32; CELLS]; 2]>,
    /// The answer that last refuted the opponent's move.
    counters: Box<[[Cell; CELLS]; 2]>,
}

impl History {
    pub fn new() -> Self {
        Self { scores: bytemuck::zeroed_box(), counters: Box::new([[Cell::NONE; _]; 2]) }
    }

    /// Moves a score toward 1 or -1 by the fraction `|change|`.
    pub fn update(&mut self, color: Color, cell: Cell, change: f32) {
        let score = &mut self.scores[color as usize][cell.index()];
        *score += change - *score * change.abs();
    }
}

/// The natural log to within 0.06. It is plain arithmetic, so every platform searches alike.
#[inline]
pub fn rough_ln(x: f32) -> f32 {
    (x.to_bits() as i32 - 1f32.to_bits() as i32) as f32
        * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

/// The inverse of [`rough_ln`], for `x` at most zero.
#[inline]
pub fn rough_exp(x: f32) -> f32 {
    let steps = x.max(-60.0) * ((1 << 23) as f32 / std::f32::consts::LN_2);
    f32::from_bits((steps as i32 + 1f32.to_bits() as i32) as u32)
}

/// Shifts logits so that each is the log of its move's probability.
pub fn normalise(moves: &mut [Rated]) {
    let top =
        moves.iter().fold(f32::MIN, |top, rated| if rated.logit > top { rated.logit } else { top });
    let total: f32 = moves.iter().map(|rated| rough_exp(rated.logit - top)).sum();
    let shift = top + rough_ln(total.max(1.0));
    moves.iter_mut().for_each(|rated| rated.logit -= shift);
}

/// Puts the likeliest first.
pub fn sort(moves: &mut [Rated]) {
    moves.sort_by(|a, b| b.logit.total_cmp(&a.logit));
}

/// One node's moves. They lie on the worker's move stack from `start` on.
pub struct Picker {
    start: usize,
    next: usize,
    /// The moves before this are in order. The rest are unlikely, and sorted only if needed.
    sorted_end: usize,
    end: usize,
}

impl Worker<'_> {
    /// Rates `cells` and orders those within `likely` nats of surprise.
    pub(super) fn pick_from(&mut self, cells: CellSet, likely: f32) -> Picker {
        let start = self.moves.len();
        self.moves.extend(cells.map(|cell| Rated { cell, logit: 0.0 }));
        let moves = &mut self.moves[start..];
        self.evaluator.rate(&self.board, moves);
        let (mover, ply) = (self.board.to_move() as usize, self.board.ply());
        let history = &self.history.scores[mover];
        for rated in moves.iter_mut() {
            rated.logit += self.params.history * history[rated.cell.index()];
        }
        let refutations = [
            (self.killers[ply], self.params.killer),
            (self.history.counters[mover][self.board.recent()[0].index()], self.params.counter),
            (self.killers[ply + 1], self.params.steal),
        ];
        for (cell, bonus) in refutations {
            // A set yields its cells in ascending order.
            if let Ok(index) = moves.binary_search_by_key(&cell, |rated| rated.cell) {
                moves[index].logit += bonus;
            }
        }
        normalise(moves);
        let mut front = 0;
        for index in 0..moves.len() {
            if moves[index].logit >= -likely {
                moves.swap(front, index);
                front += 1;
            }
        }
        sort(&mut moves[..front]);
        Picker { start, next: start, sorted_end: start + front, end: start + moves.len() }
    }

    /// The next move. The unlikely ones come only if `exhaustive`.
    pub(super) fn pick(&mut self, picker: &mut Picker, exhaustive: bool) -> Option<Rated> {
        if picker.next == picker.end || (picker.next >= picker.sorted_end && !exhaustive) {
            return None;
        }
        if picker.next == picker.sorted_end {
            sort(&mut self.moves[picker.next..picker.end]);
        }
        picker.next += 1;
        Some(self.moves[picker.next - 1])
    }

    /// Credits the move that caused a cut-off, and blames those that were picked before it.
    pub(super) fn reward(&mut self, best: Cell, depth: f32, picker: Option<&Picker>) {
        const CHANGE_PER_PLY: f32 = 0.015;
        let (color, change) = (self.board.to_move(), (depth * CHANGE_PER_PLY).min(0.25));
        self.killers[self.board.ply()] = best;
        self.history.counters[color as usize][self.board.recent()[0].index()] = best;
        self.history.update(color, best, change);
        let picked = picker.map_or(&[][..], |picker| &self.moves[picker.start..picker.next]);
        for rated in picked.iter().filter(|rated| rated.cell != best) {
            self.history.update(color, rated.cell, -change);
        }
    }
}
