//! The gomoku engine over the Piskvork protocol, on standard input and output.

use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    // The only failure is that the manager has stopped reading, so there is nobody to tell.
    ludens_gomoku_engine::piskvork::serve(io::stdin(), io::stdout().lock())
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
