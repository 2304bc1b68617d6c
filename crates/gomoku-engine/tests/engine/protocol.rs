use std::io::{BufRead, BufReader, Write, pipe};

use ludens_gomoku_engine::piskvork::serve;

const START: &str = "START 15\nINFO max_node 2000\nINFO timeout_turn 600000\n";
/// Black's g8, i8, h7 and h9, which make h8 a double-three.
const CROSS: &str = "6,7,1\n0,0,2\n8,7,1\n0,2,2\n7,8,1\n0,4,2\n7,6,1\n0,6,2\nDONE\n";

/// The replies to these commands, without the remarks.
fn replies(commands: &str) -> Vec<String> {
    let mut output = Vec::new();
    serve(std::io::Cursor::new(commands.to_owned()), &mut output).unwrap();
    let text = String::from_utf8(output).unwrap();
    text.lines().filter(|line| !line.starts_with("MESSAGE")).map(String::from).collect()
}

fn after_start(commands: &str) -> Vec<String> {
    replies(&format!("{START}{commands}")).split_off(1)
}

#[test]
fn case_line_ends_and_spacing_change_nothing() {
    let clean =
        format!("ABOUT\n{START}BEGIN\nTURN 8,8\nTAKEBACK 8,8\nRESTART\nRECTSTART 20,20\nBEGIN\n");
    let expected = replies(&clean);
    assert!(expected[0].starts_with("name=\"Ludens\", version="));
    assert_eq!(
        [1, 2, 4, 5, 6, 7].map(|line| &*expected[line]),
        ["OK", "7,7", "OK", "OK", "OK", "10,9"]
    );
    let typed = clean
        .to_lowercase()
        .replace('\n', " \r\n\r\n")
        .replace(',', " , ")
        .replace("start 15", "start\t15 15");
    assert_eq!(replies(&format!("\u{feff}{typed}")), expected);
}

#[test]
fn board_says_whose_stones_they_are_and_not_their_colour() {
    let four = |owner| {
        format!(
            "BOARD\n1,1,{}\n2,1,{owner}\n3,1,{owner}\n4,1,{owner}\n5,1,{owner}\nDONE\n",
            3 - owner
        )
    };
    assert_eq!(after_start(&(four(1) + &four(2))), ["6,1", "6,1"]);
}

#[test]
fn the_rule_decides_whether_an_overline_wins() {
    let stones = "BOARD\n2,5,1\n3,5,1\n4,5,1\n6,5,1\n7,5,1\n1,5,2\n8,5,2\n0,9,2\n1,9,2\n2,9,2\n3,9,2\nDONE\n";
    let best = |rule| after_start(&format!("INFO rule {rule}\n{stones}")).remove(0);
    assert_eq!([0, 1, 2, 4, 8].map(best), ["5,5", "4,9", "4,9", "4,9", "4,9"]);
}

#[test]
fn forbidden_points_are_listed_only_for_black_under_renju() {
    let shown = |rule, more| {
        after_start(&format!("INFO rule {rule}\nyxboard\n{CROSS}{more}yxshowforbid\n"))
    };
    assert_eq!(shown(2, ""), ["FORBID 0707."]);
    assert_eq!(shown(0, ""), ["FORBID ."]);
    assert_eq!(shown(4, "PLAY 14,14\n"), ["14,14", "FORBID ."]);
}

#[test]
fn bad_commands_are_answered_and_leave_the_game_as_it_was() {
    let expected = after_start("BEGIN\nTURN 8,8\n");
    for (bad, answer) in [
        ("TURN 7,7", "ERROR TURN: 7,7 is occupied"),
        ("TURN 15,0", "ERROR TURN: 15,0 is off the 15x15 board"),
        ("TURN x", "ERROR TURN: \"x\" is not a point"),
        ("TAKEBACK 1,1", "ERROR TAKEBACK: 1,1 has no stone"),
        ("BEGIN", "ERROR BEGIN: the board is not empty"),
        ("START 23", "ERROR START: a board is 5 to 22 points wide"),
        ("RECTSTART 15,20", "ERROR RECTSTART: only square boards"),
        ("BOARD\n1,1,1\n1,1,2\n2,2,1\nDONE", "ERROR BOARD: stone 2: 1,1 is occupied"),
        ("BOARD\n1,1\nDONE", "ERROR BOARD: stone 1: \"1,1\" is not x,y,1"),
        ("BOARD\n1,1,3\nDONE", "ERROR BOARD: stone 1: continuous games"),
        ("BOARD\n0,0,2\n0,1,2\n0,2,2\n0,3,2\n0,4,2\nDONE", "ERROR BOARD: the game is over"),
        ("SWAP2BOARD\n1,1\nDONE", "ERROR SWAP2BOARD: it needs 0, 3 or 5 stones"),
        ("INFO rule 3\nTURN 1,1\nINFO rule 0", "ERROR TURN: rule 3 is not supported"),
        ("INFO max_memory lots\nINFO colour blue\nTURN 1,1", "ERROR TURN: INFO max_memory needs"),
        ("DANCE", "UNKNOWN \"DANCE\""),
        (&"x".repeat(100_000), "UNKNOWN \"XXX"),
    ] {
        let mut found = after_start(&format!("BEGIN\n{bad}\nTURN 8,8\n"));
        assert!(found[1].starts_with(answer), "{found:?}");
        found.remove(1);
        assert_eq!(found, expected, "{answer}");
    }
    assert!(replies("BEGIN\n")[0].contains("send START first"));
}

#[test]
fn swap2_takes_the_better_colour() {
    let answer =
        |stones: &str| after_start(&format!("INFO rule 1\nSWAP2BOARD\n{stones}DONE\n")).remove(0);
    assert_eq!(answer("").split(' ').count(), 3);
    assert_eq!(answer("7,7\n0,0\n8,7\n"), "SWAP");
    assert_eq!(answer("7,7\n0,0\n8,7\n14,14\n8,8\n"), "SWAP");
    assert_eq!(answer("0,0\n7,7\n14,14\n8,8\n0,14\n").split([' ', ',']).count(), 2);
}

#[test]
fn blocked_points_are_avoided_until_they_are_released() {
    let ask = "BOARD\n1,1,2\n2,1,1\n3,1,1\n4,1,1\n5,1,1\nDONE\n";
    let found = after_start(&format!("yxblock\n6,1\ndone\n{ask}yxblockundo\n6,1\ndone\n{ask}"));
    assert!(found[0] != "6,1" && found[1] == "6,1", "{found:?}");
}

#[test]
fn analysis_commands_answer_with_their_number_of_points() {
    let points = |command| {
        after_start(&format!("yxboard\n7,7,2\n8,8,1\n9,9,2\ndone\n{command}\n"))[0]
            .matches(',')
            .count()
    };
    assert_eq!(
        ["yxnbest 3", "yxsearchdefend", "yxbalanceone 0", "yxbalancetwo 0"].map(points),
        [1, 1, 1, 2]
    );
}

#[test]
fn yxstop_ends_a_search_a_line_ends_pondering_and_end_is_silent() {
    let ((input, mut commands), (answers, output)) = (pipe().unwrap(), pipe().unwrap());
    let engine = std::thread::spawn(move || serve(input, output));
    let mut answers = BufReader::new(answers).lines().map(Result::unwrap);
    let mut send = |text: &str| commands.write_all(text.as_bytes()).unwrap();
    send(
        "yxshowinfo\nSTART 15\nINFO timeout_turn 2000000000\nINFO hash_size 1024\nINFO pondering 1\nTURN 7,7\n",
    );
    assert!(answers.any(|line| line.starts_with("MESSAGE REALTIME BEST ")));
    send("yxstop\n");
    assert!(answers.find(|line| !line.starts_with("MESSAGE")).unwrap().contains(','));
    send("TURN 0,0\n");
    assert!(answers.next().unwrap().starts_with("MESSAGE REALTIME"));
    send("END\n");
    engine.join().unwrap().unwrap();
    assert!(answers.all(|line| line.starts_with("MESSAGE")));
}
