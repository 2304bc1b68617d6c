//! The two-level planner: the cheapest route over cells, then the cheapest buttons along it.

mod arcs;
mod buttons;
mod cells;

use serde::{Deserialize, Serialize};

use crate::budget::{Budget, Meter};
use crate::check::check_with;
use crate::level::{Cell, Level, Tile};
use crate::plan::Planner;
use crate::question::Question;
use crate::sim::{Buttons, Form};

/// What a route over cells pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RouteCosts {
    /// For each column crossed, on foot or in the air.
    pub step: u32,
    /// For each take-off.
    pub jump: u32,
    /// For entering a cell in which an enemy starts.
    pub enemy: u32,
    /// For entering a trap.
    pub trap: u32,
    /// Taken off for each loose coin, once.
    pub coin: u32,
}

impl Default for RouteCosts {
    fn default() -> Self {
        Self { step: 1, jump: 2, enemy: 100, trap: 1000, coin: 5 }
    }
}

/// What the buttons along a route pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ButtonCosts {
    /// For each tick.
    pub run: i32,
    /// For a jump whose button is held for up to three ticks.
    pub short_jump: i32,
    /// For a jump whose button is held for longer.
    pub long_jump: i32,
    /// For each stomp or hit.
    pub enemy: i32,
    /// For each coin. Negative is a reward.
    pub coin: i32,
}

impl Default for ButtonCosts {
    fn default() -> Self {
        Self { run: 1, short_jump: 2, long_jump: 3, enemy: 50, coin: -3 }
    }
}

/// The settings of [`route`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RouteOptions {
    /// The starting form.
    pub mode: Form,
    /// The time limit in seconds, or 0 for none.
    pub timer_seconds: u32,
    /// Of the first level of planning.
    pub cells: RouteCosts,
    /// Of the second.
    pub buttons: ButtonCosts,
}

/// A route and the buttons that follow it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Route {
    /// Every cell passed, from the start to the finish. `None` if walking and jumping don't get
    /// there, though a trick that [`check`](crate::check) knows might.
    pub route: Option<Vec<Cell>>,
    /// The cost of the route, less its bonus.
    pub cost: Option<i64>,
    /// A winning run. `None` if the route can't be survived.
    pub actions: Option<Vec<Buttons>>,
    /// The cost of the run. `None` if it had to leave the route to win.
    pub action_cost: Option<i64>,
    /// Whether the budget ran out, so that a `None` above proves nothing.
    pub out_of_budget: bool,
}

/// Plans the cheapest route and its buttons.
///
/// Without the coin bonus the route is the cheapest there is, over steps, drops and a fixed set
/// of jumps. With it, the route is the best found.
pub fn route(level: &Level, options: &RouteOptions, budget: &Budget) -> Route {
    let (map, mut meter) = (&*level.map, Meter::new(budget));
    let Some((legs, cost)) = cells::cheapest(map, &options.cells, &mut meter) else {
        return Route { out_of_budget: meter.is_spent(), ..Route::default() };
    };
    let cells: Vec<Cell> = legs.iter().flat_map(|leg| leg.cells.iter().copied()).collect();
    let mut found = Route { cost: Some(cost), ..Route::default() };
    if cells.iter().all(|&cell| map.tile(cell) != Tile::Trap) {
        let RouteOptions { mode, timer_seconds, .. } = *options;
        let question = Question { mode, timer_seconds, ..Question::default() };
        // This takes a moment, and is there to fall back on if the budget runs out below.
        let reserve = Planner::new(map, &question, &mut meter).quick_win();
        match buttons::cheapest(map, &question, &legs, &options.buttons, &mut meter) {
            Some((actions, cost)) => {
                (found.actions, found.action_cost) = (Some(actions), Some(cost))
            }
            None => {
                found.actions = reserve.or_else(|| check_with(map, &question, &mut meter).actions)
            }
        }
        found.out_of_budget = found.actions.is_none() && meter.is_spent();
    }
    Route { route: Some([map.start].into_iter().chain(cells).collect()), ..found }
}

/// Only the cells of [`route`], which is much quicker.
pub fn route_cells(level: &Level, costs: &RouteCosts, budget: &Budget) -> Option<Vec<Cell>> {
    let (legs, _) = cells::cheapest(&level.map, costs, &mut Meter::new(budget))?;
    Some([level.start()].into_iter().chain(legs.into_iter().flat_map(|leg| leg.cells)).collect())
}
