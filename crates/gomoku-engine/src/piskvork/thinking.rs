//! The commands that search, and pondering between them.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant, SystemTime};

use ludens_gomoku::{Move, Point, Position};

use super::Refusal;
use super::inbox::Line;
use super::session::Session;
use super::stones::Stones;
use super::wire::format_move;
use crate::balance::balance;
use crate::board::mix;
use crate::{Analysis, Budget, Level};

/// The most that a search takes once `END` is waiting behind it, as in a script that pipes in
/// all its commands. The process must be gone within a second.
const LAST_SEARCH: Duration = Duration::from_millis(300);
/// In Swap2, a score within this of even is no reason to pick a colour.
const SWAP_MARGIN: i32 = 40;

/// What a command asks for.
#[derive(Clone, Copy)]
pub enum Task {
    Move,
    /// This many best lines, and then the best move.
    Lines(usize),
    /// This many moves that bring the score to this value.
    Balance(usize, i32),
    Swap2,
}

impl Session<'_> {
    /// Answers for this board. It becomes the game, with the engine's moves added.
    pub(super) fn think(&mut self, mut stones: Stones, task: Task) -> Result<(), Refusal> {
        let (started, scripted) = (Instant::now(), self.inbox.has_ended());
        self.settings.check()?;
        let position = stones.position(self.settings.rule()?);
        let (threads, table_bytes) = self.settings.resources()?;
        self.engine.set_threads(threads);
        self.engine.set_table_bytes(table_bytes);
        self.engine.set_excluded(&self.blocked);
        let budget = self.settings.budget().with_time(scripted.then_some(LAST_SEARCH));
        let stop = if scripted { Default::default() } else { self.stop.clone() };
        let moves = match task {
            Task::Move => vec![self.search(&position, None, budget, &stop)?.best],
            Task::Lines(count) => vec![self.search(&position, Some(count), budget, &stop)?.best],
            Task::Balance(plies, target) => self.level(&position, plies, target, budget, &stop)?,
            Task::Swap2 => self.swap2(position, budget, &stop)?,
        };
        moves.iter().try_for_each(|&played| stones.play(played))?;
        let points: Vec<_> = moves.iter().map(|&played| format_move(played, stones.size)).collect();
        (self.stones, self.waiting) = (Some(stones), matches!(task, Task::Move));
        self.settings.spend(started.elapsed());
        if scripted || !self.inbox.has_ended() {
            self.say(if points.is_empty() { "SWAP".into() } else { points.join(" ") })?;
        }
        Ok(())
    }

    /// Searches the opponent's turn until a line comes, which fills the table for the next move.
    pub(super) fn next_line_while_pondering(&mut self) -> Option<Line> {
        let pondering = self.stones.as_ref().filter(|_| self.waiting && self.settings.ponders());
        let Some((stones, rule)) = pondering.zip(self.settings.rule().ok()) else {
            return self.inbox.next();
        };
        self.engine.set_lines(1);
        self.engine.set_excluded(&[]);
        // The only possible error is a finished game, which leaves nothing to ponder.
        self.inbox.next_after(|news| {
            drop(self.engine.analyze(&stones.position(rule), Budget::unlimited(), news, |_| {}))
        })
    }

    /// Finds a move, or some best lines, and tells the manager what it saw.
    fn search(
        &mut self,
        position: &Position,
        lines: Option<usize>,
        budget: Budget,
        stop: &AtomicBool,
    ) -> Result<Analysis, Refusal> {
        let (output, inbox, size) = (&mut *self.output, &self.inbox, position.size());
        let ended_before = inbox.has_ended();
        // A failure to write shows again, and is handled, when the move is written.
        let mut tell = |analysis: &Analysis, live: bool| {
            if inbox.has_ended() == ended_before {
                let _ = output
                    .write_all(remarks(analysis, size, live).as_bytes())
                    .and_then(|()| output.flush());
            }
        };
        let progress = |analysis: &Analysis| {
            if self.live {
                tell(analysis, true);
            }
        };
        self.engine.set_lines(lines.unwrap_or(1));
        let found = match lines {
            Some(_) => self.engine.analyze(position, budget, stop, progress)?,
            None => self.engine.choose(position, Level::FULL, budget, stop, progress)?,
        };
        tell(&found, self.live);
        Ok(found)
    }

    fn level(
        &mut self,
        position: &Position,
        plies: usize,
        target: i32,
        budget: Budget,
        stop: &AtomicBool,
    ) -> Result<Vec<Move>, Refusal> {
        let points = balance(&mut self.engine, position, plies, target, &[], budget, stop)?;
        if points.is_empty() {
            return Err("the game is too near its end to be balanced".into());
        }
        Ok(points.into_iter().map(Move::from).collect())
    }

    /// The stones to add. None means "swap".
    fn swap2(
        &mut self,
        mut position: Position,
        budget: Budget,
        stop: &AtomicBool,
    ) -> Result<Vec<Move>, Refusal> {
        match position.stone_count() {
            0 => {
                // Black starts off the centre, so that an even third move exists, and the time
                // picks where, so that an opponent can't prepare.
                let draw =
                    mix(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_micros() as u64));
                let (size, [column, row, ..]) = (position.size(), draw.to_le_bytes());
                let first = Point::new(column % (size / 3), 1 + row % (size - 2))
                    .expect("it is on the board");
                let mut moves = vec![Move::from(first)];
                position.play(first).expect("the board is empty");
                moves.extend(self.level(&position, 2, 0, budget, stop)?);
                Ok(moves)
            }
            3 => {
                let half = budget.divided(2);
                let found = self.search(&position, Some(1), half, stop)?;
                match found.score.value() {
                    score if score > SWAP_MARGIN => Ok(vec![found.best]),
                    score if score < -SWAP_MARGIN => Ok(Vec::new()),
                    _ => self.level(&position, 2, 0, half, stop),
                }
            }
            5 => {
                let found = self.search(&position, Some(1), budget, stop)?;
                Ok(Vec::from_iter((found.score.value() >= 0).then_some(found.best)))
            }
            count => Err(format!("it needs 0, 3 or 5 stones, not {count}").into()),
        }
    }
}

/// `MESSAGE` lines on an analysis: for people, and with `live` for Yixin-Board's display too.
fn remarks(analysis: &Analysis, size: u8, live: bool) -> String {
    let Analysis { best, score, depth, nodes, lines } = analysis;
    let mut text = String::new();
    if live {
        text += &format!(
            "MESSAGE REALTIME BEST {}\nMESSAGE REALTIME VAL {}\n",
            format_move(*best, size),
            score.value()
        );
    }
    for (rank, line) in (1..).zip(lines) {
        let moves: Vec<_> = line.moves.iter().map(Move::to_string).collect();
        text += &format!(
            "MESSAGE ({rank}) depth {depth}, {}, {nodes} nodes: {}\n",
            line.score,
            moves.join(" ")
        );
    }
    text
}
