//! Forces, locomotion and batch access.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ludens_steering::*;

use crate::support::*;

struct Constant(Option<[f32; 2]>);

impl Behaviour for Constant {
    fn force(&self, _: &mut Context) -> Option<Vec3> {
        self.0.map(Vec3::from)
    }
}

fn push(force: [f32; 2]) -> Steering {
    Steering::custom(Constant(Some(force)))
}

#[test]
fn the_weighted_sum_is_clamped_and_divided_by_the_mass() {
    let mut world = open_world();
    let items =
        || [push([30.0, 0.0]).weight(2.0), push([0.0, 80.0]), push([9.0, 9.0]).enabled(false)];
    let strong = steered(&mut world, Vehicle::at([0.0, 0.0]).mass(2.0), items());
    let weak = steered(&mut world, Vehicle::at([0.0, 0.0]).max_force(10.0), items());
    world.step();
    assert_near(world.velocity(strong).unwrap() * 60.0, [30.0, 40.0], 1e-4);
    assert_near(world.velocity(weak).unwrap() * 60.0, [6.0, 8.0], 1e-4);
    run(&mut world, 200);
    assert_near(world.velocity(strong).unwrap(), [6.0, 8.0], 1e-4);
}

#[test]
fn priority_takes_the_first_force_and_adjusting_is_private() {
    let mut world = open_world();
    let list = Behaviours::priority([
        Steering::custom(Constant(None)),
        push([1.0, 0.0]),
        push([0.0, 1.0]),
    ]);
    let ids = [0.0, 5.0].map(|x| world.add(Vehicle::at([x, 0.0])).unwrap());
    ids.iter().for_each(|&id| world.steer(id, list.as_ref().unwrap()).unwrap());
    world.adjust(ids[1], 1, |item| item.enabled = false).unwrap();
    world.step();
    assert_eq!(
        ids.map(|id| world.force(id).unwrap().to_array()),
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]
    );
}

#[test]
fn without_a_force_a_vehicle_brakes_or_coasts() {
    let mut world = open_world();
    let rolling = Vehicle::at([0.0, 0.0]).velocity([10.0, 0.0]).mass(10.0);
    let [brakes, coasts] = [false, true].map(|coasts| world.add(rolling.coasts(coasts)).unwrap());
    // At full speed, seeking needs no force, and that is not the same as having none.
    let seeks = steered(&mut world, rolling, [Steering::seek([1e4, 0.0])]);
    run(&mut world, 30);
    assert_near(world.velocity(brakes).unwrap(), [5.0, 0.0], 1e-4);
    run(&mut world, 31);
    assert_eq!(
        [brakes, coasts, seeks].map(|id| world.velocity(id).unwrap().x.round()),
        [0.0, 10.0, 10.0]
    );
}

#[test]
fn forces_are_staggered_while_motion_goes_on() {
    struct Count(Arc<AtomicUsize>);
    impl Behaviour for Count {
        fn force(&self, context: &mut Context) -> Option<Vec3> {
            self.0.fetch_add(1, Ordering::Relaxed);
            context.memory()[0] += 1.0;
            Some([1.0, context.memory()[0]].into())
        }
    }
    let (mut world, calls) = (open_world(), Arc::new(AtomicUsize::new(0)));
    world.set_settings(world.settings().force_interval(0.2)).unwrap();
    let count = Steering::custom(Count(calls.clone()));
    let ids: Vec<_> =
        (0..120).map(|_| steered(&mut world, Vehicle::at([0.0, 0.0]), [count.clone()])).collect();
    world.step();
    assert_eq!(calls.swap(0, Ordering::Relaxed), 120);
    for step in 2..=25 {
        world.step();
        assert_eq!(calls.swap(0, Ordering::Relaxed), 10);
        assert!((world.velocity(ids[7]).unwrap().x - step as f32 / 60.0).abs() < 1e-5);
    }
    assert_eq!(world.force(ids[7]).unwrap().y, 3.0);
}

#[test]
fn the_heading_turns_at_the_turn_rate_whatever_the_step() {
    for (steps, travel) in [(5, [0.0, 3.0]), (240, [0.0, 3.0]), (30, [-3.0, 0.0])] {
        let mut world = World::new(Settings::planar().dt(0.5 / steps as f32)).unwrap();
        let vehicle = Vehicle::at([0.0, 0.0]).velocity(travel).heading([1.0, 0.0]);
        let id = world.add(vehicle.turn_rate(2.0).coasts(true)).unwrap();
        run(&mut world, steps);
        let pose = world.pose(id).unwrap();
        assert!(
            (pose.heading.x - 1f32.cos()).abs() < 1e-3
                && (pose.heading.length() - 1.0).abs() < 1e-5
        );
        assert!((pose.turn_speed - 2.0 * pose.heading.y.signum()).abs() < 1e-2);
        run(&mut world, 3 * steps);
        assert_near(world.pose(id).unwrap().heading * 3.0, travel, 1e-5);
    }
}

#[test]
fn poses_blend_between_steps_but_not_across_a_teleport() {
    let mut world = World::new(Settings::planar().dt(1.0)).unwrap();
    let id = world
        .add(Vehicle::at([0.0, 0.0]).velocity([0.0, 4.0]).heading([1.0, 0.0]).coasts(true))
        .unwrap();
    assert_eq!(world.advance(1.25), Ok(1));
    let (pose, (sin, cos)) = (world.pose(id).unwrap(), (FRAC_PI_2 / 4.0).sin_cos());
    assert_near(pose.position, [0.0, 1.0], 1e-5);
    assert_near(pose.heading, [cos, sin], 1e-5);
    world.teleport(id, [50.0, 0.0]).unwrap();
    assert_near(world.pose(id).unwrap().position, [50.0, 0.0], 0.0);
}

#[test]
fn the_gait_follows_the_speed_without_flicker() {
    let mut world = crowd();
    let id = world.add(Vehicle::at([0.0, 0.0])).unwrap();
    let gaits = [0.3, 3.0, 5.5, 7.0, 5.5, 4.0, 0.3, 0.0].map(|speed| {
        world.set_preferred_velocity(id, [speed, 0.0]).unwrap();
        world.step();
        world.pose(id).unwrap().gait
    });
    use Gait::{Idle, Run, Walk};
    assert_eq!(gaits, [Idle, Walk, Walk, Run, Run, Walk, Walk, Idle]);
}

#[test]
fn an_agent_that_gets_nowhere_is_stuck_once() {
    let mut world = crowd();
    let wall = world.add_obstacle(Obstacle::wall([2.0, -9.0], [2.0, 9.0]).unwrap());
    let id = world.add(walker([0.0, 0.0])).unwrap();
    world.set_preferred_velocity(id, [1.0, 0.0]).unwrap();
    let statuses = (0..100).flat_map(|_| {
        world.step();
        world.events().iter().map(|event| event.status).collect::<Vec<_>>()
    });
    assert_eq!(statuses.collect::<Vec<_>>(), [Status::Stuck]);
    world.remove_obstacle(wall).unwrap();
    run(&mut world, 15);
    assert_eq!(world.status(id), Ok(Status::Moving));
}

#[test]
fn lists_go_by_index_however_agents_are_stored() {
    let mut world = builtin("shuffle", Some(100));
    world.set_settings(world.settings().avoidance(Avoidance::Orca)).unwrap();
    let gone = world.agents().nth(3).unwrap();
    world.remove(gone).unwrap();
    run(&mut world, 70);
    let places: Vec<[f32; 2]> = (0..100).map(|index| [50.0 * index as f32, 0.0]).collect();
    let wishes: Vec<[f32; 2]> = (0..100).map(|index| [0.0, index as f32 / 100.0]).collect();
    world.set_positions(&places).unwrap();
    world.set_preferred_velocities(&wishes).unwrap();
    world.step();
    let (mut positions, mut velocities) =
        (vec![[-1.0; 2]; world.index_bound()], vec![Vec3::ZERO; 100]);
    world.copy_positions(&mut positions).unwrap();
    world.copy_velocities(&mut velocities).unwrap();
    assert_eq!(positions[3], [-1.0; 2]);
    for (&id, &position) in world.ids().iter().zip(world.positions()) {
        assert_eq!(position, positions[id.index()].into());
        assert_eq!(position.x, places[id.index()][0]);
        assert_near(velocities[id.index()], wishes[id.index()], 1e-6);
        assert_eq!(AgentId::from_bits(id.to_bits()), id);
    }
    assert_eq!(
        world.near([150.0, 0.0], 60.0).unwrap().iter().map(|id| id.index()).collect::<Vec<_>>(),
        [2, 4]
    );
}
