//! MP4 files, decoded again.

use std::{
    io::{self, Cursor, Seek, SeekFrom, Write},
    sync::{Arc, Mutex},
};

use lifelapse_core::{Board, Cell, CellRect, Deadline, Options, Soup};
use lifelapse_film::{Camera, Film, Output, Pace, Reel, Script, Staging};
use rusty_h264::{Decoder, YuvFrame};

use crate::{board, centred, filmed, plain, rate, staging};

/// A file in memory that can be read after the film has taken it.
#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Cursor<Vec<u8>>>>);

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Shared {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.lock().unwrap().seek(to)
    }
}

fn encoded(script: Script, staging: Staging) -> Vec<u8> {
    let (file, reel) = (Shared::default(), Reel::new(script, staging, Options::default()));
    assert!(
        Film::new(reel, Output::Mp4(Box::new(file.clone())), None)
            .unwrap()
            .advance(Deadline::NEVER)
            .unwrap()
    );
    file.0.lock().unwrap().get_ref().clone()
}

/// Turns the length prefixes of the parameter sets and the samples back into start codes.
fn decoded(mp4: &[u8]) -> Vec<YuvFrame> {
    let find = |name: &[u8]| mp4.windows(4).position(|window| window == name).unwrap();
    assert!(find(b"moov") < find(b"mdat"), "the index should come first");
    let (mut stream, mut at) = (Vec::new(), find(b"avcC") + 10);
    for _ in ["sequence", "picture"] {
        let length = usize::from(u16::from_be_bytes([mp4[at], mp4[at + 1]]));
        stream.extend([&[0, 0, 0, 1], &mp4[at + 2..][..length]].concat());
        at += length + 3;
    }
    let mut samples = &mp4[find(b"mdat") + 12..];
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
        look.colours.dead = colour;
        let script = Script::of_timeline(&board("b!"), 0, 1, Pace::every(1), rate(30)).unwrap();
        let picture = &decoded(&encoded(script, staging([32, 18], Camera::Fit, look)))[0];
        let found = [picture.y[100], picture.u[50], picture.v[50]];
        assert!((0..3).all(|plane| found[plane].abs_diff(expected[plane]) <= 1), "{found:?}");
    }
}

#[test]
fn noise_is_held_to_the_bit_rate_and_still_shows_its_cells() {
    let soup = Soup::new(CellRect::around(Cell::default(), 512, 512), 0.5, 1);
    let noise =
        Board::new(soup.cook("B1357/S1357:T512,512".parse().unwrap()).unwrap(), Options::default())
            .unwrap();
    let script =
        |frames, fps| Script::of_timeline(&noise, 0, frames, Pace::every(1), rate(fps)).unwrap();
    let staging = staging([512, 512], Camera::Fixed(centred(1.0, [512, 512])), plain());
    let (uncapped, mp4) =
        (encoded(script(2, 1), staging).len() * 30, encoded(script(60, 30), staging));
    // Two seconds at the cap, and the 15% that a group may overshoot it by.
    assert!(uncapped > 15_000_000 && mp4.len() < 9_250_000, "{} of {uncapped} bytes", mp4.len());

    let (pictures, frames) = (decoded(&mp4), filmed(script(60, 30), staging));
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

/// A disk that takes so many bytes.
struct Full(Cursor<Box<[u8]>>);

impl Write for Full {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Err(io::ErrorKind::StorageFull.into())
    }
}

impl Seek for Full {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn a_film_that_has_failed_never_says_that_it_is_complete() {
    for output in [Output::Mp4, Output::Gif] {
        let script = Script::of_timeline(&board("3o!"), 0, 4, Pace::every(1), rate(30)).unwrap();
        let staging = staging([64, 64], Camera::Fixed(centred(8.0, [64, 64])), plain());
        let disk = Box::new(Full(Cursor::new(vec![0; 1 << 20].into())));
        let mut film =
            Film::new(Reel::new(script, staging, Options::default()), output(disk), None).unwrap();
        assert!((0..2).all(|_| film.advance(Deadline::NEVER).is_err()));
    }
}

#[test]
fn one_snapshot_is_painted_with_no_script() {
    let staging = staging([64, 48], Camera::Fixed(centred(8.0, [64, 48])), plain());
    let frame = lifelapse_film::Frame::of(&board("3o!").universe().snapshot(), staging).unwrap();
    let alive = frame.pixels().iter().filter(|&&pixel| pixel == plain().colours.alive);
    assert_eq!((frame.size(), alive.count()), ([64, 48], 3 * 8 * 8));
}
