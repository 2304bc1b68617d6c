//! The ways from one place to stand to the next: steps, drops, and jumps traced along their arcs.

use crate::level::{Cell, Kind, Map, Probe, TILE, Tile, feet};
use crate::sim::physics::*;

/// Sideways speeds of an arc, in pixels per tick.
const SPEEDS: [f32; 8] = [1.5, 3.0, 4.5, 6.0, 7.25, 8.5, 9.75, 10.75];
/// Ticks for which the jump button is held. Zero is a drop.
const HOLDS: [u8; 6] = [0, 1, 2, 4, 6, 8];
/// The tick at which an arc may change its speed: near the top of a full jump.
const TURN: u32 = 5;
/// The fastest speed that can be taken up or reversed in mid-air.
const AGILE: f32 = 4.5;

/// One move of a route.
#[derive(Clone, Debug)]
pub struct Leg {
    /// The cells entered, each next to the last.
    pub cells: Vec<Cell>,
    pub jumps: bool,
    /// Whether it ends at the finish, and not on the ground.
    pub finishes: bool,
}

#[derive(Clone, Copy)]
struct Flight {
    hold: u8,
    /// From the middle of the cell, in pixels.
    take_off: f32,
    /// Before and after the turn.
    speeds: [f32; 2],
}

fn flights() -> impl Iterator<Item = Flight> {
    let sideways = SPEEDS.into_iter().flat_map(|speed| [speed, -speed]).flat_map(|speed| {
        let brink = (TILE / 2.0 + HALF_WIDTH - 1.0).copysign(speed);
        let mut ways = vec![(0.0, [speed, speed]), (brink, [speed, speed])];
        if speed.abs() <= AGILE {
            ways.extend([(0.0, [0.0, speed]), (brink, [speed, -speed]), (brink, [speed, 0.0])]);
        }
        ways
    });
    sideways.chain([(0.0, [0.0; 2])]).flat_map(|(take_off, speeds)| {
        HOLDS.into_iter().map(move |hold| Flight { hold, take_off, speeds })
    })
}

fn floor_cell(pixels: f32) -> i32 {
    (pixels / TILE).floor() as i32
}

/// A level as the route sees it.
pub struct Terrain<'a> {
    map: &'a Map,
    flights: Vec<Flight>,
}

impl<'a> Terrain<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, flights: flights().collect() }
    }

    fn stops(&self, [column, row]: Cell, probe: Probe) -> bool {
        // The top row's tiles reach a row into the sky.
        let tile = self.map.tile([column, if row == -1 { 0 } else { row }]);
        !(0..self.map.width).contains(&column) || tile.stops(probe)
    }

    fn can_stand(&self, [column, row]: Cell) -> bool {
        let inside = (0..self.map.width).contains(&column) && row >= 0;
        inside && self.stops([column, row + 1], Probe::Downward)
    }

    pub fn is_finish(&self, cell: Cell) -> bool {
        if self.map.is_grid() {
            self.map.tile(cell) == Tile::Goal
        } else {
            cell[0] >= self.map.finish[0]
        }
    }

    pub fn has_enemy(&self, cell: Cell) -> bool {
        let markers = &self.map.markers[self.map.markers_in(cell[0])];
        // A plant's marker is in its pipe, and the plant comes out above.
        markers
            .iter()
            .any(|marker| marker.cell[1] - i32::from(marker.kind == Kind::Plant) == cell[1])
    }

    /// Every leg from a cell.
    pub fn legs(&self, from: Cell) -> Vec<Leg> {
        let standing = self.can_stand(from);
        let beside = [-1, 1].map(|side| [from[0] + side, from[1]]).into_iter();
        let steps =
            beside.filter(|&to| standing && !self.stops(to, Probe::Plain) && self.can_stand(to));
        let steps =
            steps.map(|to| Leg { cells: vec![to], jumps: false, finishes: self.is_finish(to) });
        // From a start in mid-air there is only the fall, begun at rest.
        let possible = |flight: &&Flight| {
            standing
                || flight.hold == 0 && flight.take_off == 0.0 && flight.speeds[0].abs() <= AGILE
        };
        steps
            .chain(
                self.flights.iter().filter(possible).filter_map(|flight| self.trace(from, flight)),
            )
            .collect()
    }

    /// Follows a small player's box until it lands or finishes. It slides along walls.
    fn trace(&self, from: Cell, flight: &Flight) -> Option<Leg> {
        let [mut x, mut y] = feet(from);
        let mut leg = Leg { cells: Vec::new(), jumps: flight.hold > 0, finishes: false };
        let mut grazed = Vec::new();
        let blocked = |x: f32, y: f32, probe| {
            [x - HALF_WIDTH, x + HALF_WIDTH]
                .iter()
                .any(|&x| self.stops([floor_cell(x), floor_cell(y)], probe))
        };
        let walled = |x, y| blocked(x, y, Probe::Plain) || blocked(x, y - SHORT, Probe::Plain);
        x += flight.take_off;
        if flight.take_off != 0.0 && walled(x, y) {
            return None;
        }
        let mut visit = |x: f32, y: f32, leg: &mut Leg| {
            let cell = [floor_cell(x), floor_cell(y - SHORT / 2.0)];
            if cell != *leg.cells.last().unwrap_or(&from) && !leg.finishes {
                leg.cells.push(cell);
                leg.finishes = self.is_finish(cell);
            }
            for column in [x - HALF_WIDTH, x + HALF_WIDTH].map(floor_cell) {
                let corners = [y - SHORT, y].map(|y| [column, floor_cell(y)]).into_iter();
                grazed.extend(
                    corners.filter(|&at| self.map.tile(at) == Tile::Trap || self.has_enemy(at)),
                );
            }
        };
        visit(x, y, &mut leg);
        let (mut vy, mut held) = (1.0, flight.hold);
        'flight: for tick in 0u32.. {
            if tick < u32::from(held) {
                vy = LIFT * f32::from(JUMP_BOOST.min(JUMP_BOOST + 1 - tick as u8));
            }
            let vx = flight.speeds[usize::from(tick >= TURN)];
            for _ in 0..2 {
                x += if walled(x + vx / 2.0, y) { 0.0 } else { vx / 2.0 };
                visit(x, y, &mut leg);
            }
            for _ in 0..2 {
                let to = y + vy / 2.0;
                let crosses = floor_cell(to + 1.0) > floor_cell(y);
                if leg.finishes || vy > 0.0 && crosses && blocked(x, to + 1.0, Probe::Downward) {
                    y = edge(floor_cell(y) + 1) - 1.0;
                    break 'flight;
                } else if vy < 0.0 && blocked(x, to - SHORT, Probe::Upward) {
                    (vy, held) = (0.0, 0);
                } else {
                    y = to;
                    visit(x, y, &mut leg);
                }
            }
            vy = PLAYER_GRAVITY.airborne(vy);
            if y > edge(self.map.height) {
                return None;
            }
        }
        visit(x, y, &mut leg);
        if !leg.finishes {
            // The player may have landed with only a toe on the floor.
            let toes = [x, x - HALF_WIDTH, x + HALF_WIDTH].into_iter();
            let toe = toes.into_iter().find(|&x| self.can_stand([floor_cell(x), floor_cell(y)]))?;
            visit(edge(floor_cell(toe)) + TILE / 2.0, y, &mut leg);
        }
        // A hazard is paid for only if the route lists its cell, so an arc mustn't brush past one.
        let listed = |cell: &Cell| *cell == from || leg.cells.contains(cell);
        (!leg.cells.is_empty() && grazed.iter().all(listed)).then_some(leg)
    }
}
