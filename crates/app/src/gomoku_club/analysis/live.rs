//! The engine's work on the position that is on the board.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use ludens_gomoku::{Color, Point, Position};
use ludens_gomoku_engine::{Analysis, Budget, Engine, Error, Line, Verdict, WinKind, solve};
use ludens_gomoku_records::NodeId;

use super::messages::{BestLine, Reply, Spot};
use crate::gomoku::sides::{for_black, with_turn};
use crate::gomoku_club::searcher::{forced, within};

/// The searchers take turns on one thread. In each round the alpha-beta search gets the first
/// time, and the tree search and each solver the second, in milliseconds.
const ROUNDS: [(u64, u64); 3] = [(60, 80), (1000, 700), (25_000, 0)];
/// For each position of the curve that hasn't been on the board.
const CURVE_NODES: u64 = 3000;
/// Hot spots with less of the search's effort than this are left out.
const MIN_SHARE: f32 = 0.004;
/// Nodes for finding a threat, and then for each round of refuting defences, shared among them.
const THREAT_NODES: u64 = 1_000_000;
const DEFENCE_ROUNDS: [u64; 3] = [200_000, 600_000, 1_500_000];
/// A lone defence doesn't get a whole round to itself.
const FEWEST_SHARES: usize = 4;
/// With more defences than this, none gets a line.
const MAX_DEFENCE_LINES: usize = 24;
const TOOL_TIME: Duration = Duration::from_secs(3);

/// A search's position, its stop flag, and who hears of its findings.
pub struct Inquiry<'a> {
    pub position: &'a Position,
    /// Its node, unless points are excluded, which would spoil its place on the curve.
    pub node: Option<NodeId>,
    /// The other positions of the line that the curve lacks.
    pub unrated: &'a [(NodeId, Position)],
    pub stop: &'a AtomicBool,
    pub tell: &'a dyn Fn(Reply),
}

impl BestLine {
    pub fn new(mover: Color, line: &Line) -> Self {
        let evaluation = for_black(mover, line.score.win_rate());
        Self { moves: line.moves.clone(), evaluation, forced: forced(mover, line.score) }
    }
}

impl Inquiry<'_> {
    fn tell_lines(&self, analysis: &Analysis) {
        let lines = analysis.lines.iter().map(|line| BestLine::new(self.position.to_move(), line));
        let Analysis { depth, nodes, .. } = *analysis;
        (self.tell)(Reply::Lines { depth, nodes, lines: lines.collect() });
    }

    pub fn analyse(&self, engine: &mut Engine) -> Result<(), Error> {
        let Self { position, stop, tell, .. } = *self;
        let mover = position.to_move();
        let mut unproven = vec![position.clone(), with_turn(position, !mover)];
        let (mut deepest, mut unrated) = (0, self.unrated.iter());
        for (search_ms, other_ms) in ROUNDS {
            // Each round starts again from depth one, which the page needn't see.
            let mut report = |analysis: &Analysis| {
                if analysis.depth >= deepest || analysis.score.win_in().is_some() {
                    deepest = analysis.depth;
                    self.tell_lines(analysis);
                }
            };
            let budget = within(Duration::from_millis(search_ms));
            let analysis = engine.analyze(position, budget, stop, &mut report)?;
            report(&analysis);
            if other_ms == 0 || stop.load(Relaxed) {
                break;
            }

            let budget = within(Duration::from_millis(other_ms));
            let survey = engine.survey(position, budget, stop, |_| {})?;
            let spots = survey.spots.iter().filter(|spot| spot.share >= MIN_SHARE);
            let is_forced = forced(mover, analysis.score).is_some();
            let win_rate = if is_forced { analysis.score.win_rate() } else { survey.win_rate };
            let spots = spots.map(|spot| Spot { at: spot.point, share: spot.share }).collect();
            tell(Reply::Survey { spots });
            if let Some(node) = self.node {
                tell(Reply::Rated { node: node.index(), evaluation: for_black(mover, win_rate) });
            }

            unproven.retain(|position| match solve(position, WinKind::Any, budget, stop) {
                Ok(solution) if solution.verdict == Verdict::Win => {
                    tell(Reply::Proven { color: position.to_move(), moves: solution.line });
                    false
                }
                solution => solution.is_ok_and(|solution| solution.verdict == Verdict::Unknown),
            });
            for (node, position) in unrated.by_ref().take_while(|_| !stop.load(Relaxed)) {
                let budget = Budget::unlimited().with_nodes(CURVE_NODES);
                let win_rate = engine.survey(position, budget, stop, |_| {})?.win_rate;
                let evaluation = for_black(position.to_move(), win_rate);
                tell(Reply::Rated { node: node.index(), evaluation });
            }
        }
        Ok(())
    }

    /// Lists the moves after which no win for the opponent is found, and then rates them.
    pub fn defences(&self, engine: &mut Engine) -> Result<(), Error> {
        let Self { position, stop, tell, .. } = *self;
        let is_won = |position: &Position, nodes| {
            let solution =
                solve(position, WinKind::Any, Budget::unlimited().with_nodes(nodes), stop);
            solution.is_ok_and(|solution| solution.verdict == Verdict::Win)
        };
        if !is_won(&with_turn(position, !position.to_move()), THREAT_NODES) {
            tell(Reply::Defences { points: None });
            return Ok(());
        }
        let mut left: Vec<Point> = position.points().collect();
        for nodes in DEFENCE_ROUNDS {
            let share = nodes / left.len().max(FEWEST_SHARES) as u64;
            left.retain(|&at| {
                let mut after = position.clone();
                !stop.load(Relaxed) && after.play(at).is_ok() && !is_won(&after, share)
            });
            tell(Reply::Defences { points: Some(left.clone()) });
        }
        if (1..=MAX_DEFENCE_LINES).contains(&left.len()) {
            engine.set_lines(left.len());
            engine.set_excluded(
                &position.points().filter(|at| !left.contains(at)).collect::<Vec<_>>(),
            );
            let analysis = engine
                .analyze(position, within(TOOL_TIME), stop, |so_far| self.tell_lines(so_far))?;
            self.tell_lines(&analysis);
        }
        Ok(())
    }

    pub fn balance(&self, engine: &mut Engine) -> Result<(), Error> {
        engine.set_lines(1);
        (self.tell)(Reply::Balanced {
            at: engine.balance(self.position, within(TOOL_TIME), self.stop)?,
        });
        Ok(())
    }
}
