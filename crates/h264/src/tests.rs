//! Tests of the encoder. The main one compares the encoder's reconstructed pictures with a
//! decoder's output, since any difference between them would grow from frame to frame.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rusty_h264::Decoder;

use super::*;

const COLOURS: [[u8; 4]; 4] =
    [[13, 18, 28, 255], [110, 231, 183, 255], [56, 163, 232, 255], [106, 92, 245, 255]];

/// The number of cells along each side of the test's picture.
const SIDE: usize = 256;

/// Fills `plane` with one colour channel of `grid`, with `pixels` pixels to each sample.
fn paint(plane: &mut Plane, grid: CellGrid, pixels: usize, channel: usize) {
    let cell = |sample: usize, axis: usize| {
        (((sample * pixels) as f64 - grid.corner[axis]) / grid.cell_pixels) as usize
    };
    for (index, sample) in plane.samples.iter_mut().enumerate() {
        let (x, y) = (cell(index % plane.width, 0), cell(index / plane.width, 1));
        *sample = grid.colours[y * SIDE + x][channel];
    }
}

#[test]
fn a_decoder_has_exactly_the_pictures_that_the_encoder_predicts_from() {
    let format = Format { size: [176, 128], frames_per_second: 30 };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (zoom, pan, quantisers) in [
        (1.0, 0.0, [0, 0, 9]),
        (2.0, 1.5, [9, 20, 14]),
        (5.0, 0.2, [30, 24, 36]),
        (7.3, 0.0, [9, 9, 51]),
        (11.0, -0.3, [18, 40, 9]),
        (37.0, 0.0, [69, 44, 26]),
    ] {
        // Two pictures alternate, so that older references are useful too.
        let mut pictures = [(); 2].map(|()| vec![COLOURS[0]; SIDE * SIDE]);
        let mut encoder = Encoder::new(format, 0);
        let (mut units, mut expected) = (parameter_sets(format, 30).to_vec(), Vec::new());
        for index in 0..24 {
            let colours = &mut pictures[index % 2];
            for _ in 0..[20_000, 300, 0][index % 3] {
                colours[random.random_range(0..SIDE * SIDE)] = COLOURS[random.random_range(0..4)];
            }
            let corner = [-(10.0 + pan * index as f64) * zoom; 2];
            let grid = CellGrid { colours, size: [SIDE; 2], corner, cell_pixels: zoom };
            let pans = (1..).map(|back| [(pan * zoom * f64::from(back)).round() as i16; 2]);
            let mut coded = encoder.prepare(Some(grid), pans);
            let Planes { luma, chroma: [blue, red], .. } = &mut coded.source;
            paint(luma, grid, 1, 1);
            paint(blue, grid, 2, 2);
            paint(red, grid, 2, 0);
            let mut attempt =
                encoder.begin(quantisers[index / 2 % 3], [u8::MAX, 12][index / 3 % 2]);
            let sample = std::iter::repeat_with(|| encoder.advance(&mut coded, &mut attempt, 7));
            units.extend(sample.flatten().next().map(|sample| sample[4..].to_vec()));
            let Planes { luma, chroma: [blue, red], .. } = &coded.decoded;
            expected.push([luma, blue, red].map(|plane| plane.samples.clone()));
            encoder.accept(coded);
            for _ in 0..index % 3 {
                units.push(encoder.repeat().split_off(4));
                expected.extend_from_within(expected.len() - 1..);
            }
        }
        let stream =
            Vec::from_iter(units.iter().flat_map(|unit| [&[0, 0, 0, 1], &unit[..]].concat()));
        let decoded = Decoder::new().decode_stream(&stream).expect("the stream is valid");
        assert!(decoded.into_iter().map(|it| [it.y, it.u, it.v]).eq(expected), "at {zoom} pixels");
    }
}

#[test]
fn a_level_bounds_the_bit_rate_the_buffer_and_each_frame() {
    // By table A-1, levels 4, 4.1 and 5 allow 20, 50 and 135 Mbit/s, with buffers of 25, 62.5 and
    // 135 Mbit. An uncompressed 1080p frame has 3.1 MB, which must be compressed to a quarter at
    // level 4 and to a half at level 4.1.
    let format = Format { size: [1920, 1080], frames_per_second: 30 };
    let level = |busy: &[u32], calm: usize| {
        Level::of_film(format, &[busy, &vec![20; calm]].concat()).number
    };
    assert_eq!(
        [83_000, 84_000, 208_000, 209_000].map(|bytes| level(&[bytes; 300], 0)),
        [40, 41, 41, 50]
    );
    assert_eq!([9, 10].map(|frames| level(&vec![400_000; frames], 300)), [40, 41]);
    assert_eq!([783_000, 784_000].map(|bytes| level(&[bytes], 300)), [40, 41]);
}

#[test]
fn a_repeat_takes_no_more_than_is_kept_for_it() {
    for size in [[2, 2], [1920, 1080], [7680, 4320]] {
        let mut encoder = Encoder::new(Format { size, frames_per_second: 240 }, 0);
        for references in 1..480 {
            (encoder.next.frames_before, encoder.next.references_before) = (references, references);
            assert!(encoder.repeat().len() as u64 <= REPEAT_BYTES);
        }
    }
}
