//! Times opening a large RenLib tree, importing many games, and searching them.
//!
//! `cargo run --release -p ludens-gomoku-library --features sqlite --example library_bench`

use std::error::Error;
use std::time::{Duration, Instant};

use ludens_gomoku::Point;
use ludens_gomoku_library::{Import, Library, Outcome, Query};
use ludens_gomoku_records::{Format, NodeId, Reader, Record, Tag, Writer};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const GAMES: usize = 100_000;
const TREE_LEVELS: u8 = 6;

/// A tree with ten moves from each node, and a label on every move as solved openings have.
fn write_tree(bytes: &mut Vec<u8>, level: u8) {
    for column in 1..=10 {
        let sibling = if column < 10 { 0x80 } else { 0 };
        let leaf = if level + 1 == TREE_LEVELS { 0x40 } else { 0 };
        bytes.extend([16 * level + column, sibling | leaf | 1, 0, 1, b'a', 0]);
        if leaf == 0 {
            write_tree(bytes, level + 1);
        }
    }
}

/// 20 to 80 moves from the centre, each near the one before.
fn random_game(random: &mut Random) -> Result<Record, Box<dyn Error>> {
    let (mut record, mut last): (_, Point) = (Record::new(15)?, "h8".parse()?);
    let mut node = record.play(NodeId::ROOT, last)?;
    for _ in 1..random.random_range(20..=80) {
        (node, last) = (1..)
            .find_map(|tries: u32| {
                let reach = (1 + tries / 8).min(14) as i8;
                let at = last.offset(
                    random.random_range(-reach..=reach),
                    random.random_range(-reach..=reach),
                )?;
                Some((record.play(node, at).ok()?, at))
            })
            .ok_or("the board is full")?;
    }
    for tag in [Tag::Black, Tag::White] {
        record.set_tag(tag, &format!("Player {:04}", random.random_range(0..5000)));
    }
    record.set_tag(Tag::Date, &format!("{}-06-01", random.random_range(1990..2026)));
    record.set_tag(Tag::Result, ["B+R", "W+R", "0"][random.random_range(0..3)]);
    Ok(record)
}

/// The time on the clock, and the time that this thread has had a core, where Linux tells.
struct Stopwatch(Instant, Duration);

impl Stopwatch {
    fn start() -> Self {
        // The figure is brought up to date when the thread next sleeps.
        std::thread::sleep(Duration::from_micros(1));
        let figures = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
        let nanoseconds = figures.split(' ').next().and_then(|first| first.parse().ok());
        Self(Instant::now(), Duration::from_nanos(nanoseconds.unwrap_or(0)))
    }

    fn elapsed(&self) -> String {
        format!("{:.1?} ({:.1?} of CPU)", self.0.elapsed(), Self::start().1 - self.1)
    }
}

/// The most memory that this process has had, where Linux tells.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim().into()
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut bytes = [b"\xffRenLib\xff\x03\x04", &[0xff; 10][..]].concat();
    write_tree(&mut bytes, 0);
    let start = Stopwatch::start();
    let nodes = Reader::new().read(&bytes)?[0].nodes().count();
    println!("open {nodes} RenLib nodes: {}, peak memory {}", start.elapsed(), peak_memory());

    let (mut random, mut sgf) = (Random::seed_from_u64(1), Writer::new(Format::Sgf));
    for _ in 0..GAMES {
        sgf.push(&random_game(&mut random)?)?;
    }
    let (sgf, folder) = (sgf.finish().bytes, tempfile::tempdir()?);
    let (start, path) = (Stopwatch::start(), folder.path().join(Library::FILE_NAME));
    let shelf = Library::open(&path)?.shelf(Library::LOCAL_OWNER);
    let mut import = Import::new(&*shelf);
    Reader::new().read_each(&sgf, |game| import.push("", game.expect("valid")).expect("writable"));
    import.flush()?;
    let added = import.done().added;
    drop(shelf);
    let megabytes = path.metadata()?.len() >> 20;
    println!("import {added} SGF games: {}, into {megabytes} MB", start.elapsed());

    let game = random_game(&mut Random::seed_from_u64(1))?;
    let all = Query { limit: 24, ..Query::default() };
    let after = |moves| Query {
        position: game.line(NodeId::ROOT).nth(moves).map(|node| game.position(node)),
        ..all.clone()
    };
    for (name, query) in [
        ("position after 1 move", after(1)),
        ("position after 3 moves", after(3)),
        ("position after 20 moves", after(20)),
        ("position after 1 move, and result", Query { outcome: Some(Outcome::Draw), ..after(1) }),
        ("player", Query { player: "0123".into(), ..all.clone() }),
        ("date", Query { since: Some("2020".parse()?), ..all.clone() }),
    ] {
        // A fresh connection has nothing in its own cache.
        let shelf = Library::open(&path)?.shelf(Library::LOCAL_OWNER);
        let start = Stopwatch::start();
        let total = shelf.search(&query)?.total;
        println!("search by {name}: {}, {total} found", start.elapsed());
    }
    Ok(())
}
