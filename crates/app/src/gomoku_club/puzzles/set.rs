//! Sets of puzzles: the built-in one, and those that coaches bring.

use ludens_gomoku::Position;
use ludens_gomoku_engine::Puzzle;
use ludens_gomoku_records::{Format, NodeId, Note, Record, Tag, index};
use serde::{Deserialize, Serialize};

use super::messages::Listed;
use crate::Refusal;
use crate::gomoku_club::upload::File;

/// So many still fit in one message, and in a browser's storage.
const MAX_PUZZLES: usize = 2000;
const MAX_NOTE_CHARS: usize = 300;
const MAX_PROBLEMS: usize = 3;

#[derive(Clone, Deserialize, Serialize)]
pub struct Exercise {
    #[serde(flatten)]
    pub position: Position,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<u8>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

#[derive(Default)]
pub struct Set {
    pub exercises: Vec<Exercise>,
    pub problems: Vec<String>,
    pub is_built_in: bool,
}

impl Set {
    pub fn built_in() -> Self {
        let exercise = |puzzle: &Puzzle| Exercise {
            position: puzzle.position.clone(),
            grade: Some(puzzle.grade),
            note: String::new(),
        };
        let exercises = Puzzle::built_in().iter().map(exercise).collect();
        Self { exercises, problems: Vec::new(), is_built_in: true }
    }

    /// One JSON position on each line.
    pub fn from_lines(text: &str) -> Result<Self, Refusal> {
        let mut set = Self::default();
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
            let exercise = serde_json::from_str(line).map_err(|cause| format!("{cause:.200}"));
            set.add(exercise, format_args!("line {number}"));
        }
        set.checked()
    }

    pub fn from_file(file: &File) -> Result<Self, Refusal> {
        let text = String::from_utf8_lossy(&file.bytes);
        let is_json = Format::of_content(&file.bytes) == Some(Format::Json);
        if is_json && !text.contains("\"ludens-gomoku-") {
            return Self::from_lines(&text);
        }
        let (mut set, mut number) = (Self::default(), 0);
        file.reader.read_each(&file.bytes, |game| {
            number += 1;
            match game {
                Ok(record) => {
                    for node in starts(&record).into_iter().take(MAX_PUZZLES + 1) {
                        set.add(Ok(exercise(&record, node)), format_args!("game {number}"));
                    }
                }
                Err(cause) => set.complain(cause.to_string()),
            }
        });
        set.checked()
    }

    pub fn listed(&self) -> Vec<Listed> {
        let listed = |Exercise { position, grade, .. }: &Exercise| Listed {
            id: format!("{} {} {:x}", position.rule(), position.to_move(), index::key(position)),
            grade: *grade,
        };
        self.exercises.iter().map(listed).collect()
    }

    pub fn saved(&self) -> Option<String> {
        let line =
            |exercise| serde_json::to_string(exercise).expect("a puzzle is plain data") + "\n";
        (!self.is_built_in).then(|| self.exercises.iter().map(line).collect())
    }

    fn add(&mut self, exercise: Result<Exercise, String>, place: std::fmt::Arguments) {
        match exercise {
            _ if self.exercises.len() > MAX_PUZZLES => {}
            Ok(exercise) if exercise.position.outcome().is_some() => {
                self.complain(format!("{place}: the game is already over"));
            }
            Ok(exercise) => {
                let note = exercise.note.chars().take(MAX_NOTE_CHARS).collect();
                self.exercises.push(Exercise { note, ..exercise });
            }
            Err(cause) => self.complain(format!("{place}: {cause}")),
        }
    }

    fn complain(&mut self, problem: String) {
        self.problems.extend((self.problems.len() < MAX_PROBLEMS).then_some(problem));
    }

    fn checked(self) -> Result<Self, Refusal> {
        match self.exercises.len() {
            0 if self.problems.is_empty() => Err("it holds no puzzle".into()),
            0 => Err(self.problems.join("; ").into()),
            1..=MAX_PUZZLES => Ok(self),
            _ => Err(format!("a set has at most {MAX_PUZZLES} puzzles").into()),
        }
    }
}

/// Where a record's puzzles are: at each set-up position or bookmark, since the moves after that
/// are a solution, or else at the end of its main line.
fn starts(record: &Record) -> Vec<NodeId> {
    let is_start = |&node: &NodeId| {
        let notes = record.notes(node);
        notes.iter().any(|note| matches!(note, Note::Stone(..) | Note::Bookmark))
    };
    let starts: Vec<_> = record.nodes().filter(is_start).collect();
    if starts.is_empty() { vec![record.end()] } else { starts }
}

fn exercise(record: &Record, node: NodeId) -> Exercise {
    let comment = Some(record.comment(node)).filter(|comment| !comment.is_empty());
    let note = comment.or(record.tag(Tag::Title)).unwrap_or_default().into();
    Exercise { position: record.position(node), grade: None, note }
}
