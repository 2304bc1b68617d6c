//! The analysis board: a tree of variations, the engine's view of it, and the review of a game.

mod coaching;
mod explore;
mod live;
mod messages;
mod retry;
mod sources;
mod study;
#[cfg(test)]
mod tests;
mod threats;
mod view;

use std::collections::HashMap;
use std::sync::Arc;

use ludens_gomoku::{Move, Point, Position};
use ludens_gomoku_engine::{Engine, Error, Judgement, Proof};
use ludens_gomoku_records::{MAX_BYTES, NodeId, Record};

use self::explore::Explore;
use self::live::Inquiry;
use self::messages::{Exploring, Reply, Request, Retrying};
use self::retry::Retry;
use self::study::Study;
use super::searcher::Searcher;
use super::upload::{GUEST_BYTES, Upload};
use crate::{Effects, Job, Refusal, Screen};

const MAX_LINES: u8 = 8;
/// The evaluation that a record gives to a won game.
const WON: f32 = 10_000.0;

pub enum Event {
    Finding(Reply),
    /// The engine could not look at the position.
    GaveUp(Error),
    Judged(Judgement),
    Reviewed,
    Proved(Option<Arc<Proof>>),
    Attack(Point),
    Checked(bool),
    /// The activity can't go on.
    Failed(Error),
}

type Question = fn(&Inquiry, &mut Engine) -> Result<(), Error>;

#[derive(Default)]
enum Activity {
    #[default]
    Free,
    /// `nodes` are those of the game's positions.
    Review {
        nodes: Vec<NodeId>,
        done: usize,
    },
    Explore(Explore),
    Retry(Retry),
}

#[derive(Default)]
pub struct AnalysisScreen {
    study: Study,
    /// The games of the last file, if it had several.
    games: Vec<Record>,
    upload: Upload,
    activity: Activity,
    judged: HashMap<NodeId, Judgement>,
    /// The tree search's evaluation of each node that it has seen.
    surveyed: HashMap<NodeId, f32>,

    searcher: Searcher,
    lines: u8,
    excluded: Vec<Point>,
    /// Counts the times that the engine's findings went stale.
    searches: u32,
    /// The one job: the activity's, or else the engine's look at the position.
    work: Option<Job>,
}

/// What a request or an event has changed.
enum Change {
    Nothing,
    /// The record, but not the question that the engine is working on.
    Notes,
    /// The position, or what the engine is to do about it.
    Question,
}

impl Screen for AnalysisScreen {
    const NAME: &'static str = "gomoku/analysis";
    type Request = Request;
    type Reply = Reply;
    type Event = Event;

    fn request(&mut self, request: Request, out: &mut Effects<Self>) -> Result<(), Refusal> {
        let before = self.study.node;
        let change = self.handle(request, out)?;
        if self.study.node != before {
            self.excluded.clear();
        }
        match change {
            Change::Nothing => {}
            Change::Notes => {
                self.edited(false, out);
                self.show(out);
            }
            Change::Question => self.refresh(out),
        }
        Ok(())
    }

    fn event(&mut self, event: Event, out: &mut Effects<Self>) {
        let mut outcome = Ok(());
        match event {
            Event::Finding(Reply::Rated { node, evaluation }) => {
                // A review knows better.
                let unjudged =
                    self.study.record.node(node).filter(|it| !self.judged.contains_key(it));
                if let Some(unjudged) = unjudged {
                    self.surveyed.insert(unjudged, evaluation);
                    out.reply(Reply::Rated { node, evaluation });
                }
                return;
            }
            Event::Finding(reply) => return out.reply(reply),
            Event::GaveUp(cause) => {
                out.error(cause);
                return out.reply(Reply::Idle);
            }
            Event::Judged(judgement) => self.note_judgement(judgement),
            Event::Reviewed => {
                self.activity = Activity::Free;
                self.edited(false, out);
            }
            Event::Proved(proof) => self.note_proof(proof, out),
            Event::Attack(at) => outcome = self.play(None, &[at.into()], out),
            Event::Checked(true) => outcome = self.settle_try(Retrying::Right, out),
            Event::Checked(false) => outcome = self.settle_try(Retrying::Wrong, out),
            Event::Failed(cause) => outcome = Err(cause.into()),
        }
        if let Err(Refusal(cause)) = outcome {
            out.error(cause);
            self.activity = Activity::Free;
        }
        self.refresh(out);
    }
}

impl AnalysisScreen {
    fn handle(&mut self, request: Request, out: &mut Effects<Self>) -> Result<Change, Refusal> {
        let study = &mut self.study;
        match request {
            Request::Link(link) => self.open_alone(Study::from_link(&link)?, out),
            Request::Paste { text } => self.paste(&text, out)?,
            Request::Restore { kept, path } => self.restore(kept, &path, out)?,
            Request::Stored { id, node } => self.open_stored(id, node, out)?,
            Request::File(chunk) => {
                let limit = out.storage().shelf().map_or(GUEST_BYTES, |_| MAX_BYTES);
                let Some(file) = self.upload.take(chunk, limit)? else {
                    return Ok(Change::Nothing);
                };
                self.open_file(&file.reader, &file.bytes, out)?;
            }
            Request::Pick { index } => {
                let game = self.games.get(index).ok_or("the file has no such game")?;
                self.open(Study::new(game.clone()), out);
            }

            Request::Go { node } => return Ok(self.go(self.study.find(node)?)),
            Request::Step { by } => return Ok(self.go(self.study.along(by))),
            Request::Switch { by } => return Ok(self.go(self.study.beside(by))),
            Request::Play { from, moves } => self.play(from, &moves, out)?,
            Request::Remove => {
                study.remove();
                self.activity = Activity::Free;
                self.edited(true, out);
            }
            Request::Rule { rule } => {
                study.record.set_rule(rule);
                self.forget();
                self.edited(false, out);
            }
            Request::Promote => {
                study.record.promote(study.node);
                return Ok(Change::Notes);
            }
            Request::Comment { node, text } => {
                return study.comment(study.find(node)?, text).map(|()| Change::Notes);
            }
            Request::Mark { at } => return study.mark(at).map(|()| Change::Notes),
            Request::Save => {
                study.save(&*out.storage().shelf()?)?;
                out.reply(Reply::Saved);
                return Ok(Change::Notes);
            }
            Request::Export { format } => {
                let written = study::write(&study.record, format.parse()?)?;
                let dropped = written.losses.iter().map(ToString::to_string).collect();
                out.bytes(written.bytes);
                out.reply(Reply::Exported { dropped });
                return Ok(Change::Nothing);
            }

            Request::Engine { lines } => self.lines = lines.min(MAX_LINES),
            Request::Exclude { at: None } => self.excluded.clear(),
            Request::Exclude { at: Some(at) } if self.excluded.contains(&at) => {
                self.excluded.retain(|&point| point != at);
            }
            Request::Exclude { at: Some(at) } => {
                study.position().check(at)?;
                self.excluded.push(at);
            }
            Request::Defences => return self.ask(|it, engine| it.defences(engine), out),
            Request::Balance => return self.ask(|it, engine| it.balance(engine), out),

            Request::Review => self.review(out)?,
            Request::Explore { attacker } => self.explore(attacker, out),
            Request::Retry { color } => self.retry(color)?,
            Request::Reveal => self.settle_try(Retrying::Revealed, out)?,
            Request::NextMistake => self.next_mistake(),
            Request::Leave => self.activity = Activity::Free,
        }
        Ok(Change::Question)
    }

    /// An exercise holds the board until it is answered.
    fn go(&mut self, node: NodeId) -> Change {
        match &mut self.activity {
            _ if node == self.study.node => return Change::Nothing,
            Activity::Retry(retry) if retry.is_open() => return Change::Nothing,
            Activity::Explore(explore) => (explore.state, self.work) = (Exploring::Ready, None),
            _ => {}
        }
        self.study.node = node;
        Change::Question
    }

    fn play(
        &mut self,
        from: Option<usize>,
        moves: &[Move],
        out: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        if matches!(&self.activity, Activity::Retry(retry) if retry.is_open()) {
            let [Move::Stone(at)] = *moves else { return Err("try one stone".into()) };
            return self.try_again(at, out);
        }
        let from = from.map_or(Ok(self.study.node), |node| self.study.find(node))?;
        self.study.play(from, moves)?;
        self.edited(false, out);
        if let Activity::Explore(explore) = &mut self.activity {
            (explore.state, self.work) = (Exploring::Ready, None);
            self.attack(out);
        }
        Ok(())
    }

    fn edited(&self, replaced: bool, out: &mut Effects<Self>) {
        out.reply(Reply::Kept { kept: self.study.kept(), replaced });
    }

    /// Drops what the engine thought of the record.
    fn forget(&mut self) {
        self.activity = Activity::Free;
        self.judged.clear();
        self.surveyed.clear();
        self.excluded.clear();
    }

    /// Starts the engine afresh, unless an activity has it, and tells the page.
    fn refresh(&mut self, out: &mut Effects<Self>) {
        self.searches += 1;
        let outcome = self.study.game(self.study.node).outcome();
        if let Some(outcome) = outcome {
            self.surveyed.insert(self.study.node, view::final_evaluation(outcome.winner));
        }
        if matches!(self.activity, Activity::Free) {
            let is_on = self.lines > 0 && outcome.is_none();
            self.work = is_on.then(|| self.inquire(|it, engine| it.analyse(engine), out));
        }
        self.show(out);
    }

    /// Has the engine answer a question in place of its running analysis.
    fn ask(&mut self, question: Question, out: &mut Effects<Self>) -> Result<Change, Refusal> {
        if !matches!(self.activity, Activity::Free) {
            return Err("the engine is busy".into());
        }
        self.work = Some(self.inquire(question, out));
        Ok(Change::Nothing)
    }

    fn inquire(&self, question: Question, out: &mut Effects<Self>) -> Job {
        let (searcher, position) = (self.searcher.clone(), self.study.position());
        let (lines, excluded) = (self.lines.into(), self.excluded.clone());
        let node = excluded.is_empty().then_some(self.study.node);
        let unrated = node.map(|_| self.unrated()).unwrap_or_default();
        out.spawn(move |job| {
            let tell = |reply| job.progress(Event::Finding(reply));
            let inquiry = Inquiry {
                position: &position,
                node,
                unrated: &unrated,
                stop: job.stop_flag(),
                tell: &tell,
            };
            let outcome = question(&inquiry, &mut searcher.engine(lines, &excluded));
            outcome.map_or_else(Event::GaveUp, |()| Event::Finding(Reply::Idle))
        })
    }

    /// The positions of the present line that have no evaluation, but for the one on the board.
    fn unrated(&self) -> Vec<(NodeId, Position)> {
        let (game, nodes) = self.study.record.game(self.study.line().pop().unwrap_or_default());
        let (mut position, mut unrated) = (game.start().clone(), Vec::new());
        let moves = std::iter::once(None).chain(game.turns().iter().map(|turn| Some(turn.played)));
        for (node, played) in nodes.into_iter().zip(moves) {
            if played.is_some_and(|played| position.play(played).is_err())
                || position.outcome().is_some()
            {
                break;
            }
            if node != self.study.node && self.evaluation(node).is_none() {
                unrated.push((node, position.clone()));
            }
        }
        unrated
    }

    fn show(&self, out: &mut Effects<Self>) {
        out.reply(Reply::View(Box::new(self.view(out.storage().shelf().is_ok()))));
    }
}
