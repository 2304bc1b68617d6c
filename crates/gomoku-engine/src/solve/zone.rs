//! The replies that could stop a threatened win by fours. Every other reply loses to it.
//!
//! Play the threatened line as if the defender had passed. A stone added anywhere else leaves it
//! a win, unless that stone
//! 1. stands where the attacker or a block would play, or on a five point;
//! 2. makes a four, now or together with the blocks, and so takes the initiative;
//! 3. under renju, changes the ruling on one of the attacker's fours or on the last block; or
//! 4. under caro, closes one end of a five.

use ludens_gomoku::{Color, Rule};

use crate::board::{Board, Cell, CellSet, Pattern, Threat, unpack};

/// The replies that could stop these fours. The attacker is to move, after a pass.
/// `None` if some four has several blocks, so that one line doesn't tell.
pub fn zone(board: &mut Board, fours: &[Cell]) -> Option<CellSet> {
    let (start, attacker) = (board.ply(), board.to_move());
    let (defender, mut zone) = (!attacker, board.cells(!attacker, Threat::Four));
    let in_doubt = |board: &Board, color: Color, cell| board.grade(color, cell).may_be_forbidden();
    let one_line = fours.iter().all(|&four| {
        zone.insert(four);
        if in_doubt(board, attacker, four) {
            zone |= board.ruling_changers(four, defender);
        }
        board.play(four);
        if board.rule() == Rule::Caro {
            zone.extend(neighbours(board));
        }
        let blocks = board.blocks();
        for five in board.cells(attacker, Threat::Five) {
            zone.insert(five);
            if blocks.is_empty() && in_doubt(board, defender, five) {
                zone |= board.ruling_changers(five, defender);
            }
        }
        if let [block] = blocks[..] {
            zone.insert(block);
            board.play(block);
            let makes_four = |&cell: &Cell| {
                unpack(board.patterns(defender, cell)).iter().any(|&p| p >= Pattern::Four)
            };
            zone.extend(neighbours(board).filter(makes_four));
        }
        blocks.len() <= 1
    });
    while board.ply() > start {
        board.undo();
    }
    one_line.then_some(zone)
}

/// The empty points that the last move bears on.
fn neighbours(board: &Board) -> impl Iterator<Item = Cell> {
    board.move_at(board.ply() - 1).1.iter().map(|change| change.cell())
}
