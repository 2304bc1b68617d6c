//! Seeded choices that are the same on every platform and in every version of `rand`.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Cell, Kind, Map, Terrain};

pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub(crate) fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// A map with these units and so many mountains, oceans and swamps, all on different cells.
    /// The units share a square of side `spread`. Terrain tends to lie in patches.
    pub(crate) fn map(&mut self, units: &[Kind], terrain: [usize; 3], spread: usize) -> Map {
        let mut map = Map::default();
        let corner = [0; 2].map(|_| self.below(9 - spread));
        let mut free: Vec<Cell> = Cell::all().collect();
        for &kind in units {
            let mut square = free.clone();
            square.retain(|cell| {
                let inside = |at: u8, from| (from..from + spread).contains(&usize::from(at));
                inside(cell.row(), corner[0]) && inside(cell.column(), corner[1])
            });
            let cell = self.pick(&square);
            free.retain(|&other| other != cell);
            map.set_unit(cell, Some(kind));
        }
        for (kind, count) in
            [Terrain::Mountain, Terrain::Ocean, Terrain::Swamp].into_iter().zip(terrain)
        {
            let mut shore = 0;
            for _ in 0..count {
                let mut beside = free.clone();
                beside.retain(|cell| cell.bit() & shore != 0);
                let joins = !beside.is_empty() && self.below(2) == 0;
                let cell = self.pick(if joins { &beside } else { &free });
                free.retain(|&other| other != cell);
                map.set_terrain(cell, kind);
                shore |= crate::core::grid::neighbours(cell.bit());
            }
        }
        map
    }
}
