//! Flags that mean the same in every subcommand.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const MAX_TIME: Duration = Duration::from_secs(365 * 24 * 3600);
const MAX_THREADS: i64 = 256;

/// How much work one item may take.
#[derive(Args, Clone, Copy, Debug)]
pub struct BudgetArgs {
    /// Time per item, such as 200ms or 2s [default: 2s, or none with --nodes]
    #[arg(long, value_parser = parse_duration)]
    time: Option<Duration>,
    /// Nodes per item: a budget that gives the same result on every run
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
}

impl BudgetArgs {
    /// The time limit. A node budget alone has none, so that it stays repeatable.
    pub fn time(&self) -> Option<Duration> {
        self.time_or(DEFAULT_TIME)
    }

    /// The same with another default.
    pub fn time_or(&self, default: Duration) -> Option<Duration> {
        self.time.or(self.nodes.is_none().then_some(default))
    }
}

/// How many threads to use.
#[derive(Args, Clone, Copy, Debug)]
pub struct ThreadArgs {
    /// Threads to use [default: one per core; a search under --nodes uses one]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl ThreadArgs {
    /// Threads for work whose result doesn't depend on their number.
    pub fn count(&self) -> usize {
        self.threads.map_or_else(cores, usize::from)
    }

    /// Threads for one search. Only a single thread makes a node budget repeatable.
    pub fn for_search(&self, budget: &BudgetArgs) -> usize {
        if self.threads.is_none() && budget.nodes.is_some() { 1 } else { self.count() }
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Reads `200ms`, `2s`, `1.5s` or `3min`.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(text) {
        Ok(time) if time <= MAX_TIME => Ok(time),
        Ok(_) => Err("the limit is one year".into()),
        Err(cause) => Err(format!("{cause}; write a time such as 200ms or 2s")),
    }
}
