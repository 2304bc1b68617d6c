//! Shelves in one SQLite file.

mod search;
mod write;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ludens_gomoku_records::{Record, Stored};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};

use crate::{Error, GameId, Page, Query, Shelf, Slot};

/// "LUDg", which marks the file as ours.
const APPLICATION_ID: i64 = 0x4c55_4467;
const VERSION: i64 = 1;
/// How long to wait for another process's import.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);
/// In KiB. An import touches most pages of the index of positions.
const CACHE_SIZE: i64 = 64 << 10;

impl From<rusqlite::Error> for Error {
    fn from(cause: rusqlite::Error) -> Self {
        match cause.sqlite_error_code() {
            Some(rusqlite::ErrorCode::NotADatabase) => Self::Foreign,
            _ => Self::Storage(cause.to_string()),
        }
    }
}

/// The file of every owner's games. Several processes may have it open.
#[derive(Clone)]
pub struct Library(Arc<Connections>);

/// How far a shelf may grow, in units of 2^20 bytes.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    /// The shelf's records, an estimate of their share of the indexes, and its book.
    pub shelf_mb: u32,
    /// The whole file.
    pub file_mb: u32,
}

/// Searches have a connection of their own, so that they don't wait for an import.
struct Connections {
    reader: Mutex<Connection>,
    writer: Mutex<Connection>,
}

impl Library {
    /// The name of the file within the data folder.
    pub const FILE_NAME: &str = "gomoku.sqlite";
    /// The owner whose games the command line sees, and the browser on the same machine.
    pub const LOCAL_OWNER: &str = "local";

    /// Opens a library, or starts one. A file that is newer or foreign is refused untouched.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let connect = || {
            let connection = Connection::open(path)?;
            connection.busy_timeout(BUSY_TIMEOUT)?;
            Ok::<_, Error>(connection)
        };
        let mut writer = connect()?;
        if is_blank(&*writer.transaction()?)? {
            let transaction = writer.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // Another process may have been quicker.
            if is_blank(&transaction)? {
                transaction.execute_batch(include_str!("schema.sql"))?;
                transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
                transaction.pragma_update(None, "user_version", VERSION)?;
            }
            transaction.commit()?;
        }
        writer.pragma_update(None, "journal_mode", "wal")?;
        // With a write-ahead log, a power cut can then cost the last saves but never the file.
        writer.pragma_update(None, "synchronous", "normal")?;
        let reader = connect()?;
        for connection in [&reader, &writer] {
            connection.pragma_update(None, "cache_size", -CACHE_SIZE)?;
        }
        Ok(Self(Arc::new(Connections { reader: reader.into(), writer: writer.into() })))
    }

    /// The games of one owner. Any text can name one, and it costs nothing until a game is saved.
    pub fn shelf(&self, owner: &str) -> Arc<dyn Shelf> {
        self.shelf_within(owner, None)
    }

    /// The same, but a game or a book is refused if it takes the shelf or the file past the quota.
    pub fn shelf_within(&self, owner: &str, quota: Option<Quota>) -> Arc<dyn Shelf> {
        Arc::new(OwnerShelf { connections: Arc::clone(&self.0), owner: owner.into(), quota })
    }
}

/// Whether the file has nothing in it yet. It fails unless that is so or the file is a library.
fn is_blank(connection: &Connection) -> Result<bool, Error> {
    let number = |sql| connection.query_one(sql, [], |row| row.get::<_, i64>(0));
    let tables = number("SELECT count(*) FROM sqlite_schema")?;
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (0, 0) if tables == 0 => Ok(true),
        (APPLICATION_ID, VERSION) => Ok(false),
        (_, version) if version > VERSION => Err(Error::Version(version)),
        _ => Err(Error::Foreign),
    }
}

struct OwnerShelf {
    connections: Arc<Connections>,
    owner: String,
    quota: Option<Quota>,
}

/// A connection within a transaction, and the owner's row.
#[derive(Clone, Copy)]
struct Scope<'a> {
    connection: &'a Connection,
    /// 0 for an owner who has never saved anything.
    owner: i64,
}

/// A panic rolls its transaction back, so the connection is still sound.
fn lock(connection: &Mutex<Connection>) -> MutexGuard<'_, Connection> {
    connection.lock().unwrap_or_else(PoisonError::into_inner)
}

impl OwnerShelf {
    fn scope<'a>(&self, connection: &'a Connection) -> Result<Scope<'a>, Error> {
        let mut find = connection.prepare_cached("SELECT id FROM owners WHERE name = ?")?;
        let owner = find.query_one([&self.owner], |row| row.get(0)).optional()?;
        Ok(Scope { connection, owner: owner.unwrap_or(0) })
    }

    fn read<T>(&self, work: impl FnOnce(Scope) -> Result<T, Error>) -> Result<T, Error> {
        let mut connection = lock(&self.connections.reader);
        work(self.scope(&*connection.transaction()?)?)
    }

    fn write<T>(&self, work: impl FnOnce(Scope) -> Result<T, Error>) -> Result<T, Error> {
        let mut connection = lock(&self.connections.writer);
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // A newer release may have upgraded the file since it was opened.
        is_blank(&transaction)?;
        transaction.execute("INSERT OR IGNORE INTO owners (name) VALUES (?)", [&self.owner])?;
        let result = work(self.scope(&transaction)?)?;
        transaction.commit()?;
        Ok(result)
    }

    /// A write that is undone if it leaves the shelf over its quota.
    fn grow<T>(&self, work: impl FnOnce(Scope) -> Result<T, Error>) -> Result<T, Error> {
        self.write(|scope| {
            let result = work(scope)?;
            self.quota.map_or(Ok(()), |quota| scope.check(quota)).map(|()| result)
        })
    }
}

impl Scope<'_> {
    fn check(self, Quota { shelf_mb, file_mb }: Quota) -> Result<(), Error> {
        let mut sizes = self.connection.prepare_cached(
            "SELECT
                (SELECT coalesce(sum(length(stored) + 200 + 20 * (moves + variation_moves)
                    + 2 * (octet_length(black) + octet_length(white)) + octet_length(event)), 0)
                 FROM games JOIN records ON game = id WHERE games.owner = ?1)
                + coalesce((SELECT octet_length(json) FROM books WHERE owner = ?1), 0),
                (page_count - freelist_count) * page_size
             FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
        )?;
        let (shelf, file): (i64, i64) = sizes.query_one([self.owner], |row| row.try_into())?;
        if shelf > i64::from(shelf_mb) << 20 {
            return Err(Error::ShelfFull(shelf_mb));
        }
        if file > i64::from(file_mb) << 20 { Err(Error::FileFull) } else { Ok(()) }
    }

    /// The number and the stored form of the game in a slot.
    fn find(self, slot: Slot) -> Result<Option<(GameId, Vec<u8>)>, Error> {
        let (column, value): (_, &dyn rusqlite::ToSql) = match &slot {
            Slot::New => return Ok(None),
            Slot::Id(id) => ("id", id),
            Slot::Named(name) => ("slot", name),
        };
        let mut find = self.connection.prepare_cached(&format!(
            "SELECT id, stored FROM games JOIN records ON game = id
             WHERE games.owner = ? AND {column} = ?"
        ))?;
        Ok(find.query_one((self.owner, value), |row| row.try_into()).optional()?)
    }
}

fn unpack(id: GameId, stored: &[u8]) -> Result<Stored, Error> {
    Stored::open(stored).map_err(|cause| Error::Damaged(id, cause))
}

impl Shelf for OwnerShelf {
    fn search(&self, query: &Query) -> Result<Page, Error> {
        self.read(|scope| scope.search(query))
    }

    fn ids(&self, query: &Query) -> Result<Vec<GameId>, Error> {
        self.read(|scope| scope.ids(query))
    }

    fn load(&self, slot: Slot) -> Result<Option<Record>, Error> {
        let found = self.read(|scope| scope.find(slot))?;
        found.map(|(id, stored)| unpack(id, &stored).map(Stored::into_record)).transpose()
    }

    fn save(&self, slot: Slot, record: &Record) -> Result<GameId, Error> {
        let row = write::Row::of(record, &mut Default::default());
        self.grow(|scope| scope.save(slot, &row))
    }

    fn add(&self, records: &[Record]) -> Result<usize, Error> {
        let mut packer = Default::default();
        let rows: Vec<_> = records.iter().map(|game| write::Row::of(game, &mut packer)).collect();
        self.grow(|scope| scope.add(&rows))
    }

    fn delete(&self, id: GameId) -> Result<(), Error> {
        self.write(|scope| scope.delete(id))
    }

    fn book(&self) -> Result<Option<String>, Error> {
        self.read(|Scope { connection, owner }| {
            let find = "SELECT json FROM books WHERE owner = ?";
            Ok(connection.query_one(find, [owner], |row| row.get(0)).optional()?)
        })
    }

    fn keep_book(&self, json: &str) -> Result<(), Error> {
        self.grow(|Scope { connection, owner }| {
            Ok(connection.execute("REPLACE INTO books VALUES (?, ?)", (owner, json)).map(drop)?)
        })
    }
}
