//! A small network that scores actions, and its file.
//!
//! The file is `LDPC`, then one byte each for the version (1), the ticks that an action is held,
//! the number of actions and the number of layers; a byte of [`Buttons`] for each action; and each
//! layer: its outputs as a `u16`, their biases, and for each input its weights to them. Numbers
//! are little-endian, weights are `f32`, and every layer but the last is rectified.

use super::{FEATURES, features};
use crate::{Buttons, World};

const MAGIC: &[u8] = b"LDPC";
const VERSION: u8 = 1;

/// Why some bytes are not a policy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PolicyError {
    /// They are some other kind of file.
    #[error("this is not a Ludens policy")]
    NotAPolicy,
    /// They were written by a later release.
    #[error("this policy has version {0}, but this release reads only version {VERSION}")]
    Version(u8),
    /// They are cut short, or their parts don't fit together.
    #[error("this policy is cut short or damaged")]
    Damaged,
}

/// A trained network from [`features`] to buttons.
#[derive(Clone, Debug)]
pub struct Policy {
    hold: u8,
    actions: Vec<Buttons>,
    layers: Vec<Layer>,
}

#[derive(Clone, Debug)]
struct Layer {
    biases: Vec<f32>,
    weights: Vec<f32>,
}

impl Policy {
    /// Reads a file that the training wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PolicyError> {
        match bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first) {
            Some((&VERSION, rest)) => Self::read(rest).ok_or(PolicyError::Damaged),
            Some((&version, _)) => Err(PolicyError::Version(version)),
            None => Err(PolicyError::NotAPolicy),
        }
    }

    fn read(mut rest: &[u8]) -> Option<Self> {
        let [hold, actions, depth] = rest.split_off(..3)?.try_into().ok()?;
        let actions: Vec<_> =
            rest.split_off(..actions.into())?.iter().copied().map(Buttons::from_bits).collect();
        let (mut layers, mut inputs) = (Vec::new(), FEATURES);
        for _ in 0..depth {
            let outputs = usize::from(u16::from_le_bytes(rest.split_off(..2)?.try_into().ok()?));
            let mut numbers = |count: usize| {
                let bytes = rest.split_off(..count.checked_mul(4)?)?.as_chunks().0.iter();
                let numbers: Vec<f32> = bytes.copied().map(f32::from_le_bytes).collect();
                (count > 0 && numbers.iter().all(|number| number.is_finite())).then_some(numbers)
            };
            layers.push(Layer { biases: numbers(outputs)?, weights: numbers(inputs * outputs)? });
            inputs = outputs;
        }
        let fits = rest.is_empty() && hold > 0 && inputs == actions.len();
        fits.then_some(Self { hold, actions, layers })
    }

    /// The score of each action: the logarithm of its probability, but for a constant.
    pub fn scores(&self, features: &[f32; FEATURES]) -> Vec<f32> {
        self.layers.iter().enumerate().fold(features.to_vec(), |inputs, (depth, layer)| {
            let mut sums = layer.biases.clone();
            for (input, weights) in inputs.into_iter().zip(layer.weights.chunks(sums.len())) {
                let input = if depth > 0 { input.max(0.0) } else { input };
                sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += input * weight);
            }
            sums
        })
    }

    pub(super) fn decide(&self, world: &World) -> (Buttons, u8) {
        let scored = self.scores(&features(world)).into_iter().zip(&self.actions);
        let best = scored.max_by(|a, b| a.0.total_cmp(&b.0));
        (best.map_or(Buttons::NONE, |(_, buttons)| *buttons), self.hold)
    }
}
