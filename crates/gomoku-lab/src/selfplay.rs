//! Games of the engine against itself, to learn from.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use ludens_gomoku::{Move, Rule};
use ludens_gomoku_engine::{Budget, Level};
use rand::RngExt;

use crate::openings::{self, Balance};
use crate::player::Setup;
use crate::shard::{self, Record};

/// Small enough to stay in the processor's cache.
const TABLE_BYTES: usize = 1 << 20;
/// The share of moves left to a weak player, so that the data shows mistakes and their punishment.
const EXPLORATION: f64 = 0.05;
/// A win this near is read off the board's shapes, and teaches nothing.
const EVIDENT_PLIES: u32 = 5;
/// Most games this long end in a draw, so all but one in `LONG_GAME_EVERY` stop here.
const USUAL_LENGTH: usize = 100;
const LONG_GAME_EVERY: u64 = 7;

/// A run of self-play. A game depends only on these settings and its number.
pub struct SelfPlay {
    /// The weights and constants of the engine.
    pub setup: Setup,
    /// The rules, which take turns.
    pub rules: Vec<Rule>,
    /// The board's side.
    pub size: u8,
    /// Nodes per move.
    pub nodes: u64,
    /// The seed of the run.
    pub seed: u64,
}

impl SelfPlay {
    /// Plays the game with this number.
    pub fn play(&self, game: u64) -> Result<Record> {
        let (mut random, never) = (crate::random_for(self.seed, game), AtomicBool::new(false));
        let (rule, size) = (self.rules[game as usize % self.rules.len()], self.size);
        let mut engine = self.setup.engine();
        engine.set_table_bytes(TABLE_BYTES);
        engine.set_seed(random.random());
        let mut position = openings::draw(rule, size, Balance::LOOSE, &mut engine, &mut random)?;
        let opening = position.moves().iter().map(Move::to_string).collect();
        let (mut turns, mut winner) = (Vec::new(), None);
        let (budget, weak) = (Budget::unlimited().with_nodes(self.nodes), Level::try_from(2)?);
        let length = if game.is_multiple_of(LONG_GAME_EVERY) { usize::MAX } else { USUAL_LENGTH };
        while position.outcome().is_none() && position.stone_count() < length && winner.is_none() {
            let found = engine.choose(&position, Level::FULL, budget, &never, |_| {})?;
            let mut played = found.best;
            if found.score.win_in().is_some_and(|plies| plies <= EVIDENT_PLIES) {
                winner = Some(position.to_move());
            } else if found.score.win_in().is_none() && random.random_bool(EXPLORATION) {
                played = engine.choose(&position, weak, budget, &never, |_| {})?.best;
            }
            let (Move::Stone(played), Move::Stone(best)) = (played, found.best) else { break };
            turns.push((played, best, found.score.value()));
            position.play(played)?;
        }
        let (version, seed) = (shard::VERSION, self.seed);
        Ok(Record { version, seed, game, rule, size, opening, turns, winner })
    }
}
