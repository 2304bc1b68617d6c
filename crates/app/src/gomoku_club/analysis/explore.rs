//! Exploring a forced win: the visitor tries defences, and the proof answers them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ludens_gomoku::{Color, Move, Position};
use ludens_gomoku_engine::{Proof, WinKind, solve};
use ludens_gomoku_records::NodeId;

use super::messages::{Exploring, Mode};
use super::study::Study;
use crate::gomoku_club::searcher::within;

const PROOF_TIME: Duration = Duration::from_secs(15);

pub struct Explore {
    pub attacker: Color,
    pub state: Exploring,
    /// Each proof so far, with the node at which it starts.
    proofs: Vec<(NodeId, Arc<Proof>)>,
}

impl Explore {
    pub fn new(attacker: Color) -> Self {
        Self { attacker, state: Exploring::Ready, proofs: Vec::new() }
    }

    pub fn learn(&mut self, node: NodeId, proof: Arc<Proof>) {
        self.proofs.push((node, proof));
    }

    /// The part of a proof that starts at a node where the attacker is to move.
    pub fn proof_at(&self, study: &Study, node: NodeId) -> Option<&Proof> {
        let path = study.record.path(node);
        self.proofs.iter().rev().find_map(|(start, proof)| {
            let later = &path[path.iter().position(|node| node == start)? + 1..];
            later.chunks(2).try_fold(&**proof, |proof, pair| {
                let played = |index: usize| Some(study.record.played(*pair.get(index)?)?.1);
                (played(0)? == Move::Stone(proof.attack())).then_some(())?;
                proof.replies().find(|&(reply, _)| Some(reply) == played(1)).map(|(_, rest)| rest)
            })
        })
    }

    pub fn mode(&self, study: &Study) -> Mode {
        let last = study.record.played(study.node).and_then(|(_, played)| played.point());
        let proof = study.record.parent(study.node).and_then(|parent| self.proof_at(study, parent));
        let replies =
            proof.filter(|proof| Some(proof.attack()) == last).into_iter().flat_map(Proof::replies);
        let defences = replies.filter_map(|(reply, _)| reply.point()).collect();
        Mode::Explore { attacker: self.attacker, state: self.state, defences }
    }
}

/// A defence that no proof lists loses to fours alone. The shortest such win gets shorter with
/// every move, so the attack can't go round in circles.
pub fn prove(position: &Position, stop: &AtomicBool) -> Option<Arc<Proof>> {
    let by = |kind| solve(position, kind, within(PROOF_TIME), stop).ok()?.proof;
    by(WinKind::Fours).or_else(|| by(WinKind::Any))
}
