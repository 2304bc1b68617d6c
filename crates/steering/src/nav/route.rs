//! Routes for the agents of a world: planning them, and following them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::map::{MOVES, shifted};
use super::path::pull_taut;
use super::queue::Frontier;
use super::roadmap::Roadmap;
use super::{Cell, FlowField, Map};
use crate::obstacle::Obstacles;
use crate::vector::Vec2;

/// Flow fields, and plans for different radii, that are kept at a time.
const KEPT: usize = 16;
/// A route counts as clear for this part of the radius, since avoidance slides round the rest.
const SQUEEZE: f32 = 0.9;

/// The bends between an agent and its goal, the last first.
#[derive(Clone, Debug, Default)]
pub struct Route {
    pub bends: Vec<Vec2>,
    /// The length of the route from the next bend on.
    pub beyond: f32,
}

impl Route {
    /// The length that is left from a point, unless there are no more bends.
    pub fn left(&self, from: Vec2) -> Option<f32> {
        Some(from.distance(*self.bends.last()?) + self.beyond)
    }

    /// Works out `beyond`.
    pub fn measure(&mut self, goal: Vec2) {
        let legs = std::iter::once(&goal).chain(&self.bends).zip(&self.bends);
        self.beyond = legs.map(|(to, from)| from.distance(*to)).sum();
    }

    /// Drops the bends that the agent has got round. Returns whether the way ahead is still clear.
    pub fn advance(&mut self, obstacles: &Obstacles, [at, goal]: [Vec2; 2], radius: f32) -> bool {
        while let Some((&bend, later)) = self.bends.split_last() {
            let next = later.last().copied().unwrap_or(goal);
            let reached = at.distance(bend) < 0.5 * radius && obstacles.is_clear(at, next, 0.0);
            if !reached && !obstacles.is_clear(at, next, radius * SQUEEZE) {
                return obstacles.is_clear(at, bend, 0.0);
            }
            self.bends.pop();
            self.measure(goal);
        }
        obstacles.is_clear(at, goal, 0.0)
    }
}

/// What an agent wants planned.
#[derive(Clone, Copy)]
pub struct Request {
    pub start: Vec2,
    pub goal: Vec2,
    pub radius: f32,
    /// Whether others have the same goal, and can share a flow field.
    pub shared: bool,
}

/// Plans routes, and keeps what several of them can use.
#[derive(Clone, Debug, Default)]
pub struct Planner {
    pub map: Option<Arc<Map>>,
    frontier: Frontier,
    /// By the bits of the radius.
    roadmaps: BTreeMap<u32, Roadmap>,
    narrowed: BTreeMap<u32, Arc<Map>>,
    fields: BTreeMap<(u32, Cell), FlowField>,
}

/// A radius rounded up to one of sixteen per doubling, so that similar agents share their plans.
fn size_class(radius: f32) -> f32 {
    f32::from_bits(radius.to_bits().next_multiple_of(1 << 19))
}

fn cached<K: Ord, V>(
    cache: &mut BTreeMap<K, V>,
    key: K,
    kept: usize,
    make: impl FnOnce() -> V,
) -> &mut V {
    if cache.len() >= kept && !cache.contains_key(&key) {
        cache.pop_first();
    }
    cache.entry(key).or_insert_with(make)
}

impl Planner {
    /// Forgets what was worked out for the old walls.
    pub fn walls_changed(&mut self) {
        self.roadmaps.clear();
        self.narrowed.clear();
        self.fields.clear();
    }

    /// Replaces a route's bends. Returns whether the goal can be reached.
    pub fn plan(&mut self, obstacles: &Obstacles, request: Request, route: &mut Route) -> bool {
        let Request { start, goal, radius, .. } = request;
        route.bends.clear();
        if obstacles.is_clear(start, goal, radius * SQUEEZE) {
            return true;
        }
        if let Some(map) = self.map.clone() {
            return self.plan_on_map(&map, obstacles, request, &mut route.bends).is_some();
        }
        // The rounded radius may miss a door that the agent only just fits through.
        [size_class(radius), size_class(radius * SQUEEZE)].into_iter().any(|radius| {
            let make = || Roadmap::new(obstacles, radius);
            let roadmap = cached(&mut self.roadmaps, radius.to_bits(), 4 * KEPT, make);
            roadmap.route(obstacles, [start, goal], &mut self.frontier, &mut route.bends)
        })
    }

    fn plan_on_map(
        &mut self,
        map: &Map,
        obstacles: &Obstacles,
        Request { start, goal, radius, shared }: Request,
        bends: &mut Vec<Vec2>,
    ) -> Option<()> {
        // With half a cell of room at every open centre, no wall can pass between two of them.
        let room = size_class(radius * SQUEEZE).max(0.499 * map.cell_size());
        let narrow = || Arc::new(map.narrowed(|cell| obstacles.has_room(map.middle(cell), room)));
        let map = &*cached(&mut self.narrowed, room.to_bits(), KEPT, narrow);
        let [first, last] = [start, goal].map(|point| entry(map, obstacles, point, room));
        let (first, last) = (first?, last?);
        if shared {
            let make = || FlowField::new(map.clone(), last, &mut self.frontier);
            let field = cached(&mut self.fields, (room.to_bits(), last), KEPT, make);
            field.distance(first)?;
            bends.extend(field.cells_from(first).map(|cell| map.middle(cell)));
        } else {
            map.search(last, first, &mut self.frontier)?;
            bends.extend(
                self.frontier.back_from(map.node(first)).map(|at| map.middle(map.cell(at))),
            );
        }
        bends.insert(0, start);
        bends.push(goal);
        let berth = (1.2 * radius).max(room);
        pull_taut(bends, |from, to| obstacles.is_clear(from, to, berth));
        bends.pop();
        bends.reverse();
        bends.pop();
        Some(())
    }
}

/// The open cell by which a point joins the grid: its own, or the nearest that it can walk to.
fn entry(map: &Map, obstacles: &Obstacles, point: Vec2, room: f32) -> Option<Cell> {
    let own = map.cell_at([point.x, point.y])?;
    let rings = (room / map.cell_size()) as isize + 2;
    let around = (0..=rings.min(64)).flat_map(|ring| MOVES.map(|step| step.map(|by| by * ring)));
    around
        .map(|step| shifted(own, step))
        .find(|&cell| map.is_open(cell) && obstacles.is_clear(map.middle(cell), point, 0.0))
}
