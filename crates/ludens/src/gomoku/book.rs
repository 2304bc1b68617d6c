//! `ludens gomoku book`.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use ludens_gomoku::{Point, Position};
use ludens_gomoku_engine::{Book, Engine, Score};
use serde::Serialize;

use super::analyze::budget;
use super::positions::{BoardArgs, PositionArgs};
use crate::cli::input;
use crate::cli::options::{BudgetArgs, ThreadArgs};
use crate::cli::report::{print, progress_bar};

#[derive(Subcommand)]
pub enum Command {
    /// List a position's book moves
    Show {
        #[command(flatten)]
        positions: PositionArgs,
        /// A book file [default: the built-in book]
        #[arg(long)]
        book: Option<PathBuf>,
    },
    /// Search openings into a book file, the earliest positions first
    Build(BuildArgs),
    /// Learn from finished games: their forced wins, the moves that lost, and their openings.
    /// A game takes up to twice the budget
    Learn {
        #[command(flatten)]
        games: PositionArgs,
        #[command(flatten)]
        work: WorkArgs,
    },
}

#[derive(Args)]
pub struct WorkArgs {
    /// The book file. It is made if it is missing
    #[arg(long)]
    book: PathBuf,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

#[derive(Args)]
pub struct BuildArgs {
    /// The moves to start from [default: none]
    #[arg(default_value = "", hide_default_value = true)]
    starts: Vec<String>,
    /// How many new positions to search
    #[arg(long, default_value_t = 50)]
    count: u64,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    work: WorkArgs,
}

#[derive(Serialize)]
struct Listed {
    moves: Vec<Known>,
}

#[derive(Serialize)]
struct Known {
    #[serde(rename = "move")]
    point: Point,
    score: Option<i32>,
    losses: u32,
    #[serde(skip)]
    verdict: String,
}

#[derive(Serialize)]
struct Learnt {
    positions: usize,
}

pub fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Show { positions, book } => {
            let own = book.as_deref().map(read).transpose()?;
            let book = own.as_ref().unwrap_or(Book::built_in());
            positions.answer(|position| Ok(list(book, position)), |_, listed| describe(listed))
        }
        Command::Build(args) => build(args),
        Command::Learn { games, work } => {
            let (mut book, mut engine) = work.open()?;
            games.answer_games(
                |played| {
                    let game = &mut played.game.clone();
                    if let (Some(winner), None) = (played.winner, game.outcome()) {
                        game.resign(!winner)?;
                    }
                    let (budget, never) = (budget(&work.budget), AtomicBool::new(false));
                    engine.learn(&mut book, game, budget, &never)?;
                    engine.study_opening(&mut book, game, budget, &never)?;
                    work.save(&book).map(|()| Learnt { positions: book.len() })
                },
                |_, learnt| format!("The book holds {} positions.", learnt.positions),
            )
        }
    }
}

fn list(book: &Book, position: &Position) -> Listed {
    let moves = book.moves(position).into_iter().map(|known| Known {
        point: known.point,
        score: known.score.map(Score::value),
        losses: known.losses,
        verdict: known.score.map_or(String::new(), |score| score.to_string()),
    });
    Listed { moves: moves.collect() }
}

fn describe(Listed { moves }: &Listed) -> String {
    let row = |Known { point, losses, verdict, .. }: &Known| {
        let lost = if *losses > 0 { format!("  lost {losses}") } else { String::new() };
        format!("{point:<4}{verdict:>11}{lost}")
    };
    let rows: Vec<_> = moves.iter().map(row).collect();
    if rows.is_empty() { "The book doesn't have this position.".into() } else { rows.join("\n") }
}

fn build(BuildArgs { starts, count, board, work }: BuildArgs) -> Result<ExitCode> {
    let start = |moves: &String| Position::from_moves(board.rule, board.size, moves);
    let mut waiting: VecDeque<_> = starts.iter().map(start).collect::<Result<_, _>>()?;
    let ((mut book, mut engine), bar) = (work.open()?, progress_bar(count));
    let mut searched = 0;
    while let Some(position) = waiting.pop_front().filter(|_| searched < count) {
        if book.moves(&position).iter().all(|known| known.score.is_none()) {
            engine.study(&mut book, &position, budget(&work.budget), &AtomicBool::new(false))?;
            work.save(&book)?;
            searched += 1;
            bar.inc(1);
        }
        for known in book.moves(&position) {
            let mut next = position.clone();
            next.play(known.point)?;
            waiting.extend(next.outcome().is_none().then_some(next));
        }
    }
    bar.finish_and_clear();
    print(&format!("{} holds {} positions.", work.book.display(), book.len()))?;
    Ok(ExitCode::SUCCESS)
}

fn read(path: &Path) -> Result<Book> {
    Book::from_json(&input::read_text(path)?).with_context(|| input::name(path))
}

impl WorkArgs {
    fn open(&self) -> Result<(Book, Engine)> {
        let mut engine = Engine::new();
        engine.set_threads(self.threads.for_search(&self.budget));
        Ok((if self.book.exists() { read(&self.book)? } else { Book::new() }, engine))
    }

    /// A kill leaves the old book or the new one, never half of one.
    fn save(&self, book: &Book) -> Result<()> {
        let draft = self.book.with_added_extension("part");
        std::fs::write(&draft, book.to_json() + "\n")
            .and_then(|()| std::fs::rename(&draft, &self.book))
            .with_context(|| format!("can't write {}", self.book.display()))
    }
}
