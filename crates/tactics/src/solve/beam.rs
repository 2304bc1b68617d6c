//! The beam search, which finds a win quickly and proves nothing.
//!
//! A turn is built one friend at a time. Each partial turn is judged by what the enemies' reply
//! would leave, and only the best few are carried on. At the start of each round, the exhaustive
//! search gets a short try at finishing from the best positions.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::{self, Break, Continue};

use super::budget::Meter;
use super::key::Key;
use super::proof::{Pass, Prover};
use super::table::Table;
use super::turn::{Last, actors, each_attack, each_move};
use crate::Action;
use crate::core::grid::neighbours;
use crate::core::{Arena, State};

/// Kept positions that may differ only in where the friends stand.
const MAX_ALIKE: u32 = 2;
/// Nodes for trying to finish from one position.
const FINISH_NODES: u64 = 3_000;
const FINISH_TABLE_BYTES: usize = 1 << 16;
const POLL_NODES: u64 = 256;
const NO_TRAIL: u32 = u32::MAX;

/// The worth of things, in tenths of an enemy's hit point.
const ENEMY: i32 = 8;
const ENEMY_HP: i32 = 10;
const FRIEND: i32 = 16;
const FRIEND_HP: i32 = 2;
const ATTACK_READY: i32 = 6;
/// An action in hand is worth a little, so that the beam doesn't fill with idle ones.
const ACTION_LEFT: i32 = 2;
/// Hit points past this are no help to a fast win.
const USEFUL_HP: i16 = 4;

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    state: State<N>,
    score: i32,
    /// Equal for positions that differ only in where the friends stand.
    family: u64,
    /// The end of its line in `Beam::trails`, and the actions that aren't written there yet.
    trail: u32,
    recent: [Option<Action>; 2],
}

/// The best `width` of the nodes offered.
struct Shortlist<const N: usize> {
    width: usize,
    nodes: Vec<Node<N>>,
    floor: i32,
}

impl<const N: usize> Shortlist<N> {
    fn new(width: usize) -> Self {
        Self { width, nodes: Vec::new(), floor: i32::MIN }
    }

    fn offer(&mut self, arena: &Arena, node: Node<N>) {
        if node.score > self.floor {
            self.nodes.push(node);
            if self.nodes.len() >= 4 * self.width {
                self.cut(arena);
            }
        }
    }

    fn cut(&mut self, arena: &Arena) {
        self.nodes.sort_by_key(|node| -node.score);
        let (mut families, mut seen) = (HashMap::new(), HashSet::new());
        self.nodes.retain(|node| {
            let alike = families.entry(node.family).or_insert(0);
            let is_kept = seen.len() < self.width
                && *alike < MAX_ALIKE
                && seen.insert(Key::of(arena, &node.state));
            *alike += u32::from(is_kept);
            is_kept
        });
        if self.nodes.len() == self.width {
            self.floor = self.nodes[self.width - 1].score;
        }
    }
}

pub(super) struct Beam<'a> {
    arena: &'a Arena,
    meter: &'a Meter<'a>,
    finisher: Prover<'a>,
    table: Table,
    /// Lines as a tree: an action, and the index of the one before it.
    trails: Vec<(Action, u32)>,
    unreported: u64,
    /// Nodes searched in all runs.
    pub nodes: u64,
    win: Option<Vec<Action>>,
}

impl<'a> Beam<'a> {
    pub(super) fn new(arena: &'a Arena, meter: &'a Meter, cache_bytes: usize) -> Self {
        let (finisher, table) = (Prover::new(arena, cache_bytes), Table::new(FINISH_TABLE_BYTES));
        Self {
            arena,
            meter,
            finisher,
            table,
            trails: Vec::new(),
            unreported: 0,
            nodes: 0,
            win: None,
        }
    }

    /// A generous figure for the memory that a run takes per unit of width.
    pub(super) fn bytes_per_width<const N: usize>(arena: &Arena, rounds: u32) -> usize {
        let trails = 2 * (2 * arena.friends().len() + 3) * size_of::<(Action, u32)>();
        16 * size_of::<Node<N>>() + rounds as usize * (trails + 4 * size_of::<Key>())
    }

    /// A win within `rounds`, if one turns up.
    pub(super) fn run<const N: usize>(
        &mut self,
        root: &State<N>,
        width: usize,
        rounds: u32,
    ) -> Option<Vec<Action>> {
        let mut nodes =
            vec![Node { state: *root, score: 0, family: 0, trail: NO_TRAIL, recent: [None; 2] }];
        let mut seen = HashSet::from([Key::of(self.arena, root)]);
        let _ = (1..=rounds).rev().try_for_each(|left| {
            nodes.iter().try_for_each(|node| self.finish(node))?;
            if left > 1 {
                nodes = self.round(&nodes, width, &mut seen)?;
            } else if rounds == 1 || !nodes.is_empty() && nodes[0].state.friends.count_ones() > 4 {
                // The short try is too short for a crowd.
                self.round(&nodes, width, &mut seen)?;
            }
            Continue(())
        });
        self.trails = Vec::new();
        self.win.take()
    }

    /// The best positions at the start of the next round.
    fn round<const N: usize>(
        &mut self,
        starts: &[Node<N>],
        width: usize,
        seen: &mut HashSet<Key>,
    ) -> ControlFlow<(), Vec<Node<N>>> {
        let mut ends = Shortlist::new(width);
        let mut partial = starts.to_vec();
        for node in starts {
            self.judge(*node, &mut Shortlist::new(1), &mut ends, seen)?;
        }
        while !partial.is_empty() {
            let mut next = Shortlist::new(width);
            for node in &partial {
                self.expand(node, &mut |beam, child| {
                    beam.judge(child, &mut next, &mut ends, seen)
                })?;
            }
            partial = self.keep(next, None);
        }
        let ends = self.keep(ends, Some(Action::EndTurn));
        seen.extend(ends.iter().map(|node| Key::of(self.arena, &node.state)));
        Continue(ends)
    }

    /// Visits what each friend can do with one or both of its actions.
    fn expand<const N: usize>(
        &mut self,
        node: &Node<N>,
        visit: &mut impl FnMut(&mut Self, Node<N>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let arena = self.arena;
        let mut child = |state, first, second| {
            visit(self, Node { state, recent: [Some(first), second], ..*node })
        };
        arena.friends().try_for_each(|slot| {
            each_attack(arena, &node.state, slot, Last::NONE, &mut |first| {
                child(first.state, first.action, None)?;
                each_move(arena, &first.state, slot, Last::NONE, &mut |second| {
                    child(second.state, first.action, Some(second.action))
                })
            })?;
            each_move(arena, &node.state, slot, Last::NONE, &mut |first| {
                child(first.state, first.action, None)?;
                each_attack(arena, &first.state, slot, Last::NONE, &mut |second| {
                    child(second.state, first.action, Some(second.action))
                })
            })
        })
    }

    /// Offers a partial turn both to be carried on and to end as it is.
    fn judge<const N: usize>(
        &mut self,
        node: Node<N>,
        partial: &mut Shortlist<N>,
        ends: &mut Shortlist<N>,
        seen: &HashSet<Key>,
    ) -> ControlFlow<()> {
        self.count(1)?;
        let arena = self.arena;
        let mut after = node.state;
        after.end_turn(arena, &mut ());
        if after.enemies == 0 {
            return self.found(&node, &[Action::EndTurn]);
        }
        let score = score(arena, &after);
        let actions =
            node.state.status.iter().map(|s| i32::from(s.can_move()) + i32::from(s.can_attack()));
        let hopeful = score + ACTION_LEFT * actions.sum::<i32>();
        if hopeful > partial.floor && actors(&node.state) > 0 {
            partial
                .offer(arena, Node { score: hopeful, family: family(arena, &node.state), ..node });
        }
        if score > ends.floor && after.friends != 0 && !seen.contains(&Key::of(arena, &after)) {
            ends.offer(arena, Node { state: after, score, family: family(arena, &after), ..node });
        }
        Continue(())
    }

    /// The survivors of a shortlist, with their lines written out.
    fn keep<const N: usize>(
        &mut self,
        mut list: Shortlist<N>,
        then: Option<Action>,
    ) -> Vec<Node<N>> {
        list.cut(self.arena);
        for node in &mut list.nodes {
            for action in std::mem::take(&mut node.recent).into_iter().chain([then]).flatten() {
                self.trails.push((action, node.trail));
                node.trail = self.trails.len() as u32 - 1;
            }
        }
        list.nodes.shrink_to_fit();
        list.nodes
    }

    fn finish<const N: usize>(&mut self, node: &Node<N>) -> ControlFlow<()> {
        if !self.finisher.may_win(&node.state, 1) {
            return self.count(1);
        }
        self.table.clear();
        let pass = Pass::new(&self.table, 1);
        let mut spent = 0;
        self.finisher.run(&pass, &node.state, 1, &mut |nodes| {
            spent += nodes;
            spent < FINISH_NODES
        });
        if let Some(ending) = pass.into_win() {
            return self.found(node, &ending);
        }
        self.count(spent)
    }

    fn found<const N: usize>(&mut self, node: &Node<N>, ending: &[Action]) -> ControlFlow<()> {
        let step = |trail: u32| self.trails.get(trail as usize);
        let earlier = std::iter::successors(step(node.trail), |&&(_, before)| step(before));
        let mut line: Vec<_> = earlier.map(|&(action, _)| action).collect();
        line.reverse();
        line.extend(node.recent.iter().flatten().chain(ending));
        self.win = Some(line);
        Break(())
    }

    fn count(&mut self, nodes: u64) -> ControlFlow<()> {
        self.nodes += nodes;
        self.unreported += nodes;
        if self.unreported < POLL_NODES || self.meter.spend(std::mem::take(&mut self.unreported)) {
            return Continue(());
        }
        Break(())
    }
}

/// How promising the start of a round looks.
fn score<const N: usize>(arena: &Arena, state: &State<N>) -> i32 {
    let mut score = 0;
    for slot in arena.units().filter(|&slot| state.is_alive(slot)) {
        let hp = state.hp[slot];
        score += if arena.is_friend(slot) {
            let ready = i32::from(state.status[slot].can_attack());
            FRIEND + FRIEND_HP * i32::from(hp.min(USEFUL_HP)) + ATTACK_READY * ready
        } else {
            -ENEMY - ENEMY_HP * i32::from(hp)
        };
    }
    // Enemies side by side can be hurt together, and distant ones not at all.
    let mut near = state.friends;
    for _ in 0..3 {
        near |= neighbours(near);
        near |= neighbours(near);
        score -= (state.enemies & !near).count_ones() as i32;
    }
    score + (neighbours(state.enemies) & state.enemies).count_ones() as i32
}

fn family<const N: usize>(arena: &Arena, state: &State<N>) -> u64 {
    let mut blurred = *state;
    for slot in arena.friends() {
        blurred.cells[slot] = crate::Cell(slot as u8);
    }
    Key::of(arena, &blurred).0[0]
}
