//! Puzzles from the engine's games against itself.

use std::sync::LazyLock;

use ludens_gomoku::Position;
use serde::{Deserialize, Serialize};

/// A position in which the side to move has a proven win. [`solve_after`](crate::solve_after)
/// tells whether a move is one of its solutions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position.
    #[serde(flatten)]
    pub position: Position,
    /// 1 and 2 are won by fours alone, in up to 7 plies and in more. 3 to 5 need threes or quiet
    /// moves, and take up to 9 plies, up to 15, and more.
    pub grade: u8,
    /// The moves of both sides up to the five, in the proof that was found.
    pub plies: usize,
}

impl Puzzle {
    /// The puzzles that ship with the engine, easiest first.
    pub fn built_in() -> &'static [Self] {
        static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
            let lines = include_str!("../data/puzzles.jsonl").lines();
            lines.map(|line| serde_json::from_str(line).expect("the puzzles are sound")).collect()
        });
        &PUZZLES
    }

    pub(crate) fn graded(position: Position, plies: usize, by_fours: bool) -> Self {
        let grade = match (by_fours, plies) {
            (true, ..=7) => 1,
            (true, _) => 2,
            (false, ..=9) => 3,
            (false, ..=15) => 4,
            (false, _) => 5,
        };
        Self { position, grade, plies }
    }
}
