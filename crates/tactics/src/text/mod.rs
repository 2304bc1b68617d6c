//! The game on standard input and output, byte for byte as the original program plays it.
//!
//! ```
//! use ludens_tactics::{Outcome, Rules, text};
//!
//! let input = "0 2\n0 0 S\n0 1 H\n n\n0 0\n2\n0 1\n y\n";
//! let mut output = Vec::new();
//! let game = text::play(input.as_bytes(), &mut output, &Rules::swamp())?;
//! assert_eq!(game.outcome(), Some(Outcome::Won));
//! assert!(output.ends_with(b"Won\n"));
//! # Ok::<(), ludens_tactics::Error>(())
//! ```

pub(crate) mod board;
pub(crate) mod dialogue;
pub(crate) mod words;

use std::io::{self, BufRead, Write};

use self::dialogue::{Console, Dialogue, Topic};
use self::words::Words;
use crate::{Action, Cell, Error, Game, Illegal, Map, Rules};

/// Reads a map and then answers, until the game or the input ends. Returns the game as it stands.
pub fn play(input: impl BufRead, output: impl Write, rules: &Rules) -> Result<Game, Error> {
    let mut words = Words::new(input);
    let game = Game::new(&Map::read(&mut words, rules)?, rules);
    Dialogue::new(game, words, &mut Printer(output)).after_map().run()
}

/// The same for a game that has begun: the input holds only answers.
pub fn resume(game: Game, input: impl BufRead, output: impl Write) -> Result<Game, Error> {
    Dialogue::new(game, Words::new(input), &mut Printer(output)).run()
}

/// The answers, one per line, that play these actions from this game.
pub fn answers(game: &Game, actions: &[Action]) -> Result<String, Illegal> {
    let mut game = game.clone();
    let mut text = String::new();
    for &action in actions {
        match Choice::of(&game, action) {
            Some(Choice { unit, number, cell }) => {
                text += &format!("n\n{}\n{number}\n{}\n", spell(unit), spell(cell));
            }
            // A turn with no action left ends without a question.
            None if game.can_act() => text += "y\n",
            None => {}
        }
        game.play(action)?;
    }
    Ok(text)
}

/// The three answers that make a move or an attack.
pub(crate) struct Choice {
    pub unit: Cell,
    pub number: u8,
    pub cell: Cell,
}

impl Choice {
    pub(crate) fn of(game: &Game, action: Action) -> Option<Self> {
        match action {
            Action::Move { from, to } => Some(Self { unit: from, number: 1, cell: to }),
            Action::Attack { from, target } => {
                let follows_move = game.unit(from).is_some_and(|unit| unit.can_move);
                Some(Self { unit: from, number: 1 + u8::from(follows_move), cell: target })
            }
            Action::EndTurn => None,
        }
    }
}

pub(crate) fn spell(cell: Cell) -> String {
    format!("{} {}", cell.row(), cell.column())
}

struct Printer<W>(W);

impl<W: Write> Console for Printer<W> {
    fn print(&mut self, text: &str, _: Topic) -> io::Result<()> {
        self.0.write_all(text.as_bytes())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
