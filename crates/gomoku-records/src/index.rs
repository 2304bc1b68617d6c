//! Keys by which a library finds positions. Libraries store them, so they never change.
//!
//! A key depends on the board's size and its stones, and is the same under all eight symmetries.

use std::convert::Infallible;

use ludens_gomoku::{Color, Point, Position};

use crate::{NodeId, Record};

/// A Zobrist hash of each symmetric image of the board.
#[derive(Clone, Copy)]
struct Images {
    last: u8,
    hashes: [u64; 8],
}

impl Images {
    fn new(size: u8) -> Self {
        Self { last: size - 1, hashes: [mix(1 << 32 | u64::from(size)); 8] }
    }

    fn toggle(&mut self, point: Point, color: Color) {
        let flip = |at: u8, flipped: bool| u64::from(if flipped { self.last - at } else { at });
        for image in 0..8 {
            let (x, y) = (flip(point.column(), image & 1 > 0), flip(point.row(), image & 2 > 0));
            let (x, y) = if image & 4 > 0 { (y, x) } else { (x, y) };
            self.hashes[image] ^= mix((color as u64) << 16 | x << 8 | y);
        }
    }

    fn key(&self) -> u64 {
        self.hashes.into_iter().fold(u64::MAX, u64::min)
    }
}

/// The output function of SplitMix64.
fn mix(seed: u64) -> u64 {
    let z = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// The key of a position.
pub fn key(position: &Position) -> u64 {
    let mut images = Images::new(position.size());
    for color in Color::BOTH {
        position.stones(color).for_each(|point| images.toggle(point, color));
    }
    images.key()
}

/// Calls `visit` with the key of every node that changes the board, depth first.
pub fn each_key(record: &Record, mut visit: impl FnMut(NodeId, u64)) {
    let mut path = Vec::new();
    let Ok(()) = record.replay(|node, changes| {
        path.truncate(record.depth(node));
        let mut images = path.last().copied().unwrap_or_else(|| Images::new(record.size()));
        for change in changes {
            let stones = change.before.into_iter().chain(change.after);
            stones.for_each(|color| images.toggle(change.point, color));
        }
        path.push(images);
        if !changes.is_empty() {
            visit(node, images.key());
        }
        Ok::<(), Infallible>(())
    });
}

/// The first node, depth first, that has this key.
pub fn find(record: &Record, wanted: u64) -> Option<NodeId> {
    let mut found = None;
    each_key(record, |node, key| found = found.or((key == wanted).then_some(node)));
    found
}
