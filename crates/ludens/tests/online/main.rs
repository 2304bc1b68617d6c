//! Online play, through the real binary on loopback.

mod bots;
mod durability;
mod guards;
mod support;
