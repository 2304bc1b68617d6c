//! Shrinking a game that differs.

use std::io;

use super::case::Case;
use super::{Failure, Judge, Program};
use crate::{Action, Cell, Game, Rules, Terrain};

/// Takes any smaller game that still differs, until there is none.
pub(super) fn shrink(
    judge: &Judge,
    program: &mut impl Program,
    mut best: Failure,
) -> io::Result<Failure> {
    // A program may lose its output when the input stops in mid-game. That is not the fault sought.
    let is_cut_short = |failure: &Failure| failure.line >= failure.found.len();
    let mut resume_at = 0;
    'smaller: loop {
        let candidates = smaller(&best, &judge.rules);
        for offset in 0..candidates.len() {
            let index = (resume_at + offset) % candidates.len();
            if let Some(failure) = judge.try_case(program, candidates[index].clone())?
                && (is_cut_short(&best) || !is_cut_short(&failure))
            {
                (best, resume_at) = (failure, index);
                continue 'smaller;
            }
        }
        return Ok(best);
    }
}

/// Each has fewer steps, or as many and less on its map, or as much and fewer slips.
fn smaller(failure: &Failure, rules: &Rules) -> Vec<Case> {
    let case = &failure.case;
    let mut found = Vec::new();
    let mut edit = |change: &dyn Fn(&mut Case)| {
        let mut edited = case.clone();
        change(&mut edited);
        if edited != *case && !found.contains(&edited) {
            found.push(edited);
        }
    };
    let before = failure.expected.lines[failure.line].actions;
    edit(&|case| case.steps.truncate(before));
    edit(&|case| case.steps.truncate(before + 1));
    // Start later, from where the units then stand.
    for skipped in (1..=case.steps.len().min(before)).rev() {
        edit(&|case| {
            let mut game = Game::new(&case.map, rules);
            case.steps.drain(..skipped).for_each(|(action, _)| drop(game.play(action)));
            case.map = game.map();
        });
    }
    edit(&|case| Cell::all().for_each(|cell| case.map.set_terrain(cell, Terrain::Plain)));
    edit(&|case| case.steps.retain(|step| step.0 == Action::EndTurn));
    for cell in Cell::all() {
        edit(&|case| case.map.set_unit(cell, None));
        edit(&|case| case.map.set_terrain(cell, Terrain::Plain));
    }
    for index in 0..case.steps.len() {
        edit(&|case| _ = case.steps.remove(index));
        edit(&|case| case.steps[index].1 = None);
    }
    found
}
