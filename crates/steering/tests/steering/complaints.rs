//! What users report of other steering libraries, one test each. Runs that differ between
//! machines are in `determinism`.

use ludens_steering::{Error, Gait, Obstacle, Settings, Status, Steering, Vec3, Vehicle, World};

use crate::support::*;

#[test]
fn symmetric_scenes_do_not_deadlock() {
    for count in 2..=60 {
        assert!(finish(&mut builtin("ring", Some(count)), 400).deepest < 0.01);
    }
}

#[test]
fn agents_do_not_jitter_spin_or_overshoot_on_arrival() {
    for (dt, interval, mass) in
        [(1.0 / 144.0, 0.0, 1.0), (1.0 / 60.0, 0.2, 1.0), (0.1, 0.0, 30.0), (0.5, 0.0, 1.0)]
    {
        let mut world = World::new(Settings::planar().dt(dt).force_interval(interval)).unwrap();
        let steered = steered(
            &mut world,
            Vehicle::at([0.0, 0.0]).mass(mass),
            [Steering::arrive([30.0, 0.0])],
        );
        let ordered = world.add(Vehicle::at([0.0, 90.0]).mass(mass)).unwrap();
        world.set_goal(ordered, [30.0, 90.0], None).unwrap();
        while world.time() < 40.0 {
            world.step();
            for pose in [steered, ordered].map(|id| world.pose(id).unwrap()) {
                assert!(pose.position.x < 30.01, "dt {dt}, mass {mass}: {pose:?}");
                assert_near(pose.heading, [1.0, 0.0], 1e-4);
            }
        }
        for pose in [steered, ordered].map(|id| world.pose(id).unwrap()) {
            assert!(
                pose.position.x > 29.9 && pose.speed < 1e-3 && pose.gait == Gait::Idle,
                "{pose:?}"
            );
        }
    }
}

#[test]
fn arriving_is_one_event_for_each_goal() {
    let mut world = crowd();
    let id = send(&mut world, walker([0.0, 0.0]), [3.0, 0.0]);
    let steered = steered(&mut world, walker([0.0, 50.0]), [Steering::arrive([0.0, 60.0])]);
    let mut events = Vec::new();
    for step in 0..300 {
        // A game may repeat its order every frame.
        world.set_goal(id, [if step < 150 { 3.0 } else { 3.2 }, 0.0], 1.4).unwrap();
        world.step();
        events.extend(world.events().iter().map(|event| (event.agent, event.status)));
    }
    assert_eq!(events, [id, steered, id].map(|agent| (agent, Status::Arrived)));
}

#[test]
fn removing_agents_leaves_other_handles_alone() {
    let (mut world, mut dice) = (crowd(), Dice(1));
    let (mut live, mut dead) = (Vec::new(), Vec::new());
    for round in 0..400 {
        for _ in 0..3 {
            let mass = 1.0 + round as f32;
            live.push((
                send(
                    &mut world,
                    walker(dice.spot(40.0)).mass(mass),
                    dice.pick(&[[0.0; 2], [9.0; 2]]),
                ),
                mass,
            ));
        }
        let (id, mass) = live.swap_remove(dice.between(0.0, live.len() as f32) as usize);
        assert_eq!(world.remove(id).unwrap().body.mass, mass);
        dead.push(id);
        world.step();
    }
    assert!(live.iter().all(|&(id, mass)| world.vehicle(id).unwrap().body.mass == mass));
    assert!(dead.iter().all(|&id| matches!(world.position(id), Err(Error::StaleHandle { .. }))));
    assert!(live.into_iter().all(|(id, _)| world.remove(id).is_ok()));
    world.step();
    assert!(world.is_empty());
}

#[test]
fn motion_does_not_depend_on_the_frame_rate() {
    let signatures = [24, 60, 144].map(|rate| {
        let mut world = open_world();
        steered(&mut world, Vehicle::at([0.0, 0.0]), [Steering::wander()]);
        let steps: u32 = (0..5 * rate).map(|_| world.advance(1.0 / rate as f32).unwrap()).sum();
        (steps, world.signature())
    });
    assert_eq!(signatures, [(300, signatures[0].1); 3]);
}

#[test]
fn the_lower_priority_gives_way() {
    let mut world = crowd();
    let king = send(&mut world, walker([-8.0, 0.0]).priority(20.0), [8.0, 0.0]);
    let page = send(&mut world, walker([8.0, 0.0]), [-8.0, 0.0]);
    let mut swerves = [0.0f32; 2];
    for _ in 0..160 {
        world.step();
        for (swerve, id) in swerves.iter_mut().zip([king, page]) {
            *swerve = swerve.max(world.position(id).unwrap().y.abs());
        }
    }
    assert!(world.is_finished() && swerves[1] > 3.0 * swerves[0], "{swerves:?}");
}

#[test]
fn nobody_sticks_behind_idle_agents() {
    let mut world = crowd();
    for side in [-2.7, 2.7] {
        world.add_obstacle(Obstacle::wall([-50.0, side], [50.0, side]).unwrap());
    }
    for index in 0..20 {
        world.add(walker([(index / 5) as f32 * 1.05, (index % 5) as f32 * 1.05 - 2.1])).unwrap();
    }
    let id = send(&mut world, walker([-5.0, 0.0]), [15.0, 0.0]);
    run(&mut world, 400);
    assert_eq!(world.status(id), Ok(Status::Arrived));
}

#[test]
fn avoidance_does_not_push_agents_into_walls() {
    let (mut world, mut dice) = (crowd(), Dice(4));
    world.add_obstacle(Obstacle::wall([10.0, -40.0], [10.0, 40.0]).unwrap());
    for index in 0..150 {
        let at = [(index % 10) as f32 * 1.2 - 4.0, (index / 10) as f32 * 1.2 - 9.0];
        let id = world.add(walker(at).max_force(dice.pick(&[None, Some(0.5)]))).unwrap();
        world.set_preferred_velocity(id, [2.0, -0.05 * at[1]]).unwrap();
    }
    for _ in 0..300 {
        world.step();
        assert!(world.positions().iter().all(|at| at.x < 9.5001 || at.y.abs() > 40.0));
    }
    assert!(world.positions().iter().any(|at| at.x > 9.4));
}

#[test]
fn agents_spawned_on_one_spot_separate_and_stop() {
    for count in [2, 3, 12, 150] {
        let mut world = crowd();
        for _ in 0..count {
            world.add(walker([3.0, 3.0])).unwrap();
        }
        run(&mut world, 400);
        let all = world.positions();
        for (index, at) in all.iter().enumerate() {
            assert!(all[..index].iter().all(|other| other.distance(*at) > 0.99), "{count} agents");
            assert_near(*at, [3.0, 3.0], 1.0 + 1.5 * (count as f32).sqrt());
        }
        assert!(world.velocities().iter().all(|&velocity| velocity == Vec3::ZERO));
    }
}
