//! How the player moves.

use std::ops::RangeInclusive;

use super::physics::*;
use super::sweep::{Mover, Role};
use super::tick::Tick;
use super::{Body, Buttons, Form, Outcome};
use crate::level::{Kind, TILE, Tile};

/// Speeds above this turn the player.
const DRIFT: f32 = 2.0;
const MAX_FIREBALLS: u32 = 2;

/// The player. Positions are the middle of the feet, in pixels, with y growing downwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    /// From the left edge of the level.
    pub x: f32,
    /// From the top of the level.
    pub y: f32,
    /// Pixels per tick.
    pub vx: f32,
    /// Pixels per tick.
    pub vy: f32,
    /// 12 pixels, or 24 when large and upright.
    pub height: f32,
    /// -1 for left, 1 for right.
    pub heading: i8,
    /// Size and powers.
    pub form: Form,
    /// Whether the last move ended on the ground.
    pub grounded: bool,
    /// Whether crouching.
    pub ducking: bool,
    /// Ticks for which harm does nothing.
    pub immunity: u8,
    pub(crate) was_grounded: bool,
    pub(crate) jump_ready: bool,
    pub(crate) fire_ready: bool,
    /// Ticks for which a held jump still pushes.
    pub(crate) boost: u8,
}

impl Player {
    pub(super) fn new([x, y]: [f32; 2], form: Form) -> Self {
        Self {
            x,
            y,
            vx: 0.0,
            vy: 0.0,
            height: SHORT,
            heading: 1,
            form,
            grounded: false,
            ducking: false,
            immunity: 0,
            was_grounded: false,
            jump_ready: false,
            fire_ready: false,
            boost: 0,
        }
    }

    /// Whether holding the jump button now would do anything.
    pub(crate) fn can_jump(&self) -> bool {
        self.grounded && self.jump_ready || self.boost > 0
    }

    pub(super) fn exact_key(&self) -> [u32; 6] {
        let flags = [self.grounded, self.ducking, self.jump_ready, self.fire_ready];
        let [x, y, vx, vy] = [self.x, self.y, self.vx, self.vy].map(f32::to_bits);
        let counters = [self.heading as u8, self.form as u8, self.immunity, self.boost];
        [x, y, vx, vy, u32::from_le_bytes(flags.map(u8::from)), u32::from_le_bytes(counters)]
    }

    pub(super) fn mover(&self) -> Mover {
        Mover { x: self.x, y: self.y, height: self.height, role: Role::Player }
    }

    fn steer(&mut self, buttons: Buttons) {
        let push = if buttons.has(Buttons::SPEED) { RUN_PUSH } else { WALK_PUSH };
        if buttons.has(Buttons::LEFT) {
            (self.vx, self.heading) = (self.vx - push, -1);
        }
        if buttons.has(Buttons::RIGHT) {
            (self.vx, self.heading) = (self.vx + push, 1);
        }
    }
}

/// The columns and rows that a player's box overlaps, for the traps and goals of `.grid` levels.
pub(crate) fn overlapped_cells(x: f32, y: f32, height: f32) -> [RangeInclusive<i32>; 2] {
    let cell = |pixels: f32| (pixels / TILE).floor() as i32;
    [cell(x - HALF_WIDTH)..=cell(x + HALF_WIDTH), cell(y - height)..=cell(y)]
}

impl Tick<'_> {
    pub fn move_player(&mut self, buttons: Buttons) {
        let player = &mut self.state.player;
        player.immunity = player.immunity.saturating_sub(1);
        player.was_grounded = player.grounded;
        let large = player.form != Form::Small;
        if player.grounded {
            player.ducking = large && buttons.has(Buttons::DOWN);
        }
        player.height = if large && !player.ducking { TALL } else { SHORT };
        if player.vx.abs() > DRIFT {
            player.heading = if player.vx > 0.0 { 1 } else { -1 };
        }
        self.jump(buttons.has(Buttons::JUMP));
        if !self.state.player.ducking {
            self.state.player.steer(buttons);
        }
        self.fire(buttons.has(Buttons::SPEED));
        let player = &mut self.state.player;
        player.jump_ready = player.grounded && !buttons.has(Buttons::JUMP);
        if player.vx.abs() < DEAD_ZONE {
            player.vx = 0.0;
        }

        player.grounded = false;
        let (mut mover, vx) = (player.mover(), player.vx);
        if self.sweep_sideways(&mut mover, vx) {
            self.state.player.vx = 0.0;
        }
        self.state.player.x = mover.x;
        self.sweep_player_vertically(self.state.player.vy);
        self.meet_level_ends();

        let player = &mut self.state.player;
        player.vx *= FRICTION;
        player.vy *= PLAYER_GRAVITY.drag;
        if !player.grounded {
            player.vy += PLAYER_GRAVITY.pull;
        }
    }

    pub fn sweep_player_vertically(&mut self, distance: f32) {
        let mut mover = self.state.player.mover();
        let stopped = self.sweep_vertically(&mut mover, distance);
        let player = &mut self.state.player;
        player.y = mover.y;
        if stopped && distance < 0.0 {
            (player.vy, player.boost) = (0.0, 0);
        } else if stopped {
            player.grounded = true;
        }
    }

    fn jump(&mut self, held: bool) {
        let player = &mut self.state.player;
        if !held {
            player.boost = 0;
        } else if player.grounded && player.jump_ready {
            player.boost = JUMP_BOOST;
            player.vy = f32::from(JUMP_BOOST) * LIFT;
            player.grounded = false;
            self.state.score.jumps += 1;
            let mover = player.mover();
            self.probe_head(&mover, mover.y - 4.0);
        } else if player.boost > 0 {
            player.vy = f32::from(player.boost) * LIFT;
            player.boost -= 1;
        }
    }

    fn fire(&mut self, held: bool) {
        let Player { x, y, heading, form, fire_ready, .. } = self.state.player;
        if form == Form::Fire && held && fire_ready && self.fireballs < MAX_FIREBALLS {
            let mut ball =
                Body::new(Kind::Fireball, [x + 6.0 * f32::from(heading), y - 20.0], heading);
            ball.vy = 4.0;
            self.create(ball);
        }
        self.state.player.fire_ready = !held;
    }

    fn meet_level_ends(&mut self) {
        let (map, player) = (self.map, &mut self.state.player);
        let [left, right] = side_limits(map);
        let past_right = player.x > right;
        if player.x < left || past_right {
            (player.x, player.vx) = (player.x.clamp(left, right), 0.0);
        }
        if !map.is_grid() {
            if past_right {
                self.state.outcome = Outcome::Win;
            }
            return;
        }
        let [columns, rows] = overlapped_cells(player.x, player.y, player.height);
        let overlaps = |wanted| {
            columns.clone().any(|column| rows.clone().any(|row| map.tile([column, row]) == wanted))
        };
        if overlaps(Tile::Trap) {
            self.state.outcome = Outcome::Lose;
        } else if overlaps(Tile::Goal) {
            self.state.outcome = Outcome::Win;
        }
    }
}
