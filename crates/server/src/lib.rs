//! The web server: the browser app's files, its screens at `/ws`, and online play.
//!
//! This crate is internal to Ludens and makes no promise of compatibility. The online protocol and
//! the files in the data folder do.
//!
//! ```
//! let server = ludens_server::Server::bind("127.0.0.1", 0, Default::default())?;
//! assert!(server.url().starts_with("http://127.0.0.1:"));
//! // `server.run(..)` serves until Ctrl-C.
//! # Ok::<(), std::io::Error>(())
//! ```

mod assets;
mod backup;
mod guard;
mod identity;
mod limits;
mod listener;
mod metrics;
mod online;
mod pool;
mod quota;
mod socket;
mod wire;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
use ludens_app::online::protocol;
use ludens_gomoku_library::Library;
use tokio::sync::watch;

pub use crate::backup::backup;
use crate::guard::Hosts;
use crate::identity::{Door, Token};
pub use crate::limits::Limits;
pub use crate::listener::allow_many_files;
use crate::metrics::Metrics;
use crate::online::{Players, Referee};
use crate::pool::Pool;
use crate::quota::Quotas;

/// How long open connections, and then searches, get to end after Ctrl-C.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);
const MAX_BODY_BYTES: usize = 1024;

/// How a server is run.
#[derive(Default)]
pub struct Settings {
    /// The data folder, which must exist. Without one there is no library and no online play.
    pub data: Option<PathBuf>,
    /// Whether a browser that comes straight to a port on loopback is the owner's without the key.
    /// A reverse proxy can pass on a request that looks the same, so a server that may be put
    /// behind one must leave this off.
    pub is_private: bool,
    /// Further host names that visitors reach the server by.
    pub names: Vec<String>,
    /// Reverse proxies on other machines.
    pub proxies: Vec<IpAddr>,
    /// What the ids of new online games begin with.
    pub game_prefix: String,
    /// What visitors may use.
    pub limits: Limits,
}

/// What every connection shares.
#[derive(Clone)]
struct Shared {
    door: Arc<Door>,
    limits: Limits,
    quotas: Arc<Quotas>,
    metrics: Arc<Metrics>,
    pool: Pool,
    players: Players,
    /// Every visitor's games, or why there are none.
    library: Result<Library, Arc<str>>,
    /// The way to the referee of online games, or why there is none.
    hall: Result<mpsc::Sender<online::Command>, Arc<str>>,
    /// Turns true at shutdown, which then waits until every receiver is dropped.
    closing: watch::Sender<bool>,
}

/// A server that has its port and its games, and doesn't answer yet.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    hosts: Hosts,
    shared: Shared,
    referee: Option<Referee>,
}

impl Server {
    /// Listens on a host's port. Port 0 takes any free one. What can't be opened in the data folder
    /// is logged, and everything else works without it.
    pub fn bind(host: &str, port: u16, settings: Settings) -> io::Result<Self> {
        let Settings { data, is_private, names, proxies, game_prefix, limits } = settings;
        let listener = TcpListener::bind((host.trim_matches(['[', ']']), port))?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let mut hosts = Hosts::new(address.ip());
        names.iter().map(String::as_str).chain([host]).for_each(|name| hosts.allow(name));

        let (players, metrics) = (Players::default(), Arc::new(Metrics::new()));
        let referee = open(&data, "online play", |folder| {
            Referee::start(folder, game_prefix, limits, players.clone(), Arc::clone(&metrics))
        });
        let is_private = is_private && address.ip().is_loopback();
        let owner_key = open(&data, "the owner's link", |folder| Token::of_owner(folder)).ok();
        let door = Door { owner_key, private_port: is_private.then_some(address.port()), proxies };
        let shared = Shared {
            door: Arc::new(door),
            limits,
            quotas: Arc::new(Quotas::new(limits)),
            pool: Pool::new(players.clone(), Arc::clone(&metrics)),
            hall: referee.as_ref().map(|referee| referee.commands.clone()).map_err(Arc::clone),
            library: open(&data, "the library", |folder| {
                let path = folder.join(Library::FILE_NAME);
                Library::open(&path).map_err(|cause| format!("{}: {cause}", Library::FILE_NAME))
            }),
            closing: watch::Sender::new(false),
            metrics,
            players,
        };
        Ok(Self { listener, address, hosts, shared, referee: referee.ok() })
    }

    /// The address to open in a browser on this machine.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/")
    }

    /// The secret that makes a browser the owner's, on a server that isn't private.
    pub fn owner_key(&self) -> Option<&str> {
        let door = &self.shared.door;
        door.owner_key.as_ref().filter(|_| door.private_port.is_none()).map(Token::reveal)
    }

    /// Serves until Ctrl-C or SIGTERM, then saves the clocks, closes every socket and stops every
    /// search. Calls `ready` once those signals are being heeded.
    pub fn run(self, ready: impl FnOnce()) -> io::Result<()> {
        allow_many_files();
        let runtime = tokio::runtime::Runtime::new()?;
        let outcome = runtime.block_on(async {
            let interrupt = interrupt()?;
            ready();
            self.serve(interrupt).await
        });
        runtime.shutdown_timeout(SHUTDOWN_GRACE);
        outcome
    }

    async fn serve(self, interrupt: impl Future<Output = ()>) -> io::Result<()> {
        let routes = Router::new()
            .route("/healthz", get("ok\n"))
            .route("/metrics", get(metrics::serve))
            .route("/visit", post(identity::visit))
            .route("/qr.svg", get(online::qr::serve))
            .route("/ws", get(socket::upgrade))
            .route(&format!("/{}", protocol::PATH), get(online::socket::upgrade))
            .fallback(get(assets::serve))
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .layer(middleware::from_fn_with_state(Arc::new(self.hosts), guard::check))
            .with_state(self.shared.clone());
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        tracing::info!(address = %self.address, games = self.shared.metrics.games.get(), "serving");
        tokio::select! {
            _ = listener::serve(listener, routes, &self.shared) => {}
            () = interrupt => {}
        }
        self.shared.closing.send_replace(true);
        drop(self.referee);
        let _ = tokio::time::timeout(SHUTDOWN_GRACE, self.shared.closing.closed()).await;
        tracing::info!("stopped");
        Ok(())
    }
}

/// Opens something in the data folder, or logs and says why it is missing.
fn open<T, E: ToString>(
    data: &Option<PathBuf>,
    what: &str,
    open: impl FnOnce(&PathBuf) -> Result<T, E>,
) -> Result<T, Arc<str>> {
    let folder = data.as_ref().ok_or_else(|| "there is no data folder".to_owned());
    folder.and_then(|folder| open(folder).map_err(|cause| cause.to_string())).map_err(|cause| {
        tracing::warn!("{what} is off: {cause}");
        format!("{what} is off: {cause}").into()
    })
}

/// Nothing here is left half changed by a panic, so a poisoned lock is as good as any.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn interrupt() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn interrupt() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
