//! Each reader against files typed from the formats' descriptions.

use ludens_gomoku::{Color, Rule};
use ludens_gomoku_records::{Format, NodeId, Note, Reader, Tag, Warning, Winner, Writer};

use crate::support::{moves, point, read, write};

pub const RIF: &str = r#"<?xml version="1.0"?>
<database><!-- &copy; -->
<games><game id="7" tournament="1" round="F2" rule="2" black="1" white="2" bresult="0.5" opening="21" alt="i8" swap="R">
<move>a1 b3
o14</move><info>a &lt;note&gt; &#233;</info></game></games>
<rules><rule id="2" name="Gomoku - Swap 2" category="2">text</rule></rules>
<openings><opening id="21" abbr="d1" name="x"/></openings><cities><city id="3" name="Tallinn"/></cities>
<players><player id="1" name="Ann" surname="O&apos;Hara"/><player id="2" surname="Solo"/></players>
<tournaments><tournament id="1" name="Cup" city="3" year="2005" start="2005-08-01"/></tournaments>
</database>"#;

pub fn lib(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x00", &[0xff; 10][..], nodes].concat()
}

#[test]
fn every_format_has_its_own_coordinates() {
    let files: [(Format, Vec<u8>); 7] = [
        (Format::Sgf, b"(;GM[4]SZ[15];B[ao];W[bm];B[ob])".into()),
        (Format::Psq, b"Piskvorky 15x15, 11:11, 0\n1,15,0\n2,13,0\n15,2,0\n-1\n".into()),
        (Format::Sav, b"15\n15\n3\n14 0\n12 1\n1 14\n".into()),
        (Format::Moves, b"a1b3o14".into()),
        (Format::BinaryPos, [3, 14, 15 + 12, 14 * 15 + 1].into()),
        (Format::RenLib, lib(b"\xe1\x00\xc2\x00\x1f\x40")),
        (Format::Rif, RIF.into()),
    ];
    for (format, bytes) in files {
        assert_eq!(
            (Format::of_content(&bytes), moves(&read(&bytes)).as_str()),
            (Some(format), "a1b3o14")
        );
        if format.is_text() {
            let text = String::from_utf8(bytes.clone()).unwrap();
            let windows = format!("\u{feff}\r\n{}\r\n\r\n", text.replace('\n', " \r\n"));
            let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for typed in [windows.into_bytes(), wide, text.replace('\n', "\r").into_bytes()] {
                assert_eq!(read(typed), read(&bytes), "{format}");
            }
        }
    }
}

#[test]
fn renjunet_games_cite_their_tables() {
    let game = read(RIF);
    let tags: Vec<&str> = game.tags().map(|(_, value)| value).collect();
    let expected = "Ann O'Hara|Solo|0|2005-08-01|Cup|F2|Tallinn|Gomoku - Swap 2|d1|i8|R|7";
    assert_eq!(tags.join("|"), expected);
    assert_eq!((game.rule(), game.comment(NodeId::ROOT)), (Rule::Standard, "a <note> é"));
}

#[test]
fn piskvork_has_times_names_and_a_result() {
    let game = read("Piskvorky 20x20, 7:7, 0\r\n10,10,456\r\na.exe\r\nb.zip\r\n-1\r\n2,Fast\r\n");
    assert_eq!((game.size(), game.notes(game.end())), (20, &[Note::ThinkingMs(456)][..]));
    assert_eq!((game.tag(Tag::White), game.winner()), (Some("b.zip"), Some(Winner::White)));
}

#[test]
fn sgf_is_read_as_programs_write_it() {
    let tidy = read("(;GM[4]SZ[15]AB[aa][ab][ba][bb]C[one two\nthree];B[hh];W[];B[ig]C[x])");
    for loose in [
        "mail header\n(;GM[1]AB[aa:bb]C[one \\\r\ntwo\r\nthree]B[hh]W[tt]B[ig]C[x]) bye",
        "( ; gm[5] AddBlack[aa] [ab][ba][bb] c[one two\nthree] ; b[HH] ;; W[] (; C[x] B[ig] ; ) )",
    ] {
        assert_eq!(read(loose), tidy);
    }
    assert_eq!(read("(;C[\u{1b}x])").comment(NodeId::ROOT), " x");
    assert_eq!(moves(&read("(;SZ[20];B[tt])")), "t1");
    assert_eq!(
        read("(;AB[ss]SZ[19:19])").position(NodeId::ROOT).stone(point("s1")),
        Some(Color::Black)
    );
}

#[test]
fn rules_results_and_dates_are_understood() {
    let root = |property: &str| read(format!("(;{property})"));
    for (text, rule) in [
        ("0", Rule::Freestyle),
        ("1", Rule::Standard),
        ("4", Rule::Renju),
        ("Caro", Rule::Caro),
        ("Taraguchi-10", Rule::Renju),
    ] {
        assert_eq!(root(&format!("RU[{text}]")).stated_rule(), Some(rule));
    }
    assert_eq!(root("RU[Japanese]").stated_rule(), None);
    let winners = ["B+1", "w+Resign", "Draw", "0-1", "Void"]
        .map(|text| root(&format!("RE[{text}]")).winner());
    assert_eq!(
        winners,
        [Some(Winner::Black), Some(Winner::White), Some(Winner::Draw), Some(Winner::White), None]
    );
    assert_eq!(read("h8a1i8a2j8a3k8a4l8").winner(), Some(Winner::Black));
    for (text, day) in [
        ("2026.12.25 11:07:53", "2026-12-25"),
        ("2024年4月5日", "2024-04-05"),
        ("20240405", "2024-04-05"),
        ("01/02/2024", "2024"),
        ("31.01.2024", "2024-01-31"),
        ("1/31/2024", "2024-01-31"),
        ("3 Feb 2024", "2024-02-03"),
        ("1999-13", "1999"),
    ] {
        assert_eq!(root(&format!("DT[{text}]")).day().unwrap(), day);
    }
}

#[test]
fn each_sgf_game_has_its_own_encoding() {
    // In Shift JIS, 表 ends in the byte of `\`, and 評 in that of `]`.
    let file = [
        &b"(;PB[\x95\x5c]CA[Shift_JIS]C[\x95\x5d\x95\x5d])\n"[..],
        "(;PB[表])".as_bytes(),
        b"(;CA[gb2312]PB[\xcc\xec\xd4];B[hh])",
    ];
    let mut games = Vec::new();
    let warnings = Reader::new().read_each(&file.concat(), |game| games.push(game.unwrap()));
    let names: Vec<_> = games.iter().map(|game| game.tag(Tag::Black).unwrap()).collect();
    assert_eq!((names, games[0].comment(NodeId::ROOT)), (vec!["表", "表", "天\u{fffd}"], "評評"));
    assert_eq!((moves(&games[2]).as_str(), warnings), ("h8", vec![Warning::Garbled("GBK")]));
}

#[test]
fn a_chosen_encoding_overrides_the_file() {
    let reader = Reader::new().with_encoding("GBK").unwrap();
    for file in [b"(;CA[UTF-8]C[\xcc\xec])".to_vec(), lib(b"\x00\x48\xcc\xec\0\0")] {
        assert_eq!(reader.read(&file).unwrap()[0].comment(NodeId::ROOT), "天");
    }
    let mut writer = Writer::new(Format::RenLib).with_encoding("gbk").unwrap();
    writer.push(&read("(;C[天])")).unwrap();
    assert!(writer.finish().bytes.ends_with(b"\x00\x48\xcc\xec\0\0"));
}

#[test]
fn renlib_text_sits_on_the_move_that_it_labels() {
    let nodes = b"\x00\x00\x78\x1cT\x08a\r\nb\0\0\x69\xc1\x00\x01A\0\x00\x00\x68\x40";
    let sgf = "(;;B[hh]C[T\na\nb]LB[ig:A]HO[1]LSTART[](;W[ig])(;W[];B[hg]))";
    assert_eq!(read(lib(nodes)), read(sgf));
    assert_eq!(write(Format::RenLib, &[read(sgf)]).bytes[20..], nodes[..]);
}
