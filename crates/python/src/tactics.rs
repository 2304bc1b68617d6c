//! The tactics game, its solver and its generator.

use ludens_tactics::puzzle::Generator;
use ludens_tactics::{self as game, Action, Budget, Cell, Idea, Rules, Verdict, text};
use pyo3::prelude::*;

use crate::call::{Limits, Object, interruptible, invalid, plain, read};

#[pyclass(module = "ludens._native")]
#[derive(Clone)]
pub struct Game(game::Game);

/// Rules by their name, or from the text of their file.
fn read_rules(rules: &str) -> PyResult<Rules> {
    match Rules::named(&rules.trim().to_lowercase()) {
        Some(rules) => Ok(rules),
        None if rules.contains('=') => Rules::from_toml(rules).map_err(invalid),
        None => Err(invalid(format!("rules must be swamp, forest or TOML, not {rules:?}"))),
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(text: &str, rules: Option<&str>) -> PyResult<Self> {
        let rules = rules.map(read_rules).transpose()?;
        game::Game::open(text, rules.as_ref()).map(Self).map_err(invalid)
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn board(&self) -> String {
        self.0.to_string()
    }

    fn round(&self) -> u32 {
        self.0.round()
    }

    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &self.0.outcome())
    }

    /// Row by row.
    fn terrain<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &Cell::all().map(|cell| self.0.terrain(cell)).collect::<Vec<_>>())
    }

    /// Each unit with its letter, and whether it is a friend.
    fn units<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let units = self.0.units().map(|unit| (unit, unit.kind.letter(), unit.kind.is_friend()));
        plain(py, &units.collect::<Vec<_>>())
    }

    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &self.0.actions())
    }

    fn play<'py>(&mut self, action: &Object<'py>) -> PyResult<Object<'py>> {
        plain(action.py(), &self.0.play(read::<Action>("action", action)?).map_err(invalid)?)
    }

    /// The solution, and the answers that play it in the text game.
    fn solve<'py>(&self, py: Python<'py>, limits: Limits) -> PyResult<Object<'py>> {
        let budget = Budget::unlimited().with_threads(limits.threads).with_memory_mb(limits.memory);
        let budget = limits.time.into_iter().fold(budget, Budget::with_time);
        let budget = limits.nodes.into_iter().fold(budget, Budget::with_nodes);
        let found =
            interruptible(py, |stop| game::solve(&self.0, &budget.with_stop(stop.clone())))?;
        let input = (found.verdict == Verdict::Win).then(|| text::answers(&self.0, &found.actions));
        plain(py, &(found, input.transpose().map_err(invalid)?))
    }
}

#[pyfunction]
pub fn generate_puzzle<'py>(
    seed: u64,
    difficulty: &Object<'py>,
    needs: &Object,
    rules: &str,
) -> PyResult<Object<'py>> {
    let generator = Generator::new(read("difficulty", difficulty)?)
        .with_rules(read_rules(rules)?)
        .needing(&read::<Vec<Idea>>("needs", needs)?);
    let py = difficulty.py();
    plain(py, &interruptible(py, |stop| generator.with_stop(stop.clone()).generate(seed))?)
}
