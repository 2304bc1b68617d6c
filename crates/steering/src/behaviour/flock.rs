//! Separation, alignment and cohesion for eight agents at a time, in one pass over their
//! neighbours. The functions in `group` are the same rules for one.

use super::Surroundings;
use super::group::SAME_SPOT;
use crate::random::Random;
use crate::simd::{Kernel, Lanes, Row, WIDTH};
use crate::space::grid::{Batch, Found};
use crate::{AgentId, Axis, Vec3};

/// One candidate, as each lane of a batch sees it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
struct Sighting {
    offset: [Row; 3],
    squared: Row,
    row: u32,
}

/// One thread's working memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    found: Found,
    sightings: Vec<Sighting>,
    /// How many of the sightings are in use.
    count: usize,
}

/// Works out the rules for the agents at consecutive places of the grid.
pub(crate) struct Task<'a, V> {
    pub world: &'a Surroundings<'a>,
    /// A row's [`views`](super::Behaviours::views), if its force is due.
    pub views: &'a V,
    /// Whether layers and masks keep some agents from seeing others.
    pub filtered: bool,
    pub scratch: &'a mut Scratch,
    pub first_place: usize,
    /// For each rule a unit vector, or zero.
    pub directions: &'a mut [[Vec3; 3]],
}

impl<'v, V: Fn(usize) -> Option<&'v Row>> Kernel for Task<'_, V> {
    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let places = self.first_place..self.first_place + self.directions.len();
        for batch in self.world.grid.batches(places) {
            match self.world.settings.up {
                None => self.batch::<L, 2>(&batch),
                Some(_) => self.batch::<L, 3>(&batch),
            }
        }
    }
}

impl<'v, V: Fn(usize) -> Option<&'v Row>> Task<'_, V> {
    /// `N` is the number of dimensions.
    #[inline(always)]
    fn batch<L: Lanes, const N: usize>(&mut self, batch: &Batch) {
        let world = self.world;
        let mut views = [&[0.0; WIDTH]; WIDTH];
        let mut records = [[0.0; WIDTH]; WIDTH];
        for (lane, &row) in batch.rows.iter().enumerate() {
            views[lane] = (self.views)(row as usize).unwrap_or(views[lane]);
            let (at, facing) = (world.positions[row as usize], world.headings[row as usize]);
            records[lane] = [at.x, at.y, at.z, 0.0, facing.x, facing.y, facing.z, 0.0];
        }
        let views = L::transpose(views);
        let looking = views[6].gt(L::zero());
        if !looking.any() {
            return;
        }
        let own = L::transpose(records.each_ref());
        let (mut low, mut high) = ([0.0; 3], [0.0; 3]);
        for axis in 0..N {
            low[axis] = looking.select(own[axis], L::splat(f32::MAX)).lowest();
            high[axis] = looking.select(own[axis], L::splat(f32::MIN)).highest();
        }
        let up = world.settings.vertical();
        let (low, high) = (up.split(low.into()).into(), up.split(high.into()).into());
        world.grid.query::<L, N>(low, high, views[6].highest(), &mut self.scratch.found);

        let nearest = match self.filtered {
            true => self.sift::<L, N>(batch, &own, views[6] * views[6], true),
            false => self.sift::<L, N>(batch, &own, views[6] * views[6], false),
        };
        let mut sums = [[L::zero(); N]; 3];
        for sighting in &self.scratch.sightings[..self.scratch.count] {
            let squared = L::load(&sighting.squared);
            let mut ahead = L::load(&sighting.offset[0]) * own[4];
            for axis in 1..N {
                ahead = ahead + L::load(&sighting.offset[axis]) * own[4 + axis];
            }
            let ahead = ahead * ahead.abs();
            let mut seen = [L::zero(); 3];
            for rule in 0..3 {
                seen[rule] =
                    squared.lt(views[2 * rule]) & (views[2 * rule + 1] * squared).le(ahead);
            }
            let repulsion = (L::splat(-1.0) / squared.max(L::splat(SAME_SPOT))) & seen[0];
            let heading = world.headings[sighting.row as usize].to_array();
            for axis in 0..N {
                let offset = L::load(&sighting.offset[axis]);
                sums[0][axis] = sums[0][axis] + offset * repulsion;
                sums[1][axis] = sums[1][axis] + (L::splat(heading[axis]) & seen[1]);
                sums[2][axis] = sums[2][axis] + (offset & seen[2]);
            }
        }
        let piled = nearest.lt(L::splat(SAME_SPOT)) & views[0].gt(L::zero());
        self.store(batch, sums, piled.bits());
    }

    /// Keeps the candidates that some lane has within `range`, a squared distance. About half
    /// are left for the costlier pass. Returns each lane's squared distance to its nearest.
    #[inline(always)]
    fn sift<L: Lanes, const N: usize>(
        &mut self,
        batch: &Batch,
        own: &[L; WIDTH],
        range: L,
        filtered: bool,
    ) -> L {
        let Scratch { found, sightings, count } = &mut *self.scratch;
        if sightings.len() < found.rows().len() {
            sightings.resize(found.rows().len().next_power_of_two().max(1024), Sighting::default());
        }
        // The grid's columns are the ground's coordinates and then the height.
        let columns = match self.world.settings.vertical() {
            Axis::X => [N - 1, 0, 1],
            Axis::Y => [0, N - 1, 1],
            Axis::Z => [0, 1, N - 1],
        };
        let [xs, ys, zs] = columns.map(|column| found.column(column));
        let sightings = &mut sightings[..];
        let bodies = filtered.then_some(self.world.bodies);
        let masks = bodies.map_or([0; WIDTH], |all| batch.rows.map(|row| all[row as usize].mask));
        let (mut nearest, mut kept) = (L::splat(f32::INFINITY), 0);
        for (((&row, &x), &y), &z) in found.rows().iter().zip(xs).zip(ys).zip(zs) {
            let (position, sighting) = ([x, y, z], &mut sightings[kept]);
            // An infinite distance hides the agent itself, and those on other layers.
            let mut hidden = L::same(&batch.rows, &[row; WIDTH]);
            if let Some(bodies) = bodies {
                let layers = bodies[row as usize].layers;
                hidden = hidden | L::same(&masks.map(|mask| mask & layers), &[0; WIDTH]);
            }
            let mut squared = hidden & L::splat(f32::INFINITY);
            for axis in 0..N {
                let offset = L::splat(position[axis]) - own[axis];
                sighting.offset[axis] = offset.row();
                squared = squared + offset * offset;
            }
            (sighting.squared, sighting.row) = (squared.row(), row);
            nearest = nearest.min(squared);
            kept += usize::from(squared.lt(range).any());
        }
        *count = kept;
        nearest
    }

    #[inline(always)]
    fn store<L: Lanes, const N: usize>(&mut self, batch: &Batch, sums: [[L; N]; 3], piled: u32) {
        let mut units = [[[0.0; WIDTH]; 3]; 3];
        for (unit, sum) in units.iter_mut().zip(&sums) {
            let mut squared = L::zero();
            for &part in sum {
                squared = squared + part * part;
            }
            let scale = (L::splat(1.0) / squared.sqrt()) & squared.gt(L::splat(1e-30));
            for axis in 0..N {
                unit[axis] = (sum[axis] * scale).row();
            }
        }
        let first = batch.places.start - self.first_place;
        for (lane, directions) in
            (0..WIDTH).zip(&mut self.directions[first..][..batch.places.len()])
        {
            for (direction, [x, y, z]) in directions.iter_mut().zip(&units) {
                *direction = Vec3::new(x[lane], y[lane], z[lane]);
            }
            if piled >> lane & 1 != 0 {
                directions[0] = own_way(self.world.ids[batch.rows[lane] as usize], N);
            }
        }
    }
}

/// A direction of an agent's own, in which to leave others on its spot.
#[cold]
fn own_way(id: AgentId, dimensions: usize) -> Vec3 {
    let mut random = Random(id.to_bits());
    let way = std::array::from_fn(|axis| if axis < dimensions { random.spread(1.0) } else { 0.0 });
    <Vec3 as From<[f32; 3]>>::from(way).direction().unwrap_or_default()
}
