//! `ludens steering`: running scenes, timing them, and finding paths on grids.

mod bench;
mod grid;
mod picture;
mod run;
mod source;

use std::process::ExitCode;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand, ValueEnum};
use ludens_steering::scene::{NAMES, Scene};
use ludens_steering::{Avoidance, World};

use crate::cli::options::ThreadArgs;
use crate::cli::report;

#[derive(Subcommand)]
pub enum Command {
    /// Run a scene, and print where its agents end up
    Run(run::RunArgs),
    /// Time the built-in scenes, and count their overlaps
    Bench(bench::BenchArgs),
    /// Find shortest paths on a Moving AI map
    Path(grid::PathArgs),
    /// Print a built-in scene as JSON, to start your own from
    Scene {
        #[arg(value_parser = PossibleValuesParser::new(NAMES))]
        name: String,
        #[command(flatten)]
        size: SizeArgs,
    },
}

pub fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Run(args) => run::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Path(args) => grid::run(&args),
        Command::Scene { name, size } => {
            report::print(&serde_json::to_string(&size.builtin(&name)?)?)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

/// How a scene is made.
#[derive(Args, Clone, Copy)]
pub struct SizeArgs {
    /// Agents in a built-in scene, or rows of a scenario to use
    #[arg(long, value_name = "N")]
    agents: Option<usize>,
    /// The seed of a built-in scene [default: 1], or of wandering in any other
    #[arg(long)]
    seed: Option<u64>,
}

impl SizeArgs {
    fn builtin(&self, name: &str) -> Result<Scene> {
        Ok(Scene::builtin(name, self.agents, self.seed.unwrap_or(1))?)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum AvoidanceArg {
    /// ORCA with all that keeps a crowd moving
    Crowd,
    /// The plain published algorithm
    Orca,
    /// Only behaviours keep agents apart
    Off,
}

/// How a scene is stepped.
#[derive(Args, Clone, Copy)]
struct EngineArgs {
    /// How agents avoid each other [default: the scene's choice, or crowd]
    #[arg(long)]
    avoidance: Option<AvoidanceArg>,
    /// Head straight for goals, without planning routes round obstacles
    #[arg(long)]
    no_navigation: bool,
    /// Leave AVX2 unused; the results are the same
    #[arg(long)]
    portable: bool,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl EngineArgs {
    fn start(&self, mut scene: Scene) -> Result<World> {
        let chosen = self.avoidance.map(|choice| match choice {
            AvoidanceArg::Crowd => Avoidance::Crowd,
            AvoidanceArg::Orca => Avoidance::Orca,
            AvoidanceArg::Off => Avoidance::Off,
        });
        scene.avoidance = chosen.or(scene.avoidance);
        scene.navigate = if self.no_navigation { Some(false) } else { scene.navigate };
        let mut world = scene.into_world()?;
        world
            .set_settings(world.settings().threads(self.threads.count()).portable(self.portable))?;
        Ok(world)
    }
}

/// Where a run stops without `--steps`, if its agents haven't all arrived by then.
fn default_steps(world: &World) -> u64 {
    let has_goal = |id| world.goal(id).is_ok_and(|goal| goal.is_some());
    if !world.is_empty() && world.agents().all(has_goal) { 10_000 } else { 100 }
}
