//! Vectors of eight lanes of 64 bits.
//!
//! The types for real instruction sets are private to this module. Other code meets them only as the type argument of a
//! [`VectorJob`], after the CPU has been asked. That is what makes their safe methods sound.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod ifma;
#[cfg(test)]
pub mod model;

pub const LANES: usize = 8;

/// A bit for each lane.
pub type Mask = u8;

/// Eight words in memory: the lanes of a vector, or the limbs of one element.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Row(pub [u64; LANES]);

pub trait Vector: Copy {
    /// Calls `f` in a function that is compiled for this vector's instructions. Only what is inlined into it gets them,
    /// so `f` and all that it calls are `#[inline(always)]`.
    fn enabled<R>(f: impl FnOnce() -> R) -> R;

    fn load(row: &Row) -> Self;

    fn store(self) -> Row;

    /// `yes` in the lanes of the mask, and `no` in the others.
    fn select(mask: Mask, yes: Self, no: Self) -> Self;

    /// Lane j of vector i becomes lane i of vector j.
    fn transpose(vectors: [Self; LANES]) -> [Self; LANES];
}

/// IEEE 754 doubles, rounded to the nearest.
pub trait DoubleVector: Vector {
    fn splat(value: f64) -> Self;

    fn add(self, b: Self) -> Self;

    fn sub(self, b: Self) -> Self;

    /// self·b + c, rounded once.
    fn mul_add(self, b: Self, c: Self) -> Self;

    /// The bitwise or.
    fn or(self, b: Self) -> Self;

    /// The lanes that are 0 or −0.
    fn zeros(self) -> Mask;

    /// The same vector, computed by now. It stops the compiler from reordering a long sum until registers run out.
    fn pinned(self) -> Self;
}

/// Integers in two's complement.
pub trait IntegerVector: Vector {
    fn splat(value: i64) -> Self;

    fn add(self, b: Self) -> Self;

    fn sub(self, b: Self) -> Self;

    fn mul(self, b: Self) -> Self;

    fn and(self, b: Self) -> Self;

    fn or(self, b: Self) -> Self;

    /// Keeps the sign.
    fn shift_right(self, bits: usize) -> Self;

    /// Adds the low 52 bits of the product of the low 52 bits of a and b.
    fn add_low(self, a: Self, b: Self) -> Self;

    /// Adds the high 52 bits of that product.
    fn add_high(self, a: Self, b: Self) -> Self;

    fn zeros(self) -> Mask;
}

/// Work that can be done on either kind of vector.
pub trait VectorJob {
    type Output;

    fn on_doubles<V: DoubleVector>(self) -> Self::Output;

    fn on_integers<V: IntegerVector>(self) -> Self::Output;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    /// AVX2 with FMA, on doubles.
    Avx2,
    /// AVX-512 with IFMA, on integers.
    Ifma,
}

impl InstructionSet {
    /// An instruction set's number is its place here.
    pub const ALL: [Self; 2] = [Self::Avx2, Self::Ifma];

    /// Gives nothing if the CPU, or its operating system, lacks these instructions.
    pub(crate) fn run<J: VectorJob>(self, job: J) -> Option<J::Output> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Ifma => ifma::run(job),
            #[cfg(not(target_arch = "x86_64"))]
            _ => None,
        }
    }
}

/// A loop of at most 8 turns that is written out, so that its counter is a constant in each copy of the body.
macro_rules! unrolled {
    (for $i:ident in 0..$count:expr, $body:block) => {
        $crate::lanes::call_for_each(
            $count,
            #[inline(always)]
            |$i: usize| $body,
        )
    };
}

/// Evaluates a block by [`Vector::enabled`].
macro_rules! enabled {
    ($vector:ty, $body:block) => {
        <$vector as $crate::lanes::Vector>::enabled(
            #[inline(always)]
            || $body,
        )
    };
}

pub(crate) use {enabled, unrolled};

#[inline(always)]
pub fn call_for_each(count: usize, mut f: impl FnMut(usize)) {
    macro_rules! each {
        ($($i:literal)*) => { $(if $i < count { f($i) })* };
    }
    each!(0 1 2 3 4 5 6 7);
}

pub fn mask_where(test: impl Fn(usize) -> bool) -> Mask {
    (0..LANES).fold(0, |mask, lane| mask | Mask::from(test(lane)) << lane)
}

pub fn has(mask: Mask, lane: usize) -> bool {
    mask >> lane & 1 == 1
}
