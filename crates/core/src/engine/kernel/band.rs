//! The vectors that a rule's logic works on, and how each kind finds the rows next to its own.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::{Simd, prelude::*, u8x32, u8x64, u16x32, u32x8, u64x4, u64x8};

use crate::cells::tile::{SIDE, Tile};

/// A vector of cells, at one bit each.
///
/// The methods that take `self` without using its value need it for its instruction set.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// A vector with as much of `row` as fits in each of its lanes.
    fn repeat(self, row: u64) -> Self;

    /// Takes each bit from `if_set` where `self` has a 1, and from `if_clear` elsewhere.
    #[inline(always)]
    fn pick(self, if_clear: Self, if_set: Self) -> Self {
        if_clear ^ (self & (if_clear ^ if_set))
    }
}

macro_rules! impl_bits {
    ($($vector:ident of $lane:ty),*) => {$(
        impl<S: Simd> Bits for $vector<S> {
            #[inline(always)]
            fn repeat(self, row: u64) -> Self {
                Self::splat(self.simd, row as $lane)
            }
        }
    )*};
}

impl_bits!(u8x32 of u8, u8x64 of u8, u16x32 of u16, u32x8 of u32, u64x4 of u64, u64x8 of u64);

/// A vector whose lanes are rows, so that shifting it moves each cell sideways.
pub(crate) trait Shift: Bits + Shl<u32, Output = Self> + Shr<u32, Output = Self> {}

impl<B: Bits + Shl<u32, Output = B> + Shr<u32, Output = B>> Shift for B {}

/// A vector of cells that can be lined up with the cells above and below them.
pub(crate) trait Rows: Bits {
    /// For each row of this vector, the row above it. `before` is the vector that comes before this
    /// one.
    fn rows_above(self, before: Self) -> Self;

    /// For each row of this vector, the row below it. `after` is the vector that comes after this
    /// one.
    fn rows_below(self, after: Self) -> Self;

    /// For each cell and the two above and below it: whether an odd number of the three are set,
    /// and whether they differ.
    #[inline(always)]
    fn odd_and_mixed(self, before: Self, after: Self) -> [Self; 2] {
        let (unlike_above, below) = (self.rows_above(before) ^ self, self.rows_below(after));
        [unlike_above ^ below, unlike_above | self ^ below]
    }
}

/// A *band*: a few consecutive rows of 64 cells, one in each lane of a vector.
pub(crate) trait Band: Rows + Shift {
    const ROWS: usize;
    /// The number of bands in a tile.
    const PER_TILE: usize = SIDE / Self::ROWS;

    /// Loads a band from the start of `rows`.
    fn read(self, rows: &[u64]) -> Self;

    fn write(self, rows: &mut [u64]);

    /// A mask with a bit for each row that has a live cell.
    fn occupied_rows(self) -> u64;

    /// A mask with a bit for each column that has a live cell.
    fn occupied_columns(self) -> u64;

    /// Loads band number `index` of `tile`. The index wraps round, so that it can also count into
    /// the tile above or below.
    #[inline(always)]
    fn load(self, tile: &Tile, index: usize) -> Self {
        self.read(&tile.0[index % Self::PER_TILE * Self::ROWS..])
    }

    #[inline(always)]
    fn store(self, tile: &mut Tile, index: usize) {
        self.write(&mut tile.0[index % Self::PER_TILE * Self::ROWS..]);
    }
}

macro_rules! impl_band {
    ($vector:ident, $rows:literal) => {
        impl<S: Simd> Rows for $vector<S> {
            #[inline(always)]
            fn rows_above(self, before: Self) -> Self {
                before.slide::<{ $rows - 1 }>(self)
            }

            #[inline(always)]
            fn rows_below(self, after: Self) -> Self {
                self.slide::<1>(after)
            }
        }

        impl<S: Simd> Band for $vector<S> {
            const ROWS: usize = $rows;

            #[inline(always)]
            fn read(self, rows: &[u64]) -> Self {
                Self::from_slice(self.simd, &rows[..$rows])
            }

            #[inline(always)]
            fn write(self, rows: &mut [u64]) {
                self.store_slice(&mut rows[..$rows]);
            }

            #[inline(always)]
            fn occupied_rows(self) -> u64 {
                self.simd_eq(self.repeat(0)).to_bitmask() ^ ((1 << $rows) - 1)
            }

            #[inline(always)]
            fn occupied_columns(self) -> u64 {
                <[u64; $rows]>::from(self).into_iter().fold(0, u64::bitor)
            }
        }
    };
}

impl_band!(u64x4, 4);
impl_band!(u64x8, 8);
