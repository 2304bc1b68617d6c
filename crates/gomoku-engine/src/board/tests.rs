use ludens_gomoku::{Color, Ending, Position, Rule};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Board, Cell, Threat};

/// Shows `check` every position of some crowded random games, on a board that got there by
/// playing and undoing moves.
pub fn random_games(games: usize, mut check: impl FnMut(&mut Board, &Position)) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
    for game in 0..games {
        let size = [9, 15, 22, 6, 17][game % 5];
        let mut position = Position::new(Rule::ALL[game % 4], size).unwrap();
        let mut board = Board::new(&position);
        while position.outcome().is_none() {
            check(&mut board, &position);
            let corner = |cell: &Cell| cell.column().min(cell.row()) + 9 >= size.into();
            let quiet = |&cell: &Cell| !board.grade(board.to_move(), cell).reaches(Threat::Five);
            let cells = board.empty_cells().filter(corner).filter(quiet);
            let Some(cell) = cells.choose(&mut random) else { break };
            board.play(cell);
            if random.random_bool(0.2) || position.play(cell.point()).is_err() {
                board.undo();
                if random.random_bool(0.02) {
                    break;
                }
            }
        }
    }
}

fn wins(position: &Position, cell: Cell) -> bool {
    let mut next = position.clone();
    next.play(cell.point()).is_ok() && next.outcome().is_some_and(|end| end.ending == Ending::Five)
}

#[test]
fn playing_and_undoing_equals_setting_up() {
    random_games(20, |board, position| {
        let fresh = Board::new(position);
        assert_eq!((board.hash, board.tallies), (fresh.hash, fresh.tallies));
        assert!(board.grades == fresh.grades && board.recent() == fresh.recent());
        for cell in board.empty_cells() {
            assert_eq!(board.patterns[cell.index()], fresh.patterns[cell.index()]);
        }
    });
}

#[test]
fn fives_and_fouls_agree_with_the_referee() {
    random_games(40, |board, position| {
        let fives = board.cells(board.to_move(), Threat::Five);
        for cell in board.empty_cells() {
            assert_eq!(fives.contains(cell), wins(position, cell), "{position:?}");
            let forbidden = position.foul(cell.point()).is_some();
            assert_eq!(board.is_forbidden(Color::Black, cell), forbidden, "{position:?}");
        }
    });
}

#[test]
fn blocks_and_defences_are_those_found_by_trying_every_point() {
    let (mut fours, mut threes) = (0, 0);
    random_games(120, |board, position| {
        let (mover, foe) = (board.to_move(), !board.to_move());
        let trying = |board: &mut Board, threat| -> Vec<Cell> {
            let stops = |&cell: &Cell| {
                let legal = !board.is_forbidden(mover, cell);
                board.play(cell);
                let safe = board.playable(threat).is_none()
                    || (threat != Threat::Five && board.has(mover, Threat::Five));
                board.undo();
                legal && safe
            };
            position
                .points()
                .map(Cell::from)
                .filter(|&c| position.stone(c.point()).is_none())
                .filter(stops)
                .collect()
        };
        let sorted = |mut cells: Vec<Cell>| {
            cells.sort();
            cells
        };
        if board.has(mover, Threat::Five) {
        } else if board.has(foe, Threat::Five) {
            assert_eq!(
                board.blocks().to_vec(),
                sorted(trying(board, Threat::Five)),
                "{position:?}"
            );
            fours += 1;
        } else if let Some(defences) = board.defences() {
            let legal: Vec<_> = defences.filter(|&cell| !board.is_forbidden(mover, cell)).collect();
            let real = sorted(trying(board, Threat::WinningFour));
            assert!(real.iter().all(|cell| legal.contains(cell)), "{position:?}");
            // Under renju a defence can also lift the ban on another of black's fours.
            assert!(legal == real || position.rule() == Rule::Renju, "{position:?}");
            threes += 1;
        }
    });
    assert!(fours > 100 && threes > 100, "the games are too tame: {fours} fours, {threes} threes");
}
