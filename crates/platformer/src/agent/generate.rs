//! Levels to practise on: stretches of floor at changing heights, with gaps between them and
//! things on them.

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::{Format, Level};

const WIDTH: i32 = 120;
const HEIGHT: i32 = 16;
/// The rows that a floor may lie in.
const FLOORS: RangeInclusive<i32> = 8..=15;
/// The quiet columns before the finish.
const RUN_OUT: i32 = 6;

/// A level of 120 columns. The seed also chooses how hard it is. Nearly all can be won, but that
/// isn't checked.
pub fn generate(seed: u64) -> Level {
    let mut random = Random::seed_from_u64(seed);
    let mut draft = Draft {
        rows: [[b'-'; WIDTH as usize]; HEIGHT as usize],
        gaps: random.random_range(15..=80),
        danger: random.random_range(10..=90),
        platforms: random.random_range(0..=100),
        random,
    };
    draft.lay_out();
    let text: String =
        draft.rows.iter().flat_map(|row| row.iter().chain(b"\n")).map(|&s| s as char).collect();
    Level::read(&text, Some(Format::Framework)).expect("the rows are whole and their symbols known")
}

struct Draft {
    rows: [[u8; WIDTH as usize]; HEIGHT as usize],
    random: Random,
    /// Percentages: of stretches after a gap, with enemies, and made of platforms.
    gaps: i32,
    danger: i32,
    platforms: i32,
}

/// A level floor.
#[derive(Clone, Copy)]
struct Stretch {
    left: i32,
    length: i32,
    row: i32,
}

impl Draft {
    fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.random.random_range(range)
    }

    fn chance(&mut self, percent: i32) -> bool {
        self.roll(0..=99) < percent
    }

    fn pick(&mut self, symbols: &[u8]) -> u8 {
        symbols[self.roll(0..=symbols.len() as i32 - 1) as usize]
    }

    /// Writes a symbol, unless the cell is outside the level or holds more than scenery.
    fn put(&mut self, column: i32, row: i32, symbol: u8) {
        let cell = self.rows.get_mut(row as usize).and_then(|row| row.get_mut(column as usize));
        if let Some(cell @ (b'-' | b'|')) = cell {
            *cell = symbol;
        }
    }

    fn pillar(&mut self, column: i32, rows: std::ops::Range<i32>, symbol: u8) {
        rows.for_each(|row| self.put(column, row, symbol));
    }

    fn lay_out(&mut self) {
        let mut last = Stretch { left: 0, length: self.roll(5..=12), row: self.roll(12..=15) };
        self.floor(last);
        self.put(0, last.row - 1, b'M');
        while last.left + last.length < WIDTH {
            let gap = if self.chance(self.gaps) { self.roll(1..=4) + self.roll(0..=3) } else { 0 };
            let rise = if self.chance(30) { 0 } else { self.roll(-5..=4).min(7 - gap) };
            let row = (last.row - rise).clamp(*FLOORS.start(), *FLOORS.end());
            let length = if self.chance(45) { self.roll(2..=5) } else { self.roll(6..=18) };
            let left = (last.left + last.length + gap).min(WIDTH - RUN_OUT);
            let is_last = left + length >= WIDTH - RUN_OUT;
            let next = Stretch { left, length: if is_last { WIDTH - left } else { length }, row };
            if (2..=5).contains(&gap) && row == last.row && last.length > 4 && self.chance(40) {
                self.stairs(last, next);
            }
            self.floor(next);
            self.furnish(Stretch { length: next.length.min(WIDTH - RUN_OUT - left), ..next });
            last = next;
        }
        self.put(WIDTH - 2, last.row - 1, b'F');
    }

    fn floor(&mut self, stretch: Stretch) {
        let symbols = match self.chance(self.platforms) {
            true => *b"%|",
            false if stretch.length == 2 && stretch.row < 14 => [self.pick(b"tT"), b't'],
            false => *b"XX",
        };
        self.terrace(stretch, HEIGHT, symbols);
    }

    fn terrace(
        &mut self,
        Stretch { left, length, row }: Stretch,
        base: i32,
        [top, under]: [u8; 2],
    ) {
        for column in left..left + length {
            self.put(column, row, top);
            self.pillar(column, row + 1..base, under);
        }
    }

    /// Steps up to both sides of a gap.
    fn stairs(&mut self, before: Stretch, after: Stretch) {
        let height = self.roll(1..=3).min(after.length);
        for step in 0..height {
            let rows = before.row - (height - step)..before.row;
            self.pillar(before.left + before.length - 1 - step, rows.clone(), b'#');
            self.pillar(after.left + step, rows, b'#');
        }
    }

    fn furnish(&mut self, stretch: Stretch) {
        let Stretch { left, length, row } = stretch;
        if length < 4 {
            return;
        }
        let at = left + self.roll(0..=length - 2);
        let span = self.roll(2..=9).min(left + length - at);
        match self.roll(0..=9) {
            0 | 1 => {
                let (height, symbol) = (self.roll(2..=4), self.pick(b"tT"));
                (at..at + 2).for_each(|column| self.pillar(column, row - height..row, symbol));
            }
            2 => {
                let height = self.roll(1..=4);
                self.pillar(at, row - height..row, b'*');
            }
            3 | 4 => {
                let hill = Stretch { left: at, length: span, row: row - self.roll(2..=4) };
                self.terrace(hill, row, *b"%|");
                self.populate(hill);
            }
            5..=7 => {
                let height = self.roll(3..=5);
                for column in at..at + span {
                    let symbol = self.pick(b"SSSSC!@o-");
                    self.put(column, row - height, symbol);
                }
            }
            _ => {}
        }
        self.populate(stretch);
    }

    fn populate(&mut self, Stretch { left, length, row }: Stretch) {
        if !self.chance(self.danger) {
            return;
        }
        let (count, spacing) = (self.roll(1..=1 + length / 3), self.roll(1..=4));
        let first = left + self.roll(0..=length - 1);
        for column in (0..count).map(|index| left + (first + index * spacing) % length) {
            let winged = self.chance(12);
            let symbol = self.pick(if winged { b"GKRY" } else { b"ggggkkrry" });
            let height = if self.chance(20) { self.roll(2..=4) } else { 1 };
            self.put(column, row - height, symbol);
        }
    }
}
