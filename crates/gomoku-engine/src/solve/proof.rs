use std::sync::Arc;

use ludens_gomoku::{Move, Point};

use crate::board::{Board, Cell, Threat};

/// A forced win: the attacker's move, and what to do about every reply.
///
/// A reply that isn't listed loses to fours alone. The attacker then plays the points of
/// [`otherwise`](Self::otherwise) in order, and makes five as soon as that is possible.
#[derive(Debug)]
pub struct Proof {
    attack: Point,
    replies: Vec<(Move, Arc<Proof>)>,
    otherwise: Vec<Point>,
    /// Up to the five, against the longest of `replies`.
    plies: usize,
}

impl Proof {
    /// The move that starts the win.
    pub fn attack(&self) -> Point {
        self.attack
    }

    /// The replies that need an answer of their own, each with the win that follows it.
    pub fn replies(&self) -> impl Iterator<Item = (Move, &Proof)> {
        self.replies.iter().map(|(reply, proof)| (*reply, &**proof))
    }

    /// The fours that beat every other reply. Empty if the attack is itself a four or a five.
    pub fn otherwise(&self) -> &[Point] {
        &self.otherwise
    }

    pub(super) fn five(attack: Cell) -> Arc<Self> {
        Arc::new(Self {
            attack: attack.point(),
            replies: Vec::new(),
            otherwise: Vec::new(),
            plies: 1,
        })
    }

    pub(super) fn new(
        attack: Cell,
        replies: Vec<(Cell, Arc<Self>)>,
        otherwise: &[Cell],
    ) -> Arc<Self> {
        let longest = replies.iter().map(|(_, proof)| proof.plies).max();
        let as_move =
            |cell: Cell| if cell == Cell::NONE { Move::Pass } else { cell.point().into() };
        Arc::new(Self {
            attack: attack.point(),
            replies: replies.into_iter().map(|(cell, proof)| (as_move(cell), proof)).collect(),
            otherwise: otherwise.iter().map(|cell| cell.point()).collect(),
            plies: 2 + longest.unwrap_or(2 * otherwise.len() + 1),
        })
    }

    /// The proof of a win by fours that a search has found. `next` gives the attacker's four in a
    /// position of that win, from the four before it.
    pub(super) fn of_fours(
        board: &mut Board,
        before: Option<Cell>,
        next: &mut impl FnMut(&mut Board, Option<Cell>) -> Cell,
    ) -> Arc<Self> {
        let attack = next(board, before);
        board.play(attack);
        let blocks = board.blocks();
        let answer = |block| {
            board.play(block);
            let rest = Self::of_fours(board, Some(attack), next);
            board.undo();
            (block, rest)
        };
        let replies = blocks.into_iter().map(answer).collect();
        board.undo();
        Self::new(attack, replies, &[])
    }

    pub(super) fn plies(&self) -> usize {
        self.plies
    }

    /// The moves up to the five, against the longest listed defence. It leaves them on the board.
    pub(super) fn main_line(&self, board: &mut Board) -> Vec<Move> {
        let (mut line, mut proof) = (Vec::new(), self);
        let mut play = |board: &mut Board, played: Move| {
            board.play(played.point().map_or(Cell::NONE, Cell::from));
            line.push(played);
        };
        play(board, proof.attack.into());
        while let Some((reply, rest)) =
            proof.replies.iter().rev().max_by_key(|(_, rest)| rest.plies)
        {
            play(board, *reply);
            play(board, rest.attack.into());
            proof = rest;
        }
        let mut fours = proof.otherwise.iter();
        let mut won = proof.plies == 1;
        while !won {
            let reply = last_stand(board);
            play(board, reply);
            let five = board.cells(board.to_move(), Threat::Five).next().map(Cell::point);
            won = five.is_some();
            play(
                board,
                five.or_else(|| fours.next().copied()).expect("the proof ends in a five").into(),
            );
        }
        line
    }
}

/// The most natural move of a defender who is lost anyway.
fn last_stand(board: &mut Board) -> Move {
    let (defender, attacker) = (board.to_move(), !board.to_move());
    let blocks =
        if board.has(attacker, Threat::Five) { board.blocks() } else { Default::default() };
    let cells = blocks.into_iter().chain(board.cells(attacker, Threat::Five));
    let mut cells = cells.chain(board.near_cells()).chain(board.empty_cells());
    cells
        .find(|&cell| !board.is_forbidden(defender, cell))
        .map_or(Move::Pass, |cell| cell.point().into())
}
