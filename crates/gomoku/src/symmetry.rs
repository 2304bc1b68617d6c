use crate::{Color, Point, Position};

/// One of the eight ways to turn or mirror a square board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// Columns and rows change places first, and are then flipped.
    transpose: bool,
    flip: [bool; 2],
}

impl Symmetry {
    /// All eight. The first changes nothing.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(|bits| Self { transpose: bits & 4 != 0, flip: [bits & 1 != 0, bits & 2 != 0] })
    }

    /// Where a point of a board of this size goes. A point off that board has no image.
    pub fn apply(self, point: Point, size: u8) -> Option<Point> {
        let at = [point.column(), point.row()];
        let [column, row] = [0, 1].map(|axis| {
            let from_start = at[axis ^ usize::from(self.transpose)];
            let from_end = size.checked_sub(from_start + 1)?;
            Some(if self.flip[axis] { from_end } else { from_start })
        });
        Point::new(column?, row?)
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        let [columns, rows] = self.flip;
        if self.transpose { Self { flip: [rows, columns], ..self } } else { self }
    }
}

impl Position {
    /// The points that are the same move as this one, because the position is symmetric. The
    /// point itself is among them, unless it is off the board.
    pub fn equivalents(&self, point: Point) -> Vec<Point> {
        let keeps = |symmetry: &Symmetry, color| {
            self.stones(color).all(|stone| {
                symmetry.apply(stone, self.size()).and_then(|at| self.stone(at)) == Some(color)
            })
        };
        let kept = Symmetry::all().filter(|s| Color::BOTH.into_iter().all(|color| keeps(s, color)));
        let mut points: Vec<_> = kept.filter_map(|s| s.apply(point, self.size())).collect();
        points.sort();
        points.dedup();
        points
    }
}
