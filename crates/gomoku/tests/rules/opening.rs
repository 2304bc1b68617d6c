use std::collections::HashSet;

use ludens_gomoku::OpeningRule::{self, *};
use ludens_gomoku::{Color, Decision, Error, Game, Move, Position, Rule, Seat, Stamp, Symmetry};

fn played(rule: OpeningRule, decisions: &str) -> Game {
    let mut game = Game::with_opening(Rule::Renju, 15, rule).unwrap();
    for (time, word) in (0..).zip(decisions.split_whitespace()) {
        game.decide(word.parse().unwrap(), Stamp::new(time, 1)).unwrap();
    }
    game
}

/// The rule, its decisions, who makes each and then the next move, the stones, and who is black.
const OPENINGS: [(OpeningRule, &str, &str, &str, Seat); 10] = [
    (SwapFirst, "a1 black", "121", "a1", Seat::Second),
    (SwapFirst, "a1 white", "122", "a1", Seat::First),
    (Swap2, "h8 h9 c3 white", "11122", "h8h9c3", Seat::First),
    (Swap2, "h8 h9 c3 more d4 e5 white", "11122211", "h8h9c3d4e5", Seat::Second),
    (Rif, "h8 h9 i9 black a1 g7 j10 j10", "111212211", "h8h9i9a1j10", Seat::Second),
    (Yamaguchi, "h8 i9 f6 3 white g8 a1 a2 a3 a2", "11112211122", "h8i9f6g8a2", Seat::First),
    (Soosyrv8, "h8 i9 f6 white g8 1 white a1 a1", "1112221211", "h8i9f6g8a1", Seat::Second),
    (Soosyrv8, "h8 i9 f6 black g8 2 black a1 b1 b1", "11121122211", "h8i9f6g8b1", Seat::Second),
    (
        Taraguchi10,
        "h8 black h9 black f6 white e5 black d4 black",
        "12122112212",
        "h8h9f6e5d4",
        Seat::First,
    ),
    (
        Taraguchi10,
        "h8 white h9 black f6 white e5 more a1 a2 a3 a4 a5 a6 a7 a8 a9 b1 a7",
        "12211221111111111122",
        "h8h9f6e5a7",
        Seat::First,
    ),
];

#[test]
fn each_rule_asks_the_right_player_and_can_be_saved_and_undone_at_every_step() {
    for (rule, decisions, actors, stones, black) in OPENINGS {
        let words: Vec<_> = decisions.split(' ').collect();
        let games: Vec<_> =
            (0..=words.len()).map(|n| played(rule, &words[..n].join(" "))).collect();
        let number = |game: &Game| if game.actor() == Seat::First { '1' } else { '2' };
        assert_eq!(games.iter().map(number).collect::<String>(), actors, "{rule}: {decisions}");
        let mut game = games[words.len()].clone();
        assert_eq!(game.position(), &Position::from_moves(Rule::Renju, 15, stones).unwrap());
        assert_eq!((game.opening().task(), game.opening().seat(Color::Black)), (None, black));
        game.play("o15".parse::<Move>().unwrap(), Stamp::default()).unwrap();
        game.undo().unwrap();
        assert_eq!(Game::from_json(&game.to_json()).as_ref(), Ok(&game));
        for earlier in games.iter().rev().skip(1) {
            game.undo().unwrap();
            assert_eq!(&game, earlier);
            assert_eq!(Game::from_json(&game.to_json()).as_ref(), Ok(earlier));
        }
        assert_eq!(game.undo(), Err(Error::NothingToUndo));
    }
}

#[test]
fn a_wrong_decision_names_the_cause_and_changes_nothing() {
    for (rule, before, wrong, cause) in [
        (Rif, "", "h9", "h9 is outside the central 1x1 square"),
        (Rif, "h8 h9", "k8", "k8 is outside the central 5x5 square"),
        (Rif, "h8 h9 i9", "more", "the opening rule says: choose black or white"),
        (Rif, "h8 h9 h10 white h7 g8", "i8", "i8 is the same move as the offered g8"),
        (Rif, "h8 h9 h10 white h7 g8", "h7", "h7 is occupied"),
        (Rif, "h8 h9 h10 white h7 g8 g9", "i8", "keep one of the offered fifth moves"),
        (Soosyrv8, "h8 i9 f6 white g8", "9", "from 1 to 8"),
        (Yamaguchi, "h8 i9 f6", "0", "from 1 to 20"),
        (Swap2, "h8 h9 c3 more d4 e5", "more", "choose black or white"),
        (SwapFirst, "a1 black", "white", "the opening is over"),
    ] {
        let mut game = played(rule, before);
        let error = game.decide(wrong.parse().unwrap(), Stamp::default()).unwrap_err();
        assert!(error.to_string().ends_with(cause), "{error}");
        assert_eq!(game, played(rule, before));
    }
    assert_eq!(Game::with_opening(Rule::Renju, 20, Rif), Err(Error::OpeningSize(Rif)));
    assert_eq!(" Soosõrv 8".parse(), Ok(Soosyrv8));
    assert!(matches!("z99".parse::<Decision>(), Err(Error::NotADecision(_))));
}

#[test]
fn a_saved_opening_opens_unless_its_stones_contradict_it() {
    let frozen = include_str!("../fixtures/opening-v1.json");
    assert_eq!(Game::from_json(frozen), Ok(played(Rif, "h8 h9 i9 black a1 g7")));
    for (good, bad) in [(r#""move":"a1""#, r#""move":"a2""#), (r#","a1","g7""#, "")] {
        let error = Game::from_json(&frozen.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains("contradict its opening"), "{error}");
    }
}

#[test]
fn the_legal_starts_fall_into_the_twenty_six_named_openings() {
    let mut names = HashSet::new();
    for second in played(Rif, "h8").playable() {
        for third in played(Rif, &format!("h8 {second}")).playable() {
            let name = played(Rif, &format!("h8 {second} {third}")).position().opening_name();
            for symmetry in Symmetry::all() {
                let [a, b] = [second, third].map(|at| symmetry.apply(at, 15).unwrap());
                assert_eq!(symmetry.inverse().apply(b, 15), Some(third));
                assert_eq!(played(Rif, &format!("h8 {a} {b}")).position().opening_name(), name);
            }
            names.insert(name.unwrap().name());
        }
    }
    assert_eq!(names.len(), 26);
    let name = |moves| Position::from_moves(Rule::Renju, 15, moves).unwrap().opening_name();
    let said = |moves| name(moves).map(|name| format!("{name} {}", name.name()));
    assert_eq!(said("h8h9i9").unwrap(), "D4 Kagetsu");
    assert_eq!(said("h8g7g9a1").unwrap(), "I7 Hogetsu");
    assert_eq!([name("h8h9"), name("h8h10h9"), name("h7h8h9")], [None; 3]);
}
