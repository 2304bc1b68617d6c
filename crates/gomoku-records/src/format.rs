use std::fmt;
use std::str::FromStr;

use encoding_rs::UTF_8;
use ludens_gomoku::parse_moves;

use crate::error::quote;
use crate::formats::{binary, renlib, sgf};
use crate::{Error, ErrorKind};

/// A file format. It parses from its [`name`](Self::name), and `Display` describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The Smart Game Format.
    Sgf,
    /// Piskvork's `.psq`.
    Psq,
    /// Yixin's `.sav`.
    Sav,
    /// Move strings such as `h8i9g7`, one game on each line.
    Moves,
    /// One byte for each move, in a `.pos` file.
    BinaryPos,
    /// RenLib's `.lib`.
    RenLib,
    /// RenjuNet's `.rif`.
    Rif,
    /// Ludens's JSON, which holds everything.
    Json,
    /// Ludens's Protobuf, which holds everything.
    Protobuf,
}

/// How much of a file tells its format.
const HEAD_BYTES: usize = 4096;

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Sgf,
        Self::Psq,
        Self::Sav,
        Self::Moves,
        Self::BinaryPos,
        Self::RenLib,
        Self::Rif,
        Self::Json,
        Self::Protobuf,
    ];

    /// The format's name on the command line: its extension, or `binary-pos`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sgf => "sgf",
            Self::Psq => "psq",
            Self::Sav => "sav",
            Self::Moves => "pos",
            Self::BinaryPos => "binary-pos",
            Self::RenLib => "lib",
            Self::Rif => "rif",
            Self::Json => "json",
            Self::Protobuf => "pb",
        }
    }

    /// What its files' names end in, without the dot.
    pub fn extension(self) -> &'static str {
        self.name().trim_start_matches("binary-")
    }

    /// Whether its files are text.
    pub fn is_text(self) -> bool {
        !matches!(self, Self::BinaryPos | Self::RenLib | Self::Protobuf)
    }

    /// Whether a file can take more than one game.
    pub fn holds_several_games(self) -> bool {
        !matches!(self, Self::Psq | Self::Sav | Self::BinaryPos)
    }

    /// The format that a file's name promises. A `.pos` file counts as move strings.
    pub fn of_file_name(name: &str) -> Option<Self> {
        name.rsplit_once('.')?.1.parse().ok()
    }

    /// The format that a file's first bytes look like.
    pub fn of_content(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(renlib::MAGIC) {
            return Some(Self::RenLib);
        }
        if bytes.starts_with(binary::MAGIC) {
            return Some(Self::Protobuf);
        }
        let (head, ..) = UTF_8.decode(&bytes[..bytes.len().min(HEAD_BYTES)]);
        let text = head.trim_start();
        let starts = |start: &str| {
            text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
        };
        let is_prose = !head.contains(|c: char| c.is_control() && !c.is_whitespace());
        let is_moves = |line: &str| parse_moves(line).is_ok_and(|moves| !moves.is_empty());
        let is_counted = bytes.first().is_some_and(|&count| usize::from(count) + 1 == bytes.len());
        let is_xml = || text.starts_with('<') && (text.contains("<?xml") || text.contains("<game"));
        let is_sgf = || {
            sgf::find_game(text.as_bytes(), 0)
                .is_some_and(|at| is_prose || (at == 0 && !is_counted))
        };
        Some(match () {
            () if starts("piskvorky") => Self::Psq,
            () if is_xml() || starts("<database") => Self::Rif,
            () if text.strip_prefix('{').is_some_and(|s| s.trim_start().starts_with('"')) => {
                Self::Json
            }
            () if is_sgf() => Self::Sgf,
            () if is_prose && text.lines().any(is_moves) => Self::Moves,
            () if text.split_whitespace().take(3).filter_map(|n| n.parse::<u16>().ok()).count()
                == 3 =>
            {
                Self::Sav
            }
            () if is_counted => Self::BinaryPos,
            () => return None,
        })
    }

    /// The format of a file, by its name if that promises one and otherwise by its content.
    pub(crate) fn of_file(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let is_text = || str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
        match (Self::of_file_name(name), Self::of_content(bytes)) {
            (Some(Self::Moves), Some(Self::BinaryPos)) => Ok(Self::BinaryPos),
            (Some(Self::Moves), None) if !is_text() || bytes.first() < Some(&b' ') => {
                Ok(Self::BinaryPos)
            }
            // These have no signature, so a damaged file of another format may look like them.
            (Some(named), Some(Self::BinaryPos)) if named.is_text() && is_text() => Ok(named),
            (Some(named), Some(found)) if named != found => Err(Error::new(
                ErrorKind::Format,
                format!(
                    "the name says {named}, but the content is {found}; rename it to .{}",
                    found.extension()
                ),
            )),
            (Some(format), _) | (None, Some(format)) => Ok(format),
            (None, None) => Err(Error::new(
                ErrorKind::Format,
                format!("this is not a game record in any known format ({})", names()),
            )),
        }
    }
}

fn names() -> String {
    Format::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Sgf => "SGF",
            Self::Psq => "Piskvork",
            Self::Sav => "Yixin",
            Self::Moves => "move strings",
            Self::BinaryPos => "binary pos",
            Self::RenLib => "RenLib",
            Self::Rif => "RenjuNet",
            Self::Json => "JSON",
            Self::Protobuf => "Protobuf",
        })
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().trim_start_matches('.');
        let found = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| {
            let cause = format!("unknown format {}; the formats are {}", quote(text), names());
            Error::new(ErrorKind::Format, cause)
        })
    }
}
