//! Shares the budget among the searches.
//!
//! The exhaustive search takes one round more at a time, so the first win that it meets is the
//! fastest. It can't be paused, so its first thread runs the scouts from within its poll: ever
//! wider beams and, while no win is known, the search for a proof that there is none.

use super::beam::Beam;
use super::budget::Meter;
use super::closure::{Closure, Progress};
use super::proof::{Pass, Poll, Prover};
use super::shelter::shelters_an_enemy;
use super::table::Table;
use super::win::{Loss, Scale, Win};
use super::{Budget, Limit, Solution};
use crate::core::State;
use crate::{Action, Game};

/// The longest win that is looked for. With the cap on actions, it bounds the recursion.
const MAX_ROUNDS: u32 = 100;
const MAX_LINE_ACTIONS: u32 = 700;
const FIRST_WIDTH: usize = 2;
const WIDTH_GROWTH: usize = 3;
/// Nodes of proof for each node of beam, while a win is known and while none is.
const PROOF_SHARE_WITH_WIN: u64 = 6;
const PROOF_SHARE_WITHOUT_WIN: u64 = 1;
/// Nodes of closure for each node of proof.
const CLOSURE_SHARE: u64 = 2;
/// Looking for a win that loses less may take one part in this many of the budget.
const POLISH_PARTS: u32 = 4;
const FIRST_TABLE_BYTES: u64 = 1 << 16;
/// Table bytes for each node of the last pass, since a round more is some hundred times the work.
const TABLE_GROWTH: u64 = 1 << 11;
const MAX_CACHE_BYTES: usize = 1 << 20;

pub(super) fn solve<const N: usize>(
    game: &Game,
    budget: &Budget,
    report: &mut dyn FnMut(&Solution),
) -> Solution {
    let (arena, root) = (&*game.arena, game.state.resized::<N>(&game.arena));
    if shelters_an_enemy(arena, &root) {
        return Solution::loss(0);
    }
    let meter = Meter::start(budget);
    // The shares of memory add up to 15 sixteenths, which leaves room for the stacks.
    let sixteenth = budget.memory_bytes / 16;
    let cache_bytes = MAX_CACHE_BYTES.min(sixteenth / (budget.threads + 1));
    let max_rounds = MAX_ROUNDS.min(MAX_LINE_ACTIONS / (2 * root.friends.count_ones() + 1));
    let mut scouts = Scouts {
        game,
        root,
        meter: &meter,
        report,
        beam: Beam::new(arena, &meter, cache_bytes),
        width: FIRST_WIDTH,
        max_width: 2 * sixteenth / Beam::bytes_per_width::<N>(arena, MAX_ROUNDS),
        closure: Closure::new(arena, &meter, &root, 8 * sixteenth),
        proof_nodes: 0,
        at_least: 1,
        win: None,
    };
    let mut provers: Vec<_> =
        (0..budget.threads).map(|_| Prover::new(arena, cache_bytes)).collect();
    let table = |bytes: u64| {
        let bytes = bytes.min(budget.most_nodes()).max(FIRST_TABLE_BYTES);
        Table::new(bytes.min(4 * sixteenth as u64) as usize)
    };

    let mut table_bytes = FIRST_TABLE_BYTES;
    while scouts.is_undecided() && scouts.at_least <= max_rounds && meter.spend(0) {
        let (table, before) = (table(table_bytes), meter.nodes());
        let pass = Pass::new(&table, provers.len());
        let rounds = scouts.at_least;
        let is_complete = run(&mut provers, &pass, &root, rounds, &meter, &mut |nodes| {
            meter.spend(nodes) && scouts.keep_up(nodes)
        });
        match pass.into_win() {
            Some(line) => scouts.offer(line),
            None if is_complete => scouts.rule_out(rounds),
            None => break,
        }
        table_bytes = (meter.nodes() - before).saturating_mul(TABLE_GROWTH);
    }
    while scouts.is_undecided() && scouts.has_work() && meter.spend(0) {
        scouts.keep_up(FIRST_TABLE_BYTES);
    }

    let mut solution = scouts.solution();
    if scouts.is_undecided() || scouts.is_out_of_memory() {
        solution.limit = Some(if meter.spend(0) { scouts.exhausted() } else { Limit::Budget });
    }
    if let Some(win) = scouts.win.take().filter(|_| solution.optimal && !solution.least_loss) {
        let (meter, scale) = (meter.share(POLISH_PARTS), Scale::new(arena, &root));
        let table = table(table_bytes);
        let pass = Pass::new(&table, provers.len()).beating(&scale, win.loss);
        let poll = &mut |nodes| meter.spend(nodes);
        let is_complete = run(&mut provers, &pass, &root, win.rounds, &meter, poll);
        let win = pass.into_win().map_or(win, |line| checked(game, line));
        solution = Solution::win(&win, win.rounds, meter.nodes());
        solution.least_loss |= is_complete;
    }
    solution
}

fn checked(game: &Game, line: Vec<Action>) -> Win {
    Win::check(game, line).expect("the searches play by the game's own rules").tidied(game)
}

/// Runs a pass on every prover, and tells whether it was searched to the end.
fn run<const N: usize>(
    provers: &mut [Prover],
    pass: &Pass,
    root: &State<N>,
    rounds: u32,
    meter: &Meter,
    poll: Poll,
) -> bool {
    let (first, others) = provers.split_first_mut().expect("there is at least one thread");
    #[cfg(feature = "threads")]
    if !others.is_empty() {
        return std::thread::scope(|scope| {
            // A thread that the system refuses claims nothing, so the others do its part.
            let spawned = others.iter_mut().filter_map(|prover| {
                let work = || prover.run(pass, root, rounds, &mut |nodes| meter.spend(nodes));
                std::thread::Builder::new().spawn_scoped(scope, work).ok()
            });
            let spawned: Vec<_> = spawned.collect();
            let mut is_complete = first.run(pass, root, rounds, poll);
            if !is_complete {
                pass.abandon();
            }
            for thread in spawned {
                is_complete &= thread.join().expect("no thread panicked");
            }
            is_complete
        });
    }
    let _ = (others, meter);
    first.run(pass, root, rounds, poll)
}

/// The searches that run beside the proof, and what is known so far.
struct Scouts<'a, const N: usize> {
    game: &'a Game,
    root: State<N>,
    meter: &'a Meter<'a>,
    report: &'a mut dyn FnMut(&Solution),
    beam: Beam<'a>,
    width: usize,
    max_width: usize,
    closure: Closure<'a, N>,
    proof_nodes: u64,
    /// No win takes fewer rounds.
    at_least: u32,
    win: Option<Win>,
}

impl<const N: usize> Scouts<'_, N> {
    fn is_undecided(&self) -> bool {
        match &self.win {
            Some(win) => win.rounds > self.at_least,
            None => self.closure.progress != Progress::NoWin && !self.is_out_of_memory(),
        }
    }

    /// With no win in sight and no room for either scout, there is nothing left to hope for.
    fn is_out_of_memory(&self) -> bool {
        self.closure.progress == Progress::OutOfMemory && !self.has_work()
    }

    fn has_work(&self) -> bool {
        self.width <= self.max_width || self.closure.progress == Progress::Open
    }

    fn exhausted(&self) -> Limit {
        if self.is_out_of_memory() { Limit::Memory } else { Limit::Depth }
    }

    /// Gives the scouts their share of `nodes` of proof. Tells whether the proof is still wanted.
    fn keep_up(&mut self, nodes: u64) -> bool {
        self.proof_nodes += nodes;
        let share = if self.win.is_some() { PROOF_SHARE_WITH_WIN } else { PROOF_SHARE_WITHOUT_WIN };
        if self.width <= self.max_width
            && self.beam.nodes * share <= self.proof_nodes
            && self.is_undecided()
        {
            let rounds = self.win.as_ref().map_or(self.patience(), |win| win.rounds - 1);
            if let Some(line) = self.beam.run(&self.root, self.width, rounds) {
                self.offer(line);
            }
            self.width *= WIDTH_GROWTH;
        }
        let due = (CLOSURE_SHARE * self.proof_nodes).saturating_sub(self.closure.nodes);
        if self.closure.progress == Progress::Open {
            self.closure.advance(due);
        }
        self.is_undecided()
    }

    /// Rounds for which a beam looks for the first win. Wider beams look further too.
    fn patience(&self) -> u32 {
        MAX_ROUNDS.min(8 + 4 * self.width.ilog2())
    }

    fn offer(&mut self, line: Vec<Action>) {
        let win = checked(self.game, line);
        if self.win.as_ref().is_none_or(|best| win.cost() < best.cost()) {
            self.win = Some(win);
            self.closure.give_up(Progress::MayWin);
            self.announce();
        }
    }

    fn rule_out(&mut self, rounds: u32) {
        self.at_least = rounds + 1;
        self.announce();
    }

    fn announce(&mut self) {
        let solution = self.solution();
        (self.report)(&solution);
    }

    fn solution(&self) -> Solution {
        match &self.win {
            Some(win) => Solution::win(win, self.at_least, self.meter.nodes()),
            None if self.closure.progress == Progress::NoWin => Solution::loss(self.meter.nodes()),
            None => Solution::unknown(self.at_least, self.meter.nodes()),
        }
    }
}

impl Solution {
    pub(super) fn unknown(at_least: u32, nodes: u64) -> Self {
        Self { verdict: super::Verdict::Unknown, at_least: Some(at_least), ..Self::loss(nodes) }
    }

    pub(super) fn loss(nodes: u64) -> Self {
        Self {
            verdict: super::Verdict::Loss,
            rounds: None,
            optimal: false,
            at_least: None,
            actions: Vec::new(),
            friends_lost: 0,
            hp_lost: 0,
            least_loss: false,
            limit: None,
            nodes,
        }
    }

    pub(super) fn win(win: &Win, at_least: u32, nodes: u64) -> Self {
        let optimal = win.rounds <= at_least;
        Self {
            verdict: super::Verdict::Win,
            rounds: Some(win.rounds),
            optimal,
            at_least: Some(at_least.min(win.rounds)),
            actions: win.actions.clone(),
            friends_lost: win.loss.friends,
            hp_lost: win.loss.hp,
            least_loss: optimal && win.loss == Loss::default(),
            limit: None,
            nodes,
        }
    }
}
