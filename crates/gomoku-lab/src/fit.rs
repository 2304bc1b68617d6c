//! Fits the pattern evaluation to self-play: the value by logistic regression and the policy by
//! softmax regression, both with AdaGrad from zero.

use anyhow::Result;
use ludens_gomoku_engine::lab::{Inputs, PatternWeights, TERMS, VIEWS};
use rand::seq::SliceRandom;

use crate::shard::Record;

const EPOCHS: usize = 4;
const VALUE_RATE: f32 = 0.03;
const POLICY_RATE: f32 = 0.25;
/// Keeps the first steps of a rare term small.
const INITIAL_SQUARES: f32 = 1.0;

struct Example {
    view: usize,
    value_terms: Vec<(u16, f32)>,
    value: f32,
    /// The terms of every move, the search's first. Empty if there is no move to learn.
    moves: Vec<[u16; 4]>,
}

/// Mean cross-entropies of one epoch, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    /// Of the value.
    pub value: f32,
    /// Of the policy.
    pub policy: f32,
}

/// Every view's weight is a shared part plus its own, so that rare terms learn from all games.
struct Fit {
    weights: Vec<f32>,
    squares: Vec<f32>,
}

impl Fit {
    fn weight(&self, view: usize, term: u16) -> f32 {
        [view, VIEWS].iter().map(|part| self.weights[part * TERMS + usize::from(term)]).sum()
    }

    fn descend(&mut self, view: usize, term: u16, gradient: f32, rate: f32) {
        for (part, rate) in [(view, rate / 3.0), (VIEWS, rate)] {
            let index = part * TERMS + usize::from(term);
            self.squares[index] += gradient * gradient;
            self.weights[index] -= rate * gradient / self.squares[index].sqrt();
        }
    }

    fn learn_value(&mut self, Example { view, value_terms, value, .. }: &Example) -> f32 {
        let logit: f32 = value_terms.iter().map(|&(term, x)| self.weight(*view, term) * x).sum();
        let predicted = 1.0 / (1.0 + (-logit).exp());
        for &(term, amount) in value_terms {
            self.descend(*view, term, (predicted - value) * amount, VALUE_RATE);
        }
        logit.max(0.0) - logit * value + (-logit.abs()).exp().ln_1p()
    }

    fn learn_policy(&mut self, Example { view, moves, .. }: &Example) -> f32 {
        let odds =
            |terms: &[u16; 4]| terms.iter().map(|&t| self.weight(*view, t)).sum::<f32>().exp();
        let odds: Vec<f32> = moves.iter().map(odds).collect();
        let total: f32 = odds.iter().sum();
        for (rank, (terms, odds)) in moves.iter().zip(&odds).enumerate() {
            let error = odds / total - f32::from(rank == 0);
            terms.iter().for_each(|&term| self.descend(*view, term, error, POLICY_RATE));
        }
        odds.first().map_or(0.0, |best| (total / best).ln())
    }
}

/// The weights that fit these games. `report` hears the loss of each epoch.
pub fn fit(records: &[Record], seed: u64, mut report: impl FnMut(Loss)) -> Result<PatternWeights> {
    let mut examples = Vec::new();
    for record in records {
        for lesson in record.lessons()? {
            let Some(inputs) = Inputs::new(&lesson.position) else { continue };
            let mut moves = inputs.policy_terms();
            match moves.iter().position(|&(point, _)| Some(point) == lesson.best) {
                Some(best) => moves.swap(0, best),
                None => moves.clear(),
            }
            let moves = moves.into_iter().map(|(_, terms)| terms).collect();
            let (view, value_terms) = (inputs.view(), inputs.value_terms());
            examples.push(Example { view, value_terms, value: lesson.value, moves });
        }
    }
    anyhow::ensure!(!examples.is_empty(), "the games hold no position to learn from");
    let count = (VIEWS + 1) * TERMS;
    let mut fit = Fit { weights: vec![0.0; count], squares: vec![INITIAL_SQUARES; count] };
    for epoch in 0..EPOCHS {
        examples.shuffle(&mut crate::random_for(seed, epoch as u64));
        let mut loss = Loss::default();
        for example in &examples {
            loss.value += fit.learn_value(example) / examples.len() as f32;
            loss.policy += fit.learn_policy(example) / examples.len() as f32;
        }
        report(loss);
    }
    let weights = (0..VIEWS * TERMS).map(|index| fit.weight(index / TERMS, (index % TERMS) as u16));
    Ok(PatternWeights(weights.collect()))
}
