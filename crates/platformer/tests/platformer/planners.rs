//! `route`, `front` and `repair`.

use ludens_platformer::{
    Buttons, Form, Level, Question, Route, RouteOptions, front, repair, route,
};

use crate::common::*;

fn plan(level: &Level, change: impl FnOnce(&mut RouteOptions)) -> Route {
    let mut options = RouteOptions::default();
    change(&mut options);
    let found = route(level, &options, &ludens_platformer::Budget::nodes(5_000_000));
    if let Some(actions) = &found.actions {
        win(level, &Question::default(), actions);
    }
    for pair in found.route.iter().flat_map(|cells| cells.windows(2)) {
        assert_eq!(
            pair[0][0].abs_diff(pair[1][0]) + pair[0][1].abs_diff(pair[1][1]),
            1,
            "{pair:?}"
        );
        assert!(!level.tile(pair[1]).is_solid());
    }
    found
}

#[test]
fn a_route_pays_for_steps_jumps_and_hazards() {
    let cost = |text| plan(&grid(text), |_| {}).cost;
    assert_eq!(cost("......\nS....G"), Some(5));
    assert_eq!(cost("......\nS.E..G"), Some(7));
    assert_eq!(cost("......\nS.C..G"), Some(0));
    assert_eq!(cost("BBBBBB\nS.E..G"), Some(105));
    assert_eq!(cost("BBBBBB\nS.B..G"), None);
    assert_eq!(plan(&grid("......\nS.E..G"), |options| options.cells.enemy = 1).cost, Some(6));
    let doomed = plan(&grid("BBBBBB\nS.T..G"), |_| {});
    assert_eq!((doomed.cost, doomed.actions), (Some(1005), None));
}

#[test]
fn a_coin_is_worth_a_short_detour_and_counts_once() {
    assert_eq!(plan(&grid("BBBBBBB\nC.S...G"), |_| {}).cost, Some(4 + 4 - 5));
    assert_eq!(plan(&grid("BBBBBBBB\nC..S...G"), |_| {}).cost, Some(4));
    let level = grid("BBBBBBBB\nC..S...G");
    let rich = plan(&level, |options| options.cells.coin = 100);
    assert_eq!(rich.cost, Some(10 - 100));
    assert_eq!(win(&level, &Question::default(), &rich.actions.unwrap()).score().coins, 1);
}

#[test]
fn routes_obey_gravity_and_their_buttons_follow_them() {
    for name in ["wall-4", "single-tiles", "go-left-first", "dead-end", "crawlway"] {
        assert!(plan(&puzzle(name), |_| {}).action_cost.is_some(), "{name}");
    }
    for name in ["wall-5", "gap-14", "sealed-stone-room"] {
        assert_eq!(plan(&puzzle(name), |_| {}), Route::default(), "{name}");
    }
}

#[test]
fn buttons_cost_what_their_replay_adds_up_to() {
    let level = grid("..........\n..........\nS..C..B..G");
    let found =
        plan(&level, |options| (options.buttons.short_jump, options.buttons.long_jump) = (20, 20));
    let actions = found.actions.unwrap();
    let score = win(&level, &Question::default(), &actions).score();
    assert_eq!((score.jumps, score.coins), (1, 1));
    assert_eq!(found.action_cost, Some(actions.len() as i64 + 20 - 3));
    let timid = plan(&level, |options| options.buttons.long_jump = 500).actions.unwrap();
    assert!(timid.iter().filter(|held| held.has(Buttons::JUMP)).count() <= 3);
}

#[test]
fn every_point_of_a_front_replays_and_none_beats_another() {
    let level = under_sky(&[
        "---------oo-----------------",
        "--------XXXX--#######-------",
        "----Q---------#######-------",
        "--------------#######-------",
        "oo---M-----------y--------F-",
        "XXXXXXXXXXXXXXXXXXXXXXXXXXXX",
    ]);
    let question = ask(|question| question.mode = Form::Fire);
    let runs = front(&level, &question, &budget(), 1).front;
    assert_eq!(runs, front(&level, &question, &budget(), 1).front);
    for run in &runs {
        let score = win(&level, &question, &run.actions).score();
        assert_eq!((run.ticks, run.coins, run.hits), (run.actions.len(), score.coins, score.hits));
        let as_good = runs
            .iter()
            .filter(|o| o.ticks <= run.ticks && o.coins >= run.coins && o.hits <= run.hits);
        assert_eq!(as_good.count(), 1);
    }
    assert!(runs.len() >= 3 && runs.iter().any(|run| run.coins == 5 && run.hits == 0), "{runs:?}");
    assert_eq!(front(&puzzle("wall-5"), &question, &budget(), 1).front, []);
}

#[test]
fn a_repair_is_small_proved_and_leaves_the_ends_alone() {
    let thick = under_sky(&["########-----", "-----###-----", "-----###-----", "XXXXXXXXXXXXX"]);
    let cases = [
        (puzzle("wall-4"), 0),
        (puzzle("hidden-step"), 0),
        (puzzle("wall-5"), 1),
        (puzzle("gap-14"), 1),
        (puzzle("sealed-stone-room"), 1),
        (thick, 1),
        (grid("BBBBBBB\nS.TT..G"), 2),
        (under_sky(&["------------------------", "---------------XXXXXXXXX"]), 1),
    ];
    for (level, edits) in cases {
        let found = repair(&level, &Question::default(), &budget()).expect("a repair");
        let mended = Level::read(&found.level.to_text(), Some(level.format())).unwrap();
        win(&mended, &Question::default(), &found.actions);
        assert_eq!((mended.start(), mended.finish()), (level.start(), level.finish()));
        let changed =
            level.to_text().chars().zip(mended.to_text().chars()).filter(|(a, b)| a != b).count();
        assert_eq!((found.edits.len(), changed), (edits, edits), "{}", mended.to_text());
    }
}

#[test]
fn a_repair_clears_traps_that_would_be_brushed_and_allows_for_low_jumps() {
    let low = ask(|question| question.no_high_jump = true);
    let cases = [
        (
            "..T.....\n..T.....\n..T...G.\n........\nTTTTTTTT\nS..T.CCC".to_owned(),
            Question::default(),
        ),
        ("......\n".repeat(2) + "....G.\n" + &"......\n".repeat(11) + "S.....", low),
    ];
    for (text, question) in cases {
        let found = repair(&grid(&text), &question, &budget()).expect(&text);
        win(&found.level, &question, &found.actions);
        assert!((1..=4).contains(&found.edits.len()), "{}", found.level.to_text());
    }
}
