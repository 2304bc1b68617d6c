use ludens_gomoku::{Game, Point, Rule, Stamp};
use ludens_gomoku_records::{Format, Loss, NodeId, Note, Reader, Record, Tag, Writer};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{TEXTS, moves, random, random_record, read, write};

fn again(format: Format, records: &[Record]) -> (Vec<Record>, Vec<Loss>) {
    let written = write(format, records);
    let name = format!("file.{}", format.extension());
    (Reader::new().with_file_name(&name).read(&written.bytes).unwrap(), written.losses)
}

#[test]
fn the_full_formats_lose_nothing() {
    let mut random = random(1);
    for size in (5..=22).cycle().take(200) {
        let records = [(); 2].map(|()| random_record(&mut random, size, true));
        for format in [Format::Sgf, Format::Json, Format::Protobuf] {
            assert_eq!(again(format, &records), (records.to_vec(), vec![]), "{format}");
        }
    }
}

#[test]
fn every_format_keeps_plain_moves_and_is_known_by_its_content() {
    let mut random = random(2);
    for &format in Format::ALL.iter().cycle().take(900) {
        let record = random_record(&mut random, 15, false);
        let written = write(format, std::slice::from_ref(&record));
        let mut back = read(&written.bytes);
        back.set_tag(Tag::Number, "");
        assert_eq!((back, written.losses), (record, vec![]), "{format}");
    }
}

#[test]
fn renlib_keeps_variations_comments_labels_and_bookmarks() {
    let mut random = random(3);
    for _ in 0..200 {
        let mut record = random_record(&mut random, 15, false);
        for _ in 0..30 {
            let node = *record.nodes().collect::<Vec<_>>().choose(&mut random).unwrap();
            let at = Point::new(random.random_range(0..15), random.random_range(0..15)).unwrap();
            let text = *TEXTS.choose(&mut random).unwrap();
            let notes = [
                Note::Comment(text.into()),
                Note::Label(at, text.into()),
                Note::Bookmark,
                Note::Start,
            ];
            record.add_note(node, notes.choose(&mut random).unwrap().clone()).unwrap();
            if random.random_bool(0.5) {
                let _ = record.play(node, at);
            }
        }
        assert_eq!(again(Format::RenLib, &[record.clone()]), (vec![record], vec![]));
    }
}

#[test]
fn names_stay_names() {
    for (text, format) in TEXTS.iter().flat_map(|text| [(text, Format::Psq), (text, Format::Rif)]) {
        let mut record = read("h8i9");
        for tag in [Tag::Black, Tag::White] {
            record.set_tag(tag, text);
        }
        record.set_tag(Tag::Result, "W+");
        if format == Format::Rif {
            for tag in
                [Tag::Event, Tag::Place, Tag::Round, Tag::Opening, Tag::OpeningRule, Tag::Number]
            {
                record.set_tag(tag, text);
            }
            record.set_rule(Rule::Caro);
            record.add_note(NodeId::ROOT, Note::Comment((*text).into())).unwrap();
        }
        assert_eq!(again(format, &[record.clone()]), (vec![record], vec![]), "{format}");
    }
}

#[test]
fn a_conversion_says_what_it_drops() {
    let games = Reader::new()
        .read(
            b"(;RU[renju]PB[A]RE[B+R];B[hh]C[c]TR[aa]LB[bb:x]LMS[5](;W[ig])(;W[gg]))(;B[hh];W[aa])",
        )
        .unwrap();
    let (black, result) = (Loss::Tag(Tag::Black), Loss::Tag(Tag::Result));
    use Loss::{Comments, Labels, Marks, OtherGames, Rule, SeparateGames, Times, Variations};
    let losses = |format| write(format, &games).losses;
    assert_eq!(
        losses(Format::Psq),
        [OtherGames, Variations, Comments, Marks, Labels, Rule, result]
    );
    assert_eq!(losses(Format::RenLib), [SeparateGames, Marks, Times, Rule, black, result]);
    assert_eq!(losses(Format::Rif), [Variations, Comments, Marks, Labels, Times, result]);
    assert_eq!(again(Format::RenLib, &games).0[0].nodes().count(), 5);
}

#[test]
fn set_up_stones_become_moves_where_they_can() {
    let puzzle = read("(;AB[hh][ih][jh]AW[aa]PL[W];W[bb])");
    for format in [Format::Moves, Format::RenLib, Format::BinaryPos, Format::Rif] {
        let (back, losses) = again(format, std::slice::from_ref(&puzzle));
        assert_eq!((moves(&back[0]).as_str(), losses), ("h8a15i8--j8b14", vec![Loss::SetUp]));
    }
    let refusal = |format, sgf: &str| Writer::new(format).push(&read(sgf)).unwrap_err().to_string();
    assert!(refusal(Format::Psq, "(;AB[hh][ih])").contains("can't hold a pass"));
    assert!(refusal(Format::RenLib, "(;B[hh];AE[hh])").contains("off h8"));
    assert!(refusal(Format::RenLib, "(;SZ[20];B[hh])").contains("not 20x20"));
}

/// Sixty moves of up to two minutes each, with their times and evaluations.
fn long_game() -> Game {
    let (mut random, mut now) = (random(4), 1_800_000_000_000);
    let mut game = Game::new(Rule::Freestyle, 15).unwrap();
    while game.turns().len() < 60 {
        let at = Point::new(random.random_range(0..15), random.random_range(0..15)).unwrap();
        let thinking = random.random_range(0..[120_000, 3000][game.turns().len() % 2]);
        let stamp = Stamp::new(now + thinking, thinking).with_evaluation(random.random());
        now += game.play(at, stamp).map_or(0, |()| thinking);
    }
    game
}

#[test]
fn sixty_stamped_moves_fit_in_500_bytes() {
    let record = read(long_game().to_json());
    assert_eq!(record.notes(record.end()).len(), 3);
    let bytes = write(Format::Protobuf, std::slice::from_ref(&record)).bytes;
    assert!(bytes.len() <= 500, "{} bytes", bytes.len());
    assert_eq!(read(bytes), record);
}

#[cfg(feature = "zstd")]
#[test]
fn snapshots_give_the_position_that_the_moves_do() {
    use ludens_gomoku_records::{Packer, Stored};
    let (mut random, mut packer) = (random(5), Packer::default());
    let records = (5..=22).map(|size| random_record(&mut random, size, size % 2 == 0));
    for record in records.chain([Record::from(&long_game())]) {
        let stored = Stored::open(&packer.pack(&record)).unwrap();
        assert_eq!(stored.record(), &record);
        for (count, node) in
            record.line(NodeId::ROOT).enumerate().chain([(usize::MAX, record.end())])
        {
            let [quick, slow] = [stored.position_after(count), record.position(node)];
            assert_eq!(format!("{quick:?}"), format!("{slow:?}"));
        }
    }
}

#[test]
fn the_frozen_files_open() {
    let expected = read(include_bytes!("../fixtures/study.sgf"));
    assert_eq!(read(include_bytes!("../fixtures/study-v1.json")), expected);
    assert_eq!(read(include_bytes!("../fixtures/study-v1.pb")), expected);
}

/// A reader that knows only the schema finds no unknown field, and the values where they belong.
#[test]
fn the_schema_describes_the_files() {
    use protox::prost_reflect::{DescriptorPool, DynamicMessage};
    let files = protox::compile(["records.proto"], ["proto"]).unwrap();
    let pool = DescriptorPool::from_file_descriptor_set(files).unwrap();
    let text = |name: &str, bytes: &[u8]| {
        let message =
            DynamicMessage::decode(pool.get_message_by_name(name).unwrap(), bytes).unwrap();
        let text = format!("{message:?}");
        assert!(!text.contains("Unknown"), "{text}");
        message
    };
    let study = read(include_bytes!("../fixtures/study.sgf"));
    let file =
        text("ludens.gomoku.File", &write(Format::Protobuf, std::slice::from_ref(&study)).bytes);
    let games = file.get_field_by_name("games").unwrap();
    let game = games.as_list().unwrap()[0].as_message().unwrap();
    let list = |name| game.get_field_by_name(name).unwrap().as_list().unwrap().to_vec();
    let numbers = |name| -> Vec<u64> {
        list(name).iter().map(|n| n.as_u64().or(n.as_u32().map(u64::from)).unwrap()).collect()
    };
    assert_eq!(numbers("moves"), [512 + 2 + 112, 2 + 128, 1, 2 + 127, 0]);
    assert_eq!(numbers("branches"), [4, 1]);
    assert_eq!(numbers("thinking"), [0, 1501]);
    assert_eq!(numbers("played_at"), [0, 2 * (1_800_000_000_000 - 1500) + 1]);
    assert_eq!(numbers("evaluations"), [0, 5401]);
    let kinds = pool.get_enum_by_name("ludens.gomoku.Note.Kind").unwrap();
    let kind = |note: &protox::prost_reflect::Value| {
        let number = note.as_message().unwrap().get_field_by_name("kind").unwrap();
        kinds.get_value(number.as_enum_number().unwrap()).unwrap().name().to_owned()
    };
    assert_eq!(
        list("notes").iter().map(kind).collect::<Vec<_>>().join(" "),
        "BLACK WHITE WHITE_TO_MOVE COMMENT PROPERTY CIRCLE SQUARE TRIANGLE CROSS LABEL BOOKMARK START EMPTY BLACK_TO_MOVE"
    );
    #[cfg(feature = "zstd")]
    {
        let packed = ludens_gomoku_records::Packer::default().pack(&Record::from(&long_game()));
        let stored = text("ludens.gomoku.Stored", &zstd::decode_all(&*packed).unwrap());
        assert_eq!(stored.get_field_by_name("snapshots").unwrap().as_list().unwrap().len(), 6);
    }
}
