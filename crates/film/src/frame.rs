//! Scaling painted texels to a frame's pixels, and adding grid lines.
//!
//! The game's shader does the same arithmetic, so that a film looks as the window did.

use std::{ops::Range, sync::Arc};

use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use lifelapse_core::{Lattice, Universe};

use crate::{
    Colours, FilmError, Look, Painter, Rgb, TexelLayout, View, caption,
    colours::{mix, weight},
    explanation::Explanation,
    hexagons,
    lettering::Canvas,
    narration::Narration,
    title::Title,
};

/// A frame is processed in bands of about this many pixels, so that a browser can pause between
/// them.
const BAND_PIXELS: usize = 1 << 18;

/// A picture of a board, in sRGB.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Frame {
    size: [u32; 2],
    pixels: Vec<Rgb>,
}

/// A frame that is painted but not yet scaled, and so takes far less memory than its pixels would.
#[derive(Clone)]
pub(crate) struct Picture {
    texels: Vec<u8>,
    pub layout: TexelLayout,
    pub view: Box<View>,
    pub colours: Colours,
    pub caption: Option<String>,
    pub title: Option<Arc<Title>>,
    pub explanation: Option<Explanation>,
    pub narration: Narration,
}

impl Picture {
    pub fn paint(painter: &mut Painter, universe: &Universe, view: View, look: Look) -> Self {
        let mut texels = Vec::new();
        let layout = painter.paint(universe, view, look, &mut texels);
        let (view, colours) = (Box::new(view), look.colours);
        let (caption, title, explanation, narration) = Default::default();
        Self { texels, layout, view, colours, caption, title, explanation, narration }
    }

    pub fn texels(&self) -> &[[u8; 4]] {
        self.texels.as_chunks().0
    }

    pub fn bytes(&self) -> usize {
        self.texels.len() + self.explanation.as_ref().map_or(0, Explanation::bytes)
    }

    pub fn scaled(&self) -> Frame {
        let mut frame = Frame::default();
        while !frame.scale_more(self) {}
        frame
    }
}

/// The texels that one column or row of pixels covers. A texel is at least a pixel wide, so there
/// are at most two. The weights are in 256ths.
#[derive(Clone, Copy, PartialEq)]
struct Footprint {
    texel: usize,
    next: usize,
    next_weight: u16,
    line_weight: u16,
}

impl Frame {
    /// Draws what `view` shows of `universe`, at the view's size. `painter` carries the age and
    /// trails from one frame to the next.
    pub fn draw(painter: &mut Painter, universe: &Universe, view: View, look: Look) -> Self {
        Picture::paint(painter, universe, view, look).scaled()
    }

    /// Empties the frame for another picture, and keeps its allocation.
    pub(crate) fn clear(&mut self) {
        self.pixels.clear();
    }

    /// Returns the number of rows in a band. It is even, because two rows share their chroma in an
    /// MP4.
    pub(crate) fn band_rows(&self) -> usize {
        (BAND_PIXELS / self.size[0] as usize).next_multiple_of(2)
    }

    /// Scales the next band of `picture` into this frame, and returns whether the frame is now
    /// complete.
    pub(crate) fn scale_more(&mut self, picture: &Picture) -> bool {
        self.size = picture.view.size();
        let [width, height] = self.size.map(|side| side as usize);
        self.pixels.reserve_exact(width * height - self.pixels.len());
        let first = self.pixels.len() / width;
        let band = first as u32..height.min(first + self.band_rows()) as u32;
        match picture.layout.lattice {
            Lattice::Hexagonal => self.draw_hexagons(picture, band),
            _ => self.draw_squares(picture, band),
        }
        if self.pixels.len() < width * height {
            return false;
        }
        let (canvas, colours) =
            (&mut Canvas { pixels: &mut self.pixels, size: self.size }, picture.colours);
        picture.explanation.iter().for_each(|explanation| explanation.draw(colours, canvas));
        picture.narration.draw(picture.caption.is_some(), colours, canvas);
        picture.title.iter().for_each(|title| caption::draw_title(title, colours, canvas));
        picture.caption.iter().for_each(|text| caption::draw_caption(text, colours, canvas));
        true
    }

    fn draw_hexagons(&mut self, picture: &Picture, band: Range<u32>) {
        let TexelLayout { texels: [columns, rows], corner, pixels_per_texel, grid_lines, .. } =
            picture.layout;
        let texels = picture.texels();
        let texel = |[x, y]: [f64; 2]| {
            texels[(y as usize).min(rows - 1) * columns + (x as usize).min(columns - 1)]
        };
        let along =
            |pixel: u32, axis: usize| (f64::from(pixel) + 0.5 - corner[axis]) / pixels_per_texel;
        let across = Vec::from_iter((0..self.size[0]).map(|x| along(x, 0)));
        for y in band.map(|y| along(y, 1)) {
            self.pixels.extend(across.iter().map(|&x| {
                let [own, next] = hexagons::nearest([x, y]);
                let to_edge = ((next.1 - own.1) / 2.0 * pixels_per_texel) as f32;
                let [red, green, blue, alpha] = match to_edge {
                    1.0.. => texel(own.0),
                    _ => mix(texel(own.0), texel(next.0), weight(0.5 - to_edge)),
                };
                if to_edge >= 1.0 || alpha < 255 {
                    return [red, green, blue];
                }
                let line_weight = weight((1.0 - to_edge) * grid_lines as f32);
                mix([red, green, blue], picture.colours.grid_line(), line_weight)
            }));
        }
    }

    fn draw_squares(&mut self, picture: &Picture, band: Range<u32>) {
        let layout = picture.layout;
        let (columns, rows) = (footprints(layout, 0, 0..self.size[0]), footprints(layout, 1, band));
        let texels = picture.texels();
        let [red, green, blue] = picture.colours.grid_line();
        let line = [red, green, blue, 255];
        let blend = |first: [u8; 4], next: [u8; 4], footprint: &Footprint| {
            let colour = mix(first, next, footprint.next_weight);
            // An alpha below 255 means that part of the pixel is beyond a bounded grid, where there
            // are no lines.
            mix(colour, line, if colour[3] == 255 { footprint.line_weight } else { 0 })
        };
        let stretch = |row: usize| -> Vec<[u8; 4]> {
            let row = &texels[row * layout.texels[0]..];
            let pixel = |column: &Footprint| blend(row[column.texel], row[column.next], column);
            columns.iter().map(pixel).collect()
        };

        // This caches the latest row of texels that was stretched to the frame's width, with its
        // index.
        let mut stretched = (stretch(rows[0].texel), rows[0].texel);
        for (y, row) in rows.iter().enumerate() {
            if y > 0 && rows[y - 1] == *row {
                self.pixels.extend_from_within(self.pixels.len() - columns.len()..);
                continue;
            }
            if stretched.1 != row.texel {
                stretched = (stretch(row.texel), row.texel);
            }
            let below = (row.next != row.texel).then(|| stretch(row.next));
            let pairs = stretched.0.iter().zip(below.as_ref().unwrap_or(&stretched.0));
            self.pixels.extend(pairs.map(|(&first, &next)| {
                let [red, green, blue, _] = blend(first, next, row);
                [red, green, blue]
            }));
            if let Some(below) = below {
                stretched = (below, row.next);
            }
        }
    }

    /// Returns the width and the height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Returns the pixels, row by row.
    pub fn pixels(&self) -> &[Rgb] {
        &self.pixels
    }

    /// Encodes the frame as a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, FilmError> {
        let (mut png, [width, height]) = (Vec::new(), self.size);
        PngEncoder::new(&mut png)
            .write_image(self.pixels.as_flattened(), width, height, ExtendedColorType::Rgb8)
            .map_err(FilmError::codec)?;
        Ok(png)
    }
}

fn footprints(layout: TexelLayout, axis: usize, pixels: Range<u32>) -> Vec<Footprint> {
    let (side, last) = (layout.pixels_per_texel, layout.texels[axis] - 1);
    let footprint = |pixel: u32| {
        // The small offset puts a pixel that starts exactly on an edge in the texel after that
        // edge.
        let start = (f64::from(pixel) - layout.corner[axis] + 1e-3).max(0.0);
        let texel = (start / side).floor();
        let within = start - texel * side;
        let overhang = (within + 1.0 - side).clamp(0.0, 1.0);
        let on_line = ((1.0 - within).max(0.0) + overhang).min(1.0);
        let next_weight = (overhang * 256.0).round() as u16;
        Footprint {
            texel: last.min(texel as usize),
            next: last.min(texel as usize + usize::from(next_weight > 0)),
            next_weight,
            line_weight: (on_line * layout.grid_lines * 256.0).round() as u16,
        }
    };
    pixels.map(footprint).collect()
}
