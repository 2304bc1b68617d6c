//! Proving a map's fastest win, and measuring how hard it is to find.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};

use super::{Difficulty, Generator, Puzzle};
use crate::core::{Arena, State};
use crate::event::Ideas;
use crate::random::Dice;
use crate::solve::FEW_UNITS;
use crate::solve::key::Key;
use crate::solve::oracle::Oracle;
use crate::solve::turn::{Last, each_step};
use crate::{Action, Budget, Game, Idea, Map, Outcome, solve};

type Position = State<FEW_UNITS>;

const SOLVE_NODES: u64 = 400_000;
const GRADE_NODES: u64 = 6_000_000;
/// Rounds of doing nothing after which a map is taken not to win itself.
const IDLE_ROUNDS: usize = 50;
/// Turns tried in a round that isn't the last. The last is counted exactly.
const SAMPLES: usize = 200;
const MAX_TURNS: usize = 300_000;

/// The map as a puzzle, if it is what the generator wants. Adds its work to `nodes`.
pub(super) fn grade(
    wanted: &Generator,
    map: &Map,
    dice: &mut Dice,
    nodes: &mut u64,
) -> Option<Puzzle> {
    let game = Game::new(map, &wanted.rules);
    if wins_itself(&game) {
        return None;
    }
    let solution = solve(&game, &Budget::nodes(SOLVE_NODES));
    *nodes += solution.nodes;
    let rounds = solution.rounds.filter(|&rounds| solution.optimal && wanted.allows(rounds))?;
    let mut oracle = Oracle::new(&game.arena, GRADE_NODES);
    let puzzle = measure(wanted, &game, &solution.actions, rounds, &mut oracle, dice);
    *nodes += GRADE_NODES - oracle.nodes;
    puzzle.filter(|puzzle| puzzle.difficulty == wanted.difficulty)
}

fn wins_itself(game: &Game) -> bool {
    let mut idle = game.clone();
    let _ = (0..IDLE_ROUNDS).try_for_each(|_| idle.play(Action::EndTurn).map(drop));
    idle.outcome() == Some(Outcome::Won)
}

fn measure(
    wanted: &Generator,
    game: &Game,
    win: &[Action],
    rounds: u32,
    oracle: &mut Oracle,
    dice: &mut Dice,
) -> Option<Puzzle> {
    let root: Position = game.state.resized(&game.arena);
    let mut is_needed = |idea| oracle.can_win(&root, rounds, Ideas::of(idea)).map(|can| !can);
    for &idea in &wanted.needs {
        is_needed(idea)?.then_some(())?;
    }
    let mut needs = Vec::new();
    for &idea in Idea::ALL {
        if wanted.needs.contains(&idea) {
            needs.push(idea);
        } else if is_needed(idea)? {
            (!wanted.only_needs).then(|| needs.push(idea))?;
        }
    }

    // The odds of a whole play: the product of each round's odds along the solver's win.
    let (mut now, mut one_in) = (game.clone(), 1.0);
    for (turn, left) in
        win.split_inclusive(|&action| action == Action::EndTurn).zip((1..=rounds).rev())
    {
        one_in *= odds(&now.arena, &now.state.resized(&now.arena), left, oracle, dice)?;
        turn.iter().try_for_each(|&action| now.play(action).map(drop)).ok()?;
    }
    let score = ((one_in.log2() + needs.len() as f64) * 10.0).round() / 10.0;
    let (map, difficulty) = (game.map().to_string(), Difficulty::of(score));
    Some(Puzzle { map, rounds, difficulty, score, one_in: one_in.round() as u64, needs })
}

/// One in how many of the different turns from `start` keeps a win within `rounds`.
fn odds(
    arena: &Arena,
    start: &Position,
    rounds: u32,
    oracle: &mut Oracle,
    dice: &mut Dice,
) -> Option<f64> {
    let mut turns = turns(arena, start)?;
    let all = turns.len();
    let tried = if rounds == 1 { all } else { all.min(SAMPLES) };
    let mut good = 0;
    for _ in 0..tried {
        let mut next = turns.swap_remove(dice.below(turns.len()));
        next.end_turn(arena, &mut ());
        let goes_on = rounds > 1 && next.friends != 0;
        let wins =
            next.enemies == 0 || goes_on && oracle.can_win(&next, rounds - 1, Ideas::default())?;
        good += usize::from(wins);
    }
    // Some turn is known to be good, so a sample without one stands for half of one.
    Some((tried as f64 / (good as f64).max(0.5)).min(all as f64))
}

/// Every different position in which the player can end the turn.
fn turns(arena: &Arena, start: &Position) -> Option<Vec<Position>> {
    let (mut waiting, mut ends) = (vec![(*start, Last::NONE)], Vec::new());
    let (mut seen, mut seen_ends) = (HashSet::new(), HashSet::new());
    while let Some((state, last)) = waiting.pop() {
        let mut end = state;
        end.status.iter_mut().for_each(|status| status.forfeit());
        if seen_ends.insert(Key::of(arena, &end)) {
            ends.push(end);
        }
        let flow = each_step(arena, &state, last, &mut |step| {
            if seen.insert(Key::of(arena, &step.state)) {
                waiting.push((step.state, step.last));
            }
            if seen.len() > MAX_TURNS { Break(()) } else { Continue(()) }
        });
        flow.continue_value()?;
    }
    Some(ends)
}
