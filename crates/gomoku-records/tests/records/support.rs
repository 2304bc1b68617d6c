use ludens_gomoku::{Color, Move, Point, Rule};
use ludens_gomoku_records::{Format, NodeId, Note, Reader, Record, Symbol, Tag, Writer, Written};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
pub use rand_xoshiro::Xoshiro256PlusPlus as Random;

/// Texts that mean something to one format or another.
pub const TEXTS: &[&str] = &[
    "Ada Lovelace",
    "a]b\\c:d",
    "ends in \\",
    "]);B[aa](;GM[4]",
    "x\n(;GM[4]",
    "\nsecond line\n\nfourth",
    "<script>&amp;\"'</move>]]>",
    "8,8,0",
    "-1",
    "?",
    "\"7\"",
    "two  spaces",
    "五子棋 ĉ 🙂",
    "nul\0 bell\u{7} back\u{8}\r\ncr\r",
    "x;CA[gbk",
];

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

pub fn point(text: &str) -> Point {
    text.parse().unwrap()
}

pub fn read(bytes: impl AsRef<[u8]>) -> Record {
    let mut games = Reader::new().read(bytes.as_ref()).unwrap();
    assert_eq!(games.len(), 1);
    games.remove(0)
}

pub fn write(format: Format, records: &[Record]) -> Written {
    let mut writer = Writer::new(format);
    records.iter().for_each(|record| writer.push(record).unwrap());
    writer.finish()
}

pub fn moves(record: &Record) -> String {
    let played = record.line(NodeId::ROOT).filter_map(|node| record.played(node));
    played.map(|(_, played)| played.to_string()).collect()
}

/// A tree of moves in turn, and with `rich` every kind of note and tag.
pub fn random_record(random: &mut Random, size: u8, rich: bool) -> Record {
    let mut record = Record::new(size).unwrap();
    let any_point =
        |r: &mut Random| Point::new(r.random_range(0..size), r.random_range(0..size)).unwrap();
    let mut nodes = vec![NodeId::ROOT];
    for step in 0..random.random_range(1..40) {
        let node = *nodes.last().unwrap();
        for _ in 0..if rich { random.random_range(0..3) } else { 0 } {
            let (at, text) = (any_point(random), *TEXTS.choose(random).unwrap());
            let note = match random.random_range(0..11) {
                0 => Note::Stone(
                    at,
                    *[None, Some(Color::Black), Some(Color::White)].choose(random).unwrap(),
                ),
                1 => Note::ToMove(*Color::BOTH.choose(random).unwrap()),
                2 => Note::Comment(text.into()),
                3 => Note::Mark(
                    at,
                    *[Symbol::Circle, Symbol::Square, Symbol::Triangle, Symbol::Cross]
                        .choose(random)
                        .unwrap(),
                ),
                4 => Note::Label(at, text.into()),
                5 => Note::Bookmark,
                6 => Note::Start,
                7 => Note::AtMs(random.random_range(0..1 << 42)),
                8 => Note::ThinkingMs(random.random_range(0..100_000)),
                9 => Note::Evaluation(random.random_range(0..=10_000)),
                _ => Note::Property(Box::new(("XY".into(), vec![text.into(), String::new()]))),
            };
            // Stones are refused on a node that has moves after it.
            let _ = record.add_note(node, note);
        }
        let from =
            if rich && random.random_bool(0.3) { *nodes.choose(random).unwrap() } else { node };
        let passes = rich && step > 0 && random.random_bool(0.05);
        let played = if passes { Move::Pass } else { any_point(random).into() };
        nodes.extend(record.play(from, played));
    }
    if rich {
        record.set_rule(*Rule::ALL.choose(random).unwrap());
        for tag in [
            Tag::Title,
            Tag::Black,
            Tag::White,
            Tag::Event,
            Tag::Round,
            Tag::Place,
            Tag::OpeningRule,
            Tag::Opening,
            Tag::Swaps,
        ] {
            record.set_tag(tag, TEXTS.choose(random).unwrap());
        }
        record.set_tag(Tag::Result, ["B+", "W+", "0"].choose(random).unwrap());
        record.set_tag(Tag::Date, "2018-04-15");
    }
    record
}
