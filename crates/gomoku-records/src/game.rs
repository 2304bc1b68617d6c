//! Records of games and positions from the rules crate.

use ludens_gomoku::{Color, Ending, Game, OpeningRule, Position, Stamp};

use crate::note::{MAX_MS, WON};
use crate::{NodeId, Note, Record, Tag, Winner};

const VALID: &str = "a position's size and stones are valid";

/// The position's stones as set-up stones, without its moves.
impl From<&Position> for Record {
    fn from(position: &Position) -> Self {
        let mut record = Self::new(position.size()).expect(VALID);
        record.set_rule(position.rule());
        for color in Color::BOTH {
            for point in position.stones(color) {
                record.put_note(NodeId::ROOT, Note::Stone(point, Some(color))).expect(VALID);
            }
        }
        if position.stone_count() > 0 || position.to_move() == Color::White {
            record.put_note(NodeId::ROOT, Note::ToMove(position.to_move())).expect(VALID);
        }
        record
    }
}

/// The moves on the board with their stamps, and the result. Undone moves are left out.
impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let (mut record, mut node) = (Self::from(game.start()), NodeId::ROOT);
        for turn in game.turns() {
            node = (record.append(node, Some((turn.color, turn.played))))
                .expect("two passes in a row end a game, so it is no longer than two boards");
            let score = |score: f32| (score.clamp(0.0, 1.0) * f32::from(WON)).round() as u16;
            let notes = [
                turn.stamp.at_ms.map(|ms| Note::AtMs(ms.min(MAX_MS))),
                turn.stamp.thinking_ms.map(|ms| Note::ThinkingMs(ms.min(MAX_MS))),
                turn.stamp.evaluation.map(score).map(Note::Evaluation),
            ];
            for note in notes.into_iter().flatten() {
                record.put_note(node, note).expect("the values are in range");
            }
        }
        let opening = game.opening();
        if opening.rule() != OpeningRule::Free {
            record.set_tag(Tag::OpeningRule, &opening.rule().to_string());
            let fifth = game.turns().get(4).and_then(|turn| turn.played.point());
            let offers = opening.offers().iter().filter(|&&offer| Some(offer) != fifth);
            record.set_tag(
                Tag::Offers,
                &offers.map(|at| at.to_string()).collect::<Vec<_>>().join(","),
            );
        }
        if let Some(outcome) = game.outcome() {
            let manner = match outcome.ending {
                Ending::Resignation => "R",
                Ending::Time => "T",
                Ending::ForbiddenMove => "F",
                _ => "",
            };
            let winner = Winner::from(outcome.winner).result();
            record.set_tag(Tag::Result, &format!("{winner}{manner}"));
        }
        record
    }
}

impl Record {
    /// The line to this node as a refereed game, and the node of each of the game's positions.
    /// It starts after the last set-up stone or move out of turn, and stops where the rule ends
    /// the game or refuses a move.
    pub fn game(&self, node: NodeId) -> (Game, Vec<NodeId>) {
        let path = self.path(node);
        let is_break = |pair: &[NodeId]| {
            let mover = self.played(pair[1]).map(|(color, _)| color);
            self.is_set_up(pair[1]) || mover.is_some_and(|color| color != self.to_move(pair[0]))
        };
        let start = path.windows(2).rposition(is_break).map_or(0, |before| before + 1);
        let mut game = Game::from_position(&self.position(path[start]));
        let mut nodes = vec![path[start]];
        for &node in &path[start + 1..] {
            match self.played(node).map(|(_, played)| game.play(played, Stamp::default())) {
                Some(Ok(())) => nodes.push(node),
                Some(Err(_)) => break,
                None => {}
            }
        }
        (game, nodes)
    }
}
