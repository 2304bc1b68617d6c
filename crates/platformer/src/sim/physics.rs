//! The constants and formulas that the simulator and the bound must agree on.
//! Distances are pixels and speeds are pixels per tick; y grows downwards.

use crate::level::{Map, TILE};

/// The length of a step.
pub const TICK_MS: u32 = 30;
/// Half the width of everything that meets tiles.
pub const HALF_WIDTH: f32 = 4.0;
/// The height of a small or crouching player.
pub const SHORT: f32 = 12.0;
/// The height of a large player.
pub const TALL: f32 = 24.0;
/// The longest piece of a sweep.
pub const PIECE: f32 = 8.0;

pub const WALK_PUSH: f32 = 0.6;
pub const RUN_PUSH: f32 = 1.2;
pub const FRICTION: f32 = 0.89;
/// Speeds below this become zero.
pub const DEAD_ZONE: f32 = 0.5;
/// Just above the speed at which friction cancels a running push.
pub const TOP_SPEED: f32 = 10.91;

/// Vertical speed for each unit of boost.
pub const LIFT: f32 = -1.9;
pub const JUMP_BOOST: u8 = 7;
pub const BOUNCE_BOOST: u8 = 8;

pub const WALKER_SPEED: f32 = 1.75;
pub const SHELL_SPEED: f32 = 11.0;
/// The vertical speed of a hop or a jolt.
pub const HOP: f32 = -10.0;
/// The vertical speed of a new shell.
pub const SHELL_POP: f32 = -5.0;

/// The side of the camera's view.
pub const VIEW: f32 = 256.0;
/// How far outside the view a body lasts.
pub const MARGIN: f32 = 64.0;

/// How a body falls: its vertical speed is multiplied by `drag`, and gains `pull` in the air.
#[derive(Clone, Copy)]
pub struct Gravity {
    pub drag: f32,
    pub pull: f32,
}

pub const PLAYER_GRAVITY: Gravity = Gravity { drag: 0.85, pull: 3.0 };
pub const BODY_GRAVITY: Gravity = Gravity { drag: 0.85, pull: 2.0 };
pub const WING_GRAVITY: Gravity = Gravity { drag: 0.95, pull: 0.6 };
pub const FIREBALL_GRAVITY: Gravity = Gravity { drag: 0.95, pull: 1.5 };

impl Gravity {
    #[inline]
    pub fn airborne(self, vy: f32) -> f32 {
        vy * self.drag + self.pull
    }

    /// Just above the fastest fall.
    pub fn terminal(self) -> f32 {
        self.pull / (1.0 - self.drag) + 0.01
    }
}

/// The cell after the one that holds a coordinate.
///
/// The sum is rounded, so the last `f32` before a cell numbered with a power of two gives the
/// cell after that. It lets a player into a wall, and the bound has to allow for it.
#[inline]
pub fn next_cell(pixels: f32) -> i32 {
    (pixels / TILE + 1.0) as i32
}

/// The near edge of a cell.
#[inline]
pub fn edge(cell: i32) -> f32 {
    (16 * cell) as f32
}

/// The near edge of the view along an axis, for a player at `at` in a level `cells` long.
#[inline]
pub fn camera(at: f32, cells: i32) -> f32 {
    let near = at - VIEW / 2.0;
    (if near + VIEW > edge(cells) { edge(cells) - VIEW } else { near }).max(0.0)
}

/// The least and greatest x of the player. Passing the greatest wins, except in a `.grid` level.
#[inline]
pub fn side_limits(map: &Map) -> [f32; 2] {
    if map.is_grid() {
        [HALF_WIDTH, edge(map.width) - HALF_WIDTH - 1.0]
    } else {
        [0.0, map.finish_x()]
    }
}
