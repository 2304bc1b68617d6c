//! Plain ORCA against recorded answers and brute force.

use ludens_steering::scene::Scene;
use ludens_steering::{Avoidance, Settings, Vec3, Vehicle, World};

use crate::support::*;

fn check_cases(text: &str) -> usize {
    for line in text.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let answers: Vec<[f32; 2]> =
            serde_json::from_value(case["new_velocities"].clone()).unwrap();
        for clockwise in [false, true] {
            let mut scene: Scene = serde_json::from_str(line).unwrap();
            scene.avoidance = Some(Avoidance::Orca);
            scene.obstacles.iter_mut().filter(|_| clockwise).for_each(|points| points.reverse());
            let mut world = scene.into_world().unwrap();
            world.step();
            for (id, &answer) in world.agents().zip(&answers) {
                let error = world.velocity(id).unwrap().distance(answer.into());
                assert!(error < 1e-3, "case {}, agent {}: off by {error}", case["id"], id.index());
            }
        }
    }
    text.lines().count()
}

#[test]
fn sample_cases_match_wound_either_way() {
    assert_eq!(check_cases(include_str!("../fixtures/orca-cases.jsonl")), 40);
}

#[test]
#[ignore = "reads the corpus"]
fn all_cases_match() {
    assert_eq!(check_cases(&corpus("orca-cases.jsonl")), 280);
}

/// Agents in a wide field, a tight knot, a line and far away, with their own ranges and masks.
fn uneven_world(max_neighbors: usize) -> World {
    let settings =
        Settings::planar().avoidance(Avoidance::Orca).dt(0.2).max_neighbors(max_neighbors);
    let (mut world, mut dice) = (World::new(settings).unwrap(), Dice(5));
    for index in 0..700 {
        let at = match index % 7 {
            0 => dice.spot(2.0),
            1 => [70.0, dice.between(-90.0, 90.0)],
            2 if index < 50 => dice.spot(1e6),
            _ => dice.spot(40.0),
        };
        let vehicle = Vehicle::at(at).radius(0.05).neighbor_dist(dice.pick(&[1.0, 6.0, 50.0]));
        let id = world.add(vehicle.layers(dice.pick(&[1, 2])).mask(dice.pick(&[1, 3, 3]))).unwrap();
        world.set_preferred_velocity(id, dice.spot(4.0)).unwrap();
    }
    world
}

#[test]
fn neighbours_are_the_nearest_within_range() {
    for max_neighbors in [1, 10, 23] {
        let mut world = uneven_world(max_neighbors);
        for step in 0..70 {
            let before: Vec<_> =
                world.agents().map(|id| (id, world.vehicle(id).unwrap())).collect();
            world.step();
            if step % 23 != 0 {
                continue;
            }
            for (id, own) in &before {
                let distance = |other: &Vehicle| own.position.distance(other.position);
                let heeded = before
                    .iter()
                    .filter(|(other, it)| other != id && it.body.layers & own.body.mask != 0);
                let mut expected: Vec<f32> = heeded.map(|(_, other)| distance(other)).collect();
                expected.retain(|&distance| distance < own.body.neighbor_dist.unwrap());
                expected.sort_by(f32::total_cmp);
                expected.truncate(max_neighbors);
                let found = world.explain(*id).unwrap().neighbours;
                assert_eq!(found.len(), expected.len());
                for (other, expected) in found.iter().zip(expected) {
                    assert!(
                        (distance(&before[other.index()].1) - expected).abs()
                            < 1e-3 * (1.0 + expected)
                    );
                }
            }
        }
    }
}

#[test]
fn no_sampled_velocity_beats_the_solution() {
    let mut scene = Scene::builtin("ring", Some(45), 1).unwrap();
    scene.avoidance = Some(Avoidance::Orca);
    let (mut world, mut dice) = (scene.into_world().unwrap(), Dice(2));
    for id in world.agents().collect::<Vec<_>>() {
        world.update(id, |it| *it = it.velocity(dice.spot(1.4))).unwrap();
    }
    world.step();
    let mut kinds = [0; 2];
    for id in world.agents() {
        let (why, chosen) = (world.explain(id).unwrap(), world.velocity(id).unwrap());
        let violation = |v: Vec3| {
            why.constraints.iter().map(|it| it.offset - it.normal.dot(v)).fold(0.0, f32::max)
        };
        let feasible = violation(chosen) < 1e-4;
        kinds[usize::from(feasible)] += 1;
        for sample in (0..5000).map(|_| Vec3::from(dice.spot(2.0)).limit(2.0)) {
            assert!(violation(sample) > violation(chosen) - 1e-4);
            assert!(
                violation(sample) > 0.0
                    || sample.distance(why.wish) > chosen.distance(why.wish) - 1e-4
            );
        }
    }
    assert!(kinds[0] > 0 && kinds[1] > 0, "both cases occur: {kinds:?}");
}
