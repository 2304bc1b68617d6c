//! A real server on loopback, and clients that speak bare JSON, as a stranger's program would.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

pub const LUDENS: &str = env!("CARGO_BIN_EXE_ludens");
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Dropping it is `kill -9`.
pub struct Server {
    pub child: Child,
    pub port: u16,
}

impl Server {
    pub fn start(data: &Path, flags: &str) -> Self {
        Self::start_as(Command::new(LUDENS), data, flags)
    }

    pub fn start_as(mut command: Command, data: &Path, flags: &str) -> Self {
        command.args(["serve", "--data"]).arg(data).args(flags.split_whitespace());
        for (flag, usual) in [("--port", "0"), ("--log", "off")] {
            if !flags.contains(flag) {
                command.args([flag, usual]);
            }
        }
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { child, port: line.split([':', '/']).nth(4).unwrap().parse().unwrap() }
    }

    pub async fn metric(&self, name: &str) -> f64 {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).await.unwrap();
        stream.write_all(b"GET /metrics HTTP/1.0\r\nHost: localhost\r\n\r\n").await.unwrap();
        let mut text = String::new();
        stream.read_to_string(&mut text).await.unwrap();
        let value = text.lines().find_map(|line| line.strip_prefix(&format!("ludens_{name} ")));
        value.unwrap().parse().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Its methods give `None` once the connection has gone.
pub struct Client {
    pub socket: WebSocketStream<TcpStream>,
    pub token: Value,
    requests: u64,
}

impl Client {
    pub async fn open(port: u16, path: &str, headers: &[(&'static str, &str)]) -> Option<Self> {
        let stream = TcpStream::connect(("127.0.0.1", port)).await.ok()?;
        stream.set_nodelay(true).ok()?;
        let mut request = format!("ws://127.0.0.1:{port}{path}").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (socket, _) = client_async_with_config(request, stream, Some(config)).await.ok()?;
        Some(Self { socket, token: Value::Null, requests: 0 })
    }

    /// A player of online games. A null token asks for a new one.
    pub async fn player(port: u16, token: &Value) -> Option<Self> {
        let mut client = Self::open(port, "/online/v1", &[]).await?;
        let welcome = client.ask(json!({"type": "hello", "token": token})).await?;
        assert_eq!(welcome["type"], "welcome", "{welcome}");
        client.token = if token.is_null() { &welcome["token"] } else { token }.clone();
        Some(client)
    }

    pub async fn send(&mut self, message: impl Into<Message>) -> Option<()> {
        self.socket.send(message.into()).await.ok()
    }

    pub async fn receive(&mut self) -> Option<Value> {
        loop {
            let message = tokio::time::timeout(PATIENCE, self.socket.next()).await.unwrap();
            if let Message::Text(text) = message?.ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }

    pub async fn until(&mut self, is_it: impl Fn(&Value) -> bool) -> Option<Value> {
        loop {
            if let Some(message) = Some(self.receive().await?).filter(&is_it) {
                return Some(message);
            }
        }
    }

    pub async fn ask(&mut self, mut request: Value) -> Option<Value> {
        self.requests += 1;
        request["id"] = self.requests.into();
        self.send(request.to_string()).await?;
        self.until(|reply| reply["id"] == request["id"]).await
    }

    pub async fn play(&mut self, seq: usize, at: &str) -> Option<Value> {
        self.ask(json!({"type": "play", "seq": seq, "move": at})).await
    }

    pub async fn watch(&mut self, game: &Value) -> Option<Value> {
        self.ask(json!({"type": "watch", "game": game})).await
    }
}

/// A game of renju with an hour on each clock: its id, and its players, black first.
pub async fn start_game(port: u16) -> Option<(Value, [Client; 2])> {
    let mut black = Client::player(port, &Value::Null).await?;
    let mut white = Client::player(port, &Value::Null).await?;
    let terms = json!({"clock": {"kind": "game", "ms": 3_600_000, "incrementMs": 0}});
    let created = black.ask(json!({"type": "create", "seat": "first", "terms": terms})).await?;
    let joined = white.ask(json!({"type": "join", "game": created["game"]})).await?;
    assert_eq!(joined["you"], "second", "{created} {joined}");
    Some((created["game"].clone(), [black, white]))
}

/// 224 moves that nobody wins by: no colour ever has more than two in a row.
pub fn long_game() -> Vec<String> {
    let points = |color| {
        let all = (0..15u8).flat_map(|row| (0..15u8).map(move |column| (column, row)));
        let own = all.filter(move |(column, row)| (column / 2 + row) % 2 == color);
        own.map(|(column, row)| format!("{}{}", char::from(b'a' + column), row + 1))
    };
    points(0).zip(points(1)).flat_map(<[_; 2]>::from).collect()
}
