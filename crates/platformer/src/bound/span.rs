//! Closed intervals of `f32`.
//!
//! Rounding is monotone. So the simulator's own operations, applied to the two ends of a span,
//! enclose every result for the values between them, with no allowance for error.

use crate::level::cell_of;
use crate::sim::physics::edge;

/// Every `f32` from `lo` to `hi`. Never empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub lo: f32,
    pub hi: f32,
}

impl Span {
    pub const fn new(lo: f32, hi: f32) -> Self {
        Self { lo, hi }
    }

    pub const fn point(at: f32) -> Self {
        Self::new(at, at)
    }

    /// The image under a function that never falls.
    pub fn map(self, rising: impl Fn(f32) -> f32) -> Self {
        Self::new(rising(self.lo), rising(self.hi))
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(self.lo + other.lo, self.hi + other.hi)
    }

    pub fn negated(self) -> Self {
        Self::new(-self.hi, -self.lo)
    }

    pub fn widened(self, by: f32) -> Self {
        Self::new(self.lo - by, self.hi + by)
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    pub fn meet(self, other: Self) -> Option<Self> {
        let both = Self::new(self.lo.max(other.lo), self.hi.min(other.hi));
        (both.lo <= both.hi).then_some(both)
    }

    pub fn at_most(self, hi: f32) -> Option<Self> {
        self.meet(Self::new(f32::MIN, hi))
    }

    pub fn at_least(self, lo: f32) -> Option<Self> {
        self.meet(Self::new(lo, f32::MAX))
    }

    pub fn covers(self, other: Self) -> bool {
        self.lo <= other.lo && other.hi <= self.hi
    }

    pub fn length(self) -> f32 {
        self.hi - self.lo
    }

    /// The cells in which its values fall.
    pub fn cell_range(self) -> std::ops::Range<i32> {
        cell_of(self.lo)..cell_of(self.hi) + 1
    }

    /// Its parts in which a point `offset` away stays in one cell, each with that cell.
    pub fn by_cell(self, offset: f32) -> impl Iterator<Item = (i32, Self)> {
        self.split(offset, move |at| cell_of(at + offset))
    }

    /// Its parts on which a function that never falls is constant, each with that value.
    /// `offset` is only a hint: value k is expected to start at 16k - `offset`.
    pub fn split(
        self,
        offset: f32,
        rising: impl Fn(f32) -> i32,
    ) -> impl Iterator<Item = (i32, Self)> {
        let last = rising(self.hi);
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            let span = rest.take()?;
            let value = rising(span.lo);
            if value == last {
                return Some((value, span));
            }
            let guess = edge(value + 1) - offset;
            let is_past = |at| rising(at) > value;
            let exact = is_past(guess) && !is_past(guess.next_down());
            let next = if exact { guess } else { span.first(is_past) };
            rest = Some(Self::new(next, span.hi));
            Some((value, Self::new(span.lo, next.next_down())))
        })
    }

    /// The least value that passes a test which `lo` fails and `hi` passes.
    #[cold]
    fn first(mut self, test: impl Fn(f32) -> bool) -> f32 {
        while self.lo.next_up() < self.hi {
            let middle = self.lo.midpoint(self.hi).clamp(self.lo.next_up(), self.hi.next_down());
            if test(middle) { self.hi = middle } else { self.lo = middle }
        }
        self.hi
    }
}

/// A few spans. Those that touch are joined, and so are any beyond its room.
#[derive(Clone, Copy)]
pub struct Spans {
    items: [Span; 6],
    count: usize,
}

impl Spans {
    pub const EMPTY: Self = Self { items: [Span::point(0.0); 6], count: 0 };

    pub fn add(&mut self, span: Span) {
        let touches = |old: &Span| old.lo <= span.hi.next_up() && span.lo <= old.hi.next_up();
        let full = (self.count == self.items.len()).then(|| self.count - 1);
        if let Some(index) = self.items[..self.count].iter().rposition(touches).or(full) {
            self.items[index] = self.items[index].hull(span);
        } else {
            self.items[self.count] = span;
            self.count += 1;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Span> {
        self.items[..self.count].iter().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::physics::next_cell;

    #[test]
    fn parts_meet_exactly_where_the_function_steps() {
        let whole = Span::new(-70.0, 2100.0);
        for offset in [0.0, 4.0, -4.0, 1.0, -1.0, -24.0] {
            for rising in [cell_of, next_cell] {
                let mut next = whole.lo;
                for (value, part) in whole.split(offset, |at| rising(at + offset)) {
                    assert_eq!(part.lo, next);
                    assert_eq!([rising(part.lo + offset), rising(part.hi + offset)], [value; 2]);
                    next = part.hi.next_up();
                }
                assert_eq!(next, whole.hi.next_up());
            }
        }
    }
}
