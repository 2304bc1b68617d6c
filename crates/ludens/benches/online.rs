//! Online play under load: `cargo bench -p ludens --bench online -- [GAMES [SECONDS]]`.
//!
//! Starts a server on loopback with its data in `target/tmp`. Every game has two connections and a
//! running clock, and makes one move a second, while one more visitor keeps an analysis going.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/online/support.rs"]
mod support;

use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::time::sleep_until;

use crate::support::{Client, Server, long_game, start_game};

const SECOND: Duration = Duration::from_secs(1);

#[tokio::main(flavor = "current_thread")]
async fn main() {
    // `cargo test` runs benchmarks too, without this flag.
    if !std::env::args().any(|word| word == "--bench") {
        return;
    }
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u32>().ok());
    let (games, seconds) = (numbers.next().unwrap_or(2000), numbers.next().unwrap_or(20));
    let script = long_game();
    assert!((1..=4500).contains(&games), "a server takes 10,000 connections");
    assert!((1..=script.len()).contains(&(seconds as usize)), "a game has {} moves", script.len());
    ludens_server::allow_many_files();

    let data = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let server = Server::start(data.path(), "--limit visitors-per-address=10000");
    let tables = stream::iter(0..games).map(|_| start_game(server.port)).buffer_unordered(40);
    let tables: Vec<_> = tables.collect().await;
    tokio::spawn(analyze(server.port));

    let began = Instant::now() + SECOND;
    let play = |(table, index): (Option<(Value, _)>, u32)| {
        let (players, first) =
            (table.expect("a game didn't start").1, began + SECOND * index / games);
        tokio::spawn(play(players, script[..seconds as usize].to_vec(), first))
    };
    let playing: Vec<_> = tables.into_iter().zip(0..).map(play).collect();
    let mut analysed = 0;
    for second in 0..seconds {
        sleep_until((began + SECOND * second).into()).await;
        analysed += u32::from(server.metric("jobs_running").await >= 1.0);
    }
    let (mut waits, mut connections) = (Vec::new(), Vec::new());
    for game in playing {
        let (game_waits, players) = game.await.unwrap();
        waits.extend(game_waits);
        connections.push(players);
    }
    waits.sort();

    let ms = |share: f64| waits[((waits.len() - 1) as f64 * share) as usize].as_secs_f64() * 1e3;
    let rate = waits.len() as f64 / began.elapsed().as_secs_f64();
    println!("{games} games, {} moves, {rate:.0} a second", waits.len());
    println!("an analysis was running in {analysed} of {seconds} samples");
    let [median, p99, most] = [0.5, 0.99, 1.0].map(ms);
    println!("acknowledged after {median:.1} ms (median), {p99:.1} ms (p99), {most:.1} ms (most)");
    let commits = server.metric("commit_seconds_count").await;
    let mean = server.metric("commit_seconds_sum").await / commits * 1e3;
    println!("{commits} commits of {mean:.2} ms each");
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id()));
    let peak = status.as_deref().unwrap_or("").lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("the server's peak resident memory: {}", peak.map_or("unknown", str::trim));
}

/// Times each move from when it was due, so that a stall counts against every move that it delays.
async fn play(
    mut players: [Client; 2],
    script: Vec<String>,
    first: Instant,
) -> (Vec<Duration>, [Client; 2]) {
    let mut waits = Vec::new();
    for (seq, at) in script.iter().enumerate() {
        let due = first + SECOND * seq as u32;
        sleep_until(due.into()).await;
        let answer = players[seq % 2].play(seq, at).await.expect("a connection was lost");
        waits.push(due.elapsed());
        assert_eq!(answer["seq"], seq + 1, "{answer}");
        let heard = players[1 - seq % 2].until(|state| state["seq"] == seq + 1).await;
        heard.expect("a connection was lost");
    }
    (waits, players)
}

/// Sets the analysis board's engine to a quiet position, and reads all that it says.
async fn analyze(port: u16) -> Option<Value> {
    let mut client = Client::open(port, "/ws", &[]).await?;
    for request in
        [json!({"type": "paste", "text": "h8i9f6"}), json!({"type": "engine", "lines": 3})]
    {
        client.send(json!({"screen": "gomoku/analysis", "request": request}).to_string()).await?;
    }
    client.until(|_| false).await
}
