//! Runs the kernel over a list of tiles, on one thread or several.

use std::iter;

use super::{Changes, arena::Slot};
use crate::{
    CellRect,
    kernel::{Band, Decay, Kernel, Logic, Registers, Task},
    tile::{Tile, TilePos},
};

/// The fewest tiles worth handing to another thread.
pub(super) const TILES_PER_TASK: usize = 64;

/// What every tile of one generation reads.
pub(super) struct Batch<'a> {
    pub kernel: &'a Kernel,
    /// Of the generation in `front`.
    pub parity: usize,
    pub planes: usize,
    /// The edge of a bounded grid.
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
    /// One for each tile computed.
    pub changes: &'a mut [Changes],
}

impl Batch<'_> {
    /// Computes `slots`, which must be sorted, on the current thread pool.
    pub fn run_parallel(&self, slots: &[Slot], output: Output) {
        if slots.len() < 2 * TILES_PER_TASK {
            return self.run(slots, output, &mut self.kernel.registers());
        }
        let (low, high) = slots.split_at(slots.len() / 2);
        let tiles = output.tiles.split_at_mut((high[0] - output.first_slot) as usize * self.planes);
        let changes = output.changes.split_at_mut(low.len());
        let low_output =
            Output { first_slot: output.first_slot, tiles: tiles.0, changes: changes.0 };
        let high_output = Output { first_slot: high[0], tiles: tiles.1, changes: changes.1 };
        rayon::join(|| self.run_parallel(low, low_output), || self.run_parallel(high, high_output));
    }

    pub fn run(&self, slots: &[Slot], output: Output, registers: &mut Registers) {
        self.kernel.run(Share { batch: self, slots, output, registers });
    }
}

/// One thread's part of a batch.
struct Share<'a> {
    batch: &'a Batch<'a>,
    slots: &'a [Slot],
    output: Output<'a>,
    registers: &'a mut Registers,
}

impl Task for Share<'_> {
    #[inline(always)]
    fn run<B: Band, L: Logic>(self, zero: B, logic: &[L; 2], decay: impl Decay) {
        let Self { batch, slots, output, registers } = self;
        let (logic, planes) = (&logic[batch.parity], decay.planes());
        for (&slot, changes) in iter::zip(slots, output.changes) {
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
            let inside = match batch.edge {
                Some(edge) if !edge.encloses(batch.positions[slot].rect()) => {
                    clipped = Tile::mask(batch.positions[slot], edge);
                    &clipped
                }
                _ => &Tile::FULL,
            };

            // One span from the first row to the last: skipping gaps costs more in branches than
            // it saves.
            let rows = batch.rows[slot];
            let bands =
                rows.trailing_zeros() as usize / B::ROWS..rows.ilog2() as usize / B::ROWS + 1;
            let (mut changed_rows, mut changed_columns) = (0, zero);
            logic.sweep(
                bands,
                registers,
                #[inline(always)]
                |band| {
                    let [west, middle, east] = strips[band.wrapping_add(B::PER_TILE) / B::PER_TILE];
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
            *changes = Changes { rows: changed_rows, columns: changed_columns.occupied_columns() };
        }
    }
}
