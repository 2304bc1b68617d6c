//! The rooms in memory, their indexes, and the changes that aren't on disk yet.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use ludens_app::online::{PlayerId, Room};

struct Loaded {
    room: Arc<Room>,
    /// Rises with every room that is loaded or made.
    serial: u64,
}

/// Every unfinished room, and the finished ones that somebody is looking at.
#[derive(Default)]
pub struct Rooms {
    loaded: HashMap<String, Loaded>,
    serials: u64,
    /// One for each unfinished room.
    deadlines: BTreeSet<(u64, String)>,
    /// The listed, unfinished rooms: those that wait, and those that run.
    listed: [BTreeMap<u64, Arc<Room>>; 2],
    /// The unfinished rooms of each player.
    seated: HashMap<PlayerId, BTreeMap<u64, Arc<Room>>>,
    ticking: usize,
    /// For each changed room, what the disk has of it.
    unsaved: HashMap<String, Option<Arc<Room>>>,
}

impl Rooms {
    pub fn get(&self, id: &str) -> Option<&Arc<Room>> {
        self.loaded.get(id).map(|loaded| &loaded.room)
    }

    /// Adds a room that came from the disk.
    pub fn load(&mut self, room: Room) {
        let id = room.id().to_owned();
        self.replace(&id, Some(Arc::new(room)));
    }

    /// Forgets a finished room, which stays on disk.
    pub fn unload(&mut self, id: &str) {
        self.replace(id, None);
    }

    /// Adds or changes a room, until [`Rooms::saved`] or [`Rooms::roll_back`].
    pub fn put(&mut self, room: Room) {
        let id = room.id().to_owned();
        let old = self.replace(&id, Some(Arc::new(room)));
        self.unsaved.entry(id).or_insert(old);
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Room> {
        self.unsaved.keys().filter_map(|id| self.get(id)).map(Arc::as_ref)
    }

    /// Notes that the disk has every change. Returns the changed rooms, and what they were.
    pub fn saved(&mut self) -> HashMap<String, Option<Arc<Room>>> {
        std::mem::take(&mut self.unsaved)
    }

    /// Goes back to what the disk has. Returns the rooms that had been changed.
    pub fn roll_back(&mut self) -> BTreeSet<String> {
        let unsaved = std::mem::take(&mut self.unsaved);
        let restore = |(id, old): (String, _)| {
            self.replace(&id, old);
            id
        };
        unsaved.into_iter().map(restore).collect()
    }

    pub fn unfinished(&self) -> usize {
        self.deadlines.len()
    }

    pub fn is_ticking(&self) -> bool {
        self.ticking > 0
    }

    /// The earliest deadline, and its room.
    pub fn next_deadline(&self) -> Option<(u64, &str)> {
        self.deadlines.first().map(|(at, id)| (*at, id.as_str()))
    }

    /// The listed rooms that run or that wait, the newest first.
    pub fn listed(&self, running: bool) -> impl Iterator<Item = &Arc<Room>> {
        self.listed[usize::from(running)].values().rev()
    }

    /// A player's unfinished rooms, the newest first.
    pub fn of(&self, player: &PlayerId) -> impl Iterator<Item = &Arc<Room>> {
        self.seated.get(player).into_iter().flat_map(|rooms| rooms.values().rev())
    }

    fn replace(&mut self, id: &str, room: Option<Arc<Room>>) -> Option<Arc<Room>> {
        let old = self.loaded.remove(id);
        if let Some(old) = &old {
            self.unindex(old);
        }
        if let Some(room) = room {
            self.serials += 1;
            let new = Loaded { room, serial: old.as_ref().map_or(self.serials, |old| old.serial) };
            self.index(&new);
            self.loaded.insert(id.into(), new);
        }
        old.map(|old| old.room)
    }

    fn index(&mut self, Loaded { room, serial }: &Loaded) {
        let Some(deadline) = room.deadline() else { return };
        self.deadlines.insert((deadline, room.id().into()));
        self.ticking += usize::from(room.is_ticking());
        if room.is_listed() {
            self.listed[usize::from(room.turn().is_some())].insert(*serial, Arc::clone(room));
        }
        for player in room.players().into_iter().flatten() {
            self.seated.entry(player.clone()).or_default().insert(*serial, Arc::clone(room));
        }
    }

    fn unindex(&mut self, Loaded { room, serial }: &Loaded) {
        let Some(deadline) = room.deadline() else { return };
        self.deadlines.remove(&(deadline, room.id().into()));
        self.ticking -= usize::from(room.is_ticking());
        self.listed[usize::from(room.turn().is_some())].remove(serial);
        for player in room.players().into_iter().flatten() {
            let rooms = self.seated.entry(player.clone()).or_default();
            rooms.remove(serial);
            if rooms.is_empty() {
                self.seated.remove(player);
            }
        }
    }
}
