//! A game of tactics with the solver looking on. The puzzles and the editor both use it.

mod messages;
#[cfg(test)]
mod tests;

use ludens_tactics::puzzle::{Generator, Puzzle, campaign};
use ludens_tactics::{self as rules, Budget, Game, Kind, Map, Rules, Terrain, solve_with_progress};

use self::messages::{Action, Analysis, Field, Happening, Lesson, Reply, Request, View};
use crate::{Effects, Job, Refusal, Screen};

/// Two or three seconds' work. Nodes need no clock, and give every visitor the same verdict.
const ANALYSIS_NODES: u64 = 12_000_000;
const ANALYSIS_MEMORY_MB: usize = 128;
const MAX_ACTIONS: usize = 10_000;

pub enum Event {
    Analysed(Analysis),
    Generated(Option<Puzzle>),
}

pub struct TacticsScreen {
    start: Game,
    game: Game,
    actions: Vec<Action>,
    /// The solver's last word on `game`.
    analysis: Option<Analysis>,
    job: Option<Job>,
}

impl Default for TacticsScreen {
    fn default() -> Self {
        let game = Game::new(&Map::default(), &Rules::swamp());
        Self { start: game.clone(), game, actions: Vec::new(), analysis: None, job: None }
    }
}

impl Screen for TacticsScreen {
    const NAME: &'static str = "tactics";
    type Request = Request;
    type Reply = Reply;
    type Event = Event;

    fn request(&mut self, request: Request, out: &mut Effects<Self>) -> Result<(), Refusal> {
        match request {
            Request::Open { start, rules, actions } => {
                let start = match rules {
                    Some(name) => {
                        let rules =
                            Rules::named(&name).ok_or("the rule set is not swamp or forest")?;
                        Game::new(&Map::parse(&start, &rules)?, &rules)
                    }
                    None => Game::open(&start, None)?,
                };
                self.open(start, actions, out)?;
            }
            Request::Play { action } => self.play(action, out)?,
            Request::Preview { action } => {
                // The pointer may be a step behind the game, which is no fault.
                let mut game = self.game.clone();
                if let Ok(events) = game.play(action.0) {
                    out.reply(Reply::Preview {
                        action,
                        events: wrap(events),
                        reply: reply_to(&game),
                    });
                }
            }
            Request::Undo => {
                let (_, earlier) = self.actions.split_last().ok_or("there is nothing to undo")?;
                self.open(self.start.clone(), earlier.to_vec(), out)?;
            }
            Request::Restart => self.open(self.start.clone(), Vec::new(), out)?,
            Request::Paint { at, letter } => {
                let mut map = self.start.map();
                match (Kind::from_letter(letter), Terrain::from_letter(letter)) {
                    (None, Some(terrain)) => map.set_terrain(at.0, terrain),
                    (None, None) if map.unit(at.0).is_none() => {
                        map.set_terrain(at.0, Terrain::Plain)
                    }
                    (kind, _) => map.set_unit(at.0, kind),
                }
                self.open(Game::new(&map, &self.start.rules()), Vec::new(), out)?;
            }
            Request::Campaign => {
                let lesson = |lesson: rules::puzzle::Lesson| {
                    let Puzzle { map, rounds, difficulty, needs, .. } = lesson.puzzle;
                    let field = Field::of(&Game::open(&map, None)?);
                    Ok(Lesson { id: lesson.id, map, rounds, difficulty, needs, field })
                };
                let lessons = campaign().into_iter().map(lesson).collect::<Result<_, Refusal>>()?;
                out.reply(Reply::Campaign { lessons });
            }
            Request::Generate { difficulty, seed } => {
                self.job = Some(out.spawn(move |job| {
                    let generator = Generator::new(difficulty).with_stop(job.stop_flag().clone());
                    Event::Generated(generator.generate(seed.into()))
                }));
            }
        }
        Ok(())
    }

    fn event(&mut self, event: Event, out: &mut Effects<Self>) {
        match event {
            Event::Analysed(analysis) => {
                self.analysis = Some(analysis.clone());
                out.reply(Reply::Analysis(analysis));
            }
            Event::Generated(puzzle) => {
                let rounds = puzzle.as_ref().map_or(0, |puzzle| puzzle.rounds);
                out.reply(Reply::Generated { map: puzzle.map(|puzzle| puzzle.map), rounds });
            }
        }
    }
}

impl TacticsScreen {
    fn open(
        &mut self,
        start: Game,
        actions: Vec<Action>,
        out: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        check_length(actions.len())?;
        let mut game = start.clone();
        for action in &actions {
            game.play(action.0)?;
        }
        (self.start, self.game, self.actions) = (start, game, actions);
        self.show(Vec::new(), out);
        self.analyse(out);
        Ok(())
    }

    fn play(&mut self, action: Action, out: &mut Effects<Self>) -> Result<(), Refusal> {
        check_length(self.actions.len() + 1)?;
        let events = self.game.play(action.0)?;
        self.actions.push(action);
        self.show(events, out);
        // The rest of a fastest win is a fastest win, so hints never change their mind.
        let is_followed = |known: &Analysis| {
            known.rounds == known.at_least
                && known.actions.first().is_some_and(|next| next.0 == action.0)
        };
        match self.analysis.take().filter(is_followed) {
            Some(mut known) => {
                known.actions.remove(0);
                let rounds = known
                    .rounds
                    .map(|rounds| rounds - u32::from(action.0 == rules::Action::EndTurn));
                self.job = None;
                self.event(
                    Event::Analysed(Analysis { rounds, at_least: rounds, done: true, ..known }),
                    out,
                );
            }
            None => self.analyse(out),
        }
        Ok(())
    }

    fn show(&self, events: Vec<rules::Event>, out: &mut Effects<Self>) {
        out.reply(Reply::View(Box::new(View {
            field: Field::of(&self.game),
            round: self.game.round(),
            outcome: self.game.outcome(),
            events: wrap(events),
            reply: reply_to(&self.game),
            actions: self.actions.clone(),
            map: self.start.map().to_string(),
            saved: self.game.to_json(),
            rules: self.game.rules().name().map(String::from),
        })));
    }

    fn analyse(&mut self, out: &mut Effects<Self>) {
        let game = self.game.clone();
        self.analysis = None;
        self.job = Some(out.spawn(move |job| {
            let budget = Budget::nodes(ANALYSIS_NODES).with_memory_mb(ANALYSIS_MEMORY_MB);
            let budget = budget.with_stop(job.stop_flag().clone());
            let progress = |so_far: &_| job.progress(Event::Analysed(Analysis::of(so_far, false)));
            Event::Analysed(Analysis::of(&solve_with_progress(&game, &budget, progress), true))
        }));
    }
}

fn check_length(actions: usize) -> Result<(), String> {
    if actions > MAX_ACTIONS {
        Err(format!("a game may have {MAX_ACTIONS} actions at most"))
    } else {
        Ok(())
    }
}

fn wrap(events: Vec<rules::Event>) -> Vec<Happening> {
    events.into_iter().map(Happening).collect()
}

fn reply_to(game: &Game) -> Vec<Happening> {
    wrap(game.clone().play(rules::Action::EndTurn).unwrap_or_default())
}
