//! Eight points (X/Z², Y/Z³), for chains of additions that can't share inversions. Z = 0 is the neutral element.
//! Every function is right for all points of the curve, whatever their order.

use super::{Affine, Curve};
use crate::collect;
use crate::field::many::invert_all;
use crate::field::{Arithmetic, Fp};
use crate::lanes::{LANES, Mask};

#[derive(Clone, Copy)]
pub struct Jacobian<A: Arithmetic, C> {
    pub x: Fp<A, C>,
    pub y: Fp<A, C>,
    pub z: Fp<A, C>,
}

impl<A: Arithmetic, C: Curve> Jacobian<A, C> {
    pub fn of(point: &Affine<A, C>) -> Self {
        let mut z = Fp::one();
        z.replace(point.neutral, &Fp::zero());
        Self { x: point.x, y: point.y, z }
    }

    /// The tangent's slope is 3m/(2·Y·Z), with m = X² + (a/3)·Z⁴.
    pub fn double(&mut self) {
        let m = match C::A {
            0 => self.x.squared(),
            _ => {
                let zz = self.z.squared();
                self.x.minus(&zz).times(&self.x.plus(&zz))
            }
        };
        let yy = self.y.squared();
        let s = self.x.times(&yy);
        self.z = Fp::sum([(2, &self.y.times(&self.z))]);
        self.x = Fp::sum([(9, &m.squared()), (-8, &s)]);
        self.y = Fp::sum([(3, &m.times(&Fp::sum([(4, &s), (-1, &self.x)]))), (-8, &yy.squared())]);
    }

    /// The chord's slope is r/(h·Z1·Z2). For opposite points h = 0 gives Z = 0, which is right.
    #[inline(never)]
    pub fn add(&mut self, other: &Self) {
        let (zz1, zz2) = (self.z.squared(), other.z.squared());
        let u = self.x.times(&zz2);
        let s = self.y.times(&zz2).times(&other.z);
        let h = other.x.times(&zz1).minus(&u);
        let r = other.y.times(&zz1).times(&self.z).minus(&s);
        let hh = h.squared();
        let (hhh, v) = (hh.times(&h), u.times(&hh));
        let x = Fp::sum([(1, &r.squared()), (-1, &hhh), (-2, &v)]);
        let y = r.times(&v.minus(&x)).minus(&s.times(&hhh));
        let mut sum = Self { x, y, z: self.z.times(&other.z).times(&h) };

        let (first_neutral, second_neutral) = (self.z.zeros(), other.z.zeros());
        sum.replace(first_neutral, other);
        sum.replace(second_neutral, self);
        let equal = h.zeros() & r.zeros() & !first_neutral & !second_neutral;
        if equal != 0 {
            self.double();
        }
        self.replace(!equal, &sum);
    }

    /// Takes a factor that is not 0.
    pub fn multiply(&mut self, factor: u64) {
        let base = *self;
        for bit in (0..factor.ilog2()).rev() {
            self.double();
            if factor >> bit & 1 == 1 {
                self.add(&base);
            }
        }
    }

    /// One lane's point in all lanes.
    pub fn lane(&self, lane: usize) -> Self {
        Self { x: self.x.permuted(|_| lane), y: self.y.permuted(|_| lane), z: self.z.permuted(|_| lane) }
    }

    fn replace(&mut self, lanes: Mask, other: &Self) {
        if lanes != 0 {
            self.x.replace(lanes, &other.x);
            self.y.replace(lanes, &other.y);
            self.z.replace(lanes, &other.z);
        }
    }

    /// Writes as many points as there is room for.
    #[inline(never)]
    pub fn write_all(points: &[Self], output: &mut [u8]) {
        let mut inverses = collect(points.iter().map(|point| point.z));
        for z in &mut inverses {
            z.replace(z.zeros(), &Fp::one());
        }
        invert_all(&mut inverses);
        for ((point, inverse), output) in points.iter().zip(&inverses).zip(output.chunks_mut(LANES * C::POINT_BYTES)) {
            let square = inverse.squared();
            let (x, y) = (point.x.times(&square), point.y.times(&square).times(inverse));
            Affine { x, y, neutral: point.z.zeros() }.write(output);
        }
    }
}
