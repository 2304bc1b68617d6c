//! Lanes for any processor: SSE2, NEON or WebAssembly SIMD, as the build allows.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Sub};

use wide::{f32x8, u32x8};

use super::{Lanes, Row, WIDTH};

#[derive(Clone, Copy)]
pub struct Portable(f32x8);

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Portable {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($trait::$method(self.0, other.0))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div, BitAnd bitand, BitOr bitor);

impl Lanes for Portable {
    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(f32x8::splat(value))
    }

    #[inline(always)]
    fn load(row: &Row) -> Self {
        Self(f32x8::from_array(*row))
    }

    #[inline(always)]
    fn row(self) -> Row {
        self.0.to_array()
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    // Processors' own minimum and maximum disagree on NaN and on the sign of zero.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.lt(other).select(self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        other.lt(self).select(self, other)
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Self {
        Self(self.0.simd_lt(other.0))
    }

    #[inline(always)]
    fn le(self, other: Self) -> Self {
        Self(self.0.simd_le(other.0))
    }

    #[inline(always)]
    fn unless(self, mask: Self) -> Self {
        Self(self.0 & !mask.0)
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self(self.0.select(yes.0, no.0))
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.0.to_bitmask()
    }

    #[inline(always)]
    fn integer_bits(self) -> Self {
        Self(f32x8::from_bits(self.0.fast_trunc_int().cast_unsigned()))
    }

    #[inline(always)]
    fn transpose(records: [&Row; WIDTH]) -> [Self; WIDTH] {
        std::array::from_fn(|field| Self::load(&std::array::from_fn(|lane| records[lane][field])))
    }

    #[inline(always)]
    fn same(first: &[u32; WIDTH], second: &[u32; WIDTH]) -> Self {
        Self(f32x8::from_bits(u32x8::from_array(*first).simd_eq(u32x8::from_array(*second))))
    }

    #[inline(always)]
    fn compress(self, bits: u32) -> Self {
        let mut kept = [0.0; WIDTH];
        let mut count = 0;
        for (lane, item) in self.row().into_iter().enumerate() {
            kept[count % WIDTH] = item;
            count += (bits >> lane & 1) as usize;
        }
        Self::load(&kept)
    }

    #[inline(always)]
    fn gather(records: &[Row], rows: &[u32; WIDTH]) -> [Self; WIDTH] {
        Self::transpose(rows.map(|row| &records[row as usize]))
    }
}
