//! Drawing a frame's title and caption, each on a rounded rectangle that is called its plate.

use lifelapse_core::numbers::brief;

use crate::{
    Colours, Rgb,
    colours::mix,
    lettering::{Canvas, Letters},
    title::Title,
};

/// The height of a plate, as a multiple of the font size.
pub(crate) const PLATE_HEIGHT: f32 = 1.9;
/// The space on each side of the text in a plate, as a multiple of the font size.
const PADDING: f32 = 0.7;

pub(crate) fn usual_text(generation: u64, population: u128) -> String {
    format!("Generation {}   Population {}", brief(generation, 12), brief(population, 9))
}

pub(crate) fn draw_caption(text: &str, colours: Colours, canvas: &mut Canvas) {
    let [width, height] = canvas.size.map(|side| side as f32);
    let size = (width.min(height) / 32.0).max(11.0).min(width / 32.0).round();
    let (letters, corner) = (Letters::new(size), [size, height - size - PLATE_HEIGHT * size]);
    let start = draw_plate(
        [plate_width(letters.width(text), size), PLATE_HEIGHT * size],
        size,
        corner,
        (colours, 1.0),
        canvas,
    );
    letters.trace(text, pen(start, colours, canvas));
}

/// Draws a title at the top of the frame, in a smaller font if it would not fit otherwise.
pub(crate) fn draw_title(title: &Title, colours: Colours, canvas: &mut Canvas) {
    let [width, height] = canvas.size.map(|side| side as f32);
    let size = (width.min(height) / 18.0).max(14.0);
    let size = (size * (0.94 * width / plate_width(title.width(size), size)).min(1.0)).floor();
    let plate = [plate_width(title.width(size), size), PLATE_HEIGHT * size];
    let corner = [((width - plate[0]) / 2.0).round(), 0.6 * size];
    let start = draw_plate(plate, size, corner, (colours, 1.0), canvas);
    title.trace(size, pen(start, colours, canvas));
}

pub(crate) fn plate_width(text_width: f32, size: f32) -> f32 {
    text_width + 2.0 * PADDING * size
}

/// Draws an empty plate of this width and height, and returns where the first baseline of its text
/// starts.
pub(crate) fn draw_plate(
    plate: [f32; 2],
    size: f32,
    [left, top]: [f32; 2],
    (colours, opacity): (Colours, f32),
    canvas: &mut Canvas,
) -> [f32; 2] {
    let (radius, shade) = (0.45 * size, mix(colours.dead, colours.contrast(), 20));
    let [columns, rows] = [(0, left), (1, top)].map(|(axis, first)| {
        (-first) as u32..plate[axis].min(canvas.size[axis] as f32 + 1.0 - first) as u32
    });
    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x as f32, y as f32))) {
        let beyond = |at: f32, side: f32| {
            ((at + 0.5 - side.floor() / 2.0).abs() - side.floor() / 2.0 + radius).max(0.0)
        };
        let inside = (radius + 0.5 - beyond(x, plate[0]).hypot(beyond(y, plate[1]))).min(1.0);
        canvas.blend([left + x, top.floor() + y], shade, 0.92 * opacity * inside);
    }
    [(left + PADDING * size).round(), (top + 1.27 * size).round()]
}

/// Returns a function that inks one pixel of a text whose baseline starts at `start`.
fn pen(start: [f32; 2], colours: Colours, canvas: &mut Canvas) -> impl FnMut([f32; 2], f32) {
    let ink = ink(colours);
    move |[x, y], coverage| canvas.blend([start[0] + x, start[1] + y], ink, coverage)
}

pub(crate) fn ink(colours: Colours) -> Rgb {
    mix(colours.dead, colours.contrast(), 232)
}
