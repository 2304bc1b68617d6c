//! The evidence behind a renju ruling.

use std::fmt;

use serde::Serialize;

use crate::lines::{Lines, Window, bits, point_at};
use crate::{Color, Foul, Point, Rule};

/// Whether black may play a point, and why. `Display` gives the explanation in English.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ruling {
    /// The point in question.
    pub point: Point,
    /// What forbids it, or `None` if black may play there.
    pub foul: Option<Foul>,
    /// For a forbidden point, the lines that make it so. For a legal one, the five that it makes,
    /// or else all its fours, threes and false threes.
    pub lines: Vec<Evidence>,
}

/// One shape that a black stone on the point would make.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    /// What the stones form.
    pub shape: Shape,
    /// The stones in order along their line, the point in question included.
    pub stones: Vec<Point>,
    /// Where a four becomes five, or a real three a straight four.
    pub completions: Vec<Point>,
    /// The straight-four points of a three that don't count, each with the reason.
    pub obstacles: Vec<(Point, Obstacle)>,
}

/// A shape that matters to a ruling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shape {
    /// Exactly five in a row, which wins whatever else the move makes.
    Five,
    /// Six or more in a row.
    Overline,
    /// One stone short of exactly five.
    Four,
    /// One legal stone short of a straight four.
    Three,
    /// Looks like a three, but none of its straight-four points counts.
    FalseThree,
}

/// Why a three can't become a straight four at some point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    /// A stone there would make a five on another line at the same time.
    MakesFive,
    /// That point would itself be forbidden.
    Forbidden(Foul),
}

impl Ruling {
    pub(crate) fn new(mut board: Lines, point: Point) -> Self {
        let foul = board.foul(point);
        let windows = board.black_windows(point);
        board.toggle(point, Color::Black);
        let mut lines: Vec<Evidence> = (0..4)
            .flat_map(|direction| shapes(&mut board, point, direction, windows[direction]))
            .collect();
        let decisive = match foul {
            Some(Foul::Overline) => Some(Shape::Overline),
            Some(Foul::DoubleFour) => Some(Shape::Four),
            Some(Foul::DoubleThree) => Some(Shape::Three),
            None => lines.iter().map(|line| line.shape).find(|&shape| shape == Shape::Five),
        };
        lines.retain(|line| decisive.is_none_or(|shape| shape == line.shape));
        Self { point, foul, lines }
    }
}

/// The shapes on one line through `centre`, whose stone is on the board.
fn shapes(board: &mut Lines, centre: Point, direction: usize, window: Window) -> Vec<Evidence> {
    let points = |mask: u16| bits(mask).map(|bit| point_at(centre, direction, bit)).collect();
    let evidence = |shape, stones: u16, completions: u16| Evidence {
        shape,
        stones: points(stones),
        completions: points(completions),
        obstacles: Vec::new(),
    };
    if window.run().count_ones() >= 5 {
        let shape = if window.is_overline() { Shape::Overline } else { Shape::Five };
        return vec![evidence(shape, window.run(), 0)];
    }
    let five_points = window.five_points(Rule::Renju, Color::Black);
    if five_points != 0 {
        let on_one_line = window.fours() > 1;
        let fours = bits(five_points).take(window.fours() as usize).map(|bit| {
            let stones = window.with(1 << bit).run() & window.own;
            evidence(Shape::Four, stones, if on_one_line { 1 << bit } else { five_points })
        });
        return fours.collect();
    }
    let Some((_, four)) = window.straight_fours().next() else { return Vec::new() };
    let mut three = evidence(Shape::FalseThree, four & window.own, 0);
    for (bit, _) in window.straight_fours() {
        let four_point = point_at(centre, direction, bit);
        match board.obstacle(four_point) {
            Some(obstacle) => three.obstacles.push((four_point, obstacle)),
            None => {
                three.shape = Shape::Three;
                three.completions.push(four_point);
            }
        }
    }
    vec![three]
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.foul {
            Some(foul) => write!(f, "{} is forbidden ({foul})", self.point)?,
            None => write!(f, "{} is allowed", self.point)?,
        }
        let separators = std::iter::once(": ").chain(std::iter::repeat("; "));
        separators.zip(&self.lines).try_for_each(|(separator, line)| write!(f, "{separator}{line}"))
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.shape {
            Shape::Five => "five",
            Shape::Overline => "overline",
            Shape::Four => "four",
            Shape::Three => "three",
            Shape::FalseThree => "false three",
        })?;
        self.stones.iter().try_for_each(|stone| write!(f, " {stone}"))?;
        if self.shape == Shape::FalseThree {
            for (point, obstacle) in &self.obstacles {
                match obstacle {
                    Obstacle::MakesFive => write!(f, " ({point} would make a five)")?,
                    Obstacle::Forbidden(foul) => {
                        write!(f, " ({point} would be forbidden: {foul})")?
                    }
                }
            }
        }
        Ok(())
    }
}
