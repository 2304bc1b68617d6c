//! The geometry of two agents, for eight pairs at a time.

use crate::random;
use crate::simd::{Lanes, Pair, Row, WIDTH};
use crate::vector::Vec2;

/// The weight of an agent that never yields: so great that the other's share rounds to one.
pub const UNYIELDING: f32 = 1e30;

/// Weights above this are claims: ranks of agents that have lost patience.
pub const CLAIMS: f32 = 1e11;

/// What others need to know of an agent. Its record is half a cache line.
#[derive(Clone, Copy)]
pub struct Disc<V, N> {
    pub position: V,
    pub velocity: V,
    pub radius: N,
    /// Two agents give way in inverse proportion to this.
    pub weight: N,
    /// The velocity that it would take alone.
    pub wish: V,
}

/// The discs of a batch.
pub type Discs<L> = Disc<Pair<L>, L>;

impl Disc<Vec2, f32> {
    #[inline]
    pub fn record(self) -> Row {
        let Self { position, velocity, radius, weight, wish } = self;
        [position.x, position.y, velocity.x, velocity.y, radius, weight, wish.x, wish.y]
    }

    #[inline]
    pub fn read(&[x, y, vx, vy, radius, weight, wx, wy]: &Row) -> Self {
        let (position, velocity) = (Vec2::new(x, y), Vec2::new(vx, vy));
        Self { position, velocity, radius, weight, wish: Vec2::new(wx, wy) }
    }
}

impl<L: Lanes> Discs<L> {
    #[inline(always)]
    pub fn gather(records: &[Row], rows: &[u32; WIDTH]) -> Self {
        let [x, y, vx, vy, radius, weight, wx, wy] = L::gather(records, rows);
        let (position, velocity) = (Pair::new(x, y), Pair::new(vx, vy));
        Self { position, velocity, radius, weight, wish: Pair::new(wx, wy) }
    }
}

/// A batch and one neighbour for each lane.
pub struct Encounter<L> {
    pub other: Discs<L>,
    /// The lanes that have a neighbour.
    pub present: L,
    /// From the agent to the neighbour. It is never zero.
    pub offset: Pair<L>,
    pub distance_squared: L,
    /// The sum of the radii.
    pub radii: L,
    /// The part of the avoiding that falls to the agent.
    pub share: L,
}

impl<L: Lanes> Encounter<L> {
    #[inline(always)]
    pub fn new(own: &Discs<L>, rows: [&[u32; WIDTH]; 2], input: &super::Input) -> Self {
        let [own_rows, other_rows] = rows;
        let other = Discs::<L>::gather(input.discs, other_rows);
        let present = L::from_bits(!0).unless(L::same(own_rows, other_rows));
        let mut offset = other.position - own.position;
        let on_one_spot = offset.dot(offset).lt(L::splat(1e-20));
        offset.x = present.select(offset.x, L::splat(1.0));
        if (on_one_spot & present).any() {
            let [x, y] = nudges(own_rows, other_rows);
            offset = Pair::new(L::load(&x), L::load(&y)).where_else(on_one_spot, offset);
        }
        let mut share = other.weight / (own.weight + other.weight);
        if let Some(filters) = input.filters {
            let mut shares = share.row();
            for lane in 0..WIDTH {
                let [own, other] = rows.map(|rows| filters[rows[lane] as usize]);
                if other.mask & own.layers == 0 {
                    shares[lane] = 1.0;
                }
            }
            share = L::load(&shares);
        }
        let radii = own.radius + other.radius;
        Self { other, present, offset, distance_squared: offset.dot(offset), radii, share }
    }

    /// The way out of the velocity obstacle for a relative velocity: the outward normal at the
    /// nearest point of its boundary, and how far that is along the normal.
    ///
    /// The obstacle is a cone cut off by a disc. Agents that overlap have only the disc, and aim
    /// to be apart at the rate `urgency` in place of one over the horizon.
    #[inline(always)]
    pub fn escape(&self, closing: Pair<L>, radii: L, per_horizon: L, urgency: L) -> (Pair<L>, L) {
        let leg_squared = self.distance_squared - radii * radii;
        let overlapping = leg_squared.le(L::zero());
        let rate = overlapping.select(urgency, per_horizon);
        let from_centre = closing - self.offset * rate;
        // A velocity at the very centre leaves by the shortest way apart.
        let centred = from_centre.dot(from_centre).lt(L::splat(1e-24));
        let outward = (self.offset * L::splat(-1e-5)).where_else(centred, from_centre);
        let (squared, inward) = (outward.dot(outward), outward.dot(self.offset));
        let on_disc = overlapping | (inward * inward.abs()).lt((radii * radii * squared).neg());

        // Either case needs one root and one division, so the lanes share them.
        let root = on_disc.select(squared, leg_squared).sqrt();
        let scale = L::splat(1.0) / on_disc.select(root, self.distance_squared);
        let leg = self.offset.cross(from_centre).gt(L::zero()).select(root, root.neg());
        let beside = self.offset.left() * leg - self.offset * radii;
        let normal = outward.where_else(on_disc, beside) * scale;
        (normal, on_disc.select(radii * rate - root, closing.dot(normal).neg()))
    }
}

/// Tiny offsets for agents on one spot. Each has a direction of its own, so the two of a pair
/// get opposite offsets, and a pile bursts evenly.
#[cold]
fn nudges(own: &[u32; WIDTH], other: &[u32; WIDTH]) -> [Row; 2] {
    let way = |row: u32| Vec2::from_angle(random::hash(row.into()) * std::f32::consts::TAU);
    let nudge = |lane: usize| {
        let tie = Vec2::new(if own[lane] < other[lane] { 1.0 } else { -1.0 }, 0.0);
        (way(other[lane]) - way(own[lane])).direction().unwrap_or(tie) * 1e-7
    };
    let nudges: [Vec2; WIDTH] = std::array::from_fn(nudge);
    [nudges.map(|nudge| nudge.x), nudges.map(|nudge| nudge.y)]
}
