//! Levels and games as the page draws them.

use ludens_platformer::{Buttons, Form, Format, Kind, Level, TILE, Tile, World};

use super::messages::{Change, Frame, Hero, Layout, Sprite};

/// No tile further than this many columns from the player can change: bodies there are removed.
const LIVE_COLUMNS: i32 = 24;

fn enemies(level: &Level) -> Vec<Sprite> {
    let enemies =
        level.markers().iter().filter(|marker| marker.kind != Kind::Bullet).map(|marker| {
            let [x, y] = marker.cell.map(|at| at as f32 * TILE);
            let [x, y] =
                if marker.kind == Kind::Plant { [x + 17.0, y] } else { [x + 8.0, y + 15.0] };
            Sprite { kind: marker.kind, x, y, heading: -1, winged: marker.winged }
        });
    enemies.collect()
}

pub fn layout(level: &Level) -> Layout {
    Layout {
        text: level.to_text(),
        grid: level.format() == Format::Grid,
        tiles: tiles(level),
        enemies: enemies(level),
        start: level.start(),
        finish: level.finish(),
        warnings: level.warnings().iter().map(ToString::to_string).collect(),
    }
}

fn tiles(level: &Level) -> Vec<Vec<Tile>> {
    let row = |row| (0..level.width() as i32).map(|column| level.tile([column, row])).collect();
    (0..level.height() as i32).map(row).collect()
}

/// A game, and the tiles that the page has been told of.
pub struct Recorder {
    world: World,
    shown: Vec<Vec<Tile>>,
    /// The enemies ahead that have yet to enter the game. The page's view is wider than the
    /// game's camera, so they are shown standing still in place of appearing from nowhere.
    waiting: Vec<Sprite>,
}

impl Recorder {
    pub fn new(level: &Level, form: Form) -> Self {
        let waiting =
            enemies(level).into_iter().filter(|enemy| enemy.kind != Kind::Plant).collect();
        Self { world: World::new(level, form, 0), shown: tiles(level), waiting }
    }

    pub fn step(&mut self, buttons: Buttons) -> Frame {
        self.world.step(buttons);
        self.frame()
    }

    pub fn frame(&mut self) -> Frame {
        let (world, player) = (&self.world, self.world.player());
        let middle = (player.x / TILE) as i32;
        let mut changes = Vec::new();
        for (row, tiles) in (0..).zip(&mut self.shown) {
            for column in
                (middle - LIVE_COLUMNS).max(0)..(middle + LIVE_COLUMNS).min(tiles.len() as i32)
            {
                let (cell, tile) = ([column, row], world.tile([column, row]));
                if std::mem::replace(&mut tiles[column as usize], tile) != tile {
                    changes.push(Change { cell, tile });
                }
            }
        }
        let bodies = world.bodies().iter().map(|body| Sprite {
            kind: body.kind,
            x: body.x,
            y: body.y,
            heading: body.heading,
            winged: body.winged,
        });
        let woken = (*world.active_columns().end() + 1) as f32 * TILE;
        self.waiting.retain(|enemy| enemy.x > woken);
        let in_sight =
            self.waiting.iter().filter(|enemy| enemy.x < player.x + LIVE_COLUMNS as f32 * TILE);
        let bodies = bodies.chain(in_sight.cloned());
        let hero = Hero {
            x: player.x,
            y: player.y,
            height: player.height,
            heading: player.heading,
            form: player.form,
            grounded: player.grounded,
            immune: player.immunity > 1,
        };
        Frame {
            hero,
            bodies: bodies.collect(),
            changes,
            coins: world.score().coins,
            outcome: world.outcome(),
        }
    }
}
