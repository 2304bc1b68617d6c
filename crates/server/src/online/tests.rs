//! The hall, driven by hand on a real store, with the time in the test's hands.

use std::time::{Duration, Instant};

use ludens_app::online::protocol::{Code, GameState, Reason};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::mpsc::{Receiver, channel};

use super::*;

const BACKLOG: usize = 8;

struct Club {
    hall: Hall,
    players: Players,
    inboxes: Vec<Receiver<Outgoing>>,
    now: Instant,
}

fn player(line: usize) -> PlayerId {
    PlayerId(line.to_string())
}

impl Club {
    fn open(folder: &TempDir, limits: Limits) -> Self {
        let store = Store::open(folder.path(), limits.finished_games).unwrap();
        let (players, metrics) = (Players::default(), Arc::new(Metrics::new()));
        let mut hall = Hall::new(store, String::new(), limits, players.clone(), metrics).unwrap();
        let now = Instant::now();
        let connect = |line| {
            let (outbox, inbox) = channel(BACKLOG);
            hall.step(
                vec![Command::Connect { line: line as u64, player: player(line), outbox }],
                now,
            );
            inbox
        };
        let inboxes = (0..3).map(connect).collect();
        Self { hall, players, inboxes, now }
    }

    fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.hall.step(Vec::new(), self.now);
    }

    fn reply(&mut self, line: usize, request: Value) -> Reply {
        let request = serde_json::from_value(request).unwrap();
        let command = Command::Request { line: line as u64, id: None, request, arrived: self.now };
        self.hall.step(vec![command], self.now);
        let mut received = std::iter::from_fn(|| self.inboxes[line].try_recv().ok());
        match received.find(|message| message.answers.is_some()).unwrap().body {
            Body::Reply(reply) => reply,
            Body::Game(room, presence, now) => {
                Reply::Game(room.show(&player(line), presence, now, false).into())
            }
        }
    }

    fn ask(&mut self, line: usize, request: Value) -> Result<GameState, Code> {
        match self.reply(line, request) {
            Reply::Game(state) => Ok(*state),
            Reply::Error(fault) => Err(fault.code),
            other => panic!("{other:?}"),
        }
    }

    /// A game between lines 0 and 1, with a minute each.
    fn start(&mut self) -> Value {
        let terms = json!({"clock": {"kind": "game", "ms": 60_000, "incrementMs": 0}});
        let create = json!({"type": "create", "seat": "first", "terms": terms});
        let game = self.ask(0, create).unwrap().game;
        self.ask(1, json!({"type": "join", "game": game})).unwrap();
        json!({"type": "watch", "game": game})
    }

    fn play(&mut self, seq: usize, at: &str) -> Result<GameState, Code> {
        self.ask(seq % 2, json!({"type": "play", "seq": seq, "move": at}))
    }
}

fn seconds(state: &GameState) -> [u64; 2] {
    [&state.first, &state.second]
        .map(|player| (player.as_ref().unwrap().clock_ms.unwrap() + 500) / 1000)
}

#[test]
fn a_crash_keeps_the_time_used_and_a_flag_falls_with_nobody_there() {
    let folder = TempDir::new().unwrap();
    let mut club = Club::open(&folder, Limits::default());
    let watch = club.start();
    club.wait(10);
    club.play(0, "h8").unwrap();
    club.wait(25);
    assert!(matches!(Store::open(folder.path(), 1), Err(store::Error::InUse)));
    drop(club);

    let mut club = Club::open(&folder, Limits::default());
    assert!(club.players.is_playing(&player(1)) && !club.players.is_playing(&player(2)));
    let state = club.ask(2, watch).unwrap();
    assert_eq!((seconds(&state), state.you), ([50, 35], None));
    assert_eq!(club.ask(2, json!({"type": "resign"})).unwrap_err(), Code::NotSeated);
    club.hall.step((0..3).map(|line| Command::Disconnect { line }).collect(), club.now);
    club.wait(36);
    let stored = club.hall.store.load(&state.game).unwrap().unwrap();
    assert_eq!(stored.result().unwrap().reason, Reason::Time);
    assert!(!club.players.is_anyone_playing());
}

#[test]
fn a_failing_disk_acknowledges_nothing_and_charges_nobody() {
    let folder = TempDir::new().unwrap();
    let mut club = Club::open(&folder, Limits::default());
    let watch = club.start();
    club.play(0, "h8").unwrap();
    while club.inboxes[0].try_recv().is_ok() {}
    club.hall.store.database.pragma_update(None, "query_only", true).unwrap();
    assert_eq!(club.play(1, "i9").unwrap_err(), Code::Storage);
    assert_eq!(club.ask(2, json!({"type": "create"})).unwrap_err(), Code::Storage);
    club.wait(300);
    assert!(club.inboxes[0].try_recv().is_err(), "the opponent heard of an unsaved change");

    club.hall.store.database.pragma_update(None, "query_only", false).unwrap();
    club.now = Instant::now();
    let state = club.ask(1, watch).unwrap();
    assert_eq!((state.seq, state.result, seconds(&state)), (1, None, [60, 60]));
    assert_eq!(club.play(1, "g7").unwrap().moves.len(), 2);
}

#[test]
fn a_reader_that_falls_behind_is_dropped() {
    let folder = TempDir::new().unwrap();
    let mut club = Club::open(&folder, Limits::default());
    let watch = club.start();
    assert_eq!(club.ask(2, watch).unwrap().spectators, 1);
    let mut spectators = 1;
    for seq in 0..BACKLOG + 2 {
        spectators = club.play(seq, &format!("a{}", seq + 1)).unwrap().spectators;
    }
    assert!(club.inboxes[2].is_closed());
    assert_eq!(spectators, 0);
}

#[test]
fn games_are_limited_and_only_the_latest_finished_ones_are_kept() {
    let folder = TempDir::new().unwrap();
    let limits = Limits { games: 1, server_games: 2, finished_games: 2, ..Limits::default() };
    let mut club = Club::open(&folder, limits);
    let watches = [(); 3].map(|()| {
        let watch = club.start();
        club.ask(0, json!({"type": "resign"})).unwrap();
        watch
    });
    assert_eq!(watches.map(|watch| club.ask(2, watch).err()), [Some(Code::NoGame), None, None]);

    let create = |listed| json!({"type": "create", "listed": listed});
    let listed = club.ask(0, create(true)).unwrap().game;
    assert_eq!(club.ask(0, create(true)).unwrap_err(), Code::Limit);
    club.ask(1, create(false)).unwrap();
    assert_eq!(club.ask(2, create(true)).unwrap_err(), Code::Limit);
    let Reply::Lobby(lobby) = club.reply(1, json!({"type": "lobby"})) else { panic!() };
    assert_eq!((lobby.open.len(), &lobby.open[0].game, lobby.mine.len()), (1, &listed, 3));
}

#[test]
fn a_challenge_lasts_a_week_and_a_game_with_no_clock_thirty_days_from_its_last_move() {
    const DAY: u64 = 24 * 3600;
    let folder = TempDir::new().unwrap();
    let mut club = Club::open(&folder, Limits::default());
    let create = json!({"type": "create", "seat": "first"});
    let games = [(); 2].map(|()| club.ask(0, create.clone()).unwrap().game);
    club.ask(1, json!({"type": "join", "game": games[1]})).unwrap();
    let after = |club: &mut Club, seconds| {
        club.wait(seconds);
        games.each_ref().map(|game| {
            let result = club.hall.store.load(game).unwrap().unwrap().result();
            result.map(|result| (result.winner, result.reason))
        })
    };
    let (cancelled, expired) = (Some((None, Reason::Cancelled)), Some((None, Reason::Expired)));
    assert_eq!(after(&mut club, 7 * DAY - 1), [None, None]);
    assert_eq!(after(&mut club, 2), [cancelled, None]);
    club.play(0, "h8").unwrap();
    assert_eq!(after(&mut club, 30 * DAY - 1), [cancelled, None]);
    assert_eq!(after(&mut club, 2), [cancelled, expired]);
    assert!(!club.players.is_anyone_playing());
}
