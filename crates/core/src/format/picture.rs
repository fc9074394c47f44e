//! A PNG as a pattern: dark, opaque pixels are alive.

use std::io::Cursor;

use image::{ImageError, ImageFormat, ImageReader};

use super::{Cause, notes::Notes, text};
use crate::{Cell, LimitError, Pattern, Rule, canvas::Canvas};

/// A square 11,585 pixels wide. At four bytes each, that is the decoder's own limit of 512 MiB.
const MAX_PIXELS: u64 = 1 << 27;

pub(super) fn read(png: &[u8], rule: Rule) -> Result<Pattern, Cause> {
    let failure = |error: ImageError| match error {
        ImageError::Limits(_) => Cause::Limit(LimitError::PatternSize),
        error => Cause::Damaged("PNG", error.to_string()),
    };
    let reader = || ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    let (width, height) = reader().into_dimensions().map_err(failure)?;
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(LimitError::PatternSize.into());
    }
    let picture = reader().decode().map_err(failure)?.into_luma_alpha8();

    let (corner, mut canvas) =
        (text::centred(rule, [width.into(), height.into()]), Canvas::new(rule));
    for (y, row) in (corner.y..).zip(picture.as_chunks::<2>().0.chunks(width.max(1) as usize)) {
        for (x, pixels) in (corner.x..).step_by(64).zip(row.chunks(64)) {
            let word = pixels.iter().rev().fold(0, |word, &[light, alpha]| {
                word << 1 | u64::from(light < 128 && alpha >= 128)
            });
            canvas.fill_word(Cell::new(x, y), word)?;
        }
    }
    Ok(Notes::default().finish(canvas, 0)?)
}
