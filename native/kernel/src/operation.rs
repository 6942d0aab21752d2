//! The kernel's operations, on bytes.
//!
//! A *coordinate* x is the little-endian number x·2³⁸⁴ mod p in 48 bytes for BLS12-381, and x·2²⁶⁰ mod p in 32 bytes
//! for P-256, which is how the caller's own arithmetic holds it. A *point* is its two affine coordinates, or all zeros
//! for the neutral element. A *scalar* is 32 little-endian bytes.

use crate::curve::{self, Curve, sums};
use crate::field::{Arithmetic, Job};
use crate::g1::{self, Bls};
use crate::lanes::InstructionSet;
use crate::p256::P256;
use crate::{gt, scalar};

/// The most elements in one call's input.
pub const MAX_ELEMENTS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// From compressed points of 48 bytes to points. Zeros stand for a refused one: wrong flags, x not below p, no
    /// such point, or x = 0.
    G1Decompress,
    /// From 128 uniform bytes each to points, as RFC 9380's `hash_to_curve` goes on after `expand_message`, but without
    /// its `clear_cofactor`.
    G1Map,
    /// From points of the curve to a byte each, which is 1 if the point is in G1 and 0 if not.
    G1Test,
    /// From points of the curve, with a scalar each as factors, to Σ scalar·point.
    G1Sum,
    /// From at least one point of the curve to sums with coefficients −1, 0 and 1. The factors are passes of one signed
    /// byte for each point, read in balanced base 3. The output has the same number of places, 1 to 5, for each pass,
    /// and at each place Σ digit·point, from the least significant.
    G1TernarySums,
    /// From elements t of Fp6, in 288 big-endian bytes, to a byte each: 1 if (t + w)/(t − w) is cyclotomic, else 0.
    GtTest,
    /// From such t, with a scalar below 2¹³¹ each as factors, to 22 elements f of Fp12, in twelve coordinates each.
    /// With the scalars cut into signed digits of 6 bits, f/conj(f) is Π ((t + w)/(t − w))^digit for one window, from
    /// the least significant.
    GtWindows,
    /// From SEC 1's compressed points of 33 bytes to points. Zeros stand for a refused one.
    P256Decompress,
    /// From points, with a scalar each as factors, to Σ scalar·point.
    P256Sum,
}

impl Operation {
    /// An operation's number is its place here.
    pub const ALL: [Self; 9] = [
        Self::G1Decompress,
        Self::G1Map,
        Self::G1Test,
        Self::G1Sum,
        Self::G1TernarySums,
        Self::GtTest,
        Self::GtWindows,
        Self::P256Decompress,
        Self::P256Sum,
    ];

    /// The bytes of one element of the input.
    pub fn element_bytes(self) -> usize {
        match self {
            Self::G1Decompress => Bls::COMPRESSED_BYTES,
            Self::G1Map => g1::map::UNIFORM_BYTES,
            Self::G1Test | Self::G1Sum | Self::G1TernarySums => Bls::POINT_BYTES,
            Self::GtTest | Self::GtWindows => gt::TORUS_BYTES,
            Self::P256Decompress => P256::COMPRESSED_BYTES,
            Self::P256Sum => P256::POINT_BYTES,
        }
    }

    /// The bytes of the factors and of the output for this many elements, where these settle them.
    pub fn other_bytes(self, count: usize) -> Option<(usize, usize)> {
        Some(match self {
            Self::G1Decompress | Self::G1Map => (0, count * Bls::POINT_BYTES),
            Self::G1Test | Self::GtTest => (0, count),
            Self::G1Sum => (count * scalar::BYTES, Bls::POINT_BYTES),
            Self::G1TernarySums => return None,
            Self::GtWindows => (count * scalar::BYTES, gt::WINDOWS * gt::FP12_BYTES),
            Self::P256Decompress => (0, count * P256::POINT_BYTES),
            Self::P256Sum => (count * scalar::BYTES, P256::POINT_BYTES),
        })
    }
}

/// Why a call did nothing of use. Its output then means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The CPU lacks the instruction set.
    Unsupported,
    /// The buffers' lengths don't fit the operation or each other, or there are too many elements.
    Length,
    /// A coordinate is not below p, a point is not on the curve, or a factor is too large.
    Value,
}

pub struct Call<'a> {
    pub operation: Operation,
    pub input: &'a [u8],
    pub factors: &'a [u8],
    pub output: &'a mut [u8],
}

impl Call<'_> {
    pub fn run_on(self, set: InstructionSet) -> Result<(), Refusal> {
        set.run(self).unwrap_or(Err(Refusal::Unsupported))
    }
}

impl Job for Call<'_> {
    type Output = Result<(), Refusal>;

    fn run<A: Arithmetic>(self) -> Self::Output {
        let Self { operation, input, factors, output } = self;
        let count = input.len() / operation.element_bytes();
        if count > MAX_ELEMENTS
            || count * operation.element_bytes() != input.len()
            || operation.other_bytes(count).is_some_and(|bytes| bytes != (factors.len(), output.len()))
        {
            return Err(Refusal::Length);
        }
        match operation {
            Operation::G1Decompress => curve::decompress::<A, Bls>(input, output),
            Operation::G1Map => g1::map::map::<A>(input, output),
            Operation::G1Test => g1::test::<A>(input, output)?,
            Operation::G1Sum => sums::with_scalars::<A, Bls>(input, factors, output)?,
            Operation::G1TernarySums => sums::ternary::<A, Bls>(input, factors, output)?,
            Operation::GtTest => gt::test::<A>(input, output)?,
            Operation::GtWindows => gt::windows::<A>(input, factors, output)?,
            Operation::P256Decompress => curve::decompress::<A, P256>(input, output),
            Operation::P256Sum => sums::with_scalars::<A, P256>(input, factors, output)?,
        }
        Ok(())
    }
}
