//! Games of the engine against itself, to learn from.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use ludens_gomoku::{Move, Position, Rule};
use ludens_gomoku_engine::{Budget, Engine, Level};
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
        let mut random = crate::random_for(self.seed, game);
        let mut engine = self.engine(&self.setup);
        engine.set_seed(random.random());
        let opening =
            openings::draw(self.rule(game), self.size, Balance::LOOSE, &mut engine, &mut random)?;
        self.play_out(game, opening, &mut [engine], || random.random_bool(EXPLORATION))
    }

    pub(crate) fn rule(&self, number: u64) -> Rule {
        self.rules[number as usize % self.rules.len()]
    }

    pub(crate) fn engine(&self, setup: &Setup) -> Engine {
        let mut engine = setup.engine();
        engine.set_table_bytes(TABLE_BYTES);
        engine
    }

    /// Plays from an opening with one engine for both sides, or with black's and white's.
    /// `explore` says whether the next move is left to a weak player.
    pub(crate) fn play_out(
        &self,
        game: u64,
        mut position: Position,
        engines: &mut [Engine],
        mut explore: impl FnMut() -> bool,
    ) -> Result<Record> {
        let opening = position.moves().iter().map(Move::to_string).collect();
        let (mut turns, mut winner, never) = (Vec::new(), None, AtomicBool::new(false));
        let (budget, weak) = (Budget::unlimited().with_nodes(self.nodes), Level::try_from(2)?);
        let length = if game.is_multiple_of(LONG_GAME_EVERY) { usize::MAX } else { USUAL_LENGTH };
        while position.outcome().is_none() && position.stone_count() < length && winner.is_none() {
            let engine = &mut engines[position.to_move() as usize % engines.len()];
            let found = engine.choose(&position, Level::FULL, budget, &never, |_| {})?;
            let mut played = found.best;
            if found.score.win_in().is_some_and(|plies| plies <= EVIDENT_PLIES) {
                winner = Some(position.to_move());
            } else if found.score.win_in().is_none() && explore() {
                played = engine.choose(&position, weak, budget, &never, |_| {})?.best;
            }
            let (Move::Stone(played), Move::Stone(best)) = (played, found.best) else { break };
            turns.push((played, best, found.score.value()));
            position.play(played)?;
        }
        let (version, seed, rule, size) = (shard::VERSION, self.seed, position.rule(), self.size);
        Ok(Record { version, seed, game, rule, size, opening, turns, winner })
    }
}
