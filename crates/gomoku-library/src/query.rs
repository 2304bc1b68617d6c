use std::str::FromStr;

use ludens_gomoku::{Position, Rule};
use ludens_gomoku_records::Winner;
use serde::{Deserialize, Serialize};

use crate::GameId;

/// What to search for. A game must match every field that is set.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Words that are all part of one player's name, in any order and letter case.
    pub player: String,
    /// The first day, month or year.
    pub since: Option<Day>,
    /// The last day, month or year.
    pub until: Option<Day>,
    /// How the game ended.
    pub outcome: Option<Outcome>,
    /// Stones that some line of the game reaches, in any order and any of the eight symmetries.
    pub position: Option<Position>,
    /// How many games to skip.
    pub offset: u32,
    /// How many to list at most.
    pub limit: u32,
}

/// A day, a month or a year: `2018-04-15`, `2018-04` or `2018`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Day(String);

impl Day {
    /// The date as it sorts.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Day {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts: Option<Vec<u16>> =
            text.trim().splitn(4, ['-', '.', '/']).map(|part| part.parse().ok()).collect();
        Ok(Self(match parts.as_deref() {
            Some([year @ 1000..=9999]) => format!("{year}"),
            Some([year @ 1000..=9999, month @ 1..=12]) => format!("{year}-{month:02}"),
            Some([year @ 1000..=9999, month @ 1..=12, day @ 1..=31]) => {
                format!("{year}-{month:02}-{day:02}")
            }
            _ => return Err("write a date as 2018-04-15, 2018-04 or 2018".into()),
        }))
    }
}

/// How a game ended, as far as its record tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The game goes on, or is a study.
    Unfinished = 0,
    /// Black won.
    Black = 1,
    /// White won.
    White = 2,
    /// Nobody won.
    Draw = 3,
}

impl Outcome {
    /// Every outcome, in the order of the numbers that the database stores.
    pub const ALL: [Self; 4] = [Self::Unfinished, Self::Black, Self::White, Self::Draw];
}

impl From<Option<Winner>> for Outcome {
    fn from(winner: Option<Winner>) -> Self {
        match winner {
            None => Self::Unfinished,
            Some(Winner::Black) => Self::Black,
            Some(Winner::White) => Self::White,
            Some(Winner::Draw) => Self::Draw,
        }
    }
}

impl FromStr for Outcome {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |outcome: &Self| format!("{outcome:?}").eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or("a result is black, white, draw or unfinished")
    }
}

/// Some of the games that match a query.
#[derive(Clone, Debug)]
pub struct Page {
    /// How many match in all.
    pub total: usize,
    /// Those that were asked for.
    pub entries: Vec<Entry>,
}

/// A game in a list. A text is empty where the record doesn't have it.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    /// The game's number.
    pub id: GameId,
    /// The black player.
    pub black: String,
    /// The white player.
    pub white: String,
    /// The event, or else the title.
    pub event: String,
    /// The day, month or year.
    pub date: String,
    /// How the game ended.
    pub result: Outcome,
    /// The rule.
    pub rule: Rule,
    /// Points along one side of the board.
    pub size: u8,
    /// The moves of the main line.
    pub moves: u32,
    /// The moves of all the other lines.
    pub variation_moves: u32,
    /// The index of the node with the position that was searched for.
    #[serde(skip)]
    pub node: Option<usize>,
    /// The position that was searched for as this game has it, or else the end of the main line.
    /// A very large tree has none.
    #[serde(skip)]
    pub picture: Option<Position>,
}
