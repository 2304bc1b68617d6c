//! What can be wrong with input, and the checks that find it.

use crate::Vec3;

/// The largest coordinate. Its square still fits an `f32` many times over.
pub(crate) const MAX_COORDINATE: f32 = 1e12;
/// The largest radius, speed, mass, weight or duration.
pub(crate) const MAX_AMOUNT: f32 = 1e9;
/// The smallest amount that is divided by.
pub(crate) const MIN_AMOUNT: f32 = 1e-6;

/// A refused call. The world is as it was before.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or out of its range.
    #[error("{field} must be {expected}, not {value:?}")]
    #[non_exhaustive]
    Number {
        /// The field or argument that holds it.
        field: &'static str,
        /// The number.
        value: f32,
        /// The range that it must lie in.
        expected: &'static str,
    },
    /// A value can't be used, for a reason other than a number's range.
    #[error("{field} {problem}")]
    #[non_exhaustive]
    Invalid {
        /// The field or argument that holds it.
        field: &'static str,
        /// What is wrong with it.
        problem: String,
    },
    /// A handle's agent or obstacle has been removed.
    #[error("{field} is a stale handle: what it named has been removed")]
    #[non_exhaustive]
    StaleHandle {
        /// `agent`, `obstacle` or `target`.
        field: &'static str,
    },
    /// Two edges of a polygon cross or touch.
    #[error("polygon crosses itself: the edges from points {first} and {second} meet")]
    #[non_exhaustive]
    SelfCrossing {
        /// The index of the point where one edge starts.
        first: usize,
        /// The index of the point where the other starts.
        second: usize,
    },
    /// An item of a list is at fault.
    #[error("{list}[{index}]: {cause}")]
    #[non_exhaustive]
    Item {
        /// The list's name.
        list: &'static str,
        /// The item's index.
        index: usize,
        /// What is wrong with the item.
        cause: Box<Error>,
    },
}

impl Error {
    /// The name of the field or argument at fault.
    pub fn field(&self) -> &'static str {
        match self {
            Self::Number { field, .. }
            | Self::Invalid { field, .. }
            | Self::StaleHandle { field } => field,
            Self::SelfCrossing { .. } => "polygon",
            Self::Item { cause, .. } => cause.field(),
        }
    }

    pub(crate) fn invalid(field: &'static str, problem: impl Into<String>) -> Self {
        Self::Invalid { field, problem: problem.into() }
    }

    pub(crate) fn within(self, list: &'static str, index: usize) -> Self {
        Self::Item { list, index, cause: Box::new(self) }
    }
}

/// The result of a call that checks its input.
pub type Result<T> = std::result::Result<T, Error>;

#[inline]
pub(crate) fn require(
    holds: bool,
    field: &'static str,
    value: f32,
    expected: &'static str,
) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Number { field, value, expected }) }
}

#[inline]
pub(crate) fn non_negative(field: &'static str, value: f32) -> Result<()> {
    require((0.0..=MAX_AMOUNT).contains(&value), field, value, "from 0 to 1e9")
}

#[inline]
pub(crate) fn positive(field: &'static str, value: f32) -> Result<()> {
    require((MIN_AMOUNT..=MAX_AMOUNT).contains(&value), field, value, "from 1e-6 to 1e9")
}

#[inline]
pub(crate) fn point(field: &'static str, point: Vec3) -> Result<()> {
    point.to_array().into_iter().try_for_each(|value| {
        require(value.abs() <= MAX_COORDINATE, field, value, "from -1e12 to 1e12")
    })
}

#[inline]
pub(crate) fn velocity(field: &'static str, velocity: Vec3) -> Result<()> {
    (velocity.to_array().into_iter())
        .try_for_each(|value| require(value.abs() <= MAX_AMOUNT, field, value, "from -1e9 to 1e9"))
}
