//! SGF's tokens. Each game of a file has an encoding of its own, so this works on bytes.

use encoding_rs::{BIG5, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS};

use crate::{Error, Place};

pub enum Token<'a> {
    Open,
    Close,
    Node,
    Name(&'a [u8]),
    /// What stands between the brackets, still escaped and encoded.
    Value(&'a [u8]),
    Stray(u8),
}

pub struct Lexer<'a> {
    pub bytes: &'a [u8],
    pub offset: usize,
    pub encoding: &'static Encoding,
}

impl<'a> Lexer<'a> {
    /// The next token, and where it starts.
    pub fn next(&mut self) -> Result<(usize, Token<'a>), Error> {
        let rest = self.bytes[self.offset..].trim_ascii_start();
        let start = self.bytes.len() - rest.len();
        let cut = |inside| Error::truncated(inside).at(Place::Byte(start));
        let (length, token) =
            match *rest.first().ok_or_else(|| cut("before the game's last \")\""))? {
                b'(' => (1, Token::Open),
                b')' => (1, Token::Close),
                b';' => (1, Token::Node),
                b'[' => {
                    let end = self.value_end(rest).ok_or_else(|| cut("before a value's \"]\""))?;
                    (end + 1, Token::Value(&rest[1..end]))
                }
                byte if byte.is_ascii_alphabetic() => {
                    let length = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
                    (length, Token::Name(&rest[..length]))
                }
                byte => (1, Token::Stray(byte)),
            };
        self.offset = start + length;
        Ok((start, token))
    }

    fn value_end(&self, value: &[u8]) -> Option<usize> {
        let (mut at, mut is_escaped) = (1, false);
        loop {
            let byte = *value.get(at)?;
            if byte == b']' && !is_escaped {
                return Some(at);
            }
            is_escaped = byte == b'\\' && !is_escaped;
            // A character's second byte may be `\` or `]`. But where a property comes right after
            // it, the `]` ends a text whose last character was cut in half.
            let ends_here = || value.get(at + 1) == Some(&b']') && is_syntax(&value[at + 2..]);
            at += if self.starts_pair(byte) && !ends_here() { 2 } else { 1 };
        }
    }

    fn starts_pair(&self, byte: u8) -> bool {
        match byte {
            ..=0x80 | 0xff => false,
            _ if self.encoding == SHIFT_JIS => !(0xa0..=0xdf).contains(&byte),
            _ => [GBK, GB18030, BIG5, EUC_KR].contains(&self.encoding),
        }
    }
}

/// Whether these bytes are what may follow a value: punctuation, then a property or the end.
fn is_syntax(bytes: &[u8]) -> bool {
    let is_gap = |byte: &&u8| byte.is_ascii_whitespace() || b"();".contains(byte);
    let rest = &bytes[bytes.iter().take_while(is_gap).count()..];
    rest.is_empty() || starts_property(rest)
}

fn starts_property(bytes: &[u8]) -> bool {
    let letters = bytes.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
    letters > 0 && bytes.get(letters) == Some(&b'[')
}

/// The offset of the next game's `(`.
pub fn find_game(bytes: &[u8], from: usize) -> Option<usize> {
    (from..bytes.len()).find(|&at| {
        let rest = || bytes[at + 1..].trim_ascii_start();
        bytes[at] == b'(' && (rest().starts_with(b";") || starts_property(rest()))
    })
}

/// Whether a game, and not a variation, starts here: a line with `(;` and a root property.
pub fn starts_root(bytes: &[u8], at: usize) -> bool {
    let is_root = |node: &[u8]| [b"GM[", b"FF["].iter().any(|name| node.starts_with(*name));
    let node = || bytes[at + 1..].trim_ascii_start().strip_prefix(b";");
    bytes[at] == b'('
        && bytes[..at].ends_with(b"\n")
        && node().is_some_and(|n| is_root(n.trim_ascii_start()))
}

/// The value of the `CA` property in the root of the game at the start of `bytes`. Text before it
/// can't be split into tokens until the encoding is known, so this looks at the bytes alone.
pub fn declared_encoding(bytes: &[u8]) -> Option<&[u8]> {
    for (at, &byte) in bytes.iter().enumerate().filter(|(_, byte)| b"];(".contains(byte)) {
        let rest = bytes[at + 1..].trim_ascii_start();
        if rest.get(..3).is_some_and(|name| name.eq_ignore_ascii_case(b"CA[")) {
            let is_label = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_ ".contains(byte);
            let (label, after) = rest[3..].split_at(rest[3..].iter().take_while(is_label).count());
            if after.starts_with(b"]") {
                return Some(label.trim_ascii()).filter(|label| !label.is_empty());
            }
        }
        let ends_value = byte == b']' && !bytes[..at].ends_with(b"\\");
        if (ends_value && rest.first().is_some_and(|next| b"();".contains(next)))
            || (byte == b';' && rest.starts_with(b")"))
        {
            break;
        }
    }
    None
}

/// A value's text, without its escapes and soft line breaks.
pub fn unescape(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut chars = value.chars().peekable();
    while let Some(c) = chars.next() {
        match (c, chars.next_if(|_| c == '\\')) {
            (_, Some('\r')) => _ = chars.next_if_eq(&'\n'),
            (_, Some('\n')) => {}
            (_, Some(c)) | (c, None) => text.push(c),
        }
    }
    text
}
