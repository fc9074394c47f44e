//! Square blocks of cells, each of which becomes one sample when the board is drawn zoomed out.

use super::PIVOT;
use crate::{Cell, CellRect};

/// A rectangle of square blocks of cells. Blocks of a given size are always aligned to the same
/// grid, so that panning the view never regroups the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blocks {
    level: u32,
    /// The column of the leftmost blocks, counted in blocks and not in cells.
    left: i64,
    top: i64,
    columns: u16,
    rows: u16,
}

impl Blocks {
    /// Returns the blocks, each 2^`level` cells wide, that cover `rect`. Returns `None` if that
    /// takes more than 65,535 blocks along either axis, or if `level` is above 60.
    pub fn covering(rect: CellRect, level: u32) -> Option<Self> {
        if level > 60 {
            return None;
        }
        let span = |from: i64, to: i64| {
            let (first, last) = (from >> level, to.checked_sub(1)?.max(from) >> level);
            Some((first, u16::try_from(last.abs_diff(first).checked_add(1)?).ok()?))
        };
        let (left, columns) = span(rect.left, rect.right)?;
        let (top, rows) = span(rect.top.checked_sub(PIVOT.y)?, rect.bottom.checked_sub(PIVOT.y)?)?;
        Some(Self { level, left, top, columns, rows })
    }

    /// The base-2 logarithm of a block's width in cells.
    pub fn level(self) -> u32 {
        self.level
    }

    /// The number of blocks across.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The number of blocks down.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The rectangle of cells that the blocks cover.
    pub fn rect(self) -> CellRect {
        let edge = |first: i64, count: u16| {
            first.saturating_add(count.into()).saturating_mul(1 << self.level)
        };
        CellRect {
            left: edge(self.left, 0),
            top: edge(self.top, 0).saturating_add(PIVOT.y),
            right: edge(self.left, self.columns),
            bottom: edge(self.top, self.rows).saturating_add(PIVOT.y),
        }
    }

    /// The column and row of the block that holds `cell`, which may be outside the rectangle.
    pub(crate) fn locate(self, cell: Cell) -> (i64, i64) {
        ((cell.x >> self.level) - self.left, ((cell.y - PIVOT.y) >> self.level) - self.top)
    }
}
