use super::g1::of_order;
use super::plain::{Point, big_endian, little_endian, prime, random_bits, random_element};
use super::{LENGTHS, run};
use crate::curve::Curve;
use crate::g1::Bls;
use crate::p256::P256;
use crate::{Operation, Refusal};
use fastrand::Rng;
use num_bigint::{BigInt, BigUint, Sign};

/// Points that are small multiples of a few bases. So equal, opposite and neutral points meet all the time, and the
/// right sum takes one multiplication a base.
struct Multiples<C> {
    bases: Vec<Point<C>>,
    /// Each point's base, factor and bytes.
    table: Vec<(usize, i32, Vec<u8>)>,
}

impl<C: Curve> Multiples<C> {
    fn new(bases: Vec<Point<C>>, most: i32) -> Self {
        let mut table = vec![(0, 0, Point::<C>::NEUTRAL.bytes())];
        for (index, base) in bases.iter().enumerate() {
            let mut point = Point::NEUTRAL;
            for factor in 1..=most {
                point = point.plus(base);
                table.extend([(index, factor, point.bytes()), (index, -factor, point.negated().bytes())]);
            }
        }
        Self { bases, table }
    }

    fn draw(&self, rng: &mut Rng, count: usize) -> Vec<usize> {
        (0..count).map(|_| rng.usize(..self.table.len())).collect()
    }

    fn bytes(&self, points: &[usize]) -> Vec<u8> {
        points.iter().flat_map(|&point| self.table[point].2.clone()).collect()
    }

    fn sum(&self, points: &[usize], coefficient: impl Fn(usize) -> BigInt) -> Vec<u8> {
        let mut totals = vec![BigInt::ZERO; self.bases.len()];
        for (i, &point) in points.iter().enumerate() {
            totals[self.table[point].0] += coefficient(i) * self.table[point].1;
        }
        let terms = self.bases.iter().zip(totals).map(|(base, total)| {
            if total.sign() == Sign::Minus { base.negated() } else { base.clone() }.times(total.magnitude())
        });
        terms.fold(Point::NEUTRAL, |sum, term| sum.plus(&term)).bytes()
    }
}

fn bls_families(rng: &mut Rng) -> [Multiples<Bls>; 4] {
    [
        Multiples::new(vec![Point::random(rng)], 200),
        Multiples::new(vec![Point::random(rng)], 1),
        Multiples::new(vec![of_order(3, rng)], 1),
        Multiples::new(vec![of_order(3, rng), of_order(11, rng), Point::random(rng)], 3),
    ]
}

fn check_sums<C: Curve>(operation: Operation, family: &Multiples<C>, rng: &mut Rng) {
    for count in LENGTHS.into_iter().chain([700]) {
        let points = family.draw(rng, count);
        let longest = [0, 1, 32, 129, 255, 256, 256][rng.usize(..7)];
        let same = random_bits(rng, longest);
        let mut scalar = || match rng.u8(..8) {
            0 => (BigUint::from(1u8) << longest) - 1u8,
            1 => (BigUint::from(1u8) << longest) >> 1,
            2 => random_bits(rng, longest / 2),
            3..5 => same.clone(),
            _ => random_bits(rng, longest),
        };
        let scalars: Vec<_> = (0..count).map(|_| scalar()).collect();
        let factors: Vec<_> = scalars.iter().flat_map(|scalar| little_endian(scalar, 32)).collect();
        let expected = family.sum(&points, |i| scalars[i].clone().into());
        assert_eq!(run(operation, &family.bytes(&points), &factors, C::POINT_BYTES), Ok(expected), "{count} points");
    }
}

#[test]
fn sums_equal_opposite_neutral_and_small_order_points_of_bls() {
    let rng = &mut Rng::with_seed(5);
    for family in bls_families(rng) {
        check_sums(Operation::G1Sum, &family, rng);
    }
}

#[test]
fn sums_equal_opposite_and_neutral_points_of_p256() {
    let rng = &mut Rng::with_seed(6);
    let with_x_zero = Point::with_x(&BigUint::ZERO).unwrap();
    for (bases, most) in [(vec![Point::random(rng), Point::random(rng)], 100), (vec![with_x_zero], 1)] {
        check_sums::<P256>(Operation::P256Sum, &Multiples::new(bases, most), rng);
    }
}

#[test]
fn sums_so_many_points_that_the_windows_are_widest() {
    let rng = &mut Rng::with_seed(18);
    let family = Multiples::<P256>::new(vec![Point::random(rng)], 200);
    for count in [4000, 30_000] {
        let points = family.draw(rng, count);
        let scalars: Vec<_> = (0..count).map(|_| random_bits(rng, 23)).collect();
        let factors: Vec<_> = scalars.iter().flat_map(|scalar| little_endian(scalar, 32)).collect();
        let expected = family.sum(&points, |i| scalars[i].clone().into());
        assert_eq!(run(Operation::P256Sum, &family.bytes(&points), &factors, 64), Ok(expected));
    }
}

/// Horner's rule meets equal and opposite points only if the scalars are made for it.
#[test]
fn sums_terms_that_double_or_cancel_at_every_bit() {
    fn check<C: Curve>(operation: Operation) {
        let point = Point::<C>::random(&mut Rng::with_seed(7));
        let mut shifted = point.clone();
        for bit in 1..40 {
            shifted = shifted.plus(&shifted);
            let factors = [BigUint::from(1u64 << bit), BigUint::from(1u8)].map(|s| little_endian(&s, 32)).concat();
            for other in [shifted.clone(), shifted.negated()] {
                let sum = run(operation, &[point.bytes(), other.bytes()].concat(), &factors, C::POINT_BYTES);
                assert_eq!(sum, Ok(shifted.plus(&other).bytes()));
            }
        }
    }
    check::<Bls>(Operation::G1Sum);
    check::<P256>(Operation::P256Sum);
}

#[test]
fn sums_by_balanced_ternary_digits() {
    let rng = &mut Rng::with_seed(8);
    for family in bls_families(rng) {
        for (i, count) in LENGTHS.into_iter().skip(1).chain([300, 600]).enumerate() {
            let (places, passes) = (1 + i as u32 % 5, if count == 600 { 19 } else { rng.usize(1..4) });
            let largest = 3i32.pow(places) / 2;
            let points = family.draw(rng, count);
            let numbers: Vec<_> = (0..passes * count).map(|_| rng.i32(-largest..=largest)).collect();
            let expected: Vec<_> = (0..passes)
                .flat_map(|pass| (0..places).map(move |place| (pass, 3i32.pow(place))))
                .flat_map(|(pass, unit)| {
                    family.sum(&points, |i| ((numbers[pass * count + i] + largest) / unit % 3 - 1).into())
                })
                .collect();
            let factors: Vec<_> = numbers.iter().map(|&number| number as u8).collect();
            assert_eq!(run(Operation::G1TernarySums, &family.bytes(&points), &factors, expected.len()), Ok(expected));
        }
    }
}

#[test]
fn refuses_a_number_with_more_ternary_digits_than_there_are_places() {
    let point = Point::<Bls>::random(&mut Rng::with_seed(9)).bytes();
    for (number, places) in [(2, 1), (-2, 1), (14, 3), (122, 5), (-128i8, 5)] {
        assert_eq!(run(Operation::G1TernarySums, &point, &[number as u8], 96 * places), Err(Refusal::Value));
    }
    assert_eq!(run(Operation::G1TernarySums, &point, &[0], 96 * 6), Err(Refusal::Length));
    assert_eq!(run(Operation::G1TernarySums, &[], &[], 96), Err(Refusal::Length));
}

#[test]
fn refuses_a_point_off_the_curve_or_out_of_range_in_any_lane() {
    fn check<C: Curve>(operation: Operation) {
        let rng = &mut Rng::with_seed(10);
        let good = Point::<C>::random(rng).bytes();
        let mut off_curve = good.clone();
        off_curve[0] ^= 1;
        let only_x = [&good[..C::BYTES], &vec![0; C::BYTES]].concat();
        let neutral_as_p = little_endian(&prime::<C>(), C::BYTES).repeat(2);
        let (factors, output) = operation.other_bytes(9).unwrap_or((9, C::POINT_BYTES));
        for bad in [off_curve, only_x, neutral_as_p] {
            for position in 0..9 {
                let input = [good.repeat(position), bad.clone(), good.repeat(8 - position)].concat();
                assert_eq!(run(operation, &input, &vec![0; factors], output), Err(Refusal::Value));
            }
        }
    }
    [Operation::G1Sum, Operation::G1Test, Operation::G1TernarySums].into_iter().for_each(check::<Bls>);
    check::<P256>(Operation::P256Sum);
}

#[test]
fn decompresses_p256_as_sec_1_says() {
    let rng = &mut Rng::with_seed(11);
    let p = prime::<P256>();
    for count in LENGTHS {
        let (mut input, mut expected) = (vec![], vec![]);
        for _ in 0..count {
            let x = match rng.u8(..8) {
                0 => rng.u8(..8).into(),
                1 => &p + rng.u8(..16) - 8u8,
                _ => random_element::<P256>(rng),
            };
            let prefix = [2, 2, 2, 3, 3, 3, 4, rng.u8(..)][rng.usize(..8)];
            let point = Point::<P256>::with_x(&x)
                .filter(|_| x < p && prefix / 2 == 1)
                .map(|point| if point.0.as_ref().unwrap().1.bit(0) == (prefix == 3) { point } else { point.negated() });
            input.extend([vec![prefix], big_endian(&x, 32)].concat());
            expected.extend(point.unwrap_or(Point::NEUTRAL).bytes());
        }
        assert_eq!(run(Operation::P256Decompress, &input, &[], expected.len()), Ok(expected));
    }
}
