//! Motion search on the grid of cells: finding where an earlier picture had the same few cells side
//! by side.
//!
//! Nothing in Life slides, so the usual search, which follows the gradient of the pixel error,
//! finds little. But a block covers only a few cells, and some place a whole number of cells away
//! is likely to have had the same arrangement.

use std::{iter, ops::Range};

use super::planes::Plane;

/// The width and the height of the search window, in cells.
const WINDOW: usize = 16;

/// The narrowest cells, in pixels, for which the search is run. With narrower ones, a block covers
/// so many cells that a match is unlikely.
const MIN_CELL_PIXELS: f64 = 3.0;

/// Cells' edges are held in fixed point, with this many fine units to a pixel.
const FINE: i32 = 16;

/// The estimated rise in a block's sum of absolute differences for each fine unit (see [`FINE`]) by
/// which a whole-pixel motion vector misaligns the cells' edges.
const BLUR: i32 = 24;

/// The square cells that a picture is made of.
#[derive(Clone, Copy, Debug)]
pub struct CellGrid<'a> {
    /// The RGBA colour of each cell, row by row.
    pub colours: &'a [[u8; 4]],
    /// The number of columns and of rows.
    pub size: [usize; 2],
    /// The position of the first cell's top-left corner in the picture, in pixels.
    pub corner: [f64; 2],
    /// The width of a cell, in pixels.
    pub cell_pixels: f64,
}

/// The brightness and the position of each cell of a picture, in the form that motion search needs.
#[derive(Debug, Default)]
pub struct CellMap {
    /// For each axis, the position in fine units (see [`FINE`]) at which each cell starts, and then
    /// the one at which the last cell ends. Both are empty if the picture has no cells to search.
    edges: [Vec<i32>; 2],
    cells_per_fine: f32,
    /// The brightness of each cell, padded by [`WINDOW`] to the right and below so that a search
    /// window never reads out of bounds.
    shades: Plane,
}

impl CellMap {
    pub fn of(grid: CellGrid) -> Self {
        if grid.cell_pixels < MIN_CELL_PIXELS {
            return Self::default();
        }
        let cells_per_fine = 1.0 / (grid.cell_pixels as f32 * FINE as f32);
        let edges = [0, 1].map(|axis| {
            let edge = |cell| grid.corner[axis] + cell as f64 * grid.cell_pixels;
            (0..=grid.size[axis])
                .map(|cell| (edge(cell) * f64::from(FINE)).round() as i32)
                .collect()
        });
        let shade = |&[red, green, blue, _]: &[u8; 4]| red / 4 + green / 2 + green / 8 + blue / 8;
        let [columns, rows] = grid.size;
        let width = columns + WINDOW;
        let mut shades = Plane { width, samples: vec![0; width * (rows + WINDOW)] };
        for (row, texels) in
            iter::zip(shades.samples.chunks_mut(width), grid.colours.chunks(columns))
        {
            iter::zip(row, texels).for_each(|(place, texel)| *place = shade(texel));
        }
        Self { edges, cells_per_fine, shades }
    }

    /// Returns the cells under the square of `side` pixels whose top-left pixel is `at`. Returns
    /// `None` if the map is empty, or if the square spans more than [`Patch::MAX_SIDE`] cells.
    pub fn patch(&self, at: [usize; 2], side: usize) -> Option<Patch> {
        if self.shades.samples.is_empty() {
            return None;
        }
        let spans = [0, 1].map(|axis| self.span(axis, at[axis]..at[axis] + side));
        if spans.iter().any(|span| !(1..=Patch::MAX_SIDE).contains(&span.len())) {
            return None;
        }
        let covered = |axis: usize, cell: usize| {
            let (edges, start) = (&self.edges[axis], FINE * at[axis] as i32);
            (edges[cell + 1].min(start + FINE * side as i32) - edges[cell].max(start)).max(0)
        };
        let mut cells = [[(0, 0); Patch::MAX_SIDE]; Patch::MAX_SIDE];
        for (row, y) in iter::zip(&mut cells, spans[1].clone()) {
            for (cell, x) in iter::zip(row, spans[0].clone()) {
                let area = covered(0, x) * covered(1, y) / (FINE * FINE);
                *cell = (self.shades.samples[y * self.shades.width + x], area as u16);
            }
        }
        let corner = [0, 1].map(|axis| self.edges[axis][spans[axis].start]);
        Some(Patch { corner, size: spans.map(|span| span.len()), cells })
    }

    fn span(&self, axis: usize, pixels: Range<usize>) -> Range<usize> {
        // The range is narrowed by a fine unit at each end, to leave out a cell that only grazes
        // it.
        let cell = |fine: i32| self.cell_at(axis, fine).min(self.edges[axis].len() - 2);
        cell(FINE * pixels.start as i32 + 1)..cell(FINE * pixels.end as i32 - 2) + 1
    }

    fn cell_at(&self, axis: usize, fine: i32) -> usize {
        ((fine - self.edges[axis][0]) as f32 * self.cells_per_fine) as usize
    }

    /// Returns the motion vector to the nearby cells that match `patch` at the least cost.
    ///
    /// Each component of the vector lies in its axis's `allowed` range, and adds
    /// `price(axis, component)` to the cost.
    pub fn find(
        &self,
        patch: &Patch,
        allowed: &[Range<i32>; 2],
        price: impl Fn(usize, i32) -> u16,
    ) -> Option<[i16; 2]> {
        let window = |axis: usize| {
            let starts =
                &self.edges[axis][..self.edges[axis].len().checked_sub(patch.size[axis])?];
            let first =
                self.cell_at(axis, patch.corner[axis]).min(starts.len()).saturating_sub(WINDOW / 2);
            let (mut vectors, mut prices) = ([0; WINDOW], [u16::MAX; WINDOW]);
            for (index, start) in starts[first..].iter().take(WINDOW).enumerate() {
                let exact = start - patch.corner[axis];
                let vector = (exact + FINE / 2) >> FINE.ilog2();
                vectors[index] = vector as i16;
                if allowed[axis].contains(&vector) {
                    prices[index] =
                        price(axis, vector) + (BLUR * (exact - FINE * vector).abs()) as u16;
                }
            }
            Some((first, vectors, prices))
        };
        let ((left, across, across_prices), (top, down, down_prices)) = (window(0)?, window(1)?);
        let mut costs = [across_prices; WINDOW];
        for (row, price) in iter::zip(&mut costs, down_prices) {
            *row = row.map(|cost| cost.saturating_add(price));
        }
        for (y, cells) in (top..).zip(&patch.cells[..patch.size[1]]) {
            for (x, &cell) in (left..).zip(&cells[..patch.size[0]]) {
                let shades = self.shades.block::<WINDOW>([x, y]);
                add_differences(costs.as_flattened_mut(), shades.as_flattened(), cell);
            }
        }
        let (least, index) = least(costs.as_flattened());
        (least < u16::MAX).then_some([across[index % WINDOW], down[index / WINDOW]])
    }
}

// The compiler vectorises `add_differences` and `least` only if they are not inlined.

#[inline(never)]
fn add_differences(costs: &mut [u16], shades: &[u8], (wanted, area): (u8, u16)) {
    for (cost, shade) in iter::zip(costs, shades) {
        *cost = cost.saturating_add(area.wrapping_mul(shade.abs_diff(wanted).into()));
    }
}

/// Returns the least of `costs`, and the index at which it first occurs.
#[inline(never)]
fn least(costs: &[u16]) -> (u16, usize) {
    let least = costs.iter().fold(u16::MAX, |least, &cost| least.min(cost));
    let is_in = |costs: &[u16]| costs.iter().fold(false, |is_in, &cost| is_in | (cost == least));
    let start = WINDOW * costs.chunks_exact(WINDOW).take_while(|row| !is_in(row)).count();
    (least, start + costs[start..].iter().take_while(|&&cost| cost != least).count())
}

/// The cells that one block of pixels covers, which is what motion search tries to match.
pub struct Patch {
    /// The top-left corner of the first cell, in fine units (see [`FINE`]).
    corner: [i32; 2],
    size: [usize; 2],
    /// For each cell, its brightness and the number of the block's pixels that it covers.
    cells: [[(u8, u16); Self::MAX_SIDE]; Self::MAX_SIDE],
}

impl Patch {
    const MAX_SIDE: usize = 4;
}
