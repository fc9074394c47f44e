//! Detecting that a bounded grid has returned to an earlier state, by Brent's cycle-finding
//! algorithm, so that whole cycles can be skipped.

use super::tiled::TileEngine;
use crate::{Deadline, LimitError, Snapshot};

/// The generations between two comparisons, on a grid with few tiles in use and on one with many.
/// Both are even, as a cycle under a B0 rule must be, and share factors with most periods.
const STRIDES: [u64; 2] = [60, 960];
const FEW_TILES: u64 = 64;

/// The search for a cycle, which keeps one earlier state, the *anchor*, to compare later states
/// with.
pub(crate) struct Cycle {
    anchor: Snapshot,
    population: u128,
    stride: u64,
    /// The anchor is replaced by the current state once it is this many generations old.
    patience: u64,
    /// A multiple of the period, once a cycle has been found.
    length: Option<u64>,
}

impl Cycle {
    pub fn new(anchor: Snapshot) -> Self {
        let stride = STRIDES[usize::from(anchor.tile_count() > FEW_TILES)];
        Self {
            population: anchor.population(),
            anchor,
            stride,
            patience: 16 * stride,
            length: None,
        }
    }

    /// Steps `engine` until generation `target` or the deadline, and skips whole cycles.
    pub fn advance(
        &mut self,
        engine: &mut TileEngine,
        target: u64,
        deadline: Deadline,
    ) -> Result<(), LimitError> {
        while self.length.is_none() && engine.generation() < target {
            let since = (engine.generation() - self.anchor.generation()) % self.stride;
            let comparison = engine.generation().saturating_add(self.stride - since);
            engine.advance_to(comparison.min(target), deadline)?;
            if engine.generation() == comparison && comparison < u64::MAX {
                self.compare(engine);
            }
            if deadline.has_passed() {
                return Ok(());
            }
        }
        let remaining = target - engine.generation();
        engine.skip(self.length.map_or(0, |length| remaining - remaining % length));
        engine.advance_to(target, deadline)
    }

    fn compare(&mut self, engine: &TileEngine) {
        let age = engine.generation() - self.anchor.generation();
        if engine.population() == self.population && engine.snapshot().has_cells_of(&self.anchor) {
            self.length = Some(age);
        } else if age >= self.patience {
            let patience = self.patience.saturating_mul(2);
            *self = Self { patience, ..Self::new(engine.snapshot()) };
        }
    }
}
