//! The commands. Each is carried out whole or refused with nothing changed.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ludens_gomoku::{Color, MAX_SIZE, MIN_SIZE, Move, Point};

use super::Refusal;
use super::inbox::Inbox;
use super::settings::Settings;
use super::stones::Stones;
use super::thinking::Task;
use super::wire::{excerpt, parse_move};
use crate::Engine;
use crate::engine::MAX_THREADS;

/// Lines of a block that are kept: more than a full board with a pass after every stone.
const MAX_BLOCK_LINES: usize = 1000;
/// The largest `hash_size` that Yixin-Board should offer, as a power of two of kilobytes.
const MAX_HASH_POWER: u32 = 24;
/// Yixin-Board sends these unasked and expects no reply.
const IGNORED: [&str; 4] = ["YXSTOP", "STOP", "YXBLOCKPATHRESET", "YXSHOWHASHUSAGE"];

pub struct Session<'a> {
    pub(super) inbox: Inbox,
    pub(super) output: &'a mut dyn Write,
    pub(super) engine: Engine,
    pub(super) settings: Settings,
    /// `None` before `START`.
    pub(super) stones: Option<Stones>,
    pub(super) blocked: Vec<Point>,
    /// Whether the manager shows live analysis, as one that has sent `yxshowinfo` does.
    pub(super) live: bool,
    /// Whether the engine has moved and the opponent hasn't, so that there is time to ponder.
    pub(super) waiting: bool,
    /// Stops the search of the current command.
    pub(super) stop: Arc<AtomicBool>,
}

impl<'a> Session<'a> {
    pub fn new(inbox: Inbox, output: &'a mut dyn Write) -> Self {
        let (engine, settings, stop) = Default::default();
        Self {
            inbox,
            output,
            engine,
            settings,
            stones: None,
            blocked: Vec::new(),
            live: false,
            waiting: false,
            stop,
        }
    }

    pub fn run(&mut self) -> io::Result<()> {
        while let Some(line) = self.next_line_while_pondering() {
            let (command, rest) =
                line.text.split_once(char::is_whitespace).unwrap_or((&line.text, ""));
            let command = command.to_ascii_uppercase();
            if command == "END" {
                break;
            }
            self.waiting &= command == "INFO";
            self.stop = line.stop;
            match self.obey(&command, rest.trim()) {
                Ok(()) => {}
                Err(Refusal::Error(cause)) => self.say(format_args!("ERROR {command}: {cause}"))?,
                Err(Refusal::Output(error)) => return Err(error),
            }
        }
        Ok(())
    }

    pub(super) fn say(&mut self, line: impl std::fmt::Display) -> io::Result<()> {
        writeln!(self.output, "{line}").and_then(|()| self.output.flush())
    }

    fn obey(&mut self, command: &str, rest: &str) -> Result<(), Refusal> {
        match command {
            "ABOUT" => self.say(format_args!(
                r#"name="Ludens", version="{}", author="The Ludens contributors""#,
                env!("CARGO_PKG_VERSION")
            ))?,
            "INFO" => {
                let (key, value) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                self.settings.set(key, value.trim());
            }
            "START" | "RECTSTART" => self.start(board_size(rest)?)?,
            "RESTART" => self.start(self.stones()?.size)?,
            "BEGIN" if self.stones()?.len() > 0 => return Err("the board is not empty".into()),
            "BEGIN" => self.think(self.stones()?, Task::Move)?,
            "TURN" => self.think(self.after(rest)?, Task::Move)?,
            "PLAY" => {
                self.stones = Some(self.after(rest)?);
                self.say(rest)?;
            }
            "TAKEBACK" => {
                let mut stones = self.stones()?;
                stones.take_back(parse_move(rest, stones.size)?)?;
                self.stones = Some(stones);
                self.say("OK")?;
            }
            "BOARD" | "YXBOARD" => {
                let lines = self.block()?;
                let (mut stones, engine) = Stones::from_board(self.stones()?.size, &lines)?;
                if command == "BOARD" {
                    stones.to_move = engine;
                    return self.think(stones, Task::Move);
                }
                self.stones = Some(stones);
            }
            "SWAP2BOARD" => {
                let moves = self.block_of_moves()?;
                let mut stones = Stones::new(self.stones()?.size);
                moves.into_iter().try_for_each(|played| stones.play(played))?;
                self.think(stones, Task::Swap2)?;
            }
            "YXNBEST" => self.think(self.stones()?, Task::Lines(number(rest, 1)?))?,
            "YXSEARCHDEFEND" => self.think(self.stones()?, Task::Lines(usize::MAX))?,
            "YXBALANCEONE" => self.think(self.stones()?, Task::Balance(1, number(rest, 0)?))?,
            "YXBALANCETWO" => self.think(self.stones()?, Task::Balance(2, number(rest, 0)?))?,
            "YXBLOCK" | "YXBLOCKUNDO" => {
                let points: Vec<_> =
                    self.block_of_moves()?.into_iter().filter_map(Move::point).collect();
                self.blocked.retain(|point| !points.contains(point));
                self.blocked.extend(points.into_iter().filter(|_| command == "YXBLOCK"));
            }
            "YXBLOCKRESET" => self.blocked.clear(),
            "YXSHOWFORBID" => self.show_forbidden()?,
            "YXHASHCLEAR" => self.engine.clear(),
            "YXSHOWINFO" => {
                self.live = true;
                self.say(format_args!("MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}"))?;
                self.say(format_args!("MESSAGE INFO MAX_HASH_SIZE {MAX_HASH_POWER}"))?;
            }
            _ if IGNORED.contains(&command) => {}
            _ => self.say(format_args!("UNKNOWN {:?} is not a command", excerpt(command)))?,
        }
        Ok(())
    }

    /// A copy of the board, which replaces it only once the command has succeeded.
    fn stones(&self) -> Result<Stones, Refusal> {
        Ok(self.stones.clone().ok_or("no game has been started; send START first")?)
    }

    fn after(&self, played: &str) -> Result<Stones, Refusal> {
        let mut stones = self.stones()?;
        stones.play(parse_move(played, stones.size)?)?;
        Ok(stones)
    }

    /// The table is kept: Yixin-Board sends `START` before every position that it analyses.
    fn start(&mut self, size: u8) -> io::Result<()> {
        self.stones = Some(Stones::new(size));
        self.settings.begin_game();
        self.say("OK")
    }

    /// The lines up to `DONE`. All are read before any is judged, so none is taken for a command.
    fn block(&mut self) -> Result<Vec<String>, Refusal> {
        let mut lines = Vec::new();
        loop {
            let line = self.inbox.next().ok_or("the input ended before DONE")?;
            if line.text.eq_ignore_ascii_case("DONE") {
                self.stop = line.stop;
                break;
            }
            lines.extend((lines.len() <= MAX_BLOCK_LINES).then_some(line.text));
        }
        if lines.len() > MAX_BLOCK_LINES {
            return Err(format!("it has more than {MAX_BLOCK_LINES} lines").into());
        }
        Ok(lines)
    }

    fn block_of_moves(&mut self) -> Result<Vec<Move>, Refusal> {
        let (lines, size) = (self.block()?, self.stones()?.size);
        Ok(lines.iter().map(|line| parse_move(line, size)).collect::<Result<_, _>>()?)
    }

    fn show_forbidden(&mut self) -> Result<(), Refusal> {
        let position = self.stones()?.position(self.settings.rule()?);
        let forbidden =
            position.forbidden().into_iter().filter(|_| position.to_move() == Color::Black);
        let digits = |(point, _): (Point, _)| {
            format!("{:02}{:02}", point.column(), position.size() - 1 - point.row())
        };
        Ok(self.say(format_args!("FORBID {}.", forbidden.map(digits).collect::<String>()))?)
    }
}

/// Reads `15`, `15 15` or `15,15`.
fn board_size(text: &str) -> Result<u8, String> {
    let sides: Vec<_> = text
        .split([',', ' ', '\t'])
        .filter(|side| !side.is_empty())
        .map(str::parse::<u8>)
        .collect();
    match sides[..] {
        [Ok(width), Ok(height)] if width != height => {
            Err("only square boards are supported".into())
        }
        [Ok(size @ MIN_SIZE..=MAX_SIZE)] | [Ok(size @ MIN_SIZE..=MAX_SIZE), Ok(_)] => Ok(size),
        _ => {
            Err(format!("a board is {MIN_SIZE} to {MAX_SIZE} points wide, not {:?}", excerpt(text)))
        }
    }
}

fn number<T: std::str::FromStr>(text: &str, default: T) -> Result<T, String> {
    if text.is_empty() {
        Ok(default)
    } else {
        text.parse().map_err(|_| format!("{:?} is not a fitting number", excerpt(text)))
    }
}
