//! Running the kernel over a batch of tiles, on one thread or several.

use std::{mem, ops::Range};

use fearless_simd::dispatch;

use super::{
    Changes, arena::Slot, byte_batch, long_step::LongStep, piece_memo::PieceMemo, stride::Stride,
};
use crate::{
    CellRect,
    cells::{
        memory::prefetch,
        tile::{Tile, TilePos, bit_run},
    },
    engine::kernel::{Band, Decay, Kernel, KernelWork, Logic, Program},
};

/// The fewest tiles of Life that are worth handing to another thread.
pub(super) const TILES_PER_TASK: usize = 40;

/// The fewest tiles for which prefetching pays. A smaller batch stays in the cache by itself.
const PREFETCH_FROM: usize = 512;

/// The inputs that all the tiles of one step share.
pub(super) struct Batch<'a> {
    pub kernel: &'a Kernel,
    /// The parity of the generation in `front`.
    pub parity: usize,
    pub stride: Stride,
    pub planes: usize,
    /// The fewest tiles worth handing to another thread.
    pub tiles_per_task: usize,
    /// The most memory that each [`PieceMemo`] may use.
    pub memo_bytes: usize,
    /// The rectangle of a bounded grid.
    pub edge: Option<CellRect>,
    pub front: &'a [Tile],
    pub positions: &'a [TilePos],
    pub links: &'a [[Slot; 9]],
    pub rows: &'a [u64],
}

/// The part of the back buffer that one thread may write.
pub(super) struct Output<'a> {
    pub first_slot: Slot,
    pub tiles: &'a mut [Tile],
    /// Where each tile of the batch changed, in the order of its slots.
    pub changes: &'a mut [Changes],
    /// One memo for each thread that this output may be split among.
    pub memos: &'a mut [PieceMemo],
}

impl Batch<'_> {
    /// The rectangle of the grid, if any part of the tile in `slot` lies beyond it.
    #[inline(always)]
    pub fn edge_across(&self, slot: Slot) -> Option<CellRect> {
        self.edge.filter(|edge| !edge.encloses(self.positions[slot as usize].rect()))
    }

    /// Steps `slots`, which must be sorted, on up to `threads` of the current pool's threads.
    /// Splitting them evenly gives each thread much the same tiles every step, and so a warm cache.
    pub fn run(&self, slots: &[Slot], output: Output, threads: usize) {
        let threads = threads.min(slots.len() / self.tiles_per_task);
        if threads < 2 {
            return match &self.kernel.program {
                Program::Bits(kernel) if self.stride == Stride::Long => {
                    kernel.run(self.kernel.level, LongStep { batch: self, slots, output })
                }
                Program::Bits(kernel) => {
                    kernel.run(self.kernel.level, Share { batch: self, slots, output });
                }
                Program::Bytes(kernel) => {
                    dispatch!(self.kernel.level, simd => byte_batch::run(simd, kernel, self, slots, output));
                }
                Program::Range(_) => unreachable!("a longer range is stepped in blocks"),
            };
        }
        let (low, high) = slots.split_at(slots.len() * (threads / 2) / threads);
        let tiles = output.tiles.split_at_mut((high[0] - output.first_slot) as usize * self.planes);
        let changes = output.changes.split_at_mut(low.len());
        let memos = output.memos.split_at_mut(threads / 2);
        let low_output = Output {
            first_slot: output.first_slot,
            tiles: tiles.0,
            changes: changes.0,
            memos: memos.0,
        };
        let high_output =
            Output { first_slot: high[0], tiles: tiles.1, changes: changes.1, memos: memos.1 };
        rayon::join(
            || self.run(low, low_output, threads / 2),
            || self.run(high, high_output, threads.div_ceil(2)),
        );
    }
}

/// One thread's part of a batch that is stepped by a single generation.
struct Share<'a> {
    batch: &'a Batch<'a>,
    slots: &'a [Slot],
    output: Output<'a>,
}

impl KernelWork for Share<'_> {
    #[inline(always)]
    fn run<B: Band, L: Logic, D: Decay>(self, zero: B, logic: &[L; 2], decay: D) {
        let Self { batch, slots, output } = self;
        let (logic, planes) = (&logic[batch.parity], decay.planes());
        // The direction alternates, so that each generation starts with the tiles that are still in
        // the cache.
        let onward: isize = if batch.parity == 0 { 1 } else { -1 };
        for done in 0..slots.len() {
            let index = if onward > 0 { done } else { slots.len() - 1 - done };
            let (slot, changes) = (slots[index], &mut output.changes[index]);
            let soon = slots.get(index.wrapping_add_signed(2 * onward));
            if let Some(&soon) = soon.filter(|_| slots.len() >= PREFETCH_FROM) {
                let out = &output.tiles[(soon - output.first_slot) as usize * planes];
                for tile in [&batch.front[soon as usize * planes], out] {
                    tile.0.iter().step_by(8).for_each(|word| prefetch(word));
                }
            }
            let out = &mut output.tiles[(slot - output.first_slot) as usize * planes..][..planes];
            let slot = slot as usize;
            let cells = &batch.front[slot * planes..][..planes];
            let tile =
                |direction: usize| &batch.front[batch.links[slot][direction] as usize * planes];
            let strips = [
                [tile(0), tile(1), tile(2)],
                [tile(3), tile(4), tile(5)],
                [tile(6), tile(7), tile(8)],
            ];
            let clipped;
            let inside = match batch.edge_across(slot as Slot) {
                Some(edge) => {
                    clipped = Tile::mask(batch.positions[slot], edge);
                    &clipped
                }
                None => &Tile::FULL,
            };

            let mut rows = batch.rows[slot];
            let (mut changed_rows, mut changed_columns) = (0, zero);
            while rows != 0 {
                let bands = take_span::<B, L>(&mut rows);
                logic.sweep(
                    bands,
                    #[inline(always)]
                    |band| {
                        let [west, middle, east] =
                            strips[band.wrapping_add(B::PER_TILE) / B::PER_TILE];
                        let alive = zero.load(middle, band);
                        [
                            alive << 1 | zero.load(west, band) >> 63,
                            alive,
                            alive >> 1 | zero.load(east, band) << 63,
                        ]
                    },
                    #[inline(always)]
                    |band, alive| {
                        let mut changed = zero;
                        decay.finish(
                            cells,
                            band,
                            alive,
                            #[inline(always)]
                            |plane, next| {
                                let old = zero.load(&out[plane], band);
                                let difference = (old ^ next) & zero.load(inside, band);
                                (old ^ difference).store(&mut out[plane], band);
                                changed = changed | difference;
                            },
                        );
                        changed_rows |= changed.occupied_rows() << (band * B::ROWS);
                        changed_columns = changed_columns | changed;
                    },
                );
            }
            *changes = Changes { rows: changed_rows, columns: changed_columns.occupied_columns() };
        }
    }
}

/// Removes the topmost scheduled rows from the mask `rows`, and returns the range of bands that
/// covers them.
#[inline(always)]
fn take_span<B: Band, L: Logic>(rows: &mut u64) -> Range<usize> {
    let first = rows.trailing_zeros() as usize / B::ROWS;
    if !L::IS_COSTLY {
        // Under a cheap rule, skipping the unscheduled rows in between would cost more in branches
        // than it saves.
        return first..mem::take(rows).ilog2() as usize / B::ROWS + 1;
    }
    let (mut end, mut band) = (first, bit_run(first * B::ROWS, B::ROWS));
    while *rows & band != 0 {
        *rows &= !band;
        band <<= B::ROWS;
        end += 1;
    }
    first..end
}
