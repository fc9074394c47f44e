//! MP4 files, decoded again.

use lifelapse_core::{Cell, CellRect, Options, Rule, Soup, Universe};
use lifelapse_film::{Frame, Mp4};
use rusty_h264::{Decoder, YuvFrame};

use crate::{centred, drawn, plain, universe};

fn encoded(frames: &[Frame], frames_per_second: u32) -> Vec<u8> {
    let mut mp4 = Mp4::new(frames[0].size(), frames_per_second.try_into().unwrap()).unwrap();
    frames.iter().for_each(|frame| mp4.push(frame).unwrap());
    mp4.finish().unwrap()
}

/// Turns the samples' length prefixes back into start codes. The media data is the last box.
fn decoded(mp4: &[u8]) -> Vec<YuvFrame> {
    let find = |name: &[u8]| mp4.windows(4).position(|window| window == name).unwrap();
    assert!(find(b"moov") < find(b"mdat"), "the index should come first");
    let (mut samples, mut stream) = (&mp4[find(b"mdat") + 4..], Vec::new());
    while let Some((length, rest)) = samples.split_first_chunk() {
        let unit;
        (unit, samples) = rest.split_at(u32::from_be_bytes(*length) as usize);
        stream.extend([&[0, 0, 0, 1], unit].concat());
    }
    Decoder::new().decode_stream(&stream).unwrap()
}

#[test]
fn pure_colours_have_their_bt709_values() {
    // From the standard's colour bars.
    for (colour, expected) in
        [([255, 0, 0], [63, 102, 240]), ([0, 255, 0], [173, 42, 26]), ([255; 3], [235, 128, 128])]
    {
        let mut look = plain();
        look.dead = colour;
        let picture =
            &decoded(&encoded(&[drawn(&universe("b!"), centred(8.0, [32, 18]), look)], 30))[0];
        let found = [picture.y[100], picture.u[50], picture.v[50]];
        assert!((0..3).all(|plane| found[plane].abs_diff(expected[plane]) <= 1), "{found:?}");
    }
}

#[test]
fn noise_is_held_to_the_bit_rate_and_still_shows_its_cells() {
    let noise = |seed| {
        let soup = Soup::new(CellRect::around(Cell::default(), 512, 512), 0.5, seed)
            .cook(Rule::LIFE)
            .unwrap();
        drawn(&Universe::new(&soup, Options::default()).unwrap(), centred(1.0, [512, 512]), plain())
    };
    let frames: Vec<Frame> = (0..60).map(noise).collect();
    let (uncapped, mp4) = (encoded(&frames[..2], 1).len() * 30, encoded(&frames, 30));
    // Two seconds at the cap, and 3 MB for finding the quantiser.
    assert!(uncapped > 15_000_000 && mp4.len() < 11_000_000, "{} of {uncapped} bytes", mp4.len());

    let pictures = decoded(&mp4);
    assert_eq!(pictures.len(), frames.len());
    for (picture, frame) in pictures.iter().zip(&frames) {
        let wrong = picture
            .y
            .iter()
            .zip(frame.pixels())
            .filter(|(luma, pixel)| (**luma > 125) != (pixel[0] > 125));
        assert!(wrong.count() < 512 * 512 / 50);
    }
}

#[test]
fn a_frame_of_another_size_is_refused() {
    let mut mp4 = Mp4::new([32, 32], 30.try_into().unwrap()).unwrap();
    assert!(mp4.push(&drawn(&universe("o!"), centred(1.0, [32, 34]), plain())).is_err());
}
