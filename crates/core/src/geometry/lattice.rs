//! Square and hexagonal lattices, and the rotations and reflections that map each onto itself.
//!
//! *Plane space* is the board as it is drawn: one unit is a cell's width, and y grows downward. On
//! hexagons, each row is drawn half a cell to the left of the row above. A cell therefore touches
//! its north-west and south-east neighbours, but not its north-east and south-west ones.

use super::{Cell, Orientation};

/// The distance between two rows of hexagons, in cell widths: √3 / 2.
const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;

/// The shape of a rule's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lattice {
    /// The cells are squares.
    #[default]
    Square,
    /// The cells are hexagons with a corner at the top. Each row is drawn half a cell to the left
    /// of the row above.
    Hexagonal,
}

impl Lattice {
    /// Converts an offset in columns and rows to the offset that is drawn, in cell widths to the
    /// right and down.
    pub fn to_plane(self, [columns, rows]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Square => [columns, rows],
            Self::Hexagonal => [columns - rows / 2.0, rows * ROW_HEIGHT],
        }
    }

    /// Converts a drawn offset back to columns and rows, as the inverse of
    /// [`to_plane`](Self::to_plane).
    pub fn to_cells(self, [right, down]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Square => [right, down],
            Self::Hexagonal => [right + down / ROW_HEIGHT / 2.0, down / ROW_HEIGHT],
        }
    }

    /// The drawn width and height of a rectangle of cells, in cell widths.
    pub fn extent(self, [columns, rows]: [f64; 2]) -> [f64; 2] {
        self.to_plane([columns, -rows]).map(f64::abs)
    }

    /// Every rotation and reflection of the lattice about a cell: 8 for squares and 12 for
    /// hexagons.
    pub(crate) fn transforms(self) -> impl Iterator<Item = Transform> {
        let [turn, flip] =
            [Orientation::CLOCKWISE, Orientation::FLIP_X].map(|it| self.transform(it));
        let next =
            move |last: &Transform| Some(last.then(turn)).filter(|&it| it != Transform::SAME);
        std::iter::successors(Some(Transform::SAME), next).flat_map(move |it| [it, it.then(flip)])
    }

    /// The transform that looks like `orientation` when this lattice is drawn. On hexagons, a
    /// quarter turn becomes a sixth of a turn.
    pub(crate) fn transform(self, orientation: Orientation) -> Transform {
        Transform(match (self, orientation) {
            (Self::Hexagonal, Orientation::CLOCKWISE) => [(1, 1), (-1, 0)],
            (Self::Hexagonal, Orientation::ANTICLOCKWISE) => [(0, -1), (1, 1)],
            (Self::Hexagonal, Orientation::FLIP_X) => [(-1, 0), (1, 1)],
            (Self::Hexagonal, Orientation::FLIP_Y) => [(1, 0), (-1, -1)],
            (_, Orientation { swaps, reverses }) => {
                let [x, y] = reverses.map(|is_reversed| if is_reversed { -1 } else { 1 });
                if swaps { [(0, y), (x, 0)] } else { [(x, 0), (0, y)] }
            }
        })
    }
}

/// A rotation or reflection about the origin, stored as the images of a step to the right and of a
/// step down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transform([(i64, i64); 2]);

impl Transform {
    pub const SAME: Self = Self([(1, 0), (0, 1)]);

    pub fn of(self, (x, y): (i64, i64)) -> (i64, i64) {
        let [right, down] = self.0;
        (x * right.0 + y * down.0, x * right.1 + y * down.1)
    }

    fn then(self, next: Self) -> Self {
        Self(self.0.map(|step| next.of(step)))
    }

    /// Transforms `cells`, moves the top-left corner of their bounding box to the origin, and sorts
    /// them, so that equal shapes compare equal.
    pub fn shape_of(self, cells: &[(Cell, u8)]) -> Vec<(Cell, u8)> {
        let image = |&(cell, state): &(Cell, u8)| (self.of((cell.x, cell.y)), state);
        let corner =
            cells.iter().map(|cell| image(cell).0).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
        let (left, top) = corner.unwrap_or_default();
        let placed = cells
            .iter()
            .map(image)
            .map(|((x, y), state)| (Cell::new(x, y).offset(-left, -top), state));
        let mut shape: Vec<_> = placed.collect();
        shape.sort_unstable();
        shape
    }
}
