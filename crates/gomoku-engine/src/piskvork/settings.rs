//! What `INFO` sets, and the budget and memory that follow from it.

use std::collections::BTreeMap;
use std::time::Duration;

use ludens_gomoku::Rule;

use super::wire::excerpt;
use crate::Budget;

/// The protocol's way to say that the clock is unlimited, in milliseconds.
const ENDLESS: i64 = i32::MAX as i64;
const DEFAULT_TURN_MS: i64 = 5000;
/// Left unused of every limit, for the pipes and the scheduler: this much plus one part in
/// `RESERVE_SHARE`.
const RESERVE_MS: i64 = 10;
const RESERVE_SHARE: i64 = 25;
/// The program, its weights and its tables.
const BASE_BYTES: i64 = 10 << 20;
const BYTES_PER_THREAD: i64 = 2 << 20;
/// A table is sized to what a move can fill: touching more pages only costs time.
const TABLE_BYTES_PER_MS: i64 = 32 << 10;
const TABLE_BYTES: std::ops::RangeInclusive<i64> = 8 << 20..=256 << 20;
const MIN_TABLE_BYTES: i64 = 64 << 10;

/// The keys that change anything. All have whole numbers as values.
const KEYS: [&str; 11] = [
    "timeout_turn",
    "timeout_match",
    "time_left",
    "time_increment",
    "max_memory",
    "rule",
    "max_depth",
    "max_node",
    "hash_size",
    "thread_num",
    "pondering",
];

#[derive(Default)]
pub struct Settings {
    values: BTreeMap<&'static str, i64>,
    /// Held back until the next request for a move, since the manager doesn't read after `INFO`.
    complaint: Option<String>,
    /// Milliseconds thought in this game, for a manager that sends no `time_left`.
    spent_ms: i64,
}

impl Settings {
    /// Unknown keys are ignored, as the protocol asks.
    pub fn set(&mut self, key: &str, value: &str) {
        let Some(key) = KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key)) else {
            return;
        };
        // Yixin-Board writes -1 for a limit that isn't set.
        let may_be_negative = matches!(key, "time_left" | "max_depth" | "max_node");
        match value.parse::<i64>() {
            Ok(number) if number >= 0 || may_be_negative => _ = self.values.insert(key, number),
            _ => {
                self.complaint = Some(format!(
                    "INFO {key} needs a whole number from 0, not {:?}",
                    excerpt(value)
                ))
            }
        }
    }

    /// A limit, for which zero means that there is none.
    fn limit(&self, key: &str) -> Option<i64> {
        self.values.get(key).copied().filter(|&number| number > 0)
    }

    /// Reports a bad value, once.
    pub fn check(&mut self) -> Result<(), String> {
        self.complaint.take().map_or(Ok(()), Err)
    }

    pub fn begin_game(&mut self) {
        self.spent_ms = 0;
    }

    pub fn spend(&mut self, time: Duration) {
        let ms = time.as_millis() as i64 + 1;
        self.spent_ms += ms;
        self.values.entry("time_left").and_modify(|left| {
            *left = if *left < ENDLESS { left.saturating_sub(ms) } else { *left };
        });
    }

    pub fn rule(&self) -> Result<Rule, String> {
        match self.limit("rule").unwrap_or(0) {
            0 => Ok(Rule::Freestyle),
            1 => Ok(Rule::Standard),
            // Yixin-Board sends 2 for renju.
            2 | 4 | 5 => Ok(Rule::Renju),
            8 | 9 => Ok(Rule::Caro),
            code => Err(format!(
                "rule {code} is not supported; use 0 freestyle, 1 standard, 4 renju or 8 caro"
            )),
        }
    }

    pub fn ponders(&self) -> bool {
        self.limit("pondering").is_some()
    }

    fn turn_ms(&self) -> i64 {
        self.values.get("timeout_turn").map_or(DEFAULT_TURN_MS, |&ms| ms.min(ENDLESS))
    }

    /// The budget of one move.
    pub fn budget(&self) -> Budget {
        let usable =
            |ms: i64| Duration::from_millis((ms - ms / RESERVE_SHARE - RESERVE_MS).max(0) as u64);
        let budget = Budget::unlimited()
            .with_time(usable(self.turn_ms()))
            .with_nodes(self.limit("max_node").map(|nodes| nodes as u64))
            .with_depth(self.limit("max_depth").map(|depth| depth.min(1000) as u32));
        let whole = self.limit("timeout_match").map(|ms| ms - self.spent_ms);
        let left = self.values.get("time_left").copied().or(whole);
        let increment = Duration::from_millis(self.limit("time_increment").unwrap_or(0) as u64);
        // With `timeout_match 0` the game has no clock, and a `time_left` of zero or less is noise.
        let unlimited =
            |ms| ms >= ENDLESS || (ms <= 0 && self.values.get("timeout_match") == Some(&0));
        left.filter(|&ms| !unlimited(ms))
            .map_or(budget, |ms| budget.with_clock(usable(ms), increment))
    }

    /// The threads and the bytes of table that fit in `max_memory`.
    pub fn resources(&self) -> Result<(usize, usize), String> {
        let memory = self.limit("max_memory").unwrap_or(i64::MAX);
        let (free, least) = (memory - BASE_BYTES, BASE_BYTES + BYTES_PER_THREAD + MIN_TABLE_BYTES);
        if memory < least {
            return Err(format!("max_memory is {memory} bytes, and the engine needs {least}"));
        }
        let wanted = self.limit("thread_num").unwrap_or(1).min(crate::engine::MAX_THREADS as i64);
        let threads = wanted.min((free - MIN_TABLE_BYTES) / BYTES_PER_THREAD);
        let fitting =
            (self.turn_ms() * TABLE_BYTES_PER_MS).clamp(*TABLE_BYTES.start(), *TABLE_BYTES.end());
        let table =
            self.limit("hash_size").map_or(fitting, |kilobytes| kilobytes.saturating_mul(1024));
        let table = table.clamp(MIN_TABLE_BYTES, free - threads * BYTES_PER_THREAD);
        Ok((threads as usize, usize::try_from(table).unwrap_or(usize::MAX)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(pairs: &[(&str, &str)]) -> Settings {
        let mut settings = Settings::default();
        pairs.iter().for_each(|(key, value)| settings.set(key, value));
        settings
    }

    #[test]
    fn a_move_gets_less_than_the_turn_and_a_share_of_the_clock() {
        let ms = |pairs| settings(pairs).budget().time().unwrap().as_millis();
        assert_eq!(ms(&[("timeout_turn", "0")]), 0);
        assert_eq!(
            ms(&[("timeout_turn", "200"), ("timeout_match", "0"), ("time_left", "2147483647")]),
            182
        );
        assert_eq!(
            ms(&[("timeout_turn", "30000"), ("timeout_match", "180000"), ("time_left", "-5")]),
            0
        );
        assert!((50..300).contains(&ms(&[("timeout_turn", "30000"), ("time_left", "1000")])));
        assert!((50..300).contains(&ms(&[("timeout_turn", "30000"), ("TIMEOUT_MATCH", "1000")])));
    }

    #[test]
    fn threads_and_table_fit_in_the_memory_limit() {
        for limit in [13u64 << 20, 70 << 20, 350 << 20] {
            let limit_text = limit.to_string();
            let asked =
                [("max_memory", &*limit_text), ("hash_size", "99999999"), ("thread_num", "64")];
            let (threads, table) = settings(&asked).resources().unwrap();
            assert!(threads >= 1 && (10 << 20) + (threads << 21) + table <= limit as usize);
        }
        assert!(settings(&[("max_memory", "1000")]).resources().is_err());
    }
}
