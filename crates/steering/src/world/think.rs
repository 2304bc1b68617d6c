//! The first half of a step: each agent decides what velocity it wishes for.

use super::World;
use super::agents::Mind;
use super::drive::{Drive, Order, Pace, Plan};
use crate::avoid::Limits;
use crate::avoid::pair::{Disc, UNYIELDING};
use crate::behaviour::{Surroundings, flock};
use crate::simd::{self, Row, Scalar};
use crate::vector::Vec2;
use crate::vehicle::accelerate;
use crate::workers::{Shares, TASK};
use crate::{Avoidance, Axis, Vec3};

/// Steps between checks that a goal in plain sight still is.
const LOOK_EVERY: u64 = 16;

/// What all agents' thinking reads.
struct Thinker<'a> {
    world: Surroundings<'a>,
    steps: u64,
    /// Steps for which a force is held.
    period: u64,
    navigates: bool,
}

impl World {
    pub(super) fn think(&mut self) {
        let (avoids, navigates, census) = (self.avoids(), self.navigates(), self.census);
        let (count, settings, agents) = (self.agents.len(), &self.settings, &mut self.agents);
        let period = ((settings.force_interval / settings.dt).round() as u64).max(1);
        let world = Surroundings {
            settings,
            rows: &agents.rows,
            ids: &agents.ids,
            positions: &agents.positions,
            velocities: &agents.velocities,
            headings: &agents.headings,
            bodies: &agents.bodies,
            grid: if census.flying { &self.volume } else { &self.plane },
            obstacles: &self.obstacles,
            time: self.time,
            hold: period as f32 * settings.dt,
        };
        let published = settings.avoidance == Avoidance::Orca;
        let pace = Pace { up: settings.vertical(), per_step: 1.0 / settings.dt, published };
        let thinker = Thinker { world, steps: self.steps, period, navigates };

        self.flock.resize(if census.flocking { count } else { 0 }, Default::default());
        let views = |row: usize| {
            let mind = agents.minds[row].as_ref().filter(|mind| thinker.is_due(row, mind))?;
            Some(mind.behaviours.views())
        };
        let tasks = self.flock.chunks_mut(TASK).enumerate();
        self.workers.run_with(&mut self.scratch, tasks, |scratch, (index, directions)| {
            let (world, filtered, scratch) = (&thinker.world, census.masked, &mut scratch.flock);
            let first_place = index * TASK;
            let task =
                flock::Task { world, views: &views, filtered, scratch, first_place, directions };
            simd::dispatch(task, settings.portable);
        });

        self.wishes.resize(count, Vec3::ZERO);
        self.discs.resize(if avoids { count } else { 0 }, Row::default());
        let tasks = count.div_ceil(TASK);
        let records = Shares { rest: &mut self.discs, tasks }.zip(agents.limits.chunks_mut(TASK));
        let states = agents.drives.chunks_mut(TASK).zip(Shares { rest: &mut agents.minds, tasks });
        let tasks = states.zip(self.wishes.chunks_mut(TASK)).zip(records).enumerate();
        self.workers.run(tasks, |(task, (((drives, minds), wishes), (discs, limits)))| {
            let rows = Rows { first: task * TASK, drives, minds, wishes, discs, limits };
            let work = Scalar(
                #[inline(always)]
                || {
                    // Each common case gets a loop of its own, free of these choices.
                    let planar = |published| Pace { up: Axis::Z, published, ..pace };
                    match (pace.up, avoids, published) {
                        (Axis::Z, true, true) => thinker.run(rows, &self.flock, planar(true), true),
                        (Axis::Z, true, false) => {
                            thinker.run(rows, &self.flock, planar(false), true)
                        }
                        (_, false, _) => thinker.run(rows, &self.flock, pace, false),
                        _ => thinker.run(rows, &self.flock, pace, true),
                    }
                },
            );
            simd::dispatch(work, settings.portable);
        });
    }
}

/// The agents of one task.
struct Rows<'a> {
    first: usize,
    drives: &'a mut [Drive],
    minds: &'a mut [Option<Mind>],
    wishes: &'a mut [Vec3],
    discs: &'a mut [Row],
    limits: &'a mut [Row],
}

impl Thinker<'_> {
    /// Whether it is an agent's turn for something done once in `period` steps.
    #[inline]
    fn has_turn(&self, row: usize, period: u64) -> bool {
        period == 1 || (self.steps + self.world.ids[row].index() as u64).is_multiple_of(period)
    }

    #[inline]
    fn is_due(&self, row: usize, mind: &Mind) -> bool {
        self.has_turn(row, self.period) || mind.fresh
    }

    /// Works out wishes, and if agents avoid each other, what that needs to know.
    #[inline(always)]
    fn run(&self, rows: Rows, flock: &[[Vec3; 3]], pace: Pace, avoids: bool) {
        let (world, up, count) = (&self.world, pace.up, rows.drives.len());
        let own = rows.first..rows.first + count;
        let (bodies, positions) = (&world.bodies[own.clone()], &world.positions[own.clone()]);
        let (velocities, wishes) = (&world.velocities[own], &mut rows.wishes[..count]);
        for index in 0..count {
            let (row, drive, body) = (rows.first + index, &mut rows.drives[index], &bodies[index]);
            let (position, velocity) = (positions[index], velocities[index]);
            let level = |vector: Vec3| if body.grounded { up.level(vector) } else { vector };
            let (wish, left) = match drive.order {
                Order::Goal { point, speed } => {
                    if self.navigates && body.grounded && drive.plan == Plan::Made {
                        self.follow_route(row, drive, [up.ground(position), up.ground(point)]);
                    }
                    drive.toward_goal(position, level(point - position), speed, body, pace)
                }
                Order::Velocity(velocity) => (level(velocity), f32::INFINITY),
                Order::None => {
                    let force = self.force(row, rows.minds.get_mut(index), flock).map(level);
                    (accelerate(velocity, body, force, world.settings.dt), f32::INFINITY)
                }
            };
            wishes[index] = wish;
            if !avoids {
                continue;
            }
            let (position, velocity, wish) =
                (up.ground(position), up.ground(velocity), up.ground(wish));
            let mut disc = Disc { position, velocity, radius: body.radius, weight: 1.0, wish };
            rows.limits[index][Limits::GUESS] = drive.guess;
            if !pace.published {
                let (stance, limits) = (drive.stance(wish, left, body), &mut rows.limits[index]);
                (disc.wish, disc.weight, limits[Limits::COMFORT]) =
                    (stance.wish, stance.weight, stance.comfort);
                limits[Limits::SETTLED_IN] =
                    if drive.group.settled { drive.group.number as f32 } else { 0.0 };
            }
            if !body.yields {
                disc.weight = UNYIELDING;
            }
            rows.discs[index] = disc.record();
        }
    }

    /// The force of an agent's behaviours, worked out again if that is due.
    #[inline(always)]
    fn force(
        &self,
        row: usize,
        mind: Option<&mut Option<Mind>>,
        flock: &[[Vec3; 3]],
    ) -> Option<Vec3> {
        let (world, mind) = (&self.world, mind?.as_mut()?);
        if self.is_due(row, mind) {
            let place = || world.grid.places()[row] as usize;
            let flock = if flock.is_empty() { &[Vec3::ZERO; 3] } else { &flock[place()] };
            (mind.force, mind.arrived) = mind.behaviours.force(world, row, flock, &mut mind.memory);
            mind.fresh = false;
        }
        mind.force
    }

    fn follow_route(&self, row: usize, drive: &mut Drive, ends: [Vec2; 2]) {
        let looks =
            !drive.group.settled && (drive.next_bend().is_some() || self.has_turn(row, LOOK_EVERY));
        if let (Some(route), true) = (&mut drive.route, looks)
            && !route.advance(self.world.obstacles, ends, self.world.bodies[row].size())
            && self.has_turn(row, LOOK_EVERY)
        {
            drive.plan = Plan::Lost;
        }
    }
}
