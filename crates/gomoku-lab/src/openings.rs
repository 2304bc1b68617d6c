//! Starting positions: read from a list, or drawn at random and balanced by the engine.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use ludens_gomoku::{Point, Position, Rule};
use ludens_gomoku_engine::{Budget, Engine};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

/// How even an opening must be.
#[derive(Clone, Copy)]
pub(crate) struct Balance {
    /// The search that judges it.
    pub nodes: u64,
    /// The largest score that passes, either way.
    pub margin: i32,
}

impl Balance {
    /// For matches, where a lopsided opening hides a difference in strength.
    pub const STRICT: Self = Self { nodes: 8000, margin: 120 };
    /// For training, which must also see one side ahead.
    pub const LOOSE: Self = Self { nodes: 1000, margin: 260 };
}

/// The even opening with this number in a seed's endless list.
pub fn numbered(rule: Rule, size: u8, seed: u64, number: u64) -> Result<Position> {
    let mut engine = Engine::new();
    engine.set_table_bytes(1 << 20);
    draw(rule, size, Balance::STRICT, &mut engine, &mut crate::random_for(seed, number))
}

/// Three to eight random stones near one another, anywhere on the board.
pub(crate) fn draw(
    rule: Rule,
    size: u8,
    balance: Balance,
    engine: &mut Engine,
    random: &mut impl Rng,
) -> Result<Position> {
    // On a board so small or so one-sided that nothing is even, the nearest miss has to do.
    const ATTEMPTS: usize = 200;
    const GLANCE_NODES: u64 = 600;
    let mut nearest = (i32::MAX, Position::new(rule, size)?);
    for _ in 0..ATTEMPTS {
        let position = scatter(rule, size, random)?;
        let mut tilt = |nodes| -> Result<i32> {
            let budget = Budget::unlimited().with_nodes(nodes);
            Ok(engine
                .analyze(&position, budget, &AtomicBool::new(false), |_| {})?
                .score
                .value()
                .abs())
        };
        let glance = tilt(GLANCE_NODES)?;
        let tilt = if glance > 2 * balance.margin { glance } else { tilt(balance.nodes)? };
        if tilt < nearest.0 {
            nearest = (tilt, position);
        }
        if tilt <= balance.margin {
            break;
        }
    }
    Ok(nearest.1)
}

fn scatter(rule: Rule, size: u8, random: &mut impl Rng) -> Result<Position> {
    let mut position = Position::new(rule, size)?;
    // The mean of two draws favours the middle, where most real games are played.
    let mut middling = || (random.random_range(0..size) + random.random_range(1..=size)) / 2;
    let (column, row, radius) = (middling(), middling(), random.random_range(2..=5));
    let near = |p: &Point| p.column().abs_diff(column).max(p.row().abs_diff(row)) <= radius;
    let area: Vec<Point> = position.points().filter(near).collect();
    let stones = random.random_range(3..=8);
    for &point in area.sample(random, stones) {
        // Black's fourth stone can't yet be forbidden, and nobody has five.
        position.play(point)?;
    }
    Ok(position)
}

/// Reads one opening per line: a move string, or Piskvork's `dx,dy` pairs from the centre.
pub fn parse(text: &str, rule: Rule, size: u8) -> Result<Vec<Position>> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| line.contains(char::is_alphanumeric));
    let openings = lines
        .map(|(number, line)| opening(line, rule, size).with_context(|| format!("line {number}")));
    let openings: Vec<_> = openings.collect::<Result<_>>()?;
    ensure!(!openings.is_empty(), "it holds no opening");
    Ok(openings)
}

fn opening(line: &str, rule: Rule, size: u8) -> Result<Position> {
    let mut position = Position::new(rule, size)?;
    if line.contains(char::is_alphabetic) {
        position = Position::from_moves(rule, size, line)?;
    } else {
        let words = line.split([',', ' ', '\t']).filter(|word| !word.is_empty());
        let numbers =
            words.map(|word| word.parse().with_context(|| format!("{word:?} is not an offset")));
        let numbers: Vec<i8> = numbers.collect::<Result<_>>()?;
        let (pairs, odd) = numbers.as_chunks();
        ensure!(odd.is_empty(), "the last move has only one offset");
        let centre = Point::new(size / 2, size - 1 - size / 2).expect("the size was checked");
        for &[dx, dy] in pairs {
            let point = centre.offset(dx, dy.saturating_neg());
            position.play(point.with_context(|| format!("{dx},{dy} is off the board"))?)?;
        }
    }
    ensure!(position.outcome().is_none(), "the game is already over");
    Ok(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_notations_give_the_same_opening() {
        let openings =
            parse("H8 i9 f8\r\n\r\n0,0, 1,-1, -2,0\r\n,,,\r\n", Rule::Renju, 15).unwrap();
        assert_eq!(openings, vec![Position::from_moves(Rule::Renju, 15, "h8i9f8").unwrap(); 2]);
        let error = parse("h8\n0,0, 1", Rule::Renju, 15).unwrap_err();
        assert_eq!(format!("{error:#}"), "line 2: the last move has only one offset");
    }
}
