//! `ludens steering run`.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use ludens_steering::scene::Point;
use ludens_steering::{AgentId, Status, Vec3, World};
use serde::Serialize;

use super::picture::Trails;
use super::{EngineArgs, SizeArgs, default_steps, source};
use crate::cli::input;
use crate::cli::report::{OutputArgs, Report};

/// Agents listed in the output for people.
const LISTED: usize = 12;

#[derive(Args)]
pub struct RunArgs {
    /// A .json or .jsonl file, - for standard input, a .map with --scenario, or a built-in scene:
    /// ring, circle, blocks, shuffle, gather, boids2d or boids3d
    scene: PathBuf,
    /// The most steps to take [default: 10000 if all agents have goals, or else 100]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Print a result after every step
    #[arg(long)]
    trace: bool,
    /// Draw the agents' trails in a PNG file; several scenes get numbered files
    #[arg(long, value_name = "FILE.png")]
    picture: Option<PathBuf>,
    /// A Moving AI .scen file, whose rows become agents on the map
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    size: SizeArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// A world after some steps. Agents are in the scene's order.
#[derive(Serialize)]
struct State {
    steps: u64,
    arrived: usize,
    /// The mean wall-clock time of a step.
    step_ms: f64,
    finished: bool,
    stuck: usize,
    no_path: usize,
    positions: Vec<Point>,
    velocities: Vec<Point>,
}

impl State {
    fn of(world: &World, spent: Duration) -> Result<Self> {
        let column = |read: fn(&World, AgentId) -> ludens_steering::Result<Vec3>| {
            let point = |id| Ok(Point::of(read(world, id)?, world.settings().up));
            world.agents().map(point).collect::<Result<Vec<_>>>()
        };
        let count = |status| world.agents().filter(|&id| world.status(id) == Ok(status)).count();
        Ok(Self {
            steps: world.steps(),
            arrived: world.arrived(),
            step_ms: spent.as_secs_f64() * 1e3 / world.steps().max(1) as f64,
            finished: world.is_finished(),
            stuck: count(Status::Stuck),
            no_path: count(Status::NoPath),
            positions: column(World::position)?,
            velocities: column(World::velocity)?,
        })
    }

    fn headline(&self, name: &str) -> String {
        let Self { steps, arrived, step_ms, .. } = self;
        let verb = if self.finished { "finished at" } else { "at" };
        let mut line =
            format!("{name}: {verb} step {steps}, {arrived} of {} arrived", self.positions.len());
        for (count, words) in [(self.stuck, "stuck"), (self.no_path, "without a path")] {
            if count > 0 {
                let _ = write!(line, ", {count} {words}");
            }
        }
        format!("{line}, {step_ms:.3} ms a step")
    }

    fn table(&self, name: &str) -> String {
        let numbers = |point: &Point| match point {
            Point::Planar([x, y]) => format!("{x:9.3} {y:9.3}"),
            Point::Spatial([x, y, z]) => format!("{x:9.3} {y:9.3} {z:9.3}"),
        };
        let mut text = self.headline(name);
        for (index, (at, velocity)) in
            self.positions.iter().zip(&self.velocities).take(LISTED).enumerate()
        {
            let _ = write!(text, "\n{index:5}  at {}   moving {}", numbers(at), numbers(velocity));
        }
        if self.positions.len() > LISTED {
            let _ = write!(
                text,
                "\n       and {} more; --json lists all",
                self.positions.len() - LISTED
            );
        }
        text
    }
}

pub fn run(args: &RunArgs) -> Result<ExitCode> {
    let is_png = args.picture.as_deref().is_none_or(|path| input::has_extension(path, "png"));
    ensure!(is_png, "--picture writes PNG, so the file's name must end in .png");
    let items = source::read(&args.scene, args.scenario.as_deref(), args.size)
        .unwrap_or_else(|error| vec![(String::new(), Err(error))]);
    let count = items.len();
    let mut report = Report::new(args.output, if args.trace { 0 } else { count });
    for (number, (name, scene)) in (1..).zip(items) {
        let mut world = match scene.and_then(|scene| args.engine.start(scene)) {
            Ok(world) => world,
            Err(error) => {
                let error = if name.is_empty() { error } else { error.context(name) };
                report.item::<State>(Err(error), |_| String::new())?;
                continue;
            }
        };
        let limit = args.steps.unwrap_or_else(|| default_steps(&world));
        let mut trails = args.picture.as_ref().map(|path| (path, Trails::new(&world)));
        let mut spent = Duration::ZERO;
        while world.steps() < limit && !world.is_finished() {
            if args.trace && world.steps() > 0 {
                report.item(State::of(&world, spent), |state| state.headline(&name))?;
            }
            let start = Instant::now();
            world.step();
            spent += start.elapsed();
            trails.iter_mut().for_each(|(_, trails)| trails.record(&world));
        }
        report.item(State::of(&world, spent), |state| state.table(&name))?;
        if let Some((path, trails)) = trails {
            let path =
                if count > 1 { path.with_extension(format!("{number}.png")) } else { path.clone() };
            trails
                .save(&world, &path)
                .with_context(|| format!("can't write {}", path.display()))?;
        }
    }
    Ok(report.finish(ExitCode::SUCCESS))
}
