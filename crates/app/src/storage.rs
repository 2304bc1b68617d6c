//! What a host lets a visitor's screens keep.

use std::sync::Arc;

use ludens_gomoku_library::Shelf;

/// One visitor's shelf of the gomoku library, or the reason that there is none. The host picks the
/// owner, so no request can name another.
#[derive(Clone)]
pub struct Storage(Result<Arc<dyn Shelf>, Arc<str>>);

impl Storage {
    /// The visitor's games are on this shelf.
    pub fn new(shelf: Arc<dyn Shelf>) -> Self {
        Self(Ok(shelf))
    }

    /// The visitor has no library, and is told why.
    pub fn unavailable(cause: &str) -> Self {
        Self(Err(cause.into()))
    }

    pub(crate) fn shelf(&self) -> Result<Arc<dyn Shelf>, Arc<str>> {
        self.0.clone()
    }
}

impl Default for Storage {
    fn default() -> Self {
        Self::unavailable("this server keeps a library only for its own machine")
    }
}
