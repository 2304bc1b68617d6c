use ludens_tactics::{Map, Rules, text};

use crate::play;

const DUEL: &str = "0 2\n0 0 S\n7 7 H\n";

/// The output without its boards.
fn said(answers: &str, rules: &str) -> String {
    let output = play(&format!("{DUEL}{answers}"), &Rules::from_toml(rules).unwrap());
    let lines = output.lines().filter(|line| !line.is_empty() && !line.starts_with(' '));
    lines
        .collect::<Vec<_>>()
        .join("|")
        .replace("End this turn (y,n)?", "END")
        .replace("Please select a unit:", "UNIT")
}

#[test]
fn untidy_input_plays_the_same() {
    let clean = play(&format!("{DUEL}n\n0 0\n1\n1 1\ny\n"), &Rules::swamp());
    let untidy = "\u{feff}0\t2\r\n\r\n0 0 s\r\n 7 7 h \r\nNo 0 0 1\r\n\r\n1 1 YES";
    assert_eq!(play(untidy, &Rules::swamp()), clean);
}

#[test]
fn malformed_answers_get_the_recommended_replies() {
    assert_eq!(said("maybe so\n", ""), "END|END");
    assert_eq!(said("n\n8 -1\n", ""), "END|UNIT|(8, -1) is out of bound|END");
    assert_eq!(said("n\n3\n", ""), "END|UNIT|Incorrect input! |END");
    assert!(
        said("n\n0 0\nx y\n", "")
            .ends_with("Skip |Select your action:|Invalid action!|Select your action:")
    );
    assert!(
        said("n\n0 0\n2\na b\n", "")
            .ends_with("target:|Incorrect input! |Not a valid target|Please enter your target:")
    );
}

#[test]
fn manners_are_settings() {
    assert_eq!(said("maybe\n", "text.unclear_answer = 'no'"), "END|UNIT");
    assert_eq!(said("n 0 0\n", "text.extra_words = 'ignored'"), "END|UNIT");
    assert_eq!(
        said("n\n9 9\n", "text.bad_unit_cell = 'ask-again'"),
        "END|UNIT|(9, 9) is out of bound|UNIT"
    );
    let last = Rules::from_toml("text.shared_cell = 'last'").unwrap();
    assert_eq!(Map::parse("0 2 0 0 S 0 0 T", &last).unwrap().to_string(), "0 1\n0 0 T\n");
}

#[test]
fn bad_maps_name_the_line_and_the_cause() {
    for (map, message) in [
        ("", "line 1: expected the number of terrains"),
        ("0 -1", "line 1: expected the number of units"),
        ("1 0\n0 0 S", "line 2: expected the letter (M, O or W) of terrain 1"),
        ("0 2\n0 0 S\n\n0 0 B", "line 4: two units on (0, 0); the first is on line 2"),
        ("0 2\n0 0 S\n", "line 2: expected the row of unit 2 of the 2 counted, but found nothing"),
        ("0 2\n0 0 S\n1 1 B\n2 2 B", "line 4: the map goes on after its last unit"),
        ("0 1\n0 0 S\n\n1 1 B", "line 4: the map goes on after its last unit"),
    ] {
        let played = text::play(map.as_bytes(), std::io::sink(), &Rules::swamp());
        for error in [map.parse::<Map>().unwrap_err(), played.unwrap_err()] {
            assert!(error.to_string().starts_with(message), "{error}");
        }
    }
}

#[test]
fn bad_rule_files_name_the_line_and_the_cause() {
    for (file, message) in [
        ("\u{feff}[bee]\r\nspeed = 1", "line 2: unknown field `speed`"),
        ("\n\nenemies.order = 'random'", "line 3: unknown variant `random`"),
        ("[tank]\nmove = -1", "line 2: -1 is not between 0 and 63"),
    ] {
        let error = Rules::from_toml(file).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
