//! Players that react to what they see, and what it takes to train one.
//!
//! ```
//! use ludens_platformer::agent::{self, Controller};
//! use ludens_platformer::{Form, World};
//!
//! let mut world = World::new(&agent::generate(7), Form::Small, 0);
//! let actions = Controller::learned().play(&mut world);
//! println!("{:?} after {} ticks", world.outcome(), actions.len());
//! ```

mod generate;
mod policy;
mod senses;
mod view;

pub use generate::generate;
pub use policy::{Policy, PolicyError};
pub use senses::{FEATURES, features};
pub use view::{STATUS, VIEW, bodies, status, terrain};

use crate::{Buttons, Outcome, World};

/// A controller gives up after so many ticks without getting further: six seconds.
const PATIENCE: usize = 200;

/// Chooses buttons from the present moment alone, with no search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Controller {
    /// Runs to the right, and jumps as high and as often as it can.
    RunAndJump,
    /// Takes the action that a network scores highest.
    Network(Policy),
}

impl Controller {
    /// The network that Ludens ships.
    pub fn learned() -> Self {
        let policy = Policy::from_bytes(include_bytes!("../../weights/controller.bin"));
        Self::Network(policy.expect("the shipped policy is valid"))
    }

    /// The buttons to hold next, and for how many ticks.
    pub fn decide(&self, world: &World) -> (Buttons, u8) {
        match self {
            Self::RunAndJump => {
                let jump = if world.player().can_jump() { Buttons::JUMP } else { Buttons::NONE };
                (Buttons::RIGHT | Buttons::SPEED | jump, 1)
            }
            Self::Network(policy) => policy.decide(world),
        }
    }

    /// Plays until the game ends or six seconds bring it no further, and returns the run.
    pub fn play(&self, world: &mut World) -> Vec<Buttons> {
        let mut actions = Vec::new();
        let (mut furthest, mut since) = (world.completion(), 0);
        while world.outcome() == Outcome::Running && actions.len() - since < PATIENCE {
            let (buttons, ticks) = self.decide(world);
            for _ in 0..ticks {
                actions.push(buttons);
                if world.step(buttons) != Outcome::Running {
                    break;
                }
            }
            if world.completion() > furthest {
                (furthest, since) = (world.completion(), actions.len());
            }
        }
        actions
    }
}
