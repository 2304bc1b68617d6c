//! The order in which searches and proofs are tried: the cheapest first.

use std::collections::BTreeMap;

use super::aim::{Aim, Guide, Headlong, WARY};
use super::exact::Exact;
use super::lattice::Lattice;
use super::moves::Pilot;
use super::seam::Seam;
use super::{Cursor, Planner, Style};
use crate::bound::{Analysis, COARSE, FINE, Obstacle};
use crate::level::{Cell, TILE};
use crate::question::Question;
use crate::sim::Buttons;
use crate::sim::physics::edge;

pub enum Answer {
    Run(Vec<Buttons>),
    /// A run that enters the wall in this column.
    Seam(Vec<Buttons>, i32),
    Proof(Obstacle),
}

/// The run to the seam beside each spot that has been tried, if one was found.
type Seams = BTreeMap<Cell, Option<Seam>>;

// These two were tuned for nodes and for length of run, on the framework's generated levels.
/// The search that wins most levels, with no guide.
pub const SPRINT: Style =
    Style { stride: 3, greed: 1.3, grain: 10.0, crowding: 0.5, thorough: false, patience: 2000 };
/// The first search along the guide.
pub const GUIDED: Style =
    Style { stride: 2, greed: 2.0, grain: 6.0, crowding: 0.5, thorough: false, patience: 10_000 };

/// The search of one hard spot, and how many ticks before it that may start.
const CLOSE: Style =
    Style { stride: 1, greed: 4.0, grain: 2.5, crowding: 0.02, thorough: true, patience: u64::MAX };
const LOOK_BACK: [usize; 2] = [50, 110];

/// The ticks for which a held jump rises.
const FULL_JUMP: u32 = 8;
/// Nodes of the exact search at first. Each round doubles them.
const EXACT_NODES: u64 = 10_000;
/// Nodes of each long search at first. Every second round doubles them.
const ROUND_NODES: u64 = 40_000;
/// The round after which the fine bound is tried. It seldom proves what the coarse one didn't.
const FINE_ROUND: usize = 2;

impl Planner<'_, '_> {
    /// A win or a proof, or `None` once the budget is spent.
    pub fn decide(&mut self) -> Option<Answer> {
        let start = Cursor::start(self.map, self.question);
        let headlong = Headlong::new(self.map);
        if Pilot::new(self.map, self.question, 1).is_too_late(&start.state) {
            self.attempt = (self.furthest_in_time(), 0.0);
            return Some(Answer::Proof(Obstacle::Clock));
        }
        if let Some(actions) = self.run(&start, &headlong, &SPRINT) {
            return Some(Answer::Run(actions));
        }
        if !self.can_afford_guides() {
            return self.persist(&start, [&headlong; 2]);
        }
        let trusting = Guide::new(self.map, 1);
        if let Some(actions) = self.run(&start, &trusting, &GUIDED) {
            return Some(Answer::Run(actions));
        }
        self.persist(&start, [&Guide::new(self.map, WARY), &trusting])
    }

    /// A win, if one of the short searches finds it.
    pub fn quick_win(&mut self) -> Option<Vec<Buttons>> {
        let start = Cursor::start(self.map, self.question);
        self.run(&start, &Headlong::new(self.map), &SPRINT).or_else(|| {
            let guide = self.can_afford_guides().then(|| Guide::new(self.map, WARY))?;
            let thorough = Style { thorough: true, ..GUIDED };
            let careful = self.run(&start, &guide, &GUIDED);
            careful.or_else(|| self.run(&start, &Guide::new(self.map, 1), &thorough))
        })
    }

    pub fn can_afford_guides(&mut self) -> bool {
        2 * Lattice::bytes(self.map) <= self.meter.room() && !self.meter.is_spent()
    }

    fn persist(&mut self, start: &Cursor, aims: [&impl Aim; 2]) -> Option<Answer> {
        let mut answer = (self.run(start, aims[0], &GUIDED).map(Answer::Run))
            .or_else(|| self.exact(0))
            .or_else(|| self.bound(COARSE));
        let (mut round, mut seams) = (0, Seams::new());
        while answer.is_none() && !self.meter.is_spent() {
            let aim = aims[round % 2];
            answer = (self.long_searches(start, aim, round).map(Answer::Run))
                .or_else(|| self.retry_hard_spot(aim, round).map(Answer::Run))
                .or_else(|| self.through_seams(aim, round, &mut seams))
                .or_else(|| if round == FINE_ROUND { self.bound(FINE) } else { None })
                .or_else(|| self.exact(round + 1));
            round += 1;
        }
        // A proof can come before any search has got to its obstacle, which would understate
        // how far the level can be played.
        if let Some(Answer::Proof(obstacle)) = &answer
            && let Some([column, _]) = obstacle.cell()
            && !self.map.is_grid()
            && self.attempt.1 > (self.map.finish_x() - edge(column)).abs() + 2.0 * TILE
        {
            self.long_searches(start, aims[0], 0);
            self.through_seams(aims[0], 0, &mut seams);
        }
        answer
    }

    /// Two searches and an exploration, with other settings in each round.
    fn long_searches(
        &mut self,
        start: &Cursor,
        aim: &impl Aim,
        round: usize,
    ) -> Option<Vec<Buttons>> {
        let nodes =
            ROUND_NODES.max(100 * self.map.width as u64).saturating_mul(1 << (round / 2).min(40));
        let hurried = self.question.timer_seconds > 0 && round % 4 < 2;
        let thorough = Style {
            stride: [2, 1, 3][round % 3],
            greed: if hurried { 1.1 } else { 3.0 },
            grain: [4.0, 2.0, 1.0][round % 3],
            crowding: if hurried { 0.02 } else { [0.5, 0.1, 1.0][round % 3] },
            thorough: true,
            patience: u64::MAX,
        };
        let plain = Style { thorough: false, crowding: thorough.crowding / 10.0, ..thorough };
        let pull = [0.05, 0.01, 0.2][round % 3];
        let search = |style| self.within(nodes, |planner| planner.run(start, aim, &style));
        [plain, thorough].into_iter().find_map(search).or_else(|| {
            self.within(nodes.saturating_mul(2), |planner| {
                planner.explore(start, aim, pull, round as u64)
            })
        })
    }

    /// Searches finely from points shortly before the end of the best attempt, so that one hard
    /// spot in a long level gets all the nodes.
    fn retry_hard_spot(&mut self, aim: &impl Aim, round: usize) -> Option<Vec<Buttons>> {
        let period = self.question.period() as usize;
        LOOK_BACK.into_iter().find_map(|ticks| {
            let kept = self.attempt.0.len().checked_sub(ticks)? / period * period;
            let approach = self.attempt.0[..kept].to_vec();
            let mut start = Cursor::start(self.map, self.question);
            start.play(self.map, &approach);
            let style = Style { stride: 2 - (round / 2 % 2) as u8, ..CLOSE };
            let nodes = ROUND_NODES << (round / 2).min(40);
            let mut aside = Planner::new(self.map, self.question, self.meter);
            let found = aside.within(nodes, |planner| planner.run(&start, aim, &style));
            let attempt = aside.attempt;
            self.keep_after(&approach, attempt);
            Some([approach, found?].concat())
        })
    }

    /// From rest on a seam: jumps straight up for a while, steps into the wall, and searches on.
    fn enter_wall(&mut self, seam: &Cursor, aim: &impl Aim) -> Option<Vec<Buttons>> {
        let longest = self.question.longest_jump().min(FULL_JUMP) as usize;
        (0..=longest).rev().find_map(|ticks| {
            let entry = [vec![Buttons::JUMP; ticks], vec![Buttons::RIGHT]].concat();
            let mut inside = seam.clone();
            inside.play(self.map, &entry);
            let style = Style { thorough: true, stride: 1, grain: 3.0, patience: 2000, ..GUIDED };
            let found = Planner::new(self.map, self.question, self.meter).run(&inside, aim, &style);
            Some([entry, found?].concat())
        })
    }

    /// Takes an attempt that was made from the end of `approach`, if it is the best.
    fn keep_after(&mut self, approach: &[Buttons], (actions, distance): (Vec<Buttons>, f32)) {
        if distance < self.attempt.1 - 1.0 {
            self.attempt = ([approach, &actions].concat(), distance);
        }
    }

    /// Goes on from each seam near the end of the best attempt, and from those hit before.
    fn through_seams(&mut self, aim: &impl Aim, round: usize, seams: &mut Seams) -> Option<Answer> {
        let mut tried = Vec::new();
        loop {
            let spots = seams.keys().copied().chain(self.seam_spots());
            let spot = spots
                .filter(|spot| !tried.contains(spot))
                .max()
                .filter(|_| !self.meter.is_spent())?;
            tried.push(spot);
            if !seams.contains_key(&spot) {
                let before = seams.values().flatten().rfind(|seam| seam.column <= spot[0]);
                let found = self.reach_seam(spot, before);
                if found.is_some() {
                    // The spots beyond it may be within reach now.
                    seams.retain(|other, seam| seam.is_some() || other[0] <= spot[0]);
                    tried.retain(|other| seams.contains_key(other) || *other == spot);
                }
                seams.insert(spot, found);
            }
            let Some(seam) = &seams[&spot] else { continue };
            let mut beyond = Planner::new(self.map, self.question, self.meter);
            let entered = beyond.enter_wall(&seam.end, aim);
            if let Some(actions) = entered.or_else(|| beyond.long_searches(&seam.end, aim, round)) {
                return Some(Answer::Seam([&seam.approach[..], &actions].concat(), seam.column));
            }
            let attempt = beyond.attempt;
            self.keep_after(&seam.approach, attempt);
        }
    }

    fn run(&mut self, start: &Cursor, aim: &impl Aim, style: &Style) -> Option<Vec<Buttons>> {
        self.search(start, aim, style).map(|(actions, _)| actions)
    }

    fn bound(&mut self, detail: usize) -> Option<Answer> {
        let analysis = Analysis::run(self.map, self.question, detail, false, self.meter)?;
        (!analysis.finished).then(|| Answer::Proof(analysis.obstacle()))
    }

    fn exact(&mut self, round: usize) -> Option<Answer> {
        match self.within(EXACT_NODES << round.min(40), |planner| planner.exhaust()) {
            Exact::Won(actions) => Some(Answer::Run(actions)),
            Exact::Exhausted => Some(Answer::Proof(Obstacle::Exhausted)),
            Exact::OutOfBudget => None,
        }
    }

    /// How far a hopelessly short clock lets the player get: the start of an untimed run.
    fn furthest_in_time(&mut self) -> Vec<Buttons> {
        let untimed = Question { timer_seconds: 0, ..*self.question };
        let mut planner = Planner::new(self.map, &untimed, self.meter);
        let mut actions = planner.quick_win().unwrap_or(planner.attempt.0);
        actions.truncate(self.question.start(self.map).last_tick as usize - 1);
        actions
    }
}
