use ludens_gomoku::{
    Color, Ending, Error, Foul, FoulPolicy, Game, Move, Phase, Position, Rule, Stamp, parse_moves,
};

const BEFORE_FOUL: &str = "g8a1i8a3h7a5h9a7";
const SAVED_V1: &str = include_str!("../fixtures/game-v1.json");

fn play(game: &mut Game, moves: &str) -> Result<(), Error> {
    parse_moves(moves)?.into_iter().try_for_each(|played| game.play(played, Stamp::default()))
}

fn game(rule: Rule, size: u8, moves: &str) -> Game {
    let mut game = Game::new(rule, size).unwrap();
    play(&mut game, moves).unwrap();
    game
}

fn result(game: &Game) -> Option<(Option<Color>, Ending)> {
    assert_eq!(&Game::from_json(&game.to_json()).unwrap(), game);
    game.outcome().map(|outcome| (outcome.winner, outcome.ending))
}

#[test]
fn a_forbidden_move_loses_or_is_refused() {
    let mut game = game(Rule::Renju, 15, BEFORE_FOUL);
    play(&mut game, "h8").unwrap();
    assert_eq!(result(&game), Some((Some(Color::White), Ending::ForbiddenMove)));
    assert_eq!(game.losing_foul().unwrap().foul, Some(Foul::DoubleThree));

    game.undo().unwrap();
    game.set_foul_policy(FoulPolicy::Refuse);
    let before = game.clone();
    assert!(matches!(play(&mut game, "h8"), Err(Error::Forbidden(_, Foul::DoubleThree))));
    assert_eq!(game, before);
    assert_eq!(result(&game), None);
}

#[test]
fn undo_and_redo_walk_the_moves_and_a_new_move_forgets_the_rest() {
    let mut game = game(Rule::Freestyle, 15, "a1b1a2b2a3b3a4b4a5");
    let won = game.clone();
    assert_eq!(result(&game), Some((Some(Color::Black), Ending::Five)));
    (0..9).for_each(|_| game.undo().unwrap());
    assert_eq!((game.undo(), result(&game)), (Err(Error::NothingToUndo), None));
    (0..9).for_each(|_| game.redo().unwrap());
    assert_eq!(game, won);
    (0..2).for_each(|_| game.undo().unwrap());
    play(&mut game, "a5").unwrap();
    assert_eq!(game.redo(), Err(Error::NothingToRedo));
}

#[test]
fn declared_endings_are_undone_before_moves() {
    let start = game(Rule::Standard, 15, "h8");
    let mut game = start.clone();
    game.resign(Color::White).unwrap();
    assert_eq!(result(&game), Some((Some(Color::Black), Ending::Resignation)));
    assert_eq!(play(&mut game, "a1"), Err(Error::GameOver));
    game.undo().unwrap();
    game.lose_on_time(Color::Black).unwrap();
    assert_eq!(result(&game), Some((Some(Color::White), Ending::Time)));
    game.undo().unwrap();
    game.agree_draw().unwrap();
    assert_eq!(result(&game), Some((None, Ending::Agreement)));
    game.undo().unwrap();
    assert_eq!(game, start);
}

#[test]
fn draws_by_passes_and_on_a_full_board() {
    assert_eq!(result(&game(Rule::Renju, 15, "h8h9h10--a1--")), None);
    assert_eq!(result(&game(Rule::Renju, 15, "h8h9h10----")), Some((None, Ending::Passes)));
    let mut freestyle = game(Rule::Freestyle, 15, "h8h9h10");
    assert_eq!(play(&mut freestyle, "--"), Err(Error::NoPasses(Rule::Freestyle)));
    let full = "a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5";
    assert_eq!(result(&game(Rule::Freestyle, 5, full)), Some((None, Ending::FullBoard)));
}

#[test]
fn setting_up_allows_any_stones_and_white_to_move() {
    let mut game = Game::set_up(&Position::new(Rule::Renju, 15).unwrap());
    let point = "c3".parse().unwrap();
    game.set_stone(point, Some(Color::Black)).unwrap();
    game.set_stone(point, Some(Color::White)).unwrap();
    game.set_to_move(Color::White).unwrap();
    assert_eq!((play(&mut game, "a1"), result(&game)), (Err(Error::NotBegun), None));
    game.begin().unwrap();
    play(&mut game, "a1").unwrap();
    assert_eq!(game.position().stones(Color::White).count(), 2);
    assert_eq!((game.phase(), result(&game)), (Phase::Playing, None));
    assert_eq!(game.set_stone(point, None), Err(Error::AlreadyBegun));
}

#[test]
fn version_one_opens_whole() {
    let game = Game::from_json(SAVED_V1).unwrap();
    assert_eq!((game.position().rule(), game.position().size()), (Rule::Renju, 19));
    assert_eq!((game.start().stone_count(), game.start().to_move()), (3, Color::White));
    assert_eq!(game.position().moves(), parse_moves("k10--").unwrap());
    assert_eq!(game.turns()[0].stamp, Stamp::new(1_798_000_000_000, 1500).with_evaluation(0.625));
    assert_eq!(game.undone()[0].played, "s19".parse::<Move>().unwrap());
    assert_eq!(game.foul_policy(), FoulPolicy::Refuse);
    assert_eq!(result(&game), Some((Some(Color::Black), Ending::Resignation)));
    let from_windows = format!("\u{feff}{}", SAVED_V1.replace('\n', "\r\n"));
    assert_eq!(Game::from_json(&from_windows).unwrap(), game);
}

#[test]
fn damaged_saves_name_the_place_and_the_cause() {
    for (text, cause) in [
        (SAVED_V1[..120].to_owned(), "EOF while parsing"),
        (SAVED_V1.replace("\"version\": 1", "\"version\": 2"), "version 2"),
        (SAVED_V1.replace("gomoku-game", "chess"), "its format is not"),
        (SAVED_V1.replace("k10", "j10"), "move 1: j10 is occupied"),
        (SAVED_V1.replace("0.625", "1e99"), "move 1: not a saved game: its evaluation"),
        (SAVED_V1.replace("\"undone\": 1", "\"undone\": 4"), "more moves are undone"),
        (SAVED_V1.replace("resignation", "five"), "contradict its result"),
        (" ".repeat(5 << 20), "larger than 4 MB"),
    ] {
        let error = Game::from_json(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
