//! `ludens platformer play`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use ludens_platformer::agent::{Controller, Policy};
use ludens_platformer::{Buttons, Form, Outcome, Question, Score, World, check};
use serde::Serialize;

use super::batch;
use super::images::Images;
use super::options::{FormatArgs, GameArgs, LimitArgs, Named};
use crate::cli::input;
use crate::cli::options::ThreadArgs;
use crate::cli::report::{OutputArgs, Report, print};

#[derive(Args)]
pub struct PlayArgs {
    /// Level files, folders of them, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Who plays
    #[arg(long, value_enum, ignore_case = true, default_value_t = Agent::Learned)]
    agent: Agent,
    /// Let a policy that you have trained play
    #[arg(long, value_name = "FILE", conflicts_with = "agent")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Draw the level with the run; a folder for a batch
    #[arg(long, value_name = "PATH")]
    png: Option<PathBuf>,
    /// Animate the run; a folder for a batch
    #[arg(long, value_name = "PATH")]
    gif: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Agent {
    /// A small network that reacts to what it sees
    Learned,
    /// The search of `check`, within the budget
    Planner,
    /// Runs to the right, and jumps whenever it can
    Baseline,
}

/// One line of output. With its level, it is all that `replay` needs.
#[derive(Serialize)]
struct Played {
    level: String,
    outcome: Outcome,
    completion: f32,
    ticks: usize,
    #[serde(flatten)]
    score: Score,
    actions: Vec<Buttons>,
    mode: Form,
    timer_seconds: u32,
}

fn controller(args: &PlayArgs) -> Result<Option<Controller>> {
    Ok(match (&args.policy, args.agent) {
        (Some(path), _) => {
            let policy = Policy::from_bytes(&input::read_bytes(path)?);
            Some(Controller::Network(policy.with_context(|| input::name(path))?))
        }
        (None, Agent::Learned) => Some(Controller::learned()),
        (None, Agent::Baseline) => Some(Controller::RunAndJump),
        (None, Agent::Planner) => None,
    })
}

pub fn run(args: &PlayArgs) -> Result<ExitCode> {
    let controller = controller(args)?;
    let sources = batch::sources(&args.paths, &args.format);
    let is_batch = sources.len() > 1 || args.paths.iter().any(|path| path.is_dir());
    let pictures = (args.png.clone(), args.gif.clone()).into();
    let images = Images::new(&pictures, is_batch)?;
    let mut question = Question::default();
    question.mode = args.game.mode.unwrap_or_default();
    question.timer_seconds = args.game.timer.unwrap_or_default();
    let Question { mode, timer_seconds, .. } = question;
    let play = |Named { name, level }| {
        let level = level?;
        let mut world = World::new(&level, mode, timer_seconds);
        let actions = match &controller {
            Some(controller) => controller.play(&mut world.clone()),
            None => check(&level, &question, &args.limits.budget()).run().to_vec(),
        };
        images.draw_run(&name, &world, &actions)?;
        let (outcome, ticks) = (world.play(&actions), actions.len());
        let (completion, score) = (world.completion(), world.score());
        Ok(Played { level: name, outcome, completion, ticks, score, actions, mode, timer_seconds })
    };
    let mut report = Report::new(args.output, sources.len());
    let (mut games, mut wins) = (0, 0);
    batch::in_order(
        sources,
        args.threads.count(),
        |source| source.levels(&args.format).into_iter().map(play).collect::<Vec<Result<_>>>(),
        |results| {
            games += results.iter().flatten().count();
            wins +=
                results.iter().flatten().filter(|played| played.outcome == Outcome::Win).count();
            results.into_iter().try_for_each(|played| report.item(played, describe))
        },
    )?;
    let status = report.finish(ExitCode::SUCCESS);
    let summary =
        format!("won {wins} of {games} ({:.0}%)", 100.0 * wins as f64 / games.max(1) as f64);
    match (is_batch, args.output.json) {
        (true, true) => eprintln!("{summary}"),
        (true, false) => print(&format!("\n{summary}"))?,
        (false, _) => {}
    }
    Ok(status)
}

fn describe(Played { level, outcome, completion, ticks, .. }: &Played) -> String {
    let outcome = match outcome {
        Outcome::Win => "won",
        Outcome::Lose => "lost",
        Outcome::Timeout => "timed out",
        Outcome::Running => "gave up",
    };
    format!("{outcome:<9}  {level}: {ticks} ticks, {:.0}% of the way", (completion * 100.0).floor())
}
