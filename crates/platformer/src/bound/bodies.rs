//! Where the bodies that can help the player may ever be: those to bounce off, and power-ups.

use super::motion::by_columns;
use super::player::SLACK;
use super::span::Span;
use super::table::{Actor, CONTACT, States, cells};
use super::{Analysis, flight_stage, grounded_speeds};
use crate::level::{Cell, Kind, Marker, Probe, TILE, feet};
use crate::sim::physics::*;
use crate::sim::{active_columns, is_row_always_active};

const GROUNDED: usize = 0;
/// The lanes of bullets.
const LEFTWARDS: usize = 0;
const RIGHTWARDS: usize = 1;
/// Walkers on the ground are let go faster than they can, which crosses a floor in fewer rounds.
const STRIDE: f32 = 4.0;

/// How far the player is, at least, from the middle of a column that is not active.
const OUT_OF_VIEW: f32 = VIEW / 2.0 + 1.5 * TILE;

fn gravity(actor: Actor) -> Gravity {
    if actor.is_winged() { WING_GRAVITY } else { BODY_GRAVITY }
}

/// The actor that stands for a kind of body. The other kinds can only hinder the player.
pub fn actor_of(kind: Kind, winged: bool) -> Option<Actor> {
    match (kind, winged) {
        (Kind::Blob | Kind::Sentry, false) => Some(Actor::Blob),
        (Kind::Blob, true) => Some(Actor::WingedBlob),
        (Kind::Snail | Kind::WarySnail, false) => Some(Actor::Snail),
        (Kind::Snail | Kind::WarySnail, true) => Some(Actor::WingedSnail),
        (Kind::Shell, _) => Some(Actor::Shell),
        (Kind::Bullet, _) => Some(Actor::Bullet),
        (Kind::Berry | Kind::Ember, _) => Some(Actor::Berry),
        _ => None,
    }
}

impl Analysis<'_> {
    /// Lets in the enemies of every marker that the camera may have come near.
    pub(super) fn spawn(&mut self) {
        let map = self.map;
        let first = active_columns(map, self.extent.lo)[0];
        let last = active_columns(map, self.extent.hi)[1];
        for &marker in &map.markers[map.markers_in(first).start..map.markers_in(last).end] {
            let at = States::at(feet(marker.cell), 0.0);
            match (marker.kind, actor_of(marker.kind, marker.winged)) {
                (Kind::Bullet, _) => self.fire(marker),
                (Kind::Sentry, _) => self.table.add(Actor::Blob, CONTACT, at),
                (_, Some(actor)) => self.let_in(actor, marker),
                (_, None) => {}
            }
        }
    }

    /// Adds a new walker, but skips the part of its way that is over before the player can get there.
    ///
    /// A marker that the camera comes upon from the side was out of view a tick earlier, so the
    /// player was then more than `OUT_OF_VIEW` away. Only a stop against a tile moves the player
    /// faster than top speed, and two ticks later the loss of speed has more than paid for it.
    fn let_in(&mut self, actor: Actor, marker: Marker) {
        let [column, row] = marker.cell;
        let (spawned, [start, _]) = (States::at(feet(marker.cell), 0.0), self.map.start_point());
        if !is_row_always_active(self.map, row) {
            return self.add_body(actor, false, spawned);
        }
        let [first, last] = active_columns(self.map, start);
        if (first..=last).contains(&column) {
            let heading = if spawned.x.lo > start + TILE { -1.0 } else { 1.0 };
            // The player can't move on the first tick.
            self.follow(actor, marker, heading, (spawned.x.lo - start).abs() + TOP_SPEED);
        }
        if column > active_columns(self.map, self.extent.lo)[1] {
            self.follow(actor, marker, -1.0, OUT_OF_VIEW - TOP_SPEED);
        }
        if column < active_columns(self.map, self.extent.hi)[0] {
            self.follow(actor, marker, 1.0, OUT_OF_VIEW - TOP_SPEED);
        }
    }

    /// Follows a new walker until a player who is `distance` away could have come up to it.
    fn follow(&mut self, actor: Actor, marker: Marker, heading: f32, distance: f32) {
        let mut lead = distance - marker.kind.reach() - SLACK;
        let mut futures = vec![(false, States::at(feet(marker.cell), 0.0))];
        while !futures.is_empty() {
            for (grounded, at) in std::mem::take(&mut futures) {
                // All that a player who touched it now could have probed in the last two ticks.
                let (x, y) =
                    (at.x.widened(4.0 * TILE), at.y.plus(Span::new(-6.0 * TILE, 3.0 * TILE)));
                let untouched = lead >= TILE || lead >= 0.0 && self.is_clear(x, y, Probe::Upward);
                let x = at.x.map(|x| x + heading * WALKER_SPEED);
                let body = at.y.plus(Span::new(-actor.height(), 0.0));
                let may_turn = grounded && marker.kind == Kind::WarySnail
                    || !self.is_clear(x.widened(HALF_WIDTH), body, Probe::Plain);
                if untouched && !may_turn {
                    self.fall(actor, States { x, ..at }, |_, grounded, at| {
                        futures.push((grounded, at))
                    });
                } else {
                    self.add_body(actor, grounded, at);
                }
            }
            lead -= TOP_SPEED + WALKER_SPEED + SLACK;
        }
    }

    /// A cannon fires towards the player. One in an edge column also fires from beyond the edge.
    fn fire(&mut self, muzzle: Marker) {
        let mut at = States::at(feet(muzzle.cell), 0.0);
        let on_edge = muzzle.cell[0] == 0 || muzzle.cell[0] == self.map.width - 1;
        if on_edge {
            at.x = self.living_room();
        }
        if at.x.hi > self.extent.lo {
            self.table.add(Actor::Bullet, LEFTWARDS, at);
        }
        if at.x.lo < self.extent.hi {
            self.table.add(Actor::Bullet, RIGHTWARDS, at);
        }
    }

    /// The x outside which a body is removed before it moves, wherever the camera is.
    fn living_room(&self) -> Span {
        Span::new(-MARGIN, edge(self.map.width).max(VIEW) + MARGIN)
    }

    fn add_airborne(&mut self, actor: Actor, states: States) {
        self.table.add(actor, 1 + flight_stage(gravity(actor), states.vy), states);
    }

    /// A power-up rises out of its block, and may then walk. It may be jolted as it rises.
    pub(super) fn release_power_up(&mut self, [column, row]: Cell) {
        let mut item = States::at([edge(column) + 9.0, edge(row) - 1.0], 0.0);
        self.add_airborne(Actor::Berry, item);
        if self.map.tile([column, row + 1]).reacts() || row <= 0 {
            self.add_airborne(Actor::Berry, States { vy: Span::point(HOP), ..item });
        }
        item.y.hi = edge(row) + 8.0;
        self.table.add(Actor::Berry, CONTACT, item);
    }

    /// What a stomp leaves behind.
    pub(super) fn leave_remains(&mut self, prey: Actor, x: Span, y: Span) {
        let (actor, vy) = match prey {
            Actor::WingedBlob => (Actor::Blob, 0.0),
            Actor::WingedSnail => (Actor::Snail, 0.0),
            Actor::Snail => (Actor::Shell, SHELL_POP),
            _ => return,
        };
        let states = States { x, y, vy: Span::point(vy) };
        self.add_airborne(actor, states);
        // A wary snail that has just landed is still grounded when it loses its wings.
        if actor == Actor::Snail && self.has_wary {
            let floors =
                y.by_cell(0.0).filter_map(|(row, y)| y.meet(Span::point(edge(row + 1) - 1.0)));
            for y in floors.chain(y.meet(Span::point(-1.0))).chain(y.at_most(-TILE)) {
                self.table.add(actor, GROUNDED, States { y, ..states });
            }
        }
    }

    pub(super) fn advance_body(&mut self, actor: Actor, lane: usize, states: States) {
        self.table.add(actor, CONTACT, States { vy: Span::point(0.0), ..states });
        // A new shell moves once before it can be removed.
        let x = states.x.meet(self.living_room().widened(TILE));
        let Some((x, y)) = x.zip(states.y.at_most(self.map.abyss() + TILE)) else { return };
        let from = States { x, y, vy: states.vy };
        if actor == Actor::Bullet {
            let flight =
                if lane == LEFTWARDS { Span::new(-TILE, 0.0) } else { Span::new(0.0, TILE) };
            return self.table.add(actor, lane, States { x: x.plus(flight), ..from });
        }
        if matches!(actor, Actor::Shell | Actor::Berry) {
            self.jolt(actor, &from);
        }
        let grounded = lane == GROUNDED;
        let speed = match actor {
            Actor::Shell => SHELL_SPEED,
            _ if grounded && !actor.is_winged() => STRIDE,
            _ => WALKER_SPEED,
        };
        let wary = grounded && self.has_wary && matches!(actor, Actor::Snail | Actor::WingedSnail);
        let mut ends = std::mem::take(&mut self.ends);
        self.sideways(actor, &from, speed, wary, &mut ends);
        for &(x, y) in &ends {
            self.fall(actor, States { x, y, vy: from.vy }, |this, grounded, at| {
                this.add_body(actor, grounded, at)
            });
        }
        self.ends = ends;
    }

    /// The vertical half of a move. Reports each box that may follow, and whether it is grounded.
    fn fall(
        &mut self,
        actor: Actor,
        from: States,
        mut report: impl FnMut(&mut Self, bool, States),
    ) {
        let gravity = gravity(actor);
        let vy = from.vy.map(|vy| gravity.airborne(vy));
        if let Some(y) = self.open_move(actor, &from) {
            return report(self, false, States { x: from.x, y, vy });
        }
        let dropped = Span::point(gravity.airborne(0.0));
        let slowed = from.vy.map(|vy| vy.max(0f32.next_up()) * gravity.drag);
        let resting = if actor.is_winged() { Span::point(HOP) } else { slowed };
        for (columns, x) in by_columns(from.x) {
            let swept = self.vertical(actor, columns, from.y, from.vy);
            for (heights, grounded, vy) in [
                (swept.free, false, vy),
                (swept.bumped, false, dropped),
                (swept.landed, true, resting),
            ] {
                heights.iter().for_each(|y| report(self, grounded, States { x, y, vy }));
            }
        }
    }

    fn add_body(&mut self, actor: Actor, grounded: bool, mut states: States) {
        if !grounded {
            return self.add_airborne(actor, states);
        }
        if !actor.is_winged() {
            states.vy = states.vy.hull(grounded_speeds(BODY_GRAVITY));
        }
        self.table.add(actor, GROUNDED, states);
    }

    /// A body just above a struck tile is thrown up. A shell may do that to itself in mid-move.
    fn jolt(&mut self, actor: Actor, from: &States) {
        let reach = HALF_WIDTH + SLACK + if actor == Actor::Shell { PIECE } else { 0.0 };
        for (row, y) in from.y.by_cell(-1.0) {
            let columns = from.x.widened(reach).cell_range();
            // Left of the level, a cell's number is one more than that of the tile drawn there.
            for column in columns.start - 1..columns.end {
                let over = Span::new(edge(column), edge(column + 1)).widened(reach);
                if let Some(x) = from.x.meet(over).filter(|_| self.facts([column, row + 1]).struck)
                {
                    self.add_airborne(actor, States { x, y, vy: Span::point(HOP) });
                }
            }
        }
    }

    pub(super) fn wake_jolted(&mut self, cell: Cell) {
        for actor in [Actor::Shell, Actor::Berry] {
            (0..CONTACT).for_each(|lane| self.table.wake_lane(cell, actor, lane));
        }
    }

    /// Tells the player's boxes nearby that a body may be in a new place.
    pub(super) fn announce(&mut self, actor: Actor, body: States) {
        let columns = body.x.widened(16.0 + 2.0 * SLACK).cell_range();
        if actor != Actor::Berry {
            let rows = body.y.plus(Span::new(-actor.height() - 2.0 * SLACK, 0.0)).cell_range();
            for cell in cells(columns, rows) {
                Actor::PLAYERS.into_iter().for_each(|who| self.table.wake_lane(cell, who, CONTACT));
            }
        } else if self.may_be_small {
            for cell in cells(columns, body.y.widened(SHORT + SLACK).cell_range()) {
                let index = self.table.index(cell);
                if !std::mem::replace(&mut self.facts[index].growth, true) {
                    self.table.wake(cell);
                }
            }
        }
    }
}
