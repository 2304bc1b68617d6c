//! The `ludens` command.

mod backup;
mod cli;
mod gomoku;
mod manual;
mod platformer;
mod serve;
mod steering;
mod tactics;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// Game AI to play in a browser, script from a shell and embed in programs.
///
/// With no command, serves the app on this machine and opens it in the browser.
#[derive(Parser)]
#[command(name = "ludens", version)]
struct Ludens {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Steering behaviours, crowds and paths on grids
    #[command(subcommand)]
    Steering(steering::Command),
    /// Serve the browser app and online play, without opening a browser
    Serve(serve::ServeArgs),
    /// Copy the library and the online games, also while a server runs
    Backup(backup::BackupArgs),
    /// Gomoku and renju: play, analyse, referee, solve and run matches
    #[command(subcommand)]
    Gomoku(gomoku::Command),
    /// Platformer levels: find a winning run, or prove that there is none
    #[command(subcommand)]
    Platformer(platformer::Command),
    /// BattleField tactics: play, solve, make puzzles and judge other programs
    #[command(subcommand)]
    Tactics(tactics::Command),
    /// Print a script that completes commands in your shell
    Completions(manual::CompletionsArgs),
    /// Print the man page, or write those of all commands
    Man(manual::ManArgs),
}

fn run(command: Option<Command>) -> Result<ExitCode> {
    match command {
        None => serve::open(),
        Some(Command::Steering(command)) => steering::run(command),
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Backup(args)) => backup::run(args),
        Some(Command::Gomoku(command)) => gomoku::run(command),
        Some(Command::Platformer(command)) => platformer::run(command),
        Some(Command::Tactics(command)) => tactics::run(command),
        Some(Command::Completions(args)) => manual::completions(&args, Ludens::command()),
        Some(Command::Man(args)) => manual::man(&args, Ludens::command()),
    }
}

fn main() -> ExitCode {
    run(Ludens::parse().command).unwrap_or_else(|error| {
        // A reader such as `head` that has seen enough is no fault.
        let closed = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
        if error.downcast_ref().is_some_and(closed) {
            return ExitCode::SUCCESS;
        }
        eprintln!("error: {error:#}");
        ExitCode::from(cli::report::BAD_INPUT)
    })
}
