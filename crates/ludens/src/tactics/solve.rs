//! `ludens tactics solve`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use ludens_tactics::{Action, Budget, Game, Limit, Rules, Solution, Verdict, solve, text};
use serde::Serialize;
use serde_json::Value;

use super::{RulesArgs, count};
use crate::cli::input;
use crate::cli::options::{BudgetArgs, ThreadArgs};
use crate::cli::report::{OutputArgs, Report};

#[derive(Args)]
pub struct SolveArgs {
    /// A map, a saved position, or a .jsonl file of either; - is standard input
    map: PathBuf,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    /// The most memory that the search may use, in megabytes
    #[arg(long, value_name = "MB", default_value_t = Budget::DEFAULT_MEMORY_MB as u32,
        value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    memory: u32,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    solution: Solution,
    /// The answers that make `play` print `Won`.
    input: Option<String>,
    #[serde(skip)]
    game: Game,
}

pub fn run(args: SolveArgs) -> Result<ExitCode> {
    let mut budget = Budget::unlimited()
        .with_threads(args.threads.for_search(&args.budget))
        .with_memory_mb(args.memory as usize);
    if let Some(time) = args.budget.time() {
        budget = budget.with_time(time);
    }
    if let Some(nodes) = args.budget.nodes {
        budget = budget.with_nodes(nodes);
    }
    let rules = args.rules.load()?;
    let text = input::read_text(&args.map)?;
    let items = split(&args.map, &text);
    ensure!(!items.is_empty(), "{} holds no maps", input::name(&args.map));
    let mut report = Report::new(args.output, items.len());
    for (line, item) in items {
        let name = input::name(&args.map);
        let place = line.map_or_else(|| name.clone(), |line| format!("{name}, line {line}"));
        let answer = open(item, line.is_some(), rules.as_ref()).context(place).and_then(|game| {
            let solution = solve(&game, &budget);
            let input =
                (solution.verdict == Verdict::Win).then(|| text::answers(&game, &solution.actions));
            Ok(Answer { input: input.transpose()?, solution, game })
        });
        report.item(answer, |answer| match line {
            Some(line) => format!("line {line}: {}", headline(&answer.solution)),
            None => describe(answer),
        })?;
    }
    Ok(report.finish(ExitCode::SUCCESS))
}

/// The whole text, or each line with its number. Standard input has no extension to go by, so
/// several lines of which the first is a whole JSON object are taken as lines too.
fn split<'a>(path: &Path, text: &'a str) -> Vec<(Option<usize>, &'a str)> {
    let numbered = (1..).map(Some).zip(text.lines());
    let lines: Vec<_> = numbered.filter(|(_, line)| !line.trim().is_empty()).collect();
    let is_object = |line| serde_json::from_str::<Value>(line).is_ok_and(|value| value.is_object());
    if input::has_extension(path, "jsonl") || lines.len() > 1 && is_object(lines[0].1) {
        return lines;
    }
    vec![(None, text)]
}

fn open(item: &str, is_line: bool, rules: Option<&Rules>) -> Result<Game> {
    if !is_line && !item.trim_start().starts_with('{') {
        return Ok(Game::open(item, rules)?);
    }
    let object: Value = serde_json::from_str(item)?;
    if let Some(map) = object.get("map") {
        let map = map.as_str().context("\"map\" is not text")?;
        return Game::open(map, rules).context("in its map");
    }
    ensure!(
        ["version", "units"].iter().any(|key| object.get(key).is_some()),
        "expected a \"map\", or a saved position"
    );
    Ok(Game::from_json(item, rules)?)
}

fn headline(solution: &Solution) -> String {
    let at_least = count(solution.at_least.unwrap_or(0), "round");
    let ran_out = match solution.limit {
        Some(Limit::Memory) => "the memory ran out",
        Some(Limit::Depth) => "the search can go no deeper",
        _ => "the budget ran out",
    };
    match (solution.verdict, count(solution.rounds.unwrap_or(0), "round")) {
        (Verdict::Win, rounds) if solution.optimal => format!("win in {rounds}, proved fastest"),
        (Verdict::Win, rounds) => {
            format!("win in {rounds}; any win takes at least {at_least}, and {ran_out}")
        }
        (Verdict::Loss, _) => "loss: proved that no win exists".into(),
        (Verdict::Unknown, _) => {
            format!("unknown: any win takes at least {at_least}, and {ran_out}")
        }
    }
}

fn describe(Answer { solution, game, .. }: &Answer) -> String {
    let mut text = format!("{game}\n\n{}", headline(solution));
    if solution.verdict == Verdict::Win {
        let (friends, hp) =
            (count(solution.friends_lost, "friend"), count(solution.hp_lost, "hit point"));
        let proved = if solution.least_loss { ", the least possible" } else { "" };
        text += &format!("\nloses {friends} and {hp}{proved}");
    }
    let mut game = game.clone();
    for turn in solution.actions.split_inclusive(|&action| action == Action::EndTurn) {
        text += &format!("\n\nround {}", game.round());
        for &action in turn {
            text += &format!("\n  {}", game.describe(action));
            game.play(action).expect("the solver replays its wins");
        }
    }
    text
}
