//! Drawing a frame's annotations, and the caption of its tour.

use crate::{
    Colours, Drawn,
    annotations::distance_to_line,
    caption::{self, PLATE_HEIGHT},
    lettering::{Canvas, Letters},
    title::Title,
};

/// The distance from each line of text to the next, in font sizes.
const LINE_HEIGHT: f32 = 1.2;

/// What a frame shows of its pattern's commentary.
#[derive(Clone, Default)]
pub(crate) struct Narration {
    pub annotations: Vec<Drawn>,
    pub caption: String,
}

impl Narration {
    /// `has_counter` says whether the generation is shown too, which the caption must leave room for.
    pub fn draw(&self, has_counter: bool, colours: Colours, canvas: &mut Canvas) {
        for drawn in &self.annotations {
            // A rim in the background's colour keeps a line clear over live cells.
            for (colour, width) in [(colours.dead, 2.0), (colours.annotation(), 1.0)] {
                for &line in &drawn.lines {
                    stroke(line, width * drawn.line_width, |point, cover| {
                        canvas.blend(point, colour, cover * drawn.opacity)
                    });
                }
            }
        }
        for drawn in &self.annotations {
            let lines = drawn.text.iter().flat_map(|text| text.lines());
            let ink = (colours.annotation(), drawn.opacity);
            draw_lines(lines, drawn.middle, drawn.font_size, ink, colours, canvas);
        }
        let [width, height] = canvas.size.map(|side| side as f32);
        let size = (width.min(height) / 26.0).max(11.0).round();
        let lines = wrapped(&self.caption, (0.88 * width / Letters::new(size).advance()) as usize);
        let half = (PLATE_HEIGHT + LINE_HEIGHT * (lines.len() as f32 - 1.0)) * size / 2.0;
        let middle = [width / 2.0, height - half - size * if has_counter { 3.2 } else { 0.8 }];
        let ink = (caption::ink(colours), 1.0);
        draw_lines(lines.iter().map(String::as_str), middle, size, ink, colours, canvas);
    }
}

/// Visits the pixels that a line of this `width` covers, each with its coverage.
fn stroke(line @ [from, to]: [[f32; 2]; 2], width: f32, mut visit: impl FnMut([f32; 2], f32)) {
    let axis = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
    let reach = width.ceil() as i32 + 1;
    for along in from[axis].min(to[axis]) as i32 - reach..=from[axis].max(to[axis]) as i32 + reach {
        let share = (along as f32 - from[axis]) / (to[axis] - from[axis]);
        let share = if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 };
        let middle = (from[1 - axis] + share * (to[1 - axis] - from[1 - axis])) as i32;
        for across in middle - reach..=middle + reach {
            let pixel =
                if axis == 0 { [along, across] } else { [across, along] }.map(|it| it as f32);
            let cover = width / 2.0 + 0.5 - distance_to_line(pixel.map(|it| it + 0.5), line);
            if cover > 0.0 {
                visit(pixel, cover.min(1.0));
            }
        }
    }
}

/// Draws lines of text on a plate, centred on `middle`. `ink` is their colour and opacity.
fn draw_lines<'a>(
    lines: impl Iterator<Item = &'a str>,
    middle: [f32; 2],
    size: f32,
    (colour, opacity): (crate::Rgb, f32),
    colours: Colours,
    canvas: &mut Canvas,
) {
    let lines = Vec::from_iter(lines.map(Title::at_best));
    let Some(widest) = lines.iter().map(|line| line.width(size)).reduce(f32::max) else { return };
    let extra = LINE_HEIGHT * size * (lines.len() - 1) as f32;
    let plate = [caption::plate_width(widest, size), PLATE_HEIGHT * size + extra];
    let corner = [0, 1].map(|axis| (middle[axis] - plate[axis] / 2.0).round());
    let [_, first] = caption::draw_plate(plate, size, corner, (colours, opacity), canvas);
    for (index, line) in lines.iter().enumerate() {
        let left = (middle[0] - line.width(size) / 2.0).round();
        let baseline = (first + LINE_HEIGHT * size * index as f32).round();
        line.trace(size, |[x, y], cover| {
            canvas.blend([left + x, baseline + y], colour, cover * opacity)
        });
    }
}

/// Breaks `text` into lines of at most this many `columns`, between words where it can.
fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns.max(8));
    textwrap::wrap(text.trim(), options)
        .into_iter()
        .filter(|_| !text.trim().is_empty())
        .map(Into::into)
        .collect()
}
