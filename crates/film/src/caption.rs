//! A line of text in a frame's corner.

use ab_glyph::{Font, FontRef, ScaleFont, point};

use crate::{
    Colours, Rgb,
    colours::{mix, weight},
};

/// Draws `text` on a plate at the bottom left of a picture that is `width` pixels wide.
pub(crate) fn draw(text: &str, colours: Colours, pixels: &mut [Rgb], width: usize) {
    // Its digits are all as wide, so that a count does not jitter.
    let Ok(font) = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR) else { return };
    let height = pixels.len() / width;
    let size = (width.min(height) as f32 / 32.0).max(11.0).min(width as f32 / 32.0).round();
    let font = font.into_scaled(size.max(1.0));
    let advance = font.h_advance(font.glyph_id('0'));
    let plate = [advance * text.chars().count() as f32 + 1.4 * size, 1.9 * size];
    let (left, top) = (size, height as f32 - size - plate[1]);

    let mut paint = |x: f32, y: f32, colour: Rgb, coverage: f32| {
        if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
            let pixel = &mut pixels[y as usize * width + x as usize];
            *pixel = mix(*pixel, colour, weight(coverage));
        }
    };
    let radius = 0.45 * size;
    for (x, y) in
        (0..plate[1] as u32).flat_map(|y| (0..plate[0] as u32).map(move |x| (x as f32, y as f32)))
    {
        let beyond = |at: f32, side: f32| {
            ((at + 0.5 - side.floor() / 2.0).abs() - side.floor() / 2.0 + radius).max(0.0)
        };
        let inside = (radius + 0.5 - beyond(x, plate[0]).hypot(beyond(y, plate[1]))).min(1.0);
        paint(left + x, top.floor() + y, mix(colours.dead, colours.contrast(), 20), 0.92 * inside);
    }
    let (ink, baseline) = (mix(colours.dead, colours.contrast(), 232), (top + 1.27 * size).round());
    for (index, character) in text.chars().enumerate() {
        let mut glyph = font.scaled_glyph(character);
        glyph.position = point((left + 0.7 * size + advance * index as f32).round(), baseline);
        if let Some(outline) = font.outline_glyph(glyph) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                paint(corner.x + x as f32, corner.y + y as f32, ink, coverage)
            });
        }
    }
}
