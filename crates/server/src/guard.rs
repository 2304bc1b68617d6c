//! Keeps other web sites from using the server through a visitor's browser.
//!
//! A foreign page that calls us shows its own `Origin`. One that points its own name at our
//! address (DNS rebinding) shows that name as `Host`. Both are refused.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{
    CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

/// The hosts that requests may be addressed to.
pub struct Hosts {
    bound: IpAddr,
    names: Vec<String>,
}

impl Hosts {
    pub fn new(bound: IpAddr) -> Self {
        Self { bound, names: vec!["localhost".into()] }
    }

    pub fn allow(&mut self, name: &str) {
        self.names.push(name.into());
    }

    /// Any port will do, since a tunnel or a container may change it.
    fn accepts(&self, authority: &str) -> bool {
        let Ok(authority) = authority.parse::<Authority>() else { return false };
        let host = authority.host();
        let is_ours =
            |ip: IpAddr| ip.is_loopback() || ip == self.bound || self.bound.is_unspecified();
        self.names.iter().any(|name| name.eq_ignore_ascii_case(host))
            || host.trim_matches(['[', ']']).parse().is_ok_and(is_ours)
    }

    fn refusal(&self, headers: &HeaderMap) -> Option<&'static str> {
        let host = headers.get(HOST).and_then(|host| host.to_str().ok());
        let Some(host) = host.filter(|host| self.accepts(host)) else {
            return Some("This Host is not served here; `ludens serve --allow-host` adds one.\n");
        };
        // Programs other than browsers send no Origin.
        let origin = headers.get(ORIGIN)?.to_str().unwrap_or_default();
        let site = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
        let is_same = site.is_some_and(|site| site.eq_ignore_ascii_case(host));
        (!is_same).then_some("Requests from a foreign Origin are refused.\n")
    }
}

pub async fn check(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let response = match hosts.refusal(request.headers()) {
        Some(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
        None => next.run(request).await,
    };
    let protections = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "no-referrer"),
    ];
    (protections, response).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(bound: &str, host: &str, origin: Option<&str>) -> bool {
        let mut hosts = Hosts::new(bound.parse().unwrap());
        hosts.allow("club.example");
        let mut headers = HeaderMap::new();
        headers.insert(HOST, host.parse().unwrap());
        headers.extend(origin.map(|origin| (ORIGIN, origin.parse().unwrap())));
        hosts.refusal(&headers).is_none()
    }

    #[test]
    fn only_our_own_hosts_pass() {
        for host in ["127.0.0.1:80", "LOCALHOST:9", "localhost", "[::1]:80", "Club.example"] {
            assert!(passes("127.0.0.1", host, None), "{host}");
        }
        for host in ["other.example", "localhost.other.example", "192.0.2.1:80", "", "a b"] {
            assert!(!passes("127.0.0.1", host, None), "{host}");
        }
    }

    #[test]
    fn a_server_on_every_interface_takes_any_address_but_no_foreign_name() {
        assert!(passes("0.0.0.0", "192.0.2.1:80", Some("http://192.0.2.1:80")));
        assert!(!passes("0.0.0.0", "other.example", Some("http://other.example")));
    }

    #[test]
    fn the_origin_must_be_the_host() {
        assert!(passes("127.0.0.1", "localhost:80", Some("http://localhost:80")));
        assert!(passes("127.0.0.1", "club.example", Some("https://club.example")));
        for origin in ["null", "http://localhost:81", "http://other.example", "localhost:80", ""] {
            assert!(!passes("127.0.0.1", "localhost:80", Some(origin)), "{origin}");
        }
    }
}
