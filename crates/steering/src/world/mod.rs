//! A world of agents and obstacles, and its step.

mod act;
mod agents;
mod command;
mod drive;
mod group;
mod prepare;
mod query;
mod temper;
mod think;

use std::sync::Arc;

use self::agents::Agents;
use self::prepare::Census;
pub use self::query::{Constraint, Insight};
use crate::avoid::Outcome;
use crate::avoid::large::Large;
use crate::error::{self, Error, Result};
use crate::nav::route::Planner;
use crate::obstacle::{Edge, Obstacles};
use crate::simd::Row;
use crate::space::grid::Grid;
use crate::space::nearest::Filter;
use crate::workers::Workers;
use crate::{Event, Map, Obstacle, ObstacleId, Settings, Vec3};

/// The most steps that one call of [`World::advance`] takes.
const MAX_CATCH_UP: u32 = 64;

/// One thread's working memory.
#[derive(Clone, Debug, Default)]
struct Scratch {
    avoid: crate::avoid::Scratch,
    flock: crate::behaviour::flock::Scratch,
}

/// Agents and obstacles, stepped together.
///
/// The same calls give the same bits on any machine and any number of threads. A clone is a
/// snapshot that goes on exactly as the original does. A call that fails changes nothing.
#[derive(Clone, Debug)]
pub struct World {
    settings: Settings,
    agents: Agents,
    obstacles: Obstacles,
    map_edges: Vec<Edge>,
    planner: Planner,
    workers: Workers,
    steps: u64,
    time: f64,
    /// The part of a step that `advance` has been given and hasn't taken, if it is in use.
    leftover: Option<f64>,
    events: Vec<Event>,

    census: Census,
    census_due: bool,
    regroup_due: bool,
    regroup_after: u64,
    /// Whether the working memory below still describes the agents as the last step saw them.
    explained: bool,

    /// All agents by their place on the ground, and in space.
    plane: Grid,
    volume: Grid,
    large: Large,
    /// The members of groups, sorted by their goals' spots.
    members: Vec<(u64, crate::AgentId)>,
    /// By row.
    wishes: Vec<Vec3>,
    discs: Vec<Row>,
    filters: Vec<Filter>,
    /// By place in a grid.
    flock: Vec<[Vec3; 3]>,
    outcomes: Vec<Outcome>,
    scratch: Vec<Scratch>,
}

impl World {
    /// An empty world.
    pub fn new(settings: Settings) -> Result<Self> {
        settings.check()?;
        Ok(Self {
            settings,
            agents: Agents::default(),
            obstacles: Obstacles::default(),
            map_edges: Vec::new(),
            planner: Planner::default(),
            workers: Workers::new(settings.threads)?,
            steps: 0,
            time: 0.0,
            leftover: None,
            events: Vec::new(),
            census: Census::default(),
            census_due: false,
            regroup_due: false,
            regroup_after: 0,
            explained: false,
            plane: Grid::new(false),
            volume: Grid::new(true),
            large: Large::default(),
            members: Vec::new(),
            wishes: Vec::new(),
            discs: Vec::new(),
            filters: Vec::new(),
            flock: Vec::new(),
            outcomes: Vec::new(),
            scratch: Vec::new(),
        })
    }

    /// The settings.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes any setting but the up axis.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        settings.check()?;
        if settings.up != self.settings.up {
            return Err(Error::invalid("up", "can't change once a world is made"));
        }
        if settings.threads != self.settings.threads {
            self.workers = Workers::new(settings.threads)?;
        }
        let manner = |settings: Settings| (settings.avoidance, settings.navigate);
        self.obstacles.changed |= manner(settings) != manner(self.settings);
        self.census_due |=
            (settings.dt, settings.avoidance) != (self.settings.dt, self.settings.avoidance);
        (self.settings, self.explained) = (settings, false);
        Ok(())
    }

    /// Takes one step of [`Settings::dt`] seconds.
    pub fn step(&mut self) {
        self.events.clear();
        self.leftover = None;
        self.take_step();
    }

    /// Lets a frame's `seconds` pass, in as many whole steps as are due, and returns their number.
    ///
    /// The steps are the same at any frame rate, and [`World::pose`] blends between the last two.
    /// After a long pause it takes 64 steps and drops the rest of the time.
    pub fn advance(&mut self, seconds: f32) -> Result<u32> {
        /// Keeps frames as long as a step from taking none and then two, through rounding.
        const SLACK: f64 = 1e-4;
        error::non_negative("seconds", seconds)?;
        let due = self.leftover.unwrap_or(0.0) + f64::from(seconds) / f64::from(self.settings.dt);
        let whole = (due + SLACK).floor();
        let steps = (whole as u32).min(MAX_CATCH_UP);
        self.leftover = Some(due - whole);
        self.events.clear();
        (0..steps).for_each(|_| self.take_step());
        Ok(steps)
    }

    fn take_step(&mut self) {
        if self.agents.len() > 0 {
            self.scratch.resize_with(self.workers.count(), Scratch::default);
            let workers = match self.agents.len() > crate::workers::TASK {
                true => self.workers.clone(),
                false => Workers::default(),
            };
            workers.enter(|| {
                self.prepare();
                self.think();
                self.avoid();
                self.act();
            });
            self.explained = true;
        }
        self.steps += 1;
        self.time += f64::from(self.settings.dt);
    }

    /// What happened in the last call of `step` or `advance`, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The number of steps taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The seconds that the steps add up to.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Adds an obstacle. Routes are planned again in the next step.
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> ObstacleId {
        self.obstacles.changed = true;
        ObstacleId(self.obstacles.shapes.insert(obstacle))
    }

    /// Removes an obstacle, and returns it.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<Obstacle> {
        let removed = self.obstacles.shapes.remove(id.0);
        self.obstacles.changed |= removed.is_some();
        removed.ok_or(Error::StaleHandle { field: "obstacle" })
    }

    /// The obstacles.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle)> {
        self.obstacles.shapes.iter().map(|(key, obstacle)| (ObstacleId(key), obstacle))
    }

    /// Lays a map on the ground, or takes it away. Its blocked cells and its border are walls,
    /// and routes follow its cells: by A*, or by one flow field for all who share a goal.
    pub fn set_map(&mut self, map: impl Into<Option<Map>>) {
        let map = map.into();
        self.map_edges = map.as_ref().map(Map::edges).unwrap_or_default();
        self.planner.map = map.map(Arc::new);
        self.obstacles.changed = true;
    }

    /// The map, if there is one.
    pub fn map(&self) -> Option<&Map> {
        self.planner.map.as_deref()
    }
}
