//! Detecting the width in pixels of the cells in a picture.

use std::mem::replace;

use num_integer::gcd;

use super::{Picture, resized};

/// The mapping from each cell to the pixel that is sampled for it.
#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    /// The distance in pixels from one cell to the next.
    pub pitch: f64,
    /// The position of the pixel that is sampled for the top-left cell.
    pub first: [f64; 2],
}

impl Scale {
    pub const PIXEL: Self = Self { pitch: 1.0, first: [0.0; 2] };

    /// Makes the scale of cells that start at the picture's corner and are each sampled at their
    /// centre.
    pub fn from_corner(pitch: u32) -> Self {
        Self::whole(pitch, [(pitch - 1) / 2; 2])
    }

    fn whole(pitch: u32, first: [u32; 2]) -> Self {
        Self { pitch: pitch.into(), first: first.map(f64::from) }
    }

    /// The pitch to the nearest pixel.
    pub fn cell_pixels(self) -> u32 {
        self.pitch.round() as u32
    }

    /// Detects the scale from the edges between shades. `picture` must have one cell for each
    /// pixel.
    pub(super) fn of(picture: Picture) -> Self {
        let strengths = edge_strengths(picture);
        let edges = strengths.each_ref().map(|along| {
            Vec::from_iter((0..).zip(along).filter(|edge| *edge.1 > 0).map(|edge| edge.0))
        });
        let size = picture.size();
        let Some(&[left, top]) = firsts(&edges).as_ref() else { return Self::PIXEL };
        let spacing =
            |axis: usize| edges[axis].iter().fold(0, |g, edge| gcd(g, edge - edges[axis][0]));
        let between_edges = gcd(spacing(0), spacing(1));
        // The picture's own width and height help to tell a block from one large cell, unless it
        // was cropped.
        let with_sides = [left, top, size[0], size[1]].into_iter().fold(between_edges, gcd);
        let plain = if with_sides > 2 { with_sides } else { between_edges };
        let at = |pitch: u32| {
            Self::whole(pitch, [left, top].map(|edge| (edge + (pitch - 1) / 2) % pitch))
        };
        let uneven = || (plain < 3).then(|| resized::scale_of(picture, &strengths)).flatten();
        Self::with_lines(&edges).or_else(uneven).unwrap_or_else(|| {
            let scale = at(plain.max(1));
            // Squares that never touch are read as blocks of 2 × 2 cells, since lone cells would
            // die at once.
            let is_blocks =
                plain > 1 && plain % 2 == 0 && !has_touching_cells(Picture { scale, ..picture });
            if is_blocks { at(plain / 2) } else { scale }
        })
    }

    /// Detects the scale of cells that have thin grid lines or gaps between them, so that every
    /// edge is at one side of a line.
    fn with_lines(edges: &[Vec<u32>; 2]) -> Option<Self> {
        // A line is narrower than a cell, so the two closest edges give the width of a line.
        let steps = || edges.iter().flat_map(|edges| edges.windows(2).map(|two| two[1] - two[0]));
        let line = steps().min()?;
        let cell = steps().filter(|&step| step > line).min().filter(|&cell| cell >= 3 * line)?;
        let pitch = cell + line;
        let first = |edges: &[u32]| {
            let fits = |start: u32| {
                edges.iter().all(|edge| {
                    [start, start + cell].iter().any(|side| side % pitch == edge % pitch)
                })
            };
            let mut starts = edges.first().into_iter().flat_map(|&edge| [edge, edge + line]);
            starts.find(|&start| fits(start)).map(|start| (start + cell / 2) % pitch)
        };
        // In a picture with no grid lines, runs of one cell and of three could be mistaken for a
        // line and a cell, so that ratio is accepted only for very thin lines.
        let is_square = |edges: &Vec<u32>| edges.windows(2).any(|two| two[1] - two[0] == cell);
        let is_sure = edges.iter().all(is_square) && (line < 3 || cell > 3 * line);
        Some(Self::whole(pitch, [first(&edges[0])?, first(&edges[1])?])).filter(|_| is_sure)
    }
}

/// For each column and each row, counts the pixels whose shade differs from that in the column or
/// row before.
fn edge_strengths(picture: Picture) -> [Vec<u32>; 2] {
    let [width, height] = picture.size();
    let [mut columns, mut rows] = [width, height].map(|side| vec![0; side as usize]);
    let mut above: Vec<_> = (0..width).map(|x| picture.shade(x, 0)).collect();
    for (y, row) in (0..).zip(&mut rows) {
        let mut left = picture.shade(0, y);
        for ((x, column), above) in (0..).zip(&mut columns).zip(&mut above) {
            let shade = picture.shade(x, y);
            *column += u32::from(replace(&mut left, shade) != shade);
            *row += u32::from(replace(above, shade) != shade);
        }
    }
    [columns, rows]
}

/// Returns the first edge along each axis, or 0 for an axis with none. Returns `None` for a picture
/// that is all of one shade.
fn firsts(edges: &[Vec<u32>; 2]) -> Option<[u32; 2]> {
    let firsts = edges.each_ref().map(|edges| edges.first().copied().unwrap_or(0));
    (firsts != [0; 2]).then_some(firsts)
}

/// Whether two cells of the rarer shade lie side by side or corner to corner.
fn has_touching_cells(picture: Picture) -> bool {
    let [width, height] = picture.size();
    let cells = || picture.cells();
    let like_first = |(x, y)| picture.shade(x, y) == picture.shade(0, 0);
    let is_first_rarer = cells().filter(|&cell| like_first(cell)).count() * 2 < cells().count();
    let is_rare = |(x, y)| x < width && y < height && like_first((x, y)) == is_first_rarer;
    cells().filter(|&cell| is_rare(cell)).any(|(x, y)| {
        [(x + 1, y), (x.wrapping_sub(1), y + 1), (x, y + 1), (x + 1, y + 1)]
            .into_iter()
            .any(is_rare)
    })
}
