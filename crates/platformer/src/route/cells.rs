//! The first level of planning: A* over the places to stand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::RouteCosts;
use super::arcs::{Leg, Terrain};
use crate::budget::Meter;
use crate::level::{Cell, Map, Tile};

/// What listing the legs from one cell counts for in the budget.
const NODES_PER_CELL: usize = 200;
/// How many coins fewer than the best way to a cell another way may hold and still be followed.
const COINS_BEHIND: usize = 2;
/// Stands for every cell at the finish.
const FINISH: Cell = [i32::MAX, 0];

struct Edge {
    leg: Leg,
    to: Cell,
    /// Before the bonus.
    cost: i64,
    coins: Vec<Cell>,
}

/// A way to a cell.
struct Label {
    at: Cell,
    cost: i64,
    /// The label before, and the edge from it.
    from: Option<(usize, Rc<Edge>)>,
    /// In order.
    coins: Rc<Vec<Cell>>,
}

struct Graph<'a> {
    map: &'a Map,
    terrain: Terrain<'a>,
    costs: &'a RouteCosts,
    edges: FxHashMap<Cell, Rc<[Rc<Edge>]>>,
    bytes: usize,
}

/// The legs of the cheapest route, and its cost.
pub fn cheapest(map: &Map, costs: &RouteCosts, meter: &mut Meter) -> Option<(Vec<Leg>, i64)> {
    let terrain = Terrain::new(map);
    if terrain.is_finish(map.start) {
        return Some((Vec::new(), 0));
    }
    let mut graph = Graph { map, terrain, costs, edges: FxHashMap::default(), bytes: 0 };
    let plain = graph.search(false, meter)?;
    let has_bonus = costs.coin > 0 && map.cells().any(|cell| map.tile(cell) == Tile::Coin);
    let greedy = has_bonus.then(|| graph.search(true, meter)).flatten();
    let priced = [Some(plain), greedy].into_iter().flatten().map(|edges| {
        let mut coins: Vec<_> = edges.iter().flat_map(|edge| &edge.coins).collect();
        coins.sort_unstable();
        coins.dedup();
        let bonus = coins.len() as i64 * i64::from(costs.coin);
        let cost = edges.iter().map(|edge| edge.cost).sum::<i64>() - bonus;
        (edges.iter().map(|edge| edge.leg.clone()).collect(), cost)
    });
    priced.min_by_key(|&(_, cost)| cost)
}

impl Graph<'_> {
    fn edge(&self, from: Cell, leg: Leg) -> Edge {
        let RouteCosts { step, jump, enemy, trap, .. } = *self.costs;
        let mut cost = if leg.jumps { i64::from(jump) } else { 0 };
        let (mut column, mut coins) = (from[0], Vec::new());
        for &cell in &leg.cells {
            let tile = self.map.tile(cell);
            let tolls = [
                (cell[0] != column, step),
                (self.terrain.has_enemy(cell), enemy),
                (tile == Tile::Trap, trap),
            ];
            cost += tolls.iter().map(|&(due, toll)| i64::from(due) * i64::from(toll)).sum::<i64>();
            coins.extend((tile == Tile::Coin).then_some(cell));
            column = cell[0];
        }
        coins.sort_unstable();
        coins.dedup();
        let to = if leg.finishes { FINISH } else { leg.cells[leg.cells.len() - 1] };
        Edge { leg, to, cost, coins }
    }

    /// The cheapest edge from a cell for each end and set of coins.
    fn edges(&mut self, from: Cell, meter: &mut Meter) -> Option<Rc<[Rc<Edge>]>> {
        if !self.edges.contains_key(&from) {
            (0..NODES_PER_CELL).all(|_| meter.spend()).then_some(())?;
            let mut edges: Vec<_> =
                self.terrain.legs(from).into_iter().map(|leg| self.edge(from, leg)).collect();
            edges.sort_by_cached_key(|edge| {
                (edge.to, edge.coins.clone(), edge.cost, edge.leg.cells.len())
            });
            edges.dedup_by(|a, b| (a.to, &a.coins) == (b.to, &b.coins));
            let size = |edge: &Edge| 2 * (size_of::<Edge>() + size_of_val(&edge.leg.cells[..]));
            self.bytes += edges.iter().map(size).sum::<usize>();
            self.edges.insert(from, edges.into_iter().map(Rc::new).collect());
        }
        (meter.spend() && self.bytes < meter.room()).then(|| self.edges[&from].clone())
    }

    /// Without the bonus this is A*, whose estimate never exceeds the columns still to cross.
    ///
    /// With it, costs can fall along a way, so a cell is opened again whenever it is reached more
    /// cheaply. The cells furthest from the finish go first, to settle before those beyond them.
    fn search(&mut self, bonus: bool, meter: &mut Meter) -> Option<Vec<Rc<Edge>>> {
        let map = self.map;
        let mut goals: Vec<_> =
            map.cells().filter(|&cell| self.terrain.is_finish(cell)).map(|cell| cell[0]).collect();
        goals.dedup();
        let columns_left = |cell: Cell| {
            let after = goals.partition_point(|&column| column < cell[0]);
            let near = goals[after.saturating_sub(1)..goals.len().min(after + 1)].iter();
            near.filter(|_| cell != FINISH)
                .map(|column| i64::from(column.abs_diff(cell[0])))
                .min()
                .unwrap_or(0)
        };
        let mut labels = vec![Label { at: map.start, cost: 0, from: None, coins: Rc::default() }];
        let mut best = FxHashMap::from_iter([(map.start, 0)]);
        // By cell and number of coins held.
        let mut cheapest = FxHashMap::<(Cell, usize), i64>::default();
        // A dearer way with a coin or two fewer may yet get them more cheaply than the best did.
        let is_wanted = |best: &Label, cost: i64, coins: usize| {
            cost < best.cost || (coins + 1..=coins + COINS_BEHIND).contains(&best.coins.len())
        };
        let mut open = BinaryHeap::from([(Reverse((0, 0)), 0)]);
        while let Some((_, index)) = open.pop() {
            let (at, cost, held) =
                (labels[index].at, labels[index].cost, labels[index].coins.clone());
            if at == FINISH && !bonus {
                break;
            }
            if at == FINISH
                || !is_wanted(&labels[best[&at]], cost, held.len()) && best[&at] != index
            {
                continue;
            }
            let Some(edges) = self.edges(at, meter) else {
                if bonus { break } else { return None }
            };
            for edge in edges.iter() {
                let fresh =
                    edge.coins.iter().filter(|coin| bonus && held.binary_search(coin).is_err());
                let cost =
                    cost + edge.cost - fresh.clone().count() as i64 * i64::from(self.costs.coin);
                let count = held.len() + fresh.clone().count();
                let rival = best.get(&edge.to).map(|&old| &labels[old]);
                let is_best = rival.is_none_or(|rival| cost < rival.cost);
                if rival.is_some_and(|rival| !is_wanted(rival, cost, count))
                    || cheapest.get(&(edge.to, count)).is_some_and(|&old| old <= cost)
                {
                    continue;
                }
                let mut coins = held.clone();
                if fresh.clone().next().is_some() {
                    Rc::make_mut(&mut coins).extend(fresh);
                    Rc::make_mut(&mut coins).sort();
                    self.bytes += size_of_val(&coins[..]);
                }
                let left = columns_left(edge.to);
                let rank = if bonus {
                    (-left, cost)
                } else {
                    (cost + left * i64::from(self.costs.step), left)
                };
                cheapest.insert((edge.to, count), cost);
                if is_best {
                    best.insert(edge.to, labels.len());
                }
                open.push((Reverse(rank), labels.len()));
                labels.push(Label { at: edge.to, cost, from: Some((index, edge.clone())), coins });
                self.bytes += 2 * size_of::<Label>();
            }
        }
        let back = std::iter::successors(labels[*best.get(&FINISH)?].from.as_ref(), |(at, _)| {
            labels[*at].from.as_ref()
        });
        let mut edges: Vec<_> = back.map(|(_, edge)| edge.clone()).collect();
        edges.reverse();
        Some(edges)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::{Budget, Format, Level};

    /// The cheapest cost, by relaxing every edge until nothing changes.
    fn relaxed(graph: &mut Graph, meter: &mut Meter) -> Option<i64> {
        let mut costs = FxHashMap::from_iter([(graph.map.start, 0)]);
        loop {
            let before = costs.clone();
            for (&at, &cost) in before.iter().filter(|(at, _)| **at != FINISH) {
                for edge in graph.edges(at, meter).unwrap().iter() {
                    let known = costs.entry(edge.to).or_insert(i64::MAX);
                    *known = (*known).min(cost + edge.cost);
                }
            }
            if costs == before {
                return costs.get(&FINISH).copied();
            }
        }
    }

    #[test]
    fn a_star_finds_the_cheapest_cost() {
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let mut routes = 0;
        for _ in 0..60 {
            let mut symbols: Vec<u8> =
                (0..16 * 7).map(|_| b"........BBBET"[random.random_range(0..13)]).collect();
            for (symbol, range) in [(b'S', 64..112), (b'G', 0..32), (b'G', 32..64)] {
                symbols[random.random_range(range)] = symbol;
            }
            let rows: Vec<_> = symbols.chunks(16).map(String::from_utf8_lossy).collect();
            let level = Level::read(&rows.join("\n"), Some(Format::Grid)).unwrap();
            let (step, jump) = (random.random_range(0..4), random.random_range(0..9));
            let costs = RouteCosts { step, jump, ..RouteCosts::default() };
            let budget = Budget::nodes(u64::MAX);
            let (map, mut meter) = (&*level.map, Meter::new(&budget));
            let mut graph = Graph {
                map,
                terrain: Terrain::new(map),
                costs: &costs,
                edges: FxHashMap::default(),
                bytes: 0,
            };
            let found = cheapest(map, &costs, &mut meter).map(|(_, cost)| cost);
            assert_eq!(found, relaxed(&mut graph, &mut meter), "{}", level.to_text());
            routes += u32::from(found.is_some());
        }
        assert!(routes > 30);
    }
}
