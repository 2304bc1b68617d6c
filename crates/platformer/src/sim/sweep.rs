//! Moving against tiles, and striking them.

use super::physics::{HALF_WIDTH, HOP, PIECE, edge, next_cell};
use super::tick::Tick;
use super::{Body, Form};
use crate::level::{Cell, Kind, Probe, Tile, cell_of};

const COINS_PER_LIFE: u32 = 100;

/// What a moving body does to the tiles that it meets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Collects coins and strikes upwards.
    Player,
    /// Strikes sideways.
    Shell,
    /// Stops at ledges.
    Wary,
    Plain,
}

/// A body for the length of a sweep.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub x: f32,
    pub y: f32,
    pub height: f32,
    pub role: Role,
}

impl Tick<'_> {
    /// Sweeps along x. Returns whether the mover was stopped.
    #[inline(always)]
    pub fn sweep_sideways(&mut self, mover: &mut Mover, mut distance: f32) -> bool {
        let (head, feet) = (cell_of(mover.y - mover.height), cell_of(mover.y));
        while distance != 0.0 {
            let piece = distance.clamp(-PIECE, PIECE);
            let column = cell_of((mover.x + piece) + HALF_WIDTH.copysign(piece));
            // The waist is in the head's row, the feet's, or the one under the head.
            let tiles = [head, (head + 1).min(feet), feet].map(|row| self.map.tile([column, row]));
            let is_open = tiles == [Tile::Air; 3] && mover.role != Role::Wary;
            if !is_open && self.probe_side(mover, column) {
                mover.x = match piece > 0.0 {
                    true => edge(next_cell(mover.x + HALF_WIDTH)) - HALF_WIDTH - 1.0,
                    false => edge(cell_of(mover.x - HALF_WIDTH)) + HALF_WIDTH,
                };
                return true;
            }
            mover.x += piece;
            distance -= piece;
        }
        false
    }

    #[inline(never)]
    fn probe_side(&mut self, mover: &Mover, column: i32) -> bool {
        let mut stopped = false;
        for y in [mover.y - mover.height, mover.y - mover.height / 2.0, mover.y] {
            stopped |=
                self.probe(mover, [column, cell_of(y)], Probe::Plain, mover.role == Role::Shell);
        }
        let footing = || self.state.tile(self.map, [column, next_cell(mover.y)]);
        stopped || mover.role == Role::Wary && !footing().stops(Probe::Downward)
    }

    /// Sweeps along y. Returns whether the mover was stopped.
    #[inline(always)]
    pub fn sweep_vertically(&mut self, mover: &mut Mover, mut distance: f32) -> bool {
        let sides = [cell_of(mover.x - HALF_WIDTH), cell_of(mover.x + HALF_WIDTH)];
        while distance != 0.0 {
            let piece = distance.clamp(-PIECE, PIECE);
            let to = mover.y + piece;
            if piece < 0.0 {
                if !self.is_air(sides, cell_of(to - mover.height)) && self.probe_head(mover, to) {
                    mover.y = edge(cell_of(mover.y - mover.height)) + mover.height;
                    return true;
                }
            } else if self.probe_feet(mover, sides, to) {
                let lift = if mover.role == Role::Player { 1.0 } else { 0.0 };
                mover.y = edge(next_cell(mover.y - lift)) - 1.0;
                return true;
            }
            mover.y = to;
            distance -= piece;
        }
        false
    }

    #[inline(always)]
    fn is_air(&self, [left, right]: [i32; 2], row: i32) -> bool {
        self.map.tile([left, row]) == Tile::Air && self.map.tile([right, row]) == Tile::Air
    }

    /// The upward probes of a mover whose feet would be at `y`.
    pub fn probe_head(&mut self, mover: &Mover, y: f32) -> bool {
        let (row, strikes) = (cell_of(y - mover.height), mover.role == Role::Player);
        [mover.x, mover.x - HALF_WIDTH, mover.x + HALF_WIDTH]
            .into_iter()
            .any(|x| self.probe(mover, [cell_of(x), row], Probe::Upward, strikes))
    }

    #[inline(always)]
    fn probe_feet(&mut self, mover: &Mover, [left, right]: [i32; 2], y: f32) -> bool {
        let (row, under) = (cell_of(y), cell_of(y + 1.0));
        self.probe(mover, [left, row], Probe::Plain, false)
            || self.probe(mover, [right, row], Probe::Plain, false)
            || self.probe(mover, [left, under], Probe::Downward, false)
            || self.probe(mover, [right, under], Probe::Downward, false)
    }

    #[inline(always)]
    fn probe(&mut self, mover: &Mover, cell: Cell, probe: Probe, strikes: bool) -> bool {
        let tile = self.map.tile(cell);
        if tile == Tile::Air || cell[1] == cell_of(mover.y) && cell[0] == cell_of(mover.x) {
            return false;
        }
        if !tile.can_change() {
            return tile.stops(probe);
        }
        self.probe_changeable(mover, cell, probe, strikes)
    }

    #[inline(never)]
    fn probe_changeable(&mut self, mover: &Mover, cell: Cell, probe: Probe, strikes: bool) -> bool {
        let tile = self.state.tile(self.map, cell);
        if tile == Tile::Coin && mover.role == Role::Player {
            self.take_coin(cell);
        }
        let stopped = tile.stops(probe);
        if stopped && strikes && tile.reacts() {
            self.strike(cell, tile, mover.role == Role::Shell);
        }
        stopped
    }

    #[cold]
    fn take_coin(&mut self, cell: Cell) {
        self.state.changes.set(self.map, cell);
        self.credit_coin();
    }

    pub fn credit_coin(&mut self) {
        if self.is_alive() {
            let score = &mut self.state.score;
            score.coins += 1;
            score.lives += u32::from(score.coins.is_multiple_of(COINS_PER_LIFE));
        }
    }

    #[cold]
    fn strike(&mut self, cell: Cell, tile: Tile, by_shell: bool) {
        let [column, row] = cell;
        self.jolt([column, row - 1]);
        let small = self.state.player.form == Form::Small;
        if tile == Tile::Brick && small && !by_shell {
            return;
        }
        self.state.changes.set(self.map, cell);
        let item = match tile {
            Tile::Brick => return,
            _ if tile.holds_coin() => return self.credit_coin(),
            _ if !tile.holds_power() => Kind::Heart,
            _ if small => Kind::Berry,
            _ => Kind::Ember,
        };
        self.create(Body::new(item, [edge(column) + 9.0, edge(row) + 8.0], 1));
    }

    fn jolt(&mut self, cell: Cell) {
        if self.state.tile(self.map, cell) == Tile::Coin {
            self.take_coin(cell);
        }
        for index in 0..self.roster {
            let body = &mut self.state.bodies[index];
            let half = if body.kind == Kind::Plant { 2.0 } else { HALF_WIDTH };
            let over = body.x + half > edge(cell[0]) && body.x - half < edge(cell[0] + 1);
            if !over || cell_of(body.y - 1.0) != cell[1] {
            } else if body.kind.is_walker() || body.kind == Kind::Plant {
                self.remove(index);
            } else if matches!(body.kind, Kind::Shell | Kind::Berry | Kind::Heart) {
                body.heading = -self.state.player.heading;
                body.vy = HOP;
            }
        }
    }
}
