//! The gomoku screens around the game itself: the library, the analysis board and the puzzles.

pub mod analysis;
pub mod keep;
pub mod library;
pub mod puzzles;
mod searcher;
mod upload;

/// The spellings of enums from crates that know nothing of TypeScript.
mod names {
    pub use crate::gomoku::messages::names::{Color, Rule};

    #[derive(ts_rs::TS)]
    #[ts(type = "'black' | 'white' | 'draw' | 'unfinished'")]
    pub struct GameResult;

    #[derive(ts_rs::TS)]
    #[ts(
        type = "{ rule?: string, size: number, black: string[], white: string[], to_move?: string }"
    )]
    pub struct Position;
}

use ludens_gomoku::Position;

use crate::gomoku::messages::Stone;

/// A position's stones, without move numbers.
fn stones(position: &Position) -> Vec<Stone> {
    let stone = |at| Some(Stone { at, color: position.stone(at)?, number: None });
    position.points().filter_map(stone).collect()
}
