//! The moves worth trying: answers to a threat if there is one, and otherwise points near stones.

use arrayvec::ArrayVec;
use ludens_gomoku::lines::{CENTRE, REACH, bits};
use ludens_gomoku::{Color, MAX_SIZE, Rule};

use super::{Board, Cell, CellSet, Entry, Pattern, Threat, unpack};

/// The answers to a four: its five point and, under caro, the two ends of that five.
pub type Blocks = ArrayVec<Cell, 3>;

impl Board {
    /// Empty points within two of a stone, or three along a line. The centre of an empty board.
    pub fn near_cells(&self) -> CellSet {
        const MARGIN: usize = 3;
        if self.stones == 0 {
            let centre = self.size / 2;
            return CellSet::from_rows(self.size, |row| u32::from(row == centre) << centre);
        }
        let mut stones = [0u32; MAX_SIZE as usize + 2 * MARGIN];
        for (row, bits) in stones[MARGIN..][..self.size].iter_mut().enumerate() {
            *bits = self.lines.stones_in_row(row);
        }
        CellSet::from_rows(self.size, |row| {
            let rows = &stones[row..][..=2 * MARGIN];
            let square = rows[1] | rows[2] | rows[3] | rows[4] | rows[5];
            let square = square | square << 1 | square >> 1 | square << 2 | square >> 2;
            let star = rows[0] | rows[3] | rows[6];
            ((square | star | star << 3 | star >> 3) & self.lines.empty_in_row(row)) >> REACH
        })
    }

    /// The legal moves that leave the opponent without a five. The opponent must have one.
    #[inline]
    pub fn blocks(&mut self) -> Blocks {
        let (mover, foe) = (self.to_move, !self.to_move);
        let mut blocks = Blocks::new();
        if self.rule == Rule::Caro {
            blocks.extend(self.stoppers(Threat::Five).into_iter().flatten());
        } else if Threat::Five.count_in(self.tallies[foe as usize]) == 1 {
            let five = self.cells(foe, Threat::Five).next();
            blocks.extend(five.filter(|&cell| !self.is_forbidden(mover, cell)));
        }
        blocks
    }

    /// If the opponent threatens a winning four, the moves that don't lose to it at once: those
    /// that stop it, and fours. Some may be forbidden.
    #[inline]
    pub fn defences(&mut self) -> Option<CellSet> {
        if !self.has(!self.to_move, Threat::WinningFour) {
            return None;
        }
        let mut defences = self.stoppers(Threat::WinningFour)?;
        defences |= self.cells(self.to_move, Threat::Four);
        Some(defences)
    }

    /// A legal point where the side to move makes this threat or a stronger one.
    #[inline]
    pub fn playable(&mut self, threat: Threat) -> Option<Cell> {
        if !self.has(self.to_move, threat) {
            return None;
        }
        self.cells(self.to_move, threat).find(|&cell| !self.is_forbidden(self.to_move, cell))
    }

    /// A move that wins by its shape alone, and the plies to the five. Neither side may have a five.
    #[inline]
    pub fn winning_shape(&mut self) -> Option<(Cell, usize)> {
        let mover = self.to_move;
        if !self.has(mover, Threat::DoubleThree) {
            return None;
        }
        if let Some(cell) = self.playable(Threat::WinningFour) {
            return Some((cell, 3));
        }
        // One stone can't stop two lines, so only a four could gain the time. Black's threes
        // may be false under renju, and are left to the search.
        let tally = self.tallies[mover as usize];
        if self.has(!mover, Threat::Four) || self.rule.restricts(mover) {
            return None;
        }
        let threat =
            [Threat::FourThree, Threat::DoubleThree].into_iter().find(|t| t.count_in(tally) > 0)?;
        let cell =
            self.cells(mover, threat).find(|&cell| self.grade(mover, cell) == threat.into())?;
        Some((cell, 5))
    }

    /// Where the simple four that the side to move would make on this cell becomes five.
    #[inline]
    pub fn five_point_after(&self, cell: Cell) -> Option<Cell> {
        let patterns = unpack(self.patterns(self.to_move, cell));
        let direction = patterns.iter().position(|&pattern| pattern == Pattern::Four)?;
        let window = self.lines.window(cell.point(), direction, self.to_move).with(CENTRE);
        bits(window.five_points(self.rule, self.to_move))
            .next()
            .map(|bit| cell.along(direction, bit))
    }

    /// Whether the block of white's four on this cell may be forbidden. White is to move.
    #[inline]
    pub fn may_trap_black(&self, cell: Cell) -> bool {
        self.five_point_after(cell)
            .is_some_and(|five| self.grade(Color::Black, five).may_be_forbidden())
    }

    /// The points where one more stone of `color` would change whether `cell` is forbidden.
    pub fn ruling_changers(&mut self, cell: Cell, color: Color) -> CellSet {
        let (mut changers, was) = (CellSet::default(), self.lines.foul(cell.point()).is_some());
        for extra in self.empty_cells().filter(|&extra| extra != cell) {
            self.lines.toggle(extra.point(), color);
            if self.lines.foul(cell.point()).is_some() != was {
                changers.insert(extra);
            }
            self.lines.toggle(extra.point(), color);
        }
        changers
    }

    /// The points on which a stone leaves the opponent no legal way to make `threat`, or `None`
    /// if there is no such way now.
    fn stoppers(&mut self, threat: Threat) -> Option<CellSet> {
        let (mover, foe) = (self.to_move, !self.to_move);
        let mut common: Option<CellSet> = None;
        for cell in self.cells(foe, threat) {
            if self.is_forbidden(foe, cell) {
                continue;
            }
            let mut stoppers = CellSet::default();
            stoppers.insert(cell);
            let patterns = unpack(self.patterns(foe, cell));
            for direction in (0..4).filter(|&direction| patterns[direction] >= Pattern::Four) {
                let (key, _) = self.keys[4 * cell.index() + direction];
                let kept = self.patterns[cell.index()] & !(Entry::PATTERN_BITS << (4 * direction));
                for bit in bits(self.lines.window(cell.point(), direction, mover).empty & !CENTRE) {
                    let line = self.tables.entry(key.with(bit, mover)).patterns();
                    if !self.tables.grades(kept | line << (4 * direction))[foe as usize]
                        .reaches(threat)
                    {
                        stoppers.insert(cell.along(direction, bit));
                    }
                }
            }
            match &mut common {
                Some(common) => *common &= stoppers,
                None => common = Some(stoppers),
            }
        }
        common
    }
}
