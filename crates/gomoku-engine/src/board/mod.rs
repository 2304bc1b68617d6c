//! The board that searches play on. For every empty point it keeps what a stone there would make.

mod cell;
mod movegen;
mod pattern;
mod tables;
#[cfg(test)]
pub mod tests;
mod threat;

use ludens_gomoku::lines::{CENTRE, Lines, REACH, Window, bits};
use ludens_gomoku::{Color, Position, Rule};
use wide::i8x16;

pub use cell::{CELLS, Cell, CellSet, STRIDE};
pub use pattern::{Pattern, SHAPES};
pub use tables::{Entry, Feature, Key, Tables};
pub use threat::{Grade, Threat, unpack};

/// The most empty points that one stone affects.
const NEIGHBOURS: usize = 4 * 2 * REACH;

/// How a move changed one empty point, with all that is needed to undo it.
#[derive(Clone, Copy)]
pub struct Change {
    /// The cell's index times four, plus the direction.
    line: u16,
    grades: [Grade; 2],
    patterns: u32,
    key: Key,
    pub before: Entry,
    pub after: Entry,
}

impl Change {
    const BLANK: Self = Self {
        line: 0,
        grades: [Grade(0); 2],
        patterns: 0,
        key: Key::ZERO,
        before: Entry::ZERO,
        after: Entry::ZERO,
    };

    #[inline]
    pub fn cell(&self) -> Cell {
        Cell::from_index(usize::from(self.line) / 4)
    }
}

/// One move, and the board's totals before it.
#[derive(Clone, Copy)]
struct Frame {
    cell: Cell,
    grades: [Grade; 2],
    hash: u64,
    tallies: [u64; 2],
    first_change: usize,
}

/// An occupied point keeps the keys and patterns that it had when its stone came, which are right
/// again once moves have been undone in order. Its grades are zero meanwhile.
#[derive(Clone)]
pub struct Board {
    rule: Rule,
    size: usize,
    tables: &'static Tables,
    lines: Lines,
    to_move: Color,
    stones: usize,
    hash: u64,
    /// By line, as in [`Change`]. A key leaves out stones that neither colour can see past.
    keys: Box<[(Key, Entry); 4 * CELLS]>,
    /// Per cell, black's four patterns in the low half and white's in the high.
    patterns: Box<[u32; CELLS]>,
    grades: Box<[[u8; CELLS]; 2]>,
    /// Per colour, the sum of every empty point's `Grade::tally`.
    tallies: [u64; 2],
    frames: Vec<Frame>,
    changes: Vec<Change>,
    change_count: usize,
    /// The last two moves before the first frame, latest first.
    earlier: [Cell; 2],
}

/// A Zobrist key: the SplitMix64 mix of a number that names the stone.
#[inline]
pub fn mix(number: u64) -> u64 {
    let z = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// What a move changes in the hash. A pass is a move onto `Cell::NONE`.
#[inline]
pub fn move_hash(cell: Cell, color: Color) -> u64 {
    const TURN: u64 = 0x5bd1_e995_9e37_79b9;
    TURN ^ if cell == Cell::NONE { 0 } else { mix(cell.index() as u64 * 2 + color as u64) }
}

/// The empty points of a window on which its centre has any bearing. A stone of each colour in
/// between shields a point, since neither side's row can pass both.
#[inline]
fn unshielded(window: Window) -> u16 {
    let reached = |stones: u16| {
        let above = stones & !(2 * CENTRE - 1);
        let lowest = ((stones % CENTRE) | 1).ilog2();
        (above ^ above.wrapping_sub(1)) >> lowest << lowest
    };
    window.empty & (reached(window.own) | reached(window.foe))
}

impl Board {
    pub fn new(position: &Position) -> Self {
        let (rule, size) = (position.rule(), position.size());
        let mut recent = position.moves().iter().rev().map(|played| played.point().map(Cell::from));
        let mut board = Self {
            rule,
            size: size.into(),
            tables: Tables::of(rule),
            lines: Lines::new(size),
            to_move: Color::Black,
            stones: 0,
            hash: mix((1 + rule as u64) << 32 | u64::from(size)),
            keys: Box::new([(Key::ZERO, Entry::ZERO); _]),
            patterns: bytemuck::zeroed_box(),
            grades: bytemuck::zeroed_box(),
            tallies: [0; 2],
            frames: Vec::new(),
            changes: Vec::new(),
            change_count: 0,
            earlier: [(); 2].map(|()| recent.next().flatten().unwrap_or(Cell::NONE)),
        };
        for point in position.points() {
            let index = Cell::from(point).index();
            for direction in 0..4 {
                let key = Key::blank(board.lines.window(point, direction, Color::Black));
                let entry = board.tables.entry(key);
                board.keys[4 * index + direction] = (key, entry);
                board.patterns[index] |= entry.patterns() << (4 * direction);
            }
        }
        for color in Color::BOTH {
            for point in position.stones(color) {
                board.give_turn_to(color);
                board.play(point.into());
                board.change_count = 0;
            }
        }
        board.give_turn_to(position.to_move());
        board.frames.clear();
        board
    }

    fn give_turn_to(&mut self, color: Color) {
        if self.to_move != color {
            self.play(Cell::NONE);
        }
    }

    /// Plays an empty cell for the side to move, or passes for `Cell::NONE`. Checks nothing.
    pub fn play(&mut self, cell: Cell) {
        let (color, first_change) = (self.to_move, self.change_count);
        let grades = Color::BOTH.map(|color| self.grade(color, cell));
        self.frames.push(Frame {
            cell,
            grades,
            hash: self.hash,
            tallies: self.tallies,
            first_change,
        });
        self.hash ^= move_hash(cell, color);
        self.to_move = !color;
        if cell == Cell::NONE {
            return;
        }
        let point = cell.point();
        self.lines.toggle(point, color);
        self.stones += 1;
        self.set_grades(cell, [Grade(0); 2]);
        let mut tallies = [0, 1].map(|side| self.tallies[side] - grades[side].tally());
        if self.changes.len() < first_change + NEIGHBOURS {
            self.changes.resize(2 * (first_change + NEIGHBOURS), Change::BLANK);
        }
        // Without a rule against overlines, the fifth point to each side makes no difference.
        let reach = if self.rule == Rule::Freestyle { 0b011_1111_1110 } else { u16::MAX };
        let (tables, keys, all_patterns) = (self.tables, &mut *self.keys, &mut *self.patterns);
        let (all_grades, log) =
            (&mut *self.grades, &mut self.changes[first_change..][..NEIGHBOURS]);
        let mut count = 0;
        for direction in 0..4 {
            for bit in bits(unshielded(self.lines.window(point, direction, color)) & reach) {
                let index = cell.along(direction, bit).index();
                let line = 4 * index + direction;
                let ((key, before), patterns) = (keys[line], all_patterns[index]);
                let new_key = key.with(2 * REACH - bit, color);
                let after = tables.entry(new_key);
                let old = [Grade(all_grades[0][index]), Grade(all_grades[1][index])];
                log[count] =
                    Change { line: line as u16, grades: old, patterns, key, before, after };
                count += 1;
                keys[line] = (new_key, after);
                let kept = patterns & !(Entry::PATTERN_BITS << (4 * direction));
                all_patterns[index] = kept | after.patterns() << (4 * direction);
                let new = tables.grades(all_patterns[index]);
                for side in 0..2 {
                    all_grades[side][index] = new[side].0;
                    tallies[side] = tallies[side] - old[side].tally() + new[side].tally();
                }
            }
        }
        self.tallies = tallies;
        self.change_count += count;
    }

    /// Takes back the last move or pass.
    pub fn undo(&mut self) {
        let frame = self.frames.pop().expect("a move was played");
        (self.hash, self.tallies, self.to_move) = (frame.hash, frame.tallies, !self.to_move);
        if frame.cell == Cell::NONE {
            return;
        }
        self.lines.toggle(frame.cell.point(), self.to_move);
        self.stones -= 1;
        self.set_grades(frame.cell, frame.grades);
        let (keys, patterns, grades) = (&mut *self.keys, &mut *self.patterns, &mut *self.grades);
        for change in &self.changes[frame.first_change..self.change_count] {
            let index = change.cell().index();
            keys[usize::from(change.line) % (4 * CELLS)] = (change.key, change.before);
            patterns[index] = change.patterns;
            (grades[0][index], grades[1][index]) = (change.grades[0].0, change.grades[1].0);
        }
        self.change_count = frame.first_change;
    }

    #[inline]
    fn set_grades(&mut self, cell: Cell, [black, white]: [Grade; 2]) {
        (self.grades[0][cell.index()], self.grades[1][cell.index()]) = (black.0, white.0);
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn to_move(&self) -> Color {
        self.to_move
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn stone_count(&self) -> usize {
        self.stones
    }

    pub fn empty_count(&self) -> usize {
        self.size * self.size - self.stones
    }

    /// Moves played since the board was made.
    pub fn ply(&self) -> usize {
        self.frames.len()
    }

    /// The hash as it was after `ply` moves.
    #[inline]
    pub fn hash_at(&self, ply: usize) -> u64 {
        self.frames.get(ply).map_or(self.hash, |frame| frame.hash)
    }

    /// The move made at `ply`, and how it changed the empty points.
    #[inline]
    pub fn move_at(&self, ply: usize) -> (Cell, &[Change]) {
        let end = self.frames.get(ply + 1).map_or(self.change_count, |next| next.first_change);
        (self.frames[ply].cell, &self.changes[self.frames[ply].first_change..end])
    }

    /// The last two moves, latest first; `Cell::NONE` where there was none.
    #[inline]
    pub fn recent(&self) -> [Cell; 2] {
        match self.frames[..] {
            [] => self.earlier,
            [last] => [last.cell, self.earlier[0]],
            [.., before, last] => [last.cell, before.cell],
        }
    }

    #[inline]
    pub fn grade(&self, color: Color, cell: Cell) -> Grade {
        Grade(self.grades[color as usize][cell.index()])
    }

    /// An empty cell's four patterns, for [`unpack`].
    #[inline]
    pub fn patterns(&self, color: Color, cell: Cell) -> u16 {
        (self.patterns[cell.index()] >> (16 * color as u32)) as u16
    }

    /// What an empty cell's four lines mean.
    #[inline]
    pub fn entries(&self, cell: Cell) -> [Entry; 4] {
        [0, 1, 2, 3].map(|direction| self.keys[4 * cell.index() + direction].1)
    }

    /// Whether `color` has a point that makes this threat or a stronger one.
    #[inline]
    pub fn has(&self, color: Color, threat: Threat) -> bool {
        threat.and_stronger_in(self.tallies[color as usize]) != 0
    }

    /// The points where `color` makes this threat or a stronger one. Some may be forbidden.
    #[inline]
    pub fn cells(&self, color: Color, threat: Threat) -> CellSet {
        if !self.has(color, threat) {
            return CellSet::default();
        }
        let (halves, _) = self.grades[color as usize].as_chunks::<16>();
        let floor = i8x16::splat(Grade::from(threat).0 as i8 - 1);
        let half = |index: usize| {
            let grades: i8x16 = bytemuck::cast(halves[index % halves.len()]);
            grades.simd_gt(floor).to_bitmask()
        };
        if self.size <= 16 {
            CellSet::from_rows(self.size, |row| half(2 * row))
        } else {
            CellSet::from_rows(self.size, |row| half(2 * row) | half(2 * row + 1) << 16)
        }
    }

    /// Whether the cell is on the board and has no stone.
    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.lines.empty_in_row(cell.row()) >> REACH >> cell.column() & 1 != 0
    }

    pub fn empty_cells(&self) -> CellSet {
        CellSet::from_rows(self.size, |row| self.lines.empty_in_row(row) >> REACH)
    }

    /// Whether renju forbids this empty cell to `color`.
    #[inline]
    pub fn is_forbidden(&mut self, color: Color, cell: Cell) -> bool {
        self.grade(color, cell).may_be_forbidden() && self.lines.foul(cell.point()).is_some()
    }
}
