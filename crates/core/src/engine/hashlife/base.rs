//! The bottom of the recursion: the middle of one tile, up to 16 generations on, by the kernel.

use std::mem;

use crate::{
    cells::{
        tile::{SIDE, Tile},
        tree::{Id, NodeStore},
    },
    engine::kernel::{Band, Decay, KernelWork, Logic},
};

/// Cells between the tile's edge and its middle half.
const MARGIN: usize = SIDE / 4;

pub(super) struct Base<'a> {
    pub leaves: [Id; 4],
    pub generations: usize,
    pub parity: usize,
    pub store: &'a mut NodeStore,
    /// The planes of two tiles.
    pub scratch: &'a mut [Tile],
    pub result: &'a mut Id,
}

impl KernelWork for Base<'_> {
    #[inline(always)]
    fn run<B: Band, L: Logic>(self, zero: B, logic: &[L; 2], decay: impl Decay) {
        let (mut front, mut back) = self.scratch[..2 * decay.planes()].split_at_mut(decay.planes());
        self.store.dag.assemble(self.leaves, front);
        for generation in 0..self.generations {
            // What is wrong at the edges moves in one cell a generation, and never reaches the
            // middle. Rows that can no longer reach it either are left out.
            let skipped = (MARGIN + 1 + generation - self.generations) / B::ROWS;
            logic[(self.parity + generation) % 2].sweep(
                skipped..B::PER_TILE - skipped,
                #[inline(always)]
                |band| {
                    let alive = zero.load(&front[0], band);
                    [alive << 1, alive, alive >> 1]
                },
                #[inline(always)]
                |band, alive| {
                    decay.finish(
                        front,
                        band,
                        alive,
                        #[inline(always)]
                        |plane, next| next.store(&mut back[plane], band),
                    );
                },
            );
            mem::swap(&mut front, &mut back);
        }
        *self.result = self.store.leaf_within(front, MARGIN, MARGIN);
    }
}
