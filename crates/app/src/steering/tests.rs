use super::messages::{Reply, Request, Stage};
use super::*;
use crate::harness::Harness;

type Playground = Harness<SteeringScreen>;

fn stage(playground: &mut Playground, request: Request) -> Stage {
    match playground.send(request).unwrap().pop() {
        Some(Reply::Stage { stage, .. }) => stage,
        other => panic!("{other:?}"),
    }
}

fn load(demo: &str) -> (Playground, Stage) {
    let mut playground = Playground::default();
    let stage = stage(&mut playground, Request::Load { demo: demo.into(), count: Some(60) });
    (playground, stage)
}

/// The agents' positions after some seconds.
fn run(playground: &mut Playground, seconds: usize) -> Vec<Spot> {
    for _ in 0..20 * seconds {
        playground.send(Request::Frame { seconds: 0.05, watched: None }).unwrap();
    }
    let frame = std::mem::take(&mut playground.frames).pop().unwrap();
    let numbers: Vec<f32> =
        frame.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    numbers[2..].chunks(10).map(|agent| [agent[0], agent[1]]).collect()
}

#[test]
fn every_demonstration_moves_stays_in_view_and_takes_its_sliders() {
    let strings = include_str!("../../../server/web/steering/strings/en.json");
    let strings: serde_json::Map<String, _> = serde_json::from_str(strings).unwrap();
    let demos: Vec<_> = strings.keys().filter_map(|key| key.strip_prefix("about.")).collect();
    assert_eq!(demos.len(), 25);
    for demo in demos {
        let (mut playground, stage) = load(demo);
        let start = run(&mut playground, 1);
        let end = run(&mut playground, 8);
        let [low, high] = stage.view;
        let shown =
            |at: &Spot| (0..2).all(|axis| (low[axis] - 4.0..high[axis] + 4.0).contains(&at[axis]));
        assert!(start != end && end.len() == stage.radii.len() && end.iter().all(shown), "{demo}");
        for slider in stage.sliders {
            assert!(strings.contains_key(&format!("name.{}", slider.name)), "{}", slider.name);
            playground.send(Request::Tune { slider: slider.name, value: slider.max }).unwrap();
        }
    }
}

#[test]
fn an_export_replays_the_edited_scene() {
    let (mut playground, _) = load("arrive");
    assert_eq!(
        stage(&mut playground, Request::Drag { handle: 0, to: [5.0, -7.0] }).handles,
        [[5.0, -7.0]]
    );
    stage(&mut playground, Request::Walls { walls: vec![[[20.0, 0.0], [20.0, 9.0]]] });
    stage(&mut playground, Request::Tune { slider: "max_speed".into(), value: 20.0 });
    assert!(run(&mut playground, 8).iter().all(|[x, y]| (x - 5.0).hypot(y + 7.0) < 0.1));
    let Some(Reply::Exported { text }) = playground.send(Request::Export).unwrap().pop() else {
        panic!()
    };
    let mut other = Playground::default();
    assert_eq!(stage(&mut other, Request::Open { text }).polygons.len(), 1);
    stage(&mut playground, Request::Restart);
    assert_eq!(run(&mut other, 1), run(&mut playground, 1));
}

#[test]
fn a_watched_agent_shows_a_cone_for_each_neighbour() {
    let (mut playground, _) = load("ring");
    let replies = playground.send(Request::Frame { seconds: 0.05, watched: Some(0) }).unwrap();
    let [Reply::Insight { insight }] = &replies[..] else { panic!() };
    let nearest = &insight.obstacles[0];
    assert!([1, 59].contains(&nearest.neighbour) && nearest.spread > 1.0);
    assert_eq!(insight.constraints.len().min(insight.obstacles.len()), insight.obstacles.len());
}

#[test]
fn a_refused_request_changes_nothing() {
    assert_eq!(Playground::default().send(Request::Restart).unwrap_err(), "no scene is open");
    let ((mut playground, _), (mut twin, _)) = (load("seek"), load("seek"));
    let bad = r#"{"agents": [{"position": [0, 0], "radius": -1}]}"#;
    for (request, cause) in [
        (Request::Open { text: bad.into() }, "agents[0]: radius"),
        (Request::Load { demo: "nap".into(), count: None }, "no demonstration"),
        (Request::Drag { handle: 0, to: [1e30, 0.0] }, "target"),
        (Request::Drag { handle: 1, to: [0.0; 2] }, "no such target"),
        (
            Request::Walls { walls: vec![[[0.0; 2], [9.0; 2]], [[1.0; 2]; 2]] },
            "two different points",
        ),
        (Request::Frame { seconds: -1.0, watched: None }, "seconds"),
    ] {
        let refusal = playground.send(request).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(run(&mut playground, 2), run(&mut twin, 2));
}
