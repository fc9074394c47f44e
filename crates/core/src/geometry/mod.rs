//! Cells, rectangles and orientations. As in pattern files, x grows to the right and y downward.

mod blocks;
mod lattice;
mod orientation;

pub(crate) use self::lattice::Transform;
pub use self::{blocks::Blocks, lattice::Lattice, orientation::Orientation};

/// The position of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The column, growing to the right.
    pub x: i64,
    /// The row, growing downward.
    pub y: i64,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Returns the cell that is `right` columns to the right of this one and `down` rows below it.
    #[must_use]
    pub fn offset(self, right: i64, down: i64) -> Self {
        Self::new(self.x.saturating_add(right), self.y.saturating_add(down))
    }
}

/// A rectangle of cells. It includes `left` and `top`, and stops before `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellRect {
    /// The first column.
    pub left: i64,
    /// The first row.
    pub top: i64,
    /// One past the last column.
    pub right: i64,
    /// One past the last row.
    pub bottom: i64,
}

/// The farthest that a live cell can be from the origin. It leaves room to subtract any two
/// coordinates, and to step past the edge, without overflow.
const REACH: i64 = 1 << 61;

/// Tiles, quadtree nodes and sample blocks of every size all have a corner at this cell's top left.
/// A macrocell file has its centre there, so its tree can be used without being shifted.
pub(crate) const PIVOT: Cell = Cell::new(0, 1);

impl CellRect {
    /// The rectangle of every cell that can be alive. It reaches about 2^61 cells in each
    /// direction.
    pub const WORLD: Self = Self::of_square(Cell::new(-REACH, PIVOT.y - REACH), 2 * REACH);

    pub(crate) const fn of_square(corner: Cell, side: i64) -> Self {
        Self::of_size(corner, side, side)
    }

    pub(crate) const fn of_size(corner: Cell, width: i64, height: i64) -> Self {
        Self { left: corner.x, top: corner.y, right: corner.x + width, bottom: corner.y + height }
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(one: Cell, other: Cell) -> Self {
        Self {
            left: one.x.min(other.x),
            top: one.y.min(other.y),
            right: one.x.max(other.x).saturating_add(1),
            bottom: one.y.max(other.y).saturating_add(1),
        }
    }

    /// Returns a rectangle of the same size whose top-left cell is `corner`.
    #[must_use]
    pub fn moved_to(self, corner: Cell) -> Self {
        let right = corner.x.saturating_add_unsigned(self.width());
        let bottom = corner.y.saturating_add_unsigned(self.height());
        Self { left: corner.x, top: corner.y, right, bottom }
    }

    /// The cell that is ⌊width/2⌋ right of the top-left one and ⌊height/2⌋ below it.
    pub fn centre(self) -> Cell {
        Cell::new(self.left + (self.width() / 2) as i64, self.top + (self.height() / 2) as i64)
    }

    /// The top-left cell.
    pub fn corner(self) -> Cell {
        Cell::new(self.left, self.top)
    }

    /// The rectangle whose top-left cell is ⌊width/2⌋ left of `centre` and ⌊height/2⌋ above it.
    #[inline]
    pub fn around(centre: Cell, width: u32, height: u32) -> Self {
        let left = centre.x.saturating_sub(i64::from(width / 2));
        let top = centre.y.saturating_sub(i64::from(height / 2));
        let right = left.saturating_add(width.into());
        let bottom = top.saturating_add(height.into());
        Self { left, top, right, bottom }
    }

    /// The number of columns.
    pub fn width(self) -> u64 {
        self.right.max(self.left).abs_diff(self.left)
    }

    /// The number of rows.
    pub fn height(self) -> u64 {
        self.bottom.max(self.top).abs_diff(self.top)
    }

    /// Whether `cell` is inside the rectangle.
    pub fn contains(self, cell: Cell) -> bool {
        (self.left..self.right).contains(&cell.x) && (self.top..self.bottom).contains(&cell.y)
    }

    /// Every cell of the rectangle, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom)
            .flat_map(move |y| (self.left..self.right).map(move |x| Cell::new(x, y)))
    }

    /// The cells in both rectangles, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.width() > 0 && shared.height() > 0).then_some(shared)
    }

    /// The smallest rectangle that holds both rectangles.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// This rectangle with a margin of `cells` on every side.
    pub fn with_margin(self, cells: i64) -> Self {
        let last = Cell::new(self.right - 1, self.bottom - 1);
        Self::spanning(self.corner().offset(-cells, -cells), last.offset(cells, cells))
    }

    /// Returns the rectangle with `margin` more cells on each side.
    pub(crate) const fn grown(self, margin: i64) -> Self {
        let Self { left, top, right, bottom } = self;
        Self {
            left: left - margin,
            top: top - margin,
            right: right + margin,
            bottom: bottom + margin,
        }
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }
}
