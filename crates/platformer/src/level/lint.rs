//! Likely mistakes in a level.

use std::collections::BTreeSet;
use std::fmt;

use super::{Cell, Kind, Map, symbols};

/// The most unknown symbols that one warning prints.
const NAMED_SYMBOLS: usize = 20;

/// Something in a level that is legal but probably not meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// These symbols mean nothing, and were read as air.
    UnknownSymbols(Vec<char>),
    /// A piece of pipe lacks its other half or its top.
    BrokenPipe(Cell),
    /// An enemy starts with its head in a solid tile, or walled in on all four sides.
    EnemyInWall(Cell),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownSymbols(symbols) => {
                f.write_str("unknown symbols were read as air:")?;
                symbols
                    .iter()
                    .take(NAMED_SYMBOLS)
                    .try_for_each(|symbol| write!(f, " {symbol:?}"))?;
                f.write_str(if symbols.len() > NAMED_SYMBOLS { " and others" } else { "" })
            }
            Self::BrokenPipe([column, row]) => {
                write!(f, "broken pipe at column {column}, row {row}")
            }
            Self::EnemyInWall([column, row]) => {
                write!(f, "enemy inside a wall at column {column}, row {row}")
            }
        }
    }
}

pub(super) fn warnings(map: &Map) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let unknown = map.symbols.iter().filter(|&&symbol| !symbols::is_known(map.format, symbol));
    let unknown: BTreeSet<char> = unknown.copied().collect();
    if !unknown.is_empty() {
        warnings.push(Warning::UnknownSymbols(unknown.into_iter().collect()));
    }
    if !map.is_grid() {
        warnings.extend(map.cells().filter(|&cell| is_broken(map, cell)).map(Warning::BrokenPipe));
    }
    for marker in map.markers.iter().filter(|m| m.kind.is_walker() || m.kind == Kind::Sentry) {
        let [column, row] = marker.cell;
        let solid = |[right, down]: Cell| map.tile([column + right, row + down]).is_solid();
        let tall = marker.kind.height() > super::TILE;
        if solid([0, -1]) && (tall || [[-1, 0], [1, 0], [0, 1]].into_iter().all(solid)) {
            warnings.push(Warning::EnemyInWall(marker.cell));
        }
    }
    warnings
}

fn is_broken(map: &Map, [column, row]: Cell) -> bool {
    // A pipe may be cut by the level's edge.
    let lacks = |cell: Cell, wanted: &str| map.contains(cell) && !wanted.contains(map.symbol(cell));
    let (left, right, above) = ([column - 1, row], [column + 1, row], [column, row - 1]);
    match map.symbol([column, row]) {
        '<' => lacks(right, ">"),
        '>' => lacks(left, "<"),
        '[' => lacks(right, "]") || lacks(above, "<["),
        ']' => lacks(left, "[") || lacks(above, ">]"),
        _ => false,
    }
}
