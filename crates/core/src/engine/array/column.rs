//! Stepping one vector's width of [bands](super::bands), from the top down.

use fearless_simd::{Simd, prelude::*, u8x32};

use crate::engine::kernel::{Column, Logic, Rows};

pub const VECTOR: usize = 32;

/// Both have rows `stride` apart. `source` starts one row higher and one byte to the left, and ends
/// one row lower.
#[inline(always)]
pub fn step_column<S: Simd, L: Logic>(
    simd: S,
    logic: &L,
    source: &[u8],
    target: &mut [u8],
    stride: usize,
) {
    assert!(stride >= VECTOR + 2);
    let mut column = Column::new(logic, read(simd, source), read(simd, &source[stride..]));
    let rows = source[2 * stride..].chunks_exact(stride).zip(target.chunks_exact_mut(stride));
    for (source, target) in rows {
        column.next(read(simd, source)).store_slice(&mut target[..VECTOR]);
    }
}

/// The vector that starts at the second of `bytes`, between its left and right neighbours.
#[inline(always)]
fn read<S: Simd>(simd: S, bytes: &[u8]) -> [u8x32<S>; 3] {
    [
        u8x32::from_slice(simd, &bytes[..VECTOR]),
        u8x32::from_slice(simd, &bytes[1..=VECTOR]),
        u8x32::from_slice(simd, &bytes[2..VECTOR + 2]),
    ]
}

/// Part of one row of each band.
impl<S: Simd> Rows for u8x32<S> {
    #[inline(always)]
    fn repeat(self, row: u64) -> Self {
        Self::splat(self.simd, row as u8)
    }

    #[inline(always)]
    fn rows_above(self, before: Self) -> Self {
        before
    }

    #[inline(always)]
    fn rows_below(self, after: Self) -> Self {
        after
    }
}
