//! Levels: their formats, their tiles and what is wrong with them.

mod lint;
mod read;
mod symbols;
mod tile;

use std::sync::Arc;

pub use lint::Warning;
pub use read::{Format, LevelError, MAX_CELLS, MAX_COLUMNS, MAX_ROWS};
pub use tile::{Cell, Kind, Marker, TILE, Tile};
pub(crate) use tile::{Probe, cell_of};

/// A valid level. Copies share their tiles, so cloning costs nothing.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) map: Arc<Map>,
}

#[derive(Debug)]
pub(crate) struct Map {
    pub format: Format,
    /// The symbols as written, row by row.
    pub symbols: Vec<char>,
    pub width: i32,
    pub height: i32,
    /// Column by column.
    tiles: Vec<Tile>,
    /// For each cell that play can change, its number among those cells.
    slots: Vec<u32>,
    pub slot_count: usize,
    /// In the order in which they spawn: by column, then by row.
    pub markers: Vec<Marker>,
    /// The first marker of each column, and one past the last.
    marker_starts: Vec<u32>,
    pub start: Cell,
    /// In a `.grid` level, the first goal.
    pub finish: Cell,
    /// What lies under the last row.
    below: Tile,
}

impl Map {
    /// Whether it has side walls, a floor and goal cells in place of a finishing line.
    #[inline]
    pub fn is_grid(&self) -> bool {
        self.format == Format::Grid
    }

    #[inline]
    pub fn contains(&self, [column, row]: Cell) -> bool {
        (0..self.width).contains(&column) && (0..self.height).contains(&row)
    }

    /// Where a cell is stored. Columns outside the level read as its edge columns.
    #[inline]
    fn index(&self, [column, row]: Cell) -> usize {
        (column.max(0).min(self.width - 1) * self.height + row) as usize
    }

    /// The tile at the start of play.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        if (cell[1] as u32) < self.height as u32 {
            self.tiles[self.index(cell)]
        } else if cell[1] < 0 {
            Tile::Air
        } else {
            self.below
        }
    }

    #[inline]
    pub fn slot(&self, cell: Cell) -> usize {
        self.slots[self.index(cell)] as usize
    }

    /// The markers of a column, as indices.
    #[inline]
    pub fn markers_in(&self, column: i32) -> std::ops::Range<usize> {
        let column = column.clamp(0, self.width - 1) as usize;
        self.marker_starts[column] as usize..self.marker_starts[column + 1] as usize
    }

    pub fn symbol(&self, [column, row]: Cell) -> char {
        self.symbols[(row * self.width + column) as usize]
    }

    /// Whether writing a symbol in a cell would move the start or the finish.
    pub fn moves_ends(&self, cell: Cell, symbol: char) -> bool {
        let written = |at| if at == cell { symbol } else { self.symbol(at) };
        [(self.start, 'M'), (self.finish, 'F')].into_iter().any(|(end, letter)| {
            let marked = self.is_grid() || self.contains(end) && self.symbol(end) == letter;
            let same_column = end[0] == cell[0];
            same_column
                && if marked {
                    end == cell
                } else {
                    symbols::above_floor(self, end[0], written) != end
                }
        })
    }

    /// Every cell, column by column.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let height = self.height;
        (0..self.width).flat_map(move |column| (0..height).map(move |row| [column, row]))
    }

    /// The line that the player must pass, or the middle of a `.grid` level's goal.
    #[inline]
    pub fn finish_x(&self) -> f32 {
        TILE * self.finish[0] as f32 + if self.is_grid() { TILE / 2.0 } else { 0.0 }
    }

    /// The middle of the player's feet at the start.
    pub fn start_point(&self) -> [f32; 2] {
        feet(self.start)
    }

    /// Bodies below this are gone.
    #[inline]
    pub fn abyss(&self) -> f32 {
        TILE * self.height as f32 + 32.0
    }

    /// The nearest cell of the level to a point.
    pub fn nearest_cell(&self, [x, y]: [f32; 2]) -> Cell {
        [cell_of(x).clamp(0, self.width - 1), cell_of(y).clamp(0, self.height - 1)]
    }

    /// The share of the way to the finish that lies behind a player at `x`.
    pub fn completion(&self, x: f32) -> f32 {
        let left = self.finish_x() - x;
        let whole = if self.is_grid() {
            (self.finish_x() - self.start_point()[0]).abs()
        } else {
            self.finish_x()
        };
        (1.0 - left.abs() / whole.max(1.0)).clamp(0.0, 1.0)
    }
}

/// Where a body stands in a cell.
pub(crate) fn feet([column, row]: Cell) -> [f32; 2] {
    [TILE * column as f32 + 8.0, TILE * row as f32 + 15.0]
}

impl Level {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.map.width as usize
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.map.height as usize
    }

    /// The format that it was read as.
    pub fn format(&self) -> Format {
        self.map.format
    }

    /// The tile in a cell at the start of play. The cell may lie outside the level.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.map.tile(cell)
    }

    /// The enemies and cannons, by column.
    pub fn markers(&self) -> &[Marker] {
        &self.map.markers
    }

    /// Where the player starts. The row is -1 if the player drops in from the sky.
    pub fn start(&self) -> Cell {
        self.map.start
    }

    /// The foot of the finishing line, or the first goal of a `.grid` level.
    pub fn finish(&self) -> Cell {
        self.map.finish
    }

    /// What looks like a mistake. None of it stops the level from being played.
    pub fn warnings(&self) -> Vec<Warning> {
        lint::warnings(&self.map)
    }

    /// The level as text, one line per row. A MarioGAN level comes out in VGLC symbols.
    pub fn to_text(&self) -> String {
        let rows = self.map.symbols.chunks(self.width());
        rows.flat_map(|row| row.iter().copied().chain(['\n'])).collect()
    }

    /// A copy with some symbols replaced. The cells must lie inside the level.
    pub(crate) fn edited(&self, edits: impl IntoIterator<Item = (Cell, char)>) -> Self {
        let mut symbols = self.map.symbols.clone();
        for ([column, row], symbol) in edits {
            symbols[(row * self.map.width + column) as usize] = symbol;
        }
        symbols::build(symbols, self.width(), self.format())
    }
}
