use std::fmt;
use std::str::FromStr;

use crate::error::excerpt;
use crate::{Error, MAX_SIZE};

/// An intersection, written `h8`: a column letter (i is not skipped) and a row from the bottom.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    column: u8,
    row: u8,
}

impl Point {
    /// The point at this column and row, both counted from zero at the bottom left.
    /// `None` if it would be off even the largest board.
    #[inline]
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < MAX_SIZE && row < MAX_SIZE { Some(Self { column, row }) } else { None }
    }

    /// Columns from the left edge.
    #[inline]
    pub const fn column(self) -> u8 {
        self.column
    }

    /// Rows from the bottom edge.
    #[inline]
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The point this many columns to the right and rows up, if the largest board has it.
    #[inline]
    pub fn offset(self, columns: i8, rows: i8) -> Option<Self> {
        Self::new(self.column.checked_add_signed(columns)?, self.row.checked_add_signed(rows)?)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.column), self.row + 1))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let read = || {
            let (letter, digits) = text.trim().split_at_checked(1)?;
            let column = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
            let row = digits.parse::<u8>().ok().filter(|_| !digits.starts_with('+'))?;
            Self::new(column, row.checked_sub(1)?)
        };
        read().ok_or_else(|| Error::NotAPoint(excerpt(text)))
    }
}

crate::serde_as_text!(Point);
