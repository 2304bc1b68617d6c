//! The second level of planning: dynamic programming over position and velocity, tick by tick.
//!
//! The route is cut into stretches at its waypoints. Each stretch starts from several arrivals
//! of the one before, since the cheapest may be too slow or too fast for what comes next.

use rustc_hash::FxHashMap;

use super::ButtonCosts;
use super::arcs::Leg;
use crate::budget::Meter;
use crate::level::{Cell, Map, TILE, Tile, cell_of, feet};
use crate::plan::aim::{Headlong, travel_ticks};
use crate::question::Question;
use crate::sim::physics::{BOUNCE_BOOST, JUMP_BOOST};
use crate::sim::{Buttons, Form, Outcome, State, overlapped_cells};

/// The most cells of walking between waypoints.
const LONGEST_WALK: usize = 8;
/// The most ticks that a jump button is held for a short jump.
const SHORT_HOLD: u8 = 3;
/// Ticks for which a stretch goes on after its first arrival.
const GRACE: u32 = 6;
/// Waypoints in a row that may prove impossible and be left out.
const MAX_SKIPPED: u32 = 3;

/// How hard to try.
struct Effort {
    /// States kept per cell and tick.
    beam: usize,
    /// Columns to each side of the stretch.
    margin: i32,
    ticks: u32,
}

const EFFORTS: [Effort; 2] =
    [Effort { beam: 2, margin: 1, ticks: 60 }, Effort { beam: 8, margin: 6, ticks: 110 }];

#[derive(Clone, Copy, PartialEq)]
enum Waypoint {
    Coin(Cell),
    Landing(Cell),
    /// To be walked through or jumped over.
    Passing(Cell),
    Finish(Cell),
}

impl Waypoint {
    fn cell(self) -> Cell {
        let (Self::Coin(cell) | Self::Landing(cell) | Self::Passing(cell) | Self::Finish(cell)) =
            self;
        cell
    }

    fn is_reached(self, map: &Map, state: &State) -> bool {
        let player = &state.player;
        let [columns, rows] = overlapped_cells(player.x, player.y, player.height);
        state.outcome == Outcome::Win
            || match self {
                Self::Coin(cell) => state.tile(map, cell) != Tile::Coin,
                Self::Landing([column, row]) => {
                    player.grounded && columns.contains(&column) && *rows.end() == row
                }
                Self::Passing([column, row]) => {
                    columns.contains(&column) && (row - 2..=row).contains(rows.end())
                }
                Self::Finish(_) => false,
            }
    }
}

fn waypoints(map: &Map, legs: &[Leg]) -> Vec<Waypoint> {
    let (mut waypoints, mut walked) = (Vec::new(), 0);
    for leg in legs {
        let coins = leg.cells.iter().filter(|&&cell| map.tile(cell) == Tile::Coin);
        waypoints.extend(coins.map(|&cell| Waypoint::Coin(cell)));
        let end = leg.cells[leg.cells.len() - 1];
        walked += 1;
        if leg.finishes {
            waypoints.push(Waypoint::Finish(end));
        } else if leg.cells.len() > 1 || walked == LONGEST_WALK {
            waypoints.push(if leg.cells.len() > 1 {
                Waypoint::Landing(end)
            } else {
                Waypoint::Passing(end)
            });
            walked = 0;
        }
    }
    if legs.is_empty() { vec![Waypoint::Finish(map.finish)] } else { waypoints }
}

#[derive(Clone)]
struct Label {
    state: State,
    cost: i64,
    /// Its last action, in `Table::links`.
    link: usize,
    /// Ticks since take-off for which the jump button has been held.
    held: u8,
}

struct Table<'a, 'm> {
    map: &'a Map,
    costs: &'a ButtonCosts,
    pits: Headlong<'a>,
    meter: &'a mut Meter<'m>,
    /// Actions, each with the one before it.
    links: Vec<(usize, Buttons)>,
}

/// The cheapest buttons found that follow the legs to a win, and their cost.
pub fn cheapest(
    map: &Map,
    question: &Question,
    legs: &[Leg],
    costs: &ButtonCosts,
    meter: &mut Meter,
) -> Option<(Vec<Buttons>, i64)> {
    let mut table =
        Table { map, costs, pits: Headlong::new(map), meter, links: vec![(0, Buttons::NONE)] };
    let mut arrivals = vec![Label { state: question.start(map), cost: 0, link: 0, held: 0 }];
    let mut skipped = 0;
    for waypoint in waypoints(map, legs) {
        match EFFORTS.iter().find_map(|effort| table.stretch(&arrivals, waypoint, effort)) {
            Some(found) => (arrivals, skipped) = (found, 0),
            None if skipped < MAX_SKIPPED => skipped += 1,
            None => return None,
        }
    }
    let wins = arrivals.iter().filter(|label| label.state.outcome == Outcome::Win);
    let best = wins.min_by_key(|label| label.cost)?;
    let back = std::iter::successors(Some(best.link), |&at| Some(table.links[at].0));
    let mut actions: Vec<_> = back.take_while(|&at| at > 0).map(|at| table.links[at].1).collect();
    actions.reverse();
    Some((actions, best.cost))
}

/// Position and velocity, as finely as the table tells them apart.
fn slot(state: &State) -> [i32; 5] {
    let player = &state.player;
    let stance =
        i32::from(player.boost) * 4 + i32::from(player.can_jump()) * 2 + i32::from(player.grounded);
    [
        (player.x / 3.0) as i32,
        (player.y / 3.0) as i32,
        player.vx.round() as i32,
        (player.vy / 4.0) as i32,
        stance,
    ]
}

impl Table<'_, '_> {
    /// The cheapest arrival at a waypoint for each position and velocity.
    fn stretch(
        &mut self,
        starts: &[Label],
        waypoint: Waypoint,
        effort: &Effort,
    ) -> Option<Vec<Label>> {
        let columns =
            starts.iter().map(|label| cell_of(label.state.player.x)).chain([waypoint.cell()[0]]);
        let window = columns.clone().min()? - effort.margin..=columns.max()? + effort.margin;
        let (mut arrivals, mut layer): (Vec<_>, Vec<_>) =
            starts.iter().cloned().partition(|label| waypoint.is_reached(self.map, &label.state));
        let (mut tick, mut last_tick) = (0, effort.ticks);
        while tick < last_tick && !layer.is_empty() {
            if !arrivals.is_empty() {
                last_tick = last_tick.min(tick + GRACE);
            }
            let mut next = FxHashMap::<[i32; 5], (Label, Buttons)>::default();
            for label in &layer {
                let mut child = label.clone();
                for buttons in choices(&label.state) {
                    let has_room = size_of_val(&self.links[..]) < self.meter.room();
                    (self.meter.spend() && has_room).then_some(())?;
                    self.advance(label, buttons, &mut child);
                    let (state, slot) = (&child.state, slot(&child.state));
                    let alive = state.outcome == Outcome::Win
                        || state.outcome == Outcome::Running && self.pits.can_land(&state.player);
                    let cheaper = next.get(&slot).is_none_or(|(old, _)| child.cost < old.cost);
                    if alive && cheaper && window.contains(&cell_of(state.player.x)) {
                        next.insert(slot, (child.clone(), buttons));
                    }
                }
            }
            layer.clear();
            for (mut label, buttons) in
                self.thinned(next.into_values().collect(), waypoint, effort.beam)
            {
                self.links.push((label.link, buttons));
                label.link = self.links.len() - 1;
                if waypoint.is_reached(self.map, &label.state) {
                    &mut arrivals
                } else {
                    &mut layer
                }
                .push(label);
            }
            tick += 1;
        }
        let kind = |label: &Label| {
            let [x, y, vx, _, stance] = slot(&label.state);
            (label.state.outcome == Outcome::Win, x / 2, y / 3, vx / 2, stance / 8)
        };
        arrivals.sort_by_key(|label| (kind(label), label.cost));
        arrivals.dedup_by_key(|label| kind(label));
        (!arrivals.is_empty()).then_some(arrivals)
    }

    /// Keeps the most promising few in each cell, rising or not.
    fn thinned(
        &self,
        mut labels: Vec<(Label, Buttons)>,
        waypoint: Waypoint,
        beam: usize,
    ) -> Vec<(Label, Buttons)> {
        let [x, _] = feet(waypoint.cell());
        labels.sort_by_cached_key(|(label, _)| {
            let player = &label.state.player;
            let ticks = travel_ticks(player, x - player.x) + player.vy.min(0.0) / 2.0;
            (
                label.cost * 16 + (ticks * 16.0) as i64 * i64::from(self.costs.run.max(1)),
                slot(&label.state),
            )
        });
        let mut counts = FxHashMap::<_, usize>::default();
        labels.retain(|(Label { state, .. }, _)| {
            let player = &state.player;
            let cell = (cell_of(player.x), (player.y / TILE).floor() as i32);
            let stance = (player.can_jump(), player.grounded, player.vx > 0.0);
            let count =
                counts.entry((cell, stance, waypoint.is_reached(self.map, state))).or_default();
            *count += 1;
            *count <= beam
        });
        labels
    }

    /// Makes `child` the label one action after `parent`, except for its link.
    fn advance(&self, parent: &Label, buttons: Buttons, child: &mut Label) {
        child.state.clone_from(&parent.state);
        child.state.step(self.map, buttons);
        let (before, after) = (&parent.state, &child.state);
        let took_off = after.score.jumps > before.score.jumps;
        let pushing = (1..=JUMP_BOOST).contains(&parent.held) && before.player.boost > 0;
        child.held = if took_off || pushing && buttons.has(Buttons::JUMP) {
            parent.held * u8::from(!took_off) + 1
        } else {
            0
        };
        let bounced = after.player.boost == BOUNCE_BOOST && after.tick > before.tick;
        let ButtonCosts { run, short_jump, long_jump, enemy, coin } = *self.costs;
        let lengthened = u32::from(child.held == SHORT_HOLD + 1);
        let price = |count: u32, cost: i32| i64::from(count) * i64::from(cost);
        child.cost = parent.cost
            + price(1, run)
            + (price(took_off.into(), short_jump) + price(lengthened, long_jump)
                - price(lengthened, short_jump))
            + price(u32::from(bounced) + after.score.hits - before.score.hits, enemy)
            + price(after.score.coins - before.score.coins, coin);
    }
}

/// Left, right or neither, crouching if that is possible, and each with and without a jump.
fn choices(state: &State) -> impl Iterator<Item = Buttons> {
    let player = state.player;
    let steering = [
        Buttons::RIGHT | Buttons::SPEED,
        Buttons::LEFT | Buttons::SPEED,
        Buttons::NONE,
        Buttons::DOWN,
    ];
    let steering =
        steering.into_iter().take(3 + usize::from(player.form != Form::Small && player.grounded));
    steering.flat_map(move |buttons| {
        [buttons, buttons | Buttons::JUMP].into_iter().take(1 + usize::from(player.can_jump()))
    })
}
