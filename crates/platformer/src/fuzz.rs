//! Random levels and questions for tests, and every planner run on them.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::*;

/// The first `count` seeds, or for a longer attack those of `LUDENS_SEEDS=1000..3000`.
pub fn seeds(count: u64) -> Range<u64> {
    let Ok(range) = std::env::var("LUDENS_SEEDS") else { return 0..count };
    let (first, last) = range.split_once("..").unwrap();
    first.parse().unwrap()..last.parse().unwrap()
}

/// A level with a floor, and clutter of a few random kinds: in heaps, in runs and scattered.
pub fn random_level(random: &mut Random) -> Level {
    let grid = random.random_ratio(1, 8);
    let (width, height) = (random.random_range(4..48usize), random.random_range(3..20usize));
    let (air, floor, all): (_, _, &[u8]) = if grid {
        (b'.', b'B', b"BBBCET")
    } else {
        (b'-', b'X', b"XXX##SSSS%%?U@CQ21oLtTB*gGkkKrRy")
    };
    let mut rows = vec![vec![air; width]; height];
    let kinds: Vec<u8> =
        (0..random.random_range(2..7)).map(|_| all[random.random_range(0..all.len())]).collect();
    let mut solid = true;
    for cell in &mut rows[height - 1] {
        solid ^= random.random_ratio(1, if solid { 12 } else { 5 });
        *cell = if solid { floor } else { air };
    }
    for _ in 0..random.random_range(0..width * height / 10 + 3) {
        let symbol = kinds[random.random_range(0..kinds.len())];
        let (column, row) = (random.random_range(0..width), random.random_range(0..height));
        let (across, length) = (random.random(), random.random_range(1..7));
        for step in 0..if b"gGkKrRyE".contains(&symbol) { 1 } else { length } {
            let [column, row] = if across { [column + step, row] } else { [column, row + step] };
            rows[row.min(height - 1)][column.min(width - 1)] = symbol;
        }
    }
    let start = random.random_range(0..width - 1);
    rows[random.random_range(height / 2..height)][start] = if grid { b'S' } else { b'M' };
    rows[random.random_range(0..height)][width - 1] = if grid { b'G' } else { b'F' };
    let text = rows.iter().map(|row| String::from_utf8_lossy(row) + "\n").collect::<String>();
    Level::read(&text, grid.then_some(Format::Grid)).unwrap()
}

pub fn random_question(random: &mut Random) -> Question {
    Question {
        mode: [Form::Small, Form::Small, Form::Large, Form::Fire][random.random_range(0..4)],
        no_running: random.random_ratio(1, 8),
        no_high_jump: random.random_ratio(1, 8),
        no_harm: random.random_ratio(1, 8),
        ..Question::default()
    }
}

#[test]
fn whatever_a_planner_gives_replays_to_a_win() {
    for seed in seeds(30) {
        let mut random = Random::seed_from_u64(seed);
        let (level, mut question) = (random_level(&mut random), random_question(&mut random));
        question.hold = [1, 1, 3, 5][random.random_range(0..4)];
        question.timer_seconds = [0, 0, 1, 3][random.random_range(0..4)];
        let wins = |level: &Level, actions: &[Buttons]| {
            let mut world = World::new(level, question.mode, question.timer_seconds);
            assert_eq!(world.play(actions), Outcome::Win, "seed {seed}");
            Picture::of_view(&world);
        };
        let budget = Budget::nodes(100_000);
        let verdict = check(&level, &question, &budget).verdict;
        for run in front(&level, &question, &Budget::nodes(10_000), seed).front {
            assert!(
                verdict != Verdict::Unwinnable && question.permits(&run.actions),
                "seed {seed}"
            );
            wins(&level, &run.actions);
        }
        if let Some(found) = repair(&level, &question, &budget) {
            assert!(verdict != Verdict::Unwinnable || !found.edits.is_empty(), "seed {seed}");
            assert!(question.permits(&found.actions), "seed {seed}");
            wins(
                &Level::read(&found.level.to_text(), Some(level.format())).unwrap(),
                &found.actions,
            );
        }
        let Question { mode, timer_seconds, .. } = question;
        let options = RouteOptions { mode, timer_seconds, ..RouteOptions::default() };
        route(&level, &options, &budget).actions.inspect(|actions| wins(&level, actions));
    }
}
