//! Reading the board in a picture of the window.

use image::RgbImage;

use crate::{desktop::WIDTH, pictures::Cells};

/// The columns and the rows of the window's pixels that no panel or toast covers.
const CLEAR_COLUMNS: std::ops::Range<u32> = 80..WIDTH;
const CLEAR_ROWS: std::ops::Range<u32> = 180..440;

/// Returns the live cells in the part of the window that no panel covers. The view must be the
/// initial one: 10 pixels to a cell, with cell (0, 0) at pixel (400, 300).
pub fn cells_in(picture: &RgbImage) -> Cells {
    let is_alive =
        |&(x, y): &(i32, i32)| picture[((405 + 10 * x) as u32, (305 + 10 * y) as u32)].0[1] > 128;
    (-32..40).flat_map(|x| (-12..14).map(move |y| (x, y))).filter(is_alive).collect()
}

/// Returns the share of pixels that differ between `a` and `b` by more than `tolerance` in some
/// channel. Only the part of the window that no panel covers is compared.
pub fn differences(a: &RgbImage, b: &RgbImage, tolerance: u8) -> f64 {
    differences_lower(a, b, 0, tolerance)
}

/// Like [`differences`], for a picture that is `rows` lower in `b` than in `a`.
pub fn differences_lower(a: &RgbImage, b: &RgbImage, rows: u32, tolerance: u8) -> f64 {
    let points = || CLEAR_ROWS.flat_map(|y| CLEAR_COLUMNS.map(move |x| (x, y)));
    let differs = |&(x, y): &(u32, u32)| {
        (0..3).any(|channel| a[(x, y - rows)].0[channel].abs_diff(b[(x, y)].0[channel]) > tolerance)
    };
    points().filter(differs).count() as f64 / points().count() as f64
}
