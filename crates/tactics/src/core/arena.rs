//! What never changes in a game.

use std::ops::Range;

use super::MAX_UNITS;
use super::grid::cells;
use crate::rules::{Figures, Settings};
use crate::{Cell, Kind, Rules};

/// What becomes of a unit pushed toward a cell that holds no unit and no mountain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Landing {
    Moves,
    Stays,
    Drowns,
}

/// The rules, the lasting terrain and the roster. A unit keeps its slot for the whole game.
#[derive(Debug)]
pub(crate) struct Arena {
    pub rules: Settings,
    pub oceans: u64,
    pub swamps: u64,
    /// The change in hit points of a unit that ends a round on each cell.
    pub aura: [i16; 64],
    /// The cells where `aura` isn't zero.
    pub aura_cells: u64,
    pub kinds: [Kind; MAX_UNITS],
    figures: [Figures; 5],
    friend_count: usize,
    unit_count: usize,
}

impl Arena {
    /// `roster` lists the friends first.
    pub(crate) fn new(rules: &Rules, oceans: u64, swamps: u64, roster: &[Kind]) -> Self {
        let ground = rules.0.terrain;
        let aura = std::array::from_fn(|index| {
            let cell = Cell(index as u8);
            let near = cells(swamps).filter(|swamp| {
                let apart = swamp.row().abs_diff(cell.row());
                i16::from(apart.max(swamp.column().abs_diff(cell.column())))
                    <= ground.swamp_radius.0
            });
            near.count() as i16 * ground.swamp_effect.0
        });
        let mut kinds = [Kind::Soldier; MAX_UNITS];
        kinds[..roster.len()].copy_from_slice(roster);
        Self {
            rules: rules.0,
            oceans,
            swamps,
            aura,
            aura_cells: Cell::all().filter(|cell| aura[cell.index()] != 0).map(Cell::bit).sum(),
            kinds,
            figures: Kind::ALL.map(|kind| rules.0.figures(kind)),
            friend_count: roster.iter().filter(|kind| kind.is_friend()).count(),
            unit_count: roster.len(),
        }
    }

    #[inline]
    pub(crate) fn units(&self) -> Range<usize> {
        0..self.unit_count
    }

    #[inline]
    pub(crate) fn friends(&self) -> Range<usize> {
        0..self.friend_count
    }

    #[inline]
    pub(crate) fn enemies(&self) -> Range<usize> {
        self.friend_count..self.unit_count
    }

    #[inline]
    pub(crate) fn is_friend(&self, slot: usize) -> bool {
        slot < self.friend_count
    }

    #[inline]
    pub(crate) fn attack(&self, kind: Kind) -> i16 {
        self.figures[kind as usize].attack.0
    }

    #[inline]
    pub(crate) fn range(&self, kind: Kind) -> i16 {
        self.figures[kind as usize].range.0
    }

    #[inline]
    pub(crate) fn collision(&self) -> i16 {
        self.rules.terrain.collision_damage.0
    }

    /// The lasting terrain that a kind may not enter.
    #[inline]
    pub(crate) fn closed(&self, kind: Kind) -> u64 {
        if self.figures[kind as usize].flies { self.swamps } else { self.oceans }
    }

    /// The cells in which a kind drowns.
    #[inline]
    pub(crate) fn deadly(&self, kind: Kind) -> u64 {
        let drowns = self.rules.terrain.ocean_drowns && !self.figures[kind as usize].flies;
        if drowns { self.oceans } else { 0 }
    }

    #[inline]
    pub(crate) fn landing(&self, kind: Kind, cell: u64) -> Landing {
        if self.closed(kind) & cell == 0 {
            Landing::Moves
        } else if self.deadly(kind) & cell == 0 {
            Landing::Stays
        } else {
            Landing::Drowns
        }
    }

    /// The most hit points that swamps take from one unit in a round.
    pub(crate) fn worst_drain(&self) -> i16 {
        self.aura.iter().fold(0, |worst, change| worst.max(-change))
    }
}
