//! Bad input is named and changes nothing, and no valid input makes a NaN.

use ludens_steering::scene::Scene;
use ludens_steering::*;

use crate::support::*;

#[test]
fn bad_input_names_its_field_and_leaves_the_world_alone() {
    let mut world = builtin("ring", Some(6));
    let [id, stale] = [world.ids()[0], world.ids()[1]];
    world.remove(stale).unwrap();
    let obstacle = world.add_obstacle(block([20.0, 20.0], [21.0, 21.0]));
    world.remove_obstacle(obstacle).unwrap();
    world.steer(id, &Behaviours::sum([Steering::wander()]).unwrap()).unwrap();
    let (mut twin, fine) = (world.clone(), Vehicle::at([0.0, 0.0]));
    let mut expect = |field: &str, call: &dyn Fn(&mut World) -> Result<()>| {
        let error = call(&mut world).unwrap_err();
        assert!(error.field() == field && error.to_string().contains(field), "{error}");
    };
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -2e12] {
        let vehicles = [
            ("position", Vehicle::at([0.0, bad])),
            ("velocity", fine.velocity([bad, 0.0])),
            ("heading", fine.heading([bad * 0.0, 0.0])),
            ("radius", fine.radius(bad)),
            ("mass", fine.mass(bad)),
            ("max_speed", fine.max_speed(bad)),
            ("max_force", fine.max_force(bad)),
            ("turn_rate", fine.turn_rate(bad)),
            ("priority", fine.priority(bad)),
            ("neighbor_dist", fine.neighbor_dist(bad)),
            ("time_horizon", fine.time_horizon(bad)),
            ("time_horizon_obstacles", fine.time_horizon_obstacles(bad)),
            ("goal_tolerance", fine.goal_tolerance(bad)),
            ("radius", fine.radius(-0.1)),
            ("mass", fine.mass(0.0)),
            ("position", Vehicle::at([0.0, 0.0, 1.0])),
        ];
        for (field, vehicle) in vehicles {
            expect(field, &|world| world.add(vehicle).map(drop));
            expect(field, &|world| world.update(id, |old| *old = vehicle));
        }
        expect("goal", &|world| world.set_goal(id, [bad, 0.0], None));
        expect("speed", &|world| world.set_goal(id, [0.0, 0.0], bad));
        expect("position", &|world| world.teleport(id, [bad, 0.0]));
        expect("position", &|world| {
            world.set_positions(&[[0.0; 2], [0.0; 2], [0.0; 2], [0.0; 2], [0.0; 2], [bad; 2]])
        });
        expect("preferred_velocity", &|world| world.set_preferred_velocity(id, [bad, 0.0]));
        expect("weight", &|world| world.adjust(id, 0, |item| item.weight = bad));
        expect("target", &|_| Behaviours::sum([Steering::seek([bad, 0.0])]).map(drop));
        expect("seconds", &|world| world.advance(bad).map(drop));
        expect("dt", &|world| world.set_settings(world.settings().dt(bad)));
        expect("polygon", &|_| Obstacle::wall([0.0, 0.0], [bad, 0.0]).map(drop));
    }
    expect("agent", &|world| world.remove(stale).map(drop));
    expect("agent", &|world| world.set_goal(AgentId::from_bits(0), [0.0, 0.0], None));
    expect("obstacle", &|world| world.remove_obstacle(obstacle).map(drop));
    expect("target", &|world| world.steer(id, &Behaviours::sum([Steering::seek(stale)])?));
    expect("positions", &|world| world.copy_positions(&mut [Vec3::ZERO; 5]));
    expect("index", &|world| world.adjust(id, 1, |_| ()));
    run(&mut world, 50);
    run(&mut twin, 50);
    assert_eq!(world.signature(), twin.signature());
}

#[test]
fn polygons_may_not_cross_themselves() {
    let polygon = |points: &[[f32; 2]]| Obstacle::polygon(points.iter().copied());
    let bow_tie = polygon(&[[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]]);
    assert!(matches!(bow_tie, Err(Error::SelfCrossing { first: 0, second: 2, .. })));
    let pinched = [[0.0, 0.0], [4.0, 0.0], [4.0, 3.0], [2.0, 0.0], [0.0, 3.0]];
    assert!(polygon(&pinched).is_err() && polygon(&[[0.0, 0.0], [2.0, 0.0], [1.0, 0.0]]).is_err());
    assert!(polygon(&[[1.0, 1.0], [1.0, 1.0]]).is_err() && polygon(&[]).is_err());
    let closed = polygon(&[[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [2.0, 0.0], [0.0, 1.0], [0.0, 0.0]]);
    assert_eq!(closed.unwrap().points().count(), 4);
}

fn extreme_vehicle(dice: &mut Dice, spatial: bool) -> Vehicle {
    let mut point = |sizes: &[f32]| {
        [1.0, 1.0, f32::from(spatial)].map(|used| used * dice.pick(sizes) * dice.pick(&[-1.0, 1.0]))
    };
    let (position, velocity) =
        (point(&[0.0, 0.0, 1e-30, 1.0, 1.0, 1e12]), point(&[0.0, 1e-30, 1.0, 1e9]));
    let mut amount = |least: f32| dice.pick(&[least, 1e-6, 0.5, 1.0, 1.0, 1e9]);
    let vehicle = Vehicle::at(position).velocity(velocity).radius(amount(0.0)).mass(amount(1e-6));
    let vehicle = vehicle.max_speed(amount(0.0)).turn_rate(amount(0.0)).time_horizon(amount(1e-6));
    let force = Some(amount(0.0)).filter(|&force| force != 0.5);
    vehicle.max_force(force).grounded(amount(0.0) < 1.0).yields(amount(0.0) > 0.0)
}

#[test]
fn no_valid_input_makes_a_nan() {
    let mut dice = Dice(13);
    for round in 0..400 {
        let spatial = round % 2 == 0;
        let settings = if spatial { Settings::spatial(Axis::Y) } else { Settings::planar() };
        let avoidance = dice.pick(&[Avoidance::Off, Avoidance::Orca, Avoidance::Crowd]);
        let settings = settings.avoidance(avoidance).dt(dice.pick(&[1e-6, 0.1, 0.1, 1e9]));
        let mut world = World::new(settings.max_neighbors(dice.pick(&[0, 3, 10, 20]))).unwrap();
        world.add_obstacle(block([0.0, 0.0], [1.0, 1.0]));
        world.add_obstacle(Obstacle::wall([-1e12, 1.0], [1e12, -1.0]).unwrap());
        world.add_obstacle(Obstacle::sphere([1.0, 1.0], dice.pick(&[1e-6, 1.0, 1e9])).unwrap());
        for _ in 0..14 {
            let id = world.add(extreme_vehicle(&mut dice, spatial)).unwrap();
            let (other, far) = (dice.pick(world.ids()), extreme_vehicle(&mut dice, spatial));
            let view = View::around(dice.pick(&[0.0, 2.0, 1e9]));
            let all = [
                Steering::seek(other),
                Steering::flee(other, f32::INFINITY),
                Steering::arrive(other),
                Steering::pursue(other),
                Steering::evade(other, f32::INFINITY),
                Steering::wander(),
                Steering::follow_path(Path::closed([far.position, Vec3::ZERO]).unwrap()),
                Steering::avoid_obstacles(),
                Steering::avoid_walls(),
                Steering::contain([0.0; 3], [1.0; 3]),
                Steering::interpose(other, id),
                Steering::hide(other),
                Steering::queue(0.0),
                Steering::follow_leader(other, 0.0),
                Steering::formation(other, [0.0; 3]),
                Steering::separation(view),
                Steering::alignment(view),
                Steering::cohesion(view),
            ];
            let some = all
                .into_iter()
                .skip(dice.pick(&[0, 3, 9, 15]))
                .map(|item| item.weight(dice.pick(&[0.0, 1.0, 1e9])));
            world.steer(id, &Behaviours::sum(some).unwrap()).unwrap();
            match dice.pick(&[0, 0, 1, 2]) {
                1 => world
                    .set_goal(id, far.position, dice.pick(&[None, Some(0.0), Some(1e9)]))
                    .unwrap(),
                2 => world.set_preferred_velocity(id, far.velocity).unwrap(),
                _ => {}
            }
        }
        for _ in 0..12 {
            world.step();
            for id in world.agents() {
                let (pose, velocity) = (world.pose(id).unwrap(), world.velocity(id).unwrap());
                let numbers = [pose.position, pose.heading, velocity, world.force(id).unwrap()]
                    .map(Vec3::to_array);
                assert!(
                    numbers
                        .as_flattened()
                        .iter()
                        .chain([&pose.turn_speed])
                        .all(|number| number.is_finite()),
                    "round {round}: {pose:?}"
                );
            }
        }
    }
}

#[test]
fn the_first_scene_format_still_loads_whole() {
    let text = include_str!("../fixtures/scene-v1.json");
    let scene: Scene = serde_json::from_str(text).unwrap();
    let written: serde_json::Value =
        serde_json::from_str(&serde_json::to_string(&scene).unwrap()).unwrap();
    assert_eq!(written, serde_json::from_str::<serde_json::Value>(text).unwrap());
    let mut world = scene.clone().into_world().unwrap();
    run(&mut world, 400);
    assert_near(world.position(world.agents().next().unwrap()).unwrap(), [36.0, 8.0], 0.25);
    let mut newer = scene;
    newer.version = Some(2);
    assert_eq!(newer.into_world().unwrap_err().field(), "version");
}
