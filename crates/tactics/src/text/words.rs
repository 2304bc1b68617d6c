//! Input as words, with their line numbers.

use std::collections::VecDeque;
use std::io::{BufRead, Read};

use crate::Error;

/// The longest line, in bytes.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// Reads a line only when a word of it is wanted, so that a person can type the answers.
pub(crate) struct Words<R> {
    input: R,
    pending: VecDeque<String>,
    line: usize,
    /// Whether more input has arrived already, so that reading on doesn't wait.
    has_more: bool,
}

impl<R: BufRead> Words<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { input, pending: VecDeque::new(), line: 0, has_more: false }
    }

    /// The line last read, counted from one.
    pub(crate) fn line(&self) -> usize {
        self.line.max(1)
    }

    /// The next word, on this line or a later one.
    pub(crate) fn next(&mut self) -> Result<Option<String>, Error> {
        while self.pending.is_empty() && self.read_line()? {}
        Ok(self.next_on_line())
    }

    /// The next word, if it has arrived.
    pub(crate) fn next_without_waiting(&mut self) -> Result<Option<String>, Error> {
        while self.pending.is_empty() && self.has_more && self.read_line()? {}
        Ok(self.next_on_line())
    }

    /// Whether there was a line.
    fn read_line(&mut self) -> Result<bool, Error> {
        let arrived = self.input.fill_buf()?.len();
        if arrived == 0 {
            return Ok(false);
        }
        let mut bytes = Vec::new();
        self.input.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)?;
        (self.line, self.has_more) = (self.line + 1, bytes.len() < arrived);
        if bytes.len() as u64 > MAX_LINE_BYTES {
            return Err(Error::at(self.line, "a line may have 1 MB at most"));
        }
        let text = String::from_utf8_lossy(&bytes);
        let words = text.split(|c: char| c.is_whitespace() || c == '\u{feff}');
        self.pending.extend(words.filter(|word| !word.is_empty()).map(String::from));
        Ok(true)
    }

    pub(crate) fn next_on_line(&mut self) -> Option<String> {
        self.pending.pop_front()
    }

    /// Takes what is left of this line.
    pub(crate) fn rest_of_line(&mut self) -> Vec<String> {
        self.pending.drain(..).collect()
    }
}
