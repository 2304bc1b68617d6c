use ludens_gomoku::{Color, Move, Point, Position, Rule, parse_moves};
use ludens_gomoku_engine::Puzzle;
use ludens_gomoku_library::{Query, Slot};
use ludens_gomoku_records::Reader;

use super::AnalysisScreen;
use super::messages::{Exploring, Link, Mode, Reply, Request, Retrying, View};
use super::threats::threats;
use crate::gomoku_club::library::tests::shelved;
use crate::gomoku_club::upload::Chunk;
use crate::harness::Harness;

type Page = Harness<AnalysisScreen>;

fn view(page: &Page) -> View {
    page.screen.view(true)
}

fn opened(moves: &str) -> Page {
    let mut page = Page::default();
    page.send(Request::Link(Link { moves: moves.into(), ..Link::default() })).unwrap();
    page
}

fn play(page: &mut Page, moves: &str) {
    page.send(Request::Play { from: None, moves: parse_moves(moves).unwrap() }).unwrap();
}

fn rows(page: &Page) -> Vec<String> {
    let row = |row: &super::messages::Row| {
        let steps = row.steps.iter().map(|step| {
            format!(
                "{}.{}{}",
                step.number,
                step.played.unwrap().1,
                if step.folded { "+" } else { "" }
            )
        });
        ">".repeat(row.indent) + &steps.collect::<Vec<_>>().join(" ")
    };
    view(page).rows.iter().map(row).collect()
}

fn names(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn variations_are_added_promoted_kept_and_removed() {
    let mut page = opened("h8i9g7");
    page.send(Request::Step { by: -2 }).unwrap();
    play(&mut page, "h9g9");
    assert_eq!(rows(&page), ["1.h8 2.i9", ">2.h9 3.g9", "3.g7"]);
    let before = rows(&page);
    let refusal = page.send(Request::Play { from: None, moves: parse_moves("a1h8").unwrap() });
    assert_eq!((refusal.unwrap_err().as_str(), rows(&page)), ("move 2: h8 is occupied", before));

    page.send(Request::Comment { node: view(&page).line[3].node, text: "<b>".into() }).unwrap();
    let Reply::Kept { kept, .. } = page.send(Request::Promote).unwrap().remove(0) else { panic!() };
    let mut fresh = Page::default();
    fresh.send(Request::Restore { kept, path: view(&page).path }).unwrap();
    assert_eq!(rows(&fresh), ["1.h8 2.h9", ">2.i9 3.g7", "3.g9"]);
    assert_eq!(
        (view(&fresh).comment.as_str(), view(&fresh).link.moves.as_str()),
        ("<b>", "h8h9g9")
    );
    for request in [Request::Step { by: -1 }, Request::Switch { by: -1 }, Request::Remove] {
        fresh.send(request).unwrap();
    }
    assert_eq!(rows(&fresh), ["1.h8 2.h9 3.g9"]);
}

#[test]
fn a_link_holds_any_position_and_a_bad_one_changes_nothing() {
    let link = || Link {
        moves: "a1".into(),
        black: "h8i8".into(),
        turn: "black".into(),
        rule: "caro".into(),
        size: "19".into(),
        ..Link::default()
    };
    let mut page = Page::default();
    page.send(Request::Link(link())).unwrap();
    for bad in [
        Link { size: "x".into(), ..link() },
        Link { white: "h8".into(), ..link() },
        Link { moves: "v1".into(), ..link() },
    ] {
        assert!(page.send(Request::Link(bad)).is_err());
    }
    assert_eq!((view(&page).link, view(&page).to_move), (link(), Color::White));
    let foul = view(&opened("g8a1i8a3h7a5h9a7h8"));
    assert_eq!(
        (foul.outcome.unwrap().winner, foul.line[9].evaluation),
        (Some(Color::White), Some(0.0))
    );
}

#[test]
fn a_large_tree_shows_the_line_and_the_choices_at_hand() {
    let tails = |first: char| {
        ('a'..='o')
            .flat_map(move |x| ('a'..='o').map(move |y| format!("(;W[{x}{y}])")))
            .filter(|tail| !tail.contains(&format!("[{first}{first}]")))
            .collect::<String>()
    };
    let sgf: String = "abcd".chars().map(|at| format!("(;B[{at}{at}]{})", tails(at))).collect();
    let mut page = Page::default();
    page.send(Request::File(Chunk::whole("a.sgf", format!("(;GM[4]{sgf})").as_bytes()))).unwrap();
    assert_eq!(rows(&page), ["1.a15", ">1.b14+ 1.c13+ 1.d12+", "2.a14+"]);
}

#[test]
fn saving_replaces_the_stored_game_only_if_that_is_unchanged() {
    let (mut page, shelf, _folder) = shelved::<AnalysisScreen>();
    let game = |moves: &str| Reader::new().read(moves.as_bytes()).unwrap().remove(0);
    let id = shelf.save(Slot::New, &game("h8")).unwrap();
    page.send(Request::Stored { id, node: None }).unwrap();
    play(&mut page, "i9");
    page.send(Request::Save).unwrap();
    assert_eq!(shelf.get(id).unwrap(), game("h8i9"));
    shelf.save(Slot::Id(id), &game("a1")).unwrap();
    page.send(Request::Save).unwrap();
    assert_eq!(
        (shelf.get(id).unwrap(), shelf.ids(&Query::default()).unwrap().len()),
        (game("a1"), 2)
    );
}

#[test]
fn threats_follow_the_rule() {
    let found = |rule, moves| {
        let threats = threats(&Position::from_moves(rule, 15, moves).unwrap());
        threats
            .iter()
            .map(|it| format!("{}{}", it.at, if it.is_five { "!" } else { "" }))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(found(Rule::Renju, "h8a1i8a3j8"), "g8 k8");
    assert_eq!(found(Rule::Freestyle, "h8a1i8a3j8a5l8a7m8"), "k8! a4");
    assert_eq!(found(Rule::Renju, "h8a1i8a3j8a5l8a9m8"), "");
}

#[test]
fn every_defence_is_listed_and_no_other_move() {
    let listed = |moves| {
        let mut page = opened(moves);
        page.send(Request::Defences).unwrap();
        let mut lists = page.run_jobs().into_iter().filter_map(|reply| match reply {
            Reply::Defences { points } => Some(points.map(|points| names(&points))),
            _ => None,
        });
        lists.next_back().unwrap()
    };
    assert_eq!(listed("a1h8a2h10a3j8a4").unwrap(), "a5");
    assert_eq!(listed("h8a1i8a3j8a5k8").unwrap(), "");
}

#[test]
fn every_defence_to_a_proven_win_is_refuted() {
    let puzzle = Puzzle::built_in().iter().find(|puzzle| puzzle.grade == 3).unwrap();
    let attacker = puzzle.position.to_move();
    for choice in 0..4 {
        let mut page = Page::default();
        page.screen.study = super::Study::new((&puzzle.position).into());
        page.send(Request::Explore { attacker }).unwrap();
        while view(&page).outcome.is_none() {
            let Mode::Explore { state, defences, .. } = view(&page).mode else { panic!() };
            if state == Exploring::Proving {
                page.run_jobs();
                continue;
            }
            assert_eq!((state, view(&page).to_move), (Exploring::Ready, !attacker));
            let position = page.screen.study.position();
            let legal = position.points().filter(|&at| position.check(at).is_ok());
            let at = defences.into_iter().chain(legal).nth(choice).unwrap();
            page.send(Request::Play { from: None, moves: vec![Move::Stone(at)] }).unwrap();
        }
        assert_eq!(view(&page).outcome.unwrap().winner, Some(attacker));
    }
}

#[test]
fn a_missed_win_becomes_an_exercise_that_takes_any_winning_move() {
    let mut page = Page::default();
    let link = Link {
        black: "h8i8j8k8".into(),
        white: "a1a2a3a4".into(),
        moves: "o1a5".into(),
        ..Link::default()
    };
    page.send(Request::Link(link)).unwrap();
    page.send(Request::Review).unwrap();
    page.run_jobs();
    assert!(view(&page).line[1].remark.is_some());
    assert!(page.send(Request::Retry { color: Color::White }).is_err());
    for (at, expected) in [
        ("o1", Retrying::Wrong),
        ("c3", Retrying::Wrong),
        ("g8", Retrying::Right),
        ("l8", Retrying::Right),
    ] {
        page.send(Request::Leave).unwrap();
        page.send(Request::Go { node: 0 }).unwrap();
        page.send(Request::Retry { color: Color::Black }).unwrap();
        assert!(view(&page).rows.is_empty() && view(&page).threats.is_empty());
        play(&mut page, at);
        page.run_jobs();
        assert!(matches!(view(&page).mode, Mode::Retry { state, .. } if state == expected), "{at}");
    }
    page.send(Request::NextMistake).unwrap();
    assert_eq!(view(&page).mode, Mode::Free);
}

#[test]
fn the_engine_rates_the_whole_line_and_proves_its_win() {
    let mut page = opened("a1o1a2o15a3o8a4h8");
    page.send(Request::Engine { lines: 1 }).unwrap();
    let is_proof = |reply: &Reply| matches!(reply, Reply::Proven { color: Color::Black, moves } if moves.len() == 1);
    assert!(page.run_jobs().iter().any(is_proof));
    let curve: Option<Vec<f32>> = view(&page).line.iter().map(|step| step.evaluation).collect();
    assert!(curve.unwrap()[8] > 0.99);
}
