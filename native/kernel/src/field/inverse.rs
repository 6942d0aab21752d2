//! The inverse of one number modulo p, by the division steps of Bernstein and Yang ("Fast constant-time gcd computation
//! and modular inversion", 2019), here in variable time.
//!
//! The steps take (f, g) from (p, x) to (±1, 0). Throughout, d·x ≡ f and e·x ≡ g. The lowest words of f and g settle
//! the next 62 steps, which are applied to the whole numbers as one matrix.

use super::Prime;
use crate::words::{self, Limbs, Words};

const WIDTH: usize = 62;
const LOW: i64 = (1 << WIDTH) - 1;

/// Takes 0 < x < p.
pub fn inverse<P: Prime>(x: &Words) -> Words {
    let count = const { words::length(&P::P) / WIDTH + 1 };
    let p = const { words::cut(&P::P, WIDTH) };
    let minus_inverse = const { words::minus_inverse(P::P[0], WIDTH) };

    // (a·row[0] + b·row[1] + m·p)/2⁶², which must be an integer. Only the top limb is signed.
    let apply = |row: [i64; 2], a: &Limbs, b: &Limbs, m: i64| {
        let column = |i: usize| {
            let product = |x: i64, y: i64| i128::from(x) * i128::from(y);
            product(a[i], row[0]) + product(b[i], row[1]) + product(p[i], m)
        };
        let mut result = [0; 8];
        let mut carry = column(0) >> WIDTH;
        for i in 1..count {
            carry += column(i);
            result[i - 1] = carry as i64 & LOW;
            carry >>= WIDTH;
        }
        result[count - 1] = carry as i64;
        result
    };

    let (mut f, mut g) = (p, words::cut(x, WIDTH));
    let (mut d, mut e) = ([0i64; 8], words::cut(&words::small(1), WIDTH));
    let mut delta = 1;
    while g != [0; 8] {
        let matrix = steps(&mut delta, f[0], g[0]);
        [f, g] = matrix.map(|row| apply(row, &f, &g, 0));
        // Each turn adds less than p to the larger of |d| and |e|, and there are at most 18.
        [d, e] = matrix.map(|row| {
            let low = d[0].wrapping_mul(row[0]).wrapping_add(e[0].wrapping_mul(row[1]));
            apply(row, &d, &e, low.wrapping_mul(minus_inverse) & LOW)
        });
    }

    let sign = if f[count - 1] < 0 { -1 } else { 1 };
    let mut result = apply([sign << WIDTH, 0], &d, &d, 0);
    while result[count - 1] > 0 {
        result = apply([1 << WIDTH, 0], &result, &d, -1 << WIDTH);
    }
    while result[count - 1] < 0 {
        result = apply([1 << WIDTH, 0], &result, &d, 1 << WIDTH);
    }
    words::reduce_once(words::join(&result, WIDTH), &P::P)
}

/// The matrix that gives 2⁶²·(f, g) after 62 steps. The absolute values in each row add up to at most 2⁶².
fn steps(delta: &mut i32, mut f: i64, mut g: i64) -> [[i64; 2]; 2] {
    let (mut of_f, mut of_g) = ([1i64, 0], [0i64, 1]);
    let mut left = WIDTH as i32;
    loop {
        let halvings = left.min(g.trailing_zeros() as i32);
        g >>= halvings;
        of_f = of_f.map(|entry| entry << halvings);
        *delta += halvings;
        left -= halvings;
        if left == 0 {
            return [of_f, of_g];
        }
        if *delta > 0 {
            (*delta, f, g, of_f, of_g) = (-*delta, g, f.wrapping_neg(), of_g, of_f.map(|entry| -entry));
        }
        // Until delta is positive, steps only add f to g and halve it. Up to three go at once, as f² ≡ 1 modulo 8.
        let multiple = g.wrapping_mul(f).wrapping_neg() & ((1 << left.min(1 - *delta).min(3)) - 1);
        g = g.wrapping_add(f.wrapping_mul(multiple));
        of_g = [of_g[0] + multiple * of_f[0], of_g[1] + multiple * of_f[1]];
    }
}
