//! Linear programs in two variables, eight at a time.
//!
//! Constraints are taken in order. One that the best velocity so far breaks must hold with
//! equality at the new best, which leaves a problem in one variable along its line.

use crate::simd::{Lanes, Pair, Row, WIDTH};
use crate::vector::Vec2;

/// Lines whose directions differ by less than this sine are parallel.
const PARALLEL: f32 = 1e-5;
/// A line may be broken by this part of the speed limit, so that a copy of one that has just been
/// met is met too, whatever the rounding.
const ROUNDING: f32 = 1e-6;

/// The velocities `v` for which `normal · v >= offset`. The normal is a unit vector.
#[derive(Clone, Copy, Debug)]
pub struct HalfPlane {
    pub normal: Vec2,
    pub offset: f32,
}

/// A half-plane for each lane.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Line([Row; 3]);

impl Line {
    /// The line that allows everything. Its offset is under the negative of any speed.
    pub const OPEN: Self = Self([[0.0; WIDTH], [0.0; WIDTH], [-1e12; WIDTH]]);

    /// A line that binds the lanes in `mask` and is open in the rest.
    #[inline(always)]
    pub fn new<L: Lanes>(mask: L, normal: Pair<L>, offset: L) -> Self {
        let offset = mask.select(offset, L::load(&Self::OPEN.0[2]));
        Self([(normal.x & mask).row(), (normal.y & mask).row(), offset.row()])
    }

    #[inline(always)]
    pub fn load<L: Lanes>(&self) -> (Pair<L>, L) {
        (Pair::new(L::load(&self.0[0]), L::load(&self.0[1])), L::load(&self.0[2]))
    }

    pub fn set(&mut self, lane: usize, plane: HalfPlane) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]] =
            [plane.normal.x, plane.normal.y, plane.offset];
    }

    /// One lane's half-plane, unless it is open.
    pub fn get(&self, lane: usize) -> Option<HalfPlane> {
        let normal = Vec2::new(self.0[0][lane], self.0[1][lane]);
        (normal != Vec2::ZERO).then_some(HalfPlane { normal, offset: self.0[2][lane] })
    }
}

/// The part of a line that the speed limit and the `earlier` lines allow. Returns its ends, as
/// distances to the left of the point nearest the origin, and the lanes in which there is none.
#[inline(always)]
fn clip<L: Lanes>(normal: Pair<L>, offset: L, earlier: &[Line], speed: L) -> (L, L, L) {
    let room = speed * speed - offset * offset;
    let mut empty = room.lt(L::zero());
    let mut high = room.max(L::zero()).sqrt();
    let mut low = high.neg();
    let (huge, parallel) = (L::splat(f32::MAX), L::splat(PARALLEL));
    let (tiny, antiparallel) = (huge.neg(), parallel.neg());
    for line in earlier {
        let (other, other_offset) = line.load::<L>();
        let slope = normal.cross(other);
        let missing = other_offset - offset * normal.dot(other);
        let crossing = missing / slope;
        let (rises, falls) = (slope.gt(parallel), slope.lt(antiparallel));
        low = low.max(rises.select(crossing, tiny));
        high = high.min(falls.select(crossing, huge));
        empty = empty | missing.gt(speed.scale(ROUNDING)).unless(rises | falls);
    }
    (low, high, empty | (low - high).gt(speed.scale(ROUNDING)))
}

/// The allowed velocity nearest to `wish`.
///
/// Also returns the lanes in which the lines allow none. There, the velocity is the best for the
/// lines before the first that can't be met.
#[inline(always)]
pub fn nearest<L: Lanes>(lines: &[Line], wish: Pair<L>, speed: L) -> (Pair<L>, L) {
    let mut best = wish.limit(speed);
    let mut failed = L::zero();
    for (index, line) in lines.iter().enumerate() {
        let (normal, offset) = line.load::<L>();
        let broken = normal.dot(best).lt(offset - speed.scale(ROUNDING)).unless(failed);
        if broken.any() {
            let (low, high, empty) = clip(normal, offset, &lines[..index], speed);
            let along = normal.cross(wish).max(low).min(high);
            best = (normal * offset + normal.left() * along).where_else(broken.unless(empty), best);
            failed = failed | (broken & empty);
        }
    }
    (best, failed)
}

/// For the `failed` lanes, the velocity that meets the first `hard` lines and breaks the others
/// least, by the worst of them. `best` is what [`nearest`] returned.
#[inline(always)]
pub fn least_violation<L: Lanes>(
    lines: &[Line],
    hard: usize,
    (mut best, failed): (Pair<L>, L),
    speed: L,
    bisectors: &mut Vec<Line>,
) -> Pair<L> {
    let mut worst = L::zero();
    for (index, line) in lines.iter().enumerate().skip(hard) {
        let (normal, offset) = line.load::<L>();
        let worse = (offset - normal.dot(best)).gt(worst + speed.scale(ROUNDING)) & failed;
        if !worse.any() {
            continue;
        }
        // This line is now the worst. Go as far into it as leaves no earlier one broken by more.
        bisectors.clear();
        bisectors.extend_from_slice(&lines[..hard]);
        for earlier in &lines[hard..index] {
            let (other, other_offset) = earlier.load::<L>();
            let difference = other - normal;
            let scale = difference.inverse_length();
            let distinct = scale.lt(L::splat(1.0 / PARALLEL)) & worse;
            bisectors.push(Line::new(
                distinct,
                difference * scale,
                (other_offset - offset) * scale,
            ));
        }
        let (farthest, lost) = farthest(bisectors, normal, speed, worse);
        best = farthest.where_else(worse.unless(lost), best);
        worst = worse.select(offset - normal.dot(best), worst);
    }
    best
}

/// The allowed velocity farthest along a direction, for the lanes in `mask`, and the lanes in
/// which rounding left none.
#[inline(always)]
fn farthest<L: Lanes>(lines: &[Line], direction: Pair<L>, speed: L, mask: L) -> (Pair<L>, L) {
    let mut best = direction * speed;
    let mut failed = L::zero();
    for (index, line) in lines.iter().enumerate() {
        let (normal, offset) = line.load::<L>();
        let broken = normal.dot(best).lt(offset - speed.scale(ROUNDING)) & mask;
        if broken.any() {
            let (low, high, empty) = clip(normal, offset, &lines[..index], speed);
            let along = normal.cross(direction).gt(L::zero()).select(high, low);
            best = (normal * offset + normal.left() * along).where_else(broken, best);
            failed = failed | (broken & empty);
        }
    }
    (best, failed)
}
