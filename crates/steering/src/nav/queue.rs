//! The state of a shortest-path search, which the next search reuses.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// No node: what a search's first nodes come from.
pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Label {
    /// Doubles, since a path can have a million steps.
    cost: f64,
    parent: u32,
    done: bool,
}

const UNSEEN: Label = Label { cost: f64::INFINITY, parent: NONE, done: false };

#[derive(Clone, Debug, Default)]
pub struct Frontier {
    labels: Vec<Label>,
    seen: Vec<u32>,
    /// From the top: the estimate of the whole path, that of its rest, and the node.
    heap: BinaryHeap<Reverse<u128>>,
}

impl Frontier {
    /// Starts a search among `nodes` nodes.
    pub fn reset(&mut self, nodes: usize) {
        for node in self.seen.drain(..) {
            self.labels[node as usize] = UNSEEN;
        }
        self.labels.resize(nodes, UNSEEN);
        self.heap.clear();
    }

    /// Offers a way to a node. `rest` must not exceed the true cost from there to the goal.
    #[inline]
    pub fn offer(&mut self, node: u32, parent: u32, cost: f64, rest: f64) {
        let label = &mut self.labels[node as usize];
        if cost < label.cost && !label.done {
            if label.cost == f64::INFINITY {
                self.seen.push(node);
            }
            *label = Label { cost, parent, done: false };
            // Dropping the last bits makes equal lengths tie, and the nearest to the goal wins.
            let whole = u128::from((cost + rest).to_bits() >> 12);
            let rest = u128::from((rest as f32).to_bits());
            self.heap.push(Reverse(whole << 64 | rest << 32 | u128::from(node)));
        }
    }

    /// The most promising node that hasn't been taken, and its cost.
    #[inline]
    pub fn take(&mut self) -> Option<(u32, f64)> {
        loop {
            let node = self.heap.pop()?.0 as u32;
            let label = &mut self.labels[node as usize];
            if !std::mem::replace(&mut label.done, true) {
                return Some((node, label.cost));
            }
        }
    }

    /// The cost of the best way to a node so far, and the node before it.
    pub fn best(&self, node: u32) -> (f64, u32) {
        let label = &self.labels[node as usize];
        (label.cost, label.parent)
    }

    /// A node, and those before it on the best way there.
    pub fn back_from(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&node| Some(self.best(node).1).filter(|&at| at != NONE))
    }
}
