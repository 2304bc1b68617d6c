//! Winning lines and what they cost.

use crate::core::{Arena, State};
use crate::{Action, Game, Kind, Outcome};

/// What a win costs: first friends, then the fall in the friends' total hit points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Loss {
    pub friends: u32,
    pub hp: u32,
}

impl Loss {
    /// One number in the same order. 64 units have under 2^21 hit points.
    #[inline]
    pub(super) fn rank(self) -> u32 {
        self.friends << 21 | self.hp
    }
}

/// Measures losses from the position that a search began in.
pub(super) struct Scale {
    friends: u32,
    hp: i32,
    /// The most that forests give one unit in a round.
    regrowth: i32,
}

#[inline]
fn total_hp<const N: usize>(arena: &Arena, state: &State<N>) -> i32 {
    state.hp[arena.friends()].iter().copied().map(i32::from).sum()
}

impl Scale {
    pub(super) fn new<const N: usize>(arena: &Arena, root: &State<N>) -> Self {
        let regrowth = arena.aura.iter().fold(0, |most, &change| most.max(i32::from(change)));
        Self { friends: root.friends.count_ones(), hp: total_hp(arena, root), regrowth }
    }

    pub(super) fn loss<const N: usize>(&self, arena: &Arena, end: &State<N>) -> Loss {
        self.after_gaining(arena, end, 0)
    }

    /// No win from here within `rounds` loses less.
    #[inline]
    pub(super) fn least<const N: usize>(
        &self,
        arena: &Arena,
        state: &State<N>,
        rounds: u32,
    ) -> Loss {
        let rounds = rounds as i32;
        let gains = arena.friends().filter(|&slot| state.is_alive(slot)).map(|slot| {
            let status = state.status[slot];
            let attacks = rounds - i32::from(!status.can_attack() && status.disarmed() == 0);
            let heals = if arena.kinds[slot] == Kind::Fighter { attacks } else { 0 };
            heals * i32::from(arena.rules.healing.amount.0) + rounds * self.regrowth
        });
        self.after_gaining(arena, state, gains.sum())
    }

    #[inline]
    fn after_gaining<const N: usize>(&self, arena: &Arena, state: &State<N>, gain: i32) -> Loss {
        let hp = (self.hp - total_hp(arena, state) - gain).max(0) as u32;
        Loss { friends: self.friends - state.friends.count_ones(), hp }
    }
}

/// A line that was replayed through [`Game::play`] to a win. There is no other way to make one.
#[derive(Clone, Debug)]
pub(super) struct Win {
    pub actions: Vec<Action>,
    pub rounds: u32,
    pub loss: Loss,
}

impl Win {
    pub(super) fn check(game: &Game, mut actions: Vec<Action>) -> Option<Self> {
        let mut end = game.clone();
        let mut played = 0;
        while end.outcome().is_none() {
            end.play(*actions.get(played)?).ok()?;
            played += 1;
        }
        actions.truncate(played);
        (end.outcome() == Some(Outcome::Won)).then(|| Self {
            rounds: actions.iter().filter(|&&action| action == Action::EndTurn).count() as u32,
            loss: Scale::new(&game.arena, &game.state).loss(&game.arena, &end.state),
            actions,
        })
    }

    pub(super) fn cost(&self) -> (u32, Loss) {
        (self.rounds, self.loss)
    }

    /// Drops the actions that the win does as well without, so that a hint is never an idle one.
    pub(super) fn tidied(mut self, game: &Game) -> Self {
        let mut index = self.actions.len();
        while index > 0 {
            index -= 1;
            let mut fewer = self.actions.clone();
            match fewer.remove(index) {
                Action::EndTurn => continue,
                // Without the move, the unit's next action starts from where it stood.
                Action::Move { from: stays, to } => {
                    let next = fewer[index..].iter_mut().find_map(|action| match action {
                        Action::Move { from, .. } | Action::Attack { from, .. } => {
                            (*from == to).then_some(from)
                        }
                        Action::EndTurn => None,
                    });
                    next.into_iter().for_each(|from| *from = stays);
                }
                Action::Attack { .. } => {}
            }
            if let Some(win) = Self::check(game, fewer).filter(|win| win.cost() <= self.cost()) {
                index = index.min(win.actions.len());
                self = win;
            }
        }
        self
    }
}
