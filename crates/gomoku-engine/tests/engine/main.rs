//! The engine through its public interface.

mod checker;
mod coach;
#[cfg(feature = "threads")]
mod protocol;
mod search;
mod solver;

use std::sync::atomic::AtomicBool;

use ludens_gomoku::{Color, Point, Position, Rule, parse_moves};
use ludens_gomoku_engine::Budget;

static NEVER: AtomicBool = AtomicBool::new(false);

fn nodes(count: u64) -> Budget {
    Budget::unlimited().with_nodes(count)
}

fn points(text: &str) -> Vec<Point> {
    parse_moves(text).unwrap().into_iter().map(|played| played.point().unwrap()).collect()
}

fn position(rule: Rule, black: &str, white: &str, to_move: Color) -> Position {
    Position::from_stones(rule, 15, &points(black), &points(white), to_move).unwrap()
}

/// White has a four whose only block, h8, would be a double-three.
fn forbidden_block() -> Position {
    position(Rule::Renju, "g8i8h7h9c3", "d4e5f6g7", Color::Black)
}
