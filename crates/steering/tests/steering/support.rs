use std::path::PathBuf;

use ludens_steering::scene::{Overlaps, Scene};
use ludens_steering::{
    AgentId, Avoidance, Behaviours, Obstacle, Settings, Steering, Vec3, Vehicle, World,
};

pub fn corpus(name: &str) -> String {
    let root = PathBuf::from(std::env::var_os("LUDENS_CORPUS").expect("LUDENS_CORPUS is set"));
    std::fs::read_to_string(root.join("steering").join(name)).unwrap()
}

pub fn builtin(name: &str, agents: Option<usize>) -> World {
    Scene::builtin(name, agents, 1).unwrap().into_world().unwrap()
}

pub fn crowd() -> World {
    World::new(Settings::planar().dt(0.1)).unwrap()
}

pub fn open_world() -> World {
    World::new(Settings::planar().avoidance(Avoidance::Off)).unwrap()
}

pub fn walker(at: [f32; 2]) -> Vehicle {
    Vehicle::at(at).max_speed(2.0).max_force(None)
}

pub fn send(world: &mut World, vehicle: Vehicle, goal: [f32; 2]) -> AgentId {
    let id = world.add(vehicle).unwrap();
    world.set_goal(id, goal, 1.4).unwrap();
    id
}

pub fn steered(
    world: &mut World,
    vehicle: Vehicle,
    items: impl IntoIterator<Item = Steering>,
) -> AgentId {
    let id = world.add(vehicle).unwrap();
    world.steer(id, &Behaviours::sum(items).unwrap()).unwrap();
    id
}

pub fn block([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Obstacle {
    Obstacle::polygon([[left, bottom], [right, bottom], [right, top], [left, top]]).unwrap()
}

pub fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| world.step());
}

/// Steps until all have arrived, checking that agents move only by velocities within their limits.
#[track_caller]
pub fn finish(world: &mut World, limit: u64) -> Overlaps {
    let mut overlaps = Overlaps::default();
    while !world.is_finished() {
        assert!(world.steps() < limit, "{} of {} arrived", world.arrived(), world.len());
        let before: Vec<_> = world.agents().map(|id| (id, world.position(id).unwrap())).collect();
        world.step();
        for (id, before) in before {
            let vehicle = world.vehicle(id).unwrap();
            assert!(vehicle.velocity.length() <= vehicle.body.max_speed);
            assert_eq!(vehicle.position, before + vehicle.velocity * world.settings().dt);
        }
        overlaps.record(world);
    }
    overlaps
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!(
        found.distance(expected) <= tolerance,
        "{found:?} is not within {tolerance} of {expected:?}"
    );
}

/// A seeded stream of numbers.
pub struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        low + (high - low) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn spot(&mut self, half: f32) -> [f32; 2] {
        [self.between(-half, half), self.between(-half, half)]
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.between(0.0, items.len() as f32) as usize % items.len()]
    }
}
