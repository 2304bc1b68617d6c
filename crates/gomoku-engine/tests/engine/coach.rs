//! The tree search, reviews, puzzles, openings and the book.

use std::collections::HashSet;

use ludens_gomoku::{
    Color, Decision, Game, Move, OpeningRule, Position, Rule, Seat, Stamp, Symmetry,
};
use ludens_gomoku_engine::{
    Book, Engine, Error, Level, Puzzle, Remark, Verdict, WinKind, solve, solve_after,
};

use crate::checker::holds;
use crate::{NEVER, forbidden_block, nodes, points, position};

fn game(rule: Rule, opening: OpeningRule, moves: &str) -> Game {
    let mut game = Game::with_opening(rule, 15, opening).unwrap();
    for word in moves.split(' ').filter(|word| !word.is_empty()) {
        match game.opening().task() {
            Some(_) => game.decide(word.parse().unwrap(), Stamp::default()).unwrap(),
            None => game.play(word.parse::<Move>().unwrap(), Stamp::default()).unwrap(),
        }
    }
    game
}

#[test]
fn the_tree_search_wins_blocks_and_keeps_to_the_rules() {
    let survey =
        |position: &Position| Engine::new().survey(position, nodes(4000), &NEVER, |_| {}).unwrap();
    let five = survey(&position(Rule::Caro, "a1b1c1d1", "a3b3c3d3", Color::White));
    assert_eq!((five.best.to_string().as_str(), five.win_rate), ("e3", 1.0));
    let three = survey(&position(Rule::Standard, "g8h8i8", "a1c2", Color::White));
    assert!(points("f8j8").contains(&three.best.point().unwrap()), "{three:?}");
    assert!((three.spots.iter().map(|spot| spot.share).sum::<f32>() - 1.0).abs() < 1e-3);
    let lost = survey(&forbidden_block());
    assert!(forbidden_block().check(lost.best).is_ok() && lost.win_rate == 0.0, "{lost:?}");
}

#[test]
fn a_review_finds_the_missed_win_and_the_blunder() {
    // White leaves an open three, black plays elsewhere instead, and white errs again.
    let played = game(Rule::Standard, OpeningRule::Free, "h8 h9 i8 i9 g8 a1 o15 a3 f8 e8 j8");
    let review = Engine::new().review(&played, nodes(8000), &NEVER, |_| {}).unwrap();
    assert_eq!(review.iter().map(|m| m.number).collect::<Vec<_>>(), Vec::from_iter(1..=11));
    assert_eq!(review[6].remark, Some(Remark::MissedWin));
    assert_eq!(review[6].better.as_ref().unwrap().score.win_in(), Some(3));
    assert!(review[7].remark.is_some() && review[7].evaluation() == 1.0);
    assert!(review[8..].iter().all(|m| m.remark.is_none()));

    let foul = game(Rule::Renju, OpeningRule::Free, "g8 a1 i8 a3 h7 a5 h9 o1 h8");
    let last = Engine::new().review(&foul, nodes(3000), &NEVER, |_| {}).unwrap().pop().unwrap();
    assert!(last.evaluation() == 0.0 && last.remark.is_some(), "{last:?}");
}

#[test]
fn a_first_move_is_judged_as_the_solver_judges_what_follows() {
    let three = position(Rule::Standard, "g8h8i8", "a1c2", Color::Black);
    let after = |at| solve_after(&three, points(at)[0], nodes(5000), &NEVER);
    for win in ["f8", "j8"] {
        let proof = after(win).unwrap().proof.unwrap();
        assert!(proof.attack() == points(win)[0] && holds(&three, &proof, &mut HashSet::new()));
    }
    assert_eq!(after("o15").unwrap().verdict, Verdict::Unknown);
    assert!(matches!(after("h8"), Err(Error::Illegal(_))));
    let late = position(Rule::Standard, "g8h8i8", "a1b1c1d1", Color::Black);
    assert_eq!(
        solve_after(&late, points("f8")[0], nodes(5000), &NEVER).unwrap().verdict,
        Verdict::None
    );
}

#[test]
fn every_puzzle_is_won_and_a_sample_of_the_proofs_holds() {
    let puzzles = Puzzle::built_in();
    assert!(puzzles.len() >= 200 && puzzles.is_sorted_by_key(|puzzle| puzzle.grade));
    for (index, puzzle) in puzzles.iter().enumerate() {
        let kind = if puzzle.grade <= 2 { WinKind::Fours } else { WinKind::Any };
        let proof = solve(&puzzle.position, kind, nodes(2_000_000), &NEVER).unwrap().proof;
        let proof = proof.unwrap_or_else(|| panic!("{puzzle:?}"));
        assert!(
            index % 16 > 0 || holds(&puzzle.position, &proof, &mut HashSet::new()),
            "{puzzle:?}"
        );
    }
}

#[test]
fn the_engine_gets_through_every_opening_rule_from_both_seats() {
    for (seed, &rule) in (0..).zip(OpeningRule::ALL.iter().cycle().take(21)) {
        let (mut played, mut engine) = (game(Rule::Renju, rule, ""), Engine::new());
        engine.set_seed(seed);
        let level = Level::try_from([1, 4, 7][seed as usize / 7]).unwrap();
        while played.opening().task().is_some() {
            let decision = engine.decide(&played, level, nodes(4000), &NEVER).unwrap();
            played.decide(decision, Stamp::default()).unwrap();
        }
        assert_eq!(engine.decide(&played, level, nodes(1), &NEVER), Err(Error::NoDecision));
    }
}

#[test]
fn it_takes_the_better_colour_and_keeps_the_worse_fifth_move() {
    let decide = |opening, moves| {
        let played = game(Rule::Renju, opening, moves);
        Engine::new().decide(&played, Level::FULL, nodes(20_000), &NEVER).unwrap()
    };
    assert_eq!(decide(OpeningRule::Swap2, "h8 a1 i8"), Decision::Take(Color::Black));
    assert_eq!(decide(OpeningRule::Swap2, "a1 h8 o15"), Decision::Take(Color::White));
    assert_eq!(
        decide(OpeningRule::Rif, "h8 h9 i9 white j10 g7 a1"),
        Decision::Point(points("a1")[0])
    );
    assert_eq!(decide(OpeningRule::Taraguchi10, "h8 white h9 black i9 white k5"), Decision::More);
    assert_eq!(game(Rule::Renju, OpeningRule::Swap2, "h8 a1 i8").actor(), Seat::Second);
}

#[test]
fn a_lone_stone_before_a_swap_is_even_and_varies() {
    let start = game(Rule::Freestyle, OpeningRule::SwapFirst, "");
    let mut seen = HashSet::new();
    for seed in 0..6 {
        let (mut played, mut engine) = (start.clone(), Engine::new());
        engine.set_seed(seed);
        let decision = engine.decide(&played, Level::FULL, nodes(60_000), &NEVER).unwrap();
        played.decide(decision, Stamp::default()).unwrap();
        let score = engine.analyze(played.position(), nodes(5000), &NEVER, |_| {}).unwrap().score;
        assert!((0.4..0.6).contains(&score.win_rate()), "{decision}: {score}");
        seen.insert(decision);
    }
    assert!(seen.len() > 1);
}

#[test]
fn a_game_that_is_given_up_teaches_only_if_it_was_lost() {
    let lesson = |moves, loser| {
        let (mut played, mut book) = (game(Rule::Standard, OpeningRule::Free, moves), Book::new());
        played.resign(loser).unwrap();
        Engine::new().learn(&mut book, &played, nodes(64_000), &NEVER).unwrap();
        book
    };
    assert!(lesson("h8 h9", Color::Black).is_empty());
    assert!(lesson("h8 h9 i8 i9 g8 a1", Color::Black).is_empty());
    let before = Position::from_moves(Rule::Standard, 15, "h8h9i8i9g8").unwrap();
    assert_eq!(lesson("h8 h9 i8 i9 g8 a1", Color::White).moves(&before)[0].losses, 1);
}

#[test]
fn the_book_knows_a_position_however_it_is_turned_and_survives_saving() {
    let (mut book, start) = (Book::new(), points("h8i9k8"));
    let turned = |symmetry: Symmetry| {
        let moves: String =
            start.iter().map(|&at| symmetry.apply(at, 15).unwrap().to_string()).collect();
        Position::from_moves(Rule::Standard, 15, &moves).unwrap()
    };
    let upright = Position::from_moves(Rule::Standard, 15, "h8i9k8").unwrap();
    Engine::new().study(&mut book, &upright, nodes(5000), &NEVER).unwrap();
    let book = Book::from_json(&book.to_json()).unwrap();
    let best = book.moves(&upright)[0].point;
    for symmetry in Symmetry::all() {
        assert_eq!(Some(book.moves(&turned(symmetry))[0].point), symmetry.apply(best, 15));
    }
    assert_eq!(book.moves(&Position::from_moves(Rule::Renju, 15, "h8i9k8").unwrap()), []);

    let frozen = include_str!("../fixtures/book-v1.json");
    let known =
        Book::from_json(frozen).unwrap().moves(&position(Rule::Renju, "h8", "", Color::White));
    let said: Vec<_> =
        known.iter().map(|m| (m.point, m.score.map(|s| s.value()), m.losses)).collect();
    assert_eq!(said, [(points("g7")[0], Some(-300), 0), (points("g8")[0], None, 2)]);
    let newer = Book::from_json(&frozen.replace("\"version\":1", "\"version\":2"));
    assert!(newer.unwrap_err().to_string().contains("needs a newer Ludens"));
}

#[test]
fn it_varies_mirrored_moves_and_never_loses_the_same_game_twice() {
    let mut engine = Engine::new();
    let centre = Position::from_moves(Rule::Caro, 15, "h8").unwrap();
    let mut reply =
        || engine.choose_by_book(&Book::new(), &centre, Level::FULL, nodes(700), &NEVER, |_| {});
    assert!((0..20).map(|_| reply().unwrap().best).collect::<HashSet<_>>().len() >= 4);

    // Both sides are repeatable, so only the book can make the games differ.
    let (mut book, mut games) = (Book::new(), Vec::<Vec<Move>>::new());
    for _ in 0..4 {
        let mut played = game(Rule::Freestyle, OpeningRule::Free, "h8 j9 g6");
        let (mut black, mut white) = (Engine::new(), Engine::new());
        while played.outcome().is_none() {
            let now = played.position();
            let found = match now.to_move() {
                Color::Black => black.choose(now, Level::FULL, nodes(6000), &NEVER, |_| {}),
                Color::White => {
                    white.choose_by_book(&book, now, Level::FULL, nodes(600), &NEVER, |_| {})
                }
            };
            played.play(found.unwrap().best, Stamp::default()).unwrap();
        }
        if played.outcome().unwrap().winner == Some(Color::Black) {
            assert!(!games.iter().any(|moves| moves == played.position().moves()));
            games.push(played.position().moves().to_vec());
        }
        white.learn(&mut book, &played, nodes(128_000), &NEVER).unwrap();
    }
    assert!(games.len() >= 2);
}
