//! Elements of Fp12 in the torus form: t in Fp6 stands for R = (t + w)/(t − w), and −t for its inverse.
//!
//! More generally f stands for f/conj(f), and products carry over. So the factors t + w are multiplied as they are,
//! with no division, and each costs two multiplications in Fp6 instead of three.

mod tower;

use crate::field::{Arithmetic, Prime};
use crate::g1::Bls;
use crate::lanes::{LANES, Row, has, mask_where};
use crate::scalar::{self, Scalar};
use crate::{Refusal, collect, words};
use std::array::from_fn;
use std::iter::repeat_n;
use tower::F;

pub const TORUS_BYTES: usize = 6 * Bls::BYTES;
pub const FP12_BYTES: usize = 12 * Bls::BYTES;

const WIDTH: usize = 6;
const SCALAR_BITS: usize = 131;
pub const WINDOWS: usize = scalar::windows(SCALAR_BITS, WIDTH);

/// One for each absolute value of a digit. Bucket 0 is never read.
const BUCKETS: usize = (1 << (WIDTH - 1)) + 1;

/// The six coefficients of up to eight t.
#[inline(never)]
fn read<A: Arithmetic>(bytes: &[u8], t: &mut [F<A>]) -> Result<(), Refusal> {
    for (i, coefficient) in t.iter_mut().enumerate() {
        let mut values = [words::ZERO; LANES];
        for (value, bytes) in values.iter_mut().zip(bytes.chunks(TORUS_BYTES)) {
            *value = words::from_big_endian(&bytes[i * Bls::BYTES..][..Bls::BYTES]);
            if !words::is_below(value, &Bls::P) {
                return Err(Refusal::Value);
            }
        }
        *coefficient = F::from_values(&values);
    }
    Ok(())
}

fn zeros<A: Arithmetic>(count: usize) -> Vec<F<A>> {
    collect(repeat_n(F::zero(), count))
}

/// R is cyclotomic if its norm down to Fp4 is 1, which is to say that the norm of t + w lies in Fp2. That norm is the
/// product of the three conjugates, and its other part is w³ times 1 − 3·(t0·t1 − ξ·t2²).
#[inline(never)]
pub fn test<A: Arithmetic>(input: &[u8], output: &mut [u8]) -> Result<(), Refusal> {
    let mut t = zeros::<A>(6);
    for (input, output) in input.chunks(LANES * TORUS_BYTES).zip(output.chunks_mut(LANES)) {
        read(input, &mut t)?;
        let [real, imaginary] = tower::plus_xi(&tower::times2(&t, &t[2..]), -1, &tower::times2(&t[4..], &t[4..]));
        let cyclotomic = F::sum([(3, &real), (-1, &F::one())]).zeros() & imaginary.zeros();
        for (lane, verdict) in output.iter_mut().enumerate() {
            *verdict = has(cyclotomic, lane).into();
        }
    }
    Ok(())
}

/// The bucket method, with a window in each lane.
#[inline(never)]
pub fn windows<A: Arithmetic>(input: &[u8], scalars: &[u8], output: &mut [u8]) -> Result<(), Refusal> {
    let scalars = scalars.as_chunks().0;
    if scalars.iter().any(|scalar| scalar::length(scalar) > SCALAR_BITS) {
        return Err(Refusal::Value);
    }
    for (group, output) in output.chunks_mut(LANES * FP12_BYTES).enumerate() {
        let mut buckets = Buckets::new::<A>();
        buckets.fill::<A>(input, scalars, group * LANES)?;
        for (i, coefficient) in buckets.weigh::<A>().iter().enumerate() {
            for (value, window) in coefficient.export().iter().zip(output.chunks_mut(FP12_BYTES)) {
                words::to_little_endian(value, &mut window[i * Bls::BYTES..][..Bls::BYTES]);
            }
        }
    }
    Ok(())
}

/// Each lane's buckets, as the limbs of twelve coefficients.
struct Buckets(Vec<[Row; 12]>);

impl Buckets {
    fn new<A: Arithmetic>() -> Self {
        let mut one = [Row::default(); 12];
        one[0] = F::<A>::one().rows()[0];
        Self(collect(repeat_n(one, LANES * BUCKETS)))
    }

    fn load<A: Arithmetic>(&self, bucket: impl Fn(usize) -> usize, element: &mut [F<A>]) {
        for (i, coefficient) in element.iter_mut().enumerate() {
            *coefficient = F::gather(from_fn(|lane| &self.0[lane * BUCKETS + bucket(lane)][i]));
        }
    }

    #[inline(never)]
    fn fill<A: Arithmetic>(&mut self, input: &[u8], scalars: &[Scalar], first_window: usize) -> Result<(), Refusal> {
        let (mut eight, mut t, mut old, mut new) = (zeros::<A>(6), zeros::<A>(6), zeros::<A>(12), zeros::<A>(12));
        for (input, scalars) in input.chunks(LANES * TORUS_BYTES).zip(scalars.chunks(LANES)) {
            read(input, &mut eight)?;
            for (item, scalar) in scalars.iter().enumerate() {
                let digits: [i32; LANES] = from_fn(|lane| scalar::digit(scalar, first_window + lane, WIDTH));
                let bucket = |lane: usize| digits[lane].unsigned_abs() as usize;
                let negative = mask_where(|lane| digits[lane] < 0);
                for (coefficient, of_eight) in t.iter_mut().zip(&eight) {
                    *coefficient = of_eight.permuted(|_| item).negated_in(negative);
                }
                self.load(bucket, &mut old);
                tower::times_torus(&old, &t, &mut new);
                for (i, coefficient) in new.iter().enumerate() {
                    for (lane, row) in coefficient.rows().iter().enumerate() {
                        self.0[lane * BUCKETS + bucket(lane)][i] = *row;
                    }
                }
            }
        }
        Ok(())
    }

    /// Π bucket_k^k, by running products.
    #[inline(never)]
    fn weigh<A: Arithmetic>(&self) -> Vec<F<A>> {
        let (mut running, mut total, mut next, mut spare) = (zeros(12), zeros(12), zeros(12), zeros(24));
        self.load(|_| BUCKETS - 1, &mut running);
        total.copy_from_slice(&running);
        for bucket in (1..BUCKETS - 1).rev() {
            self.load(|_| bucket, &mut next);
            tower::multiply12(&mut running, &next, &mut spare);
            tower::multiply12(&mut total, &running, &mut spare);
        }
        total
    }
}
