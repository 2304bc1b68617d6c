//! What self-play, fitting and tuning need from inside the engine.
//!
//! Internal: no release promises to keep any of it.

use ludens_gomoku::{Point, Position};

use crate::Engine;
use crate::board::{Board, Cell, CellSet, Tables, Threat};
pub use crate::eval::network::Network;
use crate::eval::network::place;
pub use crate::eval::patterns::{PatternWeights, TERMS};
use crate::eval::patterns::{policy_terms, value_terms};
pub use crate::eval::weights_file::WeightsError;
use crate::eval::{Evaluator, Rated, offset, view};
pub use crate::eval::{Model, VIEWS};
pub use crate::search::params::Params;
use crate::simd::Simd;

/// Score units per nat of the log-odds of winning.
pub const SCORE_PER_NAT: f32 = crate::score::PER_NAT;
/// The score of a five on the board.
pub const WON: i32 = crate::score::WON;
/// The least score of a forced win.
pub const FORCED: i32 = crate::score::FORCED;

#[cfg(feature = "threads")]
pub use crate::piskvork::wire::{format_move, parse_move, rule_code};

/// An engine with other weights or constants.
pub fn engine(model: Option<Model>, params: Params) -> Engine {
    let mut engine = Engine::new();
    engine.model = model.unwrap_or(engine.model);
    engine.params = params;
    engine
}

/// Grades a position whose win takes so many plies.
pub fn puzzle(position: Position, plies: usize, by_fours: bool) -> crate::Puzzle {
    crate::Puzzle::graded(position, plies, by_fours)
}

/// The name of the vector code that this processor runs.
pub fn simd_name() -> &'static str {
    Simd::detect().name()
}

/// A model's value of a position, and the logit of each of its moves.
/// `None` where [`Inputs::new`] gives none.
pub fn judge(model: &Model, position: &Position) -> Option<(i32, Vec<(Point, f32)>)> {
    let Inputs { board, playable } = Inputs::new(position)?;
    let mut evaluator = Evaluator::new(model, &board, Simd::detect());
    let mut moves: Vec<_> = playable.map(|cell| Rated { cell, logit: 0.0 }).collect();
    evaluator.rate(&board, &mut moves);
    Some((
        evaluator.value(&board),
        moves.iter().map(|rated| (rated.cell.point(), rated.logit)).collect(),
    ))
}

/// What the network sees of one empty point.
pub struct PointInput {
    /// Where it is.
    pub point: Point,
    /// Its kind of place on the board.
    pub place: u8,
    /// Its offsets from the last move and the one before.
    pub offsets: [u8; 2],
    /// Whether the policy chooses among it and others.
    pub playable: bool,
    /// Its lines that hold stones: the shape times 16 plus the pattern, and the view of the
    /// stones' owner times 8192, and 32768 if that is not the side to move.
    pub lines: arrayvec::ArrayVec<u16, 8>,
}

/// A position as the evaluations see it.
pub struct Inputs {
    board: Board,
    playable: CellSet,
}

impl Inputs {
    /// `None` for a position that the search settles by its shapes and never evaluates.
    pub fn new(position: &Position) -> Option<Self> {
        let mut board = Board::new(position);
        let five =
            board.has(board.to_move(), Threat::Five) || board.has(!board.to_move(), Threat::Five);
        if five || board.winning_shape().is_some() {
            return None;
        }
        let playable = board.defences().unwrap_or_else(|| board.near_cells());
        Some(Self { board, playable })
    }

    /// The set of weights of the side to move.
    pub fn view(&self) -> usize {
        view(self.board.rule(), self.board.to_move())
    }

    /// The pattern evaluation's value terms, each with how much of it the position has.
    pub fn value_terms(&self) -> Vec<(u16, f32)> {
        let mut amounts = [0.0; TERMS];
        value_terms(&self.board, |terms| terms.iter().for_each(|&(term, x)| amounts[term] += x));
        (0..).zip(amounts).filter(|&(_, amount)| amount != 0.0).collect()
    }

    /// The pattern evaluation's policy terms of each move.
    pub fn policy_terms(&self) -> Vec<(Point, [u16; 4])> {
        let terms =
            |cell: Cell| (cell.point(), policy_terms(&self.board, cell).map(|term| term as u16));
        self.playable.clone().map(terms).collect()
    }

    /// The points that matter to the network's value or policy.
    pub fn points(&self) -> Vec<PointInput> {
        let (board, mover) = (&self.board, self.board.to_move());
        let features = &Tables::of(board.rule()).features;
        let input = |cell: Cell| {
            let lines = board.entries(cell).into_iter().flat_map(|entry| {
                [mover, !mover].into_iter().filter_map(move |color| {
                    let feature = features[color as usize][entry.feature(color)]?;
                    let owner = usize::from(color != mover) << 2 | view(board.rule(), color);
                    Some((owner << 13 | feature.shape << 4 | feature.pattern as usize) as u16)
                })
            });
            PointInput {
                point: cell.point(),
                place: place(cell, board.size()) as u8,
                offsets: board.recent().map(|recent| offset(cell, recent) as u8),
                playable: self.playable.contains(cell),
                lines: lines.collect(),
            }
        };
        board
            .empty_cells()
            .map(input)
            .filter(|input| input.playable || !input.lines.is_empty())
            .collect()
    }
}
