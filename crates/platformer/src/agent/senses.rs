//! The player's surroundings as distances, from which a small network learns far sooner than
//! from tiles.

use std::ops::RangeInclusive;

use super::view::{STATUS, status};
use crate::{Body, Kind, TILE, Tile, World};

/// The columns that are sensed, relative to the player's.
const COLUMNS: RangeInclusive<i32> = -2..=10;
const PER_COLUMN: usize = 6;
/// The nearest enemies that are described one by one.
const ENEMIES: usize = 3;
const PER_ENEMY: usize = 7;
/// A map of all enemies, and a coarser one of those that can't be stomped.
const DANGER: Radar = Radar { size: [10, 8], corner: [-16.0, -52.0], spacing: 16.0 };
const SPIKES: Radar = Radar { size: [5, 4], corner: [-8.0, -28.0], spacing: 28.0 };
/// The rows above the player that matter to a jump.
const HEADROOM: i32 = 6;
const DEPTH: i32 = 12;
/// The distance that reads as 1, in pixels.
const SCALE: f32 = 96.0;
/// All of the status but the completion, which says nothing of what to do next.
const OWN: usize = STATUS - 1;

/// The length of [`features`].
pub const FEATURES: usize = OWN
    + 3
    + PER_COLUMN * (*COLUMNS.end() - *COLUMNS.start() + 1) as usize
    + PER_ENEMY * ENEMIES
    + DANGER.len()
    + SPIKES.len();

/// What the learned controller sees, in numbers from -2 to 2: the player; how near the next pit,
/// drop and wall are; the floor, ledge, wall and ceiling of 13 columns; the 3 nearest enemies;
/// and where all enemies are.
pub fn features(world: &World) -> [f32; FEATURES] {
    let player = world.player();
    let [own_column, own_row] = [player.x, player.y].map(|at| (at / TILE).floor() as i32);
    let mut all = [0.0; FEATURES];
    let (own, rest) = all.split_at_mut(OWN);
    own.copy_from_slice(&status(world)[..OWN]);
    let (ahead, rest) = rest.split_at_mut(3);
    let (danger, rest) = rest.split_at_mut(DANGER.len());
    let (spikes, rest) = rest.split_at_mut(SPIKES.len());
    let (enemies, columns) = rest.split_at_mut(PER_ENEMY * ENEMIES);

    for (offset, senses) in COLUMNS.zip(columns.as_chunks_mut().0) {
        *senses = column(world, [own_column + offset, own_row]);
        let [pit, depth, _, _, wall, _] = *senses;
        let nearness = (1.0 - ((own_column + offset) as f32 * TILE - player.x) / SCALE).max(0.0);
        for (nearest, found) in ahead.iter_mut().zip([pit > 0.0, depth > 0.1, wall > 0.0]) {
            if found && offset >= 0 {
                *nearest = nearest.max(nearness);
            }
        }
    }
    let threats = threats(world);
    for body in &threats {
        let offset = [body.x - player.x, body.y - player.y];
        DANGER.mark(danger, offset);
        if is_spiked(body) {
            SPIKES.mark(spikes, offset);
        }
    }
    for (senses, body) in enemies.as_chunks_mut().0.iter_mut().zip(threats) {
        *senses = enemy(world, body);
    }
    all.map(|value| value.clamp(-2.0, 2.0))
}

/// For the column of a cell level with the feet: whether it is a pit, the depth of its floor,
/// whether it has a ledge above, that ledge's height, whether it is a wall, and its ceiling.
fn column(world: &World, [column, row]: [i32; 2]) -> [f32; PER_COLUMN] {
    let tile = |row| world.tile([column, row]);
    let holds = |row: &i32| tile(*row).is_solid() || tile(*row) == Tile::Platform;
    let below_feet = |row: i32| (row as f32 * TILE - world.player().y) / SCALE;
    let floor = (row + 1..=row + DEPTH).find(holds);
    let mut above = (row - HEADROOM..=row).rev();
    let ledge = above.clone().find(|row| holds(row) && !tile(row - 1).is_solid());
    let ceiling = above.find(|&above| above < row && tile(above).is_solid());
    [
        floor.is_none().into(),
        floor.map_or(1.5, |row| below_feet(row).min(1.5)),
        ledge.is_some().into(),
        ledge.map_or(0.0, |row| -2.0 * below_feet(row)),
        tile(row).is_solid().into(),
        ceiling.map_or(0.0, |row| 1.2 + below_feet(row + 1)),
    ]
}

/// The bodies that can do harm and haven't been left behind, nearest first.
fn threats(world: &World) -> Vec<&Body> {
    let player = world.player();
    let harmless = |kind| matches!(kind, Kind::Berry | Kind::Heart | Kind::Ember | Kind::Fireball);
    let mut near: Vec<_> =
        world.bodies().iter().filter(|b| !harmless(b.kind) && b.x > player.x - 40.0).collect();
    let distance = |body: &Body| (body.x - player.x).abs() + 0.5 * (body.y - player.y).abs();
    near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    near
}

fn is_spiked(body: &Body) -> bool {
    matches!(body.kind, Kind::Urchin | Kind::Plant)
}

/// A grid of points that moves with the player. Distances are pixels.
struct Radar {
    size: [usize; 2],
    corner: [f32; 2],
    spacing: f32,
}

impl Radar {
    const fn len(&self) -> usize {
        self.size[0] * self.size[1]
    }

    /// Shares a body among the four points round it, so that its exact place can be read.
    fn mark(&self, points: &mut [f32], offset: [f32; 2]) {
        let shares = |axis: usize| {
            let at = (offset[axis] - self.corner[axis]) / self.spacing;
            let near = (at.floor() as i32..).take(2).filter_map(|line| usize::try_from(line).ok());
            near.filter(move |&line| line < self.size[axis])
                .map(move |line| (line, 1.0 - (at - line as f32).abs()))
        };
        for (row, down) in shares(1) {
            shares(0).for_each(|(column, across)| {
                points[row * self.size[0] + column] += 2.0 * across * down
            });
        }
    }
}

fn enemy(world: &World, body: &Body) -> [f32; PER_ENEMY] {
    let speed = match body.kind {
        Kind::Plant | Kind::Sentry => 0.0,
        Kind::Bullet => 1.0,
        Kind::Shell => 2.0,
        _ => 0.5,
    };
    [
        1.0,
        1.2 * (body.x - world.player().x) / SCALE,
        1.5 * (body.y - body.kind.height() / 2.0 - world.player().y) / SCALE,
        speed * f32::from(body.heading),
        body.vy / 10.0,
        is_spiked(body).into(),
        body.winged.into(),
    ]
}
