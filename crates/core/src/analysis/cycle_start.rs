//! Finding the first generation of a cycle, by a binary search that can pause at a deadline.

use crate::{Deadline, LimitError, Options, Snapshot, Universe};

pub(super) struct CycleStart {
    pub period: u64,
    /// The latest cells that are known to come before the cycle.
    before: Snapshot,
    /// The earliest generation that is known to be in the cycle.
    within: u64,
    /// The run from `before` to the generation halfway, and then one period further.
    universe: Option<Universe>,
    /// The cells at the generation halfway, once the run has passed it.
    halfway: Option<Snapshot>,
    options: Options,
}

impl CycleStart {
    pub fn new(before: Snapshot, within: u64, period: u64, options: Options) -> Self {
        Self { period, before, within, universe: None, halfway: None, options }
    }

    /// Does one step of the search, and returns the cycle's first generation once that is known.
    pub fn advance(&mut self, deadline: Deadline) -> Result<Option<u64>, LimitError> {
        if self.within - self.before.generation() <= 1 {
            return Ok(Some(self.within));
        }
        let universe = match &mut self.universe {
            Some(universe) => universe,
            none => none.insert(Universe::new(&self.before, self.options)?),
        };
        let middle = self.before.generation().midpoint(self.within);
        let target = middle + if self.halfway.is_some() { self.period } else { 0 };
        universe.advance(target - universe.generation(), deadline)?;
        if universe.generation() < target {
            return Ok(None);
        }
        let cells = universe.snapshot();
        match self.halfway.take() {
            None => self.halfway = Some(cells),
            Some(halfway) => {
                self.universe = None;
                match cells.has_cells_of(&halfway) {
                    true => self.within = middle,
                    false => self.before = halfway,
                }
            }
        }
        Ok(None)
    }
}
