use ludens_gomoku::{Color, Ending, Foul, OpeningRule, Point, Shape, parse_moves};

use ludens_gomoku_engine::Level;

use super::clock::TimeControl;
use super::messages::{Step, View, Warning};
use super::*;
use crate::Session;
use crate::harness::Harness;
use crate::screen::Effect;

const PEOPLE: Seats = Seats { black: None, white: None };
/// Black to move, and h8 is a double-three.
const DOUBLE_THREE: &str = "g8a1i8a3h7a5h9a7";

struct Table(Harness<GomokuScreen>);

impl Table {
    fn new(rule: Rule, seats: Seats) -> Self {
        let mut table = Self(Harness::default());
        table.view(new(rule, 15, seats));
        table
    }

    fn view(&mut self, request: Request) -> View {
        last_view(self.0.send(request).unwrap()).expect("a view")
    }

    fn play(&mut self, moves: &str) -> View {
        let request =
            |played: Move| played.point().map_or(Request::Pass, |at| Request::Play { at });
        let views = parse_moves(moves).unwrap().into_iter().map(|m| self.view(request(m)));
        views.collect::<Vec<_>>().pop().unwrap()
    }

    /// Runs a search and the wait after it.
    fn engine_move(&mut self) -> Option<View> {
        self.0.run_jobs();
        last_view(self.0.run_jobs())
    }
}

fn new(rule: Rule, size: u8, seats: Seats) -> Request {
    Request::New { rule, size, opening: OpeningRule::Free, seats, terms: Terms::default() }
}

fn last_view(mut replies: Vec<Reply>) -> Option<View> {
    match replies.pop()? {
        Reply::View(view) => Some(*view),
        _ => None,
    }
}

/// Engines of these levels, and a person for 0.
fn seats(black: u8, white: u8) -> Seats {
    Seats { black: black.try_into().ok(), white: white.try_into().ok() }
}

fn point(text: &str) -> Point {
    text.parse().unwrap()
}

fn text(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect()
}

fn result(view: &View) -> Option<(Option<Color>, Ending)> {
    view.outcome.as_ref().map(|outcome| (outcome.winner, outcome.ending))
}

#[test]
fn two_people_play_to_a_five() {
    let mut table = Table::new(Rule::Renju, PEOPLE);
    let view = table.play("h8a1i8a2j8a3k8a4l8");
    assert_eq!(result(&view), Some((Some(Color::Black), Ending::Five)));
    assert_eq!(text(&view.winning_line), "h8i8j8k8l8");
    assert_eq!(view.stones.iter().find(|stone| stone.at == point("a2")).unwrap().number, Some(4));
    assert!(!view.can.play && view.can.undo && view.can.resign.is_none());
    assert!(view.void_rows.is_empty());
}

#[test]
fn a_forbidden_move_loses_with_its_evidence() {
    let mut table = Table::new(Rule::Renju, PEOPLE);
    let marked: Vec<_> = table.play(DOUBLE_THREE).rulings.iter().map(|r| (r.at, r.foul)).collect();
    assert_eq!(marked, [(point("h8"), Some(Foul::DoubleThree))]);
    let view = table.play("h8");
    assert_eq!(result(&view), Some((Some(Color::White), Ending::ForbiddenMove)));
    let lines: Vec<_> = view.losing_foul.unwrap().lines.iter().map(|l| text(&l.stones)).collect();
    assert_eq!(lines, ["g8h8i8", "h7h8h9"]);
}

#[test]
fn a_setting_refuses_forbidden_moves_and_outlasts_the_game() {
    let mut table = Table::new(Rule::Renju, PEOPLE);
    table.view(Request::RefuseFouls { refuse: true });
    table.view(new(Rule::Renju, 15, PEOPLE));
    table.play(DOUBLE_THREE);
    let replies = table.0.send(Request::Play { at: point("h8") }).unwrap();
    assert!(matches!(&replies[..], [Reply::Refused(ruling)] if ruling.lines.len() == 2));
    assert_eq!(table.play("m12").moves.len(), 9);
}

#[test]
fn a_point_that_only_looks_like_a_double_three_is_explained() {
    // The row's three could only become a straight four at i8, which is an overline of column i.
    let mut table = Table::new(Rule::Renju, PEOPLE);
    let view = table.play("g8a1j8a3h7a5h6a7i5a9i6a11i10a13i9o1i7o3");
    let ruling = view.rulings.iter().find(|ruling| ruling.at == point("h8")).unwrap();
    let three = ruling.lines.iter().find(|line| line.shape == Shape::FalseThree).unwrap();
    assert_eq!(text(&three.stones), "g8h8j8");
    assert_eq!(
        (three.obstacles[0].at, three.obstacles[0].foul),
        (point("i8"), Some(Foul::Overline))
    );
    assert_eq!(ruling.foul, None);
}

#[test]
fn a_row_that_does_not_win_is_refuted_until_its_owner_moves_again() {
    let mut table = Table::new(Rule::Standard, PEOPLE);
    let view = table.play("a1h8b1h10c1h12e1j8f1j10d1");
    assert_eq!(result(&view), None);
    assert_eq!(text(&view.void_rows[0].stones), "a1b1c1d1e1f1");
    assert!(view.void_rows[0].closed_by.is_empty());
    assert_eq!(table.play("j12").void_rows, view.void_rows);
    assert!(table.play("o15").void_rows.is_empty());

    let view = Table::new(Rule::Caro, PEOPLE).play("d10c11e9i5f8a1g7a3h6");
    assert_eq!(result(&view), None);
    assert_eq!(text(&view.void_rows[0].stones), "d10e9f8g7h6");
    assert_eq!(text(&view.void_rows[0].closed_by), "c11i5");
}

#[test]
fn rows_along_the_edge_of_every_board_are_read_safely() {
    for size in [5, 15, 22] {
        let mut table = Table(Harness::default());
        table.view(new(Rule::Caro, size, PEOPLE));
        let corner = Point::new(size - 1, size - 1).unwrap();
        assert!(table.play(&format!("a1{corner}")).void_rows.is_empty());
    }
}

#[test]
fn moves_keep_their_time_and_the_engine_its_evaluation() {
    let mut table = Table::new(Rule::Renju, seats(0, 1));
    table.0.now_ms = 1500;
    let view = table.play("h8");
    assert!(view.thinking && !view.can.play);
    assert_eq!(table.0.send(Request::Pass).unwrap_err(), "it is the engine's turn");
    let view = table.engine_move().unwrap();
    assert!(!view.thinking && view.can.play);
    let game = Game::from_json(&view.saved).unwrap();
    let [mine, its] = [0, 1].map(|index| game.turns()[index].stamp);
    assert_eq!(mine, Stamp::new(1500, 1500));
    assert_eq!((its.at_ms, its.thinking_ms), (Some(1900), Some(0)));
    assert!(its.evaluation.is_some_and(|score| (0.0..=1.0).contains(&score)));
}

#[test]
fn the_engine_takes_a_five_and_its_evaluation_is_black_s() {
    for (moves, engines, winner, evaluation) in [
        ("h8a1i8a3j8a5k8a7", seats(4, 0), Color::Black, 1.0),
        ("a1h8a3i8a5j8a7k8a9", seats(0, 4), Color::White, 0.0),
    ] {
        let mut table = Table::new(Rule::Renju, PEOPLE);
        table.play(moves);
        table.view(Request::Seat { seats: engines });
        let view = table.engine_move().unwrap();
        assert_eq!(result(&view), Some((Some(winner), Ending::Five)));
        assert!((view.moves.last().unwrap().evaluation.unwrap() - evaluation).abs() < 0.01);
    }
}

#[test]
fn a_hurried_engine_moves_without_searching_deep() {
    let mut table = Table::new(Rule::Renju, PEOPLE);
    table.play("h8i9g9");
    table.view(Request::Seat { seats: seats(0, Level::FULL.number()) });
    table.0.send(Request::Hurry).unwrap();
    let view = table.engine_move().unwrap();
    assert_eq!(view.moves.len(), 4);
    assert!(view.thought.unwrap().nodes < 20_000);
}

#[test]
fn an_engine_that_fails_says_so_and_waits_to_be_resumed() {
    let mut table = Table::new(Rule::Renju, seats(1, 0));
    let mut out = Effects::new(0);
    table.0.screen.event(Event::Failed("no memory".into()), &mut out);
    assert!(matches!(&out.list[0], Effect::Reply(Reply::Failed { cause }) if cause == "no memory"));
    assert!(table.engine_move().is_none());
    assert!(table.view(Request::Pause { paused: false }).thinking);
    assert_eq!(table.engine_move().unwrap().moves.len(), 1);
}

#[test]
fn undo_and_redo_step_over_the_engine_s_answer() {
    let mut table = Table::new(Rule::Renju, seats(1, 0));
    assert!(!table.engine_move().unwrap().can.undo);
    table.play("a2");
    let answered = table.engine_move().unwrap();
    assert_eq!(table.view(Request::Undo).moves.len(), 1);
    assert_eq!(table.view(Request::Redo).saved, answered.saved);
    assert!(table.engine_move().is_none());
}

#[test]
fn a_search_that_the_visitor_has_overtaken_plays_nothing() {
    let interruptions = || {
        [
            Request::Undo,
            Request::Resign,
            Request::Pause { paused: true },
            Request::Seat { seats: PEOPLE },
            new(Rule::Caro, 19, seats(0, 1)),
        ]
    };
    for has_searched in [false, true] {
        for request in interruptions() {
            let mut table = Table::new(Rule::Renju, seats(0, 1));
            table.play("h8");
            if has_searched {
                table.0.run_jobs();
            }
            assert!(!table.view(request).thinking);
            assert!(table.engine_move().is_none());
        }
    }
}

#[test]
fn the_person_resigns_even_in_the_engine_s_turn_and_can_take_it_back() {
    let mut table = Table::new(Rule::Renju, seats(0, 1));
    table.play("h8");
    let view = table.view(Request::Resign);
    assert_eq!(result(&view), Some((Some(Color::White), Ending::Resignation)));
    assert!(table.view(Request::Undo).thinking);
    assert_eq!(table.engine_move().unwrap().moves.len(), 2);
}

#[test]
fn two_engines_finish_a_game_under_every_rule_and_undo_pauses_them() {
    for &rule in Rule::ALL {
        let mut table = Table::new(rule, seats(1, 2));
        let last = std::iter::from_fn(|| table.engine_move()).last().unwrap();
        let (_, ending) = result(&last).unwrap();
        assert!(!matches!(ending, Ending::ForbiddenMove | Ending::Resignation), "{}", last.saved);
        let view = table.view(Request::Undo);
        assert!(view.paused && view.moves.len() + 1 == last.moves.len());
        assert!(table.view(Request::Pause { paused: false }).thinking);
    }
}

#[test]
fn a_restored_game_carries_on_and_a_loaded_one_waits() {
    let saved = Table::new(Rule::Standard, PEOPLE).play("h8").saved;
    let mut table = Table(Harness::default());
    let restore = Request::Restore {
        saved: saved.clone(),
        seats: seats(0, 1),
        paused: false,
        terms: Terms::default(),
        spent: None,
    };
    assert!(table.view(restore).thinking);
    let view = table.view(Request::Load { saved: saved.clone() });
    assert!(view.paused && !view.thinking);
    assert_eq!(view.saved, saved);
}

#[test]
fn bad_requests_name_their_cause_and_leave_the_game() {
    let mut session = Session::default();
    let mut send = |request: &str| {
        let message = format!(r#"{{"screen": "gomoku", "request": {request}}}"#);
        match session.receive(&message, 0).pop() {
            Some(crate::Action::Text(text)) => text,
            _ => panic!("no answer to {request}"),
        }
    };
    let before = send(r#"{"type": "play", "at": "h8"}"#);
    for (request, cause) in [
        (r#"{"type": "play", "at": "h8"}"#, "h8 is occupied"),
        (r#"{"type": "play", "at": "p16"}"#, "p16 is off the 15x15 board"),
        (r#"{"type": "play", "at": "8h"}"#, "is not a point"),
        (r#"{"type": "pass"}"#, "first three moves"),
        (r#"{"type": "redo"}"#, "nothing to redo"),
        (r#"{"type": "new", "rule": "go", "size": 15, "seats": {}}"#, "unknown rule"),
        (r#"{"type": "new", "rule": "caro", "size": 40, "seats": {}}"#, "not 40"),
        (
            r#"{"type": "new", "rule": "caro", "size": 9, "seats": {"white": 0}}"#,
            "a level is a number from 1 to",
        ),
        (r#"{"type": "seat", "seats": {"black": 99}}"#, "a level is a number from 1 to"),
        (r#"{"type": "load", "saved": "{\"format\": \"lud"}"#, "line 1 column 15"),
    ] {
        let answer = send(request);
        assert!(answer.starts_with(r#"{"error""#) && answer.contains(cause), "{answer}");
        assert_eq!(send(r#"{"type": "refuse-fouls", "refuse": false}"#), before);
    }
}

fn on_terms(opening: OpeningRule, seats: Seats, terms: Terms) -> Table {
    let mut table = Table(Harness::default());
    table.view(Request::New { rule: Rule::Renju, size: 15, opening, seats, terms });
    table
}

#[test]
fn the_engine_swaps_to_the_better_colour_and_undo_swaps_back() {
    let mut table = on_terms(OpeningRule::Swap2, seats(0, 4), Terms::default());
    let placed = table.play("h8a1i8");
    assert_eq!(placed.opening.step, Some(Step::Choose { or_more: true }));
    let view = table.engine_move().unwrap();
    assert_eq!((view.seats, view.opening.choice), (seats(4, 0), Some(Color::Black)));
    assert!(view.can.play && view.opening.step.is_none());
    let back = table.view(Request::Undo);
    assert_eq!((back.seats, back.moves.len(), back.can.play), (seats(0, 4), 2, true));
}

#[test]
fn clocks_run_gain_and_fall() {
    let clock = Some(TimeControl::Game { ms: 10_000, increment_ms: 2000 });
    let mut table = on_terms(OpeningRule::Free, PEOPLE, Terms { clock, ..Terms::default() });
    table.0.now_ms += 60_000;
    table.play("h8");
    table.0.now_ms += 3000;
    let spent = table.play("h9").spent;
    assert_eq!((spent.black_ms, spent.white_ms), (10_000, 9000));
    table.0.now_ms += 10_000;
    assert!(table.0.send(Request::Play { at: point("a1") }).is_err());
    let revived = table.view(Request::Undo);
    assert_eq!((revived.moves.len(), revived.spent.black_ms), (2, 15_000));
    let fallen = last_view(table.0.run_jobs()).unwrap();
    assert_eq!(result(&fallen), Some((Some(Color::White), Ending::Time)));
}

#[test]
fn a_move_that_is_taken_back_gets_a_whole_move_s_time() {
    let clock = Some(TimeControl::Move { ms: 10_000 });
    let mut table = on_terms(OpeningRule::Free, PEOPLE, Terms { clock, ..Terms::default() });
    table.play("h8h9i9");
    table.0.now_ms += 9000;
    table.view(Request::Undo);
    let spent = table.play("i8").spent;
    assert_eq!((spent.black_ms, spent.white_ms), (10_000, 10_000));
}

#[test]
fn undos_run_out() {
    let terms = Terms { undo_limit: Some(3), ..Terms::default() };
    let mut table = on_terms(OpeningRule::Free, PEOPLE, terms);
    table.play("a1b2c4d7e9");
    let left: Vec<_> =
        (0..3).map(|_| table.view(Request::Undo)).map(|v| (v.undos_left, v.can.undo)).collect();
    assert_eq!(left, [(Some(2), true), (Some(1), true), (Some(0), false)]);
    assert!(table.0.send(Request::Undo).is_err());
}

#[test]
fn a_delayed_engine_takes_one_to_three_seconds() {
    let mut table =
        on_terms(OpeningRule::Free, seats(1, 1), Terms { delay: true, ..Terms::default() });
    let waits = (0..8).map(|_| {
        let before = table.0.now_ms;
        table.engine_move().unwrap();
        table.0.now_ms - before
    });
    let waits: Vec<_> = waits.collect();
    assert!(waits.iter().all(|ms| (1000..=3000).contains(ms)) && waits[1] != waits[2], "{waits:?}");
}

#[test]
fn a_hint_warns_and_its_area_holds_its_move() {
    for (moves, warning, best) in
        [("h8h9i8i7j8", Warning::Danger, "g8k8"), ("h8a1i8a3j8a5", Warning::Win, "g8k8")]
    {
        let mut table = Table::new(Rule::Standard, PEOPLE);
        table.play(moves);
        table.0.send(Request::Hint).unwrap();
        let Some(Reply::Hint(hint)) = table.0.run_jobs().pop() else { panic!() };
        assert!(hint.warning == warning, "{hint:?}");
        assert!(best.contains(&hint.at.unwrap().to_string()));
        assert!(hint.area.len() == 16 && hint.area.contains(&hint.at.unwrap()));
    }
}

#[test]
fn a_lost_game_goes_into_the_visitors_book() {
    let (harness, shelf, _folder) = crate::gomoku_club::library::tests::shelved();
    let mut table = Table(harness);
    table.view(new(Rule::Standard, 15, PEOPLE));
    table.play("h8h9i8i9g8a1f8e8");
    table.view(Request::Seat { seats: seats(0, 1) });
    table.play("j8");
    table.0.run_jobs();
    let book = ludens_gomoku_engine::Book::from_json(&shelf.book().unwrap().unwrap()).unwrap();
    let before = ludens_gomoku::Position::from_moves(Rule::Standard, 15, "h8h9i8i9g8").unwrap();
    let known: Vec<_> = book.moves(&before).iter().map(|m| (m.point, m.losses)).collect();
    assert_eq!(known, [(point("a1"), 1)]);
}
