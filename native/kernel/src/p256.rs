//! The curve P-256. Its order is prime, so every point is in the group.

use crate::curve::Curve;
use crate::field::Prime;
use crate::words::{self, Words, hex};

#[derive(Clone, Copy)]
pub struct P256;

impl Prime for P256 {
    const P: Words = hex("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff");
    const BYTES: usize = 32;
    const SHIFT: usize = 260;
}

impl Curve for P256 {
    const A: i32 = -3;
    const B: Words = hex("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b");
    const COMPRESSED_BYTES: usize = 33;

    fn parse(compressed: &[u8]) -> Option<(Words, bool)> {
        matches!(compressed[0], 2 | 3).then(|| (words::from_big_endian(&compressed[1..]), compressed[0] == 3))
    }

    fn sign(y: &Words) -> bool {
        y[0] & 1 == 1
    }
}
