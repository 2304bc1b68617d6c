//! One tick of the player, for a whole box of states and every choice of buttons.

use super::motion::by_columns;
use super::span::Span;
use super::table::{Actor, CONTACT, States, cells};
use super::{Analysis, flight_stage, grounded_speeds};
use crate::level::{Tile, cell_of};
use crate::sim::overlapped_cells;
use crate::sim::physics::*;

/// On the ground for two ticks or more, so that a jump may start.
pub const STANDING: usize = 0;
/// On the ground since this tick.
pub const LANDED: usize = 1;
/// The lane of the greatest boost. Each later lane has one less, down to free flight.
const BOOSTING: usize = 2;
pub const FLYING: usize = BOOSTING + BOUNCE_BOOST as usize;

/// More than the rounding of a difference between positions, in the widest level.
pub const SLACK: f32 = 0.05;

pub fn air_lane(boost: u8, vy: Span) -> usize {
    if boost > 0 { FLYING - usize::from(boost) } else { FLYING + flight_stage(PLAYER_GRAVITY, vy) }
}

impl Analysis<'_> {
    pub(super) fn advance_player(&mut self, actor: Actor, lane: usize, states: States) {
        if self.has_stompable && lane != STANDING && states.vy.hi > 0.0 {
            self.table.add(actor, CONTACT, States { vy: Span::point(0.0), ..states });
        }
        self.change_height(actor, lane, states);
        let Some(y) = states.y.at_most(self.map.abyss()) else { return };
        let from = States { y, ..states };
        if lane == STANDING {
            self.head_check(actor, &from);
        }
        // A change of form freezes the game, and the button can be let go unnoticed meanwhile.
        let longest = if self.may_be_large { u32::MAX } else { self.question.longest_jump() };
        // What holding the jump button does, as the lift now and the boost left afterwards.
        let held = match lane {
            STANDING => Some((JUMP_BOOST, JUMP_BOOST)),
            BOOSTING..FLYING => Some((FLYING - lane) as u8)
                .filter(|boost| u32::from(BOUNCE_BOOST - boost) < longest)
                .map(|boost| (boost, boost - 1)),
            _ => None,
        };
        let landing = if lane <= LANDED { STANDING } else { LANDED };
        let speed = if self.question.no_running { TOP_SPEED / 2.0 } else { TOP_SPEED };
        let mut ends = std::mem::take(&mut self.ends);
        self.sideways(actor, &from, speed, false, &mut ends);
        for &(x, y) in &ends {
            self.fly(actor, States { x, y, vy: from.vy }, 0, landing);
            if let Some((lift, boost)) = held {
                self.fly(
                    actor,
                    States { x, y, vy: Span::point(f32::from(lift) * LIFT) },
                    boost,
                    landing,
                );
            }
        }
        self.ends = ends;
    }

    /// Crouching, standing up, growing and shrinking, which take effect before the next move.
    fn change_height(&mut self, actor: Actor, lane: usize, states: States) {
        let grounded = lane <= LANDED;
        if actor == Actor::Tall {
            if grounded || self.may_shrink {
                self.table.add(Actor::Short, lane, states);
            }
            return;
        }
        let grows = self.facts([cell_of(states.x.lo), cell_of(states.y.lo)]).growth;
        if grows && !std::mem::replace(&mut self.may_be_large, true) {
            (0..self.table.entries.len()).for_each(|id| self.table.enqueue(id));
        }
        if grows || grounded && self.may_be_large {
            self.table.add(Actor::Tall, lane, states);
        }
    }

    /// The vertical half of a move.
    fn fly(&mut self, actor: Actor, from: States, boost: u8, landing: usize) {
        let vy = from.vy.map(|vy| PLAYER_GRAVITY.airborne(vy));
        let lane = air_lane(boost, vy);
        if let Some(y) = self.open_move(actor, &from) {
            return self.end_move(actor, lane, States { x: from.x, y, vy });
        }
        let dropped = Span::point(PLAYER_GRAVITY.airborne(0.0));
        for (columns, x) in by_columns(from.x) {
            let swept = self.vertical(actor, columns, from.y, from.vy);
            for (heights, lane, vy) in [
                (swept.free, lane, vy),
                (swept.bumped, air_lane(0, dropped), dropped),
                (swept.landed, landing, grounded_speeds(PLAYER_GRAVITY)),
            ] {
                heights.iter().for_each(|y| self.end_move(actor, lane, States { x, y, vy }));
            }
        }
    }

    /// The level's ends, traps and goals.
    fn end_move(&mut self, actor: Actor, lane: usize, mut states: States) {
        let [left, right] = side_limits(self.map);
        self.finished |= states.x.hi > right && !self.map.is_grid();
        states.x = states.x.map(|x| x.clamp(left, right));
        self.extent = self.extent.hull(states.x);
        if !self.map.is_grid() {
            return self.table.add(actor, lane, states);
        }
        // Each sum rises by a step whenever the first or last cell overlapped changes.
        let overlap = |x, y| overlapped_cells(x, y, actor.height());
        let ends = |x, y, axis: usize| overlap(x, y)[axis].start() + overlap(x, y)[axis].end();
        for (_, x) in states.x.split(0.0, |x| ends(x, 0.0, 0)) {
            for (_, y) in states.y.split(0.0, |y| ends(0.0, y, 1)) {
                let [columns, rows] = overlap(x.lo, y.lo).map(|all| *all.start()..all.end() + 1);
                let map = self.map;
                let has =
                    |tile| cells(columns.clone(), rows.clone()).any(|at| map.tile(at) == tile);
                if !has(Tile::Trap) {
                    self.finished |= has(Tile::Goal);
                    self.table.add(actor, lane, States { x, y, vy: states.vy });
                }
            }
        }
    }

    /// Bounces a box of falling players off every body that may be under them.
    pub(super) fn stomp(&mut self, actor: Actor, player: States) {
        use Actor::*;
        for prey in [Blob, WingedBlob, Snail, WingedSnail, Shell, Bullet] {
            let reach = if matches!(prey, Shell | Bullet) { 16.0 } else { 12.0 } + SLACK;
            let depth = Span::new(0.0, prey.height() + SLACK);
            let (x, y) = (player.x.widened(reach), player.y.plus(depth));
            let near = cells(x.cell_range(), y.cell_range());
            let bodies: Vec<_> =
                near.flat_map(|cell| self.table.boxes(cell, prey, CONTACT)).collect();
            for body in bodies {
                let Some((x, y)) = body.x.meet(x).zip(body.y.meet(y)) else { continue };
                self.leave_remains(prey, x, y);
                let touching = player.x.meet(body.x.widened(reach + SLACK));
                let above = player.y.meet(body.y.plus(Span::new(-depth.hi - SLACK, 0.0)));
                if let Some((x, y)) = touching.zip(above) {
                    self.bounce(
                        actor,
                        x,
                        y,
                        body.y.map(|y| y - prey.height() / 2.0),
                        prey.height(),
                    );
                }
            }
        }
    }

    fn bounce(&mut self, actor: Actor, x: Span, y: Span, target: Span, prey_height: f32) {
        let limit = Span::point(0.0).widened(prey_height / 2.0 + SLACK);
        let Some(distance) = target.plus(y.negated()).meet(limit) else { return };
        let vy = Span::point(f32::from(BOUNCE_BOOST) * LIFT);
        for (columns, x) in by_columns(x) {
            let swept = self.vertical(actor, columns, y, distance);
            let arrived = swept.free.iter().filter_map(|y| y.meet(target.widened(SLACK)));
            for y in arrived.chain(swept.bumped.iter()).chain(swept.landed.iter()) {
                self.table.add(actor, BOOSTING, States { x, y, vy });
            }
        }
    }
}
