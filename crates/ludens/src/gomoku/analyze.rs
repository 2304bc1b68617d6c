use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use ludens_gomoku::{Move, Point, Position};
use ludens_gomoku_engine::{Budget, Engine};
use serde::Serialize;

use super::diagram::{self, GOOD, Mark};
use super::positions::{PositionArgs, join};
use crate::cli::options::{BudgetArgs, ThreadArgs};

#[derive(Args)]
pub struct AnalyzeArgs {
    #[command(flatten)]
    positions: PositionArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    /// Stop after this iteration, if the time or the nodes last that long
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// How many best lines to find
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    /// Points not to consider as the next move, such as h8,i9
    #[arg(long, value_delimiter = ',')]
    exclude: Vec<Point>,
    /// The size of the transposition table
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = clap::value_parser!(u16).range(1..))]
    memory: u16,
    /// Accepted as in every command; the analysis draws no random numbers
    #[arg(long, hide = true)]
    seed: Option<u64>,
}

#[derive(Serialize)]
struct Answer {
    best: Move,
    lines: Vec<Line>,
    depth: u32,
    nodes: u64,
    #[serde(skip)]
    seconds: f64,
}

#[derive(Serialize)]
struct Line {
    moves: Vec<Move>,
    score: i32,
    win_rate: f32,
    win_in: Option<u32>,
    loss_in: Option<u32>,
    #[serde(skip)]
    verdict: String,
}

/// The engine's form of `--time` and `--nodes`.
pub fn budget(args: &BudgetArgs) -> Budget {
    Budget::unlimited().with_time(args.time()).with_nodes(args.nodes)
}

pub fn run(args: AnalyzeArgs) -> Result<ExitCode> {
    let mut engine = Engine::new();
    engine.set_threads(args.threads.for_search(&args.budget));
    engine.set_table_bytes(usize::from(args.memory) << 20);
    engine.set_lines(args.lines.into());
    engine.set_excluded(&args.exclude);
    let budget = budget(&args.budget).with_depth(args.depth);
    let answer = |position: &Position| {
        // An item's result must not depend on the items before it.
        engine.clear();
        let started = Instant::now();
        let found = engine.analyze(position, budget, &AtomicBool::new(false), |_| {})?;
        let lines = found.lines.into_iter().map(|line| Line {
            score: line.score.value(),
            win_rate: (line.score.win_rate() * 1000.0).round() / 1000.0,
            win_in: line.score.win_in(),
            loss_in: line.score.loss_in(),
            verdict: line.score.to_string(),
            moves: line.moves,
        });
        let seconds = started.elapsed().as_secs_f64();
        Ok(Answer {
            best: found.best,
            lines: lines.collect(),
            depth: found.depth,
            nodes: found.nodes,
            seconds,
        })
    };
    args.positions.answer(answer, describe)
}

fn describe(position: &Position, answer: &Answer) -> String {
    let (mut marks, mut rows) = (diagram::forbidden_marks(position), String::new());
    for (rank, Line { moves, win_rate, verdict, .. }) in (1..).zip(&answer.lines) {
        marks.extend(moves[0].point().map(|point| Mark {
            point,
            text: format!("{rank}"),
            style: GOOD,
        }));
        rows +=
            &format!("{rank:>2}. {verdict:>10} {:>4.0}%  {}\n", 100.0 * win_rate, join(moves, " "));
    }
    let Answer { best, depth, nodes, seconds, .. } = answer;
    let board = diagram::draw(position, &marks);
    format!(
        "{board}\n{rows}Best: {GOOD}{best}{GOOD:#} (depth {depth}, {nodes} nodes, {seconds:.2} s)"
    )
}
