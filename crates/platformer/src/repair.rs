//! Making a level winnable with a few edits.
//!
//! The cheapest way over the cells, where placing or removing a tile has a price, suggests the
//! edits. The planner must then win the edited level, and each edit that it can spare is undone.

use serde::Serialize;

use crate::budget::{Budget, Meter};
use crate::check::{Verdict, check_with};
use crate::level::{Cell, Kind, Level, Map, Tile};
use crate::plan::Planner;
use crate::plan::lattice::{BARRED, GROUND, LAST_GLIDE, Lattice, Leap, Tolls, is_floor};
use crate::question::Question;
use crate::sim::{Buttons, Outcome};

/// The price of an edit, in columns of travel. It outweighs any ordinary detour.
const EDIT_TOLL: u16 = 200;
/// Rounds of edits for one model of the jump, before a more timid one is tried.
const ROUNDS: usize = 2;
/// The same for a model that has no shorter jump to fall back on.
const PATIENT_ROUNDS: usize = 12;
/// The nodes for finding out whether the level needed mending at all.
const CHECK_NODES: u64 = 600_000;

/// One changed cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// Where.
    pub cell: Cell,
    /// The symbol that was there.
    pub from: char,
    /// The symbol that is there now.
    pub to: char,
}

/// A level that can be won, and the proof.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repair {
    /// The mended level, with the same start and finish.
    pub level: Level,
    /// What was changed. Empty if the level was winnable already.
    pub edits: Vec<Edit>,
    /// A run that wins the mended level.
    pub actions: Vec<Buttons>,
}

/// Proposes a few edits that make the level winnable, or `None` if none are found.
pub fn repair(level: &Level, question: &Question, budget: &Budget) -> Option<Repair> {
    let mut meter = Meter::new(budget);
    let unchanged = |actions| Repair { level: level.clone(), edits: Vec::new(), actions };
    let mut mender = Mender { level, question, meter: &mut meter };
    if let Ok(actions) = mender.try_edits(&[]) {
        return Some(unchanged(actions));
    }
    let found = leaps(question).find_map(|leap| mender.mend(leap));
    let found = found.map(|(edits, actions)| mender.pare(edits, actions));
    // The short searches miss hard wins, so the level gets a proper check with what is left.
    let nodes = if found.is_some() { CHECK_NODES } else { u64::MAX };
    let check = meter.within(nodes, |meter| check_with(&level.map, question, meter));
    if check.verdict == Verdict::Winnable {
        return check.actions.map(unchanged);
    }
    let (edits, actions) = found?;
    Some(Repair { level: apply(level, &edits), edits, actions })
}

/// Models of the jump, from the boldest that the question allows. A timid one costs more edits,
/// but leaves the player room for what the model overlooks.
fn leaps(question: &Question) -> impl Iterator<Item = Leap> {
    let Leap { rise, glide } = Leap::FULL;
    let rise = rise - u8::from(question.no_high_jump);
    let longest = if question.no_running { 1 } else { glide };
    let shorter = (1..=longest).rev().map(move |glide| Leap { rise, glide });
    shorter.chain((1..rise).rev().map(|rise| Leap { rise, glide: 1 }))
}

/// Clears the traps beside a way. The model's player fits one cell, but the real one brushes more.
fn clearance(map: &Map, way: &[Cell]) -> Vec<(Cell, char)> {
    let around = |&[column, row]: &Cell| {
        (-1..=1).flat_map(move |right| (-1..=1).map(move |down| [column + right, row + down]))
    };
    let is_trap = |&cell: &Cell| map.contains(cell) && map.tile(cell) == Tile::Trap;
    way.iter().flat_map(around).filter(is_trap).map(|cell| (cell, materials(map).0)).collect()
}

fn apply(level: &Level, edits: &[Edit]) -> Level {
    level.edited(edits.iter().map(|edit| (edit.cell, edit.to)))
}

/// The symbols for air and for a plain block.
fn materials(map: &Map) -> (char, char) {
    if map.is_grid() { ('.', 'B') } else { ('-', 'X') }
}

fn tolls(map: &Map, [column, row]: Cell) -> Tolls {
    let (air, block) = materials(map);
    let (cell, below) = ([column, row], [column, row + 1]);
    let may_write = |cell, symbol| map.contains(cell) && !map.moves_ends(cell, symbol);
    // The top row's tiles reach a row into the sky, and can't be stood on.
    let tile = map.tile([column, if row == -1 { 0 } else { row }]);
    let enter = match tile.is_solid() || tile == Tile::Trap {
        true if may_write(cell, air) => EDIT_TOLL,
        false if row < map.height => 0,
        _ => BARRED,
    };
    let on_pole = !map.is_grid() && column == map.finish[0];
    let stand = match map.tile(below) {
        _ if row < 0 => BARRED,
        under if is_floor(under) => 0,
        Tile::Goal => BARRED,
        // Lower blocks look less out of place.
        _ if may_write(below, block) && !on_pole => EDIT_TOLL + (map.height - row).min(40) as u16,
        _ => BARRED,
    };
    Tolls { enter, climb: enter, stand, ledge: tile == Tile::Platform }
}

struct Mender<'a, 'm> {
    level: &'a Level,
    question: &'a Question,
    meter: &'a mut Meter<'m>,
}

impl Mender<'_, '_> {
    /// A run that wins the edited level, or else the cell where the best attempt ends.
    fn try_edits(&mut self, edits: &[Edit]) -> Result<Vec<Buttons>, Cell> {
        let edited = apply(self.level, edits);
        let mut planner = Planner::new(&edited.map, self.question, self.meter);
        let run = planner.quick_win().unwrap_or(planner.attempt.0);
        let mut end = self.question.start(&edited.map);
        end.play(&edited.map, &run);
        let same_ends =
            (edited.start(), edited.finish()) == (self.level.start(), self.level.finish());
        let won = end.outcome == Outcome::Win && !self.question.has_failed(&end) && same_ends;
        if won { Ok(run) } else { Err(edited.map.nearest_cell([end.player.x, end.player.y])) }
    }

    /// Edits for one model of the jump. Where the model sees no obstacle but the planner is
    /// stuck, the traps beside its way go, or the nearest enemies, or else the player is given
    /// more to stand on.
    fn mend(&mut self, leap: Leap) -> Option<(Vec<Edit>, Vec<Buttons>)> {
        let (original, mut edits) = (&*self.level.map, Vec::<Edit>::new());
        let (air, block) = materials(original);
        let mut stuck = None;
        for _ in 0..if leap.glide == 1 { PATIENT_ROUNDS } else { ROUNDS } {
            let level = apply(self.level, &edits);
            let map = &*level.map;
            Planner::new(map, self.question, self.meter).can_afford_guides().then_some(())?;
            let lattice = Lattice::new(map, leap, |cell| tolls(map, cell));
            let standing = is_floor(map.tile([map.start[0], map.start[1] + 1]));
            let way = lattice.way(map.start, if standing { GROUND } else { LAST_GLIDE + 1 })?;
            let placed = way.stood.iter().map(|&[column, row]| ([column, row + 1], block));
            let mut changes: Vec<_> =
                placed.chain(way.entered.iter().map(|&cell| (cell, air))).collect();
            if let Some(spot) = stuck.filter(|_| changes.is_empty()) {
                changes = clearance(map, &way.passed);
                if changes.is_empty() {
                    changes = self.ease(map, spot);
                }
            }
            let before = edits.clone();
            for (cell, to) in changes {
                edits.retain(|edit| edit.cell != cell);
                edits.push(Edit { cell, from: original.symbol(cell), to });
            }
            edits.retain(|edit| edit.from != edit.to);
            if stuck.is_some() && edits == before {
                break;
            }
            match self.try_edits(&edits) {
                Ok(actions) => return Some((edits, actions)),
                Err(spot) => stuck = Some(spot),
            }
        }
        None
    }

    /// Changes around the spot where the planner is stuck.
    fn ease(&self, map: &Map, [column, row]: Cell) -> Vec<(Cell, char)> {
        let (air, block) = materials(map);
        let near = map.markers.iter().filter(|marker| (marker.cell[0] - column).abs() <= 3);
        let disarm = |kind| match kind {
            Kind::Plant => 't',
            Kind::Bullet => 'b',
            _ => air,
        };
        let mut changes: Vec<_> = near.map(|marker| (marker.cell, disarm(marker.kind))).collect();
        if changes.is_empty() {
            let ahead = if map.finish[0] < column { -1 } else { 1 };
            let wall = (0..=row).rev().map(|row| [column + ahead, row]);
            let wall: Vec<_> = wall.take_while(|&cell| map.tile(cell).is_solid()).collect();
            // A pit's far wall is not what is wrong with it.
            let in_pit = (row..=map.height).all(|row| !is_floor(map.tile([column, row])));
            match wall.last() {
                Some(&top) if !in_pit => changes.push((top, air)),
                _ => changes.push(([column - 2 * ahead, map.height - 1], block)),
            }
        }
        changes.retain(|&(cell, symbol)| map.contains(cell) && !map.moves_ends(cell, symbol));
        changes
    }

    /// Undoes each edit without which the level is still won.
    fn pare(
        &mut self,
        mut edits: Vec<Edit>,
        mut actions: Vec<Buttons>,
    ) -> (Vec<Edit>, Vec<Buttons>) {
        for index in (0..edits.len()).rev() {
            if edits.len() == 1 || self.meter.is_spent() {
                break;
            }
            let edit = edits.remove(index);
            match self.try_edits(&edits) {
                Ok(run) => actions = run,
                Err(_) => edits.insert(index, edit),
            }
        }
        edits.sort_by_key(|edit| edit.cell);
        (edits, actions)
    }
}
