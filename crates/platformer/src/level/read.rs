//! From a file's text to a level, or to the reason why it isn't one.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Level, symbols};

/// The most columns that a level may have.
pub const MAX_COLUMNS: usize = 10_000;
/// The most rows that a level may have.
pub const MAX_ROWS: usize = 256;
/// The most cells that a level may have.
pub const MAX_CELLS: usize = 500_000;

/// What MarioGAN's numbers stand for.
const GAN_SYMBOLS: &[u8] = b"XS-?QE<>[]o";

/// A way of writing a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// The text of the Mario AI Framework and of TOAD-GAN.
    Framework,
    /// The Video Game Level Corpus. It plays as the framework loads it, and `x` marks a path.
    Vglc,
    /// MarioGPT's output, in the symbols of VGLC.
    MarioGpt,
    /// MarioGAN's JSON: rows of numbers from 0 to 10, or a list of such levels.
    MarioGan,
    /// `.grid`: `.` empty, `B` brick, `C` coin, `E` enemy, `T` trap, `S` start and `G` goal.
    Grid,
}

impl FromStr for Format {
    type Err = LevelError;

    fn from_str(name: &str) -> Result<Self, LevelError> {
        match name.to_ascii_lowercase().as_str() {
            "framework" => Ok(Self::Framework),
            "vglc" => Ok(Self::Vglc),
            "mariogpt" => Ok(Self::MarioGpt),
            "mariogan" => Ok(Self::MarioGan),
            "grid" => Ok(Self::Grid),
            _ => Err(LevelError::UnknownFormat(name.to_owned())),
        }
    }
}

/// Why a text is not a level. Lines count from one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LevelError {
    #[error("line 1: the level is empty")]
    Empty,
    #[error("line {line}: this row has {found} columns, but the first has {expected}")]
    Ragged { line: usize, found: usize, expected: usize },
    #[error("line {line}: a level needs at least two rows")]
    OneRow { line: usize },
    #[error(
        "line {line}: the level is too large; the limit is {MAX_COLUMNS} columns, \
         {MAX_ROWS} rows and {MAX_CELLS} cells"
    )]
    TooLarge { line: usize },
    #[error(
        "line {line}: this is not a level: most of its symbols, such as {symbol:?}, are unknown"
    )]
    NotALevel { line: usize, symbol: char },
    #[error(
        "line {line}: this looks like a grid level, which needs the extension .grid or the format grid"
    )]
    UnnamedGrid { line: usize },
    #[error("line {line}: a .grid level needs exactly one start (S), but this has {found}")]
    Starts { line: usize, found: usize },
    #[error("line {line}: the level ends without a goal (G)")]
    NoGoal { line: usize },
    #[error("this is not MarioGAN JSON: {0}")]
    Json(String),
    #[error("the text holds {0} levels where one was expected")]
    Several(usize),
    #[error("unknown format {0:?}; use framework, vglc, mariogpt, mariogan or grid")]
    UnknownFormat(String),
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::read(text, None)
    }
}

impl Level {
    /// Reads one level. Without a format it is recognised, except that `.grid` must be named.
    pub fn read(text: &str, format: Option<Format>) -> Result<Self, LevelError> {
        let mut levels = Self::read_all(text, format);
        if levels.len() == 1 { levels.remove(0) } else { Err(LevelError::Several(levels.len())) }
    }

    /// Reads every level of a text, which gives at least one result. Only JSON holds several.
    pub fn read_all(text: &str, format: Option<Format>) -> Vec<Result<Self, LevelError>> {
        let text = text.trim_start_matches('\u{feff}');
        if format.map_or_else(|| looks_like_json(text), |format| format == Format::MarioGan) {
            from_json(text).unwrap_or_else(|error| vec![Err(error)])
        } else {
            vec![from_text(text, format)]
        }
    }
}

/// A text level may open with a pipe's `[`, but it has no commas.
fn looks_like_json(text: &str) -> bool {
    text.trim_start().starts_with(['[', '{']) && text.contains(',')
}

fn from_json(text: &str) -> Result<Vec<Result<Level, LevelError>>, LevelError> {
    let json = |cause: serde_json::Error| LevelError::Json(cause.to_string());
    let depth = text.chars().filter(|symbol| !symbol.is_whitespace()).take_while(|&s| s == '[');
    if depth.count() < 3 {
        let rows: Vec<Vec<f64>> = serde_json::from_str(text).map_err(json)?;
        return Ok(vec![from_numbers(&rows)]);
    }
    // Each level is converted on its own, so that one bad number spoils only its own level.
    let levels: Vec<Box<serde_json::value::RawValue>> = serde_json::from_str(text).map_err(json)?;
    let read = |raw: &str| from_numbers(&serde_json::from_str::<Vec<_>>(raw).map_err(json)?);
    Ok(levels.iter().map(|raw| read(raw.get())).collect())
}

/// Arrays of floats, as NumPy often holds them, write a whole number as `2.0`.
fn from_numbers(rows: &[Vec<f64>]) -> Result<Level, LevelError> {
    let mut text = String::new();
    for (line, row) in (1..).zip(rows) {
        for &number in row {
            let unknown =
                || LevelError::Json(format!("row {line} has {number}; tiles are 0 to 10"));
            let symbol =
                GAN_SYMBOLS.get(number as usize).filter(|_| number == number.abs().floor());
            text.push(*symbol.ok_or_else(unknown)? as char);
        }
        text.push('\n');
    }
    from_text(&text, Some(Format::MarioGan))
}

fn from_text(text: &str, format: Option<Format>) -> Result<Level, LevelError> {
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    // Space around the rows is layout, unless the rows are only even with it: then it is air.
    let (first_line, width, mut symbols) = match rectangle(text, str::trim) {
        Err(error @ LevelError::Ragged { .. }) => rectangle(text, |row| row).map_err(|_| error)?,
        trimmed => trimmed?,
    };
    let line_of = |index: usize| first_line + index / width;
    let format = format.unwrap_or_else(|| recognise(&symbols));
    if format == Format::Grid {
        symbols.iter_mut().for_each(char::make_ascii_uppercase);
    }
    let is_strange = |symbol: &char| *symbol != ' ' && !symbols::is_known(format, *symbol);
    if let Some(index) = symbols.iter().position(is_strange)
        && 2 * symbols.iter().filter(|symbol| is_strange(symbol)).count()
            > symbols.iter().filter(|symbol| **symbol != ' ').count()
    {
        let (line, symbol) = (line_of(index), symbols[index]);
        let is_grid = symbols.iter().all(|&symbol| symbols::is_known(Format::Grid, symbol));
        return Err(match is_grid {
            true => LevelError::UnnamedGrid { line },
            false => LevelError::NotALevel { line, symbol },
        });
    }
    let last_line = line_of(symbols.len() - 1);
    if format == Format::Grid {
        let starts: Vec<_> = (0..symbols.len()).filter(|&index| symbols[index] == 'S').collect();
        if starts.len() != 1 {
            let line = starts.get(1).map_or(last_line, |&index| line_of(index));
            return Err(LevelError::Starts { line, found: starts.len() });
        }
        if !symbols.contains(&'G') {
            return Err(LevelError::NoGoal { line: last_line });
        }
    } else if symbols.len() == width {
        return Err(LevelError::OneRow { line: first_line });
    }
    Ok(symbols::build(symbols, width, format))
}

/// The number of the first line that isn't blank, the width, and the symbols row by row.
fn rectangle(text: &str, trim: fn(&str) -> &str) -> Result<(usize, usize, Vec<char>), LevelError> {
    let rows = (1..).zip(text.lines().map(trim)).skip_while(|(_, row)| row.is_empty());
    let (mut first_line, mut width, mut symbols) = (0, 0, Vec::new());
    let mut blank = None;
    for (line, row) in rows {
        if row.is_empty() {
            blank.get_or_insert(line);
            continue;
        }
        if let Some(line) = blank {
            return Err(LevelError::Ragged { line, found: 0, expected: width });
        }
        let before = symbols.len();
        symbols.reserve(row.len().min(MAX_COLUMNS));
        row.chars().take(MAX_COLUMNS + 1).for_each(|symbol| symbols.push(symbol));
        let found = symbols.len() - before;
        if before == 0 {
            (first_line, width) = (line, found);
        }
        if found > MAX_COLUMNS || line - first_line >= MAX_ROWS || symbols.len() > MAX_CELLS {
            return Err(LevelError::TooLarge { line });
        }
        if found != width {
            return Err(LevelError::Ragged { line, found, expected: width });
        }
    }
    if symbols.is_empty() { Err(LevelError::Empty) } else { Ok((first_line, width, symbols)) }
}

fn recognise(symbols: &[char]) -> Format {
    let framework_only =
        |&s: &char| !symbols::is_vglc(s) && symbols::is_known(Format::Framework, s);
    if symbols.iter().any(framework_only) { Format::Framework } else { Format::Vglc }
}
