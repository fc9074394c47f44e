//! Stepping one thread's tiles under a rule table or marks. Each scheduled row is unpacked to
//! bytes, stepped and packed again.

use fearless_simd::{Simd, prelude::*, u8x64};

use super::{
    Changes,
    arena::Slot,
    batch::{Batch, Output},
};
use crate::{
    cells::{
        bytes::{pack_row, unpack_row},
        tile::{SIDE, Tile, set_bits, state_in},
    },
    engine::kernel::{ByteKernel, Cells},
};

/// The bytes for each row in the ring buffer of four unpacked rows. A row has room at each end for
/// a cell of the neighbouring tile.
const STRIDE: usize = 2 * SIDE;
const LENGTH: usize = 4 * STRIDE;

#[inline(always)]
pub(super) fn run<S: Simd>(
    simd: S,
    kernel: &ByteKernel,
    batch: &Batch,
    slots: &[Slot],
    output: Output,
) {
    let (planes, mut states) = (batch.planes, [0; LENGTH]);
    for (&slot, changes) in slots.iter().zip(output.changes) {
        let out = &mut output.tiles[(slot - output.first_slot) as usize * planes..][..planes];
        let slot = slot as usize;
        let tiles = batch.links[slot].map(|link| &batch.front[link as usize * planes..][..planes]);
        let inside = batch.edge.map(|edge| Tile::mask(batch.positions[slot], edge));
        // For each row in `states`, a mask of the cells that are not quiet or are beside one that
        // is not.
        let mut stirred = [0; 4];
        // The next row to unpack, counting the row above the tile as 0.
        let mut unpacked = 0;
        *changes = Changes::default();
        for row in set_bits(batch.rows[slot]) {
            for line in unpacked.max(row)..row + 3 {
                let strip = &tiles[line.div_ceil(SIDE) * 3..][..3];
                let source = (line + SIDE - 1) % SIDE;
                let own = unpack_row(simd, strip[1], source);
                let [west, east] = [(0, SIDE - 1), (2, 0)].map(|(tile, column)| {
                    state_in(strip[tile].iter().map(|plane| plane.0[source]), column)
                });
                let place = &mut states[line % 4 * STRIDE..][..SIDE + 2];
                (place[0], place[SIDE + 1]) = (west, east);
                own.store_slice(&mut place[1..=SIDE]);
                let active = kernel.active(own);
                let ends = u64::from(west != 0) | u64::from(east != 0) << (SIDE - 1);
                stirred[line % 4] = active | active << 1 | active >> 1 | ends;
            }
            unpacked = row + 3;

            let wanted = stirred[row % 4] | stirred[(row + 1) % 4] | stirred[(row + 2) % 4];
            let (first, mut next) = ((row + 1) % 4 * STRIDE + 1, [0; SIDE]);
            next.copy_from_slice(&states[first..][..SIDE]);
            if wanted != 0 {
                kernel.step(
                    simd,
                    Cells::<STRIDE, LENGTH> { states: &states, first },
                    wanted,
                    &mut next,
                );
            }

            let next = u8x64::from_slice(simd, &next);
            let (inside, mut changed) = (inside.as_ref().map_or(u64::MAX, |it| it.0[row]), 0);
            for (plane, Tile(words)) in out.iter_mut().enumerate() {
                let difference = (words[row] ^ pack_row(next, plane)) & inside;
                words[row] ^= difference;
                changed |= difference;
            }
            changes.add(row, changed);
        }
    }
}
