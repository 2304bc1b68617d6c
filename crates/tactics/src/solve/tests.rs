//! The solver against a brute force that knows only `Game::actions` and `Game::play`.

use std::collections::HashSet;

use serde_json::json;

use super::win::Scale;
use super::*;
use crate::core::Status;
use crate::random::Dice;
use crate::{Cell, Kind, Rules, Terrain};

/// Actions that the brute force may try on one game.
const BRUTE_ACTIONS: usize = 150_000;

/// The fastest win's rounds and least loss, or no win. Otherwise the rounds that were ruled out.
fn brute_force(start: &Game) -> Result<Option<(u32, u32, u32)>, u32> {
    let scale = Scale::new(&start.arena, &start.state);
    let name = |game: &Game| {
        let state = game.state.resized::<8>(&game.arena);
        (state.mountains, state.cells, state.hp, state.status.map(|status| status.0))
    };
    let (mut seen, mut waiting, mut work) = (HashSet::new(), vec![start.clone()], 0);
    for rounds in 1.. {
        let (mut next_round, mut losses) = (Vec::new(), Vec::new());
        while let Some(game) = waiting.pop() {
            if !seen.insert(name(&game)) {
                continue;
            }
            for action in game.actions() {
                let mut next = game.clone();
                next.play(action).unwrap();
                match next.outcome() {
                    Some(Outcome::Won) => losses.push(scale.loss(&next.arena, &next.state)),
                    Some(Outcome::Failed) => {}
                    None if action == Action::EndTurn => next_round.push(next),
                    None => waiting.push(next),
                }
                work += 1;
            }
            if work > BRUTE_ACTIONS {
                return Err(rounds - 1);
            }
        }
        if !losses.is_empty() || next_round.is_empty() {
            return Ok(losses.iter().min().map(|loss| (rounds, loss.friends, loss.hp)));
        }
        waiting = next_round;
    }
    unreachable!()
}

fn odd_rules(dice: &mut Dice) -> Rules {
    let mut n = |bound| dice.below(bound) as i64;
    let mut changes = json!({
        "terrain": {"swamp_effect": n(4) - 2, "swamp_radius": n(3), "collision_damage": n(3), "ocean_drowns": n(3) > 0},
        "healing": {"amount": n(3), "max_hp": 3 * n(2), "pushes": n(2) > 0, "rearms": n(2) > 0},
        "enemies": {"order": (["ascending", "descending"][n(2) as usize]), "target": (["smallest", "largest"][n(2) as usize])},
        "disarming": {"turns": n(3), "adds_up": n(2) > 0, "spreads": n(2) > 0},
    });
    for kind in Kind::ALL {
        changes[kind.to_string()] =
            json!({"hp": 1 + n(3), "attack": n(3), "move": n(3), "flies": n(2) > 0});
    }
    Rules::from_changes(changes).unwrap()
}

/// A cramped game, a few random actions in.
fn small_game(seed: u64) -> Game {
    let mut dice = Dice::new(seed);
    let rules = [Rules::swamp(), Rules::swamp(), Rules::forest(), odd_rules(&mut dice)]
        [(seed as usize % 6).min(3)]
    .clone();
    let friends = dice.between(1, 3);
    let kinds = |n| if n < friends { &Kind::ALL[..3] } else { &Kind::ALL[3..] };
    let units: Vec<_> = (0..friends + dice.between(1, 4)).map(|n| dice.pick(kinds(n))).collect();
    let (swamps, spread) = (dice.below(3) / 2, dice.between(3, 5));
    let mut map = dice.map(&units, [0, 0, swamps], spread);
    for cell in Cell::all() {
        if dice.below(if map.unit(cell).is_some() { 40 } else { 8 }) <= friends {
            map.set_terrain(
                cell,
                dice.pick(&[Terrain::Mountain, Terrain::Mountain, Terrain::Ocean]),
            );
        }
    }
    let mut game = Game::new(&map, &rules);
    for _ in 0..dice.below(2 * friends) {
        let mut next = game.clone();
        let action = if dice.below(5) == 0 { Action::EndTurn } else { dice.pick(&game.actions()) };
        next.play(action).unwrap();
        if next.outcome().is_none() {
            game = next;
        }
    }
    // A saved position may give any unit any hit points, and any friend any status.
    if dice.below(3) == 0 {
        for unit in game.clone().units() {
            game.state.hp[unit.id] = dice.pick(&[1, 1, 2, 3, 4, 12]);
            if unit.kind.is_friend() {
                let disarmed = dice.pick(&[0, 0, 0, 1, 2]);
                let can_attack = disarmed == 0 && dice.below(4) > 0;
                game.state.status[unit.id] = Status::new(dice.below(4) > 0, can_attack, disarmed);
            }
        }
    }
    Game::from_json(&game.to_json(), None).unwrap()
}

#[test]
fn agrees_with_brute_force() {
    let games = std::env::var("LUDENS_TACTICS_GAMES").map_or(300, |games| games.parse().unwrap());
    let (mut wins, mut losses) = (0, 0);
    for seed in 0..games {
        let game = small_game(seed);
        let truth = brute_force(&game);
        let nodes = if truth.is_ok() { 20_000_000 } else { 20_000 };
        let found = solve(&game, &Budget::nodes(nodes).with_threads(1 + seed as usize % 3));
        let context = format!("seed {seed}: {}\n{found:?}", game.to_json());
        match truth {
            Ok(Some(best)) => {
                // The beam usually ends the search before the closure could go wrong, so ask it alone.
                let budget = Budget::nodes(30_000);
                let meter = budget::Meter::start(&budget);
                let root = game.state.resized::<8>(&game.arena);
                let mut closure = closure::Closure::new(&game.arena, &meter, &root, 1 << 24);
                closure.advance(30_000);
                assert_ne!(closure.progress, closure::Progress::NoWin, "{context}");
                // Nor may the beam's win hide a fault of the exhaustive search.
                let mut oracle = oracle::Oracle::new(&game.arena, 20_000_000);
                assert_eq!(
                    oracle.can_win(&root, best.0, Default::default()),
                    Some(true),
                    "{context}"
                );
                assert!(found.optimal && found.least_loss, "{context}");
                assert_eq!(
                    (found.rounds.unwrap(), found.friends_lost, found.hp_lost),
                    best,
                    "{context}"
                );
                wins += 1;
            }
            Ok(None) => {
                assert_eq!(found.verdict, Verdict::Loss, "{context}");
                losses += 1;
            }
            Err(ruled_out) => {
                assert!(found.rounds.is_none_or(|rounds| rounds > ruled_out), "{context}")
            }
        }
    }
    println!("{wins} wins and {losses} losses agree");
    assert!(wins > games / 4 && losses > games / 50);
}

/// Random play finds wins on fields too open for brute force, and no bound may deny one.
#[test]
fn bounds_never_deny_a_win_that_was_played() {
    let mut checked = 0;
    for seed in 0..3000 {
        let (start, mut dice) = (small_game(seed), Dice::new(seed));
        let mut bound = bound::Bound::new(&start.arena, 1 << 12);
        for _ in 0..20 {
            let (mut game, mut line) = (start.clone(), Vec::new());
            while game.outcome().is_none() && game.round() < start.round() + 3 {
                line.push(game.clone());
                let tries = [0; 3].map(|_| {
                    let mut next = game.clone();
                    next.play(dice.pick(&game.actions())).unwrap();
                    next
                });
                game = tries
                    .into_iter()
                    .min_by_key(|next| next.state.hp[next.arena.enemies()].iter().sum::<i16>())
                    .unwrap();
            }
            for earlier in line.iter().filter(|_| game.outcome() == Some(Outcome::Won)) {
                let (state, rounds) = (&earlier.state, game.round() - earlier.round());
                let is_allowed =
                    bound.may_win(state, rounds) && (rounds > 1 || bound.may_win_now(state));
                assert!(is_allowed, "{}", earlier.to_json());
                assert!(!shelter::shelters_an_enemy(&start.arena, state), "{}", earlier.to_json());
                checked += 1;
            }
        }
    }
    assert!(checked > 20_000, "{checked}");
}

/// The fighter can heal the soldier for ever, and neither can leave.
const ENDLESS_HEALING: &str = "7 3  0 1 M 1 0 M 1 2 O 0 3 O 0 5 O 1 4 O 1 3 O  0 0 F 0 2 S 0 4 H";

#[test]
fn endless_healing_still_gets_a_proof() {
    let game = Game::open(ENDLESS_HEALING, None).unwrap();
    let budget = Budget::nodes(100_000);
    let meter = budget::Meter::start(&budget);
    let mut closure = closure::Closure::new(&game.arena, &meter, &game.state, 1 << 20);
    closure.advance(100_000);
    assert_eq!(closure.progress, closure::Progress::NoWin);
    assert_eq!(solve(&game, &budget).verdict, Verdict::Loss);
}

#[test]
fn a_win_that_needs_merged_hit_points_is_not_called_a_loss() {
    let rules = Rules::from_toml("[soldier]\nhp = 60\n[bee]\nhp = 25").unwrap();
    let game = Game::open("0 2 0 0 S 0 1 B", Some(&rules)).unwrap();
    assert_eq!(solve(&game, &Budget::nodes(3_000_000)).rounds, Some(25));
}

#[test]
fn the_budget_holds_where_one_turn_stands_for_millions() {
    let rules =
        Rules::from_toml("soldier.hp = 99\nbee.hp = 99\nterrain.swamp_effect = -9").unwrap();
    let map = "1 8  3 3 W  1 1 S 1 2 S 1 3 S 1 4 S  4 1 B 4 2 B 4 3 B 4 4 B";
    let game = Game::open(map, Some(&rules)).unwrap();
    assert!(solve(&game, &Budget::nodes(50_000)).nodes < 60_000);
}

#[test]
fn running_out_is_unknown() {
    let rules = Rules::from_toml("[bee]\nhp = 99\nattack = 0\n[soldier]\nattack = 0").unwrap();
    let game = Game::open("0 5 0 0 S 0 1 S 0 2 S 5 5 B 6 6 B", Some(&rules)).unwrap();
    let found = solve(&game, &Budget::unlimited().with_memory_mb(1));
    assert_eq!((found.verdict, found.limit), (Verdict::Unknown, Some(Limit::Memory)));
    let found = solve(&game, &Budget::nodes(1));
    assert_eq!((found.verdict, found.limit), (Verdict::Unknown, Some(Limit::Budget)));
}
