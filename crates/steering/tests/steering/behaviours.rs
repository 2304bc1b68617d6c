//! Each behaviour does its job, alone and in a world.

use ludens_steering::behaviour as plain;
use ludens_steering::*;

use crate::support::*;

fn origin() -> Vehicle {
    Vehicle::at([0.0, 0.0])
}

/// The positions of one agent over some seconds.
fn track(world: &mut World, id: AgentId, seconds: usize) -> Vec<Vec3> {
    let step = |_| {
        world.step();
        world.position(id).unwrap()
    };
    (0..60 * seconds).map(step).collect()
}

fn closest(track: &[Vec3], point: impl Into<Vec3>) -> f32 {
    let point = point.into();
    track.iter().map(|at| at.distance(point)).fold(f32::MAX, f32::min)
}

#[test]
fn seek_and_flee_are_the_desired_velocity_less_the_present() {
    let vehicle = origin().velocity([1.0, 0.0]);
    assert_near(plain::seek(&vehicle, [0.0, 7.0], 5.0), [-1.0, 5.0], 1e-6);
    assert_near(plain::flee(&vehicle, [3.0, 4.0], 5.0), [-4.0, -4.0], 1e-6);
    let mut world = open_world();
    let id = steered(&mut world, origin(), [Steering::flee([-1.0, 0.0], 6.0).speed(2.0)]);
    assert_near(*track(&mut world, id, 8).last().unwrap(), [5.0, 0.0], 0.1);
}

#[test]
fn pursue_aims_at_the_meeting_point_and_evade_away_from_the_threat_to_come() {
    let quarry = Motion::moving([4.0, 0.0], [0.0, 3.0]);
    assert_near(plain::pursue(&origin(), quarry, 5.0), [4.0, 3.0], 1e-5);
    assert_near(
        plain::evade(&origin(), quarry, 5.0),
        Vec3::new(-4.0, -1.5, 0.0).direction().unwrap() * 5.0,
        1e-5,
    );
    let head_on = Motion::moving([4.0, 0.0], [-50.0, 0.0]);
    assert!(plain::evade(&origin(), head_on, 5.0).x < 0.0);
}

#[test]
fn a_target_may_be_an_agent_until_it_is_removed() {
    let mut world = open_world();
    let hare = world.add(Vehicle::at([20.0, 0.0]).velocity([0.0, 6.0]).coasts(true)).unwrap();
    let hound = steered(&mut world, origin(), [Steering::pursue(hare).weight(4.0)]);
    let gaps = (0..200).map(|_| {
        world.step();
        world.position(hare).unwrap().distance(world.position(hound).unwrap())
    });
    assert!(gaps.fold(f32::MAX, f32::min) < 0.5);
    world.remove(hare).unwrap();
    run(&mut world, 30);
    assert_eq!(world.velocity(hound), Ok(Vec3::ZERO));
}

#[test]
fn wanderers_differ_turn_both_ways_and_stay_contained() {
    for settings in [Settings::planar(), Settings::spatial(Axis::Y)] {
        let mut world = World::new(settings.avoidance(Avoidance::Off)).unwrap();
        let items = || [Steering::wander(), Steering::contain([-20.0; 3], [20.0; 3])];
        let ids = [(); 2].map(|()| steered(&mut world, origin(), items()));
        let (mut turns, mut travelled) = ([0; 2], 0.0);
        for _ in 0..3600 {
            world.step();
            let pose = world.pose(ids[0]).unwrap();
            turns[usize::from(pose.turn_speed > 0.0)] += 1;
            travelled += pose.speed / 60.0;
            assert!(pose.position.to_array().iter().all(|at| at.abs() < 20.0), "{pose:?}");
        }
        assert!(turns[0] > 300 && turns[1] > 300 && travelled > 250.0, "{turns:?}, {travelled}");
        assert_ne!(world.position(ids[0]), world.position(ids[1]));
        assert_eq!(world.position(ids[0]).unwrap().z == 0.0, settings.up.is_none());
    }
}

#[test]
fn a_path_that_crosses_itself_is_followed_in_order() {
    let points = [[0.0, 0.0], [30.0, 0.0], [30.0, 15.0], [15.0, 15.0], [15.0, -15.0], [15.0, -5.0]];
    let mut world = open_world();
    let id = steered(
        &mut world,
        Vehicle::at([-9.0, 4.0]),
        [Steering::follow_path(Path::open(points).unwrap())],
    );
    let mut rest = &track(&mut world, id, 16)[..];
    for point in points {
        rest = &rest
            [rest.iter().position(|at| at.distance(point.into()) < 3.0).expect("it is passed")..];
    }
    assert_near(world.position(id).unwrap(), points[5], 0.01);
    assert_eq!(world.status(id), Ok(Status::Arrived));

    let (mut vehicle, mut progress) = (origin(), 0.0);
    let (circuit, mut laps) = (Path::closed(points[..4].iter().copied()).unwrap(), 0);
    for _ in 0..1800 {
        let before = progress;
        vehicle
            .apply(plain::follow_path(&vehicle, &circuit, &mut progress, 10.0), 1.0 / 60.0)
            .unwrap();
        laps += usize::from(progress < before);
    }
    assert_eq!(laps, (300.0 / circuit.length()) as usize);
}

#[test]
fn a_flow_field_leads_round_a_wall() {
    let map =
        Map::from_rows(&[".....", "@@@@.", "....."]).unwrap().placed([0.0, 0.0], 4.0).unwrap();
    let mut world = open_world();
    let id = steered(
        &mut world,
        Vehicle::at([2.0, 2.0]),
        [Steering::follow_flow(map.flow_field([0, 2])).speed(4.0)],
    );
    let track = track(&mut world, id, 14);
    assert!(track.iter().all(|at| map.is_open(map.cell_at((*at).into()).unwrap())));
    assert_near(world.position(id).unwrap(), [2.0, 10.0], 0.05);
}

#[test]
fn a_sphere_dead_ahead_is_passed_in_2d_and_3d() {
    for settings in [Settings::planar(), Settings::spatial(Axis::Y)] {
        let mut world = World::new(settings.avoidance(Avoidance::Off)).unwrap();
        world.add_obstacle(Obstacle::sphere([20.0, 0.0], 4.0).unwrap());
        let id = steered(
            &mut world,
            origin(),
            [Steering::avoid_obstacles(), Steering::seek([40.0, 0.0])],
        );
        let track = track(&mut world, id, 8);
        assert!(closest(&track, [20.0, 0.0]) > 4.5 && closest(&track, [40.0, 0.0]) < 2.0);
    }
    assert_eq!(
        plain::avoid_obstacles(&origin(), [(Vec3::new(-5.0, 0.0, 0.0), 1.0)], Axis::Z),
        None
    );
}

#[test]
fn a_wall_is_not_crossed_even_by_one_who_seeks_behind_it() {
    let mut world = open_world();
    world.add_obstacle(Obstacle::wall([15.0, -50.0], [15.0, 50.0]).unwrap());
    let id = steered(&mut world, origin(), [Steering::avoid_walls(), Steering::seek([30.0, 5.0])]);
    let farthest = track(&mut world, id, 10).iter().map(|at| at.x).fold(0.0, f32::max);
    assert!((13.0..14.6).contains(&farthest), "{farthest}");
    let rushing = Vehicle::at([14.0, 0.0]).velocity([9.0, 0.0]);
    assert!(plain::avoid_walls(&rushing, [[[15.0, -5.0], [15.0, 5.0]]], Axis::Z).unwrap().x < 0.0);
}

#[test]
fn interpose_and_hide_find_their_spots() {
    let mut world = open_world();
    world.add_obstacle(Obstacle::sphere([10.0, 0.0], 2.0).unwrap());
    world.add_obstacle(Obstacle::sphere([-60.0, 0.0], 2.0).unwrap());
    let guard = steered(&mut world, origin(), [Steering::interpose([0.0, 8.0], [6.0, 0.0])]);
    let coward = steered(&mut world, origin(), [Steering::hide([10.0, -9.0])]);
    run(&mut world, 600);
    assert_near(world.position(guard).unwrap(), [3.0, 4.0], 0.01);
    assert_near(world.position(coward).unwrap(), [10.0, 3.5], 0.01);
}

#[test]
fn followers_and_formations_keep_their_places_behind_a_moving_leader() {
    let mut world = open_world();
    let leader = world.add(origin().velocity([0.0, 4.0]).coasts(true)).unwrap();
    let follower =
        steered(&mut world, Vehicle::at([0.0, 9.0]), [Steering::follow_leader(leader, 3.0)]);
    let wing =
        steered(&mut world, Vehicle::at([9.0, 0.0]), [Steering::formation(leader, [-2.0, 3.0])]);
    let offset = |world: &World, id| world.position(id).unwrap() - world.position(leader).unwrap();
    for _ in 0..600 {
        world.step();
        assert!(offset(&world, follower).length() > 1.0);
    }
    assert_near(offset(&world, follower), [0.0, -3.0], 0.05);
    assert_near(offset(&world, wing), [-3.0, -2.0], 0.05);
}

#[test]
fn a_queue_keeps_its_gaps() {
    let mut world = open_world();
    let waiting =
        Behaviours::priority([Steering::queue(1.0), Steering::arrive([20.0, 0.0]).speed(4.0)])
            .unwrap();
    let ids = [0.0, -5.0, -10.0, -15.0].map(|x| world.add(Vehicle::at([x, 0.0])).unwrap());
    ids.iter().for_each(|&id| world.steer(id, &waiting).unwrap());
    run(&mut world, 1800);
    for (place, id) in ids.into_iter().enumerate() {
        assert_near(world.position(id).unwrap(), [20.0 - 2.0 * place as f32, 0.0], 0.4);
    }
}

#[test]
fn a_flock_in_a_world_feels_what_the_plain_functions_give() {
    let views = [View::cone(3.0, -0.7), View::cone(4.0, 0.5), View::around(5.0)];
    for up in [None, Some(Axis::X), Some(Axis::Y), Some(Axis::Z)] {
        let mut world =
            World::new(up.map_or(Settings::planar(), Settings::spatial).avoidance(Avoidance::Off))
                .unwrap();
        let mut dice = Dice(9);
        let rules = [Steering::separation, Steering::alignment, Steering::cohesion];
        let items = || (0..3).map(|rule| rules[rule](views[rule]).weight(1.0 + rule as f32));
        // A second separation is worked out one agent at a time.
        let lists = [items().collect(), items().chain(items().take(1)).collect::<Vec<_>>()];
        for index in 0..600 {
            let mut point = |half: f32| {
                [
                    dice.between(-half, half),
                    dice.between(-half, half),
                    dice.between(-half, half) * f32::from(up.is_some()),
                ]
            };
            let vehicle =
                Vehicle::at(point(if up.is_some() { 14.0 } else { 35.0 })).velocity(point(5.0));
            steered(
                &mut world,
                vehicle.layers(1 << (index % 2)).mask(dice.pick(&[1, 3, 3])),
                lists[index % 5 / 4].clone(),
            );
        }
        run(&mut world, 5);
        let before: Vec<_> = world.agents().map(|id| world.vehicle(id).unwrap()).collect();
        world.step();
        for (id, own) in world.agents().zip(&before) {
            let others = || {
                before
                    .iter()
                    .filter(|it| *it != own && it.body.layers & own.body.mask != 0)
                    .map(Motion::from)
            };
            let forces = [
                plain::separation(
                    own,
                    views[0],
                    others(),
                    if id.index() % 5 == 4 { 20.0 } else { 10.0 },
                ),
                plain::alignment(own, views[1], others(), 20.0),
                plain::cohesion(own, views[2], others(), 30.0),
            ];
            let expected = forces.into_iter().flatten().fold(Vec3::ZERO, |sum, force| sum + force);
            assert_near(world.force(id).unwrap(), expected, 0.02);
        }
    }
}

#[test]
fn the_rules_of_a_flock_point_the_right_way_and_respect_the_cone() {
    let (ahead, behind) = (Motion::moving([2.0, 0.0], [0.0, 1.0]), Motion::at([-1.0, 0.0]));
    let front = View::cone(5.0, 0.0);
    assert_eq!(plain::separation(&origin(), front, [ahead, behind], 2.0), Some([-2.0, 0.0].into()));
    assert_eq!(
        plain::separation(&origin(), View::around(5.0), [ahead, behind], 2.0),
        Some([2.0, 0.0].into())
    );
    assert_eq!(plain::alignment(&origin(), front, [ahead, behind], 2.0), Some([0.0, 2.0].into()));
    assert_eq!(plain::cohesion(&origin(), front, [ahead, behind], 2.0), Some([2.0, 0.0].into()));
    assert_eq!(plain::cohesion(&origin(), front, [behind], 2.0), None);
    let mut world = open_world();
    let twins =
        [(); 2].map(|()| steered(&mut world, origin(), [Steering::separation(View::around(2.0))]));
    run(&mut world, 120);
    assert!(world.position(twins[0]).unwrap().distance(world.position(twins[1]).unwrap()) >= 2.0);
}
