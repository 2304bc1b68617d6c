//! Our Protobuf. `proto/records.proto` is the schema, and a test holds these messages to it.

use std::collections::BTreeMap;

use ludens_gomoku::{Color, Move, Point};
use prost::Message;

use crate::error::quote;
use crate::plain::usual_mover;
use crate::reader::Sink;
use crate::tag::TAGS;
use crate::{Error, ErrorKind, MAX_NODES, NodeId, Note, Place, Record, Symbol};

/// A file's first field.
pub const MAGIC: &[u8] = b"\x0a\x0dludens-gomoku";
pub const VERSION: u32 = 1;
// The keys of a file's other fields: eight times the number, plus the wire type.
const VERSION_KEY: u8 = 0x10;
const GAME_KEY: u8 = 0x1a;
const COUNT_KEY: u8 = 0x20;

const PASS: u32 = 1;
const FIRST_POINT: u32 = 2;
const OUT_OF_TURN: u32 = 512;
const SYMBOLS: [Symbol; 4] = [Symbol::Circle, Symbol::Square, Symbol::Triangle, Symbol::Cross];
const STONES: [Option<Color>; 3] = [Some(Color::Black), Some(Color::White), None];

#[derive(Message)]
pub struct RecordMessage {
    #[prost(uint32, tag = "1")]
    size: u32,
    #[prost(string, tag = "2")]
    rule: String,
    #[prost(btree_map = "string, string", tag = "3")]
    tags: BTreeMap<String, String>,
    #[prost(uint32, repeated, tag = "4")]
    moves: Vec<u32>,
    #[prost(uint32, repeated, tag = "5")]
    branches: Vec<u32>,
    #[prost(uint64, repeated, tag = "6")]
    thinking: Vec<u64>,
    #[prost(uint64, repeated, tag = "7")]
    played_at: Vec<u64>,
    #[prost(uint32, repeated, tag = "8")]
    evaluations: Vec<u32>,
    #[prost(message, repeated, tag = "9")]
    notes: Vec<NoteMessage>,
}

#[derive(Message)]
struct NoteMessage {
    #[prost(uint32, tag = "1")]
    node: u32,
    #[prost(uint32, tag = "2")]
    kind: u32,
    #[prost(uint32, tag = "3")]
    point: u32,
    #[prost(string, tag = "4")]
    text: String,
    #[prost(string, repeated, tag = "5")]
    values: Vec<String>,
}

pub fn point_number(point: Point, size: u8) -> u32 {
    u32::from(point.row()) * u32::from(size) + u32::from(point.column())
}

pub fn numbered_point(number: u32, size: u8) -> Result<Point, Error> {
    let (column, row) = (number % u32::from(size), number / u32::from(size));
    let point = (row < size.into()).then(|| Point::new(column as u8, row as u8)).flatten();
    point.ok_or_else(|| Error::malformed(format!("point {number} is off the {size}x{size} board")))
}

/// Sets one entry of a list that leaves out trailing zeros.
fn set<T: Clone + Default>(list: &mut Vec<T>, index: usize, value: T) {
    list.resize(index, T::default());
    list.push(value);
}

impl From<&Record> for RecordMessage {
    fn from(record: &Record) -> Self {
        let size = record.size();
        let mut message = Self {
            size: size.into(),
            rule: record.stated_rule().map(|rule| rule.to_string()).unwrap_or_default(),
            tags: record.tags().map(|(tag, value)| (tag.name().into(), value.into())).collect(),
            ..Self::default()
        };
        let mut last_ms = 0;
        for (index, (node, parent)) in record.flattened().enumerate() {
            if let Some(before) = record.parent(node) {
                message.moves.push(record.played(node).map_or(0, |(color, played)| {
                    let code =
                        played.point().map_or(PASS, |at| FIRST_POINT + point_number(at, size));
                    code + if color == usual_mover(record, before) { 0 } else { OUT_OF_TURN }
                }));
            }
            if parent + 1 < index {
                message.branches.extend([index as u32, parent as u32]);
            }
            let (mut at_ms, mut thinking_ms) = (None, 0);
            for note in record.notes(node) {
                match *note {
                    Note::AtMs(ms) => at_ms = Some(ms),
                    Note::ThinkingMs(ms) => {
                        thinking_ms = ms;
                        set(&mut message.thinking, index, ms + 1);
                    }
                    Note::Evaluation(score) => {
                        set(&mut message.evaluations, index, u32::from(score) + 1)
                    }
                    _ => message.notes.extend(NoteMessage::of(note, index as u32, size)),
                }
            }
            if let Some(ms) = at_ms {
                let gap = ms as i64 - (std::mem::replace(&mut last_ms, ms) + thinking_ms) as i64;
                set(&mut message.played_at, index, ((gap << 1) ^ (gap >> 63)) as u64 + 1);
            }
        }
        message
    }
}

impl TryFrom<RecordMessage> for Record {
    type Error = Error;

    fn try_from(message: RecordMessage) -> Result<Self, Error> {
        let size = u8::try_from(message.size).unwrap_or(u8::MAX);
        let mut record = Self::new(size)?;
        if !message.rule.is_empty() {
            record.set_rule(Some(message.rule.parse()?));
        }
        for (name, value) in &message.tags {
            let unknown = || Error::malformed(format!("unknown tag {}", quote(name)));
            record.set_tag(TAGS.iter().find(|tag| tag.1 == name).ok_or_else(unknown)?.0, value);
        }
        let mut branches = message.branches.chunks(2).peekable();
        for (index, &code) in (1..).zip(&message.moves) {
            let branch =
                branches.next_if(|pair| matches!(**pair, [at, to] if at == index && to < at));
            let parent = NodeId(branch.map_or(index - 1, |pair| pair[1]));
            let usual = usual_mover(&record, parent);
            let (color, code) =
                code.checked_sub(OUT_OF_TURN).map_or((usual, code), |c| (!usual, c));
            let played = match code {
                0 => None,
                PASS => Some(Move::Pass),
                _ => Some(Move::Stone(numbered_point(code - FIRST_POINT, size)?)),
            };
            record.append(parent, played.map(|played| (color, played)))?;
        }
        let lists = [message.thinking.len(), message.played_at.len(), message.evaluations.len()];
        let mut counts = lists.into_iter().chain(message.notes.iter().map(|n| n.node as usize + 1));
        if branches.next().is_some() || counts.any(|count| count > record.capacity()) {
            return Err(Error::malformed("a branch or a note has no node"));
        }
        let mut last_ms = 0u64;
        for index in 0..lists.into_iter().max().unwrap_or(0) {
            let known = |list: &[u64]| list.get(index)?.checked_sub(1);
            let thinking = known(&message.thinking);
            let at = known(&message.played_at).map(|zigzag| {
                let gap = (zigzag >> 1) ^ (zigzag & 1).wrapping_neg();
                last_ms = last_ms.wrapping_add(thinking.unwrap_or(0)).wrapping_add(gap);
                Note::AtMs(last_ms)
            });
            let score = message.evaluations.get(index).and_then(|score| score.checked_sub(1));
            let score = score.map(|score| Note::Evaluation(score.try_into().unwrap_or(u16::MAX)));
            for note in [at, thinking.map(Note::ThinkingMs), score].into_iter().flatten() {
                record.put_note(NodeId(index as u32), note)?;
            }
        }
        for note in message.notes {
            record.put_note(NodeId(note.node), note.into_note(size)?)?;
        }
        record.check()
    }
}

impl NoteMessage {
    /// `None` for the notes that have lists of their own.
    fn of(note: &Note, node: u32, size: u8) -> Option<Self> {
        let (kind, text, values) = match note {
            Note::Comment(text) => (0, &**text, None),
            Note::Label(_, text) => (1, &**text, None),
            Note::Mark(_, symbol) => (2 + SYMBOLS.iter().position(|s| s == symbol)?, "", None),
            Note::Stone(_, stone) => (6 + STONES.iter().position(|s| s == stone)?, "", None),
            Note::ToMove(color) => (9 + *color as usize, "", None),
            Note::Bookmark => (11, "", None),
            Note::Start => (12, "", None),
            Note::Property(property) => (13, &*property.0, Some(property.1.clone())),
            Note::AtMs(_) | Note::ThinkingMs(_) | Note::Evaluation(_) => return None,
        };
        let point = note.point().map_or(0, |point| point_number(point, size));
        Some(Self {
            node,
            kind: kind as u32,
            point,
            text: text.into(),
            values: values.unwrap_or_default(),
        })
    }

    fn into_note(self, size: u8) -> Result<Note, Error> {
        let point = numbered_point(self.point, size)?;
        Ok(match self.kind as usize {
            0 => Note::Comment(self.text.into()),
            1 => Note::Label(point, self.text.into()),
            kind @ 2..=5 => Note::Mark(point, SYMBOLS[kind - 2]),
            kind @ 6..=8 => Note::Stone(point, STONES[kind - 6]),
            kind @ 9..=10 => Note::ToMove(Color::BOTH[kind - 9]),
            11 => Note::Bookmark,
            12 => Note::Start,
            13 => Note::Property(Box::new((self.text, self.values))),
            kind => return Err(Error::malformed(format!("unknown kind of note {kind}"))),
        })
    }
}

/// Takes a field off the front of a message: its key, its number or length, and its bytes.
/// Reading a file field by field keeps one game in memory, and one bad game from the others.
fn take_field<'a>(rest: &mut &'a [u8]) -> Option<(u8, usize, &'a [u8])> {
    let key = *rest.split_off_first()?;
    let number = prost::decode_length_delimiter(&mut *rest).ok()?;
    let is_delimited = key % 8 == 2;
    Some((key, number, rest.split_off(..if is_delimited { number } else { 0 })?))
}

pub fn read(bytes: &[u8], sink: &mut Sink) -> Result<(), Error> {
    let foreign = || Error::malformed("the file doesn't start with \"ludens-gomoku\"");
    let mut rest = bytes.strip_prefix(MAGIC).ok_or_else(|| foreign().at(Place::Byte(0)))?;
    let (mut games, mut has_version) = (0, false);
    loop {
        let place = Place::Byte(bytes.len() - rest.len());
        let cut = || Error::truncated(format!("after {games} whole games")).at(place);
        match take_field(&mut rest).ok_or_else(cut)? {
            (VERSION_KEY, version, _) if version == VERSION as usize => has_version = true,
            (VERSION_KEY, version, _) => return Err(Error::version(version)),
            (GAME_KEY, _, game) if has_version => {
                games += 1;
                sink.game(decode(game).map_err(|error| error.at(place)))?;
            }
            (COUNT_KEY, count, _) if count == games && rest.is_empty() => return Ok(()),
            _ => return Err(Error::malformed("this field doesn't belong here").at(place)),
        }
    }
}

fn decode(game: &[u8]) -> Result<Record, Error> {
    // Two bytes of the file can take sixty in memory, so the fields are counted first.
    let mut rest = game;
    if std::iter::from_fn(|| take_field(&mut rest)).nth(MAX_NODES).is_some() {
        return Err(Error::new(ErrorKind::TooLarge, format!("it has more than {MAX_NODES} notes")));
    }
    RecordMessage::decode(game).map_err(Error::malformed)?.try_into()
}

pub fn write_game(record: &Record) -> Vec<u8> {
    [vec![GAME_KEY], RecordMessage::from(record).encode_length_delimited_to_vec()].concat()
}

pub fn wrap(games: &[u8], count: usize) -> Vec<u8> {
    let mut bytes = [MAGIC, &[VERSION_KEY, VERSION as u8], games, &[COUNT_KEY]].concat();
    prost::encode_length_delimiter(count, &mut bytes).expect("a Vec grows");
    bytes
}
