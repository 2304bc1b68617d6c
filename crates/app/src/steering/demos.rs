//! The playground's scenes, written as scene files are.

use std::f32::consts::TAU;

use ludens_steering::scene::Scene;
use serde_json::{Value, json};

use super::messages::Spot;
use crate::Refusal;

/// Half the width and height of the field that most demonstrations share.
const FIELD: Spot = [32.0, 22.0];
/// Half the sides of the 3D flock's box.
const SKY: [f32; 3] = [46.0, 26.0, 46.0];

/// A scene, and the box to show if that isn't just where its agents are.
pub type Demo = (Scene, Option<[[f32; 3]; 2]>);

pub fn demo(name: &str, count: Option<usize>) -> Result<Demo, Refusal> {
    if let Some(scene) = behaviour(name) {
        return Ok((
            serde_json::from_value(scene)?,
            Some([[-FIELD[0], -FIELD[1], 0.0], [FIELD[0], FIELD[1], 0.0]]),
        ));
    }
    let mut scene = match name {
        "boids2d" => serde_json::from_value(boids_2d(count.unwrap_or(1200)))?,
        "boids3d" => {
            let [x, y, z] = SKY;
            return Ok((
                serde_json::from_value(boids_3d(count.unwrap_or(1500)))?,
                Some([[-x, -z, -y], [x, z, y]]),
            ));
        }
        "crowd" => brisk(Scene::builtin("shuffle", count.or(Some(3000)), 1)?),
        "ring" => brisk(Scene::builtin("ring", count.map(|count| count.min(60)).or(Some(32)), 1)?),
        "doors" => serde_json::from_value(doors(count.unwrap_or(240)))?,
        "gather" => serde_json::from_value(gather(count.unwrap_or(400)))?,
        _ => return Err(format!("there is no demonstration named {name:?}").into()),
    };
    scene.version = Scene::new().version;
    Ok((scene, None))
}

/// A benchmark's walkers, made three times as quick to watch.
fn brisk(mut scene: Scene) -> Scene {
    (scene.dt, scene.time_horizon, scene.time_horizon_obstacles) =
        (Some(1.0 / 30.0), Some(0.7), None);
    for agent in &mut scene.agents {
        (agent.speed, agent.max_speed) = (Some(4.2), Some(6.0));
    }
    scene
}

/// Numbers in -1 to 1 that cover a cube evenly without lining up.
fn scatter(index: usize) -> [f32; 3] {
    [0.819_172_51, 0.671_043_61, 0.549_700_48]
        .map(|step: f64| (2.0 * (0.5 + index as f64 * step).fract() - 1.0) as f32)
}

/// Vehicles strewn over a box, each facing its own way.
fn strewn(count: usize, centre: Spot, half: Spot, speed: f32) -> Vec<Value> {
    let vehicle = |index: usize| {
        let [x, y, turn] = scatter(index + 1);
        let (sin, cos) = (turn * TAU * 7.0).sin_cos();
        let position = [centre[0] + x * half[0], centre[1] + y * half[1]];
        json!({"position": position, "velocity": [cos, sin], "max_speed": speed, "max_force": 60, "radius": 0.6})
    };
    (0..count).map(vehicle).collect()
}

fn with(mut object: Value, key: &str, value: Value) -> Value {
    object[key] = value;
    object
}

/// A scene that shows one behaviour.
fn behaviour(name: &str) -> Option<Value> {
    let walls = json!({"kind": "avoid_walls", "weight": 3});
    let inner = FIELD.map(|half| half - 1.0);
    let fence = json!({"kind": "contain", "points": [inner.map(|half| -half), inner], "weight": 2});
    let wander = json!({"kind": "wander", "weight": 2});
    let anywhere = |count, speed| strewn(count, [0.0; 2], [26.0, 17.0], speed);
    let scene = |agents: Vec<Value>, rules: Value| json!({"version": 1, "avoidance": "off", "agents": agents, "behaviours": rules});
    let roamer = |at: Spot, speed: f32| {
        let vehicle = strewn(1, at, [0.0; 2], speed).remove(0);
        with(with(vehicle, "radius", json!(0.9)), "behaviours", json!([wander, fence, walls]))
    };
    let led = |leader: Value, others: Vec<Value>| [vec![leader], others].concat();
    let rocks =
        json!([[-17, 8, 4], [-6, -9, 5], [4, 9, 3], [16, -3, 4.5], [22, 12, 2.5], [-22, -11, 2.5]]);
    let rocks: Value = rocks
        .as_array()?
        .iter()
        .map(|rock| json!({"centre": [rock[0], rock[1]], "radius": rock[2]}))
        .collect();
    let apart = json!({"kind": "separation", "distance": 2.2, "weight": 2});
    let flock =
        |rule: Value| scene(anywhere(160, 7.0), json!([rule, {"kind": "wander"}, fence, walls]));
    let circuit = json!({"kind": "follow_path", "closed": true, "points": [[-22, -12], [0, -14], [22, -11], [21, 12], [0, 6], [-21, 13]]});
    let captain = with(roamer([-10.0, -12.0], 6.0), "behaviours", json!([circuit, walls]));
    let captain = with(with(captain, "turn_rate", json!(0.9)), "priority", json!(20));
    let crowded = |scene: Value| with(scene, "avoidance", json!("crowd"));
    Some(match name {
        "seek" => scene(
            anywhere(14, 12.0),
            json!([{"kind": "seek", "target": [8, 3], "weight": 1.5}, walls]),
        ),
        "flee" => scene(
            anywhere(120, 8.0),
            json!([{"kind": "flee", "target": [0, 0], "distance": 11, "weight": 5}, wander, fence, walls]),
        ),
        "arrive" => scene(
            strewn(8, [-22.0, 0.0], [7.0, 18.0], 12.0),
            json!([{"kind": "arrive", "target": [16, 4]}, walls]),
        ),
        "pursue" => scene(
            led(roamer([10.0, 5.0], 9.0), anywhere(5, 7.5)),
            json!([{"kind": "pursue", "target": 0, "weight": 2}, apart, walls]),
        ),
        "evade" => scene(
            led(roamer([0.0; 2], 9.0), anywhere(90, 8.0)),
            json!([{"kind": "evade", "target": 0, "distance": 10, "weight": 5}, {"kind": "wander", "speed": 3}, fence, walls]),
        ),
        "wander" => scene(anywhere(24, 7.0), json!([wander, fence, walls])),
        "follow_path" => scene(
            strewn(16, [-22.0, 0.0], [8.0, 18.0], 11.0),
            json!([circuit, with(apart, "weight", json!(3)), walls]),
        ),
        "follow_flow" => {
            let field = crowded(scene(
                strewn(70, [-27.0, 0.0], [3.0, 18.0], 8.0),
                json!([{"kind": "follow_flow", "target": [27, 13]}]),
            ));
            with(field, "map", maze())
        }
        "avoid_obstacles" => with(
            scene(
                anywhere(30, 9.0),
                json!([{"kind": "avoid_obstacles", "weight": 2}, wander, fence, walls]),
            ),
            "spheres",
            rocks,
        ),
        "avoid_walls" => {
            let rooms = json!([
                [[-12, -21], [-12, 6]],
                [[10, 21], [10, -4]],
                [[10, -4], [22, -4]],
                [[-24, 12], [-2, 14]]
            ]);
            with(scene(anywhere(30, 9.0), json!([walls, wander, fence])), "obstacles", rooms)
        }
        "contain" => scene(
            anywhere(40, 9.0),
            json!([{"kind": "contain", "points": [[-18, -11], [18, 11]]}, wander, walls]),
        ),
        "interpose" => {
            let agents =
                led(roamer([-15.0, 5.0], 6.0), led(roamer([15.0, -5.0], 6.0), anywhere(1, 12.0)));
            scene(agents, json!([{"kind": "interpose", "target": 0, "other": 1}, walls]))
        }
        "hide" => {
            let rules = json!([{"kind": "hide", "target": [0, 0]}, {"kind": "avoid_obstacles", "weight": 2}, apart]);
            with(crowded(scene(anywhere(12, 10.0), rules)), "spheres", rocks)
        }
        "separation" => flock(json!({"kind": "separation", "distance": 4, "weight": 3})),
        "alignment" => {
            flock(json!({"kind": "alignment", "distance": 6, "cosine": -0.5, "weight": 2}))
        }
        "cohesion" => {
            flock(json!({"kind": "cohesion", "distance": 6, "cosine": -0.5, "weight": 2}))
        }
        "follow_leader" => crowded(scene(
            led(captain, anywhere(18, 9.0)),
            json!([{"kind": "follow_leader", "target": 0, "distance": 5}]),
        )),
        "formation" => {
            let place = |(index, vehicle): (usize, Value)| {
                let (rank, side) =
                    ((index / 2 + 1) as f32, if index % 2 == 0 { 1.0 } else { -1.0 });
                with(
                    vehicle,
                    "behaviours",
                    json!([{"kind": "formation", "target": 0, "points": [[-1.8 * rank, 1.6 * rank * side]]}]),
                )
            };
            crowded(scene(
                led(captain, anywhere(8, 13.0).into_iter().enumerate().map(place).collect()),
                json!([]),
            ))
        }
        "queue" => {
            let way = json!({"kind": "follow_path", "closed": true, "points": [[-6, 0], [9, 0], [20, 0], [20, 17], [-24, 17], [-24, 0]]});
            let rules = json!([{"kind": "queue", "distance": 0.8}, way]);
            let gate = json!([
                [[-2, -9], [6, -1.1], [8, -1.1], [8, -9]],
                [[-2, 9], [6, 1.1], [8, 1.1], [8, 9]]
            ]);
            let line = crowded(scene(strewn(36, [-20.0, -4.0], [9.0, 12.0], 6.0), rules));
            with(with(line, "obstacles", gate), "blend", json!("priority"))
        }
        _ => return None,
    })
}

/// Walls two units thick, with gaps at alternate ends.
fn maze() -> Value {
    let tile = |column: usize, row: usize| {
        let blocked = match column {
            7 | 19 => row < 16,
            13 | 25 => row > 5 && row != 13 && row != 14,
            _ => row == 10 && (8..11).contains(&column),
        };
        if blocked { '@' } else { '.' }
    };
    let rows: Vec<String> =
        (0..22).map(|row| (0..32).map(|column| tile(column, row)).collect()).collect();
    json!({"rows": rows, "origin": FIELD.map(|half| -half), "cell_size": 2})
}

fn flocking(last: Value) -> Value {
    json!([
        {"kind": "separation", "distance": 2.2, "cosine": -0.7, "weight": 2.2},
        {"kind": "alignment", "distance": 4.5, "cosine": -0.2, "weight": 1.2},
        {"kind": "cohesion", "distance": 6, "cosine": -0.2, "weight": 0.9},
        {"kind": "wander", "weight": 0.8},
        last,
    ])
}

fn boids_2d(count: usize) -> Value {
    let half = [30.0, 24.0].map(|half| half * (count as f32 / 260.0).sqrt().max(1.0));
    let mut rules = flocking(json!({"kind": "avoid_walls", "weight": 3}));
    if let Some(rules) = rules.as_array_mut() {
        rules.push(json!({"kind": "flee", "target": [0, 0], "distance": 12, "weight": 3}));
    }
    let agents = strewn(count, [0.0; 2], half, 11.0);
    json!({"avoidance": "off", "wrap": [half.map(|half| -half), half], "behaviours": rules, "agents": agents})
}

fn boids_3d(count: usize) -> Value {
    let bird = |index: usize| {
        let (at, way) = (scatter(index), scatter(index * index + 7));
        let position = [0, 1, 2].map(|axis| 0.8 * at[axis] * SKY[axis]);
        json!({"position": position, "velocity": way, "max_speed": 13, "max_force": 60})
    };
    let rules = flocking(json!({"kind": "contain", "points": [SKY.map(|half| -half), SKY]}));
    let agents: Value = (0..count).map(bird).collect();
    json!({"version": 1, "up": "y", "avoidance": "off", "behaviours": rules, "agents": agents})
}

/// People in a block whose near side is at `x`, bound for a point.
fn party(count: usize, x: f32, goal: Spot) -> impl Iterator<Item = Value> {
    let rows = (1.5 * count as f32).sqrt().ceil() as usize;
    (0..count).map(move |index| {
        let (depth, across) = ((index / rows) as f32, (index % rows) as f32 - (rows - 1) as f32 / 2.0);
        json!({"position": [x + 1.5 * depth * x.signum(), 1.5 * across], "goal": goal, "speed": 4.5, "max_speed": 6})
    })
}

fn doors(count: usize) -> Value {
    let far = 14.0 + (count as f32).sqrt();
    let agents: Value = party(count / 2, -10.0, [far, 0.0])
        .chain(party(count.div_ceil(2), 10.0, [-far, 0.0]))
        .collect();
    let pier = |low: f32, high: f32| json!([[-0.7, low], [0.7, low], [0.7, high], [-0.7, high]]);
    json!({"time_horizon": 0.7, "agents": agents, "obstacles": [pier(-200.0, -8.5), pier(-3.5, 3.5), pier(8.5, 200.0)]})
}

fn gather(count: usize) -> Value {
    let agents: Value = party(count, -12.0, [14.0 + (count as f32).sqrt() / 2.0, 0.0]).collect();
    let cup = [[-6, 9], [2, 9], [2, -9], [-6, -9], [-6, -8], [1, -8], [1, 8], [-6, 8]];
    let edge = 18.0 + 1.3 * (count as f32).sqrt();
    let posts = [-1.0, 1.0].map(|side| json!({"centre": [edge, side * 0.6 * edge], "radius": 1.5}));
    json!({"time_horizon": 0.7, "agents": agents, "obstacles": [cup], "spheres": posts})
}
