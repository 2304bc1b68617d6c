//! The cells round the player, as small numbers.

use crate::{Kind, TILE, Tile, World};

/// The side of the square that an agent sees, in cells. The player's feet are in row and column 8.
pub const VIEW: usize = 16;
/// The length of [`status`].
pub const STATUS: usize = 10;

fn cell(pixels: f32) -> i32 {
    (pixels / TILE).floor() as i32
}

fn top_left(world: &World) -> [i32; 2] {
    [world.player().x, world.player().y].map(|at| cell(at) - VIEW as i32 / 2)
}

/// The tiles in view, row by row: 0 empty, 1 solid, 2 platform, 3 brick, 4 marked block, 5 coin,
/// 6 cannon, 7 trap and 8 goal. Hidden blocks and what bricks hold don't show.
pub fn terrain(world: &World) -> [[u8; VIEW]; VIEW] {
    let [left, top] = top_left(world);
    let mut view = [[0; VIEW]; VIEW];
    for (row, codes) in (top..).zip(&mut view) {
        for (column, code) in (left..).zip(codes) {
            *code = match world.tile([column, row]) {
                Tile::Air | Tile::Scenery | Tile::HiddenCoin | Tile::HiddenLife => 0,
                Tile::Ground | Tile::Stone | Tile::Spent | Tile::Pipe | Tile::Stand => 1,
                Tile::Platform => 2,
                Tile::Brick | Tile::CoinBrick | Tile::PowerBrick | Tile::LifeBrick => 3,
                Tile::CoinBlock | Tile::PowerBlock => 4,
                Tile::Coin => 5,
                Tile::Muzzle => 6,
                Tile::Trap => 7,
                Tile::Goal => 8,
            };
        }
    }
    view
}

/// The bodies in view, by the cells of their feet: 0 none, 1 fireball, 2 power-up or life, 3 shell,
/// 4 an enemy that can be stomped, 5 one with wings, 6 bullet and 7 an enemy that can't be stomped.
/// Of several in a cell, the highest number shows.
pub fn bodies(world: &World) -> [[u8; VIEW]; VIEW] {
    let [left, top] = top_left(world);
    let mut view = [[0; VIEW]; VIEW];
    for body in world.bodies() {
        let [column, row] = [cell(body.x) - left, cell(body.y) - top].map(|at| at as usize);
        let code = match body.kind {
            Kind::Fireball => 1,
            Kind::Berry | Kind::Heart | Kind::Ember => 2,
            Kind::Shell => 3,
            Kind::Blob | Kind::Snail | Kind::WarySnail | Kind::Sentry => 4 + u8::from(body.winged),
            Kind::Bullet => 6,
            Kind::Urchin | Kind::Plant => 7,
        };
        if let Some(seen) = view.get_mut(row).and_then(|codes| codes.get_mut(column)) {
            *seen = code.max(*seen);
        }
    }
    view
}

/// The player, in numbers from -1 to 1: the place of the feet within their cell (x, y), velocity
/// (x in 12 pixels a tick, y in 20), whether on the ground, whether a jump can start, what is left
/// of a jump's push, form (0, 0.5 or 1), whether immune, and the share of the level completed.
pub fn status(world: &World) -> [f32; STATUS] {
    let player = world.player();
    [
        (player.x / TILE).rem_euclid(1.0),
        (player.y / TILE).rem_euclid(1.0),
        (player.vx / 12.0).clamp(-1.0, 1.0),
        (player.vy / 20.0).clamp(-1.0, 1.0),
        player.grounded.into(),
        (player.grounded && player.jump_ready).into(),
        f32::from(player.boost) / 8.0,
        f32::from(player.form as u8) / 2.0,
        (player.immunity > 0).into(),
        world.completion(),
    ]
}
