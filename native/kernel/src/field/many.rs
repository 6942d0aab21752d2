//! Inverses and square roots, which are worth doing for many elements at once.

use super::inverse::inverse;
use super::{Arithmetic, Fp, Prime};
use crate::lanes::Mask;
use crate::words::{self, Words};
use crate::{collect, with_room};

impl<A: Arithmetic, P: Prime> Fp<A, P> {
    /// Inverts the product of all lanes, and multiplies that by the other lanes'. Panics if any is 0.
    pub fn inverse(&self) -> Self {
        let mut others = self.permuted(|lane| lane ^ 1);
        let mut all = self.times(&others);
        for distance in [2, 4] {
            let further = all.permuted(|lane| lane ^ distance);
            others = others.times(&further);
            all = all.times(&further);
        }
        // The inverse of x·R, times R³/R, is R/x.
        let r_cubed = Self::all_held_as(const { &words::power_of_two(3 * Self::LOG_R, &P::P) });
        let result = Self::all_held_as(&inverse::<P>(&all.held()[0])).times(&r_cubed).times(&others);
        assert_eq!(result.times(self).equals(&Self::one()), Mask::MAX, "no inverse");
        result
    }
}

/// Montgomery's trick: one inversion, and three multiplications an element. Panics if any is 0.
pub fn invert_all<A: Arithmetic, P: Prime>(elements: &mut [Fp<A, P>]) {
    let mut products = with_room(elements.len() + 1);
    products.push(Fp::one());
    for (i, element) in elements.iter().enumerate() {
        products.push(products[i].times(element));
    }
    let mut inverse = products[elements.len()].inverse();
    for (element, before) in elements.iter_mut().zip(&products).rev() {
        (*element, inverse) = (inverse.times(before), inverse.times(element));
    }
}

/// Raises elements to the power (p + 1)/4. That gives a square root of x if there is one, and otherwise one of −x.
pub struct Roots {
    /// Sliding windows, from the top: square this many times, and then multiply by this entry of the odd powers.
    steps: Vec<(usize, usize)>,
    odd_powers: usize,
    last_squarings: usize,
}

impl Roots {
    pub fn new<P: Prime>() -> Self {
        let exponent: Words = words::add(&P::P, &words::small(1));
        let width = if exponent.iter().map(|word| word.count_ones()).sum::<u32>() > 64 { 5 } else { 3 };
        let mut steps = with_room(P::BYTES * 8);
        let mut done = words::length(&exponent);
        let mut top = done;
        while top > 2 {
            if words::bits(&exponent, top - 1, 1) == 0 {
                top -= 1;
                continue;
            }
            let from = top.saturating_sub(width);
            let window = words::bits(&exponent, from, top - from);
            top = from + window.trailing_zeros() as usize;
            steps.push((done - top, (window >> window.trailing_zeros()) as usize / 2));
            done = top;
        }
        Self { steps, odd_powers: 1 << (width - 1), last_squarings: done - 2 }
    }

    /// Two chains of squarings at a time keep the multipliers busier than one.
    pub fn of_all<A: Arithmetic, P: Prime>(&self, elements: &[Fp<A, P>]) -> Vec<Fp<A, P>> {
        let mut roots = collect(elements.iter().copied());
        let mut table: Vec<Fp<A, P>> = with_room(2 * self.odd_powers);
        for pair in roots.chunks_mut(2) {
            table.clear();
            for x in pair.iter_mut() {
                let square = x.squared();
                table.push(*x);
                for _ in 1..self.odd_powers {
                    table.push(table[table.len() - 1].times(&square));
                }
                *x = table[table.len() - self.odd_powers + self.steps[0].1];
            }
            for &(squarings, entry) in &self.steps[1..] {
                square_all(pair, squarings);
                for (i, x) in pair.iter_mut().enumerate() {
                    *x = x.times(&table[i * self.odd_powers + entry]);
                }
            }
            square_all(pair, self.last_squarings);
        }
        roots
    }
}

fn square_all<A: Arithmetic, P: Prime>(elements: &mut [Fp<A, P>], times: usize) {
    for _ in 0..times {
        elements.iter_mut().for_each(Fp::square);
    }
}
