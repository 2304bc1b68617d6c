use std::fs;
use std::path::{Path, PathBuf};

use ludens_tactics::{Budget, Game, Rules, Solution, Verdict, solve, text};
use serde_json::Value;

use crate::play;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn corpus() -> PathBuf {
    PathBuf::from(std::env::var_os("LUDENS_CORPUS").expect("LUDENS_CORPUS is set")).join("tactics")
}

fn replay_games(root: &Path) -> usize {
    let mut count = 0;
    for (folder, names) in
        [("both", &["swamp", "forest"][..]), ("swamp", &["swamp"]), ("forest", &["forest"])]
    {
        let paths = fs::read_dir(root.join("games").join(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.extension().unwrap() == "in") {
            let [input, output] =
                ["in", "out"].map(|end| fs::read_to_string(path.with_extension(end)).unwrap());
            for name in names {
                assert!(
                    play(&input, &Rules::named(name).unwrap()) == output,
                    "{path:?} under {name}"
                );
            }
            count += 1;
        }
    }
    count
}

fn solve_maps(path: &Path, every: usize, nodes: u64) -> Vec<(Value, Solution)> {
    let solve_line = |line| {
        let item: Value = serde_json::from_str(line).unwrap();
        let map = item["map"].as_str().unwrap();
        let game = Game::open(map, None).unwrap();
        let solution = solve(&game, &Budget::nodes(nodes));
        if solution.verdict == Verdict::Win {
            let input = map.to_owned() + &text::answers(&game, &solution.actions).unwrap();
            assert!(play(&input, &Rules::swamp()).ends_with("Won\n"));
        }
        (item, solution)
    };
    fs::read_to_string(path).unwrap().lines().step_by(every).map(solve_line).collect()
}

#[test]
fn sample_games_match_byte_for_byte() {
    assert_eq!(replay_games(Path::new(FIXTURES)), 9);
}

#[test]
#[ignore = "reads LUDENS_CORPUS"]
fn all_games_match_byte_for_byte() {
    assert_eq!(replay_games(&corpus()), 286);
}

#[test]
fn solved_maps_are_exact() {
    let results = solve_maps(&Path::new(FIXTURES).join("solved-maps.jsonl"), 1, 8_000_000);
    for (item, solution) in &results {
        assert_eq!(solution.rounds.map(u64::from), item["fewest_rounds"].as_u64(), "{item}");
        assert!(solution.optimal || solution.verdict == Verdict::Loss, "{item}");
    }
    // The search's signature. A change that is meant to leave the search alone leaves this alone.
    assert_eq!(results.iter().map(|(_, solution)| solution.nodes).sum::<u64>(), 385_542);
}

#[test]
#[ignore = "reads LUDENS_CORPUS"]
fn open_maps_are_mostly_proved() {
    let results = solve_maps(&corpus().join("open-maps.jsonl"), 4, 1_000_000);
    assert!(results.iter().filter(|(_, found)| found.verdict != Verdict::Unknown).count() >= 24);
    assert!(results.iter().filter(|(_, found)| found.optimal).count() >= 15);
}

#[test]
fn a_position_of_version_1_opens_whole() {
    let game = Game::from_json(include_str!("../fixtures/position-v1.json"), None).unwrap();
    for game in [Game::from_json(&game.to_json(), None).unwrap(), game] {
        let units: Vec<_> =
            game.units().map(|u| (u.hp, u.can_move, u.can_attack, u.disarmed)).collect();
        assert_eq!(units, [(12, true, false, 1), (1, false, true, 0), (1, false, false, 0)]);
        assert_eq!(game.map().to_string(), "1 3\n3 3 M\n0 0 S\n1 1 T\n7 7 B\n");
        assert_eq!(game.rules(), Rules::from_toml("base = 'forest'\ntank.hp = 5").unwrap());
        assert_eq!(game.round(), 3);
    }
}
