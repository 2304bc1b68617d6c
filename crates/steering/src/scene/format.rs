//! The fields of a scene file.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Rule;
use crate::{Avoidance, Axis, Map, Vec3};

/// The newest version of the format. A file without one is version 1.
pub(super) const VERSION: u32 = 1;

/// Declares a struct with optional fields, which are left out of a file when they are unset.
macro_rules! sparse {
    ($(#[$meta:meta])* $name:ident {
        $($(#[$required_meta:meta])* $required:ident: $required_type:ty,)*
        ;
        $($(#[$field_meta:meta])* $field:ident: $type:ty,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$required_meta])* pub $required: $required_type,)*
            $(
                $(#[$field_meta])*
                #[serde(default, skip_serializing_if = "crate::scene::format::is_default")]
                pub $field: $type,
            )*
        }
    };
}
pub(super) use sparse;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

sparse! {
    /// A world as data. What is unset takes the default of [`Settings`](crate::Settings) or
    /// [`Body`](crate::Body), unless it says otherwise here.
    Scene {
        /// The agents. Their handles count from index 0, in this order.
        agents: Vec<Agent>,
        ;
        /// The version of the format, which is 1.
        version: Option<u32>,
        /// Seconds per step.
        dt: Option<f32>,
        /// The up axis, which makes the world 3D. So does a position with three coordinates,
        /// and then up is y.
        up: Option<Axis>,
        /// How agents keep clear of each other.
        avoidance: Option<Avoidance>,
        /// Whether agents plan routes round obstacles.
        navigate: Option<bool>,
        /// How far off agents heed others.
        neighbor_dist: Option<f32>,
        /// How many neighbours an agent avoids.
        max_neighbors: Option<usize>,
        /// How many seconds ahead agents avoid each other.
        time_horizon: Option<f32>,
        /// How many seconds ahead agents avoid obstacles.
        time_horizon_obstacles: Option<f32>,
        /// How near a goal counts as arrived.
        goal_tolerance: Option<f32>,
        /// Seconds between updates of an agent's force.
        force_interval: Option<f32>,
        /// The seed of wandering.
        seed: Option<u64>,
        /// The corners of a box whose opposite sides are joined.
        wrap: Option<[Point; 2]>,
        /// The behaviours of every agent that has none of its own.
        behaviours: Vec<Rule>,
        /// How agents blend their behaviours.
        blend: Blend,
        /// Polygons in the ground plane. One of two points is a thin wall.
        obstacles: Vec<Vec<[f32; 2]>>,
        /// Spheres, or in 2D discs.
        spheres: Vec<Sphere>,
        /// A grid on the ground.
        map: Option<MapRows>,
    }
}

sparse! {
    /// An agent of a scene.
    Agent {
        /// Where it starts.
        position: Point,
        ;
        /// At rest by default.
        velocity: Option<Point>,
        /// By default along its velocity, or else along x.
        heading: Option<Point>,
        /// The velocity that it keeps as near to as it can. Not with a `goal`.
        preferred_velocity: Option<Point>,
        /// Where it goes.
        goal: Option<Point>,
        /// Its speed toward its goal.
        speed: Option<f32>,
        /// See [`Body`](crate::Body).
        radius: Option<f32>,
        /// See [`Body`](crate::Body).
        max_speed: Option<f32>,
        /// Without it, acceleration is unlimited.
        max_force: Option<f32>,
        /// See [`Body`](crate::Body).
        mass: Option<f32>,
        /// See [`Body`](crate::Body).
        turn_rate: Option<f32>,
        /// See [`Body`](crate::Body).
        priority: Option<f32>,
        /// See [`Body`](crate::Body).
        layers: Option<u32>,
        /// See [`Body`](crate::Body).
        mask: Option<u32>,
        /// See [`Body`](crate::Body).
        yields: Option<bool>,
        /// See [`Body`](crate::Body).
        coasts: bool,
        /// See [`Body`](crate::Body).
        grounded: bool,
        /// Its own behaviours.
        behaviours: Option<Box<[Rule]>>,
    }
}

sparse! {
    /// A sphere of a scene.
    Sphere {
        /// The centre.
        centre: Point,
        /// The radius.
        radius: f32,
        ;
    }
}

sparse! {
    /// A [`Map`](crate::Map) as text.
    MapRows {
        /// The rows, as [`Map::from_rows`](crate::Map::from_rows) reads them.
        rows: Vec<String>,
        ;
        /// The first corner of the first cell.
        origin: [f32; 2],
        /// 1 by default.
        cell_size: Option<f32>,
    }
}

impl From<&Map> for MapRows {
    fn from(map: &Map) -> Self {
        let [columns, rows] = map.size();
        let tile = |cell| if map.is_open(cell) { '.' } else { '@' };
        let rows = (0..rows).map(|row| (0..columns).map(|column| tile([column, row])).collect());
        Self { rows: rows.collect(), origin: map.origin(), cell_size: Some(map.cell_size()) }
    }
}

/// How an agent's behaviours are blended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Blend {
    /// As [`Behaviours::sum`](crate::Behaviours::sum).
    #[default]
    Sum,
    /// As [`Behaviours::priority`](crate::Behaviours::priority).
    Priority,
}

/// A list of two or three coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Point {
    /// x and y.
    Planar([f32; 2]),
    /// x, y and z.
    Spatial([f32; 3]),
}

impl Point {
    /// The coordinates of a vector that a world of this up axis has.
    pub fn of(vector: Vec3, up: Option<Axis>) -> Self {
        if up.is_some() { Self::Spatial(vector.into()) } else { Self::Planar(vector.into()) }
    }
}

impl Default for Point {
    fn default() -> Self {
        Self::Planar([0.0; 2])
    }
}

impl From<[f32; 2]> for Point {
    fn from(coordinates: [f32; 2]) -> Self {
        Self::Planar(coordinates)
    }
}

impl From<[f32; 3]> for Point {
    fn from(coordinates: [f32; 3]) -> Self {
        Self::Spatial(coordinates)
    }
}

impl From<Point> for Vec3 {
    fn from(point: Point) -> Self {
        match point {
            Point::Planar(coordinates) => coordinates.into(),
            Point::Spatial(coordinates) => coordinates.into(),
        }
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Planar(coordinates) => serializer.collect_seq(coordinates),
            Self::Spatial(coordinates) => serializer.collect_seq(coordinates),
        }
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Coordinates;

        impl<'de> Visitor<'de> for Coordinates {
            type Value = Point;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a list of two or three numbers")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Point, A::Error> {
                let (mut numbers, mut count) = ([0.0; 3], 0);
                while let Some(number) = list.next_element()? {
                    numbers[count % 3] = number;
                    count += 1;
                }
                match count {
                    2 => Ok(Point::Planar([numbers[0], numbers[1]])),
                    3 => Ok(Point::Spatial(numbers)),
                    _ => Err(de::Error::invalid_length(count, &self)),
                }
            }
        }

        deserializer.deserialize_seq(Coordinates)
    }
}
