//! The transposition table. An entry is one atomic word, so threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::Cell;
use crate::score::FORCED;
use crate::simd::prefetch;

const BUCKET: usize = 4;
/// Depths are stored in these steps per ply, in eight bits.
const DEPTH_STEPS: f32 = 4.0;
const AGES: u64 = 16;
// An entry, from bit 0: move 10, score 16, depth 8, bound 2, age 4, and 24 bits of the hash.
const SCORE_SHIFT: u32 = 10;
const DEPTH_SHIFT: u32 = 26;
const BOUND_SHIFT: u32 = 34;
const AGE_SHIFT: u32 = 36;
const CHECK_SHIFT: u32 = 40;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost = 1,
    AtLeast,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub best: Cell,
    pub score: i32,
    pub depth: f32,
    pub bound: Bound,
}

impl Record {
    /// Whether the true score is known to be on the same side of `limit` as the stored one.
    #[inline]
    pub fn settles(&self, limit: i32) -> bool {
        self.bound != if self.score >= limit { Bound::AtMost } else { Bound::AtLeast }
    }

    /// Whether it was searched this deep, up to the rounding of stored depths.
    #[inline]
    pub fn is_as_deep_as(&self, depth: f32) -> bool {
        self.depth + 1.0 / DEPTH_STEPS > depth
    }
}

pub struct Table {
    buckets: Box<[[AtomicU64; BUCKET]]>,
    age: u64,
}

/// Forced results are stored as distances from their own position, not from the root.
#[inline]
fn moved(score: i32, plies: i32) -> i32 {
    if score.abs() >= FORCED { score + score.signum() * plies } else { score }
}

impl Table {
    /// The system hands over zeroed pages as they are touched, so a large table starts at once.
    /// `None` if it won't promise that much.
    pub fn new(bytes: usize) -> Option<Self> {
        let count = (bytes / size_of::<[AtomicU64; BUCKET]>()).max(1);
        Some(Self { buckets: bytemuck::try_zeroed_slice_box(count).ok()?, age: 0 })
    }

    /// Makes what is stored so far the first to be replaced.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &[AtomicU64; BUCKET] {
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.bucket(hash));
    }

    #[inline]
    pub fn probe(&self, hash: u64, ply: usize) -> Option<Record> {
        let mut words = self.bucket(hash).iter().map(|slot| slot.load(Relaxed));
        let word = words.find(|&word| holds(word, hash))?;
        Some(Record {
            best: Cell::from_index(word as usize),
            score: moved(i32::from((word >> SCORE_SHIFT) as i16), -(ply as i32)),
            depth: f32::from((word >> DEPTH_SHIFT) as u8) / DEPTH_STEPS,
            bound: match word >> BOUND_SHIFT & 3 {
                1 => Bound::AtMost,
                2 => Bound::AtLeast,
                _ => Bound::Exact,
            },
        })
    }

    #[inline]
    pub fn store(&self, hash: u64, ply: usize, mut record: Record) {
        let depth = (record.depth * DEPTH_STEPS) as u8;
        let staleness = |word: u64| self.age.wrapping_sub(word >> AGE_SHIFT) % AGES;
        let worth = |word: u64| match word {
            _ if holds(word, hash) => i32::MIN,
            0 => i32::MIN + 1,
            _ => i32::from((word >> DEPTH_SHIFT) as u8) - 16 * staleness(word) as i32,
        };
        let slots = self.bucket(hash).iter().map(|slot| (slot, slot.load(Relaxed)));
        let (slot, old) = slots.min_by_key(|&(_, word)| worth(word)).expect("a bucket has slots");
        if holds(old, hash) {
            let much_deeper =
                (old >> DEPTH_SHIFT) as u8 > depth.saturating_add(3 * DEPTH_STEPS as u8);
            if much_deeper && record.bound != Bound::Exact && record.score.abs() < FORCED {
                return;
            }
            if record.best == Cell::NONE {
                record.best = Cell::from_index(old as usize);
            }
        }
        let word = record.best.index() as u64
            | u64::from(moved(record.score, ply as i32) as u16) << SCORE_SHIFT
            | u64::from(depth) << DEPTH_SHIFT
            | (record.bound as u64) << BOUND_SHIFT
            | self.age << AGE_SHIFT
            | hash << CHECK_SHIFT;
        slot.store(word, Relaxed);
    }
}

#[inline]
fn holds(word: u64, hash: u64) -> bool {
    word != 0 && (word ^ hash << CHECK_SHIFT) >> CHECK_SHIFT == 0
}
