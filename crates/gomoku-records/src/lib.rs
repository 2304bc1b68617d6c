//! Gomoku and renju records: trees of moves with comments and marks, in every common file format.
//!
//! ```
//! use ludens_gomoku_records::{Format, Loss, Reader, Tag, Writer};
//!
//! let sgf = "(;GM[4]SZ[15]PB[Ada];B[hh](;W[ig]C[the main line])(;W[hg]))";
//! let games = Reader::new().read(sgf.as_bytes())?;
//! assert_eq!(games[0].tag(Tag::Black), Some("Ada"));
//!
//! let mut writer = Writer::new(Format::Moves);
//! writer.push(&games[0])?;
//! let written = writer.finish();
//! assert_eq!(written.bytes, b"h8i9\n");
//! assert!(written.losses.contains(&Loss::Variations));
//! # Ok::<(), ludens_gomoku_records::Error>(())
//! ```
//!
//! A [`Record`] is what people wrote down, so it may go on after a five or a forbidden move. It
//! never has a move off the board or onto a stone.

mod error;
mod format;
mod formats;
mod game;
#[doc(hidden)]
pub mod index;
mod note;
mod plain;
mod reader;
mod record;
mod replay;
#[cfg(feature = "zstd")]
mod stored;
mod tag;
mod writer;

pub use error::{Error, ErrorKind, Place};
pub use format::Format;
pub use note::{Note, Symbol};
pub use reader::{Reader, Warning};
pub use record::{NodeId, Record};
#[cfg(feature = "zstd")]
pub use stored::{Packer, Stored};
pub use tag::{Tag, Winner};
pub use writer::{Loss, Writer, Written};

/// The largest file that is read, in bytes.
pub const MAX_BYTES: usize = 256 << 20;
/// The most nodes of one record.
pub const MAX_NODES: usize = 16_000_000;
/// The most nodes of one line: twice what fills the largest board.
pub const MAX_DEPTH: usize = 1000;
