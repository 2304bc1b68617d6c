use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Client, Server, start_game};

const NEW: &Value = &Value::Null;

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
