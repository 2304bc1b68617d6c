//! What holds for a whole world.

use serde::{Deserialize, Serialize};

use crate::error::{self, Error, Result};
use crate::{Axis, Vec3};

pub(crate) const MAX_THREADS: usize = 256;
const MAX_NEIGHBORS: usize = 1024;

/// How agents on the ground keep clear of each other and of obstacles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Avoidance {
    /// Only their behaviours keep them apart.
    Off,
    /// Optimal reciprocal collision avoidance as published (van den Berg, Guy, Lin and Manocha).
    Orca,
    /// ORCA with what keeps a crowd moving: no overlaps, no deadlock in symmetric scenes,
    /// priorities, idle agents that make way, groups that settle, and routes round obstacles.
    #[default]
    Crowd,
}

/// The settings of a world. Start from [`Settings::planar`] or [`Settings::spatial`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The up axis of a 3D world, or `None` for a 2D world in x and y.
    pub up: Option<Axis>,
    /// [`Avoidance::Crowd`] by default.
    pub avoidance: Avoidance,
    /// Seconds per step; 1/60 by default.
    pub dt: f32,
    /// Seconds between an agent's updates of its behaviours' force. Agents take turns, so the work
    /// is spread evenly over the steps. At 0, the default, every step updates every force.
    pub force_interval: f32,
    /// How many of its nearest neighbours an agent avoids; 10 by default and 1,024 at most.
    pub max_neighbors: usize,
    /// Whether agents plan routes to their goals round obstacles. By default they do, except that
    /// under [`Avoidance::Orca`] they do so only on a map.
    pub navigate: Option<bool>,
    /// Two opposite corners of a box. Who leaves it comes back in on the other side.
    pub wrap: Option<[Vec3; 2]>,
    /// The seed of wandering.
    pub seed: u64,
    /// Threads to step on; 1 by default. Results don't depend on it, and it is ignored without the
    /// `threads` feature.
    pub threads: usize,
    /// Whether to leave AVX2 unused. Results don't depend on it.
    pub portable: bool,
}

macro_rules! setters {
    ($($field:ident: $type:ty),*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](#structfield.", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}

impl Settings {
    /// A 2D world in x and y.
    pub fn planar() -> Self {
        Self {
            up: None,
            avoidance: Avoidance::default(),
            dt: 1.0 / 60.0,
            force_interval: 0.0,
            max_neighbors: 10,
            navigate: None,
            wrap: None,
            seed: 0,
            threads: 1,
            portable: false,
        }
    }

    /// A 3D world.
    pub fn spatial(up: Axis) -> Self {
        Self { up: Some(up), ..Self::planar() }
    }

    setters! {
        avoidance: Avoidance, dt: f32, force_interval: f32, max_neighbors: usize, navigate: bool,
        seed: u64, threads: usize, portable: bool
    }

    /// Sets [`wrap`](#structfield.wrap).
    #[must_use]
    pub fn wrap(mut self, low: impl Into<Vec3>, high: impl Into<Vec3>) -> Self {
        self.wrap = Some([low.into(), high.into()]);
        self
    }

    /// The axis that is square to the ground plane.
    #[inline]
    pub(crate) fn vertical(&self) -> Axis {
        self.up.unwrap_or(Axis::Z)
    }

    pub(crate) fn check(&self) -> Result<()> {
        error::positive("dt", self.dt)?;
        error::non_negative("force_interval", self.force_interval)?;
        let neighbors = self.max_neighbors;
        error::require(
            neighbors <= MAX_NEIGHBORS,
            "max_neighbors",
            neighbors as f32,
            "at most 1024",
        )?;
        let threads = (1..=MAX_THREADS).contains(&self.threads);
        error::require(threads, "threads", self.threads as f32, "from 1 to 256")?;
        self.wrap.map_or(Ok(()), |[low, high]| check_box("wrap", low, high))
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::planar()
    }
}

pub(crate) fn check_box(field: &'static str, low: Vec3, high: Vec3) -> Result<()> {
    error::point(field, low)?;
    error::point(field, high)?;
    match low.min(high) == low {
        true => Ok(()),
        false => Err(Error::invalid(field, "must give its lowest corner first")),
    }
}
