//! The cells of the field.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the 64 cells, ordered by row and then column. In JSON it is `[row, column]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "[i64; 2]", into = "[u8; 2]")]
pub struct Cell(pub(crate) u8);

impl Cell {
    /// The cell, if it is on the field. Row 0 is on top.
    pub fn new(row: i64, column: i64) -> Option<Self> {
        ((0..8).contains(&row) && (0..8).contains(&column)).then(|| Self((row * 8 + column) as u8))
    }

    /// Every cell, from the smallest.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..64).map(Self)
    }

    /// 0 to 7, from the top.
    pub fn row(self) -> u8 {
        self.0 / 8
    }

    /// 0 to 7, from the left.
    pub fn column(self) -> u8 {
        self.0 % 8
    }

    #[inline]
    pub(crate) fn bit(self) -> u64 {
        1 << (self.0 & 63)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0 & 63)
    }

    /// The smallest cell of a set that isn't empty.
    #[inline]
    pub(crate) fn first(set: u64) -> Self {
        Self(set.trailing_zeros() as u8)
    }

    /// The largest cell of a set that isn't empty.
    #[inline]
    pub(crate) fn last(set: u64) -> Self {
        Self(set.ilog2() as u8)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row(), self.column())
    }
}

impl TryFrom<[i64; 2]> for Cell {
    type Error = String;

    fn try_from([row, column]: [i64; 2]) -> Result<Self, String> {
        Self::new(row, column).ok_or_else(|| {
            format!("({row}, {column}) is off the board; rows and columns run from 0 to 7")
        })
    }
}

impl From<Cell> for [u8; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row(), cell.column()]
    }
}
