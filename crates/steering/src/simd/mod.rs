//! Eight `f32` lanes, one agent in each, with an AVX2 form and a portable twin.
//!
//! Kernels are written once against [`Lanes`], which offers only operations that both forms round
//! alike: no fused multiply-add and no approximate reciprocal. Everything that a kernel calls with
//! lanes must be `#[inline(always)]` and no closure, to be compiled with the kernel's instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Sub};

/// Lanes in a vector.
pub const WIDTH: usize = 8;

/// A vector at rest in memory.
pub type Row = [f32; WIDTH];

/// Eight numbers, or a mask whose lanes have all bits set or none.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
{
    fn splat(value: f32) -> Self;
    fn load(row: &Row) -> Self;
    fn row(self) -> Row;
    fn sqrt(self) -> Self;
    /// `self` where it is less than `other`, and else `other`, even if one is NaN.
    fn min(self, other: Self) -> Self;
    /// `self` where it is greater than `other`, and else `other`, even if one is NaN.
    fn max(self, other: Self) -> Self;
    fn lt(self, other: Self) -> Self;
    fn le(self, other: Self) -> Self;
    /// The bits of `self` that are clear in `mask`.
    fn unless(self, mask: Self) -> Self;
    /// `yes` where this mask is set, and `no` elsewhere.
    fn select(self, yes: Self, no: Self) -> Self;
    /// One bit for each lane of a mask.
    fn bits(self) -> u32;
    /// The bits of each lane's whole part as an integer. Lanes must be in 0 to 2^30.
    fn integer_bits(self) -> Self;
    /// Turns eight records of eight fields into eight fields of eight lanes.
    fn transpose(records: [&Row; WIDTH]) -> [Self; WIDTH];
    /// The mask of the lanes in which two lists are equal.
    fn same(first: &[u32; WIDTH], second: &[u32; WIDTH]) -> Self;
    /// Moves the lanes whose bit is set to the front.
    fn compress(self, bits: u32) -> Self;
    /// The records in eight rows, as eight fields.
    fn gather(records: &[Row], rows: &[u32; WIDTH]) -> [Self; WIDTH];

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0.0)
    }

    #[inline(always)]
    fn from_bits(bits: u32) -> Self {
        Self::splat(f32::from_bits(bits))
    }

    #[inline(always)]
    fn gt(self, other: Self) -> Self {
        other.lt(self)
    }

    #[inline(always)]
    fn neg(self) -> Self {
        Self::zero() - self
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.unless(Self::splat(-0.0))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }

    #[inline(always)]
    fn scale(self, factor: f32) -> Self {
        self * Self::splat(factor)
    }

    /// The greatest lane.
    #[inline(always)]
    fn highest(self) -> f32 {
        let [a, b, c, d, e, f, g, h] = self.row();
        let max = |a: f32, b: f32| if a > b { a } else { b };
        max(max(max(a, e), max(c, g)), max(max(b, f), max(d, h)))
    }

    /// The least lane.
    #[inline(always)]
    fn lowest(self) -> f32 {
        -self.neg().highest()
    }
}

/// Work that can run on either form of lanes.
pub trait Kernel {
    /// Must be `#[inline(always)]`.
    fn run<L: Lanes>(self);
}

/// Runs a kernel on the fastest lanes that the processor has, or on the portable ones.
pub fn dispatch(kernel: impl Kernel, portable: bool) {
    #[cfg(target_arch = "x86_64")]
    if !portable && let Some(avx2) = avx2::Detected::new() {
        return avx2.run(kernel);
    }
    let _ = portable;
    kernel.run::<portable::Portable>();
}

/// Scalar work that gains from being compiled with the same, shorter, instructions. The closure
/// must be `#[inline(always)]`.
pub struct Scalar<F>(pub F);

impl<F: FnOnce()> Kernel for Scalar<F> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        self.0();
    }
}

/// Eight vectors in the ground plane.
#[derive(Clone, Copy)]
pub struct Pair<L> {
    pub x: L,
    pub y: L,
}

impl<L: Lanes> Pair<L> {
    #[inline(always)]
    pub fn new(x: L, y: L) -> Self {
        Self { x, y }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> L {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn left(self) -> Self {
        Self::new(self.y.neg(), self.x)
    }

    /// One over the length. It is large but finite for a zero vector.
    #[inline(always)]
    pub fn inverse_length(self) -> L {
        L::splat(1.0) / self.dot(self).max(L::splat(1e-30)).sqrt()
    }

    /// These vectors, shortened to `limit` where they are longer.
    #[inline(always)]
    pub fn limit(self, limit: L) -> Self {
        self * (limit * self.inverse_length()).min(L::splat(1.0))
    }

    /// `self` where the mask is set, and `other` elsewhere.
    #[inline(always)]
    pub fn where_else(self, mask: L, other: Self) -> Self {
        Self::new(mask.select(self.x, other.x), mask.select(self.y, other.y))
    }
}

impl<L: Lanes> Add for Pair<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl<L: Lanes> Sub for Pair<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl<L: Lanes> Mul<L> for Pair<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: L) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
