//! Testing another implementation of the text game.
//!
//! The judge plays generated games against a [`Program`] and compares every line. It shrinks the
//! first game that differs until nothing more can go, and names the rule at work.

mod case;
mod explain;
mod shrink;

use std::io;

use serde::Serialize;

use self::case::{Case, Transcript};
use crate::Rules;
use crate::random::Dice;

/// The implementation under test.
pub trait Program {
    /// Runs it afresh on `input` and returns what it printed. Only the first `lines` lines matter.
    /// A shrunk input ends in mid-game, so the program may be ended once those have come.
    fn run(&mut self, input: &str, lines: usize) -> io::Result<String>;
}

impl<F: FnMut(&str, usize) -> io::Result<String>> Program for F {
    fn run(&mut self, input: &str, lines: usize) -> io::Result<String> {
        self(input, lines)
    }
}

/// Where a program first differs from the rules.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The map and the answers, shrunk.
    pub input: String,
    /// The round in which it arises.
    pub round: u32,
    /// The line of output, counted from one.
    pub line: usize,
    /// The board or message that the line is part of.
    pub expected: String,
    /// What the program printed in its place. It is shorter if the output ended.
    pub found: String,
    /// The rule at work there.
    pub rule: String,
    /// What happened since the board before, in words.
    pub events: Vec<String>,
    /// A setting of a rule file under which the program's output would be right, if there is one.
    pub behaves_as: Option<String>,
}

/// Compares programs with a rule set.
#[derive(Clone, Debug)]
pub struct Judge {
    rules: Rules,
    exact: bool,
}

/// A game, and the line of it that the program got wrong.
struct Failure {
    case: Case,
    expected: Transcript,
    found: Vec<String>,
    line: usize,
}

impl Judge {
    /// A judge that ignores spaces at the ends of lines, as the course's own does.
    pub fn new(rules: Rules) -> Self {
        Self { rules, exact: false }
    }

    /// Whether the ends of lines must match too.
    #[must_use]
    pub fn with_exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// Plays the game that `seed` makes. An error is the one that running the program gave.
    pub fn check(&self, program: &mut impl Program, seed: u64) -> io::Result<Option<Difference>> {
        let case = Case::generate(&mut Dice::new(seed), &self.rules);
        let Some(failure) = self.try_case(program, case)? else { return Ok(None) };
        let shrunk = shrink::shrink(self, program, failure)?;
        Ok(Some(explain::explain(self, &shrunk)))
    }

    fn try_case(&self, program: &mut impl Program, mut case: Case) -> io::Result<Option<Failure>> {
        let expected = Transcript::of(case.input(&self.rules), &self.rules);
        // After the end of a game there must be nothing more.
        let lines = expected.lines.len() + usize::from(expected.is_finished);
        let output = program.run(&expected.input, lines)?;
        let found: Vec<_> = output.split_terminator('\n').take(lines).map(String::from).collect();
        Ok(self.first_difference(&expected, &found).map(|line| Failure {
            case,
            expected,
            found,
            line,
        }))
    }

    fn first_difference(&self, expected: &Transcript, found: &[String]) -> Option<usize> {
        let differs = |(index, line): (usize, &case::Line)| match found.get(index) {
            Some(found) if self.exact => *found != line.text,
            Some(found) => found.trim_end() != line.text.trim_end(),
            None => true,
        };
        let surplus = found.get(expected.lines.len()).filter(|_| expected.is_finished);
        let has_surplus = surplus.is_some_and(|line| self.exact || !line.trim().is_empty());
        let first = expected.lines.iter().enumerate().position(differs);
        first.or(has_surplus.then(|| expected.lines.len() - 1))
    }
}
