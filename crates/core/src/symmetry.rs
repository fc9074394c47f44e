//! The eight ways to turn and flip a square, and the symmetries made of them.

use std::ops::Range;

use crate::{Cell, CellRect};

/// A turn or a flip: first the axes are swapped, then each is reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub(crate) const SAME: Self = Self::of(false, false, false);
    const HALF_TURN: Self = Self::of(false, true, true);
    const DIAGONAL: Self = Self::of(true, false, false);
    const ANTIDIAGONAL: Self = Self::of(true, true, true);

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

/// What leaves a drawing or a soup unchanged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// Nothing.
    #[default]
    None,
    /// A mirror between left and right.
    LeftRight,
    /// A mirror between top and bottom.
    TopBottom,
    /// Both of those mirrors.
    BothMirrors,
    /// A half turn.
    HalfTurn,
    /// A quarter turn.
    QuarterTurn,
    /// Every turn and mirror.
    Kaleidoscope,
}

impl Symmetry {
    pub(crate) fn orientations(self) -> &'static [Orientation] {
        use Orientation as O;
        match self {
            Self::None => &[O::SAME],
            Self::LeftRight => &[O::SAME, O::FLIP_X],
            Self::TopBottom => &[O::SAME, O::FLIP_Y],
            Self::BothMirrors => &[O::SAME, O::FLIP_X, O::FLIP_Y, O::HALF_TURN],
            Self::HalfTurn => &[O::SAME, O::HALF_TURN],
            Self::QuarterTurn => &[O::SAME, O::CLOCKWISE, O::HALF_TURN, O::ANTICLOCKWISE],
            Self::Kaleidoscope => &[
                O::SAME,
                O::CLOCKWISE,
                O::HALF_TURN,
                O::ANTICLOCKWISE,
                O::FLIP_X,
                O::FLIP_Y,
                O::DIAGONAL,
                O::ANTIDIAGONAL,
            ],
        }
    }

    /// The part of `area` that can have this symmetry: for quarter turns, the square in its middle.
    pub fn fit(self, area: CellRect) -> CellRect {
        if !self.orientations().contains(&Orientation::CLOCKWISE) {
            return area;
        }
        let side = area.width().min(area.height());
        let margin = |length: u64| ((length - side) / 2) as i64;
        let corner = Cell::new(area.left + margin(area.width()), area.top + margin(area.height()));
        CellRect::of_square(corner, side as i64)
    }

    /// `cell` and its images about the middle of `area`. On an axis, some are the same.
    pub fn images(self, cell: Cell, area: CellRect) -> impl Iterator<Item = Cell> {
        let area = self.fit(area);
        self.orientations().iter().map(move |orientation| orientation.cell(cell, area))
    }

    /// The columns of `row`, in a fitted area of this size, that hold one image of each cell.
    pub(crate) fn free_columns(self, row: u64, [width, height]: [u64; 2]) -> Range<u64> {
        let half = width.div_ceil(2);
        let (is_above, is_middle) = (2 * row + 1 < height, 2 * row + 1 == height);
        match self {
            Self::None => 0..width,
            Self::LeftRight => 0..half,
            _ if !is_above && !is_middle => 0..0,
            Self::TopBottom => 0..width,
            Self::HalfTurn if is_above => 0..width,
            Self::QuarterTurn if is_middle => row..half,
            Self::BothMirrors | Self::HalfTurn | Self::QuarterTurn => 0..half,
            Self::Kaleidoscope => row..half,
        }
    }
}
