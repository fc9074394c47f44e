//! Telling a gun from other even growth: all of a gun but its escaping spaceships comes back.

use super::{Kind, body_of};
use crate::{Cell, CellRect, Deadline, LimitError, Universe};

/// A gun may take this many periods of its population to come back, as one that fires both ways does.
const MAX_PERIODS: u64 = 8;

/// A multiple of every count up to [`MAX_PERIODS`].
const COMMON_MULTIPLE: u64 = 840;

/// A pattern that has not come back after this many tiles have been stepped is not called a gun.
const MAX_TILE_STEPS: u64 = 1 << 24;

pub(super) struct GunTest {
    /// The period of the population, and the cells that it gains in each.
    period: u64,
    growth: u64,
    /// The main body's rectangle and cells at the start of the test.
    first: (CellRect, Vec<(Cell, u8)>),
    elapsed: u64,
    tile_steps: u64,
}

impl GunTest {
    pub fn new(universe: &Universe, period: u64, growth: u64) -> Result<Self, LimitError> {
        Ok(Self { period, growth, first: body_in(universe)?, elapsed: 0, tile_steps: 0 })
    }

    /// Works on the next generation of `universe`, and returns its kind once that is known.
    pub fn advance(
        &mut self,
        universe: &mut Universe,
        deadline: Deadline,
    ) -> Result<Option<Kind>, LimitError> {
        if universe.advance(1, deadline)? == 0 {
            return Ok(None);
        }
        self.elapsed += 1;
        self.tile_steps += universe.work();
        // A gun may also come back sooner than its population does, if its ships take longer than it.
        let is_possible = (COMMON_MULTIPLE * self.period).is_multiple_of(self.elapsed);
        // Finding the body takes far longer than finding a cell of the first one that is gone.
        let has_same_cells = || self.first.1.iter().all(|&(at, state)| universe.state(at) == state);
        if is_possible && has_same_cells() && body_in(universe)? == self.first {
            return Ok(Some(Kind::Gun { period: self.elapsed }));
        }
        let is_spent =
            self.elapsed >= MAX_PERIODS * self.period || self.tile_steps > MAX_TILE_STEPS;
        Ok(is_spent.then_some(Kind::LinearGrowth { period: self.period, cells: self.growth }))
    }
}

fn body_in(universe: &Universe) -> Result<(CellRect, Vec<(Cell, u8)>), LimitError> {
    let body = body_of(&universe.snapshot())?;
    Ok((body.frame(), body.cells().cells()?))
}
