//! Tests of pictures in formats other than PNG, and of photos with many tones.

use std::{io::Cursor, num::NonZeroU32};

use image::{
    DynamicImage, GrayImage, ImageEncoder, ImageFormat, codecs::jpeg::JpegEncoder, imageops,
};
use lifelapse_core::{Pattern, Photo, ReadOptions, Warning};

use crate::{informal::shape, read, read_with};

const FORMATS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP, ImageFormat::Bmp];

/// The acorn has no symmetry, so a picture of it shows any wrong rotation or reflection.
const ACORN: &str = "bo$3bo$2o2b3o!";

fn encoded(picture: &GrayImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::from(picture.clone()).into_rgb8().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn acorn() -> GrayImage {
    let live = shape(&ACORN.parse::<Pattern>().unwrap().snapshot);
    let is_alive = |x: u32, y: u32| live.contains(&(i64::from(x / 10) - 2, i64::from(y / 10) - 2));
    GrayImage::from_fn(110, 70, |x, y| [if is_alive(x, y) { 0 } else { 255 }].into())
}

/// Makes a gradient from black on the left to white on the right.
fn fade() -> GrayImage {
    GrayImage::from_fn(256, 128, |x, _| [x as u8].into())
}

#[track_caller]
fn assert_is_acorn(bytes: &[u8]) {
    let found = read(bytes).snapshot;
    assert_eq!(shape(&found), shape(&ACORN.parse::<Pattern>().unwrap().snapshot));
}

#[test]
fn in_every_format_a_drawing_opens_as_its_cells_and_a_photo_asks() {
    for format in FORMATS {
        assert_is_acorn(&encoded(&acorn(), format));
        assert_eq!(Photo::read(&encoded(&acorn(), format)).unwrap(), None, "{format:?}");
        assert_eq!(Photo::read(&encoded(&fade(), format)).unwrap().unwrap().size(), [256, 128]);
    }
}

#[test]
fn a_photo_is_turned_upright_by_its_tag() {
    let upright = acorn();
    // For each value of Exif's orientation tag, this is how the upright picture's pixels are
    // stored.
    let stored = [
        upright.clone(),
        imageops::flip_horizontal(&upright),
        imageops::rotate180(&upright),
        imageops::flip_vertical(&upright),
        imageops::flip_horizontal(&imageops::rotate90(&upright)),
        imageops::rotate270(&upright),
        imageops::flip_horizontal(&imageops::rotate270(&upright)),
        imageops::rotate90(&upright),
    ];
    for (tag, pixels) in (1..).zip(stored) {
        let exif =
            [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[tag][..], &[0; 6]].concat();
        let mut jpeg = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, 90);
        encoder.set_exif_metadata(exif).unwrap();
        encoder.encode_image(&pixels).unwrap();
        assert_is_acorn(&jpeg);
    }
}

#[test]
fn dithering_keeps_each_tone_and_a_threshold_cuts_where_it_is_told() {
    let png = encoded(&fade(), ImageFormat::Png);
    let dithered = read_with(&png, |options| {
        options.dither = true;
        options.width = NonZeroU32::new(128);
    });
    let cells = dithered.snapshot.cells().unwrap();
    for band in 0..8 {
        let alive = cells.iter().filter(|(cell, _)| cell.x / 16 == band).count();
        let (share, darkness) = (alive as f64 / (16.0 * 64.0), 1.0 - (band as f64 + 0.5) / 8.0);
        assert!((share - darkness).abs() < 0.03, "band {band}: {share}");
    }
    for (invert, columns) in [(false, 100), (true, 156)] {
        let cut = read_with(&png, |options| {
            options.threshold = Some(100);
            options.invert = Some(invert);
        });
        assert_eq!(cut.snapshot.population(), columns * 128);
    }
    let plain = Pattern::read(&png, None).unwrap();
    assert_eq!(
        (plain.snapshot.population(), plain.warnings),
        (128 * 128, vec![Warning::ManyTones])
    );
}

#[test]
fn a_picture_that_is_cut_short_or_too_large_is_refused() {
    let noise = GrayImage::from_fn(200, 200, |x, y| [(x * x * 31 + y * y * x) as u8].into());
    for format in FORMATS {
        let bytes = encoded(&noise, format);
        for length in [40, bytes.len() / 2] {
            assert!(Pattern::read(&bytes[..length], None).is_err(), "{format:?} at {length}");
        }
    }
    // A GIF's header has no checksum, so its size can simply be changed.
    let mut gif = encoded(&noise, ImageFormat::Gif);
    gif[6..10].fill(0xff);
    let too_wide = {
        let mut options = ReadOptions::default();
        options.width = NonZeroU32::new(u32::MAX);
        Pattern::read_with(&encoded(&noise, ImageFormat::Png), &options)
    };
    for outcome in [Pattern::read(&gif, None), too_wide] {
        assert!(outcome.unwrap_err().to_string().contains("too large"));
    }
}
