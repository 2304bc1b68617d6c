//! Shortest routes among polygons, by A* over the points just off their corners.
//!
//! Unlike a raster, this finds every door that an agent fits through, in a world of any size.

use super::queue::{Frontier, NONE};
use crate::obstacle::Obstacles;
use crate::vector::Vec2;

/// How far off a corner a route passes, in radii: the first of these that there is room for.
const BERTHS: [f32; 3] = [1.6, 1.1, 1.01];

#[derive(Clone, Debug)]
struct Node {
    at: Vec2,
    /// Unit vectors along the route that hugs the corner, coming in and going out.
    hug: [Vec2; 2],
    /// The nodes that a taut route can go on to, once they have been looked for.
    links: Option<Vec<u32>>,
}

impl Node {
    /// Whether a straight route to or from `other` only grazes this corner. Every bend of a
    /// shortest route does.
    fn grazed_from(&self, other: Vec2) -> bool {
        // The slack, a sine, allows for corners that were given different berths.
        const SLACK: f32 = 0.3;
        let way = (other - self.at).direction().unwrap_or_default();
        let [before, after] = self.hug.map(|hug| hug.cross(way));
        before * after <= 0.0 || before.abs().min(after.abs()) < SLACK
    }
}

/// The routes for agents of one radius.
#[derive(Clone, Debug)]
pub struct Roadmap {
    radius: f32,
    nodes: Vec<Node>,
}

impl Roadmap {
    pub fn new(obstacles: &Obstacles, radius: f32) -> Self {
        let mut nodes = Vec::new();
        for edge in &obstacles.edges {
            let (turn, straightness) = (edge.before.cross(edge.along), edge.before.dot(edge.along));
            if turn < 0.0 || (turn == 0.0 && straightness > 0.0) {
                continue;
            }
            let mut add = |before: Vec2, after: Vec2| {
                let mitre = -(before + after).left() / (1.0 + before.dot(after));
                let spots = BERTHS.map(|berth| (edge.line.from + mitre * (berth * radius), berth));
                let free = |&(at, berth): &(Vec2, f32)| {
                    obstacles.has_room(at, 0.98 * berth * radius)
                        && obstacles.is_clear(edge.line.from + mitre * (0.1 * radius), at, 0.0)
                };
                if let Some((at, _)) = spots.into_iter().find(free) {
                    nodes.push(Node { at, hug: [before, after], links: None });
                }
            };
            // A corner sharper than a right angle is rounded in two turns.
            if straightness < -0.01 {
                let midway = (edge.before - edge.along).direction().unwrap_or(edge.before).left();
                add(edge.before, midway);
                add(midway, edge.along);
            } else {
                add(edge.before, edge.along);
            }
        }
        Self { radius, nodes }
    }

    /// Puts the bends of a shortest route in `bends`, the last first. Returns whether there is one.
    pub fn route(
        &mut self,
        obstacles: &Obstacles,
        [start, goal]: [Vec2; 2],
        frontier: &mut Frontier,
        bends: &mut Vec<Vec2>,
    ) -> bool {
        let radius = self.radius;
        let clear = |from: Vec2, to: Vec2| obstacles.is_clear(from, to, radius);
        let distance = |from: Vec2, to: Vec2| f64::from(from.distance(to));
        // An end that is nearer a wall than the nodes are may see them only from the inside.
        let usable = |node: &Node, end: Vec2| {
            node.grazed_from(end) || node.at.distance(end) < 4.0 * BERTHS[0] * radius
        };
        // Node `count + n` stands for the step from the start to node `n`, which is tested only
        // if it comes up.
        let count = self.nodes.len() as u32;
        frontier.reset(2 * self.nodes.len());
        for (index, node) in (count..).zip(&self.nodes).filter(|(_, node)| usable(node, start)) {
            frontier.offer(index, NONE, distance(start, node.at), distance(node.at, goal));
        }
        while let Some((index, cost)) = frontier.take() {
            let node = &self.nodes[(index % count) as usize];
            let at = node.at;
            if index >= count {
                if clear(start, at) {
                    frontier.offer(index - count, NONE, cost, distance(at, goal));
                }
                continue;
            }
            if usable(node, goal) && clear(at, goal) {
                bends.extend(frontier.back_from(index).map(|node| self.nodes[node as usize].at));
                return true;
            }
            if node.links.is_none() {
                let linked = |other: &Node| {
                    let near = other.at.distance(at) < 4.0 * BERTHS[0] * radius;
                    (near || (node.grazed_from(other.at) && other.grazed_from(at)))
                        && clear(at, other.at)
                };
                let links = (0..).zip(&self.nodes).filter(|(_, other)| linked(other));
                self.nodes[index as usize].links = Some(links.map(|link| link.0).collect());
            }
            for &next in self.nodes[index as usize].links.iter().flatten() {
                let to = self.nodes[next as usize].at;
                frontier.offer(next, index, cost + distance(at, to), distance(to, goal));
            }
        }
        false
    }
}
