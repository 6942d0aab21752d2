//! Numbers below 2³⁸⁴, one at a time: for constants, and on the way into and out of lanes.

/// The least significant word comes first.
pub type Words = [u64; 6];

/// Room for a number's limbs of 48 bits or more, from the least significant.
pub type Limbs = [i64; 8];

pub const ZERO: Words = [0; 6];

pub const fn small(value: u64) -> Words {
    [value, 0, 0, 0, 0, 0]
}

pub const fn hex(digits: &str) -> Words {
    let digits = digits.as_bytes();
    let mut words = ZERO;
    let mut i = 0;
    while i < digits.len() {
        let digit = (digits[digits.len() - 1 - i] as char).to_digit(16).unwrap();
        words[i / 16] |= (digit as u64) << (i % 16 * 4);
        i += 1;
    }
    words
}

/// Takes whole words.
pub fn from_big_endian(bytes: &[u8]) -> Words {
    let mut words = ZERO;
    for (word, chunk) in words.iter_mut().zip(bytes.as_chunks().0.iter().rev()) {
        *word = u64::from_be_bytes(*chunk);
    }
    words
}

pub fn from_little_endian(bytes: &[u8]) -> Words {
    let mut words = ZERO;
    for (word, chunk) in words.iter_mut().zip(bytes.as_chunks().0) {
        *word = u64::from_le_bytes(*chunk);
    }
    words
}

pub fn to_little_endian(words: &Words, bytes: &mut [u8]) {
    for (word, chunk) in words.iter().zip(bytes.as_chunks_mut().0) {
        *chunk = word.to_le_bytes();
    }
}

/// a + b modulo 2³⁸⁴.
pub const fn add(a: &Words, b: &Words) -> Words {
    let mut sum = ZERO;
    let mut carry = 0;
    let mut i = 0;
    while i < sum.len() {
        carry += a[i] as u128 + b[i] as u128;
        sum[i] = carry as u64;
        carry >>= 64;
        i += 1;
    }
    sum
}

/// a − b, or nothing if that is negative.
pub const fn subtract(a: &Words, b: &Words) -> Option<Words> {
    let mut difference = ZERO;
    let mut carry = 0;
    let mut i = 0;
    while i < difference.len() {
        carry += a[i] as i128 - b[i] as i128;
        difference[i] = carry as u64;
        carry >>= 64;
        i += 1;
    }
    if carry == 0 { Some(difference) } else { None }
}

pub const fn is_below(a: &Words, b: &Words) -> bool {
    subtract(a, b).is_none()
}

/// x mod p, for x below 2p.
pub const fn reduce_once(x: Words, p: &Words) -> Words {
    match subtract(&x, p) {
        Some(less) => less,
        None => x,
    }
}

pub const fn power_of_two(exponent: usize, p: &Words) -> Words {
    let mut power = small(1);
    let mut i = 0;
    while i < exponent {
        power = reduce_once(add(&power, &power), p);
        i += 1;
    }
    power
}

/// The `count` bits from place `from` on, of which there are fewer than 64.
#[inline(always)]
pub const fn bits(words: &Words, from: usize, count: usize) -> u64 {
    let word = from / 64;
    let low = if word < words.len() { words[word] } else { 0 };
    let high = if word + 1 < words.len() { words[word + 1] } else { 0 };
    (((high as u128) << 64 | low as u128) >> (from % 64)) as u64 & ((1 << count) - 1)
}

pub const fn length(words: &Words) -> usize {
    let mut count = words.len();
    while count > 1 && words[count - 1] == 0 {
        count -= 1;
    }
    64 * count - words[count - 1].leading_zeros() as usize
}

/// −1/x modulo 2^`bits`, for an odd x. Each of Newton's steps doubles the bits that are right.
pub const fn minus_inverse(x: u64, bits: usize) -> i64 {
    let mut inverse = x;
    while inverse.wrapping_mul(x) != 1 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(inverse.wrapping_mul(x)));
    }
    (inverse.wrapping_neg() & ((1 << bits) - 1)) as i64
}

/// Limbs in [0, 2^`width`).
#[inline(always)]
pub const fn cut(words: &Words, width: usize) -> Limbs {
    let mut limbs = [0; 8];
    let mut i = 0;
    while i < limbs.len() {
        limbs[i] = bits(words, i * width, width) as i64;
        i += 1;
    }
    limbs
}

/// The number modulo 2³⁸⁴ that has these limbs, which may be negative or too long.
#[inline(always)]
pub fn join(limbs: &Limbs, width: usize) -> Words {
    let mut words = ZERO;
    let mut pending = 0i128;
    let mut next = 0;
    for (i, word) in words.iter_mut().enumerate() {
        while next * width < 64 * (i + 1) {
            pending += i128::from(limbs[next]) << (next * width - 64 * i);
            next += 1;
        }
        *word = pending as u64;
        pending >>= 64;
    }
    words
}
