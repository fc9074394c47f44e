//! The eight ways to turn and flip a square.

use super::{Cell, CellRect};

/// A turn or a flip: first the axes are swapped, then each is reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Orientation {
    pub(crate) swaps: bool,
    pub(crate) reverses: [bool; 2],
}

impl Orientation {
    /// A quarter turn to the right.
    pub const CLOCKWISE: Self = Self::of(true, true, false);
    /// A quarter turn to the left.
    pub const ANTICLOCKWISE: Self = Self::of(true, false, true);
    /// Left becomes right.
    pub const FLIP_X: Self = Self::of(false, true, false);
    /// Top becomes bottom.
    pub const FLIP_Y: Self = Self::of(false, false, true);

    /// No change.
    pub(crate) const SAME: Self = Self::of(false, false, false);
    /// A half turn.
    pub(crate) const HALF_TURN: Self = Self::of(false, true, true);
    /// A flip about the diagonal from top left to bottom right.
    const DIAGONAL: Self = Self::of(true, false, false);
    /// A flip about the other diagonal.
    const ANTIDIAGONAL: Self = Self::of(true, true, true);

    /// The four turns, and then the four flips.
    pub const ALL: [Self; 8] = [
        Self::SAME,
        Self::CLOCKWISE,
        Self::HALF_TURN,
        Self::ANTICLOCKWISE,
        Self::FLIP_X,
        Self::FLIP_Y,
        Self::DIAGONAL,
        Self::ANTIDIAGONAL,
    ];

    const fn of(swaps: bool, x: bool, y: bool) -> Self {
        Self { swaps, reverses: [x, y] }
    }

    /// Where `frame` lies once it is turned about its middle. Four quarter turns bring it back.
    pub(crate) fn frame(self, frame: CellRect) -> CellRect {
        if !self.swaps {
            return frame;
        }
        let (width, height) = (frame.width() as i64, frame.height() as i64);
        let corner = Cell::new(frame.left + (width - height) / 2, frame.top + (height - width) / 2);
        CellRect::of_size(corner, height, width)
    }

    /// Where `cell` goes when `frame` is turned about its middle.
    pub(crate) fn cell(self, cell: Cell, frame: CellRect) -> Cell {
        let (x, y) = (cell.x.saturating_sub(frame.left), cell.y.saturating_sub(frame.top));
        let (x, y) = if self.swaps { (y, x) } else { (x, y) };
        let to = self.frame(frame);
        let along = |is_reversed, first: i64, end: i64, offset| match is_reversed {
            true => (end - 1).saturating_sub(offset),
            false => first.saturating_add(offset),
        };
        Cell::new(
            along(self.reverses[0], to.left, to.right, x),
            along(self.reverses[1], to.top, to.bottom, y),
        )
    }
}
