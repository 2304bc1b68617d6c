//! The benchmark scenes.

use std::f64::consts::TAU;

use super::{Agent, Kind, Point, Rule, Scene};
use crate::error::{self, Error, Result};
use crate::random::Random;
use crate::{Avoidance, Axis, Vec3};

/// The names of the built-in scenes.
pub const NAMES: [&str; 7] =
    ["ring", "circle", "blocks", "shuffle", "gather", "boids2d", "boids3d"];
const MAX_AGENTS: usize = 10_000_000;

/// A start and a goal.
type Trip = ([f32; 2], [f32; 2]);

impl Scene {
    /// A benchmark scene, with `agents` agents or its usual number.
    ///
    /// | Name | Agents | What happens |
    /// | --- | --- | --- |
    /// | `ring` | 16 | Agents on a circle of radius 10 each go to the opposite point. |
    /// | `circle` | 250 | The same with larger agents, on a circle of radius 200. |
    /// | `blocks` | 100 | Four groups cross between four squares. The number is fixed. |
    /// | `shuffle` | 10,000 | Agents on a square lattice trade places. The number is rounded to a square. |
    /// | `gather` | 200 | Agents on a lattice all go to one point. |
    /// | `boids2d`, `boids3d` | 10,000 | A flock in a square or cube whose sides are joined. |
    pub fn builtin(name: &str, agents: Option<usize>, seed: u64) -> Result<Self> {
        let count = agents.unwrap_or(1);
        error::require((1..=MAX_AGENTS).contains(&count), "agents", count as f32, "from 1 to 1e7")?;
        let count = |usual: usize| agents.unwrap_or(usual);
        Ok(match name {
            "ring" => walkers(across(count(16), 10.0)),
            "circle" => {
                let radius = 200.0 * (count(250) as f64 / 250.0).max(1.0);
                giants(across(count(250), radius), 1.5, 10.0, 1.5)
            }
            "blocks" if count(100) == 100 => blocks(),
            "blocks" => return Err(Error::invalid("agents", "is always 100 in blocks")),
            "shuffle" => shuffle((count(10_000) as f64).sqrt().round() as usize, Random(seed)),
            "gather" => {
                let side = (count(200) as f64).sqrt().ceil() as usize;
                let goal = [2.0 * side as f32 + 10.0, 0.0];
                walkers(lattice(side).take(count(200)).map(|start| (start, goal)))
            }
            "boids2d" => boids(count(10_000), None, Random(seed)),
            "boids3d" => boids(count(10_000), Some(Axis::Y), Random(seed)),
            _ => {
                return Err(Error::invalid(
                    "scene",
                    format!("must be one of {}", NAMES.join(", ")),
                ));
            }
        })
    }
}

fn travellers(trips: impl Iterator<Item = Trip>, radius: f32, speed: f32) -> Vec<Agent> {
    let agent = |(start, goal): Trip| Agent {
        position: start.into(),
        goal: Some(goal.into()),
        speed: Some(speed),
        radius: Some(radius),
        max_speed: Some(2.0),
        ..Agent::default()
    };
    trips.map(agent).collect()
}

fn crowd(agents: Vec<Agent>, dt: f32, reach: f32, horizon: f32, tolerance: f32) -> Scene {
    Scene {
        agents,
        dt: Some(dt),
        neighbor_dist: Some(reach),
        max_neighbors: Some(10),
        time_horizon: Some(horizon),
        time_horizon_obstacles: Some(horizon),
        goal_tolerance: Some(tolerance),
        ..Scene::new()
    }
}

/// People, in metres and seconds.
fn walkers(trips: impl Iterator<Item = Trip>) -> Scene {
    crowd(travellers(trips, 0.5, 1.4), 0.1, 5.0, 2.0, 0.5)
}

/// The large, slow agents of the ORCA papers' scenes.
fn giants(trips: impl Iterator<Item = Trip>, radius: f32, horizon: f32, tolerance: f32) -> Scene {
    crowd(travellers(trips, radius, 1.0), 0.25, 15.0, horizon, tolerance)
}

/// Trips across a circle, with coordinates rounded to a thousandth.
fn across(count: usize, radius: f64) -> impl Iterator<Item = Trip> {
    (0..count).map(move |index| {
        let (sin, cos) = libm::sincos(TAU * index as f64 / count as f64);
        let start = [cos, sin].map(|part| ((part * radius * 1e3).round() / 1e3) as f32);
        (start, start.map(|part| -part))
    })
}

fn lattice(side: usize) -> impl Iterator<Item = [f32; 2]> {
    let at = move |index: usize| 2.0 * index as f32 - (side - 1) as f32;
    (0..side * side).map(move |index| [at(index % side), at(index / side)])
}

fn shuffle(side: usize, mut random: Random) -> Scene {
    let mut goals: Vec<_> = lattice(side).collect();
    for index in (1..goals.len()).rev() {
        goals.swap(index, (f64::from(random.draw()) * (index + 1) as f64) as usize);
    }
    walkers(lattice(side).zip(goals))
}

fn blocks() -> Scene {
    const SIGNS: [[f32; 2]; 4] = [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]];
    let trips = (0..25u8).flat_map(|index| {
        let [x, y] = [index / 5, index % 5].map(|step| 55.0 + 10.0 * f32::from(step));
        SIGNS.map(|[right, up]| ([right * x, up * y], [-75.0 * right, -75.0 * up]))
    });
    let square = |[right, up]: [f32; 2]| {
        let corners = [[-15.0, -15.0], [15.0, -15.0], [15.0, 15.0], [-15.0, 15.0]];
        corners.map(|[x, y]| [25.0 * right + x, 25.0 * up + y]).to_vec()
    };
    Scene { obstacles: SIGNS.map(square).into(), ..giants(trips, 2.0, 5.0, 20.0) }
}

fn boids(count: usize, up: Option<Axis>, mut random: Random) -> Scene {
    let side = match up {
        None => (count as f32 / 0.05).sqrt(),
        Some(_) => libm::cbrtf(count as f32 / 0.005),
    };
    let mut in_cube = |half: f32| {
        let (x, y) = (random.spread(half), random.spread(half));
        Vec3::new(x, y, if up.is_some() { random.spread(half) } else { 0.0 })
    };
    let boid = |_| Agent {
        position: Point::of(in_cube(side / 2.0), up),
        velocity: {
            let in_ball = std::iter::repeat_with(|| in_cube(1.0)).find(|way| way.length() <= 1.0);
            in_ball.and_then(Vec3::direction).map(|way| Point::of(way * 2.7, up))
        },
        max_speed: Some(9.0),
        max_force: Some(27.0),
        coasts: true,
        ..Agent::default()
    };
    let rule = |kind, radius, cosine, weight| Rule {
        distance: Some(radius),
        cosine: Some(cosine),
        weight: Some(weight),
        speed: Some(1.0),
        ..Rule::new(kind)
    };
    Scene {
        agents: (0..count).map(boid).collect(),
        up,
        avoidance: Some(Avoidance::Off),
        wrap: Some([-side / 2.0, side / 2.0].map(|at| Point::of(Vec3::new(at, at, at), up))),
        behaviours: vec![
            rule(Kind::Separation, 5.0, -0.707, 12.0),
            rule(Kind::Alignment, 7.5, 0.7, 8.0),
            rule(Kind::Cohesion, 9.0, -0.15, 8.0),
        ],
        ..Scene::new()
    }
}
