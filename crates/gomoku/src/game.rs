use serde::{Deserialize, Serialize};

use crate::{
    Color, Decision, Ending, Error, Move, Opening, OpeningRule, Outcome, Point, Position, Rule,
    Ruling, Seat,
};

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Stones may be put anywhere, and nobody moves yet.
    SettingUp,
    /// The players take turns.
    Playing,
    /// The game is over.
    Finished(Outcome),
}

/// What becomes of a forbidden move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FoulPolicy {
    /// It is played, and loses at once.
    #[default]
    Lose,
    /// It is refused with [`Error::Forbidden`], and black moves again.
    Refuse,
}

/// When a move was made and what was thought of it. The caller reads the clock, not this crate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Stamp {
    /// Milliseconds since the Unix epoch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_ms: Option<u64>,
    /// Milliseconds spent on the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thinking_ms: Option<u64>,
    /// Black's expected score after the move, from 0 (lost) to 1 (won).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluation: Option<f32>,
}

impl Stamp {
    /// A move made at `at_ms` after `thinking_ms` of thought.
    pub fn new(at_ms: u64, thinking_ms: u64) -> Self {
        Self { at_ms: Some(at_ms), thinking_ms: Some(thinking_ms), evaluation: None }
    }

    /// Adds black's expected score.
    pub fn with_evaluation(self, evaluation: f32) -> Self {
        Self { evaluation: Some(evaluation), ..self }
    }
}

/// One move of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// Who moved.
    pub color: Color,
    /// The stone or the pass.
    pub played: Move,
    /// When, and with what evaluation.
    pub stamp: Stamp,
}

/// A game from setting up to its result, with undo and redo.
///
/// ```
/// use ludens_gomoku::{Color, Game, Move, Rule, Stamp};
///
/// let mut game = Game::new(Rule::Standard, 15)?;
/// game.play("h8".parse::<Move>()?, Stamp::default())?;
/// game.resign(Color::White)?;
/// assert_eq!(game.outcome().and_then(|outcome| outcome.winner), Some(Color::Black));
/// assert_eq!(Game::from_json(&game.to_json())?, game);
/// # Ok::<(), ludens_gomoku::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    start: Position,
    position: Position,
    /// The moves on the board, then those that were undone.
    turns: Vec<Turn>,
    phase: Phase,
    foul_policy: FoulPolicy,
    opening: Opening,
}

impl Game {
    /// A game on an empty board, ready for black's first move.
    pub fn new(rule: Rule, size: u8) -> Result<Self, Error> {
        Ok(Self::from_position(&Position::new(rule, size)?))
    }

    /// A game on an empty board that begins by an opening rule.
    ///
    /// ```
    /// use ludens_gomoku::{Color, Game, OpeningRule, Rule, Seat, Stamp};
    ///
    /// let mut game = Game::with_opening(Rule::Standard, 15, OpeningRule::Swap2)?;
    /// for decision in ["h8", "h9", "c3", "black"] {
    ///     game.decide(decision.parse()?, Stamp::default())?;
    /// }
    /// assert_eq!(game.opening().seat(Color::Black), Seat::Second);
    /// assert_eq!((game.opening().task(), game.actor()), (None, Seat::First));
    /// # Ok::<(), ludens_gomoku::Error>(())
    /// ```
    pub fn with_opening(rule: Rule, size: u8, opening: OpeningRule) -> Result<Self, Error> {
        let game = Self { opening: Opening::new(opening), ..Self::new(rule, size)? };
        if opening.fits(size) { Ok(game) } else { Err(Error::OpeningSize(opening)) }
    }

    /// A game that starts from the stones of this position.
    pub fn from_position(position: &Position) -> Self {
        let mut game = Self::set_up(position);
        game.settle();
        game
    }

    /// A game whose stones can be edited until [`begin`](Self::begin).
    pub fn set_up(position: &Position) -> Self {
        let start = edited(position, None, position.to_move()).expect("the stones are unchanged");
        let (turns, foul_policy) = (Vec::new(), FoulPolicy::default());
        let (phase, opening) = (Phase::SettingUp, Opening::new(OpeningRule::Free));
        Self { position: start.clone(), start, turns, phase, foul_policy, opening }
    }

    /// While setting up, puts a stone on a point or clears it.
    pub fn set_stone(&mut self, point: Point, stone: Option<Color>) -> Result<(), Error> {
        self.edit(Some((point, stone)), self.start.to_move())
    }

    /// While setting up, picks who moves first.
    pub fn set_to_move(&mut self, color: Color) -> Result<(), Error> {
        self.edit(None, color)
    }

    /// Ends the setting up.
    pub fn begin(&mut self) -> Result<(), Error> {
        self.edit(None, self.start.to_move())?;
        self.settle();
        Ok(())
    }

    /// Where the game stands.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Finished(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position on the board.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The opening rule's progress, and who holds which colour.
    pub fn opening(&self) -> &Opening {
        &self.opening
    }

    /// Who is to move or to decide. In an opening that is not always who holds the colour to move.
    pub fn actor(&self) -> Seat {
        self.opening.seat(self.opening.actor().unwrap_or(self.position.to_move()))
    }

    /// The points that [`play`](Self::play) accepts now, without those that would lose as forbidden.
    pub fn playable(&self) -> Vec<Point> {
        let allowed = |&point: &Point| match self.opening.task() {
            Some(_) => self.opening.clone().decide(&self.position, point.into()).is_ok(),
            None => self.position.check(point).is_ok(),
        };
        self.position.points().filter(|_| self.phase == Phase::Playing).filter(allowed).collect()
    }

    /// The moves on the board, in order.
    pub fn turns(&self) -> &[Turn] {
        &self.turns[..self.position.moves().len()]
    }

    /// The moves that [`redo`](Self::redo) would play, in order.
    pub fn undone(&self) -> &[Turn] {
        &self.turns[self.position.moves().len()..]
    }

    /// What becomes of a forbidden move.
    pub fn foul_policy(&self) -> FoulPolicy {
        self.foul_policy
    }

    /// Picks what becomes of forbidden moves from now on.
    pub fn set_foul_policy(&mut self, policy: FoulPolicy) {
        self.foul_policy = policy;
    }

    /// The ruling on the forbidden move that ended the game, if one did.
    pub fn losing_foul(&self) -> Option<Ruling> {
        self.outcome().filter(|outcome| outcome.ending == Ending::ForbiddenMove)?;
        let (last, before) = self.turns().split_last()?;
        self.position_after(before.len()).ruling(last.played.point()?)
    }

    /// Makes a move for the side to move, and forgets the undone ones. During an opening it is
    /// the [`Decision::Point`].
    pub fn play(&mut self, played: impl Into<Move>, stamp: Stamp) -> Result<(), Error> {
        match (self.opening.task(), played.into()) {
            (None, played) => self.record(played, stamp),
            (Some(_), Move::Stone(point)) => self.decide(point.into(), stamp),
            (Some(task), Move::Pass) => Err(Error::Expected(task)),
        }
    }

    /// Does the opening's [`Task`](crate::Task). The stamp is kept if a stone is placed.
    pub fn decide(&mut self, decision: Decision, stamp: Stamp) -> Result<(), Error> {
        self.check_playing()?;
        let placed = self.opening.decide(&self.position, decision)?;
        placed.map_or(Ok(()), |point| self.record(point.into(), stamp))
    }

    /// Takes back a resignation, a loss on time or an agreed draw, and otherwise the last move or
    /// decision. Going back into an opening forgets the undone moves.
    pub fn undo(&mut self) -> Result<(), Error> {
        if self.declared_outcome().is_none() {
            if self.turns().len() > self.opening.stones() {
                self.position = self.position_after(self.turns().len() - 1);
            } else {
                self.undo_decision()?;
            }
        }
        self.settle();
        Ok(())
    }

    /// Plays the first undone move again.
    pub fn redo(&mut self) -> Result<(), Error> {
        let turn = *self.undone().first().ok_or(Error::NothingToRedo)?;
        self.advance(turn.played, FoulPolicy::Lose)
    }

    /// Ends the game with a win for the other side.
    pub fn resign(&mut self, loser: Color) -> Result<(), Error> {
        self.declare(Outcome::win(!loser, Ending::Resignation))
    }

    /// Ends the game because this side's clock has run out.
    pub fn lose_on_time(&mut self, loser: Color) -> Result<(), Error> {
        self.declare(Outcome::win(!loser, Ending::Time))
    }

    /// Ends the game as a draw.
    pub fn agree_draw(&mut self) -> Result<(), Error> {
        self.declare(Outcome::draw(Ending::Agreement))
    }

    /// The outcome, if the players or the clock brought it about and not the board.
    pub(crate) fn declared_outcome(&self) -> Option<Outcome> {
        let declared = [Ending::Resignation, Ending::Time, Ending::Agreement];
        self.outcome().filter(|outcome| declared.contains(&outcome.ending))
    }

    fn declare(&mut self, outcome: Outcome) -> Result<(), Error> {
        self.check_playing()?;
        self.phase = Phase::Finished(outcome);
        Ok(())
    }

    fn record(&mut self, played: Move, stamp: Stamp) -> Result<(), Error> {
        let (color, made) = (self.position.to_move(), self.turns().len());
        self.advance(played, self.foul_policy)?;
        self.turns.truncate(made);
        self.turns.push(Turn { color, played, stamp });
        Ok(())
    }

    fn undo_decision(&mut self) -> Result<(), Error> {
        let kept = self.opening.decisions().len().checked_sub(1).ok_or(Error::NothingToUndo)?;
        let mut opening = Opening::new(self.opening.rule());
        for decision in self.opening.decisions().take(kept) {
            opening.decide(&self.position_after(opening.stones()), decision)?;
        }
        self.position = self.position_after(opening.stones());
        self.turns.truncate(opening.stones());
        self.opening = opening;
        Ok(())
    }

    fn advance(&mut self, played: Move, policy: FoulPolicy) -> Result<(), Error> {
        self.check_playing()?;
        match self.position.play(played) {
            Ok(()) => self.settle(),
            Err(Error::Forbidden(..)) if policy == FoulPolicy::Lose => {
                self.position.play_unchecked(played);
                self.phase = Phase::Finished(Outcome::win(Color::White, Ending::ForbiddenMove));
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn check_playing(&self) -> Result<(), Error> {
        match self.phase {
            Phase::SettingUp => Err(Error::NotBegun),
            Phase::Playing => Ok(()),
            Phase::Finished(_) => Err(Error::GameOver),
        }
    }

    fn settle(&mut self) {
        self.phase = self.position.outcome().map_or(Phase::Playing, Phase::Finished);
    }

    fn position_after(&self, moves: usize) -> Position {
        let mut position = self.start.clone();
        self.turns[..moves].iter().for_each(|turn| position.play_unchecked(turn.played));
        position
    }

    fn edit(
        &mut self,
        change: Option<(Point, Option<Color>)>,
        to_move: Color,
    ) -> Result<(), Error> {
        if self.phase != Phase::SettingUp {
            return Err(Error::AlreadyBegun);
        }
        self.start = edited(&self.start, change, to_move)?;
        self.position = self.start.clone();
        Ok(())
    }
}

/// The stones of a position, without its moves, and with one point changed.
fn edited(
    position: &Position,
    change: Option<(Point, Option<Color>)>,
    to_move: Color,
) -> Result<Position, Error> {
    let [black, white] = Color::BOTH.map(|color| {
        let kept = position.stones(color).filter(|&stone| change.is_none_or(|(at, _)| at != stone));
        let added = change.filter(|&(_, stone)| stone == Some(color)).map(|(at, _)| at);
        kept.chain(added).collect::<Vec<_>>()
    });
    Position::from_stones(position.rule(), position.size(), &black, &white, to_move)
}
