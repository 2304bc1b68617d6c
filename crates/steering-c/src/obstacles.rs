//! Obstacles and the map.

use ludens_steering::{Axis, Map, Obstacle, ObstacleId, World};

use crate::boundary::{Fault, LudensResult, Output, item, list, with_world};
use crate::types::{LudensObstacle, LudensVec3, LudensWorld};

fn on_ground(world: &World, point: LudensVec3) -> [f32; 2] {
    let [first, second, _] = world.settings().up.unwrap_or(Axis::Z).split(point.into());
    [first, second]
}

/// Adds a solid polygon, wound either way, or with two points a thin wall. Heights are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_obstacle_add_polygon(
    world: LudensWorld,
    points: *const LudensVec3,
    count: usize,
    obstacle: *mut LudensObstacle,
) -> LudensResult {
    with_world(world, |world| {
        // SAFETY: the header's rule for pointers.
        let (points, mut out) =
            unsafe { (list("points", points, count)?, Output::new("obstacle", obstacle, 1)?) };
        let polygon = Obstacle::polygon(points.iter().map(|&point| on_ground(world, point)))?;
        out.put(0, world.add_obstacle(polygon).to_bits());
        Ok(())
    })
}

/// Adds a sphere, or in 2D a disc. To agents on the ground it is a pillar.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_obstacle_add_sphere(
    world: LudensWorld,
    centre: *const LudensVec3,
    radius: f32,
    obstacle: *mut LudensObstacle,
) -> LudensResult {
    with_world(world, |world| {
        // SAFETY: the header's rule for pointers.
        let (centre, mut out) =
            unsafe { (item("centre", centre)?, Output::new("obstacle", obstacle, 1)?) };
        out.put(0, world.add_obstacle(Obstacle::sphere(*centre, radius)?).to_bits());
        Ok(())
    })
}

/// Removes an obstacle.
#[unsafe(no_mangle)]
pub extern "C" fn ludens_obstacle_remove(
    world: LudensWorld,
    obstacle: LudensObstacle,
) -> LudensResult {
    with_world(world, |world| {
        Ok(world.remove_obstacle(ObstacleId::from_bits(obstacle)).map(drop)?)
    })
}

/// Lays a grid on the ground, whose blocked cells and border are walls. No cells take it away.
///
/// `blocked` has a byte for each cell, row by row, and `origin` is the least corner of the first.
/// Columns run along x and rows along y; with y up they run along x and z, and with x up y and z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludens_world_set_map(
    world: LudensWorld,
    blocked: *const u8,
    columns: usize,
    rows: usize,
    origin: *const LudensVec3,
    cell_size: f32,
) -> LudensResult {
    with_world(world, |world| {
        let count = columns.checked_mul(rows).ok_or(Fault::argument("the map is too large"))?;
        if count == 0 {
            world.set_map(None);
            return Ok(());
        }
        // SAFETY: the header's rule for pointers.
        let (blocked, origin) =
            unsafe { (list("blocked", blocked, count)?, item("origin", origin)?) };
        let map = Map::new(columns, rows, |[column, row]| blocked[row * columns + column] == 0)?;
        world.set_map(map.placed(on_ground(world, *origin), cell_size)?);
        Ok(())
    })
}
