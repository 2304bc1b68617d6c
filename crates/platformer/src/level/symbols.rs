//! What the symbols of a rectangle of text mean.

use std::sync::Arc;

use super::{Cell, Format, Kind, Level, Map, Marker, Tile};

/// Rows that the flagpole clears above its foot.
const POLE_HEIGHT: i32 = 11;

const FRAMEWORK_SYMBOLS: &str = "-|X#D%SCULQ!?@21o<>[]tTBb*MFgEGkKrRyY";
const VGLC_SYMBOLS: &str = "-XS?QE<>[]oBbx";
const GRID_SYMBOLS: &str = ".BCETSG";

/// The ASCII symbols of a list, as a set of bits.
const fn symbol_set(list: &str) -> u128 {
    let (mut set, mut index) = (0, 0);
    while index < list.len() {
        set |= 1 << list.as_bytes()[index];
        index += 1;
    }
    set
}

fn is_in(set: u128, symbol: char) -> bool {
    symbol.is_ascii() && set >> symbol as u32 & 1 == 1
}

pub(super) fn is_vglc(symbol: char) -> bool {
    is_in(const { symbol_set(VGLC_SYMBOLS) }, symbol)
}

/// Whether a format gives the symbol a meaning.
pub(super) fn is_known(format: Format, symbol: char) -> bool {
    let set = match format {
        Format::Grid => const { symbol_set(GRID_SYMBOLS) },
        Format::Framework => const { symbol_set(FRAMEWORK_SYMBOLS) },
        _ => const { symbol_set(FRAMEWORK_SYMBOLS) | symbol_set(VGLC_SYMBOLS) },
    };
    is_in(set, symbol)
}

/// The level that whole rows of symbols describe.
pub(super) fn build(symbols: Vec<char>, width: usize, format: Format) -> Level {
    let cells = symbols.len();
    let mut map = Map {
        format,
        symbols,
        width: width as i32,
        height: (cells / width) as i32,
        tiles: vec![Tile::Air; cells],
        slots: vec![0; cells],
        slot_count: 0,
        markers: Vec::new(),
        marker_starts: Vec::with_capacity(width + 1),
        start: [0, 0],
        finish: [0, 0],
        below: if format == Format::Grid { Tile::Ground } else { Tile::Air },
    };
    place_ends(&mut map);
    // Whether the cell to the left, in each row, is the left half of a pipe.
    let mut left_halves = vec![false; map.height as usize];
    for column in 0..map.width {
        map.marker_starts.push(map.markers.len() as u32);
        for row in 0..map.height {
            let cell = [column, row];
            if map.symbol(cell) == '-' {
                left_halves[row as usize] = false;
                continue;
            }
            let (tile, enemy) = if map.is_grid() {
                grid_cell(map.symbol(cell))
            } else {
                framework_cell(&map, cell, &mut left_halves[row as usize])
            };
            fill(&mut map, cell, tile, enemy);
        }
    }
    map.marker_starts.push(map.markers.len() as u32);
    Level { map: Arc::new(map) }
}

/// An enemy's kind, and whether it has wings.
type Enemy = Option<(Kind, bool)>;

fn fill(map: &mut Map, cell: Cell, tile: Tile, enemy: Enemy) {
    let [column, foot] = map.finish;
    let top = (foot - POLE_HEIGHT).max(1);
    let on_pole = !map.is_grid() && cell[0] == column && (top..=foot.max(top)).contains(&cell[1]);
    let tile = if on_pole { Tile::Air } else { tile };
    let enemy = if tile == Tile::Muzzle { Some((Kind::Bullet, false)) } else { enemy };
    let index = map.index(cell);
    map.tiles[index] = tile;
    // A stomped sentry stays dead, which is recorded as a change to its cell.
    if tile.can_change() || matches!(enemy, Some((Kind::Sentry, _))) {
        map.slots[index] = map.slot_count as u32;
        map.slot_count += 1;
    }
    if let Some((kind, winged)) = enemy {
        map.markers.push(Marker { cell, kind, winged });
    }
}

fn place_ends(map: &mut Map) {
    let cell = |index: usize| [index as i32 % map.width, index as i32 / map.width];
    let first = |wanted| map.symbols.iter().position(|&symbol| symbol == wanted).map(cell);
    let last = |wanted| map.symbols.iter().rposition(|&symbol| symbol == wanted).map(cell);
    let (start, finish) =
        if map.is_grid() { (first('S'), first('G')) } else { (last('M'), last('F')) };
    map.start = start.unwrap_or_else(|| above_floor(map, 0, |cell| map.symbol(cell)));
    map.finish = finish.unwrap_or_else(|| above_floor(map, map.width - 1, |cell| map.symbol(cell)));
}

/// The first open cell over the lowest floor of a column, or row -1.
pub(super) fn above_floor(map: &Map, column: i32, symbol: impl Fn(Cell) -> char) -> Cell {
    let is_floor = |&row: &i32| "X#D%SCUQ!?@<>[]tTB".contains(symbol([column, row]));
    let mut rows = (0..map.height).rev().skip_while(|row| !is_floor(row));
    [column, rows.find(|row| !is_floor(row)).unwrap_or(-1)]
}

fn grid_cell(symbol: char) -> (Tile, Enemy) {
    let tile = match symbol {
        'B' => Tile::Stone,
        'C' => Tile::Coin,
        'T' => Tile::Trap,
        'G' => Tile::Goal,
        _ => Tile::Air,
    };
    (tile, (symbol == 'E').then_some((Kind::Sentry, false)))
}

fn framework_cell(map: &Map, cell: Cell, left_half: &mut bool) -> (Tile, Enemy) {
    let [column, row] = cell;
    let symbol = map.symbol(cell);
    let near =
        |cell: Cell, wanted: &[char]| map.contains(cell) && wanted.contains(&map.symbol(cell));
    let right_half = std::mem::replace(left_half, matches!(symbol, '<' | '['));
    let walker = |kind, winged| (Tile::Air, Some((kind, winged)));
    let tile = match symbol {
        '|' => Tile::Scenery,
        'X' => Tile::Ground,
        '#' => Tile::Stone,
        'D' => Tile::Spent,
        '%' => Tile::Platform,
        'S' => Tile::Brick,
        'C' => Tile::CoinBrick,
        'U' => Tile::PowerBrick,
        'L' => Tile::LifeBrick,
        'Q' | '!' => Tile::CoinBlock,
        '?' | '@' => Tile::PowerBlock,
        '2' => Tile::HiddenCoin,
        '1' => Tile::HiddenLife,
        'o' => Tile::Coin,
        '<' | '>' | '[' | ']' => Tile::Pipe,
        'B' => Tile::Muzzle,
        'b' => Tile::Stand,
        '*' if near([column, row - 1], &['*']) || near([column, row - 2], &['*']) => Tile::Stand,
        '*' => Tile::Muzzle,
        't' | 'T' => {
            let pipe = |cell| near(cell, &['t', 'T']);
            let inner = column > 0 && column < map.width - 1;
            let narrow = inner && !pipe([column - 1, row]) && !pipe([column + 1, row]);
            let covered = pipe([column, row - 1]);
            *left_half = !narrow && !right_half;
            let plant = symbol == 'T' && *left_half && !covered;
            let tile = if narrow && right_half && covered { Tile::Air } else { Tile::Pipe };
            return (tile, plant.then_some((Kind::Plant, false)));
        }
        'g' | 'E' | 'G' => return walker(Kind::Blob, symbol == 'G'),
        'k' | 'K' => return walker(Kind::Snail, symbol == 'K'),
        'r' | 'R' => return walker(Kind::WarySnail, symbol == 'R'),
        'y' | 'Y' => return walker(Kind::Urchin, symbol == 'Y'),
        _ => Tile::Air,
    };
    (tile, None)
}
