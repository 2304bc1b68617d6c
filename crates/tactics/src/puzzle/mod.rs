//! Puzzles with a proven "win in N rounds", and a campaign of them.
//!
//! ```
//! use ludens_tactics::puzzle::{Difficulty, Generator};
//!
//! let puzzle = Generator::new(Difficulty::Beginner).generate(7).expect("a puzzle turns up");
//! assert_eq!(puzzle.rounds, 1);
//! ```

mod grade;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use crate::random::Dice;
use crate::{Idea, Kind, Map, Rules};

/// Maps that one seed tries before it gives up.
const MAX_TRIES: usize = 20_000;
/// Nodes that one seed may spend on them.
const MAX_NODES: u64 = 200_000_000;

/// How hard a puzzle is: a band of [`Puzzle::score`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// Under 7.
    Beginner,
    /// From 7.
    Easy,
    /// From 11.
    Medium,
    /// From 16.
    Hard,
    /// From 22.
    Expert,
}

impl Difficulty {
    /// Every difficulty, from the easiest.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    fn of(score: f64) -> Self {
        Self::ALL[[7.0, 11.0, 16.0, 22.0].iter().filter(|&&from| score >= from).count()]
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["beginner", "easy", "medium", "hard", "expert"][*self as usize])
    }
}

/// A map whose fastest win is proven. Every play that wins in `rounds` solves it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The map, in its text format.
    pub map: String,
    /// The rounds of the fastest win.
    pub rounds: u32,
    /// The band that `score` is in.
    pub difficulty: Difficulty,
    /// The base 2 logarithm of `one_in`, plus one for each of `needs`.
    pub score: f64,
    /// About one play in this many wins in time.
    pub one_in: u64,
    /// What occurs in every play that wins in time. Each is proven.
    pub needs: Vec<Idea>,
}

/// A puzzle of the campaign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lesson {
    /// Its lasting name.
    pub id: String,
    /// The puzzle, under the rule set `swamp`.
    #[serde(flatten)]
    pub puzzle: Puzzle,
}

/// The campaign, in order. It brings in one idea at a time.
pub fn campaign() -> Vec<Lesson> {
    let lines = include_str!("campaign.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).expect("the campaign is valid")).collect()
}

/// Makes puzzles. The same settings and seed give the same puzzle.
#[derive(Clone, Debug)]
pub struct Generator {
    difficulty: Difficulty,
    rules: Rules,
    needs: Vec<Idea>,
    only_needs: bool,
    units: Option<Vec<Kind>>,
    rounds: Option<u32>,
    stop: Arc<AtomicBool>,
}

impl Generator {
    /// Puzzles of one difficulty under the rule set `swamp`.
    pub fn new(difficulty: Difficulty) -> Self {
        let (rules, needs) = (Rules::swamp(), Vec::new());
        Self {
            difficulty,
            rules,
            needs,
            only_needs: false,
            units: None,
            rounds: None,
            stop: Arc::default(),
        }
    }

    /// Under these rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Only puzzles that need all of these.
    #[must_use]
    pub fn needing(self, ideas: &[Idea]) -> Self {
        Self { needs: ideas.to_vec(), only_needs: false, ..self }
    }

    /// Only puzzles that need these and nothing else.
    #[must_use]
    pub fn needing_only(self, ideas: &[Idea]) -> Self {
        Self { only_needs: true, ..self.needing(ideas) }
    }

    /// With exactly these units. More than 16 give no puzzle.
    #[must_use]
    pub fn with_units(self, units: &[Kind]) -> Self {
        Self { units: Some(units.to_vec()), ..self }
    }

    /// Won in exactly this many rounds.
    #[must_use]
    pub fn with_rounds(self, rounds: u32) -> Self {
        Self { rounds: Some(rounds), ..self }
    }

    /// Gives up soon after this flag is raised.
    #[must_use]
    pub fn with_stop(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// Nothing if no such puzzle turns up within a fixed amount of work.
    pub fn generate(&self, seed: u64) -> Option<Puzzle> {
        if self.units.as_ref().is_some_and(|units| units.len() > crate::solve::FEW_UNITS) {
            return None;
        }
        let mut dice = Dice::new(seed);
        let mut nodes = 0;
        for _ in 0..MAX_TRIES {
            let map = self.draw(&mut dice);
            let puzzle = grade::grade(self, &map, &mut dice, &mut nodes);
            if puzzle.is_some() || nodes > MAX_NODES || self.stop.load(Relaxed) {
                return puzzle;
            }
        }
        None
    }

    fn allows(&self, rounds: u32) -> bool {
        let usual = [1..=1, 1..=2, 2..=2, 2..=3, 2..=4][self.difficulty as usize].contains(&rounds);
        self.rounds.map_or(usual, |wanted| rounds == wanted)
    }

    fn draw(&self, dice: &mut Dice) -> Map {
        let units = self.units.clone().unwrap_or_else(|| {
            let level = self.difficulty as usize;
            let (friends, enemies) = ([(1, 2), (1, 2), (2, 2), (2, 2), (2, 3)][level], 1 + level);
            let friends = dice.between(friends.0, friends.1);
            let enemies = dice.between(enemies.min(4), (enemies + 1).min(5));
            let kinds = |n| if n < friends { &Kind::ALL[..3] } else { &Kind::ALL[3..] };
            (0..friends + enemies).map(|n| dice.pick(kinds(n))).collect()
        });
        let swamps = self.needs.contains(&Idea::Swamp) || !self.only_needs && dice.below(4) == 0;
        let terrain = [dice.between(3, 8), dice.between(3, 9), usize::from(swamps)];
        let spread = dice.between(5, 7);
        dice.map(&units, terrain, spread)
    }
}
