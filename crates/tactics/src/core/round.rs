//! The end of a round: the enemies' turn, the swamps, and fresh actions.

use super::attack::Blow;
use super::grid::neighbours;
use super::{Arena, State, Status};
use crate::event::Observer;
use crate::rules::{Order, Tie};
use crate::{Cause, Cell};

#[inline]
fn pick(set: u64, tie: Tie) -> Cell {
    match tie {
        Tie::Smallest => Cell::first(set),
        Tie::Largest => Cell::last(set),
    }
}

impl<const N: usize> State<N> {
    /// Ends the player's turn and plays on to the start of the next round.
    pub(crate) fn end_turn(&mut self, arena: &Arena, seen: &mut impl Observer) {
        for status in &mut self.status {
            *status = Status::new(false, false, status.disarmed().saturating_sub(1));
        }
        let first = match arena.rules.enemies.order {
            Order::Ascending => Tie::Smallest,
            Order::Descending => Tie::Largest,
        };
        // An enemy is displaced by nothing but its own move, so its cell names it until its go.
        let mut waiting = self.enemies;
        while waiting != 0 && self.friends != 0 {
            let cell = pick(waiting, first);
            self.enemy_go(arena, self.slot_at(cell), seen);
            waiting &= self.enemies & !cell.bit();
        }
        if self.occupied() & arena.aura_cells != 0 {
            self.feel_swamps(arena, seen);
        }
        for slot in arena.friends() {
            let (alive, disarmed) = (self.is_alive(slot), self.status[slot].disarmed());
            self.status[slot] = Status::new(alive, alive && disarmed == 0, disarmed);
        }
    }

    #[inline]
    fn enemy_go(&mut self, arena: &Arena, slot: usize, seen: &mut impl Observer) {
        let reach = self.destinations(arena, slot);
        // Growing the friends by a ring at a time finds the least Manhattan distance.
        let mut near = self.friends | neighbours(self.friends);
        while near & reach == 0 {
            near |= neighbours(near);
        }
        let to = pick(near & reach, arena.rules.enemies.destination);
        self.walk(arena, slot, to, seen);
        let victims = neighbours(to.bit()) & self.friends;
        if victims != 0 {
            self.attack(arena, slot, pick(victims, arena.rules.enemies.target), seen);
        }
    }

    fn feel_swamps(&mut self, arena: &Arena, seen: &mut impl Observer) {
        let (cells, hp) = (self.cells, self.hp);
        let mut blow = Blow::new(self, arena, seen);
        for slot in arena.units().filter(|&slot| hp[slot] > 0) {
            match arena.aura[cells[slot].index()] {
                0 => {}
                change @ 1.. => blow.heal(slot, change, Cause::Swamp),
                change => blow.hurt(slot, -change, Cause::Swamp),
            }
        }
        blow.finish();
    }
}
