use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use ludens_gomoku::{Move, Point, Position};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::board::{Board, CellSet, Threat};
use crate::budget::Meter;
use crate::eval::patterns::PatternWeights;
use crate::eval::{Evaluator, Model, Rated};
use crate::level::Style;
use crate::search::movepick::rough_exp;
use crate::search::params::Params;
use crate::search::root::{Goal, MAX_DEPTH, RootMove, candidates};
use crate::search::table::Table;
use crate::search::{Handicap, Worker};
use crate::simd::Simd;
use crate::{Budget, Error, Level, Score};

const DEFAULT_TABLE_BYTES: usize = 32 << 20;
/// The table of a low level, which must neither use nor spoil what deeper searches have stored.
const SCRATCH_TABLE_BYTES: usize = 256 << 10;
/// The most threads that one search uses.
pub(crate) const MAX_THREADS: usize = 256;

/// One move and the best play after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The moves of both sides in turn. There is at least one.
    pub moves: Vec<Move>,
    /// For the side that makes the first of them.
    pub score: Score,
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play. It is a pass only where every empty point is forbidden.
    pub best: Move,
    /// Its score, for the side to move.
    pub score: Score,
    /// The best lines, best first. There is at least one.
    pub lines: Vec<Line>,
    /// The last iteration that was finished.
    pub depth: u32,
    /// Positions visited, on all threads.
    pub nodes: u64,
}

impl Analysis {
    fn new(lines: Vec<Line>, depth: u32, nodes: u64) -> Self {
        Self { best: lines[0].moves[0], score: lines[0].score, lines, depth, nodes }
    }

    pub(crate) fn unsearched(best: Move, score: i32) -> Self {
        Self::new(vec![Line { moves: vec![best], score: Score(score) }], 0, 0)
    }
}

/// Plays and analyses under every rule. It remembers earlier searches, which speeds up later ones.
pub struct Engine {
    /// Allocated by the first search that needs it.
    table: Option<Table>,
    pub(crate) table_bytes: usize,
    threads: usize,
    lines: usize,
    pub(crate) excluded: CellSet,
    pub(crate) random: Xoshiro256PlusPlus,
    pub(crate) model: Model,
    pub(crate) params: Params,
    pub(crate) simd: Simd,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with one thread, one line, a table of 32 MB and seed 0.
    pub fn new() -> Self {
        Self {
            table: None,
            table_bytes: DEFAULT_TABLE_BYTES,
            threads: 1,
            lines: 1,
            excluded: CellSet::default(),
            random: Xoshiro256PlusPlus::seed_from_u64(0),
            model: Model::embedded(),
            params: Params::default(),
            simd: Simd::detect(),
        }
    }

    /// Searches on this many threads, from 1 to 256. Without the `threads` feature it stays one.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = if cfg!(feature = "threads") { threads.clamp(1, MAX_THREADS) } else { 1 };
    }

    /// Sets the size of the transposition table. A new size forgets earlier searches.
    pub fn set_table_bytes(&mut self, bytes: usize) {
        if std::mem::replace(&mut self.table_bytes, bytes) != bytes {
            self.clear();
        }
    }

    /// Has [`analyze`](Self::analyze) find this many best lines, where there are as many moves
    /// that don't lose at once.
    pub fn set_lines(&mut self, lines: usize) {
        self.lines = lines.max(1);
    }

    /// Leaves these points out of the first move of every search from now on.
    pub fn set_excluded(&mut self, points: &[Point]) {
        self.excluded = points.iter().map(|&point| point.into()).collect();
    }

    /// Seeds the choices that vary games: of low levels, book moves and opening stones.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = Xoshiro256PlusPlus::seed_from_u64(seed);
    }

    /// Forgets earlier searches.
    pub fn clear(&mut self) {
        self.table = None;
    }

    /// Finds the best lines and their scores, until the budget is spent, `stop` is set or the
    /// result is known. `progress` hears of each finished iteration.
    pub fn analyze(
        &mut self,
        position: &Position,
        budget: Budget,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, Error> {
        let goal = goal(budget, self.lines, false);
        self.search(position, goal, Meter::start(budget, stop), &mut progress)
    }

    /// Picks a move at some level. Unlike [`analyze`](Self::analyze), it answers at once where
    /// there is only one move to make. Levels below the top use little of the budget.
    pub fn choose(
        &mut self,
        position: &Position,
        level: Level,
        budget: Budget,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, Error> {
        let goal = goal(budget, 1, true);
        match level.style() {
            Style::Full => self.search(position, goal, Meter::start(budget, stop), &mut progress),
            Style::Glance { alertness, temperature } => {
                self.glance(position, alertness, temperature)
            }
            Style::Read { nodes, depth, fours, noise } => {
                let goal = Goal { depth: goal.depth.min(depth), ..goal };
                let table = Table::new(SCRATCH_TABLE_BYTES).ok_or(Error::Memory)?;
                let handicap = Handicap { noise, seed: self.random.random(), fours };
                let meter = Meter::start(budget.with_nodes(nodes), stop);
                let worker = self.worker(position, &table, meter, handicap)?;
                self.lead(worker, position, goal, &AtomicU64::new(0), &mut progress)
            }
        }
    }

    /// Runs `work` with other points excluded than the user's.
    pub(crate) fn excluding<T>(
        &mut self,
        points: &[Point],
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let users = std::mem::take(&mut self.excluded);
        self.set_excluded(points);
        let result = work(self);
        self.excluded = users;
        result
    }

    /// An analysis that the user's lines and excluded points have no say in.
    pub(crate) fn analyze_without(
        &mut self,
        position: &Position,
        points: &[Point],
        lines: usize,
        budget: Budget,
        stop: &AtomicBool,
    ) -> Result<Analysis, Error> {
        let (goal, meter) = (goal(budget, lines, false), Meter::start(budget, stop));
        self.excluding(points, |engine| engine.search(position, goal, meter, &mut |_| {}))
    }

    fn search(
        &mut self,
        position: &Position,
        goal: Goal,
        meter: Meter,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, Error> {
        let table = self.table.take().or_else(|| Table::new(self.table_bytes));
        let mut table = table.ok_or(Error::Memory)?;
        table.grow_older();
        let (done, helper_nodes) = (AtomicBool::new(false), AtomicU64::new(0));
        let help = || {
            let meter = Meter::start(Budget::unlimited(), &done);
            let Ok(mut worker) = self.worker(position, &table, meter, Handicap::default()) else {
                return;
            };
            let (mut moves, mut counted) = (worker.root_moves(&self.excluded), 0);
            let mut count = |nodes| {
                helper_nodes.fetch_add(nodes - std::mem::replace(&mut counted, nodes), Relaxed)
            };
            if !moves.is_empty() {
                worker.deepen(&mut moves, goal, |worker, _, _| _ = count(worker.nodes()));
            }
            count(worker.nodes());
        };
        let lead = || {
            let worker = self.worker(position, &table, meter, Handicap::default())?;
            self.lead(worker, position, goal, &helper_nodes, progress)
        };
        let analysis = with_helpers(self.threads - 1, help, &done, lead);
        self.table = Some(table);
        analysis
    }

    /// Runs the search whose result counts.
    fn lead(
        &self,
        mut worker: Worker,
        position: &Position,
        goal: Goal,
        helper_nodes: &AtomicU64,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, Error> {
        let mut moves = worker.root_moves(&self.excluded);
        if moves.is_empty() {
            return pass(position);
        }
        let summary = |worker: &mut Worker, moves: &[RootMove], depth| {
            let line = |root: &RootMove| Line {
                moves: worker.full_line(root).into_iter().map(|cell| cell.point().into()).collect(),
                score: Score(root.score),
            };
            let mut lines: Vec<Line> = moves.iter().take(goal.lines).map(line).collect();
            lines.sort_by_key(|line| -line.score);
            Analysis::new(lines, depth, worker.nodes() + helper_nodes.load(Relaxed))
        };
        let report = |worker: &mut Worker, moves: &[RootMove], depth| {
            progress(&summary(worker, moves, depth))
        };
        let depth = worker.deepen(&mut moves, goal, report);
        Ok(summary(&mut worker, &moves, depth))
    }

    fn worker<'a>(
        &self,
        position: &Position,
        table: &'a Table,
        meter: Meter<'a>,
        handicap: Handicap,
    ) -> Result<Worker<'a>, Error> {
        let board = open_board(position)?;
        let evaluator = Evaluator::new(&self.model, &board, self.simd);
        Ok(Worker::new(board, evaluator, table, meter, self.params, handicap))
    }

    /// Draws a move from the pattern evaluation's policy.
    fn glance(
        &mut self,
        position: &Position,
        alertness: f64,
        temperature: f32,
    ) -> Result<Analysis, Error> {
        let mut board = open_board(position)?;
        let mut evaluator = Evaluator::Patterns(PatternWeights::embedded());
        let alert = self.random.random_bool(alertness);
        let mut moves = candidates(&mut board, &mut evaluator, &self.excluded, alert);
        if !alert {
            overlook_threes(&mut board, &mut moves);
        }
        let Some(&first) = moves.first() else { return pass(position) };
        let weight = |logit: f32| rough_exp((logit - first.logit) / temperature);
        let mut draw =
            self.random.random::<f32>() * moves.iter().map(|m| weight(m.logit)).sum::<f32>();
        let drawn = moves.iter().find(|rated| {
            draw -= weight(rated.logit);
            draw < 0.0
        });
        Ok(Analysis::unsearched(
            drawn.unwrap_or(&first).cell.point().into(),
            evaluator.value(&board),
        ))
    }
}

/// Drops the answers to an open three, which the policy would otherwise make obvious.
fn overlook_threes(board: &mut Board, moves: &mut Vec<Rated>) {
    let mover = board.to_move();
    let Some(defences) = board.defences().filter(|_| !board.has(!mover, Threat::Five)) else {
        return;
    };
    let seen =
        |m: &Rated| !defences.contains(m.cell) || board.grade(mover, m.cell).reaches(Threat::Four);
    if moves.iter().any(seen) {
        moves.retain(seen);
    }
}

fn goal(budget: Budget, lines: usize, move_only: bool) -> Goal {
    Goal { lines, depth: budget.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH), move_only }
}

pub(crate) fn open_board(position: &Position) -> Result<Board, Error> {
    position
        .outcome()
        .map_or_else(|| Ok(Board::new(position)), |outcome| Err(Error::GameOver(outcome)))
}

/// The answer where no point is left to choose from.
pub(crate) fn pass(position: &Position) -> Result<Analysis, Error> {
    if position.points().any(|point| position.check(point).is_ok()) {
        return Err(Error::AllExcluded);
    }
    Ok(Analysis::unsearched(Move::Pass, 0))
}

/// Runs `lead` here and `help` on `helpers` other threads, which must return once `done` is set.
fn with_helpers<T>(
    helpers: usize,
    help: impl Fn() + Sync,
    done: &AtomicBool,
    lead: impl FnOnce() -> T,
) -> T {
    /// Sets the flag even if a progress callback panics, so that the helpers can be joined.
    struct Finish<'a>(&'a AtomicBool);
    impl Drop for Finish<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }
    if helpers == 0 {
        return lead();
    }
    std::thread::scope(|scope| {
        let _finish = Finish(done);
        (0..helpers).for_each(|_| drop(scope.spawn(&help)));
        lead()
    })
}
