//! SplitMix64, for scenes that every implementation can rebuild, and as a hash.

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// A number in [0, 1) that depends on `key` alone.
#[inline]
pub fn hash(key: u64) -> f32 {
    let mut bits = key.wrapping_add(GAMMA);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((bits ^ (bits >> 31)) >> 40) as f32 / (1 << 24) as f32
}

/// A stream of numbers whose state starts as the seed.
pub struct Random(pub u64);

impl Random {
    /// The next number in [0, 1).
    pub fn draw(&mut self) -> f32 {
        let value = hash(self.0);
        self.0 = self.0.wrapping_add(GAMMA);
        value
    }

    /// The next number within `half_width` of zero.
    pub fn spread(&mut self, half_width: f32) -> f32 {
        (2.0 * self.draw() - 1.0) * half_width
    }
}
