use std::fmt;
use std::ops::Neg;

/// Score units per nat of the log-odds of winning.
pub(crate) const PER_NAT: f32 = 200.0;
/// The largest score of a position whose result isn't known.
pub(crate) const MAX_EVALUATION: i32 = 3000;
/// The score of a five on the board. Each ply until then takes one off.
pub(crate) const WON: i32 = 30_000;
/// Every forced win scores at least this.
pub(crate) const FORCED: i32 = WON - 1000;

/// The score of a five that is `plies` away.
#[inline]
pub(crate) fn win_in(plies: usize) -> i32 {
    WON - plies as i32
}

/// How good a position is for the side to move. Greater is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// 200 times the log-odds of winning, within ±3,000. A forced win is 30,000 less its plies.
    pub fn value(self) -> i32 {
        self.0
    }

    /// For a forced win, the moves of both sides up to and including the five.
    pub fn win_in(self) -> Option<u32> {
        (self.0 >= FORCED).then(|| (WON - self.0) as u32)
    }

    /// For a forced loss, the moves of both sides up to and including the five.
    pub fn loss_in(self) -> Option<u32> {
        (-self).win_in()
    }

    /// The score of the move that led here, for the side that made it.
    pub(crate) fn a_ply_earlier(self) -> Self {
        Self(if self.0.abs() >= FORCED { self.0.signum() - self.0 } else { -self.0 })
    }

    /// The expected result, from 0 (lost) to 1 (won).
    pub fn win_rate(self) -> f32 {
        1.0 / (1.0 + (-self.0 as f32 / PER_NAT).exp())
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.win_in(), self.loss_in()) {
            (Some(plies), _) => format!("win in {plies}"),
            (_, Some(plies)) => format!("loss in {plies}"),
            _ => format!("{:+}", self.0),
        })
    }
}
