//! What a stone would make on its four lines together.

use super::pattern::Pattern;

/// The strongest thing that a stone on some point would make, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    None,
    Three,
    DoubleThree,
    /// A four that leads to no other.
    Four,
    /// A four and a closed three, so that another four can follow.
    FourPlus,
    FourThree,
    /// An open four or two fours: nothing stops the five.
    WinningFour,
    Five,
}

/// Bits per counter in [`Grade::tally`]: enough for every point of the largest board.
const COUNTER_BITS: u32 = 9;

impl Threat {
    /// How many points of a tally have exactly this threat.
    #[inline]
    pub fn count_in(self, tally: u64) -> u64 {
        self.and_stronger_in(tally) & ((1 << COUNTER_BITS) - 1)
    }

    /// Not zero if some point of a tally has this threat or a stronger one.
    #[inline]
    pub fn and_stronger_in(self, tally: u64) -> u64 {
        tally >> (COUNTER_BITS * (self as u32 - 1))
    }
}

/// A [`Threat`] times two, plus one if renju may forbid the point. Bytes order as threats do,
/// so that a vector comparison finds all points of some strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grade(pub u8);

impl Grade {
    /// The grade of four line patterns. `restricted` is black under renju.
    pub fn new(patterns: [Pattern; 4], restricted: bool) -> Self {
        let count = |low, high| patterns.iter().filter(|&made| (low..=high).contains(made)).count();
        let any = |made| patterns.contains(&made);
        let fours = count(Pattern::Four, Pattern::OpenFour);
        let threes = count(Pattern::OpenThree, Pattern::WideThree);
        if any(Pattern::Five) {
            return Threat::Five.into();
        }
        if restricted && (fours > 1 || any(Pattern::Overline) || any(Pattern::DoubleFour)) {
            return Self(1);
        }
        let threat = match (fours, threes) {
            _ if fours > 1 || any(Pattern::OpenFour) => Threat::WinningFour,
            (1, 1..) => Threat::FourThree,
            (1, 0) if any(Pattern::ClosedThree) => Threat::FourPlus,
            (1, 0) => Threat::Four,
            // Where black may play two apparent threes, at most one of them is real.
            (_, 2..) if !restricted => Threat::DoubleThree,
            (_, 1..) => Threat::Three,
            _ => Threat::None,
        };
        Self(Self::from(threat).0 | u8::from(restricted && threes > 1))
    }

    #[inline]
    pub fn reaches(self, threat: Threat) -> bool {
        self >= threat.into()
    }

    /// Whether only the referee can say that the point is legal.
    #[inline]
    pub fn may_be_forbidden(self) -> bool {
        self.0 & 1 != 0
    }

    /// One, in the counter of this grade's threat. Summing these counts all threats at once.
    #[inline]
    pub fn tally(self) -> u64 {
        const TALLIES: [u64; 16] = {
            let (mut tallies, mut grade) = ([0; 16], 2);
            while grade < 16 {
                tallies[grade] = 1 << (COUNTER_BITS * (grade as u32 / 2 - 1));
                grade += 1;
            }
            tallies
        };
        TALLIES[usize::from(self.0) % 16]
    }
}

impl From<Threat> for Grade {
    #[inline]
    fn from(threat: Threat) -> Self {
        Self(threat as u8 * 2)
    }
}

/// The patterns of a point in all four directions, four bits each.
#[inline]
pub fn unpack(patterns: u16) -> [Pattern; 4] {
    [0, 4, 8, 12].map(|shift| Pattern::ALL[usize::from(patterns >> shift & 15).min(13)])
}
