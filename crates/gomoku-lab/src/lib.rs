//! Matches, self-play and tuning for the gomoku engine.
//!
//! Internal: this crate serves the `ludens` command, and no release promises to keep its API.

pub mod calibration;
pub mod external;
pub mod fit;
pub mod matches;
pub mod openings;
pub mod parallel;
pub mod player;
pub mod puzzles;
pub mod samples;
pub mod selfplay;
pub mod shard;
pub mod statistics;
pub mod tune;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The random numbers of one job, which don't depend on what ran before it or beside it.
fn random_for(seed: u64, job: u64) -> Xoshiro256PlusPlus {
    let base: u64 = Xoshiro256PlusPlus::seed_from_u64(seed).random();
    Xoshiro256PlusPlus::seed_from_u64(base.wrapping_add(job))
}
