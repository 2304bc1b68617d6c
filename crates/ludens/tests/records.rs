//! `ludens gomoku convert` and `library`, and records as positions, run as a user runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

const GAMES: &str =
    "(;GM[4]PB[Ada]DT[2020-05-06]RE[B+R];B[gh];W[aa];B[ih];W[ac];B[hg];W[ae];B[hi];W[ag])
(;GM[4];B[zz])
(;GM[4]PW[Émile]DT[2021-01-01]RE[0];B[hh]C[why](;W[ig])(;W[hg]))";

/// The exit status, standard output and standard error.
fn gomoku(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ludens"));
    let output =
        command.arg("gomoku").args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let [text, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), text, errors)
}

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.sgf"), GAMES).unwrap();
    folder
}

#[test]
fn convert_keeps_the_good_games_and_says_what_it_drops() {
    let folder = folder();
    let (status, text, errors) = gomoku(folder.path(), "convert games.sgf --to pos");
    assert_eq!((status, text.as_str()), (2, "g8a15i8a13h9a11h7a9\nh8i9\n"));
    assert!(
        errors.starts_with("error: games.sgf: game 2, line 2: \"zz\" is not a point"),
        "{errors}"
    );
    assert!(errors.contains("note: pos drops variations, comments, black's name"), "{errors}");

    gomoku(folder.path(), "convert games.sgf --output games.pb");
    assert_eq!(gomoku(folder.path(), "convert games.pb --to pos").1, text);
    fs::create_dir(folder.path().join("each")).unwrap();
    gomoku(folder.path(), "convert games.pb --to binary-pos --output each");
    assert_eq!(gomoku(folder.path(), "convert each --to pos"), (0, text, String::new()));
}

#[test]
fn a_failed_conversion_leaves_files_alone() {
    let folder = folder();
    for arguments in ["convert games.sgf -o games.sgf", "convert missing.sgf -o games.sgf"] {
        assert_eq!(gomoku(folder.path(), arguments).0, 2);
        assert_eq!(fs::read_to_string(folder.path().join("games.sgf")).unwrap(), GAMES);
    }
}

#[test]
fn each_game_of_a_record_is_a_position() {
    let folder = folder();
    let (status, text, _) = gomoku(folder.path(), "forbidden games.sgf --json");
    let lines: Vec<_> = text.lines().collect();
    assert_eq!((status, lines.len()), (2, 3));
    assert!(lines[0].contains(r#""point":"h8","reason":"double-three""#), "{text}");
    assert!(lines[1].starts_with(r#"{"error":"games.sgf: game 2"#));
    assert!(!gomoku(folder.path(), "forbidden games.sgf --after 6 --json").1.contains("h8"));
}

#[test]
fn the_library_imports_searches_exports_and_deletes() {
    let folder = folder();
    let library = |arguments| gomoku(folder.path(), &format!("library {arguments} --data data"));
    let (status, text, _) = library("import games.sgf games.sgf --json");
    assert_eq!((status, text.lines().last()), (2, Some(r#"{"added":2,"duplicates":2,"bad":2}"#)));
    for filter in ["--player émile", "--since 2020-06", "--result draw", "--position h8g8"] {
        let (_, text, _) =
            gomoku(folder.path(), &format!("library --data data search --json {filter}"));
        assert!(text.starts_with(r#"{"id":2,"#) && text.lines().count() == 1, "{filter}: {text}");
    }
    assert_eq!(library("export --to sgf").1, gomoku(folder.path(), "convert games.sgf --to sgf").1);
    assert_eq!((library("delete 1").0, library("delete 1").0), (0, 2));
    assert_eq!(library("export --to pos").1, "h8i9\n");
}
