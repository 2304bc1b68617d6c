//! A game's two clocks. The owner reads the time and says how much has passed.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A week. Longer clocks are refused.
const MAX_MS: u64 = 7 * 24 * 3600 * 1000;
const MIN_MS: u64 = 1000;

/// How much time each player has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "the variants describe their fields")]
pub enum TimeControl {
    /// So much for the game, and so much more for each move. No increment is sudden death.
    Game { ms: u64, increment_ms: u64 },
    /// So much for each move, of which nothing is saved.
    Move { ms: u64 },
}

impl TimeControl {
    /// Refuses a clock that no game could be played on.
    pub fn check(self) -> Result<Self, &'static str> {
        let fits = (MIN_MS..=MAX_MS).contains(&self.start_ms()) && self.increment_ms() <= MAX_MS;
        if fits { Ok(self) } else { Err("a clock runs for a second to a week") }
    }

    /// What a clock shows at first.
    pub fn start_ms(self) -> u64 {
        let (Self::Game { ms, .. } | Self::Move { ms }) = self;
        ms
    }

    /// What each move adds.
    pub fn increment_ms(self) -> u64 {
        if let Self::Game { increment_ms, .. } = self { increment_ms } else { 0 }
    }

    /// What a clock shows once its owner has moved with `left_ms` on it.
    pub fn after_move(self, left_ms: u64) -> u64 {
        match self {
            Self::Game { increment_ms, .. } => left_ms.saturating_add(increment_ms),
            Self::Move { ms } => ms,
        }
    }
}
