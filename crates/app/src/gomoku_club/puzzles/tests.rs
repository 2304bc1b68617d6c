use super::PuzzlesScreen;
use super::messages::{Reply, Request, State, View};
use crate::gomoku_club::upload::Chunk;
use crate::harness::Harness;

type Page = Harness<PuzzlesScreen>;

const SET: &str = "(;RU[standard]AB[hh][ih][jh]AW[aa][ac][ae]C[Either end];B[gh])
(;B[zz])
(;AB[aa][ab][ac][ad][ae])
(;SZ[5]AB[aa][bc][ce][db][ed]AW[ba][cc][de][eb][ad]PL[B]RU[standard])";

/// The last view, once the jobs that a request leads to are done.
fn after(page: &mut Page, request: Request) -> View {
    let replies = [page.send(request).unwrap(), page.run_jobs(), page.run_jobs()];
    let Some(Reply::View(view)) = replies.into_iter().flatten().last() else { panic!() };
    *view
}

fn play(page: &mut Page, at: &str) -> View {
    after(page, Request::Play { at: at.parse().unwrap() })
}

#[test]
fn a_coachs_set_takes_every_winning_move_and_no_other() {
    let mut page = Page::default();
    let reply =
        page.send(Request::File(Chunk::whole("set.sgf", SET.as_bytes()))).unwrap().remove(0);
    let Reply::Set { puzzles, saved, problems } = reply else { panic!() };
    assert_eq!((puzzles.len(), problems[1].as_str()), (2, "game 3: the game is already over"));
    assert!(
        page.send(Request::File(Chunk::whole("bad.jsonl", b"{\"black\":7}")))
            .unwrap_err()
            .starts_with("line 1")
    );

    let mut page = Page::default();
    page.send(Request::Open { saved }).unwrap();
    for at in ["g8", "k8"] {
        assert_eq!(after(&mut page, Request::Start { index: 0 }).note, "Either end");
        let view = play(&mut page, at);
        assert_eq!((view.state, view.stones.len(), view.is_clean), (State::Right, 8, true));
    }
    assert_eq!(after(&mut page, Request::Start { index: 1 }).state, State::Unsound);

    let race = r#"{"black":["h8","i8","j8"],"white":["c3","c4","c5"]}"#;
    page.send(Request::Open { saved: Some(race.into()) }).unwrap();
    after(&mut page, Request::Start { index: 0 });
    let view = play(&mut page, "o1");
    assert_eq!(
        (view.state, view.stones.len(), view.tried.len(), view.is_clean),
        (State::Wrong, 6, 2, false)
    );
}

#[test]
fn hints_lead_to_the_five_in_a_puzzle_of_each_grade() {
    let mut page = Page::default();
    let Reply::Set { puzzles, .. } = page.send(Request::Open { saved: None }).unwrap().remove(0)
    else {
        panic!()
    };
    let ids: std::collections::HashSet<_> = puzzles.iter().map(|puzzle| &puzzle.id).collect();
    assert!(ids.len() == puzzles.len() && ids.len() >= 200);
    for grade in 1..=4 {
        let index = puzzles.iter().position(|puzzle| puzzle.grade == Some(grade)).unwrap();
        let mut view = after(&mut page, Request::Start { index });
        while view.state != State::Solved {
            let at = after(&mut page, Request::Hint).hint.unwrap();
            view = after(&mut page, Request::Play { at });
            assert!(matches!(view.state, State::Right | State::Solved) && view.moves.len() < 200);
        }
        assert_eq!((view.winning_line.is_empty(), view.is_clean), (false, false));
    }
}
