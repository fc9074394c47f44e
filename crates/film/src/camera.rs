//! Choosing the view for each picture of a film.
//!
//! The *subject* is the rectangle of cells that a fitting or following camera keeps in view.

use std::str::FromStr;

use lifelapse_core::{Cell, CellRect, Lattice, Snapshot};

use crate::{FilmError, Script, View};

/// The margin around the subject: this share of its size, plus this many cells.
const MARGIN: (f64, f64) = (0.12, 6.0);

/// A following camera smooths its path over this many pictures before and after each one.
const SMOOTHING: usize = 24;

/// Which part of the board a film shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Camera {
    /// The views that the window showed. For a script that was not recorded, this is the same as
    /// `Fit`.
    AsSeen,
    /// Everything that this view shows, in every picture.
    Fixed(View),
    /// Exactly these cells, with no margin.
    Cells(CellRect),
    /// These cells in the middle of the picture, with a margin.
    Around(CellRect),
    /// One view that holds every place where the pattern's main body goes.
    #[default]
    Fit,
    /// A view that moves and zooms smoothly with the pattern's main body.
    Follow,
    /// The views of the pattern's tour, which also sets the film's pace and length.
    Tour,
}

impl FromStr for Camera {
    type Err = FilmError;

    fn from_str(name: &str) -> Result<Self, FilmError> {
        match name {
            "fit" => Ok(Self::Fit),
            "follow" => Ok(Self::Follow),
            "tour" => Ok(Self::Tour),
            _ => Err(FilmError::request("the camera is \"fit\", \"follow\" or \"tour\"")),
        }
    }
}

impl Camera {
    /// Returns whether the run has to be replayed once beforehand, to find where the pattern goes.
    pub(crate) fn needs_subjects(self, script: &Script) -> bool {
        match self {
            Self::AsSeen | Self::Tour => script.entries.iter().any(|entry| entry.view.is_none()),
            Self::Fixed(_) | Self::Cells(_) | Self::Around(_) => false,
            Self::Fit | Self::Follow => true,
        }
    }

    /// Returns a view for each of the script's entries. `subjects` lists, in order, the indexes of
    /// the entries in which the subject was located, each with its rectangle.
    pub(crate) fn views(
        self,
        script: &Script,
        subjects: &[(usize, CellRect)],
        size: [u32; 2],
        lattice: Lattice,
    ) -> Vec<View> {
        let entries = &script.entries;
        let still = match self {
            Self::AsSeen | Self::Tour if !self.needs_subjects(script) => {
                let seen = entries.iter().filter_map(|entry| entry.view);
                return seen.map(|view| view.on(lattice).refitted(size)).collect();
            }
            Self::Follow if script.drift.is_none() && subjects.len() > 1 => {
                return follow(subjects, entries.len(), size, lattice);
            }
            Self::Fixed(view) => view.on(lattice).refitted(size),
            Self::Cells(rect) => framing(rect, (0.0, 0.0), size, lattice),
            Self::Around(rect) => framing(rect, MARGIN, size, lattice),
            _ => {
                let at_rest = |&(index, rect): &(usize, CellRect)| {
                    let [x, y] = drift(script, index).map(|cells| -cells.round() as i64);
                    rect.moved_to(rect.corner().offset(x, y))
                };
                let all = subjects.iter().map(at_rest).reduce(CellRect::union);
                let all = all.unwrap_or(CellRect::around(Cell::default(), 32, 18));
                framing(all, MARGIN, size, lattice)
            }
        };
        (0..entries.len()).map(|index| still.moved(drift(script, index))).collect()
    }
}

/// Returns the rectangle that a camera should keep in view: all the cells for a loop, the whole
/// grid if that is bounded and small, and otherwise the pattern's main body.
pub(crate) fn subject(snapshot: &Snapshot, is_loop: bool) -> Option<CellRect> {
    let grid = snapshot.rule().grid().rect();
    match is_loop {
        true => snapshot.bounds(),
        false if grid.width().max(grid.height()) <= 512 => Some(grid),
        false => snapshot.main_body(),
    }
}

/// Returns how many cells a looping spaceship has moved by the entry at `index`.
fn drift(script: &Script, index: usize) -> [f64; 2] {
    let Some((period, shift)) = script.drift else { return [0.0; 2] };
    let elapsed = script.entries[index].moment.generation() - script.entries[0].moment.generation();
    shift.map(|cells| cells as f64 * elapsed as f64 / period as f64)
}

/// Returns the zoom, in pixels per cell, at which `cells` and their margin fill a picture of
/// `size`.
pub(crate) fn zoom_for(cells: [f64; 2], (share, extra): (f64, f64), size: [u32; 2]) -> f64 {
    let [across, down] =
        [0, 1].map(|axis| f64::from(size[axis]) / (cells[axis] * (1.0 + share) + extra));
    across.min(down)
}

fn framing(rect: CellRect, margin: (f64, f64), size: [u32; 2], lattice: Lattice) -> View {
    let cells = [rect.width(), rect.height()];
    let zoom = zoom_for(lattice.extent(cells.map(|cells| cells as f64)), margin, size);
    // A whole number of pixels per cell is sharpest, and lets a moving loop end on the pixel where
    // it began.
    let zoom = if zoom >= 2.0 && margin.0 > 0.0 { zoom.floor() } else { zoom };
    View::new(rect.centre(), cells.map(|cells| (cells % 2) as f64 / 2.0), zoom, size).on(lattice)
}

/// Returns the smoothed value at `index`, by weighted local linear regression. Unlike a moving
/// average, this does not lag at the start and the end of a film.
fn trend(index: usize, count: usize, value: impl Fn(usize) -> f64) -> f64 {
    let [mut total, mut x, mut xx, mut y, mut xy] = [0.0; 5];
    for near in around(index, count) {
        let distance = near as f64 - index as f64;
        let weight = (1.0 - (distance / (SMOOTHING + 1) as f64).powi(2)).powi(2);
        total += weight;
        (x, xx) = (x + weight * distance, xx + weight * distance * distance);
        (y, xy) = (y + weight * value(near), xy + weight * distance * value(near));
    }
    (y * xx - x * xy) / (total * xx - x * x)
}

fn around(index: usize, count: usize) -> std::ops::Range<usize> {
    index.saturating_sub(SMOOTHING)..(index + SMOOTHING + 1).min(count)
}

/// Where the subject is in one picture.
struct Waypoint {
    origin: Cell,
    /// The subject's middle, in cells from `origin`.
    middle: [f64; 2],
    /// The subject's width and height in cells.
    extent: [f64; 2],
}

/// Interpolates where the subject is in entry `index`, from the entries in which it was located.
fn waypoint(subjects: &[(usize, CellRect)], index: usize) -> Waypoint {
    let next = subjects.partition_point(|subject| subject.0 < index).clamp(1, subjects.len() - 1);
    let ((from, one), (to, other)) = (subjects[next - 1], subjects[next]);
    let share = ((index as f64 - from as f64) / (to - from) as f64).clamp(0.0, 1.0);
    let between =
        |one: i64, other: i64, origin: i64| (one - origin) as f64 + (other - one) as f64 * share;
    let left = between(one.left, other.left, one.left);
    let right = between(one.right, other.right, one.left);
    let top = between(one.top, other.top, one.top);
    let bottom = between(one.bottom, other.bottom, one.top);
    let middle = [left.midpoint(right), top.midpoint(bottom)];
    Waypoint { origin: one.corner(), middle, extent: [right - left, bottom - top] }
}

/// Returns the views of a following camera. It smooths the subject's middle and size over time, and
/// then zooms out wherever the subject would not fit in the smoothed view.
fn follow(
    subjects: &[(usize, CellRect)],
    count: usize,
    size: [u32; 2],
    lattice: Lattice,
) -> Vec<View> {
    let path = Vec::from_iter((0..count).map(|index| waypoint(subjects, index)));
    let smoothed_middle = |index: usize, axis: usize| {
        trend(index, count, |near| {
            let (here, there) = (path[index].origin, path[near].origin);
            [there.x - here.x, there.y - here.y][axis] as f64 + path[near].middle[axis]
        })
    };
    let middles =
        Vec::from_iter((0..count).map(|index| [0, 1].map(|axis| smoothed_middle(index, axis))));
    let log_zoom = |(Waypoint { middle, extent, .. }, seen): (&Waypoint, &[f64; 2])| {
        let cells = [0, 1].map(|axis| extent[axis] + 2.0 * (middle[axis] - seen[axis]).abs());
        zoom_for(lattice.extent(cells), (MARGIN.0, 2.0 * MARGIN.1), size).ln()
    };
    let needed = Vec::from_iter(path.iter().zip(&middles).map(log_zoom));
    let smooth: Vec<f64> =
        (0..count).map(|index| trend(index, count, |near| needed[near])).collect();
    let excess_near =
        |index| around(index, count).map(|near| smooth[near] - needed[near]).fold(0.0, f64::max);
    let excess = Vec::from_iter((0..count).map(excess_near));
    let view = |index: usize| {
        let near = around(index, count);
        let pull_back = excess[near.clone()].iter().sum::<f64>() / near.len() as f64;
        View::new(path[index].origin, middles[index], (smooth[index] - pull_back).exp(), size)
    };
    (0..count).map(view).collect()
}
