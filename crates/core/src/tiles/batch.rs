//! Runs the kernel over a list of tiles, on one thread or several.

use std::iter;

use fearless_simd::{Level, Simd, dispatch};

use super::{
    Changes,
    arena::Slot,
    kernel::{self, Life, Table, Transition},
};
use crate::{
    CellRect, Rule,
    tile::{Tile, TilePos},
};

/// The fewest tiles worth handing to another thread.
pub(super) const TILES_PER_TASK: usize = 128;

/// What every tile of one generation reads.
pub(super) struct Batch<'a> {
    pub level: Level,
    pub rule: Rule,
    /// The edge of a bounded grid.
    pub grid: Option<CellRect>,
    pub front: &'a [Tile],
    pub positions: &'a [TilePos],
    pub links: &'a [[Slot; 9]],
    pub rows: &'a [u64],
}

/// The part of the back buffer that one thread may write.
pub(super) struct Output<'a> {
    pub first_slot: Slot,
    pub tiles: &'a mut [Tile],
    /// One for each tile computed.
    pub changes: &'a mut [Changes],
}

impl Batch<'_> {
    /// Computes `slots`, which must be sorted, on the current thread pool.
    pub fn run_parallel(&self, slots: &[Slot], output: Output) {
        if slots.len() < 2 * TILES_PER_TASK {
            return self.run(slots, output);
        }
        let (low, high) = slots.split_at(slots.len() / 2);
        let tiles = output.tiles.split_at_mut((high[0] - output.first_slot) as usize);
        let changes = output.changes.split_at_mut(low.len());
        let low_output =
            Output { first_slot: output.first_slot, tiles: tiles.0, changes: changes.0 };
        let high_output = Output { first_slot: high[0], tiles: tiles.1, changes: changes.1 };
        rayon::join(|| self.run_parallel(low, low_output), || self.run_parallel(high, high_output));
    }

    pub fn run(&self, slots: &[Slot], output: Output) {
        if self.rule.is_life() {
            dispatch!(self.level, simd => self.run_with(simd, &Life, slots, output));
        } else {
            dispatch!(self.level, simd => {
                self.run_with(simd, &Table::new(simd, self.rule), slots, output)
            });
        }
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &self,
        simd: S,
        transition: &impl Transition<S>,
        slots: &[Slot],
        output: Output,
    ) {
        for (&slot, changes) in iter::zip(slots, output.changes) {
            let out = &mut output.tiles[(slot - output.first_slot) as usize];
            let slot = slot as usize;
            let tile = |direction: usize| &self.front[self.links[slot][direction] as usize];
            let strips = [
                [tile(0), tile(1), tile(2)],
                [tile(3), tile(4), tile(5)],
                [tile(6), tile(7), tile(8)],
            ];
            let clipped;
            let mask = match self.grid {
                Some(grid) if !grid.encloses(self.positions[slot].rect()) => {
                    clipped = Tile::mask(self.positions[slot], grid);
                    &clipped
                }
                _ => &Tile::FULL,
            };
            *changes = kernel::step_tile(simd, transition, strips, mask, self.rows[slot], out);
        }
    }
}
