//! Finding what is near: a grid for agents, and a tree of boxes for everything larger.

pub mod grid;
pub mod nearest;
pub mod segment;
mod sort;
pub mod tree;
