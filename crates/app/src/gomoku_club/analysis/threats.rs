//! What each side is threatening.

use std::iter::successors;

use ludens_gomoku::{Color, Point, Position};

use super::messages::Threat;

const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// The same stones with this side to move.
pub fn with_turn(position: &Position, to_move: Color) -> Position {
    let [black, white] = Color::BOTH.map(|color| position.stones(color).collect::<Vec<_>>());
    Position::from_stones(position.rule(), position.size(), &black, &white, to_move)
        .expect("the stones are those of a position")
}

/// For each side, the points that make a five. A side that has none gets those that make two ways
/// to a five at once.
pub fn threats(position: &Position) -> Vec<Threat> {
    let of = |color| {
        let own = with_turn(position, color);
        let fives = fives(&own);
        let is_double = |&at: &Point| {
            let mut after = own.clone();
            after.play(at).is_ok() && self::fives(&with_turn(&after, color)).len() > 1
        };
        let is_five = !fives.is_empty();
        let points =
            if is_five { fives } else { with_company(&own, 3).filter(is_double).collect() };
        points.into_iter().map(move |at| Threat { at, color, is_five })
    };
    Color::BOTH.into_iter().flat_map(of).collect()
}

fn fives(position: &Position) -> Vec<Point> {
    let wins = |&at: &Point| {
        let mut after = position.clone();
        after.play(at).is_ok() && after.outcome().is_some_and(|end| end.winner.is_some())
    };
    with_company(position, 4).filter(wins).collect()
}

/// The empty points that have this many of the mover's stones within reach along one line.
fn with_company(position: &Position, stones: usize) -> impl Iterator<Item = Point> {
    let own = move |from: Point, right, up| {
        let ray = successors(Some(from), |at| at.offset(right, up)).skip(1).take(4);
        ray.filter(|&at| position.stone(at) == Some(position.to_move())).count()
    };
    let has_company =
        move |at| DIRECTIONS.iter().any(|&(x, y)| own(at, x, y) + own(at, -x, -y) >= stones);
    position.points().filter(move |&at| position.stone(at).is_none() && has_company(at))
}
