//! The engine's side of the Piskvork (Gomocup) protocol, with Yixin's extensions for analysis.
//!
//! ```
//! let commands = "START 15\nINFO timeout_turn 0\nBEGIN\n";
//! let mut replies = Vec::new();
//! ludens_gomoku_engine::piskvork::serve(commands.as_bytes(), &mut replies)?;
//! assert!(replies.starts_with(b"OK\n") && replies.ends_with(b"7,7\n"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod inbox;
mod session;
mod settings;
mod stones;
mod thinking;
pub(crate) mod wire;

use std::io::{self, Read, Write};

/// Answers commands until `END` or the end of the input. Only a failure to write is an error.
///
/// The input is read on a thread of its own, so that a search can be stopped. That thread lives
/// until the input ends or brings `END`.
pub fn serve(input: impl Read + Send + 'static, mut output: impl Write) -> io::Result<()> {
    session::Session::new(inbox::Inbox::new(input), &mut output).run()
}

/// Why a command was not carried out.
enum Refusal {
    /// The text of an `ERROR` line.
    Error(String),
    Output(io::Error),
}

impl From<String> for Refusal {
    fn from(text: String) -> Self {
        Self::Error(text)
    }
}

impl From<&str> for Refusal {
    fn from(text: &str) -> Self {
        Self::Error(text.into())
    }
}

impl From<crate::Error> for Refusal {
    fn from(error: crate::Error) -> Self {
        Self::Error(error.to_string())
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
