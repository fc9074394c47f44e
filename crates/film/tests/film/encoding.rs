//! Tests that encode MP4 and GIF files and decode them again.

use std::{
    io::{self, Cursor, Seek, SeekFrom, Write},
    sync::{Arc, Mutex},
};

use image::{AnimationDecoder, DynamicImage, codecs::gif::GifDecoder};
use lifelapse_core::{Board, Cell, CellRect, Deadline, Options, Rule, Soup};
use lifelapse_film::{
    Camera, Estimate, FileSize, Film, FilmError, Output, Pace, Reel, Script, Sink, Staging,
};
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

fn made(
    reel: Reel,
    output: impl Fn(Box<dyn Sink>) -> Output,
    threads: usize,
) -> Result<Vec<u8>, FilmError> {
    let file = Shared::default();
    Film::new(reel, output(Box::new(file.clone())), threads.try_into().ok())?.finish()?;
    Ok(file.0.lock().unwrap().get_ref().clone())
}

fn unlimited(sink: Box<dyn Sink>) -> Output {
    Output::Mp4(sink, FileSize::Any)
}

fn within(sink: Box<dyn Sink>, bytes: u64) -> Output {
    Output::Mp4(sink, FileSize::AtMost(bytes as f64 / 1e6))
}

fn encoded(script: Script, staging: Staging) -> Vec<u8> {
    made(Reel::new(script, staging, Options::default()), unlimited, 2).unwrap()
}

/// Returns a script and a staging of a soup that fills the picture with cells 6 pixels wide.
fn soup_for(frames: u32) -> (Script, Staging) {
    let soup = Soup::new(CellRect::around(Cell::default(), 80, 45), 0.4, 1);
    let board = Board::new(soup.generate(Rule::LIFE).unwrap(), Options::default()).unwrap();
    let script = Script::of_timeline(&board, 0, frames, Pace::per_second(15.0), rate(30)).unwrap();
    (script, staging([480, 270], Camera::Fixed(centred(6.0, [480, 270])), plain()))
}

fn soup_reel() -> Reel {
    let (script, staging) = soup_for(150);
    Reel::new(script, staging, Options::default())
}

/// Decodes an MP4, by turning the length prefixes of its parameter sets and samples into Annex B
/// start codes.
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
    // The expected values are those of BT.709's colour bars.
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
fn noise_keeps_every_picture_and_each_pixel_within_a_fifth_of_the_contrast() {
    let soup = Soup::new(CellRect::around(Cell::default(), 512, 512), 0.5, 1);
    let noise = Board::new(
        soup.generate("B1357/S1357:T512,512".parse().unwrap()).unwrap(),
        Options::default(),
    )
    .unwrap();
    let script =
        |frames, fps| Script::of_timeline(&noise, 0, frames, Pace::every(1), rate(fps)).unwrap();
    let staging = staging([512, 512], Camera::Fixed(centred(1.0, [512, 512])), plain());
    let (pictures, frames) =
        (decoded(&encoded(script(60, 30), staging)), filmed(script(60, 30), staging));
    assert_eq!(pictures.len(), frames.len());
    for (picture, frame) in pictures.iter().zip(&frames) {
        // Limited-range luma is 16 for black and 235 for white.
        let error = |(luma, pixel): (&u8, &image::Rgb<u8>)| {
            luma.abs_diff(if pixel[0] > 125 { 235 } else { 16 })
        };
        let worst = picture.y.iter().zip(frame.pixels()).map(error).max().unwrap();
        assert!(worst <= (235 - 16) / 5, "a pixel is off by {worst}");
    }
}

#[test]
fn a_limit_costs_colours_and_then_pictures_but_not_the_cells() {
    let (script, staging) = soup_for(150);
    let middles = || (0..45).flat_map(|y| (0..80).map(move |x| (6 * y + 1) * 480 + 6 * x + 3));
    let truth: Vec<Vec<bool>> = (filmed(script, staging).iter())
        .map(|frame| middles().map(|pixel| frame.as_raw()[3 * pixel] > 125).collect())
        .collect();
    for (limit, generations_shown) in [(400_000, 75..=75), (100_000, 40..=48)] {
        let mp4 = made(soup_reel(), |sink| within(sink, limit), 2).unwrap();
        assert!((limit / 2..=limit).contains(&(mp4.len() as u64)), "{} bytes", mp4.len());
        let (pictures, mut shown) = (decoded(&mp4), Vec::new());
        assert_eq!(pictures.len(), truth.len());
        for (index, picture) in pictures.iter().enumerate() {
            if index == 0 || picture.y != pictures[index - 1].y {
                let cells = middles().map(|pixel| picture.y[pixel] > 125);
                let wrong = cells.zip(&truth[index]).filter(|(seen, cell)| seen != *cell).count();
                assert_eq!(wrong, 0, "frame {index} within {limit}");
                shown.push(index / 2);
            }
        }
        shown.dedup();
        assert!(generations_shown.contains(&shown.len()) && shown.ends_with(&[74]), "{shown:?}");
    }
}

#[test]
fn noise_too_large_to_keep_in_memory_is_filmed_plainly_or_at_least_wholly() {
    let (size, grid) = ([1920, 1080], CellRect::around(Cell::default(), 1920, 1080));
    let noise =
        Soup::new(grid, 0.5, 1).generate("B1357/S1357:T1920,1080".parse().unwrap()).unwrap();
    let noise = Board::new(noise, Options::default()).unwrap();
    let staging = staging(size, Camera::Fixed(centred(1.0, size)), plain());
    let script =
        |frames, fps| Script::of_timeline(&noise, 0, frames, Pace::every(1), rate(fps)).unwrap();
    let reel = |frames, fps| Reel::new(script(frames, fps), staging, Options::default());

    let pictures = decoded(&made(reel(60, 30), |sink| within(sink, 2_000_000), 2).unwrap());
    let truth = &filmed(script(1, 30), staging)[0];
    let pairs = pictures[0].y.iter().zip(truth.pixels());
    assert!(
        pairs.filter(|(luma, pixel)| (**luma > 125) != (pixel[0] > 125)).count()
            < 1920 * 1080 / 100
    );
    assert_eq!(
        (
            pictures.len(),
            decoded(&made(reel(24, 240), |sink| within(sink, 200_000), 2).unwrap()).len()
        ),
        (60, 24)
    );
}

#[test]
fn a_limit_is_kept_or_else_refused() {
    for limit in (0..18).map(|power| 3 << power) {
        match made(soup_reel(), |sink| within(sink, limit), 2) {
            Ok(mp4) => assert!(mp4.len() as u64 <= limit && decoded(&mp4).len() == 150),
            Err(error) => {
                assert!(matches!(error, FilmError::TooLarge) && limit < 10_000, "{limit}")
            }
        }
    }
}

#[test]
fn a_film_is_the_same_on_any_number_of_threads() {
    let [one, four] =
        [1, 4].map(|threads| made(soup_reel(), |sink| within(sink, 300_000), threads).unwrap());
    assert!(one == four);
}

#[test]
fn an_estimate_is_near_the_size_of_the_film() {
    let outputs: [fn(Box<dyn Sink>) -> Output; 4] = [
        unlimited,
        Output::Gif,
        |sink| within(sink, 200_000),
        |mut sink| Output::Pngs(Box::new(move |png| sink.write_all(png))),
    ];
    let still = || {
        let script = Script::of_timeline(&board("3o!"), 0, 1, Pace::every(1), rate(30)).unwrap();
        Reel::new(script, soup_for(150).1, Options::default())
    };
    for (reel, output) in
        [soup_reel, still].into_iter().flat_map(|reel| outputs.map(|it| (reel, it)))
    {
        let untouched = Shared::default();
        let mut estimate = Estimate::new(reel(), output(Box::new(untouched.clone()))).unwrap();
        let expected = estimate.advance(Deadline::NEVER).unwrap().unwrap() as f64;
        let bytes = made(reel(), output, 2).unwrap().len() as f64;
        assert!((0.9..1.1).contains(&(expected / bytes)), "{expected} for {bytes}");
        assert!(untouched.0.lock().unwrap().get_ref().is_empty());
    }
}

#[test]
fn a_gif_too_large_to_compress_at_once_has_the_true_pixels() {
    let (script, _) = soup_for(30);
    let staging = staging([1100, 700], Camera::Fixed(centred(15.0, [1100, 700])), plain());
    let gif = made(Reel::new(script, staging, Options::default()), Output::Gif, 2).unwrap();
    let frames = GifDecoder::new(Cursor::new(gif)).unwrap().into_frames();
    let frames = frames.map(|frame| DynamicImage::from(frame.unwrap().into_buffer()).into_rgb8());
    let truth = filmed(soup_for(30).0, staging);
    assert!(frames.eq(truth));
}

/// A file that fails when it is flushed, as on a full disk.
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
    for output in [unlimited, Output::Gif] {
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
