//! Steering behaviours, collision avoidance and navigation for games: fast, and the same bits on
//! every machine.
//!
//! A flock:
//!
//! ```
//! use ludens_steering::{Avoidance, Behaviours, Settings, Steering, Vehicle, View, World};
//!
//! let mut world = World::new(Settings::planar().avoidance(Avoidance::Off))?;
//! let boid = Behaviours::sum([
//!     Steering::separation(View::around(2.0)).weight(1.5),
//!     Steering::alignment(View::cone(5.0, -0.5)),
//!     Steering::cohesion(View::cone(6.0, -0.5)),
//!     Steering::wander(),
//!     Steering::contain([-40.0, -40.0], [40.0, 40.0]),
//! ])?;
//! for i in 0..400 {
//!     let id = world.add(Vehicle::at([(i % 20) as f32, (i / 20) as f32]))?;
//!     world.steer(id, &boid)?;
//! }
//! for _frame in 0..300 {
//!     world.advance(1.0 / 60.0)?;
//! }
//! assert!(world.positions().iter().all(|at| at.x.abs() < 41.0 && at.y.abs() < 41.0));
//! # Ok::<(), ludens_steering::Error>(())
//! ```
//!
//! A crowd, which finds its way round a wall and settles at its goal:
//!
//! ```
//! use ludens_steering::{Obstacle, Settings, Vehicle, World};
//!
//! let mut world = World::new(Settings::planar())?;
//! world.add_obstacle(Obstacle::wall([10.0, -8.0], [10.0, 8.0])?);
//! for i in 0..30 {
//!     let id = world.add(Vehicle::at([0.0, i as f32 - 15.0]).max_speed(3.0))?;
//!     world.set_goal(id, [20.0, 0.0], None)?;
//! }
//! while !world.is_finished() && world.time() < 60.0 {
//!     world.step();
//! }
//! assert_eq!(world.arrived(), 30);
//! # Ok::<(), ludens_steering::Error>(())
//! ```
//!
//! | For | See |
//! | --- | --- |
//! | Agents, orders, obstacles and steps | [`World`], [`Vehicle`], [`Settings`] |
//! | Behaviours in a world, and your own | [`Steering`], [`Behaviours`], [`Behaviour`] |
//! | Behaviours as plain functions | [`behaviour`] |
//! | Animation | [`World::pose`], [`World::events`] |
//! | Paths on grids | [`Map`], [`FlowField`] |
//! | Scene files and benchmarks | [`scene`] |
//!
//! The `threads` feature, on by default, lets a world step on several threads.

mod avoid;
pub mod behaviour;
mod error;
mod handle;
mod locomotion;
mod nav;
mod obstacle;
mod random;
pub mod scene;
mod settings;
mod simd;
mod space;
mod vector;
mod vehicle;
mod workers;
mod world;

pub use behaviour::{Behaviour, Behaviours, Context, Motion, Path, Steering, Target, View};
pub use error::{Error, Result};
pub use handle::{AgentId, ObstacleId};
pub use locomotion::{Event, Gait, Pose, Status};
pub use nav::{Cell, FlowField, GridPath, Map};
pub use obstacle::Obstacle;
pub use settings::{Avoidance, Settings};
pub use vector::{Axis, Vec3};
pub use vehicle::{Body, Vehicle};
pub use world::{Constraint, Insight, World};
