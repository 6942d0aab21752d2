//! Eight integers in one AVX-512 register.

#![allow(unsafe_code)]

use super::{IntegerVector, LANES, Mask, Row, Vector, VectorJob, unrolled};
use std::arch::x86_64::*;
use std::mem::transmute;

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Ifma(__m512i);

pub fn run<J: VectorJob>(job: J) -> Option<J::Output> {
    (is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512ifma"))
    .then(|| job.on_integers::<Ifma>())
}

/// For expressions whose only need is that the CPU has AVX-512 F, DQ and IFMA.
macro_rules! detected {
    ($expression:expr) => {
        // SAFETY: only `run` hands out this module's type, after it has detected all three.
        unsafe { $expression }
    };
}

#[target_feature(enable = "avx512f,avx512dq,avx512ifma")]
fn enabled<R>(f: impl FnOnce() -> R) -> R {
    f()
}

impl Vector for Ifma {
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

    #[inline(always)]
    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        detected!(Self(_mm512_mask_blend_epi64(mask, no.0, yes.0)))
    }

    /// Interleaving vectors i and i + 4 rotates the six bits that place a word by one. Three times swaps their halves.
    #[inline(always)]
    fn transpose(mut v: [Self; LANES]) -> [Self; LANES] {
        let low = Self::load(&Row([0, 8, 1, 9, 2, 10, 3, 11])).0;
        let high = Self::load(&Row([4, 12, 5, 13, 6, 14, 7, 15])).0;
        unrolled!(for _turn in 0..3, {
            let old = v;
            unrolled!(for i in 0..4, {
                v[2 * i] = detected!(Self(_mm512_permutex2var_epi64(old[i].0, low, old[i + 4].0)));
                v[2 * i + 1] = detected!(Self(_mm512_permutex2var_epi64(old[i].0, high, old[i + 4].0)));
            });
        });
        v
    }
}

impl IntegerVector for Ifma {
    #[inline(always)]
    fn splat(value: i64) -> Self {
        detected!(Self(_mm512_set1_epi64(value)))
    }

    #[inline(always)]
    fn add(self, b: Self) -> Self {
        detected!(Self(_mm512_add_epi64(self.0, b.0)))
    }

    #[inline(always)]
    fn sub(self, b: Self) -> Self {
        detected!(Self(_mm512_sub_epi64(self.0, b.0)))
    }

    #[inline(always)]
    fn mul(self, b: Self) -> Self {
        detected!(Self(_mm512_mullo_epi64(self.0, b.0)))
    }

    #[inline(always)]
    fn and(self, b: Self) -> Self {
        detected!(Self(_mm512_and_si512(self.0, b.0)))
    }

    #[inline(always)]
    fn or(self, b: Self) -> Self {
        detected!(Self(_mm512_or_si512(self.0, b.0)))
    }

    #[inline(always)]
    fn shift_right(self, bits: usize) -> Self {
        detected!(Self(_mm512_srav_epi64(self.0, _mm512_set1_epi64(bits as i64))))
    }

    #[inline(always)]
    fn add_low(self, a: Self, b: Self) -> Self {
        detected!(Self(_mm512_madd52lo_epu64(self.0, a.0, b.0)))
    }

    #[inline(always)]
    fn add_high(self, a: Self, b: Self) -> Self {
        detected!(Self(_mm512_madd52hi_epu64(self.0, a.0, b.0)))
    }

    #[inline(always)]
    fn zeros(self) -> Mask {
        detected!(_mm512_testn_epi64_mask(self.0, self.0))
    }
}
