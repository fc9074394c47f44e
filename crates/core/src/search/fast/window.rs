//! 32 × 32 cells in four vectors, which can be stepped without leaving the registers.
//!
//! Lane *j* of vector *k* is row 4*j* + *k*. So the row below each of a vector's is in the next
//! vector, and after the last comes the first with its lanes moved. Moving lanes is slow, so a
//! generation is made one row higher than it belongs: then the vectors that need moving are the
//! first that are ready, and nothing waits for them.

use fearless_simd::{Simd, prelude::*, u32x8};

use crate::engine::kernel::{Logic, Rows, impl_operators, life_of_nine};

#[derive(Clone, Copy)]
pub struct Window<S: Simd>(pub [u32x8<S>; 4]);

impl<S: Simd> Window<S> {
    /// The next generation, moved up a row. One more column at each side is then wrong, and two
    /// more rows at the bottom. `logic` is that of the transposed rule.
    #[inline(always)]
    pub fn stepped<L: Logic>(self, logic: &L) -> Self {
        let [a, b, c, d] = self.0;
        let (e, f) = (four_rows_on(a), four_rows_on(b));
        Self([
            next(logic, [a, b, c]),
            next(logic, [b, c, d]),
            next(logic, [c, d, e]),
            next(logic, [d, e, f]),
        ])
    }

    /// These cells moved up a row, with those of `next` added.
    #[inline(always)]
    pub fn overlaid(self, Self(next): Self) -> Self {
        let [a, b, c, d] = self.0;
        Self([b | next[0], c | next[1], d | next[2], four_rows_on(a) | next[3]])
    }
}

#[inline(always)]
fn four_rows_on<S: Simd>(rows: u32x8<S>) -> u32x8<S> {
    rows.slide::<1>(u32x8::splat(rows.simd, 0))
}

/// A logic adds up along rows first. Adding up the columns first takes fewer operations here, so
/// it is shown columns as rows.
#[inline(always)]
fn next<S: Simd, L: Logic>(logic: &L, [above, rows, below]: [u32x8<S>; 3]) -> u32x8<S> {
    if L::IS_LIFE {
        return life([above, rows, below]);
    }
    logic.next([L::prepare([Transposed(above), Transposed(rows), Transposed(below)]); 3]).0
}

/// Life in 20 operations, where its usual logic takes 23 here. The difference between a cell and
/// its neighbour on one side also serves that neighbour, on its other side.
#[inline(always)]
fn life<S: Simd>([above, alive, below]: [u32x8<S>; 3]) -> u32x8<S> {
    let (up, down) = (above ^ alive, alive ^ below);
    life_of_nine(Transposed(alive), across(up ^ below), across(alive ^ up & down)).0
}

/// Of each bit and the two beside it: whether an odd number are set, and whether they differ.
#[inline(always)]
fn across<S: Simd>(bits: u32x8<S>) -> [Transposed<S>; 2] {
    let left = bits << 1;
    let differs = left ^ bits;
    [Transposed(left ^ differs >> 1), Transposed(differs | differs >> 1)]
}

#[derive(Clone, Copy)]
struct Transposed<S: Simd>(u32x8<S>);

impl<S: Simd> Rows for Transposed<S> {
    #[inline(always)]
    fn repeat(self, row: u64) -> Self {
        Self(u32x8::splat(self.0.simd, row as u32))
    }

    #[inline(always)]
    fn rows_above(self, _: Self) -> Self {
        Self(self.0 << 1)
    }

    #[inline(always)]
    fn rows_below(self, _: Self) -> Self {
        Self(self.0 >> 1)
    }
}

impl_operators!(Transposed<S: Simd>);
