//! A window of 32 × 32 cells in four vectors, which can be stepped without leaving the registers.
//!
//! Lane *j* of vector *k* is row 4*j* + *k*. So the rows below those of one vector are in the next
//! vector, and after the last vector comes the first with its lanes shuffled. Shuffling is slow, so
//! each generation is computed one row higher than it belongs. The vectors that need shuffling are
//! then the first to be ready, and nothing waits for them.

use fearless_simd::{Simd, prelude::*, u32x8};

use crate::engine::kernel::Logic;

#[derive(Clone, Copy)]
pub struct Window<S: Simd>(pub [u32x8<S>; 4]);

impl<S: Simd> Window<S> {
    /// The next generation, moved up a row. One more column at each side is then wrong, and two
    /// more rows at the bottom. `logic` must be that of the transposed rule.
    #[inline(always)]
    pub fn stepped<L: Logic>(self, logic: &L) -> Self {
        let [a, b, c, d] = self.0;
        let (e, f) = (four_rows_on(a), four_rows_on(b));
        Self([
            logic.next_transposed([a, b, c]),
            logic.next_transposed([b, c, d]),
            logic.next_transposed([c, d, e]),
            logic.next_transposed([d, e, f]),
        ])
    }

    /// The union of this window, moved up a row to line up, and its `next` generation.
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
