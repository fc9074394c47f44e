//! Stepping longer-range rules, such as Larger than Life, in the tile engine.
//!
//! A change wakes every tile within range. Awake tiles are stepped in square *blocks* that are at
//! least as wide as a neighbourhood, so that a cell's cost does not grow with the range.

mod count;
mod spans;

use std::iter;

use fearless_simd::dispatch;
use rayon::prelude::*;

use self::{count::Block, spans::spans};
use super::{
    Changes, TileEngine,
    arena::{Arena, Slot},
    schedule::Schedule,
};
use crate::{
    Cell, Grid,
    cells::tile::{SIDE, Tile, TilePos, bit_run, set_bits, within_tile},
    engine::kernel::Counter,
    rule::RangeRule,
};

fn block_of(pos: TilePos, rule: &RangeRule) -> (i64, i64) {
    let tiles_log2 = (2 * rule.reach() as usize).div_ceil(SIDE).next_power_of_two().ilog2();
    (pos.y >> tiles_log2, pos.x >> tiles_log2)
}

impl Schedule {
    /// Schedules every cell within `reach` of one that changed in `slot`.
    pub(super) fn wake_within(
        &mut self,
        arena: &Arena,
        slot: Slot,
        changes: Changes,
        reach: i64,
        grid: Grid,
    ) {
        let tile = arena.positions[slot as usize].rect();
        let [across, down] = [(0, tile.left, changes.columns), (1, tile.top, changes.rows)].map(
            |(axis, first, bits)| {
                let before = i64::from(bits.trailing_zeros());
                let after = i64::from(bits.leading_zeros());
                spans(first + before - reach..first + SIDE as i64 - after + reach, grid, axis)
            },
        );
        for rows in down {
            for columns in across.clone() {
                let (Some(x), Some(y)) = (columns.source, rows.source) else { continue };
                let (pos, (_, row)) = (TilePos::of(Cell::new(x, y)), within_tile(Cell::new(x, y)));
                match arena.find(pos) {
                    Some(slot) => self.wake(slot, bit_run(row, rows.length)),
                    None => self.missing.push((pos, bit_run(row, rows.length))),
                }
            }
        }
    }
}

impl TileEngine {
    /// Sorts the schedule so that the tiles of each block are next to each other.
    pub(super) fn sort_into_blocks(&mut self, rule: &RangeRule) {
        let positions = &self.arena.positions;
        self.current.awake.sort_unstable_by_key(|&slot| block_of(positions[slot as usize], rule));
    }

    /// Steps the next blocks until they add up to at least `tiles` tiles, and returns how many
    /// tiles were stepped.
    pub(super) fn run_blocks(&mut self, rule: &RangeRule, tiles: usize, threads: usize) -> usize {
        let (arena, grid) = (&self.arena, self.rule.grid());
        let block = |slot: &Slot| block_of(arena.positions[*slot as usize], rule);
        let (mut blocks, mut count) = (Vec::new(), 0);
        for slots in self.current.awake[self.computed..].chunk_by(|a, b| block(a) == block(b)) {
            if count >= tiles && blocks.len() >= threads {
                break;
            }
            blocks.push(slots);
            count += slots.len();
        }

        let (front, rows, level) = (self.front, &self.current.rows[..], self.kernel.level);
        let counts = &rule.counts[(self.generation % 2) as usize];
        let decay = Counter::new(self.rule);
        let step = |sums: &mut Vec<i32>, &slots: &&[Slot]| {
            let block = Block { rule, counts, decay, grid, arena, front, rows, slots };
            dispatch!(level, simd => block.step(simd, sums))
        };
        let next: Vec<Vec<Tile>> = if threads > 1 {
            blocks.par_iter().map_init(Vec::new, step).collect()
        } else {
            let mut sums = Vec::new();
            blocks.iter().map(|slots| step(&mut sums, slots)).collect()
        };

        let (slots, planes) = (&self.current.awake[self.computed..][..count], self.arena.planes);
        for (&slot, next) in iter::zip(slots, next.iter().flat_map(|tiles| tiles.chunks(planes))) {
            let inside = Tile::mask(self.arena.positions[slot as usize], grid.rect());
            let mut changes = Changes::default();
            for (Tile(old), Tile(next)) in iter::zip(self.arena.cells_mut(slot, front ^ 1), next) {
                for row in set_bits(rows[slot as usize]) {
                    let difference = (old[row] ^ next[row]) & inside.0[row];
                    old[row] ^= difference;
                    changes.add(row, difference);
                }
            }
            if changes.rows != 0 {
                self.following.wake_within(&self.arena, slot, changes, rule.reach(), grid);
            }
        }
        count
    }
}
