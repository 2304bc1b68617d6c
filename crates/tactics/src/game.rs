//! A game in progress, whose every action is checked.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::core::grid::cells;
use crate::core::{Arena, MAX_UNITS, State, Status};
use crate::{Cell, Event, Illegal, Kind, Map, Rules, Terrain};

/// What the player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Action {
    /// Spends a friend's move.
    Move {
        /// Where the friend stands.
        from: Cell,
        /// Where it goes, which may be the same cell.
        to: Cell,
    },
    /// Spends a friend's attack.
    Attack {
        /// Where the friend stands.
        from: Cell,
        /// The cell that it aims at.
        target: Cell,
    },
    /// Ends the turn: the enemies act, then the swamps, and the next round begins.
    EndTurn,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// No enemy is left.
    Won,
    /// Some enemy is left, and no friend.
    Failed,
}

/// A living unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unit {
    /// Names the unit in this game's events. Opening a saved position gives new ones.
    pub id: usize,
    /// What it is.
    pub kind: Kind,
    /// Where it stands.
    pub at: Cell,
    /// Its hit points, which stop at 32,767.
    pub hp: u32,
    /// Whether it is a friend that still has this turn's move.
    pub can_move: bool,
    /// Whether it is a friend that still has this turn's attack.
    pub can_attack: bool,
    /// The turns for which it has no attack, this one included.
    pub disarmed: u8,
}

/// A game, always in the player's turn or over. Cloning is cheap, which is how to undo or preview.
///
/// `Display` draws the board as the text game does.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) arena: Arc<Arena>,
    pub(crate) state: State<MAX_UNITS>,
    pub(crate) round: u32,
    /// Whether the player has acted in this round. A game ends only between rounds.
    pub(crate) mid_turn: bool,
}

impl Game {
    /// The start of a game.
    pub fn new(map: &Map, rules: &Rules) -> Self {
        Self::assemble(map, rules, |_, kind| {
            (rules.hp(kind) as i16, Status::new(kind.is_friend(), kind.is_friend(), 0))
        })
    }

    /// A first round in which `condition` gives each unit's hit points and status.
    pub(crate) fn assemble(
        map: &Map,
        rules: &Rules,
        condition: impl Fn(Cell, Kind) -> (i16, Status),
    ) -> Self {
        let all =
            |terrain| Cell::all().filter(|&at| map.terrain(at) == terrain).map(Cell::bit).sum();
        let mut units: Vec<_> = map.units().collect();
        units.sort_by_key(|(_, kind)| !kind.is_friend());
        let roster: Vec<_> = units.iter().map(|&(_, kind)| kind).collect();
        let arena = Arena::new(rules, all(Terrain::Ocean), all(Terrain::Swamp), &roster);
        let mut state = State::empty(all(Terrain::Mountain));
        for (slot, &(at, kind)) in units.iter().enumerate() {
            let (hp, status) = condition(at, kind);
            state.place(&arena, slot, at, hp, status);
        }
        Self { arena: Arc::new(arena), state, round: 1, mid_turn: false }
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        Rules(self.arena.rules)
    }

    /// The round being played, from 1. Once the game is over, one more than the rounds it took.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// How the game ended, if it has. Killing the last enemy wins only once the turn is ended.
    pub fn outcome(&self) -> Option<Outcome> {
        match (self.mid_turn, self.state.enemies, self.state.friends) {
            (false, 0, _) => Some(Outcome::Won),
            (false, _, 0) => Some(Outcome::Failed),
            _ => None,
        }
    }

    /// The ground of a cell.
    pub fn terrain(&self, cell: Cell) -> Terrain {
        match cell.bit() {
            bit if bit & self.state.mountains != 0 => Terrain::Mountain,
            bit if bit & self.arena.oceans != 0 => Terrain::Ocean,
            bit if bit & self.arena.swamps != 0 => Terrain::Swamp,
            _ => Terrain::Plain,
        }
    }

    /// The change in hit points of a unit that ends a round on this cell.
    pub fn swamp_effect(&self, cell: Cell) -> i32 {
        self.arena.aura[cell.index()].into()
    }

    /// The unit on a cell.
    pub fn unit(&self, at: Cell) -> Option<Unit> {
        (self.state.occupied() & at.bit() != 0).then(|| {
            let id = self.state.slot_at(at);
            let status = self.state.status[id];
            Unit {
                id,
                kind: self.arena.kinds[id],
                at,
                hp: self.state.hp[id] as u32,
                can_move: status.can_move(),
                can_attack: status.can_attack(),
                disarmed: status.disarmed(),
            }
        })
    }

    /// The living units, from the smallest cell.
    pub fn units(&self) -> impl Iterator<Item = Unit> {
        Cell::all().filter_map(|cell| self.unit(cell))
    }

    /// The terrain and the units as they now stand, without hit points.
    pub fn map(&self) -> Map {
        let mut map = Map::default();
        for cell in Cell::all() {
            map.set_terrain(cell, self.terrain(cell));
            map.set_unit(cell, self.unit(cell).map(|unit| unit.kind));
        }
        map
    }

    /// Whether any friend has a move or an attack left.
    pub fn can_act(&self) -> bool {
        self.state.status.iter().any(|status| status.can_act())
    }

    /// Where the unit on a cell can move, its own cell included. For an enemy, where it could now.
    pub fn destinations(&self, from: Cell) -> Vec<Cell> {
        let unit = self.unit(from).filter(|unit| unit.can_move || !unit.kind.is_friend());
        cells(unit.map_or(0, |unit| self.state.destinations(&self.arena, unit.id))).collect()
    }

    /// What the friend on a cell can aim at.
    pub fn targets(&self, from: Cell) -> Vec<Cell> {
        let unit = self.unit(from).filter(|unit| unit.can_attack);
        cells(unit.map_or(0, |unit| self.state.targets(&self.arena, unit.id))).collect()
    }

    /// Every legal action.
    pub fn actions(&self) -> Vec<Action> {
        if self.outcome().is_some() {
            return Vec::new();
        }
        let mut actions = vec![Action::EndTurn];
        for from in cells(self.state.friends) {
            actions.extend(self.destinations(from).into_iter().map(|to| Action::Move { from, to }));
            let targets = self.targets(from).into_iter();
            actions.extend(targets.map(|target| Action::Attack { from, target }));
        }
        actions
    }

    /// Plays an action and reports what happened. An illegal one changes nothing.
    pub fn play(&mut self, action: Action) -> Result<Vec<Event>, Illegal> {
        if self.outcome().is_some() {
            return Err(Illegal::Over);
        }
        let mut events = Vec::new();
        match action {
            Action::Move { from, to } => {
                let slot = self.friend(from)?;
                if !self.destinations(from).contains(&to) {
                    return Err(Illegal::Destination(from, to));
                }
                self.state.walk(&self.arena, slot, to, &mut events);
            }
            Action::Attack { from, target } => {
                let slot = self.friend(from)?;
                if !self.targets(from).contains(&target) {
                    return Err(Illegal::Target(from, target));
                }
                self.state.attack(&self.arena, slot, target, &mut events);
            }
            Action::EndTurn => {
                self.state.end_turn(&self.arena, &mut events);
                self.round = self.round.saturating_add(1);
            }
        }
        self.mid_turn = action != Action::EndTurn;
        Ok(events)
    }

    fn friend(&self, at: Cell) -> Result<usize, Illegal> {
        let friend = self.unit(at).filter(|unit| unit.kind.is_friend());
        friend.map(|unit| unit.id).ok_or(Illegal::NoFriend(at))
    }

    /// An action in words, such as `tank (6, 3) moves to (5, 2)`.
    pub fn describe(&self, action: Action) -> String {
        let name = |at| match self.unit(at) {
            Some(unit) => format!("{} {at}", unit.kind),
            None => at.to_string(),
        };
        match action {
            Action::Move { from, to } => format!("{} moves to {to}", name(from)),
            Action::Attack { from, target } => format!("{} aims at {}", name(from), name(target)),
            Action::EndTurn => "end the turn".into(),
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(crate::text::board::draw(self, ' ', &[]).trim_matches('\n'))
    }
}
