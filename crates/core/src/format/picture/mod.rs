//! A PNG as a pattern: dark, opaque pixels are alive, or light ones on a dark ground.

mod ground;
mod resized;
mod scale;

use std::io::Cursor;

use image::{GrayAlphaImage, ImageError, ImageFormat, ImageReader, LumaA};

use self::scale::Scale;
use super::{Cause, ReadOptions, notes::Notes, text};
use crate::{Cell, LimitError, Pattern, Rule, Warning, cells::builder::SnapshotBuilder};

/// A square 11,585 pixels wide. At four bytes each, that is the decoder's own limit of 512 MiB.
const MAX_PIXELS: u64 = 1 << 27;

/// The least value of a light pixel, and of an opaque one.
const HALF: u8 = 128;

/// Pixels that differ by less than this are one colour.
const MIN_CONTRAST: u8 = 32;

pub(super) fn read(png: &[u8], options: &ReadOptions) -> Result<Pattern, Cause> {
    let pixels = decode(png)?;
    let drawn = Picture { pixels: &pixels, threshold: threshold_of(&pixels), scale: Scale::PIXEL };
    let drawn = Picture { scale: Scale::of(drawn), ..drawn };
    let is_ground_dark = ground::is_dark(drawn);
    let looks_inverted = is_ground_dark == Some(true);

    let invert = options.invert.unwrap_or(options.detect && looks_inverted);
    let scale = match options.cell_pixels {
        Some(pixels) if pixels.get() != drawn.scale.cell_pixels() => {
            Scale::from_corner(pixels.get())
        }
        None if !options.detect => Scale::PIXEL,
        _ => drawn.scale,
    };
    let is_plain = !options.detect && options.invert.is_none() && scale == Scale::PIXEL;
    let picture =
        Picture { threshold: if is_plain { HALF } else { drawn.threshold }, scale, ..drawn };

    let rule = options.rule.unwrap_or(Rule::LIFE);
    let mut pattern = Notes::default().finish(picture.draw(invert, rule)?, 0)?;
    if options.invert.is_none() && invert != looks_inverted {
        pattern.warnings.push(Warning::LightOnDark);
    } else if picture.threshold != drawn.threshold {
        pattern.warnings.push(Warning::PaleCells);
    } else if options.invert.is_none() && is_ground_dark.is_none() && drawn.scale != Scale::PIXEL {
        pattern.warnings.push(Warning::UnclearGround);
    }
    if options.cell_pixels.is_none() && scale != drawn.scale {
        pattern.warnings.push(Warning::LargeCells(drawn.scale.cell_pixels()));
    }
    Ok(pattern)
}

fn decode(png: &[u8]) -> Result<GrayAlphaImage, Cause> {
    let failure = |error: ImageError| match error {
        ImageError::Limits(_) => Cause::Limit(LimitError::PatternSize),
        error => Cause::Damaged("PNG", error.to_string()),
    };
    let reader = || ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    let (width, height) = reader().into_dimensions().map_err(failure)?;
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(LimitError::PatternSize.into());
    }
    Ok(reader().decode().map_err(failure)?.into_luma_alpha8())
}

/// Half brightness, unless all colours lie to one side of that, as dark green and black do.
fn threshold_of(pixels: &GrayAlphaImage) -> u8 {
    let opaque = pixels.pixels().filter(|LumaA([_, alpha])| *alpha >= HALF);
    let (least, most) = opaque.fold((u8::MAX, 0), |(least, most), &LumaA([light, _])| {
        (light.min(least), light.max(most))
    });
    let is_one_sided = (most < HALF || least >= HALF) && most.saturating_sub(least) >= MIN_CONTRAST;
    if is_one_sided { least.midpoint(most) } else { HALF }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shade {
    Clear,
    Dark,
    Light,
}

/// Pixels, and how they are taken as cells.
#[derive(Clone, Copy)]
struct Picture<'a> {
    pixels: &'a GrayAlphaImage,
    /// The least value of a light pixel.
    threshold: u8,
    scale: Scale,
}

impl Picture<'_> {
    /// In cells.
    fn size(self) -> [u32; 2] {
        let pixels: [u32; 2] = self.pixels.dimensions().into();
        let Scale { pitch, first } = self.scale;
        [0, 1].map(|axis| ((f64::from(pixels[axis]) - first[axis]) / pitch).ceil() as u32)
    }

    #[inline]
    fn shade(self, column: u32, row: u32) -> Shade {
        let Scale { pitch, first: [left, top] } = self.scale;
        let pixel = |first: f64, cell: u32, side: u32| {
            ((first + f64::from(cell) * pitch) as u32).min(side - 1)
        };
        let (width, height) = self.pixels.dimensions();
        match self.pixels.get_pixel(pixel(left, column, width), pixel(top, row, height)).0 {
            [_, alpha] if alpha < HALF => Shade::Clear,
            [light, _] if light < self.threshold => Shade::Dark,
            _ => Shade::Light,
        }
    }

    fn draw(self, invert: bool, rule: Rule) -> Result<SnapshotBuilder, LimitError> {
        let (size, alive) = (self.size(), if invert { Shade::Light } else { Shade::Dark });
        let (corner, mut builder) =
            (text::centred(rule, size.map(u64::from)), SnapshotBuilder::new(rule));
        for row in 0..size[1] {
            let cells = (0..size[0]).map(|column| self.shade(column, row) == alive);
            builder.fill_row(Cell::new(corner.x, corner.y + i64::from(row)), cells)?;
        }
        Ok(builder)
    }
}
