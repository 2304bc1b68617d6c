//! The settings that no recorded game covers, each against its default.

use ludens_tactics::{Action, Cell, Game, Rules, Unit};

fn cell(row: i64, column: i64) -> Cell {
    Cell::new(row, column).unwrap()
}

/// The unit on `at` after these actions.
fn after(rules: &str, map: &str, actions: &[Action], at: Cell) -> Unit {
    let mut game = Game::open(map, Some(&Rules::from_toml(rules).unwrap())).unwrap();
    for &action in actions {
        game.play(action).unwrap();
    }
    game.unit(at).unwrap()
}

#[test]
fn healing_may_be_capped() {
    let heal = [Action::Attack { from: cell(0, 0), target: cell(0, 2) }];
    let hp = |rules| after(rules, "0 3  0 0 F 0 2 T 7 7 B", &heal, cell(0, 2)).hp;
    assert_eq!(["", "healing.max_hp = 4", "healing.max_hp = 1"].map(hp), [5, 4, 3]);
}

#[test]
fn healing_may_rearm() {
    let actions = [Action::EndTurn, Action::Attack { from: cell(2, 0), target: cell(0, 0) }];
    let armed = |rules| after(rules, "0 3  0 0 T 0 1 H 2 0 F", &actions, cell(0, 0)).can_attack;
    assert_eq!(["", "healing.rearms = true"].map(armed), [false, true]);
}

#[test]
fn disarming_may_last_and_add_up() {
    let turns =
        |rules| after(rules, "0 3  0 0 T 0 1 H 1 0 H", &[Action::EndTurn], cell(0, 0)).disarmed;
    assert_eq!(["", "disarming.turns = 3", "disarming.adds_up = true"].map(turns), [1, 3, 2]);
}

#[test]
fn disarming_may_spread() {
    let map = "0 3  0 0 H 0 1 T 0 2 S";
    let armed = |rules| after(rules, map, &[Action::EndTurn], cell(0, 2)).can_attack;
    assert_eq!(["", "disarming.spreads = true"].map(armed), [true, false]);
}
