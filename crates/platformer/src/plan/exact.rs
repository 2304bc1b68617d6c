//! A search that skips nothing, so that running out of states is a proof.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::moves::{Cursor, Move, Pilot};
use super::{Furthest, Planner};
use crate::sim::{Buttons, Outcome};

pub enum Exact {
    Won(Vec<Buttons>),
    Exhausted,
    OutOfBudget,
}

impl Planner<'_, '_> {
    /// Tries every button in every state, breadth first. Only identical states count as one.
    pub fn exhaust(&mut self) -> Exact {
        let pilot = Pilot::new(self.map, self.question, 1);
        let start = Cursor::start(self.map, self.question);
        let mut furthest = Furthest::new(self.map, &start.state);
        let mut links = vec![(0, Move::NONE)];
        let path = |links: &[(usize, Move)], last: (usize, Move)| {
            let back = std::iter::successors(Some(last), |&(at, _)| (at > 0).then(|| links[at]));
            let moves: Vec<_> = back.collect();
            moves.iter().rev().flat_map(|(_, step)| step.actions()).collect::<Vec<_>>()
        };
        let (mut next, mut bytes) = (start.clone(), 0);
        let (mut open, mut seen) = (VecDeque::from([(0, start)]), FxHashSet::default());
        while let Some((index, cursor)) = open.pop_front() {
            for buttons in (0..32).map(Buttons::from_bits) {
                let barred = buttons.has(Buttons::JUMP) && !pilot.may_jump(&cursor);
                if barred || buttons.has(Buttons::SPEED) && self.question.no_running {
                    continue;
                }
                if !self.meter.spend() || bytes > self.meter.room() {
                    return Exact::OutOfBudget;
                }
                next.clone_from(&cursor);
                let link = (index, pilot.advance(&mut next, buttons));
                if self.question.has_failed(&next.state) {
                    continue;
                }
                if next.state.outcome == Outcome::Win {
                    return Exact::Won(path(&links, link));
                }
                furthest.note(self.map, &next.state, link);
                let mut key = next.state.exact_key();
                key.push(next.held.into());
                let size = 4 * key.capacity() + next.state.bytes() + 2 * size_of::<Vec<u32>>();
                if !pilot.is_too_late(&next.state) && seen.insert(key) {
                    bytes += size;
                    open.push_back((links.len(), next.clone()));
                    links.push(link);
                }
            }
        }
        self.keep(furthest, |link| path(&links, link));
        Exact::Exhausted
    }
}
