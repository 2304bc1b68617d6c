//! Depth-first proof-number search for a win by any moves.
//!
//! A position's proof number estimates the work left to prove it: the least over the attacker's
//! moves, and the sum over the defender's. Zero is a proof and infinity a refutation. The network
//! seeds the numbers, so it steers the search but can't make it wrong. Moves that threaten nothing
//! start with high numbers, and are reached only once the threats look worse.

use std::sync::Arc;

use super::vcf::ByHash;
use super::zone::zone;
use super::{Found, Proof, Verdict};
use crate::board::{Board, Cell, CellSet, Pattern, Threat, unpack};
use crate::budget::Meter;
use crate::eval::{Evaluator, Model, Rated};
use crate::fours::Fours;
use crate::score::{FORCED, PER_NAT};
use crate::search::movepick::{normalise, rough_exp};
use crate::search::table::Table;
use crate::simd::Simd;

const PROVEN: f32 = 0.0;
const REFUTED: f32 = f32::INFINITY;
/// The proof number of an unexplored position is one plus this times the odds against it.
const WORK_PER_ODDS: f32 = 20.0;
const MAX_SEED: f32 = 150.0;
/// The proof number of an unexplored position in which the attacker must block a four.
const BLOCK_WORK: f32 = 6.0;
/// What an attacking move adds to the proof number, per nat of its surprise.
const WORK_PER_SURPRISE: f32 = 25.0;
/// Attacking moves that surprise more than this, in nats, wait unless they are threes or fours.
const UNLIKELY: f32 = 7.0;
/// The proof number at which the attacker turns to those that waited.
const UNLIKELY_WORK: f32 = 3000.0;
/// The proof number of a move that threatens nothing, over that of the position it makes.
const QUIET_FACTOR: f32 = 120.0;
/// How far past its best rival a move is followed. More means fewer switches between them.
const PERSISTENCE: f32 = 1.15;
/// What the other attacks add where the alpha-beta search has seen one of them win.
const UNHINTED_WORK: f32 = 1500.0;
const MAX_BYTES: usize = 240 << 20;
/// A node and its entry in the map, both in collections that are at least half full.
const BYTES_PER_NODE: usize = 2 * (size_of::<Node>() + 24);
const UNVISITED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Edge {
    cell: Cell,
    child: u32,
    /// Added to the child's proof number.
    toll: f32,
}

/// How many of a node's moves have edges.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unexpanded,
    Likely,
    Complete,
}

struct Node {
    work: f32,
    /// The proof number assumed for a child that has not been visited.
    seed: f32,
    stage: Stage,
    edges: Vec<Edge>,
    /// At the defender's turn, the fours that beat every move without an edge.
    threat: Box<[Cell]>,
}

impl Node {
    fn new(work: f32, stage: Stage) -> Self {
        Self { work, seed: work, stage, edges: Vec::new(), threat: Box::default() }
    }
}

struct Tree<'a, 'm> {
    board: &'a mut Board,
    meter: &'a mut Meter<'m>,
    evaluator: Evaluator,
    hints: &'a Table,
    nodes: Vec<Node>,
    known: ByHash<u32>,
    bytes: usize,
}

/// The side to move, who attacks, must have no five. `hints` is the table of an alpha-beta
/// search, whose wins are tried first and taken on no trust.
/// With `first`, no other move is tried at the root.
pub fn prove(board: &mut Board, first: Option<Cell>, meter: &mut Meter, hints: &Table) -> Found {
    let evaluator = Evaluator::new(&Model::embedded(), board, Simd::detect());
    let mut tree = Tree {
        board,
        meter,
        evaluator,
        hints,
        nodes: Vec::new(),
        known: ByHash::default(),
        bytes: 0,
    };
    let root = match first {
        None => tree.visit(),
        Some(cell) => {
            let edges = vec![Edge { cell, child: UNVISITED, toll: 0.0 }];
            tree.nodes.push(Node { edges, ..Node::new(1.0, Stage::Complete) });
            0
        }
    };
    tree.grow(root, f32::MAX);
    match tree.nodes[root].work {
        PROVEN => Ok(tree.proof(root, &mut ByHash::default())),
        REFUTED => Err(Verdict::None),
        _ => Err(Verdict::Unknown),
    }
}

impl Tree<'_, '_> {
    fn attacker_to_move(&self) -> bool {
        self.board.ply().is_multiple_of(2)
    }

    fn play(&mut self, cell: Cell) {
        self.meter.count_node();
        self.board.play(cell);
    }

    fn is_spent(&mut self) -> bool {
        self.meter.is_spent() || self.bytes > MAX_BYTES
    }

    /// Works on the board's node until it is solved or its proof number is past `limit`.
    fn grow(&mut self, index: usize, limit: f32) {
        let mut first = true;
        while !matches!(self.nodes[index].work, PROVEN | REFUTED) && !self.is_spent() {
            let (work, next) = self.choose(index, limit);
            self.nodes[index].work = work;
            // One step is always made, or rounding could send the caller here for ever.
            if matches!(work, PROVEN | REFUTED) || (work > limit && !first) {
                return;
            }
            first = false;
            let Some((edge, limit)) = next else {
                self.expand(index);
                continue;
            };
            let Edge { cell, child, .. } = self.nodes[index].edges[edge];
            self.play(cell);
            match child {
                UNVISITED => self.nodes[index].edges[edge].child = self.visit() as u32,
                child => self.grow(child as usize, limit),
            }
            self.board.undo();
        }
    }

    /// A node's proof number, and the edge to work on with its limit. No edge means "expand".
    fn choose(&self, index: usize, limit: f32) -> (f32, Option<(usize, f32)>) {
        let node = &self.nodes[index];
        if node.stage == Stage::Unexpanded {
            return (node.work, None);
        }
        let works = node.edges.iter().map(|edge| match self.nodes.get(edge.child as usize) {
            Some(child) if child.work == PROVEN => PROVEN,
            child => edge.toll + child.map_or(node.seed, |child| child.work),
        });
        if self.attacker_to_move() {
            let rest = if node.stage == Stage::Likely { UNLIKELY_WORK } else { REFUTED };
            let (mut best, mut least, mut rival) = (None, rest, REFUTED);
            for (edge, work) in works.enumerate() {
                if work < least {
                    (best, rival, least) = (Some(edge), least, work);
                } else {
                    rival = rival.min(work);
                }
            }
            let limit = limit.min(rival * PERSISTENCE);
            (least, best.map(|edge| (edge, limit - node.edges[edge].toll)))
        } else {
            // The hardest defence comes first, since refuting one saves proving the others.
            let sum = works.clone().fold(PROVEN, |sum, work| sum + work);
            let hardest = works.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
            // A sum must not overflow into a refutation.
            let refuted = hardest.is_some_and(|(_, work)| work == REFUTED);
            let sum = if refuted { REFUTED } else { sum.min(1e30) };
            (sum, hardest.map(|(edge, work)| (edge, limit - (sum - work))))
        }
    }

    /// The board's node, made and given a first look if it is new.
    fn visit(&mut self) -> usize {
        if let Some(&index) = self.known.get(&self.board.hash()) {
            return index as usize;
        }
        let node =
            if self.attacker_to_move() { self.look_at_attack() } else { self.look_at_defence() };
        self.bytes += BYTES_PER_NODE + size_of_val(&node.edges[..]) + size_of_val(&*node.threat);
        self.known.insert(self.board.hash(), self.nodes.len() as u32);
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn look_at_attack(&mut self) -> Node {
        let attacker = self.board.to_move();
        if self.board.has(attacker, Threat::Five)
            || Fours::new(self.board, self.meter).win(None).is_some()
        {
            return Node::new(PROVEN, Stage::Unexpanded);
        }
        if !self.board.has(!attacker, Threat::Five) {
            return Node::new(self.seed(), Stage::Unexpanded);
        }
        // The network has never seen a four on the board, so it has no guess here.
        let block = |cell| Edge { cell, child: UNVISITED, toll: 0.0 };
        let edges: Vec<_> = self.board.blocks().into_iter().map(block).collect();
        let work = if edges.is_empty() { REFUTED } else { BLOCK_WORK };
        Node { edges, ..Node::new(work, Stage::Complete) }
    }

    fn look_at_defence(&mut self) -> Node {
        let defender = self.board.to_move();
        if self.board.has(defender, Threat::Five) || self.board.empty_count() == 0 {
            return Node::new(REFUTED, Stage::Complete);
        }
        if self.board.has(!defender, Threat::Five) {
            let blocks = self.board.blocks().into_iter().collect();
            return self.defence(blocks, None);
        }
        if Fours::new(self.board, self.meter).win(None).is_some() {
            return Node::new(REFUTED, Stage::Complete);
        }
        self.board.play(Cell::NONE);
        let mut fours = Fours::new(self.board, self.meter);
        let threatens = fours.win(None).is_some();
        let threat: Box<[Cell]> = fours.line.into_iter().rev().collect();
        let zone = threatens.then(|| zone(self.board, &threat));
        self.board.undo();
        match zone {
            Some(Some(zone)) => Node { threat, ..self.defence(zone, None) },
            Some(None) => self.defence(self.board.empty_cells(), None),
            None => Node::new(QUIET_FACTOR * self.seed(), Stage::Unexpanded),
        }
    }

    /// The defender's node with these replies, and `extra` if that is a pass.
    fn defence(&mut self, replies: CellSet, extra: Option<Cell>) -> Node {
        let mut edges = Vec::with_capacity(replies.clone().count() + extra.iter().len());
        for cell in replies.chain(extra) {
            if !self.board.is_forbidden(self.board.to_move(), cell) {
                self.play(cell);
                edges.push(Edge { cell, child: self.visit() as u32, toll: 0.0 });
                self.board.undo();
            }
        }
        let work = edges
            .iter()
            .map(|edge| self.nodes[edge.child as usize].work)
            .fold(PROVEN, |a, b| a + b);
        Node { edges, ..Node::new(work, Stage::Complete) }
    }

    /// The move with which the alpha-beta search saw the attacker win the board's position. At
    /// the defender's turn only its presence matters.
    fn hint(&self) -> Option<Cell> {
        let record = self.hints.probe(self.board.hash(), 0).filter(|record| record.settles(0))?;
        let for_attacker = if self.attacker_to_move() { record.score } else { -record.score };
        (for_attacker >= FORCED).then_some(record.best)
    }

    /// A guess at the work of proving the board's position.
    fn seed(&mut self) -> f32 {
        if self.hint().is_some() {
            return 1.0;
        }
        let value = self.evaluator.value(self.board) as f32 / PER_NAT;
        let for_attacker = if self.attacker_to_move() { value } else { -value };
        (1.0 + WORK_PER_ODDS * rough_exp(-for_attacker - 2.0) / rough_exp(-2.0)).min(MAX_SEED)
    }

    /// Gives a node its next stage of edges.
    fn expand(&mut self, index: usize) {
        let (mover, had) = (self.board.to_move(), self.nodes[index].edges.len());
        if !self.attacker_to_move() {
            let may_pass = self.board.rule().allows_passes() && self.board.stone_count() >= 3;
            self.nodes[index] =
                self.defence(self.board.empty_cells(), may_pass.then_some(Cell::NONE));
        } else if self.nodes[index].stage == Stage::Unexpanded {
            let cells = self.board.defences().unwrap_or_else(|| self.board.near_cells());
            let mut moves = self.rated(cells);
            let hint = self.hint().filter(|&hint| moves.iter().any(|rated| rated.cell == hint));
            let forcing = |cell| self.board.grade(mover, cell).reaches(Threat::Three);
            moves.retain(|m| Some(m.cell) != hint && (m.logit > -UNLIKELY || forcing(m.cell)));
            self.nodes[index].edges.extend(hint.map(|cell| Edge {
                cell,
                child: UNVISITED,
                toll: 0.0,
            }));
            self.add_attacks(index, moves, hint.map_or(0.0, |_| UNHINTED_WORK), Stage::Likely);
        } else {
            let alive = |cell| unpack(self.board.patterns(mover, cell)) != [Pattern::Dead; 4];
            let tried: CellSet = self.nodes[index].edges.iter().map(|edge| edge.cell).collect();
            // With no room left for a five, there is nothing to try.
            let hopeful = self.board.empty_cells().any(alive);
            let rest = self.board.empty_cells().filter(|&cell| hopeful && !tried.contains(cell));
            let moves = self.rated(rest.collect());
            self.add_attacks(index, moves, UNLIKELY_WORK, Stage::Complete);
        }
        self.bytes += size_of_val(&self.nodes[index].edges[had..]);
    }

    fn rated(&mut self, cells: CellSet) -> Vec<Rated> {
        let mover = self.board.to_move();
        let legal = cells.filter(|&cell| !self.board.is_forbidden(mover, cell));
        let mut moves: Vec<_> = legal.map(|cell| Rated { cell, logit: 0.0 }).collect();
        self.evaluator.rate(self.board, &mut moves);
        normalise(&mut moves);
        moves
    }

    fn add_attacks(&mut self, index: usize, moves: Vec<Rated>, toll: f32, stage: Stage) {
        let edge = |Rated { cell, logit }| Edge {
            cell,
            child: UNVISITED,
            toll: toll - WORK_PER_SURPRISE * logit,
        };
        let node = &mut self.nodes[index];
        node.edges.reserve_exact(moves.len());
        node.edges.extend(moves.into_iter().map(edge));
        node.stage = stage;
    }

    /// The proof of the board's node, where the attacker is to move. It takes the shortest of the
    /// wins that were proven.
    fn proof(&mut self, index: usize, built: &mut ByHash<Arc<Proof>>) -> Arc<Proof> {
        if let Some(proof) = built.get(&self.board.hash()) {
            return proof.clone();
        }
        let proven =
            |edge: &Edge| self.nodes.get(edge.child as usize).is_some_and(|n| n.work == PROVEN);
        let wins: Vec<Edge> = self.nodes[index].edges.iter().copied().filter(proven).collect();
        let searched =
            wins.into_iter().map(|edge| self.proof_after(edge, built)).min_by_key(|p| p.plies());
        let proof = searched.unwrap_or_else(|| {
            if let Some(five) = self.board.cells(self.board.to_move(), Threat::Five).next() {
                return Proof::five(five);
            }
            Proof::of_fours(self.board, None, &mut |board, before| {
                Fours::new(board, self.meter)
                    .win(before)
                    .expect("this search has won here before")
                    .0
            })
        });
        built.insert(self.board.hash(), proof.clone());
        proof
    }

    fn proof_after(&mut self, attack: Edge, built: &mut ByHash<Arc<Proof>>) -> Arc<Proof> {
        let defences = self.nodes[attack.child as usize].edges.clone();
        self.board.play(attack.cell);
        let answer = |reply: Edge| {
            self.board.play(reply.cell);
            let rest = self.proof(reply.child as usize, built);
            self.board.undo();
            (reply.cell, rest)
        };
        let replies = defences.into_iter().map(answer).collect();
        self.board.undo();
        Proof::new(attack.cell, replies, &self.nodes[attack.child as usize].threat)
    }
}
