//! Drawing text on a frame.

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont, point};

use crate::{
    Rgb,
    colours::{mix, weight},
};

/// Returns the font of titles and captions. It is monospaced, so that a changing number does not
/// jitter.
fn font() -> FontRef<'static> {
    FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the font is built in")
}

/// Whether the font has every character of `text`.
pub(crate) fn can_draw(text: &str) -> bool {
    let font = font();
    text.chars().all(|character| !character.is_control() && font.glyph_id(character).0 != 0)
}

/// The font at one size.
pub(crate) struct Letters(PxScaleFont<FontRef<'static>>);

impl Letters {
    pub fn new(pixels: f32) -> Self {
        Self(font().into_scaled(pixels.max(1.0)))
    }

    /// Returns the width of each letter, in pixels.
    pub fn advance(&self) -> f32 {
        self.0.h_advance(self.0.glyph_id('0'))
    }

    /// Returns the width of `text`, in pixels.
    pub fn width(&self, text: &str) -> f32 {
        self.advance() * text.chars().count() as f32
    }

    /// Returns the size of an em, in pixels, which is how other fonts are matched to this one.
    pub fn em(&self) -> f32 {
        self.0.h_scale_factor() * self.0.font.units_per_em().unwrap_or(1.0)
    }

    /// Calls `visit` with the position and the coverage of each pixel of `text`, whose baseline
    /// starts at the origin.
    pub fn trace(&self, text: &str, mut visit: impl FnMut([f32; 2], f32)) {
        for (index, character) in text.chars().enumerate() {
            let mut glyph = self.0.scaled_glyph(character);
            glyph.position = point((self.advance() * index as f32).round(), 0.0);
            if let Some(outline) = self.0.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, coverage| {
                    visit([corner.x + x as f32, corner.y + y as f32], coverage)
                });
            }
        }
    }
}

/// A frame's pixels, borrowed so that text and marks can be drawn over them.
pub(crate) struct Canvas<'a> {
    pub pixels: &'a mut [Rgb],
    pub size: [u32; 2],
}

impl Canvas<'_> {
    /// Mixes `colour` into one pixel. A position outside the frame is ignored.
    pub fn blend(&mut self, [x, y]: [f32; 2], colour: Rgb, coverage: f32) {
        let [width, height] = self.size;
        if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
            let pixel = &mut self.pixels[y as usize * width as usize + x as usize];
            *pixel = mix(*pixel, colour, weight(coverage));
        }
    }
}
