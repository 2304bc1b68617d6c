//! A steering world, with arrays in and out. Vectors come with three columns, even in 2D.

use std::time::Instant;

use ludens_steering::scene::{Aim, Rule, Scene};
use ludens_steering::{
    self as engine, AgentId, Behaviours, Body, Event, Map, Obstacle, ObstacleId, Status, Vec3,
    Vehicle,
};
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::call::{Object, SIGNAL_INTERVAL, check_signals, invalid, plain, read_closely};

type Handles<'py> = PyReadonlyArray1<'py, u64>;
type Vectors<'py> = PyReadonlyArray2<'py, f32>;
/// Fields of [`Body`] by name, each with a value for every agent.
type Traits<'py> = Vec<(String, PyReadonlyArray1<'py, f64>)>;
/// Each one's x, y and radius.
type Discs = Vec<[f32; 3]>;
type Events = Vec<(u64, &'static str)>;

#[pyclass(module = "ludens._native")]
#[derive(Clone)]
pub struct World(engine::World);

fn rows<'a>(vectors: &'a Vectors) -> PyResult<&'a [[f32; 3]]> {
    Ok(vectors.as_slice()?.as_chunks().0)
}

fn name(status: Status) -> &'static str {
    match status {
        Status::Moving => "moving",
        Status::Arrived => "arrived",
        Status::Stuck => "stuck",
        Status::NoPath => "no_path",
        _ => "idle",
    }
}

fn describe(event: &Event) -> (u64, &'static str) {
    (event.agent.to_bits(), name(event.status))
}

fn set_traits(body: &mut Body, traits: &Traits, index: usize) -> PyResult<()> {
    for (name, values) in traits {
        let exact = values.as_slice()?[index];
        let (number, flag) = (exact as f32, exact != 0.0);
        match name.as_str() {
            "radius" => body.radius = number,
            "mass" => body.mass = number,
            "max_speed" => body.max_speed = number,
            "max_force" => body.max_force = (number != f32::INFINITY).then_some(number),
            "turn_rate" => body.turn_rate = number,
            "priority" => body.priority = number,
            "coasts" => body.coasts = flag,
            "grounded" => body.grounded = flag,
            "moved_by_game" => body.moved_by_game = flag,
            "yields" => body.yields = flag,
            "layers" | "mask" if f64::from(exact as u32) != exact => {
                return Err(invalid(format!("{name} must be 32 bits, not {exact}")));
            }
            "layers" => body.layers = exact as u32,
            "mask" => body.mask = exact as u32,
            "neighbor_dist" => body.neighbor_dist = Some(number),
            "time_horizon" => body.time_horizon = Some(number),
            "time_horizon_obstacles" => body.time_horizon_obstacles = Some(number),
            "goal_tolerance" => body.goal_tolerance = Some(number),
            _ => return Err(PyTypeError::new_err(format!("a vehicle has no {name:?}"))),
        }
    }
    Ok(())
}

impl World {
    fn ids(&self, agents: &Handles) -> PyResult<Vec<AgentId>> {
        let live = |&bits: &u64| {
            let id = Some(AgentId::from_bits(bits)).filter(|&id| self.0.contains(id));
            id.ok_or_else(|| invalid(format!("{bits} is not the handle of an agent of this world")))
        };
        agents.as_slice()?.iter().map(live).collect()
    }

    /// Makes a change for each agent, or for none: a stand-in in an empty world goes first, and
    /// meets any refusal.
    fn each(
        &mut self,
        ids: &[AgentId],
        change: impl Fn(&mut engine::World, AgentId, usize) -> engine::Result<()>,
    ) -> PyResult<()> {
        let mut rehearsal = engine::World::new(self.0.settings().threads(1)).map_err(invalid)?;
        let stand_in = rehearsal.add(Vehicle::at(Vec3::ZERO)).map_err(invalid)?;
        for row in 0..ids.len() {
            change(&mut rehearsal, stand_in, row)
                .map_err(|cause| invalid(format!("row {row}: {cause}")))?;
        }
        ids.iter()
            .enumerate()
            .try_for_each(|(row, &id)| change(&mut self.0, id, row))
            .map_err(invalid)
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(scene: &Object, threads: usize) -> PyResult<Self> {
        let mut world = read_closely::<Scene>("scene", scene)?.into_world().map_err(invalid)?;
        world.set_settings(world.settings().threads(threads)).map_err(invalid)?;
        Ok(Self(world))
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn add<'py>(
        &mut self,
        positions: Vectors<'py>,
        velocities: Vectors,
        traits: Traits,
    ) -> PyResult<Bound<'py, PyArray1<u64>>> {
        let mut rehearsal = engine::World::new(self.0.settings().threads(1)).map_err(invalid)?;
        let mut vehicles = Vec::new();
        for (row, (&at, &velocity)) in rows(&positions)?.iter().zip(rows(&velocities)?).enumerate()
        {
            let mut vehicle = Vehicle::at(at).velocity(velocity);
            set_traits(&mut vehicle.body, &traits, row)?;
            let tried = rehearsal.add(vehicle).and_then(|id| rehearsal.remove(id));
            vehicles.push(tried.map_err(|cause| invalid(format!("row {row}: {cause}")))?);
        }
        let added = vehicles.into_iter().map(|vehicle| self.0.add(vehicle).map(AgentId::to_bits));
        Ok(PyArray1::from_vec(positions.py(), added.collect::<Result<_, _>>().map_err(invalid)?))
    }

    fn update(&mut self, agents: Handles, traits: Traits) -> PyResult<()> {
        let ids = self.ids(&agents)?;
        let body = |(row, &id)| {
            let mut body = self.0.vehicle(id).map_err(invalid)?.body;
            set_traits(&mut body, &traits, row).map(|()| body)
        };
        let bodies = ids.iter().enumerate().map(body).collect::<PyResult<Vec<_>>>()?;
        self.each(&ids, |world, id, row| world.update(id, |vehicle| vehicle.body = bodies[row]))
    }

    fn remove(&mut self, agents: Handles) -> PyResult<()> {
        for id in self.ids(&agents)? {
            // A handle that is listed twice is stale the second time.
            self.0.remove(id).ok();
        }
        Ok(())
    }

    fn cancel(&mut self, agents: Handles) -> PyResult<()> {
        self.each(&self.ids(&agents)?, |world, id, _| world.cancel(id))
    }

    fn set_goals(&mut self, agents: Handles, goals: Vectors, speed: Option<f32>) -> PyResult<()> {
        let goals = rows(&goals)?;
        self.each(&self.ids(&agents)?, |world, id, row| world.set_goal(id, goals[row], speed))
    }

    fn set_positions(&mut self, agents: Handles, positions: Vectors) -> PyResult<()> {
        let positions = rows(&positions)?;
        self.each(&self.ids(&agents)?, |world, id, row| world.set_position(id, positions[row]))
    }

    fn set_preferred_velocities(&mut self, agents: Handles, velocities: Vectors) -> PyResult<()> {
        let wishes = rows(&velocities)?;
        self.each(&self.ids(&agents)?, |world, id, row| {
            world.set_preferred_velocity(id, wishes[row])
        })
    }

    /// In `rules`, a target that is a number is a handle.
    fn steer(&mut self, agents: Handles, rules: &Object, priority: bool) -> PyResult<()> {
        let steering = |(index, mut rule): (usize, Rule)| {
            let mut targets = Vec::new();
            for aim in rule.target.iter_mut().chain(&mut rule.other) {
                if let Aim::Agent(number) = aim {
                    targets.push(AgentId::from_bits(*number as u64));
                    *number = targets.len() - 1;
                }
            }
            let steering = rule.to_steering(&self.0, &targets);
            steering.map_err(|cause| invalid(format!("behaviours[{index}]: {cause}")))
        };
        let rules = read_closely::<Vec<Rule>>("behaviours", rules)?.into_iter().enumerate();
        let items = rules.map(steering).collect::<PyResult<Vec<_>>>()?;
        let blend = if priority { Behaviours::priority(items) } else { Behaviours::sum(items) };
        let blend = blend.map_err(invalid)?;
        self.ids(&agents)?.into_iter().try_for_each(|id| self.0.steer(id, &blend)).map_err(invalid)
    }

    fn add_polygon(&mut self, points: Vec<[f32; 2]>) -> PyResult<u64> {
        Ok(self.0.add_obstacle(Obstacle::polygon(points).map_err(invalid)?).to_bits())
    }

    fn add_sphere(&mut self, centre: [f32; 3], radius: f32) -> PyResult<u64> {
        Ok(self.0.add_obstacle(Obstacle::sphere(centre, radius).map_err(invalid)?).to_bits())
    }

    fn remove_obstacle(&mut self, obstacle: u64) -> PyResult<()> {
        self.0.remove_obstacle(ObstacleId::from_bits(obstacle)).map(drop).map_err(invalid)
    }

    fn set_map(
        &mut self,
        rows: Option<Vec<String>>,
        origin: [f32; 2],
        cell_size: f32,
    ) -> PyResult<()> {
        let map = rows.map(|rows| Map::from_rows(&rows)?.placed(origin, cell_size));
        self.0.set_map(map.transpose().map_err(invalid)?);
        Ok(())
    }

    /// Stays on the caller's thread, whose caches hold the world, and looks for Ctrl-C itself.
    fn step(&mut self, py: Python, count: u64, until_finished: bool) -> PyResult<Events> {
        py.detach(|| {
            let (mut events, mut looked) = (Vec::new(), Instant::now());
            for _ in 0..count {
                if until_finished && self.0.is_finished() {
                    break;
                }
                self.0.step();
                events.extend(self.0.events().iter().map(describe));
                if looked.elapsed() > SIGNAL_INTERVAL {
                    check_signals()?;
                    looked = Instant::now();
                }
            }
            Ok(events)
        })
    }

    fn agents<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u64>> {
        PyArray1::from_iter(py, self.0.agents().map(AgentId::to_bits))
    }

    /// Positions (0), velocities (1) or headings, flat and in the order of `agents`.
    fn vectors<'py>(&self, py: Python<'py>, which: u8) -> PyResult<Bound<'py, PyArray1<f32>>> {
        fn flat<const N: usize>(world: &engine::World, which: u8) -> engine::Result<Vec<f32>>
        where
            [f32; N]: From<Vec3>,
        {
            let mut list = vec![[0.0; N]; world.index_bound()];
            match which {
                0 => world.copy_positions(&mut list)?,
                1 => world.copy_velocities(&mut list)?,
                _ => world.copy_headings(&mut list)?,
            }
            if list.len() > world.len() {
                list = world.agents().map(|id| list[id.index()]).collect();
            }
            Ok(list.into_flattened())
        }
        let flat = if self.dimensions() == 2 { flat::<2> } else { flat::<3> };
        Ok(PyArray1::from_vec(py, flat(&self.0, which).map_err(invalid)?))
    }

    fn statuses(&self) -> Vec<&'static str> {
        self.0.agents().flat_map(|id| self.0.status(id)).map(name).collect()
    }

    fn dimensions(&self) -> usize {
        if self.0.settings().up.is_some() { 3 } else { 2 }
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn steps(&self) -> u64 {
        self.0.steps()
    }

    fn time(&self) -> f64 {
        self.0.time()
    }

    fn arrived(&self) -> usize {
        self.0.arrived()
    }

    fn finished(&self) -> bool {
        self.0.is_finished()
    }

    fn all_have_goals(&self) -> bool {
        self.0.agents().all(|id| matches!(self.0.goal(id), Ok(Some(_))))
    }

    fn signature(&self) -> u64 {
        self.0.signature()
    }

    /// Seen from above: the agents, the spheres and the polygons.
    fn outlines(&self) -> (Discs, Discs, Vec<Vec<[f32; 2]>>) {
        let disc = |(centre, radius): (Vec3, f32)| {
            let [x, y, _] = self.0.settings().up.unwrap_or(engine::Axis::Z).split(centre);
            [x, y, radius]
        };
        let vehicles = self.0.agents().flat_map(|id| self.0.vehicle(id));
        let shapes = || self.0.obstacles().map(|(_, shape)| shape);
        (
            vehicles.map(|vehicle| disc((vehicle.position, vehicle.body.radius))).collect(),
            shapes().filter_map(Obstacle::as_sphere).map(disc).collect(),
            shapes().map(|shape| shape.points().collect()).collect(),
        )
    }
}

/// One of the built-in scenes, as data.
#[pyfunction]
pub fn builtin_scene<'py>(
    py: Python<'py>,
    name: &str,
    agents: Option<usize>,
    seed: u64,
) -> PyResult<Object<'py>> {
    plain(py, &Scene::builtin(name, agents, seed).map_err(invalid)?)
}
