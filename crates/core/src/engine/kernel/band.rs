//! A few rows of 64 cells in one vector.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::{Simd, prelude::*, u64x4, u64x8};

use crate::cells::tile::{SIDE, Tile};

/// What a rule's logic needs of the cells that it steps.
///
/// The methods that take `self` without using its value need it for its instruction set.
pub(crate) trait Rows:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    fn repeat(self, row: u64) -> Self;

    /// The row above each of these, given the rows `before`.
    fn rows_above(self, before: Self) -> Self;

    /// The row below each of these, given the rows `after`.
    fn rows_below(self, after: Self) -> Self;

    /// Bit by bit, `if_set` where this is set and `if_clear` elsewhere.
    #[inline(always)]
    fn pick(self, if_clear: Self, if_set: Self) -> Self {
        if_clear ^ (self & (if_clear ^ if_set))
    }
}

pub(crate) trait Band: Rows + Shl<u32, Output = Self> + Shr<u32, Output = Self> {
    const ROWS: usize;
    /// Bands in a tile.
    const PER_TILE: usize = SIDE / Self::ROWS;

    /// The first rows of `rows`.
    fn read(self, rows: &[u64]) -> Self;

    fn write(self, rows: &mut [u64]);

    /// A bit for each row that is not zero.
    fn occupied_rows(self) -> u64;

    /// The union of the rows.
    fn occupied_columns(self) -> u64;

    /// Band `index` of `tile`, counting round from the bottom to the top.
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
            fn repeat(self, row: u64) -> Self {
                Self::splat(self.simd, row)
            }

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

/// Gives a wrapper of one vector the operators that [`Rows`] needs.
macro_rules! impl_operators {
    ($wrapper:ident<$parameter:ident: $bound:path>) => {
        impl_operators!($wrapper<$parameter: $bound>, BitAnd, bitand, other);
        impl_operators!($wrapper<$parameter: $bound>, BitOr, bitor, other);
        impl_operators!($wrapper<$parameter: $bound>, BitXor, bitxor, other);
        impl_operators!($wrapper<$parameter: $bound>, Not, not);
    };
    ($wrapper:ident<$parameter:ident: $bound:path>, $operator:ident, $method:ident $(, $other:ident)?) => {
        impl<$parameter: $bound> std::ops::$operator for $wrapper<$parameter> {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $other: Self)?) -> Self {
                Self(std::ops::$operator::$method(self.0 $(, $other.0)?))
            }
        }
    };
}
pub(crate) use impl_operators;
