//! Collision avoidance: from each agent's wish to a velocity, eight agents at a time.

mod crowd;
pub mod large;
mod orca;
pub mod pair;
pub mod program;
mod walls;

use self::large::Large;
use self::pair::Discs;
use self::program::{HalfPlane, Line};
use self::walls::{Mover, Walls};
use crate::Body;
use crate::error::MAX_AMOUNT;
use crate::obstacle::Obstacles;
use crate::simd::{Kernel, Lanes, Pair, Row, WIDTH};
use crate::space::grid::{Batch, Grid};
use crate::space::nearest::{Filter, Nearest, Search};
use crate::space::tree::Bounds;
use crate::vector::Vec2;

/// What only an agent itself needs to know.
#[derive(Clone, Copy)]
pub struct Limits<N> {
    pub max_speed: N,
    /// The most that the velocity can change in one step.
    pub max_change: N,
    /// How far off it heeds others. Zero for one that heeds nobody.
    pub reach: N,
    /// Where to start the search for neighbours.
    pub guess: N,
    /// One over the time horizon.
    pub per_horizon: N,
    /// Seconds.
    pub wall_horizon: N,
    /// The room that it likes between itself and others.
    pub comfort: N,
    /// The number of its group if it has settled there, and otherwise zero.
    pub settled_in: N,
}

impl<N> Limits<N> {
    #[inline(always)]
    pub fn record(self) -> [N; WIDTH] {
        let Self { max_speed, max_change, reach, guess, per_horizon, .. } = self;
        let Self { wall_horizon, comfort, settled_in, .. } = self;
        [max_speed, max_change, reach, guess, per_horizon, wall_horizon, comfort, settled_in]
    }

    #[inline(always)]
    pub fn read(record: [N; WIDTH]) -> Self {
        let [max_speed, max_change, reach, guess, per_horizon, wall_horizon, comfort, settled_in] =
            record;
        Self { max_speed, max_change, reach, guess, per_horizon, wall_horizon, comfort, settled_in }
    }
}

impl Limits<f32> {
    /// The places in a record of the fields that change from step to step.
    pub const GUESS: usize = 3;
    pub const COMFORT: usize = 6;
    pub const SETTLED_IN: usize = 7;

    /// The limits of a body, with those fields at zero.
    pub fn of(body: &Body, dt: f32, crowd: bool) -> Self {
        let (mut reach, mut wall_horizon) = (body.reach(), body.obstacle_horizon());
        if crowd {
            // Seconds to stop from the greatest speed, and never less than a step.
            let stopping = (body.max_speed / body.acceleration()).min(10.0).max(dt);
            wall_horizon = wall_horizon.min(body.size() / body.max_speed).max(stopping);
            reach = reach.max(3.0 * body.radius + 2.0 * body.max_speed * stopping);
        }
        Self {
            max_speed: body.max_speed,
            max_change: (body.acceleration() * dt).min(4.0 * MAX_AMOUNT),
            reach: if body.yields && body.grounded { reach } else { 0.0 },
            guess: 0.0,
            per_horizon: 1.0 / body.horizon(),
            wall_horizon,
            comfort: 0.0,
            settled_in: 0.0,
        }
    }
}

/// What avoidance decided for an agent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    pub velocity: Vec2,
    /// The next step's [`Limits::guess`].
    pub guess: f32,
    /// The part of its wish that other agents denied it, from 0 to 1.
    pub loss: f32,
    pub push: Push,
}

/// A neighbour's claim to the place where an agent stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Push {
    /// The neighbour's weight, or zero when there is no claim.
    pub rank: f32,
    /// The velocity that gets the agent out of its way.
    pub aside: Vec2,
}

/// The outcomes of a batch.
struct Verdict<L> {
    velocity: Pair<L>,
    loss: L,
    pushed_by: L,
    aside: Pair<L>,
}

/// Everything that avoidance reads. Lists are by row.
pub struct Input<'a> {
    pub grid: &'a Grid,
    pub discs: &'a [Row],
    pub limits: &'a [Row],
    pub filters: Option<&'a [Filter]>,
    pub obstacles: &'a Obstacles,
    pub large: &'a Large,
    pub max_neighbors: usize,
    pub dt: f32,
    /// The greatest speed of any agent.
    pub top_speed: f32,
    pub crowd: bool,
}

/// One thread's working memory.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
pub struct Scratch {
    nearest: Nearest,
    extra: Vec<(f32, u32)>,
    walls: Walls,
    /// The hard constraints, those of walls first.
    lines: Vec<Line>,
    spare_lines: Vec<Line>,
    soft: Vec<crowd::Soft>,
}

/// A batch in registers.
struct Agents<'a, L> {
    batch: &'a Batch,
    discs: Discs<L>,
    limits: Limits<L>,
}

impl<L: Lanes> Agents<'_, L> {
    /// The velocities nearest to these that the agents' force can reach in one step.
    #[inline(always)]
    fn within_force(&self, velocity: Pair<L>) -> Pair<L> {
        let (change, most) = (velocity - self.discs.velocity, self.limits.max_change);
        let excessive = change.dot(change).gt(most * most);
        match excessive.any() {
            true => (self.discs.velocity + change.limit(most)).where_else(excessive, velocity),
            false => velocity,
        }
    }

    /// The gap that another agent could close before these could stop.
    #[inline(always)]
    fn contact_range(&self, input: &Input) -> L {
        let steps_to_stop = (self.limits.max_speed / self.limits.max_change).max(L::splat(1.0));
        (self.limits.max_speed + L::splat(input.top_speed)) * steps_to_stop.scale(input.dt)
    }

    /// The box that holds everything within `range` of the agents' edges.
    #[inline(always)]
    fn bounds(&self, range: L) -> Bounds {
        let (Pair { x, y }, margin) = (self.discs.position, range + self.discs.radius);
        Bounds {
            low: Vec2::new((x - margin).lowest(), (y - margin).lowest()),
            high: Vec2::new((x + margin).highest(), (y + margin).highest()),
        }
    }
}

impl Scratch {
    /// Starts the hard constraints with those of walls. Returns the moves that would take the
    /// agents out of walls that they overlap.
    #[inline(always)]
    fn wall_lines<L: Lanes>(&mut self, input: &Input, agents: &Agents<L>) -> Pair<L> {
        self.lines.clear();
        let tree = &input.obstacles.edge_tree;
        if !tree.is_empty() {
            let area = agents.bounds(agents.limits.max_speed * agents.limits.wall_horizon);
            if tree.any(|bounds| bounds.meets(&area), |_| true) {
                let [x, y] = self.wall_lines_by_lane(input, agents.batch);
                return Pair::new(L::load(&x), L::load(&y));
            }
        }
        Pair::new(L::zero(), L::zero())
    }

    fn wall_lines_by_lane(&mut self, input: &Input, batch: &Batch) -> [Row; 2] {
        let mut escapes = [Vec2::ZERO; WIDTH];
        for (lane, &row) in batch.rows[..batch.places.len()].iter().enumerate() {
            let pair::Disc { position, velocity, radius, .. } =
                pair::Disc::read(&input.discs[row as usize]);
            let Limits { max_speed, wall_horizon: horizon, .. } =
                Limits::read(input.limits[row as usize]);
            let mover = Mover { position, velocity, radius, max_speed, horizon };
            match input.crowd {
                true => escapes[lane] = self.walls.contact(input.obstacles, &mover),
                false => self.walls.orca(input.obstacles, &mover),
            }
            self.lines.resize(self.lines.len().max(self.walls.planes.len()), Line::OPEN);
            for (line, &plane) in self.lines.iter_mut().zip(&self.walls.planes) {
                line.set(lane, plane);
            }
        }
        [escapes.map(|escape| escape.x), escapes.map(|escape| escape.y)]
    }

    /// The half-planes of the first agent of the last batch solved.
    pub fn first_planes(&self) -> impl Iterator<Item = HalfPlane> {
        self.lines
            .iter()
            .chain(self.soft.iter().map(|soft| &soft.line))
            .filter_map(|line| line.get(0))
    }

    /// The rows of that agent's neighbours, and perhaps its own.
    pub fn first_neighbours(&self) -> impl Iterator<Item = usize> {
        self.nearest.rows.iter().map(|rows| rows[0] as usize)
    }
}

/// Solves the agents at consecutive places of the grid.
pub struct Task<'a> {
    pub input: &'a Input<'a>,
    pub scratch: &'a mut Scratch,
    pub first_place: usize,
    pub outcomes: &'a mut [Outcome],
}

impl Kernel for Task<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { input, scratch, first_place, outcomes } = self;
        let (grid, records, filters) = (input.grid, input.discs, input.filters);
        let search = Search { grid, filters, count: input.max_neighbors };
        for batch in grid.batches(first_place..first_place + outcomes.len()) {
            let discs = Discs::<L>::gather(records, &batch.rows);
            let limits = Limits::read(L::gather(input.limits, &batch.rows));
            let agents = Agents { batch: &batch, discs, limits };
            let guess =
                scratch.nearest.find(&search, &batch, discs.position, limits.reach, limits.guess);
            let Verdict { velocity, loss, pushed_by, aside } = if input.crowd {
                if !input.large.is_empty() && input.large.is_near(agents.bounds(limits.reach)) {
                    let ranges = [limits.reach.row(), agents.contact_range(input).row()];
                    let (neighbours, found) = (&mut scratch.nearest.rows, &mut scratch.extra);
                    input.large.add_neighbours(input, &batch, ranges, neighbours, found);
                }
                crowd::solve(input, &agents, scratch)
            } else {
                let (velocity, none) = (orca::solve(input, &agents, scratch), L::zero());
                Verdict { velocity, loss: none, pushed_by: none, aside: Pair::new(none, none) }
            };
            // The margin makes the limit hold however the length is later rounded.
            let velocity = velocity.limit(limits.max_speed.scale(1.0 - 2.0 * f32::EPSILON));
            let finite = velocity.dot(velocity).lt(L::splat(f32::INFINITY));
            let (x, y) = ((velocity.x & finite).row(), (velocity.y & finite).row());
            let (guess, loss, pushed_by) = (guess.row(), loss.row(), pushed_by.row());
            let (aside_x, aside_y) = (aside.x.row(), aside.y.row());
            let outcomes = &mut outcomes[batch.places.start - first_place..][..batch.places.len()];
            for (lane, outcome) in (0..WIDTH).zip(outcomes) {
                let velocity = Vec2::new(x[lane], y[lane]);
                let push =
                    Push { rank: pushed_by[lane], aside: Vec2::new(aside_x[lane], aside_y[lane]) };
                *outcome = Outcome { velocity, guess: guess[lane], loss: loss[lane], push };
            }
        }
    }
}
