use std::fs;
use std::path::{Path, PathBuf};

use ludens_platformer::{Budget, Buttons, Format, Level, Outcome, Question, World};

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

pub fn corpus() -> PathBuf {
    Path::new(&std::env::var_os("LUDENS_CORPUS").expect("LUDENS_CORPUS is set")).join("platformer")
}

pub fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    files
}

pub fn load(path: &Path) -> Level {
    let format = (path.extension().unwrap() == "grid").then_some(Format::Grid);
    Level::read(&fs::read_to_string(path).unwrap(), format).unwrap()
}

pub fn puzzle(name: &str) -> Level {
    load(&fixtures().join(format!("levels/puzzles/{name}.txt")))
}

pub fn grid(text: &str) -> Level {
    Level::read(text, Some(Format::Grid)).unwrap()
}

/// The rows under enough sky to keep clear of the top row's oddities.
pub fn under_sky(rows: &[&str]) -> Level {
    let sky = format!("{}\n", "-".repeat(rows[0].len()));
    (sky.repeat(16 - rows.len()) + &rows.join("\n")).parse().unwrap()
}

pub fn budget() -> Budget {
    Budget::nodes(1_000_000)
}

pub fn ask(change: impl FnOnce(&mut Question)) -> Question {
    let mut question = Question::default();
    change(&mut question);
    question
}

/// Replays a run, which must win.
pub fn win(level: &Level, question: &Question, actions: &[Buttons]) -> World {
    let mut world = World::new(level, question.mode, question.timer_seconds);
    assert_eq!(world.play(actions), Outcome::Win, "{}", level.to_text());
    world
}
