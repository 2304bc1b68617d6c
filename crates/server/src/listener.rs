//! Takes connections, up to a limit, and serves HTTP on each.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use crate::metrics::Counted;
use crate::{Shared, lock};

/// A connection that takes longer than this over a request's head is closed, and so is an idle one.
const HEAD_TIME: Duration = Duration::from_secs(20);
const MAX_HEAD_BYTES: usize = 64 << 10;

type Tally = Arc<Mutex<HashMap<IpAddr, u64>>>;

/// A connection's place under the limits. It goes with each request, so that a WebSocket can keep
/// it after its HTTP connection has ended.
#[derive(Clone)]
pub struct Place(#[expect(dead_code, reason = "only its drop matters")] Arc<Held>);

struct Held {
    peer: IpAddr,
    tally: Tally,
    _counted: Counted,
}

impl Drop for Held {
    fn drop(&mut self) {
        let mut tally = lock(&self.tally);
        match tally.get_mut(&self.peer) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(tally.remove(&self.peer)),
        }
    }
}

pub async fn serve(mut listener: TcpListener, routes: Router, shared: &Shared) -> ! {
    let (limits, tally) = (shared.limits, Tally::default());
    // Room for the WebSockets, and as many again for files.
    let per_address = 2 * u64::from(limits.connections) * u64::from(limits.visitors_per_address);
    loop {
        let (stream, peer) = Listener::accept(&mut listener).await;
        let ip = peer.ip().to_canonical();
        let open = *lock(&tally).entry(ip).and_modify(|count| *count += 1).or_insert(1);
        let counted = Counted::new(&shared.metrics.connections);
        let place =
            Place(Arc::new(Held { peer: ip, tally: Arc::clone(&tally), _counted: counted }));
        if shared.metrics.connections.get() > limits.server_connections.into()
            || (open > per_address && !shared.door.is_proxy(ip))
        {
            continue;
        }
        // Small replies shouldn't wait for one another. Failing only makes them slower.
        let _ = stream.set_nodelay(true);
        let routes = TowerToHyperService::new(routes.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(peer);
            request.extensions_mut().insert(place.clone());
            routes.call(request)
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME).max_buf_size(MAX_HEAD_BYTES);
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    }
}

/// Every connection is a file, and many systems allow only 1,024 until more are asked for.
pub fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
        // macOS states no maximum, and refuses more than this.
        let current = maximum.or(Some(10_240));
        if let Err(cause) = setrlimit(Resource::Nofile, Rlimit { current, maximum }) {
            tracing::warn!(%cause, "the limit on open files can't be raised");
        }
    }
}
