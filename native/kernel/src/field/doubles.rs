//! Signed limbs of 48 bits, in doubles.
//!
//! **Bounds.** The number's absolute value is below p, and no limb's is above 2⁴⁷ + 32. So the number is 0 modulo p
//! only if every limb is 0.
//!
//! **Exactness.** A double holds every integer up to 2⁵³. Between 2¹⁰⁰ and 2¹⁰¹ it holds the multiples of 2⁴⁸, so
//! adding a number to 1.5·2¹⁰⁰ rounds it to such a multiple, as long as it is below 2⁹⁹. Nothing else is ever rounded,
//! but for the estimate of a quotient.

use super::{Arithmetic, Prime, Vectors, limb_count};
use crate::lanes::{DoubleVector, Mask, Row, unrolled};
use crate::words::{self, Limbs, Words};
use std::marker::PhantomData;

const WIDTH: usize = 48;
const UNIT: f64 = (1u64 << WIDTH) as f64;
const ROUND_TO_UNITS: f64 = 1.5 * (1u128 << 100) as f64;
const ROUND_TO_INTEGERS: f64 = 1.5 * (1u64 << 52) as f64;

#[derive(Clone, Copy)]
pub struct Doubles<V>(PhantomData<V>);

/// The same number in limbs from −2⁴⁷ to 2⁴⁷. It must be below 2³⁸³.
#[inline(always)]
const fn balanced(number: &Words) -> [f64; 8] {
    let limbs = words::cut(number, WIDTH);
    let mut doubles = [0.0; 8];
    let mut carry = 0;
    let mut i = 0;
    while i < limbs.len() {
        let limb = limbs[i] + carry;
        carry = (limb + (1 << (WIDTH - 1))) >> WIDTH;
        doubles[i] = (limb - (carry << WIDTH)) as f64;
        i += 1;
    }
    doubles
}

struct Modulus<P>(PhantomData<P>);

impl<P: Prime> Modulus<P> {
    const COUNT: usize = limb_count::<P>(WIDTH);
    const LIMBS: [f64; 8] = balanced(&P::P);
    /// −1/p modulo 2⁴⁸.
    const MINUS_INVERSE: f64 = balanced(&words::small(words::minus_inverse(P::P[0], WIDTH) as u64))[0];
}

/// A sum of products, which is (high − 1.5·2¹⁰⁰) + low.
#[derive(Clone, Copy)]
struct Column<V> {
    high: V,
    low: V,
}

impl<V: DoubleVector> Column<V> {
    #[inline(always)]
    fn of(low: V) -> Self {
        Self { high: V::splat(ROUND_TO_UNITS), low }
    }

    /// Adds at most 2⁴⁷ to `low`: what rounding `high` has dropped.
    #[inline(always)]
    fn add_product(&mut self, a: V, b: V) {
        let high = a.mul_add(b, self.high);
        self.low = self.low.add(a.mul_add(b, self.high.sub(high))).pinned();
        self.high = high;
    }

    /// The same for a constant. P-256's prime has limbs that are 0 or ±1.
    #[inline(always)]
    fn add_multiple(&mut self, a: V, constant: f64) {
        if constant.abs() > 1.0 {
            self.add_product(a, V::splat(constant));
        } else if constant != 0.0 {
            self.low = a.mul_add(V::splat(constant), self.low);
        }
    }

    /// The high part in units of 2⁴⁸.
    #[inline(always)]
    fn carry(self) -> V {
        self.high.mul_add(V::splat(1.0 / UNIT), V::splat(-ROUND_TO_UNITS / UNIT))
    }
}

/// Montgomery's reduction, column by column. `products(k, column)` adds the products of limbs whose places sum to k.
///
/// A column has at most 16 products of about 2⁹⁴, so its high part stays below 2⁹⁹, and its low part, with the carry,
/// below 2⁵². The result is (a·b + m·p)/R with |m| ≤ 0.51·R, and p/R < 0.11, so its absolute value is below 0.62·p.
#[inline(always)]
fn reduce<V: DoubleVector, P: Prime>(products: impl Fn(usize, &mut Column<V>)) -> Vectors<V> {
    let (count, p) = (Modulus::<P>::COUNT, Modulus::<P>::LIMBS);
    let zero = V::splat(0.0);
    let mut m = [zero; 8];
    let mut carry = V::splat(-0.0);
    unrolled!(for k in 0..count, {
        let mut column = Column::of(V::splat(-0.0));
        products(k, &mut column);
        unrolled!(for i in 0..k, { column.add_multiple(m[i], p[k - i]) });
        column.low = column.low.add(carry);
        let mut quotient = Column::of(V::splat(-0.0));
        quotient.add_product(column.low, V::splat(Modulus::<P>::MINUS_INVERSE));
        m[k] = quotient.low;
        // This is a multiple of 2⁴⁸ below 2⁹⁵, so it needs no splitting.
        let rest = m[k].mul_add(V::splat(p[0]), column.low);
        carry = rest.mul_add(V::splat(1.0 / UNIT), column.carry());
    });
    let mut result = [zero; 8];
    unrolled!(for k in 0..count - 1, {
        let mut column = Column::of(V::splat(-0.0));
        products(count + k, &mut column);
        unrolled!(for i in 0..count, {
            if i > k {
                column.add_multiple(m[i], p[count + k - i]);
            }
        });
        let low = column.low.add(carry);
        let high = column.high.add(low);
        result[k] = low.add(column.high.sub(high));
        column.high = high;
        carry = column.carry();
    });
    result[count - 1] = carry;
    result
}

/// Moves each limb's excess to the next, all at once. Limbs below 2⁵³ come out at most 2⁴⁷ + 32.
#[inline(always)]
fn carried<V: DoubleVector>(limbs: Vectors<V>, count: usize) -> Vectors<V> {
    let mut result = limbs;
    unrolled!(for i in 0..count - 1, {
        let excess = limbs[i].add(V::splat(ROUND_TO_UNITS)).sub(V::splat(ROUND_TO_UNITS));
        result[i] = result[i].sub(excess);
        result[i + 1] = excess.mul_add(V::splat(1.0 / UNIT), result[i + 1]);
    });
    result
}

impl<V: DoubleVector> Arithmetic for Doubles<V> {
    type Vector = V;

    const WIDTH: usize = WIDTH;
    const RANGE: (i64, i64) = (-1, 1);

    #[inline]
    fn pack(number: &Words) -> Row {
        Row(balanced(number).map(f64::to_bits))
    }

    #[inline]
    fn unpack(row: &Row) -> Limbs {
        row.0.map(|bits| f64::from_bits(bits) as i64)
    }

    fn limbs_are_in_bounds(limbs: &Limbs) -> bool {
        limbs.iter().all(|limb| limb.abs() <= (1 << (WIDTH - 1)) + 32)
    }

    #[inline(always)]
    fn multiply<P: Prime>(a: &Vectors<V>, b: &Vectors<V>) -> Vectors<V> {
        let count = Modulus::<P>::COUNT;
        reduce::<V, P>(
            #[inline(always)]
            |k, column| {
                unrolled!(for i in 0..count, {
                    if i <= k && k - i < count {
                        column.add_product(a[i], b[k - i]);
                    }
                });
            },
        )
    }

    #[inline(always)]
    fn square<P: Prime>(a: &Vectors<V>) -> Vectors<V> {
        let count = Modulus::<P>::COUNT;
        let mut twice = *a;
        unrolled!(for i in 0..count - 1, { twice[i] = a[i].add(a[i]) });
        reduce::<V, P>(
            #[inline(always)]
            |k, column| {
                unrolled!(for i in 0..count, {
                    if 2 * i <= k && k - i < count {
                        column.add_product(if 2 * i < k { twice[i] } else { a[i] }, a[k - i]);
                    }
                });
            },
        )
    }

    /// The top limb gives the nearest multiple q·p to within 0.001·p, and |q| is at most the sum's weight, 24. So no
    /// limb passes 49·2⁴⁷ on the way, and the result's absolute value is below 0.51·p.
    #[inline(always)]
    fn sum<P: Prime, const N: usize>(terms: [(i32, &Vectors<V>); N], negated: Mask) -> Vectors<V> {
        let (count, p) = (Modulus::<P>::COUNT, Modulus::<P>::LIMBS);
        let mut factors = [V::splat(0.0); N];
        unrolled!(for t in 0..N, { factors[t] = V::splat(terms[t].0.into()) });
        factors[0] = V::select(negated, V::splat((-terms[0].0).into()), factors[0]);
        let mut sum = [V::splat(0.0); 8];
        unrolled!(for i in 0..count, {
            unrolled!(for t in 0..N, { sum[i] = terms[t].1[i].mul_add(factors[t], sum[i]) });
        });
        let round = V::splat(ROUND_TO_INTEGERS);
        let minus_quotient = sum[count - 1].mul_add(V::splat(-1.0 / p[count - 1]), round).sub(round);
        unrolled!(for i in 0..count, {
            if p[i] != 0.0 {
                sum[i] = minus_quotient.mul_add(V::splat(p[i]), sum[i]);
            }
        });
        carried(sum, count)
    }

    /// The or of doubles is ±0 only if each is. If it is not a number, it equals nothing.
    #[inline(always)]
    fn zeros<P: Prime>(a: &Vectors<V>) -> Mask {
        let mut any = a[0];
        unrolled!(for i in 0..Modulus::<P>::COUNT, { any = any.or(a[i]) });
        any.zeros()
    }
}
