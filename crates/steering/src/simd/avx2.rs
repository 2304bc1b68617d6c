//! Lanes in AVX2 registers. This is the crate's only unsafe code.
//!
//! The type `Avx2` is private, and [`Detected::run`] is the only place that hands it to a kernel.
//! So none of its methods can run unless the processor has AVX2.

#![allow(unsafe_code)]

use std::arch::is_x86_feature_detected as detected;
use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Sub};

use super::{Kernel, Lanes, Row, WIDTH};

/// Proof that the processor has AVX2.
pub struct Detected(());

impl Detected {
    pub fn new() -> Option<Self> {
        (detected!("avx2") && detected!("popcnt") && detected!("bmi2")).then_some(Self(()))
    }

    pub fn run(self, kernel: impl Kernel) {
        #[target_feature(enable = "avx2,popcnt,bmi2")]
        fn enabled(kernel: impl Kernel) {
            kernel.run::<Avx2>();
        }
        // SAFETY: `self` exists only where those features were detected.
        unsafe { enabled(kernel) }
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256);

/// Runs intrinsics that work on values and touch no memory.
macro_rules! avx2 {
    ($body:expr) => {
        // SAFETY: the processor has AVX2, as the module's comment shows. Transmutes are between
        // vectors and arrays of the same size, for which every bit pattern is valid.
        unsafe { $body }
    };
}

macro_rules! binary {
    ($method:ident, $intrinsic:expr) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(avx2!($intrinsic(self.0, other.0)))
        }
    };
    ($trait:ident, $method:ident, $intrinsic:expr) => {
        impl $trait for Avx2 {
            type Output = Self;
            binary!($method, $intrinsic);
        }
    };
}

binary!(Add, add, _mm256_add_ps);
binary!(Sub, sub, _mm256_sub_ps);
binary!(Mul, mul, _mm256_mul_ps);
binary!(Div, div, _mm256_div_ps);
binary!(BitAnd, bitand, _mm256_and_ps);
binary!(BitOr, bitor, _mm256_or_ps);

/// For each set of lanes, their numbers in order, one per byte.
static SET_LANES: [u64; 1 << WIDTH] = {
    let mut table = [0; 1 << WIDTH];
    let mut bits = 1usize;
    while bits < table.len() {
        table[bits] = table[bits & (bits - 1)] << 8 | bits.trailing_zeros() as u64;
        bits += 1;
    }
    table
};

/// Transposes the four-by-four block in each half of four vectors.
#[inline(always)]
fn transpose_halves(a: __m256, b: __m256, c: __m256, d: __m256) -> [Avx2; 4] {
    avx2!({
        let (low_ab, high_ab) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
        let (low_cd, high_cd) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
        [
            Avx2(_mm256_shuffle_ps::<0x44>(low_ab, low_cd)),
            Avx2(_mm256_shuffle_ps::<0xee>(low_ab, low_cd)),
            Avx2(_mm256_shuffle_ps::<0x44>(high_ab, high_cd)),
            Avx2(_mm256_shuffle_ps::<0xee>(high_ab, high_cd)),
        ]
    })
}

/// The low halves of two records side by side, and then their high halves.
#[inline(always)]
fn halves(first: &Row, second: &Row) -> (__m256, __m256) {
    let (first, second) = (Avx2::load(first).0, Avx2::load(second).0);
    avx2!((
        _mm256_permute2f128_ps::<0x20>(first, second),
        _mm256_permute2f128_ps::<0x31>(first, second)
    ))
}

impl Lanes for Avx2 {
    binary!(min, _mm256_min_ps);
    binary!(max, _mm256_max_ps);
    binary!(lt, _mm256_cmp_ps::<_CMP_LT_OQ>);
    binary!(le, _mm256_cmp_ps::<_CMP_LE_OQ>);

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(avx2!(_mm256_set1_ps(value)))
    }

    #[inline(always)]
    fn load(row: &Row) -> Self {
        Self(avx2!(transmute::<Row, __m256>(*row)))
    }

    #[inline(always)]
    fn row(self) -> Row {
        avx2!(transmute::<__m256, Row>(self.0))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(avx2!(_mm256_sqrt_ps(self.0)))
    }

    #[inline(always)]
    fn unless(self, mask: Self) -> Self {
        Self(avx2!(_mm256_andnot_ps(mask.0, self.0)))
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        Self(avx2!(_mm256_blendv_ps(no.0, yes.0, self.0)))
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        avx2!(_mm256_movemask_ps(self.0)) as u32
    }

    #[inline(always)]
    fn integer_bits(self) -> Self {
        Self(avx2!(_mm256_castsi256_ps(_mm256_cvttps_epi32(self.0))))
    }

    #[inline(always)]
    fn transpose([a, b, c, d, e, f, g, h]: [&Row; WIDTH]) -> [Self; WIDTH] {
        let (ae, bf, cg, dh) = (halves(a, e), halves(b, f), halves(c, g), halves(d, h));
        let [a, b, c, d] = transpose_halves(ae.0, bf.0, cg.0, dh.0);
        let [e, f, g, h] = transpose_halves(ae.1, bf.1, cg.1, dh.1);
        [a, b, c, d, e, f, g, h]
    }

    #[inline(always)]
    fn same(first: &[u32; WIDTH], second: &[u32; WIDTH]) -> Self {
        Self(avx2!(_mm256_castsi256_ps(_mm256_cmpeq_epi32(
            transmute::<[u32; WIDTH], __m256i>(*first),
            transmute::<[u32; WIDTH], __m256i>(*second),
        ))))
    }

    #[inline(always)]
    fn compress(self, bits: u32) -> Self {
        let order = SET_LANES[bits as u8 as usize] as i64;
        Self(avx2!(_mm256_permutevar8x32_ps(
            self.0,
            _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(order))
        )))
    }

    #[inline(always)]
    fn gather(records: &[Row], rows: &[u32; WIDTH]) -> [Self; WIDTH] {
        let last = u32::try_from(records.len() - 1).expect("there are records, and rows fit");
        let clamped = avx2!(transmute::<__m256i, [u32; WIDTH]>(_mm256_min_epu32(
            transmute::<[u32; WIDTH], __m256i>(*rows),
            _mm256_set1_epi32(last as i32),
        )));
        assert!(!records.is_empty() && Self::same(&clamped, rows).bits() == 0xff);
        // SAFETY: one vector comparison has just shown every row to be in range.
        Self::transpose(rows.map(|row| unsafe { records.get_unchecked(row as usize) }))
    }
}
