//! The search of one node below the root.

use super::movepick::Picker;
use super::table::{Bound, Record};
use super::{MAX_PLY, Worker};
use crate::board::{Cell, Threat, mix, move_hash};
use crate::score::{FORCED, MAX_EVALUATION, PER_NAT, WON, win_in};

/// Shallower nodes aren't worth a test for a singular move.
const SINGULAR_DEPTH: f32 = 6.0;
/// Shallower nodes aren't reduced for having no stored move.
const UNEXPLORED_DEPTH: f32 = 4.0;
/// The least and the most that a value counts as falling short of alpha, in nats.
const SHORTFALLS: (f32, f32) = (-1.0, 1.5);
/// A reduced move that beats alpha by this is tried again at its plain depth, in score units.
const RETRY_MARGIN: i32 = 30;
/// This much more or less changes that depth by the whole of `Params::retry_depth`.
const RETRY_SPAN: f32 = 40.0;
/// The moves that a node tries however unlikely they are.
const MIN_MOVES: usize = 2;

/// What is asked of a node. Its score matters only between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: i32,
    pub beta: i32,
    pub depth: f32,
    /// Whether the node is expected to reach `beta`.
    pub expect_cut: bool,
    /// A move to leave out, in the test of whether it is singular.
    pub skipped: Cell,
    /// The corrected evaluation, once the node has been judged.
    value: i32,
}

impl Node {
    pub fn new(alpha: i32, beta: i32, depth: f32, expect_cut: bool) -> Self {
        Self { alpha, beta, depth, expect_cut, skipped: Cell::NONE, value: 0 }
    }
}

impl Worker<'_> {
    /// The score of the board for the side to move. It means nothing once the meter is spent.
    /// `PV` nodes have an open window and record their line.
    pub(super) fn search<const PV: bool>(&mut self, mut node: Node) -> i32 {
        let (ply, mover) = (self.board.ply(), self.board.to_move());
        if PV {
            self.lines[ply].clear();
        }

        // 1. Results that the shapes on the board decide.
        if self.board.has(mover, Threat::Five) {
            return win_in(ply + 1);
        }
        if self.board.empty_count() == 0 || ply >= MAX_PLY || self.meter.is_spent() {
            return 0;
        }
        if self.board.has(!mover, Threat::Five) {
            return self.search_blocks::<PV>(node);
        }
        if let Some((_, plies)) = self.board.winning_shape() {
            return win_in(ply + plies);
        }

        // 2. No result from here can beat a shorter one that is already known.
        node.alpha = node.alpha.max(-win_in(ply + 4));
        node.beta = node.beta.min(win_in(ply + 3));
        if node.alpha >= node.beta {
            return node.alpha;
        }

        // 3. The table. A forced result holds at any depth.
        let whole = node.skipped == Cell::NONE;
        let record = if whole { self.table.probe(self.board.hash(), ply) } else { None };
        if let Some(record) = record.filter(|record| !PV && record.settles(node.beta)) {
            let forced = record.score.abs() >= FORCED && record.settles(0);
            if forced || record.is_as_deep_as(node.depth) {
                return record.score;
            }
        }

        // 4. The evaluation, which ends the search at the horizon and far outside the window.
        if whole && let Some(score) = self.judge::<PV>(&mut node, record) {
            return score;
        }

        // 5. A deep node that no earlier iteration found a move for is probably unimportant.
        let stored = record.filter(|record| self.board.is_empty(record.best));
        if stored.is_none() && whole && node.depth >= UNEXPLORED_DEPTH && (PV || node.expect_cut) {
            node.depth -= self.params.unexplored;
        }

        let stack = self.moves.len();
        let score = self.search_moves::<PV>(node, stored);
        self.moves.truncate(stack);
        score
    }

    /// Answers a four. That costs no depth, so the evaluation never sees one on the board.
    fn search_blocks<const PV: bool>(&mut self, mut node: Node) -> i32 {
        let mut best = -win_in(self.board.ply() + 2);
        for cell in self.board.blocks() {
            self.play(cell);
            let score = -self.search::<PV>(Node::new(
                -node.beta,
                -node.alpha,
                node.depth,
                !node.expect_cut,
            ));
            self.board.undo();
            best = best.max(score);
            if PV && score > node.alpha {
                self.record_line(cell);
            }
            node.alpha = node.alpha.max(score);
            if score >= node.beta {
                break;
            }
        }
        best
    }

    /// The node's score, if it can be given without trying moves other than fours.
    fn judge<const PV: bool>(&mut self, node: &mut Node, record: Option<Record>) -> Option<i32> {
        let (ply, at_horizon) = (self.board.ply(), node.depth <= 0.0);
        let correction = (self.params.correction * self.corrections.of(&self.board)) as i32;
        node.value = (self.evaluate() + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION);
        let mut value = node.value;
        if let Some(record) = record.filter(|r| r.score.abs() < FORCED && r.settles(value)) {
            value = record.score;
        }
        // Margins say nothing about forced results, so a search for one is never cut short.
        let may_prune = !PV && node.beta.abs() < FORCED;
        let margin = |base: f32, per_ply: f32| (base + per_ply * node.depth) as i32;
        let threatened = self.board.has(!self.board.to_move(), Threat::FourThree);
        let danger = if threatened { self.params.futility_threat } else { 0.0 };
        let futility = margin(self.params.futility_base + danger, self.params.futility);
        if value >= node.beta && (at_horizon || (may_prune && value - futility >= node.beta)) {
            return Some(value);
        }
        let razor = margin(self.params.razor_base, self.params.razor);
        // A node that was stored as failing low has had its fours searched.
        if record.is_none_or(|record| record.bound != Bound::AtMost)
            && let Some((best, plies)) = self.win_by_fours()
        {
            let score = win_in(ply + plies);
            let won = Record { best, score, depth: node.depth, bound: Bound::AtLeast };
            self.table.store(self.board.hash(), ply, won);
            return Some(score);
        }
        let given_up = at_horizon || (may_prune && value + razor <= node.alpha);
        if given_up && record.is_none() && value <= node.alpha {
            let low = Record { best: Cell::NONE, score: value, depth: 0.0, bound: Bound::AtMost };
            self.table.store(self.board.hash(), ply, low);
        }
        given_up.then_some(value)
    }

    fn search_moves<const PV: bool>(&mut self, mut node: Node, stored: Option<Record>) -> i32 {
        let (ply, mover, first_alpha) = (self.board.ply(), self.board.to_move(), node.alpha);
        let defences = self.board.defences();
        let defending = defences.is_some();
        let shortfall =
            ((node.alpha - node.value) as f32 / PER_NAT).clamp(SHORTFALLS.0, SHORTFALLS.1);
        let likely = self.surprise_limit::<PV>(node.depth, defending, shortfall);
        let reduce_all = self.params.reduce_shortfall * shortfall
            - if defending { self.params.reduce_defence } else { 0.0 };
        self.killers[ply + 2] = Cell::NONE;

        let (mut best, mut best_cell, mut tried) = (-WON, Cell::NONE, 0);
        let (mut unplayed, mut picker) = (stored, None::<Picker>);
        loop {
            // 6. The stored move comes first, and often spares rating the others.
            let (cell, surprise, gain) = if let Some(record) = unplayed.take() {
                (record.best, 0.0, self.singular_gain(node, record))
            } else {
                let picker = picker.get_or_insert_with(|| {
                    let cells = defences.clone().unwrap_or_else(|| self.board.near_cells());
                    self.pick_from(cells, likely)
                });
                // 7. Unlikely moves are skipped, but never on the way to calling a position lost.
                let exhaustive = best <= -FORCED || tried < MIN_MOVES;
                let Some(rated) = self.pick(picker, exhaustive) else { break };
                if rated.cell == node.skipped || stored.is_some_and(|r| r.best == rated.cell) {
                    continue;
                }
                (rated.cell, -rated.logit, 0.0)
            };
            if self.board.is_forbidden(mover, cell) {
                continue;
            }

            // 8. Forcing moves cost less depth, since they have few answers.
            let child = Node { depth: node.depth - self.cost(cell, defending) + gain, ..node };
            let reduction =
                self.reduction::<PV>(child, tried, surprise).map(|plies| plies + reduce_all);
            let score = self.search_move::<PV>(cell, child, reduction);
            tried += 1;
            if self.meter.is_spent() {
                return 0;
            }

            best = best.max(score);
            if score > node.alpha {
                best_cell = cell;
                if PV {
                    self.record_line(cell);
                }
                if score >= node.beta {
                    self.reward(cell, node.depth, picker.as_ref());
                    break;
                }
                // 9. A second improvement is rare, so the remaining moves get less depth.
                node.alpha = score;
                if node.depth > 2.0 && score.abs() < FORCED {
                    node.depth -= self.params.after_raise;
                }
            }
        }

        // 10. Without a move, a threat wins. With no threat either, black passes toward a draw.
        if tried == 0 {
            best = if defending { -win_in(ply + 4) } else { 0 };
        }
        if node.skipped == Cell::NONE {
            let bound = match best {
                _ if best >= node.beta => Bound::AtLeast,
                _ if best > first_alpha => Bound::Exact,
                _ => Bound::AtMost,
            };
            let record = Record { best: best_cell, score: best, depth: node.depth, bound };
            self.table.store(self.board.hash(), ply, record);
            if best.abs() < FORCED && record.settles(node.value) {
                self.corrections.learn(&self.board, best - node.value, node.depth);
            }
        }
        best
    }

    /// Scores a move. `node` has the mover's window and the depth after the move. All but a
    /// node's first have a `reduction`, and must beat alpha that much shallower to get the full depth.
    pub(super) fn search_move<const PV: bool>(
        &mut self,
        cell: Cell,
        node: Node,
        reduction: Option<f32>,
    ) -> i32 {
        let Node { alpha, beta, mut depth, expect_cut, .. } = node;
        let probe = |depth, expect_cut| Node::new(-alpha - 1, -alpha, depth, expect_cut);
        self.play(cell);
        let mut score = alpha + 1;
        if let Some(reduction) = reduction.filter(|&plies| plies >= 0.5 && depth > 0.0) {
            score = -self.search::<false>(probe(depth - reduction, true));
            let promise = (score - alpha - RETRY_MARGIN) as f32 / RETRY_SPAN;
            depth += self.params.retry_depth * promise.clamp(-1.0, 1.0);
        }
        if score > alpha && (reduction.is_some() || !PV) {
            score = -self.search::<false>(probe(depth, !expect_cut));
        }
        if PV && score > alpha {
            score = -self.search::<true>(Node::new(-beta, -alpha, depth, false));
        }
        self.board.undo();
        score
    }

    /// The extra depth for a stored move, if a shallow search finds no other nearly as good.
    fn singular_gain(&mut self, node: Node, record: Record) -> f32 {
        let trusted = record.bound != Bound::AtMost && record.depth >= node.depth - 3.0;
        // The limit on plies keeps a chain of extensions from never ending.
        let near_root = (self.board.ply() as f32) < 2.5 * self.root_depth;
        if node.depth < SINGULAR_DEPTH || !trusted || !near_root || record.score.abs() >= FORCED {
            return 0.0;
        }
        let bar = record.score - (self.params.singular_margin * node.depth) as i32;
        let others = Node {
            skipped: record.best,
            value: node.value,
            ..Node::new(bar - 1, bar, node.depth / 2.0, node.expect_cut)
        };
        if self.search::<false>(others) < bar { self.params.singular_gain } else { 0.0 }
    }

    #[inline]
    fn play(&mut self, cell: Cell) {
        self.table.prefetch(self.board.hash() ^ move_hash(cell, self.board.to_move()));
        self.meter.count_node();
        self.board.play(cell);
    }

    /// The evaluation, with the misjudgement of a low level: the same error for the same position.
    #[inline]
    pub(super) fn evaluate(&mut self) -> i32 {
        let value = self.evaluator.value(&self.board);
        if self.handicap.noise == 0 {
            return value;
        }
        let draw = i32::from(mix(self.board.hash() ^ self.handicap.seed) as i16);
        value + draw * self.handicap.noise / (1 << 15)
    }

    /// Makes the line of this node the move and then its child's line.
    pub(super) fn record_line(&mut self, cell: Cell) {
        let (above, below) = self.lines.split_at_mut(self.board.ply() + 1);
        let line = above.last_mut().expect("the split is after this node");
        line.clear();
        line.push(cell);
        line.extend(&below[0]);
    }
}
