//! The arena: the small fixed board on which the fast path runs a soup. It tracks where its cells
//! are, and where they are changing.

use std::{hash::Hasher, mem};

use fearless_simd::Simd;
use rustc_hash::FxHasher;

use super::{
    cluster::Bitmap,
    grid::{
        GROUP_ROWS, GROUPS, Grid, Groups, OVERHANG, Region, STRIP_COLUMNS, STRIPS, load,
        occupied_lanes, ones, widened,
    },
};
use crate::{Cell, CellRect};

/// The generations in one step of the arena.
pub const STEP: u64 = 4;

pub const WHOLE: CellRect = CellRect::of_size(
    Cell::new(0, 0),
    (STRIPS * STRIP_COLUMNS) as i64,
    (GROUPS * GROUP_ROWS) as i64,
);

/// The safe part of the arena. A change outside it could spread beyond the arena before the soup is
/// next checked.
pub const INSIDE: CellRect =
    CellRect { left: 72, top: 36, right: WHOLE.right - 72, bottom: WHOLE.bottom - 36 };

#[derive(Default)]
pub struct Arena {
    pub cells: Grid,
    /// The cells of one step ago. They differ from `cells` only within `changing`, so a step can
    /// write over them.
    pub previous: Grid,
    /// Every cell that has been alive during a step that was asked to note the envelope.
    pub envelope: Grid,
    /// The groups that the next step must compute.
    pub changing: Region,
    /// The groups that may have live cells. It includes all that do.
    pub occupied: Region,
    /// Groups that were once in `occupied`. The two together include every group that has ever had
    /// a live cell.
    vacated: Region,
    /// How many windows have been stepped, as a measure of work.
    pub windows: u64,
}

impl Arena {
    pub fn clear(&mut self) {
        let mut used = Region::EMPTY;
        for (strip, groups) in self.ever_occupied().strips() {
            (strip - 1..=strip + 1).for_each(|strip| used.add(strip, widened(groups)));
        }
        for grid in [&mut self.cells, &mut self.previous, &mut self.envelope] {
            grid.clear(&used);
        }
        self.changing = Region::EMPTY;
        self.occupied = Region::EMPTY;
        self.vacated = Region::EMPTY;
    }

    pub fn ever_occupied(&mut self) -> &Region {
        self.occupied.strips().for_each(|(strip, groups)| self.vacated.add(strip, groups));
        &self.vacated
    }

    /// Flips the cells of `bitmap`, which must be well inside the arena.
    pub fn flip(&mut self, bitmap: Bitmap) {
        let (left, top) = (bitmap.corner.x as usize, bitmap.corner.y as usize);
        let (strip, shift) = (left / STRIP_COLUMNS, left % STRIP_COLUMNS + OVERHANG);
        for (y, &row) in (top..).zip(bitmap.rows) {
            self.cells.flip(strip, y, row << shift);
            self.cells.flip(strip + 2, y, (u128::from(row) << shift >> 64 << 16) as u64);
        }
        self.occupied.add_rect(bitmap.bounds());
        self.changing.add_rect(bitmap.bounds().grown(STEP as i64));
    }

    /// Makes the next step compute every group that is near a live cell.
    pub fn wake(&mut self) {
        for (strip, groups) in self.occupied.strips() {
            (strip - 1..=strip + 1).for_each(|strip| self.changing.add(strip, widened(groups)));
        }
    }

    /// Removes the empty groups from `occupied`.
    #[inline(always)]
    pub fn tighten<S: Simd>(&mut self, simd: S) {
        self.ever_occupied();
        for strip in ones(mem::take(&mut self.occupied.strips).into()) {
            let (rows, mut occupied) = (&self.cells.0[strip + 1].0, 0);
            let mut waiting = mem::take(&mut self.occupied.groups[strip]);
            while waiting != 0 {
                let group = waiting.trailing_zeros() as usize % GROUPS;
                waiting &= !(0xff << group);
                let any = load(simd, &rows[0], group + 1)
                    | load(simd, &rows[1], group + 1)
                    | load(simd, &rows[2], group + 1)
                    | load(simd, &rows[3], group + 1);
                occupied |= Groups::from(occupied_lanes(any)) << group;
            }
            self.occupied.add(strip, occupied);
        }
    }

    /// A hash of the live cells, and the population. Call [`tighten`](Self::tighten) first.
    #[inline(always)]
    pub fn summary(&self) -> (u64, u32) {
        let (mut hasher, mut population) = (FxHasher::default(), 0);
        for (strip, groups) in self.occupied.strips() {
            hasher.write_usize(strip);
            hasher.write_u128(groups);
            for group in ones(groups) {
                let [a, b, c, d] = &self.cells.0[strip + 1].0;
                for (one, other) in [(a, b), (c, d)] {
                    let rows = u64::from(one[group + 1]) | u64::from(other[group + 1]) << 32;
                    // The hash so far is mixed in, because `FxHasher` alone would let one change in
                    // the high bits cancel another.
                    hasher.write_u64(rows ^ hasher.finish());
                    population += rows.count_ones();
                }
            }
        }
        (hasher.finish(), population)
    }
}
