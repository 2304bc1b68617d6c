use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use ludens_gomoku::{Color, Move, Position, Rule};
use ludens_gomoku_engine::{Analysis, Budget, Engine, Error, Level};

use crate::checker::{after, winner};
use crate::{NEVER, forbidden_block, nodes, points, position};

fn analyze(position: &Position, budget: Budget) -> Analysis {
    Engine::new().analyze(position, budget, &NEVER, |_| {}).unwrap()
}

/// The moves of every level, with several seeds and with no budget to speak of.
fn choices(position: &Position) -> HashSet<Move> {
    let mut engine = Engine::new();
    let tries = Level::all().flat_map(|level| [1, 1, 1, 3000].map(|budget| (level, nodes(budget))));
    tries
        .map(|(level, budget)| engine.choose(position, level, budget, &NEVER, |_| {}).unwrap().best)
        .collect()
}

fn moves(text: &str) -> HashSet<Move> {
    points(text).into_iter().map(Move::from).collect()
}

#[test]
fn no_level_misses_a_five() {
    for &rule in Rule::ALL {
        assert_eq!(choices(&position(rule, "a1b1c1d1", "h8h9h10h11", Color::Black)), moves("e1"));
    }
}

#[test]
fn every_level_blocks_a_four_even_when_lost() {
    assert_eq!(
        choices(&position(Rule::Standard, "h7 a1a2a3", "h8h9h10h11", Color::Black)),
        moves("h12")
    );
    assert!(
        choices(&position(Rule::Renju, "a1", "h8h9h10h11", Color::Black))
            .is_subset(&moves("h7h12"))
    );
}

#[test]
fn a_forbidden_block_is_neither_played_nor_a_hang() {
    let lost = forbidden_block();
    assert!(
        choices(&lost).into_iter().all(|played| played != Move::Pass && lost.check(played).is_ok())
    );
    assert_eq!(analyze(&lost, Budget::unlimited()).score.loss_in(), Some(2));
}

#[test]
fn black_passes_when_every_point_is_forbidden() {
    let (black, white) =
        ("a1b1c1e1f1 a2b2e2f2 c3d3 a4b4e4f4 c5d5 a6b6e6f6", "c2d2 a3b3e3f3 c4d4 a5b5e5f5 c6d6");
    let full = Position::from_stones(Rule::Renju, 6, &points(black), &points(white), Color::Black)
        .unwrap();
    assert_eq!(choices(&full), HashSet::from([Move::Pass]));
}

#[test]
fn a_forced_reply_takes_no_thought() {
    let forced = position(Rule::Renju, "h7 c3", "h8h9h10h11", Color::Black);
    let found =
        Engine::new().choose(&forced, Level::FULL, Budget::unlimited(), &NEVER, |_| {}).unwrap();
    assert!(found.nodes < 3000, "{}", found.nodes);
}

#[test]
fn stop_ends_an_unlimited_search_on_every_thread() {
    let (stop, mut engine) = (AtomicBool::new(false), Engine::new());
    engine.set_threads(3);
    let open = Position::from_moves(Rule::Renju, 15, "h8i9").unwrap();
    let progress = |so_far: &Analysis| stop.store(so_far.depth >= 5, Ordering::Relaxed);
    let found = engine.analyze(&open, Budget::unlimited(), &stop, progress).unwrap();
    assert!((5..12).contains(&found.depth) && open.check(found.best).is_ok());
}

#[test]
fn a_node_budget_is_repeatable_and_kept() {
    let open = Position::from_moves(Rule::Standard, 20, "h8i9j9").unwrap();
    let found = analyze(&open, nodes(20_000));
    assert_eq!(found, analyze(&open, nodes(20_000)));
    assert!((20_000..20_200).contains(&found.nodes), "{}", found.nodes);
}

#[test]
fn several_lines_are_distinct_in_order_and_not_excluded() {
    let (open, mut engine) =
        (Position::from_moves(Rule::Renju, 15, "h8i9j9").unwrap(), Engine::new());
    let best = analyze(&open, nodes(10_000)).best;
    engine.set_lines(4);
    engine.set_excluded(best.point().as_slice());
    let found = engine.analyze(&open, nodes(30_000), &NEVER, |_| {}).unwrap();
    let firsts: HashSet<Move> = found.lines.iter().map(|line| line.moves[0]).collect();
    assert!(firsts.len() == 4 && !firsts.contains(&best));
    assert!(found.lines.is_sorted_by(|a, b| a.score >= b.score));
    engine.set_excluded(&open.points().collect::<Vec<_>>());
    assert_eq!(engine.analyze(&open, nodes(1), &NEVER, |_| {}), Err(Error::AllExcluded));
}

#[test]
fn whole_games_are_legal_and_announced_wins_come_true() {
    for (game, &rule) in Rule::ALL.iter().cycle().take(24).enumerate() {
        let (mut engine, size) = (Engine::new(), [5, 7, 9, 12, 15, 22][game / 4]);
        let (mut now, mut announced) = (Position::new(rule, size).unwrap(), None);
        while now.outcome().is_none() {
            let strong = now.to_move() == Color::BOTH[game % 3 % 2];
            let level = if strong { Level::FULL } else { Level::try_from(3).unwrap() };
            let found = engine.choose(&now, level, nodes(3000), &NEVER, |_| {}).unwrap();
            let line =
                found.lines[0].moves.iter().try_fold(now.clone(), |at, &played| after(&at, played));
            assert!(line.is_some(), "{found:?} in {now:?}");
            if let Some(plies) = found.score.win_in().filter(|_| strong) {
                assert!(plies as usize + now.stone_count() <= usize::from(size).pow(2), "{now:?}");
                announced = Some(now.to_move());
            }
            now.play(found.best).unwrap();
        }
        assert!(announced.is_none() || announced == winner(&now), "{:?}", now.moves());
        assert!(matches!(engine.analyze(&now, nodes(1), &NEVER, |_| {}), Err(Error::GameOver(_))));
    }
}

#[test]
fn levels_below_the_top_vary_their_games() {
    let open = Position::from_moves(Rule::Renju, 15, "h8i9").unwrap();
    for level in Level::all().filter(|&level| level < Level::FULL) {
        let mut engine = Engine::new();
        let tries =
            (0..8).map(|_| engine.choose(&open, level, nodes(5000), &NEVER, |_| {}).unwrap().best);
        assert!(tries.collect::<HashSet<_>>().len() > 1, "level {level}");
    }
}
