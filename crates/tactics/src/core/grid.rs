//! Sets of cells as 64 bits: bit `8 * row + column`.

use crate::Cell;

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Left,
    Right,
    Down,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// The way from one cell to another in the same row or column.
    #[inline]
    pub(crate) fn between(from: Cell, to: Cell) -> Self {
        match (from.row() == to.row(), to < from) {
            (false, true) => Self::Up,
            (true, true) => Self::Left,
            (true, false) => Self::Right,
            (false, false) => Self::Down,
        }
    }

    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// Each cell's neighbour this way.
    #[inline]
    pub(crate) fn step(self, set: u64) -> u64 {
        // A mask and a rotation need no branch on the direction.
        const STAYING: [u64; 4] = [!0xff, !LEFT_COLUMN, !RIGHT_COLUMN, !0 >> 8];
        const TURN: [u32; 4] = [56, 63, 1, 8];
        (set & STAYING[self as usize]).rotate_left(TURN[self as usize])
    }

    /// The cells this way from `from`, up to and including the first that isn't `clear`.
    #[inline]
    pub(crate) fn ray(self, from: u64, clear: u64) -> u64 {
        let mut front = self.step(from);
        let mut ray = front;
        for _ in 0..6 {
            front = self.step(front & clear);
            ray |= front;
        }
        ray
    }
}

/// The cells of a set, from the smallest.
#[inline]
pub(crate) fn cells(mut set: u64) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| Cell::first(set));
        set &= set.wrapping_sub(1);
        cell
    })
}

#[inline]
pub(crate) fn neighbours(set: u64) -> u64 {
    set >> 8 | set << 8 | (set & !LEFT_COLUMN) >> 1 | (set & !RIGHT_COLUMN) << 1
}

/// The cells exactly two away in a straight line.
#[inline]
pub(crate) fn leaps(set: u64) -> u64 {
    Direction::ALL.iter().fold(0, |all, way| all | way.step(way.step(set)))
}

/// The cells that shots from `from` reach in any direction.
#[inline]
pub(crate) fn rays(from: u64, clear: u64) -> u64 {
    Direction::ALL.iter().fold(0, |all, way| all | way.ray(from, clear))
}

/// `from`, and all within `steps` steps of it over `open` cells.
#[inline]
pub(crate) fn flood(mut from: u64, open: u64, steps: i16) -> u64 {
    for _ in 0..steps {
        from |= neighbours(from) & open;
    }
    from
}

/// One shortest path over `open` cells, with both ends. There must be one.
pub(crate) fn path(from: Cell, to: Cell, open: u64) -> Vec<Cell> {
    let mut rings = vec![to.bit()];
    while let Some(&ring) = rings.last().filter(|&&ring| ring & from.bit() == 0) {
        rings.push(flood(ring, open | from.bit(), 1));
    }
    let mut path = vec![from];
    for ring in rings.iter().rev().skip(1) {
        path.push(Cell::first(neighbours(path[path.len() - 1].bit()) & ring));
    }
    path
}
