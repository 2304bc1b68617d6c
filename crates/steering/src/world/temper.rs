//! What an agent does about being held up in a crowd.
//!
//! At first it bears right, which breaks symmetry and turns a jam into a roundabout. Where there
//! is no room for that, as in a door, it claims right of way. Claims are ranked, the agent nearest
//! its goal first. Whoever stands in a claimant's way steps aside and passes the claim on to those
//! in its own way, until it reaches someone with room to move.
//!
//! Times are in strides: the radii that the agent would have covered on open ground. The constants
//! come from a search over rings, shuffles, doors and corridors, for few steps and little jerk.

use crate::avoid::Push;
use crate::avoid::pair::CLAIMS;
use crate::random;
use crate::vector::Vec2;

/// How fast frustration and jam follow what is happening, per stride.
const FRUSTRATION_RATE: f32 = 0.7;
const JAM_RATE: f32 = 0.06;
/// The tangent of half the angle that full frustration would turn by, and the most that it may be.
const BEARING: f32 = 1.8;
const MAX_BEARING: f32 = 1.0;
/// The part of that which a claimant keeps.
const CLAIMANT_BEARING: f32 = 0.7;
/// The jam at which a claim is made, and at which it is given up.
const CLAIM_ABOVE: f32 = 0.7;
const CLAIM_UNTIL: f32 = 0.18;
/// Strides after which a claimant that has got nowhere draws a new rank and bearing.
const REDRAW_AFTER: f32 = 20.0;
/// The rank of a claim one unit from its goal.
const RANK: f32 = 1e20;
/// A claim that is passed on loses a little, so that it can't push its owner.
const PASSED_ON: f32 = 0.999;

#[derive(Clone, Copy, Debug, Default)]
pub struct Temper {
    /// The part of its wish that other agents have lately denied it, from 0 to 1.
    frustration: f32,
    /// The part of its speed that it has lost, over a longer time.
    jam: f32,
    /// Zero without a claim. Otherwise a draw of up to 1, which breaks ties and stalemates.
    luck: f32,
    /// Strides for which its claim has got it nowhere.
    blocked: f32,
    /// Whether it has drawn again, and still hasn't moved.
    wedged: bool,
    pub push: Push,
}

/// One step, as an agent's temper sees it.
pub struct Setback {
    /// The part of its wish that other agents denied it.
    pub loss: f32,
    /// The part of its speed that it lost, for any reason.
    pub halt: f32,
    pub strides: f32,
    /// Whether it is still about where it was.
    pub stalled: bool,
    /// A number that differs between agents and between steps.
    pub key: u64,
}

/// Moves `value` toward `target`. Adding and taking away 1 rounds off what would otherwise decay
/// into slow subnormal numbers.
#[inline]
fn follow(value: f32, target: f32, rate: f32) -> f32 {
    value + (target - value) * if rate < 1.0 { rate } else { 1.0 } + 1.0 - 1.0
}

impl Temper {
    #[inline]
    pub fn suffer(&mut self, Setback { loss, halt, strides, stalled, key }: Setback) {
        self.frustration = follow(self.frustration, loss, FRUSTRATION_RATE * strides);
        if self.push.rank > 0.0 {
            return;
        }
        self.jam = follow(self.jam, if halt > loss { halt } else { loss }, JAM_RATE * strides);
        if self.luck == 0.0 {
            if self.jam > CLAIM_ABOVE {
                (self.luck, self.blocked) = (1.0 - 0.05 * random::hash(key), 0.0);
            }
        } else if self.jam < CLAIM_UNTIL {
            (self.luck, self.wedged) = (0.0, false);
        } else if self.blocked > REDRAW_AFTER {
            (self.luck, self.blocked, self.wedged) = (1.0 - 0.8 * random::hash(key), 0.0, true);
        } else {
            self.wedged &= stalled && halt > 0.5;
            self.blocked = if stalled { self.blocked + strides } else { 0.0 };
        }
    }

    /// The velocity and rank of an agent that is stepping aside.
    #[inline]
    pub fn giving_way(&self) -> Option<(Vec2, f32)> {
        (self.push.rank > 0.0).then_some((self.push.aside, self.push.rank * PASSED_ON))
    }

    #[inline]
    pub fn has_claim(&self) -> bool {
        self.luck > 0.0
    }

    /// The weight of its claim, `distance` from its goal.
    pub fn rank(&self, priority: f32, distance: f32) -> f32 {
        (RANK * self.luck * priority / distance).clamp(10.0 * CLAIMS, 1e28)
    }

    /// A wish, turned right by `part` of what its frustration calls for.
    #[inline]
    pub fn bear_right(&self, wish: Vec2, part: f32, claims: bool) -> Vec2 {
        let full = BEARING * self.frustration;
        let tangent = match claims {
            // One that is wedged tries any way from hard left to hard right.
            true if self.wedged => (self.luck - 0.6) / 0.4,
            true => part * CLAIMANT_BEARING * full.min(MAX_BEARING),
            false => part * if full < MAX_BEARING { full } else { MAX_BEARING },
        };
        let squared = tangent * tangent;
        (wish * (1.0 - squared) - wish.left() * (2.0 * tangent)) * (1.0 / (1.0 + squared))
    }
}
