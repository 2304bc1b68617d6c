//! Our JSON. Nodes are a flat list, so that no tree is too deep for a JSON parser.

use std::borrow::Cow;
use std::collections::BTreeMap;

use encoding_rs::UTF_8;
use ludens_gomoku::{Color, Game, Move, Rule};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::error::quote;
use crate::reader::{LineCounter, Sink};
use crate::{Error, ErrorKind, NodeId, Note, Place, Record, Tag, Warning};

const FORMAT: &str = "ludens-gomoku-records";
const SAVED_GAME: &str = "ludens-gomoku-game";
const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(expecting = "an object with a format and a version")]
struct File<'a> {
    format: String,
    version: u32,
    /// Left unread, so that a newer file is refused for its version and not for its games.
    #[serde(borrow)]
    games: Option<&'a RawValue>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a game")]
struct Tree<Nodes> {
    size: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<Rule>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tags: BTreeMap<Tag, String>,
    nodes: Nodes,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a node", deny_unknown_fields)]
struct Node<'a> {
    /// Left out where it is the node before.
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    black: Option<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    white: Option<Move>,
    #[serde(default, skip_serializing_if = "<[Note]>::is_empty")]
    notes: Cow<'a, [Note]>,
}

fn json_error(cause: serde_json::Error) -> Error {
    let text = cause.to_string();
    // The place is reported apart, and within the whole file.
    let what = text.rsplit_once(" at line ").map_or(&*text, |(what, _)| what);
    match cause.is_eof() {
        true => Error::truncated("inside its JSON"),
        false => Error::malformed(format!("{what:.200}")),
    }
}

pub fn read(bytes: &[u8], sink: &mut Sink) -> Result<(), Error> {
    sink.encoding = Some(UTF_8);
    let text = sink.text(bytes, None);
    let file: File = serde_json::from_str(&text).map_err(|cause| {
        let place = Place::Line(cause.line());
        json_error(cause).at(place)
    })?;
    if file.format == SAVED_GAME {
        let game = Game::from_json(&text)?;
        if !game.undone().is_empty() {
            sink.warn(Warning::UndoneMoves);
        }
        return sink.game(Ok(Record::from(&game)));
    }
    if file.format != FORMAT {
        let cause = format!("its format is {}, not {FORMAT:?}", quote(&file.format));
        return Err(Error::new(ErrorKind::Format, cause));
    }
    if file.version != VERSION {
        return Err(Error::version(file.version));
    }
    let mut lines = LineCounter::new(text.as_bytes());
    let place = |part: &RawValue| Place::Byte(part.get().as_ptr().addr() - text.as_ptr().addr());
    let games = file.games.ok_or_else(|| Error::malformed("missing field `games`"))?;
    let games: Vec<&RawValue> = serde_json::from_str(games.get())
        .map_err(|cause| lines.locate(json_error(cause).at(place(games))))?;
    for game in games {
        let record = read_game(game, place).map_err(|error| lines.locate(error.at(place(game))));
        sink.game(record)?;
    }
    Ok(())
}

fn read_game(game: &RawValue, place: impl Fn(&RawValue) -> Place) -> Result<Record, Error> {
    let tree: Tree<Vec<&RawValue>> = serde_json::from_str(game.get()).map_err(json_error)?;
    let mut record = Record::new(tree.size)?;
    record.set_rule(tree.rule);
    tree.tags.iter().for_each(|(&tag, value)| record.set_tag(tag, value));
    for (index, node) in tree.nodes.into_iter().enumerate() {
        add_node(&mut record, index, node).map_err(|error| error.at(place(node)))?;
    }
    record.check()
}

fn add_node(record: &mut Record, index: usize, node: &RawValue) -> Result<(), Error> {
    let Node { parent, black, white, notes } =
        serde_json::from_str(node.get()).map_err(json_error)?;
    let wrong = |what| Err(Error::malformed(format!("node {index} {what}")));
    let played = black.map(|at| (Color::Black, at)).or(white.map(|at| (Color::White, at)));
    let node = match parent.or(index.checked_sub(1)) {
        None if played.is_some() => return wrong("is the root, and can't have a move"),
        None => NodeId::ROOT,
        Some(parent) if parent >= index => return wrong("comes before its parent"),
        Some(_) if black.is_some() && white.is_some() => return wrong("has two moves"),
        Some(parent) => record.append(NodeId(parent as u32), played)?,
    };
    notes.into_owned().into_iter().try_for_each(|note| record.put_note(node, note))
}

pub fn write_game(record: &Record, is_first: bool) -> Vec<u8> {
    let node = |(index, (node, parent)): (usize, (NodeId, usize))| {
        let by = |color| record.played(node).filter(|turn| turn.0 == color).map(|turn| turn.1);
        Node {
            parent: Some(parent).filter(|parent| parent + 1 < index),
            black: by(Color::Black),
            white: by(Color::White),
            notes: record.notes(node).into(),
        }
    };
    let tree = Tree {
        size: record.size(),
        rule: record.stated_rule(),
        tags: record.tags().map(|(tag, value)| (tag, value.into())).collect(),
        nodes: record.flattened().enumerate().map(node).collect::<Vec<_>>(),
    };
    let mut bytes = if is_first { b"\n".to_vec() } else { b",\n".to_vec() };
    serde_json::to_writer(&mut bytes, &tree).expect("a record is plain data");
    bytes
}

pub fn wrap(games: &[u8]) -> Vec<u8> {
    let head = format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\"games\":[");
    [head.as_bytes(), games, b"\n]}\n"].concat()
}
