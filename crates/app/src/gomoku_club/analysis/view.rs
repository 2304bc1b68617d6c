//! What the page is shown of the analysis board.

use std::collections::{HashMap, HashSet};

use ludens_gomoku::{Color, Move, Position};
use ludens_gomoku_records::{NodeId, Note};

use super::messages::{BestLine, Mode, Row, Step, View};
use super::study::about;
use super::threats::threats;
use super::{Activity, AnalysisScreen};
use crate::gomoku::messages::{Outcome, Stone};
use crate::gomoku::referee;
use crate::gomoku_club::stones;

/// A larger tree shows only the line through the present node, and the choices beside it.
const MAX_UNFOLDED_NODES: usize = 800;
/// The most alternatives to one move that are listed.
const MAX_ALTERNATIVES: usize = 80;
/// Characters of a comment that the tree shows.
const EXCERPT_CHARS: usize = 90;

impl AnalysisScreen {
    pub(super) fn view(&self, can_save: bool) -> View {
        let (study, record, node) = (&self.study, &self.study.record, self.study.node);
        let (game, path) = (study.game(node), study.path());
        let position = game.position();
        let is_hidden = matches!(&self.activity, Activity::Retry(retry) if retry.is_open());
        let mut number = 0;
        let line = study.line().into_iter().map(|node| self.step(node, &mut number)).collect();
        let points = record.children(node).filter_map(|next| record.played(next)?.1.point());
        let judgement = self.judged.get(&node).filter(|judgement| judgement.remark.is_some());
        let (mut marks, mut labels) = (Vec::new(), Vec::new());
        for note in record.notes(node) {
            match note {
                Note::Mark(at, symbol) => marks.push((*at, *symbol)),
                Note::Label(at, text) => {
                    labels.push((*at, text.chars().take(EXCERPT_CHARS).collect()))
                }
                _ => {}
            }
        }
        View {
            search: self.searches,
            rule: position.rule(),
            size: position.size(),
            stones: self.numbered_stones(position),
            to_move: position.to_move(),
            outcome: game.outcome().map(|end| Outcome { winner: end.winner, ending: end.ending }),
            winning_line: position.winning_line(),
            rulings: referee::rulings(&game),
            losing_foul: game.losing_foul().map(Into::into),
            threats: if game.outcome().is_some() || is_hidden { vec![] } else { threats(position) },
            can_pass: game.outcome().is_none() && position.check(Move::Pass).is_ok(),
            excluded: self.excluded.clone(),
            about: about(record),
            rows: if is_hidden { Vec::new() } else { self.rows() },
            line,
            index: path.len(),
            is_main_line: path.iter().all(|&choice| choice == 0),
            path,
            next: if is_hidden {
                Vec::new()
            } else {
                points.take(usize::from(record.size()).pow(2)).collect()
            },
            comment: record.comment(node).into(),
            marks,
            labels,
            better: judgement
                .filter(|_| !is_hidden)
                .and_then(|it| Some(BestLine::new(it.color, it.better.as_ref()?))),
            is_reviewed: study.line().iter().any(|node| self.judged.contains_key(node)),
            link: study.link(),
            can_save,
            mode: match &self.activity {
                Activity::Free => Mode::Free,
                Activity::Review { nodes, done } => {
                    Mode::Review { done: *done, moves: nodes.len() - 1 }
                }
                Activity::Explore(explore) => explore.mode(study),
                Activity::Retry(retry) => retry.mode(),
            },
        }
    }

    fn numbered_stones(&self, position: &Position) -> Vec<Stone> {
        let record = &self.study.record;
        let turns = record.path(self.study.node).into_iter().filter_map(|node| record.played(node));
        let numbers: HashMap<_, _> = turns.zip(1..).collect();
        let number = |stone: &Stone| numbers.get(&(stone.color, stone.at.into())).copied();
        stones(position)
            .into_iter()
            .map(|stone| Stone { number: number(&stone), ..stone })
            .collect()
    }

    /// The review's, or else the tree search's, or else the one that the record has.
    pub(super) fn evaluation(&self, node: NodeId) -> Option<f32> {
        let noted = self.study.record.notes(node).iter().find_map(|note| match note {
            Note::Evaluation(score) => Some(f32::from(*score) / super::WON),
            _ => None,
        });
        self.surveyed.get(&node).copied().filter(|_| !self.judged.contains_key(&node)).or(noted)
    }

    /// `number` counts the moves before the node, and then those up to it.
    fn step(&self, node: NodeId, number: &mut usize) -> Step {
        let (record, played) = (&self.study.record, self.study.record.played(node));
        *number += usize::from(played.is_some());
        let judgement = self.judged.get(&node);
        let mut comment: String = record.comment(node).chars().take(EXCERPT_CHARS).collect();
        comment.extend((comment.len() < record.comment(node).len()).then_some('…'));
        Step {
            node: node.index(),
            number: *number,
            played,
            evaluation: self.evaluation(node),
            remark: judgement.and_then(|judgement| judgement.remark),
            comment,
            folded: false,
        }
    }

    fn rows(&self) -> Vec<Row> {
        let record = &self.study.record;
        let is_small = record.nodes().nth(MAX_UNFOLDED_NODES).is_none();
        let mut rows = Vec::new();
        if is_small {
            self.add_line(&mut rows, NodeId::ROOT, 0, 0);
            return rows;
        }
        let here = HashSet::from([Some(self.study.node), record.parent(self.study.node)]);
        let (mut steps, mut number) = (Vec::new(), 0);
        for node in self.study.line().into_iter().skip(1) {
            let (parent, before) = (record.parent(node), number);
            let mut others = parent
                .iter()
                .flat_map(|&at| record.children(at))
                .filter(|&at| at != node)
                .peekable();
            let (is_fork, is_open) = (others.peek().is_some(), here.contains(&parent));
            steps.push(Step { folded: is_fork && !is_open, ..self.step(node, &mut number) });
            if is_fork && is_open {
                let stub = |at| Step {
                    folded: record.children(at).next().is_some(),
                    ..self.step(at, &mut { before })
                };
                rows.push(Row { indent: 0, steps: std::mem::take(&mut steps) });
                rows.push(Row {
                    indent: 1,
                    steps: others.take(MAX_ALTERNATIVES).map(stub).collect(),
                });
            }
        }
        rows.extend((!steps.is_empty()).then_some(Row { indent: 0, steps }));
        rows
    }

    /// A line, broken after each move that has alternatives to make room for them.
    fn add_line(&self, rows: &mut Vec<Row>, start: NodeId, indent: usize, mut number: usize) {
        let (record, mut steps) = (&self.study.record, Vec::new());
        for node in record.line(start).filter(|&node| node != NodeId::ROOT) {
            let before = number;
            steps.push(self.step(node, &mut number));
            let first = record.next_sibling(node).filter(|_| node != start);
            for other in std::iter::successors(first, |&other| record.next_sibling(other)) {
                rows.extend(
                    (!steps.is_empty()).then(|| Row { indent, steps: std::mem::take(&mut steps) }),
                );
                self.add_line(rows, other, indent + 1, before);
            }
        }
        rows.extend((!steps.is_empty()).then_some(Row { indent, steps }));
    }
}

/// Black's score in a game that has ended.
pub fn final_evaluation(winner: Option<Color>) -> f32 {
    winner.map_or(0.5, |winner| f32::from(winner == Color::Black))
}
