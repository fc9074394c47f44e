//! Telling a gun from other linear growth. A gun's main body, which leaves out its escaping
//! spaceships, repeats in the same place.

use super::{Kind, body_of};
use crate::{Cell, CellRect, Deadline, LimitError, Universe};

/// The most periods of the population that a gun's body may take to repeat. A gun that fires both
/// ways by turns takes more than one.
const MAX_PERIODS: u64 = 8;

/// A multiple of every count up to [`MAX_PERIODS`].
const COMMON_MULTIPLE: u64 = 840;

/// A pattern that has not come back after this many tiles have been stepped is not called a gun.
const MAX_TILE_STEPS: u64 = 1 << 24;

pub(super) struct GunTest {
    /// The period of the population's growth. `growth` is the number of cells that it gains in each
    /// period.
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

    /// Steps `universe` by one generation, and returns the pattern's kind once that is known.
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
        // A gun may also repeat sooner than its population does, if its spaceships have a longer
        // period than it has.
        let is_possible = (COMMON_MULTIPLE * self.period).is_multiple_of(self.elapsed);
        // Finding the main body is slow, so it is done only when every cell of the first body is
        // back.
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
