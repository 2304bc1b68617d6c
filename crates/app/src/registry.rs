//! The screens that a page can talk to.

use crate::session::Entry;

/// One line per screen: `Entry::of::<crate::game::GameScreen>(),`.
#[rustfmt::skip]
pub(crate) const SCREENS: &[Entry] = &[
    Entry::of::<crate::gomoku::GomokuScreen>(),
    Entry::of::<crate::gomoku_club::library::LibraryScreen>(),
    Entry::of::<crate::gomoku_club::analysis::AnalysisScreen>(),
    Entry::of::<crate::gomoku_club::puzzles::PuzzlesScreen>(),
    Entry::of::<crate::steering::SteeringScreen>(),
    Entry::of::<crate::platformer::PlatformerScreen>(),
    Entry::of::<crate::tactics::TacticsScreen>(),
];
