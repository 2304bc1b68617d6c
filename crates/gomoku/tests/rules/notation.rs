use ludens_gomoku::{Color, Position, Rule, parse_moves};

#[test]
fn move_strings_as_people_type_them() {
    let clean = parse_moves("h8i9g10--a1").unwrap();
    for typed in ["H8I9G10--A1", " h8, i9;g10\t-- a1\r\n", "h8 i9 g10 Pass a1", "h8i9g10passa1"] {
        assert_eq!(parse_moves(typed).unwrap(), clean, "{typed}");
    }
}

#[test]
fn bad_moves_are_named_with_their_number() {
    for (moves, message) in [
        ("h8h8", "move 2: h8 is occupied"),
        ("h8p1", "move 2: p1 is off the 15x15 board"),
        ("h8--", "move 2: nobody may pass"),
        ("h8i", "move 2: \"i\" is not a point"),
        ("h8i0", "move 2: \"i0\" is not a point"),
        ("h8é9", "move 2: \"é9\" is not a point"),
        ("8h", "move 1: \"8\" is not a point"),
        ("h+8", "move 1: \"h+8\" is not a point"),
        ("h99999999999", "move 1: \"h99999999999\" is not a point"),
        ("g8a1i8a3h7a5h9a7h8", "move 9: h8 is forbidden to black: double-three"),
        ("a1b1a2b2a3b3a4b4a5b5", "move 10: the game is over"),
    ] {
        let error = Position::from_moves(Rule::Renju, 15, moves).unwrap_err().to_string();
        assert!(error.starts_with(message), "{moves}: {error}");
    }
}

#[test]
fn json_positions_have_defaults_and_either_side_may_move() {
    let read = |text| serde_json::from_str::<Position>(text);
    let plain = read(r#"{"black": ["H8"], "white": []}"#).unwrap();
    assert_eq!((plain.rule(), plain.size(), plain.to_move()), (Rule::Renju, 15, Color::White));
    let white_first = read(r#"{"black": [], "white": ["a1"], "to_move": "White"}"#).unwrap();
    assert_eq!(white_first.to_move(), Color::White);
    for (text, cause) in [
        (r#"{"black": ["a1"], "white": ["a1"]}"#, "a1 is occupied"),
        (r#"{"black": [], "white": [], "rule": "go"}"#, "unknown rule \"go\""),
        (r#"{"black": [], "white": [], "size": 23}"#, "5 to 22 points wide, not 23"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}
