//! The board as text.

use std::fmt::Write;

use crate::{Cell, Game, Terrain};

const HEADER: &str = "\n    0   1   2   3   4   5   6   7 \n";
const RULE: &str = "  +---+---+---+---+---+---+---+---+\n";

/// The 20 lines of a board, with `mark` on the `marked` cells.
pub(crate) fn draw(game: &Game, mark: char, marked: &[Cell]) -> String {
    let mut board = [HEADER, RULE].concat();
    for cell in Cell::all() {
        if cell.column() == 0 {
            let _ = write!(board, "{:2}", cell.row());
        }
        let text = match (game.unit(cell), game.terrain(cell)) {
            (Some(unit), _) if unit.kind.is_friend() => {
                format!("{}{}", unit.kind.letter(), unit.hp)
            }
            (Some(unit), _) => format!("{}{}", unit.kind.letter().to_ascii_lowercase(), unit.hp),
            (None, Terrain::Plain) => String::new(),
            (None, Terrain::Mountain) => "/\\".into(),
            (None, Terrain::Ocean) => "~~".into(),
            (None, Terrain::Swamp) => "\\/".into(),
        };
        let _ = if marked.contains(&cell) {
            write!(board, "|{mark}{text:>2}")
        } else {
            write!(board, "|{text:>3}")
        };
        if cell.column() == 7 {
            board.extend(["|\n", RULE]);
        }
    }
    board + "\n"
}
