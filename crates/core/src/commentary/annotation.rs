//! Labels, arrows and outlines, which lie on the board but are not cells.

use std::collections::BTreeMap;

use super::{Spot, fields};
use crate::{CellRect, Universe};

/// An annotation is hidden once the zoom is this many times further in or out than its own.
const MAX_ZOOM_RATIO: f64 = 16.0;

/// A label grows and shrinks with the zoom only between these shares of its size, so that it can
/// always be read.
const SCALES: [f64; 2] = [0.75, 1.5];

/// The width of an average letter, as a share of the font's size.
const LETTER_WIDTH: f64 = 0.6;

/// What an annotation looks like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    /// This text, centred on one spot. `#G` in it stands for the generation, and `#P` for the
    /// population.
    Label(String),
    /// An arrow from the first spot to the second.
    Arrow,
    /// A line through all the spots. A box ends where it began.
    Outline,
}

/// A label, an arrow or an outline.
#[derive(Clone, Debug, PartialEq)]
pub struct Annotation {
    /// What it looks like.
    pub figure: Figure,
    /// The points that it is drawn at.
    pub spots: Vec<Spot>,
    /// The zoom that it was made for, in pixels to a cell.
    pub zoom: f64,
    pub(super) style: Style,
}

/// What a script has said of all the annotations of one kind that follow.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Style {
    /// The first and the last generation in which they are shown, and the generations of fading.
    pub during: Option<[u64; 3]>,
    /// How many cells they move in each generation, and the generation that this counts from if
    /// `during` gives none.
    pub drift: Option<([f64; 2], u64)>,
    /// The least and the most zoom at which they are shown.
    pub zooms: Option<[f64; 2]>,
    /// A label's size in pixels, and whether that is the same at every zoom.
    pub size: Option<(f64, bool)>,
    /// Whether the script pins them against its camera's tracking, or fills their outline. Both are
    /// only kept.
    pub is_pinned: bool,
    pub is_filled: bool,
    /// The commands that are passed over, each with the rest of its words.
    pub others: BTreeMap<String, String>,
}

/// How an annotation is drawn in one picture.
#[derive(Clone, Debug)]
pub struct Appearance {
    /// Its points, after any drift.
    pub spots: Vec<Spot>,
    /// How strongly it is drawn, above 0 and up to 1.
    pub opacity: f64,
    /// A label's font size, in pixels.
    pub font_size: f64,
}

impl Annotation {
    /// The font size of a label at its own zoom, in pixels, unless a script gives another.
    pub(super) const FONT_SIZE: f64 = 18.0;

    /// Makes an annotation in the usual style.
    pub fn new(figure: Figure, spots: Vec<Spot>, zoom: f64) -> Self {
        Self { figure, spots, zoom, style: Style::default() }
    }

    /// Returns how the annotation looks at this zoom and generation, unless it is hidden there.
    pub fn appearance(&self, zoom: f64, generation: u64) -> Option<Appearance> {
        let Style { during, drift, zooms, size, .. } = self.style;
        let [least, most] =
            zooms.unwrap_or([self.zoom / MAX_ZOOM_RATIO, self.zoom * MAX_ZOOM_RATIO]);
        // It fades over the last doubling of the zoom, or over a quarter of a narrower range.
        let fading = ((most / least).log2() / 4.0).clamp(1e-9, 1.0);
        let mut opacity = ((zoom / least).min(most / zoom).log2() / fading).min(1.0);
        if let Some([first, last, fade]) = during {
            let inside = generation.checked_sub(first)?.min(last.checked_sub(generation)?);
            opacity *= ((inside as f64 + 1.0) / fade.max(1) as f64).min(1.0);
        }
        let shift = drift.map_or([0.0; 2], |(speed, since)| {
            let since = during.map_or(since, |during| during[0]);
            speed.map(|cells| cells * (i128::from(generation) - i128::from(since)) as f64)
        });
        let font_size = match size.unwrap_or((Self::FONT_SIZE, false)) {
            (size, true) => size,
            (size, false) => size * (zoom / self.zoom).clamp(SCALES[0], SCALES[1]),
        };
        let spots = self.spots.iter().map(|spot| spot.moved(shift)).collect();
        (opacity > 0.0).then_some(Appearance { spots, opacity, font_size })
    }

    /// A label's text, with its fields filled in from the board.
    pub fn text(&self, universe: &Universe) -> Option<String> {
        let Figure::Label(text) = &self.figure else { return None };
        Some(fields::filled(text, self.spots.first()?.cell(), universe))
    }

    /// About how far a label reaches from its spot, sideways and upward, in font sizes.
    pub fn reach(&self) -> [f64; 2] {
        let Figure::Label(text) = &self.figure else { return [0.0; 2] };
        let text = fields::sample(text);
        let longest = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        [0.5 + longest as f64 * LETTER_WIDTH / 2.0, 0.3 + text.lines().count().max(1) as f64 * 0.6]
    }

    /// The cells that the annotation covers at its own zoom.
    pub(super) fn bounds(&self) -> Option<CellRect> {
        let size = self.style.size.map_or(Self::FONT_SIZE, |size| size.0);
        let [x, y] = self.reach().map(|sizes| sizes * size / self.zoom);
        let around = |spot: &Spot| {
            CellRect::spanning(spot.moved([-x, -y]).cell(), spot.moved([x, y]).cell())
        };
        self.spots.iter().map(around).reduce(CellRect::union)
    }

    pub(super) fn retime(&mut self, later: impl Fn(u64) -> u64) {
        let Style { during, drift, .. } = &mut self.style;
        *during = during.map(|[first, last, fade]| [later(first), later(last), fade]);
        *drift = drift.map(|(speed, since)| (speed, later(since)));
    }
}
