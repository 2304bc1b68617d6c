use std::collections::BTreeSet;
use std::fmt;

use encoding_rs::{Encoding, UTF_8};
use ludens_gomoku::Color;

use crate::formats::{binary, json, lists, renlib, rif, sgf};
use crate::{Error, Format, NodeId, Note, Record, Tag, Winner, reader};

/// Something that a format couldn't hold. `Display` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Loss {
    /// Every game but the first.
    OtherGames,
    /// The games became one tree.
    SeparateGames,
    /// Every line but the main one.
    Variations,
    /// Set-up stones became moves, and moves out of turn got passes between them.
    SetUp,
    /// Comments.
    Comments,
    /// Shapes on points.
    Marks,
    /// Text on points.
    Labels,
    /// Bookmarks, and the node to open at.
    Bookmarks,
    /// When moves were made, or how long they took.
    Times,
    /// The engine's evaluations.
    Evaluations,
    /// SGF properties that were kept without being understood.
    Properties,
    /// The rule.
    Rule,
    /// A board size other than 15.
    Size,
    /// A detail of the game, or a part of it.
    Tag(Tag),
    /// Characters that the chosen encoding lacks.
    Characters,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OtherGames => "every game but the first",
            Self::SeparateGames => "the separate games (they become one tree)",
            Self::Variations => "variations",
            Self::SetUp => "set-up stones and moves out of turn (they become moves and passes)",
            Self::Comments => "comments",
            Self::Marks => "marks",
            Self::Labels => "labels",
            Self::Bookmarks => "bookmarks",
            Self::Times => "move times",
            Self::Evaluations => "evaluations",
            Self::Properties => "other SGF properties",
            Self::Rule => "the rule",
            Self::Size => "the board size",
            Self::Tag(Tag::Black) => "black's name",
            Self::Tag(Tag::White) => "white's name",
            Self::Tag(tag) => return write!(f, "the {}", tag.name().replace('_', " ")),
            Self::Characters => "characters that the encoding lacks",
        })
    }
}

/// A finished file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// Its content.
    pub bytes: Vec<u8>,
    /// What the records had and the file hasn't.
    pub losses: Vec<Loss>,
}

/// Writes games into one file.
pub struct Writer {
    format: Format,
    encoding: &'static Encoding,
    games: usize,
    bytes: Vec<u8>,
    losses: BTreeSet<Loss>,
    library: renlib::Library,
    tables: rif::Tables,
}

impl Writer {
    /// An empty file of this format. Its text is UTF-8.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            encoding: UTF_8,
            games: 0,
            bytes: Vec::new(),
            losses: BTreeSet::new(),
            library: renlib::Library::default(),
            tables: rif::Tables::default(),
        }
    }

    /// Encodes the text of RenLib and Piskvork files by a label such as `gbk`, since their
    /// programs expect the system's code page. The other formats stay UTF-8.
    pub fn with_encoding(self, label: &str) -> Result<Self, Error> {
        Ok(Self { encoding: reader::encoding(label.as_bytes())?.output_encoding(), ..self })
    }

    /// Adds a game. One that the format can't hold at all is refused, and changes nothing.
    pub fn push(&mut self, record: &Record) -> Result<(), Error> {
        if self.games > 0 && !self.format.holds_several_games() {
            self.losses.insert(Loss::OtherGames);
            return Ok(());
        }
        let bytes = match self.format {
            Format::Sgf => sgf::write(record).into_bytes(),
            Format::Psq => self.encode(&lists::write_psq(record)?),
            Format::Sav => lists::write_sav(record)?.into_bytes(),
            Format::Moves => lists::write_moves(record)?.into_bytes(),
            Format::BinaryPos => lists::write_pos(record)?,
            Format::RenLib => self.library.merge(record).map(|()| Vec::new())?,
            Format::Rif => self.tables.write_game(record)?.into_bytes(),
            Format::Json => json::write_game(record, self.games == 0),
            Format::Protobuf => binary::write_game(record),
        };
        self.bytes.extend(bytes);
        self.games += 1;
        if !matches!(self.format, Format::Sgf | Format::Json | Format::Protobuf) {
            self.note_losses(record);
        }
        Ok(())
    }

    /// Ends the file.
    pub fn finish(mut self) -> Written {
        let body = std::mem::take(&mut self.bytes);
        let bytes = match self.format {
            Format::RenLib => std::mem::take(&mut self.library).write(|text| self.encode(text)),
            Format::Rif => self.tables.wrap(&body),
            Format::Json => json::wrap(&body),
            Format::Protobuf => binary::wrap(&body, self.games),
            _ => body,
        };
        Written { bytes, losses: self.losses.into_iter().collect() }
    }

    fn encode(&mut self, text: &str) -> Vec<u8> {
        let (bytes, _, lacks_some) = self.encoding.encode(text);
        self.losses.extend(lacks_some.then_some(Loss::Characters));
        bytes.into_owned()
    }

    fn note_losses(&mut self, record: &Record) {
        let (format, losses) = (self.format, &mut self.losses);
        let is_tree = format == Format::RenLib;
        let mut lose = |is_lost: bool, loss| losses.extend(is_lost.then_some(loss));
        lose(is_tree && self.games > 1, Loss::SeparateGames);
        lose(format == Format::Moves && record.size() != 15, Loss::Size);
        lose(format != Format::Rif && record.stated_rule().is_some(), Loss::Rule);
        for (tag, value) in record.tags() {
            let is_held = match (format, tag) {
                (Format::Psq | Format::Rif, Tag::Result) => {
                    Winner::of_result(value).is_some_and(|winner| winner.result() == value)
                }
                (Format::Rif, Tag::Date) => record.day().as_deref() == Some(value),
                (Format::Rif, tag) => tag != Tag::Title,
                (Format::Psq, Tag::Black | Tag::White) => true,
                _ => false,
            };
            lose(!is_held, Loss::Tag(tag));
        }
        lose(record.to_move(NodeId::ROOT) != Color::Black, Loss::SetUp);
        for node in record.nodes() {
            lose(!is_tree && record.next_sibling(node).is_some(), Loss::Variations);
            if let Some(((color, _), parent)) = record.played(node).zip(record.parent(node)) {
                lose(color != record.to_move(parent), Loss::SetUp);
            }
            for note in record.notes(node) {
                let has_info = format == Format::Rif && node == NodeId::ROOT;
                match note {
                    Note::Stone(..) => lose(true, Loss::SetUp),
                    Note::ToMove(_) => lose(node != NodeId::ROOT, Loss::SetUp),
                    Note::Comment(_) => lose(!is_tree && !has_info, Loss::Comments),
                    Note::Mark(..) => lose(true, Loss::Marks),
                    Note::Label(..) => lose(!is_tree, Loss::Labels),
                    Note::Bookmark | Note::Start => lose(!is_tree, Loss::Bookmarks),
                    Note::AtMs(_) => lose(true, Loss::Times),
                    Note::ThinkingMs(_) => lose(format != Format::Psq, Loss::Times),
                    Note::Evaluation(_) => lose(true, Loss::Evaluations),
                    Note::Property(_) => lose(true, Loss::Properties),
                }
            }
        }
    }
}
