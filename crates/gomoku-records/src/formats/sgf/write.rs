use ludens_gomoku::{Color, Point};

use super::{AT_MS, EVALUATION, START, STONES, SYMBOLS, THINKING_MS};
use crate::formats::to_top;
use crate::tag::TAGS;
use crate::{NodeId, Note, Record, Tag};

/// A node that would start past this column starts a new line.
const LINE_WIDTH: usize = 72;

pub fn write(record: &Record) -> String {
    let mut text = format!("(;GM[4]FF[4]CA[UTF-8]SZ[{}]", record.size());
    for &(tag, _, name) in TAGS {
        let rules = record.rules_text().filter(|_| tag == Tag::OpeningRule);
        if let Some(value) = rules.as_deref().or(record.tag(tag)) {
            text += name;
            write_value(&mut text, value);
        }
    }
    write_node(&mut text, record, NodeId::ROOT);
    // The depth at which each open variation began.
    let (mut forks, mut line_start) = (Vec::new(), None);
    for node in record.nodes().skip(1) {
        let depth = record.depth(node);
        let mut is_fork = record.next_sibling(node).is_some();
        while forks.pop_if(|fork| *fork >= depth).is_some() {
            text.push(')');
            is_fork = true;
        }
        if is_fork || line_start.is_none_or(|start| text.len() - start > LINE_WIDTH) {
            text.push('\n');
            line_start = Some(text.len());
        }
        if is_fork {
            text.push('(');
            forks.push(depth);
        }
        text.push(';');
        write_node(&mut text, record, node);
    }
    text + &")".repeat(forks.len() + 1) + "\n"
}

fn write_node(text: &mut String, record: &Record, node: NodeId) {
    let letters = |point: Point| {
        let (x, y) = to_top(point, record.size());
        String::from_iter([x, y].map(|at| char::from(b'a' + at)))
    };
    let initial = |color: Color| ["B", "W"][color as usize];
    if let Some((color, played)) = record.played(node) {
        *text += initial(color);
        write_value(text, &played.point().map(letters).unwrap_or_default());
    } else if node != NodeId::ROOT && record.notes(node).is_empty() {
        // The reader skips a node that has no property.
        *text += "C[]";
    }
    let mut values: Vec<(&str, String)> = Vec::new();
    let mut kept = Vec::new();
    for note in record.notes(node) {
        values.push(match note {
            Note::Stone(point, stone) => (name_of(&STONES, stone), letters(*point)),
            Note::ToMove(color) => ("PL", initial(*color).into()),
            Note::Comment(comment) => ("C", comment.to_string()),
            Note::Mark(point, symbol) => (name_of(&SYMBOLS, symbol), letters(*point)),
            Note::Label(point, label) => ("LB", format!("{}:{label}", letters(*point))),
            Note::Bookmark => ("HO", "1".into()),
            Note::Start => (START, String::new()),
            Note::AtMs(ms) => (AT_MS, ms.to_string()),
            Note::ThinkingMs(ms) => (THINKING_MS, ms.to_string()),
            Note::Evaluation(score) => (EVALUATION, score.to_string()),
            Note::Property(property) => {
                kept.push(property);
                continue;
            }
        });
    }
    // A node may name each property only once.
    values.sort_by_key(|&(name, _)| name);
    for list in values.chunk_by(|a, b| a.0 == b.0) {
        *text += list[0].0;
        list.iter().for_each(|(_, value)| write_value(text, value));
    }
    for property in kept {
        *text += &property.0;
        property.1.iter().for_each(|value| write_value(text, value));
    }
}

fn name_of<T: PartialEq>(table: &[(&'static str, T)], wanted: &T) -> &'static str {
    table.iter().find(|(_, known)| known == wanted).expect("the table has every value").0
}

fn write_value(text: &mut String, value: &str) {
    text.push('[');
    for c in value.chars() {
        // A line of text that began with `(` could be taken for the start of a game.
        if matches!(c, '\\' | ']') || (c == '(' && text.ends_with('\n')) {
            text.push('\\');
        }
        text.push(c);
    }
    text.push(']');
}
