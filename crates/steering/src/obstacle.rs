//! Things that stand still: polygons, thin walls and spheres.

use std::f32::consts::{PI, TAU};

use crate::error::{self, Error, Result};
use crate::handle::Slots;
use crate::space::segment::Segment;
use crate::space::tree::{Bounds, Tree};
use crate::vector::Vec2;
use crate::{Axis, Vec3};

const MAX_POINTS: usize = 10_000;
/// Sides of the polygon that stands for a sphere on the ground.
const SPHERE_SIDES: usize = 16;

/// A shape that agents keep out of.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    /// Counter-clockwise in the ground plane. Empty for a sphere.
    points: Vec<Vec2>,
    sphere: Option<(Vec3, f32)>,
}

impl Obstacle {
    /// A solid polygon in the ground plane, wound either way, or with two points a thin wall.
    ///
    /// A point that repeats the one before it, or closes the outline, is dropped. To fence agents
    /// in, use thin walls.
    pub fn polygon(points: impl IntoIterator<Item = [f32; 2]>) -> Result<Self> {
        let mut corners: Vec<(usize, Vec2)> = Vec::new();
        for (index, [x, y]) in points.into_iter().enumerate() {
            error::point("polygon", [x, y].into())?;
            if index >= MAX_POINTS {
                return Err(Error::invalid("polygon", format!("has over {MAX_POINTS} points")));
            }
            corners.push((index, Vec2::new(x, y)));
        }
        let same = |a: Vec2, b: Vec2| (a - b).direction().is_none();
        corners.dedup_by(|a, b| same(a.1, b.1));
        if corners.len() > 1 && same(corners[0].1, corners[corners.len() - 1].1) {
            corners.pop();
        }
        if corners.len() < 2 {
            return Err(Error::invalid("polygon", "needs at least two different points"));
        }
        let mut points: Vec<Vec2> = corners.iter().map(|corner| corner.1).collect();
        if let Some((first, second)) = self_crossing(&points) {
            return Err(Error::SelfCrossing { first: corners[first].0, second: corners[second].0 });
        }
        if sides(&points).map(|side| side.side(points[0])).sum::<f64>() < 0.0 {
            points.reverse();
        }
        Ok(Self { points, sphere: None })
    }

    /// A thin wall in the ground plane, which blocks from both sides.
    pub fn wall(from: [f32; 2], to: [f32; 2]) -> Result<Self> {
        Self::polygon([from, to])
    }

    /// A sphere, or in 2D a disc. To agents on the ground it is a pillar, whatever its height.
    pub fn sphere(centre: impl Into<Vec3>, radius: f32) -> Result<Self> {
        let centre = centre.into();
        error::point("centre", centre)?;
        error::positive("radius", radius)?;
        Ok(Self { points: Vec::new(), sphere: Some((centre, radius)) })
    }

    /// A polygon's corners in the ground plane, counter-clockwise. A sphere has none.
    pub fn points(&self) -> impl Iterator<Item = [f32; 2]> {
        self.points.iter().map(|point| [point.x, point.y])
    }

    /// The centre and radius, if this is a sphere.
    pub fn as_sphere(&self) -> Option<(Vec3, f32)> {
        self.sphere
    }
}

fn sides(points: &[Vec2]) -> impl Iterator<Item = Segment> {
    (0..points.len()).map(|index| Segment::new(points[index], points[(index + 1) % points.len()]))
}

/// The first two edges that meet anywhere but at the corner between them.
fn self_crossing(points: &[Vec2]) -> Option<(usize, usize)> {
    let sides: Vec<_> = sides(points).collect();
    let mut tree = Tree::default();
    tree.rebuild(sides.iter().map(|side| Bounds::of(side.from, side.to)).zip(0..));
    let doubles_back = |a: Segment, b: Segment| {
        a.side(b.to) == 0.0 && (a.to - a.from).dot(b.to - b.from) < 0.0 && sides.len() > 2
    };
    sides.iter().enumerate().find_map(|(first, &side)| {
        let mut lowest = None;
        tree.each(Bounds::of(side.from, side.to), |second| {
            let adjacent = second == first + 1 || (first == 0 && second == sides.len() - 1);
            let other = sides[second];
            let meets = match adjacent {
                true if second == first + 1 => doubles_back(side, other),
                true => doubles_back(other, side),
                false => side.meets(other),
            };
            if second > first && meets {
                lowest = Some(second.min(lowest.unwrap_or(second)));
            }
        });
        Some((first, lowest?))
    })
}

/// One side of an obstacle. The solid is on its left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub line: Segment,
    /// Unit vectors along the edge before, this edge and the edge after.
    pub before: Vec2,
    pub along: Vec2,
    pub after: Vec2,
}

impl Edge {
    /// Whether the corner at the start, and the one at the end, stick out or are straight.
    pub fn convex(&self) -> [bool; 2] {
        [self.before.cross(self.along) >= 0.0, self.along.cross(self.after) >= 0.0]
    }

    /// Whether a point is on the open side.
    pub fn faces(&self, point: Vec2) -> bool {
        self.line.side(point) < 0.0
    }
}

/// The sphere round an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ball {
    pub centre: Vec3,
    pub radius: f32,
    /// Whether the obstacle is this sphere itself.
    pub exact: bool,
}

/// A world's obstacles, with the indexes that are rebuilt after they change.
#[derive(Clone, Debug, Default)]
pub(crate) struct Obstacles {
    pub shapes: Slots<Obstacle>,
    pub changed: bool,
    pub edges: Vec<Edge>,
    pub edge_tree: Tree,
    pub balls: Vec<Ball>,
    pub ball_tree: Tree,
}

impl Obstacles {
    /// Indexes the shapes, and the walls of a map if there is one.
    pub fn rebuild(&mut self, up: Axis, map_edges: &[Edge]) {
        self.changed = false;
        self.edges.clear();
        self.balls.clear();
        for (_, shape) in self.shapes.iter() {
            let ball = match shape.sphere {
                Some((centre, radius)) => {
                    let corner = |index: usize| {
                        let out = Vec2::from_angle(TAU * index as f32 / SPHERE_SIDES as f32);
                        up.ground(centre) + out * (radius / libm::cosf(PI / SPHERE_SIDES as f32))
                    };
                    outline(&std::array::from_fn::<_, SPHERE_SIDES, _>(corner), &mut self.edges);
                    Ball { centre, radius, exact: true }
                }
                None => {
                    outline(&shape.points, &mut self.edges);
                    let corners = shape.points.iter().map(|&point| Bounds::around(point, 0.0));
                    let centre =
                        corners.reduce(Bounds::join).map_or(Vec2::ZERO, |all| all.centre());
                    let distances = shape.points.iter().map(|point| point.distance(centre));
                    let radius = distances.fold(0.0, f32::max);
                    Ball { centre: up.lift(centre, 0.0), radius, exact: false }
                }
            };
            self.balls.push(ball);
        }
        self.edges.extend_from_slice(map_edges);
        let edges = self.edges.iter().map(|edge| Bounds::of(edge.line.from, edge.line.to));
        self.edge_tree.rebuild(edges.zip(0..));
        let balls =
            self.balls.iter().map(|ball| Bounds::around(up.ground(ball.centre), ball.radius));
        self.ball_tree.rebuild(balls.zip(0..));
    }

    /// Where a ray first enters an obstacle: the fraction of its length, and the wall's normal.
    pub fn raycast(&self, ray: Segment) -> Option<(f32, Vec2)> {
        let mut nearest: Option<(f32, Vec2)> = None;
        self.edge_tree.along(ray.from, ray.to, 0.0, |index| {
            let edge = &self.edges[index];
            if let Some(fraction) = ray.crossing(edge.line)
                && edge.faces(ray.from)
                && nearest.is_none_or(|nearest| fraction < nearest.0)
            {
                nearest = Some((fraction, -edge.along.left()));
            }
            false
        });
        nearest
    }

    /// Whether a disc can go straight from one point to another. It may start or end closer to
    /// a wall than its radius, as long as it comes no closer on the way.
    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        /// Keeps a path along a wall from counting as closer to it than its ends.
        const ROUNDING: f32 = 0.98;
        let path = Segment::new(from, to);
        !self.edge_tree.along(from, to, radius, |index| {
            let edge = &self.edges[index];
            let ends = edge.line.distance_squared(from).min(edge.line.distance_squared(to));
            let corners = path.distance_squared(edge.line.from);
            let corners = corners.min(path.distance_squared(edge.line.to));
            let enters = edge.faces(from) && edge.line.side(to) > 0.0 && path.meets(edge.line);
            enters || corners < ends.min(radius * radius) * ROUNDING
        })
    }

    /// Whether no wall comes within `radius` of a point.
    pub fn has_room(&self, point: Vec2, radius: f32) -> bool {
        !self.edge_tree.along(point, point, radius, |index| {
            self.edges[index].line.distance_squared(point) < radius * radius
        })
    }
}

/// Adds the edges of a closed outline.
pub(crate) fn outline(points: &[Vec2], edges: &mut Vec<Edge>) {
    let count = points.len();
    let along = |index: usize| (points[(index + 1) % count] - points[index % count]).direction();
    for (index, line) in sides(points).enumerate() {
        // Far from the origin, the corners of a small sphere may fall on one number.
        if let Some(own) = along(index) {
            let [before, after] = [index + count - 1, index + 1].map(|at| along(at).unwrap_or(own));
            edges.push(Edge { line, before, along: own, after });
        }
    }
}
