//! The network's weights. `docs/gomoku-training.md` describes the model, and
//! `training/ludens_training/export.py` writes the same numbers in the same order.

use std::sync::{Arc, LazyLock, OnceLock};

use ludens_gomoku::{Color, Rule};

use super::weights_file::{self, WeightsError};
use super::{OFFSETS, VIEWS, view};
use crate::board::{Cell, Feature, Pattern, SHAPES, Tables};

const NAME: &[u8; 8] = b"LUDENSNN";

/// Numbers that describe a point from one colour's side.
pub const CHANNELS: usize = 32;
/// Those of both colours together.
pub const LANES: usize = 2 * CHANNELS;
/// Neurons of the layer that both heads share.
pub const HIDDEN: usize = 32;
/// Kinds of place on the board, by the distances to the two nearest edges, each at most four.
pub const PLACES: usize = 25;

const NUMBERS_PER_VIEW: usize = (SHAPES + Pattern::ALL.len()) * LANES
    + PLACES * CHANNELS
    + (LANES + 1) * HIDDEN
    + (HIDDEN + 1)
    + (HIDDEN + 1) * LANES
    + 2 * OFFSETS;

/// The kind of place of a cell.
pub fn place(cell: Cell, size: usize) -> usize {
    let [x, y] = [cell.column(), cell.row()].map(|at| at.min(size - 1 - at).min(4));
    5 * x.min(y) + x.max(y)
}

/// Black's channels, then white's. One is 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Lanes(pub [i16; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0; LANES]);
}

/// Swaps the halves for white, so that "own, other" becomes "black, white", and back.
#[inline(always)]
pub fn oriented(mut lanes: [i16; LANES], color: Color) -> [i16; LANES] {
    if color == Color::White {
        let (first, second) = lanes.split_at_mut(CHANNELS);
        first.swap_with_slice(second);
    }
    lanes
}

/// The layers above the points, for one side to move. Each comment gives the value of one.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Head {
    /// 8192.
    pub hidden: [[[i16; 2]; HIDDEN]; LANES / 2],
    /// 1024. Makes the vector that the policy multiplies each point by.
    pub gate: [[[i16; 2]; LANES]; HIDDEN / 2],
    /// 256.
    pub hidden_bias: [i16; HIDDEN],
    /// 256.
    pub gate_bias: [i16; LANES],
    /// 1024.
    pub value: [i16; HIDDEN],
    /// 256. By the offset from the last move, and from the one before.
    pub near: [[i16; OFFSETS]; 2],
    /// 1024.
    pub value_bias: i16,
}

struct ViewWeights {
    shapes: Vec<[i16; LANES]>,
    patterns: Vec<[i16; LANES]>,
    places: Vec<[i16; CHANNELS]>,
    head: Head,
}

/// The weights of one rule, laid out for the search. Each array is by colour.
pub struct RuleWeights {
    /// By the index of a line's feature.
    pub rows: [Vec<Lanes>; 2],
    /// What a point starts from, by its kind of place.
    pub places: Vec<Lanes>,
    pub heads: [Head; 2],
}

/// A network that serves every rule and board size.
pub struct Network {
    views: Vec<ViewWeights>,
    rules: [OnceLock<Arc<RuleWeights>>; Rule::ALL.len()],
}

impl Network {
    /// The network that ships with the engine.
    pub fn embedded() -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let read = Network::from_bytes(include_bytes!("../../weights/network.bin"));
            Arc::new(read.expect("the embedded network is sound"))
        });
        NETWORK.clone()
    }

    /// Reads a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let numbers = weights_file::read(bytes, NAME, VIEWS * NUMBERS_PER_VIEW)?;
        let views = numbers.chunks(NUMBERS_PER_VIEW).map(ViewWeights::read).collect();
        Ok(Self { views, rules: Default::default() })
    }

    pub(crate) fn for_rule(&self, rule: Rule) -> Arc<RuleWeights> {
        self.rules[rule as usize].get_or_init(|| Arc::new(self.lay_out(rule))).clone()
    }

    fn lay_out(&self, rule: Rule) -> RuleWeights {
        let views = Color::BOTH.map(|color| &self.views[view(rule, color)]);
        let rows = Color::BOTH.map(|color| {
            let weights = views[color as usize];
            let row = |Feature { shape, pattern }| {
                let (shape, pattern) =
                    (&weights.shapes[shape], &weights.patterns[pattern as usize]);
                Lanes(oriented(std::array::from_fn(|i| shape[i].wrapping_add(pattern[i])), color))
            };
            let features = &Tables::of(rule).features[color as usize];
            features.iter().map(|feature| feature.map_or(Lanes::ZERO, row)).collect()
        });
        let start = |place: usize| {
            Lanes(std::array::from_fn(|i| views[i / CHANNELS].places[place][i % CHANNELS]))
        };
        let heads = views.map(|weights| weights.head.clone());
        RuleWeights { rows, places: (0..PLACES).map(start).collect(), heads }
    }
}

impl ViewWeights {
    fn read(numbers: &[i16]) -> Self {
        let mut numbers = Numbers(numbers);
        let shapes = numbers.rows(SHAPES);
        let patterns = numbers.rows(Pattern::ALL.len());
        let places = numbers.rows(PLACES);
        let (hidden, hidden_bias) = (numbers.matrix(), numbers.row());
        let (value, [value_bias]) = (numbers.row(), numbers.row());
        let (gate, gate_bias) = (numbers.matrix(), numbers.row());
        let near = [numbers.row(), numbers.row()];
        let head = Head { hidden, gate, hidden_bias, gate_bias, value, near, value_bias };
        Self { shapes, patterns, places, head }
    }
}

/// The part of a view's numbers that is still to be read.
struct Numbers<'a>(&'a [i16]);

impl Numbers<'_> {
    fn row<const N: usize>(&mut self) -> [i16; N] {
        let (row, rest) = self.0.split_first_chunk().expect("the file's length was checked");
        self.0 = rest;
        *row
    }

    fn rows<const N: usize>(&mut self, count: usize) -> Vec<[i16; N]> {
        (0..count).map(|_| self.row()).collect()
    }

    /// Reads one row per input, and pairs the inputs as `Simd::product` wants them.
    fn matrix<const PAIRS: usize, const OUT: usize>(&mut self) -> [[[i16; 2]; OUT]; PAIRS] {
        std::array::from_fn(|_| {
            let (even, odd) = (self.row::<OUT>(), self.row::<OUT>());
            std::array::from_fn(|output| [even[output], odd[output]])
        })
    }
}
