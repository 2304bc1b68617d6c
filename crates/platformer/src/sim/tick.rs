//! The phases of a tick, the camera and spawning.

use super::physics::{MARGIN, VIEW, camera, edge};
use super::{Body, Buttons, Outcome, State};
use crate::level::{Kind, Map, feet};

/// Cannons fire on the ticks that are multiples of this.
pub(super) const CANNON_PERIOD: u32 = 100;
/// An enemy that leaves play below this counts as killed, whatever the level's height.
const KILL_DEPTH: f32 = 288.0;

/// The first and last columns and rows in which markers are live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    columns: [i16; 2],
    rows: [i16; 2],
}

impl Area {
    pub const EMPTY: Self = Self { columns: [0, -1], rows: [0, -1] };

    pub fn edges(self) -> [i16; 4] {
        [self.columns[0], self.columns[1], self.rows[0], self.rows[1]]
    }
}

fn within([first, last]: [i16; 2], at: i32) -> bool {
    i32::from(first) <= at && at <= i32::from(last)
}

/// The active cells along an axis, for a camera whose near edge is at `near`.
fn active(near: f32) -> [i16; 2] {
    [(near as i32 / 16 - 1) as i16, ((near + VIEW) as i32 / 16 + 1) as i16]
}

/// The first and last active columns for a player at `x`. Both rise with `x`.
pub(crate) fn active_columns(map: &Map, x: f32) -> [i32; 2] {
    active(camera(x, map.width)).map(i32::from)
}

/// Whether a row is active wherever the camera is.
pub(crate) fn is_row_always_active(map: &Map, row: i32) -> bool {
    [0.0, map.abyss()].into_iter().all(|y| within(active(camera(y, map.height)), row))
}

/// One tick in progress.
pub(super) struct Tick<'a> {
    pub map: &'a Map,
    pub state: &'a mut State,
    /// How many bodies are on the roster. Those after them were created during this tick.
    pub roster: usize,
    pub fireballs: u32,
    /// Whether any body has been removed.
    pub removals: bool,
    /// Whether any shell or fireball may attack.
    pub attackers: bool,
}

impl<'a> Tick<'a> {
    pub fn new(map: &'a Map, state: &'a mut State) -> Self {
        let roster = state.bodies.len();
        Self { map, state, roster, fireballs: 0, removals: false, attackers: false }
    }

    pub fn run(mut self, buttons: Buttons) {
        self.state.tick += 1;
        let left = camera(self.state.player.x, self.map.width);
        let top = camera(self.state.player.y, self.map.height);
        self.cull(left);
        self.spawn(Area { columns: active(left), rows: active(top) });
        for index in 0..self.roster {
            if !self.state.bodies[index].removed {
                self.move_body(index);
            }
        }
        if self.is_alive() {
            self.move_player(buttons);
        }
        self.touch_player();
        if self.attackers {
            self.attack();
        }
        let bodies = &mut self.state.bodies;
        if bodies.len() > self.roster {
            bodies.rotate_left(self.roster);
        }
        if self.removals {
            bodies.retain(|body| !body.removed);
        }
    }

    pub fn is_alive(&self) -> bool {
        self.state.outcome != Outcome::Lose
    }

    pub fn remove(&mut self, index: usize) {
        self.state.bodies[index].removed = true;
        self.removals = true;
    }

    /// Adds a body, which moves once at once.
    pub fn create(&mut self, body: Body) {
        self.state.bodies.push(body);
        self.move_body(self.state.bodies.len() - 1);
    }

    fn cull(&mut self, left: f32) {
        let abyss = self.map.abyss();
        if self.state.player.y > abyss {
            self.state.outcome = Outcome::Lose;
        }
        for body in &mut self.state.bodies {
            if body.x < left - MARGIN || body.x > (left + VIEW) + MARGIN || body.y > abyss {
                body.removed = true;
                self.removals = true;
                let enemy =
                    body.kind.is_walker() || matches!(body.kind, Kind::Plant | Kind::Bullet);
                self.state.score.kills += u32::from(enemy && body.y > KILL_DEPTH);
            } else if body.kind == Kind::Fireball {
                self.fireballs += 1;
            }
        }
    }

    fn spawn(&mut self, area: Area) {
        let before = std::mem::replace(&mut self.state.area, area);
        let firing = self.state.tick.is_multiple_of(CANNON_PERIOD);
        if area == before && !firing {
            return;
        }
        let (map, [mut first, mut last]) = (self.map, area.columns);
        // Only the columns that have just come into view can have anything to do.
        if area.rows == before.rows && !firing {
            if within(before.columns, first.into()) {
                first = before.columns[1] + 1;
            } else if within(before.columns, last.into()) {
                last = before.columns[0] - 1;
            }
        }
        for column in i32::from(first)..=i32::from(last) {
            let was_active = within(before.columns, column);
            for index in map.markers_in(column) {
                let marker = map.markers[index];
                let row = marker.cell[1];
                let entering = !(was_active && within(before.rows, row));
                if !within(area.rows, row) {
                } else if marker.kind == Kind::Bullet {
                    let side = self.side(column);
                    if firing && side != 0 {
                        let [x, y] = feet([column, row]);
                        self.create(Body::new(Kind::Bullet, [x + 8.0 * f32::from(side), y], side));
                    }
                } else if entering && marker.cell[0] == column && !self.is_out(index) {
                    self.create(Body::from_marker(marker, index, self.side(column)));
                }
            }
        }
    }

    /// Whether a marker already has its body, or has lost it for good.
    fn is_out(&self, index: usize) -> bool {
        let marker = self.map.markers[index];
        self.state.bodies.iter().any(|body| body.marker == index as u32)
            || marker.kind == Kind::Sentry && self.state.changes.has(self.map.slot(marker.cell))
    }

    /// The heading from a column towards the player, or 0 if they are close.
    fn side(&self, column: i32) -> i8 {
        let (middle, x) = (edge(column) + 8.0, self.state.player.x);
        i8::from(middle < x - 16.0) - i8::from(middle > x + 16.0)
    }
}
