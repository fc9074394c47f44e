//! Picking out the object that a cell belongs to.

use rustc_hash::FxHashSet;

use super::{Split, shape::Shape};
use crate::{Cell, CellRect, Deadline, Edit, LimitError, Snapshot, engine::sparse::SparseStepper};

/// An object is looked for within this many cells of the one that is asked about.
const REACH: i64 = 128;

/// Among more cells than this, only those that touch are taken for an object.
const MAX_CELLS: u128 = 3000;

/// The numbers of generations for which parts are watched, to see which of them act on each other.
/// The shorter one leaves out a glider that is only on its way.
const WATCHES: [u64; 2] = [64, 8];

impl Snapshot {
    /// Returns the object that has `cell`, unless that is empty. It is a group of cells that
    /// repeats by itself, or else all that acts on that cell within 64 generations. Among random
    /// cells it is only the cells that touch.
    pub fn object_at(&self, cell: Cell) -> Result<Option<Self>, LimitError> {
        if self.state(cell) == 0 {
            return Ok(None);
        }
        let around = CellRect::spanning(cell, cell).with_margin(REACH);
        let near = self.edited(&Edit::Crop(around))?;
        let island = near.with_only(near.group_of(cell, 1, usize::MAX).unwrap_or_default())?;
        if near.population() > MAX_CELLS || Split::new(near.clone(), 0).is_err() {
            return Ok(Some(island));
        }
        let (stepper, mut whole) = (SparseStepper::unbounded(self.rule()), None);
        for generations in WATCHES {
            let parts = Split::new(near.clone(), generations)?.advance(Deadline::NEVER)?;
            let Some(part) = parts.into_iter().flatten().find(|it| it.state(cell) != 0) else {
                break;
            };
            let shape = Shape::of(part.cells()?).map(|(shape, _)| shape);
            if shape.and_then(|shape| shape.repeat(&stepper, self.generation(), 60)).is_some() {
                return Ok(Some(part));
            }
            whole.get_or_insert(part);
        }
        Ok(whole.or(Some(island)))
    }

    /// The cells that are linked to `start` by steps of at most `reach`, unless there are more than
    /// `most`.
    pub(crate) fn group_of(&self, start: Cell, reach: i64, most: usize) -> Option<Vec<Cell>> {
        let (mut group, mut seen, mut done) = (vec![start], FxHashSet::from_iter([start]), 0);
        while let Some(&cell) = group.get(done) {
            let near = CellRect::spanning(cell, cell).with_margin(reach).cells();
            group.extend(near.filter(|&near| self.state(near) != 0 && seen.insert(near)));
            done += 1;
            if group.len() > most {
                return None;
            }
        }
        Some(group)
    }

    /// The same generation with only these cells.
    pub(crate) fn with_only(
        &self,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, LimitError> {
        let states = cells.into_iter().map(|cell| (cell, self.state(cell)));
        Self::from_cells_at(self.rule(), self.generation(), states)
    }
}
