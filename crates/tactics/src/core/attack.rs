//! Attacks and pushes.

use super::grid::Direction;
use super::{Arena, Landing, State, Status};
use crate::event::Observer;
use crate::{Cause, Cell, Event, Idea, Kind};

/// One attack, or the swamps' turn, being resolved. The dead stay on the field until `finish`,
/// since they are still pushed and still collide.
pub(super) struct Blow<'a, const N: usize, O> {
    state: &'a mut State<N>,
    arena: &'a Arena,
    seen: &'a mut O,
    /// A bit for each slot that has no hit points left.
    dying: u64,
}

impl<const N: usize> State<N> {
    /// Spends a unit's attack on one of its targets.
    #[inline]
    pub(crate) fn attack(
        &mut self,
        arena: &Arena,
        slot: usize,
        target: Cell,
        seen: &mut impl Observer,
    ) {
        seen.event(|| Event::Attacked { unit: slot, at: self.cells[slot], target });
        self.status[slot].spend_attack();
        let mut blow = Blow::new(self, arena, seen);
        match arena.kinds[slot] {
            Kind::Fighter => blow.strike(target),
            _ => blow.hit(slot, target),
        }
        blow.finish();
    }
}

impl<'a, const N: usize, O: Observer> Blow<'a, N, O> {
    #[inline]
    pub(super) fn new(state: &'a mut State<N>, arena: &'a Arena, seen: &'a mut O) -> Self {
        Self { state, arena, seen, dying: 0 }
    }

    #[inline]
    fn unit_on(&self, cell: u64) -> Option<usize> {
        (self.state.occupied() & cell != 0).then(|| self.state.slot_at(Cell::first(cell)))
    }

    /// Any weapon but the fighter's.
    #[inline]
    fn hit(&mut self, attacker: usize, target: Cell) {
        let kind = self.arena.kinds[attacker];
        let Some(victim) = self.unit_on(target.bit()) else {
            if kind == Kind::Tank && self.state.mountains & target.bit() != 0 {
                self.level(target);
            }
            return;
        };
        self.hurt(victim, self.arena.attack(kind), Cause::Attack);
        let way = Direction::between(self.state.cells[attacker], target);
        match kind {
            Kind::Tank => {
                self.shove(victim, way);
            }
            Kind::Hydralisk => {
                let bystander = self.push(victim, way);
                self.disarm(victim);
                if let Some(bystander) = bystander.filter(|_| self.arena.rules.disarming.spreads) {
                    self.disarm(bystander);
                }
            }
            _ => {}
        }
    }

    #[inline]
    fn strike(&mut self, target: Cell) {
        let healing = self.arena.rules.healing;
        match self.unit_on(target.bit()) {
            Some(friend) if self.arena.is_friend(friend) && healing.amount.0 > 0 => {
                self.seen.idea(Idea::Healing);
                self.heal(friend, healing.amount.0, Cause::Attack);
                let status = &mut self.state.status[friend];
                if healing.rearms && status.disarmed() > 0 {
                    *status = Status::new(status.can_move(), true, 0);
                }
                if !healing.pushes {
                    return;
                }
            }
            Some(victim) => self.hurt(victim, self.arena.attack(Kind::Fighter), Cause::Attack),
            None => {}
        }
        for way in Direction::ALL {
            if let Some(neighbour) = self.unit_on(way.step(target.bit())) {
                self.shove(neighbour, way);
            }
        }
    }

    /// A push by a friend.
    #[inline]
    fn shove(&mut self, slot: usize, way: Direction) {
        if self.arena.is_friend(slot) {
            self.seen.idea(Idea::Shove);
        }
        self.push(slot, way);
    }

    /// Returns the unit that it collided with.
    fn push(&mut self, unit: usize, way: Direction) -> Option<usize> {
        let at = self.state.cells[unit];
        let behind = way.step(at.bit());
        if behind == 0 {
            self.seen.event(|| Event::Blocked { unit, at, by: None });
            return None;
        }
        let to = Cell::first(behind);
        let blocked = || Event::Blocked { unit, at, by: Some(to) };
        if let Some(other) = self.unit_on(behind) {
            self.seen.event(blocked);
            self.hurt(unit, self.arena.collision(), Cause::Collision);
            self.hurt(other, self.arena.collision(), Cause::Collision);
            return Some(other);
        }
        if self.state.mountains & behind != 0 {
            self.seen.event(blocked);
            self.hurt(unit, self.arena.collision(), Cause::Mountain);
            self.level(to);
            return None;
        }
        let landing = self.arena.landing(self.arena.kinds[unit], behind);
        if landing == Landing::Stays {
            self.seen.event(blocked);
            return None;
        }
        self.seen.event(|| Event::Pushed { unit, at, to });
        self.state.relocate(self.arena, unit, to);
        if landing == Landing::Drowns {
            self.seen.event(|| Event::Drowned { unit, at: to });
            if !self.arena.is_friend(unit) {
                self.seen.idea(Idea::Ocean);
            }
            self.dying |= 1 << unit;
        }
        None
    }

    #[inline]
    fn level(&mut self, at: Cell) {
        self.seen.event(|| Event::Levelled { at });
        self.seen.idea(Idea::Mountain);
        self.state.mountains &= !at.bit();
    }

    #[inline]
    fn disarm(&mut self, unit: usize) {
        let rule = self.arena.rules.disarming;
        if rule.turns.0 == 0 || !self.arena.is_friend(unit) || self.dying >> unit & 1 != 0 {
            return;
        }
        let (earlier, turns) = (self.state.status[unit].disarmed(), rule.turns.0 as u8);
        let turns = if rule.adds_up { earlier + turns } else { earlier.max(turns) };
        self.state.status[unit] = Status::new(false, false, turns);
        self.seen.event(|| Event::Disarmed { unit, at: self.state.cells[unit] });
    }

    #[inline]
    pub(super) fn hurt(&mut self, unit: usize, amount: i16, cause: Cause) {
        let at = self.state.cells[unit];
        self.seen.event(|| Event::Hit { unit, at, amount: amount as u32, cause });
        match cause {
            Cause::Collision if !self.arena.is_friend(unit) => self.seen.idea(Idea::Collision),
            Cause::Swamp if !self.arena.is_friend(unit) => self.seen.idea(Idea::Swamp),
            _ => {}
        }
        self.state.hp[unit] -= amount;
        self.dying |= u64::from(self.state.hp[unit] <= 0) << unit;
    }

    #[inline]
    pub(super) fn heal(&mut self, unit: usize, amount: i16, cause: Cause) {
        let (at, before) = (self.state.cells[unit], self.state.hp[unit]);
        let after = match self.arena.rules.healing.max_hp.0 {
            0 => before.saturating_add(amount),
            most => before.saturating_add(amount).min(most).max(before),
        };
        self.seen.event(|| Event::Healed { unit, at, amount: (after - before) as u32, cause });
        self.state.hp[unit] = after;
    }

    #[inline]
    pub(super) fn finish(mut self) {
        while self.dying != 0 {
            let unit = self.dying.trailing_zeros() as usize;
            self.dying &= self.dying - 1;
            self.seen.event(|| Event::Died { unit, at: self.state.cells[unit] });
            if self.arena.is_friend(unit) {
                self.seen.idea(Idea::Sacrifice);
            }
            self.state.remove(self.arena, unit);
        }
    }
}
