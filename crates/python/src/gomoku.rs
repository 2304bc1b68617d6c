//! Positions, the referee, the engine and the solvers.

use ludens_gomoku::{self as game, Move, Point};
use ludens_gomoku_engine::{Analysis, Budget, Engine, Level, Proof, WinKind, solve};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::call::{Limits, Object, interruptible, invalid, plain, read};

#[pyclass(frozen, module = "ludens._native")]
pub struct Position(game::Position);

fn budget(limits: Limits) -> Budget {
    Budget::unlimited().with_time(limits.time).with_nodes(limits.nodes)
}

fn engine(limits: Limits) -> Engine {
    let mut engine = Engine::new();
    engine.set_threads(limits.threads);
    engine.set_table_bytes(limits.memory.saturating_mul(1 << 20));
    engine
}

fn describe(Analysis { best, lines, depth, nodes, .. }: Analysis) -> Value {
    let lines = lines.into_iter().map(|line| {
        json!({
            "moves": line.moves,
            "score": line.score.value(),
            "win_rate": line.score.win_rate(),
            "win_in": line.score.win_in(),
            "loss_in": line.score.loss_in(),
        })
    });
    json!({"best": best, "lines": lines.collect::<Value>(), "depth": depth, "nodes": nodes})
}

#[pymethods]
impl Position {
    #[new]
    fn new(stones: &Object) -> PyResult<Self> {
        read("position", stones).map(Self)
    }

    fn play(&self, moves: &str) -> PyResult<Self> {
        let mut position = self.0.clone();
        for (number, played) in (1..).zip(game::parse_moves(moves).map_err(invalid)?) {
            position.play(played).map_err(|cause| invalid(format!("move {number}: {cause}")))?;
        }
        Ok(Self(position))
    }

    /// The inverse of `new`.
    fn stones<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &self.0)
    }

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &self.0.moves())
    }

    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        plain(py, &self.0.outcome())
    }

    fn legal_moves(&self) -> Vec<String> {
        let moves = self.0.points().map(Move::from).filter(|&played| self.0.check(played).is_ok());
        moves.map(|played| played.to_string()).collect()
    }

    fn forbidden(&self) -> Vec<String> {
        self.0.forbidden().into_iter().map(|(point, _)| point.to_string()).collect()
    }

    /// The referee's ruling, and its words.
    fn ruling<'py>(&self, py: Python<'py>, point: &str) -> PyResult<Object<'py>> {
        let point: Point = point.parse().map_err(invalid)?;
        if point.column().max(point.row()) >= self.0.size() {
            return Err(invalid(format!("{point} is off the board")));
        }
        plain(py, &self.0.ruling(point).map(|ruling| (ruling.to_string(), ruling)))
    }

    fn analyze<'py>(
        &self,
        limits: Limits,
        depth: Option<u32>,
        lines: usize,
        exclude: &Object<'py>,
    ) -> PyResult<Object<'py>> {
        let (py, mut engine) = (exclude.py(), engine(limits));
        engine.set_lines(lines);
        engine.set_excluded(&read::<Vec<Point>>("exclude", exclude)?);
        let budget = budget(limits).with_depth(depth);
        let found = interruptible(py, |stop| engine.analyze(&self.0, budget, stop, |_| {}))?;
        plain(py, &describe(found.map_err(invalid)?))
    }

    fn choose(&self, py: Python, limits: Limits, level: Option<u8>, seed: u64) -> PyResult<String> {
        let level = level.map_or(Ok(Level::FULL), Level::try_from).map_err(invalid)?;
        let mut engine = engine(limits);
        engine.set_seed(seed);
        let choose =
            |stop: &std::sync::Arc<_>| engine.choose(&self.0, level, budget(limits), stop, |_| {});
        Ok(interruptible(py, choose)?.map_err(invalid)?.best.to_string())
    }

    fn solve<'py>(&self, py: Python<'py>, limits: Limits, fours: bool) -> PyResult<Object<'py>> {
        let kind = if fours { WinKind::Fours } else { WinKind::Any };
        let found = interruptible(py, |stop| solve(&self.0, kind, budget(limits), stop))?;
        let found = found.map_err(invalid)?;
        let proof = found.proof.as_deref();
        let defences = (proof.into_iter().flat_map(Proof::replies))
            .map(|(reply, rest)| json!({"reply": reply, "answer": rest.attack()}));
        let answer = json!({
            "result": found.verdict,
            "plies": proof.map(|_| found.line.len()),
            "line": found.line,
            "defences": defences.collect::<Value>(),
            "otherwise": proof.map_or(&[][..], |proof| proof.otherwise()),
            "nodes": found.nodes,
        });
        plain(py, &answer)
    }
}
