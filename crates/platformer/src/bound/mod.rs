//! A bound on everything that the player could ever do: an abstract interpretation of the rules.
//!
//! Boxes of states are advanced by one tick, for every choice of buttons at once, until none
//! grows. Heights and vertical speeds follow the rules exactly. Time, sideways inertia and harm
//! are left out, which only adds runs. `docs/platformer-proofs.md` has the whole argument.

mod bodies;
mod motion;
mod obstacle;
mod player;
mod span;
mod table;
#[cfg(test)]
mod tests;

pub use obstacle::Obstacle;

use self::motion::Facts;
use self::span::Span;
use self::table::{Actor, CONTACT, States, Table};
use crate::budget::{Budget, Meter};
use crate::level::{Cell, Kind, Level, Map, cell_of};
use crate::question::Question;
use crate::sim::Form;
use crate::sim::physics::Gravity;

/// Boxes per cell and lane: few for speed, and more for a second, tighter try.
pub(crate) const COARSE: usize = 3;
pub(crate) const FINE: usize = 12;

/// The vertical speed at which the first stage of free flight ends.
const FIRST_STAGE_END: f32 = -9.5;
/// The speed above which, as a share of the fastest, all falls share one lane.
const TERMINAL_SHARE: f32 = 0.65;

/// How many ticks of free flight it takes to slow from the fastest rise to these speeds.
/// Each tick moves a box on by one stage, so that early and late parts of a jump never merge.
fn flight_stage(gravity: Gravity, vy: Span) -> usize {
    let mut stage_speed = FIRST_STAGE_END;
    let speed = vy.lo.min(TERMINAL_SHARE * gravity.terminal());
    let mut stage = 0;
    while stage_speed <= speed {
        stage_speed = gravity.airborne(stage_speed);
        stage += 1;
    }
    stage
}

/// A body keeps its downward speed on the ground, where it shrinks but never reaches zero.
fn grounded_speeds(gravity: Gravity) -> Span {
    Span::new(0f32.next_up(), gravity.terminal())
}

pub(crate) struct Analysis<'a> {
    map: &'a Map,
    question: &'a Question,
    table: Table<'a>,
    facts: Vec<Facts>,
    /// Every x that the player may have.
    extent: Span,
    may_be_large: bool,
    may_be_small: bool,
    may_shrink: bool,
    has_stompable: bool,
    has_wary: bool,
    /// Whether the bound holds a win.
    pub finished: bool,
    /// Room for the results of a sideways sweep.
    ends: Vec<(Span, Span)>,
}

impl<'a> Analysis<'a> {
    /// Computes the bound, or unless `whole` only until it holds a win. `None` if out of budget.
    pub fn run(
        map: &'a Map,
        question: &'a Question,
        detail: usize,
        whole: bool,
        meter: &mut Meter,
    ) -> Option<Self> {
        if Table::least_bytes(map) > meter.room() {
            return None;
        }
        let mut analysis = Self::new(map, question, detail);
        loop {
            let Some(entry) = analysis.table.pop().or_else(|| {
                analysis.spawn();
                analysis.table.pop()
            }) else {
                return Some(analysis);
            };
            if !meter.spend() || analysis.table.bytes() > meter.room() {
                return None;
            }
            let (actor, lane, states) = (entry.actor, usize::from(entry.lane), entry.states);
            match (actor.is_player(), lane) {
                (true, CONTACT) => analysis.stomp(actor, states),
                (true, _) => analysis.advance_player(actor, lane, states),
                (false, CONTACT) => analysis.announce(actor, states),
                (false, _) => analysis.advance_body(actor, lane, states),
            }
            if analysis.finished && !whole {
                return Some(analysis);
            }
        }
    }

    fn new(map: &'a Map, question: &'a Question, detail: usize) -> Self {
        let large = question.mode != Form::Small;
        let start = States::at(map.start_point(), 0.0);
        let mut table = Table::new(map, detail);
        table.add(
            if large { Actor::Tall } else { Actor::Short },
            player::air_lane(0, start.vy),
            start,
        );
        let may_shrink = !map.markers.is_empty() && !question.no_harm;
        Self {
            map,
            question,
            facts: vec![Facts::default(); table.cell_count()],
            table,
            extent: start.x,
            may_be_large: large,
            may_be_small: !large || may_shrink,
            may_shrink,
            has_stompable: map.markers.iter().any(|m| bodies::actor_of(m.kind, m.winged).is_some()),
            has_wary: map.markers.iter().any(|marker| marker.kind == Kind::WarySnail),
            finished: false,
            ends: Vec::new(),
        }
    }

    /// The cell of each of the player's boxes, with its lane.
    fn player_cells(&self) -> impl Iterator<Item = (Cell, usize)> {
        let entries = self.table.entries.iter().filter(|entry| entry.actor.is_player());
        entries.map(|entry| {
            ([cell_of(entry.states.x.lo), cell_of(entry.states.y.lo)], usize::from(entry.lane))
        })
    }
}

/// The cells in which the player's feet may ever be. No run leaves them, though some of them may
/// be out of every run's reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    width: usize,
    cells: Vec<bool>,
}

impl Reach {
    /// Whether the player may get to a cell of the level.
    pub fn contains(&self, [column, row]: Cell) -> bool {
        let (column, row) = (column as usize, row as usize);
        column < self.width
            && row < self.cells.len() / self.width
            && self.cells[row * self.width + column]
    }
}

/// The area that the player may reach, or `None` if the budget runs out first.
pub fn reach(level: &Level, question: &Question, budget: &Budget) -> Option<Reach> {
    let (map, mut meter) = (&*level.map, Meter::new(budget));
    let analysis = Analysis::run(map, question, COARSE, true, &mut meter)?;
    let mut cells = vec![false; level.width() * level.height()];
    for ([column, row], _) in analysis.player_cells().filter(|(cell, _)| map.contains(*cell)) {
        cells[(row * map.width + column) as usize] = true;
    }
    Some(Reach { width: level.width(), cells })
}
