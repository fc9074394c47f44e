//! Converting between bit planes and a byte for each cell, which is the form that rule tables need.

use fearless_simd::{Simd, dispatch, mask8x64, prelude::*, u8x64};

use super::{
    level,
    tile::{SIDE, Tile},
};

/// A tile's states, row by row.
pub(crate) type ByteTile = [[u8; SIDE]; SIDE];

/// The states of one row of `planes`, as a byte for each cell.
#[inline(always)]
pub(crate) fn unpack_row<S: Simd>(simd: S, planes: &[Tile], row: usize) -> u8x64<S> {
    let zero = u8x64::splat(simd, 0);
    let (mut count, mut occupied) = (zero, planes[0].0[row]);
    for (place, plane) in planes[1..].iter().enumerate() {
        let digit = mask8x64::from_bitmask(simd, plane.0[row]);
        count |= digit.select(u8x64::splat(simd, 1 << place), zero);
        occupied |= plane.0[row];
    }
    count + mask8x64::from_bitmask(simd, occupied).select(u8x64::splat(simd, 1), zero)
}

/// The word that a row of `states` has in bit plane number `plane`.
#[inline(always)]
pub(crate) fn pack_row<S: Simd>(states: u8x64<S>, plane: usize) -> u64 {
    let one = u8x64::splat(states.simd, 1);
    if plane == 0 {
        return states.simd_eq(one).to_bitmask();
    }
    let digit = u8x64::splat(states.simd, 1 << (plane - 1));
    (states.saturating_sub(one) & digit).simd_eq(digit).to_bitmask()
}

pub(crate) fn unpack(planes: &[Tile], bytes: &mut ByteTile) {
    dispatch!(level::chosen(), simd => {
        for (row, bytes) in bytes.iter_mut().enumerate() {
            unpack_row(simd, planes, row).store_slice(bytes);
        }
    });
}

pub(crate) fn pack(bytes: &ByteTile, planes: &mut [Tile]) {
    dispatch!(level::chosen(), simd => {
        for (row, bytes) in bytes.iter().enumerate() {
            let states = u8x64::from_slice(simd, bytes);
            for (plane, Tile(rows)) in planes.iter_mut().enumerate() {
                rows[row] = pack_row(states, plane);
            }
        }
    });
}
