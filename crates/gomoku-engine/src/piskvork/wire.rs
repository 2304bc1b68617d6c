//! How the Piskvork protocol writes points and rules.

use ludens_gomoku::{Move, Point, Rule};

const PASS: &str = "-1,-1";

/// `x,y`, counted from zero at the top left.
pub fn format_move(played: Move, size: u8) -> String {
    played
        .point()
        .map_or(PASS.into(), |point| format!("{},{}", point.column(), size - 1 - point.row()))
}

/// Reads what [`format_move`] writes, or says what is wrong with it.
pub fn parse_move(text: &str, size: u8) -> Result<Move, String> {
    let number = |part: &str| part.trim().parse::<i64>().ok();
    let pair = text.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    let on_board = |at: i64| u8::try_from(at).ok().filter(|&at| at < size);
    match pair {
        None => Err(format!("{:?} is not a point; write x,y", excerpt(text))),
        Some((-1, -1)) => Ok(Move::Pass),
        Some((x, y)) => (on_board(x).zip(on_board(y)))
            .and_then(|(x, y)| Point::new(x, size - 1 - y).map(Move::Stone))
            .ok_or_else(|| format!("{x},{y} is off the {size}x{size} board")),
    }
}

/// The value of `INFO rule`.
pub fn rule_code(rule: Rule) -> u8 {
    match rule {
        Rule::Freestyle => 0,
        Rule::Renju => 4,
        Rule::Caro => 9,
        _ => 1,
    }
}

/// Enough of a line to recognise it in an error.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(60).collect()
}
