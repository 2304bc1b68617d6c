//! Compares the tree search's win rates with how self-play games ended.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use ludens_gomoku_engine::{Budget, Engine};
use rand::seq::IndexedRandom;

use crate::shard::Record;

/// The predicted and the real result of the side to move, in one random position of a game.
/// Positions before the game's last exploratory move are left out, since no win rate expects one.
pub fn sample(record: &Record, nodes: u64, engine: &mut Engine) -> Result<Option<(f32, f32)>> {
    let first = record.turns.iter().rposition(|(played, best, _)| played != best);
    let lessons = record.lessons()?;
    let mut random = crate::random_for(record.seed, record.game);
    let Some(lesson) = lessons[first.map_or(0, |at| at + 1)..].choose(&mut random) else {
        return Ok(None);
    };
    let (position, budget) = (&lesson.position, Budget::unlimited().with_nodes(nodes));
    let predicted = engine.survey(position, budget, &AtomicBool::new(false), |_| {})?.win_rate;
    Ok(Some((predicted, record.winner.map_or(0.5, |won| f32::from(won == position.to_move())))))
}
