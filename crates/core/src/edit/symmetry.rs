//! The symmetries that a drawing or a soup can have.

use std::ops::Range;

use crate::{Cell, CellRect, Orientation};

/// The rotations and reflections that leave a drawing or a soup unchanged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// There is no symmetry.
    #[default]
    None,
    /// The left half mirrors the right half.
    LeftRight,
    /// The top half mirrors the bottom half.
    TopBottom,
    /// The left mirrors the right, and the top mirrors the bottom.
    BothMirrors,
    /// A half turn leaves the cells unchanged.
    HalfTurn,
    /// A quarter turn leaves the cells unchanged.
    QuarterTurn,
    /// All eight rotations and reflections of a square leave the cells unchanged.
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
            Self::Kaleidoscope => &O::ALL,
        }
    }

    /// Returns the part of `area` that can have this symmetry. That is all of it, except that a
    /// quarter turn needs the square in its middle.
    pub fn fit(self, area: CellRect) -> CellRect {
        if !self.orientations().contains(&Orientation::CLOCKWISE) {
            return area;
        }
        let side = area.width().min(area.height());
        let margin = |length: u64| ((length - side) / 2) as i64;
        let corner = Cell::new(area.left + margin(area.width()), area.top + margin(area.height()));
        CellRect::of_square(corner, side as i64)
    }

    /// Returns `cell` and its images under this symmetry, about the centre of `area`. For a cell on
    /// an axis, some of them are equal.
    pub fn images(self, cell: Cell, area: CellRect) -> impl Iterator<Item = Cell> {
        let area = self.fit(area);
        self.orientations().iter().map(move |orientation| orientation.cell(cell, area))
    }

    /// Returns the columns of `row` that lie in the fundamental domain, which is the part of an
    /// area that determines all the rest. The size is that of an area from [`fit`](Self::fit).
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
