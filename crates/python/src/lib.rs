//! `ludens._native`: the engines behind the `ludens` Python package.
//!
//! It is private to that package, whose Python code has the defaults, the docs and the types of
//! the results. Options arrive and results leave as plain data.

mod call;
mod episodes;
mod gomoku;
mod platformer;
mod steering;
mod tactics;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::episodes::{Episode, Episodes};
    #[pymodule_export]
    use crate::gomoku::Position;
    #[pymodule_export]
    use crate::platformer::{Level, check_levels};
    #[pymodule_export]
    use crate::steering::{World, builtin_scene};
    #[pymodule_export]
    use crate::tactics::{Game, generate_puzzle};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
