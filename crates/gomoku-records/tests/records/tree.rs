use ludens_gomoku::{Color, Point, Position, Rule};
use ludens_gomoku_records::{NodeId, Note, index};

use crate::support::{moves, point, random, random_record, read};

#[test]
fn lines_are_added_promoted_and_removed() {
    let mut record = read("h8i9g7");
    let first = record.children(NodeId::ROOT).next().unwrap();
    let side = record.play(first, point("h9")).unwrap();
    assert_eq!(record.play(first, point("h9")), Ok(side));
    assert_eq!(record.play(side, point("h8")).unwrap_err().to_string(), "h8 is occupied");
    assert!(record.play(side, point("p1")).is_err());
    assert!(record.add_note(first, Note::Stone(point("i9"), Some(Color::Black))).is_err());
    let deep = record.play(side, point("i9")).unwrap();
    record.promote(deep);
    assert_eq!((moves(&record).as_str(), record.node(deep.index())), ("h8h9i9", Some(deep)));
    record.remove(side);
    assert_eq!((record.node(deep.index()), record), (None, read("h8i9g7")));
}

#[test]
fn a_position_knows_its_moves_and_who_is_next() {
    let game = read("h8i9g7");
    assert_eq!(game.position(game.end()), Position::from_moves(Rule::Renju, 15, "h8i9g7").unwrap());
    for (sgf, mover) in [
        ("(;AB[aa])", Color::White),
        ("(;AB[aa]PL[B])", Color::Black),
        ("(;AW[aa];W[bb])", Color::White),
    ] {
        assert_eq!(read(sgf).position(NodeId::ROOT).to_move(), mover);
    }
    let on = read("h8a1i8a2j8a3k8a4l8b1");
    assert_eq!(on.position(on.end()).stone_count(), 10);
}

#[test]
fn keys_agree_under_every_symmetry_and_with_the_tree() {
    let mut random = random(6);
    for size in 5..=22 {
        let record = random_record(&mut random, size, true);
        index::each_key(&record, |node, key| {
            let position = record.position(node);
            let mut stones = Color::BOTH.map(|color| position.stones(color).collect::<Vec<_>>());
            for turn in 0..8 {
                for at in stones.iter_mut().flatten() {
                    let (x, y) = (at.column(), at.row());
                    *at = if turn == 4 { Point::new(y, x) } else { Point::new(y, size - 1 - x) }
                        .unwrap();
                }
                let image =
                    Position::from_stones(Rule::Caro, size, &stones[0], &stones[1], Color::Black);
                assert_eq!(index::key(&image.unwrap()), key);
            }
        });
    }
    let key = |size, moves| index::key(&Position::from_moves(Rule::Renju, size, moves).unwrap());
    let mut keys =
        vec![key(15, "h8i9"), key(15, "i9h8"), key(15, "h8h9"), key(19, "h8i9"), key(15, "")];
    keys.sort();
    keys.dedup();
    assert_eq!(keys.len(), 5);
}

#[test]
fn a_line_becomes_a_game_from_its_last_break_to_its_end() {
    let lengths = |text: &str| {
        let record = read(text);
        let (game, nodes) = record.game(record.end());
        assert_eq!(
            record.position(*nodes.last().unwrap()).stone_count(),
            game.position().stone_count()
        );
        (game.start().stone_count(), game.turns().len(), game.outcome().and_then(|end| end.winner))
    };
    assert_eq!(lengths("h8a1i8a2j8a3k8a4l8b1"), (0, 9, Some(Color::Black)));
    assert_eq!(lengths("g8a1i8a3h7a5h9a7h8"), (0, 9, Some(Color::White)));
    assert_eq!(lengths("(;B[aa];B[bb];W[cc];C[x];B[dd])"), (2, 2, None));
}
