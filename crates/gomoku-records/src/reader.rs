use std::borrow::Cow;
use std::fmt;

use encoding_rs::{Encoding, UTF_8};

use crate::error::quote;
use crate::formats::{binary, json, lists, renlib, rif, sgf};
use crate::{Error, ErrorKind, Format, MAX_BYTES, Place, Record};

/// After this many bad games, a file is taken to be something else.
const MAX_BAD_GAMES: usize = 10_000;

/// Something that was lost in reading a file, whose games still opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// Some bytes weren't text in the encoding of this name, and became U+FFFD.
    Garbled(&'static str),
    /// A saved game's undone moves were left out.
    UndoneMoves,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Garbled(name) => {
                write!(f, "some text is not {name} and can't be read; name its encoding")
            }
            Self::UndoneMoves => f.write_str("the undone moves are left out"),
        }
    }
}

/// Reads the games of a file, in any [`Format`].
#[derive(Clone, Debug)]
pub struct Reader {
    name: String,
    format: Option<Format>,
    encoding: Option<&'static Encoding>,
    size: u8,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// A reader that tells the format from the content.
    pub fn new() -> Self {
        Self { name: String::new(), format: None, encoding: None, size: 15 }
    }

    /// Gives the file's name. Content that contradicts its extension is refused.
    pub fn with_file_name(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Reads this format, whatever the name and the content suggest.
    pub fn with_format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Decodes text by a label such as `gbk` or `shift_jis`, whatever the file declares. Only a
    /// byte order mark overrides it, and Ludens's own formats are always UTF-8.
    pub fn with_encoding(self, label: &str) -> Result<Self, Error> {
        Ok(Self { encoding: Some(encoding(label.as_bytes())?), ..self })
    }

    /// The board for move strings, and for SGF games that state none. The default is 15.
    pub fn with_size(self, size: u8) -> Self {
        Self { size, ..self }
    }

    /// Every game of a file, or its first fault.
    pub fn read(&self, bytes: &[u8]) -> Result<Vec<Record>, Error> {
        let mut games = Vec::new();
        self.read_each(bytes, |game| games.push(game));
        games.into_iter().collect()
    }

    /// Hands over each game, or the error in its place, and at least one of either. A bad game
    /// doesn't stop the others.
    pub fn read_each(
        &self,
        bytes: &[u8],
        mut take: impl FnMut(Result<Record, Error>),
    ) -> Vec<Warning> {
        let Self { encoding, size, .. } = *self;
        let mut sink = Sink { encoding, size, games: 0, bad: 0, warnings: vec![], take: &mut take };
        if let Err(error) = self.run(bytes, &mut sink) {
            (sink.take)(Err(error));
        }
        sink.warnings
    }

    fn run(&self, bytes: &[u8], sink: &mut Sink) -> Result<(), Error> {
        if bytes.len() > MAX_BYTES {
            let cause = format!("the file is larger than {} MB", MAX_BYTES >> 20);
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        if bytes.is_empty() {
            return Err(Error::new(ErrorKind::Truncated, "the file is empty"));
        }
        let format = self.format.map_or_else(|| Format::of_file(&self.name, bytes), Ok);
        match format.map_err(|error| error.at(Place::Byte(0)))? {
            Format::Sgf => sgf::read(bytes, sink),
            Format::Psq => lists::read_psq(bytes, sink),
            Format::Sav => lists::read_sav(bytes, sink),
            Format::Moves => lists::read_moves(bytes, sink),
            Format::BinaryPos => lists::read_pos(bytes, sink),
            Format::RenLib => renlib::read(bytes, sink),
            Format::Rif => rif::read(bytes, sink),
            Format::Json => json::read(bytes, sink),
            Format::Protobuf => binary::read(bytes, sink),
        }?;
        if sink.games == 0 {
            return Err(Error::malformed("the file holds no game"));
        }
        Ok(())
    }
}

pub(crate) fn encoding(label: &[u8]) -> Result<&'static Encoding, Error> {
    Encoding::for_label_no_replacement(label).ok_or_else(|| {
        let label = quote(&String::from_utf8_lossy(label));
        let cause = format!("unknown encoding {label}; try utf-8, gbk, big5 or shift_jis");
        Error::new(ErrorKind::Format, cause)
    })
}

/// Where a format's reader finds its settings and leaves its games.
pub(crate) struct Sink<'a> {
    pub encoding: Option<&'static Encoding>,
    pub size: u8,
    games: usize,
    bad: usize,
    warnings: Vec<Warning>,
    take: &'a mut dyn FnMut(Result<Record, Error>),
}

impl Sink<'_> {
    /// One of several games. An error from here ends the file.
    pub fn game(&mut self, game: Result<Record, Error>) -> Result<(), Error> {
        self.games += 1;
        self.bad += usize::from(game.is_err());
        (self.take)(game.map_err(|error| error.in_game(self.games)));
        if self.bad < MAX_BAD_GAMES {
            return Ok(());
        }
        let cause = format!("{MAX_BAD_GAMES} games were bad, so the rest of the file is unread");
        Err(Error::new(ErrorKind::TooLarge, cause))
    }

    pub fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// A whole file as text, in the chosen encoding, or else the declared one, or else UTF-8.
    pub fn text<'b>(
        &mut self,
        bytes: &'b [u8],
        declared: Option<&'static Encoding>,
    ) -> Cow<'b, str> {
        let (text, used, garbled) = self.encoding.or(declared).unwrap_or(UTF_8).decode(bytes);
        if garbled {
            self.warn(Warning::Garbled(used.name()));
        }
        text
    }

    /// One string within a file.
    pub fn string<'b>(&mut self, bytes: &'b [u8], encoding: &'static Encoding) -> Cow<'b, str> {
        let (text, garbled) = encoding.decode_without_bom_handling(bytes);
        if garbled {
            self.warn(Warning::Garbled(encoding.name()));
        }
        text
    }
}

/// Turns offsets into line numbers. Offsets mostly rise, so it counts on from the last.
pub(crate) struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    breaks: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0, breaks: 0 }
    }

    /// The error with a line in place of its offset.
    pub fn locate(&mut self, error: Error) -> Error {
        error.map_place(|place| {
            let Place::Byte(offset) = place else { return place };
            let offset = offset.min(self.text.len());
            let between = &self.text[offset.min(self.offset)..offset.max(self.offset)];
            let breaks = between.iter().filter(|&&byte| byte == b'\n').count();
            self.breaks =
                if offset > self.offset { self.breaks + breaks } else { self.breaks - breaks };
            self.offset = offset;
            Place::Line(self.breaks + 1)
        })
    }
}
