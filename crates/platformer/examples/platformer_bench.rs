//! Times reading and checking each level named, as the best of a few passes:
//!
//! `cargo run --release -p ludens-platformer --example platformer_bench -- LEVEL...`
//!
//! It prints `level,verdict,ticks,nodes,milliseconds`, and then the speed of the simulator.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs};

use ludens_platformer::{Budget, Level, Question, World, check};

const PASSES: u32 = 3;

/// The result of some work, and the least time that it took.
fn fastest<T>(mut work: impl FnMut() -> T) -> (T, Duration) {
    let passes = (0..PASSES).map(|_| {
        let began = Instant::now();
        (work(), began.elapsed())
    });
    passes.min_by_key(|(_, time)| *time).expect("there is a pass")
}

fn main() -> Result<(), Box<dyn Error>> {
    let (question, budget) = (Question::default(), Budget::time(Duration::from_secs(2)));
    let (mut steps, mut stepping, mut copying) = (0, Duration::ZERO, Duration::ZERO);
    for path in env::args().skip(1) {
        let text = fs::read_to_string(&path)?;
        let (result, time) =
            fastest(|| text.parse().map(|level| check(&level, &question, &budget)));
        let (result, level): (_, Level) = (result?, text.parse()?);
        let milliseconds = time.as_secs_f64() * 1e3;
        println!("{path},{},{},{},{milliseconds:.3}", result.verdict, result.ticks, result.nodes);

        let replay = |copies: bool| {
            let mut world = World::new(&level, question.mode, 0);
            let mut spare = world.clone();
            for &buttons in result.run() {
                world.step(buttons);
                if copies {
                    black_box(&mut spare).clone_from(&world);
                }
            }
        };
        steps += result.ticks as u32;
        stepping += fastest(|| replay(false)).1;
        copying += fastest(|| replay(true)).1;
    }
    let steps = steps.max(1);
    eprintln!("a step takes {:?}, and {:?} with a copy", stepping / steps, copying / steps);
    Ok(())
}
