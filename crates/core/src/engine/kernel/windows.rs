//! Stepping four separate windows on the board for several generations, with one window in each
//! lane of a vector.
//!
//! A window is 64 cells wide and knows nothing of what is around it. Errors at its edges move
//! inward one cell a generation, so only its middle is used afterward.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x4};

use super::{BitKernel, Column, Logic, LogicWork, Separate};
use crate::cells::tile::SIDE;

pub(crate) const LANES: usize = 4;

/// The cells of four windows, indexed by row and then by window.
#[repr(align(32))]
pub(crate) struct Windows(pub [[u64; LANES]; SIDE]);

impl Windows {
    pub const EMPTY: Self = Self([[0; LANES]; SIDE]);
}

impl BitKernel {
    /// Steps `rows` of two-state cells from a generation of this `parity`. Each generation drops the
    /// first row and the last, and moves the rest up by one.
    pub fn step_windows(
        &self,
        level: Level,
        rows: &mut [[u64; LANES]],
        parity: usize,
        generations: usize,
    ) {
        self.with_logic(Step { level, rows, parity, generations });
    }
}

struct Step<'a> {
    level: Level,
    rows: &'a mut [[u64; LANES]],
    parity: usize,
    generations: usize,
}

impl LogicWork for Step<'_> {
    fn run<L: Logic>(self, logic: &[L; 2]) {
        let Self { level, rows, parity, generations } = self;
        dispatch!(level, simd => {
            for generation in 0..generations {
                let end = rows.len() - 2 * generation;
                step(simd, &logic[(parity + generation) % 2], &mut rows[..end]);
            }
        });
    }
}

/// Steps an even number of `rows` by one generation in place, moving them up by one row.
#[inline(always)]
fn step<S: Simd>(simd: S, logic: &impl Logic, rows: &mut [[u64; LANES]]) {
    let pairs = rows.as_chunks_mut::<2>().0;
    let mut column = Column::new(logic, read(simd, &pairs[0][0]), read(simd, &pairs[0][1]));
    for pair in 1..pairs.len() {
        column.next(read(simd, &pairs[pair][0])).0.store_slice(&mut pairs[pair - 1][0]);
        column.next(read(simd, &pairs[pair][1])).0.store_slice(&mut pairs[pair - 1][1]);
    }
}

#[inline(always)]
fn read<S: Simd>(simd: S, row: &[u64; LANES]) -> [Separate<u64x4<S>>; 3] {
    Separate::with_sides(u64x4::from_slice(simd, row))
}
