//! `check`, and the narrower questions.

use std::sync::Arc;

use ludens_platformer::Verdict::{Unknown, Unwinnable, Winnable};
use ludens_platformer::{Budget, Buttons, Form, Level, Obstacle, Question, Verdict, check, reach};

use crate::common::*;

fn verdict(level: &Level, question: &Question) -> Verdict {
    let result = check(level, question, &budget());
    if let Some(actions) = &result.actions {
        win(level, question, actions);
    }
    assert_eq!(result.actions.is_some(), result.verdict == Winnable);
    result.verdict
}

fn gap(width: usize) -> Level {
    let floor = format!("{}{}{}", "X".repeat(21), "-".repeat(width), "X".repeat(4));
    under_sky(&[&format!("-M{}F-", "-".repeat(21 + width)), &floor, &floor])
}

/// The nodes and ticks fingerprint the planner: a refactoring leaves them alone.
#[test]
fn every_puzzle_is_decided() {
    let mut signature = (0, 0);
    for path in files(&fixtures().join("levels/puzzles")) {
        let result = check(&load(&path), &Question::default(), &budget());
        let name = path.file_stem().unwrap().to_str().unwrap();
        let blamed = match name {
            "gap-14" => Some([16, 13]),
            "wall-5" => Some([20, 13]),
            "sealed-stone-room" => Some([14, 13]),
            _ => None,
        };
        assert_eq!(result.verdict, if blamed.is_some() { Unwinnable } else { Winnable }, "{name}");
        assert_eq!(result.obstacle.and_then(|obstacle| obstacle.cell()), blamed);
        signature = (signature.0 + result.nodes, signature.1 + result.ticks);
    }
    assert_eq!(signature, (125_220, 867));
}

#[test]
fn the_bound_and_the_search_meet_at_the_widest_gap() {
    assert_eq!(verdict(&gap(11), &Question::default()), Winnable);
    assert_eq!(verdict(&gap(12), &Question::default()), Unwinnable);
    let walking = ask(|question| question.no_running = true);
    assert_eq!(verdict(&gap(5), &walking), Winnable);
    assert_eq!(verdict(&gap(7), &walking), Unwinnable);
}

#[test]
fn a_large_player_jumps_through_a_low_ceiling() {
    let level = under_sky(&["##########-----", "-M-------#---F-", "XXXXXXXXXXXXXXX"]);
    assert_eq!(verdict(&level, &Question::default()), Unwinnable);
    assert_eq!(verdict(&level, &ask(|question| question.mode = Form::Large)), Winnable);
}

#[test]
fn a_wall_at_a_power_of_two_is_entered_by_its_seam() {
    let wall = |column| {
        let row = format!("{}#{}", "-".repeat(column), "-".repeat(30 - column));
        let foot = format!("M{}F", &row[1..30]);
        under_sky(&[&row, &row, &row, &row, &row, &foot, &"X".repeat(31)])
    };
    let result = check(&wall(16), &Question::default(), &budget());
    assert_eq!((result.verdict, result.glitch), (Winnable, true));
    assert_eq!(verdict(&wall(16), &ask(|question| question.no_glitch = true)), Unwinnable);
    assert_eq!(verdict(&wall(17), &Question::default()), Unwinnable);
}

#[test]
fn limits_on_buttons_are_kept() {
    let low = ask(|question| question.no_high_jump = true);
    assert_eq!(verdict(&puzzle("wall-4"), &low), Unwinnable);
    let level = load(&fixtures().join("levels/synthetic/pipes.txt"));
    let run = |question| check(&level, &question, &budget()).actions.unwrap();
    assert!(run(ask(|q| q.no_running = true)).iter().all(|held| !held.has(Buttons::SPEED)));
    assert!(
        run(ask(|q| q.hold = 5)).chunks(5).all(|five| five.iter().all(|held| *held == five[0]))
    );
    let hops = check(&gap(7), &low, &budget()).actions.unwrap();
    assert!(hops.windows(5).all(|five| five.iter().any(|held| !held.has(Buttons::JUMP))));
}

#[test]
fn the_clock_and_harm_can_make_a_level_unwinnable() {
    let timed =
        |seconds| check(&puzzle("dead-end"), &ask(|q| q.timer_seconds = seconds), &budget());
    assert_eq!((timed(2).obstacle, timed(4).verdict), (Some(Obstacle::Clock), Winnable));
    assert!((0.4..0.7).contains(&timed(2).completion));

    // The urchin walks into the player before the first jump is possible.
    let ambush = under_sky(&["My-------F", "XXXXXXXXXX"]);
    assert_eq!(verdict(&ambush, &ask(|question| question.mode = Form::Large)), Winnable);
    let careful = ask(|question| (question.mode, question.no_harm) = (Form::Large, true));
    let cornered =
        under_sky(&["####------", "####------", "####------", "My#------F", "XXXXXXXXXX"]);
    assert_eq!(check(&cornered, &careful, &budget()).obstacle, Some(Obstacle::Exhausted));
}

#[test]
fn grid_levels_have_walls_traps_and_goals() {
    let plain = Question::default();
    assert_eq!(verdict(&load(&fixtures().join("levels/grid/demo.grid")), &plain), Winnable);
    assert_eq!(verdict(&grid("G..T..E.S"), &plain), Winnable);
    assert_eq!(verdict(&grid(&format!("S....{}.G", "T".repeat(13))), &plain), Unwinnable);
    let tower = |sky: usize, foot| grid(&format!("...G.\n{}{foot}", ".....\n".repeat(sky)));
    assert_eq!(verdict(&tower(4, "S...."), &plain), Unwinnable);
    assert_eq!(verdict(&tower(4, "S..E."), &plain), Winnable);
}

#[test]
fn running_out_is_never_called_unwinnable() {
    let stopped = budget().with_stop(Arc::new(true.into()));
    for budget in [Budget::nodes(1), Budget::nodes(3000), budget().with_memory(1000), stopped] {
        assert_eq!(
            check(&puzzle("break-the-ceiling"), &Question::default(), &budget).verdict,
            Unknown
        );
    }
}

#[test]
fn the_reachable_area_ends_at_the_wall() {
    let area = reach(&puzzle("wall-5"), &Question::default(), &budget()).unwrap();
    let cells = [[19, 13], [19, 9], [19, 8], [22, 13], [-1, 13], [5, 99]];
    assert_eq!(cells.map(|cell| area.contains(cell)), [true, true, false, false, false, false]);
}
