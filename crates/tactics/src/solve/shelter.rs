//! A quick proof that no win exists: some enemy is out of all harm's way for ever.

use crate::Kind;
use crate::core::grid::{Direction, flood, leaps, neighbours};
use crate::core::{Arena, State};

/// Grows, until nothing changes, the cells that each unit may ever be on and the mountains that
/// may ever fall. Units never block each other here, so the true sets are within these.
pub(super) fn shelters_an_enemy<const N: usize>(arena: &Arena, state: &State<N>) -> bool {
    let alive = || arena.units().filter(|&slot| state.is_alive(slot));
    let mut zones = state.cells.map(|cell| cell.bit());
    let mut standing = state.mountains;
    // Where an enemy may be hurt.
    let mut exposed = if arena.worst_drain() > 0 { arena.aura_cells } else { 0 };
    loop {
        let before = (zones, standing);
        for actor in alive() {
            let kind = arena.kinds[actor];
            let open = !(standing | arena.closed(kind));
            zones[actor] = flood(zones[actor], open, arena.range(kind));
            let (zone, clear) = (zones[actor], !(standing | arena.oceans | arena.swamps));
            for way in Direction::ALL {
                let (aimed, pushed) = match kind {
                    Kind::Soldier => (neighbours(zone), 0),
                    Kind::Tank => (way.ray(zone, clear), way.ray(zone, clear)),
                    Kind::Fighter => (leaps(zone) | way.step(leaps(zone)), way.step(leaps(zone))),
                    Kind::Bee => (0, 0),
                    Kind::Hydralisk => (0, way.step(zone)),
                };
                exposed |= aimed;
                if kind == Kind::Tank {
                    standing &= !aimed;
                }
                let can_push =
                    |&slot: &usize| slot != actor && (kind.is_friend() || arena.is_friend(slot));
                for victim in alive().filter(can_push) {
                    let behind = way.step(zones[victim] & pushed);
                    exposed |= behind;
                    standing &= !behind;
                    zones[victim] |= behind & !arena.closed(arena.kinds[victim]);
                }
            }
        }
        if before == (zones, standing) {
            return alive().any(|slot| !arena.is_friend(slot) && zones[slot] & exposed == 0);
        }
    }
}
