//! Scalars, cut into signed digits.

use crate::words;

pub const BYTES: usize = 32;

/// Little-endian.
pub type Scalar = [u8; BYTES];

pub fn length(scalar: &Scalar) -> usize {
    words::length(&words::from_little_endian(scalar))
}

/// How many digits a scalar of this many bits has.
pub const fn windows(length: usize, width: usize) -> usize {
    length / width + 1
}

/// Booth's digit d, with |d| ≤ 2^(width − 1) and scalar = Σ d·2^(window·width). A window's top bit counts as negative,
/// and the next window makes up for that. The width is at most 16.
#[inline]
pub fn digit(scalar: &Scalar, window: usize, width: usize) -> i32 {
    // With a byte of zeros below the scalar, the bit below the window is at this place.
    let place = window * width + 7;
    let byte = |i: usize| i32::from(*scalar.get((place / 8 + i).wrapping_sub(1)).unwrap_or(&0));
    let with_bit_below = (byte(0) | byte(1) << 8 | byte(2) << 16) >> (place % 8) & ((2 << width) - 1);
    ((with_bit_below + 1) >> 1) - (with_bit_below & (1 << width))
}
