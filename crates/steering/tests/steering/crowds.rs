//! Crowds finish, and don't overlap on the way.

use ludens_steering::scene::{Overlaps, Scene};
use ludens_steering::{Axis, Obstacle, Settings, Status, Vec3, Vehicle, World};

use crate::support::*;

#[test]
fn circle_finishes() {
    assert_eq!(finish(&mut builtin("circle", None), 2400).pair_steps, 0);
}

#[test]
fn blocks_finishes_with_and_without_routes() {
    for navigate in [true, false] {
        let mut world = builtin("blocks", None);
        world.set_settings(world.settings().navigate(navigate)).unwrap();
        let overlaps = finish(&mut world, 3000);
        assert_eq!(overlaps.pair_steps, 0);
        assert!(overlaps.deepest_in_wall < 1e-4);
        for id in world.agents() {
            assert_near(world.position(id).unwrap(), world.goal(id).unwrap().unwrap(), 20.0);
        }
    }
}

#[test]
fn a_small_shuffle_finishes() {
    assert_eq!(finish(&mut builtin("shuffle", Some(1024)), 1400).pair_steps, 0);
}

#[test]
fn the_full_shuffle_finishes() {
    let mut world = builtin("shuffle", None);
    while !world.is_finished() {
        world.step();
        assert!(world.steps() <= 4000);
    }
}

#[test]
fn overlaps_are_counted_as_brute_force_counts_them() {
    let (mut world, mut dice) = (crowd(), Dice(3));
    let discs: Vec<_> =
        (0..400).map(|_| (Vec3::from(dice.spot(15.0)), dice.between(0.1, 1.2))).collect();
    for &(at, radius) in &discs {
        world.add(Vehicle::at(at).radius(radius)).unwrap();
    }
    let overlap =
        |(a, b): (usize, usize)| discs[a].0.distance(discs[b].0) < 0.99 * (discs[a].1 + discs[b].1);
    let expected =
        (0..400).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&pair| overlap(pair)).count();
    let mut overlaps = Overlaps::default();
    overlaps.record(&world);
    assert!(expected > 100);
    assert_eq!(overlaps.pair_steps, expected as u64);
}

#[test]
fn a_group_settles_round_its_goal_and_stands_still() {
    for count in [2, 7, 200] {
        let mut world = builtin("gather", Some(count));
        assert_eq!(finish(&mut world, 1500).pair_steps, 0);
        run(&mut world, 300);
        let (rest, goal) = (world.signature(), world.goal(world.ids()[0]).unwrap().unwrap());
        run(&mut world, 100);
        assert_eq!(world.signature(), rest);
        assert!(world.velocities().iter().all(|&velocity| velocity == Vec3::ZERO));
        assert!(world.agents().all(|id| world.status(id) == Ok(Status::Arrived)));
        let radius = 0.5 * (count as f32).sqrt();
        let middle = world.positions().iter().fold(Vec3::ZERO, |sum, &at| sum + at) / count as f32;
        assert_near(middle, goal, 0.4 * radius);
        world.positions().iter().for_each(|&at| assert_near(at, goal, 1.7 * radius));
    }
}

#[test]
fn a_group_settles_in_a_corner_with_default_bodies() {
    let mut world = World::new(Settings::planar()).unwrap();
    world.add_obstacle(Obstacle::wall([21.0, -30.0], [21.0, 21.0]).unwrap());
    world.add_obstacle(Obstacle::wall([-30.0, 21.0], [21.0, 21.0]).unwrap());
    for index in 0..60 {
        let id =
            world.add(Vehicle::at([(index % 8) as f32 * 1.5, (index / 8) as f32 * 1.5])).unwrap();
        world.set_goal(id, [20.0, 20.0], None).unwrap();
    }
    let overlaps = finish(&mut world, 1800);
    assert!(overlaps.deepest < 0.1 && overlaps.deepest_in_wall < 1e-3, "{}", overlaps.deepest);
}

/// Two parties of `count` that trade sides through a gap in a wall.
fn through_a_gap(count: usize, rows: usize, [length, width]: [f32; 2]) -> World {
    let mut world = crowd();
    world.add_obstacle(block([-length / 2.0, width / 2.0], [length / 2.0, 200.0]));
    world.add_obstacle(block([-length / 2.0, -200.0], [length / 2.0, -width / 2.0]));
    for index in 0..count {
        let x = length / 2.0 + 3.0 + 1.5 * (index / rows) as f32;
        let y = 1.5 * ((index % rows) as f32 - (rows - 1) as f32 / 2.0);
        send(&mut world, walker([-x, y]), [x, y]);
        send(&mut world, walker([x, y]), [-x, y]);
    }
    world
}

#[test]
fn opposite_streams_get_through_doors_and_corridors() {
    let cases = [
        (30, 6, [1.0, 2.4]),
        (10, 5, [1.0, 1.2]),
        (1, 1, [10.0, 1.4]),
        (3, 1, [10.0, 1.4]),
        (20, 4, [12.0, 3.0]),
    ];
    for (count, rows, gap) in cases {
        let overlaps = finish(&mut through_a_gap(count, rows, gap), 2000);
        assert!(overlaps.pair_steps == 0 && overlaps.deepest_in_wall < 1e-4);
    }
}

#[test]
fn a_giant_and_the_small_keep_clear_of_each_other() {
    let mut world = crowd();
    send(&mut world, walker([-40.0, 0.3]).radius(12.0).goal_tolerance(1.0), [40.0, 0.0]);
    for index in 0..300 {
        let at = [(index % 15) as f32 * 2.0 - 14.0, (index / 15) as f32 * 2.0 - 19.0];
        send(&mut world, walker(at), [at[0] - 30.0, at[1]]);
    }
    assert_eq!(finish(&mut world, 3000).pair_steps, 0);
}

#[test]
fn mixed_sizes_and_speeds_finish() {
    let (mut scene, mut dice) = (Scene::builtin("circle", Some(120), 1).unwrap(), Dice(8));
    for agent in &mut scene.agents {
        (agent.radius, agent.speed) =
            (Some(dice.pick(&[0.4, 1.0, 3.5])), Some(dice.between(0.8, 2.0)));
    }
    assert_eq!(finish(&mut scene.into_world().unwrap(), 3500).pair_steps, 0);
}

#[test]
fn a_limited_force_holds_in_a_crowd() {
    let mut scene = Scene::builtin("ring", Some(40), 1).unwrap();
    scene
        .agents
        .iter_mut()
        .for_each(|agent| (agent.max_force, agent.mass) = (Some(8.0), Some(2.0)));
    let (mut world, mut overlaps) = (scene.into_world().unwrap(), Overlaps::default());
    while !world.is_finished() {
        let before: Vec<_> = world.agents().map(|id| (id, world.velocity(id).unwrap())).collect();
        world.step();
        before
            .into_iter()
            .for_each(|(id, old)| assert_near(world.velocity(id).unwrap(), old, 0.4001));
        overlaps.record(&world);
        assert!(world.steps() < 400 && overlaps.deepest < 0.05);
    }
}

#[test]
fn agents_on_other_layers_pass_through() {
    let mut world = crowd();
    let ghost = send(&mut world, walker([-5.0, 0.0]).layers(2).mask(2), [5.0, 0.0]);
    let heedless = send(&mut world, walker([5.0, 0.0]).mask(1), [-5.0, 0.0]);
    for _ in 0..100 {
        world.step();
        assert_eq!([ghost, heedless].map(|id| world.position(id).unwrap().y), [0.0; 2]);
    }
    assert!(world.is_finished());
}

#[test]
fn a_crowd_parts_for_a_player_whom_the_game_moves() {
    let mut world = crowd();
    let player = world.add(walker([-8.0, 0.1]).yields(false).moved_by_game(true)).unwrap();
    for index in 0..36 {
        world
            .add(walker([(index % 6) as f32 * 1.4 - 3.5, (index / 6) as f32 * 1.4 - 3.5]))
            .unwrap();
    }
    let mut overlaps = Overlaps::default();
    world.set_preferred_velocity(player, [1.0, 0.0]).unwrap();
    for _ in 0..160 {
        let at = world.position(player).unwrap();
        world.step();
        assert_eq!(world.position(player), Ok(at));
        assert_near(world.velocity(player).unwrap(), [1.0, 0.0], 1e-6);
        world.set_position(player, at + world.velocity(player).unwrap() * 0.1).unwrap();
        overlaps.record(&world);
    }
    assert!(overlaps.deepest < 0.05, "{}", overlaps.deepest);
}

#[test]
fn grounded_agents_of_a_3d_world_keep_their_height_and_avoid() {
    let mut world = World::new(Settings::spatial(Axis::Y).dt(0.1)).unwrap();
    let ids = [-6.0, 6.0].map(|z| {
        let id = world.add(Vehicle::at([0.0, 2.0, z]).grounded(true).max_speed(2.0)).unwrap();
        world.set_goal(id, [0.0, 9.0, -z], None).unwrap();
        id
    });
    let bird = world.add(Vehicle::at([0.0, 5.0, 0.0])).unwrap();
    world.set_goal(bird, [0.0, 8.0, 0.0], 2.0).unwrap();
    assert_eq!(finish(&mut world, 150).pair_steps, 0);
    assert_eq!(ids.map(|id| world.position(id).unwrap().y), [2.0; 2]);
    assert_near(world.position(bird).unwrap(), [0.0, 8.0, 0.0], 0.5);
}
