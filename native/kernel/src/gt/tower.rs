//! The extensions Fp2 = Fp[i]/(i² + 1), Fp6 = Fp2[v]/(v³ − ξ) with ξ = 1 + i, and Fp12 = Fp6[w]/(w² − v).
//!
//! An element is a slice of its coefficients in Fp, in the wire format's order. Results go into the caller's slices,
//! since eight elements of Fp12 take 6 KiB, and the JVM leaves native code little stack.

use crate::field::{Arithmetic, Fp};
use crate::g1::Bls;

pub type F<A> = Fp<A, Bls>;
pub type Fp2<A> = [F<A>; 2];

#[inline(never)]
pub fn times2<A: Arithmetic>(a: &[F<A>], b: &[F<A>]) -> Fp2<A> {
    let (real, imaginary) = (a[0].times(&b[0]), a[1].times(&b[1]));
    let all = a[0].plus(&a[1]).times(&b[0].plus(&b[1]));
    [real.minus(&imaginary), F::sum([(1, &all), (-1, &real), (-1, &imaginary)])]
}

/// a + k·ξ·b, in Fp2.
pub fn plus_xi<A: Arithmetic>(a: &[F<A>], k: i32, b: &[F<A>]) -> Fp2<A> {
    [F::sum([(1, &a[0]), (k, &b[0]), (-k, &b[1])]), F::sum([(1, &a[1]), (k, &b[0]), (k, &b[1])])]
}

/// a_j·b_k + a_k·b_j for coefficients in Fp2, by Karatsuba's trick from the products a_j·b_j.
#[inline(never)]
fn cross<A: Arithmetic>(a: &[F<A>], b: &[F<A>], products: &[Fp2<A>; 3], j: usize, k: usize) -> Fp2<A> {
    let sum = |x: &[F<A>]| [x[2 * j].plus(&x[2 * k]), x[2 * j + 1].plus(&x[2 * k + 1])];
    let all = times2(&sum(a), &sum(b));
    let part = |i: usize| F::sum([(1, &all[i]), (-1, &products[j][i]), (-1, &products[k][i])]);
    [part(0), part(1)]
}

#[inline(never)]
fn times6<A: Arithmetic>(a: &[F<A>], b: &[F<A>], product: &mut [F<A>]) {
    let products = [times2(a, b), times2(&a[2..], &b[2..]), times2(&a[4..], &b[4..])];
    product[0..2].copy_from_slice(&plus_xi(&products[0], 1, &cross(a, b, &products, 1, 2)));
    product[2..4].copy_from_slice(&plus_xi(&cross(a, b, &products, 0, 1), 1, &products[2]));
    let last = cross(a, b, &products, 0, 2);
    product[4] = last[0].plus(&products[1][0]);
    product[5] = last[1].plus(&products[1][1]);
}

/// Adds v·b to a, in Fp6.
fn add_v_times<A: Arithmetic>(a: &mut [F<A>], b: &[F<A>]) {
    let first = plus_xi(a, 1, &b[4..]);
    a[..2].copy_from_slice(&first);
    for i in 2..6 {
        a[i] = a[i].plus(&b[i - 2]);
    }
}

/// a·(t + w) = (a0·t + v·a1) + (a1·t + a0)·w.
#[inline(never)]
pub fn times_torus<A: Arithmetic>(a: &[F<A>], t: &[F<A>], product: &mut [F<A>]) {
    times6(a, t, product);
    add_v_times(product, &a[6..]);
    times6(&a[6..], t, &mut product[6..]);
    for i in 0..6 {
        product[6 + i] = product[6 + i].plus(&a[i]);
    }
}

/// Multiplies a by b in Fp12, by Karatsuba's trick. It overwrites 24 spare coefficients.
#[inline(never)]
pub fn multiply12<A: Arithmetic>(a: &mut [F<A>], b: &[F<A>], spare: &mut [F<A>]) {
    let (products, sums) = spare.split_at_mut(12);
    times6(a, b, products);
    times6(&a[6..], &b[6..], &mut products[6..]);
    for i in 0..6 {
        sums[i] = a[i].plus(&a[6 + i]);
        sums[6 + i] = b[i].plus(&b[6 + i]);
    }
    times6(sums, &sums[6..], &mut a[6..]);
    for i in 0..6 {
        a[6 + i] = F::sum([(1, &a[6 + i]), (-1, &products[i]), (-1, &products[6 + i])]);
    }
    a[..6].copy_from_slice(&products[..6]);
    add_v_times(a, &products[6..]);
}
