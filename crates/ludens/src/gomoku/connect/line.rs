//! A client's side of the online protocol, which comes back to its game after any break.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use ludens_app::online::protocol::{self, Code, Envelope, Fault, GameState, Reply, Request};
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Message, WebSocket};

/// How long the server may say nothing before it is asked.
const SILENCE: Duration = Duration::from_secs(10);
const RETRY_PAUSE: Duration = Duration::from_millis(500);
/// How long a server that has answered before is waited for.
const PATIENCE: Duration = Duration::from_secs(600);
/// Keeps the fastest engine under a server's usual limit on messages.
const PACE: Duration = Duration::from_millis(60);

/// A server's address, and the game that a link names.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// Begins with `http` and ends with a slash.
    pub server: String,
    pub game: Option<String>,
}

impl Link {
    pub fn parse(text: &str) -> Result<Self> {
        let (address, route) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let (scheme, rest) = address.split_once("://").unwrap_or(("http", address));
        let scheme = scheme.to_ascii_lowercase().replace("ws", "http");
        ensure!(scheme == "http" || scheme == "https", "a link begins with http:// or https://");
        let place =
            rest.trim_end_matches('/').trim_end_matches(protocol::PATH).trim_end_matches('/');
        let game = route.strip_prefix("/gomoku/online/").map(|game| game.trim_end_matches('/'));
        let game = game.filter(|game| !game.is_empty()).map(String::from);
        Ok(Self { server: format!("{scheme}://{place}/"), game })
    }

    pub fn to_game(&self, game: &str) -> String {
        format!("{}#/gomoku/online/{game}", self.server)
    }
}

pub struct Line {
    pub link: Link,
    pub token: Option<String>,
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    requests: u64,
    asked: Instant,
}

impl Line {
    pub fn open(link: Link, token: Option<String>) -> Result<Self> {
        let route = link.game.as_ref().map(|game| format!("?game={game}")).unwrap_or_default();
        let url = format!("{}{}{route}", link.server.replacen("http", "ws", 1), protocol::PATH);
        let (socket, _) = tungstenite::connect(url)?;
        match socket.get_ref() {
            MaybeTlsStream::Plain(stream) => stream.set_read_timeout(Some(SILENCE))?,
            MaybeTlsStream::Rustls(stream) => stream.sock.set_read_timeout(Some(SILENCE))?,
            _ => {}
        }
        let mut line =
            Self { link, token: token.clone(), socket, requests: 0, asked: Instant::now() };
        match line.exchange(&Request::Hello { token, view: false })? {
            Reply::Welcome { token } => line.token = token.or(line.token),
            Reply::Error(fault) => bail!(fault.message),
            _ => bail!("the server didn't say welcome"),
        }
        Ok(line)
    }

    /// Sends a request until it is answered. The outer error is a server that stays away.
    pub fn ask(&mut self, request: &Request) -> Result<Result<GameState, Fault>> {
        let (began, mut answer) = (Instant::now(), self.exchange(request));
        let mut has_warned = false;
        loop {
            let trouble = match answer {
                Ok(Reply::Game(state)) => {
                    self.link.game = Some(state.game.clone());
                    return Ok(Ok(*state));
                }
                Ok(Reply::Error(fault)) if fault.code != Code::Storage => return Ok(Err(fault)),
                Ok(Reply::Error(fault)) => anyhow::Error::msg(fault.message),
                Ok(_) => bail!("the server's answer is not a game"),
                Err(cause) => cause,
            };
            if began.elapsed() > PATIENCE {
                return Err(trouble.context("the server has stayed away"));
            }
            if !std::mem::replace(&mut has_warned, true) {
                eprintln!("warning: {trouble}; trying again");
            }
            sleep(RETRY_PAUSE);
            answer = self.reopen().and_then(|()| self.exchange(request));
        }
    }

    /// The same, for a request that has no reason to be refused.
    pub fn demand(&mut self, request: &Request) -> Result<GameState> {
        self.ask(request)?.map_err(|fault| anyhow::Error::msg(fault.message))
    }

    pub fn watch(&mut self, game: &str) -> Result<GameState> {
        self.demand(&Request::Watch { game: game.into() })
    }

    /// The game after its next change, or as it is after a silence or a break.
    pub fn wait(&mut self, game: &str) -> Result<GameState> {
        match self.read() {
            Ok(Envelope { body: Reply::Game(state), .. }) if state.game == game => Ok(*state),
            _ => self.watch(game),
        }
    }

    /// Shows the server that this client is there, while it reads nothing.
    pub fn keep_alive(&mut self) {
        // The next request notices a break.
        let _ = self.socket.send(Message::Pong(Default::default()));
    }

    fn reopen(&mut self) -> Result<()> {
        *self = Self::open(self.link.clone(), self.token.clone())?;
        match self.link.game.clone() {
            Some(game) => self.exchange(&Request::Watch { game }).map(drop),
            None => Ok(()),
        }
    }

    fn exchange(&mut self, body: &Request) -> Result<Reply> {
        sleep(PACE.saturating_sub(self.asked.elapsed()));
        (self.requests, self.asked) = (self.requests + 1, Instant::now());
        let id = Some(self.requests);
        self.socket.send(Message::text(serde_json::to_string(&Envelope { id, body })?))?;
        loop {
            let reply = self.read()?;
            if reply.id == id {
                return Ok(reply.body);
            }
        }
    }

    fn read(&mut self) -> Result<Envelope<Reply>> {
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    return serde_json::from_str(&text)
                        .context("the server's message is malformed");
                }
                Ok(Message::Close(_)) => bail!("the server closed the connection"),
                Ok(_) => {}
                Err(tungstenite::Error::Io(cause)) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(cause.into()),
            }
        }
    }
}

#[test]
fn links_are_read_as_people_paste_them() {
    for (text, server, game) in [
        (" https://club.example/#/gomoku/online/abc\n", "https://club.example/", Some("abc")),
        ("HTTP://club.example/go/#/gomoku/online", "http://club.example/go/", None),
        ("wss://club.example/online/v1", "https://club.example/", None),
        ("localhost:5837", "http://localhost:5837/", None),
    ] {
        let link = Link::parse(text).unwrap();
        assert_eq!((link.server.as_str(), link.game.as_deref()), (server, game));
    }
    assert!(Link::parse("ftp://club.example").is_err());
}
