//! The unit of storage: 64 × 64 cells at one bit each.

use crate::{Cell, CellRect};

/// log2 of [`SIDE`].
pub(crate) const SIDE_LOG2: u32 = 6;
/// Cells along a tile's edge.
pub(crate) const SIDE: usize = 1 << SIDE_LOG2;

/// A position in tile space: cell coordinates divided by [`SIDE`], rounded down.
/// Sorts in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TilePos {
    pub y: i64,
    pub x: i64,
}

impl TilePos {
    pub fn of(cell: Cell) -> Self {
        Self { x: cell.x >> SIDE_LOG2, y: cell.y >> SIDE_LOG2 }
    }

    pub fn offset(self, (dx, dy): (i64, i64)) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    pub fn rect(self) -> CellRect {
        let (left, top) = (self.x << SIDE_LOG2, self.y << SIDE_LOG2);
        CellRect { left, top, right: left + SIDE as i64, bottom: top + SIDE as i64 }
    }
}

/// A cell coordinate's place within its tile.
pub(crate) fn within_tile(coordinate: i64) -> usize {
    coordinate as usize % SIDE
}

/// A word with `count` bits set from bit `first` upward. `count` is 1 to 64.
pub(crate) fn bit_run(first: usize, count: usize) -> u64 {
    (u64::MAX >> (SIDE - count)) << first
}

/// One word a row, top first. Bit 0 is the leftmost cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Tile(pub [u64; SIDE]);

impl Tile {
    pub const EMPTY: Self = Self([0; SIDE]);
    pub const FULL: Self = Self([u64::MAX; SIDE]);

    /// The tile at `pos` in which exactly the cells inside `rect` are set.
    pub fn mask(pos: TilePos, rect: CellRect) -> Self {
        let mut mask = Self::EMPTY;
        if let Some(inside) = pos.rect().intersection(rect) {
            let columns = bit_run(within_tile(inside.left), inside.width() as usize);
            mask.0[within_tile(inside.top)..][..inside.height() as usize].fill(columns);
        }
        mask
    }

    pub fn is_empty(&self) -> bool {
        self.columns() == 0
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// A bit for each column that holds a live cell.
    pub fn columns(&self) -> u64 {
        self.0.iter().fold(0, |columns, row| columns | row)
    }

    /// A bit for each row that holds a live cell.
    pub fn rows(&self) -> u64 {
        self.0.iter().rev().fold(0, |rows, &row| rows << 1 | u64::from(row != 0))
    }

    /// The smallest rectangle around the live cells, were this tile at `pos`.
    pub fn bounds(&self, pos: TilePos) -> Option<CellRect> {
        let (columns, rows, whole) = (self.columns(), self.rows(), pos.rect());
        (columns != 0).then(|| CellRect {
            left: whole.left + i64::from(columns.trailing_zeros()),
            top: whole.top + i64::from(rows.trailing_zeros()),
            right: whole.right - i64::from(columns.leading_zeros()),
            bottom: whole.bottom - i64::from(rows.leading_zeros()),
        })
    }
}
