//! A grid of open and blocked cells.

use std::f64::consts::SQRT_2;
use std::str::FromStr;

use crate::error::{self, Error, Result};
use crate::obstacle::{Edge, outline};
use crate::vector::Vec2;

/// The longest side of a map, in cells.
const MAX_SIDE: usize = 4096;

/// A column and a row.
pub type Cell = [usize; 2];

/// The eight moves. The first four are straight.
pub(super) const MOVES: [[isize; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// A grid of open and blocked cells in the ground plane. Everything outside it is blocked.
///
/// Cell `[column, row]` is the square from that point to one more in each coordinate, unless
/// [`Map::placed`] says otherwise. Paths take eight directions and cut no corners.
///
/// ```
/// use ludens_steering::Map;
/// let map: Map = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n".parse()?;
/// assert_eq!(map.path([0, 0], [2, 0]).unwrap().length(), 4.0);
/// # Ok::<(), ludens_steering::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    size: Cell,
    open: Vec<bool>,
    origin: Vec2,
    cell_size: f32,
}

impl Map {
    /// A map whose cells are open where `is_open` says so. A side may have up to 4,096 cells.
    pub fn new(width: usize, height: usize, is_open: impl FnMut(Cell) -> bool) -> Result<Self> {
        for (field, side) in [("width", width), ("height", height)] {
            error::require((1..=MAX_SIDE).contains(&side), field, side as f32, "from 1 to 4096")?;
        }
        let cells = (0..height).flat_map(|row| (0..width).map(move |column| [column, row]));
        let open = cells.map(is_open).collect();
        Ok(Self { size: [width, height], open, origin: Vec2::ZERO, cell_size: 1.0 })
    }

    /// A map from its rows, the first being row 0. `.`, `G` and `S` are open, and `@`, `#`, `O`,
    /// `T` and `W` are blocked.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self> {
        let rows: Vec<&str> = rows.iter().map(|row| row.as_ref().trim()).collect();
        let width = rows.first().map_or(0, |row| row.len());
        let among = |set: &str, tile: char| set.contains(tile.to_ascii_uppercase());
        for (index, row) in rows.iter().enumerate() {
            if let Some(tile) = row.chars().find(|&tile| !among(".GS@#OTW", tile)) {
                return Err(Error::invalid(
                    "map",
                    format!("row {index} has the unknown tile {tile:?}"),
                ));
            }
            if row.len() != width {
                let problem = format!("row {index} has {} cells, but row 0 has {width}", row.len());
                return Err(Error::invalid("map", problem));
            }
        }
        Self::new(width, rows.len(), |[column, row]| {
            among(".GS", rows[row].as_bytes()[column].into())
        })
    }

    /// This map with its first corner at `origin` and cells `cell_size` wide.
    pub fn placed(self, origin: [f32; 2], cell_size: f32) -> Result<Self> {
        error::point("origin", origin.into())?;
        error::positive("cell_size", cell_size)?;
        Ok(Self { origin: Vec2::new(origin[0], origin[1]), cell_size, ..self })
    }

    /// The number of columns and of rows.
    pub fn size(&self) -> Cell {
        self.size
    }

    /// The first corner of the first cell.
    pub fn origin(&self) -> [f32; 2] {
        [self.origin.x, self.origin.y]
    }

    /// The width of a cell.
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// Whether a cell is on the map and open.
    #[inline]
    pub fn is_open(&self, [column, row]: Cell) -> bool {
        column < self.size[0] && row < self.size[1] && self.open[row * self.size[0] + column]
    }

    /// The cell that holds a point, if it is on the map.
    pub fn cell_at(&self, [x, y]: [f32; 2]) -> Option<Cell> {
        let at = (Vec2::new(x, y) - self.origin) / self.cell_size;
        let cell = [at.x as usize, at.y as usize];
        (at.x >= 0.0 && at.y >= 0.0 && cell[0] < self.size[0] && cell[1] < self.size[1])
            .then_some(cell)
    }

    /// The centre of a cell.
    pub fn centre(&self, cell: Cell) -> [f32; 2] {
        let centre = self.middle(cell);
        [centre.x, centre.y]
    }

    pub(super) fn middle(&self, [column, row]: Cell) -> Vec2 {
        self.origin + Vec2::new(column as f32 + 0.5, row as f32 + 0.5) * self.cell_size
    }

    pub(super) fn node(&self, [column, row]: Cell) -> u32 {
        (row * self.size[0] + column) as u32
    }

    pub(super) fn cell(&self, node: u32) -> Cell {
        [node as usize % self.size[0], node as usize / self.size[0]]
    }

    pub(super) fn nodes(&self) -> usize {
        self.open.len()
    }

    /// The cells one move away, and the moves' lengths in cells.
    #[inline]
    pub(super) fn moves(&self, from: Cell) -> impl Iterator<Item = (Cell, f64)> {
        let open = MOVES.map(|step| self.is_open(shifted(from, step)));
        (0..MOVES.len())
            .filter(move |&way| open[way] && (way < 4 || (open[way - 4] && open[(way - 3) % 4])))
            .map(move |way| (shifted(from, MOVES[way]), if way < 4 { 1.0 } else { SQRT_2 }))
    }

    /// This map with only those open cells left that `keep` accepts.
    pub(super) fn narrowed(&self, keep: impl Fn(Cell) -> bool) -> Self {
        let open = (0..).zip(&self.open).map(|(node, &open)| open && keep(self.cell(node)));
        Self { open: open.collect(), ..*self }
    }

    /// The walls between open and blocked cells, each straight run as one edge.
    pub(crate) fn edges(&self) -> Vec<Edge> {
        // A wall is walked with its open cell on the right.
        let blocked_beside = |cell, way: usize| !self.is_open(shifted(cell, MOVES[(way + 1) % 4]));
        let end_of_wall = |[column, row]: Cell, way: usize| {
            let [x, y] = [[1, 1], [0, 1], [0, 0], [1, 0]][way];
            self.origin + Vec2::new((column + x) as f32, (row + y) as f32) * self.cell_size
        };
        let (mut edges, mut corners) = (Vec::new(), Vec::new());
        let mut walked = vec![[false; 4]; self.nodes()];
        for node in (0..self.nodes() as u32).filter(|&node| self.open[node as usize]) {
            for mut way in (0..4).filter(|&way| blocked_beside(self.cell(node), way)) {
                let mut cell = self.cell(node);
                corners.clear();
                while !std::mem::replace(&mut walked[self.node(cell) as usize][way], true) {
                    let ahead = shifted(cell, MOVES[way]);
                    if !self.is_open(ahead) {
                        corners.push(end_of_wall(cell, way));
                        way = (way + 3) % 4;
                    } else if blocked_beside(ahead, way) {
                        cell = ahead;
                    } else {
                        corners.push(end_of_wall(cell, way));
                        way = (way + 1) % 4;
                        cell = shifted(ahead, MOVES[way]);
                    }
                }
                outline(&corners, &mut edges);
            }
        }
        edges
    }
}

/// A step off the map's low sides wraps to a cell that is off its high sides.
#[inline]
pub(super) fn shifted([column, row]: Cell, [right, down]: [isize; 2]) -> Cell {
    [column.wrapping_add_signed(right), row.wrapping_add_signed(down)]
}

/// Reads the `.map` format of the Moving AI Lab's benchmarks.
impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let invalid = |problem: String| Error::invalid("map", problem);
        let lines = text.trim_start_matches('\u{feff}').split(['\r', '\n']).map(str::trim);
        let mut lines = lines.filter(|line| !line.is_empty());
        let mut size = [None; 2];
        loop {
            let line = lines.next().ok_or_else(|| invalid("has no line that says `map`".into()))?;
            let lower = line.to_ascii_lowercase();
            let words: Vec<&str> = lower.split_whitespace().collect();
            let number = |word: &str| word.parse::<usize>().ok();
            match words[..] {
                ["map"] => break,
                ["type", _] => {}
                ["width", word] if number(word).is_some() => size[0] = number(word),
                ["height", word] if number(word).is_some() => size[1] = number(word),
                _ => {
                    let expected = "`type octile`, `height N`, `width N` or `map`";
                    return Err(invalid(format!(
                        "has the line `{line:.40}` in place of {expected}"
                    )));
                }
            }
        }
        let map = Self::from_rows(&lines.collect::<Vec<_>>())?;
        for (name, (stated, found)) in ["width", "height"].iter().zip(size.iter().zip(map.size)) {
            if let Some(stated) = stated.filter(|&stated| stated != found) {
                return Err(invalid(format!(
                    "states a {name} of {stated}, but has one of {found}"
                )));
            }
        }
        Ok(map)
    }
}
