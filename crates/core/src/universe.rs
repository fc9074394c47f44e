//! Cells that step.

use std::num::NonZeroUsize;

use crate::{Blocks, Cell, Deadline, LimitError, Rule, Snapshot, sample, tiles::TileEngine};

/// What a [`Universe`] may use. Results never depend on it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Threads to step with when there is enough work. `None`, the default, is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The most memory for cells, in MiB. The default is 2,048.
    pub memory_mebibytes: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { threads: None, memory_mebibytes: 2048 }
    }
}

/// A board of cells under a rule, at some generation.
pub struct Universe {
    engine: TileEngine,
}

impl Universe {
    /// A universe that starts from `snapshot`.
    pub fn new(snapshot: &Snapshot, options: Options) -> Result<Self, LimitError> {
        Ok(Self { engine: TileEngine::new(snapshot, options)? })
    }

    pub(crate) fn empty(rule: Rule, options: Options) -> Self {
        Self { engine: TileEngine::empty(rule, options) }
    }

    /// The rule that the cells follow.
    pub fn rule(&self) -> Rule {
        self.engine.rule()
    }

    /// The generation count.
    pub fn generation(&self) -> u64 {
        self.engine.generation()
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.engine.population()
    }

    /// Whether `cell` is alive.
    pub fn is_alive(&self, cell: Cell) -> bool {
        self.engine.is_alive(cell)
    }

    /// Makes `cells` alive or dead. Those outside the rule's grid are ignored.
    pub fn set_cells(&mut self, cells: &[Cell], alive: bool) -> Result<(), LimitError> {
        self.engine.set_cells(cells, alive)
    }

    /// Steps up to `generations` generations, and returns how many it finished by the deadline.
    ///
    /// A generation that the deadline interrupts is never visible, and the next call carries on
    /// with it. After an error the universe holds the last generation that it finished.
    pub fn advance(&mut self, generations: u64, deadline: Deadline) -> Result<u64, LimitError> {
        let start = self.generation();
        let target = start.checked_add(generations).ok_or(LimitError::Generations)?;
        self.engine.advance_to(target, deadline)?;
        Ok(self.generation() - start)
    }

    /// A copy of this generation.
    pub fn snapshot(&self) -> Snapshot {
        self.engine.snapshot()
    }

    /// Replaces `samples` with one byte for each of `blocks`, row by row.
    ///
    /// For single cells the byte is the state, 0 or 1. For larger blocks it is the share of live
    /// cells out of 255, rounded up so that only an empty block gives 0.
    pub fn sample(&self, blocks: Blocks, samples: &mut Vec<u8>) {
        sample::sample(&self.engine, blocks, samples);
    }
}
