//! Replays a proof against every legal reply, knowing nothing but the rules.

use std::collections::HashSet;

use ludens_gomoku::{Color, Move, Point, Position, Rule};
use ludens_gomoku_engine::Proof;

const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

pub fn after(position: &Position, played: impl Into<Move>) -> Option<Position> {
    let mut next = position.clone();
    next.play(played).ok().map(|()| next)
}

pub fn replies(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    let moves = position.points().map(Move::Stone).chain([Move::Pass]);
    moves.filter_map(|reply| Some((reply, after(position, reply)?)))
}

pub fn winner(position: &Position) -> Option<Color> {
    position.outcome()?.winner
}

/// The empty points on the four lines through a stone, as far as a five reaches.
fn in_line_with(position: &Position, stone: Point) -> impl Iterator<Item = Point> {
    let steps = DIRECTIONS.into_iter();
    let points =
        steps.flat_map(move |(x, y)| (-5..=5).filter_map(move |n| stone.offset(n * x, n * y)));
    points.filter(|&point| position.stone(point).is_none())
}

fn fives(position: &Position, among: impl Iterator<Item = Point>) -> Vec<Point> {
    // Counting first spares nearly every copy of the position.
    let run = |from: Point, x: i8, y: i8| {
        let own = |&n: &i8| {
            from.offset(n * x, n * y).and_then(|at| position.stone(at)) == Some(position.to_move())
        };
        (1..5).take_while(own).count()
    };
    among
        .filter(|&at| DIRECTIONS.iter().any(|&(x, y)| run(at, x, y) + run(at, -x, -y) >= 4))
        .filter(|&point| after(position, point).is_some_and(|next| winner(&next).is_some()))
        .collect()
}

/// Whether the attacker, who is to move, wins by playing these fours in order. The defender's
/// fives are all in line with `recent`, the defender's stones since it was seen to have none.
fn fours_win(position: &Position, fours: &[Point], last: Point, recent: &[Point]) -> bool {
    if !fives(position, in_line_with(position, last)).is_empty() {
        return true;
    }
    let Some((&four, rest)) = fours.split_first() else { return false };
    let Some(next) = after(position, four) else { return false };
    if !fives(&next, recent.iter().flat_map(|&stone| in_line_with(&next, stone))).is_empty() {
        return false;
    }
    // A reply off the four's lines leaves its five, so one such reply stands for them all.
    let near: Vec<Point> = in_line_with(&next, four).collect();
    let far = next
        .points()
        .filter(|point| !near.contains(point))
        .find(|&point| next.check(point).is_ok());
    let threat =
        far.and_then(|far| after(&next, far)).map(|idle| fives(&idle, near.iter().copied()));
    // Only under caro can a stone spoil a five without taking its point.
    let tries = match &threat {
        Some(fives) if !fives.is_empty() && position.rule() != Rule::Caro => fives,
        _ => &near,
    };
    tries.iter().copied().chain(far).all(|reply| {
        let Some(answered) = after(&next, reply) else { return true };
        let still_open = threat.iter().flatten().copied();
        answered.outcome().is_none()
            && (!fives(&answered, still_open).is_empty()
                || fours_win(&answered, rest, four, &[reply]))
    })
}

/// Whether the proof wins for the side to move. `seen` holds the parts that were checked already.
pub fn holds(position: &Position, proof: &Proof, seen: &mut HashSet<*const Proof>) -> bool {
    let Some(next) = after(position, proof.attack()) else { return false };
    if next.outcome().is_some() || !seen.insert(proof) {
        return next.outcome().is_none() || winner(&next) == Some(position.to_move());
    }
    replies(&next).all(|(reply, answered)| {
        answered.outcome().is_none()
            && match proof.replies().find(|&(listed, _)| listed == reply) {
                Some((_, rest)) => holds(&answered, rest, seen),
                None => fours_win(
                    &answered,
                    proof.otherwise(),
                    proof.attack(),
                    reply.point().as_slice(),
                ),
            }
    })
}
