//! Planning through time, among moving enemies.

pub mod aim;
mod decide;
mod exact;
mod explore;
pub mod lattice;
mod moves;
mod seam;
mod search;

pub use decide::{Answer, GUIDED, SPRINT};
pub use moves::Cursor;
pub use search::Style;

use crate::budget::Meter;
use crate::level::{Map, TILE};
use crate::question::Question;
use crate::sim::{Buttons, State};

/// The searches, and what they share.
pub struct Planner<'a, 'm> {
    pub map: &'a Map,
    pub question: &'a Question,
    pub meter: &'a mut Meter<'m>,
    /// The failed run that came nearest to the finish, and how near, in pixels.
    pub attempt: (Vec<Buttons>, f32),
}

impl<'a, 'm> Planner<'a, 'm> {
    pub fn new(map: &'a Map, question: &'a Question, meter: &'a mut Meter<'m>) -> Self {
        Self { map, question, meter, attempt: (Vec::new(), f32::MAX) }
    }

    /// Does a piece of work that may spend at most `nodes` of what is left.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Planner) -> T) -> T {
        let Self { map, question, meter, attempt } = self;
        meter.within(nodes, |meter| {
            let mut inner = Planner { map, question, meter, attempt: std::mem::take(attempt) };
            let result = work(&mut inner);
            *attempt = inner.attempt;
            result
        })
    }

    fn keep<T>(&mut self, furthest: Furthest<T>, path: impl FnOnce(T) -> Vec<Buttons>) {
        if let Some(end) = furthest.end.filter(|_| furthest.distance < self.attempt.1) {
            self.attempt = (path(end), furthest.distance);
        }
    }
}

/// The nearest that one search has come to the finish, and its own handle on how.
struct Furthest<T> {
    distance: f32,
    end: Option<T>,
}

impl<T> Furthest<T> {
    fn new(map: &Map, start: &State) -> Self {
        Self { distance: Self::distance(map, start), end: None }
    }

    fn distance(map: &Map, state: &State) -> f32 {
        let height = if map.is_grid() { TILE * map.finish[1] as f32 - state.player.y } else { 0.0 };
        (map.finish_x() - state.player.x).abs() + height.abs()
    }

    /// Returns whether the state is the nearest yet. One that has left the level doesn't count.
    fn note(&mut self, map: &Map, state: &State, end: T) -> bool {
        let distance = Self::distance(map, state);
        let nearer = distance < self.distance && state.player.y < TILE * map.height as f32;
        if nearer {
            *self = Self { distance, end: Some(end) };
        }
        nearer
    }
}
