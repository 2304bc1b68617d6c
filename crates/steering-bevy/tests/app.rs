//! The plugin in a headless app.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;
use ludens_steering_bevy::steering::{Behaviours, Obstacle, Status, Steering};
use ludens_steering_bevy::*;

/// Frames are much shorter than fixed steps, so that most have none.
const FRAME: Duration = Duration::from_millis(4);

#[derive(Resource, Default)]
struct Heard {
    observed: Vec<(Entity, Status)>,
    messages: usize,
    refusals: Vec<String>,
}

fn listen(
    mut heard: ResMut<Heard>,
    mut changes: MessageReader<StatusChanged>,
    mut refusals: MessageReader<Refused>,
) {
    heard.messages += changes.read().count();
    heard.refusals.extend(refusals.read().map(|refused| refused.error.to_string()));
}

fn app(plugin: SteeringPlugin) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, plugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
        .init_resource::<Heard>()
        .add_systems(Update, listen)
        .add_observer(|change: On<StatusChanged>, mut heard: ResMut<Heard>| {
            heard.observed.push((change.entity, change.status));
        });
    app
}

/// Lets time pass, and gives an entity's transform.
fn run(app: &mut App, seconds: f32, entity: Entity) -> Transform {
    (0..(seconds / FRAME.as_secs_f32()) as u32).for_each(|_| app.update());
    *app.world().get(entity).unwrap()
}

#[test]
fn an_agent_goes_round_a_barrier_and_announces_its_arrival() {
    let (mut app, goal) = (app(SteeringPlugin::spatial()), Vec3::new(10.0, 1.0, 0.0));
    app.world_mut().spawn(Barrier(Obstacle::wall([5.0, -4.0], [5.0, 4.0]).unwrap()));
    let start = Transform::from_xyz(0.0, 1.0, 0.0);
    let agent = app.world_mut().spawn((Agent::new(0.5, 5.0), start, Goal::at(goal))).id();
    let midway = run(&mut app, 1.3, agent);
    assert!(midway.translation.z.abs() > 3.0 && midway.forward().x > 0.5, "{midway:?}");
    assert!(run(&mut app, 3.0, agent).translation.distance(goal) < 0.5);
    let heard = app.world().resource::<Heard>();
    assert_eq!((&heard.observed[..], heard.messages), (&[(agent, Status::Arrived)][..], 1));
}

#[test]
fn removals_and_moves_count_between_fixed_steps() {
    let mut app = app(SteeringPlugin::planar());
    let wall =
        app.world_mut().spawn(Barrier(Obstacle::wall([2.0, -9.0], [2.0, 9.0]).unwrap())).id();
    let other = app.world_mut().spawn((Agent::default(), Transform::from_xyz(0.0, 50.0, 0.0))).id();
    let parts =
        (Agent::default(), Transform::from_xyz(0.0, 0.0, 7.0), PreferredVelocity(Vec3::X * 4.0));
    let agent = app.world_mut().spawn(parts).id();
    assert!(run(&mut app, 1.0, agent).translation.x < 2.0);
    app.world_mut().despawn(wall);
    app.world_mut().despawn(other);
    let through = run(&mut app, 1.0, agent);
    assert!(through.translation.x > 3.0 && through.translation.z == 7.0 && through.up().x > 0.9);
    assert_eq!(app.world().resource::<Crowd>().world().len(), 1);

    app.world_mut()
        .entity_mut(agent)
        .remove::<PreferredVelocity>()
        .insert(Transform::from_xyz(-20.0, 0.0, 0.0));
    assert!((run(&mut app, 0.5, agent).translation.x + 20.0).abs() < 0.5);
    assert_eq!(app.world().get::<Motion>(agent).unwrap().velocity, Vec3::ZERO);
}

#[test]
fn behaviours_follow_their_target_entity() {
    let mut app = app(SteeringPlugin::spatial());
    let lamp = app.world_mut().spawn(Transform::from_xyz(0.0, 5.0, 0.0)).id();
    let steer = Steer(Behaviours::sum([Steering::arrive([0.0; 3])]).unwrap());
    let moth = app.world_mut().spawn((Agent::default().flying(), steer, Target(lamp))).id();
    assert!(run(&mut app, 2.0, moth).translation.distance(Vec3::Y * 5.0) < 0.1);
    app.world_mut().entity_mut(lamp).insert(Transform::from_xyz(3.0, 0.0, 0.0));
    assert!(run(&mut app, 2.0, moth).translation.distance(Vec3::X * 3.0) < 0.1);
    app.world_mut().despawn(lamp);
    assert!(run(&mut app, 1.0, moth).translation.distance(Vec3::X * 3.0) < 0.1);
    app.world_mut().entity_mut(moth).remove::<Target>();
    assert!(run(&mut app, 2.0, moth).translation.length() < 0.1);
}

#[test]
fn bad_components_are_reported_and_the_rest_go_on() {
    let mut app = app(SteeringPlugin::planar());
    app.world_mut().spawn(Agent::new(-1.0, 1.0));
    let sound = app.world_mut().spawn((Agent::default(), Goal::at(Vec3::X * 3.0))).id();
    assert!(run(&mut app, 1.0, sound).translation.x > 2.0);
    assert!(app.world().resource::<Heard>().refusals[0].starts_with("radius must be"));
}
