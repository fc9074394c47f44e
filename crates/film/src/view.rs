//! The mapping between cells and the pixels of a window or a film.
//!
//! Pixel space has its origin at the picture's top-left corner, with y downward. A cell coordinate
//! can need 62 bits, so an integer origin is always subtracted before one becomes a float.

use lifelapse_core::{
    Blocks, Cell, CellRect, Lattice,
    commentary::{Sight, Spot},
};

use crate::hexagons;

/// A view that would need more texels than this uses coarser blocks, which bounds the time to paint
/// it.
const MAX_TEXELS: usize = 1 << 22;

/// At this zoom, the whole universe is 64 pixels across.
const MIN_PIXELS_PER_CELL: f64 = 1.0 / (1u64 << 56) as f64;

/// The texture size that every graphics device in use supports.
const MAX_TEXTURE_SIDE: usize = 4096;

/// A picture's size, and the part of the board that it shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    origin: Cell,
    /// The picture's top-left corner, in cell widths from the top-left corner of `origin`.
    corner: [f64; 2],
    pixels_per_cell: f64,
    size: [u32; 2],
    lattice: Lattice,
    /// Whether the picture is scaled on the processor, so that no texture has to hold its cells.
    is_filmed: bool,
}

impl View {
    /// Returns the view of `size` pixels whose middle is `centre` cells from the top-left corner of
    /// `origin`.
    ///
    /// If a cell is a whole number of pixels wide, the view is moved by up to half a pixel so that
    /// the cells' edges are sharp. The zoom is clamped between 2^−56 and 2^12 pixels per cell, and
    /// each side between 1 and 16,384 pixels.
    pub fn new(origin: Cell, centre: [f64; 2], pixels_per_cell: f64, size: [u32; 2]) -> Self {
        let size = size.map(|side| side.clamp(1, 1 << 14));
        let scale = if pixels_per_cell.is_nan() { 1.0 } else { pixels_per_cell };
        let scale = scale.clamp(MIN_PIXELS_PER_CELL, 4096.0);
        // The game's camera stores its scale as an `f32`, in which a zoom such as 10 pixels per
        // cell is not exact.
        let is_whole = (scale / scale.round() - 1.0).abs() < 1e-5;
        let scale = if is_whole { scale.round() } else { scale };
        let corner = [0, 1].map(|axis| {
            let pixels = centre[axis] * scale - f64::from(size[axis]) / 2.0;
            // The bias keeps rounding errors from deciding the tie in an odd size.
            (if is_whole { (pixels + 0.01).round() } else { pixels }) / scale
        });
        Self {
            origin,
            corner,
            pixels_per_cell: scale,
            size,
            lattice: Lattice::Square,
            is_filmed: false,
        }
    }

    /// Returns the view of `size` pixels that has a `sight`, magnified so many times.
    pub(crate) fn of(Sight { centre, zoom }: Sight, magnification: f64, size: [u32; 2]) -> Self {
        Self::new(centre.cell(), centre.fraction(), zoom * magnification, size)
    }

    /// Returns the view that has the same point of the board in its middle, with cells of the shape
    /// `lattice`. A new view has square cells.
    #[must_use]
    pub fn on(self, lattice: Lattice) -> Self {
        if lattice == self.lattice {
            return self;
        }
        let half = self.size.map(|side| f64::from(side) / 2.0 / self.pixels_per_cell);
        let middle = self.lattice.to_cells([0, 1].map(|axis| self.corner[axis] + half[axis]));
        let corner = [0, 1].map(|axis| lattice.to_plane(middle)[axis] - half[axis]);
        Self { corner, lattice, ..self }
    }

    /// Returns the width and the height in pixels.
    pub fn size(self) -> [u32; 2] {
        self.size
    }

    /// Returns the width of a cell in pixels.
    pub fn pixels_per_cell(self) -> f64 {
        self.pixels_per_cell
    }

    /// Returns the cell under a point in pixel space.
    pub fn cell_at(self, point: [f64; 2]) -> Cell {
        let point = [0, 1].map(|axis| self.corner[axis] + point[axis] / self.pixels_per_cell);
        let cells = match self.lattice {
            Lattice::Hexagonal => hexagons::nearest(point)[0].0,
            _ => point.map(f64::floor),
        };
        let [right, down] = cells.map(|cells| cells as i64);
        Cell::new(self.origin.x.saturating_add(right), self.origin.y.saturating_add(down))
    }

    /// Returns a cell's top-left corner in pixel space. For a hexagon, it is the corner of the
    /// rhombus where the cell's row and column cross.
    pub fn corner_of(self, cell: Cell) -> [f64; 2] {
        let from_origin =
            [cell.x.saturating_sub(self.origin.x), cell.y.saturating_sub(self.origin.y)];
        let point = self.lattice.to_plane(from_origin.map(|cells| cells as f64));
        [0, 1].map(|axis| (point[axis] - self.corner[axis]) * self.pixels_per_cell)
    }

    /// Returns a point of the board in pixel space.
    pub fn point_of_spot(self, spot: Spot) -> [f64; 2] {
        let (corner, within) =
            (self.corner_of(spot.cell()), self.lattice.to_plane(spot.fraction()));
        [0, 1].map(|axis| corner[axis] + within[axis] * self.pixels_per_cell)
    }

    /// Returns the point of the board that is at `point` in pixel space.
    pub fn spot_at(self, point: [f64; 2]) -> Spot {
        let point = [0, 1].map(|axis| self.corner[axis] + point[axis] / self.pixels_per_cell);
        Spot::near(self.origin, self.lattice.to_cells(point))
    }

    /// Returns the smallest rectangle that contains every cell that is wholly or partly in view.
    pub fn visible(self) -> CellRect {
        // A hexagon reaches into the next row and column.
        let spare = i64::from(self.lattice != Lattice::Square);
        let first = self.cell_at([1e-3; 2]).offset(-spare, -spare);
        let last = self.cell_at(self.size.map(|side| f64::from(side) - 1e-3)).offset(spare, spare);
        let [right, bottom] = [last.x, last.y].map(|last| last.saturating_add(1));
        CellRect { left: first.x, top: first.y, right, bottom }
    }

    /// Returns the smallest blocks of cells that are at least a pixel wide and that cover the
    /// picture within the limits of a texture. A film whose cells are that wide shows every cell.
    pub(crate) fn blocks(self) -> Blocks {
        let finest = (-self.pixels_per_cell.log2() - 1e-4).ceil().max(0.0) as u32;
        (finest..=60)
            .filter_map(|level| Blocks::covering(self.visible(), level))
            .find(|blocks| {
                (self.is_filmed && blocks.level() == 0)
                    || blocks.columns() * blocks.rows() <= MAX_TEXELS
                        && blocks.columns().max(blocks.rows()) <= MAX_TEXTURE_SIDE
            })
            .expect("at level 60 all of cell space is 16 blocks across")
    }

    /// The most texels each way that each of `blocks` may have, with none smaller than a pixel.
    pub(crate) fn texels_for_each(self, blocks: Blocks) -> usize {
        let (columns, rows) = (blocks.columns(), blocks.rows());
        let most =
            (MAX_TEXELS / (columns * rows)).isqrt().min(MAX_TEXTURE_SIDE / columns.max(rows));
        most.min(self.pixels_per_cell as usize)
    }

    /// Returns a view of another `size` that has the same middle and shows at least the same cells.
    pub(crate) fn refitted(self, size: [u32; 2]) -> Self {
        let ratios = [0, 1].map(|axis| f64::from(size[axis]) / f64::from(self.size[axis]));
        // If the size was only rounded up to even, the zoom is unchanged so that the cells stay
        // sharp.
        let is_same = (0..2).all(|axis| size[axis].abs_diff(self.size[axis]) <= 1);
        let zoom = if is_same { 1.0 } else { ratios[0].min(ratios[1]) };
        let pixels_per_cell = (self.pixels_per_cell * zoom).max(MIN_PIXELS_PER_CELL);
        let corner = [0, 1].map(|axis| {
            let margin = (f64::from(self.size[axis]) * zoom - f64::from(size[axis])) / 2.0;
            self.corner[axis] + margin.trunc() / pixels_per_cell
        });
        Self { corner, pixels_per_cell, size, ..self }
    }

    /// Returns a film's view of another `size` that has the same top-left corner, with cells `zoom`
    /// times as wide.
    pub(crate) fn resized(self, size: [u32; 2], zoom: f64) -> Self {
        let pixels_per_cell = (self.pixels_per_cell * zoom).max(MIN_PIXELS_PER_CELL);
        Self { pixels_per_cell, size, is_filmed: true, ..self }
    }

    /// Returns this view moved about so many `cells` to the right and down. It moves by whole
    /// pixels, so that it stays equally sharp.
    pub(crate) fn moved(self, cells: [f64; 2]) -> Self {
        let whole = cells.map(f64::floor);
        let rest = self.lattice.to_plane([0, 1].map(|axis| cells[axis] - whole[axis]));
        let corner = [0, 1].map(|axis| {
            let pixels = (rest[axis] * self.pixels_per_cell + 0.01).floor();
            self.corner[axis] + pixels / self.pixels_per_cell
        });
        Self { origin: self.origin.offset(whole[0] as i64, whole[1] as i64), corner, ..self }
    }
}
