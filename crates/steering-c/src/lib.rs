//! The C interface of [`ludens_steering`]. `include/ludens_steering.h` is generated from it.

#![allow(unsafe_code, reason = "pointers come from C; only `boundary` dereferences them")]
#![allow(clippy::missing_safety_doc, reason = "the header states the one rule for all pointers")]
#![allow(dead_code, reason = "many constants are only for the header")]

mod agents;
mod behaviours;
mod boundary;
mod commands;
mod obstacles;
#[cfg(test)]
mod tests;
mod types;
mod world;
