//! A tree of bounding boxes in the ground plane.

use crate::vector::Vec2;

const LEAF_SIZE: usize = 4;

/// A box with sides along the axes.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: Vec2,
    pub high: Vec2,
}

impl Bounds {
    pub fn of(a: Vec2, b: Vec2) -> Self {
        Self { low: a, high: a }.join(Self { low: b, high: b })
    }

    pub fn around(centre: Vec2, radius: f32) -> Self {
        Self { low: centre, high: centre }.grown(radius)
    }

    pub fn grown(self, margin: f32) -> Self {
        let margin = Vec2::new(margin, margin);
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            low: Vec2::new(self.low.x.min(other.low.x), self.low.y.min(other.low.y)),
            high: Vec2::new(self.high.x.max(other.high.x), self.high.y.max(other.high.y)),
        }
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.low.x <= other.high.x)
            & (other.low.x <= self.high.x)
            & (self.low.y <= other.high.y)
            & (other.low.y <= self.high.y)
    }

    pub fn centre(&self) -> Vec2 {
        self.low.lerp(self.high, 0.5)
    }
}

/// Numbered boxes, arranged to find those that a shape meets. Rebuilding reuses its memory.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    items: Vec<(Bounds, u32)>,
    /// The box of each node. Node `n` has the children `2n + 1` and `2n + 2`, which halve its items.
    nodes: Vec<Bounds>,
}

impl Tree {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn rebuild(&mut self, items: impl Iterator<Item = (Bounds, u32)>) {
        self.items.clear();
        self.items.extend(items);
        let leaves = self.items.len().div_ceil(LEAF_SIZE).next_power_of_two();
        self.nodes.resize(2 * leaves, Bounds::around(Vec2::ZERO, 0.0));
        split(&mut self.nodes, 0, &mut self.items);
    }

    /// Calls `visit` with the items whose boxes pass `test`, until it returns true.
    /// `test` must pass every box that holds a box that passes.
    pub fn any(
        &self,
        test: impl Fn(&Bounds) -> bool,
        mut visit: impl FnMut(usize) -> bool,
    ) -> bool {
        !self.is_empty() && self.descend(0, &self.items, &test, &mut visit)
    }

    /// Calls `visit` with each item whose box meets `area`.
    pub fn each(&self, area: Bounds, mut visit: impl FnMut(usize)) {
        self.any(
            |bounds| bounds.meets(&area),
            |item| {
                visit(item);
                false
            },
        );
    }

    /// Like `any`, for the items whose boxes come within about `margin` of a segment.
    pub fn along(
        &self,
        from: Vec2,
        to: Vec2,
        margin: f32,
        visit: impl FnMut(usize) -> bool,
    ) -> bool {
        let (area, normal) = (Bounds::of(from, to).grown(margin), (to - from).left());
        let reach = Vec2::new(normal.x.abs(), normal.y.abs());
        let test = |bounds: &Bounds| {
            let grown = bounds.grown(margin);
            // The slack covers rounding where a segment only grazes a box.
            let half_width = (grown.high - grown.low).dot(reach) * 0.501;
            bounds.meets(&area) && (bounds.centre() - from).dot(normal).abs() <= half_width
        };
        self.any(test, visit)
    }

    fn descend(
        &self,
        node: usize,
        items: &[(Bounds, u32)],
        test: &impl Fn(&Bounds) -> bool,
        visit: &mut impl FnMut(usize) -> bool,
    ) -> bool {
        if !test(&self.nodes[node]) {
            return false;
        }
        if items.len() <= LEAF_SIZE {
            return items.iter().any(|(bounds, item)| test(bounds) && visit(*item as usize));
        }
        let (low, high) = items.split_at(items.len() / 2);
        self.descend(2 * node + 1, low, test, visit)
            || self.descend(2 * node + 2, high, test, visit)
    }
}

fn split(nodes: &mut [Bounds], node: usize, items: &mut [(Bounds, u32)]) {
    let Some(bounds) = items.iter().map(|item| item.0).reduce(Bounds::join) else { return };
    nodes[node] = bounds;
    if items.len() > LEAF_SIZE {
        let size = bounds.high - bounds.low;
        let along = |item: &Bounds| if size.x > size.y { item.centre().x } else { item.centre().y };
        // A full sort leaves an order that no version of the standard library can change.
        items.sort_unstable_by(|a, b| along(&a.0).total_cmp(&along(&b.0)).then(a.1.cmp(&b.1)));
        let (low, high) = items.split_at_mut(items.len() / 2);
        split(nodes, 2 * node + 1, low);
        split(nodes, 2 * node + 2, high);
    }
}
