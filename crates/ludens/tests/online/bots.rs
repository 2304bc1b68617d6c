use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Client, LUDENS, Server};

const PISKVORK: &str = env!("CARGO_BIN_EXE_pbrain-ludens");

fn connect(link: &str, engine: &str, flags: &str) -> Child {
    let mut command = Command::new(LUDENS);
    command.args(["gomoku", "connect", link, "--engine", engine, "--json", "--seed", "1"]);
    command.args(flags.split_whitespace()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn results(bot: Child) -> Vec<Value> {
    let output = bot.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

fn link(server: &Server, game: &Value) -> String {
    format!("http://127.0.0.1:{}/#/gomoku/online/{}", server.port, game.as_str().unwrap_or(""))
}

#[tokio::test]
async fn two_engines_play_an_opening_rule_and_a_rematch() {
    let data = TempDir::new().unwrap();
    let server = Server::start(data.path(), "");
    let flags = "--games 2 --nodes 300 --opening soosyrv-8 --size 11 --clock 10min+2s";
    let host = connect(&link(&server, &Value::Null), PISKVORK, flags);
    let mut visitor = Client::player(server.port, &Value::Null).await.unwrap();
    let challenge = loop {
        tokio::time::sleep(std::time::Duration::from_millis(300)).await;
        if let Some(open) = visitor.ask(json!({"type": "lobby"})).await.unwrap()["open"].get(0) {
            break open.clone();
        }
    };
    assert_eq!(
        challenge["terms"]["clock"],
        json!({"kind": "game", "ms": 600_000, "incrementMs": 2000})
    );
    let guest = connect(&link(&server, &challenge["game"]), "ludens,level=1", flags);
    let (host, guest) = (results(host), results(guest));
    assert_eq!((host.len(), guest.len()), (2, 2));
    for (host, guest) in host.iter().zip(&guest) {
        assert_eq!(host["moves"], guest["moves"]);
        assert_ne!(host["color"], guest["color"]);
        assert_eq!(guest["opponent"], "pbrain-ludens (engine)");
    }
}

#[tokio::test]
async fn an_engine_plays_on_after_the_server_was_killed() {
    let data = TempDir::new().unwrap();
    let server = Server::start(data.path(), "");
    let mut person = Client::player(server.port, &Value::Null).await.unwrap();
    let game = &person.ask(json!({"type": "create", "seat": "first"})).await.unwrap()["game"];

    let missing = connect(&link(&server, game), "no-such-engine", "").wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&missing.stderr).contains("can't start no-such-engine"));
    assert_eq!(person.watch(game).await.unwrap()["second"], Value::Null);

    let bot = connect(&link(&server, game), &format!("'{PISKVORK}'"), "--nodes 300");
    person.until(|state| state["turn"] == "first").await.unwrap();
    person.play(0, "a1").await.unwrap();
    let port = server.port;
    drop(server);
    let _server = Server::start(data.path(), &format!("--port {port}"));
    let mut person = Client::player(port, &person.token).await.unwrap();
    if person.watch(game).await.unwrap()["seq"] == 1 {
        person.until(|state| state["seq"] == 2).await.unwrap();
    }
    person.play(2, "o15").await.unwrap();
    person.until(|state| state["seq"] == 4).await.unwrap();
    person.ask(json!({"type": "resign"})).await.unwrap();
    assert_eq!(results(bot)[0]["result"], "win");
}
