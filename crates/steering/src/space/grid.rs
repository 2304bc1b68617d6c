//! The spatial index of agents: a grid of strips, each sorted along its length.
//!
//! Only strips that hold agents are stored, so a far-away agent costs no more than any other.
//! The strips' width follows the density, such that eight agents in a row fill about a square.
//! Those eight are a batch: they share one query and one vector register.

use std::ops::Range;

use super::sort::{self, Entry};
use crate::simd::{Lanes, WIDTH};
use crate::workers::{TASK, Workers};
use crate::{Axis, Vec3};

/// Batches looked at to choose the width.
const SAMPLES: usize = 63;
/// The width changes only when it is off by more than this factor, since all is then sorted anew.
const WIDTH_SLACK: f32 = 1.25;
/// The most times that the width is corrected at once.
const WIDTH_ROUNDS: usize = 4;
const PADDING: usize = 2 * WIDTH;
/// Strips whose last search is remembered.
const CURSORS: usize = 256;
const WIDTH_RANGE: Range<f32> = 1e-3..1e9;

/// Agents sorted by place. Coordinates are those of [`Axis::split`]: ground plane, then height.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// Whether strips are also cut by height. Otherwise heights are ignored.
    layered: bool,
    /// Zero until it is first chosen.
    width: f32,
    entries: Vec<Entry>,
    strays: Vec<Entry>,
    settled: Vec<usize>,
    /// Each strip's key and first place, and a last item that ends the last strip.
    strips: Vec<(u64, u32)>,
    /// Coordinates by place, followed by padding.
    columns: [Vec<f32>; 3],
    /// The row of the agent at each place, followed by padding.
    rows: Vec<u32>,
    /// The place of each row.
    places: Vec<u32>,
}

/// Up to eight agents that are next to one another in a strip.
pub struct Batch {
    pub places: Range<usize>,
    /// The agents' rows. The last is repeated to fill the lanes.
    pub rows: [u32; WIDTH],
}

/// The agents that a query found.
#[derive(Clone, Debug)]
pub struct Found {
    /// Both are longer than what they hold, by at least a vector and to a power of two.
    rows: Vec<u32>,
    columns: [Vec<f32>; 3],
    count: usize,
    /// Where the last query started in each strip.
    cursors: [usize; CURSORS],
}

impl Default for Found {
    fn default() -> Self {
        Self { rows: Vec::new(), columns: Default::default(), count: 0, cursors: [0; CURSORS] }
    }
}

impl Found {
    pub fn rows(&self) -> &[u32] {
        &self.rows[..self.count]
    }

    /// The rows, followed by old ones up to a power of two.
    pub fn padded_rows(&self) -> &[u32] {
        &self.rows[..self.count.next_power_of_two()]
    }

    /// One coordinate of each. Heights are there only if the query asked for three.
    pub fn column(&self, axis: usize) -> &[f32] {
        &self.columns[axis][..self.count]
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        // Starting large keeps a crowd that thickens from allocating in later steps.
        let length = length.next_power_of_two().max(1024);
        self.rows.resize(length, 0);
        self.columns.iter_mut().for_each(|column| column.resize(length, 0.0));
    }
}

/// The number of the strip or layer that holds a coordinate. It never falls as that grows.
#[inline]
fn cell(coordinate: f32, per_width: f32) -> u64 {
    /// A sum of this size has no bits left for fractions.
    const ROUND: f32 = (3 << 22) as f32;
    u64::from(sort::ordered(coordinate * per_width + ROUND))
}

#[inline(always)]
fn window<T>(column: &[T], start: usize) -> &[T; WIDTH] {
    column[start..start + WIDTH].first_chunk().expect("columns are padded")
}

impl Grid {
    pub fn new(layered: bool) -> Self {
        Self { layered, ..Self::default() }
    }

    pub fn width(&self) -> f32 {
        self.width
    }

    /// The row of the agent at each place.
    pub fn rows(&self) -> &[u32] {
        &self.rows[..self.entries.len()]
    }

    /// The place of each row.
    pub fn places(&self) -> &[u32] {
        &self.places
    }

    /// Sorts the agents again. With `retune`, also fits the width to their density.
    pub fn update(&mut self, positions: &[Vec3], up: Axis, retune: bool, workers: &Workers) {
        let count = positions.len();
        let retune = retune || self.width == 0.0 || count > 2 * self.entries.len();
        if self.entries.len() > count {
            self.entries.retain(|entry| (entry.row() as usize) < count);
        }
        let known = self.entries.len() as u32;
        self.entries.extend((known..count as u32).map(|row| Entry::new(u64::MAX, 0.0, row)));
        if self.width == 0.0 {
            self.width = self.first_guess(positions, up);
        }
        self.sort(positions, up, workers);
        for _ in 0..if retune { WIDTH_ROUNDS } else { 0 } {
            let better = self.better_width();
            if better.max(self.width) <= better.min(self.width) * WIDTH_SLACK {
                break;
            }
            self.width = better;
            self.sort(positions, up, workers);
        }
    }

    /// Follows the agents' storage, which has been put in this grid's order.
    pub fn adopt_order(&mut self) {
        for (place, entry) in (0..).zip(&mut self.entries) {
            *entry = entry.with_row(place);
            self.rows[place as usize] = place;
            self.places[place as usize] = place;
        }
    }

    /// Follows the agents' storage, which has been put in another grid's order.
    pub fn renumber(&mut self, new_rows: &[u32]) {
        if self.entries.len() != new_rows.len() {
            self.entries.clear();
        }
        for entry in &mut self.entries {
            *entry = entry.with_row(new_rows[entry.row() as usize]);
        }
    }

    fn sort(&mut self, positions: &[Vec3], up: Axis, workers: &Workers) {
        let (layered, per_width) = (self.layered, 1.0 / self.width);
        self.settled.resize(positions.len().div_ceil(TASK), 0);
        workers.run(self.entries.chunks_mut(TASK).zip(&mut self.settled), |(run, settled)| {
            for entry in run.iter_mut() {
                let [x, y, height] = up.split(positions[entry.row() as usize]);
                let layer = if layered { cell(height, per_width) << 32 } else { 0 };
                *entry = Entry::new(layer | cell(y, per_width), x, entry.row()).after(*entry);
            }
            *settled = sort::settle(run);
        });
        sort::join(&mut self.entries, TASK, &self.settled, &mut self.strays);
        self.fill_columns(positions, up, workers);
    }

    fn fill_columns(&mut self, positions: &[Vec3], up: Axis, workers: &Workers) {
        let count = self.entries.len();
        self.rows.resize(count + PADDING, 0);
        self.columns.iter_mut().for_each(|column| column.resize(count + PADDING, 0.0));
        let [xs, ys, heights] = self.columns.each_mut().map(|column| column.chunks_mut(TASK));
        let tasks = self.entries.chunks(TASK).zip(self.rows.chunks_mut(TASK));
        workers.run(
            tasks.zip(xs.zip(ys).zip(heights)),
            |((entries, rows), ((xs, ys), heights))| {
                for (index, entry) in entries.iter().enumerate() {
                    rows[index] = entry.row();
                    [xs[index], ys[index], heights[index]] =
                        up.split(positions[entry.row() as usize]);
                }
            },
        );
        self.places.resize(count, 0);
        for (place, &row) in (0..).zip(&self.rows[..count]) {
            self.places[row as usize] = place;
        }
        self.strips.clear();
        self.strips.reserve(count + 1);
        let mut start = 0;
        while start < count {
            let (rest, strip) = (&self.entries[start..], self.entries[start].strip());
            self.strips.push((strip, start as u32));
            let mut bound = WIDTH;
            while rest.get(bound).is_some_and(|entry| entry.strip() == strip) {
                bound *= 2;
            }
            start += rest[..bound.min(rest.len())].partition_point(|entry| entry.strip() == strip);
        }
        self.strips.push((u64::MAX, count as u32));
    }

    /// The width for agents spread evenly, judged by a sample's middle half on each axis.
    fn first_guess(&self, positions: &[Vec3], up: Axis) -> f32 {
        let extent = |axis: usize| {
            let mut sample: [f32; SAMPLES] = std::array::from_fn(|index| {
                let row = (crate::random::hash(index as u64) * positions.len() as f32) as usize;
                positions.get(row).map_or(0.0, |&position| up.split(position)[axis])
            });
            sample.sort_unstable_by(f32::total_cmp);
            2.0 * (sample[SAMPLES * 3 / 4] - sample[SAMPLES / 4])
        };
        let area = extent(0) * extent(1) * WIDTH as f32 / positions.len().max(1) as f32;
        let width = if self.layered { libm::cbrtf(area * extent(2)) } else { area.sqrt() };
        if WIDTH_RANGE.contains(&width) { width } else { 1.0 }
    }

    /// The width that makes the median batch as long as it is wide.
    fn better_width(&self) -> f32 {
        let count = self.entries.len();
        if count <= 2 * WIDTH {
            // So few agents are best kept in one or two strips.
            return if self.strips.len() > 3 { self.width * 4.0 } else { self.width }
                .min(WIDTH_RANGE.end);
        }
        let mut lengths: [f32; SAMPLES] = std::array::from_fn(|index| {
            let place = index * (count - WIDTH - 1) / (SAMPLES - 1);
            let (first, last) = (self.entries[place], self.entries[place + WIDTH]);
            if first.strip() == last.strip() { last.x() - first.x() } else { 4.0 * self.width }
        });
        lengths.sort_unstable_by(f32::total_cmp);
        let ratio = (lengths[SAMPLES / 2] / self.width).clamp(1.0 / 16.0, 16.0);
        let factor = if self.layered { libm::cbrtf(ratio) } else { ratio.sqrt() };
        (self.width * factor).clamp(WIDTH_RANGE.start, WIDTH_RANGE.end)
    }

    /// The batches that cover these places.
    pub fn batches(&self, places: Range<usize>) -> impl Iterator<Item = Batch> {
        let mut start = places.start;
        let mut next_strip = self.strips.partition_point(|strip| strip.1 as usize <= start);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if start >= places.end {
                    return None;
                }
                next_strip += usize::from(self.strips[next_strip].1 as usize == start);
                let end = (start + WIDTH).min(self.strips[next_strip].1 as usize).min(places.end);
                let mut rows = *window(&self.rows, start);
                let last = self.rows[end - 1];
                for (lane, row) in rows.iter_mut().enumerate() {
                    *row = if lane < end - start { *row } else { last };
                }
                let batch = Batch { places: start..end, rows };
                start = end;
                Some(batch)
            },
        )
    }

    /// The places of each strip that passes through a box.
    #[inline(always)]
    fn spans(&self, low: Vec3, high: Vec3) -> Spans<'_> {
        let per_width = 1.0 / self.width;
        let layer = |height: f32| if self.layered { cell(height, per_width) << 32 } else { 0 };
        let across = (cell(low.y, per_width), cell(high.y, per_width));
        let strips = &self.strips[..];
        let first = strips.partition_point(|strip| strip.0 < layer(low.z) | across.0);
        let last = layer(high.z) | across.1;
        Spans { strips: &strips[first..], across, last }
    }

    /// Finds the agents within `reach` of a box, and their first `N` coordinates.
    #[inline(always)]
    pub fn query<L: Lanes, const N: usize>(
        &self,
        low: Vec3,
        high: Vec3,
        reach: f32,
        found: &mut Found,
    ) {
        let margin = Vec3::new(reach, reach, reach);
        let (xs, last_x) = (&self.columns[0][..], high.x + reach);
        let (lows, highs) = (low.to_array(), high.to_array());
        let mut count = 0;
        for span in self.spans(low - margin, high + margin) {
            // Strips are told apart by a hash of where they start.
            let cursor = ((span.start as u32).wrapping_mul(0x9e37_79b9) >> 24) as usize % CURSORS;
            let mut place = first_from::<L>(xs, span.clone(), low.x - reach, found.cursors[cursor]);
            found.cursors[cursor] = place;
            if found.rows.len() < count + span.len() + WIDTH {
                found.grow(count + span.len() + WIDTH);
            }
            // Slices of one length share their bounds checks.
            let (end, room) = (span.end + WIDTH, found.rows.len());
            let [xs, ys, zs] = &self.columns;
            let (columns, rows) = ([&xs[..end], &ys[..end], &zs[..end]], &self.rows[..end]);
            let [xs, ys, zs] = &mut found.columns;
            let (kept, kept_rows) =
                ([&mut xs[..room], &mut ys[..room], &mut zs[..room]], &mut found.rows[..]);
            while place < span.end && columns[0][place] <= last_x {
                let (mut at, mut squared) = ([L::zero(); N], L::zero());
                for axis in 0..N {
                    at[axis] = L::load(window(columns[axis], place));
                    let gap =
                        at[axis] - at[axis].max(L::splat(lows[axis])).min(L::splat(highs[axis]));
                    squared = if axis == 0 { gap * gap } else { squared + gap * gap };
                }
                let bits =
                    squared.le(L::splat(reach * reach)).bits() & first_bits(span.end - place);
                for axis in 0..N {
                    kept[axis][count..count + WIDTH]
                        .copy_from_slice(&at[axis].compress(bits).row());
                }
                let rows = L::load(&window(rows, place).map(f32::from_bits)).compress(bits);
                kept_rows[count..count + WIDTH].copy_from_slice(&rows.row().map(f32::to_bits));
                count += bits.count_ones() as usize;
                place += WIDTH;
            }
        }
        found.count = count;
    }

    /// The rows of the agents within `reach` of a point, and of some others near it.
    pub fn around(&self, centre: Vec3, reach: f32) -> impl Iterator<Item = usize> {
        let (margin, xs) = (Vec3::new(reach, reach, reach), &self.columns[0]);
        self.spans(centre - margin, centre + margin).flat_map(move |span| {
            let before = xs[span.clone()].partition_point(|&x| x < centre.x - reach);
            let places = span.skip(before).take_while(move |&place| xs[place] <= centre.x + reach);
            places.map(|place| self.rows[place] as usize)
        })
    }
}

/// A number with its lowest `count` bits set, up to two vectors' worth.
#[inline(always)]
fn first_bits(count: usize) -> u32 {
    (1 << count.min(2 * WIDTH)) - 1
}

/// The first place in a strip whose x is at least `x`. The batch before asked about nearly the
/// same strips, so the answer is usually within two vectors after `hint`, which is its answer.
#[inline(always)]
fn first_from<L: Lanes>(xs: &[f32], span: Range<usize>, x: f32, hint: usize) -> usize {
    if span.contains(&hint) && (hint == span.start || xs[hint - 1] < x) {
        let lower = L::load(window(xs, hint)).lt(L::splat(x)).bits()
            | L::load(window(xs, hint + WIDTH)).lt(L::splat(x)).bits() << WIDTH;
        let passed = (lower & first_bits(span.end - hint)).count_ones() as usize;
        if passed < 2 * WIDTH {
            return hint + passed;
        }
    }
    span.start + xs[span].partition_point(|&other| other < x)
}

struct Spans<'a> {
    strips: &'a [(u64, u32)],
    /// The first and last strip wanted in each layer.
    across: (u64, u64),
    /// The key of the last strip wanted.
    last: u64,
}

impl Iterator for Spans<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        loop {
            let &[(key, start), (_, end), ..] = self.strips else { return None };
            if key > self.last {
                return None;
            }
            let (layer, strip) = (key >> 32 << 32, key & u64::from(u32::MAX));
            if (self.across.0..=self.across.1).contains(&strip) {
                self.strips = &self.strips[1..];
                return Some(start as usize..end as usize);
            }
            // Beyond `across` in the last layer is beyond `last`, so this can't overflow.
            let wanted = (layer + (u64::from(strip > self.across.1) << 32)) | self.across.0;
            self.strips = &self.strips[self.strips.partition_point(|strip| strip.0 < wanted)..];
        }
    }
}
