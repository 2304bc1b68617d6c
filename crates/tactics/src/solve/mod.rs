//! The solver: the fastest win with a proof, or a proof that there is none.

mod beam;
mod bound;
mod budget;
mod closure;
mod driver;
pub(crate) mod key;
pub(crate) mod oracle;
mod proof;
mod shelter;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod turn;
mod win;

use serde::Serialize;

pub use self::budget::Budget;
use self::win::Win;
use crate::core::MAX_UNITS;
use crate::{Action, Game, Outcome};

/// Games with this many units or fewer are searched in a position of 88 bytes.
pub(crate) const FEW_UNITS: usize = 16;

/// What the solver concluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// A win was found, and replayed.
    Win,
    /// No win exists, in any number of rounds.
    Loss,
    /// Neither could be shown.
    Unknown,
}

/// Why the search ended without a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Limit {
    /// The time or the nodes ran out, or the stop flag was raised.
    Budget,
    /// The memory ran out.
    Memory,
    /// No win is looked for beyond 100 rounds, nor proved fastest beyond 700 actions.
    Depth,
}

/// What is known of a position. Rounds count from the one being played, which is the first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// The conclusion.
    #[serde(rename = "result")]
    pub verdict: Verdict,
    /// The rounds that the win takes.
    pub rounds: Option<u32>,
    /// Whether the win is proved to be the fastest.
    pub optimal: bool,
    /// No win takes fewer rounds than this. Nothing for a loss.
    pub at_least: Option<u32>,
    /// The win, with the end of each turn. [`text::answers`](crate::text::answers) spells it out.
    pub actions: Vec<Action>,
    /// The friends that die in the win.
    pub friends_lost: u32,
    /// How far the friends' total hit points fall in the win, net of healing.
    pub hp_lost: u32,
    /// Whether it is proved that no equally fast win loses fewer friends, or as few and fewer hit points.
    pub least_loss: bool,
    /// Why there is no proof, once the search has ended without one.
    pub limit: Option<Limit>,
    /// The positions searched.
    pub nodes: u64,
}

/// Solves a game from where it stands.
pub fn solve(game: &Game, budget: &Budget) -> Solution {
    solve_with_progress(game, budget, |_| {})
}

/// The same, and calls `progress` on this thread with each faster win and each higher bound.
pub fn solve_with_progress(
    game: &Game,
    budget: &Budget,
    mut progress: impl FnMut(&Solution),
) -> Solution {
    match game.outcome() {
        Some(Outcome::Won) => {
            Solution::win(&Win::check(game, Vec::new()).expect("the game is won"), 0, 0)
        }
        Some(Outcome::Failed) => Solution::loss(0),
        None if game.arena.units().len() <= FEW_UNITS => {
            driver::solve::<FEW_UNITS>(game, budget, &mut progress)
        }
        None => driver::solve::<MAX_UNITS>(game, budget, &mut progress),
    }
}
