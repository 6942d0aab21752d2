//! Eight doubles in two AVX2 registers. One register alone would wait on the latency of its own chains.

#![allow(unsafe_code)]

use super::{DoubleVector, LANES, Mask, Row, Vector, VectorJob, unrolled};
use std::arch::asm;
use std::arch::x86_64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
#[repr(C)]
struct Avx2(__m256d, __m256d);

pub fn run<J: VectorJob>(job: J) -> Option<J::Output> {
    (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")).then(|| job.on_doubles::<Avx2>())
}

/// For expressions whose only need is that the CPU has AVX2 and FMA.
macro_rules! detected {
    ($expression:expr) => {
        // SAFETY: only `run` hands out this module's type, after it has detected both.
        unsafe { $expression }
    };
}

#[target_feature(enable = "avx2,fma")]
fn enabled<R>(f: impl FnOnce() -> R) -> R {
    f()
}

#[inline]
#[target_feature(enable = "avx")]
fn pin(mut low: __m256d, mut high: __m256d) -> Avx2 {
    // SAFETY: the template is a comment.
    unsafe { asm!("/* {} {} */", inout(ymm_reg) low, inout(ymm_reg) high, options(nostack, preserves_flags)) };
    Avx2(low, high)
}

#[inline]
#[target_feature(enable = "avx")]
fn transpose4(a: __m256d, b: __m256d, c: __m256d, d: __m256d) -> [__m256d; 4] {
    let (ac_low, bd_low) = (_mm256_permute2f128_pd::<0x20>(a, c), _mm256_permute2f128_pd::<0x20>(b, d));
    let (ac_high, bd_high) = (_mm256_permute2f128_pd::<0x31>(a, c), _mm256_permute2f128_pd::<0x31>(b, d));
    [
        _mm256_unpacklo_pd(ac_low, bd_low),
        _mm256_unpackhi_pd(ac_low, bd_low),
        _mm256_unpacklo_pd(ac_high, bd_high),
        _mm256_unpackhi_pd(ac_high, bd_high),
    ]
}

impl Vector for Avx2 {
    #[inline(always)]
    fn enabled<R>(f: impl FnOnce() -> R) -> R {
        detected!(enabled(f))
    }

    #[inline(always)]
    fn load(row: &Row) -> Self {
        // SAFETY: both types are 64 bytes of which any value is valid.
        unsafe { transmute(*row) }
    }

    #[inline(always)]
    fn store(self) -> Row {
        // SAFETY: as in `load`.
        unsafe { transmute(self) }
    }

    /// A blend looks at each lane's top bit, so the lane's bit of the mask is moved there.
    #[inline(always)]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        detected!({
            let mask = _mm256_set1_epi64x(mask.into());
            let low = _mm256_castsi256_pd(_mm256_sllv_epi64(mask, _mm256_setr_epi64x(63, 62, 61, 60)));
            let high = _mm256_castsi256_pd(_mm256_sllv_epi64(mask, _mm256_setr_epi64x(59, 58, 57, 56)));
            Self(_mm256_blendv_pd(no.0, yes.0, low), _mm256_blendv_pd(no.1, yes.1, high))
        })
    }

    #[inline(always)]
    fn transpose(mut v: [Self; LANES]) -> [Self; LANES] {
        let quarters = detected!([
            transpose4(v[0].0, v[1].0, v[2].0, v[3].0),
            transpose4(v[4].0, v[5].0, v[6].0, v[7].0),
            transpose4(v[0].1, v[1].1, v[2].1, v[3].1),
            transpose4(v[4].1, v[5].1, v[6].1, v[7].1),
        ]);
        unrolled!(for i in 0..4, {
            v[i] = Self(quarters[0][i], quarters[1][i]);
            v[i + 4] = Self(quarters[2][i], quarters[3][i]);
        });
        v
    }
}

impl DoubleVector for Avx2 {
    #[inline(always)]
    fn splat(value: f64) -> Self {
        detected!(Self(_mm256_set1_pd(value), _mm256_set1_pd(value)))
    }

    #[inline(always)]
    fn add(self, b: Self) -> Self {
        detected!(Self(_mm256_add_pd(self.0, b.0), _mm256_add_pd(self.1, b.1)))
    }

    #[inline(always)]
    fn sub(self, b: Self) -> Self {
        detected!(Self(_mm256_sub_pd(self.0, b.0), _mm256_sub_pd(self.1, b.1)))
    }

    #[inline(always)]
    fn mul_add(self, b: Self, c: Self) -> Self {
        detected!(Self(_mm256_fmadd_pd(self.0, b.0, c.0), _mm256_fmadd_pd(self.1, b.1, c.1)))
    }

    #[inline(always)]
    fn or(self, b: Self) -> Self {
        detected!(Self(_mm256_or_pd(self.0, b.0), _mm256_or_pd(self.1, b.1)))
    }

    #[inline(always)]
    fn zeros(self) -> Mask {
        detected!({
            let low = _mm256_movemask_pd(_mm256_cmp_pd::<_CMP_EQ_OQ>(self.0, _mm256_setzero_pd()));
            let high = _mm256_movemask_pd(_mm256_cmp_pd::<_CMP_EQ_OQ>(self.1, _mm256_setzero_pd()));
            (low | high << 4) as Mask
        })
    }

    #[inline(always)]
    fn pinned(self) -> Self {
        detected!(pin(self.0, self.1))
    }
}
