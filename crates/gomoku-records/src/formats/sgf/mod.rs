//! The Smart Game Format, as gomoku programs really write it.

mod lexer;
mod read;
mod write;

pub use lexer::find_game;
use ludens_gomoku::Color;
pub use read::read;
pub use write::write;

use crate::Symbol;

const SYMBOLS: [(&str, Symbol); 4] = [
    ("CR", Symbol::Circle),
    ("SQ", Symbol::Square),
    ("TR", Symbol::Triangle),
    ("MA", Symbol::Cross),
];
const STONES: [(&str, Option<Color>); 3] =
    [("AB", Some(Color::Black)), ("AW", Some(Color::White)), ("AE", None)];

// Our own properties. Other programs skip what they don't know.
const START: &str = "LSTART";
const AT_MS: &str = "LAT";
const THINKING_MS: &str = "LMS";
const EVALUATION: &str = "LEV";

/// Whether a property of this name can be kept as it is, having no meaning to the reader.
pub fn is_free_property(name: &str) -> bool {
    let known = ["B", "W", "C", "LB", "PL", "HO", "GM", "FF", "CA", "SZ"];
    let mut known = (known.into_iter().chain([START, AT_MS, THINKING_MS, EVALUATION]))
        .chain(SYMBOLS.map(|(name, _)| name))
        .chain(STONES.map(|(name, _)| name));
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase());
    is_name && !known.any(|known| known == name)
}
