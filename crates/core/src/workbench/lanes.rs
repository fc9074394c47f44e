//! Finding the lanes on which a part eats or turns gliders, by firing a glider down every lane.

use super::glider::{CLOSEST_SPACING, Glider, HEADINGS, fleet};
use crate::{
    Cell, CellRect, Clip, Deadline, Grid, LimitError, Rule, Snapshot, Universe,
    analysis::Shape,
    engine::sparse::SparseStepper,
    job::{Job, Progress},
    periodic::small_options,
};

/// Lanes are found for a part that is at most this wide and high, with at most this period.
const MAX_SIDE: u64 = 96;
const MAX_PERIOD: u64 = 60;

/// The generations that a part is given to recover, which is also the longest repeat time.
const RECOVERY: u64 = 320;

/// A straight path of gliders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track {
    /// A cell on the path, just outside the part.
    pub cell: Cell,
    /// The step that a glider makes in four generations, to the right and down.
    pub heading: [i64; 2],
}

/// A lane on which a part takes a glider, and is then as it was before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    /// Where the glider comes in.
    pub entry: Track,
    /// Where a glider comes out, unless it is eaten.
    pub exit: Option<Track>,
    /// The shortest time between two gliders at which that, and every longer time, works. For an
    /// oscillator, only multiples of its period count.
    pub repeat_time: u64,
}

/// The [`Job`] that finds a part's lanes. A part that is not a still life or an oscillator of Life has
/// none, unless it becomes one once its own glider has left.
#[derive(Debug)]
pub struct LaneSearch {
    part: Snapshot,
    range: Option<Range>,
    untried: Vec<Glider>,
    lanes: Vec<Lane>,
}

/// A part that is ready to be fired at.
#[derive(Debug)]
struct Range {
    cells: Vec<(Cell, u8)>,
    still: Snapshot,
    period: u64,
    /// The rectangle outside which a glider cannot touch the part.
    reach: CellRect,
}

impl LaneSearch {
    /// Prepares to search `part`.
    pub fn new(part: Snapshot) -> Self {
        Self { part, range: None, untried: Vec::new(), lanes: Vec::new() }
    }
}

impl Job for LaneSearch {
    type Output = Vec<Lane>;

    fn advance(&mut self, deadline: Deadline) -> anyhow::Result<Progress<Vec<Lane>>> {
        if self.range.is_none() {
            self.range = Range::of(&self.part)?;
            self.untried.extend(self.range.iter().flat_map(Range::gliders));
        }
        while let Some((range, glider)) = self.range.as_ref().zip(self.untried.pop()) {
            if let Some(lane) = range.lane_of(glider)? {
                // An oscillator's lane needs only one timing that works.
                self.untried.retain(|it| (it.heading, it.lane) != (glider.heading, glider.lane));
                self.lanes.push(lane);
            }
            if deadline.has_passed() {
                return Ok(Progress::Working(0.0));
            }
        }
        Ok(Progress::Done(std::mem::take(&mut self.lanes)))
    }
}

impl Range {
    fn of(part: &Snapshot) -> Result<Option<Self>, LimitError> {
        let is_life = part.rule().unmarked(false).with_grid(Grid::INFINITE) == Rule::LIFE;
        let is_small = |it: &CellRect| it.width().max(it.height()) <= MAX_SIDE;
        let Some(bounds) = part.bounds().filter(|it| is_life && is_small(it)) else {
            return Ok(None);
        };
        let later = part.unmarked()?.unbounded().advanced(2 * RECOVERY)?;
        let still = Clip::cut(&later, bounds.with_margin(8))?.cells().with_generation(0);
        let (cells, stepper) = (still.cells()?, SparseStepper::new(Rule::LIFE));
        let repeat = Shape::of(cells.clone()).and_then(|it| it.0.repeat(&stepper, 0, MAX_PERIOD));
        // Debris that a reaction has left is not the part.
        let is_kept = cells.len() as u128 <= 2 * part.population()
            && later.population() <= still.population() + 5;
        let Some(repeat) = repeat.filter(|it| it.shift == [0, 0] && is_kept) else {
            return Ok(None);
        };
        let mut reach = bounds;
        for phase in 0..repeat.period {
            reach = still.advanced(phase)?.bounds().map_or(reach, |it| it.union(reach));
        }
        Ok(Some(Self { cells, still, period: repeat.period, reach: reach.with_margin(4) }))
    }

    /// A glider for each lane and each timing, which at time 0 has not yet come within reach.
    fn gliders(&self) -> Vec<Glider> {
        let CellRect { left, top, right, bottom } = self.reach;
        let columns = (left..right).flat_map(|x| [Cell::new(x, top), Cell::new(x, bottom - 1)]);
        let rows =
            (top + 1..bottom - 1).flat_map(|y| [Cell::new(left, y), Cell::new(right - 1, y)]);
        let mut gliders = Vec::new();
        for (cell, heading @ [x, y]) in
            columns.chain(rows).flat_map(|it| HEADINGS.map(|way| (it, way)))
        {
            if !self.reach.contains(cell.offset(-x, -y)) && self.reach.contains(cell.offset(x, y)) {
                let (lane, crossing) = (cell.x - x * y * cell.y, -4 * y * cell.y);
                let late = |delay| Glider { heading, lane, crossing: crossing + delay as i64 };
                gliders.extend((0..self.period).map(late));
            }
        }
        gliders
    }

    /// The generations after which a glider has crossed the part, and the part has recovered.
    fn duration(&self) -> u64 {
        let crossing = 4 * self.reach.width().min(self.reach.height());
        (crossing + RECOVERY).next_multiple_of(4 * self.period)
    }

    /// Fires `gliders`, and returns the cells that differ from the part's after so many `generations`.
    fn fire(&self, gliders: &[Glider], generations: u64) -> Result<Snapshot, LimitError> {
        let start =
            Snapshot::from_cells(Rule::LIFE, [fleet(gliders, 0), self.cells.clone()].concat())?;
        let mut universe = Universe::new(&start, small_options())?;
        universe.advance(generations, Deadline::NEVER)?;
        let differences = universe.snapshot().differences(&[&self.still]);
        Snapshot::from_cells(Rule::LIFE, differences.into_iter().map(|cell| (cell, 1)))
    }

    fn lane_of(&self, glider: Glider) -> Result<Option<Lane>, LimitError> {
        let duration = self.duration();
        let left = self.fire(&[glider], duration)?;
        let has_missed = glider.cells(duration as i64).iter().all(|&cell| left.state(cell) == 1);
        let exit = match left.population() {
            0 => None,
            5 if !has_missed && let Some(exit) = self.track_of(&left)? => Some(exit),
            _ => return Ok(None),
        };
        let mut repeat_time = CLOSEST_SPACING.next_multiple_of(self.period);
        for spacing in (repeat_time..=RECOVERY).step_by(self.period as usize) {
            let second = Glider { crossing: glider.crossing + spacing as i64, ..glider };
            let both = self.fire(&[glider, second], duration + spacing)?;
            if !both.differences(&[&left, &left.advanced(spacing)?]).is_empty() {
                repeat_time = spacing + self.period;
            }
        }
        let entry =
            Track { cell: glider.middle(glider.crossing.rem_euclid(4)), heading: glider.heading };
        Ok(Some(Lane { entry: self.at_edge(entry, -1), exit, repeat_time }))
    }

    /// The path of the glider that `cells` are, if they are one that is leaving.
    fn track_of(&self, cells: &Snapshot) -> Result<Option<Track>, LimitError> {
        let Some((shape, bounds)) = Shape::of(cells.cells()?) else { return Ok(None) };
        let repeat = shape.repeat(&SparseStepper::new(Rule::LIFE), 0, 4);
        let heading = repeat.map(|it| it.shift).filter(|shift| HEADINGS.contains(shift));
        Ok(heading.map(|heading| self.at_edge(Track { cell: bounds.centre(), heading }, 1)))
    }

    /// Moves a track's cell to the first point of it that is within reach, or with a `sign` of 1, to
    /// the last.
    fn at_edge(&self, track: Track, sign: i64) -> Track {
        let along =
            |steps: i64| track.cell.offset(track.heading[0] * steps, track.heading[1] * steps);
        let inside =
            (-512..=512).map(|steps| along(sign * steps)).rfind(|&it| self.reach.contains(it));
        Track { cell: inside.unwrap_or(track.cell), ..track }
    }
}
