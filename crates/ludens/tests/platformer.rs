//! `ludens platformer`, run as a script would run it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../platformer/tests/fixtures");

/// The exit status and standard output of a command, run among the fixtures.
fn run(args: &[&str], input: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ludens"));
    command.arg("platformer").args(args).current_dir(FIXTURES);
    if args[0] != "replay" {
        command.args(["--nodes", "500000"]);
    }
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn run_json(args: &[&str], input: &str) -> (i32, Vec<Value>) {
    let (status, output) = run(&[args, &["--json"]].concat(), input);
    (status, output.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn replay(level: &str, run: &Value) -> Value {
    run_json(&["replay", level, "-"], &run.to_string()).1.remove(0)
}

fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("platformer").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn a_batch_keeps_its_order_on_any_number_of_threads_and_its_runs_replay() {
    let (status, lines) =
        run_json(&["check", "levels/puzzles", "levels/grid", "--threads", "3"], "");
    assert_eq!((status, lines.len()), (1, 13));
    assert_eq!(
        lines,
        run_json(&["check", "levels/puzzles", "levels/grid", "--threads", "1"], "").1
    );
    for line in &lines {
        let outcome = replay(line["level"].as_str().unwrap(), line)["outcome"].clone();
        assert_eq!(outcome == "win", line["verdict"] == "winnable", "{line}");
    }
    let wall = &lines[11];
    assert_eq!((&wall["verdict"], &wall["furthest"][0]), (&json!("unwinnable"), &json!(19)));
    assert!(wall["reason"].as_str().unwrap().contains("wall at column 20"));
}

#[test]
fn bad_files_are_reported_in_place_and_the_table_has_a_row_for_each() {
    let folder = scratch("bad");
    for (name, text) in
        [("a.txt", "---\n--\n"), ("b.txt", ""), ("c.txt", "-M-z-F\r\nXXXXXX\r\n"), ("d.md", "")]
    {
        fs::write(folder.join(name), text).unwrap();
    }
    let table = folder.join("table.csv");
    let (status, lines) =
        run_json(&["check", folder.to_str().unwrap(), "--csv", table.to_str().unwrap()], "");
    assert_eq!((status, lines.len()), (2, 3));
    assert!(lines[0]["error"].as_str().unwrap().contains("a.txt: line 2: this row has 2 columns"));
    assert!(lines[1]["error"].as_str().unwrap().contains("empty"));
    assert_eq!(lines[2]["warnings"], json!(["unknown symbols were read as air: 'z'"]));
    let rows = csv::Reader::from_path(table).unwrap().into_records();
    let verdicts: Vec<_> = rows.map(|row| row.unwrap()[1].to_owned()).collect();
    assert_eq!(verdicts, ["error", "error", "winnable"]);
}

#[test]
fn formats_and_questions_are_chosen_by_flags() {
    assert_eq!(run(&["check", "-", "--format", "grid"], "S.T.G").0, 0);
    assert_eq!(run(&["check", "-"], "S.T.G").0, 2);
    let (_, lines) = run_json(&["check", "-"], "[[[2,2,2],[0,0,0]],[[2,2],[0,0]]]");
    assert_eq!(lines[1]["level"], "standard input#1");
    for flags in [&["--timer", "1"][..], &["--no-high-jump"]] {
        let (status, text) = run(&[&["check", "levels/puzzles/wall-4.txt"], flags].concat(), "");
        assert!(status == 1 && text.starts_with("unwinnable"), "{text}");
    }
}

#[test]
fn a_trace_is_a_run_and_replays_to_its_own_figures() {
    let path = "traces/100-patrol-synthetic-edges-fire.json";
    let trace: Value =
        serde_json::from_slice(&fs::read(Path::new(FIXTURES).join(path)).unwrap()).unwrap();
    let (_, lines) = run_json(&["replay", "levels/synthetic/edges.txt", path], "");
    for field in ["outcome", "x", "y", "coins", "kills"] {
        assert_eq!(lines[0][field], trace[field], "{field}");
    }
    let typo = replay("levels/synthetic/edges.txt", &json!({ "actions": ["RQ"] }));
    assert!(typo["error"].as_str().unwrap().contains("'Q' is not a button"));
    let loose = json!({ "actions": vec![""; 40], "mode": " Large", "timer_seconds": 1.0 });
    let timed = replay("levels/puzzles/wall-4.txt", &loose);
    assert_eq!((&timed["outcome"], &timed["final_mode"]), (&json!("timeout"), &json!("large")));
    let part = replay("levels/puzzles/wall-4.txt", &json!({ "actions": [], "timer_seconds": 1.5 }));
    assert!(part["error"].as_str().unwrap().contains("1.5 is no whole number"));
}

#[test]
fn the_levels_of_one_file_are_planned_in_order_on_several_threads() {
    let levels = json!([6, 3, 5].map(|width| [vec![2; width], vec![0; width]])).to_string();
    let (_, routes) = run_json(&["route", "-", "--threads", "3"], &levels);
    assert_eq!(
        routes.iter().map(|route| route["cost"].clone()).collect::<Value>(),
        json!([5, 2, 4])
    );
}

#[test]
fn routes_fronts_and_repairs_come_with_winning_actions() {
    let demo = "levels/grid/demo.grid";
    let route =
        run_json(&["route", demo, "--coin-bonus", "0", "--coin-cost", "-9"], "").1.remove(0);
    assert_eq!((&route["route"][0], &route["cost"]), (&json!([0, 3]), &json!(10)));
    assert_eq!(replay(demo, &route)["outcome"], "win");
    assert_eq!(run_json(&["route", "levels/puzzles/wall-5.txt"], "").1[0]["route"], Value::Null);

    let point = run_json(&["front", demo], "").1[0]["front"][0].clone();
    assert_eq!(replay(demo, &point)["coins"], point["coins"]);

    let mended = scratch("repair").join("mended.txt");
    let repair =
        run_json(&["repair", "levels/puzzles/gap-14.txt", "-o", mended.to_str().unwrap()], "")
            .1
            .remove(0);
    assert_eq!(
        (&repair["edits"], &repair["text"]),
        (&json!(1), &json!(fs::read_to_string(&mended).unwrap()))
    );
    assert_eq!(replay(mended.to_str().unwrap(), &repair)["outcome"], "win");
}

#[test]
fn pictures_have_the_level_s_size_and_a_frame_for_each_tick() {
    let folder = scratch("pictures");
    let place = folder.to_str().unwrap();
    let (_, lines) =
        run_json(&["check", "levels/puzzles/wall-5.txt", "--png", place, "--gif", place], "");
    let open = |kind| {
        std::io::BufReader::new(
            fs::File::open(folder.join(format!("levels-puzzles-wall-5.{kind}"))).unwrap(),
        )
    };
    assert_eq!(png::Decoder::new(open("png")).read_info().unwrap().info().size(), (36 * 16, 256));
    let frames = gif::Decoder::new(open("gif")).unwrap().into_iter().map(Result::unwrap).count();
    assert_eq!(json!(frames - 1), lines[0]["ticks"]);
}

#[test]
fn each_agent_plays_and_its_run_replays() {
    let level = "levels/puzzles/go-left-first.txt";
    let play = |who: &[&str]| run_json(&[&["play", level], who].concat(), "");
    for (agent, wins) in [("planner", true), ("baseline", false), ("learned", false)] {
        let (status, lines) = play(&["--agent", agent]);
        assert_eq!((status, lines[0]["outcome"] == "win"), (0, wins), "{agent}");
        assert_eq!(replay(level, &lines[0])["completion"], lines[0]["completion"]);
    }
    assert_eq!(play(&["--policy", "../../weights/controller.bin"]), play(&[]));
    assert_eq!(play(&["--policy", level]), (2, Vec::new()));
}
