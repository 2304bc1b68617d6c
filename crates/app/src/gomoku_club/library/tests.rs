use std::sync::Arc;

use ludens_gomoku::{Color, Game, Move, Rule, Stamp};
use ludens_gomoku_library::{Library, Query, Shelf};
use ludens_gomoku_records::{Reader, Tag};

use super::LibraryScreen;
use super::messages::{Filter, Reply, Request};
use crate::gomoku_club::keep::keep;
use crate::gomoku_club::upload::Chunk;
use crate::harness::Harness;
use crate::{Screen, Storage};

/// A screen with an empty library, which lasts as long as the folder.
pub fn shelved<S: Screen>() -> (Harness<S>, Arc<dyn Shelf>, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Library::open(&folder.path().join("library")).unwrap().shelf("me");
    let mut harness = Harness::default();
    harness.storage = Storage::new(Arc::clone(&shelf));
    (harness, shelf, folder)
}

fn last_reply(page: &mut Harness<LibraryScreen>, request: Request) -> Reply {
    let at_once = page.send(request).unwrap();
    at_once.into_iter().chain(page.run_jobs()).last().unwrap()
}

#[test]
fn a_file_in_pieces_is_imported_searched_and_exported() {
    let (mut page, _, _folder) = shelved();
    let (first, rest) = (&b"(;PB[Ada];B[hh])\n(;B[z"[..], &b"z])(;SZ[19];B[aa])"[..]);
    let piece = |bytes, offset| Chunk {
        size: first.len() + rest.len(),
        offset,
        ..Chunk::whole("a.sgf", bytes)
    };
    assert!(page.send(Request::Import(piece(first, 0))).unwrap().is_empty());
    assert!(page.send(Request::Import(piece(rest, 3))).unwrap_err().contains("went missing"));
    let Reply::Imported(report) = last_reply(&mut page, Request::Import(piece(rest, first.len())))
    else {
        panic!()
    };
    assert_eq!((report.added, report.bad), (2, 1));
    assert!(report.problems[0].starts_with("game 2, line 2"));

    let filter = Filter { player: "ada".into(), ..Filter::default() };
    let Reply::Found { total, page: shown, games, .. } =
        last_reply(&mut page, Request::Search { filter, page: 9 })
    else {
        panic!()
    };
    assert_eq!((total, shown, games[0].stones.len()), (1, 0, 1));

    let export = Request::Export { filter: Filter::default(), format: "rif".into() };
    assert!(matches!(last_reply(&mut page, export), Reply::Exported { games: 1, skipped: 1, .. }));
    assert_eq!(Reader::new().read(&page.frames[0]).unwrap()[0].tag(Tag::Black), Some("Ada"));
}

#[test]
fn a_visitor_without_a_shelf_is_told_so() {
    let reply = last_reply(&mut Harness::default(), Request::Delete { id: 1 });
    assert!(matches!(reply, Reply::Unavailable { .. }));
}

#[test]
fn a_game_in_play_is_one_record_that_keeps_what_was_taken_back() {
    let (_, shelf, _folder) = shelved::<LibraryScreen>();
    let mut game = Game::new(Rule::Standard, 15).unwrap();
    for step in ["h8", "i9", "undo", "h9", "resign"] {
        match step {
            "undo" => game.undo(),
            "resign" => game.resign(Color::Black),
            at => game.play(at.parse::<Move>().unwrap(), Stamp::new(86_400_000, 0)),
        }
        .unwrap();
        keep(&*shelf, &game, ["Me".into(), "You".into()]).unwrap();
    }
    let expected = "(;RU[standard]PB[Me]PW[You]RE[W+R]DT[1970-01-02];B[hh]*(;W[hg]*)(;W[ig]*))";
    let expected = Reader::new().read(expected.replace('*', "LAT[86400000]LMS[0]").as_bytes());
    let ids = shelf.ids(&Query::default()).unwrap();
    assert_eq!(ids.iter().map(|&id| shelf.get(id).unwrap()).collect::<Vec<_>>(), expected.unwrap());
}
