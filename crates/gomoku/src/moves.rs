use std::fmt;
use std::str::FromStr;

use crate::{Error, Point};

const PASS: &str = "--";

/// What a player does in one turn, written `h8` or `--`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a stone on the point.
    Stone(Point),
    /// Leaves the board as it is. Only renju allows it.
    Pass,
}

impl Move {
    /// Where the stone goes, unless this is a pass.
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Stone(point) => Some(point),
            Self::Pass => None,
        }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self::Stone(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(point) => point.fmt(f),
            Self::Pass => f.pad(PASS),
        }
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = text.trim();
        if word == PASS || word.eq_ignore_ascii_case("pass") {
            Ok(Self::Pass)
        } else {
            word.parse().map(Self::Stone)
        }
    }
}

crate::serde_as_text!(Move);

/// Reads a move string such as `h8i9g7`, in any letter case. Spaces, commas and semicolons may
/// stand between moves. Whether the moves are legal is for [`Position`](crate::Position) to say.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, Error> {
    let mut moves = Vec::new();
    for mut word in text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')) {
        while !word.is_empty() {
            let (token, rest) = word.split_at(first_move_length(word));
            moves.push(token.parse().map_err(|error: Error| error.at_move(moves.len()))?);
            word = rest;
        }
    }
    Ok(moves)
}

fn first_move_length(word: &str) -> usize {
    let starts_with =
        |name: &&str| word.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    if let Some(name) = [PASS, "pass"].into_iter().find(starts_with) {
        return name.len();
    }
    let after_letters = word.trim_start_matches(|c: char| !c.is_ascii_digit());
    word.len() - after_letters.trim_start_matches(|c: char| c.is_ascii_digit()).len()
}
