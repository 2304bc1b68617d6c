//! RenLib's `.lib`: one tree of 15x15 moves, depth first.
//!
//! RenLib keeps a point's text on the move to that point, and shows it one move earlier. So it
//! becomes a label of the parent node, as in SGF.

use encoding_rs::{Encoding, UTF_8};
use ludens_gomoku::{Move, Point};

use super::{RENJU_SIZE, from_top, require_renju_board, to_top};
use crate::reader::Sink;
use crate::{Error, Format, NodeId, Note, Place, Record, plain};

pub const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const VERSION: [u8; 2] = [3, 4];

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const MARK: u8 = 0x10;
const COMMENT: u8 = 0x08;
const START: u8 = 0x04;
const NO_MOVE: u8 = 0x02;
const EXTENDED: u8 = 0x01;
/// In the second byte of the extension.
const BOARD_TEXT: u8 = 0x01;
/// Parts a comment's title from its body.
const TITLE_END: char = '\u{8}';

struct Cursor<'a> {
    bytes: &'a [u8],
    offset: usize,
    encoding: &'static Encoding,
}

impl Cursor<'_> {
    fn pair(&mut self, inside: &str) -> Result<[u8; 2], Error> {
        let pair =
            self.bytes[self.offset..].first_chunk().ok_or_else(|| Error::truncated(inside))?;
        self.offset += 2;
        Ok(*pair)
    }

    /// Text up to a zero byte, padded to an even length.
    fn text(&mut self, sink: &mut Sink) -> Result<String, Error> {
        let start = self.offset;
        while !self.pair("in a text")?.contains(&0) {}
        let text = self.bytes[start..self.offset].split(|&byte| byte == 0).next();
        Ok(sink.string(text.unwrap_or_default(), self.encoding).into_owned())
    }
}

/// One node as the file has it.
struct Entry {
    point: Option<Point>,
    flags: u8,
    comment: String,
    label: String,
}

impl Entry {
    fn read(cursor: &mut Cursor, sink: &mut Sink) -> Result<Self, Error> {
        let [byte, flags] = cursor.pair("in a move")?;
        let point = from_top(i64::from(byte % 16) - 1, (byte / 16).into(), RENJU_SIZE);
        if point.is_none() && byte != 0 {
            return Err(Error::malformed(format!("{byte:#04x} is not a point of the board")));
        }
        let has_label = flags & EXTENDED != 0 && cursor.pair("in a move")?[1] & BOARD_TEXT != 0;
        let mut text = |is_there| if is_there { cursor.text(sink) } else { Ok(String::new()) };
        let mut comment = text(flags & (COMMENT | OLD_COMMENT) != 0)?;
        if comment.contains(TITLE_END) {
            comment = comment.strip_prefix(TITLE_END).unwrap_or(&comment).replace(TITLE_END, "\n");
        }
        Ok(Self { point, flags, comment, label: text(has_label)? })
    }

    /// Adds the entry below `parent`, and returns the node that its children go below.
    fn add(self, record: &mut Record, parent: NodeId, is_first: bool) -> Result<NodeId, Error> {
        let Self { point, flags, comment, label } = self;
        if let Some(point) = point.filter(|_| !label.is_empty()) {
            record.put_note(parent, Note::Label(point, label.into()))?;
        }
        let is_root = is_first && point.is_none() && flags & HAS_SIBLING == 0;
        let node = if is_root || flags & NO_MOVE != 0 {
            parent
        } else {
            plain::append(record, parent, point.map_or(Move::Pass, Move::Stone))?
        };
        add_comment(record, node, &comment)?;
        for (flag, note) in [(MARK, Note::Bookmark), (START, Note::Start)] {
            if flags & flag != 0 {
                record.put_note(node, note)?;
            }
        }
        Ok(node)
    }
}

/// Comments that meet on one node follow one another, up to a length that RenLib can still show.
fn add_comment(record: &mut Record, node: NodeId, comment: &str) -> Result<(), Error> {
    const MAX_JOINED_BYTES: usize = 64 << 10;
    let joined = match record.comment(node) {
        _ if comment.is_empty() => return Ok(()),
        "" => comment.to_owned(),
        old if old.len() > MAX_JOINED_BYTES || old.split("\n\n").any(|c| c == comment) => {
            return Ok(());
        }
        old => format!("{old}\n\n{comment}"),
    };
    record.put_note(node, Note::Comment(joined.into()))
}

pub fn read(bytes: &[u8], sink: &mut Sink) -> Result<(), Error> {
    if !bytes.starts_with(&MAGIC[..MAGIC.len().min(bytes.len())]) {
        return Err(Error::malformed("a RenLib file starts with \"RenLib\"").at(Place::Byte(0)));
    }
    if bytes.len() < HEADER_BYTES {
        return Err(Error::truncated("in its header").at(Place::Byte(bytes.len())));
    }
    if bytes[MAGIC.len()] > VERSION[0] {
        return Err(Error::version(bytes[MAGIC.len()]).at(Place::Byte(MAGIC.len())));
    }
    let mut cursor =
        Cursor { bytes, offset: HEADER_BYTES, encoding: sink.encoding.unwrap_or(UTF_8) };
    let mut record = Record::new(RENJU_SIZE)?;
    // The nodes that are still owed a child, the next one last.
    let mut parents = vec![NodeId::ROOT];
    // RenLib saves a single position as a line whose last node isn't marked as a leaf.
    let mut is_position = true;
    while let Some(parent) = parents.pop() {
        let offset = cursor.offset;
        if offset == bytes.len() && is_position {
            break;
        }
        let mut add = || {
            let entry = Entry::read(&mut cursor, sink)?;
            parents.extend((entry.flags & HAS_SIBLING != 0).then_some(parent));
            let is_leaf = entry.flags & IS_LEAF != 0;
            let node = entry.add(&mut record, parent, offset == HEADER_BYTES)?;
            parents.extend((!is_leaf).then_some(node));
            is_position &= !is_leaf;
            Ok(())
        };
        add().map_err(|error: Error| error.at(Place::Byte(offset)))?;
    }
    if !bytes[cursor.offset..].iter().all(|byte| byte.is_ascii_whitespace() || *byte == 0) {
        let error = Error::malformed("the file goes on after the end of its tree");
        return Err(error.at(Place::Byte(cursor.offset)));
    }
    sink.game(Ok(record.check()?))
}

/// The tree that the games of one file are merged into.
pub struct Library(Record);

impl Default for Library {
    fn default() -> Self {
        Self(Record::new(RENJU_SIZE).expect("15 is a valid size"))
    }
}

impl Library {
    pub fn merge(&mut self, record: &Record) -> Result<(), Error> {
        require_renju_board(record, Format::RenLib)?;
        // Whatever can refuse the game does so before the tree changes.
        let mut alone = Self::default();
        alone.add(record)?;
        if self.0.capacity() == 1 && self.0.notes(NodeId::ROOT).is_empty() {
            *self = alone;
            return Ok(());
        }
        self.add(&alone.0)
    }

    fn add(&mut self, record: &Record) -> Result<(), Error> {
        let tree = &mut self.0;
        // Only the nodes of earlier games are shared, so that one record keeps its shape.
        let shared = tree.capacity();
        let mut path = Vec::new();
        for source in record.nodes() {
            path.truncate(record.depth(source));
            let mut node = path.last().copied().unwrap_or(NodeId::ROOT);
            for played in plain::moves_of(record, source, plain::usual_mover(tree, node))? {
                let mut earlier = tree.children(node).take_while(|child| child.index() < shared);
                let same = earlier.find(|&c| tree.played(c).is_some_and(|(_, at)| at == played));
                drop(earlier);
                node = same.map_or_else(|| plain::append(tree, node, played), Ok)?;
            }
            path.push(node);
            for note in record.notes(source) {
                match note {
                    Note::Comment(text) => add_comment(tree, node, text)?,
                    Note::Label(..) | Note::Bookmark | Note::Start => {
                        tree.put_note(node, note.clone())?
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    pub fn write(self, mut encode: impl FnMut(&str) -> Vec<u8>) -> Vec<u8> {
        let tree = &self.0;
        let mut bytes = [MAGIC, &VERSION].concat();
        bytes.resize(HEADER_BYTES, 0xff);
        let point_of = |node| tree.played(node).and_then(|(_, played)| played.point());
        let mut entry = |point, flags, comment: &str, label: &str| {
            write_entry(&mut bytes, point, flags, [comment, label].map(&mut encode));
        };
        // Labels on points without a move are entries of their own, after the moves.
        let loose_labels = |node| {
            let is_loose = |point| tree.children(node).all(|child| point_of(child) != Some(point));
            labels(tree, node).filter(|&(point, _)| is_loose(point)).collect::<Vec<_>>()
        };
        let mut open: Vec<Vec<(Point, &str)>> = Vec::new();
        for node in tree.nodes().map(Some).chain([None]) {
            for loose in open.drain(node.map_or(0, |node| tree.depth(node))..).rev() {
                for (index, &(point, label)) in loose.iter().enumerate() {
                    let more = if index + 1 < loose.len() { HAS_SIBLING } else { 0 };
                    entry(Some(point), NO_MOVE | IS_LEAF | more, "", label);
                }
            }
            let Some(node) = node else { break };
            let (point, loose, notes) = (point_of(node), loose_labels(node), tree.notes(node));
            let before_labels = open.last().is_some_and(|loose| !loose.is_empty());
            let flags = [
                (HAS_SIBLING, before_labels || tree.next_sibling(node).is_some()),
                (IS_LEAF, loose.is_empty() && tree.children(node).next().is_none()),
                (MARK, notes.contains(&Note::Bookmark)),
                (START, notes.contains(&Note::Start)),
            ];
            let flags = flags.iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag).sum();
            let label = (tree.parent(node))
                .and_then(|parent| labels(tree, parent).find(|&(at, _)| Some(at) == point));
            entry(point, flags, &titled(tree.comment(node)), label.map_or("", |(_, text)| text));
            open.push(loose);
        }
        bytes
    }
}

fn labels(tree: &Record, node: NodeId) -> impl Iterator<Item = (Point, &str)> {
    tree.notes(node).iter().filter_map(|note| match note {
        Note::Label(point, text) => Some((*point, &**text)),
        _ => None,
    })
}

/// A comment with its first line as the title.
fn titled(comment: &str) -> String {
    match comment.split_once('\n') {
        None => comment.to_owned(),
        Some(("", _)) => format!("{TITLE_END}{}", comment.replace('\n', "\r\n")),
        Some((title, body)) => format!("{title}{TITLE_END}{}", body.replace('\n', "\r\n")),
    }
}

fn write_entry(bytes: &mut Vec<u8>, point: Option<Point>, flags: u8, texts: [Vec<u8>; 2]) {
    let [comment, label] = &texts;
    let (x, y) = point.map(|point| to_top(point, RENJU_SIZE)).map_or((0, 0), |(x, y)| (x + 1, y));
    let flag = |text: &[u8], flag| if text.is_empty() { 0 } else { flag };
    bytes.extend([16 * y + x, flags | flag(comment, COMMENT) | flag(label, EXTENDED)]);
    if !label.is_empty() {
        bytes.extend([0, BOARD_TEXT]);
    }
    for text in texts.iter().filter(|text| !text.is_empty()) {
        bytes.extend(text);
        bytes.extend(&[0, 0][text.len() % 2..]);
    }
}
