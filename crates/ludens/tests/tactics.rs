//! `ludens tactics`, run as a user would.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const LUDENS: &str = env!("CARGO_BIN_EXE_ludens");
const SAMPLE: &str = "3 6\n3 3 M\n6 6 O\n4 4 W\n0 0 F\n2 3 S\n6 3 T\n2 5 B\n4 5 H\n7 7 S\n";

/// The exit status, standard output and standard error.
fn run(args: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(LUDENS);
    command.arg("tactics").args(args).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn lines(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn scratch(name: &str, content: &str) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("tactics-{name}"));
    std::fs::write(&path, content).unwrap();
    path.to_str().unwrap().into()
}

#[test]
fn a_generated_puzzle_is_solved_and_replayed() {
    let (_, puzzles, _) =
        run(&["generate", "--seed", "1", "--count", "2", "--difficulty", "easy", "--json"], "");
    let (status, answers, _) = run(&["solve", "-", "--json", "--nodes", "2000000"], &puzzles);
    assert_eq!((status, lines(&answers).len()), (0, 2));
    for (puzzle, answer) in lines(&puzzles).iter().zip(lines(&answers)) {
        assert_eq!((&answer["rounds"], &answer["optimal"]), (&puzzle["rounds"], &json!(true)));
        let input = [&puzzle["map"], &answer["input"]].map(|text| text.as_str().unwrap()).concat();
        assert!(run(&["play"], &input).1.ends_with("Won\n"));
    }
}

#[test]
fn a_game_saved_in_mid_turn_is_solved_and_resumed() {
    let saved = scratch("saved.json", "");
    run(&["play", "--save", &saved], &format!("{SAMPLE}y\nn\n0 0\n1\n1 0\n"));
    let answer = &lines(&run(&["solve", &saved, "--json", "--nodes", "1000000"], "").1)[0];
    assert!(
        run(&["play", "--from", &saved], answer["input"].as_str().unwrap()).1.ends_with("Won\n")
    );
}

#[test]
fn bad_input_gives_its_line_and_status_2() {
    let (status, output, error) = run(&["play"], "0 1\n0 8 S\n");
    assert_eq!((status, output.as_str()), (2, ""));
    assert!(error.contains("line 2: (0, 8) is off the board"), "{error}");

    let rules = scratch("bad.toml", "[bee]\nhp = 0\n");
    let (status, _, error) = run(&["play", "--rules", &rules], SAMPLE);
    assert!(status == 2 && error.contains("line 2: 0 is not between 1 and 99"), "{error}");

    let maps = scratch("maps.jsonl", "{\"map\": \"0 1\\n0 0 X\"}\n{\"map\": \"0 1\\n0 0 B\"}\n");
    let (status, output, _) = run(&["solve", &maps, "--json"], "");
    let answers = lines(&output);
    assert!(status == 2 && answers[0]["error"].as_str().unwrap().contains("\"X\""));
    assert_eq!(answers[1]["result"], "loss");
}

#[test]
fn the_judge_passes_the_game_itself_and_fails_another_rule_set() {
    let judge = [
        "judge", "--json", "--time", "60s", "--exact", "--games", "8", "--", LUDENS, "tactics",
        "play",
    ];
    let (status, output, _) = run(&judge, "");
    assert_eq!((status, &lines(&output)[0]), (0, &json!({"result": "same", "games": 8})));

    let rules = scratch("tank.toml", "[tank]\nhp = 4\n");
    let (status, output, _) = run(&[&judge[..], &["--rules", &rules]].concat(), "");
    let ruling = &lines(&output)[0];
    assert_eq!((status, &ruling["behaves_as"]), (1, &json!("tank.hp = 4")));
    assert!(ruling["input"].as_str().unwrap().starts_with("0 1\n"));
}
