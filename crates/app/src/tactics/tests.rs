use serde_json::{Value, json};

use super::TacticsScreen;
use crate::harness::Harness;

fn send(harness: &mut Harness<TacticsScreen>, request: Value) -> Result<Value, String> {
    Ok(json!(harness.send(serde_json::from_value(request).unwrap())?))
}

fn open(map: &str) -> Harness<TacticsScreen> {
    let mut harness = Harness::default();
    send(&mut harness, json!({"type": "open", "start": map, "actions": []})).unwrap();
    harness
}

#[test]
fn following_the_hints_wins_without_another_search() {
    let mut harness = open("1 2 3 5 M 3 0 T 3 4 B");
    let mut analysis = json!(harness.run_jobs().last());
    assert_eq!((&analysis["rounds"], &analysis["done"]), (&json!(2), &json!(true)));
    let mut view = Value::Null;
    while let Some(action) = analysis["actions"].get(0) {
        let replies = send(&mut harness, json!({"type": "play", "action": action})).unwrap();
        (view, analysis) = (replies[0].clone(), replies[1].clone());
    }
    assert_eq!((&view["outcome"], &view["round"]), (&json!("won"), &json!(3)));
    assert_eq!(send(&mut harness, json!({"type": "undo"})).unwrap()[0]["round"], 2);
}

#[test]
fn a_refused_request_and_a_preview_change_nothing() {
    let mut harness = open("0 2 0 0 S 0 1 H");
    let blow = json!({"type": "attack", "from": [0, 0], "target": [0, 1]});
    let preview = send(&mut harness, json!({"type": "preview", "action": blow})).unwrap();
    assert_eq!(preview[0]["events"][2], json!({"type": "died", "unit": 1, "at": [0, 1]}));
    let refusal = send(&mut harness, json!({"type": "open", "start": "0 1\n9 9 S", "actions": []}));
    assert!(refusal.unwrap_err().starts_with("line 2"));
    let painted =
        send(&mut harness, json!({"type": "paint", "at": [5, 5], "letter": "M"})).unwrap();
    assert_eq!(painted[0]["map"], "1 2\n5 5 M\n0 0 S\n0 1 H\n");
}
