//! The simulator against runs recorded in the reference game.

use std::fs;
use std::path::Path;

use ludens_platformer::{Buttons, Form, Outcome, World};
use serde::Deserialize;

use crate::common::{corpus, files, fixtures, load};

#[derive(Deserialize)]
pub struct Trace {
    pub level: String,
    pub mode: Form,
    timer_seconds: u32,
    pub actions: Vec<Buttons>,
    x: Vec<f32>,
    y: Vec<f32>,
    coins: u32,
    kills: u32,
    lives: u32,
    final_mode: Form,
    outcome: Outcome,
}

pub fn traces(root: &Path) -> Vec<Trace> {
    let read = |path| serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap();
    files(&root.join("traces")).into_iter().map(read).collect()
}

fn replay_all(root: &Path) -> usize {
    let traces = traces(root);
    for (number, trace) in traces.iter().enumerate() {
        let level = load(&root.join("levels").join(&trace.level));
        let mut world = World::new(&level, trace.mode, trace.timer_seconds);
        let mut spare = world.clone();
        for (step, &buttons) in trace.actions.iter().enumerate() {
            // Play goes on in a copy, so that copying is tested too.
            spare.clone_from(&world);
            std::mem::swap(&mut spare, &mut world);
            world.step(buttons);
            let (found, wanted) =
                ([world.player().x, world.player().y], [trace.x[step], trace.y[step]]);
            assert_eq!(found.map(f32::to_bits), wanted.map(f32::to_bits), "{number} at {step}");
        }
        let score = world.score();
        assert_eq!(
            (score.coins, score.kills, score.lives, world.player().form, world.outcome()),
            (trace.coins, trace.kills, trace.lives, trace.final_mode, trace.outcome),
            "trace {number}"
        );
    }
    traces.len()
}

#[test]
fn sample_traces_match_to_the_bit() {
    assert_eq!(replay_all(&fixtures()), 12);
}

#[test]
#[ignore = "needs LUDENS_CORPUS"]
fn all_traces_match_to_the_bit() {
    assert_eq!(replay_all(&corpus()), 130);
}
