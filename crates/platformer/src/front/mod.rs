//! The trade-offs between time, coins and hits, by NSGA-II over winning runs.
//!
//! Changing a few buttons of a run almost always loses it. So a child keeps the start of a
//! parent, and the planner plays the rest, by way of a list of coins: the parent's own with some
//! added or dropped, or those of a second parent.

mod nsga;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde::Serialize;

use crate::budget::{Budget, Meter};
use crate::check::{Verdict, check_with};
use crate::level::{Cell, Level, Map, TILE, Tile, cell_of, feet};
use crate::plan::aim::{Aim, Guide, Headlong, WARY, travel_ticks};
use crate::plan::{Cursor, GUIDED, Planner, SPRINT, Style};
use crate::question::Question;
use crate::sim::{Buttons, Outcome, State};

const POPULATION: usize = 24;
/// Evolution ends after so many generations without a better run.
const PATIENCE: u32 = 25;
/// A detour for a coin starts when the run comes this near to it, in pixels.
const DETOUR_RANGE: f32 = 96.0;

/// The search for one coin. It gives up soon, since many can't be had.
const FETCH: Style =
    Style { stride: 2, greed: 2.5, grain: 6.0, crowding: 0.5, thorough: false, patience: 250 };

/// A winning run and its figures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TradeOff {
    /// The number of actions.
    pub ticks: usize,
    /// Coins collected.
    pub coins: u32,
    /// Times harmed.
    pub hits: u32,
    /// The run.
    pub actions: Vec<Buttons>,
}

/// The runs that no other run found beats in all of time, coins and hits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Front {
    /// The fastest first. Empty unless the level is winnable.
    pub front: Vec<TradeOff>,
    /// Whether the level can be won at all.
    pub verdict: Verdict,
    /// How many winning runs were compared.
    pub runs: usize,
}

#[derive(Clone)]
struct Individual {
    run: TradeOff,
    /// The player's feet after each action.
    trail: Vec<[f32; 2]>,
    /// The coins taken, each with the index of the action that took it.
    taken: Vec<(usize, Cell)>,
}

impl Individual {
    fn objectives(&self) -> nsga::Point {
        [self.run.ticks as i64, -i64::from(self.run.coins), self.run.hits.into()]
    }

    fn taken_from(&self, cut: usize) -> impl Iterator<Item = Cell> {
        self.taken.iter().filter(move |(index, _)| *index >= cut).map(|(_, cell)| *cell)
    }
}

/// Evolves the front until the budget is spent or it stops improving.
pub fn front(level: &Level, question: &Question, budget: &Budget, seed: u64) -> Front {
    let (map, mut meter) = (&*level.map, Meter::new(budget));
    let check = check_with(map, question, &mut meter);
    let Some(first) = check.actions.and_then(|actions| evaluate(map, question, actions)) else {
        return Front { front: Vec::new(), verdict: check.verdict, runs: 0 };
    };
    let guide =
        Planner::new(map, question, &mut meter).can_afford_guides().then(|| Guide::new(map, WARY));
    let coins: Vec<_> = map.cells().filter(|&cell| map.tile(cell).holds_coin()).collect();
    let (random, pits) = (Random::seed_from_u64(seed), Headlong::new(map));
    let mut breeder = Breeder { map, question, meter, random, pits, guide, coins };

    let mut best = vec![first.clone()];
    let mut children = breeder.seeds();
    let mut population = vec![first];
    let (mut runs, mut stale) = (1, 0);
    loop {
        runs += children.len();
        stale += 1;
        for child in &children {
            let point = child.objectives();
            if !best
                .iter()
                .any(|old| old.objectives() == point || nsga::dominates(&old.objectives(), &point))
            {
                best.retain(|old| !nsga::dominates(&point, &old.objectives()));
                best.push(child.clone());
                stale = 0;
            }
        }
        if stale > PATIENCE || breeder.meter.is_spent() {
            break;
        }
        children.append(&mut population);
        children.sort_by_key(Individual::objectives);
        children.dedup_by_key(|individual| individual.objectives());
        let points: Vec<_> = children.iter().map(Individual::objectives).collect();
        population =
            nsga::ranked(&points).iter().take(POPULATION).map(|&i| children[i].clone()).collect();
        children = (0..POPULATION).filter_map(|_| breeder.child(&population)).collect();
    }
    best.sort_by_key(Individual::objectives);
    Front { front: best.into_iter().map(|best| best.run).collect(), verdict: check.verdict, runs }
}

/// Replays a run from the start. `None` unless it wins and keeps to the question.
fn evaluate(map: &Map, question: &Question, actions: Vec<Buttons>) -> Option<Individual> {
    let mut state = question.start(map);
    let (mut trail, mut taken) = (Vec::new(), Vec::new());
    for (index, &buttons) in actions.iter().enumerate() {
        let (coins, changes) = (state.score.coins, state.changes.clone());
        state.step(map, buttons);
        let [x, y] = [state.player.x, state.player.y];
        trail.push([x, y]);
        if state.score.coins > coins {
            let near = (-2..=2).flat_map(|right| {
                (-4..=2).map(move |down| [cell_of(x) + right, cell_of(y) + down])
            });
            let coins = near.filter(|&cell| map.contains(cell) && map.tile(cell).holds_coin());
            let new = coins
                .filter(|&cell| state.changes.has(map.slot(cell)) && !changes.has(map.slot(cell)));
            taken.extend(new.map(|cell| (index, cell)));
        }
    }
    let won =
        state.outcome == Outcome::Win && !question.has_failed(&state) && question.permits(&actions);
    let run = TradeOff {
        ticks: actions.len(),
        coins: state.score.coins,
        hits: state.score.hits,
        actions,
    };
    won.then_some(Individual { run, trail, taken })
}

/// To take a coin and be safe afterwards.
struct Fetch<'a> {
    map: &'a Map,
    pits: &'a Headlong<'a>,
    coin: Cell,
    /// Whether to end on the ground, in place of flying on to a coin close by.
    land: bool,
}

impl Fetch<'_> {
    fn has_coin(&self, state: &State) -> bool {
        state.changes.has(self.map.slot(self.coin))
    }
}

impl Aim for Fetch<'_> {
    fn estimate(&self, state: &State) -> Option<f32> {
        let player = &state.player;
        self.pits.can_land(player).then_some(())?;
        if self.has_coin(state) {
            return Some(-4.0 - player.vy / 8.0);
        }
        let [x, y] = feet(self.coin);
        let is_block = self.map.tile(self.coin) != Tile::Coin;
        let y = if is_block { y + player.height } else { y };
        let (across, up) = (x - player.x, player.y - y + 1.5 * player.vy.min(0.0));
        let above_block = if is_block && player.y < y - TILE { 6.0 } else { 0.0 };
        Some(
            travel_ticks(player, across).abs().max(across.abs() / TILE)
                + up.abs() / 8.0
                + above_block,
        )
    }

    fn is_reached(&self, state: &State) -> bool {
        self.has_coin(state)
            && (state.player.grounded || !self.land && self.pits.can_land(&state.player))
    }
}

struct Breeder<'a> {
    map: &'a Map,
    question: &'a Question,
    meter: Meter<'a>,
    random: Random,
    pits: Headlong<'a>,
    guide: Option<Guide>,
    /// Every cell that holds a coin, from left to right.
    coins: Vec<Cell>,
}

impl Breeder<'_> {
    /// The planner's runs at the corners of the front: hurried or greedy, careful or not.
    fn seeds(&mut self) -> Vec<Individual> {
        let plans = [(false, false), (false, true), (true, false), (true, true)];
        let seed = |(greedy, careful)| {
            let coins = if greedy { self.coins.clone() } else { Vec::new() };
            self.complete(&[], &coins, careful)
        };
        plans.into_iter().filter_map(seed).collect()
    }

    /// The better of two drawn at random, from a population that is in order of merit.
    fn tournament<'p>(&mut self, population: &'p [Individual]) -> &'p Individual {
        let mut draw = || self.random.random_range(0..population.len() as u32);
        &population[draw().min(draw()) as usize]
    }

    fn child(&mut self, population: &[Individual]) -> Option<Individual> {
        let parent = self.tournament(population);
        let mut cut = self.random.random_range(0..parent.run.ticks.max(1) as u32) as usize;
        let length = self.random.random_range(1..5u32) as usize;
        let coins: Vec<Cell> = match self.random.random_range(0..6) {
            0 => {
                let x = parent.trail.get(cut)?[0];
                self.tournament(population)
                    .taken_from(0)
                    .filter(|&cell| feet(cell)[0] > x)
                    .collect()
            }
            1 => parent.taken_from(cut).skip(length).collect(),
            2 => parent.taken_from(cut).collect(),
            _ => {
                let missed = self
                    .coins
                    .iter()
                    .filter(|cell| parent.taken_from(0).all(|taken| taken != **cell));
                let missed: Vec<Cell> = missed.copied().collect();
                let first = self.random.random_range(0..missed.len().max(1) as u32) as usize;
                if let Some([x, _]) = missed.get(first).map(|&cell| feet(cell)) {
                    cut = parent
                        .trail
                        .iter()
                        .position(|at| (at[0] - x).abs() < DETOUR_RANGE)
                        .unwrap_or(cut);
                }
                let mut coins: Vec<_> = missed[first..]
                    .iter()
                    .copied()
                    .take(length)
                    .chain(parent.taken_from(cut))
                    .collect();
                coins.sort_by_key(|cell| cell[0]);
                coins
            }
        };
        let cut = cut - cut % self.question.period() as usize;
        let careful = self.random.random();
        self.complete(&parent.run.actions[..cut], &coins, careful)
    }

    /// Plays on from the start of a run, by way of those coins that can be had, to the finish.
    fn complete(&mut self, start: &[Buttons], coins: &[Cell], careful: bool) -> Option<Individual> {
        let (map, mut actions) = (self.map, start.to_vec());
        let mut cursor = Cursor::start(map, self.question);
        cursor.play(map, start);
        let no_harm = self.question.no_harm || careful && cursor.state.score.hits == 0;
        let question = Question { no_harm, ..*self.question };
        let mut planner = Planner::new(map, &question, &mut self.meter);
        for (index, &coin) in coins.iter().enumerate() {
            let land = coins.get(index + 1).is_none_or(|next| (next[0] - coin[0]).abs() > 2);
            let fetch = Fetch { map, pits: &self.pits, coin, land };
            if let Some((more, end)) =
                planner.search(&cursor, &fetch, &FETCH).filter(|_| !fetch.has_coin(&cursor.state))
            {
                actions.extend(more);
                cursor = end;
            }
        }
        let stride = self.random.random_range(1..=3);
        let style = Style {
            stride,
            greed: self.random.random_range(1.05..1.4),
            grain: 3.0 * f32::from(stride),
            ..SPRINT
        };
        let (rest, _) = (planner.search(&cursor, &self.pits, &style))
            .or_else(|| planner.search(&cursor, self.guide.as_ref()?, &GUIDED))?;
        actions.extend(rest);
        evaluate(map, self.question, actions)
    }
}
