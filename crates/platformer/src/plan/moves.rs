//! The moves that searches make, within the limits of a question.

use crate::level::{Kind, Map};
use crate::question::Question;
use crate::sim::physics::{PIECE, TOP_SPEED};
use crate::sim::{Buttons, Form, Outcome, State};

const L: Buttons = Buttons::LEFT;
const R: Buttons = Buttons::RIGHT;
const S: Buttons = Buttons::SPEED;
const J: Buttons = Buttons::JUMP;
const LS: Buttons = L.with(S);
const RS: Buttons = R.with(S);

/// Sideways choices, the likeliest first. A quick search tries only the first two.
const STEERING: [Buttons; 6] = [RS, LS, Buttons::NONE, R, L, Buttons::DOWN];

/// A game, with what a question needs to know of the buttons that led to it.
#[derive(Debug)]
pub struct Cursor {
    pub state: State,
    /// Actions so far.
    pub steps: u32,
    /// For how many of the latest the jump button was held, if that is limited.
    pub held: u8,
    /// Whether waiting may bring a bullet or move a plant.
    pub awaits: bool,
    counts_jumps: bool,
}

impl Clone for Cursor {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.state.clone_from(&source.state);
        (self.steps, self.held) = (source.steps, source.held);
        (self.awaits, self.counts_jumps) = (source.awaits, source.counts_jumps);
    }
}

impl Cursor {
    pub fn start(map: &Map, question: &Question) -> Self {
        let awaits = map.markers.iter().any(|m| matches!(m.kind, Kind::Plant | Kind::Bullet));
        Self {
            state: question.start(map),
            steps: 0,
            held: 0,
            awaits,
            counts_jumps: question.no_high_jump,
        }
    }

    pub fn play(&mut self, map: &Map, actions: &[Buttons]) {
        actions.iter().for_each(|&buttons| self.step(map, buttons));
    }

    #[inline]
    pub fn step(&mut self, map: &Map, buttons: Buttons) {
        self.state.step(map, buttons);
        self.steps += 1;
        self.held =
            if self.counts_jumps && buttons.has(J) { self.held.saturating_add(1) } else { 0 };
    }
}

/// Buttons held for some steps.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    buttons: Buttons,
    steps: u8,
}

impl Move {
    pub const NONE: Self = Self { buttons: Buttons::NONE, steps: 0 };

    pub fn actions(self) -> impl Iterator<Item = Buttons> {
        std::iter::repeat_n(self.buttons, self.steps.into())
    }
}

/// Chooses and plays moves.
pub struct Pilot<'a> {
    map: &'a Map,
    question: &'a Question,
    stride: u8,
}

impl<'a> Pilot<'a> {
    pub fn new(map: &'a Map, question: &'a Question, stride: u8) -> Self {
        Self { map, question, stride: if question.hold > 1 { question.hold } else { stride } }
    }

    /// Whether the question allows the jump button for one more move.
    pub fn may_jump(&self, cursor: &Cursor) -> bool {
        u32::from(cursor.held) + self.question.period() <= self.question.longest_jump()
    }

    /// The buttons of a node's move number `index`, until it has tried them all.
    pub fn choice(&self, cursor: &Cursor, index: u8, thorough: bool) -> Option<Buttons> {
        let player = &cursor.state.player;
        // Holding the button while falling makes the most of a bounce that comes in mid-move.
        let may_bounce = self.question.hold > 1 && !player.grounded;
        let jumps = (player.can_jump() || may_bounce) && self.may_jump(cursor);
        let (steering, jump) = match jumps {
            true => (index / 2, index.is_multiple_of(2) == (player.boost > 0)),
            false => (index, false),
        };
        let choices = match (thorough, self.question.no_running) {
            (false, _) => &STEERING[..2],
            (true, no_running) => {
                let crouches = player.form != Form::Small && player.grounded;
                &STEERING[if no_running { 2 } else { 0 }..5 + usize::from(crouches)]
            }
        };
        let buttons = *choices.get(usize::from(steering))?;
        Some(if jump { buttons.with(J) } else { buttons })
    }

    /// Plays a move. Where the question allows, it ends early once there is a new jump to make.
    pub fn advance(&self, cursor: &mut Cursor, buttons: Buttons) -> Move {
        let buttons = if self.question.no_running { buttons.without(S) } else { buttons };
        let mut steps = 0;
        loop {
            let could_jump = cursor.state.player.can_jump();
            cursor.step(self.map, buttons);
            steps += 1;
            let State { player, freeze, outcome, .. } = &cursor.state;
            let done = if self.question.hold > 1 {
                steps == self.stride
            } else {
                let new_chance = !could_jump && (player.grounded || player.boost > 0);
                !self.may_jump(cursor) || *freeze == 0 && (steps >= self.stride || new_chance)
            };
            if done || *outcome != Outcome::Running {
                return Move { buttons, steps };
            }
        }
    }

    /// Whether the clock is certain to run out first.
    ///
    /// Being stopped by a tile can carry the player up to a tile's width forwards, but it takes
    /// all speed away, so it gains that much only once and averages at most 8 pixels a tick.
    pub fn is_too_late(&self, state: &State) -> bool {
        const ROUNDING: f64 = 0.02;
        const HEAD_START: f64 = 32.0;
        if state.last_tick == u32::MAX || self.map.is_grid() {
            return false;
        }
        let pace = f64::from(if self.question.no_running { PIECE } else { TOP_SPEED }) + ROUNDING;
        let range = f64::from(state.last_tick - state.tick) * pace + HEAD_START;
        f64::from(self.map.finish_x() - state.player.x) > range
    }
}
