//! Trying a part in the places and phases near where it is held, to find those in which it works.

use rustc_hash::FxHashSet;

use super::{JUDGED, Prospect, REACTION, STRIDE, WAIT, body_of};
use crate::{
    Analysis, Cell, CellRect, Clip, Deadline, Kind, LimitError, Orientation, Snapshot, Universe,
    job::{Job, Progress},
    periodic::small_options,
};

/// A part is tried up to this many cells from where it is held, in up to this many phases.
const REACH: i64 = 16;
const MAX_PHASES: u64 = 120;

/// The largest part that is tried, in cells.
const MAX_POPULATION: u128 = 4000;

/// The first frame at which a part is judged.
const END: usize = WAIT + REACTION / 2;

/// A place and a phase in which a part survives, and changes something.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapped {
    /// The part, as it is to be pasted.
    pub clip: Clip,
    /// The generations that it has been stepped.
    pub steps: u64,
}

/// The [`Job`] that finds the next [`Snapped`], nearest first. Once a part has been tried everywhere as
/// it is held, it is turned. The job gives itself back, to go on from there.
#[derive(Debug)]
pub struct Snap(Option<Box<Trials>>);

#[derive(Debug)]
struct Trials {
    board: Prospect,
    part: Clip,
    /// The cells near which anything of the board ever lives, and how many frames that covers.
    busy: (FxHashSet<Cell>, usize),
    /// The orientations that are still to be tried, with the next one last.
    orientations: Vec<Orientation>,
    /// The shapes that have been tried, since a symmetric part looks the same when it is turned.
    shapes: FxHashSet<Vec<(Cell, u8)>>,
    phases: Vec<Phase>,
    /// The shifts and phases of this orientation that are still to be tried, with the nearest last.
    untried: Vec<([i64; 2], usize)>,
}

/// One phase of the part, where it is held.
#[derive(Debug)]
struct Phase {
    clip: Clip,
    cells: Vec<(Cell, u8)>,
    /// All that the part touches when it runs alone.
    wake: Vec<Cell>,
    /// For each frame that is judged, the part's cells when it runs alone, and its body.
    ends: Vec<[Vec<(Cell, u8)>; 2]>,
}

impl Snap {
    /// Prepares to try `part` around where its frame is.
    pub fn new(board: Prospect, part: Clip) -> Self {
        let (busy, shapes, phases, untried) = Default::default();
        let orientations = Orientation::ALL.into_iter().rev().collect();
        Self(Some(Trials { board, part, busy, orientations, shapes, phases, untried }.into()))
    }
}

impl Job for Snap {
    type Output = Option<(Snapped, Self)>;

    fn advance(&mut self, deadline: Deadline) -> anyhow::Result<Progress<Self::Output>> {
        while let Some(trials) = &mut self.0 {
            if trials.busy.1 < END + JUDGED {
                trials.survey()?;
            } else if let Some((shift, phase)) = trials.untried.pop() {
                if let Some(snapped) = trials.attempt(shift, phase)? {
                    return Ok(Progress::Done(Some((snapped, Self(self.0.take())))));
                }
            } else if let Some(orientation) = trials.orientations.pop() {
                trials.turn(orientation)?;
            } else {
                break;
            }
            if deadline.has_passed() {
                return Ok(Progress::Working(
                    1.0 - (trials.orientations.len() + 1).min(8) as f32 / 8.0,
                ));
            }
        }
        Ok(Progress::Done(None))
    }
}

impl Trials {
    /// Notes where the board is busy in its next frame.
    fn survey(&mut self) -> Result<(), LimitError> {
        self.board.start()?;
        let frame = self.board.frame(self.busy.1)?.ok_or(LimitError::PatternSize)?;
        self.busy.0.extend(frame.cells()?.into_iter().map(|(cell, _)| coarse(cell)));
        self.busy.1 += 1;
        Ok(())
    }

    fn turn(&mut self, orientation: Orientation) -> Result<(), LimitError> {
        let start = self.board.start()?;
        let turned = self.part.turned(orientation)?;
        let cells =
            turned.cells().unmarked()?.with_rule(start.rule().with_grid(crate::Grid::INFINITE))?;
        if cells.population() > MAX_POPULATION {
            return Err(LimitError::PatternSize);
        }
        let shape = crate::geometry::Transform::SAME.shape_of(&cells.cells()?);
        if !self.shapes.insert(shape) {
            return Ok(());
        }
        let period =
            match Analysis::new(cells.clone(), small_options()).with_limit(1280).finish()?.kind {
                Kind::Oscillator { period }
                | Kind::Spaceship { period, .. }
                | Kind::Gun { period } => period,
                _ => 1,
            };
        let phase = |steps| Phase::of(cells.advanced(steps)?.with_generation(start.generation()));
        self.phases = (0..period.min(MAX_PHASES)).map(phase).collect::<Result<_, _>>()?;
        let shifts =
            CellRect::spanning(Cell::default(), Cell::default()).with_margin(REACH).cells();
        let count = self.phases.len();
        self.untried =
            shifts.flat_map(|it| (0..count).map(move |phase| ([it.x, it.y], phase))).collect();
        self.untried.sort_by_key(|&([x, y], phase)| std::cmp::Reverse((x * x + y * y, phase)));
        Ok(())
    }

    fn attempt(
        &mut self,
        [right, down]: [i64; 2],
        steps: usize,
    ) -> Result<Option<Snapped>, LimitError> {
        let (Phase { clip, cells, wake, ends }, frames) =
            (&self.phases[steps], self.board.frames());
        let moved = |&(cell, state): &(Cell, u8)| (cell.offset(right, down), state);
        let is_free =
            |(cell, _)| frames[0].state(cell) == 0 && frames[0].rule().grid().rect().contains(cell);
        let may_touch = |cell: &Cell| self.busy.0.contains(&coarse(cell.offset(right, down)));
        if !cells.iter().map(moved).all(is_free) || !wake.iter().any(may_touch) {
            return Ok(None);
        }
        let all = frames[0].cells()?.into_iter().chain(cells.iter().map(moved));
        let start = Snapshot::from_cells_at(frames[0].rule(), frames[0].generation(), all)?;
        let mut universe = Universe::new(&start, small_options())?;
        universe.advance((END * STRIDE) as u64, Deadline::NEVER)?;
        for ([alone, body], board) in ends.iter().zip(&frames[END..]) {
            if !body.is_empty()
                && body.iter().map(moved).all(|(it, state)| universe.state(it) == state)
            {
                let alone = Snapshot::from_cells(start.rule(), alone.iter().map(moved))?;
                let is_changed = !universe.snapshot().differences(&[board, &alone]).is_empty();
                let clip = clip.moved_to(clip.frame().corner().offset(right, down))?;
                return Ok(is_changed.then_some(Snapped { clip, steps: steps as u64 }));
            }
            universe.advance(STRIDE as u64, Deadline::NEVER)?;
        }
        Ok(None)
    }
}

impl Phase {
    fn of(start: Snapshot) -> Result<Self, LimitError> {
        let clip = Clip::whole(&start).ok_or(LimitError::PatternSize)?;
        let mut universe = Universe::new(&start, small_options())?;
        let (mut seen, mut ends) = (FxHashSet::default(), Vec::new());
        for index in 0..END + JUDGED {
            let frame = universe.snapshot();
            if frame.population() > 4 * MAX_POPULATION {
                return Err(LimitError::PatternSize);
            }
            // A spaceship crosses a square of the coarse grid in no less than two frames.
            if index < 16 || index % 2 == 0 {
                seen.extend(frame.cells()?.into_iter().map(|(cell, _)| cell));
            }
            if index >= END {
                ends.push([frame.cells()?, body_of(&frame, clip.frame())?]);
            }
            universe.advance(STRIDE as u64, Deadline::NEVER)?;
        }
        let corners =
            |cell: Cell| [(-2, -2), (2, -2), (-2, 2), (2, 2)].map(|(x, y)| cell.offset(x, y));
        let wake = FxHashSet::from_iter(seen.into_iter().flat_map(corners)).into_iter().collect();
        Ok(Self { cells: start.cells()?, clip, wake, ends })
    }
}

/// The square of four cells each way that holds `cell`.
fn coarse(cell: Cell) -> Cell {
    Cell::new(cell.x >> 2, cell.y >> 2)
}
