//! Judging a position without search: its value, and a policy that rates its moves.

pub mod accumulator;
pub mod network;
pub mod patterns;
pub mod weights_file;

use std::sync::Arc;

use ludens_gomoku::{Color, Rule};

use crate::board::{Board, Cell};
use crate::score::MAX_EVALUATION;
use crate::simd::Simd;
use accumulator::Accumulator;
use network::Network;
use patterns::PatternWeights;

/// Sets of weights: freestyle, standard and caro, renju as black, renju as white.
pub const VIEWS: usize = 4;

/// The set of weights for one player.
pub fn view(rule: Rule, color: Color) -> usize {
    match rule {
        Rule::Freestyle => 0,
        Rule::Renju => 2 + color as usize,
        _ => 1,
    }
}

/// Kinds of offset between two points, up to symmetry.
pub const OFFSETS: usize = 36;

/// The kind of offset from a recent move. Zero stands for far away, or no such move.
#[inline]
pub fn offset(cell: Cell, recent: Cell) -> usize {
    let (short, long) = cell.distances(recent);
    if long < 6 { short * 6 + long } else { 0 }
}

/// A move and its policy logit, in nats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rated {
    pub cell: Cell,
    pub logit: f32,
}

/// The weights that an engine judges by.
#[derive(Clone)]
pub enum Model {
    /// The pattern evaluation.
    Patterns(Arc<PatternWeights>),
    /// The network.
    Network(Arc<Network>),
}

impl Model {
    /// The strongest weights that ship with the engine.
    pub fn embedded() -> Self {
        Self::Network(Network::embedded())
    }
}

/// A model at work on one board.
pub enum Evaluator {
    Patterns(Arc<PatternWeights>),
    Network(Box<Accumulator>),
}

impl Evaluator {
    /// It follows this board through moves and undos, and serves no other.
    pub fn new(model: &Model, board: &Board, simd: Simd) -> Self {
        match model {
            Model::Patterns(weights) => Self::Patterns(weights.clone()),
            Model::Network(network) => {
                Self::Network(Box::new(Accumulator::new(network, board, simd)))
            }
        }
    }

    /// The value for the side to move, in the units of [`Score`](crate::Score).
    #[inline]
    pub fn value(&mut self, board: &Board) -> i32 {
        let value = match self {
            Self::Patterns(weights) => weights.value(board),
            Self::Network(accumulator) => accumulator.value(board),
        };
        value.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Fills in the logits of these moves.
    #[inline]
    pub fn rate(&mut self, board: &Board, moves: &mut [Rated]) {
        match self {
            Self::Patterns(weights) => weights.rate(board, moves),
            Self::Network(accumulator) => accumulator.rate(board, moves),
        }
    }
}
