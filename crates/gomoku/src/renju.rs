//! Black's restrictions under renju, as the RIF rules define them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::lines::{CENTRE, Lines, REACH, Window, bits, point_at};
use crate::{Color, Obstacle, Point, Rule};

/// Why a point is forbidden to black. Where several apply, the first of these is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once, on two lines or on one.
    DoubleFour,
    /// Two real threes at once.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        })
    }
}

/// Each of these looks at black's window with the stone in question on its centre.
impl Window {
    /// Whether the row through the centre is six or longer.
    pub fn is_overline(self) -> bool {
        self.run().count_ones() > 5
    }

    /// The fours through the centre. A straight four has two ways to five and counts once.
    pub fn fours(self) -> u32 {
        let points = self.five_points(Rule::Renju, Color::Black);
        points.count_ones() - u32::from(points & (points >> 5) != 0)
    }

    /// The empty points that turn this line into a straight four through the centre, each with
    /// that four's stones.
    pub fn straight_fours(self) -> impl Iterator<Item = (usize, u16)> {
        (REACH - 3..=REACH).filter_map(move |start| {
            let (four, ends, beyond) =
                (0b1111 << start, 0b100001 << (start - 1), 0b10000001 << (start - 2));
            let gap = four & !self.own;
            let open = self.empty & (gap | ends) == gap | ends && self.own & beyond == 0;
            bits(gap).next().filter(|_| open && gap.is_power_of_two()).map(|bit| (bit, four))
        })
    }
}

impl Lines {
    pub(crate) fn black_windows(&self, point: Point) -> [Window; 4] {
        std::array::from_fn(|direction| self.window(point, direction, Color::Black).with(CENTRE))
    }

    /// What forbids this empty point to black. The board is changed during the test and restored.
    pub fn foul(&mut self, point: Point) -> Option<Foul> {
        let windows = self.black_windows(point);
        if windows.iter().any(|window| window.run().count_ones() == 5) {
            return None;
        }
        if windows.iter().any(|window| window.is_overline()) {
            return Some(Foul::Overline);
        }
        if windows.iter().map(|window| window.fours()).sum::<u32>() > 1 {
            return Some(Foul::DoubleFour);
        }
        let apparent = |window: &&Window| window.straight_fours().next().is_some();
        if windows.iter().filter(apparent).count() < 2 {
            return None;
        }
        // The recursive test is made with the first stone on the board.
        self.toggle(point, Color::Black);
        let mut real_threes = (0..4).filter(|&direction| {
            let mut ways = windows[direction].straight_fours();
            ways.any(|(bit, _)| self.obstacle(point_at(point, direction, bit)).is_none())
        });
        let double = real_threes.nth(1).is_some();
        self.toggle(point, Color::Black);
        double.then_some(Foul::DoubleThree)
    }

    /// What keeps a three from counting on the strength of this straight-four point.
    pub(crate) fn obstacle(&mut self, four_point: Point) -> Option<Obstacle> {
        if self.winning_direction(four_point, Color::Black, Rule::Renju).is_some() {
            return Some(Obstacle::MakesFive);
        }
        self.foul(four_point).map(Obstacle::Forbidden)
    }
}
