#![allow(unsafe_code)]

use super::plain::{Point, big_endian, hex, prime, random_bits, random_bytes, random_element, root};
use super::{LENGTHS, run};
use crate::Operation;
use crate::g1::Bls;
use blst::*;
use fastrand::Rng;
use num_bigint::BigUint;

fn order() -> BigUint {
    hex("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001")
}

/// 1 − z, which takes every point of the curve into G1.
const EXPONENT: u64 = 0xd201_0000_0001_0001;

/// A point whose order is this prime factor of 1 − z.
pub fn of_order(prime: u64, rng: &mut Rng) -> Point<Bls> {
    loop {
        let point = Point::random(rng).times(&(order() * (EXPONENT / prime)));
        if point.0.is_some() {
            assert!(point.times(&prime.into()).0.is_none());
            return point;
        }
    }
}

fn bytes(point: &blst_p1_affine) -> Vec<u8> {
    [point.x.l, point.y.l].concat().into_iter().flat_map(u64::to_le_bytes).collect()
}

#[test]
fn decompresses_what_blst_does_but_the_neutral_element() {
    let rng = &mut Rng::with_seed(12);
    for count in LENGTHS {
        let (mut input, mut expected) = (vec![], vec![]);
        for _ in 0..count {
            let x = match rng.u8(..8) {
                0 => rng.u8(..5).into(),
                1 => prime::<Bls>() + rng.u8(..16) - 8u8,
                2 => random_bits(rng, 381),
                _ => random_element::<Bls>(rng),
            };
            let mut compressed = big_endian(&x, 48);
            compressed[0] |= [4, 4, 5, 5, rng.u8(..8)][rng.usize(..5)] << 5;
            let mut point = blst_p1_affine::default();
            // SAFETY: there are 48 bytes.
            let accepted = unsafe { blst_p1_uncompress(&mut point, compressed.as_ptr()) } == BLST_ERROR::BLST_SUCCESS;
            expected.extend(if accepted { bytes(&point) } else { vec![0; 96] });
            input.extend(compressed);
        }
        assert_eq!(run(Operation::G1Decompress, &input, &[], expected.len()), Ok(expected));
    }
}

#[test]
fn maps_as_blst_does_also_where_the_map_has_exceptions() {
    let rng = &mut Rng::with_seed(13);
    let p = prime::<Bls>();
    // Z·u² = −1 makes the map's denominator 0, as u = 0 does.
    let exceptional = root::<Bls>(&(&p - BigUint::from(11u8).modinv(&p).unwrap())).unwrap();
    // This u goes to a point that the isogeny takes to the neutral element.
    let in_kernel =
        hex("1377c0192d99508a317127abf17c64205c7aad448380027efb47ae73ea231dbd6ecd3f2841b63d309c35bb8fd13e48f0");
    for count in LENGTHS {
        let (mut input, mut expected) = (vec![], vec![]);
        for _ in 0..count {
            let mut draw = || match rng.u8(..12) {
                0 => &p * rng.u8(..3),
                1 => exceptional.clone(),
                2 => (BigUint::from(1u8) << 512) - 1u8,
                3 => in_kernel.clone(),
                _ => BigUint::from_bytes_be(&random_bytes(rng, 64)),
            };
            let (u, other) = (draw(), draw());
            let v = [u.clone(), &p - &u % &p, other][rng.usize(..8).min(2)].clone();
            let (mut fields, mut sum, mut point) = ([blst_fp::default(); 2], Default::default(), Default::default());
            // SAFETY: each number has 48 bytes, and the other arguments are references.
            unsafe {
                blst_fp_from_bendian(&mut fields[0], big_endian(&(&u % &p), 48).as_ptr());
                blst_fp_from_bendian(&mut fields[1], big_endian(&(&v % &p), 48).as_ptr());
                blst_map_to_g1(&mut sum, &fields[0], &fields[1]);
                blst_p1_to_affine(&mut point, &sum);
            }
            input.extend([big_endian(&u, 64), big_endian(&v, 64)].concat());
            expected.extend(bytes(&point));
        }
        let mapped = run(Operation::G1Map, &input, &[], expected.len()).unwrap();
        let cleared = mapped.chunks(96).flat_map(|point| Point::<Bls>::read(point).times(&EXPONENT.into()).bytes());
        assert_eq!(cleared.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn finds_in_g1_only_what_the_order_takes_to_the_neutral_element() {
    let rng = &mut Rng::with_seed(14);
    let member = Point::<Bls>::random(rng).times(&EXPONENT.into());
    let mut samples = vec![Point::NEUTRAL, Point::random(rng), Point::random(rng)];
    samples.extend((1..12u8).map(|k| member.times(&k.into())));
    for prime in [3, 3, 11, 11, 11, 10177, 859267, 52437899] {
        let small = of_order(prime, rng);
        samples.extend([member.plus(&small), small.negated(), small]);
    }
    let samples: Vec<_> = samples.iter().map(|point| (point.bytes(), point.times(&order()).0.is_none())).collect();
    assert_eq!(samples.iter().filter(|(_, in_g1)| *in_g1).count(), 12);
    for count in LENGTHS {
        let drawn: Vec<_> = (0..count).map(|_| &samples[rng.usize(..samples.len())]).collect();
        let input: Vec<_> = drawn.iter().flat_map(|(bytes, _)| bytes.clone()).collect();
        let expected = drawn.iter().map(|(_, in_g1)| u8::from(*in_g1)).collect();
        assert_eq!(run(Operation::G1Test, &input, &[], count), Ok(expected));
    }
}
