//! What each side is threatening.

use ludens_gomoku::{Color, MAX_SIZE, Point, Position};

use super::messages::Threat;
use crate::gomoku::referee::DIRECTIONS;
use crate::gomoku::sides::with_turn;

/// For each side, the points that make a five. A side that has none gets those that make two ways
/// to a five at once.
pub fn threats(position: &Position) -> Vec<Threat> {
    let of = |color| {
        let own = with_turn(position, color);
        let near = with_company(&own);
        let is_double = |&at: &Point| {
            let (mut after, reach) = (own.clone(), DIRECTIONS.map(|way| within_reach(at, way)));
            let others: Vec<_> =
                reach.concat().into_iter().filter(|it| near.contains(it)).collect();
            others.len() > 1
                && after.play(at).is_ok()
                && fives(&with_turn(&after, color), &others).len() > 1
        };
        let fives = fives(&own, &near);
        let is_five = !fives.is_empty();
        let points = if is_five { fives } else { near.iter().copied().filter(is_double).collect() };
        points.into_iter().map(move |at| Threat { at, color, is_five })
    };
    Color::BOTH.into_iter().flat_map(of).collect()
}

/// Those of `points` at which the side to move wins.
fn fives(position: &Position, points: &[Point]) -> Vec<Point> {
    let wins = |&at: &Point| {
        let mut after = position.clone();
        after.play(at).is_ok() && after.outcome().is_some_and(|end| end.winner.is_some())
    };
    points.iter().copied().filter(wins).collect()
}

/// The empty points that have three of the mover's stones within reach along one line. No other
/// can be part of a five within two moves.
fn with_company(position: &Position) -> Vec<Point> {
    const SIDE: usize = MAX_SIZE as usize;
    let (stones, mut near): (Vec<_>, _) =
        (position.stones(position.to_move()).collect(), Vec::new());
    for way in DIRECTIONS {
        let mut company = [[0; SIDE]; SIDE];
        for at in stones.iter().flat_map(|&stone| within_reach(stone, way)) {
            let count = &mut company[usize::from(at.column())][usize::from(at.row())];
            *count += 1;
            if *count == 3 && position.stone(at).is_none() {
                near.push(at);
            }
        }
    }
    near.sort();
    near.dedup();
    near
}

/// The points that could share a five with this one along a line. Some may be off the board.
fn within_reach(from: Point, (right, up): (i8, i8)) -> Vec<Point> {
    [-4, -3, -2, -1, 1, 2, 3, 4].iter().filter_map(|by| from.offset(by * right, by * up)).collect()
}
