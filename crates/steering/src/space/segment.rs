//! Line segments in the ground plane.

use crate::vector::Vec2;

#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub from: Vec2,
    pub to: Vec2,
}

impl Segment {
    pub fn new(from: Vec2, to: Vec2) -> Self {
        Self { from, to }
    }

    /// Positive for a point on the left. Doubles make the sign exact for all practical input.
    #[inline]
    pub fn side(self, point: Vec2) -> f64 {
        let from = |a: f32, b: f32| f64::from(a) - f64::from(b);
        from(self.to.x, self.from.x) * from(point.y, self.from.y)
            - from(self.to.y, self.from.y) * from(point.x, self.from.x)
    }

    #[inline]
    pub fn distance_squared(self, point: Vec2) -> f32 {
        (point.onto(self.from, self.to) - point).length_squared()
    }

    /// Whether two segments share a point.
    pub fn meets(self, other: Self) -> bool {
        let sides = [self.side(other.from), self.side(other.to)];
        if sides == [0.0; 2] {
            let bounds = |line: Self| super::tree::Bounds::of(line.from, line.to);
            return other.side(self.from) == 0.0 && bounds(self).meets(&bounds(other));
        }
        sides[0] * sides[1] <= 0.0 && other.side(self.from) * other.side(self.to) <= 0.0
    }

    /// The fraction of this segment's length at which it crosses another.
    pub fn crossing(self, other: Self) -> Option<f32> {
        let (start, end) = (other.side(self.from), other.side(self.to));
        (start != end && self.meets(other)).then(|| (start / (start - end)) as f32)
    }
}
