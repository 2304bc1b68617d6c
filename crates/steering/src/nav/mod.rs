//! Finding the way round walls: on grids, and among polygons.

mod flow;
mod map;
mod path;
mod queue;
mod roadmap;
pub(crate) mod route;

pub use flow::FlowField;
pub use map::{Cell, Map};
pub use path::GridPath;
