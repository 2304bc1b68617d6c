//! Agents much larger than the rest.
//!
//! A giant's centre is far from those who touch it, so it isn't among their nearest neighbours.
//! Giants are kept in a tree of their own, which costs the agents far from them almost nothing.

use super::Input;
use super::pair::Disc;
use crate::Vec3;
use crate::simd::{Row, WIDTH};
use crate::space::grid::{Batch, Grid};
use crate::space::tree::{Bounds, Tree};
use crate::vector::Vec2;

/// An agent is large above this multiple of the small agents' radius. Around a smaller one,
/// all who touch it fit among ten nearest neighbours.
const LARGE: f32 = 2.0;
/// Further neighbours that a small agent heeds, and that a large one does.
const EXTRA: [usize; 2] = [4, 128];
const SAMPLES: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Large {
    above: f32,
    tree: Tree,
}

impl Large {
    /// Indexes the large agents, given a radius that none exceeds.
    pub fn update(&mut self, discs: &[Row], max_radius: f32) {
        let radius = |row: usize| Disc::read(&discs[row]).radius;
        let mut sample: [f32; SAMPLES] =
            std::array::from_fn(|at| radius(at * discs.len() / SAMPLES));
        sample.sort_unstable_by(f32::total_cmp);
        let above = LARGE * sample[SAMPLES / 8];
        let searched = if max_radius > above { discs } else { &[] };
        let large =
            searched.iter().map(Disc::read).zip(0..).filter(|(disc, _)| disc.radius > above);
        self.tree
            .rebuild(large.map(|(disc, row)| (Bounds::around(disc.position, disc.radius), row)));
        self.above = above;
    }

    /// Whether any large agent's box meets this one.
    #[inline]
    pub fn is_near(&self, area: Bounds) -> bool {
        self.tree.any(|bounds| bounds.meets(&area), |_| true)
    }

    /// Whether `test` passes for any agent, small or large, whose edge may be within `reach` of a
    /// point. Only the small are looked for in the grid, so no giant widens that search.
    pub fn any_around(
        &self,
        grid: &Grid,
        point: Vec2,
        reach: f32,
        test: impl Fn(usize) -> bool,
    ) -> bool {
        let area = Bounds::around(point, reach);
        grid.around(Vec3::new(point.x, point.y, 0.0), reach + self.above).any(&test)
            || self.tree.any(|bounds| bounds.meets(&area), &test)
    }

    pub fn is_empty(&self) -> bool {
        self.tree.is_empty()
    }

    /// Adds to a batch's neighbours the large agents within `reach` of each lane's edge, and for
    /// a large lane everyone within `contact` of its edge.
    pub fn add_neighbours(
        &self,
        input: &Input,
        batch: &Batch,
        [reach, contact]: [Row; 2],
        neighbours: &mut Vec<[u32; WIDTH]>,
        found: &mut Vec<(f32, u32)>,
    ) {
        let known = neighbours.len();
        for (lane, &row) in batch.rows[..batch.places.len()].iter().enumerate() {
            let own = Disc::read(&input.discs[row as usize]);
            let is_large = own.radius > self.above;
            found.clear();
            let mut consider = |other_row: usize, range: f32| {
                let other = Disc::read(&input.discs[other_row]);
                let gap = own.position.distance(other.position) - own.radius - other.radius;
                let heeded = |filters: &[super::Filter]| {
                    filters[row as usize].mask & filters[other_row].layers != 0
                };
                let listed = |rows: &[u32; WIDTH]| rows[lane] as usize == other_row;
                if gap < range
                    && reach[lane] > 0.0
                    && other_row != row as usize
                    && input.filters.is_none_or(heeded)
                    && !neighbours[..known].iter().any(listed)
                {
                    found.push((gap, other_row as u32));
                }
            };
            let area = Bounds::around(own.position, own.radius + reach[lane]);
            self.tree.each(area, |other| consider(other, reach[lane]));
            if is_large {
                let centre = Vec3::new(own.position.x, own.position.y, 0.0);
                (input.grid.around(centre, own.radius + self.above + contact[lane]))
                    .filter(|&other| Disc::read(&input.discs[other]).radius <= self.above)
                    .for_each(|other| consider(other, contact[lane]));
            }
            found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            found.truncate(EXTRA[usize::from(is_large)]);
            neighbours.resize(neighbours.len().max(known + found.len()), batch.rows);
            for (rows, &(_, other)) in neighbours[known..].iter_mut().zip(&*found) {
                rows[lane] = other;
            }
        }
    }
}
