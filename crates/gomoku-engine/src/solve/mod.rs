//! Solvers. Unlike the search, they skip no defence, so what they call a win is one.

mod proof;
mod proof_number;
mod vcf;
mod zone;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ludens_gomoku::{Move, Point, Position};
use serde::Serialize;

use crate::board::{Board, Cell, Threat};
use crate::budget::Meter;
use crate::engine::open_board;
use crate::eval::{Evaluator, Model};
use crate::score::FORCED;
use crate::search::Worker;
use crate::search::root::{Goal, MAX_DEPTH, RootMove};
use crate::search::table::{Bound, Record, Table};
use crate::simd::Simd;
use crate::{Budget, Error};
pub use proof::Proof;
use proof_number::prove;

/// Nodes spent on looking for the shortest win by fours before any other kind is tried.
const FOURS_FIRST: u64 = 10_000;
/// Nodes of the proof-number search's first turn.
const FIRST_TURN: u64 = 80_000;
const HINT_BYTES: usize = 16 << 20;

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
    solution(position, kind, None, Meter::start(budget, stop))
}

/// Looks for a forced win of any kind that starts with this move.
pub fn solve_after(
    position: &Position,
    first: Point,
    budget: Budget,
    stop: &AtomicBool,
) -> Result<Solution, Error> {
    position.check(first)?;
    solution(position, WinKind::Any, Some(first.into()), Meter::start(budget, stop))
}

fn solution(
    position: &Position,
    kind: WinKind,
    first: Option<Cell>,
    mut meter: Meter,
) -> Result<Solution, Error> {
    let mut board = open_board(position)?;
    let found = search(&mut board, kind, first, &mut meter)?;
    Ok(Solution {
        verdict: found.as_ref().map_or_else(|&verdict| verdict, |_| Verdict::Win),
        line: found.as_ref().map_or(Vec::new(), |proof| proof.main_line(&mut board)),
        proof: found.ok(),
        nodes: meter.nodes(),
    })
}

fn search(
    board: &mut Board,
    kind: WinKind,
    first: Option<Cell>,
    meter: &mut Meter,
) -> Result<Found, Error> {
    if kind == WinKind::Fours {
        return Ok(vcf::shortest(board, meter));
    }
    if let Some(five) =
        first.filter(|&cell| board.grade(board.to_move(), cell).reaches(Threat::Five))
    {
        return Ok(Ok(Proof::five(five)));
    }
    if first.is_none()
        && let Ok(proof) = meter.lend(FOURS_FIRST, |meter| vcf::shortest(board, meter))
    {
        return Ok(Ok(proof));
    }
    // The two searches are good at different positions, so they take turns on growing budgets.
    // Only the proof-number search can prove anything; the other leaves it hints.
    let hints = Table::new(HINT_BYTES).ok_or(Error::Memory)?;
    let (mut nodes, mut hinted) = (FIRST_TURN, false);
    loop {
        let (found, out_of_nodes) =
            meter.lend(nodes, |lent| (prove(board, first, lent, &hints), lent.is_spent()));
        if !matches!(found, Err(Verdict::Unknown)) || !out_of_nodes || meter.is_spent() {
            return Ok(found);
        }
        hinted = hinted || meter.lend(2 * nodes, |lent| scout(board, first, lent, &hints));
        nodes *= 4;
    }
}

/// Fills the table by an alpha-beta search, and says whether that saw a win.
fn scout(board: &Board, first: Option<Cell>, meter: &mut Meter, table: &Table) -> bool {
    let evaluator = Evaluator::new(&Model::embedded(), board, Simd::detect());
    let (params, handicap) = Default::default();
    let mut worker = Worker::new(board.clone(), evaluator, table, meter.clone(), params, handicap);
    let others = board.empty_cells().filter(|&cell| first.is_some_and(|first| first != cell));
    let mut moves = worker.root_moves(&others.collect());
    if moves.is_empty() {
        return false;
    }
    worker.deepen(&mut moves, Goal { lines: 1, depth: MAX_DEPTH, move_only: false }, |_, _, _| {});
    meter.count_nodes(worker.nodes() - meter.nodes());
    let RootMove { ref line, score, .. } = moves[0];
    let root = Record { best: line[0], score, depth: 0.0, bound: Bound::AtLeast };
    if score >= FORCED {
        table.store(board.hash(), 0, root);
    }
    score >= FORCED
}
