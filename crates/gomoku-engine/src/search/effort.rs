//! How much of a node's depth each of its moves gets.

use super::Worker;
use super::alpha_beta::Node;
use super::movepick::rough_ln;
use crate::board::{Cell, Threat};

impl Worker<'_> {
    /// The surprise past which a node skips moves. Its value is `shortfall` nats below alpha.
    #[inline]
    pub(super) fn surprise_limit<const PV: bool>(
        &self,
        depth: f32,
        defending: bool,
        shortfall: f32,
    ) -> f32 {
        let params = &self.params;
        let slack = match (defending, PV) {
            (true, _) => params.prune_defence,
            (false, true) => params.prune_principal,
            (false, false) => 0.0,
        };
        params.prune_base + params.prune_growth * depth.sqrt() + slack
            - params.prune_shortfall * shortfall
    }

    /// The depth that a move uses up.
    #[inline]
    pub(super) fn cost(&self, cell: Cell, defending: bool) -> f32 {
        let grade = self.board.grade(self.board.to_move(), cell);
        match (grade.reaches(Threat::Four), defending) {
            (true, true) => self.params.delay_cost,
            (true, false) => self.params.four_cost,
            (false, true) => self.params.defence_cost,
            (false, false) if grade.reaches(Threat::Three) => self.params.three_cost,
            (false, false) => 1.0,
        }
    }

    /// The plies taken off the first look at the move of this rank. The first move has none.
    #[inline]
    pub(super) fn reduction<const PV: bool>(
        &self,
        node: Node,
        rank: usize,
        surprise: f32,
    ) -> Option<f32> {
        let (params, log_depth) = (&self.params, rough_ln(node.depth + 2.0));
        (rank > 0).then(|| {
            surprise * (params.reduce_surprise + params.reduce_growth * log_depth)
                + params.reduce_rank * rough_ln(rank as f32 + 1.0) * log_depth
                + if node.expect_cut { params.reduce_cut } else { 0.0 }
                - if PV { params.reduce_principal } else { 0.0 }
                - params.reduce_relief
        })
    }
}
