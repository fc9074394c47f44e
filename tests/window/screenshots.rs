//! Reading the board in a picture of the window.

use image::RgbImage;

use crate::{desktop::WIDTH, pictures::Cells};

/// The pixels that no panel or toast covers.
const CLEAR_COLUMNS: std::ops::Range<u32> = 80..WIDTH;
const CLEAR_ROWS: std::ops::Range<u32> = 180..440;

/// The live cells among those, at the first zoom with cell (0, 0) at pixel (400, 300).
pub fn cells_in(picture: &RgbImage) -> Cells {
    let is_alive =
        |&(x, y): &(i32, i32)| picture[((405 + 10 * x) as u32, (305 + 10 * y) as u32)].0[1] > 128;
    (-32..40).flat_map(|x| (-12..14).map(move |y| (x, y))).filter(is_alive).collect()
}

/// The share of pixels among those that differ by more than `tolerance` in some channel.
pub fn differences(a: &RgbImage, b: &RgbImage, tolerance: u8) -> f64 {
    let points = || CLEAR_ROWS.flat_map(|y| CLEAR_COLUMNS.map(move |x| (x, y)));
    let differs = |&point: &(u32, u32)| {
        (0..3).any(|channel| a[point].0[channel].abs_diff(b[point].0[channel]) > tolerance)
    };
    points().filter(differs).count() as f64 / points().count() as f64
}
