//! Flow fields: the way to one goal from every cell.

use std::sync::Arc;

use super::map::{Cell, Map};
use super::queue::{Frontier, NONE};
use crate::vector::Vec2;

/// Cells that a direction looks ahead, which frees it from the grid's eight.
const LOOK_AHEAD: usize = 4;

/// The way to one goal from every cell of a map. Clones share their memory.
#[derive(Clone, Debug)]
pub struct FlowField {
    map: Arc<Map>,
    goal: Cell,
    /// Each cell's distance from the goal, and the next cell on the way.
    cells: Arc<[(f32, u32)]>,
}

impl Map {
    /// The flow field toward a cell. If that is blocked, no cell has a way.
    pub fn flow_field(&self, goal: Cell) -> FlowField {
        FlowField::new(Arc::new(self.clone()), goal, &mut Frontier::default())
    }
}

impl FlowField {
    pub(super) fn new(map: Arc<Map>, goal: Cell, frontier: &mut Frontier) -> Self {
        frontier.reset(map.nodes());
        if map.is_open(goal) {
            frontier.offer(map.node(goal), NONE, 0.0, 0.0);
        }
        while let Some((node, cost)) = frontier.take() {
            for (next, length) in map.moves(map.cell(node)) {
                frontier.offer(map.node(next), node, cost + length, 0.0);
            }
        }
        let cells = (0..map.nodes() as u32).map(|node| frontier.best(node));
        Self { cells: cells.map(|(cost, next)| (cost as f32, next)).collect(), map, goal }
    }

    /// The cell that it leads to.
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// The length in cells of a shortest path to the goal, or `None` if there is no path.
    pub fn distance(&self, cell: Cell) -> Option<f32> {
        let distance = || self.cells[self.map.node(cell) as usize].0;
        self.map.is_open(cell).then(distance).filter(|distance| distance.is_finite())
    }

    /// The cells of a shortest path from a cell, itself first. None if there is no path.
    pub fn cells_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.distance(cell).map(|_| cell), |&cell| {
            let next = self.cells[self.map.node(cell) as usize].1;
            (next != NONE).then(|| self.map.cell(next))
        })
    }

    /// The unit vector to follow at a point, or `None` where there is no path. In the goal's
    /// cell it points at the centre.
    pub fn direction(&self, point: [f32; 2]) -> Option<[f32; 2]> {
        let at = Vec2::new(point[0], point[1]);
        let way = (self.aim(at)?.0 - at).direction().unwrap_or_default();
        Some([way.x, way.y])
    }

    /// The point to head for, and whether that is the goal.
    pub(crate) fn aim(&self, from: Vec2) -> Option<(Vec2, bool)> {
        let cell = self.map.cell_at([from.x, from.y])?;
        let ahead = self.cells_from(cell).take(LOOK_AHEAD + 1);
        let target = ahead.take_while(|&ahead| self.map.sees(cell, ahead)).last()?;
        Some((self.map.middle(target), target == self.goal))
    }
}
