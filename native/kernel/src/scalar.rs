//! Scalars, cut into signed digits.

use crate::words::{self, Words};

pub const BYTES: usize = 32;

pub fn read_all(bytes: &[u8]) -> Vec<Words> {
    crate::collect(bytes.chunks(BYTES).map(words::from_little_endian))
}

/// How many digits a scalar of this many bits has.
pub const fn windows(length: usize, width: usize) -> usize {
    length / width + 1
}

/// Booth's digit d, with |d| ≤ 2^(width − 1) and scalar = Σ d·2^(window·width). A window's top bit counts as negative,
/// and the next window makes up for that.
#[inline]
pub fn digit(scalar: &Words, window: usize, width: usize) -> i32 {
    let with_bit_below = match window {
        0 => words::bits(scalar, 0, width) << 1,
        _ => words::bits(scalar, window * width - 1, width + 1),
    } as i32;
    ((with_bit_below + 1) >> 1) - (with_bit_below & (1 << width))
}
