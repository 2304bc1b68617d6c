use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use ludens_gomoku::{Color, Position};
use ludens_gomoku_lab::matches::{Played, play_pair};
use ludens_gomoku_lab::openings;
use ludens_gomoku_lab::parallel::in_order;
use ludens_gomoku_lab::player::{Allowance, Entrant};
use ludens_gomoku_lab::statistics::{Pairs, Sprt, elo};
use serde::Serialize;

use super::positions::{BoardArgs, join};
use crate::cli::input;
use crate::cli::options::BudgetArgs;
use crate::cli::report::{OutputArgs, Report, progress_bar};

const DEFAULT_PAIRS: u64 = 50;
/// A test that is still undecided after this many pairs is given up.
const DEFAULT_SPRT_PAIRS: u64 = 20_000;

#[derive(Args)]
pub struct MatchArgs {
    /// `ludens`, with settings as in `ludens,level=3,threads=2,nodes=5000,network=FILE,patterns`;
    /// or the path of any Piskvork engine
    first: String,
    /// Its opponent, written the same way
    second: String,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    /// A file with one opening per line, as moves or as Piskvork offsets [default: random even ones]
    #[arg(long)]
    openings: Option<PathBuf>,
    /// Pairs of games, one with each colour [default: one per opening, or 50]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    pairs: Option<u64>,
    /// Stop once it is clear whether FIRST is LOW or HIGH Elo better, with 5% of errors
    #[arg(long, num_args = 2, value_names = ["LOW", "HIGH"], allow_negative_numbers = true)]
    sprt: Option<Vec<f64>>,
    /// Call a game drawn once the board has this many stones
    #[arg(long, value_name = "STONES")]
    draw_after: Option<usize>,
    /// Games played at the same time
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Seeds the random openings and the low levels
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write every game to this file, one JSON object per line
    #[arg(long)]
    output: Option<PathBuf>,
    #[command(flatten)]
    format: OutputArgs,
}

/// The result, for the first entrant. A pair with a forfeit is left out of all but `sides`.
#[derive(Default, Serialize)]
struct Summary {
    wins: u64,
    draws: u64,
    losses: u64,
    pairs: Pairs,
    /// Pairs that were left out for repeating an earlier one move for move.
    repeats: u64,
    #[serde(skip)]
    seen: HashSet<[String; 2]>,
    score: f64,
    interval: [f64; 2],
    elo: f64,
    sprt: Option<Sprt>,
    sides: [Side; 2],
}

#[derive(Default, Serialize)]
struct Side {
    name: String,
    moves: u64,
    mean_ms: f64,
    max_ms: f64,
    forfeits: Vec<String>,
}

impl Summary {
    fn add(&mut self, pair: &[Played; 2]) {
        for played in pair {
            for (side, times) in self.sides.iter_mut().zip(&played.times) {
                for ms in times.iter().map(|time| time.as_secs_f64() * 1000.0) {
                    side.moves += 1;
                    side.mean_ms += (ms - side.mean_ms) / side.moves as f64;
                    side.max_ms = side.max_ms.max(ms);
                }
            }
            if let Some((seat, cause)) = &played.forfeit {
                self.sides[*seat].forfeits.push(cause.clone());
            }
        }
        let moves = pair.each_ref().map(|played| join(played.game.position().moves(), ""));
        if !self.seen.insert(moves) {
            self.repeats += 1;
        } else if let [Some(one), Some(other)] = pair.each_ref().map(Played::half_points) {
            self.pairs.0[one + other] += 1;
            for halves in [one, other] {
                *[&mut self.losses, &mut self.draws, &mut self.wins][halves] += 1;
            }
        }
        (self.score, self.interval) = (self.pairs.score(), self.pairs.interval());
        self.elo = elo(self.score);
    }

    fn describe(&self) -> String {
        let Self { wins, draws, losses, sides: [first, second], .. } = self;
        let ([low, high], [lost2, lost1, split, won1, won2]) = (self.interval, self.pairs.0);
        let mut lines = vec![
            format!(
                "{} against {}: {wins} won, {draws} drawn, {losses} lost",
                first.name, second.name
            ),
            format!(
                "score {:.1}% (95%: {:.1} to {:.1})",
                100.0 * self.score,
                100.0 * low,
                100.0 * high
            ),
            format!("Elo {:+.0} (95%: {:+.0} to {:+.0})", self.elo + 0.0, elo(low), elo(high)),
            format!("pairs: {} won, {split} split, {} lost", won1 + won2, lost1 + lost2),
        ];
        if self.repeats > 0 {
            lines.push(format!("{} pairs repeated an earlier one, and are left out", self.repeats));
        }
        lines.extend(self.sprt.map(|Sprt { llr, passed }| {
            let verdict =
                passed.map_or("undecided", |passed| if passed { "passed" } else { "failed" });
            format!("SPRT: {verdict} (log-likelihood ratio {llr:.2})")
        }));
        for Side { name, mean_ms, max_ms, forfeits, .. } in &self.sides {
            lines.push(format!("{name}: {mean_ms:.1} ms per move, at most {max_ms:.0}"));
            lines.extend(forfeits.first().map(|cause| {
                format!(
                    "{name} forfeited {} games, whose pairs are left out. The first: {cause}",
                    forfeits.len()
                )
            }));
        }
        lines.join("\n")
    }
}

pub fn run(args: MatchArgs) -> Result<ExitCode> {
    let (names, BoardArgs { rule, size }) = ([&args.first, &args.second], args.board);
    let entrants = [Entrant::parse(names[0])?, Entrant::parse(names[1])?];
    let bounds = args.sprt.as_deref().map(|bounds| (bounds[0], bounds[1]));
    ensure!(bounds.is_none_or(|(low, high)| low < high), "--sprt needs LOW to be below HIGH");
    let listed = args.openings.as_deref().map(|path| {
        let parsed = openings::parse(&input::read_text(path)?, rule, size);
        parsed.with_context(|| format!("bad openings in {}", input::name(path)))
    });
    let listed: Option<Vec<Position>> = listed.transpose()?;
    let usual = if bounds.is_some() { DEFAULT_SPRT_PAIRS } else { DEFAULT_PAIRS };
    let pairs = args.pairs.or(listed.as_ref().map(|list| list.len() as u64)).unwrap_or(usual);
    let create = |path: &PathBuf| {
        File::create(path).with_context(|| format!("can't write {}", path.display()))
    };
    let mut log = args.output.as_ref().map(create).transpose()?;

    let allowance = Allowance { time: args.budget.time(), nodes: args.budget.nodes };
    let seat = || entrants.each_ref().map(|entrant| entrant.player(allowance));
    let play = |players: &mut _, pair: u64| {
        let opening = match &listed {
            Some(list) => list[pair as usize % list.len()].clone(),
            None => openings::numbered(rule, size, args.seed, pair)?,
        };
        play_pair(
            players,
            &opening,
            args.draw_after.unwrap_or(usize::MAX),
            (args.seed << 32) ^ pair,
        )
    };
    let sides = names.map(|name| Side { name: name.clone(), ..Side::default() });
    let (mut summary, bar) = (Summary { sides, ..Summary::default() }, progress_bar(pairs));
    in_order(0..pairs, args.threads.into(), seat, play, |pair| {
        if let Some(log) = &mut log {
            pair.iter().try_for_each(|played| writeln!(log, "{}", record(played, names)))?;
        }
        summary.add(&pair);
        summary.sprt = bounds.map(|(low, high)| summary.pairs.sprt(low, high));
        bar.set_message(format!("+{} ={} -{}", summary.wins, summary.draws, summary.losses));
        bar.inc(1);
        let decided = summary.sprt.is_some_and(|test| test.passed.is_some());
        Ok(if decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    bar.finish_and_clear();
    let mut report = Report::new(args.format, 1);
    report.item(Ok(summary), Summary::describe)?;
    Ok(report.finish(ExitCode::SUCCESS))
}

fn record(played: &Played, names: [&String; 2]) -> serde_json::Value {
    let position = played.game.position();
    let [black, white] = Color::BOTH.map(|color| names[usize::from(color != played.first_plays)]);
    serde_json::json!({
        "version": 1,
        "rule": position.rule(),
        "size": position.size(),
        "players": { "black": black, "white": white },
        "moves": join(position.moves(), ""),
        "result": played.game.outcome(),
        "forfeit": played.forfeit.as_ref().map(|(seat, cause)| format!("{}: {cause}", names[*seat])),
    })
}
