//! Picks the referee's decisions that a player would wonder about.

use std::iter::successors;

use ludens_gomoku::{Color, Ending, Game, Point, Position, Shape};

use super::messages::{Ruling, VoidRow};

pub const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The rulings on forbidden points, and on those that only a false three keeps legal.
pub fn rulings(game: &Game) -> Vec<Ruling> {
    if game.outcome().is_some() {
        return Vec::new();
    }
    let position = game.position();
    let is_notable = |ruling: &ludens_gomoku::Ruling| {
        let count = |shape| ruling.lines.iter().filter(|line| line.shape == shape).count();
        ruling.foul.is_some() || count(Shape::Three) + count(Shape::FalseThree) > 1
    };
    let all = position.points().filter_map(|point| position.ruling(point));
    all.filter(is_notable).map(Ruling::from).collect()
}

/// The rows of five or more that each side's latest move made without winning. They outlast one
/// reply, so that a quick opponent doesn't wipe the explanation away.
pub fn void_rows(game: &Game) -> Vec<VoidRow> {
    let ending = game.outcome().map(|outcome| outcome.ending);
    if matches!(ending, Some(Ending::Five | Ending::ForbiddenMove)) {
        return Vec::new();
    }
    let latest = game.turns().iter().rev().take(Color::BOTH.len());
    let points = latest.filter_map(|turn| turn.played.point());
    points
        .flat_map(|point| DIRECTIONS.map(|way| void_row(game.position(), point, way)))
        .flatten()
        .collect()
}

/// Nobody has won, so a row of five must be closed, and a longer one is too long.
fn void_row(position: &Position, point: Point, (right, up): (i8, i8)) -> Option<VoidRow> {
    let color = position.stone(point)?;
    let run = |from, right, up| {
        successors(Some(from), move |at: &Point| at.offset(right, up))
            .take_while(move |&at| position.stone(at) == Some(color))
    };
    let first = run(point, -right, -up).last()?;
    let stones: Vec<Point> = run(first, right, up).collect();
    let closed_by = match stones[..] {
        [_, _, _, _, last] => vec![first.offset(-right, -up)?, last.offset(right, up)?],
        _ => Vec::new(),
    };
    (stones.len() >= 5).then_some(VoidRow { stones, closed_by })
}
