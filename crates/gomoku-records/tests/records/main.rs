//! Tests of the records crate.

mod bad_input;
mod corpus;
mod formats;
mod fuzz;
mod round_trips;
mod support;
mod tree;
