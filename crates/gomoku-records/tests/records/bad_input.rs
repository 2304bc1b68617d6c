use ludens_gomoku_records::{ErrorKind, Format, MAX_BYTES, Reader};

use crate::formats::{RIF, lib};
use crate::support::{moves, read, write};

/// Each game's moves or error.
fn outcomes(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    let mut found = Vec::new();
    Reader::new().with_file_name(name).read_each(bytes.as_ref(), |game| {
        found.push(game.map_or_else(|error| error.to_string(), |record| moves(&record)));
    });
    found
}

#[test]
fn a_fault_has_a_place_and_a_cause() {
    let newer = br#"{"format":"ludens-gomoku-records","version":2,"games":7}"#;
    let cases: &[(&str, &[u8], &str)] = &[
        ("a.sgf", b"", "the file is empty"),
        ("a.sgf", b"hello", "the file holds no game"),
        ("a.sgf", b"(;B[hh]\n;W[h", "game 1, line 2: the file is cut short before a value's \"]\""),
        ("a.sgf", b"(;B[hh]\n;W[hz])", "game 1, line 2: \"hz\" is not a point of the 15x15 board"),
        (
            "a.sgf",
            b"(;B[hh](;W[aa])(;W[hh]))",
            "game 1, line 1: move 2 of a variation: h8 is occupied",
        ),
        ("a.sgf", b"(;SZ[99])", "game 1, line 1: a board is 5 to 22 points wide, not 99"),
        ("a.sgf", b"(;GM[3])", "game 1, line 1: GM is \"3\", and gomoku's is 4"),
        (
            "a.lib",
            b"(;B[hh])",
            "byte 0: the name says RenLib, but the content is SGF; rename it to .sgf",
        ),
        ("a.lib", &lib(b"\x78\x00\x70\x40"), "byte 22: 0x70 is not a point of the board"),
        ("a.lib", &lib(b"\x78\xc0"), "byte 22: the file is cut short in a move"),
        ("a.lib", &lib(b"\x78\x48ab"), "byte 20: the file is cut short in a text"),
        ("a.psq", b"Piskvorky 20x15, 1:1, 0", "line 1: a board of 20x15 is not supported"),
        ("a.psq", b"Piskvorky 15x15, 1:1, 0\n8,8,0\n8,8,0\n", "line 3: h8 is occupied"),
        (
            "a.psq",
            b"Piskvorky 15x15, 1:1, 0\n8,8,0\n9,1",
            "line 3: the file is cut short in a move",
        ),
        ("a.sav", b"15\n15\n2\n7 7\n", "line 4: the file is cut short before move 2 of 2"),
        ("a.pos", b"\x05\x70\x71", "byte 3: the file is cut short after 2 of its 5 moves"),
        ("a.json", newer, "format version 2 needs a newer Ludens"),
        ("a.pb", b"\x0a\x0dludens-gomoku\x10\x02", "format version 2 needs a newer Ludens"),
    ];
    for (name, bytes, message) in cases {
        assert_eq!(outcomes(name, bytes), [*message]);
    }
}

#[test]
fn one_bad_game_does_not_stop_the_others() {
    for bad in
        ["(;GM[4];B[zz])", "(;GM[4];B[hh]", "(;GM[4];B[h", "(;GM[4];B[hh]?)", "(;CA[klingon])"]
    {
        let found = outcomes("", format!("(;GM[4];B[aa])\n{bad}\n(;GM[4];B[bb])"));
        assert!(found[1].starts_with("game 2, line "), "{found:?}");
        assert_eq!((found.len(), &*found[0], &*found[2]), (3, "a15", "b14"));
    }
    assert_eq!(
        outcomes("", "h8\nh8h8\n\ni9"),
        ["h8", "game 2, line 2: move 2: h8 is occupied", "i9"]
    );
    let rif = "<database>\n<game><move>z1</move></game>\n<game><move>h8</move></game>\n<game>";
    assert_eq!(
        outcomes("", rif)[1..],
        ["h8", "line 4: the file is cut short inside the element \"game\""]
    );
    let json = "{\"format\":\"ludens-gomoku-records\",\"version\":1,\"games\":[
        {\"size\":15,\"nodes\":[{},{\"parent\":1}]},{\"size\":15,\"nodes\":[{},{\"black\":\"h8\"}]}]}";
    assert_eq!(outcomes("", json), ["game 1, line 2: node 1 comes before its parent", "h8"]);
}

#[test]
fn a_file_cut_anywhere_is_noticed() {
    let games = [read("(;PB[x];B[hh]C[note](;W[ig];B[aa])(;W[gg]))")];
    let formats = [Format::Sgf, Format::Json, Format::Protobuf, Format::Rif, Format::BinaryPos];
    for format in formats {
        let whole = write(format, &games).bytes;
        let end = if format.is_text() { whole.trim_ascii_end().len() } else { whole.len() };
        for length in 0..end {
            let cut = Reader::new().with_format(format).read(&whole[..length]);
            assert!(cut.is_err(), "{format} at {length}");
        }
    }
}

#[test]
fn deep_and_huge_files_are_refused() {
    let json = format!(
        r#"{{"format":"ludens-gomoku-records","version":1,"games":[{}"#,
        "[".repeat(100_000)
    );
    assert!(Reader::new().read(json.as_bytes()).is_err());
    for file in [
        "(;".repeat(100_000).into_bytes(),
        format!("(;{})", ";B[];W[]".repeat(1000)).into_bytes(),
        format!("(;AB{})", "[aa:oo]".repeat(20_000)).into_bytes(),
        RIF.replace("<games>", &"<a>".repeat(100_000)).into_bytes(),
        lib(&[0; 100_000]),
        "h8".repeat(100_000).into_bytes(),
        vec![0; MAX_BYTES + 1],
    ] {
        let reader = Reader::new().with_format(file.starts_with(b"h8").then_some(Format::Moves));
        assert_eq!(reader.read(&file).unwrap_err().kind(), ErrorKind::TooLarge);
    }
    assert_eq!(outcomes("a.pos", "h8\n".to_owned() + &"x\n".repeat(50_000)).len(), 10_002);
}
