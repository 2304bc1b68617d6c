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

/// Cuts a distance into pieces, until `advance` reports a stop. Returns whether it did.
#[inline(always)]
fn in_pieces(mut distance: f32, mut advance: impl FnMut(f32) -> bool) -> bool {
    while distance != 0.0 {
        let piece = distance.clamp(-PIECE, PIECE);
        if advance(piece) {
            return true;
        }
        distance -= piece;
    }
    false
}

impl Tick<'_> {
    /// Sweeps along x. Returns whether the mover was stopped.
    #[inline(always)]
    pub fn sweep_sideways(&mut self, mover: &mut Mover, distance: f32) -> bool {
        let rows = [mover.y - mover.height, mover.y - mover.height / 2.0, mover.y].map(cell_of);
        in_pieces(distance, |piece| {
            let column = cell_of((mover.x + piece) + HALF_WIDTH.copysign(piece));
            let mut stopped = false;
            for row in rows {
                stopped |=
                    self.probe(mover, [column, row], Probe::Plain, mover.role == Role::Shell);
            }
            if mover.role == Role::Wary {
                let footing = self.state.tile(self.map, [column, next_cell(mover.y)]);
                stopped |= !footing.stops(Probe::Downward);
            }
            mover.x = match (stopped, piece > 0.0) {
                (false, _) => mover.x + piece,
                (true, true) => edge(next_cell(mover.x + HALF_WIDTH)) - HALF_WIDTH - 1.0,
                (true, false) => edge(cell_of(mover.x - HALF_WIDTH)) + HALF_WIDTH,
            };
            stopped
        })
    }

    /// Sweeps along y. Returns whether the mover was stopped.
    #[inline(always)]
    pub fn sweep_vertically(&mut self, mover: &mut Mover, distance: f32) -> bool {
        in_pieces(distance, |piece| {
            let to = mover.y + piece;
            let stopped =
                if piece < 0.0 { self.probe_head(mover, to) } else { self.probe_feet(mover, to) };
            mover.y = match (stopped, piece < 0.0) {
                (false, _) => to,
                (true, true) => edge(cell_of(mover.y - mover.height)) + mover.height,
                (true, false) if mover.role == Role::Player => edge(next_cell(mover.y - 1.0)) - 1.0,
                (true, false) => edge(next_cell(mover.y)) - 1.0,
            };
            stopped
        })
    }

    /// The upward probes of a mover whose feet would be at `y`.
    #[inline(always)]
    pub fn probe_head(&mut self, mover: &Mover, y: f32) -> bool {
        let (row, strikes) = (cell_of(y - mover.height), mover.role == Role::Player);
        [mover.x, mover.x - HALF_WIDTH, mover.x + HALF_WIDTH]
            .into_iter()
            .any(|x| self.probe(mover, [cell_of(x), row], Probe::Upward, strikes))
    }

    #[inline(always)]
    fn probe_feet(&mut self, mover: &Mover, y: f32) -> bool {
        let (left, right) = (cell_of(mover.x - HALF_WIDTH), cell_of(mover.x + HALF_WIDTH));
        let (row, under) = (cell_of(y), cell_of(y + 1.0));
        self.probe(mover, [left, row], Probe::Plain, false)
            || self.probe(mover, [right, row], Probe::Plain, false)
            || self.probe(mover, [left, under], Probe::Downward, false)
            || self.probe(mover, [right, under], Probe::Downward, false)
    }

    #[inline(always)]
    fn probe(&mut self, mover: &Mover, cell: Cell, probe: Probe, strikes: bool) -> bool {
        let tile = self.state.tile(self.map, cell);
        if tile == Tile::Air || cell == [cell_of(mover.x), cell_of(mover.y)] {
            return false;
        }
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
