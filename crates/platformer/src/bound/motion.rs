//! The simulator's sweeps, applied to whole boxes, among tiles that may or may not have changed.

use super::Analysis;
use super::span::{Span, Spans};
use super::table::{Actor, States, cells};
use crate::level::{Cell, Probe, Tile, cell_of};
use crate::sim::physics::{HALF_WIDTH, PIECE, edge, next_cell};

/// What may have happened in a cell.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub struck: bool,
    pub broken: bool,
    /// A small player whose feet are here may touch a power-up.
    pub growth: bool,
}

/// What a set of probes may do. Both hold where a tile may have changed.
#[derive(Clone, Copy)]
struct Possible {
    stop: bool,
    pass: bool,
}

impl Possible {
    const CLEAR: Self = Self { stop: false, pass: true };

    fn and(self, other: Self) -> Self {
        Self { stop: self.stop || other.stop, pass: self.pass && other.pass }
    }
}

/// The columns under a body's middle, left side and right side: the order of upward probes.
pub type Columns = [i32; 3];

/// The parts of a span in which all three columns stay the same.
pub fn by_columns(x: Span) -> impl Iterator<Item = (Columns, Span)> {
    x.by_cell(0.0).flat_map(|(middle, x)| {
        x.by_cell(-HALF_WIDTH).flat_map(move |(left, x)| {
            x.by_cell(HALF_WIDTH).map(move |(right, x)| ([middle, left, right], x))
        })
    })
}

/// The heights at which a vertical sweep may end.
pub struct Swept {
    pub free: Spans,
    /// Stopped on the way up.
    pub bumped: Spans,
    /// Stopped on the way down.
    pub landed: Spans,
}

impl Analysis<'_> {
    pub(super) fn facts(&self, cell: Cell) -> Facts {
        self.facts[self.table.index(cell)]
    }

    /// The cell whose tile a cell shows: outside the level, the one in the edge column.
    fn source(&self, [column, row]: Cell) -> Cell {
        [column.clamp(0, self.map.width - 1), row]
    }

    #[inline(always)]
    fn possible(&self, cell: Cell, probe: Probe) -> Possible {
        let tile = self.map.tile(cell);
        let stop = tile.stops(probe);
        match tile {
            Tile::Brick => Possible { stop, pass: self.facts(self.source(cell)).broken },
            _ if tile.is_hidden() => {
                Possible { stop: stop || self.facts(self.source(cell)).struck, pass: !stop }
            }
            _ => Possible { stop, pass: !stop },
        }
    }

    #[inline]
    fn probe(&self, cell: Cell, own: Cell, probe: Probe) -> Possible {
        if cell == own { Possible::CLEAR } else { self.possible(cell, probe) }
    }

    /// Whether nothing in a rectangle of pixels can stop a probe.
    #[inline]
    pub(super) fn is_clear(&self, x: Span, y: Span, probe: Probe) -> bool {
        let rows = y.cell_range();
        x.cell_range()
            .all(|column| rows.clone().all(|row| !self.possible([column, row], probe).stop))
    }

    /// Where a sideways sweep of at most `speed`, in either direction, may end.
    /// `wary` allows for a body that also stops at ledges.
    pub(super) fn sideways(
        &mut self,
        actor: Actor,
        from: &States,
        speed: f32,
        wary: bool,
        ends: &mut Vec<(Span, Span)>,
    ) {
        let height = actor.height();
        let (first, second) = (speed.min(PIECE), (speed - PIECE).max(0.0));
        let open = from.x.widened(first).widened(second);
        let body = from.y.plus(Span::new(-height, 0.0));
        ends.clear();
        if !wary && self.is_clear(open.widened(HALF_WIDTH), body, Probe::Plain) {
            return ends.push((open, from.y));
        }
        for (feet, y) in from.y.by_cell(0.0) {
            for (waist, y) in y.by_cell(-height / 2.0) {
                for (head, y) in y.by_cell(-height) {
                    let footing = wary.then(|| next_cell(y.lo)..next_cell(y.hi) + 1);
                    let band = Band { actor, rows: [head, waist, feet], footing };
                    let mut reach = from.x;
                    for sign in [-1.0, 1.0] {
                        let passed = self.sideways_piece(&band, from.x, sign * first, &mut reach);
                        if let Some(passed) = passed.filter(|_| second > 0.0) {
                            self.sideways_piece(&band, passed, sign * second, &mut reach);
                        }
                    }
                    match ends.last_mut() {
                        Some((x, above)) if *x == reach => above.hi = y.hi,
                        _ => ends.push((reach, y)),
                    }
                }
            }
        }
    }

    /// One piece of any length up to `longest`. Extends `reach` by wherever it may end, and
    /// returns where it may end unstopped.
    fn sideways_piece(
        &mut self,
        band: &Band,
        from: Span,
        longest: f32,
        reach: &mut Span,
    ) -> Option<Span> {
        let side = HALF_WIDTH.copysign(longest);
        let piece = Span::point(0.0).hull(Span::point(longest));
        let snap_cell = |x| if side > 0.0 { next_cell(x + side) - 1 } else { cell_of(x + side) };
        let mut passed: Option<Span> = None;
        for (own, from) in from.by_cell(0.0) {
            for (snap, from) in from.split(side, snap_cell) {
                for (column, to) in from.plus(piece).by_cell(side) {
                    let possible = self.probe_side(band, column, own);
                    if possible.pass {
                        passed = Some(passed.map_or(to, |passed| passed.hull(to)));
                        *reach = reach.hull(to);
                    }
                    let is_seam = band.actor.is_player() && snap > cell_of(from.lo + side);
                    if possible.stop && !(is_seam && self.question.no_glitch) {
                        let x = if side > 0.0 {
                            edge(snap + 1) - side - 1.0
                        } else {
                            edge(snap) - side
                        };
                        *reach = reach.hull(Span::point(x));
                    }
                }
            }
        }
        passed
    }

    fn probe_side(&mut self, band: &Band, column: i32, own: i32) -> Possible {
        let mut all = Possible::CLEAR;
        for row in band.rows {
            let possible = self.probe([column, row], [own, band.rows[2]], Probe::Plain);
            if possible.stop && band.actor == Actor::Shell {
                self.strike([column, row], true);
            }
            all = all.and(possible);
        }
        if let Some(mut rows) = band.footing.clone() {
            all.stop |= rows.any(|row| self.possible([column, row], Probe::Downward).pass);
        }
        all
    }

    /// Where a box's vertical sweep ends, if no tile is near enough to stop any of it.
    pub(super) fn open_move(&self, actor: Actor, from: &States) -> Option<Span> {
        let travel = |mut y: f32, mut distance: f32| {
            while distance.abs() > PIECE {
                y += PIECE.copysign(distance);
                distance -= PIECE.copysign(distance);
            }
            y + distance
        };
        let to = Span::new(travel(from.y.lo, from.vy.lo), travel(from.y.hi, from.vy.hi));
        let x = from.x.widened(HALF_WIDTH);
        let head = Span::new(to.lo, from.y.hi).map(|y| y - actor.height());
        let clear = (from.vy.lo >= 0.0 || self.is_clear(x, head, Probe::Upward))
            && (from.vy.hi <= 0.0
                || self.is_clear(x, Span::new(from.y.lo, to.hi + 1.0), Probe::Downward));
        clear.then_some(to)
    }

    /// Where a vertical sweep by any of `distance` may end.
    pub(super) fn vertical(
        &mut self,
        actor: Actor,
        columns: Columns,
        y: Span,
        distance: Span,
    ) -> Swept {
        let mut swept = Swept { free: Spans::EMPTY, bumped: Spans::EMPTY, landed: Spans::EMPTY };
        let shaft = Shaft { actor, columns };
        if distance.covers(Span::point(0.0)) {
            swept.free.add(y);
        }
        let least = 0f32.next_up();
        for (up, lengths) in [(true, distance.negated()), (false, distance)] {
            if let Some(lengths) = lengths.at_least(least) {
                self.vertical_pieces(shaft, y, lengths, up, &mut swept);
            }
        }
        swept
    }

    fn vertical_pieces(
        &mut self,
        shaft: Shaft,
        y: Span,
        lengths: Span,
        up: bool,
        swept: &mut Swept,
    ) {
        let mut piece = |length: Span, swept: &mut Swept| match up {
            true => self.rise(shaft, y, length.negated(), &mut swept.bumped),
            false => self.descend(shaft, y, length, &mut swept.landed),
        };
        if let Some(last) = lengths.at_most(PIECE) {
            piece(last, swept).iter().for_each(|y| swept.free.add(y));
        }
        if let Some(longer) = lengths.at_least(PIECE.next_up()) {
            for y in piece(Span::point(PIECE), swept).iter() {
                self.vertical_pieces(shaft, y, longer.map(|length| length - PIECE), up, swept);
            }
        }
    }

    fn rise(&mut self, shaft: Shaft, from: Span, piece: Span, bumped: &mut Spans) -> Spans {
        let height = shaft.actor.height();
        let mut passed = Spans::EMPTY;
        let to = from.plus(piece);
        if self.is_shaft_clear(shaft, to.map(|y| y - height), Probe::Upward) {
            passed.add(to);
            return passed;
        }
        for (own, from) in from.by_cell(0.0) {
            for (snap, from) in from.by_cell(-height) {
                for (row, to) in from.plus(piece).by_cell(-height) {
                    let possible = self.probe_head(shaft, row, own);
                    if possible.pass {
                        passed.add(to);
                    }
                    if possible.stop {
                        bumped.add(Span::point(edge(snap) + height));
                    }
                }
            }
        }
        passed
    }

    fn descend(&self, shaft: Shaft, from: Span, piece: Span, landed: &mut Spans) -> Spans {
        let mut passed = Spans::EMPTY;
        let to = from.plus(piece);
        if self.is_shaft_clear(shaft, Span::new(to.lo, to.hi + 1.0), Probe::Downward) {
            passed.add(to);
            return passed;
        }
        let [middle, left, right] = shaft.columns;
        let lift = if shaft.actor.is_player() { -1.0 } else { 0.0 };
        for (own, from) in from.by_cell(0.0) {
            let both = |row, probe| {
                let side = |column| self.probe([column, row], [middle, own], probe);
                side(left).and(side(right))
            };
            for (snap, from) in from.split(lift, |y| next_cell(y + lift) - 1) {
                for (row, to) in from.plus(piece).by_cell(0.0) {
                    for (under, to) in to.by_cell(1.0) {
                        let possible = both(row, Probe::Plain).and(both(under, Probe::Downward));
                        if possible.pass {
                            passed.add(to);
                        }
                        if possible.stop {
                            landed.add(Span::point(edge(snap + 1) - 1.0));
                        }
                    }
                }
            }
        }
        passed
    }

    #[inline]
    fn is_shaft_clear(&self, shaft: Shaft, y: Span, probe: Probe) -> bool {
        let [_, left, right] = shaft.columns;
        let stops = |cell| self.possible(cell, probe).stop;
        y.cell_range().all(|row| !stops([left, row]) && (left == right || !stops([right, row])))
    }

    /// The check above the head at take-off, which strikes tiles but stops nothing.
    pub(super) fn head_check(&mut self, actor: Actor, from: &States) {
        for (columns, _) in by_columns(from.x) {
            for (own, y) in from.y.by_cell(0.0) {
                for row in y.map(|y| (y - 4.0) - actor.height()).cell_range() {
                    self.probe_head(Shaft { actor, columns }, row, own);
                }
            }
        }
    }

    fn probe_head(&mut self, shaft: Shaft, row: i32, own: i32) -> Possible {
        let mut all = Possible::CLEAR;
        for column in shaft.columns {
            let possible = self.probe([column, row], [shaft.columns[0], own], Probe::Upward);
            if possible.stop && all.pass && shaft.actor.is_player() {
                self.strike([column, row], self.may_be_large);
            }
            all = all.and(possible);
        }
        all
    }

    /// Records that a tile may be struck, and advances again whatever that could affect.
    fn strike(&mut self, cell: Cell, breaks: bool) {
        let tile = self.map.tile(cell);
        let (known, breaks) = (self.facts(cell), breaks && tile == Tile::Brick);
        if !tile.reacts() || known.struck && (known.broken || !breaks) {
            return;
        }
        let index = self.table.index(cell);
        (self.facts[index].struck, self.facts[index].broken) = (true, breaks);
        if tile.holds_power() {
            self.release_power_up(cell);
        }
        // A tick's probes reach under three cells sideways and up, and four down. An edge column
        // is also seen from every column beyond it.
        let [column, row] = cell;
        let beyond = |is_edge| if is_edge { 32 } else { 3 };
        let columns =
            column - beyond(column <= 0)..column + beyond(column >= self.map.width - 1) + 1;
        if breaks || tile.is_hidden() {
            cells(columns, row - 3..row + 5).for_each(|cell| self.table.wake(cell));
        } else {
            cells(columns, row - 2..row + 2).for_each(|cell| self.wake_jolted(cell));
        }
    }
}

/// Heights at which a sideways sweep probes the same rows.
struct Band {
    actor: Actor,
    /// Of the head, the waist and the feet.
    rows: [i32; 3],
    /// The rows in which a wary body may look for the ground ahead.
    footing: Option<std::ops::Range<i32>>,
}

/// Positions at which a vertical sweep probes the same columns.
#[derive(Clone, Copy)]
struct Shaft {
    actor: Actor,
    columns: Columns,
}
