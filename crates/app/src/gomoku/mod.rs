//! A game of gomoku or renju between any two of people and engines.

mod messages;
mod opponent;
mod referee;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::time::Duration;

use ludens_gomoku::{Color, Error, FoulPolicy, Game, Move, Phase, Rule, Stamp, Turn};
use ludens_gomoku_engine::Level;

use self::messages::{Can, Outcome, Played, Reply, Request, Seats, Stone, Thought, View};
use self::opponent::{Choice, Opponent};
use crate::{Effects, Job, Refusal, Screen};

/// The least time between two moves when an engine makes the second, so that each can be seen.
const PACE: Duration = Duration::from_millis(400);

pub enum Event {
    Thought(Thought),
    /// The search has ended.
    Chosen(Choice),
    /// The move has waited for the pace. It took this many milliseconds to find.
    Due(Choice, u64),
    /// The engine could not search, for this reason.
    Failed(String),
}

pub struct GomokuScreen {
    game: Game,
    seats: Seats,
    /// Whether an engine whose turn it is waits to be resumed.
    paused: bool,
    turn_began_ms: u64,
    opponent: Opponent,
    /// The engine's search, or the wait after it. Any change to the position drops it.
    thinking: Option<Job>,
}

impl Default for GomokuScreen {
    fn default() -> Self {
        Self {
            game: Game::new(Rule::default(), 15).expect("15 is a valid size"),
            seats: Seats::default(),
            paused: false,
            turn_began_ms: 0,
            opponent: Opponent::default(),
            thinking: None,
        }
    }
}

impl Screen for GomokuScreen {
    const NAME: &'static str = "gomoku";
    type Request = Request;
    type Reply = Reply;
    type Event = Event;

    fn request(&mut self, request: Request, out: &mut Effects<Self>) -> Result<(), Refusal> {
        match request {
            Request::New { rule, size, seats } => {
                let mut game = Game::new(rule, size)?;
                game.set_foul_policy(self.game.foul_policy());
                (self.seats, self.game, self.paused) = (seats, game, false);
            }
            Request::Restore { saved, seats, paused } => {
                (self.game, self.seats, self.paused) = (open(&saved)?, seats, paused);
            }
            Request::Load { saved } => (self.game, self.paused) = (open(&saved)?, true),
            Request::Play { at } => return self.play(at.into(), out),
            Request::Pass => return self.play(Move::Pass, out),
            Request::Undo => {
                self.game = self.taken_back()?;
                self.paused = self.seats.are_engines();
            }
            Request::Redo => {
                self.redo()?;
                self.paused = self.seats.are_engines();
            }
            Request::Resign => self.game.resign(self.resigner().ok_or("nobody can resign now")?)?,
            Request::Pause { paused } => self.paused = paused,
            Request::Seat { seats } => {
                let mover = self.game.position().to_move();
                let before = std::mem::replace(&mut self.seats, seats);
                if before.of(mover) == seats.of(mover) {
                    self.show(None, out);
                    return Ok(());
                }
            }
            Request::RefuseFouls { refuse } => {
                self.game.set_foul_policy(if refuse {
                    FoulPolicy::Refuse
                } else {
                    FoulPolicy::Lose
                });
                self.show(None, out);
                return Ok(());
            }
            Request::Hurry => {
                self.thinking.iter().for_each(Job::hurry);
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
                let wait = PACE.saturating_sub(Duration::from_millis(spent_ms));
                self.thinking = Some(out.after(wait, Event::Due(choice, spent_ms)));
            }
            Event::Due(Choice { played, thought }, spent_ms) => {
                let stamp = Stamp::new(out.now_ms(), spent_ms).with_evaluation(thought.evaluation);
                match self.game.play(played, stamp) {
                    Ok(()) => self.begin_turn(Some(thought), out),
                    Err(cause) => self.event(Event::Failed(cause.to_string()), out),
                }
            }
            Event::Failed(cause) => {
                out.reply(Reply::Failed { cause });
                self.paused = true;
                self.begin_turn(None, out);
            }
        }
    }
}

impl GomokuScreen {
    fn play(&mut self, played: Move, out: &mut Effects<Self>) -> Result<(), Refusal> {
        if self.level_to_move(&self.game).is_some() {
            return Err("it is the engine's turn".into());
        }
        let stamp = Stamp::new(out.now_ms(), out.now_ms().saturating_sub(self.turn_began_ms));
        match self.game.play(played, stamp) {
            Ok(()) => self.begin_turn(None, out),
            Err(error @ Error::Forbidden(point, _)) => {
                out.reply(Reply::Refused(self.game.position().ruling(point).ok_or(error)?.into()));
            }
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// The game at a person's previous turn, or one move back between two engines.
    fn taken_back(&self) -> Result<Game, Error> {
        let mut game = self.game.clone();
        game.undo()?;
        // Taking back a resignation removes no stone, and the engine may carry on from there.
        let removed_a_move = game.turns().len() < self.game.turns().len();
        if removed_a_move && !self.seats.are_engines() && self.level_to_move(&game).is_some() {
            game.undo()?;
        }
        Ok(game)
    }

    /// Plays a move again, and the engine's answer to a person with it.
    fn redo(&mut self) -> Result<(), Error> {
        self.game.redo()?;
        let has_answer = self.level_to_move(&self.game).is_some() && !self.game.undone().is_empty();
        if has_answer && !self.seats.are_engines() { self.game.redo() } else { Ok(()) }
    }

    /// The person to move, or else the person who waits.
    fn resigner(&self) -> Option<Color> {
        let mover = self.game.position().to_move();
        let person = [mover, !mover].into_iter().find(|&color| self.seats.of(color).is_none());
        person.filter(|_| self.game.outcome().is_none())
    }

    /// The level of the engine whose turn it is, if the game is on.
    fn level_to_move(&self, game: &Game) -> Option<Level> {
        self.seats.of(game.position().to_move()).filter(|_| game.outcome().is_none())
    }

    /// Drops any search, starts one if the engine is to move, and tells the page.
    fn begin_turn(&mut self, thought: Option<Thought>, out: &mut Effects<Self>) {
        let level = self.level_to_move(&self.game);
        self.paused &= level.is_some();
        self.turn_began_ms = out.now_ms();
        self.thinking = level.filter(|_| !self.paused).map(|level| {
            let (opponent, position) = (self.opponent.clone(), self.game.position().clone());
            let seed = out.now_ms();
            out.spawn(move |job| {
                let progress = |thought| job.progress(Event::Thought(thought));
                opponent
                    .choose(&position, level, seed, job.stop_flag(), progress)
                    .map_or_else(Event::Failed, Event::Chosen)
            })
        });
        self.show(thought, out);
    }

    fn show(&self, thought: Option<Thought>, out: &mut Effects<Self>) {
        let (game, position) = (&self.game, self.game.position());
        let is_on = game.outcome().is_none();
        let can_play = is_on && self.level_to_move(game).is_none();
        out.reply(Reply::View(Box::new(View {
            rule: position.rule(),
            size: position.size(),
            stones: stones(game),
            to_move: position.to_move(),
            moves: game.turns().iter().map(played).collect(),
            undone: game.undone().iter().map(played).collect(),
            outcome: game.outcome().map(|end| Outcome { winner: end.winner, ending: end.ending }),
            winning_line: position.winning_line(),
            losing_foul: game.losing_foul().map(Into::into),
            rulings: referee::rulings(game),
            void_rows: referee::void_rows(game),
            refuses_fouls: game.foul_policy() == FoulPolicy::Refuse,
            seats: self.seats,
            levels: Level::FULL.number(),
            thinking: self.thinking.is_some(),
            paused: self.paused,
            thought,
            can: Can {
                play: can_play,
                pass: can_play && position.check(Move::Pass).is_ok(),
                undo: self.taken_back().is_ok(),
                redo: is_on && !game.undone().is_empty(),
                resign: self.resigner(),
            },
            saved: game.to_json(),
        })));
    }
}

impl Seats {
    fn of(self, color: Color) -> Option<Level> {
        [self.black, self.white][color as usize]
    }

    fn are_engines(self) -> bool {
        self.black.is_some() && self.white.is_some()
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

fn stones(game: &Game) -> Vec<Stone> {
    let numbered = game.turns().iter().zip(1..);
    let numbers: HashMap<_, _> =
        numbered.filter_map(|(turn, number)| Some((turn.played.point()?, number))).collect();
    let position = game.position();
    let stone =
        |at| Some(Stone { at, color: position.stone(at)?, number: numbers.get(&at).copied() });
    position.points().filter_map(stone).collect()
}

fn played(turn: &Turn) -> Played {
    Played { color: turn.color, at: turn.played.point(), evaluation: turn.stamp.evaluation }
}
