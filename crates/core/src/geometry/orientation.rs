//! The eight rotations and reflections of a square.

use super::{Cell, CellRect};

/// A rotation or reflection of a square. It first swaps the axes or not, and then reverses each
/// axis or not.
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
    /// A reflection that exchanges left and right.
    pub const FLIP_X: Self = Self::of(false, true, false);
    /// A reflection that exchanges top and bottom.
    pub const FLIP_Y: Self = Self::of(false, false, true);

    /// The identity, which changes nothing.
    pub(crate) const SAME: Self = Self::of(false, false, false);
    /// A half turn.
    pub(crate) const HALF_TURN: Self = Self::of(false, true, true);
    /// A reflection in the diagonal from top left to bottom right.
    const DIAGONAL: Self = Self::of(true, false, false);
    /// A reflection in the diagonal from top right to bottom left.
    const ANTIDIAGONAL: Self = Self::of(true, true, true);

    /// All eight orientations: the four rotations, and then the four reflections.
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

    /// Returns the rectangle that `frame` becomes when it is turned about its centre. The rounding
    /// is such that four quarter turns bring it back.
    pub(crate) fn frame(self, frame: CellRect) -> CellRect {
        if !self.swaps {
            return frame;
        }
        let (width, height) = (frame.width() as i64, frame.height() as i64);
        let corner = Cell::new(frame.left + (width - height) / 2, frame.top + (height - width) / 2);
        CellRect::of_size(corner, height, width)
    }

    /// Returns the place that `cell` moves to when `frame` is turned about its centre.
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
