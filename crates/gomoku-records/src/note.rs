use ludens_gomoku::{Color, Point};
use serde::{Deserialize, Serialize};

/// A shape drawn on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Symbol {
    /// SGF's `CR`.
    Circle,
    /// SGF's `SQ`.
    Square,
    /// SGF's `TR`.
    Triangle,
    /// SGF's `MA`.
    Cross,
}

/// Something that a node holds besides its move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Note {
    /// Puts a stone on a point, or clears it, after the node's move.
    Stone(Point, Option<Color>),
    /// Who moves next.
    ToMove(Color),
    /// Text, in lines that end with `\n`.
    Comment(Box<str>),
    /// A shape on a point.
    Mark(Point, Symbol),
    /// A short text on a point.
    Label(Point, Box<str>),
    /// The node is worth finding again.
    Bookmark,
    /// A viewer opens the record at this node.
    Start,
    /// When the move was made, in milliseconds since 1970.
    AtMs(u64),
    /// Milliseconds spent on the move.
    ThinkingMs(u64),
    /// Black's expected score after the move, from 0 (lost) to 10,000 (won).
    Evaluation(u16),
    /// The name and values of an SGF property that is kept without being understood.
    Property(Box<(String, Vec<String>)>),
}

/// The evaluation of a won game.
pub(crate) const WON: u16 = 10_000;
/// Some 35,000 years. It keeps sums of times from overflowing.
pub(crate) const MAX_MS: u64 = 1 << 50;

impl Note {
    /// The point that the note is about.
    pub fn point(&self) -> Option<Point> {
        match self {
            Self::Stone(point, _) | Self::Mark(point, _) | Self::Label(point, _) => Some(*point),
            _ => None,
        }
    }

    /// A node's notes are sorted by this, and only properties share one.
    pub(crate) fn slot(&self) -> (u8, Option<Point>) {
        let kind = match self {
            Self::Stone(..) => 0,
            Self::ToMove(_) => 1,
            Self::Comment(_) => 2,
            Self::Mark(..) => 3,
            Self::Label(..) => 4,
            Self::Bookmark => 5,
            Self::Start => 6,
            Self::AtMs(_) => 7,
            Self::ThinkingMs(_) => 8,
            Self::Evaluation(_) => 9,
            Self::Property(_) => 10,
        };
        (kind, self.point())
    }

    /// The note with text that every format can hold. `None` if no text is left.
    pub(crate) fn tidied(self) -> Option<Self> {
        let filled = |text: String| (!text.is_empty()).then(|| text.into_boxed_str());
        Some(match self {
            Self::Comment(text) => Self::Comment(filled(tidy_text(text.into()))?),
            Self::Label(point, text) => Self::Label(point, filled(tidy_line(&text))?),
            Self::Property(mut property) => {
                property.1 = property.1.into_iter().map(tidy_text).collect();
                Self::Property(property)
            }
            other => other,
        })
    }
}

/// Control characters end a string in RenLib, can't be written in XML, and command a terminal.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')
}

fn tidy_text(text: String) -> String {
    let is_unwanted = |c| is_unprintable(c) && !matches!(c, '\n' | '\t');
    if !text.contains(is_unwanted) {
        return text;
    }
    text.replace("\r\n", "\n").replace('\r', "\n").replace(is_unwanted, " ")
}

pub(crate) fn tidy_line(text: &str) -> String {
    text.replace("\r\n", " ").replace(is_unprintable, " ").trim().to_owned()
}
