//! Monte Carlo tree search (PUCT). The policy gives the priors, and the evaluation judges each new
//! leaf after a search for wins by fours, so there are no random playouts.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use ludens_gomoku::{Move, Point, Position};

use crate::board::{Board, Cell, CellSet, Threat};
use crate::budget::Meter;
use crate::engine::{open_board, pass};
use crate::eval::Evaluator;
use crate::fours::Fours;
use crate::score::PER_NAT;
use crate::search::movepick::rough_exp;
use crate::search::root::candidates;
use crate::{Budget, Engine, Error};

/// How much the prior counts beside the win rate so far.
const EXPLORATION: f32 = 1.0;
/// An untried move is assumed this much worse than its position.
const FIRST_TRY_DISCOUNT: f32 = 0.15;
/// Logits are divided by this, since the policy is surer of itself than it should be.
const TEMPERATURE: f32 = 1.3;
/// A mean over visits includes the poor moves that were tried, which pulls it toward a half. Its
/// log-odds times this match the results of self-play.
const SHARPNESS: f32 = 1.6;
/// Below the root, a node keeps only this many of its likeliest moves.
const MAX_CHILDREN: usize = 20;
/// Visits made whatever the budget, so that no move is played unseen.
const FIRST_LOOK: u64 = 200;
/// Progress is reported after this many visits, then each time that they have grown by half.
const FIRST_REPORT: u32 = 256;

/// What a tree search has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// The move to play. It is a pass only where every empty point is forbidden.
    pub best: Move,
    /// The expected result for the side to move, from 0 (lost) to 1 (won).
    pub win_rate: f32,
    /// The moves that were tried, best first.
    pub spots: Vec<Spot>,
    /// Walks from the root to a leaf.
    pub visits: u32,
}

/// One move of a [`Survey`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// The move.
    pub point: Point,
    /// Its share of all visits, from 0 to 1.
    pub share: f32,
    /// The expected result after it, for the side that makes it.
    pub win_rate: f32,
    /// The most visited line, starting with the move.
    pub line: Vec<Point>,
}

/// A position. Its figures are for the side whose move `cell` led to it.
struct Node {
    cell: Cell,
    /// Whether `mean` is the known result.
    settled: bool,
    prior: f32,
    mean: f32,
    visits: u32,
    children: Range<u32>,
}

impl Node {
    fn new(cell: Cell, prior: f32) -> Self {
        Self { cell, settled: false, prior, mean: 0.5, visits: 0, children: 0..0 }
    }

    fn win_rate(&self) -> f32 {
        let [won, lost] = [self.mean, 1.0 - self.mean].map(|share| share.max(0.0).powf(SHARPNESS));
        won / (won + lost)
    }

    fn is(&self, result: f32) -> bool {
        self.settled && self.mean == result
    }
}

struct Tree<'a> {
    board: Board,
    evaluator: Evaluator,
    meter: Meter<'a>,
    nodes: Vec<Node>,
}

impl Engine {
    /// Rates the moves by a Monte Carlo tree search on one thread, until the budget is spent, `stop`
    /// is set, the result is known or the tree is as large as the transposition table. It spreads
    /// its effort more widely than [`analyze`](Self::analyze), and reads less deeply.
    pub fn survey(
        &mut self,
        position: &Position,
        budget: Budget,
        stop: &AtomicBool,
        mut progress: impl FnMut(&Survey),
    ) -> Result<Survey, Error> {
        let board = open_board(position)?;
        let evaluator = Evaluator::new(&self.model, &board, self.simd);
        let (meter, nodes) = (Meter::start(budget, stop), vec![Node::new(Cell::NONE, 1.0)]);
        let mut tree = Tree { board, evaluator, meter, nodes };
        tree.expand(0, &self.excluded, usize::MAX);
        if tree.nodes[0].children.is_empty() {
            let best = pass(position)?.best;
            return Ok(Survey { best, win_rate: 0.5, spots: Vec::new(), visits: 0 });
        }
        let (room, mut report) = (self.table_bytes / size_of::<Node>(), FIRST_REPORT);
        tree.meter.grant(FIRST_LOOK);
        loop {
            tree.visit(0);
            if tree.nodes[0].settled || tree.nodes.len() > room || tree.meter.is_spent() {
                return Ok(tree.survey());
            }
            if tree.nodes[0].visits >= report {
                progress(&tree.survey());
                report += report / 2;
            }
        }
    }
}

impl Tree<'_> {
    fn children(&self, index: usize) -> impl Iterator<Item = (usize, &Node)> + Clone {
        self.nodes[index].children.clone().map(|at| (at as usize, &self.nodes[at as usize]))
    }

    /// Walks from the board's node to a leaf, and returns that leaf's value for the node.
    fn visit(&mut self, index: usize) -> f32 {
        let is_new = self.nodes[index].visits == 0 && !self.nodes[index].settled && index != 0;
        if is_new && let Some(result) = self.known_result() {
            (self.nodes[index].settled, self.nodes[index].mean) = (true, result);
        }
        let value = if self.nodes[index].settled {
            self.nodes[index].mean
        } else if is_new && !self.board.has(!self.board.to_move(), Threat::Five) {
            // The evaluation has never seen a four on the board, so those are played out first.
            let odds = self.evaluator.value(&self.board) as f32 / PER_NAT;
            let low = rough_exp(-odds.abs());
            if odds > 0.0 { low / (1.0 + low) } else { 1.0 / (1.0 + low) }
        } else {
            self.descend(index)
        };
        let node = &mut self.nodes[index];
        node.visits += 1;
        if !node.settled {
            node.mean += (value - node.mean) / node.visits as f32;
        }
        value
    }

    /// The result for the side that has just moved, where the board's shapes decide it.
    fn known_result(&mut self) -> Option<f32> {
        let mover = self.board.to_move();
        if self.board.has(mover, Threat::Five) {
            return Some(0.0);
        }
        if self.board.has(!mover, Threat::Five) && self.board.blocks().is_empty() {
            return Some(1.0);
        }
        if self.board.empty_count() == 0 {
            return Some(0.5);
        }
        Fours::new(&mut self.board, &mut self.meter).win(None).map(|_| 0.0)
    }

    fn descend(&mut self, index: usize) -> f32 {
        if self.nodes[index].children.is_empty() {
            self.expand(index, &CellSet::default(), MAX_CHILDREN);
        }
        // Without a legal point, black passes toward a draw.
        let Some(child) = self.select(index) else { return 0.5 };
        let cell = self.nodes[child].cell;
        self.meter.count_node();
        if self.board.grade(self.board.to_move(), cell).reaches(Threat::Five) {
            self.nodes[child] = Node { settled: true, mean: 1.0, ..Node::new(cell, 1.0) };
        }
        self.board.play(cell);
        let value = 1.0 - self.visit(child);
        self.board.undo();
        if self.nodes[child].is(1.0) || self.children(index).all(|(_, node)| node.settled) {
            let best = self.children(index).fold(0.0, |best, (_, node)| node.mean.max(best));
            (self.nodes[index].settled, self.nodes[index].mean) = (true, 1.0 - best);
        }
        value
    }

    fn expand(&mut self, index: usize, excluded: &CellSet, most: usize) {
        let mut moves = candidates(&mut self.board, &mut self.evaluator, excluded, true);
        moves.truncate(most);
        let weight = |logit: f32| rough_exp(logit / TEMPERATURE);
        let (total, first) = (moves.iter().map(|m| weight(m.logit)).sum::<f32>(), self.nodes.len());
        self.nodes.extend(moves.iter().map(|m| Node::new(m.cell, weight(m.logit) / total)));
        self.nodes[index].children = first as u32..self.nodes.len() as u32;
    }

    fn select(&self, index: usize) -> Option<usize> {
        let parent = &self.nodes[index];
        let untried = 1.0 - parent.mean - FIRST_TRY_DISCOUNT;
        let reach = EXPLORATION * (parent.visits as f32 + 1.0).sqrt();
        let urgency = |node: &Node| match node.visits {
            _ if node.is(0.0) => f32::MIN,
            0 => untried + reach * node.prior,
            visits => node.mean + reach * node.prior / (visits + 1) as f32,
        };
        let urgencies = self.children(index).map(|(at, node)| (at, urgency(node)));
        urgencies.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
    }

    /// Known wins first and known losses last, and otherwise the most visited first.
    fn ranked(&self, index: usize) -> Vec<(usize, &Node)> {
        let mut children: Vec<_> = self.children(index).collect();
        children.sort_by_key(|(_, node)| (!node.is(1.0), node.is(0.0), u32::MAX - node.visits));
        children
    }

    fn survey(&self) -> Survey {
        let (ranked, visits) = (self.ranked(0), self.nodes[0].visits);
        let follow = |&at: &usize| self.ranked(at).first().filter(|c| c.1.visits > 0).map(|c| c.0);
        let spot = |&(at, node): &(usize, &Node)| Spot {
            point: node.cell.point(),
            share: node.visits as f32 / visits as f32,
            win_rate: node.win_rate(),
            line: std::iter::successors(Some(at), follow)
                .map(|at| self.nodes[at].cell.point())
                .collect(),
        };
        let spots = ranked.iter().filter(|(_, node)| node.visits > 0).map(spot).collect();
        Survey {
            best: ranked[0].1.cell.point().into(),
            win_rate: ranked[0].1.win_rate(),
            spots,
            visits,
        }
    }
}
