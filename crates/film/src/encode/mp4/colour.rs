//! sRGB pixels to BT.709 luma and chroma.

use std::iter;

use rusty_h264::YuvFrame;

use crate::Rgb;

/// BT.709's limited-range matrix, in 65,536ths. Each chroma row sums to 0, so greys stay grey.
const LUMA: [i32; 3] = [11_966, 40_254, 4_064];
const BLUE_DIFFERENCE: [i32; 3] = [-6_596, -22_188, 28_784];
const RED_DIFFERENCE: [i32; 3] = [28_784, -26_145, -2_639];

fn dot(row: [i32; 3], [red, green, blue]: [i32; 3]) -> i32 {
    row[0] * red + row[1] * green + row[2] * blue
}

/// Fills `picture` from as many `pixels`, with chroma averaged over each 2 × 2.
pub(super) fn convert(pixels: &[Rgb], picture: &mut YuvFrame) {
    // Cells several pixels high repeat their rows, so most rows are copies.
    let (width, half) = (picture.width, picture.width / 2);
    for (y, row) in pixels.chunks_exact(width).enumerate() {
        if y > 0 && *row.as_flattened() == *pixels[(y - 1) * width..][..width].as_flattened() {
            picture.y.copy_within((y - 1) * width..y * width, y * width);
            continue;
        }
        for (luma, pixel) in iter::zip(&mut picture.y[y * width..], row) {
            *luma = 16 + ((dot(LUMA, pixel.map(i32::from)) + (1 << 15)) >> 16) as u8;
        }
    }
    for (y, rows) in pixels.chunks_exact(2 * width).enumerate() {
        if y > 0
            && *rows.as_flattened() == *pixels[(y - 1) * 2 * width..][..2 * width].as_flattened()
        {
            picture.u.copy_within((y - 1) * half..y * half, y * half);
            picture.v.copy_within((y - 1) * half..y * half, y * half);
            continue;
        }
        let (upper, lower) = rows.as_chunks::<2>().0.split_at(half);
        let chroma = iter::zip(&mut picture.u[y * half..], &mut picture.v[y * half..]);
        for ((blue, red), ([a, b], [c, d])) in chroma.zip(iter::zip(upper, lower)) {
            let sum = [0, 1, 2]
                .map(|i| i32::from(a[i]) + i32::from(b[i]) + i32::from(c[i]) + i32::from(d[i]));
            *blue = (128 + ((dot(BLUE_DIFFERENCE, sum) + (1 << 17)) >> 18)) as u8;
            *red = (128 + ((dot(RED_DIFFERENCE, sum) + (1 << 17)) >> 18)) as u8;
        }
    }
}
