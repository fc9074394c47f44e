//! HashLife's base case for rule tables and marks: the centre of 16 × 16 cells, up to 4 generations
//! later.

use fearless_simd::{Simd, prelude::*, u8x64};

use crate::{
    cells::tree::ByteSquare,
    engine::kernel::{ByteKernel, Cells},
};

const SIDE: usize = 16;

/// The number of cells between the square's edge and its central half.
pub(super) const MARGIN: usize = SIDE / 4;

/// A bit for each cell of the square, in reading order.
type Mask = [u64; 4];

/// The light cone of the square's centre. Entry *n* has the cells that can still affect the centre
/// when *n* more generations follow this one.
const NEEDED: [Mask; MARGIN] = {
    let (mut needed, mut index) = ([[0; 4]; MARGIN], 0);
    while index < MARGIN * SIDE * SIDE {
        let (later, cell) = (index / (SIDE * SIDE), index % (SIDE * SIDE));
        let (x, y, edge) = (cell % SIDE, cell / SIDE, MARGIN - later);
        let is_inside = x >= edge && x < SIDE - edge && y >= edge && y < SIDE - edge;
        needed[later][cell / 64] |= (is_inside as u64) << (cell % 64);
        index += 1;
    }
    needed
};

/// A square of 16 × 16 cells that is being stepped.
#[repr(align(64))]
pub(super) struct Window {
    /// The previous generation, with padding at each end so that cells on the edge can read their
    /// neighbours.
    before: [u8; 2 * SIDE * SIDE],
    pub square: ByteSquare,
    changeable: Mask,
    /// The cells that have just changed, or at the start are not in a quiet state. Only these and
    /// their neighbours can change next.
    stirred: Mask,
}

impl Window {
    pub const EMPTY: Self =
        Self { before: [0; _], square: [[0; _]; _], changeable: [0; _], stirred: [0; _] };

    #[inline(always)]
    fn quarters(&self) -> &[[u8; 64]] {
        self.square.as_flattened().as_chunks().0
    }

    #[inline(always)]
    fn begin<S: Simd>(&mut self, simd: S, kernel: &ByteKernel) {
        for index in 0..4 {
            let states = u8x64::from_slice(simd, &self.quarters()[index]);
            self.stirred[index] = kernel.active(states);
            self.changeable[index] = kernel.changeable(states);
            states.store_slice(&mut self.before[64 + 64 * index..][..64]);
        }
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, kernel: &ByteKernel, needed: &Mask) {
        let near = dilated(self.stirred, kernel.sees_corners());
        for (index, next) in self.square.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate()
        {
            let wanted = near[index] & needed[index] & self.changeable[index];
            if wanted != 0 {
                let cells = Cells::<SIDE, _> { states: &self.before, first: 64 + 64 * index };
                kernel.step(simd, cells, wanted, next);
            }
        }
    }

    #[inline(always)]
    fn note_changes<S: Simd>(&mut self, simd: S) {
        for index in 0..4 {
            let states = u8x64::from_slice(simd, &self.quarters()[index]);
            let before = &mut self.before[64 + 64 * index..][..64];
            self.stirred[index] = !states.simd_eq(u8x64::from_slice(simd, before)).to_bitmask();
            states.store_slice(before);
        }
    }
}

/// Steps `windows` by `generations`. Only the central half of each square is correct afterward.
///
/// All the windows go through one stage before any starts the next, because loading a vector just
/// after storing part of it stalls the processor.
#[inline(always)]
pub(super) fn step<S: Simd>(
    simd: S,
    kernel: &ByteKernel,
    windows: &mut [Window],
    generations: usize,
) {
    for window in &mut *windows {
        window.begin(simd, kernel);
    }
    for later in (0..generations).rev() {
        for window in &mut *windows {
            window.step(simd, kernel, &NEEDED[later]);
        }
        if later > 0 {
            for window in &mut *windows {
                window.note_changes(simd);
            }
        }
    }
}

/// Adds the neighbours of the cells in `mask`. A bit that is shifted off the end of a row lands on
/// the square's edge, which is never needed.
#[inline(always)]
fn dilated(mask: Mask, has_corners: bool) -> Mask {
    let (mut wide, mut near) = ([0; 4], [0; 4]);
    for index in 0..4 {
        wide[index] = mask[index] | mask[index] << 1 | mask[index] >> 1;
    }
    let [a, b, c, d] = if has_corners { wide } else { mask };
    for (index, [above, own, below]) in
        [[0, a, b], [a, b, c], [b, c, d], [c, d, 0]].into_iter().enumerate()
    {
        near[index] =
            wide[index] | own << SIDE | own >> SIDE | above >> (64 - SIDE) | below << (64 - SIDE);
    }
    near
}
