//! The plainest arithmetic, on big integers, to compare with.

use crate::curve::Curve;
use crate::field::Prime;
use crate::words::{self, Words};
use fastrand::Rng;
use num_bigint::BigUint;
use std::marker::PhantomData;

pub fn big(words: &Words) -> BigUint {
    BigUint::from_bytes_le(&words.map(u64::to_le_bytes).concat())
}

pub fn hex(digits: &str) -> BigUint {
    BigUint::parse_bytes(digits.as_bytes(), 16).unwrap()
}

pub fn little_endian(number: &BigUint, length: usize) -> Vec<u8> {
    let mut bytes = number.to_bytes_le();
    assert!(bytes.len() <= length);
    bytes.resize(length, 0);
    bytes
}

pub fn big_endian(number: &BigUint, length: usize) -> Vec<u8> {
    little_endian(number, length).into_iter().rev().collect()
}

pub fn words_of(number: &BigUint) -> Words {
    words::from_little_endian(&little_endian(number, 48))
}

pub fn prime<P: Prime>() -> BigUint {
    big(&P::P)
}

pub fn random_bytes(rng: &mut Rng, length: usize) -> Vec<u8> {
    (0..length).map(|_| rng.u8(..)).collect()
}

pub fn random_bits(rng: &mut Rng, bits: usize) -> BigUint {
    BigUint::from_bytes_le(&random_bytes(rng, 64)) >> (512 - bits)
}

pub fn random_element<P: Prime>(rng: &mut Rng) -> BigUint {
    random_bits(rng, 512) % prime::<P>()
}

pub fn root<P: Prime>(square: &BigUint) -> Option<BigUint> {
    let p = prime::<P>();
    Some(square.modpow(&((&p + 1u8) >> 2), &p)).filter(|root| root * root % &p == square % &p)
}

#[derive(Clone)]
pub struct Point<C>(pub Option<(BigUint, BigUint)>, PhantomData<C>);

impl<C: Curve> Point<C> {
    pub const NEUTRAL: Self = Self(None, PhantomData);

    fn a() -> BigUint {
        (prime::<C>() - C::A.unsigned_abs()) % prime::<C>()
    }

    pub fn with_x(x: &BigUint) -> Option<Self> {
        root::<C>(&(x.pow(3) + Self::a() * x + big(&C::B))).map(|y| Self(Some((x.clone(), y)), PhantomData))
    }

    /// Any point of the curve. One of BLS12-381's is hardly ever in G1.
    pub fn random(rng: &mut Rng) -> Self {
        loop {
            if let Some(point) = Self::with_x(&random_element::<C>(rng)) {
                return if rng.bool() { point } else { point.negated() };
            }
        }
    }

    pub fn negated(&self) -> Self {
        Self(self.0.clone().map(|(x, y)| (x, prime::<C>() - y)), PhantomData)
    }

    pub fn plus(&self, other: &Self) -> Self {
        let p = &prime::<C>();
        let (Some((x1, y1)), Some((x2, y2))) = (&self.0, &other.0) else {
            return if self.0.is_some() { self.clone() } else { other.clone() };
        };
        let (rise, run) = match (x1 == x2, y1 == y2) {
            (true, false) => return Self::NEUTRAL,
            (true, true) => (x1 * x1 * 3u8 + Self::a(), y1 * 2u8),
            _ => (y2 + p - y1, x2 + p - x1),
        };
        let slope = rise * run.modinv(p).unwrap() % p;
        let x = (&slope * &slope + p * 2u8 - x1 - x2) % p;
        let y = (slope * (x1 + p - &x) + p - y1) % p;
        Self(Some((x, y)), PhantomData)
    }

    pub fn times(&self, scalar: &BigUint) -> Self {
        (0..scalar.bits()).rev().fold(Self::NEUTRAL, |sum, bit| {
            let twice = sum.plus(&sum);
            if scalar.bit(bit) { twice.plus(self) } else { twice }
        })
    }

    pub fn read(bytes: &[u8]) -> Self {
        let inverse = (BigUint::from(1u8) << C::SHIFT).modinv(&prime::<C>()).unwrap();
        let coordinate = |bytes: &[u8]| BigUint::from_bytes_le(bytes) * &inverse % prime::<C>();
        let (x, y) = bytes.split_at(C::BYTES);
        Self(Some((coordinate(x), coordinate(y))).filter(|(_, y)| *y != BigUint::ZERO), PhantomData)
    }

    /// As the kernel reads and writes it.
    pub fn bytes(&self) -> Vec<u8> {
        let (x, y) = self.0.clone().unwrap_or_default();
        [x, y].map(|coordinate| little_endian(&((coordinate << C::SHIFT) % prime::<C>()), C::BYTES)).concat()
    }
}
