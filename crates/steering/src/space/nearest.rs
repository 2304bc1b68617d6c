//! The k nearest neighbours of a batch of eight agents.
//!
//! Each candidate is offered to all lanes at once, and sinks into their sorted lists through a
//! chain of minimum and maximum instructions, with no branch. A key holds the squared distance in
//! fixed point above the candidate's number, and is a positive float, so floats' order is keys'.

use super::grid::{Batch, Found, Grid};
use crate::Vec3;
use crate::simd::{Lanes, Pair, Row, WIDTH};

/// Lists of this length, the usual one, are kept in registers.
const IN_REGISTERS: usize = 10;
/// The key's exponent bit, which keeps it clear of subnormal numbers.
const KEY_BASE: u32 = 1 << 30;
/// Added to a key as a float, this adds one to its bits.
const NEXT_NUMBER: f32 = 2.0 * f32::EPSILON;
/// The fixed-point value of the search radius squared.
const KEY_SPAN: u32 = 1 << 28;
/// The key of an empty place. Keys from here up are out of reach.
const NO_KEY: u32 = KEY_BASE | KEY_SPAN;
/// The search radius is the last step's distance to the kth neighbour, and this much more.
const MARGIN: f32 = 1.04;

/// Which agents heed which: those whose `layers` meet their `mask`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filter {
    pub layers: u32,
    pub mask: u32,
}

/// Where to search.
pub struct Search<'a> {
    pub grid: &'a Grid,
    /// Each agent's filter, or nothing when all heed all.
    pub filters: Option<&'a [Filter]>,
    pub count: usize,
}

/// The neighbours of a batch, and the memory to find them in.
#[derive(Clone, Debug, Default)]
pub struct Nearest {
    found: Found,
    keys: Vec<Row>,
    /// Each lane's nearest neighbour, then its second nearest and so on. A lane that has run out
    /// holds its own row.
    pub rows: Vec<[u32; WIDTH]>,
}

impl Nearest {
    /// Finds each lane's nearest neighbours among those closer than `reach`, starting the search
    /// at `guess`. Returns the guess for the next step.
    #[inline(always)]
    pub fn find<L: Lanes>(
        &mut self,
        search: &Search,
        batch: &Batch,
        position: Pair<L>,
        reach: L,
        guess: L,
    ) -> L {
        self.rows.clear();
        let farthest = reach.highest();
        if search.count == 0 || farthest <= 0.0 {
            return guess;
        }
        let low = Vec3::new(position.x.lowest(), position.y.lowest(), 0.0);
        let high = Vec3::new(position.x.highest(), position.y.highest(), 0.0);
        let mut radius = guess.min(reach).highest();
        if radius <= 0.0 {
            radius = search.grid.width().min(farthest);
        }
        self.keys.resize(search.count, [0.0; WIDTH]);
        let masks =
            search.filters.map_or([0; WIDTH], |all| batch.rows.map(|row| all[row as usize].mask));
        loop {
            search.grid.query::<L, 2>(low, high, radius, &mut self.found);
            let numbers = (self.found.rows().len() as u32).next_power_of_two() - 1;
            let scale = KEY_SPAN as f32 / (radius * radius).max(1e-20);
            let offer = Offer { batch, position, masks, scale, numbers };
            match (search.count <= IN_REGISTERS, search.filters) {
                (true, None) => offer.in_registers(&self.found, None, &mut self.keys),
                (true, filters) => offer.in_registers(&self.found, filters, &mut self.keys),
                (false, filters) => offer.in_memory(&self.found, filters, &mut self.keys),
            }
            let last = L::load(&self.keys[search.count - 1]);
            let short = L::from_bits(NO_KEY).le(last);
            if !(short & reach.gt(L::splat(radius))).any() {
                let bound = (reach * reach).scale(scale).min(L::splat(KEY_SPAN as f32));
                let bound = bound.integer_bits().unless(L::from_bits(numbers));
                self.list(batch, bound | L::from_bits(KEY_BASE));
                let mut squared = last.row();
                for key in &mut squared {
                    *key = (key.to_bits() & !KEY_BASE | numbers) as i32 as f32;
                }
                let needed = L::load(&squared).scale(1.0 / scale).sqrt().scale(MARGIN);
                // A guess that shrinks slowly survives a pile of agents on one spot.
                return short.select(reach, needed.max(L::splat(radius / 4.0)));
            }
            radius = (radius * 1.5).max(search.grid.width() / 4.0).min(farthest);
        }
    }

    /// Turns the keys below `bound` into rows.
    #[inline(always)]
    fn list<L: Lanes>(&mut self, batch: &Batch, bound: L) {
        let found = self.found.padded_rows();
        assert!(!found.is_empty());
        let own = L::load(&batch.rows.map(f32::from_bits));
        for keys in &self.keys {
            let within = L::load(keys).lt(bound);
            if !within.any() {
                break;
            }
            let mut rows = *keys;
            for row in &mut rows {
                *row = f32::from_bits(found[row.to_bits() as usize & (found.len() - 1)]);
            }
            self.rows.push(within.select(L::load(&rows), own).row().map(f32::to_bits));
        }
    }
}

/// Offers candidates to a batch.
struct Offer<'a, L> {
    batch: &'a Batch,
    position: Pair<L>,
    masks: [u32; WIDTH],
    scale: f32,
    /// The bits of a key that hold the candidate's number.
    numbers: u32,
}

impl<L: Lanes> Offer<'_, L> {
    /// `label` is the key's base and the candidate's number.
    #[inline(always)]
    fn key(&self, label: L, ((&row, &x), &y): Candidate, filters: Option<&[Filter]>) -> L {
        let offset = Pair::new(L::splat(x), L::splat(y)) - self.position;
        let mut skipped = L::same(&self.batch.rows, &[row; WIDTH]);
        if let Some(filters) = filters {
            let layers = filters[row as usize].layers;
            skipped = skipped | L::same(&self.masks.map(|mask| mask & layers), &[0; WIDTH]);
        }
        // A skipped lane becomes NaN, and `min` puts that out of reach.
        let fixed = (offset.dot(offset).scale(self.scale) | skipped).min(L::splat(KEY_SPAN as f32));
        fixed.integer_bits().unless(L::from_bits(self.numbers)) | label
    }

    #[inline(always)]
    fn in_registers(&self, found: &Found, filters: Option<&[Filter]>, keys: &mut [Row]) {
        let (mut best, mut label) = ([L::from_bits(NO_KEY); IN_REGISTERS], L::from_bits(KEY_BASE));
        for candidate in candidates(found) {
            let key = self.key(label, candidate, filters);
            label = label + L::splat(NEXT_NUMBER);
            for place in (1..IN_REGISTERS).rev() {
                best[place] = best[place].min(best[place - 1].max(key));
            }
            best[0] = best[0].min(key);
        }
        for (keys, best) in keys.iter_mut().zip(best) {
            *keys = best.row();
        }
    }

    #[inline(always)]
    fn in_memory(&self, found: &Found, filters: Option<&[Filter]>, keys: &mut [Row]) {
        keys.fill(L::from_bits(NO_KEY).row());
        for (number, candidate) in (0..).zip(candidates(found)) {
            let key = self.key(L::from_bits(KEY_BASE | number), candidate, filters);
            let mut nearer = L::zero();
            for place in keys.iter_mut().take(number as usize + 1) {
                let held = L::load(place);
                *place = held.min(nearer.max(key)).row();
                nearer = held;
            }
        }
    }
}

/// A row and its two coordinates.
type Candidate<'a> = ((&'a u32, &'a f32), &'a f32);

#[inline(always)]
fn candidates(found: &Found) -> impl Iterator<Item = Candidate<'_>> {
    found.rows().iter().zip(found.column(0)).zip(found.column(1))
}
