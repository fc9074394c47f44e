//! Stepping many small boards of Immigration at once, for a search that compares them.
//!
//! A board is 16 cells high and has dead edges. Each of its columns is one lane of a vector.

use fearless_simd::{Simd, dispatch, prelude::*, u16x32};

use super::{
    Column, Separate,
    counting::{Life, Sums, digits},
};
use crate::cells::level;

/// The number of boards that are stepped together.
pub const BOARDS: usize = 32;

/// A value for each board: a column of its cells with the top one in the lowest bit, or a count.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Lanes(pub [u16; BOARDS]);

/// Steps the boards by one generation. Each of `columns` has the live cells, and then those of them that
/// are in state 1. Returns how many of both kinds each board then has.
pub fn step(columns: &mut [[Lanes; 2]]) -> [Lanes; 2] {
    dispatch!(level::chosen(), simd => step_with(simd, columns))
}

#[inline(always)]
fn step_with<S: Simd>(simd: S, columns: &mut [[Lanes; 2]]) -> [Lanes; 2] {
    let zero = u16x32::splat(simd, 0);
    let mut own = read(simd, columns, 0);
    let mut life = Column::new(&Life, Separate::with_sides(zero), Separate::with_sides(own[0]));
    let mut sums = [Sums::new(Separate::with_sides(zero)), Sums::new(Separate::with_sides(own[1]))];
    let mut counts = [zero; 2];
    for index in 0..columns.len() {
        let after = read(simd, columns, index + 1);
        let alive = life.next(Separate::with_sides(after[0])).0;
        let around = [sums[0], sums[1], Sums::new(Separate::with_sides(after[1]))];
        // A newborn has three parents, so the twos of a colour's count say that it has the most.
        let first = alive & (own[1] | !own[0] & digits(around)[1].0);
        alive.store_slice(&mut columns[index][0].0);
        first.store_slice(&mut columns[index][1].0);
        counts = [counts[0] + alive.count_ones(), counts[1] + first.count_ones()];
        (own, sums) = (after, [around[1], around[2]]);
    }
    [Lanes(counts[0].into()), Lanes(counts[1].into())]
}

#[inline(always)]
fn read<S: Simd>(simd: S, columns: &[[Lanes; 2]], index: usize) -> [u16x32<S>; 2] {
    let [alive, first] = columns.get(index).unwrap_or(&[Lanes([0; BOARDS]); 2]);
    [u16x32::from_slice(simd, &alive.0), u16x32::from_slice(simd, &first.0)]
}
