//! What a stone would make on one line, worked out from the rules by playing the line out.

use ludens_gomoku::lines::{CENTRE, REACH, Window, bits};
use ludens_gomoku::{Color, Rule};

use rustc_hash::FxHashMap;

/// What a stone makes on one line. Each name counts that stone. The network's weights are
/// indexed by these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Pattern {
    /// No five can pass through the stone.
    Dead,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    /// One more stone makes an open three.
    OpenTwo,
    /// An open two with at least four ways to an open three.
    WideTwo,
    /// One more stone makes a four.
    ClosedThree,
    /// One more stone makes an open four.
    OpenThree,
    /// An open three with several ways to an open four.
    WideThree,
    /// One more stone makes five, and the opponent can stop it.
    Four,
    /// No single stone stops the five.
    OpenFour,
    Five,
    /// Six or more, for black under renju.
    Overline,
    /// Two fours on this line, for black under renju.
    DoubleFour,
}

impl Pattern {
    pub const ALL: [Self; 14] = {
        use Pattern::*;
        [
            Dead,
            ClosedOne,
            OpenOne,
            ClosedTwo,
            OpenTwo,
            WideTwo,
            ClosedThree,
            OpenThree,
            WideThree,
            Four,
            OpenFour,
            Five,
            Overline,
            DoubleFour,
        ]
    };
}

/// Classifies the windows of one colour under one rule.
pub struct Classifier {
    rule: Rule,
    color: Color,
    known: FxHashMap<Window, Pattern>,
}

impl Classifier {
    pub fn new(rule: Rule, color: Color) -> Self {
        Self { rule, color, known: FxHashMap::default() }
    }

    /// The pattern of a window whose centre holds the player's stone.
    pub fn pattern(&mut self, window: Window) -> Pattern {
        if let Some(&pattern) = self.known.get(&window) {
            return pattern;
        }
        let pattern = self.classify(window);
        self.known.insert(window, pattern);
        pattern
    }

    fn classify(&mut self, window: Window) -> Pattern {
        let (rule, color) = (self.rule, self.color);
        if window.wins(rule, color) {
            return Pattern::Five;
        }
        if rule.restricts(color) && window.is_overline() {
            return Pattern::Overline;
        }
        if rule.restricts(color) && window.fours() > 1 {
            return Pattern::DoubleFour;
        }
        if window.five_points(rule, color) != 0 {
            let stops = |bit: usize| {
                let (foe, empty) = (window.foe | 1 << bit, window.empty & !(1 << bit));
                Window { foe, empty, ..window }.five_points(rule, color) == 0
            };
            return if bits(window.empty).any(stops) { Pattern::Four } else { Pattern::OpenFour };
        }
        let useful = window.live_spans(rule, color).fold(0, |all, span| all | span) & window.empty;
        let next: arrayvec::ArrayVec<_, 8> =
            bits(useful).map(|bit| self.pattern(window.with(1 << bit))).collect();
        let ways = |low, high| next.iter().filter(|&made| (low..=high).contains(made)).count();
        let ways_to = |made| ways(made, made);
        match (ways_to(Pattern::OpenFour), ways(Pattern::OpenThree, Pattern::WideThree)) {
            (2.., _) => Pattern::WideThree,
            (1, _) => Pattern::OpenThree,
            _ if ways_to(Pattern::Four) + ways_to(Pattern::DoubleFour) > 0 => Pattern::ClosedThree,
            (_, 4..) => Pattern::WideTwo,
            (_, 1..) => Pattern::OpenTwo,
            _ if ways_to(Pattern::ClosedThree) > 0 => Pattern::ClosedTwo,
            _ if ways(Pattern::OpenTwo, Pattern::WideTwo) > 0 => Pattern::OpenOne,
            _ if useful != 0 => Pattern::ClosedOne,
            _ => Pattern::Dead,
        }
    }
}

/// Arrangements of a player's stones on the four points to one side, up to the first obstacle.
const SIDE_SHAPES: usize = 31;
/// Arrangements on both sides, with mirror images counted once.
pub const SHAPES: usize = SIDE_SHAPES * (SIDE_SHAPES + 1) / 2;

/// Which arrangement the player's stones have within four points of the centre, below
/// [`SHAPES`]. `None` if there are no such stones.
pub fn shape(window: Window) -> Option<usize> {
    let side = |bit_at: fn(usize) -> u16| {
        let free = (1..REACH).take_while(|&step| (window.own | window.empty) & bit_at(step) != 0);
        let (length, stones) = free.fold((0, 0), |(length, stones), step| {
            (length + 1, stones | usize::from(window.own & bit_at(step) != 0) << length)
        });
        ((1 << length) - 1 + stones, stones != 0)
    };
    let (low, high) = (side(|step| CENTRE >> step), side(|step| CENTRE << step));
    let (small, large) = (low.0.min(high.0), low.0.max(high.0));
    (low.1 || high.1).then_some(large * (large + 1) / 2 + small)
}
