//! Where a pattern's labels, arrows and outlines go in a picture. The window and films both draw what
//! is worked out here.

use lifelapse_core::{Commentary, Universe, commentary::Figure};

use crate::View;

/// The width of a line and the length of an arrow's head, in logical pixels.
const LINE_WIDTH: f64 = 2.5;
const HEAD: f64 = 14.0;

/// Lines are cut off this many pixels outside the picture.
const OVERHANG: f64 = 32.0;

/// One annotation in one picture. Its lengths and points are in pixels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawn {
    /// The annotation's index in its commentary.
    pub index: usize,
    /// How strongly it is drawn, from 0 to 1.
    pub opacity: f32,
    /// The two ends of each of its lines.
    pub lines: Vec<[[f32; 2]; 2]>,
    /// The width of those lines.
    pub line_width: f32,
    /// A label's text, which may have several lines.
    pub text: Option<String>,
    /// The middle of that text.
    pub middle: [f32; 2],
    /// About how far the text reaches from its middle, sideways and upward.
    pub reach: [f32; 2],
    /// The size of the text's font.
    pub font_size: f32,
}

impl Drawn {
    /// Lists the annotations that `view` shows of `universe`. `scale` is the number of the picture's
    /// pixels to a logical one.
    pub fn all(commentary: &Commentary, universe: &Universe, view: View, scale: f64) -> Vec<Self> {
        let (view, generation) = (view.on(universe.rule().lattice()), universe.generation());
        let size = view.size().map(f64::from);
        let drawn = commentary.annotations.iter().enumerate().filter_map(|(index, annotation)| {
            let look = annotation.appearance(view.pixels_per_cell() / scale, generation)?;
            let points = Vec::from_iter(look.spots.iter().map(|&spot| view.point_of_spot(spot)));
            let mut lines = Vec::from_iter(points.windows(2).map(|ends| [ends[0], ends[1]]));
            if let (Figure::Arrow, &[shaft]) = (&annotation.figure, &lines[..]) {
                lines.extend(head(shaft, HEAD * scale));
            }
            let lines = Vec::from_iter(lines.into_iter().filter_map(|line| clipped(line, size)));
            let (middle, font_size) = (*points.first()?, look.font_size * scale);
            let reach = annotation.reach().map(|sizes| sizes * font_size);
            let is_near = |axis: usize| {
                (middle[axis] - size[axis] / 2.0).abs() < size[axis] / 2.0 + 2.0 * reach[axis]
            };
            let text = (0..2).all(is_near).then(|| annotation.text(universe));
            let text = text.flatten();
            (text.is_some() || !lines.is_empty()).then(|| Self {
                index,
                opacity: look.opacity as f32,
                lines,
                line_width: (LINE_WIDTH * scale) as f32,
                text,
                middle: middle.map(|it| it as f32),
                reach: reach.map(|it| it as f32),
                font_size: font_size.round() as f32,
            })
        });
        drawn.collect()
    }

    /// How far `point` is from the nearest part of the annotation.
    pub fn distance(&self, point: [f32; 2]) -> f32 {
        let beyond =
            |axis: usize| ((point[axis] - self.middle[axis]).abs() - self.reach[axis]).max(0.0);
        let to_text = self.text.as_ref().map(|_| beyond(0).hypot(beyond(1)));
        let to_lines = self.lines.iter().map(|&line| distance_to_line(point, line));
        to_lines.chain(to_text).fold(f32::INFINITY, f32::min)
    }
}

pub(crate) fn distance_to_line([x, y]: [f32; 2], [from, to]: [[f32; 2]; 2]) -> f32 {
    let ([across, down], [x, y]) = ([to[0] - from[0], to[1] - from[1]], [x - from[0], y - from[1]]);
    let share =
        ((x * across + y * down) / (across * across + down * down).max(1e-6)).clamp(0.0, 1.0);
    (x - share * across).hypot(y - share * down)
}

/// The two barbs of an arrow, which are shorter on a short one.
fn head([tail, tip]: [[f64; 2]; 2], length: f64) -> [[[f64; 2]; 2]; 2] {
    let [x, y] = [tail[0] - tip[0], tail[1] - tip[1]];
    let length = length.min(x.hypot(y) / 2.0);
    [-0.45, 0.45].map(|turn| {
        let (sine, cosine) = (y.atan2(x) + turn).sin_cos();
        [[tip[0] + length * cosine, tip[1] + length * sine], tip]
    })
}

/// The part of a line that is in or near a picture of this `size`, by Liang and Barsky's method.
fn clipped([from, to]: [[f64; 2]; 2], size: [f64; 2]) -> Option<[[f32; 2]; 2]> {
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let span = to[axis] - from[axis];
        let [near, far] = [-OVERHANG, size[axis] + OVERHANG].map(|edge| (edge - from[axis]) / span);
        (first, last) = (first.max(near.min(far)), last.min(near.max(far)));
    }
    let at = |share: f64| {
        [0, 1].map(|axis| {
            (from[axis] + share * (to[axis] - from[axis])).clamp(-OVERHANG, size[axis] + OVERHANG)
                as f32
        })
    };
    (first <= last).then(|| [at(first), at(last)])
}
