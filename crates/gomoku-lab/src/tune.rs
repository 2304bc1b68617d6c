//! Fits the search's constants by SPSA: two engines, nudged in opposite random directions, play a
//! pair of games, and the constants move toward the winner's. The games are training data too.

use std::ops::ControlFlow;
use std::sync::Mutex;

use anyhow::Result;
use ludens_gomoku::Color;
use ludens_gomoku_engine::lab::Params;
use rand::RngExt;

use crate::openings;
use crate::parallel::in_order;
use crate::selfplay::SelfPlay;
use crate::shard::Record;

/// How far one won game moves a constant at first, as a share of its nudge.
const RATE: f32 = 0.02;

/// The constants after `pairs` pairs of games. `report` sees each pair and the constants so far.
pub fn tune(
    run: &SelfPlay,
    pairs: u64,
    threads: usize,
    mut report: impl FnMut([Record; 2], Params) -> Result<()>,
) -> Result<Params> {
    let shared = Mutex::new(run.setup.params);
    let current = || shared.lock().expect("arithmetic can't panic");
    let step = |(): &mut (), pair: u64| {
        let (mut random, mut centre) = (crate::random_for(!run.seed, pair), *current());
        let signs: Vec<f32> =
            centre.fields().iter().map(|_| if random.random() { 1.0 } else { -1.0 }).collect();
        let opening = openings::numbered(run.rule(pair), run.size, run.seed, pair)?;
        let mut lead = 0.0;
        let mut play = |nudged_up: Color| -> Result<Record> {
            let side = |color| if color == nudged_up { 1.0 } else { -1.0 };
            let mut engines = Color::BOTH.map(|color| {
                let mut setup = run.setup.clone();
                setup.params = centre;
                nudge(&mut setup.params, &signs, side(color));
                run.engine(&setup)
            });
            let game = 2 * pair + nudged_up as u64;
            let record = run.play_out(game, opening.clone(), &mut engines, || false)?;
            lead += record.winner.map_or(0.0, side);
            Ok(record)
        };
        let records = [play(Color::Black)?, play(Color::White)?];
        let cooling = 1.0 - 0.8 * pair as f32 / pairs as f32;
        nudge(&mut current(), &signs, RATE * cooling * lead);
        Ok(records)
    };
    in_order(
        0..pairs,
        threads,
        || (),
        step,
        |records| {
            let so_far = *current();
            report(records, so_far).map(ControlFlow::Continue)
        },
    )?;
    Ok(*current())
}

/// No constant makes sense below zero.
fn nudge(params: &mut Params, signs: &[f32], amount: f32) {
    for ((_, value, step), sign) in params.fields().into_iter().zip(signs) {
        *value = (*value + amount * sign * step).max(0.0);
    }
}
