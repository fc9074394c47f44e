//! Converting sRGB pixels to BT.709 luma and chroma.

use std::{iter, ops::Range};

use lifelapse_h264::{Plane, Planes};

use crate::{Frame, Rgb};

/// These three rows are BT.709's limited-range matrix, in 65,536ths. Each chroma row sums to 0, so
/// greys stay grey.
const LUMA: [i32; 3] = [11_966, 40_254, 4_064];
const BLUE_DIFFERENCE: [i32; 3] = [-6_596, -22_188, 28_784];
const RED_DIFFERENCE: [i32; 3] = [28_784, -26_145, -2_639];

fn dot(row: [i32; 3], [red, green, blue]: [i32; 3]) -> i32 {
    row[0] * red + row[1] * green + row[2] * blue
}

pub(super) fn luma_of(pixel: Rgb) -> u8 {
    16 + ((dot(LUMA, pixel.map(i32::from)) + (1 << 15)) >> 16) as u8
}

/// Converts `rows` of the frame, which must start and end on even rows, and averages the chroma
/// over each 2 × 2 pixels. The padding beyond the frame repeats its edge, which is cheapest to
/// code.
pub(super) fn convert(frame: &Frame, rows: Range<usize>, planes: &mut Planes) {
    let [width, height] = frame.size().map(|side| side as usize);
    let pixels = |y: usize, rows: usize| &frame.pixels()[y * width..][..rows * width];
    // Cells several pixels high repeat their rows, so most rows are copies.
    let is_repeat = |y: usize, rows: usize| {
        y >= height
            || y > 0 && pixels(y, rows).as_flattened() == pixels(y - rows, rows).as_flattened()
    };
    for y in rows.clone() {
        let luma = || pixels(y, 1).iter().map(|&pixel| luma_of(pixel));
        fill_row(&mut planes.luma, y, (!is_repeat(y, 1)).then(luma));
    }
    let mut sums = Vec::new();
    for y in rows.step_by(2) {
        let is_new = !is_repeat(y, 2);
        if is_new {
            let (upper, lower) = pixels(y, 2).as_chunks::<2>().0.split_at(width / 2);
            sums.clear();
            sums.extend(iter::zip(upper, lower).map(|([a, b], [c, d])| {
                [0, 1, 2]
                    .map(|i| i32::from(a[i]) + i32::from(b[i]) + i32::from(c[i]) + i32::from(d[i]))
            }));
        }
        for (plane, row) in iter::zip(&mut planes.chroma, [BLUE_DIFFERENCE, RED_DIFFERENCE]) {
            let chroma = |&sum: &[i32; 3]| (128 + ((dot(row, sum) + (1 << 17)) >> 18)) as u8;
            fill_row(plane, y / 2, is_new.then(|| sums.iter().map(chroma)));
        }
    }
}

/// Fills row `y` of `plane` and pads it with its last sample. With no `samples`, it copies the row
/// above.
fn fill_row(plane: &mut Plane, y: usize, samples: Option<impl ExactSizeIterator<Item = u8>>) {
    let start = y * plane.width;
    let Some(samples) = samples else {
        return plane.samples.copy_within(start - plane.width..start, start);
    };
    let (row, beyond) = plane.samples[start..][..plane.width].split_at_mut(samples.len());
    iter::zip(&mut *row, samples).for_each(|(place, sample)| *place = sample);
    beyond.fill(row[row.len() - 1]);
}
