//! `ludens` and `ludens serve`: the browser app and online play.

use std::env;
use std::io::{self, ErrorKind, IsTerminal};
use std::net::IpAddr;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use ludens_server::{Limits, Server, Settings};
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

use crate::cli::data::DataArgs;
use crate::cli::report;

const LOOPBACK: &str = "127.0.0.1";
/// A browser keeps saved games per port, so the default never changes.
const DEFAULT_PORT: u16 = 5837;
/// Lines of the log that may wait for their reader. Further ones are dropped, never waited for.
const LOG_BACKLOG: usize = 16_384;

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
    /// A reverse proxy on another machine, whose X-Forwarded-For is believed; may be repeated
    #[arg(long, value_name = "ADDRESS")]
    proxy: Vec<IpAddr>,
    /// Change a limit, as in games=50; may be repeated. `--limit help` lists them
    #[arg(long, value_name = "NAME=N")]
    limit: Vec<String>,
    /// What the ids of this server's online games begin with, for a proxy to route by
    #[arg(long, value_name = "LETTERS", default_value = "", hide_default_value = true)]
    game_prefix: String,
    /// What to log on standard error: off, error, warn or info. JSON unless that is a terminal
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
}

/// Serves the app until Ctrl-C.
pub fn run(args: ServeArgs) -> Result<ExitCode> {
    let ServeArgs { host, port, data, allow_host: names, proxy: proxies, limit, game_prefix, log } =
        args;
    let is_plain = game_prefix.bytes().all(|byte| byte.is_ascii_alphanumeric());
    ensure!(is_plain && game_prefix.len() <= 8, "--game-prefix takes up to 8 letters and digits");
    let mut limits = Limits::default();
    limit.iter().try_for_each(|setting| limits.set(setting)).map_err(anyhow::Error::msg)?;
    // Only a folder that was asked for is worth stopping for.
    let data = if data.data.is_some() { Some(data.folder()?) } else { data.folder().ok() };
    let _log = start_log(log);
    let settings = Settings { data, is_private: false, names, proxies, game_prefix, limits };
    let server = Server::bind(&host, port, settings)
        .with_context(|| format!("can't listen on {host} port {port}"))?;
    serve(server, |_| {})
}

/// Serves the app on loopback, and opens it in the browser if there is one.
pub fn open() -> Result<ExitCode> {
    let _log = start_log(LevelFilter::WARN);
    let bind = |port| {
        let data = DataArgs::default().folder().ok();
        Server::bind(LOOPBACK, port, Settings { data, is_private: true, ..Settings::default() })
    };
    let server = match bind(DEFAULT_PORT) {
        Err(cause) if cause.kind() == ErrorKind::AddrInUse => {
            eprintln!("Port {DEFAULT_PORT} is taken, so games kept there won't show at this one.");
            bind(0)
        }
        outcome => outcome,
    };
    serve(server.context("can't listen on loopback")?, |url| {
        if has_desktop() && open::that_detached(url).is_err() {
            eprintln!("No browser could be started; open that address yourself.");
        }
    })
}

fn serve(server: Server, ready: impl FnOnce(&str)) -> Result<ExitCode> {
    let url = server.url();
    let mut greeting = format!("Ludens is at {url} (Ctrl-C stops it)");
    if let Some(key) = server.owner_key() {
        // Anything but a terminal may be a log.
        greeting += &match io::stdout().is_terminal() {
            true => format!("\nYour own library opens with this private link: {url}#owner={key}"),
            false => "\nYour own library opens at #owner=KEY, with the key in owner.key.".into(),
        };
    }
    server.run(|| {
        // A closed standard output is no reason to stop serving.
        let _ = report::print(&greeting);
        ready(&url);
    })?;
    Ok(ExitCode::SUCCESS)
}

/// Logs from a thread of its own, until the guard is dropped.
fn start_log(level: LevelFilter) -> WorkerGuard {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(LOG_BACKLOG).finish(io::stderr());
    let log =
        tracing_subscriber::fmt().with_max_level(level).with_target(false).with_writer(writer);
    if io::stderr().is_terminal() {
        log.init()
    } else {
        log.json().flatten_event(true).init()
    }
    guard
}

/// Without a desktop, the system's opener would start a text browser in this terminal.
fn has_desktop() -> bool {
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| env::var_os(name).is_some())
}
