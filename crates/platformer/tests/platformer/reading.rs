//! Formats, bad input and warnings.

use ludens_platformer::{Format, Level, LevelError, MAX_COLUMNS, MAX_ROWS, Tile, Warning};

use crate::common::{grid, under_sky};

const CLEAN: &str = "--o--\n-M-EF\nXXXXX\n";

#[test]
fn how_a_file_was_saved_changes_nothing() {
    let variants = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{CLEAN}"),
        format!("\n{CLEAN}\n \n\r\n"),
        CLEAN.replace('\n', " \t\n"),
        CLEAN.replacen('\n', "  \n", 1),
        CLEAN.trim_end().to_owned(),
    ];
    for text in variants {
        assert_eq!(text.parse::<Level>().unwrap().to_text(), CLEAN, "{text:?}");
    }
    assert_eq!(grid("..g\ns.b").to_text(), "..G\nS.B\n");
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let error = |text: &str, format| Level::read(text, format).unwrap_err();
    assert_eq!(error(" \n\n", None), LevelError::Empty);
    assert_eq!(
        error("\n---\n---\n--\n", None),
        LevelError::Ragged { line: 4, found: 2, expected: 3 }
    );
    assert_eq!(error("---\n\n---\n", None), LevelError::Ragged { line: 2, found: 0, expected: 3 });
    assert_eq!(error("-M-F\n", None), LevelError::OneRow { line: 1 });
    assert_eq!(error("hello\nwaves\n", None), LevelError::NotALevel { line: 1, symbol: 'h' });
    assert_eq!(error(&"-".repeat(MAX_COLUMNS + 1), None), LevelError::TooLarge { line: 1 });
    assert_eq!(
        error(&"-\n".repeat(MAX_ROWS + 1), None),
        LevelError::TooLarge { line: MAX_ROWS + 1 }
    );
    assert_eq!(error("S.G\n.S.", Some(Format::Grid)), LevelError::Starts { line: 2, found: 2 });
    assert_eq!(error(".....\nS.B.G", None), LevelError::UnnamedGrid { line: 1 });
    assert_eq!(error("S..", Some(Format::Grid)), LevelError::NoGoal { line: 1 });
    assert!(error("[[2,2],\n[0,\"x\"]]", None).to_string().contains("line 2"));
}

#[test]
fn json_holds_one_level_or_many() {
    let one = Level::read("[[2, 10, 5], [0, 1, 4]]", None).unwrap();
    assert_eq!((one.to_text().as_str(), one.format()), ("-oE\nXSQ\n", Format::MarioGan));
    assert_eq!(Level::read("[[2.0, 10.0], [0.0, 1.0]]", None).unwrap().to_text(), "-o\nXS\n");
    for number in ["1.5", "-1"] {
        let error = Level::read(&format!("[[2], [{number}]]"), None).unwrap_err().to_string();
        assert!(error.contains(&format!("row 2 has {number}")), "{error}");
    }
    let many = Level::read_all("[[[2],[0]], [[11],[0]], [[2],[1]]]", None);
    assert_eq!(many.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    // Text may start with a piece of pipe.
    assert_eq!(Level::read("[]-\nXXX", None).unwrap().tile([0, 0]), Tile::Pipe);
}

#[test]
fn unknown_symbols_are_air_with_a_warning() {
    let level: Level = "-zé--\n-M-zF\nXXXXX".parse().unwrap();
    assert_eq!(level.tile([2, 0]), Tile::Air);
    assert_eq!(level.warnings(), [Warning::UnknownSymbols(vec!['z', 'é'])]);
    let path = "-xx-\nXXXX";
    assert_eq!(path.parse::<Level>().unwrap().warnings(), []);
    assert_eq!(Level::read(path, Some(Format::Framework)).unwrap().warnings().len(), 1);
}

#[test]
fn broken_pipes_and_buried_enemies_are_warned_of() {
    let level = under_sky(&["--<>--<---XXX-X--", "M-[]--[]--XgX-k-F", "XXXXXXXXXXXXXXXXX"]);
    let pipes = [[6, 13], [7, 14]].map(Warning::BrokenPipe);
    let enemies = [[11, 14], [14, 14]].map(Warning::EnemyInWall);
    assert_eq!(level.warnings(), [pipes, enemies].concat());
}
