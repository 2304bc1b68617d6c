//! The second half of a step: agents avoid each other, and move.

use std::sync::{Mutex, PoisonError};

use super::World;
use super::agents::Mind;
use super::drive::{Drive, Order, Plan};
use super::temper::Setback;
use crate::avoid::large::Large;
use crate::avoid::pair::Disc;
use crate::avoid::{self, Input, Limits, Outcome};
use crate::locomotion::{Event, Status, Turning};
use crate::simd::{self, Row, Scalar};
use crate::space::grid::Grid;
use crate::vector::Vec2;
use crate::workers::TASK;
use crate::{Avoidance, Axis, Body, Settings, Vec3};

/// Seconds between checks of whether agents are getting anywhere.
const CHECK_EVERY: f32 = 0.5;
/// Squared speeds below this become zero, before they decay into slow subnormal numbers.
const AT_REST: f32 = 1e-14;

impl World {
    /// What avoidance reads, as the last step left it.
    pub(super) fn avoidance_input(&self) -> Input<'_> {
        Input {
            grid: &self.plane,
            discs: &self.discs,
            limits: &self.agents.limits,
            filters: Some(&self.filters[..]).filter(|filters| !filters.is_empty()),
            obstacles: &self.obstacles,
            large: &self.large,
            max_neighbors: self.settings.max_neighbors.min(self.discs.len() - 1),
            dt: self.settings.dt,
            top_speed: self.census.max_speed,
            crowd: self.settings.avoidance == Avoidance::Crowd,
        }
    }

    pub(super) fn avoid(&mut self) {
        self.outcomes.resize(if self.avoids() { self.agents.len() } else { 0 }, Outcome::default());
        if self.outcomes.is_empty() {
            return;
        }
        if self.settings.avoidance == Avoidance::Crowd {
            self.large.update(&self.discs, self.census.max_radius);
        }
        let mut outcomes = std::mem::take(&mut self.outcomes);
        let mut scratch = std::mem::take(&mut self.scratch);
        let (input, tasks) = (&self.avoidance_input(), outcomes.chunks_mut(TASK).enumerate());
        self.workers.run_with(&mut scratch, tasks, |scratch, (index, outcomes)| {
            let (scratch, first_place) = (&mut scratch.avoid, index * TASK);
            simd::dispatch(
                avoid::Task { input, scratch, first_place, outcomes },
                self.settings.portable,
            );
        });
        (self.outcomes, self.scratch) = (outcomes, scratch);
    }

    pub(super) fn act(&mut self) {
        let (settings, agents) = (&self.settings, &mut self.agents);
        let period = ((CHECK_EVERY / settings.dt) as u64).max(1);
        let actor = Actor {
            settings,
            bodies: &agents.bodies,
            minds: &agents.minds,
            wishes: &self.wishes,
            outcomes: &self.outcomes,
            discs: &self.discs,
            limits: &agents.limits,
            grid: &self.plane,
            large: &self.large,
            steps: self.steps,
            check: self.steps.is_multiple_of(period).then_some(period as f32 * settings.dt),
        };
        let earlier = self.events.len();
        self.events.reserve(agents.ids.len());
        let events = Mutex::new(&mut self.events);
        let places = agents.positions.chunks_mut(TASK).zip(agents.old_positions.chunks_mut(TASK));
        let turns = agents.headings.chunks_mut(TASK).zip(agents.old_headings.chunks_mut(TASK));
        let states = agents.velocities.chunks_mut(TASK).zip(agents.drives.chunks_mut(TASK));
        self.workers.run(places.zip(turns).zip(states).enumerate(), |(task, columns)| {
            let (((positions, old_positions), (headings, old_headings)), (velocities, drives)) =
                columns;
            let (first, bodies) = (task * TASK, &actor.bodies[task * TASK..][..drives.len()]);
            old_positions.copy_from_slice(positions);
            old_headings.copy_from_slice(headings);
            let (rows, mut news) = (Rows { first, positions, velocities, drives }, false);
            let work = Scalar(
                #[inline(always)]
                || {
                    // Each common case gets a loop of its own, free of these choices.
                    news = match (settings.vertical(), settings.avoidance) {
                        (Axis::Z, Avoidance::Orca) => actor.run(rows, Axis::Z, Avoidance::Orca),
                        (Axis::Z, Avoidance::Crowd) => actor.run(rows, Axis::Z, Avoidance::Crowd),
                        (up, Avoidance::Off) => actor.run(rows, up, Avoidance::Off),
                        (up, avoidance) => actor.run(rows, up, avoidance),
                    };
                },
            );
            simd::dispatch(work, settings.portable);
            if news {
                let changed =
                    agents.ids[first..].iter().zip(&*drives).filter(|(_, drive)| drive.announce);
                (events.lock().unwrap_or_else(PoisonError::into_inner))
                    .extend(changed.map(|(&agent, drive)| Event { agent, status: drive.status }));
            }
            if let Some(bounds) = settings.wrap {
                positions
                    .iter_mut()
                    .zip(old_positions)
                    .for_each(|(now, old)| wrap(bounds, now, old));
            }
            simd::dispatch(Turning { settings, bodies, velocities, headings }, settings.portable);
        });
        // Tasks end in any order.
        self.events[earlier..].sort_unstable_by_key(|event| event.agent);
    }
}

/// What all agents' moving reads.
struct Actor<'a> {
    settings: &'a Settings,
    bodies: &'a [Body],
    minds: &'a [Option<Mind>],
    wishes: &'a [Vec3],
    outcomes: &'a [Outcome],
    discs: &'a [Row],
    limits: &'a [Row],
    grid: &'a Grid,
    large: &'a Large,
    steps: u64,
    /// The seconds since agents' progress was last checked, if that is due.
    check: Option<f32>,
}

/// The agents of one task.
struct Rows<'a> {
    first: usize,
    positions: &'a mut [Vec3],
    velocities: &'a mut [Vec3],
    drives: &'a mut [Drive],
}

impl Actor<'_> {
    /// Moves agents, and updates their gait and status. Returns whether any has an event.
    #[inline(always)]
    fn run(&self, rows: Rows, up: Axis, avoidance: Avoidance) -> bool {
        let (count, dt, mut news) = (rows.drives.len(), self.settings.dt, false);
        let (bodies, wishes) =
            (&self.bodies[rows.first..][..count], &self.wishes[rows.first..][..count]);
        let (positions, velocities) = (&mut rows.positions[..count], &mut rows.velocities[..count]);
        for index in 0..count {
            let (row, drive, body) = (rows.first + index, &mut rows.drives[index], &bodies[index]);
            let avoided = avoidance != Avoidance::Off && body.grounded;
            let crowd = avoided && avoidance == Avoidance::Crowd;
            let new = if avoided {
                let outcome = &self.outcomes[self.grid.places()[row] as usize];
                drive.guess = outcome.guess;
                if crowd {
                    let (loss, key) = (outcome.loss, self.steps << 32 | row as u64);
                    let kept = outcome.velocity.length_squared() / wishes[index].length_squared();
                    let (strides, stalled) = (self.strides(drive, body), drive.stalled > 0.0);
                    drive.temper.push = outcome.push;
                    drive.temper.suffer(Setback {
                        loss,
                        halt: 1.0 - kept.sqrt(),
                        strides,
                        stalled,
                        key,
                    });
                }
                up.lift(outcome.velocity, 0.0)
            } else if matches!(drive.order, Order::None) {
                wishes[index]
            } else {
                let (old, wish) = (velocities[index], wishes[index].limit(body.max_speed));
                (old + (wish - old).limit(body.acceleration() * dt)).limit(body.max_speed)
            };
            let squared = new.length_squared();
            let velocity = if squared > AT_REST { new } else { Vec3::ZERO };
            let position = positions[index] + velocity * if body.moved_by_game { 0.0 } else { dt };
            (positions[index], velocities[index]) = (position, velocity);
            drive.gait = drive.gait.next(squared, body.max_speed);

            let to_goal = drive.to_goal(position, body, up);
            if let (true, 1.., Some(to_goal)) = (crowd, drive.group.number, to_goal) {
                self.review_group(row, drive, up.ground(position), to_goal.length());
            }
            if let Some(seconds) = self.check {
                drive.check_progress(position, body, seconds);
            }
            let (arrived, trying) =
                progress(drive, to_goal, body, || self.minds.get(row)?.as_ref());
            drive.review(arrived, trying);
            news |= drive.announce;
        }
        news
    }

    /// The radii that an agent would cover in a step on open ground.
    #[inline(always)]
    fn strides(&self, drive: &Drive, body: &Body) -> f32 {
        drive.cruise(body) * self.settings.dt / body.size()
    }

    fn review_group(&self, row: usize, drive: &mut Drive, position: Vec2, distance: f32) {
        let left = drive.route.as_ref().and_then(|route| route.left(position)).unwrap_or(distance);
        let (body, number) = (&self.bodies[row], drive.group.number);
        if drive.plan != Plan::NoPath {
            let strides = self.strides(drive, body);
            drive.group.review(left, strides, body, || self.touches_settled(row, number));
        }
    }

    /// Whether an agent is next to one that has settled in a group.
    fn touches_settled(&self, row: usize, group: u32) -> bool {
        let own = Disc::read(&self.discs[row]);
        // The gap that counts is wider than the room that travellers keep.
        let reach = 3.0 * own.radius;
        self.large.any_around(self.grid, own.position, reach, |other| {
            let disc = Disc::read(&self.discs[other]);
            Limits::read(self.limits[other]).settled_in == group as f32
                && own.position.distance(disc.position) < reach + disc.radius
        })
    }
}

/// Whether an agent has arrived, and whether it is trying to move.
#[inline(always)]
fn progress<'a>(
    drive: &Drive,
    to_goal: Option<Vec3>,
    body: &Body,
    mind: impl Fn() -> Option<&'a Mind>,
) -> (bool, bool) {
    match (drive.order, to_goal) {
        (_, Some(to_goal)) => {
            // Stepping aside for someone doesn't undo an arrival.
            let slack = if drive.status == Status::Arrived { 3.0 * body.radius } else { 0.0 };
            let near = body.tolerance() + slack;
            (drive.group.settled || to_goal.length_squared() <= near * near, true)
        }
        (Order::Velocity(velocity), _) => (false, velocity != Vec3::ZERO),
        _ => mind().map_or((false, false), |mind| {
            let effort = 0.05 * body.max_speed * body.mass;
            let pushes = mind.force.is_some_and(|force| force.length_squared() > effort * effort);
            (mind.arrived, pushes || drive.gait != crate::Gait::Idle)
        }),
    }
}

/// Brings a position back into the world's box, and the one before it along.
#[inline(always)]
fn wrap([low, high]: [Vec3; 2], position: &mut Vec3, before: &mut Vec3) {
    let axis = |at: &mut f32, before: &mut f32, low: f32, high: f32| {
        if (*at < low || *at > high) && high > low {
            let inside = low + (*at - low).rem_euclid(high - low);
            *before += inside - std::mem::replace(at, inside);
        }
    };
    axis(&mut position.x, &mut before.x, low.x, high.x);
    axis(&mut position.y, &mut before.y, low.y, high.y);
    axis(&mut position.z, &mut before.z, low.z, high.z);
}
