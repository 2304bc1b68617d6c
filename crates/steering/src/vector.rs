//! Vectors, and the ground plane of a world.
//!
//! Only IEEE 754's exactly rounded operations and `libm` are used, so that every machine
//! computes the same bits.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

/// Squared lengths below this have no usable direction.
const TINY_SQUARED: f32 = 1e-30;

/// A point or a vector. A 2D world uses `x` and `y`, and keeps `z` at zero.
///
/// It converts to and from `[f32; 2]` and `[f32; 3]`, and so from any version of any maths
/// library. Its layout is that of `[f32; 3]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A point or a vector in the ground plane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vec2 {
    pub x: f32,
    pub y: f32,
}

macro_rules! vector {
    ($name:ident { $first:ident $(, $rest:ident)* }) => {
        impl $name {
            /// The origin.
            pub const ZERO: Self = Self { $first: 0.0 $(, $rest: 0.0)* };

            /// A vector from its coordinates.
            #[inline]
            pub const fn new($first: f32 $(, $rest: f32)*) -> Self {
                Self { $first $(, $rest)* }
            }

            /// The dot product.
            #[inline]
            pub fn dot(self, other: Self) -> f32 {
                self.$first * other.$first $(+ self.$rest * other.$rest)*
            }

            /// The square of the length.
            #[inline]
            pub fn length_squared(self) -> f32 {
                self.dot(self)
            }

            /// The length.
            #[inline]
            pub fn length(self) -> f32 {
                self.length_squared().sqrt()
            }

            /// The distance to another point.
            #[inline]
            pub fn distance(self, other: Self) -> f32 {
                (self - other).length()
            }

            /// The unit vector along this one, unless it is zero or not finite.
            #[inline]
            pub fn direction(self) -> Option<Self> {
                let squared = self.length_squared();
                (squared > TINY_SQUARED && squared < f32::INFINITY)
                    .then(|| self * (1.0 / squared.sqrt()))
            }

            /// This vector, shortened to `limit` if it is longer.
            #[inline]
            pub fn limit(self, limit: f32) -> Self {
                let squared = self.length_squared();
                if squared > limit * limit { self * (limit / squared.sqrt()) } else { self }
            }

            /// The point `fraction` of the way to `other`.
            #[inline]
            pub fn lerp(self, other: Self, fraction: f32) -> Self {
                self + (other - self) * fraction
            }
        }

        vector!(@pair $name, Add, add, +, $first $(, $rest)*);
        vector!(@pair $name, Sub, sub, -, $first $(, $rest)*);
        vector!(@scale $name, Mul, mul, *, $first $(, $rest)*);
        vector!(@scale $name, Div, div, /, $first $(, $rest)*);

        impl Neg for $name {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                self * -1.0
            }
        }

        impl AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }
    };
    (@pair $name:ident, $trait:ident, $method:ident, $op:tt, $($field:ident),*) => {
        impl $trait for $name {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self { $($field: self.$field $op other.$field),* }
            }
        }
    };
    (@scale $name:ident, $trait:ident, $method:ident, $op:tt, $($field:ident),*) => {
        impl $trait<f32> for $name {
            type Output = Self;
            #[inline]
            fn $method(self, factor: f32) -> Self {
                Self { $($field: self.$field $op factor),* }
            }
        }
    };
}

vector!(Vec3 { x, y, z });
vector!(Vec2 { x, y });

impl Vec3 {
    /// The cross product.
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The coordinates.
    #[inline]
    pub const fn to_array(self) -> [f32; 3] {
        [self.x, self.y, self.z]
    }

    #[inline]
    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y), self.z.min(other.z))
    }

    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y), self.z.max(other.z))
    }

    /// A unit vector square to this unit vector, in the plane square to `up` if it can be.
    pub(crate) fn sideways(self, up: Axis) -> Self {
        self.cross(up.unit()).direction().unwrap_or(up.lift(Vec2::new(1.0, 0.0), 0.0))
    }
}

impl Vec2 {
    /// Positive when `other` points to the left of this vector.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// This vector turned a quarter turn counter-clockwise.
    #[inline]
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn from_angle(radians: f32) -> Self {
        let (sin, cos) = libm::sincosf(radians);
        Self::new(cos, sin)
    }

    /// The nearest point of a segment.
    #[inline]
    pub fn onto(self, from: Self, to: Self) -> Self {
        let span = to - from;
        let fraction = (self - from).dot(span) / span.length_squared().max(TINY_SQUARED);
        from + span * fraction.clamp(0.0, 1.0)
    }
}

impl From<[f32; 3]> for Vec3 {
    #[inline]
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<[f32; 2]> for Vec3 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y, z: 0.0 }
    }
}

impl From<Vec3> for [f32; 3] {
    #[inline]
    fn from(vector: Vec3) -> Self {
        vector.to_array()
    }
}

impl From<Vec3> for [f32; 2] {
    #[inline]
    fn from(vector: Vec3) -> Self {
        [vector.x, vector.y]
    }
}

/// The axis that points up. The other two, in alphabetical order, span the ground plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Axis {
    X,
    #[default]
    Y,
    Z,
}

impl Axis {
    /// The unit vector along this axis.
    pub fn unit(self) -> Vec3 {
        self.lift(Vec2::ZERO, 1.0)
    }

    /// A point's two coordinates in the ground plane, then its height.
    #[inline]
    pub fn split(self, point: Vec3) -> [f32; 3] {
        match self {
            Self::X => [point.y, point.z, point.x],
            Self::Y => [point.x, point.z, point.y],
            Self::Z => [point.x, point.y, point.z],
        }
    }

    #[inline]
    pub(crate) fn ground(self, point: Vec3) -> Vec2 {
        let [x, y, _] = self.split(point);
        Vec2::new(x, y)
    }

    #[inline]
    pub(crate) fn lift(self, ground: Vec2, height: f32) -> Vec3 {
        match self {
            Self::X => Vec3::new(height, ground.x, ground.y),
            Self::Y => Vec3::new(ground.x, height, ground.y),
            Self::Z => Vec3::new(ground.x, ground.y, height),
        }
    }

    /// A vector without its vertical part.
    #[inline]
    pub(crate) fn level(self, vector: Vec3) -> Vec3 {
        self.lift(self.ground(vector), 0.0)
    }
}
