//! What the page draws: the stage, each frame, and one agent's reasons.

use std::f32::consts::TAU;

use ludens_steering::scene::{Agent, Kind, Scene};
use ludens_steering::{AgentId, Avoidance, Axis, Result, Status, Vec3, World};

use super::messages::{Cone, Insight, Spot, Stage};
use super::{Play, edit};

/// Turns of hue between one kind of agent and the next.
const GOLDEN_TURN: f32 = 0.382;
const FIRST_HUE: f32 = 0.5;

/// A point's ground coordinates, then its height.
fn upright(world: &World, point: impl Into<Vec3>) -> [f32; 3] {
    world.settings().up.unwrap_or(Axis::Z).split(point.into())
}

fn ground(world: &World, point: impl Into<Vec3>) -> Spot {
    let [x, y, _] = upright(world, point);
    [x, y]
}

/// A box round where the agents start and are going.
pub fn fit(scene: &Scene, world: &World) -> [[f32; 3]; 2] {
    if let Some(corners) = scene.wrap {
        return corners.map(|corner| upright(world, corner));
    }
    let own = scene.agents.iter().flat_map(|agent| [agent.position].into_iter().chain(agent.goal));
    let guides = edit::rules(scene).flat_map(|rule| rule.points.iter().copied());
    let points: Vec<_> = own
        .chain(guides)
        .chain(scene.spheres.iter().map(|sphere| sphere.centre))
        .map(|point| upright(world, point))
        .collect();
    let extreme = |pick: fn(f32, f32) -> f32| {
        [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0))
    };
    let (low, high) = (extreme(f32::min), extreme(f32::max));
    let margin = 4.0 + 0.04 * (high[0] - low[0]).max(high[1] - low[1]);
    [low.map(|at| at - margin), high.map(|at| at + margin)]
}

pub fn stage(play: &mut Play) -> Stage {
    let handles = edit::handles(&mut play.scene);
    let (scene, world) = (&play.scene, &play.world);
    let shapes = || world.obstacles().map(|(_, shape)| shape);
    let sphere = |(centre, radius)| {
        let [x, y, height] = upright(world, centre as Vec3);
        [x, y, height, radius]
    };
    let avoidance = world.settings().avoidance;
    Stage {
        view: play.view,
        spatial: world.settings().up.is_some(),
        plain: (avoidance != Avoidance::Off).then_some(avoidance == Avoidance::Orca),
        radii: scene.agents.iter().map(|agent| scene.vehicle(agent).body.radius).collect(),
        hues: hues(scene, world, &handles, play.view),
        travellers: scene.agents.iter().filter(|agent| agent.goal.is_some()).count() as u32,
        polygons: shapes()
            .filter(|shape| shape.as_sphere().is_none())
            .map(|shape| shape.points().collect())
            .collect(),
        spheres: shapes().filter_map(|shape| shape.as_sphere()).map(sphere).collect(),
        blocks: blocks(world),
        guides: guides(scene, world),
        sliders: edit::sliders(scene),
        handles,
    }
}

/// A hue for each goal that can be dragged, or else by where the goal lies or what the agent does.
fn hues(scene: &Scene, world: &World, handles: &[Spot], [low, high]: [[f32; 3]; 2]) -> Vec<f32> {
    let nth = |index: usize| (FIRST_HUE + index as f32 * GOLDEN_TURN).fract();
    let mut roles = Vec::new();
    let hue = |agent: &Agent| match agent.goal.map(|goal| ground(world, goal)) {
        Some(goal) => {
            handles.iter().position(|&handle| handle == goal).map(nth).unwrap_or_else(|| {
                let [x, y] = [0, 1].map(|axis| goal[axis] - low[axis].midpoint(high[axis]));
                (y.atan2(x) / TAU).rem_euclid(1.0)
            })
        }
        None => {
            let role: Vec<Kind> = agent.behaviours.iter().flatten().map(|rule| rule.kind).collect();
            nth(roles.iter().position(|known| *known == role).unwrap_or_else(|| {
                roles.push(role);
                roles.len() - 1
            }))
        }
    };
    scene.agents.iter().map(hue).collect()
}

fn blocks(world: &World) -> Vec<[Spot; 2]> {
    let Some(map) = world.map() else { return Vec::new() };
    let ([columns, rows], half) = (map.size(), map.cell_size() / 2.0);
    let mut blocks = Vec::new();
    for row in 0..rows {
        let cells: Vec<_> = (0..columns).map(|column| [column, row]).collect();
        let runs = cells.chunk_by(|&a, &b| map.is_open(a) == map.is_open(b));
        for run in runs.filter(|run| !map.is_open(run[0])) {
            let (first, last) = (map.centre(run[0]), map.centre(run[run.len() - 1]));
            blocks.push([first.map(|at| at - half), last.map(|at| at + half)]);
        }
    }
    blocks
}

fn guides(scene: &Scene, world: &World) -> Vec<Vec<Spot>> {
    let mut guides = Vec::new();
    for rule in edit::rules(scene) {
        let points: Vec<Spot> = rule.points.iter().map(|&point| ground(world, point)).collect();
        let guide = match (rule.kind, &points[..]) {
            (Kind::FollowPath, &[first, ..]) => {
                [&points[..], &[first][..usize::from(rule.closed)]].concat()
            }
            (Kind::Contain, &[low, high]) => {
                vec![low, [high[0], low[1]], high, [low[0], high[1]], low]
            }
            _ => continue,
        };
        if !guides.contains(&guide) {
            guides.push(guide);
        }
    }
    guides
}

/// Little-endian 32-bit floats: the seconds run and the number arrived, then for each agent its
/// position, its heading and its force (each with height last), and 1 if it is stuck or cut off.
pub fn frame(world: &World) -> Result<Vec<u8>> {
    let mut numbers = vec![world.time() as f32, world.arrived() as f32];
    for id in world.agents() {
        let pose = world.pose(id)?;
        let vectors = [pose.position, pose.heading, world.force(id)?];
        numbers.extend(vectors.into_iter().flat_map(|vector| upright(world, vector)));
        numbers.push(f32::from(matches!(world.status(id)?, Status::Stuck | Status::NoPath)));
    }
    Ok(numbers.into_iter().flat_map(f32::to_le_bytes).collect())
}

pub fn insight(world: &World, id: AgentId) -> Result<Insight> {
    let (why, own) = (world.explain(id)?, world.vehicle(id)?);
    let cone = |&other: &AgentId| {
        let vehicle = world.vehicle(other)?;
        let [x, y] = ground(world, vehicle.position - own.position);
        let spread = ((own.body.radius + vehicle.body.radius) / x.hypot(y)).min(1.0).asin();
        let apex = ground(world, vehicle.velocity);
        Ok(Cone { neighbour: other.index() as u32, apex, angle: y.atan2(x), spread })
    };
    let constraints = why.constraints.iter().map(|constraint| {
        let [x, y] = ground(world, constraint.normal);
        [x, y, constraint.offset]
    });
    Ok(Insight {
        agent: id.index() as u32,
        wish: ground(world, why.wish),
        velocity: ground(world, own.velocity),
        obstacles: why.neighbours.iter().map(cone).collect::<Result<_>>()?,
        constraints: constraints.collect(),
        route: why.route.iter().map(|&point| ground(world, point)).collect(),
    })
}
