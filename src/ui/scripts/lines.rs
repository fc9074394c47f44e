//! Textures of lines of text in the system's fonts, each kept for as long as it is on screen.

use std::collections::HashMap;

use bevy_egui::egui::{
    self, Color32, ColorImage, Rect, TextureHandle, TextureId, TextureOptions, pos2, vec2,
};
use lifelapse_film::typesetting;

/// A line of white text, measured in points.
#[derive(Clone, Copy)]
pub struct Line {
    pub texture: TextureId,
    /// Where the texture goes, if the baseline starts at the origin.
    pub rect: Rect,
    pub width: f32,
}

/// Each line by its text, and by the bits of its font size and of the screen's density.
#[derive(Default)]
pub struct Lines(HashMap<(String, [u32; 2]), Entry>);

struct Entry {
    drawn: Option<(Line, TextureHandle)>,
    is_used: bool,
}

impl Lines {
    /// Returns `text` in a font of `size` points, unless it has a character that no font has.
    pub fn get(&mut self, ctx: &egui::Context, text: &str, size: f32) -> Option<Line> {
        let key = (text.to_owned(), [size, ctx.pixels_per_point()].map(f32::to_bits));
        let new = || Entry { drawn: draw(ctx, text, size), is_used: true };
        let entry = self.0.entry(key).or_insert_with(new);
        entry.is_used = true;
        entry.drawn.as_ref().map(|(line, _)| *line)
    }

    /// Drops the lines that have not been asked for since the last call.
    pub fn drop_unused(&mut self) {
        self.0.retain(|_, entry| std::mem::take(&mut entry.is_used));
    }
}

fn draw(ctx: &egui::Context, text: &str, size: f32) -> Option<(Line, TextureHandle)> {
    let most = ctx.input(|input| input.max_texture_side);
    let mut density = ctx.pixels_per_point();
    let mut mask = typesetting::draw_line(text, size * density).ok()?;
    // A line that is too long for a texture is drawn with fewer pixels, and stretched.
    if mask.size[0] > most {
        density *= 0.98 * most as f32 / mask.size[0] as f32;
        mask = typesetting::draw_line(text, size * density).ok()?;
    }
    if mask.size.iter().any(|&side| side > most) {
        return None;
    }
    // The square of the uncovered share makes thin strokes about as heavy as egui's own.
    let heavier = |&coverage: &u8| 255 - (u16::from(255 - coverage).pow(2) / 255) as u8;
    let pixels = mask.coverage.iter().map(heavier).map(Color32::from_white_alpha).collect();
    let texture =
        ctx.load_texture(text, ColorImage::new(mask.size, pixels), TextureOptions::LINEAR);
    let ([left, above], [width, height]) = (mask.origin, mask.size);
    let rect = Rect::from_min_size(
        pos2(-(left as f32), -(above as f32)),
        vec2(width as f32, height as f32),
    );
    let line = Line { texture: texture.id(), rect: rect / density, width: mask.advance / density };
    Some((line, texture))
}
