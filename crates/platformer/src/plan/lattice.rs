//! A fast, rough model of movement from cell to cell, under gravity.
//!
//! A place is a cell and a phase of a jump. What the model can't do, such as jumping from thin
//! air or passing a wall, it allows at a toll. The guide reads tolls as tricks that the search
//! may find, and repair reads them as edits.

use crate::level::{Cell, Map, Probe, Tile};

/// Rows above the level that the model covers.
const SKY: i32 = 4;
/// Rows below it, in which a falling player is still alive.
const DEPTH: i32 = 2;
/// A toll that is never paid.
pub const BARRED: u16 = 1000;
const FAR: u32 = u32::MAX;

pub const GROUND: u8 = 0;
/// Four phases of rising, a row each. The phase number counts the rows risen.
pub const TOP: u8 = 4;
/// Four phases of level flight. This is the last.
pub const LAST_GLIDE: u8 = 8;
/// Five phases of falling. The last two alternate, since a fast fall is steep.
pub const PLUNGE: u8 = 13;
const PHASES: usize = PLUNGE as usize + 1;

/// What it costs to do the impossible in a cell.
#[derive(Clone, Copy, Default)]
pub struct Tolls {
    /// To enter it sideways or from above.
    pub enter: u16,
    /// To enter it from below.
    pub climb: u16,
    /// To stand in it.
    pub stand: u16,
    /// Whether it can't be entered from above.
    pub ledge: bool,
}

#[derive(Clone, Copy)]
struct Move {
    from: u8,
    to: u8,
    right: i32,
    down: i32,
}

/// The jump that the model may make.
#[derive(Clone, Copy)]
pub struct Leap {
    /// Rows that it rises.
    pub rise: u8,
    /// Columns of level flight at its top.
    pub glide: u8,
}

impl Leap {
    /// A held jump at top speed.
    pub const FULL: Self = Self { rise: TOP, glide: LAST_GLIDE - TOP };
}

/// The cheapest way from a place.
#[derive(Default)]
pub struct Way {
    /// The cells in which it pays to stand.
    pub stood: Vec<Cell>,
    /// Those that it pays to enter.
    pub entered: Vec<Cell>,
    /// All that it passes.
    pub passed: Vec<Cell>,
}

fn moves(Leap { rise, glide }: Leap) -> Vec<Move> {
    let mut moves = Vec::new();
    let mut add = |from, to, down, sideways: &[i32]| {
        moves.extend(sideways.iter().map(|&right| Move { from, to, right, down }));
    };
    let (any, aside) = (&[-1, 0, 1], &[-1, 1]);
    for from in GROUND..=TOP {
        let glide = if from == TOP { glide } else { glide.div_ceil(2) + u8::from(from > GROUND) };
        add(from, LAST_GLIDE + 1 - glide, 0, aside);
        if from < rise {
            add(from, from + 1, -1, any);
        }
    }
    (TOP + 1..LAST_GLIDE).for_each(|from| add(from, from + 1, 0, aside));
    (GROUND + 1..=LAST_GLIDE).for_each(|from| add(from, LAST_GLIDE + 1, 1, any));
    (LAST_GLIDE + 1..PLUNGE).for_each(|from| add(from, from + 1, 1, any));
    add(PLUNGE, PLUNGE - 1, 1, &[0]);
    moves
}

/// The cost of the cheapest way to the finish from every place, in moves and tolls.
pub struct Lattice {
    width: i32,
    /// With the sky, and a barred row at each end. There is a barred column at each side too.
    rows: i32,
    tolls: Vec<Tolls>,
    moves: Vec<Move>,
    costs: Vec<u32>,
}

impl Lattice {
    /// The memory that one takes, in bytes.
    pub fn bytes(map: &Map) -> usize {
        ((map.width + 2) * (map.height + SKY + DEPTH + 2)) as usize
            * (size_of::<Tolls>() + 8 * PHASES)
    }

    pub fn new(map: &Map, leap: Leap, tolls_in: impl Fn(Cell) -> Tolls) -> Self {
        let rows = map.height + SKY + DEPTH + 2;
        let barred = Tolls { enter: BARRED, climb: BARRED, stand: BARRED, ledge: false };
        let tolls = vec![barred; ((map.width + 2) * rows) as usize];
        let costs = vec![FAR; tolls.len() * PHASES];
        let mut lattice = Self { width: map.width, rows, tolls, moves: moves(leap), costs };
        let mut goals = Vec::new();
        for cell in (0..map.width)
            .flat_map(|column| (-SKY..map.height + DEPTH).map(move |row| [column, row]))
        {
            let index = lattice.index(cell);
            lattice.tolls[index] = tolls_in(cell);
            if if map.is_grid() { map.tile(cell) == Tile::Goal } else { cell[0] >= map.finish[0] } {
                goals.extend(index * PHASES..(index + 1) * PHASES);
            }
        }
        lattice.spread(goals);
        lattice
    }

    fn index(&self, [column, row]: Cell) -> usize {
        ((column.clamp(-1, self.width) + 1) * self.rows + (row + SKY + 1).clamp(1, self.rows - 1))
            as usize
    }

    /// The cost from a place, or `None` if there is no way.
    pub fn cost(&self, cell: Cell, phase: u8) -> Option<u32> {
        Some(self.costs[self.index(cell) * PHASES + usize::from(phase)]).filter(|&cost| cost != FAR)
    }

    /// The toll for entering a cell by a vertical step.
    #[inline]
    fn vertical_toll(&self, index: usize, down: i32) -> u16 {
        let tolls = self.tolls[index];
        match down {
            ..0 => tolls.climb,
            _ if tolls.ledge => BARRED,
            _ => tolls.enter,
        }
    }

    /// The toll for a move into a cell, and the cell whose corner a diagonal move cuts.
    #[inline]
    fn toll(&self, to: usize, step: Move) -> (u16, usize) {
        let across = self.tolls[to].enter;
        if step.right == 0 || step.down == 0 {
            return (if step.down == 0 { across } else { self.vertical_toll(to, step.down) }, to);
        }
        let beside = to.wrapping_add_signed(-(step.right * self.rows) as isize);
        let over = to.wrapping_add_signed(-step.down as isize);
        let vertical_first = (self.vertical_toll(beside, step.down) + across, beside);
        vertical_first.min((self.tolls[over].enter + self.vertical_toll(to, step.down), over))
    }

    /// Dijkstra's algorithm backwards from the goals, with a ring of buckets for a queue.
    fn spread(&mut self, goals: Vec<usize>) {
        const RING: usize = BARRED as usize + 1;
        let arriving: [Vec<Move>; PHASES] = std::array::from_fn(|phase| {
            self.moves.iter().copied().filter(|step| usize::from(step.to) == phase).collect()
        });
        goals.iter().for_each(|&place| self.costs[place] = 0);
        let mut waiting = goals.len();
        let mut ring = vec![Vec::new(); RING];
        ring[0] = goals.into_iter().map(|place| place as u32).collect();
        let mut cost = 0;
        while waiting > 0 {
            let Some(place) = ring[cost as usize % RING].pop() else {
                cost += 1;
                continue;
            };
            waiting -= 1;
            let (index, phase) = (place as usize / PHASES, place as usize % PHASES);
            if self.costs[place as usize] != cost || self.tolls[index].enter == BARRED {
                continue;
            }
            let mut relax = |costs: &mut [u32], place: usize, toll: u16| {
                let total = cost + u32::from(toll);
                if toll < BARRED && total < costs[place] {
                    costs[place] = total;
                    ring[total as usize % RING].push(place as u32);
                    waiting += 1;
                }
            };
            if phase == usize::from(GROUND) {
                let toll = self.tolls[index].stand;
                (1..PHASES).for_each(|from| relax(&mut self.costs, index * PHASES + from, toll));
            }
            for &step in &arriving[phase] {
                let from =
                    index.wrapping_add_signed(-(step.right * self.rows + step.down) as isize);
                let toll = self.toll(index, step).0 + 1;
                relax(&mut self.costs, from * PHASES + usize::from(step.from), toll);
            }
        }
    }

    pub fn way(&self, start: Cell, mut phase: u8) -> Option<Way> {
        let cell =
            |index: usize| [index as i32 / self.rows - 1, index as i32 % self.rows - SKY - 1];
        let mut way = Way { passed: vec![start], ..Way::default() };
        let (mut index, mut cost) = (self.index(start), self.cost(start, phase)?);
        while cost > 0 {
            let leads = |to: usize, phase: u8, toll: u16| {
                self.costs[to * PHASES + usize::from(phase)].checked_add(toll.into()) == Some(cost)
            };
            let mut steps = self.moves.iter().filter(|step| step.from == phase).map(|&step| {
                (index.wrapping_add_signed((step.right * self.rows + step.down) as isize), step)
            });
            let is_best =
                |&(to, step): &(usize, Move)| leads(to, step.to, self.toll(to, step).0 + 1);
            if let Some((to, step)) = steps.find(is_best) {
                let passed = [self.toll(to, step).1, to];
                let closed = passed.into_iter().filter(|&at| self.tolls[at].enter > 0);
                way.entered.extend(closed.map(cell));
                way.passed.push(cell(to));
                (index, phase) = (to, step.to);
            } else {
                way.stood.extend((self.tolls[index].stand > 0).then(|| cell(index)));
                phase = GROUND;
            }
            cost = self.costs[index * PHASES + usize::from(phase)];
        }
        Some(way)
    }
}

/// Whether a tile bears a player.
pub fn is_floor(tile: Tile) -> bool {
    tile.stops(Probe::Downward)
}
