use std::fmt;

use serde::{Deserialize, Serialize};

use crate::lines::{self, Lines, bits, point_at};
use crate::{
    Color, Ending, Error, Foul, MAX_SIZE, MIN_SIZE, Move, Outcome, Point, Rule, Ruling, parse_moves,
};

/// Stones on a board, a rule, and the side to move.
///
/// In JSON it is `{"rule", "size", "black", "white", "to_move"}`. Only the stones are required:
/// the defaults are renju, 15x15, and black to move unless black has more stones.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stones", into = "Stones")]
pub struct Position {
    rule: Rule,
    size: u8,
    to_move: Color,
    lines: Lines,
    stones: usize,
    moves: Vec<Move>,
    outcome: Option<Outcome>,
}

impl Position {
    /// An empty board of `size` by `size` points, with black to move.
    pub fn new(rule: Rule, size: u8) -> Result<Self, Error> {
        if !(MIN_SIZE..=MAX_SIZE).contains(&size) {
            return Err(Error::Size(size));
        }
        let (to_move, lines) = (Color::Black, Lines::new(size));
        Ok(Self { rule, size, to_move, lines, stones: 0, moves: Vec::new(), outcome: None })
    }

    /// The position after a move string such as `h8i9g7`. Every move must be legal.
    pub fn from_moves(rule: Rule, size: u8, moves: &str) -> Result<Self, Error> {
        let mut position = Self::new(rule, size)?;
        for (index, played) in parse_moves(moves)?.into_iter().enumerate() {
            position.play(played).map_err(|error| error.at_move(index))?;
        }
        Ok(position)
    }

    /// Any stones with either side to move. Their counts need not balance.
    pub fn from_stones(
        rule: Rule,
        size: u8,
        black: &[Point],
        white: &[Point],
        to_move: Color,
    ) -> Result<Self, Error> {
        let mut position = Self { to_move, ..Self::new(rule, size)? };
        for (color, stones) in [(Color::Black, black), (Color::White, white)] {
            for &point in stones {
                position.check_empty(point)?;
                position.lines.toggle(point, color);
                position.stones += 1;
            }
        }
        // Only the whole board tells a five from part of an overline.
        let winner = [!to_move, to_move].into_iter().find(|&color| position.five(color).is_some());
        position.outcome = position.outcome_with(winner);
        Ok(position)
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Points along one side of the board.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The moves played since the board was set up.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The stone on a point.
    pub fn stone(&self, point: Point) -> Option<Color> {
        self.lines.stone(point)
    }

    /// The stones of one colour, column by column.
    pub fn stones(&self, color: Color) -> impl Iterator<Item = Point> {
        self.points().filter(move |&point| self.stone(point) == Some(color))
    }

    /// The number of stones of both colours.
    pub fn stone_count(&self) -> usize {
        self.stones
    }

    /// Every point of the board, column by column.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        lines::points(self.size)
    }

    /// How the board has ended the game: by a five, by filling up, or by two passes in a row.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The stones of the winning row, in order along it, or none if nobody has one.
    pub fn winning_line(&self) -> Vec<Point> {
        self.outcome.and_then(|outcome| self.five(outcome.winner?)).unwrap_or_default()
    }

    /// Checks that the side to move may make this move.
    pub fn check(&self, played: impl Into<Move>) -> Result<(), Error> {
        if self.outcome.is_some() {
            return Err(Error::GameOver);
        }
        match played.into() {
            Move::Pass if !self.rule.allows_passes() => Err(Error::NoPasses(self.rule)),
            Move::Pass if self.stones < 3 => Err(Error::EarlyPass),
            Move::Pass => Ok(()),
            Move::Stone(point) => {
                self.check_empty(point)?;
                let foul = (self.to_move == Color::Black).then(|| self.foul(point)).flatten();
                foul.map_or(Ok(()), |foul| Err(Error::Forbidden(point, foul)))
            }
        }
    }

    /// Makes a move. An illegal one, a forbidden one included, is refused and changes nothing.
    pub fn play(&mut self, played: impl Into<Move>) -> Result<(), Error> {
        let played = played.into();
        self.check(played)?;
        self.play_unchecked(played);
        Ok(())
    }

    /// What forbids this point to black, whoever is to move. Only an empty point under renju
    /// can be forbidden.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        self.is_judged(point).then(|| self.lines.clone().foul(point)).flatten()
    }

    /// Every point that is forbidden to black, whoever is to move, column by column.
    pub fn forbidden(&self) -> Vec<(Point, Foul)> {
        let mut lines = self.lines.clone();
        let judged = self.points().filter(|&point| self.is_judged(point));
        judged.filter_map(|point| Some((point, lines.foul(point)?))).collect()
    }

    /// Why black may or may not play this point. `None` unless it is an empty point under renju.
    pub fn ruling(&self, point: Point) -> Option<Ruling> {
        self.is_judged(point).then(|| Ruling::new(self.lines.clone(), point))
    }

    /// Makes a move onto an empty point of the board, forbidden or not, or passes.
    pub(crate) fn play_unchecked(&mut self, played: Move) {
        let mover = self.to_move;
        self.outcome = match played {
            Move::Stone(point) => {
                self.lines.toggle(point, mover);
                self.stones += 1;
                self.outcome_with(
                    self.lines.winning_direction(point, mover, self.rule).map(|_| mover),
                )
            }
            Move::Pass => {
                (self.moves.last() == Some(&Move::Pass)).then_some(Outcome::draw(Ending::Passes))
            }
        };
        self.moves.push(played);
        self.to_move = !mover;
    }

    fn outcome_with(&self, winner: Option<Color>) -> Option<Outcome> {
        let full = self.stones == usize::from(self.size).pow(2);
        let won = winner.map(|winner| Outcome::win(winner, Ending::Five));
        won.or(full.then_some(Outcome::draw(Ending::FullBoard)))
    }

    fn five(&self, color: Color) -> Option<Vec<Point>> {
        // A stone's window shows five to each side, so the longest view is of the whole row.
        let rows = self.stones(color).filter_map(|point| {
            let direction = self.lines.winning_direction(point, color, self.rule)?;
            let run = self.lines.window(point, direction, color).run();
            Some(bits(run).map(|bit| point_at(point, direction, bit)).collect::<Vec<_>>())
        });
        rows.max_by_key(Vec::len)
    }

    fn is_judged(&self, point: Point) -> bool {
        self.rule.restricts(Color::Black) && self.check_empty(point).is_ok()
    }

    fn check_empty(&self, point: Point) -> Result<(), Error> {
        if point.column() >= self.size || point.row() >= self.size {
            return Err(Error::OffBoard(point, self.size));
        }
        self.stone(point).map_or(Ok(()), |_| Err(Error::Occupied(point)))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a position with black and white stones")]
struct Stones {
    rule: Option<Rule>,
    size: Option<u8>,
    black: Vec<Point>,
    white: Vec<Point>,
    to_move: Option<Color>,
}

impl From<Position> for Stones {
    fn from(position: Position) -> Self {
        let [black, white] = Color::BOTH.map(|color| position.stones(color).collect());
        let Position { rule, size, to_move, .. } = position;
        Self { rule: Some(rule), size: Some(size), black, white, to_move: Some(to_move) }
    }
}

impl TryFrom<Stones> for Position {
    type Error = Error;

    fn try_from(Stones { rule, size, black, white, to_move }: Stones) -> Result<Self, Error> {
        let behind = if black.len() > white.len() { Color::White } else { Color::Black };
        let (rule, size) = (rule.unwrap_or_default(), size.unwrap_or(15));
        Self::from_stones(rule, size, &black, &white, to_move.unwrap_or(behind))
    }
}
