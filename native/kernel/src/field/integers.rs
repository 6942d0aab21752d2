//! Limbs of 52 bits, in integers.
//!
//! **Bounds.** The number is in [0, 2p), and every limb is in [0, 2⁵²).

use super::{Arithmetic, MAX_WEIGHT, Prime, Vectors, limb_count};
use crate::lanes::{IntegerVector, Mask, Row, unrolled};
use crate::words::{self, Limbs, Words};
use std::marker::PhantomData;

const WIDTH: usize = 52;

#[derive(Clone, Copy)]
pub struct Integers<V>(PhantomData<V>);

struct Modulus<P>(PhantomData<P>);

impl<P: Prime> Modulus<P> {
    const COUNT: usize = limb_count::<P>(WIDTH);
    const LIMBS: Limbs = words::cut(&P::P, WIDTH);
    const MINUS_INVERSE: i64 = words::minus_inverse(P::P[0], WIDTH);
    const TOP: i64 = Self::LIMBS[Self::COUNT - 1];
    /// Dropping this many bits leaves 17 of the top limb.
    const SPARE_BITS: usize = Self::TOP.ilog2() as usize - 16;
    /// 2⁵² over those 17 bits, rounded so that it gives no quotient that is too large.
    const RECIPROCAL: i64 = (1 << WIDTH) / ((Self::TOP >> Self::SPARE_BITS) + 1);
}

/// The columns of a product. Each gets at most 32 halves of products, and so stays below 2⁵⁸.
struct Columns<V>([V; 16]);

impl<V: IntegerVector> Columns<V> {
    #[inline(always)]
    fn add_product(&mut self, place: usize, a: V, b: V) {
        self.0[place] = self.0[place].add_low(a, b);
        self.0[place + 1] = self.0[place + 1].add_high(a, b);
    }

    /// Montgomery's reduction. The result is (a·b + m·p)/R with m < R, and p/R < 1/16, so it is below 1.25·p.
    #[inline(always)]
    fn reduce<P: Prime>(mut self) -> Vectors<V> {
        let (count, p) = (Modulus::<P>::COUNT, Modulus::<P>::LIMBS);
        let zero = V::splat(0);
        unrolled!(for i in 0..count, {
            let m = match Modulus::<P>::MINUS_INVERSE {
                1 => self.0[i], // of which a product reads only the low 52 bits
                factor => zero.add_low(self.0[i], V::splat(factor)),
            };
            unrolled!(for j in 0..count, {
                if p[j] != 0 {
                    self.add_product(i + j, m, V::splat(p[j]));
                }
            });
            self.0[i + 1] = self.0[i + 1].add(self.0[i].shift_right(WIDTH));
        });
        let mut result = [zero; 8];
        unrolled!(for i in 0..count, { result[i] = self.0[count + i] });
        carried(result, count)
    }
}

/// Takes signed limbs of a number that is not negative.
#[inline(always)]
fn carried<V: IntegerVector>(mut limbs: Vectors<V>, count: usize) -> Vectors<V> {
    unrolled!(for i in 0..count - 1, {
        limbs[i + 1] = limbs[i + 1].add(limbs[i].shift_right(WIDTH));
        limbs[i] = limbs[i].and(V::splat((1 << WIDTH) - 1));
    });
    limbs
}

impl<V: IntegerVector> Arithmetic for Integers<V> {
    type Vector = V;

    const WIDTH: usize = WIDTH;
    const RANGE: (i64, i64) = (0, 2);

    #[inline]
    fn pack(number: &Words) -> Row {
        Row(words::cut(number, WIDTH).map(i64::cast_unsigned))
    }

    #[inline]
    fn unpack(row: &Row) -> Limbs {
        row.0.map(u64::cast_signed)
    }

    fn limbs_are_in_bounds(limbs: &Limbs) -> bool {
        limbs.iter().all(|limb| (0..1 << WIDTH).contains(limb))
    }

    #[inline(always)]
    fn multiply<P: Prime>(a: &Vectors<V>, b: &Vectors<V>) -> Vectors<V> {
        let count = Modulus::<P>::COUNT;
        let mut columns = Columns([V::splat(0); 16]);
        unrolled!(for i in 0..count, {
            unrolled!(for j in 0..count, { columns.add_product(i + j, a[i], b[j]) });
        });
        columns.reduce::<P>()
    }

    #[inline(always)]
    fn square<P: Prime>(a: &Vectors<V>) -> Vectors<V> {
        let count = Modulus::<P>::COUNT;
        let mut columns = Columns([V::splat(0); 16]);
        unrolled!(for i in 0..count, {
            unrolled!(for j in 0..i, { columns.add_product(i + j, a[i], a[j]) });
        });
        unrolled!(for i in 0..count, {
            unrolled!(for j in 0..2, { columns.0[2 * i + j] = columns.0[2 * i + j].add(columns.0[2 * i + j]) });
            columns.add_product(2 * i, a[i], a[i]);
        });
        columns.reduce::<P>()
    }

    /// The sum is within 48·p of 0, so with 49·p more it is positive. The lower limbs could take at most 24 from its
    /// top limb. What is then left of that gives a quotient that is never too large, and short by less than 1.01.
    #[inline(always)]
    fn sum<P: Prime, const N: usize>(terms: [(i32, &Vectors<V>); N], negated: Mask) -> Vectors<V> {
        const OFFSET: i64 = 2 * MAX_WEIGHT as i64 + 1;
        let (count, p) = (Modulus::<P>::COUNT, Modulus::<P>::LIMBS);
        let zero = V::splat(0);
        let mut sum = [zero; 8];
        unrolled!(for t in 0..N, {
            match terms[t] {
                (1, term) => unrolled!(for i in 0..count, { sum[i] = sum[i].add(term[i]) }),
                (-1, term) => unrolled!(for i in 0..count, { sum[i] = sum[i].sub(term[i]) }),
                (k, term) => unrolled!(for i in 0..count, { sum[i] = sum[i].add(term[i].mul(V::splat(k.into()))) }),
            }
            if t == 0 && negated != 0 {
                unrolled!(for i in 0..count, { sum[i] = V::select(negated, zero.sub(sum[i]), sum[i]) });
            }
        });
        let top = sum[count - 1].add(V::splat(OFFSET * Modulus::<P>::TOP - i64::from(MAX_WEIGHT)));
        let quotient =
            V::splat(-OFFSET).add_high(top.shift_right(Modulus::<P>::SPARE_BITS), V::splat(Modulus::<P>::RECIPROCAL));
        unrolled!(for i in 0..count, {
            if p[i] != 0 {
                sum[i] = sum[i].sub(quotient.mul(V::splat(p[i])));
            }
        });
        carried(sum, count)
    }

    #[inline(always)]
    fn zeros<P: Prime>(a: &Vectors<V>) -> Mask {
        let (mut from_zero, mut from_p) = (V::splat(0), V::splat(0));
        unrolled!(for i in 0..Modulus::<P>::COUNT, {
            from_zero = from_zero.or(a[i]);
            from_p = from_p.or(a[i].sub(V::splat(Modulus::<P>::LIMBS[i])));
        });
        from_zero.zeros() | from_p.zeros()
    }
}
