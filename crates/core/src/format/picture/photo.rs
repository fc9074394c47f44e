//! Turning a photo into cells, by scaling it to a width and then thresholding or dithering it.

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

/// The most pixels that a [`Photo`] keeps along either side. A larger picture is scaled down.
const MAX_KEPT_SIDE: u32 = 1536;

/// A picture with many tones, which is decoded once so that several ways of turning it into cells
/// can be previewed.
#[derive(Clone, PartialEq)]
pub struct Photo {
    pixels: GrayAlphaImage,
    middle: u8,
}

impl Photo {
    /// Decodes a photo. Returns `None` if `bytes` are not a picture, or are a plain drawing of
    /// cells that [`Pattern::read`] needs no choices for.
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

    /// The photo's width and height in pixels, each at most 1,536.
    pub fn size(&self) -> [u32; 2] {
        self.pixels.dimensions().into()
    }

    /// The [`ReadOptions::threshold`] that is used for this photo if none is given and it is not
    /// dithered.
    pub fn threshold(&self) -> u8 {
        self.middle
    }

    /// Turns the photo into cells, using the rule, inversion, width, dithering and threshold of
    /// `options`.
    pub fn pattern(&self, options: &ReadOptions) -> Result<Pattern, ReadError> {
        Ok(read(&self.pixels, self.middle, options)?)
    }
}

impl std::fmt::Debug for Photo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Photo").field("size", &self.size()).finish_non_exhaustive()
    }
}

/// Scales `side` by the ratio `to / from`, rounding to the nearest whole number but never to 0.
fn scaled(side: u32, to: u32, from: u32) -> u64 {
    ((u64::from(side) * u64::from(to) + u64::from(from / 2)) / u64::from(from)).max(1)
}

/// Turns a photo's pixels into cells. `middle` is the threshold between dark and light if `options`
/// neither give one nor ask for dithering.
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
    // A pixel's "ink" is how strongly it should come alive. A transparent pixel has none, whether
    // or not the picture is inverted.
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
    // Dithering spreads each pixel's error to its neighbours, so it needs more than one row and
    // column.
    if options.dither && ink.width().min(ink.height()) > 1 {
        // This gamma curve maps the threshold to one half, and leaves no ink and full ink
        // unchanged.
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
