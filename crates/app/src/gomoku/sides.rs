//! A position or a win rate, as the other side has it.

use ludens_gomoku::{Color, Position};

/// The same stones with this side to move.
pub fn with_turn(position: &Position, to_move: Color) -> Position {
    let [black, white] = Color::BOTH.map(|color| position.stones(color).collect::<Vec<_>>());
    Position::from_stones(position.rule(), position.size(), &black, &white, to_move)
        .expect("the stones are those of a position")
}

/// Black's expected result, from that of `color`.
pub fn for_black(color: Color, win_rate: f32) -> f32 {
    if color == Color::Black { win_rate } else { 1.0 - win_rate }
}
