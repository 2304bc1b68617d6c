//! The 26 standard openings of renju.

use std::fmt;

use crate::{Point, Position, Symmetry};

/// Each opening's third move, as columns and rows from the centre, and its Japanese name.
type Family = [((i8, i8), &'static str); 13];

/// The second move is above the first.
const DIRECT: Family = [
    ((0, 2), "Kansei"),
    ((1, 2), "Keigetsu"),
    ((2, 2), "Sosei"),
    ((1, 1), "Kagetsu"),
    ((2, 1), "Zangetsu"),
    ((1, 0), "Ugetsu"),
    ((2, 0), "Kinsei"),
    ((0, -1), "Shogetsu"),
    ((1, -1), "Kyugetsu"),
    ((2, -1), "Shingetsu"),
    ((0, -2), "Zuisei"),
    ((1, -2), "Sangetsu"),
    ((2, -2), "Yusei"),
];
/// The second move is above and to the right of the first.
const INDIRECT: Family = [
    ((2, 2), "Chosei"),
    ((2, 1), "Kyogetsu"),
    ((2, 0), "Kosei"),
    ((2, -1), "Suigetsu"),
    ((2, -2), "Ryusei"),
    ((1, 0), "Ungetsu"),
    ((1, -1), "Hogetsu"),
    ((1, -2), "Rangetsu"),
    ((0, -1), "Gingetsu"),
    ((0, -2), "Myojo"),
    ((-1, -1), "Shagetsu"),
    ((-1, -2), "Meigetsu"),
    ((-2, -2), "Suisei"),
];

/// One of the 26 standard openings. `Display` gives its code: `D1` to `D13`, or `I1` to `I13`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpeningName {
    direct: bool,
    index: usize,
}

impl OpeningName {
    /// Its Japanese name in Latin letters, such as Kagetsu.
    pub fn name(self) -> &'static str {
        (if self.direct { DIRECT } else { INDIRECT })[self.index].1
    }
}

impl fmt::Display for OpeningName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", if self.direct { 'D' } else { 'I' }, self.index + 1))
    }
}

impl Position {
    /// The standard opening that the first three moves make, however the board is turned.
    pub fn opening_name(&self) -> Option<OpeningName> {
        let (first, size) = (self.moves().first_chunk::<3>()?, self.size());
        let from_empty = self.moves().iter().filter_map(|played| played.point()).count();
        if size.is_multiple_of(2) || from_empty != self.stone_count() {
            return None;
        }
        let from_centre = |at: Point| {
            let centre = (size / 2) as i8;
            (at.column() as i8 - centre, at.row() as i8 - centre)
        };
        Symmetry::all().find_map(|symmetry| {
            let turned = first.map(|played| symmetry.apply(played.point()?, size).map(from_centre));
            let [Some((0, 0)), Some((across @ (0 | 1), 1)), Some(third)] = turned else {
                return None;
            };
            let direct = across == 0;
            let family = if direct { DIRECT } else { INDIRECT };
            Some(OpeningName { direct, index: family.iter().position(|(at, _)| *at == third)? })
        })
    }
}
