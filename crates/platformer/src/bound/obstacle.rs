//! Naming what stops the player.

use std::fmt;

use serde::Serialize;

use super::Analysis;
use super::player::LANDED;
use crate::level::{Cell, Map, Probe, Tile, cell_of};

/// What makes a level unwinnable. The verdict is proved; the choice of what to blame is a guide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// A wall too high to pass.
    #[non_exhaustive]
    Wall {
        /// Its foot, on the player's side.
        cell: Cell,
        /// In tiles.
        height: u32,
        /// Whether a ceiling closes the way over it.
        sealed: bool,
    },
    /// A gap too wide to cross, or with its far side too high.
    #[non_exhaustive]
    Gap {
        /// The first cell without a floor.
        cell: Cell,
        /// In tiles.
        width: u32,
    },
    /// Traps that can't be passed.
    #[non_exhaustive]
    Trap {
        /// One of them.
        cell: Cell,
    },
    /// The goal of a `.grid` level is too high, or walled in.
    #[non_exhaustive]
    OutOfReach {
        /// The goal.
        cell: Cell,
    },
    /// The player falls out of the level without ever landing.
    NoFooting,
    /// The finish is too far for the time limit.
    Clock,
    /// Every sequence of buttons was tried.
    Exhausted,
}

impl Obstacle {
    /// Where it is, if it has a place.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Wall { cell, .. }
            | Self::Gap { cell, .. }
            | Self::Trap { cell }
            | Self::OutOfReach { cell } => Some(cell),
            Self::NoFooting | Self::Clock | Self::Exhausted => None,
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Wall { cell: [column, _], sealed: true, .. } => {
                write!(f, "the wall at column {column} meets the ceiling")
            }
            Self::Wall { cell: [column, _], height, .. } => {
                write!(f, "the wall at column {column}, {height} tiles high, can't be cleared")
            }
            Self::Gap { cell: [column, _], width } => {
                write!(f, "the gap at column {column}, {width} tiles wide, can't be crossed")
            }
            Self::Trap { cell: [column, row] } => {
                write!(f, "the traps at column {column}, row {row} can't be passed")
            }
            Self::OutOfReach { cell: [column, row] } => {
                write!(f, "the goal at column {column}, row {row} is out of reach")
            }
            Self::NoFooting => f.write_str("the player falls from the start with nowhere to land"),
            Self::Clock => f.write_str("the clock runs out before the finish, even at top speed"),
            Self::Exhausted => f.write_str("every sequence of buttons was tried"),
        }
    }
}

impl Analysis<'_> {
    /// What lies just beyond the furthest place to stand.
    pub fn obstacle(&self) -> Obstacle {
        let map = self.map;
        if map.is_grid() && self.extent.cell_range().contains(&map.finish[0]) {
            return Obstacle::OutOfReach { cell: map.finish };
        }
        let ahead = if map.finish[0] < cell_of(self.extent.lo) { -1 } else { 1 };
        let floor = |[column, row]: Cell| map.tile([column, row + 1]).stops(Probe::Downward);
        let stands = self.player_cells().filter(|&(cell, lane)| lane <= LANDED && floor(cell));
        let Some(([last, row], _)) = stands.max_by_key(|&([column, row], _)| (column * ahead, row))
        else {
            return Obstacle::NoFooting;
        };
        let cell = [last + ahead, row];
        if map.tile(cell).is_solid() {
            return wall(map, cell, ahead);
        }
        let columns = (1..map.width).map(|step| last + step * ahead);
        let mut columns = columns.take_while(|column| (0..map.width).contains(column));
        if let Some(trap) = columns.clone().take(2).find(|&at| map.tile([at, row]) == Tile::Trap) {
            return Obstacle::Trap { cell: [trap, row] };
        }
        let has_floor =
            |&column: &i32| (row.min(map.height - 2)..map.height).any(|row| floor([column, row]));
        let width = columns.clone().take_while(|column| !has_floor(column)).count();
        match columns.nth(width).map(|column| [column, row]) {
            Some(far)
                if map.tile(far).is_solid()
                    && self.extent.widened(8.0).cell_range().contains(&far[0]) =>
            {
                wall(map, far, ahead)
            }
            _ if width == 0 => Obstacle::OutOfReach { cell: map.finish },
            _ => Obstacle::Gap { cell, width: width as u32 },
        }
    }
}

fn wall(map: &Map, cell: Cell, ahead: i32) -> Obstacle {
    let rows = (0..=cell[1]).rev().take_while(|&row| map.tile([cell[0], row]).is_solid());
    let sealed = rows.clone().any(|row| map.tile([cell[0] - ahead, row]).is_solid());
    Obstacle::Wall { cell, height: rows.count() as u32, sealed }
}
