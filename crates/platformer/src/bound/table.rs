//! The boxes of states found so far, and the queue of those not yet advanced.
//!
//! Cells and the lanes of free flight only sort the boxes: each box carries its own exact
//! ranges. So how they are sorted or merged affects the bound's tightness, never its truth.

use std::collections::VecDeque;

use super::player::LANDED;
use super::span::Span;
use crate::level::{Cell, Map, TILE};
use crate::sim::physics::{HALF_WIDTH, PLAYER_GRAVITY, edge};

/// Columns beside the level and rows above and below it that have cells of their own.
const SIDE: i32 = 8;
const SKY: i32 = 14;
const DEPTH: i32 = 5;
const NONE: u32 = u32::MAX;
/// Two boxes merge freely if that adds no more than this much volume.
const FREE_WASTE: f32 = 40.0;

/// Lanes per actor. A lane is a stage of motion: grounded, boosting, or so far into a fall.
pub const LANES: usize = 48;
/// The lane that gathers the boxes of the others, to test them for contact.
pub const CONTACT: usize = LANES - 1;

/// Whose states a box holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// The player, 12 pixels high.
    Short,
    /// The player, 24 pixels high.
    Tall,
    Blob,
    WingedBlob,
    Snail,
    WingedSnail,
    Shell,
    Berry,
    Bullet,
}

const ACTORS: usize = Actor::Bullet as usize + 1;
const PRIORITIES: usize = 2 * LANES + 1;

impl Actor {
    pub const PLAYERS: [Self; 2] = [Self::Short, Self::Tall];

    pub fn is_player(self) -> bool {
        matches!(self, Self::Short | Self::Tall)
    }

    pub fn is_winged(self) -> bool {
        matches!(self, Self::WingedBlob | Self::WingedSnail)
    }

    pub fn height(self) -> f32 {
        if matches!(self, Self::Tall | Self::Snail | Self::WingedSnail) { 24.0 } else { 12.0 }
    }
}

/// A box of states: every combination of these positions and vertical speeds.
#[derive(Clone, Copy, Debug)]
pub struct States {
    pub x: Span,
    pub y: Span,
    pub vy: Span,
}

impl States {
    pub fn at([x, y]: [f32; 2], vy: f32) -> Self {
        Self { x: Span::point(x), y: Span::point(y), vy: Span::point(vy) }
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.x.covers(other.x) && self.y.covers(other.y) && self.vy.covers(other.vy)
    }

    fn hull(&self, other: &Self) -> Self {
        Self { x: self.x.hull(other.x), y: self.y.hull(other.y), vy: self.vy.hull(other.vy) }
    }

    /// The volume that merging would add to the two boxes.
    fn waste(&self, other: &Self) -> f32 {
        // Only the slowest fall matters, and each unit of its speed is worth some pixels in the end.
        let slowest = self.vy.lo.max(other.vy.lo);
        let volume = |x: Span, y: Span, vy: f32| {
            (x.length() + 1.0) * (y.length() + 1.0) * (1.0 + (slowest - vy))
        };
        let shared = self.x.meet(other.x).zip(self.y.meet(other.y));
        let hull = self.hull(other);
        volume(hull.x, hull.y, hull.vy.lo) + shared.map_or(0.0, |(x, y)| volume(x, y, slowest))
            - volume(self.x, self.y, self.vy.lo)
            - volume(other.x, other.y, other.vy.lo)
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub states: States,
    pub actor: Actor,
    pub lane: u8,
    queued: bool,
    /// The next box of the same cell, actor and lane.
    next: u32,
}

pub struct Table<'a> {
    map: &'a Map,
    columns: i32,
    rows: i32,
    /// For each cell and actor, its place in `heads`.
    blocks: Vec<[u32; ACTORS]>,
    /// For each lane, its first entry.
    heads: Vec<[u32; LANES]>,
    pub entries: Vec<Entry>,
    queues: [VecDeque<u32>; PRIORITIES],
    /// A bit for each queue that isn't empty.
    waiting: u128,
    /// The most boxes of the player per cell and lane; other bodies get a quarter as many.
    /// More are slower and tighter.
    detail: usize,
}

impl<'a> Table<'a> {
    pub fn new(map: &'a Map, detail: usize) -> Self {
        let (columns, rows) = Self::size(map);
        Self {
            map,
            columns,
            rows,
            blocks: vec![[NONE; ACTORS]; (columns * rows) as usize],
            heads: Vec::new(),
            entries: Vec::new(),
            queues: std::array::from_fn(|_| VecDeque::new()),
            waiting: 0,
            detail,
        }
    }

    fn size(map: &Map) -> (i32, i32) {
        (map.width.max(TILE as i32) + 2 * SIDE, map.height + SKY + DEPTH)
    }

    /// The memory that an empty table takes, in bytes.
    pub fn least_bytes(map: &Map) -> usize {
        let (columns, rows) = Self::size(map);
        (columns * rows) as usize * size_of::<[u32; ACTORS]>()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.blocks[..])
            + size_of_val(&self.heads[..])
            + size_of_val(&self.entries[..])
    }

    pub fn cell_count(&self) -> usize {
        self.blocks.len()
    }

    /// A number for a cell. Cells far outside the level share the numbers of nearer ones.
    #[inline]
    pub fn index(&self, [column, row]: Cell) -> usize {
        let column = (column + SIDE).max(0).min(self.columns - 1);
        (column * self.rows + (row + SKY).max(0).min(self.rows - 1)) as usize
    }

    /// Adds states, and queues each box that grows.
    pub fn add(&mut self, actor: Actor, lane: usize, states: States) {
        let sinks = actor.is_player() && lane > LANDED && states.vy.lo > 0.0;
        for (row, mut y) in states.y.by_cell(0.0) {
            let mut vy = states.vy;
            // Letting a falling player fall faster seldom leads anywhere new, and it makes the
            // boxes of a cell cover one another, so that few are needed.
            if sinks && row >= 0 {
                (y.hi, vy.hi) = (edge(row + 1).next_down(), vy.hi.max(PLAYER_GRAVITY.terminal()));
            }
            for (column, x) in states.x.by_cell(0.0) {
                self.add_in_cell([column, row], actor, lane, States { x, y, vy });
            }
        }
    }

    fn add_in_cell(&mut self, cell: Cell, actor: Actor, lane: usize, states: States) {
        let index = self.index(cell);
        let block = &mut self.blocks[index][actor as usize];
        if *block == NONE {
            *block = self.heads.len() as u32;
            self.heads.push([NONE; LANES]);
        }
        let block = *block as usize;
        let head = self.heads[block][lane];
        if self.chain(head).any(|id| self.entries[id].states.covers(&states)) {
            return;
        }
        let room = if actor.is_player() { self.detail } else { self.detail.div_ceil(4) };
        let full = self.chain(head).count() >= room;
        let fits = |&id: &usize| {
            let old = &self.entries[id].states;
            states.covers(old) || !self.embeds(actor, old, &states)
        };
        let wastes =
            self.chain(head).filter(fits).map(|id| (self.entries[id].states.waste(&states), id));
        let id = match wastes.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((waste, id)) if full || waste <= FREE_WASTE => {
                self.entries[id].states = self.entries[id].states.hull(&states);
                id
            }
            _ => {
                self.heads[block][lane] = self.entries.len() as u32;
                self.entries.push(Entry {
                    states,
                    actor,
                    lane: lane as u8,
                    queued: false,
                    next: head,
                });
                self.entries.len() - 1
            }
        };
        self.enqueue(id);
    }

    /// Whether merging two boxes would put a body into a solid tile that one of them keeps clear
    /// of. Bodies inside tiles move oddly, and the bound would follow them through walls.
    fn embeds(&self, actor: Actor, old: &States, new: &States) -> bool {
        let is_embedded = |states: &States| {
            let rows = states.y.plus(Span::new(-actor.height(), 0.0)).cell_range();
            cells(states.x.widened(HALF_WIDTH).cell_range(), rows)
                .any(|at| self.map.tile(at).is_solid())
        };
        is_embedded(&old.hull(new)) && !(is_embedded(old) && is_embedded(new))
    }

    fn chain(&self, head: u32) -> impl Iterator<Item = usize> {
        let some = |id: u32| (id != NONE).then_some(id as usize);
        std::iter::successors(some(head), move |&id| some(self.entries[id].next))
    }

    fn head(&self, cell: Cell, actor: Actor, lane: usize) -> u32 {
        let block = self.blocks[self.index(cell)][actor as usize];
        self.heads.get(block as usize).map_or(NONE, |heads| heads[lane])
    }

    /// The boxes of a cell, actor and lane.
    pub fn boxes(&self, cell: Cell, actor: Actor, lane: usize) -> impl Iterator<Item = States> {
        self.chain(self.head(cell, actor, lane)).map(|id| self.entries[id].states)
    }

    /// The player goes first, since it often finishes without help. Early lanes go before the
    /// lanes that they feed, so that a box has mostly stopped growing by the time it is advanced.
    pub fn enqueue(&mut self, id: usize) {
        let entry = &mut self.entries[id];
        if !std::mem::replace(&mut entry.queued, true) {
            let priority =
                usize::from(entry.lane) + if entry.actor.is_player() { 0 } else { LANES };
            self.queues[priority].push_back(id as u32);
            self.waiting |= 1 << priority;
        }
    }

    pub fn pop(&mut self) -> Option<Entry> {
        let priority = self.waiting.trailing_zeros() as usize;
        let queue = self.queues.get_mut(priority)?;
        let entry = &mut self.entries[queue.pop_front()? as usize];
        if queue.is_empty() {
            self.waiting &= !(1 << priority);
        }
        entry.queued = false;
        Some(*entry)
    }

    fn wake_chain(&mut self, mut id: u32) {
        while id != NONE {
            self.enqueue(id as usize);
            id = self.entries[id as usize].next;
        }
    }

    /// Queues one lane of a cell again.
    pub fn wake_lane(&mut self, cell: Cell, actor: Actor, lane: usize) {
        self.wake_chain(self.head(cell, actor, lane));
    }

    /// Queues everything in a cell again.
    pub fn wake(&mut self, cell: Cell) {
        for block in self.blocks[self.index(cell)].into_iter().filter(|&block| block != NONE) {
            self.heads[block as usize].into_iter().for_each(|head| self.wake_chain(head));
        }
    }
}

/// Every cell of a block of columns and rows.
pub fn cells(
    columns: std::ops::Range<i32>,
    rows: std::ops::Range<i32>,
) -> impl Iterator<Item = Cell> {
    columns.flat_map(move |column| rows.clone().map(move |row| [column, row]))
}
