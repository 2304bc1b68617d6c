//! The rules, against a literal referee and recorded rulings.

mod game;
mod literal;
mod notation;
mod opening;
mod referee;
