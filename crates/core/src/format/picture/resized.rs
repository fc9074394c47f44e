//! Detecting the scale of a picture that was resized, whose cells are not a whole number of pixels
//! wide.

use super::{Picture, scale::Scale};

/// The narrowest cells that are detected, in pixels. With narrower ones, any set of edges would fit
/// some grid.
const MIN_PITCH: f64 = 4.0;

/// The radii of blur to try, in pixels. Smoothing rounds the corners of cells, which puts weaker
/// edges up to this far from the true ones.
const BLURS: [usize; 4] = [1, 2, 4, 8];

/// Finds a fractional scale that explains `picture`, which must have one cell for each pixel.
/// `strengths` counts the changes of shade at each column and at each row.
pub(super) fn scale_of(picture: Picture, strengths: &[Vec<u32>; 2]) -> Option<Scale> {
    let mut scales = BLURS.into_iter().filter_map(|blur| {
        lattice_through(&strengths.each_ref().map(|along| strongest(along, blur)))
    });
    scales.find(|&scale| explains(picture, scale) || explains_between_lines(picture, scale))
}

/// Returns the position of each edge that is the strongest within `blur` pixels of itself.
fn strongest(strengths: &[u32], blur: usize) -> Vec<f64> {
    let is_peak = |&at: &usize| {
        let (before, after) = strengths.split_at(at);
        before.iter().rev().take(blur).all(|&other| other < after[0])
            && after.iter().take(blur + 1).all(|&other| other <= after[0])
    };
    (1..strengths.len()).filter(is_peak).map(|at| at as f64).collect()
}

fn lattice_through(edges: &[Vec<f64>; 2]) -> Option<Scale> {
    let steps = edges.iter().flat_map(|edges| edges.array_windows().map(|[one, next]| next - one));
    let mut steps: Vec<_> = steps.collect();
    steps.sort_by(f64::total_cmp);
    let (&least, longer) = steps.split_first().filter(|(least, _)| **least >= MIN_PITCH)?;
    // The shortest steps measure the pitch well enough to count the cells in longer ones.
    let (pixels, cells) = longer.iter().fold((least, 1.0), |(pixels, cells), step| {
        (pixels + step, cells + (step * cells / pixels).round())
    });
    let pitch = pixels / cells;
    let first = |edges: &[f64]| {
        let start = *edges.first()?;
        let error = |edge: &f64| edge - start - ((edge - start) / pitch).round() * pitch;
        let mean = edges.iter().map(error).sum::<f64>() / edges.len() as f64;
        let fits = edges.iter().all(|edge| (error(edge) - mean).abs() <= (pitch / 6.0).max(1.0));
        fits.then(|| (start + mean + pitch / 2.0).rem_euclid(pitch))
    };
    Some(Scale { pitch, first: [first(&edges[0])?, first(&edges[1])?] })
}

/// Whether nearly every pixel has the shade of its cell at this `scale`. The exceptions may be at
/// most a third as many as the pixels of the rarer shade.
fn explains(pixels: Picture, scale: Scale) -> bool {
    let (cells, [width, height]) = (Picture { scale, ..pixels }, pixels.size());
    let cell =
        |axis: usize, at: u32| ((f64::from(at) - scale.first[axis]) / scale.pitch).round() as u32;
    let (mut unlike_their_cell, mut like_the_first) = (0u64, 0u64);
    for (x, y) in pixels.cells() {
        unlike_their_cell += u64::from(pixels.shade(x, y) != cells.shade(cell(0, x), cell(1, y)));
        like_the_first += u64::from(pixels.shade(x, y) == pixels.shade(0, 0));
    }
    let rarer = like_the_first.min(u64::from(width) * u64::from(height) - like_the_first);
    3 * unlike_their_cell <= rarer
}

/// Whether the middle of nearly every cell is of one shade, whatever lines lie between the cells.
fn explains_between_lines(pixels: Picture, scale: Scale) -> bool {
    let cells = pixels.at_scale(scale);
    let ([width, height], reach) = (cells.size(), scale.pitch / 4.0);
    let (mut uneven, mut like_the_first) = (0u64, 0u64);
    for (x, y) in cells.cells() {
        let is_alike = |[right, down]: [f64; 2]| {
            let first = [scale.first[0] + right * reach, scale.first[1] + down * reach];
            Picture { scale: Scale { first, ..scale }, ..cells }.shade(x, y) == cells.shade(x, y)
        };
        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
        uneven += u64::from(!corners.into_iter().all(is_alike));
        like_the_first += u64::from(cells.shade(x, y) == cells.shade(0, 0));
    }
    let rarer = like_the_first.min(u64::from(width) * u64::from(height) - like_the_first);
    rarer > 1 && 20 * uneven <= rarer
}
