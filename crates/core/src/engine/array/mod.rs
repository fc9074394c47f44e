//! Stepping a rectangle that is passed in and out as a byte for each cell, as an array library
//! holds it.

mod bands;
mod column;

use self::bands::Bands;
use crate::{
    CellRect, Deadline, Grid, LimitError, Options, Rule, Snapshot, Topology, Universe, rule::Family,
};

/// The longest run that steps every cell. For a longer one it pays to keep track of what is
/// changing, as a [`Universe`] does.
const MAX_DENSE_GENERATIONS: u64 = 2048;

/// A run of a given length on a rectangle, with dead cells beyond its edges or with those joined.
///
/// Unlike in a [`Universe`], a rule with B0 is run as it is written, so that empty cells flash.
///
/// ```
/// use lifelapse_core::{ArrayRun, Deadline, Options, Rule};
///
/// let mut cells = [0, 0, 0, 1, 1, 1, 0, 0, 0];
/// let mut run = ArrayRun::new(Rule::LIFE, &cells, 3, false, 1, Options::default())?;
/// run.advance(Deadline::NEVER)?;
/// run.write(&mut cells)?;
/// assert_eq!(cells, [0, 1, 0, 0, 1, 0, 0, 1, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ArrayRun {
    stepper: Stepper,
    remaining: u64,
}

enum Stepper {
    Dense(Box<Bands>),
    /// A universe on a bounded grid, with the rectangle that the grid covers.
    General(Box<Universe>, CellRect),
}

impl ArrayRun {
    /// Prepares a run of `generations` from `states`, which holds one or more rows of `width`
    /// cells. Under a rule with two states, any value but 0 is alive. If `wraps` is true the
    /// rectangle is a torus. The rule's own grid is ignored.
    pub fn new(
        rule: Rule,
        states: &[u8],
        width: usize,
        wraps: bool,
        generations: u64,
        options: Options,
    ) -> Result<Self, LimitError> {
        let height = states
            .len()
            .checked_div(width)
            .filter(|&height| height > 0)
            .ok_or(LimitError::ArraySize)?;
        let stepper = match rule.family() {
            Family::LifeLike(rule)
                if rule.states == 2 && (generations <= MAX_DENSE_GENERATIONS || rule.lives(0)) =>
            {
                Stepper::Dense(
                    Bands::new(rule, states, [width, height], wraps, generations, options.threads)
                        .into(),
                )
            }
            Family::LifeLike(_) | Family::Marked(..) | Family::Range(_) | Family::Table(_) => {
                let size = [width, height].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
                let topology = if wraps { Topology::Torus } else { Topology::Plane };
                let grid = Grid::new(topology, size, [0, 0]).map_err(|_| LimitError::ArraySize)?;
                let rule = Some(rule.with_grid(grid))
                    .filter(|rule| rule.grid() == grid)
                    .ok_or(LimitError::ArraySize)?;
                if matches!(rule.family(), Family::Range(rule) if rule.has_b0()) {
                    return Err(LimitError::ArrayRule);
                }
                let start = Snapshot::from_rows(rule, grid.rect().corner(), states, width)?;
                Stepper::General(Universe::new(&start, options)?.into(), grid.rect())
            }
        };
        Ok(Self { stepper, remaining: generations })
    }

    /// Steps until the deadline, and returns whether the run has made all its generations.
    pub fn advance(&mut self, deadline: Deadline) -> Result<bool, LimitError> {
        self.remaining -= match &mut self.stepper {
            Stepper::Dense(bands) => bands.advance(self.remaining, deadline),
            Stepper::General(universe, _) => universe.advance(self.remaining, deadline)?,
        };
        Ok(self.remaining == 0)
    }

    /// Writes the current cells into `states`, which must be as long as the array that the run
    /// began with.
    pub fn write(&self, states: &mut [u8]) -> Result<(), LimitError> {
        match &self.stepper {
            Stepper::Dense(bands) => bands.write(states),
            Stepper::General(universe, rect) => {
                universe.snapshot().write_rows(rect.corner(), states, rect.width() as usize)?
            }
        }
        Ok(())
    }
}

impl std::fmt::Debug for ArrayRun {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ArrayRun").field("remaining", &self.remaining).finish_non_exhaustive()
    }
}
