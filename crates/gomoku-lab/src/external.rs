//! The manager's side of the Piskvork protocol: another engine, run as a child process.

use std::io::{BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use ludens_gomoku::{Move, Position};
use ludens_gomoku_engine::lab::{format_move, parse_move, rule_code};

use crate::player::{Allowance, Player};

/// How late a move may be before it forfeits the game.
const GRACE: Duration = Duration::from_secs(1);
/// How long an engine may take to start.
const START_TIME: Duration = Duration::from_secs(20);
/// The time limit that an engine is told of when only nodes are limited.
const NODE_SEARCH_TIME: Duration = Duration::from_secs(600);
/// Some engines print a move before they listen again, and lose a command that comes at once.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(20);
const MAX_MEMORY_BYTES: u64 = 350 << 20;

/// A Piskvork engine. After a fault it is started afresh for the next game.
pub struct External {
    path: String,
    allowance: Allowance,
    process: Option<Process>,
    /// How many of the game's moves the engine has seen.
    known: Option<usize>,
    ready_at: Instant,
}

impl External {
    /// The engine starts with its first game.
    pub fn new(path: &str, allowance: Allowance) -> Self {
        Self { path: path.into(), allowance, process: None, known: None, ready_at: Instant::now() }
    }

    fn time(&self) -> Duration {
        self.allowance.time.unwrap_or(NODE_SEARCH_TIME)
    }

    fn request(&self, position: &Position) -> String {
        let (moves, size) = (position.moves(), position.size());
        let Some(&last) = moves.last() else { return "BEGIN".into() };
        if self.known == Some(moves.len() - 1) {
            return format!("TURN {}", format_move(last, size));
        }
        let stone = |(index, &played)| {
            let owner = if (moves.len() - index) % 2 == 0 { 1 } else { 2 };
            format!("{},{owner}\r\n", format_move(played, size))
        };
        format!("BOARD\r\n{}DONE", moves.iter().enumerate().map(stone).collect::<String>())
    }
}

impl Player for External {
    fn begin(&mut self, opening: &Position, _: u64) -> Result<()> {
        self.get_ready();
        let process = self.process.take().map_or_else(|| Process::spawn(&self.path), Ok);
        let mut process = process.with_context(|| format!("can't start {}", self.path))?;
        let mut start = || {
            process.send(&format!("START {}", opening.size()))?;
            let reply = process.reply(START_TIME)?;
            ensure!(reply.eq_ignore_ascii_case("OK"), "it answered {reply:?}");
            let settings = [
                ("rule", rule_code(opening.rule()).into()),
                ("timeout_turn", self.time().as_millis() as u64),
                ("timeout_match", 0),
                ("max_memory", MAX_MEMORY_BYTES),
                ("thread_num", 1),
            ];
            let mut settings =
                settings.into_iter().chain(self.allowance.nodes.map(|n| ("max_node", n)));
            settings.try_for_each(|(key, value)| process.send(&format!("INFO {key} {value}")))
        };
        start().with_context(|| format!("{} didn't accept START", self.path))?;
        (self.process, self.known) = (Some(process), None);
        Ok(())
    }

    fn set_time(&mut self, time: Option<Duration>) {
        self.allowance.time = time;
        let setting = format!("INFO timeout_turn {}", self.time().as_millis());
        // An engine that has exited is noticed when it is asked to move.
        let _ = self.process.as_mut().map(|process| process.send(&setting));
    }

    fn get_ready(&self) {
        std::thread::sleep(self.ready_at.saturating_duration_since(Instant::now()));
    }

    fn choose(&mut self, position: &Position) -> Result<Move> {
        let mut process = self.process.take().context("the engine isn't running")?;
        process.send(&format!("INFO time_left {}\r\n{}", i32::MAX, self.request(position)))?;
        let reply = process.reply(self.time() + GRACE)?;
        let played = parse_move(&reply, position.size()).map_err(anyhow::Error::msg)?;
        (self.process, self.known) = (Some(process), Some(position.moves().len() + 1));
        self.ready_at = Instant::now() + PAUSE_AFTER_MOVE;
        Ok(played)
    }
}

struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    /// Starts a file, whose path may have spaces, or else a command with its arguments.
    fn spawn(command: &str) -> Result<Self> {
        let is_file = std::path::Path::new(command).is_file();
        let words = if is_file { Some(vec![command.into()]) } else { shlex::split(command) };
        let words = words.context("a quotation mark isn't closed")?;
        let (program, arguments) = words.split_first().context("the command is empty")?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let output = BufReader::new(child.stdout.take().expect("it was piped"));
        let (sender, lines) = sync_channel(1024);
        std::thread::spawn(move || {
            // An engine may end its lines with CR, LF or both.
            let bytes = output.bytes().map_while(Result::ok);
            let mut line = Vec::new();
            for byte in bytes {
                if !matches!(byte, b'\r' | b'\n') {
                    line.push(byte);
                } else if sender
                    .send(String::from_utf8_lossy(&std::mem::take(&mut line)).trim().to_owned())
                    .is_err()
                {
                    break;
                }
            }
        });
        Ok(Self { child, lines })
    }

    fn send(&mut self, text: &str) -> Result<()> {
        let input = self.child.stdin.as_mut().expect("it was piped");
        input.write_all(format!("{text}\r\n").as_bytes()).context("it has exited")
    }

    /// The next line that isn't a remark.
    fn reply(&mut self, patience: Duration) -> Result<String> {
        let deadline = Instant::now() + patience;
        loop {
            let left = deadline.checked_duration_since(Instant::now());
            let line = match left.map(|left| self.lines.recv_timeout(left)) {
                Some(Ok(line)) => line,
                Some(Err(RecvTimeoutError::Disconnected)) => bail!("it has exited"),
                _ => bail!("it didn't answer in time"),
            };
            let word = line.split(' ').next().unwrap_or_default().to_ascii_uppercase();
            if !["", "MESSAGE", "DEBUG"].contains(&word.as_str()) {
                return Ok(line);
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        const EXIT_TIME: Duration = Duration::from_secs(1);
        // Its output closes when it exits. Errors here mean only that it is gone already.
        let _ = self.send("END").and_then(|()| self.reply(EXIT_TIME));
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
