use ludens_gomoku_records::{NodeId, Packer, Record, Tag, index};
use rusqlite::params_from_iter;

use super::{Scope, unpack};
use crate::{Error, GameId, Outcome, Slot};

/// Positions in one statement. SQLite spends longer on starting a statement than on a row.
const POSITIONS_AT_ONCE: usize = 200;

/// All that is stored of a game. It is worked out before the database is locked.
pub struct Row<'a> {
    record: &'a Record,
    stored: Vec<u8>,
    digest: i64,
    outcome: Outcome,
    keys: Vec<i64>,
}

impl<'a> Row<'a> {
    pub fn of(record: &'a Record, packer: &mut Packer) -> Self {
        let stored = packer.pack(record);
        // FNV-1a. Equal digests are only a reason to compare the bytes.
        let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let digest = stored.iter().fold(0xcbf2_9ce4_8422_2325, step) as i64;
        Self { record, stored, digest, outcome: record.winner().into(), keys: keys(record) }
    }
}

/// Sorted, and each only once.
fn keys(record: &Record) -> Vec<i64> {
    let mut keys = Vec::new();
    index::each_key(record, |_, key| keys.push(key as i64));
    keys.sort_unstable();
    keys.dedup();
    keys
}

impl Scope<'_> {
    pub fn add(self, rows: &[Row]) -> Result<usize, Error> {
        let mut twin = self.connection.prepare_cached(
            "SELECT 1 FROM games JOIN records ON game = id
             WHERE games.owner = ? AND digest = ? AND stored = ?",
        )?;
        let (mut added, mut positions) = (0, Vec::new());
        for row in rows {
            if !twin.exists((self.owner, row.digest, &row.stored))? {
                let id = self.put(None, None, row)?;
                positions.extend(row.keys.iter().map(|&key| (key, id)));
                added += 1;
            }
        }
        // In order, each page of the index is touched once.
        positions.sort_unstable();
        self.index(&positions)?;
        Ok(added)
    }

    pub fn save(self, slot: Slot, row: &Row) -> Result<GameId, Error> {
        let old = self.find(slot)?;
        let name = match slot {
            Slot::Id(id) if old.is_none() => return Err(Error::Missing(id)),
            Slot::Named(name) => Some(name),
            _ => None,
        };
        let had = old.as_ref().map(|(id, stored)| self.unindex(*id, stored, &row.keys));
        let had = had.transpose()?.unwrap_or_default();
        let id = self.put(old.map(|(id, _)| id), name, row)?;
        let new = row.keys.iter().filter(|key| had.binary_search(key).is_err());
        self.index(&new.map(|&key| (key, id)).collect::<Vec<_>>())?;
        Ok(id)
    }

    pub fn delete(self, id: GameId) -> Result<(), Error> {
        let (_, stored) = self.find(Slot::Id(id))?.ok_or(Error::Missing(id))?;
        self.unindex(id, &stored, &[])?;
        self.connection.execute("DELETE FROM games WHERE id = ?", [id])?;
        self.connection.execute("DELETE FROM records WHERE game = ?", [id])?;
        Ok(())
    }

    /// Writes a new game, or one that this owner has, but not its positions.
    fn put(self, id: Option<GameId>, slot: Option<&str>, row: &Row) -> Result<GameId, Error> {
        let Row { record, stored, digest, outcome, .. } = row;
        let [black, white] =
            [Tag::Black, Tag::White].map(|tag| record.tag(tag).unwrap_or_default());
        let mut game = self.connection.prepare_cached(
            "REPLACE INTO games VALUES
             (?1, ?2, coalesce(?3, (SELECT slot FROM games WHERE id = ?1)), ?4, ?5, ?6, ?7, ?8, ?9)",
        )?;
        let folded = [black, white].map(str::to_lowercase);
        let (day, size) = (record.day().unwrap_or_default(), record.size());
        let id = game.insert((
            id,
            self.owner,
            slot,
            digest,
            &folded[0],
            &folded[1],
            day,
            *outcome as u8,
            size,
        ))?;

        let is_move = |&node: &NodeId| record.played(node).is_some();
        let moves = record.line(NodeId::ROOT).filter(is_move).count() as u32;
        let others = record.nodes().filter(is_move).count() as u32 - moves;
        let event = record.tag(Tag::Event).or(record.tag(Tag::Title)).unwrap_or_default();
        let mut body = self
            .connection
            .prepare_cached("REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        let rule = record.rule().to_string();
        body.execute((id, self.owner, black, white, event, rule, moves, others, stored))?;
        Ok(id)
    }

    fn index(self, positions: &[(i64, GameId)]) -> Result<(), Error> {
        let (chunks, rest) = positions.as_chunks::<POSITIONS_AT_ONCE>();
        for (width, positions) in [(POSITIONS_AT_ONCE, chunks.as_flattened()), (1, rest)] {
            let rows = vec!["(?1, ?, ?)"; width].join(", ");
            let sql = format!("INSERT OR IGNORE INTO positions VALUES {rows}");
            let mut insert = self.connection.prepare_cached(&sql)?;
            for chunk in positions.chunks(width) {
                let values = chunk.iter().flat_map(|&(key, id)| [key, id]);
                insert.execute(params_from_iter([self.owner].into_iter().chain(values)))?;
            }
        }
        Ok(())
    }

    /// Takes a stored game's positions out of the index, but for the sorted keys that are `kept`.
    /// Returns the keys that it had.
    fn unindex(self, id: GameId, stored: &[u8], kept: &[i64]) -> Result<Vec<i64>, Error> {
        let Ok(stored) = unpack(id, stored) else {
            // A damaged game can't tell its keys, and must still be removable.
            let sql = "DELETE FROM positions WHERE owner = ? AND game = ?";
            return Ok(self.connection.execute(sql, (self.owner, id)).map(|_| Vec::new())?);
        };
        let sql = "DELETE FROM positions WHERE owner = ? AND key = ? AND game = ?";
        let (mut remove, had) = (self.connection.prepare_cached(sql)?, keys(stored.record()));
        for key in had.iter().filter(|key| kept.binary_search(key).is_err()) {
            remove.execute((self.owner, key, id))?;
        }
        Ok(had)
    }
}
