//! The encoder's idea of what a player has, against a decoder's. Any difference would grow from frame to frame.

use lifelapse_core::{Cell, CellRect, Deadline, Options, Rule, Soup, Universe};
use rusty_h264::Decoder;

use super::*;
use crate::{Look, Painter, View};

#[test]
fn a_decoder_has_exactly_the_pictures_that_the_encoder_predicts_from() {
    let mut look = Look::default();
    (look.age, look.trails) = (true, true);
    let format = Format { size: [176, 128], frames_per_second: 30 };
    let soup = Soup::new(CellRect::around(Cell::default(), 120, 90), 0.4, 1);
    for (zoom, pan, quantisers) in [
        (1.0, 0.0, [0, 0, 9]),
        (2.0, 1.5, [9, 20, 14]),
        (5.0, 0.2, [30, 24, 36]),
        (7.3, 0.0, [9, 9, 51]),
        (11.0, -0.3, [18, 40, 9]),
        (37.0, 0.0, [69, 44, 26]),
    ] {
        let cells = soup.generate(Rule::LIFE).expect("the soup is small");
        let mut universe = Universe::new(&cells, Options::default()).expect("the soup is small");
        let (mut painter, mut encoder) = (Painter::default(), Encoder::new(format, 0));
        let (mut units, mut expected) = (parameter_sets(format, 30).to_vec(), Vec::new());
        for index in 0..24 {
            let view = View::new(Cell::default(), [pan * index as f64; 2], zoom, format.size);
            let picture = Picture::paint(&mut painter, &universe, view, look);
            let (frame, mut coded) = (picture.scaled(), encoder.prepare(&picture));
            // Any three planes with the cells' edges will do.
            let Planes { luma, chroma, .. } = &mut coded.source;
            luma.samples = frame.pixels().iter().map(|pixel| pixel[1]).collect();
            for (plane, channel) in chroma.iter_mut().zip([0, 2]) {
                let pixels = frame.pixels().chunks(176).step_by(2).flatten().step_by(2);
                plane.samples = pixels.map(|pixel| pixel[channel]).collect();
            }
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
            universe.advance(1, Deadline::NEVER).expect("the soup is small");
        }
        let stream =
            Vec::from_iter(units.iter().flat_map(|unit| [&[0, 0, 0, 1], &unit[..]].concat()));
        let decoded = Decoder::new().decode_stream(&stream).expect("the stream is valid");
        assert!(decoded.into_iter().map(|it| [it.y, it.u, it.v]).eq(expected), "at {zoom} pixels");
    }
}

#[test]
fn a_level_bounds_the_bit_rate_the_buffer_and_each_frame() {
    // From table A-1: levels 4, 4.1 and 5 take 20, 50 and 135 Mbit/s into buffers of 25, 62.5 and 135 Mbit.
    // A frame of 1080p has 3.1 MB, which level 4 wants compressed to a quarter, and 4.1 to a half.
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
