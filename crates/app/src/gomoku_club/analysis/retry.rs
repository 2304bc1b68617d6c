//! Exercises from the mistakes that a review found.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ludens_gomoku::{Color, Point, Position};
use ludens_gomoku_engine::{Error, Judgement, Line};
use ludens_gomoku_records::NodeId;

use super::messages::{Mode, Retrying};
use super::study::Study;
use crate::gomoku_club::searcher::{Searcher, Try, within};

/// A move that costs no more win rate than this is as good as the best.
const TOLERANCE: f32 = 0.07;
const CHECK_TIME: Duration = Duration::from_millis(600);

pub struct Mistake {
    /// The node before it.
    pub from: NodeId,
    pub judgement: Judgement,
    pub better: Line,
}

pub struct Retry {
    /// There is at least one.
    mistakes: Vec<Mistake>,
    index: usize,
    pub tried: Option<Point>,
    pub state: Retrying,
}

impl Retry {
    /// The exercises of one side along the present line, if there are any.
    pub fn new(study: &Study, judged: &HashMap<NodeId, Judgement>, color: Color) -> Option<Self> {
        let mistake = |pair: &[NodeId]| {
            let judgement =
                judged.get(&pair[1]).filter(|it| it.color == color && it.remark.is_some())?;
            Some(Mistake {
                from: pair[0],
                better: judgement.better.clone()?,
                judgement: judgement.clone(),
            })
        };
        let mistakes: Vec<_> = study.line().windows(2).filter_map(mistake).collect();
        (!mistakes.is_empty()).then_some(Self {
            mistakes,
            index: 0,
            tried: None,
            state: Retrying::Waiting,
        })
    }

    pub fn mistake(&self) -> &Mistake {
        &self.mistakes[self.index]
    }

    /// Moves on to the next exercise, and says whether there is one.
    pub fn advance(&mut self) -> bool {
        let has_next = self.index + 1 < self.mistakes.len();
        (self.index, self.tried, self.state) =
            (self.index + usize::from(has_next), None, Retrying::Waiting);
        has_next
    }

    /// Whether the answer is still to be found, and so to be kept from the page.
    pub fn is_open(&self) -> bool {
        !matches!(self.state, Retrying::Right | Retrying::Revealed)
    }

    pub fn mode(&self) -> Mode {
        let Judgement { color, played, .. } = self.mistake().judgement;
        let (number, count) = (self.index + 1, self.mistakes.len());
        Mode::Retry { number, count, played: (color, played), tried: self.tried, state: self.state }
    }
}

/// Whether a legal move does about as well as the review's better line.
pub fn is_as_good(
    searcher: &Searcher,
    position: &Position,
    at: Point,
    better: &Line,
    stop: &AtomicBool,
) -> Result<bool, Error> {
    if better.moves[0] == at.into() {
        return Ok(true);
    }
    if better.score.win_in().is_some() {
        return Ok(matches!(searcher.try_win(position, at, stop)?, Try::Wins { .. }));
    }
    let mut after = position.clone();
    after.play(at)?;
    let win_rate = match after.outcome() {
        Some(outcome) => outcome.winner.map_or(0.5, |_| 1.0),
        None => (-searcher.engine(1, &[]).analyze(&after, within(CHECK_TIME), stop, |_| {})?.score)
            .win_rate(),
    };
    Ok(win_rate >= better.score.win_rate() - TOLERANCE)
}
