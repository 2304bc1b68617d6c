use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::Result;
use clap::{Args, ValueEnum};
use ludens_gomoku::{Color, Move, Point, Position};
use ludens_gomoku_engine::{Proof, Verdict, WinKind, solve};
use serde::Serialize;

use super::diagram::{self, BAD, GOOD, Mark};
use super::positions::{PositionArgs, join};
use crate::cli::options::BudgetArgs;

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    positions: PositionArgs,
    /// The moves that the win may use
    #[arg(long, value_enum, ignore_case = true, default_value_t = Kind::Any)]
    kind: Kind,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    _unused: Unused,
}

/// Accepted as in every command. The solvers use one thread and draw no random numbers.
#[derive(Args)]
struct Unused {
    #[arg(long, hide = true)]
    threads: Option<u16>,
    #[arg(long, hide = true)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    /// Fours alone; the shortest such win
    Vcf,
    /// Any moves: threats first, then quiet ones
    #[value(alias = "vct")]
    Any,
}

#[derive(Serialize)]
struct Answer {
    result: Verdict,
    plies: Option<usize>,
    line: Vec<Move>,
    /// The defences to the first move that need an answer of their own.
    defences: Vec<Defence>,
    /// The fours that beat every other defence.
    otherwise: Vec<Point>,
    nodes: u64,
    ms: f64,
}

#[derive(Serialize)]
struct Defence {
    reply: Move,
    answer: Point,
}

pub fn run(args: SolveArgs) -> Result<ExitCode> {
    let kind = if args.kind == Kind::Vcf { WinKind::Fours } else { WinKind::Any };
    let answer = |position: &Position| {
        let (started, budget) = (Instant::now(), super::analyze::budget(&args.budget));
        let solution = solve(position, kind, budget, &AtomicBool::new(false))?;
        let proof = solution.proof.as_deref();
        let replies = proof.into_iter().flat_map(Proof::replies);
        Ok(Answer {
            result: solution.verdict,
            plies: proof.map(|_| solution.line.len()),
            defences: replies
                .map(|(reply, rest)| Defence { reply, answer: rest.attack() })
                .collect(),
            otherwise: proof.map_or(Vec::new(), |proof| proof.otherwise().to_vec()),
            line: solution.line,
            nodes: solution.nodes,
            ms: started.elapsed().as_micros() as f64 / 1000.0,
        })
    };
    args.positions.answer(answer, |position, answer| describe(position, answer, args.kind))
}

fn describe(position: &Position, answer: &Answer, kind: Kind) -> String {
    let Answer { line, nodes, ms, .. } = answer;
    let mark = |(ply, played): (usize, &Move)| {
        let style = if ply % 2 == 1 { GOOD } else { BAD };
        played.point().map(|point| Mark { point, text: ply.to_string(), style })
    };
    let marks: Vec<Mark> = (1..).zip(line).filter_map(mark).collect();
    let (side, by) = (position.to_move(), if kind == Kind::Vcf { " by fours" } else { "" });
    let mut text = vec![diagram::draw(position, &marks)];
    text.push(match answer.result {
        Verdict::Win => format!("{side} wins{by} in {} plies: {}", line.len(), join(line, " ")),
        Verdict::None => format!("{side} has no forced win{by}: every try is refuted."),
        Verdict::Unknown => format!("Unknown: no win{by} was found for {side}, but one may exist."),
    });
    text.extend(trap(position, line));
    if answer.defences.len() > 1 {
        let defences = answer.defences.iter().map(|d| format!("{} {}", d.reply, d.answer));
        text.push(format!(
            "Each defence to {}, and its answer: {}",
            line[0],
            defences.collect::<Vec<_>>().join(", ")
        ));
    }
    if !answer.otherwise.is_empty() {
        text.push(format!("Any other move loses to fours: {}", join(&answer.otherwise, " ")));
    }
    text.push(format!("{nodes} nodes, {ms:.1} ms"));
    text.join("\n")
}

/// Why black didn't block the five, if renju forbade it.
fn trap(position: &Position, line: &[Move]) -> Option<String> {
    let ([before @ .., _, five], Color::White) = (line, position.to_move()) else { return None };
    let mut position = position.clone();
    before.iter().try_for_each(|&played| position.play(played)).ok()?;
    let ruling = position.ruling(five.point()?).filter(|ruling| ruling.foul.is_some())?;
    Some(format!("Black can't block, since {ruling}"))
}
