//! Maps and their text format.

use std::fmt;
use std::io::BufRead;
use std::str::FromStr;

use crate::rules::SharedCell;
use crate::text::words::Words;
use crate::{Cell, Error, Kind, Rules, Terrain};

/// The terrain and the units that a game starts with.
///
/// It is read from and written as `NT NU`, then `R C LETTER` for each terrain and each unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    terrain: [Terrain; 64],
    units: [Option<Kind>; 64],
}

impl Default for Map {
    /// An empty plain.
    fn default() -> Self {
        Self { terrain: [Terrain::Plain; 64], units: [None; 64] }
    }
}

impl Map {
    /// Reads a whole text. The rules say what becomes of two entries for one cell.
    pub fn parse(text: &str, rules: &Rules) -> Result<Self, Error> {
        let mut words = Words::new(text.as_bytes());
        let map = Self::read(&mut words, rules)?;
        match words.next()? {
            None => Ok(map),
            Some(_) => Err(surplus(words.line())),
        }
    }

    /// Reads a map and leaves what follows it.
    pub(crate) fn read(words: &mut Words<impl BufRead>, rules: &Rules) -> Result<Self, Error> {
        let terrains = read_count(words, "terrains")?;
        let units = read_count(words, "units")?;
        let shared = rules.0.text.shared_cell;
        let mut map = Self::default();
        let list = List { noun: "terrain", letters: "M, O or W", count: terrains, shared };
        list.read(words, Terrain::from_letter, |cell, terrain| map.set_terrain(cell, terrain))?;
        let list = List { noun: "unit", letters: "S, T, F, B or H", count: units, shared };
        list.read(words, Kind::from_letter, |cell, kind| map.set_unit(cell, Some(kind)))?;
        Ok(map)
    }

    /// The ground of a cell.
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain[cell.index()]
    }

    /// The unit that starts on a cell.
    pub fn unit(&self, cell: Cell) -> Option<Kind> {
        self.units[cell.index()]
    }

    /// Every unit, from the smallest cell.
    pub fn units(&self) -> impl Iterator<Item = (Cell, Kind)> {
        Cell::all().filter_map(|cell| Some((cell, self.unit(cell)?)))
    }

    /// Changes the ground of a cell.
    pub fn set_terrain(&mut self, cell: Cell, terrain: Terrain) {
        self.terrain[cell.index()] = terrain;
    }

    /// Places or removes a unit. It may start on any terrain.
    pub fn set_unit(&mut self, cell: Cell, unit: Option<Kind>) {
        self.units[cell.index()] = unit;
    }
}

/// The error for an entry after the last one that was counted.
pub(crate) fn surplus(line: usize) -> Error {
    Error::at(line, "the map goes on after its last unit; check the counts on its first line")
}

fn read_count(words: &mut Words<impl BufRead>, noun: &str) -> Result<usize, Error> {
    let word = words.next()?;
    let found = match &word {
        Some(word) => match word.parse() {
            Ok(count) => return Ok(count),
            _ => format!("{word:?}"),
        },
        None => "the end of the input".into(),
    };
    Err(Error::at(words.line(), format!("expected the number of {noun}, but found {found}")))
}

/// The terrains or the units of a map.
struct List {
    noun: &'static str,
    letters: &'static str,
    count: usize,
    shared: SharedCell,
}

impl List {
    fn read<T>(
        &self,
        words: &mut Words<impl BufRead>,
        from_letter: fn(char) -> Option<T>,
        mut place: impl FnMut(Cell, T),
    ) -> Result<(), Error> {
        let mut lines = [None; 64];
        for number in 1..=self.count {
            let (cell, value) = self.entry(words, number, from_letter)?;
            match (lines[cell.index()].replace(words.line()), self.shared) {
                (None, _) | (_, SharedCell::Last) => place(cell, value),
                (_, SharedCell::First) => {}
                (Some(earlier), SharedCell::Reject) => {
                    let cause =
                        format!("two {}s on {cell}; the first is on line {earlier}", self.noun);
                    return Err(Error::at(words.line(), cause));
                }
            }
        }
        Ok(())
    }

    fn entry<T>(
        &self,
        words: &mut Words<impl BufRead>,
        number: usize,
        from_letter: fn(char) -> Option<T>,
    ) -> Result<(Cell, T), Error> {
        let Self { noun, letters, count, .. } = self;
        let wrong = |line, part: &str, found: Option<&str>| {
            let found = found.map_or("nothing".into(), |word| format!("{word:?}"));
            let cause = format!(
                "expected the {part} of {noun} {number} of the {count} counted, but found {found}"
            );
            Error::at(line, cause)
        };
        let word = words.next()?;
        let row = word.as_ref().and_then(|word| word.parse().ok());
        let row = row.ok_or_else(|| wrong(words.line(), "row", word.as_deref()))?;
        // A fault is blamed on the line where its entry starts, even if a missing word shifts it.
        let line = words.line();
        let word = words.next()?;
        let column = word.as_ref().and_then(|word| word.parse().ok());
        let column = column.ok_or_else(|| wrong(line, "column", word.as_deref()))?;
        let word = words.next()?;
        let value = word.as_ref().and_then(|word| word.parse().ok()).and_then(from_letter);
        let value =
            value.ok_or_else(|| wrong(line, &format!("letter ({letters})"), word.as_deref()))?;
        let cell = Cell::try_from([row, column]).map_err(|cause| Error::at(line, cause))?;
        Ok((cell, value))
    }
}

impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, &Rules::swamp())
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terrain = || Cell::all().filter_map(|cell| Some((cell, self.terrain(cell).letter()?)));
        writeln!(f, "{} {}", terrain().count(), self.units().count())?;
        terrain()
            .chain(self.units().map(|(cell, kind)| (cell, kind.letter())))
            .try_for_each(|(cell, letter)| writeln!(f, "{} {} {letter}", cell.row(), cell.column()))
    }
}
