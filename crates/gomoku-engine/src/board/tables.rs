//! Lookup tables from the surroundings of a point to its patterns, built on first use of a rule.

use std::sync::OnceLock;

use ludens_gomoku::lines::{CENTRE, REACH, Window};
use ludens_gomoku::{Color, Rule};

use super::pattern::{Classifier, Pattern, shape};
use super::threat::{Grade, unpack};
use rustc_hash::FxHashMap;

/// Where the numbers of a side start when the edge leaves it 0 to 5 points. Each point adds a
/// digit in base three: 0 empty, 1 black, 2 white.
const SIDE_STARTS: [u32; REACH + 2] = [0, 1, 4, 13, 40, 121, 364];
const SIDE_BITS: u32 = 9;
const KEYS: usize = 1 << (2 * SIDE_BITS);

/// The ten points around one point on one line, as the numbers of its two sides. A stone adds a
/// constant, so keys are updated without being recomputed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u32);

impl Key {
    pub const ZERO: Self = Self(0);

    /// The key of a window without stones.
    pub fn blank(window: Window) -> Self {
        let start = |side: u16| SIDE_STARTS[side.count_ones() as usize];
        Self(start(window.empty % CENTRE) << SIDE_BITS | start(window.empty >> (REACH + 1)))
    }

    /// The key once a stone stands on this bit of the window.
    #[inline]
    pub fn with(self, bit: usize, color: Color) -> Self {
        const LOW: u32 = 1 << SIDE_BITS;
        const DIGITS: [u32; 16] =
            [81 * LOW, 27 * LOW, 9 * LOW, 3 * LOW, LOW, 0, 1, 3, 9, 27, 81, 0, 0, 0, 0, 0];
        Self(self.0 + (DIGITS[bit % 16] << color as u32))
    }
}

/// What a key means to both colours. Each has 16 bits, black the lower: a [`Pattern`] in the low
/// four, and above it an index into [`Tables::features`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Entry(u32);

impl Entry {
    pub const ZERO: Self = Self(0);
    /// The bits of both colours' patterns.
    pub const PATTERN_BITS: u32 = 0x000f_000f;

    #[inline]
    pub fn patterns(self) -> u32 {
        self.0 & Self::PATTERN_BITS
    }

    #[inline]
    pub fn feature(self, color: Color) -> usize {
        (self.0 >> (16 * color as u32 + 4) & 0xfff) as usize
    }
}

/// What the network sees of one line for one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Feature {
    pub shape: usize,
    pub pattern: Pattern,
}

pub struct Tables {
    entries: Box<[u32; KEYS]>,
    grades: [&'static [u8; 1 << 16]; 2],
    /// Per colour. The first is `None`, for a line that is dead or has none of its stones.
    pub features: [Vec<Option<Feature>>; 2],
}

impl Tables {
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Tables>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        TABLES[rule as usize].get_or_init(|| Self::build(rule))
    }

    #[inline]
    pub fn entry(&self, key: Key) -> Entry {
        Entry(self.entries[key.0 as usize % KEYS])
    }

    /// The grades for black and white of a point's packed patterns.
    #[inline]
    pub fn grades(&self, patterns: u32) -> [Grade; 2] {
        [0, 1]
            .map(|color| Grade(self.grades[color][usize::from((patterns >> (16 * color)) as u16)]))
    }

    fn build(rule: Rule) -> Self {
        let mut entries: Box<[u32; KEYS]> = bytemuck::zeroed_box();
        let features = Color::BOTH.map(|color| fill(&mut entries, rule, color));
        let grades = Color::BOTH.map(|color| grade_table(rule.restricts(color)));
        Self { entries, grades, features }
    }
}

/// Adds one colour's half of every entry, and returns that colour's features.
fn fill(entries: &mut [u32; KEYS], rule: Rule, color: Color) -> Vec<Option<Feature>> {
    // Most sides look alike to one colour, so only the distinct ones are paired and classified.
    let mut distinct = Interner::default();
    let sides: Vec<usize> = sides(rule, color).map(|side| distinct.index(side)).collect();
    let (mut classifier, mut features) = (Classifier::new(rule, color), Interner::default());
    features.index(None);
    let mut half_entry = |low: &Window, high: &Window| {
        let join = |low: u16, high: u16| low.reverse_bits() >> (16 - REACH) | high << (REACH + 1);
        let window = Window {
            own: join(low.own, high.own) | CENTRE,
            foe: join(low.foe, high.foe),
            empty: join(low.empty, high.empty),
        };
        let pattern = classifier.pattern(window);
        let feature = shape(window).filter(|_| pattern != Pattern::Dead);
        let index = features.index(feature.map(|shape| Feature { shape, pattern }));
        ((index as u32) << 4 | pattern as u32) << (16 * color as u32)
    };
    let pairs: Vec<Vec<u32>> = (distinct.items.iter())
        .map(|low| distinct.items.iter().map(|high| half_entry(low, high)).collect())
        .collect();
    for (row, &low) in entries.chunks_mut(1 << SIDE_BITS).zip(&sides) {
        row.iter_mut().zip(&sides).for_each(|(entry, &high)| *entry |= pairs[low][high]);
    }
    features.items
}

/// Every side in the order of its number, nearest point in bit 0, cut at the first foe.
fn sides(rule: Rule, color: Color) -> impl Iterator<Item = Window> {
    (0..=REACH).flat_map(move |length| {
        (0..SIDE_STARTS[length + 1] - SIDE_STARTS[length]).map(move |digits| {
            let mut side = Window { own: 0, foe: 0, empty: 0 };
            for place in 0..length as u32 {
                match digits / 3u32.pow(place) % 3 {
                    0 => side.empty |= 1 << place,
                    stone if stone == color as u32 + 1 => side.own |= 1 << place,
                    _ => {
                        // Only caro tells a foe from the edge.
                        side.foe |= u16::from(rule == Rule::Caro) << place;
                        break;
                    }
                }
            }
            side
        })
    })
}

fn grade_table(restricted: bool) -> &'static [u8; 1 << 16] {
    static GRADES: [OnceLock<Box<[u8; 1 << 16]>>; 2] = [const { OnceLock::new() }; 2];
    GRADES[usize::from(restricted)].get_or_init(|| {
        let mut grades: Box<[u8; 1 << 16]> = bytemuck::zeroed_box();
        // A grade depends only on the threes and better, so the rest is copied from a lower index.
        let minor = |nibble: u16| (1..Pattern::ClosedThree as u16).contains(&(nibble & 15));
        for patterns in 0..=u16::MAX {
            let shift = [0, 4, 8, 12].into_iter().find(|shift| minor(patterns >> shift));
            grades[usize::from(patterns)] = match shift {
                Some(shift) => grades[usize::from(patterns & !(15 << shift))],
                None => Grade::new(unpack(patterns), restricted).0,
            };
        }
        grades
    })
}

/// Numbers distinct items in the order in which they first come.
struct Interner<T> {
    items: Vec<T>,
    indices: FxHashMap<T, usize>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: Vec::new(), indices: FxHashMap::default() }
    }
}

impl<T: Copy + Eq + std::hash::Hash> Interner<T> {
    fn index(&mut self, item: T) -> usize {
        *self.indices.entry(item).or_insert_with(|| {
            self.items.push(item);
            self.items.len() - 1
        })
    }
}
