//! What a pattern says about itself on screen: labels, arrows and outlines, an opening view, and a
//! tour. Files hold it in their comments, as the `[[ ]]` script of LifeViewer.
//!
//! A script's places count from the pattern's bounding box, and its times from the pattern's
//! generation. Both change as a pattern runs, so a [`Commentary`] holds the board's own coordinates
//! and generations, and is converted whenever it is read or written.

mod annotation;
mod fields;
mod read;
mod sight;
mod spot;
mod tokens;
mod tour;
mod write;

use std::hash::{Hash, Hasher};

pub use self::{
    annotation::{Annotation, Appearance, Figure},
    fields::probe,
    sight::Sight,
    spot::Spot,
    tour::{Showing, Stop},
};
use crate::{Cell, CellRect, Grid, Snapshot};

/// A pattern's annotations, opening view and tour.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Commentary {
    /// The labels, arrows and outlines, of which the last is drawn on top.
    pub annotations: Vec<Annotation>,
    /// The stops of the tour, in order of generation.
    pub stops: Vec<Stop>,
    /// The view that a pattern with no tour opens with.
    pub sight: Option<Sight>,
    /// The speed that the pattern opens with, in generations per second.
    pub speed: Option<f64>,
    /// Whether the pattern runs as soon as it is opened.
    pub starts_running: bool,
    /// The width and height of the picture that the views were chosen for, in pixels. A picture of
    /// another size shows at least the same cells.
    pub stage: Option<[u32; 2]>,
    /// The words of the commands that are passed over, before the first waypoint.
    others: Vec<String>,
    /// The words of the script's points of interest, which are passed over too.
    points_of_interest: Vec<String>,
    source: Source,
}

// Every number of a commentary is finite, so it always equals itself.
impl Eq for Commentary {}

impl Hash for Commentary {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.annotations.len(), self.stops.len()).hash(hasher);
    }
}

/// The script as its author laid it out, which is written again for as long as it is still right.
#[derive(Clone, Debug, Default)]
struct Source(Option<(Anchor, Vec<String>)>);

impl PartialEq for Source {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// What the numbers of a script count from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Anchor {
    /// The cell from which annotations are placed.
    corner: Cell,
    /// The cell from which the camera is placed.
    centre: Cell,
    /// The longer side of the pattern, in cells.
    side: u64,
    generation: u64,
}

impl Anchor {
    /// The anchor of `cells`. `frame` is the rectangle that their file gives them, if it has one.
    pub fn of(cells: &Snapshot, frame: Option<CellRect>) -> Self {
        let frame = frame.or(cells.bounds()).unwrap_or(CellRect::of_square(Cell::default(), 0));
        let (corner, centre) = match cells.rule().grid() {
            Grid::INFINITE => (frame.corner(), frame.centre()),
            _ => Default::default(),
        };
        let side = frame.width().max(frame.height());
        Self { corner, centre, side, generation: cells.generation() }
    }
}

impl Commentary {
    /// The most annotations that a commentary holds.
    pub const MAX_ANNOTATIONS: usize = 1000;
    /// The most stops that a tour has.
    pub const MAX_STOPS: usize = 500;
    /// The most characters in a label or a caption.
    pub const MAX_TEXT: usize = 500;

    /// Whether there is nothing to show, and no script to keep.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Returns the commentary as a script that counts from cell (0, 0) and generation 0, so that
    /// nothing is lost however far the pattern has run.
    pub fn to_stored(&self) -> String {
        self.script(Anchor::default()).join("\n")
    }

    /// Reads what [`to_stored`](Self::to_stored) wrote, or returns `None` if it is over the limits.
    pub fn from_stored(text: &str) -> Option<Self> {
        Self::take_from(&mut text.lines().map(Into::into).collect(), Anchor::default)
    }

    /// Returns the commentary of a pattern that has been moved to the right and down.
    #[must_use]
    pub fn moved(&self, [right, down]: [i64; 2]) -> Self {
        let mut moved = self.clone();
        let sights = moved.stops.iter_mut().map(|stop| &mut stop.sight).chain(&mut moved.sight);
        let spots = moved.annotations.iter_mut().flat_map(|annotation| &mut annotation.spots);
        for spot in sights.map(|sight| &mut sight.centre).chain(spots) {
            *spot = spot.offset(right, down);
        }
        moved
    }

    /// Returns the annotations that begin inside `rect`, with no view or tour.
    #[must_use]
    pub fn within(&self, rect: CellRect) -> Self {
        let is_inside = |it: &&Annotation| it.spots.iter().any(|spot| rect.contains(spot.cell()));
        let annotations = self.annotations.iter().filter(is_inside).cloned().collect();
        Self { annotations, ..Self::default() }
    }

    /// Adds the annotations of a pasted pattern, as far as there is room. Its tour is taken too, if
    /// there is none here. `generations` are the pattern's own and the board's.
    pub fn absorb(&mut self, pasted: &Self, generations: [u64; 2]) {
        let [own, now] = generations;
        let later = |generation: u64| generation.saturating_sub(own).saturating_add(now);
        let mut pasted = pasted.clone();
        pasted.stops.iter_mut().for_each(|stop| stop.generation = later(stop.generation));
        pasted.annotations.iter_mut().for_each(|annotation| annotation.retime(later));
        if self.is_empty() {
            return *self = pasted;
        }
        self.annotations.append(&mut pasted.annotations);
        self.annotations.truncate(Self::MAX_ANNOTATIONS);
        if self.stops.is_empty() && !pasted.stops.is_empty() {
            (self.stops, self.stage) = (pasted.stops, pasted.stage);
        }
    }

    /// Enlarges `subject` to hold the annotations that are near it, so that fitting shows them too.
    pub fn around(&self, subject: CellRect) -> CellRect {
        let reach = subject.width().max(subject.height()).clamp(32, 1 << 60) as i64;
        let near = subject.with_margin(reach);
        let rects = self.annotations.iter().filter_map(Annotation::bounds);
        rects.filter(|&rect| near.encloses(rect)).fold(subject, CellRect::union)
    }
}
