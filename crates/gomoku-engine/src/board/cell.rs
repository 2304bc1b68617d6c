//! Points as array indices, and sets of them.

use std::ops::{BitAndAssign, BitOrAssign};

use ludens_gomoku::lines::REACH;
use ludens_gomoku::{MAX_SIZE, Point};

/// Cells per row. A power of two keeps rows aligned for vector loads.
pub const STRIDE: usize = 32;
/// The length of an array indexed by cell. A power of two spares the bounds checks.
pub const CELLS: usize = 1024;
/// The change of index along each direction of `lines::STEPS`.
const STEPS: [i16; 4] = [1, STRIDE as i16, STRIDE as i16 + 1, 1 - STRIDE as i16];

/// A point as `row * STRIDE + column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    /// No point: a pass, or no move. It indexes a spare slot of every array.
    pub const NONE: Self = Self(CELLS as u16 - 1);

    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self((index % CELLS) as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % CELLS
    }

    #[inline]
    pub fn column(self) -> usize {
        self.index() % STRIDE
    }

    #[inline]
    pub fn row(self) -> usize {
        self.index() / STRIDE
    }

    #[inline]
    pub fn point(self) -> Point {
        Point::new(self.column() as u8, self.row() as u8).expect("the cell is on the board")
    }

    /// The cell that a bit of this cell's window stands for. The bit must be on the board.
    #[inline]
    pub fn along(self, direction: usize, bit: usize) -> Self {
        Self(self.0.wrapping_add_signed((bit as i16 - REACH as i16) * STEPS[direction]))
    }

    /// The smaller and the larger of the distances in columns and in rows.
    #[inline]
    pub fn distances(self, other: Self) -> (usize, usize) {
        let (x, y) = (self.column().abs_diff(other.column()), self.row().abs_diff(other.row()));
        (x.min(y), x.max(y))
    }

    /// Whether one five could hold both cells.
    #[inline]
    pub fn shares_a_five_with(self, other: Self) -> bool {
        let (short, long) = self.distances(other);
        long < REACH && (short == 0 || short == long)
    }
}

impl From<Point> for Cell {
    #[inline]
    fn from(point: Point) -> Self {
        Self(u16::from(point.row()) * STRIDE as u16 + u16::from(point.column()))
    }
}

const WORDS: usize = MAX_SIZE as usize / 2;

/// A bitboard of cells. Iterating takes them out in ascending order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellSet {
    words: [u64; WORDS],
    /// Bit `i` is set exactly when word `i` isn't zero.
    used: u32,
}

impl CellSet {
    /// The set whose row `r` has the columns in the bits of `row(r)`. `row` is also asked for
    /// row `size` if that is odd, and must give none there.
    #[inline]
    pub fn from_rows(size: usize, row: impl Fn(usize) -> u32) -> Self {
        let mut set = Self::default();
        for (index, word) in set.words.iter_mut().enumerate().take(size.div_ceil(2)) {
            *word = u64::from(row(2 * index)) | u64::from(row(2 * index + 1)) << STRIDE;
            set.used |= u32::from(*word != 0) << index;
        }
        set
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.words[cell.index() / 64] |= 1 << (cell.index() % 64);
        self.used |= 1 << (cell.index() / 64);
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.words.get(cell.index() / 64).is_some_and(|word| word >> (cell.index() % 64) & 1 != 0)
    }
}

impl Iterator for CellSet {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let index = self.used.trailing_zeros() as usize;
        let word = self.words.get_mut(index)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        self.used ^= u32::from(*word == 0) << index;
        Some(Cell::from_index(index * 64 + bit))
    }
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        set.extend(cells);
        set
    }
}

impl BitOrAssign for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.words.iter_mut().zip(other.words).for_each(|(word, other)| *word |= other);
        self.used |= other.used;
    }
}

impl BitAndAssign for CellSet {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        self.used = 0;
        for (index, (word, other)) in self.words.iter_mut().zip(other.words).enumerate() {
            *word &= other;
            self.used |= u32::from(*word != 0) << index;
        }
    }
}
