#![allow(unsafe_code)]

use super::plain::{big_endian, little_endian, prime, random_bits, random_element};
use super::{LENGTHS, run};
use crate::g1::Bls;
use crate::gt::{FP12_BYTES, TORUS_BYTES, WINDOWS};
use crate::{Operation, Refusal, scalar, words};
use blst::*;
use fastrand::Rng;
use num_bigint::{BigInt, BigUint};

fn coefficients(element: &mut blst_fp12) -> impl Iterator<Item = &mut blst_fp> {
    element.fp6.iter_mut().flat_map(|half| &mut half.fp2).flat_map(|pair| &mut pair.fp)
}

/// The first coefficients are these big-endian ones, and the rest are 0.
fn from_bytes(bytes: &[u8]) -> blst_fp12 {
    let mut element = blst_fp12 { fp6: Default::default() };
    for (coefficient, bytes) in coefficients(&mut element).zip(bytes.chunks_exact(48)) {
        // SAFETY: there are 48 bytes.
        unsafe { blst_fp_from_bendian(coefficient, bytes.as_ptr()) };
    }
    element
}

fn inverse(mut element: blst_fp12) -> blst_fp12 {
    // SAFETY: both are references.
    unsafe { blst_fp12_inverse(&mut element, &element.clone()) };
    element
}

fn frobenius_squared(mut element: blst_fp12) -> blst_fp12 {
    // SAFETY: both are references, and blst takes the powers 1 to 3.
    unsafe { blst_fp12_frobenius_map(&mut element, &element.clone(), 2) };
    element
}

fn over_conjugate(f: blst_fp12) -> blst_fp12 {
    let mut conjugate = f;
    // SAFETY: it is a reference.
    unsafe { blst_fp12_conjugate(&mut conjugate) };
    f * inverse(conjugate)
}

fn decode(t: &[u8]) -> blst_fp12 {
    over_conjugate(from_bytes(&[t, &big_endian(&1u8.into(), 48)].concat()))
}

fn random_coefficients(rng: &mut Rng, count: usize) -> Vec<u8> {
    (0..count).flat_map(|_| big_endian(&random_element::<Bls>(rng), 48)).collect()
}

/// f^(p² + 1) over its conjugate is cyclotomic, and its torus form is the quotient of its two halves.
fn random_cyclotomic(rng: &mut Rng) -> Vec<u8> {
    let f = from_bytes(&random_coefficients(rng, 12));
    let [c0, c1] = (f * frobenius_squared(f)).fp6.map(|half| blst_fp12 { fp6: [half, Default::default()] });
    let mut bytes = vec![0; TORUS_BYTES];
    for (coefficient, bytes) in coefficients(&mut (c0 * inverse(c1))).zip(bytes.chunks_exact_mut(48)) {
        // SAFETY: there is room for 48 bytes.
        unsafe { blst_bendian_from_fp(bytes.as_mut_ptr(), coefficient) };
    }
    bytes
}

#[test]
fn finds_cyclotomic_what_blsts_frobenius_maps_do() {
    let rng = &mut Rng::with_seed(15);
    for count in LENGTHS {
        let (mut input, mut expected) = (vec![], vec![]);
        for _ in 0..count {
            let mut t = random_cyclotomic(rng);
            let spoiled = 48 * rng.usize(..6);
            match rng.u8(..8) {
                0 => t.fill(0),
                1 => t[spoiled..spoiled + 48].fill(0),
                2 => t[spoiled + 47] ^= 1,
                // Then 3·(t0·t1 − ξ·t2²) is 1 + i or i, which are wrong in one coefficient.
                3 => {
                    let third = BigUint::from(3u8).modinv(&prime::<Bls>()).unwrap();
                    let values = [third.clone() * rng.u8(..2), third, 1u8.into(), 0u8.into(), 0u8.into(), 0u8.into()];
                    t = values.map(|value| big_endian(&value, 48)).concat();
                }
                _ => {}
            }
            let r = decode(&t);
            expected.push(u8::from(frobenius_squared(frobenius_squared(r)) * r == frobenius_squared(r)));
            input.extend(t);
        }
        assert!(count < 20 || expected.contains(&0) && expected.contains(&1));
        assert_eq!(run(Operation::GtTest, &input, &[], count), Ok(expected));
    }
}

#[test]
fn gives_each_windows_product_of_powers() {
    let rng = &mut Rng::with_seed(16);
    for count in [0, 1, 7, 8, 9, 17, 40] {
        let few = [random_cyclotomic(rng), random_coefficients(rng, 6), vec![0; TORUS_BYTES]];
        let ts: Vec<_> =
            (0..count).map(|_| few.get(rng.usize(..6)).cloned().unwrap_or(random_cyclotomic(rng))).collect();
        let largest = (BigUint::from(1u8) << 131) - 1u8;
        let scalars =
            (0..count).map(|_| [&largest, &BigUint::ZERO, &random_bits(rng, 131)][rng.usize(..6).min(2)].clone());
        let factors: Vec<_> = scalars.flat_map(|scalar| little_endian(&scalar, 32)).collect();
        let output = run(Operation::GtWindows, &ts.concat(), &factors, WINDOWS * FP12_BYTES).unwrap();
        for (window, bytes) in output.chunks(FP12_BYTES).enumerate() {
            let mut expected = blst_fp12::default();
            for (t, scalar) in ts.iter().zip(factors.as_chunks().0) {
                let digit = scalar::digit(scalar, window, 6);
                let factor = if digit < 0 { inverse(decode(t)) } else { decode(t) };
                (0..digit.abs()).for_each(|_| expected *= factor);
            }
            let mut f = blst_fp12::default();
            coefficients(&mut f).zip(bytes.chunks(48)).for_each(|(c, bytes)| c.l = words::from_little_endian(bytes));
            assert!(over_conjugate(f) == expected, "window {window} of {count} elements");
        }
    }
}

#[test]
fn refuses_a_coefficient_out_of_range_and_a_scalar_that_the_windows_cannot_hold() {
    for position in 0..6 {
        let mut t = vec![0; TORUS_BYTES];
        t[48 * position..][..48].copy_from_slice(&big_endian(&prime::<Bls>(), 48));
        assert_eq!(run(Operation::GtTest, &t, &[], 1), Err(Refusal::Value));
        assert_eq!(run(Operation::GtWindows, &t, &[0; 32], WINDOWS * FP12_BYTES), Err(Refusal::Value));
    }
    let too_long = little_endian(&(BigUint::from(1u8) << 131), 32);
    assert_eq!(run(Operation::GtWindows, &[0; TORUS_BYTES], &too_long, WINDOWS * FP12_BYTES), Err(Refusal::Value));
}

#[test]
fn cuts_a_scalar_into_small_digits_that_add_up_to_it() {
    let rng = &mut Rng::with_seed(17);
    for (width, length) in (2..=12).flat_map(|width| (0..=256).map(move |length| (width, length))) {
        for number in [random_bits(rng, length), (BigUint::from(1u8) << length) - 1u8] {
            let scalar = little_endian(&number, 32).try_into().unwrap();
            let digits = (0..scalar::windows(length, width)).map(|window| scalar::digit(&scalar, window, width));
            assert!(digits.clone().all(|digit| digit.abs() <= 1 << (width - 1)));
            assert_eq!(digits.rfold(BigInt::ZERO, |sum, digit| (sum << width) + digit), number.into());
        }
    }
}
