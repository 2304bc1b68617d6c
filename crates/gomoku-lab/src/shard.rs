//! Self-play games, one JSON object per line. `docs/gomoku-training.md` describes the format.

use anyhow::{Context, Result, ensure};
use ludens_gomoku::{Color, Move, Point, Position, Rule};
use ludens_gomoku_engine::lab::{FORCED, SCORE_PER_NAT, WON};
use serde::{Deserialize, Serialize};

/// The format version that this release writes.
pub const VERSION: u32 = 1;
/// How much of a position's target comes from what happened later, and not from its own search.
const HINDSIGHT: f32 = 0.8;

/// One self-play game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The format version.
    pub version: u32,
    /// The seed of the run.
    pub seed: u64,
    /// The game's number in that run, from zero.
    pub game: u64,
    /// The rule.
    pub rule: Rule,
    /// The board's side.
    pub size: u8,
    /// The random moves before the first search.
    pub opening: String,
    /// For each later turn: the move played, the search's best move, and its score for the mover.
    pub turns: Vec<(Point, Point, i32)>,
    /// `None` for a draw, and for a game that was cut short.
    #[serde(deserialize_with = "Option::deserialize")]
    pub winner: Option<Color>,
}

/// A position to learn from.
pub struct Lesson {
    /// The position.
    pub position: Position,
    /// The expected result for the side to move, from 0 to 1.
    pub value: f32,
    /// The search's move, unless every move loses.
    pub best: Option<Point>,
}

impl Record {
    /// Its line in a shard, with the line's end.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data") + "\n"
    }

    /// What the game teaches. Each value blends the position's search score with the values after
    /// it, back from the result. The chain breaks at a move that wasn't the search's.
    pub fn lessons(&self) -> Result<Vec<Lesson>> {
        let mut position = Position::from_moves(self.rule, self.size, &self.opening)?;
        let mut lessons = Vec::new();
        for &(played, best, score) in &self.turns {
            position.check(best)?;
            ensure!((-WON..=WON).contains(&score), "no search gives the score {score}");
            let value = 1.0 / (1.0 + (score as f32 / -SCORE_PER_NAT).exp());
            lessons.push(Lesson {
                position: position.clone(),
                value,
                best: (value > 0.0).then_some(best),
            });
            position.play(Move::Stone(played))?;
        }
        if let Some(winner) = self.winner {
            // The last score is that of the side that has just moved.
            let sign = if winner == position.to_move() { -1 } else { 1 };
            let shown = self.turns.last().is_some_and(|&(.., score)| sign * score >= FORCED);
            ensure!(shown, "its last score doesn't show that {winner} wins");
        }
        let mut later = self.winner.map(|winner| f32::from(winner == position.to_move()));
        for (lesson, &(played, best, _)) in lessons.iter_mut().zip(&self.turns).rev() {
            let forced = lesson.value == 0.0 || lesson.value == 1.0;
            if let Some(later) = later.filter(|_| played == best && !forced) {
                lesson.value += HINDSIGHT * (1.0 - later - lesson.value);
            }
            later = Some(lesson.value);
        }
        Ok(lessons)
    }
}

/// Whether this could be what a killed run left of its last line.
pub fn could_start_a_line(text: &str) -> bool {
    text.bytes()
        .zip(format!(r#"{{"version":{VERSION},"seed":"#).bytes())
        .all(|(found, due)| found == due)
}

/// Reads a shard, refereeing every game.
pub fn parse(text: &str) -> Result<Vec<Record>> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let read = |line: &str| -> Result<Record> {
        let Header { version } = serde_json::from_str(line)?;
        ensure!(
            version == VERSION,
            "it has format version {version}, and this Ludens reads {VERSION}"
        );
        let record: Record = serde_json::from_str(line)?;
        record.lessons()?;
        Ok(record)
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    lines.map(|(number, line)| read(line).with_context(|| format!("line {number}"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frozen: every release must read it.
    const V1: &str = r#"{"version":1,"seed":3,"game":0,"rule":"standard","size":15,"opening":"h8a1i8","turns":[["a3","g8",0],["g8","g8",0],["f8","f8",-29996]],"winner":"black"}"#;

    #[test]
    fn values_flow_back_from_the_result_until_a_random_move() {
        let lessons = parse(V1).unwrap()[0].lessons().unwrap();
        let taught: Vec<_> =
            lessons.iter().map(|l| (l.value, l.best.map(|p| p.to_string()))).collect();
        assert_eq!(taught, [(0.5, Some("g8".into())), (0.9, Some("g8".into())), (0.0, None)]);
    }

    #[test]
    fn damage_is_refused_with_its_line() {
        for (bad, cause) in [
            (V1.replace("\"version\":1", "\"version\":9"), "line 2: it has format version 9"),
            (V1.replace("a3", "h8"), "line 2: h8 is occupied"),
            (V1.replace("black", "white"), "line 2: its last score doesn't show that white wins"),
            (V1.replace(r#","winner":"black""#, ""), "line 2: missing field `winner`"),
            (V1.replace("-29996", "-70000"), "line 2: no search gives the score -70000"),
            (V1[..60].to_owned(), "line 2: EOF"),
        ] {
            let error = format!("{:#}", parse(&format!("{V1}\n{bad}")).unwrap_err());
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
