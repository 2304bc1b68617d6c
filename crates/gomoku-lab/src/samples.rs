//! Self-play games as shuffled batches of network inputs, for `training/`.
//!
//! The file is `LUDENSSA`, a 32-bit version, and batches. A batch is the 32-bit counts of its
//! positions, points and lines; the positions (value f32, points u16, best point i16, view u32);
//! the points (place, two offsets, lines + 128 if playable; u8 each); the lines (u16, as in
//! `PointInput::lines`). All is little-endian. It is made from shards, and isn't meant to be kept.

use std::io::Write;

use anyhow::Result;
use ludens_gomoku::{Point, Position};
use ludens_gomoku_engine::lab::Inputs;
use rand::seq::SliceRandom;

use crate::shard::Record;

const HEADER: &[u8; 12] = b"LUDENSSA\x01\0\0\0";
const BATCH: usize = 512;

/// One position's part of each section of a batch.
pub struct Sample([Vec<u8>; 3]);

impl Sample {
    /// `None` for a position that the search never evaluates.
    pub fn new(position: &Position, value: f32, best: Option<Point>) -> Option<Self> {
        let inputs = Inputs::new(position)?;
        let points = inputs.points();
        let best = points.iter().position(|input| input.playable && Some(input.point) == best);
        let mut head = value.to_le_bytes().to_vec();
        head.extend((points.len() as u16).to_le_bytes());
        head.extend(best.map_or(-1, |index| index as i16).to_le_bytes());
        head.extend((inputs.view() as u32).to_le_bytes());
        let (mut rows, mut lines) = (Vec::with_capacity(4 * points.len()), Vec::new());
        for input in &points {
            let count = input.lines.len() as u8 | u8::from(input.playable) << 7;
            rows.extend([input.place, input.offsets[0], input.offsets[1], count]);
            input.lines.iter().for_each(|line| lines.extend(line.to_le_bytes()));
        }
        lines.shrink_to_fit();
        Some(Self([head, rows, lines]))
    }
}

/// The samples of these games, in random order.
pub fn shuffled(records: &[Record], seed: u64) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for record in records {
        let lessons = record.lessons()?;
        samples.extend(lessons.iter().filter_map(|l| Sample::new(&l.position, l.value, l.best)));
    }
    samples.shuffle(&mut crate::random_for(seed, 0));
    // The trainer pads neighbours to the same number of points.
    samples.chunks_mut(BATCH).for_each(|batch| batch.sort_by_key(|sample| sample.0[1].len()));
    Ok(samples)
}

/// Writes the file.
pub fn write(samples: &[Sample], mut output: impl Write) -> Result<()> {
    output.write_all(HEADER)?;
    for batch in samples.chunks(BATCH) {
        for (section, item_bytes) in [12, 4, 2].into_iter().enumerate() {
            let bytes: usize = batch.iter().map(|sample| sample.0[section].len()).sum();
            output.write_all(&((bytes / item_bytes) as u32).to_le_bytes())?;
        }
        for section in 0..3 {
            batch.iter().try_for_each(|sample| output.write_all(&sample.0[section]))?;
        }
    }
    Ok(output.flush()?)
}
