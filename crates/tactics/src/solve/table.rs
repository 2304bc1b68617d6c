//! The positions that some thread has taken on in this pass.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::key::{Key, mix};

/// An entry is 52 bits of key, 8 of rounds left and 4 of friends that can act.
const WEIGHT_BITS: u32 = 12;
const WEIGHT: u64 = (1 << WEIGHT_BITS) - 1;

/// A lossy set shared by the threads. Forgetting an entry, or a race for one, only repeats work.
pub(super) struct Table {
    /// The first entry keeps the larger subtree, and the second the latest.
    buckets: Vec<[AtomicU64; 2]>,
    salt: u64,
}

impl Table {
    /// The largest table within `bytes`.
    pub(super) fn new(bytes: usize) -> Self {
        let length = 1 << (bytes / size_of::<[AtomicU64; 2]>()).max(1).ilog2();
        Self { buckets: (0..length).map(|_| Default::default()).collect(), salt: 0 }
    }

    /// Forgets every entry, at no cost.
    pub(super) fn clear(&mut self) {
        self.salt = mix(self.salt.wrapping_add(1));
    }

    /// Takes on a position, unless it was taken on before with at least as many rounds left.
    #[inline]
    pub(super) fn claim(&self, key: Key, rounds: u32, actors: u32) -> bool {
        let (index, check) = key.locate(self.salt, self.buckets.len());
        let entry = check & !WEIGHT | u64::from(rounds << 4 | actors.min(15));
        let bucket = &self.buckets[index];
        let held = [bucket[0].load(Relaxed), bucket[1].load(Relaxed)];
        if held.iter().any(|&held| (held ^ entry) <= WEIGHT && held >= entry) {
            return false;
        }
        bucket[usize::from(held[0] & WEIGHT > entry & WEIGHT)].store(entry, Relaxed);
        true
    }
}
