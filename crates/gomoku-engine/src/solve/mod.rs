//! Solvers. Unlike the search, they skip no defence, so what they call a win is one.

mod proof;
mod proof_number;
mod vcf;
mod zone;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ludens_gomoku::{Move, Position};
use serde::Serialize;

use crate::board::Board;
use crate::budget::Meter;
use crate::engine::open_board;
use crate::{Budget, Error};
pub use proof::Proof;

/// Nodes spent on looking for the shortest win by fours before any other kind is tried.
const FOURS_FIRST: u64 = 10_000;

/// The moves that a win may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WinKind {
    /// Fours alone (VCF). The win that is found is the shortest such.
    Fours,
    /// Any moves: threats first (VCT), and quiet ones once those look hopeless.
    #[default]
    Any,
}

/// Whether the side to move can force a win of the kind that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It can, and there is a proof.
    Win,
    /// It can't: every try was refuted.
    None,
    /// The budget, or the solver's 256 MB, ran out first.
    Unknown,
}

/// A solver's answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The result.
    pub verdict: Verdict,
    /// For a win, the moves of both sides up to the five, against the longest defence that the
    /// proof lists. Otherwise empty.
    pub line: Vec<Move>,
    /// For a win, the answer to every defence.
    pub proof: Option<Arc<Proof>>,
    /// Positions visited.
    pub nodes: u64,
}

/// What a solver found; the error says why it is not a win.
type Found = Result<Arc<Proof>, Verdict>;

/// Looks for a forced win for the side to move, on one thread.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use ludens_gomoku::{Position, Rule};
/// use ludens_gomoku_engine::{Budget, Verdict, WinKind, solve};
///
/// let position = Position::from_moves(Rule::Standard, 15, "h8a1i8a3j8a5")?;
/// let solution = solve(&position, WinKind::Fours, Budget::unlimited(), &AtomicBool::new(false))?;
/// assert_eq!((solution.verdict, solution.line.len()), (Verdict::Win, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(
    position: &Position,
    kind: WinKind,
    budget: Budget,
    stop: &AtomicBool,
) -> Result<Solution, Error> {
    let (mut board, mut meter) = (open_board(position)?, Meter::start(budget, stop));
    let found = search(&mut board, kind, &mut meter);
    Ok(Solution {
        verdict: found.as_ref().map_or_else(|&verdict| verdict, |_| Verdict::Win),
        line: found.as_ref().map_or(Vec::new(), |proof| proof.main_line(&mut board)),
        proof: found.ok(),
        nodes: meter.nodes(),
    })
}

fn search(board: &mut Board, kind: WinKind, meter: &mut Meter) -> Found {
    match kind {
        WinKind::Fours => vcf::shortest(board, meter),
        WinKind::Any => meter
            .lend(FOURS_FIRST, |meter| vcf::shortest(board, meter))
            .or_else(|_| proof_number::prove(board, meter)),
    }
}
