//! `ludens gomoku`.

mod analyze;
mod bench;
mod book;
mod connect;
mod diagram;
mod forbidden;
mod lab;
mod library;
mod matches;
mod play;
mod positions;
mod records;
mod review;
mod selfplay;
mod solve;

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Play a game in the terminal
    Play(play::PlayArgs),
    /// Find the best moves of a position
    Analyze(analyze::AnalyzeArgs),
    /// List the points that renju forbids to black, and why
    Forbidden(forbidden::ForbiddenArgs),
    /// Prove a forced win for the side to move
    Solve(solve::SolveArgs),
    /// Convert game records between SGF, RenLib, Piskvork and other formats
    Convert(records::ConvertArgs),
    /// Judge every move of a game: the win rate, mistakes, missed wins and better moves
    Review(review::ReviewArgs),
    /// Read, build and teach opening books
    #[command(subcommand)]
    Book(book::Command),
    /// Import, search and export the library of games
    Library(library::LibraryArgs),
    /// Measure the search's speed on fixed positions
    Bench(bench::BenchArgs),
    /// Play two engines against each other
    Match(matches::MatchArgs),
    /// Seat an engine at an online game
    Connect(connect::ConnectArgs),
    /// Play the engine against itself, to make training data
    Selfplay(selfplay::SelfplayArgs),
    /// Tools for working on the engine. They may change in any release
    #[command(subcommand)]
    Lab(lab::Command),
}

pub fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Forbidden(args) => forbidden::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Convert(args) => records::convert(args),
        Command::Review(args) => review::run(args),
        Command::Book(command) => book::run(command),
        Command::Library(args) => library::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Match(args) => matches::run(args),
        Command::Connect(args) => connect::run(args),
        Command::Selfplay(args) => selfplay::run(args),
        Command::Lab(command) => lab::run(command),
    }
}
