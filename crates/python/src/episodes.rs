//! Games stepped together, behind the Gymnasium environments.

use ludens_platformer::agent::{self, FEATURES, STATUS, VIEW};
use ludens_platformer::{self as game, Buttons, Form, Outcome, Picture, TILE, World};
use numpy::{PyArray1, PyArray2, PyArray3, PyArray4, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde::Deserialize;

use crate::call::{Object, invalid, read};
use crate::platformer::{Level, rgb};

#[derive(Clone, Deserialize)]
struct Options {
    actions: Vec<Buttons>,
    hold: u8,
    mode: Form,
    timer_seconds: u32,
    win_reward: f32,
    lose_reward: f32,
}

/// One game, with the random numbers that choose the levels after it.
#[pyclass(frozen, from_py_object, module = "ludens._native")]
#[derive(Clone)]
pub struct Episode {
    world: World,
    random: Random,
}

#[pymethods]
impl Episode {
    fn __deepcopy__(&self, _memo: Object) -> Self {
        self.clone()
    }
}

/// How the next game is made. Without levels, each is a newly generated one.
#[derive(Clone)]
struct Source {
    levels: Vec<game::Level>,
    options: Options,
}

impl Source {
    fn begin(&self, mut random: Random, level: Option<&Level>) -> Episode {
        let level = match (level, self.levels.len()) {
            (Some(Level(level)), _) => level.clone(),
            (None, 0) => agent::generate(random.next_u64()),
            (None, count) => self.levels[random.random_range(0..count)].clone(),
        };
        Episode { world: World::new(&level, self.options.mode, self.options.timer_seconds), random }
    }

    /// Plays an action, and returns its reward.
    fn act(&self, world: &mut World, buttons: Buttons) -> f32 {
        if world.outcome() != Outcome::Running {
            return 0.0;
        }
        let finish = world.level().finish()[0] as f32;
        let to_go = |world: &World| (finish - world.player().x / TILE).abs();
        let before = to_go(world);
        for _ in 0..self.options.hold {
            world.step(buttons);
        }
        let ending = match world.outcome() {
            Outcome::Win => self.options.win_reward,
            Outcome::Lose => self.options.lose_reward,
            Outcome::Running | Outcome::Timeout => 0.0,
        };
        before - to_go(world) + ending
    }
}

#[pyclass(module = "ludens._native")]
#[derive(Clone)]
pub struct Episodes {
    source: Source,
    episodes: Vec<Episode>,
}

type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Table<'py> = Bound<'py, PyArray2<f32>>;

impl Episodes {
    fn each<T>(&self, read: impl Fn(&World) -> T) -> Vec<T> {
        self.episodes.iter().map(|episode| read(&episode.world)).collect()
    }

    fn slot(&mut self, index: usize) -> PyResult<&mut Episode> {
        self.episodes.get_mut(index).ok_or_else(|| invalid(format!("there is no game {index}")))
    }
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(levels: Vec<Level>, seeds: Vec<u64>, options: &Object) -> PyResult<Self> {
        let levels = levels.into_iter().map(|level| level.0).collect();
        let source = Source { levels, options: read("option", options)? };
        let begin = |seed| source.begin(Random::seed_from_u64(seed), None);
        Ok(Self { episodes: seeds.into_iter().map(begin).collect(), source })
    }

    fn reset(&mut self, index: usize, seed: Option<u64>, level: Option<Level>) -> PyResult<()> {
        let random = seed.map_or(self.slot(index)?.random.clone(), Random::seed_from_u64);
        *self.slot(index)? = self.source.begin(random, level.as_ref());
        Ok(())
    }

    /// Returns the rewards. With `autoreset`, a game that is over begins anew and doesn't act.
    fn step<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
        autoreset: bool,
    ) -> PyResult<Column<'py, f32>> {
        let (py, Self { source, episodes }) = (actions.py(), self);
        let choices = &source.options.actions;
        let buttons = |&action: &i64| {
            let found = usize::try_from(action).ok().and_then(|index| choices.get(index).copied());
            found.ok_or_else(|| {
                invalid(format!("action {action} is not from 0 to {}", choices.len() - 1))
            })
        };
        let buttons = actions.as_array().iter().map(buttons).collect::<PyResult<Vec<_>>>()?;
        let step = |(episode, buttons): (&mut Episode, Buttons)| {
            if autoreset && episode.world.outcome() != Outcome::Running {
                *episode = source.begin(episode.random.clone(), None);
                return 0.0;
            }
            source.act(&mut episode.world, buttons)
        };
        Ok(PyArray1::from_vec(py, episodes.iter_mut().zip(buttons).map(step).collect()))
    }

    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<u8>>> {
        let planes = self.each(|world| [agent::terrain(world), agent::bodies(world)]);
        let flat = planes.into_flattened().into_flattened().into_flattened();
        PyArray1::from_vec(py, flat).reshape([self.episodes.len(), 2, VIEW, VIEW])
    }

    fn status<'py>(&self, py: Python<'py>) -> PyResult<Table<'py>> {
        let flat = self.each(agent::status).into_flattened();
        PyArray1::from_vec(py, flat).reshape([self.episodes.len(), STATUS])
    }

    fn features<'py>(&self, py: Python<'py>) -> PyResult<Table<'py>> {
        let flat = self.each(agent::features).into_flattened();
        PyArray1::from_vec(py, flat).reshape([self.episodes.len(), FEATURES])
    }

    /// Whether each game is won, won or lost, and out of time.
    fn endings<'py>(&self, py: Python<'py>) -> [Column<'py, bool>; 3] {
        [&[Outcome::Win][..], &[Outcome::Win, Outcome::Lose], &[Outcome::Timeout]]
            .map(|some| PyArray1::from_vec(py, self.each(|world| some.contains(&world.outcome()))))
    }

    /// Each player's x, y and completion.
    fn places<'py>(&self, py: Python<'py>) -> [Column<'py, f32>; 3] {
        let readers: [fn(&World) -> f32; 3] =
            [|world| world.player().x, |world| world.player().y, World::completion];
        readers.map(|read| PyArray1::from_vec(py, self.each(read)))
    }

    /// Each player's coins and kills.
    fn scores<'py>(&self, py: Python<'py>) -> [Column<'py, u32>; 2] {
        let readers: [fn(&World) -> u32; 2] = [|it| it.score().coins, |it| it.score().kills];
        readers.map(|read| PyArray1::from_vec(py, self.each(read)))
    }

    fn level(&mut self, index: usize) -> PyResult<Level> {
        Ok(Level(self.slot(index)?.world.level().clone()))
    }

    fn render<'py>(&mut self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyArray3<u8>>> {
        rgb(py, &Picture::of_view(&self.slot(index)?.world))
    }

    fn snapshot(&mut self, index: usize) -> PyResult<Episode> {
        self.slot(index).cloned()
    }

    fn restore(&mut self, index: usize, episode: Episode) -> PyResult<()> {
        *self.slot(index)? = episode;
        Ok(())
    }

    fn __deepcopy__(&self, _memo: Object) -> Self {
        self.clone()
    }
}
