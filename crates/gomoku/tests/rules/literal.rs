//! A slow referee that follows the words of the rules and shares no code with the fast one.

use std::collections::{BTreeSet, HashMap};

use ludens_gomoku::{Color, Foul, Position, Rule};

pub type Spot = (i32, i32);
const DIRECTIONS: [Spot; 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

#[derive(Clone)]
pub struct Literal {
    size: i32,
    stones: HashMap<Spot, Color>,
}

fn step((x, y): Spot, (dx, dy): Spot, count: i32) -> Spot {
    (x + dx * count, y + dy * count)
}

impl Literal {
    pub fn new(position: &Position) -> Self {
        let stones = position
            .points()
            .filter_map(|p| Some(((p.column().into(), p.row().into()), position.stone(p)?)));
        Self { size: position.size().into(), stones: stones.collect() }
    }

    fn is_empty(&self, (x, y): Spot) -> bool {
        (0..self.size).contains(&x)
            && (0..self.size).contains(&y)
            && !self.stones.contains_key(&(x, y))
    }

    fn with<T>(&mut self, spot: Spot, color: Color, look: impl FnOnce(&mut Self) -> T) -> T {
        self.stones.insert(spot, color);
        let seen = look(self);
        self.stones.remove(&spot);
        seen
    }

    fn row(&self, spot: Spot, direction: Spot) -> Vec<Spot> {
        let same =
            |count: &i32| self.stones.get(&step(spot, direction, *count)) == self.stones.get(&spot);
        let first = (0..).map(|count| -count).take_while(same).last().unwrap();
        (first..).take_while(same).map(|count| step(spot, direction, count)).collect()
    }

    pub fn wins(&mut self, spot: Spot, color: Color, rule: Rule) -> bool {
        self.with(spot, color, |board| {
            DIRECTIONS.iter().any(|&direction| {
                let row = board.row(spot, direction);
                let ends = [step(row[0], direction, -1), step(row[row.len() - 1], direction, 1)];
                let closed = ends.iter().all(|end| board.stones.get(end) == Some(&!color));
                match (rule, color) {
                    (Rule::Freestyle, _) | (Rule::Renju, Color::White) => row.len() >= 5,
                    (Rule::Caro, _) => row.len() == 5 && !closed,
                    _ => row.len() == 5,
                }
            })
        })
    }

    fn empty_neighbours(&self, spot: Spot, direction: Spot) -> Vec<Spot> {
        (-4..=4).map(|count| step(spot, direction, count)).filter(|&s| self.is_empty(s)).collect()
    }

    /// For each way to exactly five through the stone on `spot`, the four stones that are there.
    fn fours(&mut self, spot: Spot, direction: Spot) -> Vec<Vec<Spot>> {
        let mut fours = Vec::new();
        for extra in self.empty_neighbours(spot, direction) {
            let row = self.with(extra, Color::Black, |board| board.row(spot, direction));
            if row.len() == 5 && row.contains(&extra) {
                fours.push(row.into_iter().filter(|&stone| stone != extra).collect());
            }
        }
        fours
    }

    fn is_three(&mut self, spot: Spot, direction: Spot) -> bool {
        self.empty_neighbours(spot, direction).into_iter().any(|extra| {
            let fours = self.with(extra, Color::Black, |board| board.fours(spot, direction));
            let straight = fours.len() == 2 && fours[0] == fours[1] && fours[0].contains(&extra);
            straight && !self.wins(extra, Color::Black, Rule::Renju) && self.foul(extra).is_none()
        })
    }

    pub fn foul(&mut self, spot: Spot) -> Option<Foul> {
        if self.wins(spot, Color::Black, Rule::Renju) {
            return None;
        }
        self.with(spot, Color::Black, |board| {
            let fours: BTreeSet<_> =
                DIRECTIONS.iter().flat_map(|&d| board.fours(spot, d)).collect();
            if DIRECTIONS.iter().any(|&direction| board.row(spot, direction).len() > 5) {
                Some(Foul::Overline)
            } else if fours.len() > 1 {
                Some(Foul::DoubleFour)
            } else if DIRECTIONS.iter().filter(|&&d| board.is_three(spot, d)).count() > 1 {
                Some(Foul::DoubleThree)
            } else {
                None
            }
        })
    }
}
