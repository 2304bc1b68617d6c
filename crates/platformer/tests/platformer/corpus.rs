//! The planner against other people's levels and results.

use std::fs;

use ludens_platformer::{Budget, Level, Question, Verdict, World, check, reach};

use crate::common::*;
use crate::traces::traces;

fn level(name: &str) -> Level {
    load(&corpus().join("levels").join(name))
}

#[test]
#[ignore = "needs LUDENS_CORPUS"]
fn whatever_is_known_to_be_winnable_is_won() {
    let rows = |name| fs::read_to_string(corpus().join(name)).unwrap();
    let first = |row: &str| row.split(',').next().unwrap().to_owned();
    let mut names: Vec<_> =
        rows("peer-results.csv").lines().filter(|row| row.ends_with(",true")).map(first).collect();
    assert_eq!(names.len(), 221);
    let published = rows("mariogpt_published_verdicts.csv");
    names.extend(
        published
            .lines()
            .filter(|row| row.ends_with(",win"))
            .map(|row| format!("mariogpt/{}", first(row))),
    );
    let misjudged = ["1724862916355_0", "1724861300380_20", "1720472471516_6"];
    names.extend(misjudged.map(|name| format!("mariogpt/generated_level_{name}.txt")));
    names.extend(["patternOccur/lvl-22.txt", "notch/lvl-9.txt"].map(String::from));
    for name in names {
        let level = level(&name);
        let result = check(&level, &Question::default(), &budget());
        win(&level, &Question::default(), &result.actions.expect(&name));
    }
}

#[test]
#[ignore = "needs LUDENS_CORPUS"]
fn runs_are_no_slower_than_the_recorded_agents() {
    for trace in &traces(&corpus())[..15] {
        let result = check(&level(&trace.level), &Question::default(), &budget());
        assert!(
            result.verdict == Verdict::Winnable && result.ticks <= trace.actions.len(),
            "{}",
            trace.level
        );
    }
}

#[test]
#[ignore = "needs LUDENS_CORPUS"]
fn recorded_runs_stay_in_the_reachable_area() {
    for trace in
        traces(&corpus()).iter().filter(|trace| trace.level.starts_with("synthetic")).step_by(5)
    {
        let (level, question) = (level(&trace.level), ask(|question| question.mode = trace.mode));
        let area = reach(&level, &question, &Budget::nodes(u64::MAX)).unwrap();
        let mut world = World::new(&level, trace.mode, 0);
        for &buttons in &trace.actions {
            world.step(buttons);
            let cell = [world.player().x, world.player().y].map(|at| (at / 16.0) as i32);
            assert!(
                area.contains(cell) || !(0..level.height() as i32).contains(&cell[1]),
                "{}",
                trace.level
            );
        }
    }
}
