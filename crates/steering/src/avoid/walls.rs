//! The half-planes that keep one agent out of obstacles. All of them allow standing still.

use super::program::HalfPlane;
use crate::obstacle::{Edge, Obstacles};
use crate::space::tree::Bounds;
use crate::vector::Vec2;

/// Rounding allowed when deciding that an edge is already ruled out.
const COVERED: f32 = 1e-5;

/// An agent, as walls see it.
#[derive(Clone, Copy)]
pub struct Mover {
    pub position: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub max_speed: f32,
    /// Seconds.
    pub horizon: f32,
}

/// One agent's half-planes, and the memory to find them in.
#[derive(Clone, Debug, Default)]
pub struct Walls {
    /// Squared distances and indexes of edges.
    near: Vec<(f32, usize)>,
    pub planes: Vec<HalfPlane>,
}

impl Walls {
    /// Lists the edges that face the agent and that it can reach within its horizon.
    fn find_edges(&mut self, obstacles: &Obstacles, mover: &Mover) {
        let range = mover.horizon * mover.max_speed + mover.radius;
        self.near.clear();
        self.planes.clear();
        obstacles.edge_tree.each(Bounds::around(mover.position, range), |index| {
            let edge = &obstacles.edges[index];
            let squared = edge.line.distance_squared(mover.position);
            if squared < range * range && edge.faces(mover.position) {
                self.near.push((squared, index));
            }
        });
        self.near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    }

    /// ORCA's half-planes: for each edge, nearest first, the tangent to its velocity obstacle
    /// at the point nearest the agent's velocity.
    pub fn orca(&mut self, obstacles: &Obstacles, mover: &Mover) {
        self.find_edges(obstacles, mover);
        for &(_, index) in &self.near {
            let edge = &obstacles.edges[index];
            let rules_out = |plane: &HalfPlane| {
                [edge.line.from, edge.line.to].iter().all(|&end| {
                    let depth =
                        plane.offset - plane.normal.dot(end - mover.position) / mover.horizon;
                    depth - mover.radius / mover.horizon >= -COVERED
                })
            };
            if !self.planes.iter().any(rules_out) {
                self.planes.extend(tangent(edge, mover));
            }
        }
    }

    /// The crowd's half-planes: each limits the speed toward an edge's nearest point to what
    /// closes the gap in the horizon. An edge is convex, so no such velocity can touch it.
    ///
    /// Returns the move that would take the agent out of the walls that it overlaps.
    pub fn contact(&mut self, obstacles: &Obstacles, mover: &Mover) -> Vec2 {
        self.find_edges(obstacles, mover);
        let mut escape = Vec2::ZERO;
        for &(squared, index) in &self.near {
            let edge = &obstacles.edges[index];
            let nearest = mover.position.onto(edge.line.from, edge.line.to);
            let normal = (mover.position - nearest).direction().unwrap_or(-edge.along.left());
            // The skin keeps rounding from carrying even a point through a wall.
            let skin = (mover.position.x.abs() + mover.position.y.abs()) * 2.0 * f32::EPSILON;
            let gap = squared.sqrt() - mover.radius - skin.max(1e-6);
            self.planes.push(HalfPlane { normal, offset: -gap.max(0.0) / mover.horizon });
            escape += normal * (-gap - 0.01 * mover.radius).max(0.0);
        }
        escape
    }
}

/// One end of an edge, relative to the agent.
#[derive(Clone, Copy)]
struct Corner {
    at: Vec2,
    convex: bool,
    /// Unit vectors from the corner along the outline, backward and forward.
    outline: [Vec2; 2],
}

/// One of the two rays that bound an edge's velocity obstacle.
struct Leg {
    start: Vec2,
    direction: Vec2,
    /// 1 for the left leg and -1 for the right, as the agent sees them.
    side: f32,
    /// Whether it runs along the next edge, whose own half-plane then takes care of it.
    foreign: bool,
}

impl Leg {
    fn new(corner: Corner, side: f32, edge: &Edge, mover: &Mover) -> Self {
        let start = corner.at / mover.horizon;
        if !corner.convex {
            return Self { start, direction: edge.along * -side, side, foreign: false };
        }
        let squared = corner.at.length_squared();
        let length = (squared - mover.radius * mover.radius).max(0.0).sqrt();
        let grazing = (corner.at * length + corner.at.left() * (side * mover.radius)) / squared;
        let next_edge = corner.outline[usize::from(side < 0.0)];
        let foreign = grazing.cross(next_edge) * side >= 0.0;
        Self { start, direction: if foreign { next_edge } else { grazing }, side, foreign }
    }
}

/// The half-plane outside one edge's velocity obstacle, unless other edges answer for it.
fn tangent(edge: &Edge, mover: &Mover) -> Option<HalfPlane> {
    let [first_convex, second_convex] = edge.convex();
    let corner =
        |point: Vec2, convex, outline| Corner { at: point - mover.position, convex, outline };
    let first = corner(edge.line.from, first_convex, [-edge.before, edge.along]);
    let second = corner(edge.line.to, second_convex, [-edge.along, edge.after]);
    let outward = -edge.along.left();
    if first.at.dot(outward).abs() > mover.radius {
        return outside(first, second, edge, mover);
    }
    // The agent straddles the edge's line: it touches the edge, or sees one corner end on.
    let stop = |normal: Vec2| Some(HalfPlane { normal, offset: 0.0 });
    let (corner, answers) = if first.at.dot(edge.along) > 0.0 {
        (first, true)
    } else if second.at.dot(edge.along) < 0.0 {
        (second, second.at.cross(edge.after) >= 0.0)
    } else {
        return stop(outward);
    };
    match (corner.convex, corner.at.length_squared() <= mover.radius * mover.radius) {
        (true, true) if answers => stop((-corner.at).direction()?),
        (true, false) => outside(corner, corner, edge, mover),
        _ => None,
    }
}

/// [`tangent`] for an agent that is clear of the edge from `left` to `right`, which may be one.
fn outside(left: Corner, right: Corner, edge: &Edge, mover: &Mover) -> Option<HalfPlane> {
    let margin = mover.radius / mover.horizon;
    let past = |point: Vec2, normal: Vec2| HalfPlane { normal, offset: normal.dot(point) + margin };
    let legs = [Leg::new(left, 1.0, edge, mover), Leg::new(right, -1.0, edge, mover)];
    let from_start = legs.each_ref().map(|leg| mover.velocity - leg.start);
    let behind = [0, 1].map(|end| from_start[end].dot(legs[end].direction) < 0.0);
    let single = left.at == right.at;
    let beyond = match single {
        true => [behind[1], false],
        false => [from_start[0].dot(edge.along) < 0.0, from_start[1].dot(edge.along) > 0.0],
    };
    if let Some(end) = (0..2).find(|&end| beyond[end] && behind[end]) {
        return Some(past(legs[end].start, from_start[end].direction()?));
    }
    let distance = |ruled_out: bool, offset: Vec2, line: Vec2| match ruled_out {
        true => f32::INFINITY,
        false => offset.cross(line).abs(),
    };
    let to_front = distance(single || beyond[0] || beyond[1], from_start[0], edge.along);
    let to_leg = [0, 1].map(|end| distance(behind[end], from_start[end], legs[end].direction));
    if to_front <= to_leg[0].min(to_leg[1]) {
        return Some(past(legs[0].start, -edge.along.left()));
    }
    let leg = &legs[usize::from(to_leg[0] > to_leg[1])];
    (!leg.foreign).then(|| past(leg.start, leg.direction.left() * leg.side))
}
