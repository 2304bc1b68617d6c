//! The board as bitboards of its rows, columns and diagonals, and what makes five on one line.
//!
//! Internal: the engine builds its tables on this module so that the rules live once. It checks
//! nothing, and no release promises to keep it.

use crate::{Color, MAX_SIZE, Point, Rule};

/// How far a [`Window`] reaches to each side: four more stones of a five, and the point past them.
pub const REACH: usize = 5;
/// The bit of a [`Window`] that stands for the point in its middle.
pub const CENTRE: u16 = 1 << REACH;
/// The (column, row) step of each direction. A direction is an index into this.
pub const STEPS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

const WINDOW_MASK: u32 = (1 << (2 * REACH + 1)) - 1;
/// Room for the 43 diagonals of the largest board; a power of two spares the bounds checks.
const LINES: usize = 64;

/// The indices of the set bits, lowest first.
#[inline]
pub fn bits(mask: impl Into<u32>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        (mask != 0).then(|| {
            let bit = mask.trailing_zeros() as usize;
            mask &= mask - 1;
            bit
        })
    })
}

/// The point that a bit of a window around `centre` stands for. The bit must be on the board.
pub fn point_at(centre: Point, direction: usize, bit: usize) -> Point {
    let (steps, (columns, rows)) = (bit as i8 - REACH as i8, STEPS[direction]);
    centre.offset(steps * columns, steps * rows).expect("the bit is on the board")
}

/// Eleven points of one line as one player sees them. A bit that no mask has is off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window {
    /// The player's stones.
    pub own: u16,
    /// The opponent's stones.
    pub foe: u16,
    /// Empty points.
    pub empty: u16,
}

impl Window {
    /// The window with the player's stones added.
    #[inline]
    pub fn with(self, stones: u16) -> Self {
        Self { own: self.own | stones, empty: self.empty & !stones, ..self }
    }

    /// The player's unbroken row through the centre.
    #[inline]
    pub fn run(self) -> u16 {
        let above = (self.own >> REACH).trailing_ones();
        let below = (self.own << (16 - REACH)).leading_ones();
        ((1 << (above + below)) - 1) << (REACH as u32 - below)
    }

    /// The five-point spans through the centre that would win once the player had filled them.
    #[inline]
    pub fn live_spans(self, rule: Rule, color: Color) -> impl Iterator<Item = u16> {
        (1..=REACH).filter_map(move |start| {
            let (span, ends) = (0b11111 << start, 0b1000001 << (start - 1));
            let free = span & (self.own | self.empty) == span;
            let overline = self.own & ends != 0 && !rule.overline_wins(color);
            let closed = rule == Rule::Caro && self.foe & ends == ends;
            (free && !overline && !closed).then_some(span)
        })
    }

    /// Whether the player has a winning row through the centre.
    #[inline]
    pub fn wins(self, rule: Rule, color: Color) -> bool {
        self.live_spans(rule, color).any(|span| span & self.empty == 0)
    }

    /// The empty points that would complete a winning row through the centre.
    #[inline]
    pub fn five_points(self, rule: Rule, color: Color) -> u16 {
        let gaps = self.live_spans(rule, color).map(|span| span & self.empty);
        gaps.filter(|gap| gap.is_power_of_two()).fold(0, |points, gap| points | gap)
    }
}

/// One bitboard per line for black, white and empty points.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Lines {
    /// A point's bit is its place along the line plus [`REACH`].
    stones: [[[u32; LINES]; 4]; 2],
    empty: [[u32; LINES]; 4],
}

/// The line that holds the point, and the point's place along it.
#[inline]
fn locate(point: Point, direction: usize) -> (usize, usize) {
    let (column, row) = (usize::from(point.column()), usize::from(point.row()));
    let (line, place) = match direction {
        0 => (row, column),
        1 => (column, row),
        2 => (column + usize::from(MAX_SIZE) - row, column),
        _ => (column + row, column),
    };
    (line % LINES, place)
}

/// The points of a board, column by column.
pub fn points(size: u8) -> impl Iterator<Item = Point> {
    (0..size).flat_map(move |column| (0..size).filter_map(move |row| Point::new(column, row)))
}

impl Lines {
    /// An empty board.
    pub fn new(size: u8) -> Self {
        let mut empty = [[0; LINES]; 4];
        for point in points(size) {
            for (direction, lines) in empty.iter_mut().enumerate() {
                let (line, place) = locate(point, direction);
                lines[line] |= 1 << (place + REACH);
            }
        }
        Self { stones: [[[0; LINES]; 4]; 2], empty }
    }

    /// Puts a stone on an empty point, or takes a stone of this colour off it.
    #[inline]
    pub fn toggle(&mut self, point: Point, color: Color) {
        for direction in 0..4 {
            let (line, place) = locate(point, direction);
            self.stones[color as usize][direction][line] ^= 1 << (place + REACH);
            self.empty[direction][line] ^= 1 << (place + REACH);
        }
    }

    /// The line through a point, as `color` sees it.
    #[inline]
    pub fn window(&self, point: Point, direction: usize, color: Color) -> Window {
        let (line, place) = locate(point, direction);
        let cut =
            |lines: &[[u32; LINES]; 4]| ((lines[direction][line] >> place) & WINDOW_MASK) as u16;
        Window {
            own: cut(&self.stones[color as usize]),
            foe: cut(&self.stones[!color as usize]),
            empty: cut(&self.empty),
        }
    }

    /// The empty points of a row; a column's bit is the column plus [`REACH`].
    #[inline]
    pub fn empty_in_row(&self, row: usize) -> u32 {
        self.empty[0][row % LINES]
    }

    /// The stones of both colours in a row, in the bits of [`Self::empty_in_row`].
    #[inline]
    pub fn stones_in_row(&self, row: usize) -> u32 {
        self.stones[0][0][row % LINES] | self.stones[1][0][row % LINES]
    }

    /// The stone on a point.
    #[inline]
    pub fn stone(&self, point: Point) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.window(point, 0, color).own & CENTRE != 0)
    }

    /// The direction in which a stone of `color` on this point has, or would have, a winning row.
    pub fn winning_direction(&self, point: Point, color: Color, rule: Rule) -> Option<usize> {
        (0..4)
            .find(|&direction| self.window(point, direction, color).with(CENTRE).wins(rule, color))
    }
}
