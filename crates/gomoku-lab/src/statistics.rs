//! What a match shows. The two games of an opening are not independent, so the unit is the pair.

use serde::Serialize;

/// The normal quantile of a two-sided 95% interval.
const Z_95: f64 = 1.959_964;
/// The log-likelihood ratio that decides a test with 5% of errors either way: ln(0.95 / 0.05).
const SPRT_BOUND: f64 = 2.944_439;
/// Imagined pairs of each result. Without them a few equal pairs would look like certainty.
const PRIOR_PAIRS: f64 = 0.2;

/// How many pairs gave the first entrant 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pairs(pub [u64; 5]);

/// The state of a sequential probability ratio test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    /// The log-likelihood ratio.
    pub llr: f64,
    /// Whether the first entrant is at the upper bound and not the lower. `None` while undecided.
    pub passed: Option<bool>,
}

/// The rating difference that gives this score. It is capped at ±1200.
pub fn elo(score: f64) -> f64 {
    -400.0 * (1.0 / score.clamp(0.001, 0.999) - 1.0).log10()
}

impl Pairs {
    /// The number of pairs.
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The first entrant's share of the points; a half before any pair is played.
    pub fn score(&self) -> f64 {
        if self.count() == 0 { 0.5 } else { self.moments(0.0).0 }
    }

    /// The 95% interval of the score.
    pub fn interval(&self) -> [f64; 2] {
        let reach = Z_95 * (self.moments(PRIOR_PAIRS).1 / self.count() as f64).sqrt();
        [self.score() - reach, self.score() + reach].map(|bound| bound.clamp(0.0, 1.0))
    }

    /// Tests "the first entrant is `high` Elo better" against "it is `low` Elo better", by the
    /// normal approximation to the likelihood ratio.
    pub fn sprt(&self, low: f64, high: f64) -> Sprt {
        let [low, high] = [low, high].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        let (mean, variance) = self.moments(PRIOR_PAIRS);
        let llr = self.count() as f64 * (high - low) * (2.0 * mean - low - high) / (2.0 * variance);
        Sprt { llr, passed: (llr.abs() >= SPRT_BOUND).then_some(llr > 0.0) }
    }

    /// The mean and variance of one pair's score.
    fn moments(&self, prior: f64) -> (f64, f64) {
        let total = self.count() as f64 + 5.0 * prior;
        let moment = |power| -> f64 {
            let results = (0..).zip(self.0);
            results
                .map(|(halves, n)| {
                    (f64::from(halves) / 4.0).powi(power) * (n as f64 + prior) / total
                })
                .sum()
        };
        (moment(1), moment(2) - moment(1).powi(2))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    /// Simulated matches between players whose true score is `truth`.
    fn simulate(truth: f64, run: u64, mut enough: impl FnMut(&Pairs) -> bool) -> Pairs {
        let (mut random, mut pairs) = (crate::random_for(1, run), Pairs::default());
        while !enough(&pairs) {
            pairs.0[(0..2).map(|_| 2 * usize::from(random.random_bool(truth))).sum::<usize>()] += 1;
        }
        pairs
    }

    #[test]
    fn the_interval_holds_the_true_score_nineteen_times_in_twenty() {
        let intervals =
            (0..1000).map(|run| simulate(0.6, run, |pairs| pairs.count() == 100).interval());
        let held = intervals.filter(|[low, high]| (*low..=*high).contains(&0.6)).count();
        assert!((930..=970).contains(&held), "{held}");
    }

    #[test]
    fn the_test_errs_about_one_time_in_twenty() {
        let passes = |truth| {
            let decided = |pairs: &Pairs| pairs.sprt(0.0, elo(0.56)).passed;
            (0..400)
                .filter(|&run| {
                    decided(&simulate(truth, run, |p| decided(p).is_some())) == Some(true)
                })
                .count()
        };
        assert!((8..=32).contains(&passes(0.5)), "{}", passes(0.5));
        assert!((368..=392).contains(&passes(0.56)), "{}", passes(0.56));
    }
}
