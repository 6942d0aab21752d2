//! Points of y² = x³ + a·x + b, where a is 0 or −3. Both curves have an odd order, so no point has y = 0, and neither
//! has b = 0, so (0, 0) is free to stand for the neutral element.

pub mod adder;
pub mod jacobian;
pub mod sums;

use crate::field::many::Roots;
use crate::field::{Arithmetic, Fp, Prime};
use crate::lanes::{LANES, Mask, has, mask_where};
use crate::words::{self, Words};
use crate::{Refusal, collect};
use std::array::from_fn;

/// How many points are worked on at a time, where they are independent. It bounds the memory of a call.
pub const CHUNK: usize = 16 * LANES;

pub trait Curve: Prime {
    const A: i32;
    const B: Words;
    const COMPRESSED_BYTES: usize;
    const POINT_BYTES: usize = 2 * Self::BYTES;

    /// A compressed point's x, unchecked, and its sign. Gives nothing if its form is refused.
    fn parse(compressed: &[u8]) -> Option<(Words, bool)>;

    /// What tells y from −y.
    fn sign(y: &Words) -> bool;
}

/// x³ + a·x + b.
fn right_side<A: Arithmetic, C: Curve>(x: &Fp<A, C>, b: &Fp<A, C>) -> Fp<A, C> {
    Fp::sum([(1, &x.squared().times(x)), (C::A, x), (1, b)])
}

/// Eight points. The coordinates of neutral ones mean nothing.
pub struct Affine<A: Arithmetic, C> {
    pub x: Fp<A, C>,
    pub y: Fp<A, C>,
    pub neutral: Mask,
}

impl<A: Arithmetic, C: Curve> Affine<A, C> {
    /// Reads eight points at a time, and fills up with neutral ones. It checks them, since all else relies on that.
    pub fn read_all(bytes: &[u8]) -> impl Iterator<Item = Result<Self, Refusal>> {
        let b = Fp::constant(&C::B);
        bytes.chunks(LANES * C::POINT_BYTES).map(move |bytes| {
            let mut coordinates = [[words::ZERO; LANES]; 2];
            for (i, coordinate) in bytes.chunks(C::BYTES).map(words::from_little_endian).enumerate() {
                if !words::is_below(&coordinate, &C::P) {
                    return Err(Refusal::Value);
                }
                coordinates[i % 2][i / 2] = coordinate;
            }
            let (x, y) = (Fp::import(&coordinates[0]), Fp::import(&coordinates[1]));
            let neutral = x.zeros() & y.zeros();
            if y.squared().equals(&right_side(&x, &b)) | neutral != Mask::MAX {
                return Err(Refusal::Value);
            }
            Ok(Self { x, y, neutral })
        })
    }

    /// Writes as many points as there is room for.
    pub fn write(&self, output: &mut [u8]) {
        let (x, y) = (self.x.export(), self.y.export());
        for (lane, point) in output.chunks_mut(C::POINT_BYTES).enumerate() {
            if has(self.neutral, lane) {
                point.fill(0);
            } else {
                words::to_little_endian(&x[lane], &mut point[..C::BYTES]);
                words::to_little_endian(&y[lane], &mut point[C::BYTES..]);
            }
        }
    }
}

pub fn decompress<A: Arithmetic, C: Curve>(input: &[u8], output: &mut [u8]) {
    let b = Fp::<A, C>::constant(&C::B);
    let roots = Roots::new::<C>();
    for (input, output) in input.chunks(CHUNK * C::COMPRESSED_BYTES).zip(output.chunks_mut(CHUNK * C::POINT_BYTES)) {
        let parsed = collect(
            input.chunks(C::COMPRESSED_BYTES).map(|bytes| C::parse(bytes).filter(|(x, _)| words::is_below(x, &C::P))),
        );
        let at = |vector: usize, lane: usize| parsed.get(vector * LANES + lane).copied().flatten();
        let xs = collect(
            (0..parsed.len().div_ceil(LANES))
                .map(|i| Fp::from_values(&from_fn(|lane| at(i, lane).unwrap_or_default().0))),
        );
        let squares = collect(xs.iter().map(|x| right_side(x, &b)));
        let ys = roots.of_all(&squares);
        for (i, output) in output.chunks_mut(LANES * C::POINT_BYTES).enumerate() {
            let values = ys[i].values();
            let wrong_sign = mask_where(|lane| at(i, lane).is_some_and(|(_, sign)| sign != C::sign(&values[lane])));
            let refused = mask_where(|lane| at(i, lane).is_none()) | !ys[i].squared().equals(&squares[i]);
            Affine { x: xs[i], y: ys[i].negated_in(wrong_sign), neutral: refused }.write(output);
        }
    }
}
