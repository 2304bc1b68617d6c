//! `ludens steering`, run as a user runs it.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const CASES: &str = include_str!("../../steering/tests/fixtures/orca-cases.jsonl");
const WALK: &str = r#"{"dt": 0.5, "goal_tolerance": 0.6, "agents": [{"position": [0, 0], "goal": [3, 0], "speed": 1}]}"#;

struct Output {
    status: i32,
    text: String,
    errors: String,
}

impl Output {
    fn lines(&self) -> Vec<Value> {
        self.text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn folder() -> PathBuf {
    env!("CARGO_TARGET_TMPDIR").into()
}

fn steering(arguments: &str, input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ludens"));
    command.arg("steering").args(arguments.split(' ')).current_dir(folder());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [text, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Output { status: output.status.code().unwrap(), text, errors }
}

#[test]
fn one_orca_step_gives_the_reference_velocities() {
    let output = steering("run - --steps 1 --avoidance orca --json", CASES);
    assert_eq!((output.status, output.lines().len(), output.errors.as_str()), (0, 40, ""));
    let numbers =
        |list: &Value| serde_json::from_value::<Vec<[f32; 2]>>(list.clone()).unwrap().concat();
    for (result, case) in output.lines().iter().zip(CASES.lines()) {
        let expected = numbers(&serde_json::from_str::<Value>(case).unwrap()["new_velocities"]);
        let found = numbers(&result["velocities"]);
        assert_eq!(found.len(), expected.len());
        assert!(
            found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3)
        );
    }
}

#[test]
fn a_run_stops_at_the_tolerance_and_a_trace_has_a_line_for_each_step() {
    let lines = steering("run - --json --trace", WALK).lines();
    let column = |name: &str| lines.iter().map(|line| line[name].clone()).collect::<Value>();
    assert_eq!(column("steps"), json!([1, 2, 3, 4, 5]));
    assert_eq!(column("arrived"), json!([0, 0, 0, 0, 1]));
    assert_eq!(
        (&lines[4]["positions"], &lines[4]["velocities"]),
        (&json!([[2.5, 0.0]]), &json!([[1.0, 0.0]]))
    );
    let spread_out = format!("\u{feff}\r\n{}\r\n", WALK.replace(", ", ",\r\n  "));
    assert!(steering("run -", &spread_out).text.contains("finished at step 5, 1 of 1 arrived"));
}

#[test]
fn a_bad_scene_is_named_and_the_others_still_run() {
    let faults = [
        (r#"{"agents": [{"position": [0, 0], "radius": -1}]}"#, "line 2: agents[0]: radius"),
        (r#"{"agents": [{"position": [0, NaN]}]}"#, "agents[0].position"),
        (r#"{"agents": [{"position": [0, 0], "mass": 1e60}]}"#, "mass"),
        (
            r#"{"agents": [], "obstacles": [[[0,0],[1,1],[1,0],[0,1]]]}"#,
            "obstacles[0]: polygon crosses itself",
        ),
        (
            r#"{"agents": [{"position": [0, 0]}, {"position": [0, 0, 0]}]}"#,
            "agents[1]: position must have 2",
        ),
        (r#"{"dt": 0.1}"#, "missing field `agents`"),
    ];
    let typo = WALK.replace("speed", "sped");
    let input = [&[WALK][..], &faults.map(|fault| fault.0), &[typo.as_str()]].concat().join("\n");
    let output = steering("run - --json", &input);
    let lines = output.lines();
    assert_eq!(
        (output.status, &lines[0]["arrived"], &lines[7]["arrived"]),
        (2, &json!(1), &json!(1))
    );
    for (line, (_, cause)) in lines[1..].iter().zip(faults) {
        assert!(line["error"].as_str().unwrap().contains(cause), "{line}");
    }
    assert!(output.errors.contains("unknown field \"sped\""));
    assert!(steering("run rign", "").errors.contains("no built-in scene (ring, circle"));
}

#[test]
fn a_printed_scene_runs_as_the_built_in_one_does_and_is_drawn() {
    let scene = steering("scene ring --agents 9", "").text;
    let printed = &steering("run - --json --threads 2 --portable", &scene).lines()[0];
    let built_in = &steering("run ring --agents 9 --json --picture ring.png", "").lines()[0];
    assert_eq!(printed["positions"], built_in["positions"]);
    let bench = &steering("bench ring --agents 9 --json", "").lines()[0];
    assert_eq!(
        [&bench["steps"], &bench["arrived"], &bench["pair_steps"]],
        [&printed["steps"], &json!(9), &json!(0)]
    );

    let file = std::io::Cursor::new(std::fs::read(folder().join("ring.png")).unwrap());
    let mut picture = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; picture.output_buffer_size().unwrap()];
    picture.next_frame(&mut pixels).unwrap();
    let lit = pixels.chunks(3).filter(|pixel| pixel.iter().any(|&part| part > 128)).count();
    assert!((20_000..200_000).contains(&lit), "{lit} pixels are lit");
}

#[test]
fn paths_and_agents_cross_a_map() {
    std::fs::write(
        folder().join("cup.map"),
        "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@.\n...@.\n",
    )
    .unwrap();
    let rows = "version 1\n0\tcup.map\t5\t3\t0\t0\t2\t0\t6\n0\tcup.map\t5\t3\t2\t1\t4\t0\t0\n";
    let paths = steering("path cup.map --scenario - --json", rows).lines();
    assert_eq!((&paths[0]["length"], &paths[1]["length"]), (&json!(6.0), &Value::Null));
    assert_eq!(paths[0]["path"], json!([[0, 0], [0, 2], [2, 2], [2, 0]]));
    let old_mac = steering("path cup.map --scenario - --json", &rows.replace('\n', "\r"));
    assert_eq!(old_mac.lines(), paths);
    let old_mac = steering("path - --from 0,0 --to 1,1 --json", "type octile\rmap\r.@\r..\r");
    assert_eq!(old_mac.lines()[0]["length"], 2.0);
    assert!(steering("path cup.map --scenario -", "version 1\n").errors.contains("no starts"));
    assert_eq!(steering("path cup.map --from 0,0 --to 5,0", "").status, 2);
    let run = &steering("run cup.map --scenario - --steps 200 --json", rows).lines()[0];
    assert_eq!((&run["arrived"], &run["no_path"]), (&json!(1), &json!(1)));
}
