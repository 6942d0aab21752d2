//! From uniform bytes to the curve, as in RFC 9380's suite `BLS12381G1_XMD:SHA-256_SSWU_RO_`.
//!
//! The bytes give two field elements u. The simplified SWU map takes each to the curve E′, and the isogeny takes that
//! point to ours. The result is their sum. The caller takes it into G1, or a sum of many such, by the factor 1 − z.

use super::{Bls, isogeny};
use crate::collect;
use crate::curve::jacobian::Jacobian;
use crate::curve::{CHUNK, Curve};
use crate::field::many::{Roots, invert_all};
use crate::field::{Arithmetic, Fp};
use crate::lanes::{LANES, mask_where};
use crate::words::{self, Words, hex};
use std::array::from_fn;

pub const UNIFORM_BYTES: usize = 128;

/// The map's constant that is no square.
const Z: i32 = 11;

const ROOT_OF_MINUS_Z: Words =
    hex("04610e003bd3ac94dfa9246c390d7a78942602029175a4ca366d601f33f3946e3ed39794735c38315d874bc1d70637c3");

type F<A> = Fp<A, Bls>;

#[inline(never)]
pub fn map<A: Arithmetic>(input: &[u8], output: &mut [u8]) {
    let map = Map::<A>::new();
    for (input, output) in input.chunks(CHUNK * UNIFORM_BYTES).zip(output.chunks_mut(CHUNK * Bls::POINT_BYTES)) {
        let halves = 2 * input.len().div_ceil(LANES * UNIFORM_BYTES);
        let points = map.to_curve(&collect((0..halves).map(|i| {
            read(|lane| {
                input.get((i / 2 * LANES + lane) * UNIFORM_BYTES + i % 2 * 64..).filter(|rest| !rest.is_empty())
            })
        })));
        let sums = collect(points.chunks(2).map(|pair| {
            let mut sum = pair[0];
            sum.add(&pair[1]);
            sum
        }));
        Jacobian::write_all(&sums, output);
    }
}

/// Each lane's first 64 big-endian bytes, modulo p. A lane with none gets 0.
fn read<'a, A: Arithmetic>(bytes: impl Fn(usize) -> Option<&'a [u8]>) -> F<A> {
    let half = |from: usize| {
        F::from_values(&from_fn(|lane| {
            bytes(lane).map_or(words::ZERO, |b| words::from_big_endian(&b[from..from + 32]))
        }))
    };
    half(0).times(&F::constant(&[0, 0, 0, 0, 1, 0])).plus(&half(32))
}

struct Map<A: Arithmetic> {
    a: F<A>,
    b: F<A>,
    root_of_minus_z: F<A>,
    /// The isogeny's polynomials X, Y and Z.
    polynomials: [Vec<F<A>>; 3],
    roots: Roots,
}

impl<A: Arithmetic> Map<A> {
    #[inline(never)]
    fn new() -> Self {
        Self {
            a: F::constant(&isogeny::A),
            b: F::constant(&isogeny::B),
            root_of_minus_z: F::constant(&ROOT_OF_MINUS_Z),
            polynomials: [&isogeny::X[..], &isogeny::Y, &isogeny::Z]
                .map(|words| collect(words.iter().map(F::constant))),
            roots: Roots::new::<Bls>(),
        }
    }

    /// With s = Z·u² and t = s² + s, let x = B·(t + 1)/(−A·t), or B/(A·Z) if t = 0, and g = x³ + A·x + B. If g has a
    /// root y, the point is (x, ±y). If not, −g has a root y, and it is (s·x, ±s·u·y·√−Z). The sign is that of u.
    #[inline(never)]
    fn to_curve(&self, us: &[F<A>]) -> Vec<Jacobian<A, Bls>> {
        let one = F::one();
        let ss = collect(us.iter().map(|u| F::sum([(Z, &u.squared())])));
        let ts = collect(ss.iter().map(|s| s.squared().plus(s)));
        let mut xs = collect(ts.iter().map(|t| {
            let mut factor = F::sum([(-1, t)]);
            factor.replace(t.zeros(), &F::sum([(Z, &one)]));
            factor.times(&self.a)
        }));
        invert_all(&mut xs);
        for (x, t) in xs.iter_mut().zip(&ts) {
            *x = x.times(&self.b).times(&t.plus(&one));
        }
        let gs = collect(xs.iter().map(|x| x.squared().plus(&self.a).times(x).plus(&self.b)));
        let ys = self.roots.of_all(&gs);

        collect((0..us.len()).map(|i| {
            let (mut x, mut y) = (xs[i], ys[i]);
            let no_root = !y.squared().equals(&gs[i]);
            x.replace(no_root, &x.times(&ss[i]));
            y.replace(no_root, &y.times(&ss[i]).times(&us[i]).times(&self.root_of_minus_z));
            let (u_values, y_values) = (us[i].values(), y.values());
            self.isogeny(&x, &y.negated_in(mask_where(|lane| (u_values[lane][0] ^ y_values[lane][0]) & 1 == 1)))
        }))
    }

    #[inline(never)]
    fn isogeny(&self, x: &F<A>, y: &F<A>) -> Jacobian<A, Bls> {
        let at_x = |polynomial: &[F<A>]| {
            let top = polynomial.len() - 1;
            polynomial[..top].iter().rfold(polynomial[top], |value, coefficient| value.times(x).plus(coefficient))
        };
        let [of_x, of_y, of_z] = &self.polynomials;
        Jacobian { x: at_x(of_x), y: at_x(of_y).times(y), z: at_x(of_z) }
    }
}
