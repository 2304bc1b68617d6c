use std::collections::BTreeMap;
use std::iter::successors;

use ludens_gomoku::{Color, Move, Point, Position, Rule};

use crate::error::quote;
use crate::formats::sgf::is_free_property;
use crate::note::{MAX_MS, WON, tidy_line};
use crate::{Error, ErrorKind, MAX_DEPTH, MAX_NODES, Note, Tag};

/// A node of one [`Record`]. Edits leave it valid; a record that is read again numbers its nodes
/// afresh. Using it on another record may panic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// The node before the first move.
    pub const ROOT: Self = Self(0);

    /// The node's number, which [`Record::node`] takes.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The root is nobody's child or sibling, so a link to it means none.
    fn link(self) -> Option<Self> {
        (self != Self::ROOT).then_some(self)
    }
}

/// 48 bytes, so that libraries of millions of nodes stay small.
#[derive(Clone, Debug, Default)]
struct Node {
    parent: NodeId,
    first_child: NodeId,
    last_child: NodeId,
    next_sibling: NodeId,
    depth: u16,
    played: Option<(Color, Move)>,
    notes: Vec<Note>,
}

/// A game or a study: a tree of moves with notes, and tags. The first child of each node
/// continues the main line.
///
/// ```
/// use ludens_gomoku::Move;
/// use ludens_gomoku_records::{NodeId, Note, Record};
///
/// let mut record = Record::new(15)?;
/// let first = record.play(NodeId::ROOT, "h8".parse::<Move>()?)?;
/// record.add_note(first, Note::Comment("the centre".into()))?;
/// assert_eq!(record.position(record.end()).stone_count(), 1);
/// # Ok::<(), ludens_gomoku_records::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    size: u8,
    rule: Option<Rule>,
    tags: BTreeMap<Tag, String>,
    nodes: Vec<Node>,
}

impl Record {
    /// An empty board of `size` by `size` points.
    pub fn new(size: u8) -> Result<Self, Error> {
        Position::new(Rule::default(), size)?;
        Ok(Self { size, rule: None, tags: BTreeMap::new(), nodes: vec![Node::default()] })
    }

    /// Points along one side of the board.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// The rule, if the record states one. Many formats don't.
    pub fn stated_rule(&self) -> Option<Rule> {
        self.rule
    }

    /// The stated rule, or else renju on 15x15 and freestyle on other boards.
    pub fn rule(&self) -> Rule {
        self.rule.unwrap_or(if self.size == 15 { Rule::Renju } else { Rule::Freestyle })
    }

    /// States the rule, or leaves it open.
    pub fn set_rule(&mut self, rule: impl Into<Option<Rule>>) {
        self.rule = rule.into();
    }

    /// One detail of the game.
    pub fn tag(&self, tag: Tag) -> Option<&str> {
        self.tags.get(&tag).map(String::as_str)
    }

    /// Every detail of the game.
    pub fn tags(&self) -> impl Iterator<Item = (Tag, &str)> {
        self.tags.iter().map(|(&tag, value)| (tag, value.as_str()))
    }

    /// Sets a detail, as one line without outer spaces. An empty value removes it.
    pub fn set_tag(&mut self, tag: Tag, value: &str) {
        match tidy_line(value) {
            value if value.is_empty() => self.tags.remove(&tag),
            value => self.tags.insert(tag, value),
        };
    }

    /// The node with this [`index`](NodeId::index), unless it was removed.
    pub fn node(&self, index: usize) -> Option<NodeId> {
        let node = (index < self.nodes.len()).then_some(NodeId(index as u32))?;
        let is_linked =
            |node| self.parent(node).is_none_or(|p| self.children(p).any(|c| c == node));
        self.ancestry(node).all(is_linked).then_some(node)
    }

    /// The node's move and who made it. The root has none, nor has a node that only holds notes.
    pub fn played(&self, node: NodeId) -> Option<(Color, Move)> {
        self.at(node).played
    }

    /// The node before this one.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        node.link().map(|node| self.at(node).parent)
    }

    /// The continuations, the main one first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.at(node).first_child.link(), |&child| self.next_sibling(child))
    }

    /// The next alternative to this node.
    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.at(node).next_sibling.link()
    }

    /// The nodes from the root to this one, both included.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = self.ancestry(node).collect();
        path.reverse();
        path
    }

    /// This node, and then the main continuation of each.
    pub fn line(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.children(node).next())
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.line(NodeId::ROOT).last().unwrap_or_default()
    }

    /// Every node, depth first, starting with the root.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        successors(Some(NodeId::ROOT), |&node| {
            let sideways = || self.ancestry(node).find_map(|node| self.next_sibling(node));
            self.children(node).next().or_else(sideways)
        })
    }

    /// The node's notes, in a fixed order.
    pub fn notes(&self, node: NodeId) -> &[Note] {
        &self.at(node).notes
    }

    /// The node's comment, which may be empty.
    pub fn comment(&self, node: NodeId) -> &str {
        let text = self.notes(node).iter().find_map(|note| match note {
            Note::Comment(text) => Some(&**text),
            _ => None,
        });
        text.unwrap_or_default()
    }

    /// Adds a note in place of any of its kind on the same point. Control characters in its text
    /// become spaces. Stones can be set up only on a node without continuations.
    pub fn add_note(&mut self, node: NodeId, note: Note) -> Result<(), Error> {
        if matches!(note, Note::Stone(..)) {
            self.check_is_leaf(node)?;
        }
        self.put_note(node, note)
    }

    /// Removes the notes that `unwanted` picks. Set-up stones stay where the node has
    /// continuations, which may rest on them.
    pub fn remove_notes(&mut self, node: NodeId, mut unwanted: impl FnMut(&Note) -> bool) {
        let is_leaf = self.check_is_leaf(node).is_ok();
        let is_fixed = |note: &Note| !is_leaf && matches!(note, Note::Stone(..));
        self.at_mut(node).notes.retain(|note| is_fixed(note) || !unwanted(note));
    }

    /// The node after a move by the side to move. It is added as the last continuation, unless
    /// it is there already. Any empty point is taken, whatever the rule says of it.
    pub fn play(&mut self, node: NodeId, played: impl Into<Move>) -> Result<NodeId, Error> {
        let turn = (self.to_move(node), played.into());
        if let Some(child) = self.children(node).find(|&child| self.played(child) == Some(turn)) {
            return Ok(child);
        }
        if let Some(point) = turn.1.point().filter(|&point| self.stone(node, point).is_some()) {
            return Err(ludens_gomoku::Error::Occupied(point).into());
        }
        self.append(node, Some(turn))
    }

    /// Removes a node and all that follows it. The root stays.
    pub fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            let others: Vec<_> = self.children(parent).filter(|&child| child != node).collect();
            self.relink(parent, others);
        }
    }

    /// Makes the line to this node the main line.
    pub fn promote(&mut self, node: NodeId) {
        for pair in self.path(node).windows(2) {
            let mut children: Vec<_> = self.children(pair[0]).collect();
            children.sort_by_key(|&child| child != pair[1]);
            self.relink(pair[0], children);
        }
    }

    /// Adds a last child without looking whether its point is empty. A reader calls
    /// [`check`](Self::check) afterwards, which does that for the whole tree at once.
    pub(crate) fn append(
        &mut self,
        parent: NodeId,
        played: Option<(Color, Move)>,
    ) -> Result<NodeId, Error> {
        self.check_on_board(played.and_then(|(_, played)| played.point()))?;
        let too_large = |cause| Err(Error::new(ErrorKind::TooLarge, cause));
        if self.depth(parent) >= MAX_DEPTH {
            return too_large(format!("a line is more than {MAX_DEPTH} moves long"));
        }
        if self.nodes.len() >= MAX_NODES {
            return too_large(format!("the tree has more than {MAX_NODES} nodes"));
        }
        let (node, depth) = (NodeId(self.nodes.len() as u32), self.at(parent).depth + 1);
        self.nodes.push(Node { parent, depth, played, ..Node::default() });
        self.link_last(parent, node);
        Ok(node)
    }

    /// [`add_note`](Self::add_note) for readers, which check the whole tree afterwards.
    pub(crate) fn put_note(&mut self, node: NodeId, note: Note) -> Result<(), Error> {
        self.check_on_board(note.point())?;
        match &note {
            Note::Evaluation(score) if *score > WON => {
                return Err(Error::malformed(format!("an evaluation is at most {WON}")));
            }
            Note::AtMs(ms) | Note::ThinkingMs(ms) if *ms > MAX_MS => {
                return Err(Error::malformed(format!("{ms} ms is too long a time")));
            }
            Note::Property(kept) if !is_free_property(&kept.0) || kept.1.is_empty() => {
                return Err(Error::malformed(format!("{} can't be a property", quote(&kept.0))));
            }
            _ => {}
        }
        let Some(note) = note.tidied() else { return Ok(()) };
        let notes = &mut self.at_mut(node).notes;
        let after = notes.partition_point(|other| other.slot() <= note.slot());
        match notes[..after].last_mut() {
            Some(old) if old.slot() == note.slot() && !matches!(note, Note::Property(_)) => {
                *old = note;
            }
            _ => {
                // Most nodes have one note or two, and a `Vec` would make room for four.
                if notes.len() < 4 {
                    notes.reserve_exact(1);
                }
                notes.insert(after, note);
            }
        }
        Ok(())
    }

    /// The number of nodes before this one.
    pub(crate) fn depth(&self, node: NodeId) -> usize {
        self.at(node).depth.into()
    }

    /// One more than the highest index, removed nodes included.
    pub(crate) fn capacity(&self) -> usize {
        self.nodes.len()
    }

    /// This node, its parent, and so on up to the root.
    pub(crate) fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self.parent(node))
    }

    /// Every node depth first, with the place of its parent in that order.
    pub(crate) fn flattened(&self) -> impl Iterator<Item = (NodeId, usize)> {
        let mut places = Vec::new();
        self.nodes().enumerate().map(move |(place, node)| {
            places.truncate(self.depth(node));
            let parent = places.last().copied().unwrap_or_default();
            places.push(place);
            (node, parent)
        })
    }

    fn check_is_leaf(&self, node: NodeId) -> Result<(), Error> {
        match self.children(node).next() {
            Some(_) => Err(Error::malformed("stones can't be set up before existing moves")),
            None => Ok(()),
        }
    }

    fn check_on_board(&self, point: Option<Point>) -> Result<(), Error> {
        match point.filter(|point| point.column().max(point.row()) >= self.size) {
            Some(point) => Err(ludens_gomoku::Error::OffBoard(point, self.size).into()),
            None => Ok(()),
        }
    }

    fn link_last(&mut self, parent: NodeId, child: NodeId) {
        match std::mem::replace(&mut self.at_mut(parent).last_child, child).link() {
            Some(before) => self.at_mut(before).next_sibling = child,
            None => self.at_mut(parent).first_child = child,
        }
        self.at_mut(child).next_sibling = NodeId::ROOT;
    }

    fn relink(&mut self, parent: NodeId, children: Vec<NodeId>) {
        let node = self.at_mut(parent);
        (node.first_child, node.last_child) = (NodeId::ROOT, NodeId::ROOT);
        children.into_iter().for_each(|child| self.link_last(parent, child));
    }

    fn at(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }

    fn at_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.index()]
    }
}

/// Records are equal if they say the same, however their nodes are numbered.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        fn content(record: &Record) -> impl Iterator<Item = (u16, Option<(Color, Move)>, &[Note])> {
            record.nodes().map(|node| record.at(node)).map(|n| (n.depth, n.played, &n.notes[..]))
        }
        (self.size, self.rule, &self.tags) == (other.size, other.rule, &other.tags)
            && content(self).eq(content(other))
    }
}

impl Eq for Record {}
