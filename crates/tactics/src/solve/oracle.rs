//! Many small exact questions about one game, for grading puzzles.

use super::proof::{Pass, Prover};
use super::table::Table;
use crate::core::{Arena, State};
use crate::event::Ideas;

const TABLE_BYTES: usize = 1 << 20;
const CACHE_BYTES: usize = 1 << 17;

pub(crate) struct Oracle<'a> {
    prover: Prover<'a>,
    table: Table,
    /// What is left of one budget for all the questions.
    pub nodes: u64,
}

impl<'a> Oracle<'a> {
    pub(crate) fn new(arena: &'a Arena, nodes: u64) -> Self {
        Self { prover: Prover::new(arena, CACHE_BYTES), table: Table::new(TABLE_BYTES), nodes }
    }

    /// Whether there is a win within `rounds` in which none of the `forbidden` ideas occurs.
    /// Nothing once the budget is spent.
    pub(crate) fn can_win<const N: usize>(
        &mut self,
        state: &State<N>,
        rounds: u32,
        forbidden: Ideas,
    ) -> Option<bool> {
        self.table.clear();
        let pass = Pass::new(&self.table, 1).without(forbidden);
        let is_complete = self.prover.run(&pass, state, rounds, &mut |nodes| {
            self.nodes = self.nodes.saturating_sub(nodes);
            self.nodes > 0
        });
        let is_won = pass.into_win().is_some();
        (self.nodes > 0 && (is_won || is_complete)).then_some(is_won)
    }
}
