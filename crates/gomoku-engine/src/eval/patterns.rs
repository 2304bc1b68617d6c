//! The pattern evaluation: a weighted count of what each side could make on each point, and of
//! the regions that it controls. It is linear in its terms, so that it can be fitted to games.

use std::sync::{Arc, LazyLock};

use super::weights_file::{self, WeightsError};
use super::{OFFSETS, Rated, VIEWS, offset, view};
use crate::board::{Board, Cell, Pattern, unpack};
use crate::score::PER_NAT;

const NAME: &[u8; 8] = b"LUDENSPE";
/// A weight of one nat is stored as this.
const SCALE: f32 = 2048.0;

const PAIRS: usize = Pattern::ALL.len() * (Pattern::ALL.len() + 1) / 2;
/// A point's two best patterns, and whether the third is a two or better.
const COMBINATIONS: usize = 2 * PAIRS;
/// The board is cut into three by three regions: corners, sides and the centre.
const REGION_KINDS: usize = 3;
/// A region is contested, or one side leads it narrowly or clearly.
const CONTROL_LEVELS: usize = 5;
const NARROW_LEAD: i32 = 3;
const CLEAR_LEAD: i32 = 12;
/// With this many stones on the board, only the weights of the late phase count.
const LATE_STONES: usize = 64;

// Value terms, once for the opening and once for the late phase.
const ATTACK: usize = 0;
const DEFENCE: usize = ATTACK + COMBINATIONS;
const CONTROL: usize = DEFENCE + COMBINATIONS;
const PHASE_TERMS: usize = CONTROL + REGION_KINDS * CONTROL_LEVELS;
// Policy terms.
const MAKES: usize = 2 * PHASE_TERMS;
const SPOILS: usize = MAKES + COMBINATIONS;
const NEAR_RECENT: usize = SPOILS + COMBINATIONS;
/// The weights of one view.
pub const TERMS: usize = NEAR_RECENT + 2 * OFFSETS;

/// For each packing of four patterns: its combination, and its weight in the control of a region.
static POINT_KINDS: LazyLock<Vec<(u8, u8)>> = LazyLock::new(|| {
    let kind = |packed| {
        let mut patterns = unpack(packed);
        patterns.sort_unstable();
        let [_, third, second, best] = patterns.map(|pattern| pattern as usize);
        let pair = best * (best + 1) / 2 + second;
        let combination = 2 * pair + usize::from(third >= Pattern::ClosedTwo as usize);
        let strong = patterns.iter().filter(|&p| (Pattern::OpenTwo..=Pattern::Five).contains(p));
        (combination as u8, strong.count().pow(2) as u8)
    };
    (0..=u16::MAX).map(kind).collect()
});

/// The weights of the pattern evaluation, in nats: [`TERMS`] for each view in turn.
pub struct PatternWeights(pub Vec<f32>);

impl PatternWeights {
    /// The weights that ship with the engine.
    pub fn embedded() -> Arc<Self> {
        static WEIGHTS: LazyLock<Arc<PatternWeights>> = LazyLock::new(|| {
            let read = PatternWeights::from_bytes(include_bytes!("../../weights/patterns.bin"));
            Arc::new(read.expect("the embedded weights are sound"))
        });
        WEIGHTS.clone()
    }

    /// Reads a weights file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let numbers = weights_file::read(bytes, NAME, VIEWS * TERMS)?;
        Ok(Self(numbers.into_iter().map(|number| f32::from(number) / SCALE).collect()))
    }

    /// Writes a weights file.
    pub fn to_bytes(&self) -> Vec<u8> {
        weights_file::write(NAME, self.0.iter().map(|weight| (weight * SCALE).round() as i16))
    }

    fn of(&self, board: &Board) -> &[f32] {
        &self.0[view(board.rule(), board.to_move()) * TERMS..][..TERMS]
    }

    pub(crate) fn value(&self, board: &Board) -> i32 {
        let (weights, mut sum) = (self.of(board), 0.0);
        value_terms(board, |terms| sum += terms.iter().map(|&(t, x)| weights[t] * x).sum::<f32>());
        (sum * PER_NAT) as i32
    }

    pub(crate) fn rate(&self, board: &Board, moves: &mut [Rated]) {
        let weights = self.of(board);
        for rated in moves {
            rated.logit = policy_terms(board, rated.cell).iter().map(|&term| weights[term]).sum();
        }
    }
}

/// Reports each thing that counts toward the value, as its term and share in both phases.
#[inline]
pub(crate) fn value_terms(board: &Board, mut report: impl FnMut([(usize, f32); 2])) {
    let late = board.stone_count().min(LATE_STONES) as f32 / LATE_STONES as f32;
    let mut count = |term| report([(term, 1.0 - late), (PHASE_TERMS + term, late)]);
    let (kinds, mover) = (&POINT_KINDS[..], board.to_move());
    let thirds: [usize; crate::board::STRIDE] = std::array::from_fn(|place| {
        usize::from(3 * place + 1 >= board.size()) + usize::from(3 * place + 1 >= 2 * board.size())
    });
    let mut leads = [0; 9];
    for cell in board.near_cells() {
        let [own, foe] =
            [mover, !mover].map(|color| kinds[usize::from(board.patterns(color, cell))]);
        count(ATTACK + usize::from(own.0));
        count(DEFENCE + usize::from(foe.0));
        leads[3 * thirds[cell.row()] + thirds[cell.column()]] +=
            i32::from(own.1) - i32::from(foe.1);
    }
    for (region, lead) in leads.into_iter().enumerate() {
        let kind = usize::from(region / 3 == 1) + usize::from(region % 3 == 1);
        let margin = i32::from(lead.abs() >= NARROW_LEAD) + i32::from(lead.abs() >= CLEAR_LEAD);
        count(CONTROL + kind * CONTROL_LEVELS + (2 + margin * lead.signum()) as usize);
    }
}

/// The terms whose weights add up to a move's logit.
#[inline]
pub(crate) fn policy_terms(board: &Board, cell: Cell) -> [usize; 4] {
    let kind = |color| usize::from(POINT_KINDS[usize::from(board.patterns(color, cell))].0);
    let [last, before] = board.recent();
    [
        MAKES + kind(board.to_move()),
        SPOILS + kind(!board.to_move()),
        NEAR_RECENT + offset(cell, last),
        NEAR_RECENT + OFFSETS + offset(cell, before),
    ]
}
