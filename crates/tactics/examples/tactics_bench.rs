//! Solves a `.jsonl` file of maps on one thread, and counts the verdicts.
//!
//! `cargo run --release -p ludens-tactics --example tactics_bench -- MAPS.jsonl NODES [EVERY]`

use std::error::Error;
use std::time::Instant;

use ludens_tactics::{Budget, Game, Verdict, solve};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let usage = "usage: tactics_bench MAPS.jsonl NODES [EVERY]";
    let maps = std::fs::read_to_string(args.next().ok_or(usage)?)?;
    let budget = Budget::nodes(args.next().ok_or(usage)?.parse()?);
    let every = args.next().map_or(Ok(1), |every| every.parse())?;
    let (mut count, mut decided, mut proved, mut nodes) = (0, 0, 0, 0);
    for (index, line) in maps.lines().enumerate().step_by(every) {
        let item: serde_json::Value = serde_json::from_str(line)?;
        let game = Game::open(item["map"].as_str().ok_or("a line has no map")?, None)?;
        let start = Instant::now();
        let solution = solve(&game, &budget);
        let mut units: Vec<_> = game.units().map(|unit| unit.kind).collect();
        units.sort();
        let units: String = units.iter().map(|kind| kind.letter()).collect();
        println!(
            "{index:3} {units:10} {:?} {}..{} {:9} nodes {:.0?}",
            solution.verdict,
            solution.at_least.unwrap_or(0),
            solution.rounds.unwrap_or(0),
            solution.nodes,
            start.elapsed(),
        );
        count += 1;
        decided += u32::from(solution.verdict != Verdict::Unknown);
        proved += u32::from(solution.optimal || solution.verdict == Verdict::Loss);
        nodes += solution.nodes;
    }
    println!("{count} maps, {decided} decided, {proved} proved, {nodes} nodes");
    Ok(())
}
