//! `ludens gomoku review`.

use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use ludens_gomoku::{Color, Game, Move};
use ludens_gomoku_engine::{Budget, Engine, Judgement, Remark};
use serde::Serialize;

use super::positions::{Played, PositionArgs, join};
use crate::cli::options::{BudgetArgs, ThreadArgs};
use crate::cli::report::progress_bar;

/// For each move, unless `--time` or `--nodes` says what a whole game gets.
const MOVE_TIME: Duration = Duration::from_millis(150);
/// Characters of the bar that shows black's win rate.
const BAR: usize = 20;
/// The plies of a better line that a person is shown.
const SHOWN_PLIES: usize = 7;

#[derive(Args)]
#[command(mut_arg("time", |arg| arg.help("Time per game [default: 150ms for each move]")))]
pub struct ReviewArgs {
    #[command(flatten)]
    games: PositionArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

#[derive(Serialize)]
struct Answer {
    moves: Vec<Judged>,
}

#[derive(Serialize)]
struct Judged {
    number: usize,
    color: Color,
    #[serde(rename = "move")]
    played: Move,
    /// Black's expected result after the move.
    win_rate: f32,
    remark: Option<Remark>,
    /// Given with a remark.
    better: Option<Vec<Move>>,
}

pub fn run(args: ReviewArgs) -> Result<ExitCode> {
    let mut engine = Engine::new();
    engine.set_threads(args.threads.for_search(&args.budget));
    let answer = |Played { game, opening_moves, .. }: &Played| {
        ensure!(!game.turns().is_empty(), "there are no moves to review");
        let searches = game.turns().len() as u32 + 1;
        let time = args.budget.time_or(MOVE_TIME * searches).map(|time| time / searches);
        let nodes = args.budget.nodes.map(|nodes| nodes / u64::from(searches));
        let (budget, bar) =
            (Budget::unlimited().with_time(time).with_nodes(nodes), progress_bar(searches.into()));
        engine.clear();
        let judged = engine.review(game, budget, &AtomicBool::new(false), |_| bar.inc(1));
        bar.finish_and_clear();
        let mut judged = judged?;
        judged.iter_mut().take(*opening_moves).for_each(|judgement| judgement.remark = None);
        Ok(Answer { moves: judged.into_iter().map(Judged::from).collect() })
    };
    args.games.answer_games(answer, describe)
}

impl From<Judgement> for Judged {
    fn from(judgement: Judgement) -> Self {
        let win_rate = (judgement.evaluation() * 1000.0).round() / 1000.0;
        let Judgement { number, color, played, remark, better, .. } = judgement;
        let better = better.filter(|_| remark.is_some()).map(|line| line.moves);
        Self { number, color, played, win_rate, remark, better }
    }
}

fn name(remark: Remark) -> &'static str {
    match remark {
        Remark::Inaccuracy => "inaccuracy",
        Remark::Mistake => "mistake",
        Remark::MissedWin => "missed win",
        _ => "blunder",
    }
}

fn describe(game: &Game, Answer { moves }: &Answer) -> String {
    let mut rows = vec![format!("{:16}Black's chances", "")];
    for Judged { number, color, played, win_rate, remark, better } in moves {
        let filled = (win_rate * BAR as f32).round() as usize;
        let bar = "█".repeat(filled) + &"·".repeat(BAR - filled);
        let note = remark.zip(better.as_ref()).map_or(String::new(), |(remark, line)| {
            let shown = &line[..line.len().min(SHOWN_PLIES)];
            format!("  {}; better is {}", name(remark), join(shown, " "))
        });
        rows.push(format!(
            "{number:>3}. {color} {played:<4} {bar} {:>3.0}%{note}",
            100.0 * win_rate
        ));
    }
    for side in Color::BOTH {
        let remarks = moves.iter().filter(|judged| judged.color == side);
        let listed = remarks.filter_map(|m| Some(format!("{} at {}", name(m.remark?), m.number)));
        let listed = listed.collect::<Vec<_>>().join(", ");
        rows.push(format!(
            "{side}: {}",
            if listed.is_empty() { "no mistake found" } else { &listed }
        ));
    }
    rows.extend(game.outcome().map(|outcome| outcome.to_string()));
    rows.join("\n")
}
