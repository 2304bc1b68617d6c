//! The root of the search: its moves, the iterations, and when to stop.

use std::cmp::Reverse;

use super::alpha_beta::Node;
use super::movepick::{normalise, sort};
use super::{MAX_PLY, Worker};
use crate::board::{Board, Cell, CellSet, Threat};
use crate::eval::{Evaluator, Rated};
use crate::score::{FORCED, WON, win_in};

/// The deepest iteration. The table stores no more.
pub const MAX_DEPTH: u32 = 63;
/// Nodes allowed whatever the budget, about a millisecond, so that no move is played unseen.
const FIRST_LOOK: u64 = 600;
/// Shallower iterations search with a full window.
const ASPIRATION_DEPTH: u32 = 4;
/// Iterations spent on shortening a forced win, or on lengthening a forced loss.
const ITERATIONS_AFTER_RESULT: u32 = 4;
/// The depth at which a player accepts that only one move doesn't lose.
const ONLY_MOVE_DEPTH: u32 = 3;

/// A move that fails high has no line of its own. The table lends it one of up to this length.
const SHORTEST_LINE: usize = 8;

#[derive(Clone, Debug)]
pub struct RootMove {
    /// The move and the best play after it.
    pub line: Vec<Cell>,
    /// From the last iteration that ranked this move among the wanted lines.
    pub score: i32,
    surprise: f32,
    /// Whether some search has shown that the move loses.
    lost: bool,
}

/// What the search is for.
#[derive(Clone, Copy)]
pub struct Goal {
    pub lines: usize,
    pub depth: u32,
    /// A player needs only the move, and stops once that is plain. An analyst wants the score too.
    pub move_only: bool,
}

/// The legal moves worth a search, likeliest first, each with the log of its probability.
/// A lost position still gets the moves that put up a fight. `alert` players answer threes.
pub fn candidates(
    board: &mut Board,
    evaluator: &mut Evaluator,
    excluded: &CellSet,
    alert: bool,
) -> Vec<Rated> {
    let mover = board.to_move();
    let mut tiers = vec![board.cells(mover, Threat::Five)];
    if board.has(!mover, Threat::Five) {
        let blocks = board.blocks().into_iter().collect();
        tiers.extend([blocks, board.cells(!mover, Threat::Five)]);
    } else if alert && let Some(mut defences) = board.defences() {
        defences |= board.cells(!mover, Threat::WinningFour);
        tiers.push(defences);
    }
    tiers.extend([board.near_cells(), board.empty_cells()]);
    let legal = |tier: CellSet| -> Vec<Rated> {
        let cells =
            tier.filter(|&cell| !excluded.contains(cell) && !board.is_forbidden(mover, cell));
        cells.map(|cell| Rated { cell, logit: 0.0 }).collect()
    };
    let mut moves =
        tiers.into_iter().map(legal).find(|moves| !moves.is_empty()).unwrap_or_default();
    evaluator.rate(board, &mut moves);
    normalise(&mut moves);
    sort(&mut moves);
    moves
}

impl Worker<'_> {
    pub fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// The root's moves, in the order of the first iteration. Empty if black can only pass.
    pub fn root_moves(&mut self, excluded: &CellSet) -> Vec<RootMove> {
        let mut moves = candidates(&mut self.board, &mut self.evaluator, excluded, true);
        let mover = self.board.to_move();
        moves
            .sort_by_key(|rated| !self.board.grade(mover, rated.cell).reaches(Threat::WinningFour));
        let score = self.evaluate();
        let root_move = |Rated { cell, logit }| RootMove {
            line: vec![cell],
            score,
            surprise: -logit,
            lost: false,
        };
        moves.into_iter().map(root_move).collect()
    }

    /// Searches ever deeper, leaving the best moves first. Reports and returns finished depths.
    pub fn deepen(
        &mut self,
        moves: &mut [RootMove],
        goal: Goal,
        mut report: impl FnMut(&mut Self, &[RootMove], u32),
    ) -> u32 {
        let wanted = goal.lines.min(moves.len());
        let (mut decided_for, mut doubt) = (0, 1.0f32);
        self.meter.grant(FIRST_LOOK);
        for depth in 1..=goal.depth {
            let (previous_best, previous_score) = (moves[0].line[0], moves[0].score);
            self.root_depth = depth as f32;
            for rank in 0..wanted {
                self.aspire(&mut moves[rank..], depth);
                if self.meter.is_spent() {
                    return depth - 1;
                }
                moves[..=rank].sort_by_key(|root| Reverse(root.score));
            }
            report(self, &moves[..wanted], depth);

            let decided = moves[..wanted].iter().all(|root| root.score.abs() >= FORCED);
            decided_for = if decided { decided_for + 1 } else { 0 };
            let immediate = decided && moves[wanted - 1].score >= win_in(3);
            let only_move =
                depth >= ONLY_MOVE_DEPTH && !decided && moves[1..].iter().all(|root| root.lost);
            let changed = moves[0].line[0] != previous_best || moves[0].score < previous_score - 40;
            doubt = if changed { 2.0 } else { (doubt * 0.8).max(0.7) };
            if immediate
                || decided_for > ITERATIONS_AFTER_RESULT
                || (goal.move_only && only_move)
                || self.meter.is_past_aim(doubt)
            {
                return depth;
            }
        }
        goal.depth
    }

    /// Finds the best of `moves` in a window around its last score, which widens on a miss.
    fn aspire(&mut self, moves: &mut [RootMove], depth: u32) {
        let (guess, mut width) = (moves[0].score, (self.params.aspiration as i32).max(1));
        let (mut alpha, mut beta) = match guess {
            // A forced win stays one, so only a faster one is of interest.
            FORCED.. => (guess - 1, WON),
            _ if depth < ASPIRATION_DEPTH || guess <= -FORCED => (-WON, WON),
            _ => (guess - width, guess + width),
        };
        loop {
            let score = self.search_root(moves, alpha, beta, depth as f32);
            if self.meter.is_spent() || guess >= FORCED {
                return;
            }
            width *= 2;
            if score <= alpha {
                alpha = if score <= -FORCED { -WON } else { (score - width).max(-WON) };
            } else if score >= beta {
                beta = if score >= FORCED { WON } else { (score + width).min(WON) };
            } else {
                return;
            }
        }
    }

    /// Each move that raises alpha goes to the front at once, so that a stop loses nothing.
    fn search_root(
        &mut self,
        moves: &mut [RootMove],
        mut alpha: i32,
        beta: i32,
        depth: f32,
    ) -> i32 {
        let mut best = -WON;
        for rank in 0..moves.len() {
            if moves[rank].lost && best > -FORCED {
                continue;
            }
            let cell = moves[rank].line[0];
            self.lines[1].clear();
            let score = if self.board.grade(self.board.to_move(), cell).reaches(Threat::Five) {
                win_in(1)
            } else {
                let node = Node::new(alpha, beta, depth - 1.0, false);
                let reduction = self.reduction::<true>(node, rank, moves[rank].surprise);
                self.search_move::<true>(cell, node, reduction)
            };
            if self.meter.is_spent() {
                break;
            }
            moves[rank].lost |= score <= -FORCED && score < beta;
            best = best.max(score);
            if score > alpha {
                self.record_line(cell);
                let root = &mut moves[rank];
                // A move that was once the best is no longer a surprise.
                (root.score, root.surprise) = (score, root.surprise.min(1.0));
                root.line.clone_from(&self.lines[0]);
                moves[..=rank].rotate_right(1);
                alpha = score;
            }
            if score >= beta {
                break;
            }
        }
        // If time runs out before the next pass, a move that may hold beats one that is known to lose.
        if moves[0].lost
            && let Some(hope) = moves.iter().position(|root| !root.lost)
        {
            moves[hope].score = moves[0].score.max(best).clamp(-crate::score::MAX_EVALUATION, 0);
            moves[..=hope].rotate_right(1);
        }
        best
    }

    /// The root move's line, carried on to the five where the search stopped at a known result.
    pub fn full_line(&mut self, root: &RootMove) -> Vec<Cell> {
        let (mut line, meter) = (Vec::new(), self.meter.clone());
        let plies = if root.score.abs() >= FORCED { (WON - root.score.abs()) as usize } else { 0 };
        let mut over = false;
        while !over && line.len() < MAX_PLY {
            let next = match root.line.get(line.len()) {
                Some(&cell) => Some(cell),
                None if line.len() < plies => self.evident_move(),
                None if plies == 0 && line.len() < SHORTEST_LINE => self.stored_move(),
                None => None,
            };
            let Some(cell) = next else { break };
            over = self.board.grade(self.board.to_move(), cell).reaches(Threat::Five);
            self.board.play(cell);
            line.push(cell);
        }
        line.iter().for_each(|_| self.board.undo());
        self.meter = meter;
        line
    }

    fn stored_move(&mut self) -> Option<Cell> {
        let (mover, cell) = (self.board.to_move(), self.table.probe(self.board.hash(), 0)?.best);
        (self.board.is_empty(cell) && !self.board.is_forbidden(mover, cell)).then_some(cell)
    }

    /// The next move of a position whose result is known.
    fn evident_move(&mut self) -> Option<Cell> {
        let mover = self.board.to_move();
        if !self.board.has(mover, Threat::Five) && !self.board.has(!mover, Threat::Five) {
            let stored = self.stored_move();
            let shape = self.board.winning_shape().or_else(|| self.win_by_fours());
            if let Some(cell) = shape.map(|(cell, _)| cell).or(stored) {
                return Some(cell);
            }
        }
        let moves = candidates(&mut self.board, &mut self.evaluator, &CellSet::default(), true);
        moves.first().map(|rated| rated.cell)
    }
}
