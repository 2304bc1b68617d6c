//! What every subcommand shares: budgets, input files, and one result per item.

pub mod data;
pub mod input;
pub mod options;
pub mod report;
