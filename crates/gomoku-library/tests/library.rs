//! The library in a temporary folder.

use std::fs;
use std::sync::Arc;

use ludens_gomoku::{Color, Point, Position, Rule};
use ludens_gomoku_library::{Error, Import, Imported, Library, Outcome, Query, Quota, Shelf, Slot};
use ludens_gomoku_records::{NodeId, Reader, Record};
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

const GAMES: &str = "(;PB[Émile Roux]PW[Ada]DT[2018-04-15]RE[B+R];B[hh];W[ig];B[gi])
(;PB[O'Hara 100%]PW[émile]DT[2019]RE[0];B[hh](;W[hg])(;W[gi];B[aa]))
(;SZ[19];B[hl];W[ik])";

fn games(text: &str) -> Vec<Record> {
    Reader::new().read(text.as_bytes()).unwrap()
}

fn library() -> (TempDir, Library, Arc<dyn Shelf>) {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open(&folder.path().join("library")).unwrap();
    let shelf = library.shelf("me");
    assert_eq!(shelf.add(&games(GAMES)), Ok(3));
    (folder, library, shelf)
}

fn found(shelf: &dyn Shelf, query: Query) -> Vec<i64> {
    let page = shelf.search(&Query { limit: 1000, ..query.clone() }).unwrap();
    let ids: Vec<_> = page.entries.iter().rev().map(|entry| entry.id).collect();
    assert_eq!((page.total, &ids), (ids.len(), &shelf.ids(&query).unwrap()));
    ids
}

fn at(moves: &str) -> Query {
    Query {
        position: Some(Position::from_moves(Rule::Renju, 15, moves).unwrap()),
        ..Query::default()
    }
}

#[test]
fn games_are_found_by_player_date_result_and_position() {
    let (_folder, _, shelf) = library();
    let by = |player: &str| Query { player: player.into(), ..Query::default() };
    let between = |since: &str, until: &str| Query {
        since: since.parse().ok(),
        until: until.parse().ok(),
        ..Query::default()
    };
    let cases: [(Query, &[i64]); 14] = [
        (by("ÉMILE"), &[1, 2]),
        (by(" roux  émile"), &[1]),
        (by("roux ada"), &[]),
        (by("%"), &[2]),
        (by("' OR 1=1 --"), &[]),
        (between("2018-4-15", "2018-04"), &[1]),
        (between("", "2019"), &[1, 2]),
        (between("2019-05-01", ""), &[2]),
        (Query { outcome: Some(Outcome::Draw), ..Query::default() }, &[2]),
        (at(""), &[1, 2]),
        (at("h8g9"), &[1, 2]),
        (at("g9h8i7"), &[]),
        (at("i7g9h8"), &[1]),
        (Query { outcome: Some(Outcome::Black), ..at("h8") }, &[1]),
    ];
    for (query, expected) in cases {
        assert_eq!(found(&*shelf, query.clone()), expected, "{query:?}");
    }
    let page = shelf.search(&Query { limit: 1, offset: 1, ..Query::default() }).unwrap();
    let entry = &page.entries[0];
    assert_eq!((page.total, entry.id, entry.moves, entry.variation_moves), (3, 2, 2, 2));
}

#[test]
fn a_position_search_agrees_with_comparing_boards() {
    let (_folder, library, _) = library();
    let (shelf, mut random) =
        (library.shelf("other"), rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1));
    let mut records = vec![Record::new(5).unwrap(); 150];
    for record in &mut records {
        for _ in 0..5 {
            let at = Point::new(random.random_range(1..4), random.random_range(1..4)).unwrap();
            let _ = record.play(record.end(), at);
        }
    }
    shelf.add(&records).unwrap();
    let board = |position: &Position, image: u8| -> Vec<Option<Color>> {
        let flip = |at, bit| if image & bit > 0 { 4 - at } else { at };
        let moved = |p: Point| (flip(p.column(), 1), flip(p.row(), 2));
        let turned =
            position.points().map(moved).map(|(x, y)| if image > 3 { (y, x) } else { (x, y) });
        turned.map(|(x, y)| position.stone(Point::new(x, y).unwrap())).collect()
    };
    let stored: Vec<_> = (shelf.ids(&Query::default()).unwrap().into_iter())
        .map(|id| (id, shelf.get(id).unwrap()))
        .map(|(id, game)| {
            (id, game.nodes().map(|node| board(&game.position(node), 0)).collect::<Vec<_>>())
        })
        .collect();
    for (record, depth) in records.iter().zip([2, 3, 9].into_iter().cycle()).take(30) {
        let position = record.position(record.line(NodeId::ROOT).take(depth + 1).last().unwrap());
        let images: Vec<_> = (0..8).map(|image| board(&position, image)).collect();
        let expected =
            stored.iter().filter(|(_, boards)| images.iter().any(|image| boards.contains(image)));
        let query = Query { position: Some(position), ..Query::default() };
        assert_eq!(found(&*shelf, query), expected.map(|(id, _)| *id).collect::<Vec<_>>());
    }
}

#[test]
fn an_owner_can_reach_nobody_elses_games() {
    let (_folder, library, mine) = library();
    let (theirs, game) = (library.shelf("visitor"), games("a1").remove(0));
    let named = mine.save(Slot::Named("now"), &games("h8")[0]).unwrap();
    for _ in 0..2 {
        assert_eq!(found(&*theirs, at("h8")), [0; 0]);
        assert_eq!(theirs.get(1), Err(Error::Missing(1)));
        assert_eq!(theirs.delete(1), Err(Error::Missing(1)));
        assert_eq!(theirs.save(Slot::Id(1), &game), Err(Error::Missing(1)));
        assert_ne!(theirs.save(Slot::Named("now"), &game).unwrap(), named);
    }
    assert_eq!(theirs.add(&games(GAMES)), Ok(3));
    assert_eq!(found(&*mine, Query::default()), [1, 2, 3, named]);
}

#[test]
fn saving_and_deleting_keep_the_index_true() {
    let (_folder, _, shelf) = library();
    let id = shelf.save(Slot::Named("now"), &games("c3d4")[0]).unwrap();
    assert_eq!(shelf.save(Slot::Id(id), &games("c3d5")[0]), Ok(id));
    assert_eq!(shelf.save(Slot::Named("now"), &games("c3d5e5")[0]), Ok(id));
    let counts = || ["c3", "c3d4", "c3d5", "c3d5e5"].map(|moves| found(&*shelf, at(moves)).len());
    assert_eq!(counts(), [1, 0, 1, 1]);
    shelf.delete(id).unwrap();
    assert_eq!((counts(), shelf.load(Slot::Named("now"))), ([0; 4], Ok(None)));
    assert!(shelf.save(Slot::New, &games("c3")[0]).unwrap() > id);
}

#[test]
fn importing_again_adds_only_what_is_new() {
    let (_folder, _, shelf) = library();
    let mut import = Import::new(&*shelf);
    for game in games(GAMES).into_iter().chain(games("a1\na1")) {
        import.push("games.sgf", game).unwrap();
    }
    import.flush().unwrap();
    assert_eq!(import.done(), Imported { added: 1, duplicates: 4 });
    import.push("books/D4.LIB", games("a1").remove(0)).and_then(|()| import.flush()).unwrap();
    assert_eq!(
        shelf.search(&Query { limit: 1, ..Query::default() }).unwrap().entries[0].event,
        "D4.LIB"
    );
}

#[test]
fn a_newer_or_foreign_file_is_refused_and_not_altered() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("library");
    let mut newer = include_bytes!("fixtures/library-v1.sqlite").to_vec();
    // The last byte of SQLite's `user_version`.
    newer[63] = 2;
    let mut foreign = include_bytes!("fixtures/library-v1.sqlite").to_vec();
    foreign[68] = b'X';
    for (bytes, error) in
        [(newer, Error::Version(2)), (foreign, Error::Foreign), (GAMES.into(), Error::Foreign)]
    {
        fs::write(&path, &bytes).unwrap();
        assert_eq!(Library::open(&path).err(), Some(error));
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn the_frozen_library_opens_and_its_keys_still_match() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("library");
    fs::write(&path, include_bytes!("fixtures/library-v1.sqlite")).unwrap();
    let shelf = Library::open(&path).unwrap().shelf(Library::LOCAL_OWNER);
    assert_eq!([1, 2, 3].map(|id| shelf.get(id).unwrap()), games(GAMES)[..]);
    assert_eq!(found(&*shelf, at("h8g9")), [1, 2]);
}

#[test]
fn a_quota_refuses_what_would_pass_it_and_never_a_deletion() {
    let (_folder, library, _) = library();
    let shelf =
        |shelf_mb, file_mb| library.shelf_within("guest", Some(Quota { shelf_mb, file_mb }));
    let many: String = (0..5000).map(|n| format!("(;PB[{n}];B[hh];W[ii])")).collect();
    assert_eq!(shelf(1, 100).add(&games(GAMES)), Ok(3));
    assert_eq!(shelf(1, 100).add(&games(&many)), Err(Error::ShelfFull(1)));
    assert_eq!(shelf(1, 0).save(Slot::New, &games(GAMES)[0]), Err(Error::FileFull));
    let kept = found(&*shelf(0, 0), Query::default());
    assert_eq!((kept.len(), shelf(0, 0).delete(kept[0])), (3, Ok(())));
}

#[test]
fn a_book_counts_toward_its_own_shelf() {
    let (_folder, library, _) = library();
    let shelf = |owner, file_mb| library.shelf_within(owner, Some(Quota { shelf_mb: 1, file_mb }));
    let full = " ".repeat(1 << 20);
    assert_eq!(shelf("guest", 0).keep_book("{}"), Err(Error::FileFull));
    assert_eq!(shelf("guest", 100).keep_book(&full), Ok(()));
    assert_eq!(shelf("guest", 100).keep_book(&format!("{full} ")), Err(Error::ShelfFull(1)));
    assert_eq!(shelf("guest", 100).add(&games(GAMES)), Err(Error::ShelfFull(1)));
    assert!(shelf("guest", 100).book() == Ok(Some(full)));
    assert_eq!(shelf("other", 100).add(&games(GAMES)), Ok(3));
}
