use ludens_tactics::judge::Judge;
use ludens_tactics::puzzle::{Difficulty, Generator, campaign};
use ludens_tactics::{Action, Budget, Event, Game, Idea, Outcome, Rules, solve};

use crate::play;

#[test]
fn every_lesson_is_proven_and_does_not_win_itself() {
    assert!(campaign().len() >= 20);
    for lesson in campaign() {
        let mut game = Game::open(&lesson.puzzle.map, None).unwrap();
        let solution = solve(&game, &Budget::nodes(500_000));
        assert_eq!((solution.rounds, solution.optimal), (Some(lesson.puzzle.rounds), true));
        let _ = (0..99).try_for_each(|_| game.play(Action::EndTurn).map(drop));
        assert_ne!(game.outcome(), Some(Outcome::Won), "{}", lesson.id);
    }
}

#[test]
fn a_puzzle_that_needs_the_ocean_drowns_an_enemy() {
    let generator = Generator::new(Difficulty::Easy).needing(&[Idea::Ocean]);
    let puzzle = generator.generate(3).unwrap();
    assert_eq!(generator.generate(3).as_ref(), Some(&puzzle));
    let mut game = Game::open(&puzzle.map, None).unwrap();
    let win = solve(&game, &Budget::nodes(1_000_000)).actions;
    let mut events = win.into_iter().flat_map(|action| game.play(action).unwrap());
    assert!(events.any(|event| matches!(event, Event::Drowned { .. })));
}

#[test]
fn the_judge_finds_and_shrinks_each_wrong_setting() {
    for setting in [
        "enemies.order = \"ascending\"",
        "enemies.destination = \"largest\"",
        "enemies.target = \"largest\"",
        "disarming.turns = 0",
        "healing.pushes = false",
        "terrain.ocean_drowns = false",
        "terrain.collision_damage = 0",
    ] {
        let wrong = Rules::from_toml(setting).unwrap();
        let mut program = |input: &str, _| Ok(play(input, &wrong));
        let judge = Judge::new(Rules::swamp());
        let found =
            (0..200).find_map(|seed| judge.check(&mut program, seed).unwrap()).expect(setting);
        assert_ne!(play(&found.input, &wrong), play(&found.input, &Rules::swamp()));
        assert!(
            found.input.lines().count() <= 16 && found.behaves_as.is_some(),
            "{setting}: {found:#?}"
        );
    }
}
