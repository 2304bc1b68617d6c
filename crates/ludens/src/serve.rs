//! `ludens` and `ludens serve`: the browser app.

use std::env;
use std::io::ErrorKind;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use ludens_server::Server;

use crate::cli::data::DataArgs;
use crate::cli::report;

const LOOPBACK: &str = "127.0.0.1";
/// A browser keeps saved games per port, so the default never changes.
const DEFAULT_PORT: u16 = 5837;

#[derive(Args)]
pub struct ServeArgs {
    /// Address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, default_value = LOOPBACK)]
    host: String,
    /// Port to listen on; 0 takes any free one
    #[arg(long, default_value_t = DEFAULT_PORT)]
    port: u16,
    #[command(flatten)]
    data: DataArgs,
    /// A further host name that visitors reach this server by; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
}

/// Serves the app until Ctrl-C.
pub fn run(args: ServeArgs) -> Result<ExitCode> {
    if args.data.data.is_some() {
        args.data.folder()?;
    }
    let mut server = Server::bind(&args.host, args.port)
        .with_context(|| format!("can't listen on {} port {}", args.host, args.port))?;
    args.allow_host.iter().for_each(|name| server.allow_host(name));
    serve(server, &args.data, |_| {})
}

/// Serves the app on loopback, and opens it in the browser if there is one.
pub fn open() -> Result<ExitCode> {
    let server = match Server::bind(LOOPBACK, DEFAULT_PORT) {
        Err(cause) if cause.kind() == ErrorKind::AddrInUse => {
            eprintln!("Port {DEFAULT_PORT} is taken, so games kept there won't show at this one.");
            Server::bind(LOOPBACK, 0)
        }
        outcome => outcome,
    };
    serve(server.context("can't listen on loopback")?, &DataArgs::default(), |url| {
        if has_desktop() && open::that_detached(url).is_err() {
            eprintln!("No browser could be started; open that address yourself.");
        }
    })
}

fn serve(mut server: Server, data: &DataArgs, ready: impl FnOnce(&str)) -> Result<ExitCode> {
    // Everything else works without the library.
    let library = data.library().map_err(|error| format!("{error:#}"));
    server.set_library(
        library.inspect_err(|cause| eprintln!("warning: games won't be saved: {cause}")),
    );
    let url = server.url();
    server.run(|| {
        // A closed standard output is no reason to stop serving.
        let _ = report::print(&format!("Ludens is at {url} (Ctrl-C stops it)"));
        ready(&url);
    })?;
    Ok(ExitCode::SUCCESS)
}

/// Without a desktop, the system's opener would start a text browser in this terminal.
fn has_desktop() -> bool {
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some())
}
