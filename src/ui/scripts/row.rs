//! Finding the runs of boxes in one row of text, and laying the row out again around their letters.

use std::ops::Range;

use bevy_egui::egui::{
    self, Color32, Mesh, Pos2, Rangef, Rect, Shape,
    emath::{GuiRounding, remap, remap_clamp},
    epaint::{
        TextShape,
        text::{Glyph, LayoutJob, Row},
    },
    vec2,
};
use lifelapse_film::typesetting::is_right_to_left;

use super::lines::{Line, Lines};

/// A caret within this many points of a run's end is at that end, since egui rounds positions.
const NEAR: f32 = 0.75;

/// The runs of one row, from left to right. Every position counts from the row's corner.
pub struct Runs {
    runs: Vec<Run>,
    pixels_per_point: f32,
}

/// Characters that egui lacks, with the spaces, digits and punctuation between them.
struct Run {
    glyphs: Range<usize>,
    line: Line,
    is_right_to_left: bool,
    /// Where egui put the boxes.
    old: Rangef,
    /// Where the letters go.
    new: Rangef,
}

impl Runs {
    /// Returns `None` if the row has no boxes that can be replaced.
    pub fn of(ctx: &egui::Context, job: &LayoutJob, row: &Row, lines: &mut Lines) -> Option<Self> {
        let font_of = |character| {
            let text_of = |range: &Range<usize>| job.text.get(range.clone()).unwrap_or_default();
            let section =
                job.sections.iter().find(|it| text_of(&it.byte_range).contains(character));
            section.map(|section| &section.format.font_id)
        };
        let is_box = |character: char| {
            !character.is_ascii()
                && font_of(character)
                    .is_some_and(|font| !ctx.fonts_mut(|fonts| fonts.has_glyph(font, character)))
        };
        let run = |glyphs: Range<usize>| {
            let (first, last) = (&row.glyphs[glyphs.start], &row.glyphs[glyphs.end - 1]);
            let text = String::from_iter(row.glyphs[glyphs.clone()].iter().map(|it| it.chr));
            let line = lines.get(ctx, &text, font_of(first.chr)?.size)?;
            let old = Rangef::new(first.pos.x, last.max_x());
            Some(Run { glyphs, line, is_right_to_left: is_right_to_left(&text), old, new: old })
        };
        let mut runs = Vec::from_iter(ranges(&row.glyphs, is_box).into_iter().filter_map(run));

        // The letters are squeezed if they would be wider than the room that egui left for them.
        let room: f32 = runs.iter().map(|run| run.old.span()).sum();
        let needed: f32 = runs.iter().map(|run| run.line.width).sum();
        let squeeze = if needed > room { room / needed } else { 1.0 };
        let (pixels_per_point, mut shift) = (ctx.pixels_per_point(), 0.0);
        for run in &mut runs {
            let left = (run.old.min + shift).round_to_pixels(pixels_per_point);
            run.new = Rangef::new(left, left + squeeze * run.line.width);
            shift = run.new.max - run.old.max;
        }
        (room > 0.0).then_some(Self { runs, pixels_per_point })
    }

    /// Returns how much wider the row becomes, which is never more than zero.
    pub fn growth(&self) -> f32 {
        self.runs.last().map_or(0.0, |run| run.new.max - run.old.max)
    }

    /// Returns the new ends of a selection or a caret that egui put between these two positions.
    pub fn place(&self, ends: [f32; 2]) -> [f32; 2] {
        let holds_both = |run: &&Run| ends.iter().all(|&x| run.old.expand(NEAR).contains(x));
        match self.runs.iter().find(holds_both) {
            Some(run) => ends.map(|x| run.place(x)),
            None => ends.map(|x| match self.runs.iter().rfind(|run| run.old.min < x) {
                Some(run) if x < run.old.max => remap(x, run.old, run.new),
                Some(run) => x + run.new.max - run.old.max,
                None => x,
            }),
        }
    }

    /// Returns the shapes of the letters, for a `row` of `text` whose corner is at `corner`.
    pub fn shapes(&self, text: &TextShape, row: &Row, corner: Pos2) -> Vec<Shape> {
        let colour_of = |glyph: &Glyph| {
            let vertex = row.visuals.mesh.vertices.get(glyph.first_vertex as usize);
            let own = vertex.map(|it| it.color).filter(|&it| it != Color32::PLACEHOLDER);
            let colour = text.override_text_color.or(own).unwrap_or(text.fallback_color);
            colour.gamma_multiply(text.opacity_factor.clamp(0.0, 1.0))
        };
        let shape = |run: &Run| {
            // A box comes from a fallback font, and may not stand on the baseline of the row's own font.
            let first = &row.glyphs[run.glyphs.start];
            let baseline = first.pos.y - first.font_face_ascent + first.font_ascent
                - 0.5 * (first.font_height - first.font_face_height);
            let start =
                (corner + vec2(run.new.min, baseline)).round_to_pixels(self.pixels_per_point);
            let squeeze = run.new.span() / run.line.width;
            let (across, down) = (run.line.rect.x_range(), run.line.rect.y_range());
            let whole = Rect::from_x_y_ranges(squeeze * across.min..=squeeze * across.max, down)
                .translate(start.to_vec2());

            // A selection changes the colour of a part of the run, so each character has its own slice.
            let mut mesh = Mesh::with_texture(run.line.texture);
            let edge = |index: usize| match (index == run.glyphs.start, index == run.glyphs.end) {
                (false, false) => start.x - run.new.min + run.place(row.glyphs[index].pos.x),
                (is_start, _) if is_start == run.is_right_to_left => whole.right(),
                _ => whole.left(),
            };
            for index in run.glyphs.clone() {
                let across = Rangef::new(edge(index), edge(index + 1)).as_positive();
                let share = |x| remap(x, whole.x_range(), 0.0..=1.0);
                let uv = Rect::from_x_y_ranges(share(across.min)..=share(across.max), 0.0..=1.0);
                let slice = Rect::from_x_y_ranges(across, whole.y_range());
                mesh.add_rect_with_uv(slice, uv, colour_of(&row.glyphs[index]));
            }
            Shape::mesh(mesh)
        };
        self.runs.iter().filter(|run| run.new.span() > 0.0).map(shape).collect()
    }

    /// Hides the runs' boxes, and moves the row's other glyphs and its selection up to the letters.
    pub fn make_room(&self, row: &mut Row) {
        let (vertices, of_glyphs) =
            (&mut row.visuals.mesh.vertices, &row.visuals.glyph_vertex_range);
        for (index, glyph) in row.glyphs.iter().enumerate() {
            let end =
                row.glyphs.get(index + 1).map_or(of_glyphs.end, |it| it.first_vertex as usize);
            let Some(run) = self.runs.iter().rfind(|run| run.glyphs.start <= index) else {
                continue;
            };
            for vertex in vertices.get_mut(glyph.first_vertex as usize..end).unwrap_or_default() {
                match run.glyphs.contains(&index) {
                    true => vertex.pos = glyph.pos,
                    false => {
                        vertex.pos.x +=
                            (run.new.max - run.old.max).round_to_pixels(self.pixels_per_point)
                    }
                }
            }
        }
        // After the glyphs come rectangles, each starting with its two top corners.
        for corners in vertices.get_mut(of_glyphs.end..).unwrap_or_default().as_chunks_mut::<4>().0
        {
            let ends = self.place([corners[0].pos.x, corners[1].pos.x]);
            for (index, corner) in corners.iter_mut().enumerate() {
                corner.pos.x = ends[index % 2];
            }
        }
    }
}

impl Run {
    /// Returns where a position among the boxes is among the letters. That is exact at the ends, and
    /// between them it treats every character as equally wide.
    fn place(&self, x: f32) -> f32 {
        match self.old.span() > 0.0 {
            true if self.is_right_to_left => remap_clamp(x, self.old, self.new.flip()),
            true => remap_clamp(x, self.old, self.new),
            false => self.new.min,
        }
    }
}

/// Returns the glyphs of each run. A run starts and ends with a box, and a letter that egui has or an
/// icon ends it.
fn ranges(glyphs: &[Glyph], is_box: impl Fn(char) -> bool) -> Vec<Range<usize>> {
    let (mut ranges, mut is_open) = (Vec::<Range<usize>>::new(), false);
    for (index, glyph) in glyphs.iter().enumerate() {
        if is_box(glyph.chr) {
            match ranges.last_mut().filter(|_| is_open) {
                Some(range) => range.end = index + 1,
                None => ranges.push(index..index + 1),
            }
            is_open = true;
        } else if glyph.chr.is_alphabetic() || ('\u{e000}'..='\u{f8ff}').contains(&glyph.chr) {
            is_open = false;
        }
    }
    ranges
}
