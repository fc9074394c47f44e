//! A picture of many tones as cells: scaled to a width, and then thresholded or dithered.

use image::{
    GrayAlphaImage, GrayImage, LumaA,
    imageops::{self, BiLevel},
};

use super::{Encoding, HALF, Picture, decode::MAX_PIXELS, tones::Tones};
use crate::{
    Cell, Pattern, ReadError, ReadOptions,
    cells::builder::SnapshotBuilder,
    format::{Cause, notes::Notes, text},
};

/// A [`Photo`] is scaled down to this many pixels each way.
const MAX_KEPT_SIDE: u32 = 1536;

/// A picture that is not plainly black and white, decoded once to be tried in several ways.
#[derive(Clone, PartialEq)]
pub struct Photo {
    pixels: GrayAlphaImage,
    middle: u8,
}

impl Photo {
    /// `None` if `bytes` are no picture, or one that [`Pattern::read`] needs no choices for.
    pub fn read(bytes: &[u8]) -> Result<Option<Self>, ReadError> {
        let Some(encoding) = Encoding::of(bytes) else { return Ok(None) };
        let pixels = encoding.decode(bytes)?;
        let tones = Tones::of(pixels.pixels().copied());
        if Picture::of(&pixels, tones).1 {
            return Ok(None);
        }
        let longest = pixels.width().max(pixels.height());
        let [width, height] = [pixels.width(), pixels.height()]
            .map(|side| scaled(side, longest.min(MAX_KEPT_SIDE), longest) as u32);
        Ok(Some(Self { pixels: imageops::thumbnail(&pixels, width, height), middle: tones.middle }))
    }

    /// Width and height in pixels; at most 1,536.
    pub fn size(&self) -> [u32; 2] {
        self.pixels.dimensions().into()
    }

    /// The [`ReadOptions::threshold`] that is taken if none is given, and it is not dithered.
    pub fn threshold(&self) -> u8 {
        self.middle
    }

    /// Its cells, by the rule, inversion, width, dithering and threshold of `options`.
    pub fn pattern(&self, options: &ReadOptions) -> Result<Pattern, ReadError> {
        Ok(read(&self.pixels, self.middle, options)?)
    }
}

impl std::fmt::Debug for Photo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Photo").field("size", &self.size()).finish_non_exhaustive()
    }
}

/// `side` times `to` over `from`, and at least 1.
fn scaled(side: u32, to: u32, from: u32) -> u64 {
    ((u64::from(side) * u64::from(to) + u64::from(from / 2)) / u64::from(from)).max(1)
}

/// `middle` divides the dark pixels from the light ones, unless the options say where.
pub(super) fn read(
    pixels: &GrayAlphaImage,
    middle: u8,
    options: &ReadOptions,
) -> Result<Pattern, Cause> {
    let width = options.width.map_or(pixels.width(), Into::into);
    let height = scaled(pixels.height(), width, pixels.width());
    if height.saturating_mul(width.into()) > MAX_PIXELS {
        return Err(Cause::PictureSize(width.into(), height));
    }
    // Ink is what comes alive. Where the picture is clear there is none, inverted or not.
    let is_inverted = options.invert.unwrap_or(false);
    let ink_of = |&LumaA([light, alpha]): &LumaA<u8>| {
        (u16::from(if is_inverted { light } else { !light }) * u16::from(alpha) / 255) as u8
    };
    let mut ink = GrayImage::new(pixels.width(), pixels.height());
    ink.iter_mut().zip(pixels.pixels()).for_each(|(ink, pixel)| *ink = ink_of(pixel));
    if width != pixels.width() {
        ink = imageops::thumbnail(&ink, width, height as u32);
    }

    let threshold = options.threshold.unwrap_or(if options.dither { HALF } else { middle }).max(1);
    let mut least_alive = if is_inverted { threshold } else { !threshold + 1 };
    // The error needs a neighbour to go to each way.
    if options.dither && ink.width().min(ink.height()) > 1 {
        // A curve that takes the threshold to half, and leaves no ink and full ink as they are.
        let power = 0.5f32.ln() / (f32::from(least_alive) / 256.0).ln();
        let curve: [u8; 256] =
            std::array::from_fn(|ink| ((ink as f32 / 255.0).powf(power) * 255.0).round() as u8);
        ink.iter_mut().for_each(|ink| *ink = curve[usize::from(*ink)]);
        imageops::dither(&mut ink, &BiLevel);
        least_alive = HALF;
    }

    let rule = options.rule.unwrap_or(options.usual_rule);
    let corner = text::centred(rule, [width.into(), height]);
    let mut builder = SnapshotBuilder::new(rule);
    for (y, row) in (corner.y..).zip(ink.chunks_exact(width as usize)) {
        builder.fill_row(Cell::new(corner.x, y), row.iter().map(|&ink| ink >= least_alive))?;
    }
    Ok(Notes::default().finish(builder, 0)?)
}
