//! Saying which rule is at work where a program differs.

use serde_json::json;

use super::case::Transcript;
use super::{Difference, Failure, Judge};
use crate::text::dialogue::Topic;
use crate::{Action, Cause, Event, Game, Kind, Rules};

pub(super) fn explain(judge: &Judge, failure: &Failure) -> Difference {
    let Failure { case, expected, found, line: index } = failure;
    let line = &expected.lines[*index];
    let piece = &expected.lines[line.piece.clone()];
    // A game's last line takes with it whatever follows.
    let shown = if line.topic == Topic::Ending { 2 } else { piece.len() };
    let found_piece: Vec<_> = found.iter().skip(line.piece.start).take(shown).cloned().collect();

    // The actions whose results this board is the first to show.
    let earlier = expected.lines[..line.piece.start].iter().rfind(|line| line.piece.len() > 1);
    let unseen = &expected.played[earlier.map_or(0, |line| line.actions)..line.actions];
    let events: Vec<_> = unseen.iter().flat_map(|(_, events)| events).collect();
    let kinds = Game::new(&case.map, &judge.rules).arena.kinds;

    let is_turn_end = |played: &&(Action, _)| played.0 == Action::EndTurn;
    let ended = expected.played[..line.actions].iter().filter(is_turn_end).count() as u32;
    let shows_last_round = ended > 0 && matches!(line.topic, Topic::Board | Topic::Ending);
    let squeezed = |text: &str| text.replace(' ', "");
    let unmarked = |text: &str| squeezed(text).replace(['+', '.', '*'], "");
    let rule = match found.get(*index) {
        None => {
            "The program's output ends here: it stopped, or it waits or loops. Run it on this input to see its errors."
        }
        Some(text) if *text != line.text && squeezed(text) == squeezed(&line.text) => {
            "Only the spacing differs."
        }
        Some(text) if piece.len() > 1 && !(text.contains('|') && line.text.contains('|')) => {
            "A board is due here: an empty line, the header, the rows between rules, an empty line."
        }
        Some(text) if piece.len() > 1 && unmarked(text) != unmarked(&line.text) => {
            let rank = |event: &&&Event| rule_of(event, &kinds).0;
            events.iter().max_by_key(rank).map_or(DRAWING, |event| rule_of(event, &kinds).1)
        }
        Some(_) => rule_about(line.topic),
    };
    Difference {
        input: expected.input.clone(),
        round: ended + u32::from(!shows_last_round),
        line: index + 1,
        expected: piece.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n"),
        found: found_piece.join("\n"),
        rule: rule.into(),
        events: events.iter().map(|event| narrate(event, &kinds)).collect(),
        behaves_as: behaves_as(judge, failure),
    }
}

const DRAWING: &str =
    "A cell shows its unit's letter and hit points, or else its terrain's symbol.";

fn rule_about(topic: Topic) -> &'static str {
    match topic {
        Topic::Board => "The board that opens a round has no marks.",
        Topic::Actable => {
            "`+` marks each friend with a move or an attack left. A disarmed friend has only its move."
        }
        Topic::Destinations => {
            "A move goes step by step; units and closed terrain block passing too. The unit's own cell is a destination."
        }
        Topic::Targets(Kind::Tank) => {
            "A tank aims along each line, up to and including the first cell that holds a unit or isn't plain."
        }
        Topic::Targets(Kind::Fighter) => {
            "A fighter aims at the cells exactly two away in a straight line, whatever lies between."
        }
        Topic::Targets(_) => "A soldier aims at its neighbours, whatever they hold.",
        Topic::Turn => {
            "The turn ends by itself only when no friend has an action left, even with no enemy left."
        }
        Topic::Selection => "A unit is asked for until a friend with an action left is given.",
        Topic::Menu => {
            "The menu is printed once and lists the actions left. A disarmed friend has no attack."
        }
        Topic::Aim => "A cell is asked for until a marked one is given.",
        Topic::Ending => {
            "The end is checked only after a round's first board: `Won` with no enemy left, else `Failed` with no friend. Nothing follows."
        }
    }
}

/// The rule behind an event, and how particular it is. In a shrunk game the most particular counts.
fn rule_of(event: &Event, kinds: &[Kind]) -> (u8, &'static str) {
    match *event {
        Event::Moved { unit, .. } if kinds[unit].is_friend() => {
            (1, "A move puts the unit on its destination.")
        }
        Event::Attacked { unit, .. } if kinds[unit].is_friend() => (
            3,
            "An attack takes its value from the unit aimed at, friend or enemy; then come the pushes.",
        ),
        Event::Moved { .. } | Event::Attacked { .. } | Event::Disarmed { .. } => (
            2,
            "Enemies act in the order of their cells. Each moves as near to a friend as it can, taking ties by cell even if it stands as well already, and attacks a neighbour.",
        ),
        Event::Hit { cause: Cause::Attack, .. } | Event::Died { .. } => (0, DRAWING),
        Event::Pushed { .. } => {
            (4, "A push moves a unit one cell, even one that the blow has killed.")
        }
        Event::Blocked { .. } => {
            (5, "A unit pushed at the edge, or an air unit pushed at a swamp, stays unhurt.")
        }
        Event::Levelled { .. } => (6, "A tank's shot levels a mountain that no unit stands on."),
        Event::Hit { cause: Cause::Mountain, .. } => (
            7,
            "A unit pushed into a mountain is hurt and stays, and the mountain is levelled, even if the blow killed the unit.",
        ),
        Event::Hit { cause: Cause::Collision, .. } => (
            8,
            "A unit pushed into another hurts both, and neither moves, even if the blow killed it.",
        ),
        Event::Drowned { .. } => (9, "A land unit pushed into the ocean dies."),
        Event::Healed { cause: Cause::Attack, .. } => {
            (10, "A fighter heals the friend that it aims at, and still pushes the neighbours.")
        }
        Event::Hit { .. } | Event::Healed { .. } => (
            11,
            "After the enemies' turn, each swamp or forest acts on every unit in the square around it.",
        ),
    }
}

fn narrate(event: &Event, kinds: &[Kind]) -> String {
    let by = |cause| match cause {
        Cause::Attack => "the attack",
        Cause::Collision => "a collision",
        Cause::Mountain => "the mountain",
        Cause::Swamp => "the terrain",
    };
    match *event {
        Event::Moved { unit, ref path } => {
            format!("{} {} moves to {}", kinds[unit], path[0], path[path.len() - 1])
        }
        Event::Attacked { unit, at, target } => format!("{} {at} aims at {target}", kinds[unit]),
        Event::Hit { unit, at, amount, cause } => {
            format!("{} {at} loses {amount} to {}", kinds[unit], by(cause))
        }
        Event::Healed { unit, at, amount, cause } => {
            format!("{} {at} gains {amount} from {}", kinds[unit], by(cause))
        }
        Event::Pushed { unit, at, to } => format!("{} {at} is pushed to {to}", kinds[unit]),
        Event::Blocked { unit, at, .. } => format!("{} {at} is pushed, and stays", kinds[unit]),
        Event::Drowned { unit, at } => format!("{} {at} drowns", kinds[unit]),
        Event::Disarmed { unit, at } => format!("{} {at} is disarmed", kinds[unit]),
        Event::Levelled { at } => format!("the mountain {at} is levelled"),
        Event::Died { unit, at } => format!("{} {at} dies", kinds[unit]),
    }
}

/// Tries each setting's other values, and then the other edition.
fn behaves_as(judge: &Judge, failure: &Failure) -> Option<String> {
    let fits = |rules: &Rules| {
        let transcript = Transcript::of(failure.expected.input.clone(), rules);
        let found = &failure.found;
        let wrong = judge.first_difference(&transcript, found);
        let end = failure.expected.lines[failure.line].piece.end;
        end <= found.len().min(transcript.lines.len()) && wrong.is_none_or(|wrong| wrong >= end)
    };
    let words = ["ascending", "descending", "smallest", "largest"].map(|word| json!(word));
    let values: Vec<_> =
        (-2..=5).map(|n| json!(n)).chain(words).chain([json!(true), json!(false)]).collect();
    let settings = json!(judge.rules.0);
    // The units' figures come last, since one of them can often be bent to fit a small example.
    let habits = ["enemies", "disarming", "healing", "terrain"].map(String::from);
    for table in habits.into_iter().chain(Kind::ALL.map(|kind| kind.to_string())) {
        for key in settings[&table].as_object()?.keys() {
            for value in &values {
                if judge
                    .rules
                    .with(json!({ &table: { key: value } }))
                    .is_ok_and(|rules| fits(&rules))
                {
                    return Some(format!("{table}.{key} = {value}"));
                }
            }
        }
    }
    let mut editions = ["swamp", "forest"].into_iter();
    let edition = editions.find(|name| Rules::named(name).is_some_and(|rules| fits(&rules)));
    edition.map(|name| format!("base = {name:?}"))
}
