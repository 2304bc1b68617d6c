//! Damages valid files at random. `LUDENS_FUZZ_ROUNDS` makes it run longer.

use ludens_gomoku_records::{Format, NodeId, Reader, Record, Writer};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{Random, random, random_record, write};

const PIECES: &[&[u8]] = &[
    b"(",
    b")",
    b";",
    b"[",
    b"]",
    b"\\",
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b"\x81",
    b"-",
    b",",
    b"<",
    b"&",
    b"\"",
    b"99999999999999999999",
    b"-9223372036854775808",
    b"CA[sjis]",
    b"SZ[5]",
    b"AE[aa:cc]",
    b"PL[W]",
    b"B[]",
    b"RU[1]",
    b"PB[]",
    b"\n(;GM[4]",
    b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01",
    b"\xef\xbb\xbf",
    "é".as_bytes(),
];

fn damage(bytes: &mut Vec<u8>, random: &mut Random) {
    let at = random.random_range(0..=bytes.len());
    let end = (at + random.random_range(1..12)).min(bytes.len());
    match random.random_range(0..8) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(at..end)),
        2 => {
            let (piece, to) = (bytes[at..end].to_vec(), random.random_range(0..=bytes.len()));
            bytes.splice(to..to, piece);
        }
        3 | 4 => drop(bytes.splice(at..at, PIECES.choose(random).unwrap().iter().copied())),
        5 => bytes[at..end].iter_mut().take(1).for_each(|byte| *byte = random.random()),
        _ => bytes[at..end]
            .iter_mut()
            .take(1)
            .for_each(|byte| *byte ^= 1 << random.random_range(0..8)),
    }
}

/// Whatever was read can be shown, and whatever is written from it can be read again.
pub fn exercise(record: &Record) {
    record.nodes().take(50).for_each(|node| drop(record.position(node)));
    let _ = (record.day(), record.winner());
    for &format in Format::ALL {
        let mut writer = Writer::new(format);
        if writer.push(record).is_err() {
            continue;
        }
        let bytes = writer.finish().bytes;
        if bytes == b"\n" {
            continue;
        }
        let back = Reader::new().with_format(format).with_size(record.size()).read(&bytes);
        let back = back.unwrap_or_else(|error| panic!("{format}: {error}\n{record:?}")).remove(0);
        if matches!(format, Format::Json | Format::Protobuf) {
            assert_eq!(&back, record, "{format}");
        }
        let stones = |record: &Record| {
            let position = record.position(record.line(NodeId::ROOT).last().unwrap());
            position.points().map(|point| position.stone(point)).collect::<Vec<_>>()
        };
        // RenLib has no nodes without moves, so a main line that ends in one may run on.
        if format != Format::RenLib || record.nodes().skip(1).all(|n| record.played(n).is_some()) {
            assert_eq!(stones(&back), stones(record), "{format}\n{record:?}");
        }
    }
}

#[test]
fn no_reader_panics_or_makes_a_bad_record() {
    let rounds = std::env::var("LUDENS_FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    for (seed, &format) in (0..).zip(Format::ALL) {
        let (mut random, mut opened, mut refused) = (random(seed), 0, 0);
        for _ in 0..rounds {
            let mut record = random_record(&mut random, 15, true);
            if Writer::new(format).push(&record).is_err() {
                record = random_record(&mut random, 15, false);
            }
            let mut bytes = write(format, &[record.clone(), record]).bytes;
            for _ in 0..random.random_range(1..4) {
                damage(&mut bytes, &mut random);
            }
            let reader = Reader::new().with_format(random.random_bool(0.8).then_some(format));
            reader.read_each(&bytes, |game| match game {
                Ok(record) => {
                    exercise(&record);
                    opened += 1;
                }
                Err(error) => {
                    assert!(error.to_string().len() < 1000);
                    refused += 1;
                }
            });
        }
        assert!(opened > 0 && refused > 0, "{format}: {opened} opened and {refused} refused");
    }
}
