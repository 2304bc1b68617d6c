//! Fits the search's constants by SPSA: two engines, nudged in opposite random directions, play a
//! pair of games, and the constants move toward the winner's.

use std::ops::ControlFlow;
use std::sync::Mutex;

use anyhow::Result;
use ludens_gomoku::Rule;
use ludens_gomoku_engine::lab::Params;
use rand::RngExt;

use crate::matches::play_pair;
use crate::parallel::in_order;
use crate::player::{Allowance, Setup};

/// How far one won game moves a constant at first, as a share of its nudge.
const RATE: f32 = 0.03;
/// Longer games are nearly always drawn, and would spend the most time on the least news.
const DRAW_AFTER: usize = 110;

/// A tuning run.
pub struct Tuning {
    /// The engine, with the constants to start from.
    pub setup: Setup,
    /// Played in turn, on 15x15.
    pub rules: Vec<Rule>,
    /// Per move.
    pub allowance: Allowance,
    /// Pairs of games.
    pub pairs: u64,
    /// Seeds the nudges.
    pub seed: u64,
}

impl Tuning {
    /// The tuned constants. `report` sees them after every pair.
    pub fn run(&self, threads: usize, mut report: impl FnMut(Params)) -> Result<Params> {
        let shared = Mutex::new(self.setup.params);
        let current = || shared.lock().expect("arithmetic can't panic");
        let step = |(): &mut (), pair: u64| {
            let (mut random, mut centre) = (crate::random_for(self.seed, pair), *current());
            let signs: Vec<f32> =
                centre.fields().iter().map(|_| if random.random() { 1.0 } else { -1.0 }).collect();
            let mut players = [1.0, -1.0].map(|side| {
                let mut setup = self.setup.clone();
                setup.params = centre;
                nudge(&mut setup.params, &signs, side);
                setup.player(self.allowance)
            });
            let rule = self.rules[pair as usize % self.rules.len()];
            let opening = &crate::openings::numbered(rule, 15, !self.seed, pair)?;
            let games = play_pair(&mut players, opening, DRAW_AFTER, pair)?;
            let lead: f32 =
                games.iter().filter_map(|game| game.half_points()).map(|h| h as f32 - 1.0).sum();
            let cooling = 1.0 - 0.8 * pair as f32 / self.pairs as f32;
            nudge(&mut current(), &signs, RATE * cooling * lead);
            Ok(())
        };
        in_order(
            0..self.pairs,
            threads,
            || (),
            step,
            |()| {
                report(*current());
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(*current())
    }
}

/// No constant makes sense below zero.
fn nudge(params: &mut Params, signs: &[f32], amount: f32) {
    for ((_, value, step), sign) in params.fields().into_iter().zip(signs) {
        *value = (*value + amount * sign * step).max(0.0);
    }
}
