//! The last round, with the friends blurred.
//!
//! What makes a turn wide is where the friends walk, yet only attacks hurt the enemies. A sketch
//! keeps the enemies exact and gives each friend a set of cells that it may be on. Friends never
//! block and never die, and wherever a friend or a mountain may or may not be, both cases are
//! tried. So every real turn has a matching play of the sketch, which branches on attacks alone.

use super::{Bound, is_armed};
use crate::core::grid::{Direction, cells, flood, leaps, neighbours, rays};
use crate::core::{Arena, Landing, State};
use crate::{Cell, Kind};

const MAX_FOES: usize = 8;
const MAX_FRIENDS: usize = 5;

/// For a soldier, a tank and a fighter: the enemies that can't die unless its attack hurts them.
pub(super) type Musts = [u64; 3];

#[derive(Clone, Copy)]
struct Foe {
    kind: Kind,
    at: Cell,
    hp: i16,
}

#[derive(Clone, Copy)]
pub(super) struct Sketch {
    foes: [Foe; MAX_FOES],
    foe_count: u8,
    enemies: u64,
    kinds: [Kind; MAX_FRIENDS],
    /// A bit for each friend with an attack left.
    armed: u8,
    /// Set if friends may be on every cell at all times, which makes mountains irrelevant too:
    /// a push into one is like a push into a friend.
    anywhere: bool,
    /// Where each friend may be.
    zones: [u64; MAX_FRIENDS],
    /// Where each friend may be with its move unspent.
    rests: [u64; MAX_FRIENDS],
    /// Mountains that surely stand, and those that may have been levelled.
    solid: u64,
    doubtful: u64,
}

impl Sketch {
    /// Nothing if there are too many units.
    #[inline]
    pub(super) fn of<const N: usize>(
        arena: &Arena,
        state: &State<N>,
        anywhere: bool,
    ) -> Option<Self> {
        let mut sketch = Self {
            foes: [Foe { kind: Kind::Bee, at: Cell(0), hp: 0 }; MAX_FOES],
            foe_count: 0,
            enemies: state.enemies,
            kinds: [Kind::Soldier; MAX_FRIENDS],
            armed: 0,
            anywhere: false,
            zones: [0; MAX_FRIENDS],
            rests: [0; MAX_FRIENDS],
            solid: state.mountains,
            doubtful: 0,
        };
        for slot in arena.enemies().filter(|&slot| state.is_alive(slot)) {
            let foe = Foe { kind: arena.kinds[slot], at: state.cells[slot], hp: state.hp[slot] };
            *sketch.foes.get_mut(usize::from(sketch.foe_count))? = foe;
            sketch.foe_count += 1;
        }
        for (friend, slot) in arena.friends().filter(|&slot| state.is_alive(slot)).enumerate() {
            *sketch.kinds.get_mut(friend)? = arena.kinds[slot];
            sketch.armed |= u8::from(is_armed(arena, state, slot)) << friend;
            sketch.zones[friend] = state.cells[slot].bit();
            sketch.rests[friend] = sketch.zones[friend] * u64::from(state.status[slot].can_move());
        }
        Some(if anywhere { sketch.anywhere() } else { sketch })
    }

    #[inline]
    pub(super) fn anywhere(&self) -> Self {
        Self { anywhere: true, solid: 0, doubtful: 0, ..*self }
    }

    pub(super) fn is_anywhere(&self) -> bool {
        self.anywhere
    }

    #[inline]
    pub(super) fn foes(&self) -> impl Iterator<Item = (Kind, Cell, i16)> {
        self.foes[..usize::from(self.foe_count)].iter().map(|foe| (foe.kind, foe.at, foe.hp))
    }

    #[inline]
    pub(super) fn attacks(&self) -> u32 {
        self.armed.count_ones()
    }

    #[inline]
    fn attackers(&self) -> impl Iterator<Item = usize> + use<> {
        cells(self.armed.into()).map(Cell::index)
    }

    /// The attacks left, as a byte for each kind.
    #[inline]
    pub(super) fn arsenal(&self) -> u64 {
        self.attackers().map(|friend| 1 << (8 * self.kinds[friend] as u32)).sum()
    }

    /// Nothing if some enemy outlasts all the attacks left.
    #[inline]
    pub(super) fn must_touch(&self, bound: &Bound) -> Option<Musts> {
        let arena = bound.arena;
        let (mut damage, mut pushers) = (0, 0);
        for kind in self.attackers().map(|friend| self.kinds[friend]) {
            damage += bound.most_on_one(kind);
            pushers += i32::from(kind != Kind::Soldier);
        }
        let hydralisks = self.foes().filter(|foe| foe.0 == Kind::Hydralisk).count() as i32;
        let mut musts = [0; 3];
        for (kind, at, hp) in self.foes() {
            let others = hydralisks - i32::from(kind == Kind::Hydralisk);
            let late = match bound.worst_drain {
                0 => 0,
                drain => i32::from(drain) + others * i32::from(arena.collision()),
            };
            let spare = damage + late - i32::from(hp);
            let drownings = if arena.deadly(kind) == 0 { 0 } else { pushers };
            if spare < 0 && drownings == 0 {
                return None;
            }
            for attacker in [Kind::Soldier, Kind::Tank, Kind::Fighter] {
                let is_needed = spare < bound.most_on_one(attacker)
                    && drownings <= i32::from(attacker != Kind::Soldier);
                musts[attacker as usize] |= at.bit() * u64::from(is_needed);
            }
        }
        (self.armed != 0).then_some(musts)
    }

    /// Whether some next attack leads to a win.
    pub(super) fn try_attacks(&self, bound: &mut Bound, musts: &Musts) -> bool {
        let mut walked = *self;
        if !self.anywhere {
            for friend in 0..MAX_FRIENDS {
                let kind = self.kinds[friend];
                let open = !(self.enemies | self.solid | bound.arena.closed(kind));
                if self.rests[friend] != 0 {
                    walked.zones[friend] |=
                        flood(self.rests[friend], open, bound.arena.range(kind));
                }
            }
        }
        let mut tried_kinds = 0;
        self.attackers().any(|friend| {
            let kind = self.kinds[friend];
            if self.anywhere && tried_kinds >> kind as u8 & 1 == 1 {
                return false;
            }
            tried_kinds |= 1 << kind as u8;
            let mut spent = walked;
            spent.armed ^= 1 << friend;
            let must = musts[kind as usize];
            match kind {
                Kind::Tank => spent.try_shots(bound, friend, must),
                Kind::Fighter => spent.try_strikes(bound, friend, must),
                _ => spent.try_blows(bound, friend, must),
            }
        })
    }

    #[inline]
    fn zone(&self, friend: usize) -> u64 {
        if self.anywhere { !self.enemies } else { self.zones[friend] }
    }

    /// The same sketch once a friend is known to be among `cells`.
    #[inline]
    fn pinned(&self, friend: usize, cells: u64) -> Self {
        let mut next = *self;
        next.zones[friend] &= cells;
        next.rests[friend] &= cells;
        next
    }

    /// The same sketch with some friend on `cell`, if one may be there.
    #[inline]
    fn with_friend_on(&self, cell: u64) -> Option<Self> {
        if self.anywhere {
            return Some(*self);
        }
        let mut candidates = (0..MAX_FRIENDS).filter(|&friend| self.zones[friend] & cell != 0);
        let first = candidates.next()?;
        Some(if candidates.next().is_none() { self.pinned(first, cell) } else { *self })
    }

    #[inline]
    fn foe_on(&mut self, cell: u64) -> &mut Foe {
        let at = Cell::first(cell);
        self.foes.iter_mut().find(|foe| foe.at == at).expect("`enemies` mirrors `foes`")
    }

    #[inline]
    fn hurt(mut self, cell: u64, amount: i16) -> Self {
        if self.enemies & cell != 0 {
            self.foe_on(cell).hp -= amount;
        }
        self
    }

    fn try_blows(&self, bound: &mut Bound, friend: usize, must: u64) -> bool {
        let victims = neighbours(self.zone(friend)) & self.enemies;
        cells(victims).map(Cell::bit).filter(|&victim| must & !victim == 0).any(|victim| {
            let next = self.pinned(friend, neighbours(victim));
            next.hurt(victim, bound.arena.attack(Kind::Soldier)).try_pushes(bound, &[])
        })
    }

    fn try_shots(&self, bound: &mut Bound, friend: usize, must: u64) -> bool {
        let arena = bound.arena;
        let clear = !(self.enemies | self.solid | arena.oceans | arena.swamps);
        let hurts_enemy = Direction::ALL.into_iter().any(|way| {
            let back = way.reversed();
            // A target is an enemy, or a friend with an enemy behind it.
            let mut targets = self.enemies | back.step(self.enemies);
            for enemy in cells(must).map(Cell::bit) {
                targets &= enemy | back.step(enemy);
            }
            cells(targets & way.ray(self.zone(friend), clear)).map(Cell::bit).any(|target| {
                let next = self.pinned(friend, back.ray(target, clear));
                next.hurt(target, arena.attack(Kind::Tank)).try_pushes(bound, &[(target, way)])
            })
        });
        hurts_enemy || must == 0 && self.try_support(bound, friend, rays(self.zone(friend), clear))
    }

    fn try_strikes(&self, bound: &mut Bound, friend: usize, must: u64) -> bool {
        let near = |set: u64| set | neighbours(set) | leaps(set);
        let in_range = leaps(self.zone(friend));
        let targets = cells(must).fold(near(self.enemies), |all, enemy| all & near(enemy.bit()));
        let hurts_enemy = cells(targets & in_range).map(Cell::bit).any(|target| {
            let next = self.pinned(friend, leaps(target));
            let pushes = Direction::ALL.map(|way| (way.step(target), way));
            next.hurt(target, bound.arena.attack(Kind::Fighter)).try_pushes(bound, &pushes)
        });
        hurts_enemy || must == 0 && self.try_support(bound, friend, neighbours(in_range))
    }

    /// All attacks that touch no enemy, at once: they may push friends on `reached` and level
    /// mountains, which matters only to a later attack.
    fn try_support(&self, bound: &mut Bound, attacker: usize, reached: u64) -> bool {
        if self.anywhere || self.armed == 0 {
            return false;
        }
        let mut next = *self;
        let mut levelled = if self.kinds[attacker] == Kind::Tank { reached } else { 0 };
        let open = !(self.enemies | self.solid);
        for friend in (0..MAX_FRIENDS).filter(|&friend| friend != attacker) {
            let behind = neighbours(self.zones[friend] & reached);
            levelled |= behind;
            next.zones[friend] |= behind & open;
            next.rests[friend] |= neighbours(self.rests[friend] & reached) & open;
        }
        next.doubt(levelled);
        bound.explore(&next)
    }

    #[inline]
    fn doubt(&mut self, cells: u64) {
        self.doubtful |= self.solid & cells;
        self.solid &= !cells;
    }

    /// Tries every result of pushing whatever is on these cells, then goes on to the next attack.
    fn try_pushes(mut self, bound: &mut Bound, mut pushes: &[(u64, Direction)]) -> bool {
        let collision = bound.arena.collision();
        while let [(cell, way), rest @ ..] = pushes {
            let (cell, behind) = (*cell, way.step(*cell));
            pushes = rest;
            match (self.enemies & cell != 0, self.enemies & behind != 0) {
                _ if behind == 0 => {}
                (true, true) => self = self.hurt(cell, collision).hurt(behind, collision),
                (true, false) => {
                    let stopped =
                        self.with_friend_on(behind).into_iter().chain(self.levelling(behind));
                    for next in stopped {
                        if next.hurt(cell, collision).try_pushes(bound, rest) {
                            return true;
                        }
                    }
                    if self.solid & behind != 0 {
                        return false;
                    }
                    self.displace(bound.arena, cell, behind);
                }
                (false, true) => {
                    let rammed = self.with_friend_on(cell).map(|next| next.hurt(behind, collision));
                    if rammed.is_some_and(|next| next.try_pushes(bound, rest)) {
                        return true;
                    }
                }
                (false, false) if self.anywhere => {}
                (false, false) => self.push_friends(cell, behind),
            }
        }
        self.bury();
        bound.explore(&self)
    }

    /// The same sketch without the mountain on `cell`, if one may be there.
    #[inline]
    fn levelling(&self, cell: u64) -> Option<Self> {
        ((self.solid | self.doubtful) & cell != 0).then_some(Self {
            solid: self.solid & !cell,
            doubtful: self.doubtful & !cell,
            ..*self
        })
    }

    /// Pushes an enemy toward a cell that holds no unit and no mountain.
    #[inline]
    fn displace(&mut self, arena: &Arena, cell: u64, behind: u64) {
        let foe = self.foe_on(cell);
        match arena.landing(foe.kind, behind) {
            Landing::Stays => {}
            Landing::Drowns => foe.hp = 0,
            Landing::Moves => {
                foe.at = Cell::first(behind);
                self.enemies ^= cell | behind;
                for friend in 0..MAX_FRIENDS {
                    self.zones[friend] &= !behind;
                    self.rests[friend] &= !behind;
                }
            }
        }
    }

    #[inline]
    fn push_friends(&mut self, cell: u64, behind: u64) {
        let landing = behind & !self.solid;
        let mut anyone = 0;
        for set in self.zones.iter_mut().chain(&mut self.rests) {
            anyone |= *set & cell;
            *set |= landing * u64::from(*set & cell != 0);
        }
        if anyone != 0 {
            self.doubt(behind);
        }
    }

    #[inline]
    fn bury(&mut self) {
        for index in (0..usize::from(self.foe_count)).rev() {
            if self.foes[index].hp <= 0 {
                self.enemies ^= self.foes[index].at.bit();
                self.foe_count -= 1;
                self.foes[index] = self.foes[usize::from(self.foe_count)];
            }
        }
    }
}
