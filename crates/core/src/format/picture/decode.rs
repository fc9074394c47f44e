//! Decoding a picture file into upright, greyscale pixels.

use std::io::Cursor;

use image::{
    DynamicImage, GrayAlphaImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits,
    LumaA, codecs::pnm::PnmDecoder, metadata::Orientation,
};

use super::MIN_CONTRAST;
use crate::{LimitError, format::Cause};

/// The most pixels that a picture may have, which is a square 11,585 pixels wide. At four bytes
/// each, they reach the decoder's own limit of 512 MiB.
pub(super) const MAX_PIXELS: u64 = 1 << 27;

/// A picture format that can be read, with its name for error messages.
#[derive(Clone, Copy)]
pub(in crate::format) struct Encoding(ImageFormat, &'static str);

impl Encoding {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        // Text can start with the two letters of BMP's signature, but holds no zero byte.
        let is_binary = || bytes.iter().take(64).any(|&byte| byte == 0);
        Some(match image::guess_format(bytes) {
            _ if bytes.starts_with(b"\x89PNG") => Self(ImageFormat::Png, "PNG"),
            Ok(format @ ImageFormat::Jpeg) => Self(format, "JPEG"),
            Ok(format @ ImageFormat::Gif) => Self(format, "GIF"),
            Ok(format @ ImageFormat::WebP) => Self(format, "WebP"),
            Ok(format @ ImageFormat::Bmp) if is_binary() => Self(format, "BMP"),
            // Prose can also start with "P2", so Netpbm needs a whole valid header.
            Ok(format @ ImageFormat::Pnm) if PnmDecoder::new(Cursor::new(bytes)).is_ok() => {
                Self(format, "Netpbm")
            }
            _ => return None,
        })
    }

    /// Decodes a picture, or the first frame of an animation.
    pub(super) fn decode(self, bytes: &[u8]) -> Result<GrayAlphaImage, Cause> {
        let Self(format, name) = self;
        let failure = |error: ImageError| match error {
            ImageError::Limits(_) => Cause::Limit(LimitError::PatternSize),
            error => Cause::Damaged(name, error.to_string()),
        };
        let reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut decoder = reader.into_decoder().map_err(failure)?;
        let [width, height] = <[u32; 2]>::from(decoder.dimensions()).map(u64::from);
        match width * height {
            0 => return Err(Cause::Damaged(name, "it has no pixels".into())),
            1..=MAX_PIXELS => Limits::default().reserve(decoder.total_bytes()).map_err(failure)?,
            _ => return Err(Cause::PictureSize(width, height)),
        }
        if format == ImageFormat::Jpeg && !is_whole_jpeg(bytes) {
            return Err(Cause::Damaged(name, "it is cut short".into()));
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let decoded = DynamicImage::from_decoder(decoder).map_err(failure)?;
        let mut grey = DynamicImage::from(into_grey(decoded));
        grey.apply_orientation(orientation);
        Ok(grey.into_luma_alpha8())
    }
}

/// Converts a picture to 8-bit grey. If it has 16-bit samples that are all small, they are the
/// values of an array and are kept as they are, since scaling would make them all 0.
fn into_grey(decoded: DynamicImage) -> GrayAlphaImage {
    match decoded.as_luma16() {
        Some(wide) if wide.iter().all(|&value| value < MIN_CONTRAST.into()) => {
            let narrow = |x, y| LumaA([wide[(x, y)][0] as u8, u8::MAX]);
            GrayAlphaImage::from_fn(wide.width(), wide.height(), narrow)
        }
        _ => decoded.into_luma_alpha8(),
    }
}

/// Whether a JPEG file has its end marker. The decoder would silently fill the rest of a truncated
/// file with grey.
///
/// The segments before the first scan are skipped, since one may hold a thumbnail with an end
/// marker of its own.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = &bytes[2..];
    while let &[0xff, marker @ 0xc0..=0xfe, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memchr::memmem::find(rest, &[0xff, 0xd9]).is_some()
}
