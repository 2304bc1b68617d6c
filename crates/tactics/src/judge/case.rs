//! Generated games, and the output that they call for.

use std::io;
use std::ops::Range;

use crate::random::Dice;
use crate::text::dialogue::{Console, Dialogue, Topic};
use crate::text::words::Words;
use crate::text::{Choice, answers, spell};
use crate::{Action, Cell, Event, Game, Kind, Map, Rules};

const MAX_ROUNDS: u32 = 12;
/// The course's tests keep hit points to one digit.
const MAX_HP: u32 = 9;
/// Games drawn in search of one that ends. Under odd rules none may.
const MAX_DRAWS: usize = 200;

/// A well-formed wrong answer, given before the right one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slip {
    Unit(Cell),
    Menu,
    Aim(Cell),
    /// The unit is picked and skipped first.
    Skip,
}

#[derive(Clone, PartialEq)]
pub(super) struct Case {
    pub map: Map,
    pub steps: Vec<(Action, Option<Slip>)>,
}

impl Case {
    /// A whole game of random play, which favours attacks that do something.
    pub(super) fn generate(dice: &mut Dice, rules: &Rules) -> Self {
        for _ in 1..MAX_DRAWS {
            if let (case, true) = Self::draw(dice, rules) {
                return case;
            }
        }
        Self::draw(dice, rules).0
    }

    fn draw(dice: &mut Dice, rules: &Rules) -> (Self, bool) {
        let friends = dice.between(1, 4);
        let kinds = |n| if n < friends { &Kind::ALL[..3] } else { &Kind::ALL[3..] };
        let units: Vec<_> =
            (0..friends + dice.between(1, 4)).map(|n| dice.pick(kinds(n))).collect();
        let terrain = [dice.below(12), dice.below(12), dice.below(4).saturating_sub(1)];
        let spread = dice.between(3, 8);
        let map = dice.map(&units, terrain, spread);
        let (mut game, mut steps) = (Game::new(&map, rules), Vec::new());
        while game.outcome().is_none() && game.round() <= MAX_ROUNDS {
            let actions = game.actions();
            let mut telling = actions.clone();
            telling.retain(|&action| {
                matches!(action, Action::Attack { .. })
                    && game.clone().play(action).is_ok_and(|events| events.len() > 1)
            });
            let action = match dice.below(8) {
                0 => Action::EndTurn,
                1..=3 if !telling.is_empty() => dice.pick(&telling),
                _ => dice.pick(&actions),
            };
            let cell = Cell(dice.below(64) as u8);
            let unit = game.units().nth(dice.below(units.len())).map_or(cell, |unit| unit.at);
            let slips =
                [Slip::Unit(cell), Slip::Unit(unit), Slip::Menu, Slip::Aim(cell), Slip::Skip];
            steps.push((action, slips.get(dice.below(30)).copied()));
            game.play(action).expect("the action is legal");
            if game.units().any(|unit| unit.hp > MAX_HP) {
                return (Self { map, steps }, false);
            }
        }
        (Self { map, steps }, game.outcome().is_some())
    }

    /// The map and the answers. Steps that shrinking has made illegal are dropped.
    pub(super) fn input(&mut self, rules: &Rules) -> String {
        let (mut game, mut input) = (Game::new(&self.map, rules), self.map.to_string());
        self.steps.retain(|&(action, slip)| {
            let Ok(plain) = answers(&game, &[action]) else { return false };
            input += &slip.and_then(|slip| with_slip(&game, action, slip)).unwrap_or(plain);
            game.play(action).is_ok()
        });
        input
    }
}

/// Nothing if the slip would be a right answer.
fn with_slip(game: &Game, action: Action, slip: Slip) -> Option<String> {
    let Choice { unit: from, number, cell } = Choice::of(game, action)?;
    let (unit, cell) = (spell(from), spell(cell));
    Some(match slip {
        Slip::Unit(wrong)
            if game.unit(wrong).is_none_or(|unit| !unit.can_move && !unit.can_attack) =>
        {
            format!("n\n{}\n{unit}\n{number}\n{cell}\n", spell(wrong))
        }
        Slip::Aim(wrong)
            if !game.destinations(from).contains(&wrong)
                && !game.targets(from).contains(&wrong) =>
        {
            format!("n\n{unit}\n{number}\n{}\n{cell}\n", spell(wrong))
        }
        Slip::Menu => format!("n\n{unit}\n4\n{number}\n{cell}\n"),
        Slip::Skip => {
            let actor = game.unit(from)?;
            let skip = 1 + u8::from(actor.can_move) + u8::from(actor.can_attack);
            format!("n\n{unit}\n{skip}\nn\n{unit}\n{number}\n{cell}\n")
        }
        _ => return None,
    })
}

pub(super) struct Line {
    pub text: String,
    pub topic: Topic,
    /// The lines of the board or message that this one is part of.
    pub piece: Range<usize>,
    /// How many actions came before it.
    pub actions: usize,
}

/// The right output, with what lies behind each line.
#[derive(Default)]
pub(super) struct Transcript {
    pub input: String,
    pub lines: Vec<Line>,
    pub played: Vec<(Action, Vec<Event>)>,
    pub is_finished: bool,
}

impl Transcript {
    pub(super) fn of(input: String, rules: &Rules) -> Self {
        let mut transcript = Self::default();
        let mut words = Words::new(input.as_bytes());
        let map = Map::read(&mut words, rules).expect("the judge's maps are valid");
        let end = Dialogue::new(Game::new(&map, rules), words, &mut transcript).run();
        Self { is_finished: end.is_ok_and(|game| game.outcome().is_some()), input, ..transcript }
    }
}

impl Console for Transcript {
    fn print(&mut self, text: &str, topic: Topic) -> io::Result<()> {
        let piece = self.lines.len()..self.lines.len() + text.lines().count();
        let actions = self.played.len();
        let line = |text: &str| Line { text: text.into(), topic, piece: piece.clone(), actions };
        self.lines.extend(text.lines().map(line));
        Ok(())
    }

    fn played(&mut self, action: Action, events: Vec<Event>) {
        self.played.push((action, events));
    }
}
