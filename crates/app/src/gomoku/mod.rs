//! A game of gomoku or renju between any two of people and engines.

pub(crate) mod clock;
mod hint;
pub(crate) mod messages;
mod opponent;
pub(crate) mod referee;
pub(crate) mod sides;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod view;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use std::time::Duration;

use ludens_gomoku::{Error, FoulPolicy, Game, Move, Phase, Rule, Stamp};

use self::messages::{Hint, Reply, Request, Seats, Terms, Thought};
use self::opponent::{Choice, Opponent};
use self::table::{Act, Table};
use crate::gomoku_club::keep::Keeper;
use crate::{Effects, Job, Refusal, Screen};

/// The least time between two moves when an engine makes the second, so that each can be seen.
const PACE_MS: u64 = 400;
/// The least and the most time of a move that should feel like a person's.
const DELAY_MS: [u64; 2] = [1000, 3000];
/// Waiting takes at most this part of the engine's clock.
const CLOCK_PARTS: u64 = 30;

pub enum Event {
    Thought(Thought),
    /// The search has ended.
    Chosen(Choice),
    /// The move has waited for the pace. It took this many milliseconds to find.
    Due(Choice, u64),
    /// The engine could not search, for this reason.
    Failed(String),
    Hint(Result<Hint, String>),
    /// The running clock is due to run out.
    Flag,
    Learnt(Result<(), Refusal>),
}

pub struct GomokuScreen {
    table: Table,
    /// Whether an engine whose turn it is waits to be resumed. Its clock waits too.
    paused: bool,
    turn_began_ms: u64,
    /// Up to when the running clock has been charged.
    charged_ms: u64,
    opponent: Opponent,
    keeper: Keeper,
    /// The engine's search, or the wait after it. Any change to the position drops it.
    thinking: Option<Job>,
    hinting: Option<Job>,
    flag: Option<Job>,
    /// The study of the last finished game, which goes on during the next.
    learning: Option<Job>,
}

impl Default for GomokuScreen {
    fn default() -> Self {
        let game = Game::new(Rule::default(), 15).expect("15 is a valid size");
        let table = Table::new(game, Seats::default(), Terms::default(), None);
        Self {
            table: table.expect("no clock is a valid one"),
            paused: false,
            turn_began_ms: 0,
            charged_ms: 0,
            opponent: Opponent::default(),
            keeper: Keeper::default(),
            thinking: None,
            hinting: None,
            flag: None,
            learning: None,
        }
    }
}

impl Screen for GomokuScreen {
    const NAME: &'static str = "gomoku";
    type Request = Request;
    type Reply = Reply;
    type Event = Event;

    fn request(&mut self, request: Request, out: &mut Effects<Self>) -> Result<(), Refusal> {
        self.run_clock(out);
        let game = &mut self.table.game;
        match request {
            Request::New { rule, size, opening, seats, terms } => {
                let mut new = Game::with_opening(rule, size, opening)?;
                new.set_foul_policy(game.foul_policy());
                (self.table, self.paused) = (Table::new(new, seats, terms, None)?, false);
            }
            Request::Restore { saved, seats, paused, terms, spent } => {
                (self.table, self.paused) =
                    (Table::new(open(&saved)?, seats, terms, spent)?, paused);
            }
            Request::Load { saved } => {
                let terms = Terms { clock: None, ..self.table.terms };
                self.table = Table::new(open(&saved)?, self.table.seats(), terms, None)?;
                self.paused = true;
            }
            Request::Play { at } => return self.act(Act::Play(at.into()), out),
            Request::Pass => return self.act(Act::Play(Move::Pass), out),
            Request::Decide { decision } => return self.act(Act::Decide(decision), out),
            Request::Undo => {
                self.table = self.table.taken_back()?;
                self.paused = self.table.engines() == 2;
            }
            Request::Redo => {
                self.table.redo()?;
                self.paused = self.table.engines() == 2;
            }
            Request::Resign => {
                let loser = self.table.resigner().ok_or("nobody can resign now")?;
                self.table.game.resign(loser)?;
                self.learn(out);
            }
            Request::Pause { paused } => self.paused = paused,
            Request::Seat { seats } => {
                let before = self.table.level_to_move();
                self.table.set_seats(seats);
                if before == self.table.level_to_move() {
                    self.show(None, out);
                    return Ok(());
                }
            }
            Request::RefuseFouls { refuse } => {
                game.set_foul_policy(if refuse { FoulPolicy::Refuse } else { FoulPolicy::Lose });
                self.show(None, out);
                return Ok(());
            }
            Request::Hurry => {
                self.thinking.iter().for_each(Job::hurry);
                return Ok(());
            }
            Request::Hint => {
                if game.opening().task().is_some() || game.outcome().is_some() {
                    return Err("there is no move to hint at".into());
                }
                let position = game.position().clone();
                self.hinting = Some(out.spawn(move |job| {
                    Event::Hint(hint::hint(&position, job.stop_flag()).map_err(|e| e.to_string()))
                }));
                return Ok(());
            }
        }
        self.begin_turn(None, out);
        Ok(())
    }

    fn event(&mut self, event: Event, out: &mut Effects<Self>) {
        match event {
            Event::Thought(thought) => out.reply(Reply::Thought(thought)),
            Event::Chosen(choice) => {
                let spent_ms = out.now_ms().saturating_sub(self.turn_began_ms);
                let wait = Duration::from_millis(self.pace_ms().saturating_sub(spent_ms));
                self.thinking = Some(out.after(wait, Event::Due(choice, spent_ms)));
            }
            Event::Due(Choice { act, thought }, spent_ms) => {
                if self.run_clock(out) {
                    return;
                }
                let mut stamp = Stamp::new(out.now_ms(), spent_ms);
                stamp.evaluation = thought.map(|thought| thought.evaluation);
                match self.table.act(act, stamp) {
                    Ok(()) => self.after_act(thought, out),
                    Err(cause) => self.event(Event::Failed(cause.to_string()), out),
                }
            }
            Event::Failed(cause) => {
                out.reply(Reply::Failed { cause });
                self.run_clock(out);
                self.paused = true;
                self.begin_turn(None, out);
            }
            Event::Hint(hint) => {
                out.reply(hint.map_or_else(|cause| Reply::Failed { cause }, Reply::Hint))
            }
            Event::Flag => {
                if !self.run_clock(out) {
                    self.set_flag(out);
                }
            }
            Event::Learnt(Ok(())) => {}
            Event::Learnt(Err(Refusal(cause))) => {
                out.error(format!("the engine's book was not saved: {cause}"))
            }
        }
    }
}

impl GomokuScreen {
    fn act(&mut self, act: Act, out: &mut Effects<Self>) -> Result<(), Refusal> {
        if self.table.level_to_move().is_some() {
            return Err("it is the engine's turn".into());
        }
        let stamp = Stamp::new(out.now_ms(), out.now_ms().saturating_sub(self.turn_began_ms));
        match self.table.act(act, stamp) {
            Ok(()) => self.after_act(None, out),
            Err(error @ Error::Forbidden(point, _)) => {
                let ruling = self.table.game.position().ruling(point).ok_or(error)?;
                out.reply(Reply::Refused(ruling.into()));
            }
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    fn after_act(&mut self, thought: Option<Thought>, out: &mut Effects<Self>) {
        self.begin_turn(thought, out);
        self.learn(out);
    }

    /// Has the engine study a game against a person, once that is over.
    fn learn(&mut self, out: &mut Effects<Self>) {
        if self.table.game.outcome().is_some() && self.table.engines() == 1 {
            let (opponent, game) = (self.opponent.clone(), self.table.game.clone());
            let storage = out.storage().clone();
            self.learning =
                Some(out.spawn(move |job| {
                    Event::Learnt(opponent.learn(&game, &storage, job.stop_flag()))
                }));
        }
    }

    /// Brings the running clock up to now. Says whether that has ended the game.
    fn run_clock(&mut self, out: &mut Effects<Self>) -> bool {
        let passed_ms = out.now_ms().saturating_sub(self.charged_ms);
        self.charged_ms = out.now_ms();
        let runs = !self.paused && self.table.running_ms().is_some();
        if runs {
            self.table.charge(passed_ms);
        }
        let fell = runs && self.table.game.outcome().is_some();
        if fell {
            self.begin_turn(None, out);
        }
        fell
    }

    fn set_flag(&mut self, out: &mut Effects<Self>) {
        let left_ms = self.table.running_ms().filter(|_| !self.paused);
        self.flag = left_ms.map(|ms| out.after(Duration::from_millis(ms), Event::Flag));
    }

    /// How long the engine's move should take at least.
    fn pace_ms(&self) -> u64 {
        let [least, most] = DELAY_MS;
        let die = BuildHasherDefault::<DefaultHasher>::new().hash_one(self.turn_began_ms);
        let delay = least + die % (most - least);
        let pace = if self.table.terms.delay { delay } else { PACE_MS };
        self.table.running_ms().map_or(pace, |left_ms| match self.table.terms.clock {
            Some(clock::TimeControl::Move { .. }) => pace.min(left_ms / 2),
            _ => pace.min(left_ms / CLOCK_PARTS),
        })
    }

    /// Drops any search, starts one if the engine is to move, and tells the page.
    fn begin_turn(&mut self, thought: Option<Thought>, out: &mut Effects<Self>) {
        let level = self.table.level_to_move();
        self.paused &= level.is_some();
        (self.turn_began_ms, self.hinting) = (out.now_ms(), None);
        self.thinking = level.filter(|_| !self.paused).map(|level| {
            let (opponent, table, seed) = (self.opponent.clone(), self.table.clone(), out.now_ms());
            let storage = out.storage().clone();
            out.spawn(move |job| {
                let progress = |thought| job.progress(Event::Thought(thought));
                opponent
                    .choose(&table, &storage, level, seed, job.stop_flag(), progress)
                    .map_or_else(Event::Failed, Event::Chosen)
            })
        });
        self.set_flag(out);
        self.show(thought, out);
        let Seats { black, white } = self.table.seats();
        self.keeper.follow(&self.table.game, [black, white], out);
    }

    fn show(&self, thought: Option<Thought>, out: &mut Effects<Self>) {
        let view = view::view(&self.table, self.thinking.is_some(), self.paused, thought);
        out.reply(Reply::View(Box::new(view)));
    }
}

/// Reads a saved game. One that was still being set up begins as it stands.
fn open(saved: &str) -> Result<Game, Error> {
    let mut game = Game::from_json(saved)?;
    if game.phase() == Phase::SettingUp {
        game.begin()?;
    }
    Ok(game)
}
