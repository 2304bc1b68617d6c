//! The verdict on a level.

use serde::Serialize;

use crate::bound::Obstacle;
use crate::budget::{Budget, Meter, Progress};
use crate::level::{Cell, Level, Map};
use crate::plan::{Answer, Planner};
use crate::question::Question;
use crate::sim::physics::TICK_MS;
use crate::sim::{Buttons, Outcome, Score};

/// Whether a level can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// A run was found, and replayed to a win.
    Winnable,
    /// It is proved that no run wins.
    Unwinnable,
    /// The budget ran out first.
    Unknown,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Winnable => "winnable",
            Self::Unwinnable => "unwinnable",
            Self::Unknown => "unknown",
        })
    }
}

/// A verdict and its evidence. The figures are those of `actions`, or else of `attempt`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The answer.
    pub verdict: Verdict,
    /// The winning run of a winnable level.
    pub actions: Option<Vec<Buttons>>,
    /// Otherwise, the run that came nearest to the finish.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<Vec<Buttons>>,
    /// The share of the way to the finish that the run covers, from 0 to 1.
    pub completion: f32,
    /// The cell in which the run ends.
    pub furthest: Cell,
    /// The answer in words.
    pub reason: String,
    /// What makes the level unwinnable.
    pub obstacle: Option<Obstacle>,
    /// Whether the run needs the rounding flaw that lets a player into some walls.
    pub glitch: bool,
    /// The number of actions.
    pub ticks: usize,
    /// The time that they take to play.
    pub seconds: f64,
    /// Coins, kills, jumps and hits.
    #[serde(flatten)]
    pub score: Score,
    /// The work done.
    pub nodes: u64,
}

impl Check {
    /// The winning run, or else the best attempt.
    pub fn run(&self) -> &[Buttons] {
        self.actions.as_deref().or(self.attempt.as_deref()).unwrap_or_default()
    }
}

/// Finds a run that wins the level, or proves that there is none.
pub fn check(level: &Level, question: &Question, budget: &Budget) -> Check {
    check_with(&level.map, question, &mut Meter::new(budget))
}

/// [`check`], reporting each move that its searches try.
pub fn check_observed(
    level: &Level,
    question: &Question,
    budget: &Budget,
    mut observer: impl FnMut(Progress),
) -> Check {
    let mut meter = Meter::new(budget);
    meter.observer = Some(&mut observer);
    check_with(&level.map, question, &mut meter)
}

pub(crate) fn check_with(map: &Map, question: &Question, meter: &mut Meter) -> Check {
    let mut planner = Planner::new(map, question, meter);
    let answer = planner.decide();
    let seam = if let Some(Answer::Seam(_, column)) = answer { Some(column) } else { None };
    let (verdict, run, obstacle) = match answer {
        Some(Answer::Run(actions) | Answer::Seam(actions, _)) => (Verdict::Winnable, actions, None),
        Some(Answer::Proof(obstacle)) => (Verdict::Unwinnable, planner.attempt.0, Some(obstacle)),
        None => (Verdict::Unknown, planner.attempt.0, None),
    };
    let mut end = question.start(map);
    end.play(map, &run);
    let won = end.outcome == Outcome::Win && !question.has_failed(&end) && question.permits(&run);
    assert_eq!(won, verdict == Verdict::Winnable, "a run must replay as it was planned");

    let furthest @ [column, row] = map.nearest_cell([end.player.x, end.player.y]);
    let ticks = run.len();
    let reason = match obstacle {
        _ if let Some(column) = seam => format!(
            "won in {ticks} ticks, by way of a rounding flaw in the rules that lets the player \
             into the wall at column {column}; no person could do it"
        ),
        _ if won => format!("won in {ticks} ticks"),
        Some(obstacle) => format!("{obstacle}; the furthest spot is column {column}, row {row}"),
        None => format!("out of budget; the furthest spot so far is column {column}, row {row}"),
    };
    let (actions, attempt) = if won { (Some(run), None) } else { (None, Some(run)) };
    Check {
        verdict,
        actions,
        attempt,
        completion: if won { 1.0 } else { map.completion(end.player.x) },
        furthest,
        reason,
        obstacle,
        glitch: seam.is_some(),
        ticks,
        seconds: ticks as f64 * f64::from(TICK_MS) / 1000.0,
        score: end.score,
        nodes: meter.nodes,
    }
}
