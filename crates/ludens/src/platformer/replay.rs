//! `ludens platformer replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use ludens_platformer::{Buttons, Form, Outcome, Picture, Score, World};
use serde::{Deserialize, Serialize};

use super::images::{trail, write_gif, write_png};
use super::options::{GameArgs, LevelArgs, Named};
use crate::cli::input;
use crate::cli::report::{OutputArgs, Report};

#[derive(Args)]
pub struct ReplayArgs {
    #[command(flatten)]
    level: LevelArgs,
    /// JSON with "actions", and perhaps "mode" and "timer_seconds", such as a line from `check`
    run: PathBuf,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    output: OutputArgs,
    /// Draw the level with the run
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Animate the run
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Run {
    actions: Option<Vec<Buttons>>,
    /// What `check` gives in place of actions for a level that it didn't win.
    attempt: Option<Vec<Buttons>>,
    mode: Option<String>,
    /// Many tools write a whole number as `20.0`.
    timer_seconds: Option<f64>,
}

impl Run {
    /// The starting form and the time limit.
    fn game(&self) -> Result<(Form, u32)> {
        let mode = self.mode.as_deref().map(|name| name.trim().parse()).transpose()?;
        let seconds = self.timer_seconds.unwrap_or_default();
        ensure!(f64::from(seconds as u32) == seconds, "{seconds} is no whole number of seconds");
        Ok((mode.unwrap_or_default(), seconds as u32))
    }
}

#[derive(Serialize)]
struct Replayed {
    outcome: Outcome,
    x: Vec<f32>,
    y: Vec<f32>,
    #[serde(flatten)]
    score: Score,
    final_mode: Form,
    completion: f32,
}

pub fn run(args: &ReplayArgs) -> Result<ExitCode> {
    let mut report = Report::new(args.output, 1);
    report.item(replay(args), |replayed| {
        let Replayed { outcome, x, score, completion, .. } = replayed;
        let outcome = match outcome {
            Outcome::Win => "won",
            Outcome::Lose => "lost",
            Outcome::Timeout => "timed out",
            Outcome::Running => "still running",
        };
        format!(
            "{outcome} after {} actions, {:.0}% of the way (jumps {}, kills {}, coins {})",
            x.len(),
            (completion * 100.0).floor(),
            score.jumps,
            score.kills,
            score.coins
        )
    })?;
    Ok(report.finish(ExitCode::SUCCESS))
}

fn replay(args: &ReplayArgs) -> Result<Replayed> {
    let several =
        |levels: Vec<_>| anyhow!("the file holds {} levels, but a run is of one", levels.len());
    let [Named { level, .. }] = args.level.read().try_into().map_err(several)?;
    let level = level?;
    let not_a_run = || format!("{} is not a run", input::name(&args.run));
    let run: Run = serde_json::from_str(&input::read_text(&args.run)?).with_context(not_a_run)?;
    let (mode, timer) = run.game().with_context(not_a_run)?;
    let actions =
        run.actions.or(run.attempt).context("it has no \"actions\"").with_context(not_a_run)?;
    let mut world =
        World::new(&level, args.game.mode.unwrap_or(mode), args.game.timer.unwrap_or(timer));

    let trail = trail(world.clone(), &actions);
    if let Some(path) = &args.png {
        let mut picture = Picture::of_level(&level, None);
        picture.draw_trail(&trail);
        write_png(path, &picture)?;
    }
    if let Some(path) = &args.gif {
        write_gif(path, world.clone(), &actions)?;
    }
    let outcome = world.play(&actions);
    let (x, y) = trail[1..].iter().map(|&[x, y]| (x, y)).unzip();
    let (final_mode, completion) = (world.player().form, world.completion());
    Ok(Replayed { outcome, x, y, score: world.score(), final_mode, completion })
}
