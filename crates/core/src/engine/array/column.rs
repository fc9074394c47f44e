//! Stepping a column of [bands](super::bands) that is one vector wide, from the top down.

use fearless_simd::{Simd, prelude::*, u8x32};

use crate::engine::kernel::{Column, Logic, Separate};

pub const VECTOR: usize = 32;

/// Writes the next generation of one column into `target`. The rows of both slices are `stride`
/// bytes apart. `source` starts one row higher and one byte to the left, and ends one row lower.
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
        column.next(read(simd, source)).0.store_slice(&mut target[..VECTOR]);
    }
}

/// Loads the vector that starts at `bytes[1]`, between the vectors of its left and right
/// neighbours.
#[inline(always)]
fn read<S: Simd>(simd: S, bytes: &[u8]) -> [Separate<u8x32<S>>; 3] {
    [
        Separate(u8x32::from_slice(simd, &bytes[..VECTOR])),
        Separate(u8x32::from_slice(simd, &bytes[1..=VECTOR])),
        Separate(u8x32::from_slice(simd, &bytes[2..VECTOR + 2])),
    ]
}
