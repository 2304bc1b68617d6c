//! The form in which a library keeps a game: Protobuf with snapshots, in a zstd frame.

use std::io::Read;

use ludens_gomoku::{Color, Position};
use prost::Message;

use crate::formats::binary::{RecordMessage, VERSION, numbered_point};
use crate::replay::Grid;
use crate::{Error, MAX_BYTES, NodeId, Record};

/// Moves of the main line between two snapshots.
const INTERVAL: usize = 10;
const LEVEL: i32 = 3;
/// The stone that two bits of a snapshot stand for.
const CELLS: [Option<Color>; 4] = [None, Some(Color::Black), Some(Color::White), None];

#[derive(Message)]
struct StoredMessage {
    #[prost(uint32, tag = "1")]
    version: u32,
    #[prost(message, optional, tag = "2")]
    record: Option<RecordMessage>,
    #[prost(message, repeated, tag = "3")]
    snapshots: Vec<Snapshot>,
}

#[derive(Message)]
struct Snapshot {
    #[prost(uint32, tag = "1")]
    node: u32,
    #[prost(bytes = "vec", tag = "2")]
    board: Vec<u8>,
}

/// Each point with the byte and the shift of its two bits.
fn cells(size: u8) -> impl Iterator<Item = (ludens_gomoku::Point, usize, u32)> {
    (0..).map_while(move |n| Some((numbered_point(n, size).ok()?, n as usize / 4, n % 4 * 2)))
}

/// Turns records into their stored form. One packer is much faster than one for each game.
pub struct Packer(zstd::bulk::Compressor<'static>);

impl Default for Packer {
    fn default() -> Self {
        let mut compressor = zstd::bulk::Compressor::new(LEVEL).expect("the level is valid");
        compressor.include_checksum(true).expect("every frame can have a checksum");
        Self(compressor)
    }
}

impl Packer {
    /// The record with a snapshot after every ten moves of its main line, compressed.
    pub fn pack(&mut self, record: &Record) -> Vec<u8> {
        let (size, mut grid, mut moves) = (record.size(), Grid::EMPTY, 0);
        let mut snapshots = Vec::new();
        // The main line comes first in depth-first order, so its nodes are numbered 0, 1, 2.
        for (index, node) in (0..).zip(record.line(NodeId::ROOT)) {
            grid.apply(record, node);
            moves += usize::from(record.played(node).is_some());
            if moves == (snapshots.len() + 1) * INTERVAL {
                let mut board = vec![0; usize::from(size).pow(2).div_ceil(4)];
                for (point, byte, shift) in cells(size) {
                    board[byte] |= grid.get(point).map_or(0, |color| color as u8 + 1) << shift;
                }
                snapshots.push(Snapshot { node: index, board });
            }
        }
        let message = StoredMessage { version: VERSION, record: Some(record.into()), snapshots };
        self.0.compress(&message.encode_to_vec()).expect("zstd takes any bytes")
    }
}

/// A game that a [`Packer`] packed.
///
/// ```
/// use ludens_gomoku_records::{Packer, Reader, Stored};
///
/// let record = Reader::new().read(b"h8i9g7")?.remove(0);
/// let stored = Stored::open(&Packer::default().pack(&record))?;
/// assert_eq!(stored.position_after(2).stone_count(), 2);
/// assert_eq!(stored.into_record(), record);
/// # Ok::<(), ludens_gomoku_records::Error>(())
/// ```
pub struct Stored {
    record: Record,
    snapshots: Vec<Snapshot>,
}

impl Stored {
    /// Opens a packed game.
    pub fn open(packed: &[u8]) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        zstd::Decoder::with_buffer(packed)
            .and_then(|decoder| decoder.take(2 * MAX_BYTES as u64).read_to_end(&mut bytes))
            .map_err(|cause| Error::malformed(format!("the stored game is damaged: {cause}")))?;
        let StoredMessage { version, record, snapshots } =
            StoredMessage::decode(&*bytes).map_err(Error::malformed)?;
        if version != VERSION {
            return Err(Error::version(version));
        }
        Ok(Self { record: record.unwrap_or_default().try_into()?, snapshots })
    }

    /// The game.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The game, to keep.
    pub fn into_record(self) -> Record {
        self.record
    }

    /// The stones after this many moves of the main line, or at its end. It starts from the last
    /// snapshot before that, and so places at most nine moves.
    pub fn position_after(&self, moves: usize) -> Position {
        let record = &self.record;
        let (mut grid, mut last) = (Grid::EMPTY, NodeId::ROOT);
        let passed = self.snapshots.len().min(moves / INTERVAL);
        let snapshot = self.snapshots[..passed].last();
        let mut left = moves - passed * INTERVAL;
        match snapshot.and_then(|snapshot| Some((snapshot, record.node(snapshot.node as usize)?))) {
            Some((snapshot, node)) => {
                last = node;
                for (point, byte, shift) in cells(record.size()) {
                    let bits = snapshot.board.get(byte).map_or(0, |byte| byte >> shift & 3);
                    grid.set(point, CELLS[usize::from(bits)]);
                }
            }
            None => grid.apply(record, last),
        }
        for node in record.line(last).skip(1) {
            let Some(fewer) = left.checked_sub(record.played(node).is_some().into()) else { break };
            grid.apply(record, node);
            (left, last) = (fewer, node);
        }
        grid.position(record.rule(), record.size(), record.to_move(last))
    }
}
