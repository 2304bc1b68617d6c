//! The same scene gives the same bits, and a step allocates nothing.

use ludens_steering::scene::Scene;
use ludens_steering::{Avoidance, Status, World};

use crate::support::*;

fn signature(name: &str, avoidance: Option<Avoidance>, threads: usize, portable: bool) -> u64 {
    let mut scene = Scene::builtin(name, (name != "blocks").then_some(1600), 1).unwrap();
    scene.avoidance = avoidance.or(scene.avoidance);
    let mut world = scene.into_world().unwrap();
    world.set_settings(world.settings().threads(threads).portable(portable)).unwrap();
    run(&mut world, if name == "blocks" { 500 } else { 70 });
    world.signature()
}

/// A change to these numbers changes every user's replays.
#[test]
fn signatures_are_pinned_on_any_threads_and_lanes() {
    let scenes = [
        ("shuffle", Some(Avoidance::Orca)),
        ("shuffle", None),
        ("blocks", Some(Avoidance::Orca)),
        ("blocks", None),
        ("gather", None),
        ("boids2d", None),
        ("boids3d", None),
    ];
    let pinned: [u64; 7] = [
        0xb1e9a6bf54d12785,
        0x82852c159f957dac,
        0x17f2b5014fc24b37,
        0x87ee105f72420f72,
        0x644e35437dd8eb9d,
        0xf8905136967a4d86,
        0xe00024cc0f5f7792,
    ];
    for (threads, portable) in [(1, false), (1, true), (3, false)] {
        let found = scenes.map(|(name, avoidance)| signature(name, avoidance, threads, portable));
        assert_eq!(found, pinned, "{threads} threads, portable {portable}: {found:#x?}");
    }
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    let mut world = builtin("gather", Some(100));
    run(&mut world, 90);
    let mut twin: World = world.clone();
    twin.explain(twin.ids()[0]).unwrap();
    run(&mut world, 200);
    run(&mut twin, 200);
    assert_eq!(world.signature(), twin.signature());
}

#[test]
fn a_step_allocates_nothing() {
    for (name, agents) in [("shuffle", Some(1600)), ("boids3d", Some(1600)), ("gather", None)] {
        let mut world = builtin(name, agents);
        run(&mut world, 300);
        assert_eq!(allocation_counter::measure(|| run(&mut world, 150)).count_total, 0, "{name}");
    }
}

#[test]
fn every_arrival_is_an_event_in_order_on_any_threads() {
    for threads in [1, 3] {
        let (mut world, mut arrivals) = (builtin("shuffle", Some(1600)), 0);
        world.set_settings(world.settings().threads(threads)).unwrap();
        for _ in 0..300 {
            let before: Vec<_> = world.agents().map(|id| (id, world.status(id).unwrap())).collect();
            world.step();
            let arrives = |(id, old): &(_, _)| {
                *old != Status::Arrived && world.status(*id) == Ok(Status::Arrived)
            };
            let expected: Vec<_> = before.into_iter().filter(arrives).map(|(id, _)| id).collect();
            let told = world.events().iter().filter(|event| event.status == Status::Arrived);
            assert_eq!(told.map(|event| event.agent).collect::<Vec<_>>(), expected);
            arrivals += expected.len();
        }
        assert!(arrivals > 50, "{arrivals}");
    }
}
