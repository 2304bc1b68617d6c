//! What the page is shown of a table.

use std::collections::HashMap;

use ludens_gomoku::{Color, Decision, FoulPolicy, Game, Move, Seat, Task, Turn};
use ludens_gomoku_engine::Level;

use super::messages::{Can, Opening, Outcome, Played, Step, Stone, Thought, View};
use super::referee;
use super::table::Table;

pub fn view(table: &Table, thinking: bool, paused: bool, thought: Option<Thought>) -> View {
    let (game, position) = (&table.game, table.game.position());
    let is_on = game.outcome().is_none();
    let can_play = is_on && table.level_to_move().is_none();
    let is_free = can_play && game.opening().task().is_none();
    View {
        rule: position.rule(),
        size: position.size(),
        stones: stones(game),
        to_move: position.to_move(),
        moves: game.turns().iter().map(played).collect(),
        undone: game.undone().iter().map(played).collect(),
        outcome: game.outcome().map(|end| Outcome { winner: end.winner, ending: end.ending }),
        winning_line: position.winning_line(),
        losing_foul: game.losing_foul().map(Into::into),
        rulings: referee::rulings(game),
        void_rows: referee::void_rows(game),
        refuses_fouls: game.foul_policy() == FoulPolicy::Refuse,
        opening: opening(game),
        seats: table.seats(),
        terms: table.terms,
        spent: table.spent(),
        ticking: table.running_ms().is_some() && !paused,
        undos_left: table.undos_left(),
        levels: Level::FULL.number(),
        thinking,
        paused,
        thought,
        can: Can {
            play: can_play,
            pass: is_free && position.check(Move::Pass).is_ok(),
            hint: is_free,
            undo: table.taken_back().is_ok(),
            redo: is_on && !game.undone().is_empty(),
            resign: table.resigner(),
        },
        saved: game.to_json(),
    }
}

pub fn opening(game: &Game) -> Opening {
    let opening = game.opening();
    let step = opening.task().filter(|_| game.outcome().is_none()).map(|task| match task {
        Task::Place { within, .. } => Step::Place { within },
        Task::Choose { or_more, .. } => Step::Choose { or_more },
        Task::Declare { most, .. } => Step::Declare { most },
        Task::Offer { left, .. } => Step::Offer { left },
        _ => Step::Select,
    });
    let name = game.position().opening_name();
    let is_latest = game.turns().len() == opening.stones();
    let choice = opening.decisions().last().filter(|_| is_latest).and_then(|last| match last {
        Decision::Take(color) => Some(color),
        _ => None::<Color>,
    });
    Opening {
        rule: opening.rule(),
        actor: opening.color(game.actor()),
        opener: opening.color(Seat::First),
        offers: if step.is_some() { opening.offers().to_vec() } else { Vec::new() },
        playable: if step.is_some() { game.playable() } else { Vec::new() },
        fifths: opening.fifths(),
        code: name.map(|name| name.to_string()),
        name: name.map(|name| name.name()),
        choice,
        step,
    }
}

fn stones(game: &Game) -> Vec<Stone> {
    let numbered = game.turns().iter().zip(1..);
    let numbers: HashMap<_, _> =
        numbered.filter_map(|(turn, number)| Some((turn.played.point()?, number))).collect();
    let position = game.position();
    let stone =
        |at| Some(Stone { at, color: position.stone(at)?, number: numbers.get(&at).copied() });
    position.points().filter_map(stone).collect()
}

fn played(turn: &Turn) -> Played {
    Played { color: turn.color, at: turn.played.point(), evaluation: turn.stamp.evaluation }
}
