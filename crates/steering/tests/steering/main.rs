//! The crate, tested through its public interface.

mod behaviours;
mod complaints;
mod crowds;
mod determinism;
mod input;
mod navigation;
mod orca;
mod support;
mod vehicles;
