//! `ludens gomoku` and `pbrain-ludens`, run as a user runs them.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const LUDENS: &str = env!("CARGO_BIN_EXE_ludens");
const PBRAIN: &str = env!("CARGO_BIN_EXE_pbrain-ludens");
const CROSS: &str = "g8a1i8a3h7a5h9a7";
const FIXTURE_NETWORK: &str = "../gomoku-engine/tests/fixtures/network-v1.bin";

/// The exit status, standard output and standard error.
fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(LUDENS);
    command
        .arg("gomoku")
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn json_of(arguments: &[&str], input: &str) -> (i32, Vec<Value>) {
    let (status, output, _) = run(&[arguments, &["--json"]].concat(), input);
    (status, output.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn answer(arguments: &[&str]) -> Value {
    let (status, mut lines) = json_of(arguments, "");
    assert_eq!((status, lines.len()), (0, 1), "{lines:?}");
    lines.remove(0)
}

fn scratch(name: &str) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("gomoku-{name}"));
    let _ = std::fs::remove_file(&path);
    path.to_str().unwrap().into()
}

#[test]
fn forbidden_names_the_point_the_reason_and_the_lines() {
    let found = &answer(&["forbidden", CROSS])["forbidden"][0];
    assert_eq!((&found["point"], &found["reason"]), (&json!("h8"), &json!("double-three")));
    assert_eq!(found["lines"][0]["stones"], json!(["g8", "h8", "i8"]));
    assert!(
        run(&["forbidden", CROSS], "").1.contains("h8 is forbidden (double-three): three g8 h8 i8")
    );
    assert_eq!(answer(&["forbidden", CROSS, "--rule", "Standard"])["forbidden"], json!([]));
}

#[test]
fn a_bad_item_gives_an_error_in_its_place_and_the_rest_run() {
    let file = "\u{feff}{\"black\": [\"A1\",\"b1\",\"c1\",\"d1\"], \"white\": [], \"to_move\": \"white\"}\r\n\r\n\
                {\"black\": [\"z9\"], \"white\": []}\r\n{\"black\": [\r\nh8h8\r\na1b1a2b2a3b3a4b4a5\r\n H8, i9 \r\n";
    let (status, lines) = json_of(&["analyze", "-", "--nodes", "2000"], file);
    assert_eq!((status, lines.len(), &lines[0]["best"]), (2, 6, &json!("e1")));
    let causes = [
        "line 3: \"z9\" is not a point",
        "line 4: bad JSON",
        "line 5: move 2: h8 is occupied",
        "line 6: the game is over",
    ];
    for (line, cause) in lines[1..].iter().zip(causes) {
        assert!(line["error"].as_str().unwrap().contains(cause), "{line}");
    }
    assert_eq!(lines[5], answer(&["analyze", "h8i9", "--nodes", "2000"]));
}

#[test]
fn every_kind_of_line_end_parts_positions() {
    let answers = |end| json_of(&["forbidden", "-"], &[CROSS, "h8", "i9"].join(end));
    assert_eq!((answers("\r").1.len(), answers("\r")), (3, answers("\n")));
}

#[test]
fn bad_usage_has_status_two_and_a_cause() {
    for (arguments, cause) in [
        (&["analyze", "h8", "--rule", "go"][..], "unknown rule \"go\""),
        (&["analyze", "h8", "--size", "23"], "5..=22"),
        (&["analyze", "h8", "--time", "soon"], "200ms or 2s"),
        (&["solve", "missing.jsonl"], "can't read missing.jsonl"),
        (&["play", "--level", "9"], "from 1 to 7"),
        (&["match", "ludens", "./no-such-engine"], "can't start ./no-such-engine"),
        (
            &["bench", "--engine", "ludens,network=Cargo.toml"],
            "Cargo.toml\": it is not a Ludens weights file",
        ),
    ] {
        let (status, _, errors) = run(arguments, "");
        assert!(status == 2 && errors.contains(cause), "{errors}");
    }
}

#[test]
fn solve_gives_the_line_up_to_the_five() {
    let won = answer(&["solve", CROSS, "--rule", "freestyle", "--kind", "vcf"]);
    assert_eq!((&won["result"], &won["plies"]), (&json!("none"), &Value::Null));
    let won = answer(&["solve", "h8a1i8a3j8a5", "--kind", "vcf"]);
    assert_eq!((&won["result"], &won["plies"]), (&json!("win"), &json!(3)));
    assert_eq!(won["line"].as_array().unwrap().len(), 3);
    assert_eq!(answer(&["solve", "h8i9", "--nodes", "3000"])["result"], "unknown");
}

/// A refactoring leaves these numbers alone. A change of the search states its Elo and renews them.
#[test]
fn the_search_has_its_signature() {
    let nodes =
        |engine: &str| answer(&["bench", "--depth", "9", "--engine", engine])["nodes"].clone();
    assert_eq!(nodes(&format!("ludens,network={FIXTURE_NETWORK}")), 93_139);
}

#[test]
fn a_terminal_game_survives_mistakes_and_can_be_saved_and_analysed() {
    let saved = scratch("game.json");
    let typed = format!("g8\r\nz99\nwhy h8\nH8\nundo\nsave {saved}\nresign\n");
    let (status, output, _) = run(&["play", CROSS, "--white", "person"], &typed);
    assert_eq!(status, 0);
    for said in [
        "g8 is occupied",
        "is not a point",
        "white wins by black's forbidden move",
        "by resignation",
    ] {
        assert!(output.contains(said), "{output}");
    }
    assert_eq!(answer(&["forbidden", &saved]), answer(&["forbidden", CROSS]));
    let engines = [
        "play", "--black", "engine", "--white", "engine", "--level", "2", "--size", "9", "--seed",
        "1",
    ];
    assert!(
        run(&engines, "")
            .1
            .lines()
            .any(|line| line.starts_with("renju, 9x9: ") && !line.contains("to move"))
    );
}

#[test]
fn a_terminal_game_follows_an_opening_rule() {
    let (_, output, _) =
        run(&["play", "--opening", "swap2", "--nodes", "3000"], "h8\na1\ni8\nresign\n");
    assert!(
        output.contains("choose black, white or more: black") && output.contains("black wins"),
        "{output}"
    );
}

#[test]
fn review_names_the_mistakes_and_the_book_learns_from_them() {
    const LOST: &str = "h8h9i8i9g8a1f8e8j8";
    let review = answer(&["review", LOST, "--rule", "standard", "--nodes", "100000"]);
    let moves = review["moves"].as_array().unwrap();
    assert_eq!(
        (moves.len(), &moves[5]["move"], &moves[8]["win_rate"]),
        (9, &json!("a1"), &json!(1.0))
    );
    assert!(
        moves[5]["remark"].is_string()
            && ["f8", "j8"].contains(&moves[5]["better"][0].as_str().unwrap())
    );

    let book = scratch("book.json");
    answer(&["book", "learn", LOST, "--rule", "standard", "--nodes", "100000", "--book", &book]);
    let known = answer(&["book", "show", "h8h9i8i9g8", "--rule", "standard", "--book", &book]);
    assert_eq!(known["moves"], json!([{"move": "a1", "score": null, "losses": 1}]));
}

#[test]
fn a_record_s_opening_rule_and_result_count_and_a_wrong_rule_is_named() {
    let review = |record: &str, flags: &[&str]| {
        json_of(&[&["review", "-", "--nodes", "20000"], flags].concat(), record).1.remove(0)
    };
    let second = |rules| {
        let record = format!("(;GM[4]RU[{rules}];B[hh];W[ao];B[hg])");
        review(&record, &[])["moves"][1]["remark"].is_string()
    };
    assert_eq!(["standard", "swap-first", "swap2"].map(second), [true, true, false]);

    let foul = "(;GM[4];B[gh];W[aa];B[ih];W[ac];B[hg];W[ae];B[hi];W[ag];B[hh];W[ai])";
    let error = review(foul, &[])["error"].to_string();
    assert!(error.contains("under renju the game can't go on after move 9"), "{error}");
    assert_eq!(review(foul, &["--rule", "standard"])["moves"][9]["move"], "a7");
    assert!(review(r#"{"black": ["h8"], "white": []}"#, &[])["error"].is_string());

    let (book, resigned) =
        (scratch("resigned.json"), "(;GM[4]RE[B+R];B[hh];W[hg];B[ih];W[ig];B[gh];W[ao])");
    assert_eq!(
        json_of(&["book", "learn", "-", "--nodes", "64000", "--book", &book], resigned).0,
        0
    );
    assert_eq!(answer(&["book", "show", "h8h9i8i9g8", "--book", &book])["moves"][0]["losses"], 1);
}

#[test]
fn the_piskvork_engine_plays_as_the_built_in_one_does() {
    let result = answer(&["match", PBRAIN, "ludens,level=1", "--nodes", "2000", "--pairs", "3"]);
    assert_eq!((&result["wins"], &result["sides"][0]["forfeits"]), (&json!(6), &json!([])));
}

#[test]
fn a_pair_that_repeats_another_counts_once() {
    let flags = ["match", "ludens", "ludens,patterns", "--nodes=300", "--openings=-", "--pairs=4"];
    let result = &json_of(&flags, "h8i9f8").1[0];
    let games: u64 =
        ["wins", "draws", "losses"].map(|key| result[key].as_u64().unwrap()).iter().sum();
    assert_eq!((games, &result["repeats"]), (2, &json!(3)));
}

#[cfg(unix)]
#[test]
fn a_faulty_engine_forfeits_and_is_left_out_of_the_score() {
    use std::os::unix::fs::PermissionsExt;
    let path = scratch("faulty");
    let script = "#!/bin/sh\nwhile read line; do case $line in START*) echo OK;; DONE*|TURN*) echo 99,99;; END*) exit;; esac; done\n";
    // A shell writes it, since a file that this process had open can be busy in another test's child.
    assert!(
        Command::new("sh")
            .args(["-c", "printf %s \"$1\" > \"$0\"", &path, script])
            .status()
            .unwrap()
            .success()
    );
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    let result = answer(&["match", "ludens", &path, "--nodes", "500", "--pairs", "1"]);
    assert_eq!(result["pairs"], json!([0, 0, 0, 0, 0]));
    assert_eq!(
        result["sides"][1]["forfeits"],
        json!(["99,99 is off the 15x15 board", "99,99 is off the 15x15 board"])
    );
}

#[test]
fn each_handicapped_level_scores_at_least_seventy_percent_against_the_one_below() {
    for level in 2..=6 {
        let [upper, lower] = [level, level - 1].map(|level| format!("ludens,level={level}"));
        let pairs = if level < 5 { "20" } else { "6" };
        let result = answer(&[
            "match",
            &upper,
            &lower,
            "--nodes",
            "5000",
            "--pairs",
            pairs,
            "--draw-after",
            "120",
        ]);
        assert!(result["score"].as_f64().unwrap() >= 0.7, "{result}");
    }
}

#[test]
fn self_play_resumes_after_a_kill_and_is_the_same_on_any_threads() {
    let (whole, torn) = (scratch("whole.jsonl"), scratch("torn.jsonl"));
    let play = |path: &str, flags: &str| {
        let flags: Vec<_> = flags.split(' ').collect();
        run(&[&["selfplay", "--output", path, "--games=5"], &flags[..]].concat(), "").0
    };
    assert_eq!(play(&whole, "--nodes=600 --seed=7 --threads=1"), 0);
    let games = std::fs::read(&whole).unwrap();
    for (mark, kept) in [("", games.len() / 2), ("", games.len() - 1), ("\u{feff}", 700)] {
        std::fs::write(&torn, [mark.as_bytes(), &games[..kept]].concat()).unwrap();
        assert_eq!(play(&torn, "--nodes=600 --seed=7 --threads=3"), 0);
        assert_eq!(std::fs::read(&torn).unwrap(), [mark.as_bytes(), &games].concat());
    }
    for other in ["--nodes=600 --seed=8", "--nodes=900 --seed=7", "--nodes=600 --seed=7 --size=9"] {
        assert_eq!(play(&whole, other), 2, "{other}");
    }
    assert_eq!(run(&["lab", "samples", &whole, "--output", &whole], "").0, 2);
    assert_eq!(std::fs::read(&whole).unwrap(), games);

    let weights = scratch("patterns.bin");
    assert_eq!(run(&["lab", "fit", &whole, "--output", &weights], "").0, 0);
    let fitted = format!("ludens,patterns={weights}");
    assert!(answer(&["bench", "--depth", "2", "--engine", &fitted])["nodes"].as_u64() > Some(100));
}
