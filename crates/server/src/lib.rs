//! The web server: the browser app's files, and its screens over a WebSocket at `/ws`.
//!
//! This crate is internal to Ludens and makes no promise of compatibility.
//!
//! ```
//! let server = ludens_server::Server::bind("127.0.0.1", 0)?;
//! assert!(server.url().starts_with("http://127.0.0.1:"));
//! // `server.run(..)` serves until Ctrl-C.
//! # Ok::<(), std::io::Error>(())
//! ```

mod assets;
mod guard;
mod owner;
mod pool;
mod socket;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use ludens_gomoku_library::Library;
use tokio::sync::watch;

use crate::guard::Hosts;
use crate::owner::Owners;
use crate::pool::Pool;

/// How long open connections, and then searches, get to end after Ctrl-C.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);

/// What every connection shares.
#[derive(Clone)]
struct Shared {
    pool: Pool,
    owners: Owners,
    /// Turns true at shutdown, which then waits until every receiver is dropped.
    closing: watch::Sender<bool>,
}

/// A server that has its port, and doesn't answer yet.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    hosts: Hosts,
    owners: Owners,
}

impl Server {
    /// Listens on a host's port. Port 0 takes any free one.
    pub fn bind(host: &str, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((host.trim_matches(['[', ']']), port))?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let mut hosts = Hosts::new(address.ip());
        hosts.allow(host);
        Ok(Self { listener, address, hosts, owners: Owners::default() })
    }

    /// Also answers requests addressed to this host name.
    pub fn allow_host(&mut self, name: &str) {
        self.hosts.allow(name);
        self.owners.is_published = true;
    }

    /// Keeps gomoku games in this library, or tells the page why it can't.
    pub fn set_library(&mut self, library: Result<Library, String>) {
        self.owners.library = Some(library);
    }

    /// The address to open in a browser on this machine.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/")
    }

    /// Serves until Ctrl-C or SIGTERM, then closes every socket and stops every search.
    /// Calls `ready` once those signals are being heeded.
    pub fn run(self, ready: impl FnOnce()) -> io::Result<()> {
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
        let closing = watch::Sender::new(false);
        let routes = Router::new()
            .route("/healthz", get("ok\n"))
            .route("/ws", get(socket::upgrade))
            .fallback(get(assets::serve))
            .with_state(Shared { pool: Pool::new(), owners: self.owners, closing: closing.clone() })
            .layer(middleware::from_fn_with_state(Arc::new(self.hosts), guard::check))
            .into_make_service_with_connect_info::<SocketAddr>();
        let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| {
            // Small replies shouldn't wait for one another. Failing only makes them slower.
            let _ = stream.set_nodelay(true);
        });
        tokio::select! {
            outcome = axum::serve(listener, routes) => outcome?,
            () = interrupt => {}
        }
        closing.send_replace(true);
        let _ = tokio::time::timeout(SHUTDOWN_GRACE, closing.closed()).await;
        Ok(())
    }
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
