//! A game as versioned JSON. `docs/gomoku-rules.md` describes the format.

use serde::{Deserialize, Serialize};

use crate::{
    Decision, Ending, Error, FoulPolicy, Game, Move, OpeningRule, Outcome, Phase, Position, Stamp,
};

const FORMAT: &str = "ludens-gomoku-game";
const VERSION: u32 = 1;
/// Twenty times what the longest possible game needs.
const MAX_BYTES: usize = 4 << 20;

/// Read first, so that a newer file is refused for its version and not for its fields.
#[derive(Deserialize)]
#[serde(expecting = "a saved game")]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    format: String,
    version: u32,
    start: Position,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    setting_up: bool,
    #[serde(default)]
    forbidden_moves: FoulPolicy,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<SavedOpening>,
    moves: Vec<SavedTurn>,
    /// How many moves at the end of `moves` were taken back.
    #[serde(default)]
    undone: usize,
    result: Option<Outcome>,
}

#[derive(Serialize, Deserialize)]
struct SavedOpening {
    rule: OpeningRule,
    decisions: Vec<Decision>,
}

#[derive(Serialize, Deserialize)]
struct SavedTurn {
    #[serde(rename = "move")]
    played: Move,
    #[serde(flatten)]
    stamp: Stamp,
}

impl Game {
    /// The whole game, undone moves included, as JSON that every later release opens.
    pub fn to_json(&self) -> String {
        let turns = self.turns().iter().chain(self.undone());
        let rule = self.opening().rule();
        let saved = Saved {
            format: FORMAT.into(),
            version: VERSION,
            start: self.start().clone(),
            setting_up: self.phase() == Phase::SettingUp,
            forbidden_moves: self.foul_policy(),
            opening: (rule != OpeningRule::Free)
                .then(|| SavedOpening { rule, decisions: self.opening().decisions().collect() }),
            moves: turns.map(|turn| SavedTurn { played: turn.played, stamp: turn.stamp }).collect(),
            undone: self.undone().len(),
            result: self.outcome(),
        };
        serde_json::to_string(&saved).expect("a game is plain data")
    }

    /// Opens what [`to_json`](Self::to_json) wrote, refereeing every move again.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        if text.len() > MAX_BYTES {
            return Err(Error::Malformed(format!("it is larger than {} MB", MAX_BYTES >> 20)));
        }
        let text = text.trim_start_matches('\u{feff}');
        let malformed = |cause: serde_json::Error| Error::Malformed(cause.to_string());
        let header: Header = serde_json::from_str(text).map_err(malformed)?;
        if header.format != FORMAT {
            return Err(Error::Malformed(format!("its format is not {FORMAT:?}")));
        }
        if header.version != VERSION {
            return Err(Error::Version(header.version));
        }
        serde_json::from_str::<Saved>(text).map_err(malformed)?.replay()
    }
}

impl Saved {
    /// The game at the end of its opening's decisions.
    fn opened(&self) -> Result<Game, Error> {
        let Some(SavedOpening { rule, decisions }) = &self.opening else {
            let mut game = Game::set_up(&self.start);
            return if self.setting_up { Ok(game) } else { game.begin().map(|()| game) };
        };
        let mut game = Game::with_opening(self.start.rule(), self.start.size(), *rule)?;
        for &decision in decisions {
            let index = game.turns().len();
            let stamp = self.moves.get(index).map(|turn| turn.stamp).unwrap_or_default();
            game.decide(decision, stamp).map_err(|error| error.at_move(index))?;
        }
        let placed = game.position().moves();
        let is_same = self.moves.iter().map(|turn| &turn.played).take(placed.len()).eq(placed);
        let runs_ahead = game.opening().task().is_some() && self.moves.len() > placed.len();
        if !is_same || runs_ahead || game.start() != &self.start || self.setting_up {
            return Err(Error::Malformed("its stones contradict its opening".into()));
        }
        Ok(game)
    }

    fn replay(self) -> Result<Game, Error> {
        let mut game = self.opened()?;
        let placed = game.turns().len();
        for (index, turn) in self.moves.iter().enumerate() {
            if turn.stamp.evaluation.is_some_and(|score| !score.is_finite()) {
                return Err(Error::Malformed("its evaluation is too large".into()).at_move(index));
            }
            if index >= placed {
                game.play(turn.played, turn.stamp).map_err(|error| error.at_move(index))?;
            }
        }
        if self.undone > self.moves.len() - placed {
            return Err(Error::Malformed("more moves are undone than were played".into()));
        }
        (0..self.undone).try_for_each(|_| game.undo())?;
        game.set_foul_policy(self.forbidden_moves);
        let Some(result) = self.result else { return Ok(game) };
        let declared = match (result.ending, result.winner) {
            (Ending::Resignation, Some(winner)) => game.resign(!winner),
            (Ending::Time, Some(winner)) => game.lose_on_time(!winner),
            (Ending::Agreement, None) => game.agree_draw(),
            _ => Ok(()),
        };
        if declared.is_err() || game.outcome() != Some(result) {
            return Err(Error::Malformed(format!("its moves contradict its result, {result}")));
        }
        Ok(game)
    }
}
