//! Stepping one tile of two-state cells, beyond whose edges nothing can live.

use fearless_simd::Level;

use super::{Band, BitKernel, Decay, KernelWork, Logic};
use crate::cells::tile::Tile;

impl BitKernel {
    /// Steps `tile` from an even generation.
    pub fn step_lone_tile(&self, level: Level, tile: &mut Tile, generations: usize) {
        self.run(level, Step { tile, generations });
    }
}

struct Step<'a> {
    tile: &'a mut Tile,
    generations: usize,
}

impl KernelWork for Step<'_> {
    #[inline(always)]
    fn run<B: Band, L: Logic, D: Decay>(self, zero: B, logic: &[L; 2], _: D) {
        for generation in 0..self.generations {
            let before = Tile(self.tile.0);
            logic[generation % 2].sweep(
                0..B::PER_TILE,
                #[inline(always)]
                |band| {
                    let rows = if band < B::PER_TILE { zero.load(&before, band) } else { zero };
                    [rows << 1, rows, rows >> 1]
                },
                #[inline(always)]
                |band, next| next.store(self.tile, band),
            );
        }
    }
}
