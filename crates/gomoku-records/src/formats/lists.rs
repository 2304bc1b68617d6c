//! The formats that are a list of moves: Piskvork, Yixin, binary pos and move strings.

use ludens_gomoku::{Move, Point, parse_moves};

use super::{RENJU_SIZE, from_top, require_renju_board, to_top};
use crate::error::quote;
use crate::reader::Sink;
use crate::{Error, ErrorKind, Format, NodeId, Note, Place, Record, Tag, Winner, plain};

/// No move string of a legal length is this long.
const MAX_LINE_BYTES: usize = 16 << 10;
const POS_PASS: u8 = 0xf0;
/// What a Piskvork file has in place of a name that isn't known.
const NAMELESS: &str = "?";
/// Gomocup's result line starts with the index of one of these.
const PSQ_WINNERS: [Winner; 3] = [Winner::Draw, Winner::Black, Winner::White];

/// The lines that aren't blank, each with its place.
fn lines(text: &str) -> impl Iterator<Item = (Place, &str)> {
    let numbered = (1..).map(Place::Line).zip(text.lines());
    let split = numbered.flat_map(|(place, line)| line.split('\r').map(move |l| (place, l.trim())));
    split.filter(|(_, line)| !line.is_empty())
}

fn board(width: i64, height: i64) -> Result<Record, Error> {
    let size = u8::try_from(width).ok().filter(|_| width == height);
    let odd = || Error::malformed(format!("a board of {width}x{height} is not supported"));
    Record::new(size.ok_or_else(odd)?)
}

fn off_board(text: &str, size: u8) -> Error {
    Error::malformed(format!("{} is off the {size}x{size} board", quote(text)))
}

/// The main line's points, for a format without passes.
fn points(record: &Record, format: Format) -> Result<Vec<(Point, NodeId)>, Error> {
    let cause =
        || format!("a {format} file can't hold a pass, or stones that weren't played in turn");
    let line = plain::main_line(record)?.into_iter();
    let points: Option<_> = line.map(|(played, node)| Some((played.point()?, node))).collect();
    points.ok_or_else(|| Error::new(ErrorKind::Unfit, cause()))
}

pub fn read_moves(bytes: &[u8], sink: &mut Sink) -> Result<(), Error> {
    for (place, line) in lines(&sink.text(bytes, None)) {
        let game = if line.len() > MAX_LINE_BYTES {
            Err(Error::new(ErrorKind::TooLarge, "the line is longer than any game"))
        } else {
            parse_moves(line).map_err(Into::into).and_then(|moves| plain::record(sink.size, moves))
        };
        sink.game(game.map_err(|error| error.at(place)))?;
    }
    Ok(())
}

pub fn write_moves(record: &Record) -> Result<String, Error> {
    let moves = plain::main_line(record)?.into_iter().map(|(played, _)| played.to_string());
    Ok(moves.collect::<String>() + "\n")
}

pub fn read_pos(bytes: &[u8], sink: &mut Sink) -> Result<(), Error> {
    let (count, moves) = (usize::from(bytes[0]), &bytes[1..]);
    if moves.len() < count {
        let error = Error::truncated(format!("after {} of its {count} moves", moves.len()));
        return Err(error.at(Place::Byte(bytes.len())));
    }
    if moves.len() > count {
        let error = Error::malformed(format!("the file goes on after its {count} moves"));
        return Err(error.at(Place::Byte(count + 1)));
    }
    let (mut record, mut node) = (Record::new(RENJU_SIZE)?, NodeId::ROOT);
    for (place, &byte) in (1..).map(Place::Byte).zip(moves) {
        let (x, y) = (byte / RENJU_SIZE, byte % RENJU_SIZE);
        let played = match from_top(x.into(), y.into(), RENJU_SIZE) {
            Some(point) => Move::Stone(point),
            None if byte == POS_PASS => Move::Pass,
            None => return Err(off_board(&byte.to_string(), RENJU_SIZE).at(place)),
        };
        node = record.play(node, played).map_err(|error| error.at(place))?;
    }
    sink.game(Ok(record))
}

pub fn write_pos(record: &Record) -> Result<Vec<u8>, Error> {
    require_renju_board(record, Format::BinaryPos)?;
    let line = plain::main_line(record)?;
    let count = u8::try_from(line.len())
        .map_err(|_| Error::new(ErrorKind::Unfit, "a binary pos file holds at most 255 moves"))?;
    let byte = |point| {
        let (x, y) = to_top(point, RENJU_SIZE);
        x * RENJU_SIZE + y
    };
    let moves = line.iter().map(|(played, _)| played.point().map_or(POS_PASS, byte));
    Ok(std::iter::once(count).chain(moves).collect())
}

pub fn read_sav(bytes: &[u8], sink: &mut Sink) -> Result<(), Error> {
    let text = sink.text(bytes, None);
    let mut words =
        lines(&text).flat_map(|(at, line)| line.split_whitespace().map(move |w| (at, w)));
    let mut place = Place::Line(1);
    let mut number = |what: &str| {
        let (at, word) =
            words.next().ok_or_else(|| Error::truncated(format!("before {what}")).at(place))?;
        place = at;
        let wrong = || Error::malformed(format!("expected {what}, not {}", quote(word))).at(at);
        word.parse::<i64>().map(|number| (at, number)).map_err(|_| wrong())
    };
    let ((_, width), (at, height)) = (number("the board size")?, number("the board size")?);
    let mut record = board(width, height).map_err(|error| error.at(at))?;
    let (mut node, (at, count)) = (NodeId::ROOT, number("the number of moves")?);
    if count < 0 {
        return Err(Error::malformed("the number of moves is negative").at(at));
    }
    for index in 1..=count {
        let what = format!("move {index} of {count}");
        let ((_, y), (at, x), size) = (number(&what)?, number(&what)?, record.size());
        let point = from_top(x, y, size).ok_or_else(|| off_board(&format!("{y} {x}"), size));
        node = point.and_then(|point| record.play(node, point)).map_err(|error| error.at(at))?;
    }
    if let Some((at, _)) = words.next() {
        return Err(Error::malformed(format!("the file goes on after its {count} moves")).at(at));
    }
    sink.game(Ok(record))
}

pub fn write_sav(record: &Record) -> Result<String, Error> {
    let (points, size) = (points(record, Format::Sav)?, record.size());
    let mut text = format!("{size}\n{size}\n{}\n", points.len());
    for (x, y) in points.into_iter().map(|(point, _)| to_top(point, size)) {
        text += &format!("{y} {x}\n");
    }
    Ok(text)
}

/// Whether a line could be taken for a move or the status, and so isn't read as a name.
fn is_numeric(line: &str) -> bool {
    line.split(',').next().is_some_and(|first| first.trim().parse::<i64>().is_ok())
}

/// A name that would be read as something else is written in quotes.
fn needs_quotes(name: &str) -> bool {
    let bare = name.trim_matches('"');
    is_numeric(bare) || bare == NAMELESS
}

pub fn read_psq(bytes: &[u8], sink: &mut Sink) -> Result<(), Error> {
    let text = sink.text(bytes, None);
    let mut lines = lines(&text).peekable();
    let (at, header) = lines.next().unwrap_or((Place::Line(1), ""));
    let mut record = psq_board(header).map_err(|error| error.at(at))?;
    let mut node = NodeId::ROOT;
    while let Some((at, line)) = lines.next_if(|(_, line)| is_numeric(line) && line.contains(',')) {
        let is_unended = lines.peek().is_none() && !text.ends_with(['\n', '\r']);
        node = psq_move(&mut record, node, line, is_unended).map_err(|error| error.at(at))?;
    }
    for tag in [Tag::Black, Tag::White] {
        let Some((_, name)) = lines.next_if(|(_, line)| !is_numeric(line)) else { break };
        let quoted = name.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
        if name != NAMELESS {
            record.set_tag(tag, quoted.filter(|name| needs_quotes(name)).unwrap_or(name));
        }
    }
    let result = lines.nth(1).and_then(|(_, line)| line.split(',').next()?.parse::<usize>().ok());
    if let Some(winner) = result.and_then(|result| PSQ_WINNERS.get(result)) {
        record.set_tag(Tag::Result, winner.result());
    }
    sink.game(Ok(record))
}

fn psq_board(header: &str) -> Result<Record, Error> {
    let read = || {
        let lower = header.to_ascii_lowercase();
        let (width, height) =
            lower.strip_prefix("piskvorky")?.split_once(',')?.0.split_once('x')?;
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    };
    let wrong =
        || format!("expected a line like \"Piskvorky 20x20, 11:11, 0\", not {}", quote(header));
    let (width, height) = read().ok_or_else(|| Error::malformed(wrong()))?;
    board(width, height)
}

fn psq_move(
    record: &mut Record,
    node: NodeId,
    line: &str,
    is_unended: bool,
) -> Result<NodeId, Error> {
    let fields: Option<Vec<i32>> = line.splitn(4, ',').map(|f| f.trim().parse().ok()).collect();
    let (x, y, ms) = match fields.as_deref() {
        Some(&[x, y, ms]) => (x, y, ms),
        _ if is_unended => return Err(Error::truncated("in a move")),
        Some(&[x, y]) => (x, y, 0),
        _ => return Err(Error::malformed(format!("expected x,y,time, not {}", quote(line)))),
    };
    let point = from_top(i64::from(x) - 1, i64::from(y) - 1, record.size());
    let node = record.play(node, point.ok_or_else(|| off_board(line, record.size()))?)?;
    if ms > 0 {
        record.put_note(node, Note::ThinkingMs(ms as u64))?;
    }
    Ok(node)
}

pub fn write_psq(record: &Record) -> Result<String, Error> {
    let size = record.size();
    let mut text = format!("Piskvorky {size}x{size}, 11:11, 0\r\n");
    for (point, node) in points(record, Format::Psq)? {
        let ms = record.notes(node).iter().find_map(|note| match note {
            Note::ThinkingMs(ms) => Some(i32::try_from(*ms).unwrap_or(i32::MAX)),
            _ => None,
        });
        let (x, y) = to_top(point, size);
        text += &format!("{},{},{}\r\n", x + 1, y + 1, ms.unwrap_or(0));
    }
    for tag in [Tag::Black, Tag::White] {
        text += &match record.tag(tag) {
            Some(name) if needs_quotes(name) => format!("\"{name}\"\r\n"),
            name => format!("{}\r\n", name.unwrap_or(NAMELESS)),
        };
    }
    text += "-1\r\n";
    let winner = record.tag(Tag::Result).and_then(Winner::of_result);
    if let Some(result) = PSQ_WINNERS.iter().position(|&known| Some(known) == winner) {
        text += &format!("{result},Ludens\r\n");
    }
    Ok(text)
}
