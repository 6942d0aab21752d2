//! Many sums of points at once, by affine additions that share their inversions.
//!
//! A sum holds at most one point. When it is given a second, the two go into a queue, and their sum is given to it
//! later. A full queue is worked off with one inversion, at five multiplications and a square for each pair. So the
//! cost does not depend on how the points are spread over the sums.

use super::{Affine, Curve};
use crate::field::{Arithmetic, Fp};
use crate::lanes::{LANES, Mask, Row, has, mask_where, unrolled};
use crate::{collect, with_room};
use std::array::from_fn;
use std::iter::repeat_n;

/// An inversion costs about as much as 25 additions.
const QUEUE: usize = 48 * LANES;

/// A stored point that is not neutral, or its opposite.
#[derive(Clone, Copy)]
pub struct Point(u32);

impl Point {
    pub fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }

    fn at(slot: usize) -> Self {
        Self(2 * slot as u32)
    }

    fn slot(self) -> usize {
        self.0 as usize / 2
    }

    fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }
}

#[derive(Clone, Copy)]
struct Pair {
    points: [Point; 2],
    sum: u32,
}

/// What the first half of the work on eight pairs leaves for the second.
struct Step<A: Arithmetic, C> {
    /// The denominators of the slopes.
    run: Fp<A, C>,
    /// The product of all earlier steps' runs.
    before: Fp<A, C>,
    same_x: Mask,
}

pub struct Adder<A: Arithmetic, C> {
    /// The limbs of x and y.
    slots: Vec<[Row; 2]>,
    /// How many sums, pairs and callers hold each slot.
    holders: Vec<u32>,
    free: Vec<u32>,
    sums: Vec<Option<Point>>,
    queue: Vec<Pair>,
    working: Vec<Pair>,
    steps: Vec<Step<A, C>>,
}

impl<A: Arithmetic, C: Curve> Adder<A, C> {
    /// Starts this many empty sums, with room to store this many points.
    pub fn new(points: usize, sums: usize) -> Self {
        // The queue can hold twice as many, but then most sums are empty.
        let slots = points + sums + QUEUE;
        Self {
            slots: with_room(slots),
            holders: with_room(slots),
            free: with_room(sums + 2 * QUEUE + 2),
            sums: collect(repeat_n(None, sums)),
            queue: with_room(QUEUE),
            working: with_room(QUEUE),
            steps: with_room(QUEUE / LANES),
        }
    }

    /// Stores points for good. Gives nothing for a neutral one.
    pub fn store(&mut self, points: &Affine<A, C>) -> [Option<Point>; LANES] {
        let (x, y) = (points.x.rows(), points.y.rows());
        from_fn(|lane| (!has(points.neutral, lane)).then(|| self.allocate(&x[lane], &y[lane])))
    }

    pub fn load(&self, points: [Option<Point>; LANES]) -> Affine<A, C> {
        let neutral = [Row::default(); 2];
        let slots = points.map(|point| point.map_or(&neutral, |point| &self.slots[point.slot()]));
        let negated = mask_where(|lane| points[lane].is_some_and(Point::is_negated));
        Affine {
            x: Fp::gather(slots.map(|slot| &slot[0])),
            y: Fp::gather(slots.map(|slot| &slot[1])).negated_in(negated),
            neutral: mask_where(|lane| points[lane].is_none()),
        }
    }

    #[inline]
    pub fn add(&mut self, sum: usize, point: Point) {
        self.holders[point.slot()] += 1;
        self.give(sum, point);
        while self.queue.len() == QUEUE {
            self.work();
        }
    }

    /// Works until the first `sums` sums are complete.
    pub fn complete(&mut self, sums: usize) {
        while self.queue.iter().any(|pair| (pair.sum as usize) < sums) {
            self.work();
        }
    }

    /// Empties a complete sum. Its point is the caller's until it is released.
    pub fn take(&mut self, sum: usize) -> Option<Point> {
        self.sums[sum].take()
    }

    #[inline]
    pub fn release(&mut self, point: Point) {
        self.holders[point.slot()] -= 1;
        if self.holders[point.slot()] == 0 {
            self.free.push(point.slot() as u32);
        }
    }

    #[inline]
    fn give(&mut self, sum: usize, point: Point) {
        match self.sums[sum].take() {
            Some(waiting) => self.queue.push(Pair { points: [waiting, point], sum: sum as u32 }),
            None => self.sums[sum] = Some(point),
        }
    }

    #[inline]
    fn allocate(&mut self, x: &Row, y: &Row) -> Point {
        let slot = self.free.pop().map_or_else(|| self.new_slot(), |slot| slot as usize);
        self.slots[slot] = [*x, *y];
        self.holders[slot] = 1;
        Point::at(slot)
    }

    fn new_slot(&mut self) -> usize {
        if self.slots.len() == self.slots.capacity() {
            crate::reserve(&mut self.slots, QUEUE);
            crate::reserve(&mut self.holders, QUEUE);
        }
        self.slots.push(Default::default());
        self.holders.push(0);
        self.slots.len() - 1
    }

    /// x or y, as stored, of the first or second point of eight pairs.
    #[inline(always)]
    fn gather(&self, pairs: &[Pair; LANES], point: usize, coordinate: usize) -> Fp<A, C> {
        let mut rows = [&self.slots[0][0]; LANES];
        unrolled!(for lane in 0..LANES, { rows[lane] = &self.slots[pairs[lane].points[point].slot()][coordinate] });
        Fp::gather(rows)
    }

    /// Adds all pairs of the queue. Each result queues at most one new pair.
    #[inline(never)]
    fn work(&mut self) {
        let mut pairs = std::mem::replace(&mut self.queue, std::mem::take(&mut self.working));
        let count = pairs.len();
        pairs.resize(count.next_multiple_of(LANES), pairs[count - 1]);
        let mut steps = std::mem::take(&mut self.steps);
        let mut product = Fp::one();
        for pairs in pairs.as_chunks().0 {
            let mut run = self.gather(pairs, 1, 0).minus(&self.gather(pairs, 0, 0));
            let same_x = run.zeros();
            if same_x != 0 {
                run.replace(same_x, &Fp::sum([(2, &self.gather(pairs, 0, 1))]));
            }
            steps.push(Step { run, before: product, same_x });
            product = product.times(&run);
        }
        let mut inverse = product.inverse();
        for (i, (pairs, step)) in pairs.as_chunks().0.iter().zip(&steps).enumerate().rev() {
            self.finish(pairs, LANES.min(count - i * LANES), step, &inverse.times(&step.before));
            inverse = inverse.times(&step.run);
        }
        (self.working, self.steps) = (pairs, steps);
        self.working.clear();
        self.steps.clear();
    }

    /// Adds or subtracts the stored points, and leaves the first one's sign on the result. Only `count` lanes are real.
    #[inline]
    fn finish(&mut self, pairs: &[Pair; LANES], count: usize, step: &Step<A, C>, inverse_of_run: &Fp<A, C>) {
        let subtract = mask_where(|lane| pairs[lane].points[0].is_negated() != pairs[lane].points[1].is_negated());
        let (x1, y1) = (self.gather(pairs, 0, 0), self.gather(pairs, 0, 1));
        let mut rise = Fp::signed_sum(subtract, [(1, &self.gather(pairs, 1, 1)), (-1, &y1)]);
        let mut opposite = 0;
        if step.same_x != 0 {
            opposite = step.same_x & !rise.zeros();
            rise.replace(step.same_x, &Fp::sum([(3, &x1.squared()), (C::A, &Fp::one())]));
        }
        let slope = rise.times(inverse_of_run);
        let x = Fp::sum([(1, &slope.squared()), (-1, &x1), (-1, &self.gather(pairs, 1, 0))]);
        let y = slope.times(&x1.minus(&x)).minus(&y1);

        let (x, y) = (x.rows(), y.rows());
        for (lane, pair) in pairs[..count].iter().enumerate() {
            pair.points.into_iter().for_each(|point| self.release(point));
            if !has(opposite, lane) {
                let point = self.allocate(&x[lane], &y[lane]);
                self.give(pair.sum as usize, point.negated_if(pair.points[0].is_negated()));
            }
        }
    }
}
