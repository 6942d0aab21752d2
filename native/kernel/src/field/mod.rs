//! Eight elements of a prime field, in Montgomery's form: x is held as a number congruent to x·R, in limbs.

mod doubles;
mod integers;
pub mod inverse;
pub mod many;

pub use doubles::Doubles;
pub use integers::Integers;

use crate::lanes::{DoubleVector, IntegerVector, LANES, Mask, Row, Vector, VectorJob, enabled, unrolled};
use crate::words::{self, Limbs, Words};
use std::array::from_fn;
use std::marker::PhantomData;

pub trait Prime: Copy {
    /// It is 3 modulo 4, and below 2³⁸¹.
    const P: Words;
    /// The bytes of an element.
    const BYTES: usize;
    /// Outside the kernel, x is held as x·2^SHIFT mod p.
    const SHIFT: usize;
}

/// The most that the absolute values of a sum's coefficients add up to.
pub const MAX_WEIGHT: i32 = 24;

/// A vector for each limb. Those beyond the prime's length are 0.
pub type Vectors<V> = [V; 8];

/// Arithmetic on limbs of one kind. Each kind has bounds, which every function assumes of its operands and
/// guarantees of its result. They imply that the number is above −p and below 2p.
pub trait Arithmetic: Copy {
    type Vector: Vector;

    /// The bits of a limb. R is 2 to the power of the bits of all the limbs that p needs.
    const WIDTH: usize;

    /// The lanes that hold the limbs of a number below p.
    fn pack(number: &Words) -> Row;

    fn unpack(row: &Row) -> Limbs;

    fn limbs_are_in_bounds(limbs: &Limbs) -> bool;

    /// The number is between these multiples of p. Of them, it can equal only 0.
    const RANGE: (i64, i64);

    /// a·b/R.
    fn multiply<P: Prime>(a: &Vectors<Self::Vector>, b: &Vectors<Self::Vector>) -> Vectors<Self::Vector>;

    fn square<P: Prime>(a: &Vectors<Self::Vector>) -> Vectors<Self::Vector>;

    /// Σ coefficient·term, with the first term negated in the lanes of the mask.
    fn sum<P: Prime, const N: usize>(terms: [(i32, &Vectors<Self::Vector>); N], negated: Mask)
    -> Vectors<Self::Vector>;

    /// The lanes that are 0 modulo p.
    fn zeros<P: Prime>(a: &Vectors<Self::Vector>) -> Mask;
}

/// Work that is written once for all kinds of limbs.
pub trait Job {
    type Output;

    fn run<A: Arithmetic>(self) -> Self::Output;
}

impl<J: Job> VectorJob for J {
    type Output = J::Output;

    fn on_doubles<V: DoubleVector>(self) -> J::Output {
        self.run::<Doubles<V>>()
    }

    fn on_integers<V: IntegerVector>(self) -> J::Output {
        self.run::<Integers<V>>()
    }
}

const fn limb_count<P: Prime>(width: usize) -> usize {
    words::length(&P::P).div_ceil(width)
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Fp<A: Arithmetic, P>(Vectors<A::Vector>, PhantomData<P>);

impl<A: Arithmetic, P: Prime> Fp<A, P> {
    const LOG_R: usize = A::WIDTH * limb_count::<P>(A::WIDTH);

    #[inline(always)]
    fn new(limbs: Vectors<A::Vector>) -> Self {
        let element = Self(limbs, PhantomData);
        debug_assert!(element.is_in_bounds());
        element
    }

    #[inline(never)]
    fn is_in_bounds(&self) -> bool {
        let as_double =
            |limbs: Limbs| limbs.iter().rfold(0.0, |sum, &limb| sum * (1u64 << A::WIDTH) as f64 + limb as f64);
        let p = as_double(words::cut(&P::P, A::WIDTH));
        self.rows().iter().map(A::unpack).all(|limbs| {
            A::limbs_are_in_bounds(&limbs) && (A::RANGE.0 as f64..=A::RANGE.1 as f64).contains(&(as_double(limbs) / p))
        })
    }

    /// The elements whose limbs are in these rows.
    #[inline]
    pub fn gather(rows: [&Row; LANES]) -> Self {
        enabled!(A::Vector, {
            let mut vectors = [A::Vector::load(rows[0]); LANES];
            unrolled!(for lane in 0..LANES, { vectors[lane] = A::Vector::load(rows[lane]) });
            Self(A::Vector::transpose(vectors), PhantomData)
        })
    }

    /// Each element's limbs.
    #[inline]
    pub fn rows(&self) -> [Row; LANES] {
        enabled!(A::Vector, {
            let vectors = A::Vector::transpose(self.0);
            let mut rows = [Row::default(); LANES];
            unrolled!(for lane in 0..LANES, { rows[lane] = vectors[lane].store() });
            rows
        })
    }

    /// Lane i gets the element of lane `source(i)`.
    pub fn permuted(&self, source: impl Fn(usize) -> usize) -> Self {
        let rows = self.rows();
        Self::gather(from_fn(|lane| &rows[source(lane)]))
    }

    /// The elements that are held as these numbers below p.
    fn held_as(numbers: &[Words; LANES]) -> Self {
        Self::gather(numbers.each_ref().map(A::pack).each_ref())
    }

    fn all_held_as(number: &Words) -> Self {
        Self::gather([&A::pack(number); LANES])
    }

    /// The numbers below p as which the elements are held.
    fn held(&self) -> [Words; LANES] {
        self.rows().map(|row| {
            let positive = words::add(&words::join(&A::unpack(&row), A::WIDTH), &P::P);
            words::reduce_once(words::reduce_once(positive, &P::P), &P::P)
        })
    }

    pub fn zero() -> Self {
        Self::all_held_as(&words::ZERO)
    }

    pub fn one() -> Self {
        Self::all_held_as(const { &words::power_of_two(Self::LOG_R, &P::P) })
    }

    /// Takes values below p.
    pub fn from_values(values: &[Words; LANES]) -> Self {
        Self::held_as(values).times(&Self::all_held_as(const { &words::power_of_two(2 * Self::LOG_R, &P::P) }))
    }

    pub fn constant(value: &Words) -> Self {
        Self::from_values(&[*value; LANES])
    }

    pub fn values(&self) -> [Words; LANES] {
        self.times(&Self::all_held_as(&words::small(1))).held()
    }

    /// Takes numbers below p in the outside's form.
    pub fn import(numbers: &[Words; LANES]) -> Self {
        if P::SHIFT == Self::LOG_R {
            return Self::held_as(numbers);
        }
        Self::held_as(numbers)
            .times(&Self::all_held_as(const { &words::power_of_two(2 * Self::LOG_R - P::SHIFT, &P::P) }))
    }

    pub fn export(&self) -> [Words; LANES] {
        self.times(&Self::all_held_as(const { &words::power_of_two(P::SHIFT, &P::P) })).held()
    }

    #[inline]
    pub fn times(&self, b: &Self) -> Self {
        enabled!(A::Vector, { Self::new(A::multiply::<P>(&self.0, &b.0)) })
    }

    #[inline]
    pub fn squared(&self) -> Self {
        enabled!(A::Vector, { Self::new(A::square::<P>(&self.0)) })
    }

    /// Squares in place, which spares a long chain of squarings a copy at each step.
    #[inline]
    pub fn square(&mut self) {
        enabled!(A::Vector, { *self = Self::new(A::square::<P>(&self.0)) });
    }

    /// Σ coefficient·term, with the first term negated in the lanes of the mask.
    #[inline]
    pub fn signed_sum<const N: usize>(negated: Mask, terms: [(i32, &Self); N]) -> Self {
        debug_assert!(terms.iter().map(|term| term.0.abs()).sum::<i32>() <= MAX_WEIGHT);
        let terms = terms.map(|(coefficient, term)| (coefficient, &term.0));
        enabled!(A::Vector, { Self::new(A::sum::<P, N>(terms, negated)) })
    }

    /// Σ coefficient·term.
    #[inline]
    pub fn sum<const N: usize>(terms: [(i32, &Self); N]) -> Self {
        Self::signed_sum(0, terms)
    }

    #[inline]
    pub fn plus(&self, b: &Self) -> Self {
        Self::sum([(1, self), (1, b)])
    }

    #[inline]
    pub fn minus(&self, b: &Self) -> Self {
        Self::sum([(1, self), (-1, b)])
    }

    #[inline]
    pub fn negated_in(&self, lanes: Mask) -> Self {
        Self::signed_sum(lanes, [(1, self)])
    }

    #[inline]
    pub fn zeros(&self) -> Mask {
        enabled!(A::Vector, { A::zeros::<P>(&self.0) })
    }

    pub fn equals(&self, b: &Self) -> Mask {
        self.minus(b).zeros()
    }

    /// Takes the other's elements in the lanes of the mask.
    pub fn replace(&mut self, lanes: Mask, other: &Self) {
        enabled!(A::Vector, {
            unrolled!(for i in 0..8, { self.0[i] = A::Vector::select(lanes, other.0[i], self.0[i]) });
        });
    }
}
