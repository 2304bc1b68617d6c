use std::fmt;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input breaks its format, or has an impossible move.
    Malformed,
    /// The input ends too soon.
    Truncated,
    /// The input is past a limit on size or depth.
    TooLarge,
    /// The format or encoding is unknown, or isn't the one that the file's name promises.
    Format,
    /// A newer release wrote the input.
    Version,
    /// The format to write can't hold the game at all.
    Unfit,
}

/// Where in a file something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of text, counted from one.
    Line(usize),
    /// An offset, counted from zero.
    Byte(usize),
}

/// Why a file or one of its games couldn't be read or written. `Display` gives place and cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    game: Option<usize>,
    place: Option<Place>,
    cause: String,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The game at fault, counted from one.
    pub fn game(&self) -> Option<usize> {
        self.game
    }

    /// The place of the fault, or of the game that has it.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, game: None, place: None, cause: cause.to_string() }
    }

    pub(crate) fn malformed(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    pub(crate) fn truncated(inside: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Truncated, format!("the file is cut short {inside}"))
    }

    pub(crate) fn version(version: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Version, format!("format version {version} needs a newer Ludens"))
    }

    /// Gives the error a place, unless it has a more exact one already.
    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: self.place.or(Some(place)), ..self }
    }

    pub(crate) fn in_game(self, number: usize) -> Self {
        Self { game: Some(number), ..self }
    }

    pub(crate) fn map_place(self, change: impl FnOnce(Place) -> Place) -> Self {
        Self { place: self.place.map(change), ..self }
    }
}

impl From<ludens_gomoku::Error> for Error {
    fn from(cause: ludens_gomoku::Error) -> Self {
        match cause {
            ludens_gomoku::Error::Version(version) => Self::version(version),
            cause => Self::malformed(cause),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Byte(byte) => write!(f, "byte {byte}"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.game, self.place) {
            (Some(game), Some(place)) => write!(f, "game {game}, {place}: ")?,
            (Some(game), None) => write!(f, "game {game}: ")?,
            (None, Some(place)) => write!(f, "{place}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

/// Enough of a file's text to recognise it in a message, quoted and escaped.
pub(crate) fn quote(text: &str) -> String {
    format!("{:?}", text.chars().take(24).collect::<String>())
}
