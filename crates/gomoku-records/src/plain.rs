//! Records as plain moves, black and white in turn, which is all that most formats hold.

use ludens_gomoku::{Color, Move};

use crate::{Error, ErrorKind, NodeId, Note, Record};

/// The plain moves that stand for one node, where `turn` is to move. Set-up stones become moves,
/// and a side that has no stone to place passes.
pub(crate) fn moves_of(record: &Record, node: NodeId, turn: Color) -> Result<Vec<Move>, Error> {
    let mut moves = Vec::new();
    let mover = |moves: &[Move]| if moves.len().is_multiple_of(2) { turn } else { !turn };
    if let Some((color, played)) = record.played(node) {
        moves.extend((color != turn).then_some(Move::Pass));
        moves.push(played);
    }
    if !record.is_set_up(node) {
        return Ok(moves);
    }
    let mut waiting = [Vec::new(), Vec::new()];
    for note in record.notes(node).iter().rev() {
        let Note::Stone(point, stone) = *note else { continue };
        let played = record.played(node).filter(|(_, at)| at.point() == Some(point));
        let earlier = || record.stone(record.parent(node)?, point);
        match (played.map(|(color, _)| color).or_else(earlier), stone) {
            (before, after) if before == after => {}
            (None, Some(color)) => waiting[color as usize].push(Move::Stone(point)),
            _ => {
                let cause = format!("this format can't take the stone off {point}");
                return Err(Error::new(ErrorKind::Unfit, cause));
            }
        }
    }
    while waiting.iter().any(|stones| !stones.is_empty()) {
        moves.push(waiting[mover(&moves) as usize].pop().unwrap_or(Move::Pass));
    }
    if record.children(node).next().is_none() && mover(&moves) != record.to_move(node) {
        moves.push(Move::Pass);
    }
    Ok(moves)
}

/// The main line as plain moves, each with the node that it stands for.
pub(crate) fn main_line(record: &Record) -> Result<Vec<(Move, NodeId)>, Error> {
    let mut line = Vec::new();
    for node in record.line(NodeId::ROOT) {
        let moves = moves_of(record, node, Color::BOTH[line.len() % 2])?;
        line.extend(moves.into_iter().map(|played| (played, node)));
    }
    Ok(line)
}

/// The inverse of [`main_line`], for readers. The caller checks the finished record.
pub(crate) fn append(record: &mut Record, node: NodeId, played: Move) -> Result<NodeId, Error> {
    record.append(node, Some((usual_mover(record, node), played)))
}

/// White after a black move, and otherwise black.
pub(crate) fn usual_mover(record: &Record, parent: NodeId) -> Color {
    record.played(parent).map_or(Color::Black, |(color, _)| !color)
}

/// A checked record of these moves, black's first.
pub(crate) fn record(size: u8, moves: impl IntoIterator<Item = Move>) -> Result<Record, Error> {
    let mut record = Record::new(size)?;
    moves.into_iter().try_fold(NodeId::ROOT, |node, played| append(&mut record, node, played))?;
    record.check()
}
