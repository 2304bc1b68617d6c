//! Finds puzzles in self-play games.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use ludens_gomoku::Position;
use ludens_gomoku_engine::{Budget, Engine, Puzzle, Verdict, WinKind, lab, solve, solve_after};

use crate::shard::Record;

/// A puzzle must be proven within this, so that a trainer can check moves at once.
const PROOF_NODES: u64 = 60_000;
/// A more crowded board is hard to read rather than hard to solve.
const MAX_STONES: usize = 50;
const PLIES: std::ops::RangeInclusive<usize> = 5..=27;
/// The positions of a game that are tried: the first few with at least this expected result.
const LOOKS: usize = 3;
const WINNING: f32 = 0.995;
/// One of the likeliest few moves must fail, or the position wins itself.
const TRIES: usize = 4;
const TRY_NODES: u64 = 20_000;

/// The earliest puzzle of a wanted grade in a game, if it has one.
pub fn find(
    record: &Record,
    wanted: impl Fn(u8) -> bool,
    engine: &mut Engine,
) -> Result<Option<Puzzle>> {
    // Later positions of the same win are only its remainder.
    for lesson in record.lessons()?.into_iter().filter(|lesson| lesson.value > WINNING).take(LOOKS)
    {
        if lesson.position.stone_count() <= MAX_STONES
            && let Some(puzzle) = prove(lesson.position)?.filter(|puzzle| wanted(puzzle.grade))
            && has_a_false_trail(&puzzle.position, engine)?
        {
            return Ok(Some(puzzle));
        }
    }
    Ok(None)
}

fn budget() -> Budget {
    Budget::unlimited().with_nodes(PROOF_NODES)
}

fn prove(position: Position) -> Result<Option<Puzzle>> {
    for kind in [WinKind::Fours, WinKind::Any] {
        let solution = solve(&position, kind, budget(), &AtomicBool::new(false))?;
        let plies = solution.line.len();
        match solution.verdict {
            Verdict::Win if PLIES.contains(&plies) => {
                return Ok(Some(lab::puzzle(position, plies, kind == WinKind::Fours)));
            }
            Verdict::None => {}
            _ => break,
        }
    }
    Ok(None)
}

fn has_a_false_trail(position: &Position, engine: &mut Engine) -> Result<bool> {
    let never = AtomicBool::new(false);
    engine.clear();
    engine.set_lines(TRIES);
    let lines = engine.analyze(position, budget().with_nodes(TRY_NODES), &never, |_| {})?.lines;
    let Some(last) = lines.get(TRIES - 1).filter(|line| line.score.win_rate() < 0.8) else {
        return Ok(false);
    };
    let Some(point) = last.moves[0].point() else { return Ok(false) };
    Ok(solve_after(position, point, budget().with_nodes(TRY_NODES), &never)?.verdict
        != Verdict::Win)
}
