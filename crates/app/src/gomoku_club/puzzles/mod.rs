//! The puzzle trainer. No solution is stored: the solver judges each move, so every win counts.

mod messages;
mod set;
#[cfg(test)]
mod tests;

use std::time::Duration;

use ludens_gomoku::{Game, Move, Point, Stamp};
use ludens_gomoku_engine::{Error, WinKind, solve};

use self::messages::{Reply, Request, State, View};
use self::set::Set;
use super::searcher::{Searcher, Try, within};
use super::stones;
use super::upload::{GUEST_BYTES, Upload};
use crate::gomoku::messages::Stone;
use crate::gomoku::referee;
use crate::{Effects, Job, JobContext, Refusal, Screen};

const SOLVE_TIME: Duration = Duration::from_secs(10);
/// Before the defender's move, so that the visitor's can be seen first.
const ANSWER_DELAY: Duration = Duration::from_millis(350);

pub enum Event {
    Tried(Point, Result<Try, Error>),
    Answer(Move),
    /// A winning line, which is empty if none was found, and whether the visitor asked for it.
    Solved(Vec<Move>, bool),
}

/// One go at a puzzle.
struct Attempt {
    index: usize,
    game: Game,
    state: State,
    tried: Vec<Point>,
    /// The winning line whose first move was given away.
    hinted: Vec<Move>,
    is_clean: bool,
}

#[derive(Default)]
pub struct PuzzlesScreen {
    set: Set,
    attempt: Option<Attempt>,
    upload: Upload,
    searcher: Searcher,
    work: Option<Job>,
}

impl Screen for PuzzlesScreen {
    const NAME: &'static str = "gomoku/puzzles";
    type Request = Request;
    type Reply = Reply;
    type Event = Event;

    fn request(&mut self, request: Request, out: &mut Effects<Self>) -> Result<(), Refusal> {
        match request {
            Request::Open { saved: None } => self.open(Set::built_in(), out),
            Request::Open { saved: Some(text) } => self.open(Set::from_lines(&text)?, out),
            Request::File(chunk) => {
                let Some(file) = self.upload.take(chunk, GUEST_BYTES)? else { return Ok(()) };
                self.open(Set::from_file(&file)?, out);
            }
            Request::Start { index } => {
                let exercise = self.set.exercises.get(index).ok_or("the set has no such puzzle")?;
                let (game, state) = (Game::from_position(&exercise.position), State::Waiting);
                let attempt =
                    Attempt { index, game, state, tried: vec![], hinted: vec![], is_clean: true };
                self.work = (!self.set.is_built_in).then(|| attempt.solve(false, out));
                self.attempt = Some(attempt);
            }
            Request::Play { at } => {
                let (searcher, attempt) = (self.searcher.clone(), self.open_attempt()?);
                let position = attempt.game.position().clone();
                position.check(at)?;
                (attempt.state, attempt.tried) = (State::Checking, vec![at]);
                // A hint may have taken longer to prove than a move is given.
                let known = (attempt.hinted.first() == Some(&at.into()))
                    .then(|| Try::Wins { reply: attempt.hinted.get(1).copied() });
                let check = move |job: &JobContext<_>| {
                    let judge = || searcher.try_win(&position, at, job.stop_flag());
                    Event::Tried(at, known.map_or_else(judge, Ok))
                };
                self.work = Some(out.spawn(check));
            }
            Request::Hint => {
                let attempt = self.open_attempt()?;
                (attempt.state, attempt.tried) = (State::Hinting, Vec::new());
                self.work = Some(attempt.solve(true, out));
            }
        }
        self.show(out);
        Ok(())
    }

    fn event(&mut self, event: Event, out: &mut Effects<Self>) {
        let Some(attempt) = &mut self.attempt else { return };
        let outcome = match event {
            Event::Tried(at, tried) => tried.map_err(Into::into).and_then(|tried| {
                let reply = attempt.settle(at, tried)?;
                self.work = reply.map(|reply| out.after(ANSWER_DELAY, Event::Answer(reply)));
                Ok(())
            }),
            Event::Answer(reply) => attempt.play(reply, State::Right),
            Event::Solved(line, is_hint) => {
                attempt.state = if line.is_empty() { State::Unsound } else { State::Waiting };
                attempt.hinted = if is_hint { line } else { Vec::new() };
                attempt.is_clean &= attempt.hinted.is_empty();
                Ok(())
            }
        };
        if let Err(Refusal(cause)) = outcome {
            attempt.state = State::Unsound;
            out.error(cause);
        }
        self.show(out);
    }
}

impl Attempt {
    fn solve(&self, is_hint: bool, out: &mut Effects<PuzzlesScreen>) -> Job {
        let position = self.game.position().clone();
        out.spawn(move |job| {
            let solution = solve(&position, WinKind::Any, within(SOLVE_TIME), job.stop_flag());
            Event::Solved(solution.map(|solution| solution.line).unwrap_or_default(), is_hint)
        })
    }

    /// Takes the verdict on a move, and gives the defender's reply if the game goes on.
    fn settle(&mut self, at: Point, tried: Try) -> Result<Option<Move>, Refusal> {
        match tried {
            Try::Wins { reply } => return self.play(at.into(), State::Answering).map(|()| reply),
            Try::Unproven => self.state = State::Unproven,
            Try::Fails { reply } => {
                (self.state, self.is_clean) = (State::Wrong, false);
                self.tried.extend(reply.and_then(Move::point));
            }
        }
        Ok(None)
    }

    fn play(&mut self, played: Move, state: State) -> Result<(), Refusal> {
        self.game.play(played, Stamp::default())?;
        self.state = if self.game.outcome().is_some() { State::Solved } else { state };
        (self.tried, self.hinted) = (Vec::new(), Vec::new());
        Ok(())
    }
}

impl PuzzlesScreen {
    fn open(&mut self, mut set: Set, out: &mut Effects<Self>) {
        let problems = std::mem::take(&mut set.problems);
        out.reply(Reply::Set { puzzles: set.listed(), saved: set.saved(), problems });
        (self.set, self.attempt, self.work) = (set, None, None);
    }

    /// The attempt, if it is waiting for the visitor.
    fn open_attempt(&mut self) -> Result<&mut Attempt, Refusal> {
        let is_open =
            |attempt: &&mut Attempt| !matches!(attempt.state, State::Answering | State::Solved);
        Ok(self.attempt.as_mut().filter(is_open).ok_or("it is not your turn")?)
    }

    fn show(&self, out: &mut Effects<Self>) {
        let Some(Attempt { index, game, state, tried, hinted, is_clean }) = &self.attempt else {
            return;
        };
        let (position, moves) = (game.position(), game.position().moves());
        let number = |at: Point| Some(moves.iter().position(|&played| played == at.into())? + 1);
        let numbered = |stone: Stone| Stone { number: number(stone.at), ..stone };
        out.reply(Reply::View(Box::new(View {
            index: *index,
            note: self.set.exercises[*index].note.clone(),
            rule: position.rule(),
            size: position.size(),
            attacker: game.start().to_move(),
            stones: stones(position).into_iter().map(numbered).collect(),
            last: moves.last().and_then(|played| played.point()),
            winning_line: position.winning_line(),
            rulings: referee::rulings(game),
            state: *state,
            tried: tried.clone(),
            hint: hinted.first().and_then(|played| played.point()),
            is_clean: *is_clean,
            moves: moves.iter().map(Move::to_string).collect(),
        })));
    }
}
