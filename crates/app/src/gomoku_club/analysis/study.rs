//! The record on the analysis board: where it comes from, how it is edited, and where it goes.

use std::hash::{DefaultHasher, Hasher};

use ludens_gomoku::{Color, Error, Game, Move, Point, Position, parse_moves};
use ludens_gomoku_library::{GameId, Shelf, Slot};
use ludens_gomoku_records::{Format, NodeId, Note, Reader, Record, Symbol, Tag, Writer, Written};

use super::messages::{Kept, Link, Origin};
use crate::Refusal;

/// A record past either limit is too much to send and store after every move.
const MAX_KEPT_NODES: usize = 20_000;
const MAX_KEPT_BYTES: usize = 1 << 20;
const MAX_COMMENT_BYTES: usize = 64 << 10;
const SYMBOLS: [Symbol; 4] = [Symbol::Triangle, Symbol::Circle, Symbol::Square, Symbol::Cross];

pub struct Study {
    pub record: Record,
    pub node: NodeId,
    pub origin: Option<Origin>,
}

impl Default for Study {
    fn default() -> Self {
        Self::new(Record::new(15).expect("15 is a valid size"))
    }
}

impl Study {
    /// A game opens at its end, and a tree at its root, unless the record says where.
    pub fn new(record: Record) -> Self {
        let marked = record.nodes().find(|&node| record.notes(node).contains(&Note::Start));
        let is_game = record.nodes().all(|node| record.next_sibling(node).is_none());
        let node = marked.unwrap_or(if is_game { record.end() } else { NodeId::ROOT });
        Self { record, node, origin: None }
    }

    pub fn from_link(link: &Link) -> Result<Self, Refusal> {
        let or = |text: &'_ str, usual: &'static str| {
            if text.trim().is_empty() { usual } else { text.trim() }.to_owned()
        };
        let size =
            or(&link.size, "15").parse().map_err(|_| "the size is not a number from 5 to 22")?;
        let [black, white] = [&link.black, &link.white].map(|stones| {
            parse_moves(stones)
                .map(|moves| moves.into_iter().filter_map(Move::point).collect::<Vec<_>>())
        });
        let (black, white) = (black?, white?);
        let turn =
            or(&link.turn, if black.len() > white.len() { "white" } else { "black" }).parse()?;
        let start =
            Position::from_stones(or(&link.rule, "renju").parse()?, size, &black, &white, turn)?;
        let mut study = Self::new(Record::from(&start));
        study.record.set_tag(Tag::OpeningRule, &link.opening);
        study.play(NodeId::ROOT, &parse_moves(&link.moves)?)?;
        Ok(study)
    }

    /// The link that opens the present position.
    pub fn link(&self) -> Link {
        let position = self.position();
        let (game, nodes) = self.record.game(self.node);
        let is_whole = nodes.last() == Some(&self.node);
        let (start, turns) =
            if is_whole { (game.start(), game.turns()) } else { (&position, &[][..]) };
        let [black, white] =
            Color::BOTH.map(|color| start.stones(color).map(|at| at.to_string()).collect());
        let is_plain = start.stone_count() == 0 && start.to_move() == Color::Black;
        Link {
            moves: turns.iter().map(|turn| turn.played.to_string()).collect(),
            black,
            white,
            turn: if is_plain { String::new() } else { start.to_move().to_string() },
            rule: start.rule().to_string(),
            size: start.size().to_string(),
            opening: String::new(),
        }
    }

    pub fn from_shelf(shelf: &dyn Shelf, id: GameId) -> Result<Self, Refusal> {
        let record = shelf.get(id)?;
        Ok(Self { origin: Some(origin(id, &record)), ..Self::new(record) })
    }

    /// Replaces the game that it came from, unless that has changed since. Then both are kept.
    pub fn save(&mut self, shelf: &dyn Shelf) -> Result<(), Refusal> {
        let is_unchanged =
            |old: &&Origin| shelf.get(old.id).is_ok_and(|now| origin(old.id, &now) == **old);
        let slot =
            self.origin.as_ref().filter(is_unchanged).map_or(Slot::New, |old| Slot::Id(old.id));
        self.origin = Some(origin(shelf.save(slot, &self.record)?, &self.record));
        Ok(())
    }

    pub fn kept(&self) -> Kept {
        let is_small = self.record.nodes().nth(MAX_KEPT_NODES).is_none();
        let json = is_small.then(|| write(&self.record, Format::Json).ok()).flatten();
        let record = json.and_then(|json| String::from_utf8(json.bytes).ok());
        Kept {
            record: record.filter(|json| json.len() <= MAX_KEPT_BYTES),
            origin: self.origin.clone(),
        }
    }

    pub fn restore(json: &str, origin: Option<Origin>) -> Result<Self, Refusal> {
        let record = Reader::new().with_format(Format::Json).read(json.as_bytes())?.remove(0);
        Ok(Self { origin, ..Self::new(record) })
    }

    /// Which continuation leads to the present node at each step. Unlike a node's index, this
    /// still holds once the record has been written and read again.
    pub fn path(&self) -> Vec<usize> {
        let choice =
            |pair: &[NodeId]| self.record.children(pair[0]).position(|next| next == pair[1]);
        self.record.path(self.node).windows(2).filter_map(choice).collect()
    }

    pub fn follow(&mut self, path: &[usize]) {
        self.node = NodeId::ROOT;
        for &choice in path {
            let Some(next) = self.record.children(self.node).nth(choice) else { break };
            self.node = next;
        }
    }

    pub fn find(&self, index: usize) -> Result<NodeId, Refusal> {
        Ok(self.record.node(index).ok_or("that move is no longer in the tree")?)
    }

    pub fn position(&self) -> Position {
        self.record.position(self.node)
    }

    /// The game as it stands at a node. Unlike a position, it knows of a forbidden last move.
    pub fn game(&self, node: NodeId) -> Game {
        let (game, nodes) = self.record.game(node);
        if nodes.last() == Some(&node) {
            game
        } else {
            Game::from_position(&self.record.position(node))
        }
    }

    /// The line through the present node, from the root to its end.
    pub fn line(&self) -> Vec<NodeId> {
        self.record.path(self.node).into_iter().chain(self.record.line(self.node).skip(1)).collect()
    }

    /// The node so many steps along the line, as far as that goes.
    pub fn along(&self, by: i32) -> NodeId {
        let (line, index) = (self.line(), self.record.path(self.node).len() - 1);
        line[index.saturating_add_signed(by as isize).min(line.len() - 1)]
    }

    /// The node so many places round among the alternatives.
    pub fn beside(&self, by: i32) -> NodeId {
        let Some(parent) = self.record.parent(self.node) else { return self.node };
        let others: Vec<_> = self.record.children(parent).collect();
        let index = others.iter().position(|&other| other == self.node).unwrap_or(0);
        others[(index as i64 + i64::from(by)).rem_euclid(others.len() as i64) as usize]
    }

    /// Plays all of these moves or none. A forbidden one is played, and ends its line.
    pub fn play(&mut self, from: NodeId, moves: &[Move]) -> Result<(), Refusal> {
        let mut game = self.game(from);
        for (number, &played) in (1..).zip(moves) {
            let place = |cause: Error| {
                if moves.len() > 1 { Error::AtMove(number, cause.into()) } else { cause }
            };
            game.play(played, Default::default()).map_err(place)?;
        }
        self.node = moves.iter().try_fold(from, |node, &played| self.record.play(node, played))?;
        Ok(())
    }

    pub fn remove(&mut self) {
        if let Some(parent) = self.record.parent(self.node) {
            self.record.remove(std::mem::replace(&mut self.node, parent));
        }
    }

    pub fn comment(&mut self, node: NodeId, text: String) -> Result<(), Refusal> {
        if text.len() > MAX_COMMENT_BYTES {
            return Err(format!("a comment is at most {} KB", MAX_COMMENT_BYTES >> 10).into());
        }
        self.record.remove_notes(node, |note| matches!(note, Note::Comment(_)));
        Ok(self.record.add_note(node, Note::Comment(text.into()))?)
    }

    pub fn mark(&mut self, at: Point) -> Result<(), Refusal> {
        let notes = self.record.notes(self.node);
        let had = SYMBOLS.iter().position(|&symbol| notes.contains(&Note::Mark(at, symbol)));
        match SYMBOLS.get(had.map_or(0, |index| index + 1)) {
            Some(&symbol) => self.record.add_note(self.node, Note::Mark(at, symbol))?,
            None => self.record.remove_notes(
                self.node,
                |note| matches!(note, Note::Mark(point, _) if *point == at),
            ),
        }
        Ok(())
    }
}

pub fn write(record: &Record, format: Format) -> Result<Written, Refusal> {
    let mut writer = Writer::new(format);
    writer.push(record)?;
    Ok(writer.finish())
}

/// The digest may differ in another release, which costs only a second copy of the game.
fn origin(id: GameId, record: &Record) -> Origin {
    let mut hasher = DefaultHasher::new();
    hasher.write(&write(record, Format::Protobuf).map(|file| file.bytes).unwrap_or_default());
    Origin { id, digest: hasher.finish().to_string() }
}

/// The players, the event and the date.
pub fn about(record: &Record) -> Vec<String> {
    let players = [Tag::Black, Tag::White].map(|tag| record.tag(tag));
    let names = players.map(|name| name.unwrap_or("?")).join(" – ");
    let others = [record.tag(Tag::Event).or(record.tag(Tag::Title)), record.tag(Tag::Date)];
    let all = [(players != [None; 2]).then_some(&*names)].into_iter().chain(others);
    all.flatten().map(|text| text.chars().take(200).collect()).collect()
}
