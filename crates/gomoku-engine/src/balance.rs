//! Moves that level a game, for openings in which the opponent then picks a colour.

use std::sync::atomic::AtomicBool;

use ludens_gomoku::{Point, Position};

use crate::board::{Board, Cell, CellSet, Threat};
use crate::budget::Meter;
use crate::engine::open_board;
use crate::eval::Evaluator;
use crate::search::root::candidates;
use crate::{Budget, Engine, Error};

/// The tries that are searched, of all that the evaluation has looked at.
const SHORTLIST: usize = 48;
/// Nodes for each try in the first round. Each round drops half of them and doubles this.
const FIRST_ROUND_NODES: u64 = 1000;
const LAST_ROUND_NODES: u64 = 1 << 22;
/// Tries that stay in until the budget ends.
const FINALISTS: usize = 4;

impl Engine {
    /// The move that leaves the game most nearly even, apart from the excluded points. `None` if
    /// the game can't go on after any.
    pub fn balance(
        &mut self,
        position: &Position,
        budget: Budget,
        stop: &AtomicBool,
    ) -> Result<Option<Point>, Error> {
        let barred: Vec<_> = self.excluded.clone().map(Cell::point).collect();
        Ok(balance(self, position, 1, 0, &barred, budget, stop)?.first().copied())
    }
}

/// The next `plies` moves that leave the side to move with the score nearest to `target`.
/// Empty if no such moves keep the game going. None of them is on a `barred` point.
pub fn balance(
    engine: &mut Engine,
    position: &Position,
    plies: usize,
    target: i32,
    barred: &[Point],
    budget: Budget,
    stop: &AtomicBool,
) -> Result<Vec<Point>, Error> {
    let (mut board, mut meter) = (open_board(position)?, Meter::start(budget, stop));
    let mut evaluator = Evaluator::new(&engine.model, &board, engine.simd);
    // Scores are for whoever moves after the tries.
    let target = if plies.is_multiple_of(2) { target } else { -target };
    let mut tries = Vec::new();
    let barred = barred.iter().map(|&point| point.into()).collect();
    collect(&mut board, &mut evaluator, plies, &barred, &mut |cells, value| {
        tries.push((value.abs_diff(target), cells.map(Cell::point).collect::<Vec<_>>()));
    });
    let (mut kept, mut nodes) = (SHORTLIST, FIRST_ROUND_NODES);
    'rounds: while nodes <= LAST_ROUND_NODES {
        tries.sort();
        tries.truncate(kept);
        let mut misses = Vec::new();
        for (_, points) in &tries {
            let mut after = position.clone();
            points.iter().for_each(|&point| after.play(point).expect("the tries are legal"));
            let found = engine.analyze_without(
                &after,
                &[],
                1,
                meter.remaining().with_nodes(nodes),
                stop,
            )?;
            meter.count_nodes(found.nodes);
            if meter.is_spent() {
                break 'rounds;
            }
            misses.push(found.score.value().abs_diff(target));
        }
        tries.iter_mut().zip(misses).for_each(|((old, _), miss)| *old = miss);
        (kept, nodes) = (FINALISTS.max(kept / 2), 2 * nodes);
    }
    Ok(tries.into_iter().min().map_or(Vec::new(), |(_, points)| points))
}

/// Reports every way to play `plies` sensible moves, with the value of where it leads.
fn collect(
    board: &mut Board,
    evaluator: &mut Evaluator,
    plies: usize,
    barred: &CellSet,
    report: &mut impl FnMut(&mut dyn Iterator<Item = Cell>, i32),
) {
    if board.ply() == plies {
        return report(&mut (0..plies).map(|ply| board.move_at(ply).0), evaluator.value(board));
    }
    if board.has(board.to_move(), Threat::Five) || board.empty_count() < 2 {
        return;
    }
    // The even first moves lie near the edges, where no search for the best one looks.
    let cells: Vec<_> = if board.stone_count() == 0 {
        board.empty_cells().filter(|&cell| !barred.contains(cell)).collect()
    } else {
        candidates(board, evaluator, barred, true).iter().map(|rated| rated.cell).collect()
    };
    for cell in cells {
        board.play(cell);
        collect(board, evaluator, plies, barred, report);
        board.undo();
    }
}
