//! `ludens tactics generate` and `campaign`.

use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result};
use clap::Args;
use ludens_tactics::puzzle::{Difficulty, Generator, Puzzle, campaign};
use ludens_tactics::{Game, Idea};
use serde::Serialize;

use super::{RulesArgs, count};
use crate::cli::options::ThreadArgs;
use crate::cli::report::{OutputArgs, Report};

#[derive(Args)]
pub struct GenerateArgs {
    /// The first puzzle's seed; each next puzzle takes the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many puzzles
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// beginner, easy, medium, hard or expert; or 1 to 5
    #[arg(long, default_value = "medium", value_parser = parse_difficulty)]
    difficulty: Difficulty,
    /// What every win must use: ocean, collision, mountain, swamp, healing, shove, sacrifice
    #[arg(long, value_delimiter = ',', value_parser = parse_idea)]
    needs: Vec<Idea>,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Serialize)]
struct Seeded {
    #[serde(flatten)]
    puzzle: Puzzle,
    seed: u64,
}

fn parse_difficulty(text: &str) -> Result<Difficulty, &'static str> {
    let mut all = (1..).zip(Difficulty::ALL);
    let found = all.find(|(number, name)| {
        text.parse() == Ok(*number) || text.eq_ignore_ascii_case(&name.to_string())
    });
    found
        .map(|(_, &difficulty)| difficulty)
        .ok_or("write beginner, easy, medium, hard or expert, or 1 to 5")
}

fn parse_idea(text: &str) -> Result<Idea, String> {
    let found = Idea::ALL.iter().find(|idea| idea.name().eq_ignore_ascii_case(text.trim()));
    found.copied().ok_or_else(|| format!("write one of {}", names(Idea::ALL)))
}

fn names(ideas: &[Idea]) -> String {
    ideas.iter().map(|idea| idea.name()).collect::<Vec<_>>().join(", ")
}

pub fn run(args: GenerateArgs) -> Result<ExitCode> {
    let rules = args.rules.load()?.unwrap_or_default();
    let generator = &Generator::new(args.difficulty).with_rules(rules.clone()).needing(&args.needs);
    let seeds: Vec<_> = (0..args.count).map(|index| args.seed.wrapping_add(index.into())).collect();
    let mut report = Report::new(args.output, seeds.len());
    for batch in seeds.chunks(args.threads.count()) {
        let puzzles: Vec<_> = thread::scope(|scope| {
            let threads: Vec<_> =
                batch.iter().map(|&seed| scope.spawn(move || generator.generate(seed))).collect();
            threads
                .into_iter()
                .map(|thread| thread.join().expect("the generator doesn't panic"))
                .collect()
        });
        for (&seed, puzzle) in batch.iter().zip(puzzles) {
            let item = puzzle.map(|puzzle| Seeded { puzzle, seed }).with_context(|| {
                format!("seed {seed} gave no such puzzle; try another difficulty or fewer needs")
            });
            report.item(item, |Seeded { puzzle, .. }| {
                let game = Game::open(&puzzle.map, Some(&rules)).expect("the map is valid");
                format!("{game}\n\nseed {seed}: {}\n\n{}", summary(puzzle), puzzle.map)
            })?;
        }
    }
    Ok(report.finish(ExitCode::SUCCESS))
}

pub fn list_campaign(output: OutputArgs) -> Result<ExitCode> {
    let mut report = Report::new(output, 1);
    for lesson in campaign() {
        report
            .item(Ok(lesson), |lesson| format!("{:16} {}", lesson.id, summary(&lesson.puzzle)))?;
    }
    Ok(report.finish(ExitCode::SUCCESS))
}

fn summary(Puzzle { rounds, difficulty, one_in, needs, .. }: &Puzzle) -> String {
    let needs = if needs.is_empty() { String::new() } else { format!("; needs {}", names(needs)) };
    format!(
        "win in {} ({difficulty}); about 1 play in {one_in} does{needs}",
        count(*rounds, "round")
    )
}
