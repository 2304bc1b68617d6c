//! 128-bit fingerprints of positions.
//!
//! A key is a sum over the units, so two units of a kind that trade places give the same one.

use crate::core::{Arena, State};
use crate::{Cell, Kind};

/// A bijection that spreads each bit over the whole word (the SplitMix64 finaliser).
#[inline]
pub(crate) const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Two random factors for each kind on each cell.
static FACTORS: [[u64; 2]; 5 * 64] = {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut factors = [[0; 2]; 5 * 64];
    let mut index = 0;
    while index < 2 * factors.len() {
        factors[index / 2][index % 2] = mix(GOLDEN.wrapping_mul(index as u64 + 1)) | 1;
        index += 1;
    }
    factors
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub [u64; 2]);

impl Key {
    #[inline]
    pub(crate) fn new(seed: u64) -> Self {
        Self([mix(seed), mix(!seed)])
    }

    /// Adds a unit. A `condition` of zero adds nothing.
    #[inline]
    pub(crate) fn with(self, kind: Kind, at: Cell, condition: u64) -> Self {
        let factors = FACTORS[kind as usize * 64 + at.index()];
        Self([0, 1].map(|lane| self.0[lane].wrapping_add(factors[lane].wrapping_mul(condition))))
    }

    #[inline]
    pub(crate) fn of<const N: usize>(arena: &Arena, state: &State<N>) -> Self {
        arena.units().fold(Self::new(state.mountains), |key, slot| {
            let condition = u64::from(state.status[slot].0) << 15 | state.hp[slot] as u64;
            key.with(arena.kinds[slot], state.cells[slot], condition)
        })
    }

    /// A place in a table of `length` entries, a power of two, and a word that tells apart the
    /// keys that share it.
    #[inline]
    pub(crate) fn locate(self, salt: u64, length: usize) -> (usize, u64) {
        (mix(self.0[0] ^ salt) as usize & (length - 1), mix(self.0[1] ^ salt))
    }
}
