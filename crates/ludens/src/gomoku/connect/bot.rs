//! An engine that picks the plays of one seat.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result};
use ludens_app::online::TimeControl;
use ludens_app::online::protocol::{GameState, Play, Terms};
use ludens_gomoku::{Move, Position};
use ludens_gomoku_engine::{Budget, Engine, Level};
use ludens_gomoku_lab::player::{Allowance, Entrant, Player};

/// What a clock keeps for the network and for an engine that is a little late.
const MARGIN_MS: u64 = 300;
/// A move takes this part of the time that is left.
const CLOCK_PARTS: u64 = 25;
const LEAST_MS: u64 = 20;

pub struct Bot {
    player: Box<dyn Player>,
    allowance: Allowance,
    seed: u64,
    /// The moves that the engine has seen or made.
    known: Vec<Move>,
}

impl Bot {
    pub fn new(engine: &str, allowance: Allowance, seed: u64) -> Result<Self> {
        let player = Entrant::parse(engine)?.player(allowance);
        Ok(Self { player, allowance, seed, known: Vec::new() })
    }

    /// Starts the engine for a game, or fails if it can't play on these terms.
    pub fn prepare(&mut self, terms: Terms) -> Result<()> {
        self.known.clear();
        self.seed = self.seed.wrapping_add(1);
        self.player.begin(&Position::new(terms.rule, terms.size)?, self.seed)
    }

    pub fn choose(&mut self, state: &GameState) -> Result<Play> {
        let game = state.replay()?;
        let time = [self.allowance.time, share_of_clock(state)].into_iter().flatten().min();
        if game.opening().task().is_some() {
            // The Piskvork protocol has no words for most of an opening's decisions.
            let budget = Budget::unlimited().with_time(time).with_nodes(self.allowance.nodes);
            let mut engine = Engine::new();
            engine.set_seed(self.seed.wrapping_add(state.seq.into()));
            return Ok(engine.decide(&game, Level::FULL, budget, &AtomicBool::new(false))?.into());
        }
        if !state.moves.starts_with(&self.known) {
            self.prepare(state.terms)?;
        }
        self.player.set_time(time);
        self.player.get_ready();
        let played = self.player.choose(game.position()).context("the engine didn't move")?;
        self.known = state.moves.iter().copied().chain([played]).collect();
        Ok(Play::Move(played))
    }
}

fn share_of_clock(state: &GameState) -> Option<Duration> {
    let left = state.player(state.you?)?.clock_ms?.saturating_sub(MARGIN_MS);
    let share = match state.terms.clock? {
        TimeControl::Move { .. } => left * 3 / 4,
        TimeControl::Game { increment_ms, .. } => {
            (left / CLOCK_PARTS + increment_ms / 2).min(left / 2)
        }
    };
    Some(Duration::from_millis(share.max(LEAST_MS)))
}
