use super::Kind;
use super::plain::{big, prime, random_bits, random_element, root, words_of};
use crate::field::inverse::inverse;
use crate::field::many::{Roots, invert_all};
use crate::field::{Arithmetic, Fp, Job, MAX_WEIGHT, Prime};
use crate::g1::Bls;
use crate::lanes::{LANES, Mask, Row, has};
use crate::p256::P256;
use crate::words::{self, Limbs};
use fastrand::Rng;
use num_bigint::{BigInt, BigUint};
use std::array::from_fn;

/// Runs a function on both fields in every kind of lanes.
macro_rules! everywhere {
    ($check:ident) => {{
        struct Check;
        impl Job for Check {
            type Output = ();
            fn run<A: Arithmetic>(self) {
                $check::<A, Bls>(&mut Rng::with_seed(1));
                $check::<A, P256>(&mut Rng::with_seed(2));
            }
        }
        assert!(Kind::ALL.into_iter().filter_map(|kind| kind.run(Check)).count() >= 2);
    }};
}

fn number<A: Arithmetic>(limbs: &Limbs) -> BigInt {
    limbs.iter().rfold(BigInt::ZERO, |sum, &limb| (sum << A::WIDTH) + limb)
}

fn is_allowed<A: Arithmetic, P: Prime>(limbs: &Limbs) -> bool {
    let (number, p) = (number::<A>(limbs), BigInt::from(prime::<P>()));
    A::limbs_are_in_bounds(limbs) && (number > &p * A::RANGE.0 || number == BigInt::ZERO) && number < p * A::RANGE.1
}

fn modulo<P: Prime>(number: BigInt) -> BigUint {
    let p = BigInt::from(prime::<P>());
    ((number % &p + &p) % p).try_into().unwrap()
}

/// Limbs at their bounds, or those of a number next to 0, p or the ends of the range.
fn extreme_limbs<A: Arithmetic, P: Prime>(rng: &mut Rng) -> Limbs {
    let top = words::length(&P::P).div_ceil(A::WIDTH) - 1;
    let p = A::unpack(&A::pack(&P::P));
    let (least, most) = if A::RANGE.0 < 0 { (-(1 << 47) - 32, (1 << 47) + 32) } else { (0, (1 << 52) - 1) };
    loop {
        let mut limbs = [0; 8];
        let (style, multiple) = (rng.u8(..6), rng.i64(A::RANGE.0..=A::RANGE.1));
        for limb in &mut limbs[..top] {
            *limb = [least, most, 0, 1, rng.i64(least..=most)][if style < 2 { style.into() } else { rng.usize(..5) }];
        }
        limbs[top] = if rng.bool() { multiple * p[top] + rng.i64(-1..=1) } else { rng.i64(-p[top]..2 * p[top]) };
        if style == 5 && multiple == 2 {
            limbs = words::cut(&words_of(&(prime::<P>() * 2u8 - 1u8)), A::WIDTH);
        } else if style == 5 {
            limbs = p.map(|limb| multiple * limb);
            limbs[0] += rng.i64(-1..=1);
        }
        if is_allowed::<A, P>(&limbs) {
            return limbs;
        }
    }
}

fn extreme<A: Arithmetic, P: Prime>(rng: &mut Rng) -> Fp<A, P> {
    let bits = |limb: i64| if A::RANGE.0 < 0 { (limb as f64).to_bits() } else { limb as u64 };
    let rows: [Row; LANES] = from_fn(|_| Row(extreme_limbs::<A, P>(rng).map(bits)));
    Fp::gather(rows.each_ref())
}

/// The values, read from the limbs with no help from the kernel's arithmetic. It also checks their exact bounds.
fn values<A: Arithmetic, P: Prime>(element: &Fp<A, P>) -> [BigUint; LANES] {
    let r = BigUint::from(1u8) << (words::length(&P::P).div_ceil(A::WIDTH) * A::WIDTH);
    let inverse_of_r = r.modinv(&prime::<P>()).unwrap();
    element.rows().map(|row| {
        assert!(is_allowed::<A, P>(&A::unpack(&row)));
        modulo::<P>(number::<A>(&A::unpack(&row))) * &inverse_of_r % prime::<P>()
    })
}

#[test]
fn multiplies_extreme_limbs() {
    fn check<A: Arithmetic, P: Prime>(rng: &mut Rng) {
        for _ in 0..500 {
            let (a, b) = (extreme::<A, P>(rng), extreme::<A, P>(rng));
            let (x, y) = (values(&a), values(&b));
            assert_eq!(values(&a.times(&b)), from_fn(|i| &x[i] * &y[i] % prime::<P>()));
            let mut in_place = a;
            in_place.square();
            assert_eq!(values(&in_place), values(&a.squared()));
            assert_eq!(values(&a.squared()), from_fn(|i| &x[i] * &x[i] % prime::<P>()));
        }
    }
    everywhere!(check);
}

#[test]
fn sums_extreme_limbs_up_to_the_greatest_weight() {
    fn check<A: Arithmetic, P: Prime>(rng: &mut Rng) {
        for _ in 0..500 {
            let terms: [Fp<A, P>; 3] = from_fn(|_| extreme(rng));
            let first = [1, MAX_WEIGHT, rng.i32(0..=MAX_WEIGHT)][rng.usize(..3)];
            let second = rng.i32(0..=MAX_WEIGHT - first);
            let k = [first, second, MAX_WEIGHT - first - second].map(|k| if rng.bool() { k } else { -k });
            let negated = if rng.bool() { 0 } else { rng.u8(..) };
            let x = terms.each_ref().map(values);
            let expected = from_fn(|lane| {
                let k = [if has(negated, lane) { -k[0] } else { k[0] }, k[1], k[2]];
                modulo::<P>((0..3).map(|t| BigInt::from(x[t][lane].clone()) * k[t]).sum())
            });
            assert_eq!(values(&Fp::signed_sum::<3>(negated, from_fn(|t| (k[t], &terms[t])))), expected);
        }
    }
    everywhere!(check);
}

#[test]
fn knows_every_form_of_zero_and_converts_every_form() {
    fn check<A: Arithmetic, P: Prime>(rng: &mut Rng) {
        let mut zeros = 0;
        for _ in 0..300 {
            let a = extreme::<A, P>(rng);
            let x = values(&a);
            assert_eq!(from_fn(|lane| has(a.zeros(), lane)), x.each_ref().map(|x| *x == BigUint::ZERO));
            zeros += a.zeros().count_ones();
            assert_eq!(a.values(), x.each_ref().map(words_of));
            assert_eq!(a.export(), x.each_ref().map(|x| words_of(&((x << P::SHIFT) % prime::<P>()))));
            assert_eq!(values(&Fp::<A, P>::import(&a.export())), x);
            assert_eq!(Fp::from_values(&a.values()).equals(&a), Mask::MAX);
        }
        assert!(zeros > 10);
    }
    everywhere!(check);
}

#[test]
fn moves_elements_between_lanes() {
    fn check<A: Arithmetic, P: Prime>(rng: &mut Rng) {
        for mask in 0..=Mask::MAX {
            let (mut a, b) = (extreme::<A, P>(rng), extreme::<A, P>(rng));
            let (x, y) = (values(&a), values(&b));
            let sources: [usize; LANES] = from_fn(|_| rng.usize(..LANES));
            assert_eq!(values(&a.permuted(|lane| sources[lane])), sources.map(|lane| x[lane].clone()));
            a.replace(mask, &b);
            assert_eq!(values(&a), from_fn(|lane| if has(mask, lane) { &y[lane] } else { &x[lane] }.clone()));
        }
    }
    everywhere!(check);
}

#[test]
fn inverts_and_takes_roots_of_any_count() {
    fn check<A: Arithmetic, P: Prime>(rng: &mut Rng) {
        let p = prime::<P>();
        for count in 0..6 {
            let mut elements: Vec<Fp<A, P>> = (0..count).map(|_| extreme(rng)).collect();
            elements.iter_mut().for_each(|element| element.replace(element.zeros(), &Fp::one()));
            let before: Vec<_> = elements.iter().flat_map(values).collect();
            let roots = Roots::new::<P>().of_all(&elements);
            invert_all(&mut elements);
            for ((x, inverse), y) in
                before.iter().zip(elements.iter().flat_map(values)).zip(roots.iter().flat_map(values))
            {
                assert_eq!(x.modinv(&p), Some(inverse));
                assert_eq!(&y * &y % &p, if root::<P>(x).is_some() { x.clone() } else { &p - x });
            }
        }
    }
    everywhere!(check);
}

#[test]
#[should_panic(expected = "no inverse")]
fn panics_rather_than_invert_zero() {
    let mut element = Fp::<crate::field::Integers<crate::lanes::model::Model>, Bls>::one();
    element.replace(4, &Fp::zero());
    element.inverse();
}

#[test]
fn inverts_one_number_of_any_length() {
    fn check<P: Prime>(rng: &mut Rng) {
        let p = prime::<P>();
        for bits in 0..words::length(&P::P) - 1 {
            let power = BigUint::from(1u8) << bits;
            let short = random_bits(rng, bits) + 1u8;
            for x in [&p - &power, &p - &short, power, short, random_element::<P>(rng)] {
                assert_eq!(Some(big(&inverse::<P>(&words_of(&x)))), x.modinv(&p));
            }
        }
    }
    check::<Bls>(&mut Rng::with_seed(3));
    check::<P256>(&mut Rng::with_seed(4));
}
