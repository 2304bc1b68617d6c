//! Tests of the public interface.

mod agents;
mod common;
mod corpus;
mod planners;
mod reading;
mod traces;
mod verdicts;
