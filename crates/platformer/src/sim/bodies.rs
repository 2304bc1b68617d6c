//! How enemies, shells, items and fireballs move.

use super::physics::*;
use super::sweep::{Mover, Role};
use super::tick::Tick;
use crate::level::{Kind, Marker, feet};

const NO_MARKER: u32 = u32::MAX;
const BULLET_SPEED: f32 = 4.0;
const FIREBALL_SPEED: f32 = 8.0;
/// The moves for which items rise out of their block.
const BERRY_RISE: u8 = 9;
const EMBER_RISE: u8 = 8;
/// A plant rises this far, waits longer than this at each end, and stays down for a player so near.
const PLANT_RISE: f32 = 20.0;
const PLANT_WAIT: u8 = 40;
const PLANT_SHYNESS: i32 = 24;

/// An enemy, shell, item or fireball. Its position is the middle of its feet, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// What it is.
    pub kind: Kind,
    /// From the left edge of the level.
    pub x: f32,
    /// From the top of the level.
    pub y: f32,
    /// -1 for left, 1 for right, and 0 for a resting shell.
    pub heading: i8,
    /// Whether it has wings.
    pub winged: bool,
    pub(crate) vy: f32,
    /// The index of the marker that it came from.
    pub(super) marker: u32,
    pub(super) removed: bool,
    grounded: bool,
    /// An item's moves, or a plant's wait.
    timer: u8,
    /// The heading that a shell resumes.
    pub(super) momentum: i8,
    /// Whether a shell attacks during this tick.
    pub(super) armed: bool,
}

impl Body {
    pub(super) fn new(kind: Kind, [x, y]: [f32; 2], heading: i8) -> Self {
        Self {
            kind,
            x,
            y,
            heading,
            winged: false,
            vy: 0.0,
            marker: NO_MARKER,
            removed: false,
            grounded: false,
            timer: 0,
            momentum: 0,
            armed: false,
        }
    }

    pub(super) fn from_marker(marker: Marker, index: usize, side: i8) -> Self {
        let mut body = Self::new(marker.kind, feet(marker.cell), if side == 0 { 1 } else { side });
        (body.marker, body.winged) = (index as u32, marker.winged);
        if marker.kind == Kind::Plant {
            (body.x, body.y, body.vy) = (body.x + 9.0, plant_home(marker), -1.0);
        }
        body
    }

    pub(super) fn exact_key(&self) -> [u32; 6] {
        let [x, y, vy] = [self.x, self.y, self.vy].map(f32::to_bits);
        let first = [self.kind as u8, self.heading as u8, self.momentum as u8, self.timer];
        let second = u32::from(self.winged) | u32::from(self.grounded) << 1;
        [x, y, vy, self.marker, u32::from_le_bytes(first), second]
    }

    fn mover(&self, role: Role) -> Mover {
        Mover { x: self.x, y: self.y, height: self.kind.height(), role }
    }
}

fn plant_home(marker: Marker) -> f32 {
    edge(marker.cell[1]) + 18.0
}

impl Tick<'_> {
    pub fn move_body(&mut self, index: usize) {
        let body = &mut self.state.bodies[index];
        match body.kind {
            Kind::Sentry => {}
            Kind::Bullet => body.x += BULLET_SPEED * f32::from(body.heading),
            Kind::Ember if body.timer >= EMBER_RISE => {}
            Kind::Berry | Kind::Heart | Kind::Ember if body.timer < BERRY_RISE => {
                body.timer += 1;
                body.y -= 1.0;
            }
            Kind::Plant => self.move_plant(index),
            Kind::Fireball => self.move_fireball(index),
            Kind::Shell => self.move_shell(index),
            Kind::WarySnail if body.grounded => _ = self.walk(index, WALKER_SPEED, Role::Wary),
            _ => _ = self.walk(index, WALKER_SPEED, Role::Plain),
        }
    }

    /// Moves sideways and then falls. Returns whether the body turned round.
    #[inline(always)]
    fn walk(&mut self, index: usize, speed: f32, role: Role) -> bool {
        let body = &self.state.bodies[index];
        let mut mover = body.mover(role);
        let turned = self.sweep_sideways(&mut mover, f32::from(body.heading) * speed);
        self.fall(index, mover);
        let body = &mut self.state.bodies[index];
        if turned {
            body.heading = -body.heading;
        }
        body.vy = match (body.winged, body.grounded) {
            (true, true) => HOP,
            (true, false) => WING_GRAVITY.airborne(body.vy),
            (false, true) => body.vy * BODY_GRAVITY.drag,
            (false, false) => BODY_GRAVITY.airborne(body.vy),
        };
        turned
    }

    /// Sweeps by the body's vertical speed, and stores where the mover ends.
    #[inline(always)]
    fn fall(&mut self, index: usize, mut mover: Mover) {
        let vy = self.state.bodies[index].vy;
        let stopped = self.sweep_vertically(&mut mover, vy);
        let body = &mut self.state.bodies[index];
        (body.x, body.y, body.grounded) = (mover.x, mover.y, stopped && vy > 0.0);
        if stopped && vy < 0.0 {
            body.vy = 0.0;
        }
    }

    fn move_shell(&mut self, index: usize) {
        let shell = &mut self.state.bodies[index];
        if shell.momentum != 0 {
            shell.heading = shell.momentum;
        }
        let heading = shell.heading;
        shell.armed = heading != 0;
        self.attackers |= shell.armed;
        let turned = self.walk(index, SHELL_SPEED, Role::Shell);
        self.state.bodies[index].momentum = if turned { 0 } else { heading };
    }

    fn move_fireball(&mut self, index: usize) {
        let ball = &self.state.bodies[index];
        let mut mover = ball.mover(Role::Plain);
        if self.sweep_sideways(&mut mover, FIREBALL_SPEED * f32::from(ball.heading)) {
            return self.remove(index);
        }
        self.fall(index, mover);
        let ball = &mut self.state.bodies[index];
        let gravity = FIREBALL_GRAVITY;
        ball.vy = if ball.grounded { HOP * gravity.drag } else { gravity.airborne(ball.vy) };
        self.attackers = true;
    }

    fn move_plant(&mut self, index: usize) {
        let plant = &mut self.state.bodies[index];
        let home = plant_home(self.map.markers[plant.marker as usize]);
        let rising = plant.vy < 0.0;
        if if rising { home - plant.y > PLANT_RISE } else { plant.y >= home } {
            plant.y = if rising { home - PLANT_RISE } else { home };
            plant.timer = (plant.timer + 1).min(PLANT_WAIT + 1);
            let clear = rising || (self.state.player.x - plant.x).abs() as i32 > PLANT_SHYNESS;
            if plant.timer > PLANT_WAIT && clear {
                (plant.timer, plant.vy) = (0, -plant.vy);
            }
        }
        plant.y += plant.vy;
    }
}
