use ludens_gomoku_records::{Format, Record, Tag};
use serde::Serialize;

use crate::{Error, Shelf};

/// Nodes in one transaction: some 10,000 games. Fewer would rewrite the index of positions more
/// often, and more would keep a game in play waiting to be saved.
const BATCH_NODES: usize = 400_000;

/// What an import has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Imported {
    /// Games that are now on the shelf.
    pub added: usize,
    /// Games that were there already.
    pub duplicates: usize,
}

/// Adds games to a shelf in batches. An import that is cut short leaves whole games only, and
/// running it again adds the rest.
pub struct Import<'a> {
    shelf: &'a dyn Shelf,
    batch: Vec<Record>,
    nodes: usize,
    done: Imported,
}

impl<'a> Import<'a> {
    /// An import onto this shelf.
    pub fn new(shelf: &'a dyn Shelf) -> Self {
        Self { shelf, batch: Vec::new(), nodes: 0, done: Imported::default() }
    }

    /// Takes a game from the file of this name, and may write a batch. A RenLib tree has nothing
    /// else to be known by, so it gets the name as its title.
    pub fn push(&mut self, file_name: &str, mut record: Record) -> Result<(), Error> {
        if Format::of_file_name(file_name) == Some(Format::RenLib) {
            record.set_tag(Tag::Title, file_name.rsplit(['/', '\\']).next().unwrap_or_default());
        }
        self.nodes += record.nodes().count();
        self.batch.push(record);
        if self.nodes < BATCH_NODES { Ok(()) } else { self.flush() }
    }

    /// What has been written so far.
    pub fn done(&self) -> Imported {
        self.done
    }

    /// Writes the games that are waiting.
    pub fn flush(&mut self) -> Result<(), Error> {
        let batch = std::mem::take(&mut self.batch);
        self.nodes = 0;
        let added = self.shelf.add(&batch)?;
        self.done.added += added;
        self.done.duplicates += batch.len() - added;
        Ok(())
    }
}
