use std::fs;

use ludens_platformer::agent::{self, Controller, Policy, PolicyError};
use ludens_platformer::{Budget, Buttons, Form, Level, Outcome, Question, Verdict, World, check};

use crate::common::*;

const SHIPPED: &[u8] = include_bytes!("../../weights/controller.bin");

fn wins(controller: &Controller, levels: &[Level]) -> usize {
    let won = |level: &&Level| {
        let actions = controller.play(&mut World::new(level, Form::Small, 0));
        World::new(level, Form::Small, 0).play(&actions) == Outcome::Win
    };
    levels.iter().filter(won).count()
}

#[test]
fn generated_levels_never_change_and_are_nearly_all_winnable() {
    let levels: Vec<_> = (0..100).map(agent::generate).collect();
    let verdict = |level| check(level, &Question::default(), &Budget::nodes(50_000)).verdict;
    assert!(levels.iter().filter(|level| verdict(level) == Verdict::Winnable).count() >= 95);
    // Seeds are how researchers name their levels, so a release must not change them.
    let text: String = levels.iter().map(Level::to_text).collect();
    assert_eq!(
        text.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into())),
        325_192_875
    );
}

#[test]
fn the_network_scores_as_pytorch_did() {
    let recorded = fs::read_to_string(fixtures().join("controller-scores.json")).unwrap();
    let cases: Vec<(Vec<f32>, Vec<f32>)> = serde_json::from_str(&recorded).unwrap();
    assert!(!cases.is_empty());
    for (features, expected) in cases {
        let found = Policy::from_bytes(SHIPPED).unwrap().scores(&features.try_into().unwrap());
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?}");
    }
}

#[test]
fn a_version_1_policy_plays_and_a_damaged_one_is_refused() {
    // One layer of zero weights, whose biases prefer R to L, held for three ticks.
    let mut file = b"LDPC\x01\x03\x02\x01\x01\x02\x02\x00\0\0\0\0\0\0\x80\x3f".to_vec();
    file.resize(file.len() + 2 * 4 * 211, 0);
    let world = World::new(&agent::generate(0), Form::Small, 0);
    assert_eq!(
        Controller::Network(Policy::from_bytes(&file).unwrap()).decide(&world),
        (Buttons::RIGHT, 3)
    );
    assert!((0..file.len()).all(|length| Policy::from_bytes(&file[..length]).is_err()));
    file[4] = 2;
    assert_eq!(Policy::from_bytes(&file).unwrap_err(), PolicyError::Version(2));
}

#[test]
fn the_view_shows_what_lies_round_the_player() {
    let world = World::new(&under_sky(&["--!2-o----", "-M-g---y-F", "XXXX-%XXXX"]), Form::Small, 0);
    let (terrain, bodies) = (agent::terrain(&world), agent::bodies(&world));
    assert_eq!(terrain[7][8..13], [0, 4, 0, 0, 5]);
    assert_eq!(terrain[9][8..13], [1, 1, 1, 0, 2]);
    assert_eq!(bodies[8][8..], [0, 0, 4, 0, 0, 0, 7, 0]);
}

#[test]
fn the_learned_controller_beats_the_baseline_on_new_levels() {
    let levels: Vec<_> = (5000..5100).map(agent::generate).collect();
    assert!(wins(&Controller::learned(), &levels) > wins(&Controller::RunAndJump, &levels) + 30);
}

#[test]
#[ignore = "reads the corpus"]
fn the_learned_controller_wins_most_levels_of_other_generators() {
    let sets =
        ["notch", "notchParam", "hopper"].map(|set| files(&corpus().join("levels").join(set)));
    let levels: Vec<_> = sets.iter().flatten().map(|path| load(path)).collect();
    assert!(100 * wins(&Controller::learned(), &levels) >= 60 * levels.len());
}
