use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicBool;

use ludens_gomoku::{Color, Position, Rule};
use ludens_gomoku_engine::{Budget, Solution, Verdict, WinKind, solve};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::checker::{after, holds, replies, winner};
use crate::{NEVER, nodes, points, position};

/// Solves, and checks any win's line and proof.
fn checked(position: &Position, kind: WinKind, budget: u64) -> Solution {
    let solution = solve(position, kind, nodes(budget), &NEVER).unwrap();
    assert_eq!(solution.proof.is_some(), solution.verdict == Verdict::Win);
    if let Some(proof) = &solution.proof {
        assert!(holds(position, proof, &mut HashSet::new()), "false win in {position:?}");
        let end =
            solution.line.iter().try_fold(position.clone(), |now, &played| after(&now, played));
        assert_eq!(end.and_then(|end| winner(&end)), Some(position.to_move()), "{position:?}");
    }
    solution
}

/// Checks every win by fours, and returns how many of the wins by threats were proven.
fn solve_recorded(text: &str, budget: u64) -> (usize, usize) {
    let (mut proven, mut threats) = (0, 0);
    for line in text.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let position: Position = serde_json::from_str(line).unwrap();
        let by_fours = checked(&position, WinKind::Fours, 10_000_000);
        if case["kind"] == "vcf" {
            assert_eq!(case["plies"], by_fours.line.len(), "{line}");
        } else {
            assert_eq!(by_fours.verdict, Verdict::None, "{line}");
            let verdict = checked(&position, WinKind::Any, budget).verdict;
            assert_ne!(verdict, Verdict::None, "{line}");
            (proven, threats) = (proven + usize::from(verdict == Verdict::Win), threats + 1);
        }
    }
    (proven, threats)
}

#[test]
fn sample_of_recorded_wins() {
    assert_eq!(solve_recorded(include_str!("../fixtures/forced-wins.jsonl"), 300_000), (8, 8));
}

#[test]
#[ignore = "needs LUDENS_CORPUS"]
fn all_recorded_wins() {
    let path = std::env::var("LUDENS_CORPUS").unwrap() + "/gomoku/forced-wins.jsonl";
    let (proven, threats) = solve_recorded(&std::fs::read_to_string(path).unwrap(), 120_000);
    assert!(10 * proven >= 9 * threats, "{proven} of {threats}");
}

#[test]
fn the_checker_rejects_a_proof_that_one_more_stone_breaks() {
    let won = position(Rule::Standard, "h8i8 g9g10", "a1", Color::Black);
    let proof = checked(&won, WinKind::Any, 100_000).proof.unwrap();
    let countered = position(Rule::Standard, "h8i8 g9g10", "a1 c3c4c5", Color::Black);
    assert!(!holds(&countered, &proof, &mut HashSet::new()));
}

fn random_position(
    random: &mut Xoshiro256PlusPlus,
    rule: Rule,
    size: u8,
    stones: usize,
) -> Position {
    loop {
        let area =
            Position::new(rule, size).unwrap().points().filter(|p| p.column().max(p.row()) < 9);
        let (black, white): (Vec<_>, Vec<_>) =
            area.sample(random, stones).into_iter().partition(|_| random.random());
        let to_move = Color::BOTH[random.random_range(0..2)];
        let position = Position::from_stones(rule, size, &black, &white, to_move).unwrap();
        if position.outcome().is_none() {
            return position;
        }
    }
}

#[test]
fn every_win_on_random_boards_survives_the_checker() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(11);
    let mut by_threats = 0;
    for round in 0..400 {
        let position =
            random_position(&mut random, Rule::ALL[(round % 5).min(3)], 10, 14 + round % 20);
        let solution = checked(&position, WinKind::Any, 12_000);
        by_threats +=
            usize::from(solution.proof.is_some_and(|proof| !proof.otherwise().is_empty()));
    }
    assert!(by_threats > 20, "the boards are too tame: {by_threats} wins by threats");
}

/// Whether `attacker` can force a win, by trying every move of both sides.
fn minimax(position: &Position, attacker: Color, known: &mut HashMap<String, bool>) -> bool {
    if position.outcome().is_some() {
        return winner(position) == Some(attacker);
    }
    let passed = position.moves().last().is_some_and(|last| last.point().is_none());
    let key = format!("{position:?}{passed}");
    known.get(&key).copied().unwrap_or_else(|| {
        let mut results = replies(position).map(|(_, next)| minimax(&next, attacker, known));
        let wins = if position.to_move() == attacker {
            results.any(|won| won)
        } else {
            results.all(|won| won)
        };
        known.insert(key, wins);
        wins
    })
}

#[test]
fn nearly_full_boards_agree_with_minimax() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    let mut wins = 0;
    for round in 0..120 {
        let position = random_position(&mut random, Rule::ALL[round % 4], 6, 30);
        let won = minimax(&position, position.to_move(), &mut HashMap::new());
        let expected = if won { Verdict::Win } else { Verdict::None };
        assert_eq!(checked(&position, WinKind::Any, 10_000_000).verdict, expected, "{position:?}");
        wins += usize::from(won);
    }
    assert!((20..100).contains(&wins), "{wins}");
}

#[test]
fn white_wins_by_forcing_black_onto_a_forbidden_point() {
    let trap = position(Rule::Renju, "g8i8h7h9c3", "d4e5f6", Color::White);
    let solution = checked(&trap, WinKind::Fours, 1000);
    assert_eq!(
        [solution.line[0], solution.line[2]].map(|m| m.point().unwrap()),
        points("g7h8")[..]
    );
}

#[test]
fn a_line_that_ends_in_an_overline_is_no_win() {
    let verdict = |rule| {
        checked(&position(rule, "c8d8e8g8h8", "b8i8", Color::Black), WinKind::Fours, 1000).verdict
    };
    assert_eq!(
        [Rule::Freestyle, Rule::Standard, Rule::Renju].map(verdict),
        [Verdict::Win, Verdict::None, Verdict::None]
    );
}

#[test]
fn out_of_budget_or_stopped_is_unknown() {
    let open = Position::from_moves(Rule::Renju, 15, "h8i9").unwrap();
    assert_eq!(checked(&open, WinKind::Any, 5000).verdict, Verdict::Unknown);
    let stopped = solve(&open, WinKind::Any, Budget::unlimited(), &AtomicBool::new(true)).unwrap();
    assert_eq!(stopped.verdict, Verdict::Unknown);
}
