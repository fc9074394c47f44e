//! Computing the next generation of one block of tiles, from the [running sums](Sums) of the cells
//! around it.
//!
//! The sums may wrap round. A count is a difference of sums, so it still comes out right.

use fearless_simd::{Simd, i32x8, i32x16, prelude::*, u64x4};

use super::spans::spans;
use crate::{
    Cell, CellRect, Grid,
    cells::tile::{SIDE, Tile, TilePos, set_bits, state_in, within_tile},
    engine::{
        kernel::{Band, Counter, Decay},
        tiled::arena::{Arena, Slot, VOID},
    },
    rule::{Counts, RangeRule, Sums},
};

/// For each byte of cells, its prefix sums: how many are alive up to and including each bit.
static BYTE_SUMS: [[i32; 8]; 256] = {
    let (mut sums, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        sums[index / 8][index % 8] = ((index / 8) & ((2 << (index % 8)) - 1)).count_ones() as i32;
        index += 1;
    }
    sums
};

pub(super) struct Block<'a> {
    pub rule: &'a RangeRule,
    /// The counts that give birth, and the counts that allow survival.
    pub counts: &'a [Counts; 2],
    pub decay: Option<Counter>,
    pub grid: Grid,
    pub arena: &'a Arena,
    pub front: usize,
    /// For each slot, a mask of the rows to compute.
    pub rows: &'a [u64],
    pub slots: &'a [Slot],
}

impl Block<'_> {
    /// Returns the next generation's planes for each of the block's tiles in turn. Only the
    /// scheduled rows are correct.
    #[inline(always)]
    pub fn step<S: Simd>(&self, simd: S, buffer: &mut Vec<i32>) -> Vec<Tile> {
        let planes = self.arena.planes;
        let mut next = vec![Tile::EMPTY; self.slots.len() * planes];
        let is_triangular = self.rule.shape.is_triangular();
        for parity in 0..=usize::from(is_triangular) {
            let sums = self.rule.sums(parity);
            let window = self.window(sums);
            self.sum(simd, window, sums, buffer);
            let width = window.width() as i64;
            for (&slot, next) in self.slots.iter().zip(next.chunks_mut(planes)) {
                let (tile, alive) = (self.rect_of(slot), &self.arena.cells(slot, self.front)[0]);
                for row in set_bits(self.rows[slot as usize]) {
                    let y = tile.top + row as i64;
                    let first = (y - window.top) * width + (tile.left - window.left);
                    let mut counts = [i32x16::splat(simd, 0); 4];
                    for &((right, down), factor) in &sums.terms {
                        let terms = &buffer[(first + down * width + right) as usize..][..SIDE];
                        for (count, terms) in counts.iter_mut().zip(terms.chunks_exact(16)) {
                            *count += i32x16::from_slice(simd, terms) * i32x16::splat(simd, factor);
                        }
                    }
                    let lives = among(counts, &self.counts[0]) & !alive.0[row]
                        | among(counts, &self.counts[1]) & alive.0[row];
                    let alike = 0x5555_5555_5555_5555 << ((y + parity as i64) & 1);
                    next[0].0[row] |= lives & if is_triangular { alike } else { u64::MAX };
                }
            }
        }
        if let Some(decay) = self.decay {
            let zero = u64x4::splat(simd, 0);
            for (&slot, next) in self.slots.iter().zip(next.chunks_mut(planes)) {
                for band in 0..u64x4::<S>::PER_TILE {
                    decay.finish(
                        self.arena.cells(slot, self.front),
                        band,
                        Band::load(zero, &next[0], band),
                        #[inline(always)]
                        |plane, cells| Band::store(cells, &mut next[plane], band),
                    );
                }
            }
        }
        next
    }

    fn rect_of(&self, slot: Slot) -> CellRect {
        self.arena.positions[slot as usize].rect()
    }

    /// The rectangle over which running sums are needed.
    fn window(&self, sums: &Sums) -> CellRect {
        let scheduled = self.slots.iter().map(|&slot| {
            let (tile, rows) = (self.rect_of(slot), self.rows[slot as usize]);
            let (above, below) = (rows.trailing_zeros(), rows.leading_zeros());
            CellRect {
                top: tile.top + i64::from(above),
                bottom: tile.bottom - i64::from(below),
                ..tile
            }
        });
        let own = scheduled.reduce(CellRect::union).unwrap_or(self.rect_of(VOID));
        let shifted = |&((right, down), _): &_| own.moved_to(own.corner().offset(right, down));
        sums.terms.iter().map(shifted).fold(own, CellRect::union)
    }

    /// Fills `buffer` with the running sums over `window`, row by row.
    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S, window: CellRect, sums: &Sums, buffer: &mut Vec<i32>) {
        let (width, area) = (window.width() as usize, (window.width() * window.height()) as usize);
        // The buffer has eight entries to spare, because sums are written eight at a time.
        buffer.resize(buffer.len().max(area + 8), 0);
        let (mut at, mut strip) = (0, Vec::new());
        for down in spans(window.top..window.bottom, self.grid, 1) {
            strip.clear();
            strip.extend(spans(window.left..window.right, self.grid, 0).map(|across| {
                let cell = across.source.zip(down.source).map(|(x, y)| Cell::new(x, y));
                let slot = cell.and_then(|cell| self.arena.find(TilePos::of(cell))).unwrap_or(VOID);
                (
                    self.arena.cells(slot, self.front),
                    cell.map_or((0, 0), within_tile),
                    across.length,
                )
            }));
            for row in 0..down.length {
                let mut total = 0i32;
                for &(planes, (column, first_row), length) in &strip {
                    let row = first_row + row;
                    if self.rule.state_weights.is_some() {
                        for (sum, column) in buffer[at..][..length].iter_mut().zip(column..) {
                            let state = state_in(planes.iter().map(|plane| plane.0[row]), column);
                            total += self.rule.weight_of(state);
                            *sum = total;
                        }
                    } else {
                        let cells =
                            planes[0].0[row] >> column << (SIDE - length) >> (SIDE - length);
                        let out = buffer[at..][..length.next_multiple_of(8)].chunks_exact_mut(8);
                        for (out, byte) in out.zip(cells.to_le_bytes()) {
                            let sums = &BYTE_SUMS[usize::from(byte)];
                            (i32x8::from_slice(simd, sums) + i32x8::splat(simd, total))
                                .store_slice(out);
                            total += sums[7];
                        }
                    }
                    at += length;
                }
            }
        }
        for &(right, down) in &sums.directions {
            // A diagonal sum wraps round from the far side of the window. That does no harm, since
            // whatever it carries in cancels out of each count.
            let step = (down * width as i64 + right) as usize;
            for start in (step..area).step_by(step) {
                let (before, rest) = buffer[start - step..area].split_at_mut(step);
                for (sum, before) in rest.iter_mut().zip(before) {
                    *sum = sum.wrapping_add(*before);
                }
            }
        }
    }
}

/// A mask of the cells in a row whose count is one of `wanted`.
#[inline(always)]
fn among<S: Simd>(counts: [i32x16<S>; 4], wanted: &Counts) -> u64 {
    let mut found = 0;
    for range in &wanted.ranges {
        for (quarter, counts) in counts.into_iter().enumerate() {
            let low = i32x16::splat(counts.simd, *range.start());
            let high = i32x16::splat(counts.simd, *range.end());
            found |= (counts.simd_ge(low) & counts.simd_le(high)).to_bitmask() << (16 * quarter);
        }
    }
    if wanted.is_inverted { !found } else { found }
}
