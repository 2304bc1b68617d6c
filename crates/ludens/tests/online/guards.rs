use std::time::Duration;

use ludens_gomoku_library::Library;
use ludens_gomoku_records::Reader;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::time::{sleep, timeout};

use crate::support::{Client, Server, start_game};

const NEW: &Value = &Value::Null;

/// A page that has made these requests of a screen.
async fn page(port: u16, cookie: &str, screen: &str, requests: &[Value]) -> Client {
    let origin = format!("http://127.0.0.1:{port}");
    let headers = [("origin", origin.as_str()), ("cookie", cookie)];
    let mut page = Client::open(port, "/ws", &headers).await.unwrap();
    for request in requests {
        page.send(json!({"screen": screen, "request": request}).to_string()).await.unwrap();
    }
    page
}

fn visitor(digit: &str) -> String {
    format!("ludens-visitor={}", digit.repeat(32))
}

#[tokio::test]
async fn bad_input_gets_a_typed_error_or_a_closed_socket_and_no_game_notices() {
    let data = TempDir::new().unwrap();
    let server = Server::start(data.path(), "");
    let (game, [mut black, mut white]) = start_game(server.port).await.unwrap();
    let mut stranger = Client::player(server.port, NEW).await.unwrap();

    for text in ["", "{", "[]", "null", r#"{"type":"fly"}"#, &"[".repeat(4000)] {
        stranger.send(text).await.unwrap();
        assert_eq!(stranger.receive().await.unwrap()["code"], "malformed", "{text}");
    }
    stranger.send(vec![0xff]).await.unwrap();
    assert_eq!(stranger.receive().await.unwrap()["code"], "malformed");
    let endless = json!({"kind": "game", "ms": u64::MAX, "incrementMs": 0});
    for (request, code) in [
        (json!({"type": "resign"}), json!("no-game")),
        (json!({"type": "watch", "game": "' OR 1=1 --"}), json!("no-game")),
        (json!({"type": "create", "terms": {"size": 99}}), json!("illegal")),
        (json!({"type": "create", "terms": {"clock": endless}}), json!("illegal")),
        (json!({"type": "create", "terms": {"rule": "go"}}), json!("malformed")),
        (json!({"type": "create", "name": "n".repeat(33)}), json!("limit")),
        (json!({"type": "join", "game": game}), json!("illegal")),
        (json!({"type": "watch", "game": game, "later": true}), Value::Null),
        (json!({"type": "play", "seq": -1, "move": "h8"}), json!("malformed")),
        (json!({"type": "play", "seq": 0, "move": "h8"}), json!("not-seated")),
        (json!({"type": "accept", "seq": 0, "kind": "draw"}), json!("not-seated")),
        (json!({"type": "resign"}), json!("not-seated")),
    ] {
        assert_eq!(stranger.ask(request.clone()).await.unwrap()["code"], code, "{request}");
    }
    assert_eq!(white.play(0, "h8").await.unwrap()["code"], "not-your-turn");
    assert_eq!(black.play(3, "h8").await.unwrap()["code"], "stale");

    stranger.send(" ".repeat(4097)).await.unwrap();
    assert_eq!(stranger.receive().await, None);

    let mut flooder = Client::player(server.port, NEW).await.unwrap();
    for _ in 0..1000 {
        flooder.send(r#"{"type":"ping"}"#).await;
    }
    assert_eq!(flooder.until(|reply| reply["type"] != "pong").await.unwrap()["code"], "limit");
    assert_eq!(flooder.receive().await, None);

    for hello in [json!({"type": "lobby"}), json!({"type": "hello", "token": "secret"})] {
        let mut rude = Client::open(server.port, "/online/v1", &[]).await.unwrap();
        assert_eq!(rude.ask(hello).await.unwrap()["code"], "malformed");
        assert_eq!(rude.receive().await, None);
    }
    let foreign = [("origin", "http://other.example")];
    assert!(Client::open(server.port, "/online/v1", &foreign).await.is_none());

    assert_eq!(black.play(0, " H8").await.unwrap()["moves"], json!(["h8"]));
    assert_eq!(white.until(|state| state["seq"] == 1).await.unwrap()["turn"], "second");
    assert_eq!(server.metric(r#"refusals_total{code="stale"}"#).await, 1.0);
}

#[tokio::test]
async fn limits_count_by_visitor_and_by_address() {
    let data = TempDir::new().unwrap();
    let limits =
        "--limit connections=1 --limit visitors-per-address=2 --limit new-games-per-hour=1";
    let server = Server::start(data.path(), limits);
    let mut open = Vec::new();
    for (address, digit, answer) in [
        (1, "a", "welcome"),
        (2, "a", "error"),
        (1, "b", "welcome"),
        (1, "c", "error"),
        (3, "c", "welcome"),
    ] {
        let address = format!("192.0.2.{address}");
        let headers = [("x-forwarded-for", address.as_str())];
        let mut client = Client::open(server.port, "/online/v1", &headers).await.unwrap();
        let reply = client.ask(json!({"type": "hello", "token": digit.repeat(32)})).await.unwrap();
        assert_eq!(reply["type"], answer, "{address} {digit}");
        open.push(client);
    }
    assert_eq!(open[0].ask(json!({"type": "create"})).await.unwrap()["type"], "game");
    assert_eq!(open[0].ask(json!({"type": "create"})).await.unwrap()["code"], "limit");
}

#[tokio::test]
async fn a_second_server_on_a_folder_referees_nothing() {
    let data = TempDir::new().unwrap();
    let (_first, second) = (Server::start(data.path(), ""), Server::start(data.path(), ""));
    let mut client = Client::open(second.port, "/online/v1", &[]).await.unwrap();
    let reply = client.ask(json!({"type": "hello"})).await.unwrap();
    assert!(reply["message"].as_str().unwrap().contains("another Ludens server"), "{reply}");
}

/// A proxy that adds no headers passes on exactly what a browser on this machine would send.
#[tokio::test]
async fn only_the_key_opens_the_owners_library() {
    let data = TempDir::new().unwrap();
    let library = Library::open(&data.path().join(Library::FILE_NAME)).unwrap();
    let games = Reader::new().read(b"(;B[hh])").unwrap();
    library.shelf(Library::LOCAL_OWNER).add(&games).unwrap();
    let server = Server::start(data.path(), "");
    let key = std::fs::read_to_string(data.path().join("owner.key")).unwrap();
    let filter = json!({"player": "", "since": "", "until": ""});
    let search = [json!({"type": "search", "filter": filter, "page": 0})];
    for (key, total) in [("", 0), (&"0".repeat(32), 0), (key.trim(), 1)] {
        let cookie = format!("{}; ludens-owner={key}", visitor("a"));
        let mut page = page(server.port, &cookie, "gomoku/library", &search).await;
        assert_eq!(page.receive().await.unwrap()["reply"]["total"], total);
    }
}

#[tokio::test]
async fn a_visitors_further_searches_wait_and_nobody_elses_do() {
    let data = TempDir::new().unwrap();
    let server = Server::start(data.path(), "--limit jobs=1");
    let requests =
        [json!({"type": "paste", "text": "h8i9f6"}), json!({"type": "engine", "lines": 1})];
    let analyse =
        async |digit| page(server.port, &visitor(digit), "gomoku/analysis", &requests).await;
    let is_line = |message: &Value| message["reply"]["type"] == "lines";
    let mut first = analyse("a").await;
    first.until(is_line).await.unwrap();
    let mut second = analyse("a").await;
    second.receive().await.unwrap();
    let mut other = analyse("b").await;
    other.until(is_line).await.unwrap();
    assert_eq!(server.metric("jobs_running").await, 2.0);
    drop(first);
    second.until(is_line).await.unwrap();
}

#[tokio::test]
async fn a_full_server_refuses_a_connection_until_one_closes() {
    let data = TempDir::new().unwrap();
    let server = Server::start(data.path(), "--limit server-connections=2");
    let (_, [mut black, white]) = start_game(server.port).await.unwrap();
    assert!(Client::player(server.port, NEW).await.is_none());
    assert_eq!(black.play(0, "h8").await.unwrap()["seq"], 1);
    drop(white);
    let admitted = async {
        while Client::player(server.port, NEW).await.is_none() {
            sleep(Duration::from_millis(20)).await;
        }
    };
    timeout(Duration::from_secs(60), admitted).await.unwrap();
}
