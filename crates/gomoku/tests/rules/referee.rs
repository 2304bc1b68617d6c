use std::collections::BTreeSet;

use ludens_gomoku::{Color, Ending, Foul, Obstacle, Point, Position, Rule, Shape, parse_moves};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::literal::Literal;

fn points(text: &str) -> Vec<Point> {
    parse_moves(text).unwrap().into_iter().map(|played| played.point().unwrap()).collect()
}

fn position(rule: Rule, black: &str, white: &str) -> Position {
    Position::from_stones(rule, 15, &points(black), &points(white), Color::Black).unwrap()
}

fn check_recorded(text: &str) -> usize {
    for line in text.lines() {
        let position: Position = serde_json::from_str(line).unwrap();
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let expected: BTreeSet<Point> = serde_json::from_value(case["forbidden"].clone()).unwrap();
        let found: BTreeSet<Point> = position.forbidden().iter().map(|&(point, _)| point).collect();
        assert_eq!(found, expected, "{line}");
    }
    text.lines().count()
}

#[test]
fn sample_of_recorded_rulings() {
    assert_eq!(check_recorded(include_str!("../fixtures/forbidden.jsonl")), 60);
}

#[test]
#[ignore = "needs LUDENS_CORPUS"]
fn all_recorded_rulings() {
    let path = std::env::var("LUDENS_CORPUS").unwrap() + "/gomoku/forbidden.jsonl";
    assert_eq!(check_recorded(&std::fs::read_to_string(path).unwrap()), 2843);
}

#[test]
fn agrees_with_the_literal_referee_on_random_boards() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut fouls, mut wins) = (0, 0);
    for round in 0..160 {
        let (rule, size) = (Rule::ALL[(round % 6).min(3)], [5, 9, 11, 22, 8][round % 5]);
        let mut stones = [Vec::new(), Vec::new()];
        for point in Position::new(rule, size).unwrap().points() {
            // Stones gather in the top right corner, so that the largest board's edges are met.
            match random.random_range(0..100) {
                _ if point.column() + 11 < size || point.row() + 11 < size => {}
                0..32 => stones[0].push(point),
                32..44 => stones[1].push(point),
                _ => {}
            }
        }
        let start =
            Position::from_stones(rule, size, &stones[0], &stones[1], Color::Black).unwrap();
        let mut literal = Literal::new(&start);
        let near = |p: &Point| p.column() + 12 >= size && p.row() + 12 >= size;
        for point in start.points().filter(near).filter(|&point| start.stone(point).is_none()) {
            let spot = (point.column().into(), point.row().into());
            let foul = if rule == Rule::Renju { literal.foul(spot) } else { None };
            assert_eq!(start.foul(point), foul, "{point} in {start:?}");
            if foul.is_some() {
                let needed = if foul == Some(Foul::Overline) { 1 } else { 2 };
                assert!(start.ruling(point).unwrap().lines.len() >= needed, "{point} in {start:?}");
                fouls += 1;
            }
            let mut next = start.clone();
            if next.play(point).is_ok() {
                let won = next.outcome().is_some_and(|outcome| outcome.ending == Ending::Five);
                assert_eq!(won, literal.wins(spot, Color::Black, rule), "{point} in {start:?}");
                wins += usize::from(won);
            }
        }
    }
    assert!(fouls > 100 && wins > 50, "the boards are too tame: {fouls} fouls, {wins} wins");
}

#[test]
fn each_rule_has_its_own_winning_rows() {
    let winner = |rule, black, white| position(rule, black, white).outcome().and_then(|o| o.winner);
    let six = "c3d3e3f3g3h3";
    assert_eq!(winner(Rule::Freestyle, six, ""), Some(Color::Black));
    assert_eq!(winner(Rule::Standard, six, ""), None);
    assert_eq!(winner(Rule::Caro, six, ""), None);
    assert_eq!(winner(Rule::Renju, six, ""), None);
    assert_eq!(winner(Rule::Renju, "", six), Some(Color::White));
    assert_eq!(winner(Rule::Caro, "c3d3e3f3g3", "b3h3"), None);
    assert_eq!(winner(Rule::Standard, "c3d3e3f3g3", "b3h3"), Some(Color::Black));
    assert_eq!(winner(Rule::Caro, "a3b3c3d3e3", "f3"), Some(Color::Black));
    let nine = "c3d3e3f3g3h3i3j3k3";
    assert_eq!(position(Rule::Freestyle, nine, "").winning_line(), points(nine));
}

#[test]
fn a_five_outranks_an_overline_on_another_line() {
    let ruling = position(Rule::Renju, "d8e8f8g8 h5h6h7h9h10", "").ruling(points("h8")[0]).unwrap();
    assert_eq!(ruling.to_string(), "h8 is allowed: five d8 e8 f8 g8 h8");
}

#[test]
fn two_fours_on_one_line_are_both_shown() {
    let ruling = position(Rule::Renju, "e8g8i8k8", "").ruling(points("h8")[0]).unwrap();
    assert_eq!(
        ruling.to_string(),
        "h8 is forbidden (double-four): four e8 g8 h8 i8; four g8 h8 i8 k8"
    );
    assert_eq!(ruling.lines[0].completions, points("f8"));
    assert_eq!(ruling.lines[1].completions, points("j8"));
}

#[test]
fn a_false_three_names_its_obstacle() {
    // The row's only straight-four point, g8, would make an overline in its column.
    let start = position(Rule::Renju, "f8i8 h7h9 g5g6g7g9g10", "");
    let ruling = start.ruling(points("h8")[0]).unwrap();
    let false_three = ruling.lines.iter().find(|line| line.shape == Shape::FalseThree).unwrap();
    assert_eq!(ruling.foul, None);
    assert_eq!(false_three.stones, points("f8h8i8"));
    assert_eq!(false_three.obstacles, [(points("g8")[0], Obstacle::Forbidden(Foul::Overline))]);
}
