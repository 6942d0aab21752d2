//! The curve y² = x³ + 4 of BLS12-381, and its subgroup G1.

mod isogeny;
pub mod map;

use crate::Refusal;
use crate::curve::jacobian::Jacobian;
use crate::curve::{Affine, Curve};
use crate::field::{Arithmetic, Fp, Prime};
use crate::lanes::{LANES, has};
use crate::words::{self, Words, hex};

/// The curve's parameter z is the negative of this.
const MINUS_Z: u64 = 0xd201_0000_0001_0000;

/// The cube root of 1 with which (β·x, y) = −z²·(x, y) on G1.
const BETA: Words = hex("5f19672fdf76ce51ba69c6076a0f77eaddb3a93be6f89688de17d813620a00022e01fffffffefffe");

#[derive(Clone, Copy)]
pub struct Bls;

impl Prime for Bls {
    const P: Words =
        hex("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab");
    const BYTES: usize = 48;
    const SHIFT: usize = 384;
}

impl Curve for Bls {
    const A: i32 = 0;
    const B: Words = words::small(4);
    const COMPRESSED_BYTES: usize = 48;

    /// The top three bits are flags: compressed, neutral, and the sign. blst refuses (0, ±2), of order 3, at this stage.
    fn parse(compressed: &[u8]) -> Option<(Words, bool)> {
        let mut x = words::from_big_endian(compressed);
        let flags = x[5] >> 61;
        x[5] ^= flags << 61;
        (flags >> 1 == 0b10 && x != words::ZERO).then_some((x, flags & 1 == 1))
    }

    fn sign(y: &Words) -> bool {
        !words::is_below(&words::add(y, y), &Self::P)
    }
}

/// A point of the curve is in G1 exactly if (β·x, y) = −z²·(x, y). See Scott, "A note on group membership tests for G1,
/// G2 and GT on BLS pairing-friendly curves" (2021), and its proof by El Housni, Guillevic and Piellard (2022).
#[inline(never)]
pub fn test<A: Arithmetic>(input: &[u8], output: &mut [u8]) -> Result<(), Refusal> {
    let beta = Fp::constant(&BETA);
    for (points, output) in Affine::<A, Bls>::read_all(input).zip(output.chunks_mut(LANES)) {
        let points = points?;
        let mut multiple = Jacobian::of(&points);
        multiple.multiply(MINUS_Z);
        multiple.multiply(MINUS_Z);
        let zz = multiple.z.squared();
        let same_x = points.x.times(&beta).times(&zz).equals(&multiple.x);
        let opposite_y = points.y.times(&zz).times(&multiple.z).plus(&multiple.y).zeros();
        let members = points.neutral | (same_x & opposite_y & !multiple.z.zeros());
        for (lane, verdict) in output.iter_mut().enumerate() {
            *verdict = has(members, lane).into();
        }
    }
    Ok(())
}
