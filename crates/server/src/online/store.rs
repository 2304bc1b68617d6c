//! The online games on disk: one SQLite row for each, rewritten with every change.

use std::fs::{File, TryLockError};
use std::path::Path;

use ludens_app::online::protocol::Listing;
use ludens_app::online::{PlayerId, Room};
use rusqlite::{Connection, OptionalExtension, params};

pub const FILE_NAME: &str = "online.sqlite";
const VERSION: i64 = 1;

/// `ends` numbers the finished games in order. It is apart so that a move writes to no index.
const SCHEMA: &str = "
    CREATE TABLE games (id TEXT NOT NULL UNIQUE, room TEXT NOT NULL) STRICT;
    CREATE TABLE ends (
        number INTEGER PRIMARY KEY, game TEXT NOT NULL UNIQUE, first TEXT, second TEXT
    ) STRICT;
    CREATE INDEX ends_of_first ON ends (first);
    CREATE INDEX ends_of_second ON ends (second);
    CREATE TRIGGER forget AFTER DELETE ON ends BEGIN DELETE FROM games WHERE id = old.game; END;
    CREATE TABLE clock (ms INTEGER NOT NULL) STRICT;
    INSERT INTO clock VALUES (0);";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("another Ludens server is using this data folder")]
    InUse,
    #[error("{FILE_NAME} has format version {0}, which needs a newer Ludens")]
    Version(i64),
    #[error("game {0} is damaged: {1}")]
    Damaged(String, String),
    #[error("{FILE_NAME}: {0}")]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

pub struct Store {
    pub(super) database: Connection,
    /// The most finished games that are kept. The oldest go first.
    archive: u32,
    /// Two referees of one game would overwrite each other's moves.
    _lock: File,
}

impl Store {
    pub fn open(folder: &Path, archive: u32) -> Result<Self, Error> {
        let lock = File::create(folder.join("online.lock"))?;
        lock.try_lock().map_err(|cause| match cause {
            TryLockError::WouldBlock => Error::InUse,
            TryLockError::Error(cause) => cause.into(),
        })?;
        let database = Connection::open(folder.join(FILE_NAME))?;
        let version = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if version > VERSION {
            return Err(Error::Version(version));
        }
        // FULL flushes the log at every commit, and fullfsync makes macOS do so too.
        database.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;",
        )?;
        if version == 0 {
            database.execute_batch(&format!(
                "BEGIN; {SCHEMA} PRAGMA user_version = {VERSION}; COMMIT;"
            ))?;
        }
        Ok(Self { database, archive, _lock: lock })
    }

    /// The server's time at the last commit.
    pub fn clock_ms(&self) -> Result<u64, Error> {
        let ms: i64 = self.database.query_row("SELECT ms FROM clock", [], |row| row.get(0))?;
        Ok(ms as u64)
    }

    /// The games that haven't ended, the oldest first.
    pub fn unfinished(&self) -> Result<Vec<Room>, Error> {
        let query =
            "SELECT id, room FROM games WHERE id NOT IN (SELECT game FROM ends) ORDER BY rowid";
        self.read_all(query, [], Room::from_json)
    }

    /// A player's latest finished games, the newest first.
    pub fn finished(&self, player: &PlayerId, most: u32) -> Result<Vec<Listing>, Error> {
        let query = "SELECT id, room FROM (
            SELECT number, game FROM ends WHERE first = ?1
            UNION ALL SELECT number, game FROM ends WHERE second = ?1
            ORDER BY number DESC LIMIT ?2) JOIN games ON id = game ORDER BY number DESC";
        self.read_all(query, params![player.0, most], |id, text| {
            Listing::of_finished(id, text, player)
        })
    }

    pub fn load(&self, id: &str) -> Result<Option<Room>, Error> {
        let mut query = self.database.prepare_cached("SELECT room FROM games WHERE id = ?1")?;
        let text: Option<String> = query.query_row([id], |row| row.get(0)).optional()?;
        let room = text.map(|text| Room::from_json(id.into(), &text)).transpose();
        room.map_err(|cause| Error::Damaged(id.into(), cause))
    }

    /// Writes all of these rooms and the time, or nothing. Once it returns they are on the disk.
    pub fn save<'a>(
        &mut self,
        rooms: impl Iterator<Item = &'a Room>,
        clock_ms: u64,
    ) -> Result<(), Error> {
        let batch = self.database.transaction()?;
        for room in rooms {
            let write = "INSERT INTO games VALUES (?1, ?2) ON CONFLICT DO UPDATE SET room = ?2";
            batch.prepare_cached(write)?.execute([room.id(), &room.to_json()])?;
            if room.result().is_some() {
                let [first, second] = room.players().map(|player| player.map(|id| &id.0));
                let end = "INSERT OR IGNORE INTO ends VALUES (NULL, ?1, ?2, ?3)";
                batch.prepare_cached(end)?.execute(params![room.id(), first, second])?;
                let prune = "DELETE FROM ends WHERE number <= (SELECT max(number) FROM ends) - ?1";
                batch.prepare_cached(prune)?.execute([self.archive])?;
            }
        }
        batch.prepare_cached("UPDATE clock SET ms = ?1")?.execute([clock_ms as i64])?;
        Ok(batch.commit()?)
    }

    /// A damaged game is logged, and left on the disk.
    fn read_all<T>(
        &self,
        query: &str,
        values: impl rusqlite::Params,
        read: impl Fn(String, &str) -> Result<T, String>,
    ) -> Result<Vec<T>, Error> {
        let (mut query, mut all) = (self.database.prepare_cached(query)?, Vec::new());
        for row in query.query_map(values, |row| <(String, String)>::try_from(row))? {
            let (game, text) = row?;
            match read(game.clone(), &text) {
                Ok(each) => all.push(each),
                Err(cause) => tracing::error!(game, cause, "a damaged game is skipped"),
            }
        }
        Ok(all)
    }
}
