//! What a search is looking for, and how far off it seems.

use super::lattice::{BARRED, GROUND, LAST_GLIDE, Lattice, Leap, PLUNGE, TOP, Tolls, is_floor};
use crate::level::{Cell, Kind, Map, TILE, Tile, cell_of};
use crate::sim::physics::*;
use crate::sim::{Outcome, Player, State};

/// A change of speed fades by friction, so it is worth this many ticks of travel in all.
const MOMENTUM_TICKS: f32 = 1.0 / (1.0 - FRICTION);

pub trait Aim {
    /// A guess at the ticks still needed, or `None` to give the state up.
    fn estimate(&self, state: &State) -> Option<f32>;

    fn is_reached(&self, state: &State) -> bool {
        state.outcome == Outcome::Win
    }
}

/// The ticks needed to go `distance` sideways through open air.
pub fn travel_ticks(player: &Player, distance: f32) -> f32 {
    (distance.abs() - MOMENTUM_TICKS * player.vx * distance.signum()) / TOP_SPEED
}

/// Straight for the finish, giving up on any fall that nothing can catch. It needs almost no
/// preparation, and is enough for most levels.
pub struct Headlong<'a> {
    map: &'a Map,
    /// The y of the lowest place to stand in each column.
    lowest: Vec<f32>,
}

impl<'a> Headlong<'a> {
    pub fn new(map: &'a Map) -> Self {
        let lowest = (0..map.width).map(|column| {
            let stands = |&row: &i32| {
                is_floor(map.tile([column, row])) && !map.tile([column, row - 1]).is_solid()
            };
            match (0..=map.height).rev().find(stands) {
                _ if !map.is_grid() && column >= map.finish[0] => map.abyss(),
                row => row.map_or(f32::MIN, edge),
            }
        });
        Self { map, lowest: lowest.collect() }
    }

    /// Whether a floor is still within reach, if tiles and enemies are ignored.
    pub fn can_land(&self, player: &Player) -> bool {
        let over_floor = |x: f32, y: f32| {
            self.lowest.get(cell_of(x).max(0) as usize).is_none_or(|&floor| y < floor + 1.0)
        };
        player.grounded
            || [1.0, -1.0].into_iter().any(|heading: f32| {
                let Player { mut x, mut y, mut vx, mut vy, mut boost, .. } = *player;
                while y <= self.map.abyss() {
                    vx += heading * RUN_PUSH;
                    x += vx;
                    if over_floor(x - HALF_WIDTH, y) || over_floor(x + HALF_WIDTH, y) {
                        return true;
                    }
                    if boost > 0 {
                        (vy, boost) = (f32::from(boost) * LIFT, boost - 1);
                    }
                    (y, vx, vy) = (y + vy, vx * FRICTION, PLAYER_GRAVITY.airborne(vy));
                }
                false
            })
    }
}

impl Aim for Headlong<'_> {
    fn estimate(&self, state: &State) -> Option<f32> {
        let player = &state.player;
        self.can_land(player).then(|| travel_ticks(player, self.map.finish_x() - player.x))
    }
}

/// Tolls of the guide, in columns of travel.
const BOUNCE_TOLL: u16 = 6;
const MIRACLE_TOLL: u16 = 40;
const BRICK_TOLL: u16 = 20;
const WALL_TOLL: u16 = 60;
/// How far to each side of its marker an enemy is expected to be of use.
const BOUNCE_RANGE: i32 = 6;

/// The most doubt that a guide may have.
pub const WARY: u16 = 8;

/// Along the cheapest route over the cells of the level.
pub struct Guide {
    lattice: Lattice,
    /// For each column, the y of each floor and the ticks from there. A guide that counts on
    /// tricks has none, and nor has that of a `.grid` level, whose goal may hang in the air.
    floors: Vec<Vec<[f32; 2]>>,
    abyss: f32,
}

impl Guide {
    /// `doubt` multiplies the tolls. At 1 the guide readily counts on tricks such as a bounce,
    /// and at [`WARY`] it goes far out of its way to do without them.
    pub fn new(map: &Map, doubt: u16) -> Self {
        let mut has_prey = vec![false; map.width as usize];
        for marker in map.markers.iter().filter(|m| !matches!(m.kind, Kind::Plant | Kind::Urchin)) {
            let column = marker.cell[0];
            let near = (column - BOUNCE_RANGE).max(0)..(column + BOUNCE_RANGE).min(map.width);
            near.for_each(|column| has_prey[column as usize] = true);
        }
        let tolls = |[column, row]: Cell| {
            let [tile, under, lower] = [0, 1, 2].map(|down| map.tile([column, row + down]));
            // The top row's tiles reach a row into the sky.
            let tile = if row == -1 { under } else { tile };
            let enter = match tile {
                Tile::Trap => BARRED,
                _ if tile.is_solid() => WALL_TOLL * doubt,
                _ => 0,
            };
            let stand = match under {
                _ if is_floor(under) => 0,
                _ if under.is_hidden() => BOUNCE_TOLL,
                _ if has_prey[column as usize] && is_floor(lower) => BOUNCE_TOLL,
                _ if has_prey[column as usize] => MIRACLE_TOLL / 2,
                _ => MIRACLE_TOLL,
            };
            let climb = if tile == Tile::Brick { BRICK_TOLL * doubt } else { enter };
            Tolls { enter, climb, stand: stand * doubt, ledge: tile == Tile::Platform }
        };
        let lattice = Lattice::new(map, Leap::FULL, tolls);
        let floors_in = |column: i32| {
            if column >= map.finish[0] {
                return vec![[map.abyss(), 0.0]];
            }
            let bears = |&row: &i32| {
                is_floor(map.tile([column, row + 1])) || map.tile([column, row + 1]).is_hidden()
            };
            let rows =
                (0..map.height).filter(bears).filter(|&row| !map.tile([column, row]).is_solid());
            let costs = rows.filter_map(|row| Some((row, lattice.cost([column, row], GROUND)?)));
            costs.map(|(row, cost)| [edge(row + 1) + 1.0, cost as f32 * TILE / TOP_SPEED]).collect()
        };
        let columns = if doubt == WARY && !map.is_grid() { map.width } else { 0 };
        let floors = (0..columns).map(floors_in).collect();
        Self { lattice, floors, abyss: map.abyss() }
    }

    /// The ticks to the finish by way of the best floor that a player in the air can still reach
    /// at its present speed, if tiles are ignored. The cells alone know nothing of speed.
    fn by_landing(&self, player: &Player) -> Option<f32> {
        let mut best = None::<f32>;
        for heading in [1.0, -1.0f32] {
            let Player { mut x, mut y, mut vx, mut vy, mut boost, .. } = *player;
            let (mut ticks, mut next) = (0.0, cell_of(x - heading * (HALF_WIDTH + TOP_SPEED)));
            while y <= self.abyss {
                vx += heading * RUN_PUSH;
                x += vx;
                let top = y - rise(boost, vy);
                while heading * (cell_of(x + heading * HALF_WIDTH) - next) as f32 >= 0.0 {
                    let floors = self.floors.get(next as usize).into_iter().flatten();
                    for [_, rest] in floors.filter(|[floor, _]| top < *floor) {
                        best = Some(best.map_or(ticks + rest, |best| best.min(ticks + rest)));
                    }
                    next += heading as i32;
                }
                if boost > 0 {
                    (vy, boost) = (f32::from(boost) * LIFT, boost - 1);
                }
                (y, vx, vy) = (y + vy, vx * FRICTION, PLAYER_GRAVITY.airborne(vy));
                ticks += 1.0;
            }
        }
        best.map(|ticks| ticks - MOMENTUM_TICKS)
    }
}

/// About how much higher a player can still go, in pixels.
fn rise(boost: u8, vy: f32) -> f32 {
    const WITH_BOOST: [f32; 9] = [0.0, 1.9, 5.7, 11.4, 19.0, 28.5, 39.9, 53.2, 68.4];
    WITH_BOOST[usize::from(boost)].max(-vy * 1.5)
}

/// The phase of the model's jump that is most like the player's, whose feet are in `row`.
fn phase(player: &Player, row: i32) -> u8 {
    if player.grounded {
        return GROUND;
    }
    match row - ((player.y - rise(player.boost, player.vy)) / TILE).floor() as i32 {
        rows @ 1.. => TOP - rows.min(3) as u8,
        _ if player.vy < 0.0 => TOP,
        _ => (TOP + 1 + (player.vy * player.vy / 40.0 + player.vy / 4.0) as u8).min(PLUNGE - 1),
    }
}

impl Aim for Guide {
    fn estimate(&self, state: &State) -> Option<f32> {
        let player = &state.player;
        let (column, row) = (cell_of(player.x), (player.y / TILE).floor() as i32);
        let phase = phase(player, row);
        let cost = |column| {
            self.lattice.cost([column, row], phase).or_else(|| {
                self.lattice
                    .cost([column, row - 1], LAST_GLIDE)
                    .map(|cost| cost + u32::from(WALL_TOLL))
            })
        };
        let Some(here) = cost(column) else { return Some(f32::from(BARRED) * 1000.0) };
        let [left, right] = [-1, 1].map(|side| cost(column + side).unwrap_or(u32::MAX));
        let heading = if left < here && left < right { -1.0 } else { 1.0 };
        let lead = player.x - (edge(column) + TILE / 2.0) + MOMENTUM_TICKS * player.vx;
        let by_cells = (here as f32 * TILE - heading * lead) / TOP_SPEED;
        if player.grounded || self.floors.is_empty() {
            return Some(by_cells);
        }
        Some(by_cells.max(self.by_landing(player)?))
    }
}
