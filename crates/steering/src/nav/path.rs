//! Shortest paths on a grid by A*, and their smoothing.

use std::f64::consts::SQRT_2;

use super::map::{Cell, Map, shifted};
use super::queue::{Frontier, NONE};

/// A shortest path through a map's cells.
#[derive(Clone, Debug, PartialEq)]
pub struct GridPath {
    cells: Vec<Cell>,
    length: f64,
}

impl GridPath {
    /// Every cell, from the start to the goal.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The length in cells. A diagonal move counts as the square root of two.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The start, the goal and the cells between where the path must turn, if it may go straight
    /// between any two cells that see each other.
    pub fn smoothed(&self, map: &Map) -> Vec<Cell> {
        let mut cells = self.cells.clone();
        pull_taut(&mut cells, |from, to| map.sees(from, to));
        cells
    }
}

/// Drops each point whose neighbours are in sight of each other.
pub(super) fn pull_taut<P: Copy>(points: &mut Vec<P>, sees: impl Fn(P, P) -> bool) {
    let mut kept = points.len().min(1);
    for index in 1..points.len() {
        if points.get(index + 1).is_none_or(|&next| !sees(points[kept - 1], next)) {
            points[kept] = points[index];
            kept += 1;
        }
    }
    points.truncate(kept);
}

impl Map {
    /// A shortest path, or `None` if either cell is blocked or walls part them.
    pub fn path(&self, start: Cell, goal: Cell) -> Option<GridPath> {
        let mut frontier = Frontier::default();
        let length = self.search(start, goal, &mut frontier)?;
        let mut cells: Vec<_> =
            frontier.back_from(self.node(goal)).map(|at| self.cell(at)).collect();
        cells.reverse();
        Some(GridPath { cells, length })
    }

    /// The length of a shortest path, which is left in `frontier`.
    pub(super) fn search(&self, start: Cell, goal: Cell, frontier: &mut Frontier) -> Option<f64> {
        if !self.is_open(start) || !self.is_open(goal) {
            return None;
        }
        let unobstructed = |cell: Cell| {
            let (across, down) = (cell[0].abs_diff(goal[0]), cell[1].abs_diff(goal[1]));
            across.max(down) as f64 + (SQRT_2 - 1.0) * across.min(down) as f64
        };
        frontier.reset(self.nodes());
        frontier.offer(self.node(start), NONE, 0.0, 0.0);
        loop {
            let (node, cost) = frontier.take()?;
            if node == self.node(goal) {
                return Some(cost);
            }
            for (next, length) in self.moves(self.cell(node)) {
                frontier.offer(self.node(next), node, cost + length, unobstructed(next));
            }
        }
    }

    /// Whether the line between two cells' centres touches only open cells.
    pub fn sees(&self, from: Cell, to: Cell) -> bool {
        if !self.is_open(from) || !self.is_open(to) {
            return false;
        }
        let span = [0, 1].map(|axis| to[axis] as isize - from[axis] as isize);
        let [across, down] = [[span[0].signum(), 0], [0, span[1].signum()]];
        // Positive when the line meets the next column before the next row.
        let mut lead = span[0].abs() - span[1].abs();
        let mut cell = from;
        while cell != to {
            let steps = [(lead >= 0, across, -span[1].abs()), (lead <= 0, down, span[0].abs())];
            if steps.iter().any(|&(taken, step, _)| taken && !self.is_open(shifted(cell, step))) {
                return false;
            }
            for (_, step, change) in steps.into_iter().filter(|step| step.0) {
                cell = shifted(cell, step);
                lead += 2 * change;
            }
            if !self.is_open(cell) {
                return false;
            }
        }
        true
    }
}
