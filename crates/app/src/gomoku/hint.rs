//! A hint in three steps: a warning, an area, and the move.

use std::sync::atomic::AtomicBool;

use ludens_gomoku::{Point, Position};
use ludens_gomoku_engine::{Budget, Engine, Error, Verdict, WinKind, solve};

use super::messages::{Hint, Warning};
use super::sides::with_turn;

/// Together under half a second.
const MOVE_NODES: u64 = 200_000;
const THREAT_NODES: u64 = 30_000;
/// A slower win than this is nothing that a warning could help a player see.
const THREAT_PLIES: usize = 11;
/// The side of the area.
const AREA: u8 = 4;

pub fn hint(position: &Position, stop: &AtomicBool) -> Result<Hint, Error> {
    let budget = Budget::unlimited().with_nodes(MOVE_NODES);
    let found = Engine::new().analyze(position, budget, stop, |_| {})?;
    let warning = match found.score {
        score if score.win_in().is_some() => Warning::Win,
        score if score.loss_in().is_some() => Warning::Lost,
        _ if is_threatened(position, stop)? => Warning::Danger,
        _ => Warning::Calm,
    };
    let at = found.best.point();
    Ok(Hint { warning, area: at.map_or(Vec::new(), |at| area(position, at)), at })
}

/// Whether the opponent would win by force if the side to move passed.
fn is_threatened(position: &Position, stop: &AtomicBool) -> Result<bool, Error> {
    let passed = with_turn(position, !position.to_move());
    let threat = solve(&passed, WinKind::Any, Budget::unlimited().with_nodes(THREAT_NODES), stop)?;
    Ok(threat.verdict == Verdict::Win && threat.line.len() <= THREAT_PLIES)
}

/// A square around the move. Its offset varies with the position, so that it gives nothing away.
fn area(position: &Position, at: Point) -> Vec<Point> {
    let shift = position.stone_count() * 7 + usize::from(at.column()) * 3 + usize::from(at.row());
    let span = |centre: u8, shift: usize| {
        let start = centre.saturating_sub(shift as u8 % AREA).min(position.size() - AREA);
        start..start + AREA
    };
    let (columns, rows) = (span(at.column(), shift), span(at.row(), shift / usize::from(AREA)));
    position.points().filter(|p| columns.contains(&p.column()) && rows.contains(&p.row())).collect()
}
