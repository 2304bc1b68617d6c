//! RenjuNet's `.rif`: XML with tables of players, tournaments and rules, and games that cite them.

use std::collections::{HashMap, HashSet};

use ludens_gomoku::{Rule, parse_moves};
use quick_xml::XmlVersion;
use quick_xml::escape::{escape, resolve_xml_entity};
use quick_xml::events::{BytesStart, Event};

use super::{RENJU_SIZE, require_renju_board};
use crate::error::quote;
use crate::reader::{LineCounter, Sink, encoding};
use crate::{Error, ErrorKind, Format, NodeId, Note, Place, Record, Tag, Winner, plain};

/// The format itself nests four deep.
const MAX_NESTING: usize = 64;
/// The attributes of a game that are a tag as they stand.
const PLAIN_TAGS: [(&str, Tag); 5] = [
    ("round", Tag::Round),
    ("btime", Tag::BlackTime),
    ("wtime", Tag::WhiteTime),
    ("alt", Tag::Offers),
    ("swap", Tag::Swaps),
];
const TABLES: [(&str, &str); 5] = [
    ("cities", "city"),
    ("rules", "rule"),
    ("openings", "opening"),
    ("players", "player"),
    ("tournaments", "tournament"),
];
/// The `category` of a rule without forbidden moves.
const GOMOKU: &str = "2";

#[derive(Default)]
struct Attributes(Vec<(String, String)>);

impl Attributes {
    fn of(element: &BytesStart) -> Result<Self, Error> {
        let read = element.attributes().map(|attribute| {
            let attribute = attribute.map_err(Error::malformed)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            Ok((attribute.key.as_ref().to_lowercase(), value.map_err(Error::malformed)?.into()))
        });
        read.take(64).collect::<Result<_, _>>().map(Self)
    }

    fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value.trim())
    }
}

struct Game {
    offset: usize,
    attributes: Result<Attributes, Error>,
    moves: String,
    info: String,
}

/// A file as it stands. Its tables may come after the games that cite them.
#[derive(Default)]
struct Database {
    rows: HashMap<(&'static str, String), Attributes>,
    games: Vec<Game>,
}

pub fn read(bytes: &[u8], sink: &mut Sink) -> Result<(), Error> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let declared = match quick_xml::Reader::from_str(head.trim_start()).read_event() {
        Ok(Event::Decl(declaration)) if sink.encoding.is_none() => {
            let label = declaration.encoding().and_then(Result::ok);
            label.map(|label| encoding(label.as_bytes())).transpose()?
        }
        _ => None,
    };
    let text = sink.text(bytes, declared.map(|encoding| encoding.output_encoding()));
    let (mut database, mut lines) = (Database::default(), LineCounter::new(text.as_bytes()));
    let outcome = database.parse(&text);
    for game in std::mem::take(&mut database.games) {
        let place = Place::Byte(game.offset);
        sink.game(database.record(game).map_err(|error| lines.locate(error.at(place))))?;
    }
    outcome.map_err(|error| lines.locate(error))
}

impl Database {
    fn parse(&mut self, text: &str) -> Result<(), Error> {
        let mut xml = quick_xml::Reader::from_str(text);
        xml.config_mut().expand_empty_elements = true;
        xml.config_mut().allow_dangling_amp = true;
        let (mut open, mut game) = (Vec::<String>::new(), None::<Game>);
        loop {
            let offset = xml.buffer_position() as usize;
            let fail = |error: Error| Err(error.at(Place::Byte(offset)));
            let content = match xml.read_event() {
                Ok(Event::Start(_)) if open.len() == MAX_NESTING => {
                    let cause = format!("elements are nested more than {MAX_NESTING} deep");
                    return fail(Error::new(ErrorKind::TooLarge, cause));
                }
                Ok(Event::Start(element)) => {
                    let name = element.name().as_ref().to_lowercase();
                    if name == "game" {
                        let (moves, info) = Default::default();
                        game = Some(Game {
                            offset,
                            attributes: Attributes::of(&element),
                            moves,
                            info,
                        });
                    } else if let Some(&(_, table)) = TABLES.iter().find(|(_, row)| *row == name) {
                        // A damaged row costs its games a name, and nothing more.
                        let row = Attributes::of(&element).unwrap_or_default();
                        self.rows.insert((table, row.get("id").into()), row);
                    }
                    open.push(name);
                    continue;
                }
                Ok(Event::End(_)) => {
                    if open.pop().is_some_and(|name| name == "game") {
                        self.games.extend(game.take());
                    }
                    continue;
                }
                Ok(Event::Text(text)) => text.xml10_content(),
                Ok(Event::CData(text)) => text.xml10_content(),
                Ok(Event::GeneralRef(entity)) => {
                    let name = entity.xml10_content();
                    let known = entity.resolve_char_ref().ok().flatten().map(String::from);
                    let known = known.or_else(|| resolve_xml_entity(&name).map(String::from));
                    known.unwrap_or_else(|| format!("&{name};")).into()
                }
                Ok(Event::Eof) => {
                    let Some(name) = open.last() else { return Ok(()) };
                    return fail(Error::truncated(format!("inside the element {}", quote(name))));
                }
                Ok(_) => continue,
                Err(quick_xml::Error::Syntax(cause)) => {
                    return fail(Error::truncated(format!("or damaged: {cause}")));
                }
                Err(cause) => return fail(Error::malformed(format!("bad XML: {cause:.200}"))),
            };
            match (&mut game, open.last().map(String::as_str)) {
                (Some(game), Some("move")) => game.moves += &content,
                (Some(game), Some("info")) => game.info += &content,
                _ => {}
            }
        }
    }

    fn record(&self, Game { attributes, moves, info, .. }: Game) -> Result<Record, Error> {
        let game = attributes?;
        let mut record = plain::record(RENJU_SIZE, parse_moves(&moves)?)?;
        record.put_note(NodeId::ROOT, Note::Comment(info.into()))?;
        let row = |table, id: &str| self.rows.get(&(table, id.into())).filter(|_| !id.is_empty());
        for (name, tag) in PLAIN_TAGS.into_iter().chain([("id", Tag::Number)]) {
            record.set_tag(tag, game.get(name));
        }
        for (name, tag) in [("black", Tag::Black), ("white", Tag::White)] {
            let full = |row: &Attributes| format!("{} {}", row.get("name"), row.get("surname"));
            record.set_tag(tag, &row("player", game.get(name)).map_or(game.get(name).into(), full));
        }
        let opening = row("opening", game.get("opening")).map(|row| row.get("abbr"));
        record.set_tag(Tag::Opening, opening.unwrap_or(game.get("opening")));
        if let Some(rule) = row("rule", game.get("rule")) {
            record.set_rules_text(rule.get("name"));
            let usual = if rule.get("category") == GOMOKU { Rule::Standard } else { Rule::Renju };
            record.set_rule(record.stated_rule().unwrap_or(usual));
        }
        if let Some(event) = row("tournament", game.get("tournament")) {
            let date =
                Some(event.get("start")).filter(|day| !day.is_empty() && !day.starts_with("0000"));
            record.set_tag(Tag::Event, event.get("name"));
            record.set_tag(Tag::Date, date.unwrap_or(event.get("year")));
            record
                .set_tag(Tag::Place, row("city", event.get("city")).map_or("", |c| c.get("name")));
        }
        let winner = match game.get("bresult") {
            "" => return Ok(record),
            "1" | "1.0" => Winner::Black,
            "0" | "0.0" => Winner::White,
            "0.5" => Winner::Draw,
            other => {
                return Err(Error::malformed(format!(
                    "bresult is 1, 0.5 or 0, not {}",
                    quote(other)
                )));
            }
        };
        record.set_tag(Tag::Result, winner.result());
        Ok(record)
    }
}

/// The tables of a file that is being written.
#[derive(Default)]
pub struct Tables {
    /// For each of [`TABLES`], the id of each row's attributes.
    rows: [HashMap<String, usize>; TABLES.len()],
    game_ids: HashSet<String>,
    last_game_id: usize,
}

fn attributes<'a>(pairs: impl IntoIterator<Item = (&'a str, Option<&'a str>)>) -> String {
    let present = pairs.into_iter().filter_map(|(name, value)| Some((name, value?)));
    present.map(|(name, value)| format!(" {name}=\"{}\"", escape(value))).collect()
}

impl Tables {
    /// The id of the row with these attributes, unless it has none.
    fn cite(&mut self, row: &str, pairs: &[(&str, Option<&str>)]) -> Option<String> {
        let rows = &mut self.rows[TABLES.iter().position(|&(_, name)| name == row)?];
        let (text, next) = (attributes(pairs.iter().copied()), rows.len() + 1);
        (!text.is_empty()).then(|| rows.entry(text).or_insert(next).to_string())
    }

    pub fn write_game(&mut self, record: &Record) -> Result<String, Error> {
        require_renju_board(record, Format::Rif)?;
        let line = plain::main_line(record)?;
        let moves: Vec<_> = line.iter().map(|(played, _)| played.to_string()).collect();
        let mut id = record.tag(Tag::Number).map(String::from);
        while !id.as_ref().is_some_and(|id| self.game_ids.insert(id.clone())) {
            self.last_game_id += 1;
            id = Some(self.last_game_id.to_string());
        }
        let [black, white] = [Tag::Black, Tag::White].map(|tag| {
            let full = record.tag(tag)?;
            let split = full.rsplit_once(' ').filter(|(name, _)| name.trim_end() == *name);
            let (name, surname) = split.unwrap_or(("", full));
            self.cite("player", &[("name", Some(name)), ("surname", Some(surname))])
        });
        let (day, city) = (record.day(), self.cite("city", &[("name", record.tag(Tag::Place))]));
        let event = [
            ("name", record.tag(Tag::Event)),
            ("city", city.as_deref()),
            ("year", day.as_ref().map(|day| &day[..4])),
            ("start", day.as_deref()),
        ];
        let event = self.cite("tournament", &event);
        let category = if record.rule() == Rule::Renju { "1" } else { GOMOKU };
        let rule = (record.rules_text()).and_then(|name| {
            self.cite("rule", &[("name", Some(&name)), ("category", Some(category))])
        });
        let opening = self.cite("opening", &[("abbr", record.tag(Tag::Opening))]);
        let result =
            record.tag(Tag::Result).and_then(Winner::of_result).map(|winner| match winner {
                Winner::Black => "1",
                Winner::White => "0",
                Winner::Draw => "0.5",
            });
        let cited = [
            ("id", id.as_deref()),
            ("tournament", event.as_deref()),
            ("rule", rule.as_deref()),
            ("black", black.as_deref()),
            ("white", white.as_deref()),
            ("bresult", result),
            ("opening", opening.as_deref()),
        ];
        let plain = PLAIN_TAGS.map(|(name, tag)| (name, record.tag(tag)));
        let info = match record.comment(NodeId::ROOT) {
            "" => String::new(),
            comment => format!("<info>{}</info>\n", escape(comment)),
        };
        let (attributes, moves) = (attributes(cited.into_iter().chain(plain)), moves.join(" "));
        Ok(format!("<game{attributes}>\n<move>{moves}</move>\n{info}</game>\n"))
    }

    pub fn wrap(&self, games: &[u8]) -> Vec<u8> {
        let mut head =
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<database version=\"1.0\">\n".to_owned();
        for ((table, row), rows) in TABLES.iter().zip(&self.rows) {
            let mut rows: Vec<_> = rows.iter().map(|(attributes, id)| (id, attributes)).collect();
            rows.sort();
            let rows =
                rows.iter().map(|(id, attributes)| format!("<{row} id=\"{id}\"{attributes} />\n"));
            head += &format!("<{table}>\n{}</{table}>\n", rows.collect::<String>());
        }
        [head.as_bytes(), b"<games>\n", games, b"</games>\n</database>\n"].concat()
    }
}
