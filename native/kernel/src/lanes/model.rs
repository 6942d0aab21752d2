//! Both kinds of vector in plain code, so that any machine can test all arithmetic. An integer that overflows panics.

use super::{DoubleVector, IntegerVector, LANES, Mask, Row, Vector, has, mask_where};
use std::array::from_fn;

#[derive(Clone, Copy)]
pub struct Model([u64; LANES]);

impl Model {
    #[inline(never)]
    fn doubles<const N: usize>(operands: [Self; N], f: impl Fn([f64; N]) -> f64) -> Self {
        Self(from_fn(|lane| f(from_fn(|i| f64::from_bits(operands[i].0[lane]))).to_bits()))
    }

    #[inline(never)]
    fn integers<const N: usize>(operands: [Self; N], f: impl Fn([i64; N]) -> i64) -> Self {
        Self(from_fn(|lane| f(from_fn(|i| operands[i].0[lane] as i64)) as u64))
    }
}

const LOW_52: i64 = (1 << 52) - 1;

fn product(a: i64, b: i64) -> i128 {
    i128::from(a & LOW_52) * i128::from(b & LOW_52)
}

impl Vector for Model {
    #[inline(never)]
    fn enabled<R>(f: impl FnOnce() -> R) -> R {
        f()
    }

    fn load(row: &Row) -> Self {
        Self(row.0)
    }

    fn store(self) -> Row {
        Row(self.0)
    }

    fn select(mask: Mask, yes: Self, no: Self) -> Self {
        Self(from_fn(|lane| if has(mask, lane) { yes.0[lane] } else { no.0[lane] }))
    }

    fn transpose(vectors: [Self; LANES]) -> [Self; LANES] {
        from_fn(|j| Self(from_fn(|i| vectors[i].0[j])))
    }
}

impl DoubleVector for Model {
    fn splat(value: f64) -> Self {
        Self([value.to_bits(); LANES])
    }

    fn add(self, b: Self) -> Self {
        Self::doubles([self, b], |[a, b]| a + b)
    }

    fn sub(self, b: Self) -> Self {
        Self::doubles([self, b], |[a, b]| a - b)
    }

    fn mul_add(self, b: Self, c: Self) -> Self {
        Self::doubles([self, b, c], |[a, b, c]| a.mul_add(b, c))
    }

    fn or(self, b: Self) -> Self {
        IntegerVector::or(self, b)
    }

    fn zeros(self) -> Mask {
        mask_where(|lane| f64::from_bits(self.0[lane]) == 0.0)
    }

    fn pinned(self) -> Self {
        self
    }
}

impl IntegerVector for Model {
    fn splat(value: i64) -> Self {
        Self([value as u64; LANES])
    }

    fn add(self, b: Self) -> Self {
        Self::integers([self, b], |[a, b]| a + b)
    }

    fn sub(self, b: Self) -> Self {
        Self::integers([self, b], |[a, b]| a - b)
    }

    fn mul(self, b: Self) -> Self {
        Self::integers([self, b], |[a, b]| a * b)
    }

    fn and(self, b: Self) -> Self {
        Self::integers([self, b], |[a, b]| a & b)
    }

    fn or(self, b: Self) -> Self {
        Self::integers([self, b], |[a, b]| a | b)
    }

    fn shift_right(self, bits: usize) -> Self {
        Self::integers([self], |[a]| a >> bits)
    }

    fn add_low(self, a: Self, b: Self) -> Self {
        Self::integers([self, a, b], |[sum, a, b]| sum + (product(a, b) as i64 & LOW_52))
    }

    fn add_high(self, a: Self, b: Self) -> Self {
        Self::integers([self, a, b], |[sum, a, b]| sum + (product(a, b) >> 52) as i64)
    }

    fn zeros(self) -> Mask {
        mask_where(|lane| self.0[lane] == 0)
    }
}
