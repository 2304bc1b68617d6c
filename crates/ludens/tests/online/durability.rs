use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use futures_util::future::join_all;
use ludens_gomoku_library::Library;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::time::sleep;

use crate::support::{Client, LUDENS, Server, long_game, start_game};

const UNLIMITED: &str = "--limit messages-per-second=100000 --limit visitors-per-address=1000";

/// What the clients of one game know.
#[derive(Default)]
struct Table {
    game: Value,
    tokens: [Value; 2],
    acknowledged: usize,
    /// Over all of its games.
    total: usize,
    /// Moves that were on disk though the kill took their acknowledgement.
    unheard: usize,
}

impl Table {
    /// Returns to the game and checks it, or starts the next.
    async fn resume(&mut self, port: u16, script: &[String]) -> Option<[Client; 2]> {
        if !self.game.is_null() {
            let black = Client::player(port, &self.tokens[0]).await?;
            let mut players = [black, Client::player(port, &self.tokens[1]).await?];
            assert_eq!(players[0].watch(&self.game).await?["you"], "first");
            let state = players[1].watch(&self.game).await?;
            let made = state["moves"].as_array().unwrap().len();
            assert!((self.acknowledged..=self.acknowledged + 1).contains(&made), "{state}");
            assert_eq!((&state["moves"], &state["seq"]), (&json!(script[..made]), &json!(made)));
            self.unheard += made - self.acknowledged;
            self.acknowledged = made;
            if let Some(last) = made.checked_sub(1) {
                let again = players[last % 2].play(last, &script[last]).await?;
                assert_eq!(again["moves"], state["moves"]);
            }
            if made < script.len() {
                return Some(players);
            }
        }
        let (game, players) = start_game(port).await?;
        self.tokens = players.each_ref().map(|player| player.token.clone());
        (self.game, self.acknowledged) = (game, 0);
        Some(players)
    }

    async fn play_until_killed(
        &mut self,
        mut players: [Client; 2],
        port: u16,
        script: &[String],
        progress: Sender<()>,
    ) -> Option<()> {
        loop {
            for seq in self.acknowledged..script.len() {
                let answer = players[seq % 2].play(seq, &script[seq]).await?;
                assert_eq!(answer["seq"], seq + 1, "{answer}");
                (self.acknowledged, self.total) = (seq + 1, self.total + 1);
                let _ = progress.send(());
            }
            players = self.resume(port, script).await?;
        }
    }
}

#[tokio::test]
async fn a_hundred_kills_lose_no_acknowledged_move_and_double_none() {
    let (data, script) = (TempDir::new().unwrap(), &long_game());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
    let mut tables: [Table; 12] = Default::default();
    // The last round only checks the hundredth kill.
    for _ in 0..=100 {
        let server = Server::start(data.path(), UNLIMITED);
        let port = server.port;
        let seated = join_all(tables.iter_mut().map(|table| table.resume(port, script))).await;
        let (progress, heard) = channel();
        let games = tables.iter_mut().zip(seated);
        let games = games.map(|(table, players)| {
            table.play_until_killed(players.unwrap(), port, script, progress.clone())
        });
        // Counting moves keeps the load on a slow machine. The pause ends anywhere in a commit.
        let moves = random.random_range(1..60);
        let pause = Duration::from_micros(random.random_range(0..5000));
        let killer = std::thread::spawn(move || {
            heard.iter().nth(moves);
            std::thread::sleep(pause);
            drop(server);
        });
        join_all(games).await;
        killer.join().unwrap();
    }
    let sum = |count: fn(&Table) -> usize| tables.iter().map(count).sum::<usize>();
    let (total, unheard) = (sum(|table| table.total), sum(|table| table.unheard));
    println!("{total} moves acknowledged, and {unheard} more saved just before a kill");
}

#[tokio::test]
async fn downtime_is_charged_to_no_clock() {
    let data = TempDir::new().unwrap();
    let server = Server::start(data.path(), "");
    let (game, [mut black, _white]) = start_game(server.port).await.unwrap();
    let left = |state: Option<Value>| state.unwrap()["second"]["clockMs"].as_u64().unwrap();
    let began = std::time::Instant::now();
    let before = left(black.play(0, "h8").await);
    drop(server);
    let downtime = Duration::from_secs(2);
    sleep(downtime).await;
    let server = Server::start(data.path(), "");
    let after = left(Client::player(server.port, &black.token).await.unwrap().watch(&game).await);
    assert!(Duration::from_millis(before.saturating_sub(after)) <= began.elapsed() - downtime);
}

#[cfg(unix)]
#[tokio::test]
async fn a_full_disk_gives_an_error_and_no_acknowledgement() {
    let (data, script) = (TempDir::new().unwrap(), long_game());
    // No file may grow past a few hundred kB, and a write that would is told so.
    let mut cramped = Command::new("sh");
    cramped.args(["-c", r#"trap "" XFSZ; ulimit -f 512; exec "$0" "$@""#, LUDENS]);
    let server = Server::start_as(cramped, data.path(), UNLIMITED);
    let (game, mut players) = start_game(server.port).await.unwrap();
    let mut made = 0;
    let refusal = loop {
        match players[made % 2].play(made, &script[made]).await.unwrap() {
            answer if answer["type"] == "game" => made += 1,
            refusal => break refusal,
        }
    };
    assert_eq!(refusal["code"], "storage");
    assert_eq!(players[0].watch(&game).await.unwrap()["seq"], made);
    assert!(server.metric("commit_failures_total").await >= 1.0);
    drop(server);

    let server = Server::start(data.path(), "");
    let mut player = Client::player(server.port, &players[made % 2].token).await.unwrap();
    assert_eq!(player.watch(&game).await.unwrap()["moves"], json!(script[..made]));
    assert_eq!(player.play(made, &script[made]).await.unwrap()["seq"], made + 1);
}

#[tokio::test]
async fn a_backup_of_a_running_server_is_a_data_folder_and_holds_no_token() {
    let (data, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let log = elsewhere.path().join("log");
    let mut logged = Command::new(LUDENS);
    logged.stderr(std::fs::File::create(&log).unwrap());
    let server = Server::start_as(logged, data.path(), "--log trace");
    let (game, [mut black, _white]) = start_game(server.port).await.unwrap();
    black.play(0, "h8").await.unwrap();
    let shelf = |folder: &Path| Library::open(&folder.join("gomoku.sqlite")).unwrap().shelf("ann");
    shelf(data.path()).keep_book("{}").unwrap();

    let copy = elsewhere.path().join("new/copy");
    let backup = || {
        let mut command = Command::new(LUDENS);
        command.arg("backup").arg(&copy).arg("--data").arg(data.path()).stderr(Stdio::null());
        command.output().unwrap().status.code()
    };
    assert_eq!([backup(), backup()], [Some(0), Some(2)]);
    let read = |path| String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
    assert_eq!(read(copy.join("owner.key")), read(data.path().join("owner.key")));
    assert_eq!(shelf(&copy).book(), Ok(Some("{}".into())));
    for text in [read(copy.join("online.sqlite")), read(log)] {
        assert!(text.contains(game.as_str().unwrap()));
        assert!(!text.contains(black.token.as_str().unwrap()));
    }

    let restored = Server::start(&copy, "");
    let state =
        Client::player(restored.port, &black.token).await.unwrap().watch(&game).await.unwrap();
    assert_eq!((&state["you"], &state["moves"]), (&json!("first"), &json!(["h8"])));
}

#[tokio::test]
async fn games_stored_by_version_1_go_on() {
    let data = TempDir::new().unwrap();
    std::fs::write(data.path().join("online.sqlite"), include_bytes!("fixtures/online-v1.sqlite"))
        .unwrap();
    let server = Server::start(data.path(), "");
    let mut white = Client::player(server.port, &json!("b".repeat(32))).await.unwrap();
    let lobby = white.ask(json!({"type": "lobby"})).await.unwrap();
    assert_eq!(lobby["mine"][1]["result"], json!({"winner": "second", "reason": "resignation"}));
    white.watch(&lobby["mine"][0]["game"]).await.unwrap();
    assert_eq!(white.play(1, "i9").await.unwrap()["moves"], json!(["h8", "i9"]));
}
