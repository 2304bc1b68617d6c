use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use ludens_gomoku::{Color, Evidence, Foul, Point, Position, Ruling, Shape};
use serde::Serialize;

use super::diagram;
use super::positions::PositionArgs;

#[derive(Args)]
pub struct ForbiddenArgs {
    #[command(flatten)]
    positions: PositionArgs,
}

#[derive(Serialize)]
struct Answer {
    forbidden: Vec<Forbidden>,
}

#[derive(Serialize)]
struct Forbidden {
    point: Point,
    reason: Foul,
    lines: Vec<Evidence>,
}

fn rulings(position: &Position) -> impl Iterator<Item = Ruling> {
    position.points().filter_map(|point| position.ruling(point))
}

pub fn run(args: ForbiddenArgs) -> Result<ExitCode> {
    let answer = |position: &Position| {
        let forbidden = position.forbidden().into_iter().filter_map(|(point, reason)| {
            Some(Forbidden { point, reason, lines: position.ruling(point)?.lines })
        });
        Ok(Answer { forbidden: forbidden.collect() })
    };
    args.positions.answer(answer, describe)
}

fn describe(position: &Position, answer: &Answer) -> String {
    let mut lines = vec![diagram::draw(position, &diagram::forbidden_marks(position))];
    if !position.rule().restricts(Color::Black) {
        lines.push(format!("The {} rule forbids nothing.", position.rule()));
    } else if answer.forbidden.is_empty() {
        lines.push("No point is forbidden to black.".into());
    }
    // A point that only looks like a double-three needs explaining as much as a real one.
    let is_three = |line: &&Evidence| matches!(line.shape, Shape::Three | Shape::FalseThree);
    let (forbidden, allowed): (Vec<_>, Vec<_>) = rulings(position).partition(|r| r.foul.is_some());
    let deceptive =
        allowed.iter().filter(|ruling| ruling.lines.iter().filter(is_three).count() > 1);
    lines.extend(forbidden.iter().chain(deceptive).map(Ruling::to_string));
    lines.join("\n")
}
