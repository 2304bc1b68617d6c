//! The network's inference, updated move by move.
//!
//! Each empty point sums the rows of its eight line features. The clipped sums of all points are
//! pooled for the value, and each point's own gives its policy logit. A move changes only the
//! points on its four lines, and is applied only once a position after it is evaluated.

use std::array::from_fn;
use std::sync::Arc;

use ludens_gomoku::Color;

use super::network::{HIDDEN, LANES, Lanes, Network, RuleWeights, oriented, place};
use super::{Rated, offset};
use crate::board::{Board, CELLS, Cell};
use crate::score::PER_NAT;
use crate::simd::Simd;

/// A channel is clipped to 0 to 2.
const CLIP: i16 = 256;

/// The state after some number of moves.
#[derive(Clone, Copy)]
struct Step {
    /// Over all empty points, the clipped channels less what they would be without stones.
    pool: Lanes,
    hash: u64,
    /// The length of `versions`.
    versions: usize,
}

pub struct Accumulator {
    weights: Arc<RuleWeights>,
    simd: Simd,
    /// A changed point gets a new version, so that undoing a move copies nothing.
    versions: Vec<Lanes>,
    /// For each version, its cell and the version that it replaced.
    replaced: Vec<(Cell, u32)>,
    current: Box<[u32; CELLS]>,
    /// One for each ply of the board that has been applied, after one for its start.
    steps: Vec<Step>,
    /// The hidden layer of the position with this hash, which the policy needs after the value.
    hidden: (u64, [i16; HIDDEN]),
}

#[inline(always)]
fn clipped(lanes: &Lanes) -> [i16; LANES] {
    let mut clipped = lanes.0;
    clipped.iter_mut().for_each(|lane| *lane = (*lane).clamp(0, CLIP));
    clipped
}

/// Adds one vector and takes another away. Sums wrap, so that undoing is exact.
#[inline(always)]
fn exchange(sum: &mut Lanes, added: &[i16; LANES], removed: &[i16; LANES]) {
    for lane in 0..LANES {
        sum.0[lane] = sum.0[lane].wrapping_add(added[lane]).wrapping_sub(removed[lane]);
    }
}

impl Accumulator {
    /// The board must be at its start.
    pub fn new(network: &Network, board: &Board, simd: Simd) -> Self {
        debug_assert_eq!(board.ply(), 0);
        let weights = network.for_rule(board.rule());
        let (mut versions, mut pool) = (Vec::with_capacity(2 * CELLS), Lanes::ZERO);
        let mut current: Box<[u32; CELLS]> = bytemuck::zeroed_box();
        for cell in board.empty_cells() {
            let blank = &weights.places[place(cell, board.size())];
            let mut sum = *blank;
            for entry in board.entries(cell) {
                for color in Color::BOTH {
                    let row = &weights.rows[color as usize][entry.feature(color)];
                    exchange(&mut sum, &row.0, &Lanes::ZERO.0);
                }
            }
            exchange(&mut pool, &clipped(&sum), &clipped(blank));
            current[cell.index()] = versions.len() as u32;
            versions.push(sum);
        }
        Self {
            weights,
            simd,
            replaced: vec![(Cell::NONE, 0); versions.len()],
            steps: vec![Step { pool, hash: board.hash(), versions: versions.len() }],
            versions,
            current,
            hidden: (!board.hash(), [0; HIDDEN]),
        }
    }

    pub fn value(&mut self, board: &Board) -> i32 {
        let simd = self.simd;
        simd.run(
            #[inline(always)]
            || {
                let hidden = self.hidden_layer(board);
                let head = &self.weights.heads[board.to_move() as usize];
                let logit = (simd.dot(&head.value, &hidden) >> 8) + i32::from(head.value_bias);
                logit * PER_NAT as i32 / 1024
            },
        )
    }

    pub fn rate(&mut self, board: &Board, moves: &mut [Rated]) {
        let simd = self.simd;
        simd.run(
            #[inline(always)]
            || {
                let hidden = self.hidden_layer(board);
                let head = &self.weights.heads[board.to_move() as usize];
                let sums = simd.product(&head.gate, &hidden);
                let gate = from_fn(|i| saturate((sums[i] >> 10) + i32::from(head.gate_bias[i])));
                let gate = oriented(gate, board.to_move());
                let recent = board.recent();
                for rated in moves {
                    let point = &self.versions[self.current[rated.cell.index()] as usize];
                    let near =
                        |age: usize| i32::from(head.near[age][offset(rated.cell, recent[age])]);
                    let logit = (simd.dot(&gate, &clipped(point)) >> 7) + near(0) + near(1);
                    rated.logit = logit as f32 / 256.0;
                }
            },
        );
    }

    #[inline(always)]
    fn hidden_layer(&mut self, board: &Board) -> [i16; HIDDEN] {
        self.follow(board);
        if self.hidden.0 != board.hash() {
            let head = &self.weights.heads[board.to_move() as usize];
            let pool = oriented(self.steps[board.ply()].pool.0, board.to_move());
            let sums = self.simd.product(&head.hidden, &pool);
            let neuron =
                |i: usize| saturate((sums[i] >> 12) + i32::from(head.hidden_bias[i])).max(0);
            self.hidden = (board.hash(), from_fn(neuron));
        }
        self.hidden.1
    }

    /// Goes back to the last position that it shares with the board, then applies the rest.
    #[inline(always)]
    fn follow(&mut self, board: &Board) {
        let mut shared = (self.steps.len() - 1).min(board.ply());
        while self.steps[shared].hash != board.hash_at(shared) {
            shared -= 1;
        }
        self.steps.truncate(shared + 1);
        let mut step = self.steps[shared];
        for &(cell, version) in self.replaced[step.versions..].iter().rev() {
            self.current[cell.index()] = version;
        }
        self.replaced.truncate(step.versions);
        self.versions.truncate(step.versions);
        for ply in shared..board.ply() {
            self.apply(board, ply, &mut step.pool);
            (step.hash, step.versions) = (board.hash_at(ply + 1), self.versions.len());
            self.steps.push(step);
        }
    }

    #[inline(always)]
    fn apply(&mut self, board: &Board, ply: usize, pool: &mut Lanes) {
        let (cell, changes) = board.move_at(ply);
        if cell == Cell::NONE {
            return;
        }
        let blank = &self.weights.places[place(cell, board.size())];
        let taken = &self.versions[self.current[cell.index()] as usize];
        exchange(pool, &clipped(blank), &clipped(taken));
        for change in changes.iter().filter(|change| change.before != change.after) {
            let (before, after) = (change.before, change.after);
            let current = &mut self.current[change.cell().index()];
            let old = &self.versions[*current as usize];
            let mut new = *old;
            for color in Color::BOTH {
                let rows = &self.weights.rows[color as usize];
                exchange(&mut new, &rows[after.feature(color)].0, &rows[before.feature(color)].0);
            }
            exchange(pool, &clipped(&new), &clipped(old));
            self.replaced.push((change.cell(), *current));
            *current = self.versions.len() as u32;
            self.versions.push(new);
        }
    }
}

#[inline(always)]
fn saturate(number: i32) -> i16 {
    number.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::random_games;

    #[test]
    fn following_moves_with_vector_code_equals_starting_afresh_with_portable_code() {
        let network = Network::embedded();
        let outputs = |accumulator: &mut Accumulator, board: &Board| {
            let mut moves: Vec<_> =
                board.empty_cells().map(|cell| Rated { cell, logit: 0.0 }).collect();
            accumulator.rate(board, &mut moves);
            (accumulator.value(board), moves)
        };
        let mut follower = None;
        let mut twins = [Simd::detect(), Simd::detect().at_most_avx2()].into_iter().cycle();
        random_games(12, |board, position| {
            if board.ply() == 0 {
                follower = Some(Accumulator::new(&network, board, twins.next().unwrap()));
            }
            let follower = follower.as_mut().unwrap();
            // A detour that the follower has to take back, and some moves that it sees only later.
            board.play(board.empty_cells().next().unwrap());
            follower.value(board);
            board.undo();
            if board.ply() % 3 != 1 {
                let start = Board::new(position);
                let mut fresh = Accumulator::new(&network, &start, Simd::PORTABLE);
                assert_eq!(outputs(follower, board), outputs(&mut fresh, &start), "{position:?}");
            }
        });
    }
}
