//! `ludens platformer`: verdicts, replays, routes, trade-offs and repairs.

mod batch;
mod check;
mod images;
mod options;
mod plan;
mod play;
mod replay;

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Find a run that wins each level, or prove that there is none
    Check(check::CheckArgs),
    /// Let the learned controller, the planner or a baseline play each level
    Play(play::PlayArgs),
    /// Play a recorded run
    Replay(replay::ReplayArgs),
    /// Plan the cheapest route over the cells, and the cheapest buttons along it
    Route(plan::RouteArgs),
    /// List the trade-offs between time, coins and hits taken
    Front(plan::FrontArgs),
    /// Propose a few tile edits that make a level winnable
    Repair(plan::RepairArgs),
}

pub fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Check(args) => check::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Route(args) => plan::route(&args),
        Command::Front(args) => plan::front(&args),
        Command::Repair(args) => plan::repair(&args),
    }
}
