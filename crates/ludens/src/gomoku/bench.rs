use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use ludens_gomoku::{Position, Rule};
use ludens_gomoku_engine::{Budget, lab};
use ludens_gomoku_lab::player::Setup;
use serde::Serialize;

use super::lab::parse_setup;
use crate::cli::report::{OutputArgs, Report};

/// Even openings and middle games from self-play.
const POSITIONS: [(Rule, u8, &str); 9] = [
    (Rule::Freestyle, 15, "m15n11j9l10k8k11m9"),
    (Rule::Freestyle, 20, "c14d14c9e12e9f12d12e13g11e11e14f10f13g10d10"),
    (Rule::Freestyle, 15, "h9h8i8g10j9g8h7g6g7i7g9i9j8j10k8l8l7m6j7k6l9m10j6j5f8"),
    (Rule::Standard, 15, "i13h11j15h14i11i12g10g9"),
    (Rule::Standard, 15, "m1l2k4k6l5j3j5k5h6i7i6h7g7g6f5"),
    (Rule::Standard, 15, "n5m6l5l4n8n4k5m5l6m7m4k3n6i5j4i3k6j7i6h4j2j3o2n3h3l7k7k8j9"),
    (Rule::Renju, 15, "l12o11m15k10k13j12m11"),
    (Rule::Renju, 15, "g12j11h14g10i14j12h12j10j9i10h10h13j14g14i12h9e12f12g8"),
    (
        Rule::Renju,
        15,
        "h14f13f11g11i15e15f12e11g12e10i14e9e12h12f10f9e8h9g9h8c12d12h7d13j14g14i11d11h13",
    ),
];

#[derive(Args)]
pub struct BenchArgs {
    /// Iterations per position
    #[arg(long, default_value_t = 14, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// The engine's weights, threads and constants, written as in `match`
    #[arg(long, default_value = "ludens", value_parser = parse_setup)]
    engine: Setup,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Serialize)]
struct Answer {
    positions: usize,
    depth: u32,
    /// On one thread this is the search's signature: only a change of behaviour changes it.
    nodes: u64,
    seconds: f64,
    nodes_per_second: u64,
    simd: &'static str,
}

pub fn run(args: BenchArgs) -> Result<ExitCode> {
    let (budget, started, mut nodes) =
        (Budget::unlimited().with_depth(args.depth), Instant::now(), 0);
    for (rule, size, moves) in POSITIONS {
        let position = Position::from_moves(rule, size, moves)?;
        nodes +=
            args.engine.engine().analyze(&position, budget, &AtomicBool::new(false), |_| {})?.nodes;
    }
    let (seconds, simd) = (started.elapsed().as_secs_f64(), lab::simd_name());
    let (positions, depth, nodes_per_second) =
        (POSITIONS.len(), args.depth, (nodes as f64 / seconds) as u64);
    let mut report = Report::new(args.output, 1);
    report.item(Ok(Answer { positions, depth, nodes, seconds, nodes_per_second, simd }), |_| {
        format!(
            "{positions} positions to depth {depth}: {nodes} nodes in {seconds:.2} s, \
             {nodes_per_second} nodes/s ({simd})"
        )
    })?;
    Ok(report.finish(ExitCode::SUCCESS))
}
