//! A searchable library of gomoku games.
//!
//! This crate is internal to Ludens and makes no promise of compatibility. Its database does.
//!
//! Screens and commands see a [`Shelf`]: the games of one owner. The `sqlite` feature adds
//! `Library`, which keeps every owner's shelf in one file.

mod import;
mod query;
#[cfg(feature = "sqlite")]
mod sqlite;

pub use import::{Import, Imported};
use ludens_gomoku_records::Record;
pub use query::{Day, Entry, Outcome, Page, Query};
#[cfg(feature = "sqlite")]
pub use sqlite::{Library, Quota};

/// A game's number. It is never given to another game, and newer games have higher ones.
pub type GameId = i64;

/// Where on a shelf a game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot<'a> {
    /// A place that holds nothing yet.
    New,
    /// The place of the game with this number.
    Id(GameId),
    /// A place named by the caller, for a game that is saved again and again as it goes on.
    Named(&'a str),
}

/// Why the library could not do something. Whatever it was, the library is as it was before.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The shelf has no game of this number.
    #[error("the library has no game {0}")]
    Missing(GameId),
    /// The database is of this version, which is newer than ours.
    #[error("it has format version {0}, which needs a newer Ludens")]
    Version(i64),
    /// The database belongs to another program.
    #[error("it is not a Ludens library")]
    Foreign,
    /// A stored game can't be read.
    #[error("game {0} of the library: {1}")]
    Damaged(GameId, ludens_gomoku_records::Error),
    /// The shelf would be larger than its quota of this many MB.
    #[error("a visitor's library holds {0} MB here; delete some games first")]
    ShelfFull(u32),
    /// The file would be larger than the shelf's quota allows.
    #[error("this server has no room for more visitors' games")]
    FileFull,
    /// The disk or the database refused.
    #[error("the library failed: {0}")]
    Storage(String),
}

/// The games of one owner. Nothing on it can reach those of another.
pub trait Shelf: Send + Sync {
    /// The games that match, the most recently added first.
    fn search(&self, query: &Query) -> Result<Page, Error>;

    /// The numbers of all the games that match, the oldest first. It ignores the query's paging.
    fn ids(&self, query: &Query) -> Result<Vec<GameId>, Error>;

    /// The game in a slot, if there is one.
    fn load(&self, slot: Slot) -> Result<Option<Record>, Error>;

    /// Puts a game in a slot, in place of what was there.
    fn save(&self, slot: Slot, record: &Record) -> Result<GameId, Error>;

    /// Adds all of these games or none, except for those that the shelf has already.
    /// Returns how many were new.
    fn add(&self, records: &[Record]) -> Result<usize, Error>;

    /// Removes a game.
    fn delete(&self, id: GameId) -> Result<(), Error>;

    /// What the engine has learnt from this owner's games, as the JSON of its book.
    fn book(&self) -> Result<Option<String>, Error>;

    /// Replaces that book.
    fn keep_book(&self, json: &str) -> Result<(), Error>;

    /// The game of this number.
    fn get(&self, id: GameId) -> Result<Record, Error> {
        self.load(Slot::Id(id))?.ok_or(Error::Missing(id))
    }
}
