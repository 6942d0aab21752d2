//! Sums of points with coefficients, by buckets.
//!
//! In each pass, every point has a small signed number, and goes into the bucket for that number's absolute value.
//! So it costs one addition, however many digits the number has. The buckets then give Σ digit·point for each place.

use super::adder::{Adder, Point};
use super::jacobian::Jacobian;
use super::{Affine, Curve};
use crate::field::Arithmetic;
use crate::lanes::LANES;
use crate::{Refusal, collect, scalar, with_room};
use std::array::from_fn;

/// Passes share inversions until they have this many buckets together. It bounds the memory, at 128 bytes each.
const MOST_BUCKETS: usize = 768;

const MOST_TERNARY_PLACES: usize = 5;
const MOST_TERNARY_PASSES: usize = 256;

#[derive(Clone, Copy)]
struct Digits {
    /// 2 with digits 0 and 1, or 3 with digits −1, 0 and 1.
    base: usize,
    places: usize,
    /// The largest absolute value of a number.
    largest: usize,
}

struct PlaceSums<A: Arithmetic, C> {
    adder: Adder<A, C>,
    /// Pass by pass, from the least significant place.
    sums: Vec<Option<Point>>,
}

impl<A: Arithmetic, C: Curve> PlaceSums<A, C> {
    /// `number(pass, i)` is the number of point i.
    #[inline(never)]
    fn new(input: &[u8], digits: Digits, passes: usize, number: impl Fn(usize, usize) -> i32) -> Result<Self, Refusal> {
        let count = input.len() / C::POINT_BYTES;
        let together = (MOST_BUCKETS / digits.largest).clamp(1, passes);
        // The adder's sums are the buckets, and then the places.
        let buckets = together * digits.largest;
        let mut adder = Adder::new(count, buckets + passes * digits.places);
        let mut points = with_room(count + LANES);
        for eight in Affine::read_all(input) {
            points.extend(adder.store(&eight?));
        }

        for first in (0..passes).step_by(together) {
            let group = first..passes.min(first + together);
            let add = |adder: &mut Adder<A, C>, pass: usize, number: i32, point: Point| {
                if number != 0 {
                    let bucket = (pass - first) * digits.largest + number.unsigned_abs() as usize - 1;
                    adder.add(bucket, point.negated_if(number < 0));
                }
            };
            for pass in group.clone() {
                for (i, point) in points.iter().enumerate() {
                    if let Some(point) = *point {
                        add(&mut adder, pass, number(pass, i), point);
                    }
                }
            }
            // The buckets whose top digit is 1 add up to that place's sum. Moving each to a lower one drops the digit.
            let mut highest = digits.largest;
            for place in (0..digits.places).rev() {
                adder.complete(buckets);
                let unit = digits.base.pow(place as u32);
                let lowest = if digits.base == 2 { unit } else { unit - unit / 2 };
                for pass in group.clone() {
                    for number in lowest..=highest {
                        if let Some(point) = adder.take((pass - first) * digits.largest + number - 1) {
                            adder.add(buckets + pass * digits.places + place, point);
                            add(&mut adder, pass, number as i32 - unit as i32, point);
                            adder.release(point);
                        }
                    }
                }
                highest = lowest - 1;
            }
        }
        adder.complete(usize::MAX);
        let sums = collect((0..passes * digits.places).map(|place| adder.take(buckets + place)));
        Ok(Self { adder, sums })
    }

    /// Lane i gets the sum at `index(i)`, which is neutral beyond the end.
    fn load(&self, index: impl Fn(usize) -> usize) -> Affine<A, C> {
        self.adder.load(from_fn(|lane| self.sums.get(index(lane)).copied().flatten()))
    }

    /// Σ 2^i·sums[i] in every lane, by Horner's rule: first for a span of the sums in each lane, then across lanes.
    #[inline(never)]
    fn horner(&self) -> Jacobian<A, C> {
        let span = self.sums.len().div_ceil(LANES);
        let mut spans = Jacobian::of(&self.load(|lane| lane * span + span - 1));
        for i in (0..span - 1).rev() {
            spans.double();
            spans.add(&Jacobian::of(&self.load(|lane| lane * span + i)));
        }
        let mut total = spans.lane(LANES - 1);
        for lane in (0..LANES - 1).rev() {
            (0..span).for_each(|_| total.double());
            total.add(&spans.lane(lane));
        }
        total
    }
}

/// Pippenger's method. A pass takes a window of each scalar.
#[inline(never)]
pub fn with_scalars<A: Arithmetic, C: Curve>(input: &[u8], scalars: &[u8], output: &mut [u8]) -> Result<(), Refusal> {
    let scalars = scalars.as_chunks().0;
    let longest = scalars.iter().map(scalar::length).max().unwrap_or(0);
    let all_bits: usize = scalars.iter().map(scalar::length).sum();
    // A bucket takes two additions to empty, but its first point costs none.
    let additions = |width: &usize| all_bits / width + (scalar::windows(longest, *width) << (width - 1));
    let width = (2..=12).min_by_key(additions).unwrap_or(2);

    let digits = Digits { base: 2, places: width, largest: 1 << (width - 1) };
    let windows = scalar::windows(longest, width);
    let bits = PlaceSums::<A, C>::new(input, digits, windows, |window, i| scalar::digit(&scalars[i], window, width))?;
    Jacobian::write_all(&[bits.horner()], output);
    Ok(())
}

#[inline(never)]
pub fn ternary<A: Arithmetic, C: Curve>(input: &[u8], numbers: &[u8], output: &mut [u8]) -> Result<(), Refusal> {
    let count = input.len() / C::POINT_BYTES;
    let exactly = |total: usize, part: usize, most: usize| {
        total.checked_div(part).filter(|&n| n * part == total && (1..=most).contains(&n)).ok_or(Refusal::Length)
    };
    let passes = exactly(numbers.len(), count, MOST_TERNARY_PASSES)?;
    let places = exactly(output.len(), passes * C::POINT_BYTES, MOST_TERNARY_PLACES)?;
    let digits = Digits { base: 3, places, largest: 3usize.pow(places as u32) / 2 };
    if numbers.iter().any(|number| usize::from(number.cast_signed().unsigned_abs()) > digits.largest) {
        return Err(Refusal::Value);
    }
    let sums = PlaceSums::<A, C>::new(input, digits, passes, |pass, i| numbers[pass * count + i].cast_signed().into())?;
    for (i, output) in output.chunks_mut(LANES * C::POINT_BYTES).enumerate() {
        sums.load(|lane| i * LANES + lane).write(output);
    }
    Ok(())
}
