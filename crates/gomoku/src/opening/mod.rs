//! Opening rules: who places which stones, and who ends up with which colour.

mod names;
mod rule;

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

pub use names::OpeningName;
pub use rule::OpeningRule;
use rule::{Script, Stage};
use serde::{Deserialize, Serialize};

use crate::error::excerpt;
use crate::{Color, Error, Point, Position};

/// One of the two players, whatever colour they hold. `!seat` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    /// Places the first stone, and holds black until a swap.
    First,
    /// The opponent.
    Second,
}

impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// What a player does in the opening, written `h8`, `black`, `white`, `3` or `more`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Decision {
    /// Places a stone, offers a fifth move, or keeps an offered one.
    Point(Point),
    /// Picks a colour.
    Take(Color),
    /// Names the number of fifth moves.
    Count(u8),
    /// Picks no colour: adds two stones under Swap2, or offers ten fifth moves under Taraguchi-10.
    More,
}

/// What the opening waits for. `Display` asks for it in English.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// A [`Decision::Point`] for the next stone, which may be of the opponent's colour.
    #[non_exhaustive]
    Place {
        /// The side of the central square that it must lie in.
        within: Option<u8>,
    },
    /// A [`Decision::Take`].
    #[non_exhaustive]
    Choose {
        /// Whether [`Decision::More`] is allowed instead.
        or_more: bool,
    },
    /// A [`Decision::Count`].
    #[non_exhaustive]
    Declare {
        /// The largest count. The least is one.
        most: u8,
    },
    /// A [`Decision::Point`] that offers a fifth move.
    #[non_exhaustive]
    Offer {
        /// The offers still to be made, this one included.
        left: u8,
    },
    /// A [`Decision::Point`] that keeps one of the offers.
    Select,
}

/// The progress of a game's opening. [`Game::decide`](crate::Game::decide) moves it on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    /// Each with the number of stones on the board after it.
    decisions: Vec<(Decision, usize)>,
    /// What is still to be done.
    script: Script,
    black: Seat,
    declared: Option<u8>,
    offers: Vec<Point>,
}

impl Opening {
    pub(crate) fn new(rule: OpeningRule) -> Self {
        let (script, black) = (rule.script(), Seat::First);
        Self { rule, decisions: Vec::new(), script, black, declared: None, offers: Vec::new() }
    }

    /// The rule that it follows.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// Everything that was decided, in order.
    pub fn decisions(&self) -> impl ExactSizeIterator<Item = Decision> {
        self.decisions.iter().map(|&(decision, _)| decision)
    }

    /// What comes next. `None` once the opening is over and the players just take turns.
    pub fn task(&self) -> Option<Task> {
        Some(match self.script.first()?.1 {
            Stage::Place(within) => Task::Place { within },
            Stage::Choose(more) => Task::Choose { or_more: more.is_some() },
            Stage::Declare(most) => Task::Declare { most },
            Stage::Offer(_) => Task::Offer { left: self.fifths()? - self.offers.len() as u8 },
            Stage::Select => Task::Select,
        })
    }

    /// Who holds a colour now.
    pub fn seat(&self, color: Color) -> Seat {
        if color == Color::Black { self.black } else { !self.black }
    }

    /// The colour that a player holds now.
    pub fn color(&self, seat: Seat) -> Color {
        if seat == self.black { Color::Black } else { Color::White }
    }

    /// Whether a choice of colours is still to come.
    pub fn may_swap(&self) -> bool {
        self.script.iter().any(|(_, stage)| matches!(stage, Stage::Choose(_)))
    }

    /// The number of fifth moves that black has to offer, once that is known.
    pub fn fifths(&self) -> Option<u8> {
        let fixed = self.script.iter().find_map(|(_, stage)| match stage {
            Stage::Offer(count) => *count,
            _ => None,
        });
        fixed.or(self.declared)
    }

    /// The fifth moves that black has offered.
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// The colour of the player who has the task.
    pub(crate) fn actor(&self) -> Option<Color> {
        self.script.first().map(|&(color, _)| color)
    }

    /// The number of stones that the decisions have placed.
    pub fn stones(&self) -> usize {
        self.decisions.last().map_or(0, |&(_, stones)| stones)
    }

    /// Makes a decision in this position, and returns the stone that it puts on the board.
    pub(crate) fn decide(
        &mut self,
        position: &Position,
        decision: Decision,
    ) -> Result<Option<Point>, Error> {
        let (Some(task), [(actor, stage), rest @ ..]) = (self.task(), self.script) else {
            return Err(Error::OpeningOver);
        };
        let (mut next, mut placed) = (rest, None);
        match (*stage, decision) {
            (Stage::Place(within), Decision::Point(point)) => {
                position.check(point)?;
                let from_centre = |at: u8| at.abs_diff(position.size() / 2);
                let reach = from_centre(point.column()).max(from_centre(point.row()));
                if let Some(side) = within.filter(|side| reach > side / 2) {
                    return Err(Error::OutsideSquare(point, side));
                }
                placed = Some(point);
            }
            (Stage::Choose(_), Decision::Take(color)) if color == *actor => {}
            (Stage::Choose(_), Decision::Take(_)) => self.black = !self.black,
            (Stage::Choose(Some(more)), Decision::More) => next = more,
            (Stage::Declare(most), Decision::Count(count)) if (1..=most).contains(&count) => {
                self.declared = Some(count);
            }
            (Stage::Offer(_), Decision::Point(point)) => {
                position.check(point)?;
                let equivalents = position.equivalents(point);
                if let Some(&same) = self.offers.iter().find(|offer| equivalents.contains(offer)) {
                    return Err(Error::SameOffer(point, same));
                }
                self.declared = self.fifths();
                self.offers.push(point);
                if task != (Task::Offer { left: 1 }) {
                    next = self.script;
                }
            }
            (Stage::Select, Decision::Point(point)) if self.offers.contains(&point) => {
                placed = Some(point);
            }
            _ => return Err(Error::Expected(task)),
        }
        self.script = next;
        self.decisions.push((decision, self.stones() + placed.iter().len()));
        Ok(placed)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place { within: None } => write!(f, "place a stone"),
            Self::Place { within: Some(1) } => write!(f, "place a stone in the centre"),
            Self::Place { within: Some(side) } => {
                write!(f, "place a stone in the central {side}x{side} square")
            }
            Self::Choose { or_more: false } => write!(f, "choose black or white"),
            Self::Choose { or_more: true } => write!(f, "choose black, white or more"),
            Self::Declare { most } => write!(f, "name the number of fifth moves, from 1 to {most}"),
            Self::Offer { left } => write!(f, "offer a fifth move ({left} to go)"),
            Self::Select => write!(f, "keep one of the offered fifth moves"),
        }
    }
}

impl From<Point> for Decision {
    fn from(point: Point) -> Self {
        Self::Point(point)
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Point(point) => point.fmt(f),
            Self::Take(color) => color.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::More => f.pad("more"),
        }
    }
}

impl FromStr for Decision {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = text.trim();
        (word.eq_ignore_ascii_case("more").then_some(Self::More))
            .or_else(|| word.parse().ok().map(Self::Point))
            .or_else(|| word.parse().ok().map(Self::Take))
            .or_else(|| word.parse().ok().map(Self::Count))
            .ok_or_else(|| Error::NotADecision(excerpt(text)))
    }
}

crate::serde_as_text!(Decision);
