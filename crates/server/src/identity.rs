//! Who a request comes from. There are no accounts: a visitor is whoever holds a token.

use std::convert::Infallible;
use std::io::{self, ErrorKind, Write};
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::path::Path;
use std::str::FromStr;

use axum::extract::{FromRequestParts, State};
use axum::http::header::{COOKIE, HOST, ORIGIN, SET_COOKIE};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{AppendHeaders, IntoResponse, Response};
use cookie::Cookie;
use ludens_app::online::PlayerId;
use sha2::{Digest, Sha256};

use crate::Shared;

pub const KEY_FILE: &str = "owner.key";
const VISITOR_COOKIE: &str = "ludens-visitor";
const OWNER_COOKIE: &str = "ludens-owner";
/// The longest that browsers keep one. Every visit starts it again.
const COOKIE_SECONDS: u32 = 400 * 24 * 3600;
const RELAY_HEADERS: [&str; 6] =
    ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes
}

/// A secret of 128 bits. It has no `Debug` or `Display`, so that it can't slip into a log.
#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn new() -> Self {
        Self(hex::encode(random::<16>()))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    /// What the server stores and compares in the token's place.
    pub fn player(&self) -> PlayerId {
        PlayerId(hex::encode(&Sha256::digest(&self.0)[..16]))
    }

    /// The owner's key of a data folder, which is made at first use.
    pub fn of_owner(folder: &Path) -> io::Result<Self> {
        let path = folder.join(KEY_FILE);
        if !path.exists() {
            // Only this user can read a temporary file, and it appears whole or not at all.
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            writeln!(file, "{}", Self::new().0)?;
            file.as_file().sync_all()?;
            match file.persist_noclobber(&path) {
                Err(failed) if failed.error.kind() != ErrorKind::AlreadyExists => Err(failed)?,
                _ => {}
            }
        }
        std::fs::read_to_string(path)?.parse().map_err(io::Error::other)
    }
}

impl FromStr for Token {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut bytes = [0; 16];
        hex::decode_to_slice(text.trim(), &mut bytes)
            .or(Err("a token is 32 hexadecimal digits"))?;
        Ok(Self(hex::encode(bytes)))
    }
}

/// What decides who a visitor is.
#[derive(Clone)]
pub struct Door {
    pub owner_key: Option<Token>,
    /// The port of a private server.
    pub private_port: Option<u16>,
    /// The machines beside this one whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpAddr>,
}

pub struct Visitor {
    /// From the browser's cookie.
    pub token: Option<Token>,
    /// What limits count by: an IPv4 address, or an IPv6 network.
    pub address: IpAddr,
    pub is_owner: bool,
}

impl Door {
    fn visitor(&self, peer: IpAddr, headers: &HeaderMap) -> Visitor {
        let has_key = cookie(headers, OWNER_COOKIE).is_some_and(|key| self.is_owner_key(&key));
        Visitor {
            token: cookie(headers, VISITOR_COOKIE),
            address: self.address(peer.to_canonical(), headers),
            is_owner: has_key || self.is_own_browser(headers),
        }
    }

    pub fn is_proxy(&self, peer: IpAddr) -> bool {
        peer.is_loopback() || self.proxies.contains(&peer)
    }

    fn is_owner_key(&self, key: &Token) -> bool {
        // Comparing hashes takes a time that says nothing about the key.
        self.owner_key.as_ref().is_some_and(|own| own.player() == key.player())
    }

    /// Whether a browser has come straight to a private server. The guard has matched `Origin`
    /// with `Host`. This keeps out the browsers behind a proxy, but a program can claim any header.
    fn is_own_browser(&self, headers: &HeaderMap) -> bool {
        let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        host.is_some_and(|host| Some(host.port_u16().unwrap_or(80)) == self.private_port)
            && headers.contains_key(ORIGIN)
            && !RELAY_HEADERS.iter().any(|name| headers.contains_key(*name))
    }

    fn address(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        // Only the last entry is the proxy's own word.
        let forwarded = || {
            let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
            list.rsplit(',').next()?.trim().parse().ok()
        };
        match self.is_proxy(peer).then(forwarded).flatten().unwrap_or(peer).to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        }
    }
}

impl FromRequestParts<Shared> for Visitor {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, shared: &Shared) -> Result<Self, Infallible> {
        let peer: &SocketAddr = parts.extensions.get().expect("the listener adds it");
        Ok(shared.door.visitor(peer.ip(), &parts.headers))
    }
}

fn cookie(headers: &HeaderMap, name: &str) -> Option<Token> {
    // Other programs on this host may have set cookies that aren't ASCII.
    let lines = headers.get_all(COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
    cookies.find(|cookie| cookie.name() == name)?.value().parse().ok()
}

fn set_cookie(headers: &HeaderMap, name: &str, token: &Token) -> (axum::http::HeaderName, String) {
    let is_tls = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    let (value, secure) = (token.reveal(), if is_tls { "; Secure" } else { "" });
    let traits = format!("Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}");
    (SET_COOKIE, format!("{name}={value}; {traits}"))
}

/// `POST /visit`, which a page makes as it loads: gives the browser its token, or renews it. A
/// body is the owner's key, from the owner's link.
pub async fn visit(State(shared): State<Shared>, headers: HeaderMap, key: String) -> Response {
    let token = cookie(&headers, VISITOR_COOKIE).unwrap_or_else(Token::new);
    let offered = key.parse().ok().filter(|key| shared.door.is_owner_key(key));
    let status =
        if key.is_empty() || offered.is_some() { StatusCode::OK } else { StatusCode::FORBIDDEN };
    let key = offered.or_else(|| cookie(&headers, OWNER_COOKIE));
    let cookies = [(VISITOR_COOKIE, Some(token)), (OWNER_COOKIE, key)];
    let set = cookies.map(|(name, token)| Some(set_cookie(&headers, name, &token?)));
    (status, AppendHeaders(set.into_iter().flatten())).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: &str = "000102030405060708090a0b0c0d0e0f";
    const BROWSER: [(&str, &str); 2] =
        [("host", "localhost:5837"), ("origin", "http://localhost:5837")];

    fn visitor(private_port: Option<u16>, peer: &str, lines: &[(&str, &str)]) -> Visitor {
        let door = Door { owner_key: KEY.parse().ok(), private_port, proxies: Vec::new() };
        let headers =
            lines.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        door.visitor(peer.parse().unwrap(), &headers.collect())
    }

    #[test]
    fn loopback_alone_makes_nobody_the_owner() {
        let owns = |port, lines: &[_]| visitor(port, "127.0.0.1", lines).is_owner;
        assert!(owns(Some(5837), &BROWSER));
        assert!(!owns(None, &BROWSER));
        assert!(!owns(Some(5838), &BROWSER));
        assert!(!owns(Some(5837), &BROWSER[..1]));
        assert!(!owns(Some(5837), &[BROWSER[0], BROWSER[1], ("x-forwarded-for", "127.0.0.1")]));
        let (right, wrong) =
            (format!("a=b; ludens-owner={KEY}"), format!("ludens-owner={:032}", 0));
        assert!(visitor(None, "192.0.2.1", &[("cookie", &right)]).is_owner);
        assert!(!visitor(None, "127.0.0.1", &[("cookie", &wrong)]).is_owner);
    }

    #[test]
    fn only_a_proxy_may_name_the_address() {
        let address =
            |peer, list| visitor(None, peer, &[("x-forwarded-for", list)]).address.to_string();
        assert_eq!(address("::ffff:127.0.0.1", "192.0.2.9, 192.0.2.1"), "192.0.2.1");
        assert_eq!(address("192.0.2.2", "192.0.2.1"), "192.0.2.2");
        assert_eq!(address("::1", "2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::");
    }
}
