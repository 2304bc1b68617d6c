//! What is asked of a level.

use serde::{Deserialize, Serialize};

use crate::level::Map;
use crate::sim::{Buttons, Form, Outcome, State};

/// The longest press of the jump button, in actions, when high jumps are ruled out.
const LOW_JUMP_TICKS: u32 = 4;

/// The conditions under which a level is to be won. The default is a small player, free to do
/// anything, with no time limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Question {
    /// The starting form.
    pub mode: Form,
    /// The time limit in seconds, or 0 for none.
    pub timer_seconds: u32,
    /// The speed button is never held.
    pub no_running: bool,
    /// The jump button is held for at most four actions in a row, or for `hold` if that is more.
    pub no_high_jump: bool,
    /// The player is never harmed.
    pub no_harm: bool,
    /// The player never gets into a wall by the rules' rounding flaw, which no person can aim for.
    pub no_glitch: bool,
    /// The buttons change only at actions whose index is a multiple of this. 0 means 1.
    pub hold: u8,
}

impl Question {
    pub(crate) fn start(&self, map: &Map) -> State {
        State::new(map, self.mode, self.timer_seconds)
    }

    pub(crate) fn period(&self) -> u32 {
        self.hold.max(1).into()
    }

    /// The most actions in a row that may hold the jump button.
    pub(crate) fn longest_jump(&self) -> u32 {
        if self.no_high_jump { LOW_JUMP_TICKS.max(self.period()) } else { u32::MAX }
    }

    /// Whether a game can't count as a win any more.
    pub(crate) fn has_failed(&self, state: &State) -> bool {
        matches!(state.outcome, Outcome::Lose | Outcome::Timeout)
            || self.no_harm && state.score.hits > 0
    }

    /// Whether the actions keep to the limits on buttons.
    pub fn permits(&self, actions: &[Buttons]) -> bool {
        let steady = |part: &[Buttons]| part.iter().all(|buttons| *buttons == part[0]);
        let mut jumps = actions.split(|buttons| !buttons.has(Buttons::JUMP));
        actions.chunks(self.period() as usize).all(steady)
            && !(self.no_running && actions.iter().any(|buttons| buttons.has(Buttons::SPEED)))
            && jumps.all(|jump| jump.len() <= self.longest_jump() as usize)
    }
}
