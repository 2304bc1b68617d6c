//! Levels and the planners.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;

use ludens_platformer::agent::{self, Controller, Policy};
use ludens_platformer::{self as game, Budget, Buttons, Cell, Picture, Question, World};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use serde::Serialize;

use crate::call::{Limits, Object, interruptible, invalid, plain, read};

#[pyclass(frozen, from_py_object, module = "ludens._native")]
#[derive(Clone)]
pub struct Level(pub game::Level);

fn budget(limits: Limits, stop: &Arc<AtomicBool>) -> Budget {
    let budget = Budget::nodes(limits.nodes.unwrap_or(u64::MAX))
        .with_memory(limits.memory.saturating_mul(1 << 20))
        .with_stop(stop.clone());
    limits.time.into_iter().fold(budget, Budget::with_time)
}

/// Rows, columns, and red, green and blue.
pub fn rgb<'py>(py: Python<'py>, picture: &Picture) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let colours = picture.pixels().iter().map(|&ink| picture.palette()[usize::from(ink)]);
    let flat = PyArray1::from_vec(py, colours.collect::<Vec<_>>().into_flattened());
    flat.reshape([picture.height(), picture.width(), 3])
}

#[derive(Serialize)]
struct Replay {
    outcome: game::Outcome,
    actions: Vec<Buttons>,
    x: Vec<f32>,
    y: Vec<f32>,
    #[serde(flatten)]
    score: game::Score,
    final_mode: game::Form,
    completion: f32,
}

impl Level {
    fn start(&self, question: &Object) -> PyResult<World> {
        let Question { mode, timer_seconds, .. } = read("option", question)?;
        Ok(World::new(&self.0, mode, timer_seconds))
    }
}

fn replay(mut world: World, actions: Vec<Buttons>) -> Replay {
    let step = |&buttons| {
        world.step(buttons);
        (world.player().x, world.player().y)
    };
    let (x, y) = actions.iter().map(step).unzip();
    let (outcome, score) = (world.outcome(), world.score());
    let (final_mode, completion) = (world.player().form, world.completion());
    Replay { outcome, actions, x, y, score, final_mode, completion }
}

#[pymethods]
impl Level {
    #[new]
    fn new(text: &str, format: Option<&str>) -> PyResult<Self> {
        let format = format.map(str::parse).transpose().map_err(invalid)?;
        game::Level::read(text, format).map(Self).map_err(invalid)
    }

    #[staticmethod]
    fn generate(seed: u64) -> Self {
        Self(agent::generate(seed))
    }

    fn text(&self) -> String {
        self.0.to_text()
    }

    fn format<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &self.0.format())
    }

    fn size(&self) -> (usize, usize) {
        (self.0.width(), self.0.height())
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    fn image<'py>(
        &self,
        py: Python<'py>,
        trail: Vec<[f32; 2]>,
        marks: Vec<Cell>,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let mut picture = Picture::of_level(&self.0, None);
        picture.draw_trail(&trail);
        marks.into_iter().for_each(|cell| picture.mark(cell));
        rgb(py, &picture)
    }

    fn replay<'py>(&self, actions: &Object<'py>, question: &Object) -> PyResult<Object<'py>> {
        plain(actions.py(), &replay(self.start(question)?, read("actions", actions)?))
    }

    /// Without a `policy`, `learned` chooses between the shipped one and the baseline.
    fn play<'py>(
        &self,
        learned: bool,
        policy: Option<&[u8]>,
        question: &Object<'py>,
    ) -> PyResult<Object<'py>> {
        let controller = match policy {
            Some(bytes) => Controller::Network(Policy::from_bytes(bytes).map_err(invalid)?),
            None if learned => Controller::learned(),
            None => Controller::RunAndJump,
        };
        let (py, world) = (question.py(), self.start(question)?);
        plain(py, &py.detach(|| replay(world.clone(), controller.play(&mut world.clone()))))
    }

    fn route<'py>(&self, options: &Object<'py>, limits: Limits) -> PyResult<Object<'py>> {
        let (py, options) = (options.py(), read("option", options)?);
        plain(py, &interruptible(py, |stop| game::route(&self.0, &options, &budget(limits, stop)))?)
    }

    fn front<'py>(
        &self,
        question: &Object<'py>,
        limits: Limits,
        seed: u64,
    ) -> PyResult<Object<'py>> {
        let (py, question) = (question.py(), read("option", question)?);
        let front = |stop: &_| game::front(&self.0, &question, &budget(limits, stop), seed);
        plain(py, &interruptible(py, front)?)
    }

    /// The mended level, and its edits and run.
    fn repair<'py>(
        &self,
        question: &Object<'py>,
        limits: Limits,
    ) -> PyResult<Option<(Self, Object<'py>)>> {
        let (py, question) = (question.py(), read("option", question)?);
        let found =
            interruptible(py, |stop| game::repair(&self.0, &question, &budget(limits, stop)))?;
        found.map(|it| Ok((Self(it.level), plain(py, &(it.edits, it.actions))?))).transpose()
    }
}

/// Checks levels on several threads, each of which takes the next that is waiting.
#[pyfunction]
pub fn check_levels<'py>(
    levels: Vec<Level>,
    question: &Object<'py>,
    limits: Limits,
) -> PyResult<Object<'py>> {
    let (py, question) = (question.py(), read("option", question)?);
    let results: Vec<_> = levels.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    interruptible(py, |stop| {
        let work = || {
            while !stop.load(Ordering::Relaxed) {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(Level(level)) = levels.get(index) else { break };
                results[index].get_or_init(|| game::check(level, &question, &budget(limits, stop)));
            }
        };
        thread::scope(|scope| {
            for _ in 1..limits.threads.min(levels.len()) {
                scope.spawn(work);
            }
            work();
        });
    })?;
    plain(py, &results.iter().map(OnceLock::get).collect::<Vec<_>>())
}
