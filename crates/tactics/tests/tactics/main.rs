//! The crate through its public interface.

mod input;
mod recorded;
mod settings;
mod tools;

use ludens_tactics::{Rules, text};

fn play(input: &str, rules: &Rules) -> String {
    let mut output = Vec::new();
    text::play(input.as_bytes(), &mut output, rules).unwrap();
    String::from_utf8(output).unwrap()
}
