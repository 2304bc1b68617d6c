//! The stones on the board at a record's nodes.

use ludens_gomoku::{Color, MAX_SIZE, Move, Point, Position, Rule};

use crate::{Error, NodeId, Note, Record};

const SIDE: usize = MAX_SIZE as usize;

/// Stones without a rule.
#[derive(Clone)]
pub(crate) struct Grid([[Option<Color>; SIDE]; SIDE]);

impl Grid {
    pub const EMPTY: Self = Self([[None; SIDE]; SIDE]);

    pub fn get(&self, point: Point) -> Option<Color> {
        self.0[usize::from(point.column())][usize::from(point.row())]
    }

    /// Returns what was there.
    pub fn set(&mut self, point: Point, stone: Option<Color>) -> Option<Color> {
        std::mem::replace(&mut self.0[usize::from(point.column())][usize::from(point.row())], stone)
    }

    pub fn apply(&mut self, record: &Record, node: NodeId) {
        record.changes(node).for_each(|(point, stone)| _ = self.set(point, stone));
    }

    pub fn position(&self, rule: Rule, size: u8, to_move: Color) -> Position {
        let [black, white] = Color::BOTH.map(|color| {
            let points = (0..size).flat_map(|x| (0..size).filter_map(move |y| Point::new(x, y)));
            points.filter(|&point| self.get(point) == Some(color)).collect::<Vec<_>>()
        });
        Position::from_stones(rule, size, &black, &white, to_move)
            .expect("a record's size is valid, and a point holds one stone")
    }
}

/// What a node did to one point.
pub(crate) struct Change {
    pub point: Point,
    pub before: Option<Color>,
    pub after: Option<Color>,
}

impl Record {
    /// Whose turn it is after this node.
    pub fn to_move(&self, node: NodeId) -> Color {
        let mut lead = 0;
        for node in self.ancestry(node) {
            for note in self.notes(node) {
                match note {
                    Note::ToMove(color) => return *color,
                    Note::Stone(_, Some(color)) => lead += [1, -1][*color as usize],
                    _ => {}
                }
            }
            if let Some((color, _)) = self.played(node) {
                return !color;
            }
        }
        let first = self.line(node).find_map(|node| self.played(node));
        first.map_or(if lead > 0 { Color::White } else { Color::Black }, |(color, _)| color)
    }

    /// The position after this node, under [`rule`](Self::rule). It knows the moves since the
    /// last set-up stone, move out of turn or illegal move.
    pub fn position(&self, node: NodeId) -> Position {
        let path = self.path(node);
        let (mut grid, mut position) = (Grid::EMPTY, None::<Position>);
        for &node in &path {
            grid.apply(self, node);
            let follows = position.as_mut().is_some_and(|position| {
                let plays = |(color, played)| {
                    color == position.to_move() && Position::play(position, played).is_ok()
                };
                !self.is_set_up(node) && self.played(node).is_none_or(plays)
            });
            if !follows {
                position = Some(grid.position(self.rule(), self.size(), self.to_move(node)));
            }
        }
        let to_move = self.to_move(node);
        (position.filter(|position| position.to_move() == to_move))
            .unwrap_or_else(|| grid.position(self.rule(), self.size(), to_move))
    }

    /// Whether the node sets up stones or the side to move.
    pub fn is_set_up(&self, node: NodeId) -> bool {
        matches!(self.notes(node).first(), Some(Note::Stone(..) | Note::ToMove(_)))
    }

    pub(crate) fn stone(&self, node: NodeId, point: Point) -> Option<Color> {
        let changed = |node| self.changes(node).filter(|&(at, _)| at == point).last();
        self.ancestry(node).find_map(changed)?.1
    }

    /// The node's move, and then its set-up stones.
    fn changes(&self, node: NodeId) -> impl Iterator<Item = (Point, Option<Color>)> {
        let played = self.played(node).and_then(|(color, at)| Some((at.point()?, Some(color))));
        played.into_iter().chain(self.notes(node).iter().map_while(|note| match note {
            Note::Stone(point, stone) => Some((*point, *stone)),
            _ => None,
        }))
    }

    /// Visits every node depth first, with what it changed on the board.
    pub(crate) fn replay<E>(
        &self,
        mut visit: impl FnMut(NodeId, &[Change]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut grid = Grid::EMPTY;
        // The changes along the path, and where those of each depth start.
        let (mut log, mut starts) = (Vec::<Change>::new(), Vec::new());
        for node in self.nodes() {
            let start = starts.get(self.depth(node)).copied().unwrap_or(log.len());
            log.drain(start..).rev().for_each(|change| _ = grid.set(change.point, change.before));
            starts.truncate(self.depth(node));
            starts.push(start);
            for (point, after) in self.changes(node) {
                log.push(Change { point, before: grid.set(point, after), after });
            }
            visit(node, &log[start..])?;
        }
        Ok(())
    }

    /// Refuses a tree in which some move lands on a stone.
    pub(crate) fn check(self) -> Result<Self, Error> {
        self.replay(|node, changes| match self.played(node) {
            Some((_, Move::Stone(point))) if changes[0].before.is_some() => {
                let number = self.ancestry(node).filter_map(|node| self.played(node)).count();
                let is_main = self.line(NodeId::ROOT).any(|main| main == node);
                let line = if is_main { "" } else { " of a variation" };
                Err(Error::malformed(format!("move {number}{line}: {point} is occupied")))
            }
            _ => Ok(()),
        })?;
        Ok(self)
    }
}
