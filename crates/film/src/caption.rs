//! Drawing a frame's title and caption, each on a rounded rectangle that is called its plate.

use lifelapse_core::numbers::brief;

use crate::{
    Colours,
    colours::mix,
    lettering::{Canvas, Letters},
};

/// The height of a plate, as a multiple of the font size.
const PLATE_HEIGHT: f32 = 1.9;
/// The space on each side of the text in a plate, as a multiple of the font size.
const PADDING: f32 = 0.7;

pub(crate) fn usual_text(generation: u64, population: u128) -> String {
    format!("Generation {}   Population {}", brief(generation, 12), brief(population, 9))
}

pub(crate) fn draw_caption(text: &str, colours: Colours, canvas: &mut Canvas) {
    let [width, height] = canvas.size.map(|side| side as f32);
    let size = (width.min(height) / 32.0).max(11.0).min(width / 32.0).round();
    draw(text, size, [size, height - size - PLATE_HEIGHT * size], colours, canvas);
}

/// Draws a title at the top of the frame, in a smaller font if it would not fit otherwise.
pub(crate) fn draw_title(text: &str, colours: Colours, canvas: &mut Canvas) {
    let [width, height] = canvas.size.map(|side| side as f32);
    let size = (width.min(height) / 18.0).max(14.0);
    let size = (size * (0.94 * width / plate_width(text, size)).min(1.0)).floor();
    let left = ((width - plate_width(text, size)) / 2.0).round();
    draw(text, size, [left, 0.6 * size], colours, canvas);
}

fn plate_width(text: &str, size: f32) -> f32 {
    Letters::new(size).advance() * text.chars().count() as f32 + 2.0 * PADDING * size
}

fn draw(text: &str, size: f32, [left, top]: [f32; 2], colours: Colours, canvas: &mut Canvas) {
    let (plate, radius) = ([plate_width(text, size), PLATE_HEIGHT * size], 0.45 * size);
    let shade = mix(colours.dead, colours.contrast(), 20);
    for (x, y) in
        (0..plate[1] as u32).flat_map(|y| (0..plate[0] as u32).map(move |x| (x as f32, y as f32)))
    {
        let beyond = |at: f32, side: f32| {
            ((at + 0.5 - side.floor() / 2.0).abs() - side.floor() / 2.0 + radius).max(0.0)
        };
        let inside = (radius + 0.5 - beyond(x, plate[0]).hypot(beyond(y, plate[1]))).min(1.0);
        canvas.blend([left + x, top.floor() + y], shade, 0.92 * inside);
    }
    let ink = mix(colours.dead, colours.contrast(), 232);
    let (start, baseline) = ((left + PADDING * size).round(), (top + 1.27 * size).round());
    Letters::new(size)
        .trace(text, |[x, y], coverage| canvas.blend([start + x, baseline + y], ink, coverage));
}
