//! Self-play games as shuffled batches of network inputs, for `training/`.
//!
//! The file is `LUDENSSA`, a 32-bit version, batches and a CRC-32. A batch is four 32-bit numbers
//! (1 if it is held out, and the counts of its positions, points and lines); the positions (value
//! f32, points u16, best point i16, view u32); the points (place, two offsets, lines + 128 if
//! playable; u8 each); the lines (u16, as in `PointInput::lines`). All is little-endian. It is made
//! from shards, and isn't meant to be kept.

use std::io::Write;

use anyhow::Result;
use ludens_gomoku_engine::lab::Inputs;
use rand::seq::SliceRandom;

use crate::shard::{Lesson, Record};

const HEADER: &[u8; 12] = b"LUDENSSA\x01\0\0\0";
const BATCH: usize = 512;
/// One game in this many is never trained on, so that its loss shows over-fitting.
const HELD_OUT_EVERY: u64 = 40;

/// One position's part of each section of a batch.
struct Sample([Vec<u8>; 3]);

impl Sample {
    /// `None` for a position that the search never evaluates.
    fn new(&Lesson { ref position, value, best }: &Lesson) -> Option<Self> {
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

/// The samples of the held-out games or of the others, in random order, each with what `keep`
/// takes of its lesson.
fn shuffled<T>(
    records: &[Record],
    held_out: bool,
    seed: u64,
    keep: impl Fn(Lesson) -> T,
) -> Result<Vec<(Sample, T)>> {
    let mut samples = Vec::new();
    for record in records.iter().filter(|r| r.game.is_multiple_of(HELD_OUT_EVERY) == held_out) {
        let lessons = record.lessons()?.into_iter();
        samples.extend(lessons.filter_map(|lesson| Some((Sample::new(&lesson)?, keep(lesson)))));
    }
    samples.shuffle(&mut crate::random_for(seed, 0));
    // The trainer pads neighbours to the same number of points.
    samples.chunks_mut(BATCH).for_each(|batch| batch.sort_by_key(|(sample, _)| sample.0[1].len()));
    Ok(samples)
}

/// Writes the file, and returns the number of samples.
pub fn write(records: &[Record], seed: u64, mut output: impl Write) -> Result<usize> {
    let (mut count, mut checksum) = (0, crc32fast::Hasher::new());
    let mut put = |bytes: &[u8]| {
        checksum.update(bytes);
        output.write_all(bytes)
    };
    put(HEADER)?;
    for held_out in [false, true] {
        for batch in shuffled(records, held_out, seed, drop)?.chunks(BATCH) {
            count += batch.len();
            put(&u32::from(held_out).to_le_bytes())?;
            for (section, item_bytes) in [12, 4, 2].into_iter().enumerate() {
                let bytes: usize = batch.iter().map(|(sample, ())| sample.0[section].len()).sum();
                put(&((bytes / item_bytes) as u32).to_le_bytes())?;
            }
            for section in 0..3 {
                batch.iter().try_for_each(|(sample, ())| put(&sample.0[section]))?;
            }
        }
    }
    output.write_all(&checksum.finalize().to_le_bytes())?;
    output.flush()?;
    Ok(count)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ludens_gomoku_engine::lab::{Model, Network, SCORE_PER_NAT, judge};

    use super::*;

    /// PyTorch's outputs were recorded from the samples of the same games, so this covers the
    /// samples, the weights file and both implementations of the network.
    #[test]
    fn the_engine_agrees_with_pytorch() {
        let network = std::fs::read("../gomoku-engine/tests/fixtures/network-v1.bin").unwrap();
        let model = Model::Network(Arc::new(Network::from_bytes(&network).unwrap()));
        let records = crate::shard::parse(include_str!("../tests/fixtures/games.jsonl")).unwrap();
        let part = |held_out| shuffled(&records, held_out, 0, |lesson| lesson.position).unwrap();
        let samples: Vec<_> = [false, true].into_iter().flat_map(part).collect();
        let recorded = include_str!("../tests/fixtures/pytorch.jsonl");
        assert!(samples.len() > 100 && samples.len() == recorded.lines().count());
        for ((_, position), line) in samples.iter().zip(recorded.lines()) {
            let (value, moves): (f32, Vec<(usize, f32)>) = serde_json::from_str(line).unwrap();
            let (our_value, our_moves) = judge(&model, position).unwrap();
            assert!((our_value as f32 / SCORE_PER_NAT - value).abs() < 0.02, "{position:?}");
            let points = Inputs::new(position).unwrap().points();
            let ours = |index: usize| {
                our_moves.iter().find(|(point, _)| *point == points[index].point).unwrap().1
            };
            // The engine's softmax is rough, so logits are compared with the likeliest's.
            let (best, top) = moves[0];
            for (index, logit) in moves {
                assert!((ours(index) - ours(best) - (logit - top)).abs() < 0.06, "{position:?}");
            }
        }
    }
}
