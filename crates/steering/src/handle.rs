//! Generational handles: a removed item's handle never names another item.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Key {
    pub slot: u32,
    generation: u32,
}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub(crate) Key);

        impl $name {
            /// A small number that no other live item has, to index a game's own arrays with.
            /// Items count from zero in the order added, and a removed item's index is reused.
            pub fn index(self) -> usize {
                self.0.slot as usize
            }

            /// The handle as one number, never zero, to store or pass to another language.
            pub fn to_bits(self) -> u64 {
                u64::from(self.0.generation) << 32 | u64::from(self.0.slot)
            }

            /// The handle that `to_bits` gave. Any other number makes a stale handle.
            pub fn from_bits(bits: u64) -> Self {
                Self(Key { slot: bits as u32, generation: (bits >> 32) as u32 })
            }
        }
    };
}

handle! {
    /// Names an agent of one world until it is removed.
    AgentId
}
handle! {
    /// Names an obstacle of one world until it is removed.
    ObstacleId
}

/// Values stored under keys.
#[derive(Clone, Debug)]
pub(crate) struct Slots<T> {
    slots: Vec<(u32, Option<T>)>,
    free: Vec<u32>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new() }
    }
}

impl<T> Slots<T> {
    pub fn insert(&mut self, value: T) -> Key {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() as u32 - 1
        });
        let generation = self.slots[slot as usize].0 + 1;
        self.slots[slot as usize] = (generation, Some(value));
        Key { slot, generation }
    }

    pub fn remove(&mut self, key: Key) -> Option<T> {
        self.get(key)?;
        // A slot that has used every generation is retired.
        if key.generation < u32::MAX {
            self.free.push(key.slot);
        }
        self.slots[key.slot as usize].1.take()
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&T> {
        let (generation, value) = self.slots.get(key.slot as usize)?;
        value.as_ref().filter(|_| *generation == key.generation)
    }

    /// Replaces the value of a live key.
    #[inline]
    pub fn set(&mut self, key: Key, value: T) {
        self.slots[key.slot as usize] = (key.generation, Some(value));
    }

    /// One more than the greatest live slot.
    pub fn bound(&self) -> usize {
        self.slots.iter().rposition(|slot| slot.1.is_some()).map_or(0, |last| last + 1)
    }

    /// The live items, by slot.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        self.slots.iter().zip(0..).filter_map(|((generation, value), slot)| {
            Some((Key { slot, generation: *generation }, value.as_ref()?))
        })
    }
}
