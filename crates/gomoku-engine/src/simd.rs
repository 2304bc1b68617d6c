//! Vector code, chosen at run time, each piece beside its portable twin.

#![allow(unsafe_code)]

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
enum Width {
    Portable,
    Avx2,
    /// Plain code runs on 512 bits, and the hand-written pieces stay on 256.
    Avx512,
}

/// Which twin runs. It is never wider than the processor's: only [`Simd::detect`] widens it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Width);

impl Simd {
    /// Plain loops, which the compiler vectorises for the target's baseline.
    pub const PORTABLE: Self = Self(Width::Portable);

    /// The fastest twin that this processor runs.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if std::arch::is_x86_feature_detected!("avx2") {
            // VBMI2 rules out the first processors with AVX-512, whose clocks drop under it.
            let wide = std::arch::is_x86_feature_detected!("avx512bw")
                && std::arch::is_x86_feature_detected!("avx512vbmi2");
            return Self(if wide { Width::Avx512 } else { Width::Avx2 });
        }
        Self::PORTABLE
    }

    /// This twin, or the AVX2 one if this is wider.
    #[cfg(test)]
    pub fn at_most_avx2(self) -> Self {
        Self(self.0.min(Width::Avx2))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Width::Portable => "portable",
            Width::Avx2 => "avx2",
            Width::Avx512 => "avx512",
        }
    }

    /// Runs plain code, compiled again for each width. It must be `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, code: impl FnOnce() -> T) -> T {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the processor has this width.
            Width::Avx512 => unsafe { run_avx512(code) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the processor has this width.
            Width::Avx2 => unsafe { avx2::run(code) },
            _ => code(),
        }
    }

    /// A matrix times a vector, wrapping. `weights[i][o]` multiplies inputs `2i` and `2i + 1`
    /// for output `o`. `OUT` is a multiple of eight.
    #[inline(always)]
    pub fn product<const OUT: usize>(
        self,
        weights: &[[[i16; 2]; OUT]],
        input: &[i16],
    ) -> [i32; OUT] {
        #[cfg(target_arch = "x86_64")]
        if self.0 >= Width::Avx2 {
            // SAFETY: the processor has this width.
            return unsafe { avx2::product(weights, input) };
        }
        let mut sums = [0i32; OUT];
        for (row, pair) in weights.iter().zip(input.as_chunks::<2>().0) {
            for (sum, weights) in sums.iter_mut().zip(row) {
                *sum = sum.wrapping_add(self.portable_dot(weights, pair));
            }
        }
        sums
    }

    /// The dot product, wrapping. `N` is a multiple of sixteen.
    #[inline(always)]
    pub fn dot<const N: usize>(self, left: &[i16; N], right: &[i16; N]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if self.0 >= Width::Avx2 {
            // SAFETY: the processor has this width.
            return unsafe { avx2::dot(left, right) };
        }
        self.portable_dot(left, right)
    }

    #[inline(always)]
    fn portable_dot<const N: usize>(self, left: &[i16; N], right: &[i16; N]) -> i32 {
        let products = left.iter().zip(right).map(|(&a, &b)| i32::from(a) * i32::from(b));
        products.fold(0, i32::wrapping_add)
    }
}

/// Asks for memory that will be read soon.
#[inline(always)]
pub fn prefetch<T>(_target: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_target).cast());
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
fn run_avx512<T>(code: impl FnOnce() -> T) -> T {
    code()
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    #[target_feature(enable = "avx2")]
    pub fn run<T>(code: impl FnOnce() -> T) -> T {
        code()
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn product<const OUT: usize>(weights: &[[[i16; 2]; OUT]], input: &[i16]) -> [i32; OUT] {
        let mut sums = [0i32; OUT];
        for (row, &pair) in weights.iter().zip(input.as_chunks::<2>().0) {
            let pair = _mm256_set1_epi32(cast(pair));
            for (sum, &weights) in
                sums.as_chunks_mut::<8>().0.iter_mut().zip(row.as_chunks::<8>().0)
            {
                *sum = cast(_mm256_add_epi32(cast(*sum), _mm256_madd_epi16(cast(weights), pair)));
            }
        }
        sums
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn dot<const N: usize>(left: &[i16; N], right: &[i16; N]) -> i32 {
        let mut sums = _mm256_setzero_si256();
        for (&left, &right) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(cast(left), cast(right)));
        }
        let four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
        let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
        _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
    }
}
