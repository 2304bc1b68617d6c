//! Measuring how much a crowd overlaps.

use crate::space::grid::Grid;
use crate::workers::Workers;
use crate::{Vec3, World};

/// A pair counts when it overlaps by more than this part of its summed radii.
const COUNTED: f32 = 0.01;

/// The overlaps of the agents on the ground, over the steps at which they were looked at.
#[derive(Clone, Debug, Default)]
pub struct Overlaps {
    /// The pairs that overlapped by more than 1% of their summed radii, added over the steps.
    pub pair_steps: u64,
    /// The most such pairs in one step.
    pub peak: u64,
    /// The deepest overlap of a pair, as a part of its summed radii.
    pub deepest: f32,
    /// The farthest that an agent's edge went into a wall, in units.
    pub deepest_in_wall: f32,
    grid: Grid,
}

impl Overlaps {
    /// Adds the world's state after a step.
    pub fn record(&mut self, world: &World) {
        let (up, positions, bodies) =
            (world.settings().vertical(), world.positions(), world.bodies());
        self.grid.update(positions, up, false, &Workers::default());
        let mut pairs = 0;
        for (row, body) in bodies.iter().enumerate().filter(|(_, body)| body.grounded) {
            let at = up.ground(positions[row]);
            // The larger of a pair finds it.
            for other in self.grid.around(Vec3::new(at.x, at.y, 0.0), 2.0 * body.radius) {
                let radii = body.radius + bodies[other].radius;
                let squared = (at - up.ground(positions[other])).length_squared();
                if squared < radii * radii
                    && (bodies[other].radius, other) < (body.radius, row)
                    && bodies[other].grounded
                    && (body.mask & bodies[other].layers) | (body.layers & bodies[other].mask) != 0
                {
                    let depth = 1.0 - squared.sqrt() / radii;
                    pairs += u64::from(depth > COUNTED);
                    self.deepest = self.deepest.max(depth);
                }
            }
            let walls = world.walls();
            walls.edge_tree.along(at, at, body.radius, |index| {
                let depth = body.radius - walls.edges[index].line.distance_squared(at).sqrt();
                self.deepest_in_wall = self.deepest_in_wall.max(depth);
                false
            });
        }
        self.pair_steps += pairs;
        self.peak = self.peak.max(pairs);
    }
}
