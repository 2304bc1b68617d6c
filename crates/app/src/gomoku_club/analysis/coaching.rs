//! The activities in which the engine does more than comment: review, exploring and exercises.

use std::sync::Arc;
use std::time::Duration;

use ludens_gomoku::{Color, Move, Point};
use ludens_gomoku_engine::{Judgement, Proof};
use ludens_gomoku_records::Note;

use super::explore::{Explore, prove};
use super::messages::{Exploring, Retrying};
use super::retry::{Retry, is_as_good};
use super::{Activity, AnalysisScreen, Event, WON};
use crate::gomoku_club::searcher::within;
use crate::{Effects, Refusal};

/// For each move of a review.
const REVIEW_TIME: Duration = Duration::from_millis(150);
/// Before a proof's answer, so that the defence can be seen first.
const ANSWER_DELAY: Duration = Duration::from_millis(250);

impl AnalysisScreen {
    pub(super) fn review(&mut self, out: &mut Effects<Self>) -> Result<(), Refusal> {
        let end = self.study.line().pop().unwrap_or_default();
        let (game, nodes) = self.study.record.game(end);
        if game.turns().is_empty() {
            return Err("there are no moves to review".into());
        }
        let searcher = self.searcher.clone();
        self.activity = Activity::Review { nodes, done: 0 };
        self.work = Some(out.spawn(move |job| {
            let progress = |judgement: &Judgement| job.progress(Event::Judged(judgement.clone()));
            let review = searcher.engine(1, &[]).review(
                &game,
                within(REVIEW_TIME),
                job.stop_flag(),
                progress,
            );
            review.map_or_else(Event::Failed, |_| Event::Reviewed)
        }));
        Ok(())
    }

    pub(super) fn note_judgement(&mut self, mut judgement: Judgement) {
        let Activity::Review { nodes, done } = &mut self.activity else { return };
        let (node, record) = (nodes[judgement.number], &mut self.study.record);
        *done += 1;
        if judgement.number <= record.opening_moves() {
            judgement.remark = None;
        }
        let score = (judgement.evaluation() * WON).round() as u16;
        record.add_note(node, Note::Evaluation(score)).expect("an evaluation is at most 1");
        self.judged.insert(node, judgement);
    }

    pub(super) fn explore(&mut self, attacker: Color, out: &mut Effects<Self>) {
        (self.activity, self.work) = (Activity::Explore(Explore::new(attacker)), None);
        self.attack(out);
    }

    /// While exploring, has the attacker move if it is that side's turn.
    pub(super) fn attack(&mut self, out: &mut Effects<Self>) {
        let Activity::Explore(explore) = &mut self.activity else { return };
        let game = self.study.game(self.study.node);
        let position = game.position().clone();
        if game.outcome().is_some() || position.to_move() != explore.attacker {
            return;
        }
        explore.state = Exploring::Proving;
        self.work = Some(match explore.proof_at(&self.study, self.study.node) {
            Some(proof) => out.after(ANSWER_DELAY, Event::Attack(proof.attack())),
            None => out.spawn(move |job| Event::Proved(prove(&position, job.stop_flag()))),
        });
    }

    pub(super) fn note_proof(&mut self, proof: Option<Arc<Proof>>, out: &mut Effects<Self>) {
        let Activity::Explore(explore) = &mut self.activity else { return };
        explore.state = Exploring::Unproven;
        if let Some(proof) = proof {
            explore.learn(self.study.node, proof);
            self.attack(out);
        }
    }

    pub(super) fn retry(&mut self, color: Color) -> Result<(), Refusal> {
        let retry = Retry::new(&self.study, &self.judged, color);
        let retry = retry.ok_or_else(|| format!("the review found no mistake by {color}"))?;
        (self.study.node, self.work) = (retry.mistake().from, None);
        self.activity = Activity::Retry(retry);
        Ok(())
    }

    pub(super) fn try_again(&mut self, at: Point, out: &mut Effects<Self>) -> Result<(), Refusal> {
        let Activity::Retry(retry) = &mut self.activity else { return Ok(()) };
        let (position, searcher) = (self.study.position(), self.searcher.clone());
        position.check(at)?;
        let (better, played) = (retry.mistake().better.clone(), retry.mistake().judgement.played);
        (retry.tried, retry.state) = (Some(at), Retrying::Checking);
        self.work = Some(out.spawn(move |job| {
            match played == at.into() {
                true => Event::Checked(false),
                false => is_as_good(&searcher, &position, at, &better, job.stop_flag())
                    .map_or_else(Event::Failed, Event::Checked),
            }
        }));
        Ok(())
    }

    /// Ends the wait for an exercise's answer. A good move goes into the tree.
    pub(super) fn settle_try(
        &mut self,
        state: Retrying,
        out: &mut Effects<Self>,
    ) -> Result<(), Refusal> {
        let Activity::Retry(retry) = &mut self.activity else { return Ok(()) };
        let answer = match state {
            Retrying::Revealed => Some(retry.mistake().better.moves[0]),
            Retrying::Right => retry.tried.map(Move::Stone),
            _ => None,
        };
        (retry.state, self.work) = (state, None);
        if let Some(answer) = answer {
            retry.tried = answer.point();
            self.study.play(retry.mistake().from, &[answer])?;
            self.edited(false, out);
        }
        Ok(())
    }

    pub(super) fn next_mistake(&mut self) {
        let Activity::Retry(retry) = &mut self.activity else { return };
        let has_next = retry.advance();
        (self.study.node, self.work) = (retry.mistake().from, None);
        if !has_next {
            self.activity = Activity::Free;
        }
    }
}
