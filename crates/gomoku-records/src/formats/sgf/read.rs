use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use ludens_gomoku::{Color, Move, Point};

use super::lexer::{Lexer, Token, declared_encoding, find_game, starts_root, unescape};
use super::{AT_MS, EVALUATION, START, STONES, SYMBOLS, THINKING_MS};
use crate::error::quote;
use crate::formats::from_top;
use crate::reader::{LineCounter, Sink, encoding};
use crate::tag::TAGS;
use crate::{Error, ErrorKind, MAX_DEPTH, NodeId, Note, Place, Record, Tag};

/// Far more than a node of the largest board has a use for.
const MAX_VALUES: usize = 10_000;

pub fn read(bytes: &[u8], sink: &mut Sink) -> Result<(), Error> {
    let (mut bytes, mut chosen) = (bytes, sink.encoding);
    // UTF-16 can't be split into tokens as bytes.
    let is_wide = chosen.is_some_and(|encoding| !encoding.is_ascii_compatible());
    let decoded;
    if is_wide || Encoding::for_bom(bytes).is_some() {
        decoded = sink.text(bytes, None);
        (bytes, chosen) = (decoded.as_bytes(), Some(UTF_8));
    }
    let mut lines = LineCounter::new(bytes);
    let (mut offset, mut next_root) = (0, 0);
    loop {
        let start = find_game(bytes, offset);
        let between = &bytes[offset..start.unwrap_or(bytes.len())];
        if let Some(at) = between.windows(3).position(|text| matches!(text, b";B[" | b";W[")) {
            let error = Error::malformed("these moves stand outside any game's parentheses");
            sink.game(Err(lines.locate(error.at(Place::Byte(offset + at)))))?;
        }
        let Some(start) = start else { return Ok(()) };
        if next_root <= start {
            let later = (start + 1..bytes.len()).find(|&at| starts_root(bytes, at));
            next_root = later.unwrap_or(bytes.len());
        }
        let declared = || declared_encoding(&bytes[start..next_root]).map(encoding);
        let encoding = chosen.map(Ok).or_else(declared).unwrap_or(Ok(UTF_8));
        let used = encoding.as_ref().map_or(UTF_8, |encoding| encoding.output_encoding());
        let mut lexer = Lexer { bytes, offset: start, encoding: used };
        let game = encoding.and_then(|_| parse(&mut lexer, sink));
        offset = match game {
            Ok(_) => lexer.offset,
            Err(_) => skip(Lexer { bytes: &bytes[..next_root], offset: start, encoding: used }),
        };
        sink.game(game.map_err(|error| lines.locate(error.at(Place::Byte(start)))))?;
    }
}

/// Where a bad game ends.
fn skip(mut lexer: Lexer) -> usize {
    let mut depth = 0;
    while let Ok((_, token)) = lexer.next() {
        match token {
            Token::Open => depth += 1,
            Token::Close if depth == 1 => return lexer.offset,
            Token::Close => depth -= 1,
            _ => {}
        }
    }
    lexer.bytes.len()
}

struct Property<'a> {
    offset: usize,
    name: Cow<'a, str>,
    values: Vec<Cow<'a, str>>,
}

fn parse(lexer: &mut Lexer, sink: &mut Sink) -> Result<Record, Error> {
    let mut tree = Tree { record: Record::new(sink.size)?, node: NodeId::ROOT, at_root: true };
    // Where each open variation began, and the properties of the node being read.
    let (mut forks, mut properties, mut values) = (Vec::new(), Vec::<Property>::new(), 0);
    loop {
        let (offset, token) = lexer.next()?;
        let fail = |error: Error| Err(error.at(Place::Byte(offset)));
        values += 1;
        if matches!(token, Token::Open | Token::Close | Token::Node) {
            tree.add_node(&properties)?;
            properties.clear();
            values = 0;
        }
        match token {
            Token::Open if !forks.is_empty() && starts_root(lexer.bytes, offset) => {
                let cause = "the next game starts before this one's last \")\"";
                return fail(Error::new(ErrorKind::Truncated, cause));
            }
            Token::Open if forks.len() > MAX_DEPTH => {
                let cause = format!("variations are nested more than {MAX_DEPTH} deep");
                return fail(Error::new(ErrorKind::TooLarge, cause));
            }
            Token::Open => {
                tree.at_root &= forks.is_empty();
                forks.push(tree.node);
            }
            Token::Close if forks.len() == 1 => return tree.record.check(),
            Token::Close => tree.node = forks.pop().unwrap_or_default(),
            Token::Node => {}
            _ if values > MAX_VALUES => {
                let cause = format!("a node has more than {MAX_VALUES} values");
                return fail(Error::new(ErrorKind::TooLarge, cause));
            }
            Token::Name(name) => {
                let name = identifier(name);
                // Some programs leave out the semicolons between moves.
                let is_move = |name: &str| mover(name).is_some();
                if is_move(&name) && properties.iter().any(|other| is_move(&other.name)) {
                    tree.add_node(&properties)?;
                    properties.clear();
                }
                properties.push(Property { offset, name, values: Vec::new() });
            }
            Token::Value(value) => match properties.last_mut() {
                Some(property) => property.values.push(match sink.string(value, lexer.encoding) {
                    text if text.contains('\\') => unescape(&text).into(),
                    text => text,
                }),
                None => return fail(Error::malformed("a value has no property name before it")),
            },
            Token::Stray(byte) => {
                let byte = byte.escape_ascii();
                return fail(Error::malformed(format!("\"{byte}\" stands outside any value")));
            }
        }
    }
}

/// Old files spell `AB` as `AddBlack`, and typed ones as `ab`.
fn identifier(name: &[u8]) -> Cow<'_, str> {
    let name = String::from_utf8_lossy(name);
    match name.chars().filter(char::is_ascii_uppercase).count() {
        capitals if capitals == name.len() => name,
        0 => name.to_ascii_uppercase().into(),
        _ => name.chars().filter(char::is_ascii_uppercase).collect(),
    }
}

fn mover(name: &str) -> Option<Color> {
    match name {
        "B" => Some(Color::Black),
        "W" => Some(Color::White),
        _ => None,
    }
}

struct Tree {
    record: Record,
    node: NodeId,
    /// Whether the next properties belong to the root.
    at_root: bool,
}

impl Tree {
    fn add_node(&mut self, properties: &[Property]) -> Result<(), Error> {
        if properties.is_empty() {
            return Ok(());
        }
        if let Some(bare) = properties.iter().find(|property| property.values.is_empty()) {
            let error = Error::malformed(format!("{} has no value", quote(&bare.name)));
            return Err(error.at(Place::Byte(bare.offset)));
        }
        let place = |property: &Property| Place::Byte(property.offset);
        let played = properties.iter().position(|property| mover(&property.name).is_some());
        let mut rest = properties;
        if std::mem::take(&mut self.at_root) {
            if let Some(size) = properties.iter().find(|property| property.name == "SZ") {
                self.record = board(&size.values[0]).map_err(|error| error.at(place(size)))?;
            }
            let root;
            (root, rest) = properties.split_at(played.unwrap_or(properties.len()));
            self.add_properties(root)?;
        }
        let Some(first) = rest.first() else { return Ok(()) };
        let played = played.map(|index| &properties[index]);
        let mut append = || {
            let turn = played.map(|property| self.turn(property)).transpose()?.flatten();
            self.record.append(self.node, turn)
        };
        self.node = append().map_err(|error| error.at(place(played.unwrap_or(first))))?;
        self.add_properties(rest)
    }

    fn turn(&self, property: &Property) -> Result<Option<(Color, Move)>, Error> {
        let played = match &property.values[..] {
            [value] if value.trim().is_empty() => Move::Pass,
            [value] if value == "tt" && self.record.size() < 20 => Move::Pass,
            [value] => Move::Stone(self.point(value)?),
            _ => return Err(Error::malformed("a move has more than one point")),
        };
        Ok(mover(&property.name).map(|color| (color, played)))
    }

    fn add_properties(&mut self, properties: &[Property]) -> Result<(), Error> {
        let comments = properties.iter().filter(|property| property.name == "C");
        let comment: Vec<&str> = comments.flat_map(|c| &c.values).map(|text| &**text).collect();
        self.note(Note::Comment(comment.join("\n").into()))?;
        properties.iter().try_for_each(|property| {
            self.add_property(property).map_err(|error| error.at(Place::Byte(property.offset)))
        })
    }

    fn add_property(&mut self, Property { name, values, .. }: &Property) -> Result<(), Error> {
        let (name, value) = (&**name, values[0].trim());
        let wrong = || Error::malformed(format!("{name} can't be {}", quote(value)));
        match name {
            "B" | "W" | "C" | "FF" | "CA" | "SZ" => Ok(()),
            // 4 is gomoku's number, but real files also have those of go and nine men's morris.
            "GM" if ["1", "4", "5", ""].contains(&value) => Ok(()),
            "GM" => Err(Error::malformed(format!("GM is {}, and gomoku's is 4", quote(value)))),
            "PL" => self.note(Note::ToMove(match value {
                "B" | "b" | "1" => Color::Black,
                "W" | "w" | "2" => Color::White,
                _ => return Err(wrong()),
            })),
            "LB" => values.iter().try_for_each(|value| {
                let (point, text) = value.split_once(':').unwrap_or((value, ""));
                self.note(Note::Label(self.point(point)?, text.into()))
            }),
            "HO" => self.note(Note::Bookmark),
            START => self.note(Note::Start),
            AT_MS => self.note(Note::AtMs(value.parse().map_err(|_| wrong())?)),
            THINKING_MS => self.note(Note::ThinkingMs(value.parse().map_err(|_| wrong())?)),
            EVALUATION => self.note(Note::Evaluation(value.parse().map_err(|_| wrong())?)),
            _ => self.add_other(name, values),
        }
    }

    fn add_other(&mut self, name: &str, values: &[Cow<str>]) -> Result<(), Error> {
        if let Some(&(_, stone)) = STONES.iter().find(|(known, _)| *known == name) {
            return self.note_points(values, |point| Note::Stone(point, stone));
        }
        if let Some(&(_, symbol)) = SYMBOLS.iter().find(|(known, _)| *known == name) {
            return self.note_points(values, |point| Note::Mark(point, symbol));
        }
        let record = &mut self.record;
        match TAGS.iter().find(|(.., known)| *known == name).filter(|_| values.len() == 1) {
            Some((Tag::OpeningRule, ..)) if record.rules_text().is_none() => {
                record.set_rules_text(&values[0]);
            }
            Some(&(tag, ..)) if tag != Tag::OpeningRule && record.tag(tag).is_none() => {
                record.set_tag(tag, &values[0]);
            }
            _ => {
                let values = values.iter().map(|value| value.to_string()).collect();
                self.note(Note::Property(Box::new((name.to_owned(), values))))?;
            }
        }
        Ok(())
    }

    /// Notes each point of a list, in which `aa:cc` is a rectangle.
    fn note_points(
        &mut self,
        values: &[Cow<str>],
        note: impl Fn(Point) -> Note,
    ) -> Result<(), Error> {
        for value in values.iter().filter(|value| !value.trim().is_empty()) {
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let (from, to) = (self.point(from)?, self.point(to)?);
            let span = |a: u8, b: u8| a.min(b)..=a.max(b);
            for x in span(from.column(), to.column()) {
                for point in span(from.row(), to.row()).filter_map(|y| Point::new(x, y)) {
                    self.note(note(point))?;
                }
            }
        }
        Ok(())
    }

    fn note(&mut self, note: Note) -> Result<(), Error> {
        self.record.put_note(self.node, note)
    }

    fn point(&self, value: &str) -> Result<Point, Error> {
        let size = self.record.size();
        let index = |letter: u8| i64::from(letter.to_ascii_lowercase()) - i64::from(b'a');
        let point = match *value.trim().as_bytes() {
            [x, y] => from_top(index(x), index(y), size),
            _ => None,
        };
        point.ok_or_else(|| {
            Error::malformed(format!("{} is not a point of the {size}x{size} board", quote(value)))
        })
    }
}

fn board(size: &str) -> Result<Record, Error> {
    let (width, height) = size.split_once(':').unwrap_or((size, size));
    let side = width.trim().parse().ok().filter(|_| width.trim() == height.trim());
    let odd = || Error::malformed(format!("a board of size {} is not supported", quote(size)));
    Record::new(side.ok_or_else(odd)?)
}
