//! `ludens steering bench`.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use clap::builder::PossibleValuesParser;
use ludens_steering::Avoidance;
use ludens_steering::scene::{NAMES, Overlaps};
use serde::Serialize;

use super::{EngineArgs, SizeArgs, default_steps};
use crate::cli::report::{self, OutputArgs, Report};

#[derive(Args)]
pub struct BenchArgs {
    /// Scenes to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(NAMES))]
    scenes: Vec<String>,
    /// The most steps to take [default: 10000 if all agents have goals, or else 100]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Don't count overlaps between the steps, which takes longer than they do
    #[arg(long)]
    no_overlaps: bool,
    #[command(flatten)]
    size: SizeArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Serialize)]
struct Measure<'a> {
    scene: &'a str,
    avoidance: Avoidance,
    agents: usize,
    threads: usize,
    steps: u64,
    finished: bool,
    arrived: usize,
    /// The mean wall-clock time of a step.
    step_ms: f64,
    #[serde(flatten)]
    overlaps: Option<Counted>,
    /// A hash of the final positions, the same on every machine and any number of threads.
    signature: String,
}

#[derive(Serialize)]
struct Counted {
    pair_steps: u64,
    peak: u64,
    deepest: f32,
    deepest_in_wall: f32,
}

const HEADER: &str =
    "scene       agents   steps  arrived   ms/step  ns/agent  pair-steps  deepest  signature";

impl Measure<'_> {
    fn row(&self) -> String {
        let Self { scene, agents, steps, arrived, step_ms, signature, .. } = self;
        let per_agent = step_ms * 1e6 / *agents as f64;
        let (pairs, deepest) = self.overlaps.as_ref().map_or(("-".into(), "-".into()), |counted| {
            (counted.pair_steps.to_string(), format!("{:.1}%", 100.0 * counted.deepest))
        });
        format!(
            "{scene:9}{agents:9}{steps:8}{arrived:9}{step_ms:10.3}{per_agent:10.0}\
             {pairs:>12}{deepest:>9}  {signature}"
        )
    }
}

fn measure<'a>(scene: &'a str, args: &BenchArgs) -> Result<Measure<'a>> {
    let mut world = args.engine.start(args.size.builtin(scene)?)?;
    let (settings, limit) = (world.settings(), args.steps.unwrap_or_else(|| default_steps(&world)));
    let counts = !args.no_overlaps && settings.avoidance != Avoidance::Off;
    let mut overlaps = counts.then(Overlaps::default);
    let mut spent = Duration::ZERO;
    let bar = report::progress_bar(limit).with_message(scene.to_owned());
    while world.steps() < limit && !world.is_finished() {
        let start = Instant::now();
        world.step();
        spent += start.elapsed();
        overlaps.iter_mut().for_each(|overlaps| overlaps.record(&world));
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(Measure {
        scene,
        avoidance: settings.avoidance,
        agents: world.len(),
        threads: settings.threads,
        steps: world.steps(),
        finished: world.is_finished(),
        arrived: world.arrived(),
        step_ms: spent.as_secs_f64() * 1e3 / world.steps().max(1) as f64,
        overlaps: overlaps.map(
            |Overlaps { pair_steps, peak, deepest, deepest_in_wall, .. }| Counted {
                pair_steps,
                peak,
                deepest,
                deepest_in_wall,
            },
        ),
        signature: format!("{:016x}", world.signature()),
    })
}

pub fn run(args: &BenchArgs) -> Result<ExitCode> {
    let mut scenes: Vec<&str> = args.scenes.iter().map(String::as_str).collect();
    if scenes.is_empty() {
        scenes.extend(NAMES.iter().filter(|&&name| name != "blocks" || args.size.agents.is_none()));
    }
    if !args.output.json {
        report::print(HEADER)?;
    }
    let mut report = Report::new(args.output, 0);
    for scene in scenes {
        report.item(measure(scene, args), Measure::row)?;
    }
    Ok(report.finish(ExitCode::SUCCESS))
}
