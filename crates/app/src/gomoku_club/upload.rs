//! A file from the page, which may be larger than one message.

use base64::prelude::{BASE64_STANDARD, Engine};
use ludens_gomoku_records::Reader;
use serde::Deserialize;
use ts_rs::TS;

use crate::Refusal;

/// The largest file from a visitor who has no library here, in bytes.
pub const GUEST_BYTES: usize = 8 << 20;

/// One piece of a file.
#[derive(Debug, Deserialize, TS)]
pub struct Chunk {
    pub name: String,
    /// The whole file's size in bytes.
    pub size: usize,
    /// Where this piece starts. 0 begins a new file.
    pub offset: usize,
    /// In base64.
    pub data: String,
    /// The label of the text's encoding, or empty for the one that the file declares.
    pub encoding: String,
}

pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
    pub reader: Reader,
}

#[derive(Default)]
pub struct Upload(Vec<u8>);

impl Upload {
    /// Adds a piece, and gives the file once it is whole. It may have at most `limit` bytes.
    pub fn take(&mut self, chunk: Chunk, limit: usize) -> Result<Option<File>, Refusal> {
        let Chunk { name, size, offset, data, encoding } = chunk;
        if size > limit {
            // The later pieces are already on their way, and one refusal is enough.
            let refusal = format!("the file is larger than {} MB", limit >> 20);
            return if offset == 0 { Err(refusal.into()) } else { Ok(None) };
        }
        let mut reader = Reader::new().with_file_name(&name);
        if !encoding.is_empty() {
            reader = reader.with_encoding(&encoding)?;
        }
        let piece = BASE64_STANDARD.decode(data)?;
        if (offset != 0 && offset != self.0.len()) || offset + piece.len() > size {
            return Err(format!("a piece of {name} went missing; try again").into());
        }
        self.0.truncate(offset);
        self.0.extend(piece);
        let is_whole = self.0.len() == size;
        Ok(is_whole.then(|| File { name, bytes: std::mem::take(&mut self.0), reader }))
    }
}

#[cfg(test)]
impl Chunk {
    pub fn whole(name: &str, bytes: &[u8]) -> Self {
        let (name, data) = (name.into(), BASE64_STANDARD.encode(bytes));
        Self { name, size: bytes.len(), offset: 0, data, encoding: String::new() }
    }
}
