//! How the arena's cells are laid out.
//!
//! The arena is cut into *strips* of 24 columns, and a strip into *groups* of four rows. A row of a
//! strip is the middle 24 bits of a word. The four rows of a group are in four arrays, so that a
//! [window](super::window) that starts at any group is four plain loads.

use std::{
    iter,
    ops::{BitOr, Range, Shl, Shr},
};

use fearless_simd::{Simd, prelude::*, u32x8};

use crate::{Cell, CellRect};

pub const STRIPS: usize = 32;
pub const STRIP_COLUMNS: usize = 24;
pub const GROUPS: usize = 128;
pub const GROUP_ROWS: usize = 4;

/// The mask of the bits in a word that hold cells. `MARGIN` bits are unused at each end.
pub const COLUMNS: u32 = 0x0fff_fff0;
pub const MARGIN: u32 = 4;

/// A mask with a bit for each group of a strip.
pub type Groups = u128;

/// The cells of one strip. Row 4*g* + *k* is at `[k][g + 1]`, and the rest is empty padding for
/// windows that overhang.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Strip(pub [[u32; GROUPS + 16]; GROUP_ROWS]);

/// The cells of the whole arena. Strip *s* is at index `s + 1`, and there are empty strips at both
/// ends.
pub struct Grid(pub Box<[Strip; STRIPS + 3]>);

/// How many columns a [wide row](Grid::wide_row) has to the left of its strip.
pub const OVERHANG: usize = 8;

impl Default for Grid {
    fn default() -> Self {
        Self(Box::new([Strip([[0; GROUPS + 16]; GROUP_ROWS]); STRIPS + 3]))
    }
}

impl Grid {
    /// The cells in row `y` of a strip. Bit 0 is the strip's first column.
    #[inline(always)]
    pub fn row(&self, strip: usize, y: usize) -> u32 {
        self.0[strip + 1].0[y % GROUP_ROWS][y / GROUP_ROWS + 1] >> MARGIN
    }

    /// The y and the cells of the first row in a group that has any live cells.
    #[inline(always)]
    pub fn first_row(&self, strip: usize, group: usize) -> Option<(usize, u32)> {
        let occupied = |k: usize| u32::from(self.row(strip, group * GROUP_ROWS + k) != 0) << k;
        let first =
            (occupied(0) | occupied(1) | occupied(2) | occupied(3)).trailing_zeros() as usize;
        let y = group * GROUP_ROWS + first;
        (first < GROUP_ROWS).then(|| (y, self.row(strip, y)))
    }

    /// A *wide row*: 64 cells of row `y`, starting [`OVERHANG`] columns to the left of the strip.
    #[inline(always)]
    pub fn wide_row(&self, strip: usize, y: usize) -> u64 {
        let part = |index: usize| {
            u64::from(self.0[strip + index].0[y % GROUP_ROWS][y / GROUP_ROWS + 1] >> MARGIN)
        };
        part(0) >> 16 | part(1) << 8 | part(2) << 32 | part(3) << 56
    }

    /// Flips the cells of a [wide row](Self::wide_row).
    #[inline(always)]
    pub fn flip(&mut self, strip: usize, y: usize, cells: u64) {
        let parts = [cells << 16, cells >> 8, cells >> 32, cells >> 56];
        for (index, part) in parts.into_iter().enumerate() {
            self.0[strip + index].0[y % GROUP_ROWS][y / GROUP_ROWS + 1] ^=
                (part as u32) << MARGIN & COLUMNS;
        }
    }

    pub fn live_cells(&self, region: &Region) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (strip, groups) in region.strips() {
            for y in rows_of(groups) {
                let columns = ones(self.row(strip, y).into());
                cells.extend(
                    columns.map(|x| Cell::new((strip * STRIP_COLUMNS + x) as i64, y as i64)),
                );
            }
        }
        cells
    }

    pub fn clear(&mut self, region: &Region) {
        for (strip, groups) in region.strips() {
            let Range { start, end } = span(groups);
            self.0[strip + 1].0.iter_mut().for_each(|rows| rows[start + 1..=end].fill(0));
        }
    }
}

/// A part of the arena, as a set of groups.
#[derive(Clone, Copy, Default)]
pub struct Region {
    pub groups: [Groups; STRIPS],
    /// A mask of the strips that have any group in the region.
    pub strips: u32,
}

impl Region {
    pub const EMPTY: Self = Self { groups: [0; STRIPS], strips: 0 };

    #[inline(always)]
    pub fn add(&mut self, strip: usize, groups: Groups) {
        self.groups[strip % STRIPS] |= groups;
        self.strips |= u32::from(groups != 0) << (strip % STRIPS);
    }

    /// Adds the groups that overlap `rect`, which must be inside the arena.
    pub fn add_rect(&mut self, rect: CellRect) {
        let (strips, groups) = covering(rect);
        strips.for_each(|strip| self.add(strip, groups));
    }

    /// Whether the region overlaps `rect`, which must be inside the arena.
    #[inline(always)]
    pub fn meets(&self, rect: CellRect) -> bool {
        let (strips, groups) = covering(rect);
        strips.fold(0, |all, strip| all | self.groups[strip % STRIPS]) & groups != 0
    }

    #[inline(always)]
    pub fn strips(&self) -> impl Iterator<Item = (usize, Groups)> {
        ones(self.strips.into()).map(|strip| (strip, self.groups[strip % STRIPS]))
    }

    pub fn bounds(&self) -> Option<CellRect> {
        let groups = span(self.strips().map(|(_, groups)| groups).reduce(|a, b| a | b)?);
        let strips = span(self.strips.into());
        Some(CellRect {
            left: (strips.start * STRIP_COLUMNS) as i64,
            top: (groups.start * GROUP_ROWS) as i64,
            right: (strips.end * STRIP_COLUMNS) as i64,
            bottom: (groups.end * GROUP_ROWS) as i64,
        })
    }
}

#[inline(always)]
fn covering(rect: CellRect) -> (Range<usize>, Groups) {
    let strips = rect.left as usize / STRIP_COLUMNS..(rect.right as usize).div_ceil(STRIP_COLUMNS);
    let (first, last) = (rect.top as usize / GROUP_ROWS, (rect.bottom as usize - 1) / GROUP_ROWS);
    (strips, Groups::MAX << first & Groups::MAX >> (GROUPS - 1 - last))
}

/// The range from the lowest set bit to the highest. At least one bit must be set.
fn span(bits: u128) -> Range<usize> {
    bits.trailing_zeros() as usize..(u128::BITS - bits.leading_zeros()) as usize
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut bits: u128) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// The y of each row in these groups.
#[inline(always)]
pub fn rows_of(groups: Groups) -> impl Iterator<Item = usize> {
    ones(groups).flat_map(|group| group * GROUP_ROWS..(group + 1) * GROUP_ROWS)
}

/// A mask of `groups` together with the group above and the group below each.
#[inline(always)]
pub fn widened<G>(groups: G) -> G
where
    G: Copy + BitOr<Output = G> + Shl<u32, Output = G> + Shr<u32, Output = G>,
{
    groups | groups << 1 | groups >> 1
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, rows: &[u32], index: usize) -> u32x8<S> {
    u32x8::from_slice(simd, &rows[index..index + 8])
}

/// A bit for each lane that is not zero.
#[inline(always)]
pub fn occupied_lanes<S: Simd>(vector: u32x8<S>) -> u8 {
    !(vector.simd_eq(u32x8::splat(vector.simd, 0)).to_bitmask() as u8)
}
