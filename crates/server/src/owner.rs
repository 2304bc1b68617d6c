//! Whose games a connection sees.

use std::net::IpAddr;

use axum::http::HeaderMap;
use axum::http::header::{FORWARDED, HOST, VIA};
use axum::http::uri::Authority;
use ludens_app::Storage;
use ludens_gomoku_library::Library;

/// The library, and who gets which of its shelves.
#[derive(Clone, Default)]
pub struct Owners {
    /// The library, or why it could not be opened.
    pub library: Option<Result<Library, String>>,
    /// Whether the server has further host names. A proxy may then make any visitor look local.
    pub is_published: bool,
}

impl Owners {
    pub fn storage(&self, peer: IpAddr, headers: &HeaderMap) -> Storage {
        match (&self.library, self.owner(peer, headers)) {
            (Some(Ok(library)), Some(owner)) => Storage::new(library.shelf(owner)),
            (Some(Err(cause)), Some(_)) => Storage::unavailable(cause),
            _ => Storage::default(),
        }
    }

    /// The person at this machine owns the local shelf. Other visitors have none.
    fn owner(&self, peer: IpAddr, headers: &HeaderMap) -> Option<&'static str> {
        let is_loopback = |ip: IpAddr| ip.to_canonical().is_loopback();
        let authority: Authority = headers.get(HOST)?.to_str().ok()?.parse().ok()?;
        let host = authority.host().trim_matches(['[', ']']);
        let is_local =
            host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(is_loopback);
        let relays = [FORWARDED.as_str(), VIA.as_str(), "x-forwarded-for", "x-real-ip"];
        let is_relayed = self.is_published || relays.iter().any(|name| headers.contains_key(*name));
        (is_loopback(peer) && is_local && !is_relayed).then_some(Library::LOCAL_OWNER)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_owns_the_local_shelf() {
        let owns = |is_published, peer: &str, lines: &[(&'static str, &str)]| {
            let headers =
                lines.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
            let owners = Owners { is_published, library: None };
            owners.owner(peer.parse().unwrap(), &headers.collect()).is_some()
        };
        let local = ("host", "localhost:5837");
        assert!(owns(false, "127.0.0.1", &[local]));
        assert!(owns(false, "::ffff:127.0.0.1", &[("host", "[::1]:5837")]));
        assert!(!owns(false, "192.0.2.7", &[local]));
        assert!(!owns(false, "127.0.0.1", &[("host", "192.0.2.1:5837")]));
        assert!(!owns(false, "127.0.0.1", &[local, ("x-forwarded-for", "192.0.2.7")]));
        assert!(!owns(true, "127.0.0.1", &[local]));
    }
}
